"""Turns a game's tables into the rules and deck rules of each of its formats."""

from collections.abc import Mapping
from typing import Any

from cardc.compiler.diagnostics.hints import listing, unknown
from cardc.compiler.games import tracks, words
from cardc.compiler.games.blocks import check_blocks
from cardc.compiler.games.document import Node
from cardc.compiler.games.merging import check_removals, merge
from cardc.compiler.games.mistakes import Mistakes
from cardc.compiler.games.model import (
    SLOT,
    STANDARD,
    DeckLimit,
    DeckRules,
    Format,
    Stat,
    TrackWords,
)
from cardc.compiler.games.references import References
from cardc.runtime.rules import (
    DECK,
    FIELD,
    HAND,
    BattleRules,
    CardType,
    Label,
    PaymentRules,
    Rules,
    Track,
    TurnRules,
    Zone,
)


def read_formats(game: Node, mistakes: Mistakes) -> dict[str, Format]:
    formats = {STANDARD: _format(game, mistakes)}
    for name, changes in game.entries("formats").items():
        if name == STANDARD:
            message = f'"{STANDARD}" is the name of the game with no format applied'
            hint = "move these settings out of [formats]"
            mistakes.add("bad-value", message, changes.key_place, hint)
        elif changes.value is not None:
            formats[name] = _format(merge(game, _applicable(game, changes, mistakes)), mistakes)
    return formats


def _applicable(game: Node, changes: Node, mistakes: Mistakes) -> Node:
    """A format's changes, without those to things that the game does not have."""
    kept = dict(changes.table)
    for section in ("types", "zones", "labels"):
        declared, entries = game.entries(section), {}
        for key, node in changes.node(section).table.items():
            if node.value is False:
                message = f"a format cannot remove one of the game's {section}"
                mistakes.add("bad-value", message, node.key_place)
            elif key in declared:
                entries[key] = node
            elif key not in game.node(section).table:
                message = f'this game has no {section[:-1]} called "{node.name}"'
                mistakes.keep(unknown("unknown-name", message, key, node.key_place, declared))
        kept[section] = game.node(section)._replace(value=entries)
    if "points" in kept and game.lacks("points"):
        removal, points = game.table.get("points"), kept.pop("points")
        if not removal or removal.place.file == points.place.file:
            hint = "add a [points] table outside [formats]"
            mistakes.add("unknown-name", "this game has no points", points.key_place, hint)
    check_removals(game.node("deck").node("limits"), changes.node("deck").node("limits"), mistakes)
    return changes._replace(value=kept)


def _settings(node: Node, defaults: Mapping[str, Any]) -> dict[str, Any]:
    """A table's values for the fields of a record, `false` standing for a field's None."""
    found = {}
    for key, entry in node.table.items():
        if key in defaults and entry.value is not None:
            found[key] = None if entry.value is False and defaults[key] is None else entry.value
    return found


def _format(game: Node, mistakes: Mistakes) -> Format:
    references = References(game, mistakes)
    points, points_term = game.node("points"), words.points(game)
    if points_term and points.lacks("start"):
        message = "[points] must say how many each player starts with"
        mistakes.add("missing-key", message, points.key_place, "add a line such as start = 20")
    if points.get("start") == 0 and _loses_at_zero(points):
        hint = "for points that are collected, add lose_at_zero = false"
        message = "a player who starts with no points has already lost"
        mistakes.add("bad-value", message, points.node("start").place, hint)
    stats = tracks.with_values(words.stats(game), game, references, mistakes)
    fewest, most = game.get("players", (2, 2))
    rules = Rules(
        zones=_zones(game, mistakes),
        types=_types(game, references),
        labels=_labels(game, references),
        min_players=fewest,
        max_players=most,
        points=points.get("start", 1) if points_term else None,
        points_name=points_term.plural if points_term else "points",
        lose_at_zero=_loses_at_zero(points),
        turn=TurnRules(**_settings(game.node("turn"), TurnRules._field_defaults)),
        battle=_battle(game.node("battle"), references),
        payment=_payment(game, references),
        tracks=tuple(
            _track(key, each, stats)
            for key, each in tracks.tracks(game, stats, references, mistakes).items()
        ),
        states=tuple(game.entries("states")),
        words=tuple(
            (key, stat.words + stat.other_words) for key, stat in stats.items() if stat.words
        ),
    )
    check_blocks(game, rules, words.types(game, references), mistakes)
    return Format(rules, _deck(game.node("deck"), references, mistakes))


