"""Cards as printed, the copies of them in a game, and the pool that a game draws them from."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from cardc.runtime.abilities import Ability, Keyword, Kit
from cardc.runtime.rules import CardType, Rules, Seat

#: The newest format of `effects.py` that this runtime plays.
FORMAT = 1


class FormatError(Exception):
    """Effects built by a newer cardc."""


def require_format(built_for: int) -> None:
    if built_for > FORMAT:
        raise FormatError(
            f"These effects were built for runtime format {built_for}, and this cardc plays "
            f"formats up to {FORMAT}. Upgrade cardc, or build the cards again with this one."
        )


#: The type of a blank, which can be neither played nor selected by type.
NO_TYPE = CardType("", ())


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

    def __repr__(self) -> str:
        return f"Definition({self.name!r})"


class Card:
    """One copy in a game. It never changes, so copies of the game can share it."""

    __slots__ = ("definition", "id", "kinds", "name", "owner", "token")

    def __init__(self, id: int, definition: Definition, owner: Seat | None, token: bool) -> None:
        self.id = id
        self.definition = definition
        self.name = definition.name
        self.kinds = definition.type.kinds
        #: None for a card of a shared pile, which belongs to whoever holds it.
        self.owner = owner
        self.token = token

    def __repr__(self) -> str:
        return f"<{self.name} #{self.id}>"


class DeckList(NamedTuple):
    format: str
    cards: Sequence[str]


class CardPool:
    """Everything that `effects.py` defines: a set's rules, cards and decks."""

    def __init__(
        self,
        name: str,
        *,
        formats: Mapping[str, Rules],
        cards: Iterable[Definition],
        decks: Mapping[str, DeckList] | None = None,
        player_rules: Iterable[Ability | Keyword] = (),
        table_rules: Iterable[Ability | Keyword] = (),
        granted: Iterable[Keyword] = (),
    ) -> None:
        self.name = name
        self.formats = dict(formats)
        self.cards = {card.name: card for card in cards}
        self.decks = dict(decks or {})
        #: House rules that each player has, and those that hold once for the whole table.
        self.player_rules = Kit(player_rules)
        self.table_rules = Kit(table_rules)
        self.has_house_rules = bool(self.player_rules.abilities or self.table_rules.abilities)
        #: The events that some card waits for, in a hand or face down.
        self.awaited = {
            event for card in self.cards.values() if card.waits for event in card.kit.triggers
        }
        granted_kit = Kit(granted)
        kits = [self.player_rules, self.table_rules, granted_kit]
        kits += [card.kit for card in self.cards.values()]
        #: The events that something hears of or replaces, be it a keyword that is only `granted`.
        self.heard = {event for kit in kits for event in kit.triggers}
        #: The events that a card can hear of while it is not on the field.
        triggers = [t for kit in kits for each in kit.triggers.values() for t in each]
        self.awaited_anywhere = self.awaited | {t.event for t in triggers if t.anywhere or t.pile}
        self.heard_in_piles = sorted({(t.event, t.pile) for t in triggers if t.pile})
        self.heard_if_granted = set(granted_kit.triggers)
        #: Whether any standing rule gives or takes abilities.
        self.has_first_rules = any(rule.first for kit in kits for rule in kit.standing)
        self.waits_in_hand = any(c.waits and not c.type.face_down for c in self.cards.values())
        self.replaceable = {ability.event for kit in kits for ability in kit.replacements}
