"""A `test` block once it has been understood."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from cardc.compiler.diagnostics import Diagnostic, Place
from cardc.compiler.files.records import Text
from cardc.compiler.games.model import STANDARD
from cardc.runtime.rules import Seat

#: The name of a card with no type, stats or text. No real card can have it.
BLANK = ""
#: In place of a name: a slot with no card in it.
GAP = "\n"
#: In place of a track: what the ending counts.
SCORE = "(score)"
#: The name of the link by which one card is attached to another.
ATTACHED = "attached"


class Cards(NamedTuple):
    """Some copies of a card, and what is said about their state."""

    name: str
    copies: int = 1
    #: Whose they are, in an answer or as an attack's target.
    seat: Seat | None = None
    stats: tuple[tuple[str, int], ...] = ()
    counters: tuple[tuple[str, int], ...] = ()
    face_down: bool | None = None
    #: The game's own states, each with whether it has it.
    states: tuple[tuple[str, bool], ...] = ()
    #: The name of the card that it is attached to.
    host: str | None = None


#: A card, a player, or a word or number as it is written.
Pick = Cards | Seat | str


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
    #: A track's key, or `SCORE`.
    what: str
    amount: int
    #: From 1, in a track that has a number for each lane or slot.
    spot: int = 0


class StatesLine(NamedTuple):
    """All of the game's states that a player is in."""

    place: Place
    expects: bool
    seat: Seat
    states: frozenset[str]


class ClockLine(NamedTuple):
    """Where in the game it is."""

    place: Place
    expects: bool
    what: Literal["phase", "round", "direction", "turn", "active", "mover"]
    value: str | int


class WinnerLine(NamedTuple):
    place: Place
    winners: frozenset[Seat] | Literal["draw", "none"]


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


class ActionLine(NamedTuple):
    """A move of the rulebook."""

    place: Place
    makes: bool
    name: str
    #: Those that the move does not take itself answer the choices that it brings.
    picks: tuple[Pick, ...] = ()


class PhaseLine(NamedTuple):
    """Carries out the steps of one phase, out of their turn."""

    place: Place
    name: str


class ChooseLine(NamedTuple):
    place: Place
    #: What is picked, a word, or an option's number from 1.
    answer: tuple[Pick, ...] | Literal["yes", "no", "none"] | int
    #: The name of the move that is picked, in an answer or a payment.
    move: str = ""


Fact = ZoneLine | NumberLine | StatesLine | ClockLine | WinnerLine
Step = Fact | MoveLine | ActionLine | PhaseLine | ChooseLine


@dataclass
class Script:
    name: Text
    players: int
    turn: int | None = None
    format: str = STANDARD
    seed: int = 0
    #: It starts from a real deal and the game's set-up, and not from an empty table.
    setup: bool = False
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
