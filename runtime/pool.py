"""Everything that a built `effects.py` defines."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from cardc.runtime.kernel.abilities import Ability, Keyword
from cardc.runtime.kernel.cards import Definition, Kit
from cardc.runtime.rules import Rules

if TYPE_CHECKING:
    from cardc.runtime.effects.rulebook import Rulebook
    from cardc.runtime.kernel.engine import Engine

#: The newest format of `effects.py` that this runtime plays.
FORMAT = 2


class FormatError(Exception):
    """Effects built by a newer cardc."""


def require_format(built_for: int) -> None:
    if built_for > FORMAT:
        raise FormatError(
            f"These effects were built for runtime format {built_for}, and this cardc plays "
            f"formats up to {FORMAT}. Upgrade cardc, or build the cards again with this one."
        )


class DeckList(NamedTuple):
    format: str
    cards: Sequence[str]


class CardPool:
    """A set's rules, cards and decks."""

    def __init__(
        self,
        name: str,
        *,
        built_for: int = 1,
        formats: Mapping[str, Rules],
        cards: Iterable[Definition],
        decks: Mapping[str, DeckList] | None = None,
        player_rules: Iterable[Ability | Keyword] = (),
        table_rules: Iterable[Ability | Keyword] = (),
        granted: Iterable[Keyword] = (),
        rulebook: "Rulebook | None" = None,
        piles: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self.name = name
        self.built_for = built_for
        self.formats = dict(formats)
        self.cards = {card.name: card for card in cards}
        self.decks = dict(decks or {})
        #: House rules that each player has, and those that hold once for the whole table.
        self.player_rules = Kit(player_rules)
        self.table_rules = Kit(table_rules)
        #: The keywords that a card can be given.
        self.granted = Kit(granted)
        self.rulebook = rulebook
        #: The cards that zones start with. Each player gets a set, unless the zone is shared.
        self.piles = dict(piles or {})
        #: Kept for the next game, by the identity of their rules.
        self.engines: dict[int, Engine] = {}
