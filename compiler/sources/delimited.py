"""Reads CSV and TSV files, whichever separator they really use."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from cardc.compiler.diagnostics.limits import MAX_COLUMNS
from cardc.compiler.files.records import SourceFile
from cardc.compiler.files.text import read_text, refusal
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.sources.cells import Row, Sheet
from cardc.compiler.sources.collector import Collector
from cardc.compiler.sources.headings import Headings
from cardc.compiler.sources.table import read_sheets

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w"\n])"?[,;\t ]*(?:\n|\Z)', re.IGNORECASE)
# How far a quote that is never closed is followed.
_MOST_LINES_IN_A_ROW = 200
# How some programs keep a spreadsheet from reinterpreting a value.
_GUARDED = re.compile(r'="([^"]*)"')


def read_delimited(path: Path, game: GameDefinition) -> SourceFile:
    text = read_text(path)
    collector = Collector(path, game)
    if declared := _SEPARATOR_LINE.match(text):
        # Excel neither shows this line nor counts it as a row.
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _likeliest_separator(text, Headings(game))

    def report(number: int, line: str, error: csv.Error) -> None:
        place = sheet.place(number, 0, line[:200])._replace(cell=f"row {number}")
        if "field limit" in str(error):
            message = f"a cell in row {number} is over {csv.field_size_limit():,} characters long"
            collector.report("cell-too-long", message, place, "is a closing quote missing?")
        else:
            message = f"a quote in row {number} is not closed at the end of its cell"
            hint = 'put quotes round the whole cell, and double those inside: "a ""b"" c"'
            collector.report("unclosed-quote", message, place, hint)

    def bounded(rows: Iterator[Row]) -> Iterator[Row]:
        for row in rows:
            if len(row.cells) > MAX_COLUMNS and any(row.cells[MAX_COLUMNS:]):
                message = f"row {row.number} has more than {MAX_COLUMNS:,} columns"
                hint = "each card needs a line of its own"
                raise refusal(path, "sheet-too-large", message, hint, row.number)
            yield row

    sheet = Sheet(str(path), None, bounded(_rows(text, separator, report)))
    read_sheets([sheet], collector)
    return collector.source


def _likeliest_separator(text: str, headings: Headings) -> str:
    """The one that uncovers the most known headings in one row, or else the commonest."""
    start = text[:100_000].lstrip("\n")

    def evidence(separator: str) -> tuple[int, int]:
        if separator not in start:
            return 0, 0
        rows = islice(_rows(start, separator, lambda *_: None), 30)
        known = ({headings.meaning(cell) for cell in row.cells if cell} for row in rows)
        most = max((sum(m.role != "extra" for m in meanings) for meanings in known), default=0)
        return most if most > 1 else 0, start.count(separator)

    return max(_SEPARATORS, key=evidence)


def _rows(
    text: str, separator: str, report: Callable[[int, str, csv.Error], None]
) -> Iterator[Row]:
    """A row with a stray quote is reported, and never swallows the rows after it."""
    lines = text.split("\n")
    index = number = 0
    while index < len(lines):
        line, taken = lines[index], 1
        number += 1
        if '"' not in line:
            cells = line.split(separator)
        else:
            try:
                cells, taken = _quoted_row(lines, index, separator)
            except csv.Error as error:
                # Google Sheets writes TSV with no quoting, so there a quote is only text.
                cells = line.split(separator) if separator == "\t" else []
                if not cells:
                    report(number, line, error)
            cells = [match[1] if (match := _GUARDED.fullmatch(cell)) else cell for cell in cells]
        index += taken
        if line:
            yield Row(number, cells)


def _quoted_row(lines: list[str], index: int, separator: str) -> tuple[list[str], int]:
    """The row that starts at this line, and how many lines it takes."""
    span = range(index, min(len(lines), index + _MOST_LINES_IN_A_ROW))

    def read(tidy: Callable[[str], str]) -> tuple[list[str], int]:
        fed = (tidy(lines[at]) + "\n" for at in span)
        reader = csv.reader(fed, delimiter=separator, skipinitialspace=True, strict=True)
        return next(reader), reader.line_num

    try:
        return read(str)
    except csv.Error:
        padding = re.compile(f'"[ \xa0]++(?={re.escape(separator)}|$)')
        return read(lambda line: padding.sub('"', line))
