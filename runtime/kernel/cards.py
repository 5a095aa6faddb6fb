"""Cards as printed, and the copies of them in a game."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Final

from cardc.runtime.kernel.abilities import (
    Ability,
    Activated,
    Keyword,
    OnPlay,
    PlayCost,
    Replacement,
    Standing,
    Triggered,
)
from cardc.runtime.kernel.terms import CardType, Seat

#: For these events, a trigger that is about its own card is about no other.
_PERSONAL: Final = ("attack", "damage", "destroy", "leave", "play", "summon")


def _unfolded(items: Iterable[Ability | Keyword]) -> Iterator[Ability | Keyword]:
    for item in items:
        yield item
        if isinstance(item, Keyword):
            yield from _unfolded(item.abilities)


class Kit:
    """A card's abilities, sorted by when they are needed."""

    def __init__(self, items: Iterable[Ability | Keyword] = ()) -> None:
        self.abilities = tuple(items)
        flat = list(_unfolded(self.abilities))
        self.keywords = {each.name for each in flat if isinstance(each, Keyword)}
        self.activated = [each for each in flat if isinstance(each, Activated)]
        self.on_play = [each for each in flat if isinstance(each, OnPlay)]
        self.play_costs = [each for each in flat if isinstance(each, PlayCost)]
        #: What is asked before it is played, as a rule.
        self.conditions: list[Callable[[Any], bool]] = [
            e.ready for e in [*self.play_costs, *self.on_play] if e.is_conditional
        ]
        self.standing = [each for each in flat if isinstance(each, Standing)]
        #: Those that also hold off the field.
        self.own_rules = [each for each in self.standing if each.anywhere]
        self.replacements = [each for each in flat if isinstance(each, Replacement)]
        self.triggers: dict[str, list[Triggered]] = {}
        for each in flat:
            if isinstance(each, Triggered):
                self.triggers.setdefault(each.event, []).append(each)
        #: The events that it may hear of when its card has no part in them.
        self.overhears = {
            name
            for name, triggers in self.triggers.items()
            if name not in _PERSONAL or not all(each.anywhere for each in triggers)
        }


NO_ABILITIES: Final = Kit()

#: The type of a blank, which can be neither played nor selected by type.
NO_TYPE: Final = CardType("", ())


class Definition:
    """A card as printed."""

    def __init__(
        self,
        name: str,
        type: CardType = NO_TYPE,
        *,
        stats: Mapping[str, int] | None = None,
        tags: Iterable[str] = (),
        text: str = "",
        abilities: Iterable[Ability | Keyword] = (),
        price: int = 0,
        summoned_only_by: Iterable[str] = (),
        copies: int = 1,
        manual: bool = False,
    ) -> None:
        self.name = name
        self.type = type
        #: From its type. Fields of a tuple are slow to read.
        self.type_name, self.stays, self.fights = type.name, type.stays, type.fights
        self.stats = dict(stats or {})
        self.tags = frozenset(tags)
        self.text = text
        self.kit = Kit(abilities)
        #: What its text adds to its cost.
        self.price = price
        self.summoned_only_by = frozenset(summoned_only_by)
        self.copies = copies
        #: Some of its text is printed but never runs.
        self.manual = manual
        #: It waits for a trigger, in the hand or face down, instead of being played.
        triggers = [trigger for each in self.kit.triggers.values() for trigger in each]
        self.waits = not type.stays and bool(
            self.kit.replacements or not all(each.anywhere or each.pile for each in triggers)
        )
        #: Only its type's allowance and its `conditions` say whether it can be played.
        self.is_plain = type.resolves_on_play and not (
            self.summoned_only_by or self.kit.own_rules or (self.waits and not self.kit.on_play)
        )
        #: In the hand, it has no condition to meet and no ability to use.
        self.asks_nothing = not (self.kit.conditions or self.kit.activated)

    def __repr__(self) -> str:
        return f"Definition({self.name!r})"


class Card:
    """One copy in a game. It never changes, so copies of the game can share it."""

    def __init__(self, id: int, definition: Definition, owner: Seat | None, token: bool) -> None:
        self.id = id
        self.definition = definition
        self.name = definition.name
        self.kinds = definition.type.kinds
        self.type = definition.type
        self.kit = definition.kit
        #: Who began with it. None for a card of a shared pile, which is its holder's.
        self.owner = owner
        self.token = token

    def least(self, stat: str) -> int:
        """The lowest that a stat can be: 0, unless it is printed lower."""
        return min(0, self.definition.stats.get(stat, 0))

    def __repr__(self) -> str:
        return f"<{self.name} #{self.id}>"


def names(cards: Iterable[Card | None]) -> tuple[str, ...]:
    return tuple(sorted({card.name for card in cards if card}))
