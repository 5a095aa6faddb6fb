"""A saved game: how it was dealt, every answer since, its log, and a fingerprint of its cards."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cardc.compiler.diagnostics import refusal
from cardc.compiler.diagnostics.hints import listing
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files import write_atomically
from cardc.compiler.files.records import Step
from cardc.compiler.model import CardSet
from cardc.compiler.tools.playtest.bots import BOTS
from cardc.compiler.tools.playtest.seating import ALL_CARDS, Seating
from cardc.compiler.tools.playtest.table.by_hand import ByHand, read_adjustment
from cardc.compiler.tools.playtest.table.revisions import Before, Revision, revisions
from cardc.runtime.kernel.choices import Answer
from cardc.runtime.pool import CardPool

VERSION = 2
HUMAN = "human"

Intervention = ByHand | Revision


class SavedGame(NamedTuple):
    seating: Seating
    seed: int
    #: By seat: `HUMAN`, or the name of a bot.
    players: tuple[str, ...]
    answers: Sequence[Answer] = ()
    #: For each answer, what was asked and the things picked, by name. Version 1 has none.
    picks: Sequence[Sequence[str]] = ()
    #: What its players were told, which no later change to the rules can alter.
    log: Sequence[str] = ()
    #: Who won, or how else it ended. Empty while it goes on.
    outcome: str = ""
    #: What was done between the moves, in order.
    interventions: Sequence[Intervention] = ()


def write_game(path: Path, game: SavedGame, card_set: CardSet, pool: CardPool) -> None:
    """Raises InputError rather than replace a file of another kind."""
    check_replaceable(path)
    saved = {
        # A first-version game that has stopped cannot say what its later answers picked.
        "version": VERSION if len(game.picks) == len(game.answers) else 1,
        "set": card_set.title,
        "format": game.seating.format,
        "decks": game.seating.decks,
        "players": game.players,
        "seed": game.seed,
        "fingerprint": _fingerprint(card_set, pool, game.seating),
        "answers": game.answers,
        "picks": game.picks,
        "log": game.log,
        "outcome": game.outcome,
    }
    if game.interventions:
        saved["interventions"] = list(map(_intervention_json, game.interventions))
    write_atomically(path, json.dumps(saved).encode() + b"\n")


def check_replaceable(path: Path) -> None:
    if path.is_file() and path.stat().st_size and not {"fingerprint", "answers"} <= {*_read(path)}:
        message = f"{path} is not a saved game, so I won't replace it"
        raise refusal("not-a-saved-game", message, "save under another name")


def read_game(path: Path, card_set: CardSet, pool: CardPool) -> SavedGame:
    """Raises InputError unless it is a saved game, and of these very cards."""
    saved, file = _read(path), str(path)
    if type(saved.get("version")) is int and saved["version"] > VERSION:
        raise refusal("newer-save", "this game was saved by a newer cardc", "upgrade cardc", file)
    if not _is_well_formed(saved):
        hint = "type save during cardc play to make one"
        raise refusal("not-a-saved-game", "this is not a saved game, or it is damaged", hint, file)
    saved = {"picks": [], "log": [], "outcome": ""} | saved
    if saved["version"] > 1 and len(saved["picks"]) != len(saved["answers"]):
        message = "this saved game's answers do not fit the set"
        raise refusal("not-a-saved-game", message, "the file has been edited", file)
    seating = Seating(saved["format"], len(saved["players"]), tuple(saved["decks"]))
    now = _fingerprint(card_set, pool, seating)
    if seating.decks == (ALL_CARDS,) and not pool.decks and now != saved["fingerprint"]:
        old = seating._replace(all_cards=_with_tokens(card_set, pool))
        then, deck = _fingerprint(card_set, pool, old), f'deck "{ALL_CARDS}"'
        if then[deck] == saved["fingerprint"].get(deck):
            seating, now = old, then
    if changed := [name for name, then in saved["fingerprint"].items() if now.get(name) != then]:
        if saved["set"] == card_set.title:
            hint = f"changed since: {listing(changed, most=6)}"
        else:
            hint = f"it is a game of {saved['set']}, and this set is {card_set.title}"
        raise refusal("other-cards", "this game was saved with other cards", hint, file)
    if seating.format not in pool.formats:
        hint = f'it has no format "{seating.format}"'
        raise refusal("other-cards", "the moves in this game do not fit the set", hint, file)
    answers = [tuple(answer) for answer in saved["answers"]]
    record = saved["picks"], saved["log"], saved["outcome"]
    try:
        interventions = _read_interventions(saved.get("interventions", []), card_set)
    except ValueError as error:
        message = "the changes that were made during this game do not fit the set"
        raise refusal("not-a-saved-game", message, str(error), file) from None
    return SavedGame(
        seating, saved["seed"], tuple(saved["players"]), answers, *record, interventions
    )


def under_new_rules(game: SavedGame, card_set: CardSet) -> SavedGame:
    """With its earlier cards compiled for this set's rules. Raises ValueError if they cannot be."""
    records = json.loads(json.dumps(list(map(_intervention_json, game.interventions))))
    return game._replace(interventions=_read_interventions(records, card_set))


def rules_of(card_set: CardSet, pool: CardPool, seating: Seating) -> dict[str, str]:
    """The part of a game's fingerprint that is neither cards nor decks."""
    parts = _fingerprint(card_set, pool, seating)
    return {name: part for name, part in parts.items() if not name.startswith(("card ", "deck "))}


