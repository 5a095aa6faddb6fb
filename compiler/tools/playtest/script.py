"""A `test` block once it has been understood."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from cardc.compiler.diagnostics import Diagnostic, Place
from cardc.compiler.files.records import Text
from cardc.compiler.games.model import STANDARD
from cardc.runtime.rules import Seat

#: The name of a card with no type, stats or text. No real card can have it.
BLANK = ""


class Cards(NamedTuple):
    """Some copies of a card, and what is said about their state."""

    name: str
    copies: int = 1
    #: Whose they are, in an answer or as an attack's target.
    seat: Seat | None = None
    stats: tuple[tuple[str, int], ...] = ()
    counters: tuple[tuple[str, int], ...] = ()
    face_down: bool | None = None


class ZoneLine(NamedTuple):
    place: Place
    expects: bool
    seat: Seat
    zone: str
    cards: tuple[Cards, ...]
    #: The line is only a number of cards, so an expectation counts cards of any kind.
    only_counts: bool


class NumberLine(NamedTuple):
    place: Place
    expects: bool
    seat: Seat
    what: Literal["points", "funds"]
    amount: int


class WinnerLine(NamedTuple):
    place: Place
    winner: Seat | Literal["draw", "none"]


class MoveLine(NamedTuple):
    place: Place
    #: `do`, as opposed to `cannot`.
    makes: bool
    #: As the runtime names moves. "use" also stands for "use from hand".
    kind: str
    card: str | None = None
    target: Cards | Seat | None = None
    #: From 0.
    ability: int | None = None


class ChooseLine(NamedTuple):
    place: Place
    #: Cards and seats, a word, or an option's number from 1.
    answer: tuple[Cards | Seat, ...] | Literal["yes", "no", "none"] | int


Step = ZoneLine | NumberLine | WinnerLine | MoveLine | ChooseLine


@dataclass
class Script:
    name: Text
    players: int
    turn: int | None = None
    format: str = STANDARD
    seed: int = 0
    steps: list[Step] = field(default_factory=list)
    #: Lines that could not be understood.
    mistakes: list[Diagnostic] = field(default_factory=list)
    #: Where it first names each card.
    named: dict[str, Place] = field(default_factory=dict)


class Failure(Exception):
    """What is wrong with a line of a test, or with the game at that line."""

    def __init__(self, message: str, hint: str = "", place: Place | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.place = place


def seat_word(seat: Seat) -> str:
    return ("you", "enemy")[seat] if seat < 2 else f"player {seat + 1}"


def whose(seat: Seat) -> str:
    """The word for a seat before a zone or a card."""
    return "your" if seat == 0 else seat_word(seat)
