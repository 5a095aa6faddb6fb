"""What every reader produces: the designer's words, not yet understood, each with its place."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from cardc.compiler.diagnostics import Diagnostic, Place

WORKBOOK_SUFFIXES = (".xlsx", ".ods")
#: The fields that every card may have, beside its game's stats.
COMMON_FIELDS = ("tags", "flavor", "art", "artist", "rarity", "copies")
#: In a prototype, the type of a card that has none.
UNTYPED = "card"


class Text(NamedTuple):
    """Typed text, trimmed and in Unicode's composed form."""

    value: str
    place: Place
    #: For text that runs over several lines: where in `value` each later line starts.
    continued: tuple[tuple[int, Place], ...] = ()

    def place_of(self, span: tuple[int, int]) -> Place:
        """Of a node's or an error's span. One that has none is about the whole text."""
        return self.locate(*span) if span != (0, 0) else self.place

    def locate(self, start: int, end: int) -> Place:
        """The place of `value[start:end]`, cut off at the end of its line."""
        index, place = 0, self.place
        for later_index, later in self.continued:
            if later_index <= start:
                index, place = later_index, later
        shift = start - index
        length = max(0, min(end - start, len(place.excerpt) - place.start - shift))
        if place.cell:
            return place._replace(offset=place.offset + shift, length=length)
        return place._replace(column=place.column + shift, length=length)


@dataclass
class CardRecord:
    name: Text
    type: Text
    #: By the stat's own name, whichever synonym was typed.
    stats: dict[str, int] = field(default_factory=dict)
    #: Every field as typed, stats too, by its own name (`flavor`, `defense`).
    fields: dict[str, Text] = field(default_factory=dict)
    copies: int = 1
    #: One for each ability, its label and `manual:` included.
    abilities: list[Text] = field(default_factory=list)
    #: Other columns, by folded heading. A cell's line breaks are kept.
    extras: dict[str, str] = field(default_factory=dict)
    #: How those headings were typed, also where this card's cell is blank.
    headings: Mapping[str, str] = field(default_factory=dict)
    #: How many of it each deck column asks for, by the deck's name, with the cell.
    decks: dict[str, tuple[int, Text]] = field(default_factory=dict)
    #: What is printed for its name, where the row had none or shares it with another.
    title: str | None = None
    #: It asks for its rules to be printed in the words that were typed.
    as_written: bool = False
    #: In a `.cards` file, the card's last line. Its first is its name's.
    last_line: int = 0
    #: The reader has reported an error in this card.
    broken: bool = False


@dataclass
class Block:
    """A `keyword` or a `test`: a name and its lines."""

    name: Text
    lines: list[Text] = field(default_factory=list)


@dataclass
class Step:
    """A line of a rulebook, and the lines indented under it."""

    text: Text
    steps: "list[Step]" = field(default_factory=list)


@dataclass
class Rule:
    """A block of a rulebook: its set-up, a phase, a move, a verb, an ending."""

    kind: str
    #: Empty, at the header's place, where it has none.
    name: Text
    steps: list[Step] = field(default_factory=list)
    #: It takes away the block of this kind and name that the game inherits.
    removes: bool = False


@dataclass
class SourceFile:
    path: Path
    cards: list[CardRecord] = field(default_factory=list)
    keywords: list[Block] = field(default_factory=list)
    tests: list[Block] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    #: How it was read, where that is worth a line and nothing is wrong.
    notes: list[str] = field(default_factory=list)


@dataclass
class DeckFile:
    path: Path
    #: What its `format:` line says, if it has one.
    format: Text | None = None
    entries: list[tuple[int, Text]] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
