"""Reads XLSX and ODS workbooks."""

import datetime
import io
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from cardc.compiler.diagnostics import InputError
from cardc.compiler.files.records import SourceFile
from cardc.compiler.files.text import CONTROL_CHARACTER, normalize, read_bytes, refusal
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.sources.cells import DateCell, Row, Sheet
from cardc.compiler.sources.collector import Collector
from cardc.compiler.sources.headings import Headings
from cardc.compiler.sources.survey import Findings, survey
from cardc.compiler.sources.table import read_sheets

_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(ExpatError, LookupError, ValueError, OverflowError, CalamineError),
)


def read_workbook(path: Path, game: GameDefinition) -> SourceFile:
    data = read_bytes(path)
    headings = Headings(game)
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            findings = survey(archive, path)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            grids = {
                sheet.name: book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                for sheet in book.sheets_metadata
                if sheet.typ == SheetTypeEnum.WorkSheet
            }
    except BaseException as error:
        # A panic in calamine arrives as a class that cannot be imported.
        if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
            raise _unreadable(path, data) from error
        raise
    collector = Collector(path, game)
    sheets = (
        Sheet(str(path), name, _rows(grid, findings.get(name, Findings()), headings))
        for name, grid in grids.items()
    )
    read_sheets(sheets, collector)
    return collector.source


def _unreadable(path: Path, data: bytes) -> InputError:
    hint = f"open it in a spreadsheet program and save it again as {path.suffix}"
    if data.startswith(b"\xd0\xcf\x11\xe0") or b"encrypted-package" in data[:2000]:
        cause = "it has a password, or is in Excel's old .xls format"
        hint = f"save a copy as {path.suffix}, with no password"
    elif data.startswith(b"PK"):
        cause = "it is damaged, has a password, or is not a spreadsheet"
    else:
        cause = "it is not a workbook" if data else "it is empty"
        hint = "if it is comma-separated text, end its name in .csv"
    return refusal(path, "bad-workbook", f"I can't read {path.name}: {cause}", hint)


def _rows(grid: Sequence[Sequence[object]], found: Findings, headings: Headings) -> Iterator[Row]:
    errors: dict[int, list[tuple[int, str]]] = {}
    for (row, column), error in found.errors.items():
        errors.setdefault(row, []).append((column, error))
    merges: dict[int, list[tuple[int, int]]] = {}
    for top, bottom, column in found.merges:
        merges.setdefault(top, []).append((column, bottom))
    carried: dict[int, tuple[int, str]] = {}
    name_columns: set[int] = set()
    for index in range(max(len(grid), max(errors, default=-1) + 1)):
        cells = [_as_text(value) for value in grid[index]] if index < len(grid) else []
        for column, error in errors.get(index, ()):
            cells += [""] * (column + 1 - len(cells))
            cells[column] = error
        if merges and not name_columns:
            roles = (headings.meaning(cell).role for cell in cells)
            name_columns = {column for column, role in enumerate(roles) if role == "name"}
        # A cell merged downward speaks for each row beside it, but one name is one card.
        if any(cells):
            for column, (bottom, value) in carried.items():
                if index <= bottom and column < len(cells) and column not in name_columns:
                    cells[column] = cells[column] or value
        for column, bottom in merges.get(index, ()):
            carried[column] = (bottom, cells[column] if column < len(cells) else "")
        yield Row(index + 1, cells)


def _as_text(value: object) -> str:
    """The cell as a CSV file would hold it."""
    match value:
        case str():
            return value if value.isascii() and value.isprintable() else _plain(value)
        case bool():
            return str(value).upper()
        case float():
            # Spreadsheets show 15 digits, which hides the rounding in a formula's result.
            return f"{value:.15g}"
        case datetime.date() | datetime.time() | datetime.timedelta():
            return DateCell(value)
        case _:
            return str(value)


def _plain(text: str) -> str:
    return CONTROL_CHARACTER.sub(" ", normalize(text))
