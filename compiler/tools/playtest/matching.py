"""Compares the cards of a running game with those that a test names, and names them back."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from cardc.compiler.diagnostics.hints import counted
from cardc.compiler.sources.spans import quoted
from cardc.compiler.tools.playtest.script import BLANK, Cards, seat_word, whose
from cardc.runtime.assembly import Position
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.choices import Move, Option
from cardc.runtime.kernel.standing import stat
from cardc.runtime.rules import Seat


def side(state: Position, card: Card) -> Seat | None:
    """Whose pile a card is in. A shared pile is nobody's."""
    zone, seat, _ = state.where[card]
    return None if zone in state.zones and state.zones[zone].shared else seat


def fits(state: Position, option: Option, wanted: Cards | Seat) -> bool:
    if not (isinstance(option, Card) and isinstance(wanted, Cards)):
        return option == wanted
    stay = state.stays.get(option)
    counters = stay.counters if stay else {}
    return (
        option.name == wanted.name
        and (wanted.seat is None or side(state, option) in (None, wanted.seat))
        and wanted.face_down in (None, bool(stay and stay.face_down))
        and all(max(0, stat(state, option, name)) == value for name, value in wanted.stats)
        and all(counters.get(name, 0) == value for name, value in wanted.counters)
    )


def assign(
    state: Position, options: Sequence[Option], wanted: Sequence[Cards | Seat]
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
    now = {name: max(0, stat(state, card, name)) for name in printed}
    states = [f"{name} {now[name]}" for name in now if name in stats or now[name] != printed[name]]
    if stay:
        states += ["face down"] * stay.face_down
        states += [counted(n, f"{name} counter".strip()) for name, n in stay.counters.items() if n]
    return typed_name(card.name) + (f" ({', '.join(states)})" if states else "")


def describe_all(cards: Iterable[Card], name: Callable[[Card], str]) -> str:
    """`Brie, 2 x Gouda, 3 blanks`."""
    tally = Counter(BLANK if card.name == BLANK else name(card) for card in cards)
    parts = [
        counted(count, "blank") if text == BLANK else f"{count} x {text}" if count > 1 else text
        for text, count in tally.items()
    ]
    return ", ".join(parts) or "nothing"


def describe_move(move: Move, several_abilities: bool) -> str:
    name = move.card.name if move.card else ""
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
