"""The kinds of ability. Built effects are subclasses of these.

The kernel hands each method a context and never looks into it: a `Query` to those that only ask,
a `Context` to `resolve` and `aim`, and a `StandingContext` to `apply`.
"""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Literal, NamedTuple


class Source(NamedTuple):
    """Where an ability was typed."""

    file: str
    line: int


class Ability:
    """Abilities hold no state, so one instance serves every copy of a card in every game."""

    source: ClassVar[Source]


class Effect(Ability):
    #: A limit of its own, for each copy of its card.
    once_per: ClassVar[Literal["turn", "game"] | None] = None

    #: Whether it has a `ready` of its own.
    is_conditional: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        cls.is_conditional = cls.ready is not Effect.ready

    def ready(self, ctx: Any) -> bool:
        """Whether its costs can be paid, and its targets have candidates."""
        return True

    def aim(self, ctx: Any) -> Sequence[Sequence[Any]]:
        """Pick the targets that are named before anyone may answer."""
        return ()

    def resolve(self, ctx: Any) -> None:
        """Do what it says."""


class OnPlay(Effect):
    """What a card that does not stay on the field does when it is played."""


class PlayCost(Effect):
    """What must be true, or be paid, for a card to be played."""


class Activated(Effect):
    """An effect that its controller uses as a move."""

    label: ClassVar[str]
    #: It is used while its card is in this pile.
    pile: ClassVar[str | None] = None

    def gives(self, ctx: Any) -> list[dict[str, int]]:
        """If it only adds to tracks: each of the things that it could give toward a cost."""
        return []


class Reaction(Effect):
    event: ClassVar[str]

    def matches(self, ctx: Any) -> bool:
        """Whether `ctx.event` is the one that it waits for."""
        return True


class Triggered(Reaction):
    #: A label whose limit says how often it can go off.
    label: ClassVar[str | None] = None
    #: It cancels the play that sets it off, so it cannot wait for that play to finish.
    interrupts: ClassVar[bool] = False
    #: It is about its own card, and goes off wherever that card is.
    anywhere: ClassVar[bool] = False
    #: It goes off while its card is in this pile, and not on the field.
    pile: ClassVar[str | None] = None
    #: It goes off once for all that one instruction does: "one or more".
    together: ClassVar[bool] = False


class Delayed(Triggered):
    """A trigger that an effect leaves behind."""

    def __init__(
        self, event: str, matches: Callable[[Any], bool], resolve: Callable[[Any], None]
    ) -> None:
        vars(self).update(event=event, matches=matches, resolve=resolve)


class Replacement(Reaction):
    """What happens in place of an event."""

    #: It works only the first time in each stay on the field.
    once: ClassVar[bool] = False


class Standing(Ability):
    """A rule that holds while its card is on the field."""

    #: It gives or takes abilities, so it is worked out before the others.
    first: ClassVar[bool] = False
    #: It is about playing its own card, so it also holds off the field.
    anywhere: ClassVar[bool] = False

    def apply(self, ctx: Any) -> None:
        """Note its bonuses and rules, as the game now stands."""


class Keyword(NamedTuple):
    name: str
    abilities: "tuple[Ability | Keyword, ...]" = ()