def _intervention_json(made: Intervention) -> dict[str, Any]:
    if isinstance(made, Revision):
        return {"at": made.at} | made.before._asdict()
    return {"at": made.at, "by_hand": [each._asdict() for each in made.changes]}


def _read_interventions(records: Any, card_set: CardSet) -> list[Intervention]:
    if not (_is_list_of(dict, records) and all(map(_is_intervention, records))):
        raise ValueError("the file has been edited")
    befores = [(r["at"], Before(*map(r.get, Before._fields))) for r in records if "cards" in r]
    revised = iter(revisions(card_set, befores))
    return [
        next(revised) if "cards" in r else ByHand(r["at"], (*map(read_adjustment, r["by_hand"]),))
        for r in records
    ]


def _is_intervention(record: dict[str, Any]) -> bool:
    if type(record.get("at")) is not int or "cards" not in record:
        return type(record.get("at")) is int and _is_list_of(dict, record.get("by_hand"))
    return (
        all(type(record.get(key)) is dict for key in Before._fields)
        and _is_list_of(str, [*record["cards"].values()])
        and all(_is_list_of(str, c) for key in ("decks", "piles") for c in record[key].values())
    )


def _is_list_of(kind: type, value: object) -> bool:
    return isinstance(value, list) and all(type(each) is kind for each in value)


def _with_tokens(card_set: CardSet, pool: CardPool) -> tuple[str, ...]:
    """A set without decks as it was dealt when version 1 was new."""
    described = {card.name for card in card_set.base_cards if not card.record.fields}
    return tuple(
        name for name, card in pool.cards.items() for _ in range(card.copies or name in described)
    )


def read_log(path: Path) -> list[str]:
    """A saved game's log, which needs no cards. Empty if the file has none."""
    saved = _read(path)
    return saved.get("log", []) if _is_well_formed(saved) else []


def _read(path: Path) -> dict[str, Any]:
    try:
        saved = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        return {}
    return saved if isinstance(saved, dict) else {}


def _is_well_formed(saved: Mapping[str, Any]) -> bool:
    kinds = {"version": int, "set": str, "format": str, "seed": int, "fingerprint": dict}
    return (
        all(type(saved.get(key)) is kind for key, kind in kinds.items())
        and _is_list_of(str, saved.get("decks"))
        and _is_list_of(str, saved.get("players"))
        and _is_list_of(list, saved.get("answers"))
        and all(player in (HUMAN, *BOTS) for player in saved["players"])
        and all(_is_list_of(int, answer) for answer in saved["answers"])
        and _is_list_of(list, saved.get("picks", []))
        and all(_is_list_of(str, picked) and picked for picked in saved.get("picks", []))
        and _is_list_of(str, saved.get("log", []))
        and type(saved.get("outcome", "")) is str
    )


def _fingerprint(card_set: CardSet, pool: CardPool, seating: Seating) -> dict[str, str]:
    """A hash for each thing that the game depends on, so that a change can be named."""
    house_rules = [line.source.value for line in card_set.house_rules]
    parts: dict[str, object] = {"rules": [_settings(pool.formats.get(seating.format)), house_rules]}
    for deck in seating.decks:
        parts[f'deck "{deck}"'] = list(seating.cards(pool, deck))
    dealt = {name for deck in seating.decks for name in seating.cards(pool, deck)}
    texts = list(house_rules)
    for zone, names in pool.piles.items():
        parts[f'deck "({zone})"'] = list(names)
        dealt.update(names)
    if card_set.rulebook.blocks:
        blocks = [
            [each.kind, each.name.value, _typed(each.steps)] for each in card_set.rulebook.blocks
        ]
        parts["rulebook"] = blocks
        texts.append(json.dumps(blocks, ensure_ascii=False))
    # As typed, since a later cardc may word the same card better.
    typed = {
        c.name: [fold(line.source.value) for line in c.lines]
        for c in card_set.base_cards + card_set.cards
    }
    for name, keyword in card_set.keywords.items():
        lines = parts[f'keyword "{name}"'] = [line.source.value for line in keyword.lines]
        texts += lines
    for name in sorted(_with_those_named(dealt, texts, pool)):
        card = pool.cards[name]
        parts[f'card "{name}"'] = [card.type.name, card.stats, sorted(card.tags), typed[name]]
    return {
        name: hashlib.sha256(json.dumps(part, sort_keys=True).encode()).hexdigest()[:12]
        for name, part in parts.items()
    }


def _typed(steps: Sequence[Step]) -> list[object]:
    """A rulebook's lines, without its notes."""
    return [
        [fold(step.text.value), _typed(step.steps)]
        for step in steps
        if not fold(step.text.value).startswith("note:")
    ]


def _with_those_named(names: set[str], texts: Sequence[str], pool: CardPool) -> Iterator[str]:
    """A card outside the decks can still come in as a token."""
    others = pool.cards.keys() - names
    while names:
        yield from names
        text = "\n".join([*texts, *(pool.cards[name].text for name in names)]).casefold()
        names = {name for name in others if name.casefold() in text}
        others -= names


def _settings(value: Any) -> object:
    """Without defaults, so that a setting which a later cardc adds spoils no saved game."""
    if hasattr(value, "_asdict"):
        usual = value._field_defaults
        items = value._asdict().items()
        return {key: _settings(each) for key, each in items if each != usual.get(key, ...)}
    return [_settings(each) for each in value] if isinstance(value, tuple) else value
