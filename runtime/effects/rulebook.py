"""The parts of a rulebook. Built ones are subclasses of these."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

from cardc.runtime.effects.query import Query
from cardc.runtime.kernel.abilities import Ability, Effect
from cardc.runtime.kernel.terms import Seat


class Step(Effect):
    """Part of the set-up. Its "you" is the first player."""


class Action(Ability):
    """A move. Its "you" is the player who makes it."""

    name: ClassVar[str]
    per_turn: ClassVar[int | None] = None
    #: It is offered only to a player who has no move but such as these.
    is_last_resort: ClassVar[bool] = False
    #: If cards wait for it or forbid it, the word by which they do.
    word: ClassVar[str] = ""
    #: Called with a context and the picks.
    resolve: Callable[..., None]

    def options(self, ctx: Query) -> Iterable[tuple[Any, ...]]:
        """The picks of each legal way to make it: cards, seats and values."""
        return [()]


class WayToPay(Action):
    """A move that is made while paying a cost. It has one pick, a card."""

    #: Called with a query and the card: each of the things that it could then give, by track.
    gives: Callable[..., list[dict[str, int]]]


class Verb(Ability):
    """One of the game's own. Each argument is a list of cards, a list of seats, or a number."""

    #: The word by which triggers know it.
    name: ClassVar[str]
    #: The argument to whose cards it is done one at a time.
    one_by_one: ClassVar[int | None] = None
    #: These three are called with a context and the arguments.
    ready: Callable[..., bool] = staticmethod(lambda *_: True)
    #: Whether its first step can be carried out whole, as a cost must be.
    in_full: Callable[..., bool] = staticmethod(lambda *_: True)
    resolve: Callable[..., None]


class Phase(Effect):
    """It is skipped unless `ready`. Then come `resolve`, the moves, and `finish`.

    Its "you" is the turn's player.
    """

    name: ClassVar[str]
    #: A word is a move of the standard turn: "play", "use" or "attack".
    moves: ClassVar[Sequence[Action | str]] = ()
    order: ClassVar[Literal["in turn", "alternating", "dropping out", "at once"]] = "in turn"
    #: A player may not pass while they have a move.
    must: ClassVar[bool] = False

    def players(self, ctx: Query) -> Sequence[Seat]:
        """Who moves, in order."""
        return [ctx.you]

    def limit(self, ctx: Query) -> int | None:
        """How many moves one of them, who is "you" here, may make."""
        return None

    def is_over(self, ctx: Query) -> bool:
        """Asked before each move."""
        return False

    def finish(self, ctx: Any) -> None:
        """What happens at its end."""


class Answers(Ability):
    """Moves that may be made in answer to an event. The first to make one stops the asking."""

    event: ClassVar[str] = "play"
    #: Everyone is asked, even once someone has answered.
    asks_all: ClassVar[bool] = False
    moves: ClassVar[Sequence[Action]] = ()

    def matches(self, ctx: Query) -> bool:
        """Whether `ctx.event`, which "you" brought about, can be answered."""
        return True

    def players(self, ctx: Query) -> Sequence[Seat]:
        """Who is asked, in order."""
        return ctx.opponents


class Ending(Effect):
    """It resolves as soon as it is `ready`."""

    #: It is looked at with each player as "you", and not only the turn's.
    each_player: ClassVar[bool] = False
    #: It is looked at after every instruction, and not only after every move and step.
    at_once: ClassVar[bool] = True


class Aim(NamedTuple):
    """Something that an ending measures for a query's player, and which way is good for them."""

    measure: Callable[[Query], int]
    sign: int
    text: str = ""


class Rulebook(NamedTuple):
    setup: Sequence[Step] = ()
    #: With none, the turn is the standard one.
    phases: Sequence[Phase] = ()
    answers: Sequence[Answers] = ()
    endings: Sequence[Ending] = ()
    aims: Sequence[Aim] = ()
    #: The score and its tie-breaks, highest best.
    ranking: Callable[[Query], tuple[int, ...]] | None = None
    #: The players win or lose together, so the last one left has not won.
    cooperative: bool = False
    ways_to_pay: Sequence[WayToPay] = ()
    #: The stat that changes to a card's price are changes of.
    cost: str = ""
