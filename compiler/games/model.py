"""A game after `extends` has been followed: its words, its rules in each format, its look."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from cardc.compiler.diagnostics import Place
from cardc.compiler.files.records import Block, Text
from cardc.runtime.rules import Rules

#: The format that every game has: its rules with no `[formats]` table applied.
STANDARD = "standard"


class Term(NamedTuple):
    """One of a game's words."""

    singular: str
    plural: str
    #: Other words for it, which are accepted and never printed.
    synonyms: tuple[str, ...] = ()

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.singular, self.plural, *self.synonyms)


class Stat(NamedTuple):
    term: Term
    #: Printed before its number, and accepted there: the E of E6.
    prefix: str = ""
    #: With "anything", a value that is no whole number makes its card manual. Words never do.
    holds: Literal["numbers", "anything", "words"] = "numbers"


class TypeWords(NamedTuple):
    term: Term
    #: The stats that its cards must have, and those that they may have.
    stats: tuple[str, ...] = ()
    optional_stats: tuple[str, ...] = ()


class ZoneWords(NamedTuple):
    term: Term
    #: What one of its cards is called, if not "card": a shield.
    card: Term | None = None


class LabelWords(NamedTuple):
    #: As printed, without the colon: "Forsight Effect".
    title: str
    synonyms: tuple[str, ...] = ()
    #: Its text is a further cost of playing the card, not an ability to use.
    is_cost: bool = False


class DeckLimit(NamedTuple):
    """At most `most` cards in all that are named here or have `stat` of `at_least` or more."""

    name: str
    most: int
    cards: tuple[str, ...] = ()
    stat: str | None = None
    at_least: int = 0


class DeckRules(NamedTuple):
    min: int = 1
    max: int | None = None
    copies: int | None = None
    limits: tuple[DeckLimit, ...] = ()


class Format(NamedTuple):
    rules: Rules
    deck: DeckRules


class Setting(NamedTuple):
    """A value from `game.toml` that a later stage checks."""

    value: Any
    place: Place
    #: The folder of the file that set it, from which its paths start.
    folder: Path


class SheetLayout(NamedTuple):
    """What `[sheets]` says of one sheet."""

    is_read: bool = True
    has_header: bool = True
    #: Of the cards that name none.
    type: str | None = None
    #: Laid over the game's own.
    columns: Mapping[str, str] = {}


@dataclass(frozen=True)
class GameDefinition:
    title: str
    #: The name printed on this set's cards, if its own `game.toml` gives one.
    set_title: str | None
    #: These four are keyed by the names that the rules use.
    types: Mapping[str, TypeWords]
    stats: Mapping[str, Stat]
    zones: Mapping[str, ZoneWords]
    labels: Mapping[str, LabelWords]
    #: The label of a bare effect on a card that stays on the field.
    default_label: str | None
    points: Term | None
    #: Whether damage prints as dealt to a player's points, not to the player.
    damage_names_points: bool
    resource: Term | None
    #: Tags that text may use even if no card in the set has them.
    tags: tuple[str, ...]
    #: Words of the designer's own, each with the phrase of the language that it stands for.
    synonyms: Mapping[str, Text]
    keywords: tuple[Block, ...]
    house_rules: tuple[Text, ...]
    as_written: bool
    #: Every row prints as it stands, and what cannot run is manual.
    prototype: bool
    #: `STANDARD` first.
    formats: Mapping[str, Format]
    #: Spreadsheet headers, folded, each with the field that it means.
    columns: Mapping[str, str]
    #: By the folded name of a workbook's sheet, or of a CSV file without its ending.
    sheets: Mapping[str, SheetLayout]
    #: The `[theme]` table, by dotted key: `colors.cheese`.
    theme: Mapping[str, Setting]
    #: The folders of the games that this one extends, nearest first.
    bases: tuple[Path, ...]

    @property
    def rules(self) -> Rules:
        return self.formats[STANDARD].rules
