"""Reads `.cards` text: cards, `keyword` blocks, `test` blocks and the blocks of a rulebook."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from cardc.compiler.diagnostics import InputError, Place
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import Block, CardRecord, Rule, SourceFile, Text
from cardc.compiler.files.text import normalize
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.sources.collector import Collector
from cardc.compiler.sources.rulebook import RuleHeader, nest, rule_header
from cardc.compiler.sources.spans import (
    QUOTES,
    content_lines,
    cut,
    joined,
    quoted,
    setting,
    shown,
    single_spaced,
    unquoted,
)

_HEADER = re.compile(f"([^{QUOTES}:]++):? *+([{QUOTES}].*[{QUOTES}]) *:?")


@dataclass
class Section:
    """A header and the lines under it."""

    kind: Text
    name: Text
    #: Each line, with the lines that continue it.
    entries: list[list[Text]] = field(default_factory=list)
    #: Each mistake in its layout: a code, a message, a place and a hint.
    mistakes: list[tuple[str, str, Place, str]] = field(default_factory=list)
    #: Set for a block of a rulebook, whose lines are nested by their indent.
    rule: RuleHeader | None = None

    @property
    def last_line(self) -> int:
        return (self.entries[-1][-1] if self.entries else self.name).place.line

    def is_continued_by(self, line: Text) -> bool:
        if not self.entries:
            return False
        first = _indent(self.entries[0][0])
        return first > 0 and _indent(line) >= first + 2


def parse_cards(text: str, path: Path, game: GameDefinition) -> SourceFile:
    """Never raises for bad input: the diagnostics are in the result."""
    collector = Collector(path, game)
    try:
        for section in sections(normalize(text), collector):
            _collect(section, collector)
    except InputError as error:
        return SourceFile(path, diagnostics=list(error.diagnostics))
    return collector.source


def sections(text: str, collector: Collector) -> Iterator[Section]:
    """The file's layout. Lines that belong to no section are reported to the collector."""
    kinds = {*collector.types, "keyword", "test"}
    section: Section | None = None
    # One bad header is one mistake, however many lines stand under it.
    skipping = False
    for count, line in enumerate(content_lines(text, str(collector.source.path))):
        indented = line.place.column > 1
        if not (indented and section) and (name := setting(line, "game")) is not None:
            _check_game_line(line, name, count == 0, collector)
        elif section and section.rule and indented:
            section.entries.append([line])
        elif not indented and (rule := rule_header(line, collector.types)):
            if section:
                yield section
            section, skipping = Section(line, rule.name, rule=rule), False
        elif section and indented and section.is_continued_by(line):
            section.entries[-1].append(line)
        elif header := _header(line, kinds, indented):
            if section:
                yield section
            section, skipping = header, False
        elif section and (indented or line.place.line == section.last_line + 1):
            if not indented and not section.mistakes:
                message = f"this line must be indented to be part of {shown(section.name.value)}"
                hint = "put two spaces before each line under a name"
                section.mistakes.append(("not-indented", message, line.place, hint))
            section.entries.append([line])
        elif not (skipping and indented):
            if section:
                yield section
            section, skipping = None, True
            example = f'{next(iter(collector.game.types), "card")} "Its Name"'
            hint = f"a card starts with its type and its name in quotes: {example}"
            collector.report("bad-header", "this line belongs to no card", line.place, hint)
    if section:
        yield section


def _indent(line: Text) -> int:
    return len(line.place.excerpt[: line.place.start].expandtabs(4))


def _check_game_line(line: Text, name: Text, first: bool, collector: Collector) -> None:
    if not first:
        message = "a game: line must come before everything else in its file, and only once"
        collector.report("misplaced-game", message, line.place, "move it to the top")
    elif not name.value:
        hint = "put the game's name after the colon"
        collector.report("missing-game", "this line names no game", line.place, hint)


def _header(line: Text, kinds: set[str], indented: bool) -> Section | None:
    match = _HEADER.fullmatch(line.value) if line.value.rstrip(": ")[-1:] in QUOTES else None
    name = unquoted(match[2]) if match else None
    if match and name is not None:
        has_colon = ":" in line.value[: match.start(2)]
        if fold(match[1]) in kinds:
            # `action: "…"` is a labelled line wherever it could be one.
            if indented and has_colon:
                return None
        elif indented or has_colon:
            return None
        place = line.locate(match.start(2) + 1, match.end(2) - 1)
        section = Section(single_spaced(cut(line, 0, match.end(1))), Text(name, place))
        if not name:
            hint = "put one between the quotes"
            section.mistakes.append(("missing-name", "this has no name", line.place, hint))
        return section
    return None if indented else _misquoted_header(line, kinds)


def _misquoted_header(line: Text, kinds: set[str]) -> Section | None:
    """A known type followed by a name whose quotes are wrong. The card is still listed."""
    ends = [space.start() for space in re.finditer(" +", line.value[:80])]
    end = next((end for end in reversed(ends) if fold(line.value[:end]) in kinds), None)
    if end is None:
        return None
    kind, rest = single_spaced(cut(line, 0, end)), cut(line, end)
    followed = re.fullmatch(f"[{QUOTES}]([^{QUOTES}]+)[{QUOTES}](.*[^{QUOTES}])", rest.value)
    if followed:
        name, place = followed[1], cut(rest, followed.start(2)).place
        message = "nothing may follow the name on its line"
        hint = "move this to a line of its own; comments need their own line too"
    else:
        name, place = rest.value.strip(QUOTES + "'‘’:"), rest.place
        message = 'a name stands between double quotes, with "" for a quote inside it'
        hint = f"write {kind.value} {quoted(name[:80])}"
    return Section(kind, Text(name, rest.place), mistakes=[("bad-header", message, place, hint)])


def _collect(section: Section, collector: Collector) -> None:
    lines = [joined(entry) for entry in section.entries]
    blocks = {"keyword": collector.source.keywords, "test": collector.source.tests}
    card: CardRecord | None = None
    if header := section.rule:
        steps = nest([*header.inline, *lines], collector)
        collector.source.rules.append(Rule(header.kind, header.name, steps, header.removes))
    elif (kind := fold(section.kind.value)) in blocks:
        blocks[kind].append(Block(section.name, lines))
    elif section.name.value:
        card = collector.add_card(section.name, section.kind)
        card.last_line = section.last_line
    for code, message, place, hint in section.mistakes:
        collector.report(code, message, place, hint, card)
    if card:
        for line in lines:
            collector.add_line(card, line)
