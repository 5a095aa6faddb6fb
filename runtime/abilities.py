"""The kinds of ability. Built effects are subclasses of these."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

if TYPE_CHECKING:
    from cardc.runtime.context import Context
    from cardc.runtime.query import Query, StandingContext
    from cardc.runtime.records import EventName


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

    def ready(self, ctx: "Query") -> bool:
        """Whether its costs can be paid, and its targets have candidates."""
        return True

    def resolve(self, ctx: "Context") -> None:
        """Do what it says."""


class OnPlay(Effect):
    """What a card that does not stay on the field does when it is played."""


class PlayCost(Effect):
    """What must be true, or be paid, for a card to be played."""


class Activated(Effect):
    """An effect that its controller uses as a move."""

    label: ClassVar[str]


class Reaction(Effect):
    event: ClassVar["EventName"]

    def matches(self, ctx: "Query") -> bool:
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

    def apply(self, ctx: "StandingContext") -> None:
        """Note its bonuses and rules, as the game now stands."""


class Keyword(NamedTuple):
    name: str
    abilities: "tuple[Ability | Keyword, ...]" = ()


def _unfolded(items: Iterable[Ability | Keyword]) -> Iterator[Ability | Keyword]:
    for item in items:
        yield item
        if isinstance(item, Keyword):
            yield from _unfolded(item.abilities)


class Kit:
    """A card's abilities, sorted by when they are needed."""

    __slots__ = (
        "abilities",
        "activated",
        "keywords",
        "on_play",
        "own_rules",
        "play_costs",
        "replacements",
        "standing",
        "triggers",
    )

    def __init__(self, items: Iterable[Ability | Keyword] = ()) -> None:
        self.abilities = tuple(items)
        flat = list(_unfolded(self.abilities))
        self.keywords = {each.name for each in flat if isinstance(each, Keyword)}
        self.activated = [each for each in flat if isinstance(each, Activated)]
        self.on_play = [each for each in flat if isinstance(each, OnPlay)]
        self.play_costs = [each for each in flat if isinstance(each, PlayCost)]
        self.standing = [each for each in flat if isinstance(each, Standing)]
        #: Those that also hold off the field.
        self.own_rules = [each for each in self.standing if each.anywhere]
        self.replacements = [each for each in flat if isinstance(each, Replacement)]
        self.triggers: dict[str, list[Triggered]] = {}
        for each in flat:
            if isinstance(each, Triggered):
                self.triggers.setdefault(each.event, []).append(each)


NO_ABILITIES = Kit()
