"""Writes what a player sees of a game as a `test` block."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from cardc.compiler.diagnostics.hints import counted
from cardc.compiler.games.model import STANDARD
from cardc.compiler.model import CardSet
from cardc.compiler.sources.spans import quoted
from cardc.compiler.tools.playtest.testing.matching import value_word
from cardc.compiler.tools.playtest.testing.script import ATTACHED, whose
from cardc.runtime import Card, Rules, View
from cardc.runtime.rules import FIELD
from cardc.runtime.view import GAP, FieldCard, Tracks

#: What a line sets, and to what.
_Line = tuple[str, str]
#: A name with one of these in it could be read as something else.
_KEYWORDS = {"card", "cards", "blank", "blanks", "nothing", "none", "empty", "gap"}


def as_test(view: View, card_set: CardSet, format: str, name: str) -> str:
    """A test that sets this position up and expects it, for a designer to add a move to.

    The player whose turn it is becomes `you`, and cards that the viewer cannot see are blanks.
    """
    rules = card_set.game.formats[format].rules
    start = [("turn", str(max(1, view.turn)))]
    if format != STANDARD:
        start.append(("format", format))
    if len(view.players) != rules.min_players:
        start.append(("players", str(len(view.players))))
    start += _position(view, rules, expects=False)
    if view.phase:
        start += [("round", str(view.round)), ("phase", view.phase)]
    if view.direction < 0:
        start.append(("direction", "reversed"))
    lines = [f"{what}: {value}" for what, value in start]
    lines.append("# Add a move here, such as do: end turn, and what it should change below.")
    lines += [f"expect {what}: {value}" for what, value in _position(view, rules, expects=True)]
    return "\n  ".join([f"test {quoted(name)}", *lines]) + "\n"


def _position(view: View, rules: Rules, expects: bool) -> Iterator[_Line]:
    seats = len(view.players)
    yield from _tracks("the", view.tracks, rules)
    for place in range(seats):
        player, owner = view.players[(view.active + place) % seats], whose(place)
        if rules.points is not None:
            yield f"{owner} {rules.points_name}", str(max(0, player.points))
        if rules.payment.block == "pool":
            yield f"{owner} {rules.payment.resource}", str(player.funds)
        yield from _tracks(owner, player.tracks, rules)
        if player.states:
            yield f"{owner} states", ", ".join(player.states)
        for zone in rules.zones:
            if zone.key == FIELD:
                cards = [_placed(each, rules, expects) for each in player.field]
            else:
                cards = [_named(card) for card in player.piles[zone.key]]
            is_telling = zone.key == FIELD or (any(cards) and all(cards))
            if (is_telling or not expects) and not (zone.shared and place):
                yield f"{'the' if zone.shared else owner} {zone.name}", _listed(cards)


def _tracks(owner: str, values: Tracks, rules: Rules) -> Iterator[_Line]:
    for track in rules.tracks:
        value = values.get(track.key)
        if isinstance(value, int):
            yield f"{owner} {track.name}", value_word(track.words, value)
        elif value:
            for place, each in zip(track.places, value, strict=True):
                yield f"{owner} {track.name} in {place}", value_word(track.words, each)


def _named(card: Card | None) -> str:
    if card is None or card is GAP:
        return "gap" if card else ""
    words = card.name.split()
    is_plain = all(word.isalpha() for word in words) and not _KEYWORDS & {*map(str.lower, words)}
    return card.name if is_plain else quoted(card.name)


def _placed(placed: FieldCard, rules: Rules, expects: bool) -> str:
    if placed.card is None:
        return ""
    printed, words = placed.card.definition.stats, dict(rules.words)
    # A test sets a stat without its bonuses, some of which come from what it cannot set.
    own = placed.own_stats
    states = [
        f"{stat} {value_word(words.get(stat, ()), max(0, now))}"
        for stat, now in own.items()
        if now != printed.get(stat) and not (expects and placed.stats != own)
    ]
    states += ["face down"] * placed.face_down
    states += [counted(n, f"{name} counter".strip()) for name, n in placed.counters.items() if n]
    states += [name for name in placed.marks if name in rules.states]
    if isinstance(host := placed.marks.get(ATTACHED), Card):
        states.append(f"attached to {_named(host)}")
    return _named(placed.card) + (f" ({', '.join(states)})" if states else "")


def _listed(cards: Sequence[str]) -> str:
    parts = []
    for card, same in groupby(cards):
        count = len(list(same))
        if card == "gap":
            parts += [card] * count
        else:
            parts.append(
                counted(count, "blank") if not card else f"{count} x {card}" if count > 1 else card
            )
    return ", ".join(parts) or "nothing"
