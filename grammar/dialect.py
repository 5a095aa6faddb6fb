"""What the grammar must be told of a game and of a card to read the card's text."""

from collections.abc import Mapping
from typing import NamedTuple


class Spelling(NamedTuple):
    singular: str
    plural: str
    synonyms: tuple[str, ...] = ()


class Dialect(NamedTuple):
    """A game's words, by the names that its rules use, and the facts that decide their meaning."""

    types: Mapping[str, Spelling]
    stats: Mapping[str, Spelling]
    zones: Mapping[str, Spelling]
    #: What one card of a zone is called, where that is not "card".
    zone_cards: Mapping[str, Spelling]
    labels: Mapping[str, tuple[str, ...]]
    points: Spelling | None
    resource: Spelling | None
    #: The letter before a price: the E of E6.
    price_prefix: str
    #: Each type with all the types that it is a kind of, its own name first.
    kinds: Mapping[str, tuple[str, ...]]
    staying_types: frozenset[str]
    fighting_types: frozenset[str]
    #: The types whose cards destroy players.
    destroying_types: frozenset[str]
    shared_zones: frozenset[str]
    default_label: str | None
    cost_labels: frozenset[str]
    hand_labels: frozenset[str]
    two_players: bool
    attack: str | None
    health: str | None
    defense: str | None
    cost: str | None
    shields: str | None
    spent: str | None
    #: The usual value of the rules' numbers, by the number and what it is about.
    usual: Mapping[tuple[str, str], int | None]


class Speaker(NamedTuple):
    """The card, keyword or house rule whose text is being read."""

    name: str = ""
    #: Whether it stays on the field. None for a keyword, which any card may have.
    stays: bool | None = True
    #: The letter that stands for a keyword's number.
    parameter: str | None = None
    #: The kind of counter that a plain "counter" means.
    counter: str = ""
