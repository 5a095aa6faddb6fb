"""Compares the cards of a running game with those that a test names, and names them back."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from cardc.compiler.diagnostics.hints import counted, listing
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.games.model import SLOT
from cardc.compiler.sources.spans import quoted
from cardc.compiler.tools.playtest.testing.script import (
    ATTACHED,
    BLANK,
    Cards,
    Pick,
    seat_word,
    whose,
)
from cardc.runtime.assembly import Position
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.choices import Move, Option, Value
from cardc.runtime.kernel.standing import kit, stat
from cardc.runtime.rules import Seat
from cardc.runtime.view import marks_on


def side(state: Position, card: Card) -> Seat | None:
    """Whose pile a card is in. A shared pile is nobody's."""
    zone, seat, _ = state.where[card]
    return None if zone in state.zones and state.zones[zone].shared else seat


def fits(state: Position, option: object, wanted: Pick) -> bool:
    if isinstance(wanted, str):
        words = [option.text, str(option.number)] if isinstance(option, Value) else [option]
        return any(isinstance(word, str) and fold(word) == wanted for word in words)
    if not (isinstance(option, Card) and isinstance(wanted, Cards)):
        return option == wanted
    stay = state.stays.get(option)
    counters = stay.counters if stay else {}
    marks = marks_on(state, option) if wanted.states or wanted.host else {}
    return (
        option.name == wanted.name
        and (wanted.seat is None or side(state, option) in (None, wanted.seat))
        and wanted.face_down in (None, bool(stay and stay.face_down))
        and all(max(0, _stat(state, option, name)) == value for name, value in wanted.stats)
        and all(counters.get(name, 0) == value for name, value in wanted.counters)
        and all((name in marks) == has for name, has in wanted.states)
        and wanted.host in (None, getattr(marks.get(ATTACHED), "name", None))
    )


def _stat(state: Position, card: Card, name: str) -> int:
    return state.slots[card] if name == SLOT and card in state.slots else stat(state, card, name)


def fits_move(state: Position, move: Move, picks: Sequence[Pick]) -> bool:
    """As far as both go."""
    return all(fits(state, made, wanted) for made, wanted in zip(move.picks, picks, strict=False))


def assign(
    state: Position, options: Sequence[Option], wanted: Sequence[Pick]
) -> list[list[int]] | None:
    """For each thing wanted, the positions of options that are it; None if there are too few.

    In `Brie, Brie (level 2)` the first may have to leave the level 2 to the second.
    """
    room = [each.copies if isinstance(each, Cards) else 1 for each in wanted]
    taken: list[list[int]] = [[] for _ in wanted]

    def place(option: int, tried: set[int]) -> bool:
        for at, each in enumerate(wanted):
            if at in tried or not fits(state, options[option], each):
                continue
            tried.add(at)
            if len(taken[at]) == room[at]:
                moved = next((other for other in taken[at] if place(other, tried)), None)
                if moved is None:
                    continue
                taken[at].remove(moved)
            taken[at].append(option)
            return True
        return False

    for option in range(len(options)):
        place(option, set())
    return taken if list(map(len, taken)) == room else None


def typed_name(name: str) -> str:
    return quoted(name) if "," in name else name


def describe(state: Position, card: Card, stats: Iterable[str] = ()) -> str:
    """A card as a test would name it, with these stats and any that differ from the printed."""
    stay, printed = state.stays.get(card), card.definition.stats
    now = {name: max(0, stat(state, card, name)) for name in (stay.stats if stay else printed)}
    words = dict(state.rules.words)
    states = [
        f"{name} {value_word(words.get(name, ()), value)}"
        for name, value in now.items()
        if name in stats or value != printed.get(name)
    ]
    for name, mark in marks_on(state, card).items():
        states.append(f"{name} to {mark.name}" if isinstance(mark, Card) else name)
    if stay:
        states += ["face down"] * stay.face_down
        states += [counted(n, f"{name} counter".strip()) for name, n in stay.counters.items() if n]
    return typed_name(card.name) + (f" ({', '.join(states)})" if states else "")


def value_word(words: Sequence[str], value: int) -> str:
    return (words[value - 1] if 0 < value <= len(words) else "none") if words else str(value)


def describe_all(cards: Iterable[Card], name: Callable[[Card], str]) -> str:
    """`Brie, 2 x Gouda, 3 blanks`."""
    tally = Counter(BLANK if card.name == BLANK else name(card) for card in cards)
    parts = [
        counted(count, "blank") if text == BLANK else f"{count} x {text}" if count > 1 else text
        for text, count in tally.items()
    ]
    return ", ".join(parts) or "nothing"


def describe_move(state: Position, move: Move) -> str:
    if move.picks:
        picks = [
            p.text
            if isinstance(p, Value)
            else seat_word(p)
            if isinstance(p, int)
            else typed_name(p.name)
            for p in move.picks
            if p is not None
        ]
        return f"{move.kind} {', '.join(picks)}"
    name = move.card.name if move.card else ""
    several_abilities = move.card and len(kit(state, move.card).activated) > 1
    ability = f" ability {move.ability + 1}" if several_abilities else ""
    match move.kind:
        case "attack":
            aim = move.target
            target = aim.name if isinstance(aim, Card) else seat_word(aim or 0)
            return f"attack {target} with {name}"
        case "play face down":
            return f"play {name} face down"
        case "use" | "use from hand":
            return f"use {name}{ability}{move.kind.removeprefix('use')}"
        case _:
            return f"{move.kind} {name}".strip()


def zone_name(state: Position, zone: str, seat: Seat) -> str:
    return f"{'the' if state.zones[zone].shared else whose(seat)} {state.zones[zone].name}"


def outcome(state: Position) -> str:
    result = state.result
    if result is None:
        return "the game is not over"
    because = f", because of {listing(result.cards)}" if result.cards else ""
    if result.winners:
        has = "has" if result.winner else "have"
        return f"{listing(map(seat_word, result.winners))} {has} won{because}"
    if result.outcome == "loss":
        return f"everyone has lost{because}"
    if result.outcome == "draw":
        return f"the game has ended in a draw{because}"
    return f"the game was stopped unfinished{because}"
