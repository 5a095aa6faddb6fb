"""Which lines of a `.cards` file are a card's: its own, and the tests of it right below."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.sources.cardfile import Section, sections
from cardc.compiler.sources.collector import Collector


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


def layout(text: str, game: GameDefinition) -> list[Section]:
    """Raises InputError for text that is nothing like a `.cards` file."""
    return list(sections(text, Collector(Path(), game)))


def is_card(section: Section) -> bool:
    return bool(section.name.value) and fold(section.kind.value) not in ("keyword", "test")


def passages(text: str, game: GameDefinition) -> list[Passage]:
    lines, every = text.split("\n"), layout(text, game)
    seen: Counter[str] = Counter()
    found = []
    for at, section in enumerate(every):
        if not is_card(section):
            continue
        name = " ".join(section.name.value.split())
        last = at
        while last + 1 < len(every) and _is_test_of(every[last + 1], name):
            last += 1
        start, stop = section.name.place.line - 1, every[last].last_line
        while stop < len(lines) and re.match(r"\s+#", lines[stop]):
            stop += 1
        found.append(Passage(name, seen[name], start, stop, "\n".join(lines[start:stop])))
        seen[name] += 1
    return found


def find(every: list[Passage], address: Address, text: str | None = None) -> Passage | None:
    """Among cards of one name, the `text` that was last seen is a surer guide than the order."""
    named = [each for each in every if each.name == address.name]
    likely = [each for each in named if each.twin == address.twin or each.text == text]
    return max(likely, key=lambda p: (p.text == text, p.twin == address.twin), default=None)


def _is_test_of(section: Section, name: str) -> bool:
    if fold(section.kind.value) != "test":
        return False
    values = (line.value.partition(":")[2] for entry in section.entries for line in entry)
    said = fold(" ; ".join([section.name.value, *values])).replace('""', '"')
    return bool(re.search(rf"(?<!\w){re.escape(fold(name))}(?!\w)", said))
