"""A game after `extends` has been followed: its words, its rules in each format, its look."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

from cardc.compiler.diagnostics import Place
from cardc.compiler.files.records import Block, Text
from cardc.grammar.dialect import Readings
from cardc.runtime.rules import Rules

#: The format that every game has: its rules with no `[formats]` table applied.
STANDARD = "standard"
#: The stat that a card has while it lies in a zone with slots.
SLOT = "slot"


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
    #: The words that it can hold. In play each is a number: its place here, from 1.
    words: tuple[str, ...] = ()
    #: Words that cards may show, but that are never chosen or gone through: a wild colour.
    other_words: tuple[str, ...] = ()
    #: Its value on a card that may have it and prints none.
    start: int | None = None
    #: For a cost: the tracks from which it is paid.
    paid_in: tuple[str, ...] = ()
    #: A card may print it below 0.
    negative: bool = False


class TrackWords(NamedTuple):
    term: Term
    place: Place
    shared: bool = False
    #: The stat, or `SLOT`, for each of whose values there is one.
    per: str | None = None
    #: The stat whose words it holds.
    holds: str | None = None
    #: What stands for one of it in a cost: the E of 2E.
    letter: str = ""
    #: One for each value of `per`, or else just one.
    start: tuple[int, ...] = (0,)
    least: int | None = 0
    most: int | None = None
    wraps: bool = False
    resets: Literal["never", "each phase", "each turn", "own turn", "each round"] = "never"
    secret: bool = False


class StateWords(NamedTuple):
    term: Term
    place: Place
    #: The verbs that set and clear it, and the word for a card without it.
    verb: str = ""
    undo: str = ""
    opposite: str = ""
    #: One player has it at a time, and can be called by it: the dealer.
    one_player: bool = False


class TypeWords(NamedTuple):
    term: Term
    #: The stats that its cards must have, and those that they may have.
    stats: tuple[str, ...] = ()
    optional_stats: tuple[str, ...] = ()


class ZoneWords(NamedTuple):
    term: Term
    #: What one of its cards is called, if not "card": a shield.
    card: Term | None = None
    #: The types, tags and words of the cards that start in it, each with its place.
    cards: tuple[Text, ...] = ()
    slots: int = 0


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
    #: The number of its header's row, or False if it has none. None leaves it to be found.
    header: bool | int | None = None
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
    tracks: Mapping[str, TrackWords]
    states: Mapping[str, StateWords]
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
    readings: Readings
    #: The text of `readings.targets`, with its place.
    usual_targets: Mapping[str, Text]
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

    def reads_like(self, other: "GameDefinition") -> bool:
        """Whether any text means the same in both."""
        names: dict[str, Any] = {"title": "", "set_title": None, "theme": {}, "bases": ()}
        return replace(self, **names) == replace(other, **names)