def _track(key: str, track: TrackWords, stats: Mapping[str, Stat]) -> Track:
    numbered = tuple(f"{SLOT} {number}" for number in range(1, len(track.start) + 1))
    held = stats[track.holds] if track.holds else None
    return Track(
        key,
        track.term.plural,
        shared=track.shared,
        start=track.start if len(set(track.start)) > 1 else track.start[0],
        least=track.least,
        most=track.most,
        wraps=track.wraps,
        words=held.words + held.other_words if held else (),
        places=(stats[track.per].words or numbered) if track.per else (),
        resets=track.resets,
        secret=track.secret,
    )


def _loses_at_zero(points: Node) -> bool:
    return "lose_at_zero" not in points.table or bool(points.get("lose_at_zero"))


def _zones(game: Node, mistakes: Mistakes) -> tuple[Zone, ...]:
    names = words.zones(game)
    zones = []
    for key, node in game.entries("zones").items():
        zone = Zone(key, names[key].term.singular, **_settings(node, Zone._field_defaults))
        if zone.shared and key == HAND:
            message = f"each player has their own {key}, so it cannot be shared"
            mistakes.add("bad-value", message, node.node("shared").place)
        if zone.deal and key in (DECK, FIELD):
            message = f"cards cannot be dealt to the {key}"
            hint = "for the opening hand, put this under [zones.hand]"
            mistakes.add("bad-value", message, node.node("deal").key_place, hint)
        zones.append(zone)
    return tuple(zones)


def _types(game: Node, references: References) -> tuple[CardType, ...]:
    return tuple(
        CardType(
            key,
            references.kinds(key),
            **_settings(references.inherited(key), CardType._field_defaults),
        )
        for key in game.entries("types")
    )


def _labels(game: Node, references: References) -> tuple[Label, ...]:
    labels = []
    for key, node in game.entries("labels").items():
        label = Label(key, **_settings(node, Label._field_defaults))
        uses = references.resolve("type", node.node("uses"))
        labels.append(label._replace(uses=references.kinds(uses)[-1] if uses else None))
    return tuple(labels)


def _battle(node: Node, references: References) -> BattleRules:
    if node.get("block") == "none":
        return BattleRules()
    if node.get("block") == "rulebook":
        stats = {key: references.resolve("stat", node.node(key)) for key in ("attack", "health")}
        return BattleRules(attack=stats["attack"], health=stats["health"], damage_apart=True)
    return BattleRules(**_settings(node, BattleRules._field_defaults))._replace(
        attack=references.resolve("stat", node.node("attack")),
        health=references.resolve("stat", node.node("health")),
        defense=references.resolve("stat", node.node("defense")),
        shields=references.resolve("zone", node.node("shields")),
    )


def _payment(game: Node, references: References) -> PaymentRules:
    node, resource = game.node("payment"), words.resource(game)
    if node.get("block") == "none":
        return PaymentRules()
    return PaymentRules(**_settings(node, PaymentRules._field_defaults))._replace(
        resource=resource.plural if resource else None,
        cost=references.resolve("stat", node.node("cost")),
        worth=references.resolve("stat", node.node("worth")),
        spent=references.resolve("zone", node.node("spent")),
    )


def _deck(node: Node, references: References, mistakes: Mistakes) -> DeckRules:
    limits = [_limit(entry, references, mistakes) for entry in node.entries("limits").values()]
    deck = DeckRules(node.get("min", 1), node.get("max"), node.get("copies"), tuple(limits))
    if deck.max is not None and deck.min > deck.max:
        message = f"no deck can have at least {deck.min} cards and at most {deck.max}"
        # Blame the one of the two that this table set itself.
        ends = [node.node("min"), node.node("max")]
        own = (end for end in ends if end.place.file == node.place.file)
        blamed = max(own, key=lambda end: end.place.line, default=ends[1])
        mistakes.add("bad-value", message, blamed.place, 'change "min" or "max"')
    return deck


def _limit(node: Node, references: References, mistakes: Mistakes) -> DeckLimit:
    missing = ['"most"'] if node.lacks("most") else []
    if node.lacks("stat") and "at_least" in node.table and "stat" not in node.table:
        missing.append('"stat"')
    elif node.lacks("stat") and node.lacks("cards"):
        missing.append('"cards" or "stat"')
    if missing:
        message = f'the limit "{node.name}" needs {listing(missing)}'
        hint = 'for example: most = 1, and under it cards = ["Dragon"]'
        mistakes.add("missing-key", message, node.key_place, hint)
    return DeckLimit(
        name=node.name,
        most=node.get("most", 0),
        cards=tuple(item.value for item in node.items("cards")),
        stat=references.resolve("stat", node.node("stat")),
        at_least=node.get("at_least", 0),
    )
