"""Rows to cards, for every kind of spreadsheet."""

from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path

from cardc.compiler.diagnostics.spelling import closest, fold
from cardc.compiler.files.records import CardRecord, Text
from cardc.compiler.sources.cells import (
    Row,
    Sheet,
    as_abilities,
    column_letters,
    damage,
    means_nothing,
)
from cardc.compiler.sources.collector import Collector
from cardc.compiler.sources.header import Header, as_header, check_header
from cardc.compiler.sources.headings import Headings
from cardc.compiler.sources.spans import shown

# How many filled rows are searched for the header.
_HEADER_WITHIN = 1_000


def read_sheets(sheets: Iterable[Sheet], collector: Collector) -> None:
    """Read each sheet that has a card header, and name the others."""
    headings = Headings(collector.game)
    readers = [_SheetReader(sheet, headings, collector) for sheet in sheets]
    for reader in readers:
        reader.read()
    source = collector.source
    any_read = any(reader.has_header for reader in readers)
    for reader in readers:
        if not reader.has_header:
            reader.report_unread(is_error=not any_read)
    if not source.cards and not source.diagnostics:
        collector.report_no_cards("put a header row first, then one card in each row")


class _SheetReader:
    def __init__(self, sheet: Sheet, headings: Headings, collector: Collector) -> None:
        self.sheet, self.headings, self.collector = sheet, headings, collector
        self.has_header = False
        self._above: list[Row] = []
        self._untyped: Header | None = None
        self._skipped: list[int] = []
        self._unheaded: set[int] = set()
        # With no type column, a sheet called "Power Ups" holds power ups.
        title = Path(sheet.file).stem if sheet.name is None else sheet.name
        self._only_type = collector.types.get(fold(title.replace("_", " ").replace("-", " ")))
        if len(collector.game.types) == 1:
            self._only_type = next(iter(collector.game.types))

    def read(self) -> None:
        rows = (row for row in self.sheet.rows if "".join(row.cells).strip())
        for row in islice(rows, _HEADER_WITHIN):
            if header := self._as_header(row):
                break
            self._above.append(row)
        else:
            return
        self.has_header = True
        # Sorting a sheet can move its header down among the cards.
        above = [row for row in self._above if self._looks_like_card(row, header)]
        readable = check_header(header, self.sheet, self.headings, self.collector)
        for row in chain(above, rows):
            is_typed = fold(_cell(row, header.type)) in self.collector.types
            if not is_typed and (later := self._as_header(row)):
                header = later
                readable = check_header(header, self.sheet, self.headings, self.collector)
            elif readable:
                self._read_row(row, header)
        self._report_skipped()

    def report_unread(self, is_error: bool) -> None:
        if not self._above:
            return
        sheet, types = self.sheet, self.collector.game.types
        what = Path(sheet.file).name if sheet.name is None else f'the sheet "{sheet.name}"'
        if self._untyped:
            code, row, lack = "missing-column", self._untyped.row, 'it has no "type" column'
            hint = f"add one that says what each card is: {', '.join(types)}"
            is_error |= any(means.role == "field" for means in self._untyped.meanings.values())
        else:
            row = max(self._above[:20], key=self._known_headings)
            code, lack = "no-header", 'no row has the headings "name" and "type"'
            found = ", ".join(shown(cell.strip()) for cell in row.cells[:8] if cell.strip())
            hint = (
                f"row {row.number} has {found}\n"
                "add or rename headings, or say what yours mean under [columns] in game.toml"
            )
        first = next(column for column, cell in enumerate(row.cells) if cell.strip())
        place = sheet.text(row, first).place
        if is_error:
            self.collector.report(code, f"I can't read cards from {what}: {lack}", place, hint)
        else:
            message = f"I skipped {what}: {lack}"
            self.collector.report("skipped-sheet", message, place, hint, None, "warning")

    def _known_headings(self, row: Row) -> int:
        return sum(self.headings.meaning(cell).role != "extra" for cell in row.cells if cell)

    def _as_header(self, row: Row) -> Header | None:
        header = as_header(row, self.headings)
        if header and header.type is None and self._only_type is None:
            self._untyped = self._untyped or header
            return None
        return header

    def _looks_like_card(self, row: Row, header: Header) -> bool:
        """Whether a row above the header is more than a title."""
        kind = _cell(row, header.type)
        if kind and closest(kind, self.collector.types):
            return sum(1 for cell in row.cells if cell.strip()) > 1
        return bool(_cell(row, header.name) and (kind or header.type is None)) and any(
            meaning.name in self.collector.game.stats and _cell(row, column).isdigit()
            for column, meaning in header.meanings.items()
        )

    def _read_row(self, row: Row, header: Header) -> None:
        sheet, collector = self.sheet, self.collector
        filled = [column for column, cell in enumerate(row.cells) if cell.strip()]
        if self._is_aside(row, header, filled):
            self._skipped.append(row.number)
            return
        name = sheet.text(row, header.name)
        if not name.value:
            hint = "give the card a name; all of one card's abilities go in one cell, a line each"
            collector.report("missing-name", f"row {row.number} has no name", name.place, hint)
            return
        kind = name if header.type is None else sheet.text(row, header.type)
        if header.type is None or not kind.value:
            kind = Text(self._only_type or "", kind.place)
        card = collector.add_card(name, kind)
        if not kind.value:
            hint = f"write one of these: {', '.join(collector.game.types)}"
            if sheet.name is None and len(row.cells) <= (header.type or 0):
                hint = "the row stops early; does it use another separator than the header?"
            message = f"{shown(name.value)} has no type"
            collector.report("missing-type", message, kind.place, hint, card)
        rules = [column for column in filled if self._read_cell(card, row, header, column)]
        for column in rules:
            meaning = header.meanings[column]
            lines = (line for line in sheet.lines(row, column) if not means_nothing(line))
            for line in as_abilities(lines):
                collector.add_rules(card, line, meaning.name if meaning.role == "label" else None)
        collector.split_subtypes(card)

    def _is_aside(self, row: Row, header: Header, filled: list[int]) -> bool:
        """Whether the row is a subtitle, a total or a spare row, rather than a faulty card."""
        name = _cell(row, header.name)
        if len(filled) == 1 and header.type is not None:
            meaning = header.meanings.get(filled[0])
            if name:
                # A whole card in one cell: its separators were not recognised.
                return not any(name.count(mark) > 1 for mark in ",;\t")
            return filled[0] == 0 or not meaning or meaning.role not in ("text", "label")
        if name and fold(name).rstrip(":") not in ("total", "totals", "sum", "average"):
            return False
        roles = {header.meanings[column].role for column in filled if column in header.meanings}
        return roles.isdisjoint(("type", "text", "label"))

    def _read_cell(self, card: CardRecord, row: Row, header: Header, column: int) -> bool:
        """Returns whether the cell holds rules, which are read once the fields are known."""
        meaning = header.meanings.get(column)
        if meaning is None:
            self._read_unheaded(card, row, header, column)
        elif meaning.role == "extra":
            self.collector.set_extra(card, meaning.name, self.sheet.text(row, column))
        elif harm := damage(row.cells[column]):
            code, message, hint = harm
            text = self.sheet.text(row, column)
            self.collector.report(code, message, text.place, hint, card)
            if meaning.name in self.collector.game.stats:
                card.fields[meaning.name] = text
        elif meaning.role == "field":
            text = self.sheet.text(row, column, ", " if meaning.name == "tags" else " ")
            is_word = meaning.name in ("flavor", "tags", "rarity") and text.value.isalpha()
            if is_word or not means_nothing(text):
                self.collector.set_field(card, meaning.name, text)
        else:
            return meaning.role in ("text", "label")
        return False

    def _read_unheaded(self, card: CardRecord, row: Row, header: Header, column: int) -> None:
        text, letters = self.sheet.text(row, column), column_letters(column)
        if self.sheet.name is None and column >= len(header.row.cells):
            if not any(cell.strip() for cell in row.cells[len(header.row.cells) : column]):
                message = f"row {row.number} has more cells than the header has columns"
                hint = 'a cell with a comma in it needs straight quotes round it: "this, that"'
                self.collector.report("extra-cell", message, text.place, hint, card)
            return
        self.collector.set_extra(card, f"column {letters}", text)
        if column not in self._unheaded:
            self._unheaded.add(column)
            message = f"column {letters} has no heading, so what it holds is not in play"
            hint = 'give it one, such as "text" or "notes"'
            self.collector.report("unnamed-column", message, text.place, hint, None, "warning")

    def _report_skipped(self) -> None:
        if not self._skipped:
            return
        runs: list[list[int]] = []
        for number in self._skipped:
            if runs and runs[-1][-1] == number - 1:
                runs[-1][1:] = [number]
            else:
                runs.append([number])
        listed = ", ".join("–".join(map(str, run)) for run in runs[:30])
        listed += " and more" if len(runs) > 30 else ""
        rows = "rows" if len(self._skipped) > 1 else "row"
        message = f"I skipped {rows} {listed}: a card needs both a name and a type"
        place = self.sheet.place(self._skipped[0], 0)
        hint = "that is fine for subtitles, totals and spare rows"
        self.collector.report("skipped-row", message, place, hint, None, "warning")


def _cell(row: Row, column: int | None) -> str:
    return row.cells[column].strip() if column is not None and column < len(row.cells) else ""
