"""Rows to cards, for every kind of spreadsheet."""

from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path

from cardc.compiler.diagnostics import InputError, Place
from cardc.compiler.diagnostics.hints import listing, unknown
from cardc.compiler.diagnostics.spelling import closest, fold
from cardc.compiler.files.records import WORKBOOK_SUFFIXES, SourceFile, Text
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.sources.collector import Collector
from cardc.compiler.sources.headings import Headings
from cardc.compiler.sources.spans import shown
from cardc.compiler.sources.spreadsheets.cells import (
    Row,
    Sheet,
    cell_at,
)
from cardc.compiler.sources.spreadsheets.delimited import open_delimited
from cardc.compiler.sources.spreadsheets.filling import Filler, listed_rows
from cardc.compiler.sources.spreadsheets.header import Header, as_header, check_header
from cardc.compiler.sources.spreadsheets.layout import HEADER_WITHIN
from cardc.compiler.sources.spreadsheets.prototype import read_prototype_sheet


def open_sheets(path: Path, collector: Collector, wanted: Sequence[str] = ()) -> list[Sheet]:
    """All of the file's sheets. Raises `InputError`, also if one that is `wanted` is not there."""
    headings = Headings(collector.game, path.stem)
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        from cardc.compiler.sources.spreadsheets.workbooks import open_workbook

        def heads_names(cell: str) -> bool:
            return not collector.game.prototype and headings.meaning(cell).role == "name"

        sheets = open_workbook(path, heads_names)
    else:
        sheets = [open_delimited(path, collector, headings)]
    titles = [sheet.title for sheet in sheets]
    for name in wanted:
        if fold(name) not in map(fold, titles):
            message = f"{path.name} has no sheet called {shown(name)}"
            hint = f"it has {listing(map(shown, titles), most=50)}"
            raise InputError(
                unknown("unknown-sheet", message, name, Place(str(path)), titles, hint)
            )
    return sheets


def read_table(path: Path, game: GameDefinition, wanted: Sequence[str] = ()) -> SourceFile:
    """Reads the sheets that are `wanted`, or else each that holds cards, and names the others."""
    collector = Collector(path, game)
    readers, asides = [], []
    for sheet in open_sheets(path, collector, wanted):
        headings = Headings(game, sheet.title)
        if not (fold(sheet.title) in map(fold, wanted) if wanted else headings.layout.is_read):
            continue
        if game.prototype or headings.layout.header is not None:
            if skipped := read_prototype_sheet(sheet, collector):
                asides.append(f"{listed_rows(skipped)} of {shown(sheet.name or path.name)}")
        else:
            readers.append(_SheetReader(sheet, headings, collector))
            readers[-1].read()
    source = collector.source
    if asides:
        source.notes.append(f"Taken for titles, totals or spare rows: {'; '.join(asides)}.")
    any_read = bool(source.cards) or any(reader.has_header for reader in readers)
    for reader in readers:
        if not reader.has_header:
            reader.report_unread(is_error=not any_read)
    if not source.cards and not source.diagnostics:
        collector.report_no_cards("put a header row first, then one card in each row")
    return source


class _SheetReader:
    def __init__(self, sheet: Sheet, headings: Headings, collector: Collector) -> None:
        self.sheet, self.headings, self.collector = sheet, headings, collector
        self.has_header = False
        self._above: list[Row] = []
        self._untyped: Header | None = None
        self._skipped: list[int] = []
        self._filler = Filler(sheet, collector)
        # With no type column, a sheet called "Power Ups" holds power ups.
        title = headings.layout.type or sheet.title.replace("_", " ").replace("-", " ")
        self._only_type = collector.types.get(fold(title))
        if len(collector.game.types) == 1:
            self._only_type = next(iter(collector.game.types))

    def read(self) -> None:
        rows = (row for row in self.sheet.rows if "".join(row.cells).strip())
        for row in islice(rows, HEADER_WITHIN):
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
            is_typed = fold(cell_at(row, header.type)) in self.collector.types
            if not is_typed and (later := self._as_header(row)):
                header = later
                readable = check_header(header, self.sheet, self.headings, self.collector)
            elif readable:
                self._read_row(row, header)
        self._report_skipped()
        self._filler.finish()

    def report_unread(self, is_error: bool) -> None:
        if not self._above:
            return
        sheet, types = self.sheet, self.collector.game.types
        what = sheet.described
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
        kind = cell_at(row, header.type)
        if kind and closest(kind, self.collector.types):
            return sum(1 for cell in row.cells if cell.strip()) > 1
        return bool(cell_at(row, header.name) and (kind or header.type is None)) and any(
            meaning.name in self.collector.game.stats and cell_at(row, column).isdigit()
            for column, meaning in header.meanings.items()
        )

    def _read_row(self, row: Row, header: Header) -> None:
        sheet, collector = self.sheet, self.collector
        filled = [column for column, cell in enumerate(row.cells) if cell.strip()]
        if self._is_aside(row, header, filled):
            self._skipped.append(row.number)
            return
        name = sheet.text(row, header.name or 0)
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
        self._filler.fill(card, row, header)

    def _is_aside(self, row: Row, header: Header, filled: list[int]) -> bool:
        """Whether the row is a subtitle, a total or a spare row, rather than a faulty card."""
        name = cell_at(row, header.name)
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

    def _report_skipped(self) -> None:
        if self._skipped:
            message = f"I skipped {listed_rows(self._skipped)}: a card needs both a name and a type"
            place = self.sheet.place(self._skipped[0], 0)
            hint = "that is fine for subtitles, totals and spare rows"
            self.collector.report("skipped-row", message, place, hint, None, "warning")
