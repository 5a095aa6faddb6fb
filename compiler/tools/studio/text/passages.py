"""Which lines of a `.cards` file are a card's: its own, and the tests of it right below."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from cardc.compiler.diagnostics.limits import MAX_CARDS
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.sources.cardfile import Section, sections
from cardc.compiler.sources.collector import Collector, type_names


class Address(NamedTuple):
    """A card, by what stays the same when other cards come and go."""

    file: str
    name: str
    #: How many cards above it in its file have the same name.
    twin: int = 0


class Passage(NamedTuple):
    name: str
    twin: int
    #: Its lines are `lines[start:stop]`.
    start: int
    stop: int
    text: str


class Heading(NamedTuple):
    """A card, a test or another block, with the lines `lines[start:stop]`."""

    name: str
    is_card: bool
    start: int
    stop: int
    #: How many lines stand under it, without comments.
    size: int
    #: For a test, all of its words that could name a card.
    tested: str


def layout(text: str, game: GameDefinition) -> list[Section]:
    """Raises InputError for text that is nothing like a `.cards` file."""
    return list(sections(text, Collector(Path(), game)))


def is_card(section: Section) -> bool:
    is_other = section.rule or fold(section.kind.value) in ("keyword", "test")
    return bool(section.name.value) and not is_other


def outline(text: str, game: GameDefinition) -> list[Heading]:
    """Piece by piece, so that after a save only the changed card is laid out again."""
    kinds = _Kinds("|".join(map(re.escape, [*type_names(game), "test"])), game)
    found, line = [], 0
    for piece in re.split(f'(?im)^(?=(?:{kinds.pattern}) "[^"\n]+"$)', text):
        for name, is_a_card, start, stop, size, tested in _headings(piece, kinds):
            found.append(Heading(name, is_a_card, line + start, line + stop, size, tested))
        line += piece.count("\n")
    return found


def passages(text: str, game: GameDefinition) -> list[Passage]:
    lines, every = text.split("\n"), outline(text, game)
    seen: Counter[str] = Counter()
    found = []
    for at, (name, is_a_card, start, *_) in enumerate(every):
        if not is_a_card:
            continue
        last = at
        while last + 1 < len(every) and _is_test_of(every[last + 1], name):
            last += 1
        stop = every[last].stop
        while stop < len(lines) and lines[stop][:1].isspace() and lines[stop].lstrip()[:1] == "#":
            stop += 1
        found.append(Passage(name, seen[name], start, stop, "\n".join(lines[start:stop])))
        seen[name] += 1
    return found


def find(every: list[Passage], address: Address, text: str | None = None) -> Passage | None:
    """Among cards of one name, the `text` that was last seen is a surer guide than the order."""
    named = [each for each in every if each.name == address.name]
    likely = [each for each in named if each.twin == address.twin or each.text == text]
    return max(likely, key=lambda p: (p.text == text, p.twin == address.twin), default=None)


@dataclass(frozen=True)
class _Kinds:
    """A game, as far as the layout of a file depends on it."""

    pattern: str
    game: GameDefinition = field(compare=False)


@lru_cache(maxsize=2 * MAX_CARDS)
def _headings(piece: str, kinds: _Kinds) -> tuple[Heading, ...]:
    return tuple(
        Heading(
            " ".join(section.name.value.split()),
            is_card(section),
            section.name.place.line - 1,
            section.last_line,
            sum(map(len, section.entries)),
            " ; ".join(_tested(section)),
        )
        for section in layout(piece, kinds.game)
    )


def _tested(section: Section) -> Iterator[str]:
    if fold(section.kind.value) == "test":
        values = (line.value.partition(":")[2] for entry in section.entries for line in entry)
        yield from (fold(each).replace('""', '"') for each in (section.name.value, *values))


def _is_test_of(heading: Heading, name: str) -> bool:
    return bool(
        heading.tested and re.search(rf"(?<!\w){re.escape(fold(name))}(?!\w)", heading.tested)
    )
