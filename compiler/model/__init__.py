"""A checked set: what every back end starts from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from cardc.compiler.diagnostics import Diagnostic, Place
from cardc.compiler.files.records import Block, CardRecord
from cardc.compiler.games.dialect import dialect_of
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.model.line import Line as Line
from cardc.compiler.model.rulebook import Rulebook, every_step
from cardc.grammar.reader import Lexicon

Status = Literal["ok", "manual", "error"]


@dataclass(frozen=True)
class Card:
    name: str
    #: The game's name for its type, or the typed words if they name none.
    type: str
    stats: Mapping[str, int]
    tags: tuple[str, ...]
    lines: tuple[Line, ...]
    status: Status
    record: CardRecord
    #: Every stat as it prints, also those that are no whole number: `3`, `E6`, `1+X`.
    values: Mapping[str, str] = field(default_factory=dict)
    #: Some of it did not compile, so all of it prints in the designer's words.
    as_typed: bool = False
    #: The numbers for which its words and its costs stand in play.
    coded: Mapping[str, int] = field(default_factory=dict)

    @property
    def title(self) -> str:
        """The printed name. Unlike `name`, it may be empty or another card's too."""
        return self.name if self.record.title is None else self.record.title

    @property
    def place(self) -> Place:
        return self.record.name.place

    @property
    def copies(self) -> int:
        return self.record.copies

    def field(self, name: str) -> str | None:
        """The text of `flavor`, `art`, `artist` or `rarity`."""
        text = self.record.fields.get(name)
        return text.value if text else None


class Keyword(NamedTuple):
    name: str
    #: The letter that stands for its number, if it takes one.
    parameter: str | None
    lines: tuple[Line, ...]
    place: Place
    #: Its definition has an error, so no card that uses it can be played.
    broken: bool = False
    #: For one that only the rulebook acts on: its reminder.
    note: str = ""


class Deck(NamedTuple):
    #: The file's stem.
    name: str
    path: Path
    format: str
    #: Each card's own name, once for each copy.
    cards: tuple[str, ...]
    #: It names only cards that exist, and obeys its format's deck rules.
    legal: bool


@dataclass
class CardSet:
    #: The folder's name, or the file's stem.
    name: str
    #: The folder that holds it. Nothing outside is read on its behalf.
    folder: Path
    game: GameDefinition
    cards: list[Card] = field(default_factory=list)
    #: The cards of the games that it extends, but for those whose names it has taken.
    base_cards: list[Card] = field(default_factory=list)
    keywords: dict[str, Keyword] = field(default_factory=dict)
    house_rules: list[Line] = field(default_factory=list)
    rulebook: Rulebook = field(default_factory=Rulebook)
    decks: list[Deck] = field(default_factory=list)
    tests: list[Block] = field(default_factory=list)
    #: Every file that it was read from.
    files: list[Path] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    #: What was assumed or left out. Unlike warnings, these never fail a strict build.
    notes: list[str] = field(default_factory=list)
    #: What has been worded so far, since several back ends ask for the same lines.
    wordings: dict[object, Any] = field(default_factory=dict)

    @cached_property
    def lexicon(self) -> Lexicon:
        """The game's words. Checking replaces it with one that has the set's own, too."""
        return Lexicon(dialect_of(self.game))

    def all_lines(self, with_rulebook: bool = False) -> list[tuple[Card | None, Line]]:
        """Every line of rules, with its card. Those of keywords and house rules have none."""
        shared = [line for keyword in self.keywords.values() for line in keyword.lines]
        steps = every_step(self.rulebook.all_steps()) if with_rulebook else ()
        shared += [step.line for step in steps]
        found: list[tuple[Card | None, Line]] = [(None, line) for line in shared + self.house_rules]
        return found + [
            (card, line) for card in self.cards + self.base_cards for line in card.lines
        ]

    @property
    def title(self) -> str:
        return self.game.set_title or self.name
