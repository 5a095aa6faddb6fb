"""Opens CSV and TSV files, whichever separator they really use."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from cardc.compiler.diagnostics import refusal
from cardc.compiler.diagnostics.limits import MAX_COLUMNS
from cardc.compiler.files.text import read_text
from cardc.compiler.sources.collector import Collector
from cardc.compiler.sources.headings import Headings
from cardc.compiler.sources.spreadsheets.cells import Row, Sheet

_SEPARATORS = ",;\t|"
# For a list of sentences. No text that is read holds this character.
_NO_SEPARATOR = "\x1f"
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w"\n])"?[,;\t ]*(?:\n|\Z)', re.IGNORECASE)
# How far a quote that is never closed is followed.
_MOST_LINES_IN_A_ROW = 200
# How some programs keep a spreadsheet from reinterpreting a value.
_GUARDED = re.compile(r'="([^"]*)"')


def open_delimited(path: Path, collector: Collector, headings: Headings) -> Sheet:
    """Its rows are split as they are asked for, and their mistakes go to the collector."""
    text = read_text(path)
    if declared := _SEPARATOR_LINE.match(text):
        # Excel neither shows this line nor counts it as a row.
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _likeliest_separator(text, headings)

    def report(number: int, line: str, error: csv.Error) -> bool:
        """Returns whether to take the line as it stands, quotes and all."""
        place = sheet.place(number, 0, line[:200])._replace(cell=f"row {number}")
        if "field limit" in str(error):
            message = f"a cell in row {number} is over {csv.field_size_limit():,} characters long"
            collector.report("cell-too-long", message, place, "is a closing quote missing?")
            return False
        message = f"a quote in row {number} is not closed at the end of its cell"
        hint = 'put quotes round the whole cell, and double those inside: "a ""b"" c"'
        is_prototype = collector.game.prototype
        collector.report(
            "unclosed-quote", message, place, hint, None, "warning" if is_prototype else "error"
        )
        return is_prototype

    def bounded(rows: Iterator[Row]) -> Iterator[Row]:
        for row in rows:
            if len(row.cells) > MAX_COLUMNS and any(row.cells[MAX_COLUMNS:]):
                message = f"row {row.number} has more than {MAX_COLUMNS:,} columns"
                hint = "each card needs a line of its own"
                raise refusal("sheet-too-large", message, hint, path, row.number)
            yield row

    sheet = Sheet(str(path), None, bounded(_rows(text, separator, report)))
    return sheet


def _likeliest_separator(text: str, headings: Headings) -> str:
    """The one that uncovers the most known headings in one row, or else parts rows most evenly."""
    start = text[:100_000].lstrip("\n")

    def evidence(separator: str) -> tuple[int, float, int]:
        if separator not in start:
            return 0, 0, 0
        rows = list(islice(_rows(start, separator, lambda *_: False), 30))
        known = ({headings.meaning(cell) for cell in row.cells if cell} for row in rows)
        most = max((sum(m.role != "extra" for m in meanings) for meanings in known), default=0)
        widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
        parted = (widths.total() + max(widths.values(), default=0)) / max(1, 2 * len(rows))
        # A comma with a space after it is more likely to be a sentence's.
        marks = start.count(separator) - start.count(", ") * (separator == ",")
        return most if most > 1 else 0, parted * (1 if marks else 0.7), marks

    best = max(_SEPARATORS, key=evidence)
    known, parted, marks = evidence(best)
    return best if known or parted > 0.5 or (marks and best != ",") or marks > 5 else _NO_SEPARATOR


def _rows(
    text: str, separator: str, report: Callable[[int, str, csv.Error], bool]
) -> Iterator[Row]:
    """A row with a stray quote is reported, and never swallows the rows after it."""
    lines = text.split("\n")
    index = number = width = 0
    while index < len(lines):
        line, taken = lines[index], 1
        number += 1
        if '"' not in line:
            cells = line.split(separator)
        else:
            try:
                cells, taken = _quoted_row(lines, index, separator)
                if _swallows_tabs(cells, lines[index : index + taken], separator, width):
                    cells, taken = line.split(separator), 1
            except csv.Error as error:
                # Google Sheets writes TSV with no quoting, so there a quote is only text.
                is_text = separator in ("\t", _NO_SEPARATOR) or report(number, line, error)
                cells = _loose_row(line, separator) if is_text else []
            cells = [match[1] if (match := _GUARDED.fullmatch(cell)) else cell for cell in cells]
        index += taken
        width = max(width, len(cells))
        if line:
            yield Row(number, cells)


def _swallows_tabs(cells: list[str], lines: list[str], separator: str, width: int) -> bool:
    """Whether quotes that are only text, such as an inch mark, happened to pair across cells."""
    if separator != "\t" or not any("\t" in cell for cell in cells):
        return False
    if all(cell.startswith('"') for cell in lines[0].split("\t")[:2]):
        return False  # Its writer quotes every cell.
    return all(min(width, 3) <= line.count("\t") + 1 <= width for line in lines)


def _loose_row(line: str, separator: str) -> list[str]:
    """Only quotes round a whole cell count, and in a TSV file none do."""
    if separator == "\t":
        return line.split(separator)
    mark = re.escape(separator)
    cells = re.finditer(f'{mark}(?:"((?:[^"]|"")*+)"(?={mark}|$)|([^{mark}]*))', separator + line)
    return [cell[2] if cell[1] is None else cell[1].replace('""', '"') for cell in cells]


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
