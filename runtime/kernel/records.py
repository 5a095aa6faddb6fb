"""The small immutable records that a game is made of."""

from collections.abc import Callable, Mapping
from typing import Any, Final, Literal, NamedTuple

from cardc.runtime.extras import WithExtras
from cardc.runtime.kernel.cards import Card, Kit
from cardc.runtime.kernel.terms import Seat

Subject = Card | Seat

#: `record(Kind, fields)` is `Kind(*fields)` in a third of the time. Every position must be given.
record: Final[Callable[[Any, tuple[Any, ...]], Any]] = tuple.__new__


class _Event(NamedTuple):
    name: str
    seat: Seat | None = None
    card: Card | None = None
    target: Card | None = None
    victim: Seat | None = None
    amount: int = 0
    battle: bool = False
    #: A stat, a counter, a zone, a track, a move or a rule, as the name requires.
    detail: str = ""
    #: The only players who may know which card `target` is. None is everyone.
    seen_by: tuple[Seat, ...] | None = None


class Event(WithExtras, _Event):
    """Something that happened: `seat` or `card` did it, to `target` or `victim`."""

    #: The place of a track, or the words that a move was made with.
    word: str = ""
    #: What a track has come to.
    total: int = 0
    #: As `seen_by`, for `card`. Only the log has it.
    source_seen_by: tuple[Seat, ...] | None = None


def happening(
    name: str,
    seat: Seat | None,
    card: Card | None,
    target: Card | None,
    victim: Seat | None = None,
    amount: int = 0,
    battle: bool = False,
) -> Event:
    """As `Event`, in half the time, for those of every move."""
    event: Event = record(Event, (name, seat, card, target, victim, amount, battle, "", None))
    return event


NO_EVENT: Final = Event("use")


class _Until(NamedTuple):
    kind: Literal[
        "end of attack",
        "end of phase",
        "end of turn",
        "end of round",
        "all have had a turn",
        "next attack",
        "start of next turn",
        "end of next turn",
        "during next turn",
        "source leaves",
    ]
    seat: Seat | None = None
    #: The turn in which it was made, and the card that made it. The runtime fills these in.
    turn: int = 0
    source: Card | None = None


class Until(WithExtras, _Until):
    """How long something lasts. With no seat, the turn meant is that of whoever it affects."""

    #: How many of the seat's turns it is about. Once made: which of all their turns is the last.
    turns: int = 0

    def times(self, turns: int) -> "Until":
        return self._replace(turns=turns)


class Mark(NamedTuple):
    """A lasting effect on a card or a player: a rule that holds, a state or a link."""

    rule: str
    subject: Subject
    value: Any
    until: Until | None
    #: The trait or number that the rule is about.
    topic: str = ""


How = Literal["add", "damage", "join", "set", "heal", "double", "halve", "halve up"]


class Change(NamedTuple):
    """One step in the history of a card's stat."""

    stat: str
    amount: int
    how: How = "add"
    until: Until | None = None


class Blame(NamedTuple):
    """Who is responsible if a card falls."""

    seat: Seat | None = None
    card: Card | None = None
    battle: bool = False
    #: The health that the last blow took.
    taken: int = 0
    #: The health that it fought with, by which it is remembered.
    health: int | None = None


class Memory(NamedTuple):
    """A card as it was when it left the field."""

    seat: Seat
    stats: Mapping[str, int]
    counters: Mapping[str, int]
    kit: Kit
    #: The clock when it came to the field.
    age: int
    #: Its player's field at that time, in order.
    row: tuple[Card, ...]
    face_down: bool
    #: Whether it had wounds and cards under it, and the rules of its marks.
    damaged: bool
    has_parts: bool
    marks: tuple[str, ...]


class _Result(NamedTuple):
    outcome: Literal["win", "loss", "draw", "unfinished"]
    #: None unless one player has won alone.
    winner: Seat | None
    #: "card", "ending", "runaway", "stall", "turn cap", or a block's own.
    reason: str
    #: The cards responsible, where a card ended it.
    cards: tuple[str, ...] = ()


class Result(WithExtras, _Result):
    """How a game ended. In a "loss", everyone has lost to the game."""

    #: The rule responsible, where one of the rulebook ended it.
    text: str = ""
    sharers: tuple[Seat, ...] = ()

    @property
    def winners(self) -> tuple[Seat, ...]:
        return self.sharers if self.winner is None else (self.winner,)
