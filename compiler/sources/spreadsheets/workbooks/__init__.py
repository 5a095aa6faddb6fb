"""Opens XLSX and ODS workbooks."""

import datetime
import io
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from cardc.compiler.diagnostics import InputError, refusal
from cardc.compiler.files.text import read_bytes
from cardc.compiler.sources.spreadsheets.cells import Cell, DateCell, Row, Sheet
from cardc.compiler.sources.spreadsheets.workbooks.fonts import PLAIN, Run, plain, styled_cell
from cardc.compiler.sources.spreadsheets.workbooks.formats import formatted
from cardc.compiler.sources.spreadsheets.workbooks.ods import survey_ods
from cardc.compiler.sources.spreadsheets.workbooks.survey import Budget, Findings, Look, Merge
from cardc.compiler.sources.spreadsheets.workbooks.xlsx import survey_xlsx

_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(ExpatError, LookupError, ValueError, OverflowError, CalamineError),
)


def open_workbook(path: Path, heads_names: Callable[[str], bool]) -> list[Sheet]:
    """Raises `InputError`. A cell merged downward is repeated, unless its column `heads_names`."""
    data = read_bytes(path)
    sheets = []
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            findings = _survey(archive, path)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for sheet in book.sheets_metadata:
                if sheet.typ == SheetTypeEnum.WorkSheet:
                    grid = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                    rows = _rows(grid, findings.get(sheet.name, Findings()), heads_names)
                    is_hidden = sheet.visible != SheetVisibleEnum.Visible
                    sheets.append(Sheet(str(path), sheet.name, rows, is_hidden))
    except BaseException as error:
        # A panic in calamine arrives as a class that cannot be imported.
        if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
            raise _unreadable(path, data) from error
        raise
    return sheets


def _survey(archive: ZipFile, path: Path) -> dict[str, Findings]:
    """By sheet name. Raises `InputError` past a limit, and other errors for a damaged file."""
    Budget(path).spend(sum(member.file_size for member in archive.infolist()))
    # This proves the sizes that the archive declares.
    if archive.testzip():
        raise ValueError("a part fails its checksum")
    survey = survey_ods if "content.xml" in archive.namelist() else survey_xlsx
    return survey(archive, Budget(path))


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
    return refusal("bad-workbook", f"I can't read {path.name}: {cause}", hint, path)


def _rows(
    grid: Sequence[Sequence[object]], found: Findings, heads_names: Callable[[str], bool]
) -> Iterator[Row]:
    errors: dict[int, list[tuple[int, str]]] = {}
    for (row, column), error in found.errors.items():
        errors.setdefault(row, []).append((column, error))
    starting: dict[int, list[Merge]] = {}
    for merge in found.merges:
        starting.setdefault(merge.top, []).append(merge)
    #: For each column, the latest merge that covers it, and the value that it shows there.
    covers: dict[int, tuple[Merge, str]] = {}
    name_columns: set[int] = set()
    for index in range(max(len(grid), max(errors, default=-1) + 1)):
        values = grid[index] if index < len(grid) else []
        cells = [_cell(value, found.looks.get((index, at))) for at, value in enumerate(values)]
        for column, error in errors.get(index, ()):
            cells += [""] * (column + 1 - len(cells))
            cells[column] = error
        for merge in starting.get(index, [])[: len(cells)]:
            for column in range(merge.left, min(merge.right + 1, len(cells))):
                covers[column] = merge, cells[column] if column == merge.left else ""
        covers = {at: cover for at, cover in covers.items() if index <= cover[0].bottom}
        covered = [
            at for at, (merge, _) in covers.items() if (index, at) != merge[:2] and at < len(cells)
        ]
        for column in covered:
            cells[column] = ""
        if starting and not name_columns:
            name_columns = {column for column, cell in enumerate(cells) if heads_names(cell)}
        # A cell merged downward speaks for each row beside it, but one name is one card.
        for column in covered if any(cells) else ():
            cells[column] = "" if column in name_columns else covers[column][1]
        yield Row(index + 1, cells)


def _cell(value: object, look: Look | None) -> str:
    text = _as_text(value)
    if look is None or not text:
        return text
    if isinstance(text, DateCell):
        cell: Cell = text
    elif isinstance(value, str) and look.runs:
        cell = styled_cell(look.runs, look.font)
    else:
        font = next((run.font for run in look.runs if run.font), look.font)
        cell = (
            Cell(text) if font == PLAIN else styled_cell([Run(text, None)], font._replace(shift=0))
        )
    if not isinstance(value, str):
        cell.shown = plain(look.shown or formatted(value, look.number_format))
    cell.is_computed = look.computed
    return cell


def _as_text(value: object) -> str:
    """The cell as a CSV file would hold it."""
    match value:
        case str():
            return plain(value)
        case bool():
            return str(value).upper()
        case float():
            # Spreadsheets show 15 digits, which hides the rounding in a formula's result.
            return f"{value:.15g}"
        case datetime.date() | datetime.time() | datetime.timedelta():
            return DateCell(value)
        case _:
            return str(value)
