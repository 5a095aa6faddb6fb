"""What a pass over a workbook's XML finds that calamine does not tell.

Calamine returns an error cell as an empty one, knows no fonts, no number formats and no merged
cells in ODS, and allocates a sheet's whole used range, so that one stray cell at XFD1048576
aborts the process.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from xml.parsers import expat
from zipfile import ZipFile

from cardc.compiler.diagnostics import Diagnostic, InputError, refusal
from cardc.compiler.diagnostics.limits import MAX_SHEET_CELLS, MAX_UNPACKED_BYTES
from cardc.compiler.sources.spreadsheets.cells import Sheet
from cardc.compiler.sources.spreadsheets.workbooks.fonts import PLAIN, Font, Run

Attributes = dict[str, str]


class Look(NamedTuple):
    """How a cell is shown."""

    font: Font = PLAIN
    #: Its text, if parts of that have fonts of their own.
    runs: tuple[Run, ...] = ()
    #: XLSX stores a number's format, and ODS the result.
    number_format: str = ""
    shown: str = ""
    computed: bool = False


class Merge(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int


@dataclass
class Findings:
    """For one sheet. Rows and columns count from 0."""

    #: What to read in place of what calamine gives.
    errors: dict[tuple[int, int], str] = field(default_factory=dict)
    looks: dict[tuple[int, int], Look] = field(default_factory=dict)
    merges: list[Merge] = field(default_factory=list)


class Budget:
    def __init__(self, path: Path) -> None:
        self.path, self.sheet = path, ""
        self.bytes = self.earlier_cells = self.rows = self.columns = 0

    def start_sheet(self, name: str) -> None:
        self.earlier_cells += self.rows * self.columns
        self.sheet, self.rows, self.columns = name, 0, 0

    def spend(self, size: int) -> None:
        self.bytes += size
        if self.bytes > MAX_UNPACKED_BYTES:
            message = (
                f"{self.path.name} unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB, "
                "the most that I read"
            )
            hint = "copy the cards alone into a new workbook"
            raise refusal("file-too-large", message, hint, self.path)

    def reach(self, row: int, column: int) -> None:
        """Note a filled cell."""
        if row < self.rows and column < self.columns:
            return
        self.rows, self.columns = max(self.rows, row + 1), max(self.columns, column + 1)
        if self.earlier_cells + self.rows * self.columns > MAX_SHEET_CELLS:
            place = Sheet(str(self.path), self.sheet, ()).place(row, column)
            message = (
                f'the sheet "{self.sheet}" reaches {self.rows:,} rows by {self.columns:,} columns, '
                f"and I read at most {MAX_SHEET_CELLS:,} cells of a workbook"
            )
            hint = "is there a stray entry far from the cards? Ctrl+End goes to the last cell"
            raise InputError(Diagnostic("sheet-too-large", message, place, hint=hint))


def elements(archive: ZipFile, part: str, wanted: str) -> list[Attributes]:
    found: list[Attributes] = []
    parse(archive, part, lambda tag, values: found.append(values) if tag == wanted else None)
    return found


def parse(
    archive: ZipFile,
    part: str,
    start: Callable[[str, Attributes], None],
    end: Callable[[str], None] | None = None,
    text: Callable[[str], None] | None = None,
) -> None:
    """Stream a part to the handlers, which get tags without their prefixes."""
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = lambda tag, values: start(tag.rpartition(":")[2], values)
    if end:
        parser.EndElementHandler = lambda tag: end(tag.rpartition(":")[2])
    parser.CharacterDataHandler = text
    with archive.open(part) as file:
        while chunk := file.read(1 << 20):
            parser.Parse(chunk)
    parser.Parse(b"", True)
