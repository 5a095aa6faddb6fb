"""Lays `.cards` text out in one way, keeping its comments and the words of its rules."""

from pathlib import Path

from cardc.compiler.diagnostics import InputError, has_errors
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import CardRecord, Text
from cardc.compiler.files.text import normalize
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.sources.cardfile import Section, parse_cards, sections
from cardc.compiler.sources.collector import Collector, split_extra, split_field
from cardc.compiler.sources.rulebook import depths
from cardc.compiler.sources.spans import joined, quoted, setting, trimmed
from cardc.compiler.sources.writer import ABILITIES, EXTRAS, INDENT, field_value, line_order


def tidy(text: str, path: Path, game: GameDefinition) -> str:
    """Raises `InputError` for text whose layout has errors."""
    text = normalize(text)
    source = parse_cards(text, path, game)
    if has_errors(source.diagnostics):
        raise InputError(*source.diagnostics)
    cards = {card.name.place.line: card for card in source.cards}
    collector = Collector(path, game)
    layout = _Layout(text, collector)
    for section in sections(text, collector):
        layout.add(section, cards.get(section.name.place.line))
    return layout.finish()


class _Layout:
    def __init__(self, text: str, collector: Collector) -> None:
        self.collector = collector
        self.order = {name: rank for rank, name in enumerate(line_order(collector.game))}
        self.typed = text.split("\n")
        #: How many of the typed lines have been dealt with.
        self.done = 0
        self.tidied: list[str] = []

    def add(self, section: Section, card: CardRecord | None) -> None:
        self._add_loose_lines(self._pass_to(section.name.place.line), before_header=True)
        if section.rule:
            self._add_rule(section)
            return
        kind = " ".join(section.kind.value.lower().split())
        self.tidied.append(f"{kind} {quoted(section.name.value)}")
        entries = [self._entry(lines, card) for lines in section.entries]
        entries.sort(key=lambda entry: entry[0])
        body = [line for _, lines in entries for line in lines]
        self.tidied += body[1:] if body[:1] == [""] else body

    def _add_rule(self, section: Section) -> None:
        """Only its indents are changed, since its lines are printed as they are typed."""
        self.tidied.append(section.kind.value)
        for depth, line, _ in depths([lines[0] for lines in section.entries]):
            passed = self._pass_to(line.place.line)
            indent = INDENT * (depth + 1)
            self.tidied += [""] * ("" in passed)
            self.tidied += (indent + comment.lstrip() for comment in passed if comment)
            self.tidied.append(indent + line.value)

    def finish(self) -> str:
        self._add_loose_lines(self._pass_to(len(self.typed) + 1), before_header=False)
        text = "\n".join(self.tidied).strip("\n")
        return text + "\n" if text else ""

    def _pass_to(self, number: int) -> list[str]:
        """The lines between the last one dealt with and this one."""
        passed, self.done = self.typed[self.done : number - 1], number
        return [line.rstrip() for line in passed]

    def _add_loose_lines(self, lines: list[str], before_header: bool) -> None:
        """Comments and the `game:` line. A comment that touches a header stays with it."""
        attached = len(lines)
        while before_header and attached and lines[attached - 1].startswith("#"):
            attached -= 1
        under_section = bool(self.tidied)
        for line in (*lines[:attached], "", *lines[attached:]):
            if (game := setting(trimmed(line, "", 0), "game")) is not None:
                self.tidied.append(f"game: {game.value}")
            elif line:
                under_section = under_section and line[0].isspace()
                self.tidied.append((INDENT if under_section else "") + line.lstrip())
            elif self.tidied and self.tidied[-1]:
                self.tidied.append("")

    def _entry(self, lines: list[Text], card: CardRecord | None) -> tuple[int, list[str]]:
        """Its rank in the card, and its lines with the comments above each."""
        name, words = self._respelled(lines, card)
        tidied: list[str] = []
        for line, value in zip(lines, words, strict=True):
            indent = INDENT if line is lines[0] else INDENT * 2
            passed = self._pass_to(line.place.line)
            # Blank lines part the steps of a long test. In a card they part nothing.
            if card is None and line is lines[0] and "" in passed:
                tidied.append("")
            tidied += (indent + comment.lstrip() for comment in passed if comment)
            tidied.append(indent + value)
        return self.order[name], tidied

    def _respelled(self, lines: list[Text], card: CardRecord | None) -> tuple[str, list[str]]:
        whole = joined(lines)
        words = [line.value for line in lines]
        key, colon, rest = words[0].partition(":")
        if card and (field := split_field(whole, self.collector.fields)):
            name, value = field
            if len(lines) == 1 and value.value:
                rest = field_value(card, name)
            if colon:
                words[0] = f"{name}: {rest.strip()}".rstrip()
            return name, words
        if card and split_extra(whole):
            if extra := split_extra(lines[0]):
                words[0] = f"column {quoted(extra[0])}: {extra[1].value}".rstrip()
            return EXTRAS, words
        label = self.collector.labels.get(fold(key)) if colon else None
        if label and card:
            words[0] = f"{key.strip()}: {rest.strip()}".rstrip()
        # Manual text is printed as typed, spaces and all.
        if label != "manual":
            words = [" ".join(line.split()) for line in words]
        return ABILITIES, words
