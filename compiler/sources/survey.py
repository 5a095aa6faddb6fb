"""A pass over a workbook's XML for what calamine does not tell.

Calamine returns an error cell as an empty one, knows no merged cells in ODS, and allocates a
sheet's whole used range, so that one stray cell at XFD1048576 aborts the process.
"""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat
from zipfile import ZipFile

from cardc.compiler.diagnostics import Diagnostic, InputError
from cardc.compiler.diagnostics.limits import MAX_SHEET_CELLS, MAX_UNPACKED_BYTES
from cardc.compiler.files.text import refusal
from cardc.compiler.sources.cells import Sheet, UnsavedFormula, damage

_Attributes = dict[str, str]
_REFERENCE = re.compile(r"\$?([A-Za-z]{1,3})\$?([0-9]{1,9})")


@dataclass
class Findings:
    """For one sheet. Rows and columns count from 0."""

    #: What to read in place of cells that calamine gives as empty.
    errors: dict[tuple[int, int], str] = field(default_factory=dict)
    #: Cells merged downward: the first row, the last row and the column.
    merges: list[tuple[int, int, int]] = field(default_factory=list)


def survey(archive: ZipFile, path: Path) -> dict[str, Findings]:
    """By sheet name. Raises `InputError` past a limit, and other errors for a damaged file."""
    budget = _Budget(path)
    budget.spend(sum(member.file_size for member in archive.infolist()))
    # This proves the sizes that the archive declares.
    if archive.testzip():
        raise ValueError("a part fails its checksum")
    budget = _Budget(path)
    if "content.xml" in archive.namelist():
        scan = _OdsScan(budget)
        _parse(archive, "content.xml", scan.start, scan.end, scan.text)
        return scan.sheets
    lengths = _shared_string_lengths(archive)
    sheets = {}
    for name, part in _worksheet_parts(archive).items():
        budget.start_sheet(name)
        sheet = _XlsxScan(budget, lengths)
        _parse(archive, part, sheet.start, sheet.end, sheet.text)
        sheets[name] = sheet.findings
    return sheets


class _Budget:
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
            raise refusal(self.path, "file-too-large", message, hint)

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


class _XlsxScan:
    def __init__(self, budget: _Budget, string_lengths: list[int]) -> None:
        self.budget, self.string_lengths = budget, string_lengths
        self.findings = Findings()
        self.row = self.column = -1
        self.kind = self.inside = ""
        #: The text of the present cell's formula, `f`, and value, `v` or `is`.
        self.parts: dict[str, str] = {}

    def start(self, tag: str, attributes: _Attributes) -> None:
        if tag == "c":
            self.kind, self.parts = attributes.get("t", ""), {}
            self.column += 1
            if "r" in attributes:
                self.row, self.column = _position(attributes["r"])
        elif tag in ("v", "f", "is"):
            self.inside, self.parts[tag] = tag, ""
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 2)) - 1, -1
        elif tag == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            (top, column), (bottom, _) = _position(first), _position(last or first)
            if bottom > top:
                self.findings.merges.append((top, bottom, column))

    def text(self, text: str) -> None:
        if self.inside and len(self.parts.get(self.inside, "")) < 100:
            self.parts[self.inside] = self.parts.get(self.inside, "") + text

    def end(self, tag: str) -> None:
        if tag == self.inside:
            self.inside = ""
        elif tag == "c" and self.parts:
            self.budget.reach(self.row, self.column)
            value = self.parts.get("v", "")
            if self.kind == "s" and value:
                self.budget.spend(self.string_lengths[int(value)])
            elif self.kind == "e":
                self.findings.errors[self.row, self.column] = value or "#VALUE!"
            elif "f" in self.parts and not value and not (self.kind == "str" and "v" in self.parts):
                self.findings.errors[self.row, self.column] = UnsavedFormula("=" + self.parts["f"])


class _OdsScan:
    def __init__(self, budget: _Budget) -> None:
        self.budget = budget
        self.sheets: dict[str, Findings] = {}
        self.findings = Findings()
        self.row = self.column = self.size = 0
        self.row_repeats = 1
        self.cell: _Attributes = {}
        self.shown = ""

    def start(self, tag: str, attributes: _Attributes) -> None:
        if tag in ("table-cell", "covered-table-cell"):
            self.cell, self.shown = attributes, ""
            self.size = len(attributes.get("office:string-value", ""))
        elif tag == "s":
            spaces = int(attributes.get("text:c", 1))
            self.size += spaces
            self.budget.spend(spaces)
        elif tag == "table-row":
            self.column = 0
            self.row_repeats = max(1, int(attributes.get("table:number-rows-repeated", 1)))
        elif tag == "table":
            name = attributes.get("table:name", "")
            self.budget.start_sheet(name)
            self.row, self.findings = 0, self.sheets.setdefault(name, Findings())

    def text(self, text: str) -> None:
        self.size += len(text)
        self.shown = text

    def end(self, tag: str) -> None:
        if tag == "table-row":
            self.row += self.row_repeats
        elif tag in ("table-cell", "covered-table-cell"):
            repeats = max(1, int(self.cell.get("table:number-columns-repeated", 1)))
            if any(key.startswith("office:") or key == "table:formula" for key in self.cell):
                self._note_filled(repeats)
            self.column += repeats

    def _note_filled(self, repeats: int) -> None:
        self.budget.reach(self.row + self.row_repeats - 1, self.column + repeats - 1)
        self.budget.spend(self.size * repeats * self.row_repeats)
        if (spanned := int(self.cell.get("table:number-rows-spanned", 1))) > 1:
            self.findings.merges.append((self.row, self.row + spanned - 1, self.column))
        # Only LibreOffice marks an error as one. Other programs just show it.
        is_marked = self.cell.get("calcext:value-type") == "error"
        if is_marked or ("table:formula" in self.cell and damage(self.shown)):
            for row in range(self.row, self.row + self.row_repeats):
                for column in range(self.column, self.column + repeats):
                    self.findings.errors[row, column] = self.shown or "#VALUE!"


def _position(reference: str) -> tuple[int, int]:
    match = _REFERENCE.fullmatch(reference)
    if not match:
        raise ValueError(f"{reference!r} names no cell")
    column = 0
    for letter in match[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(match[2]) - 1, column - 1


def _worksheet_parts(archive: ZipFile) -> dict[str, str]:
    """Each sheet's name, with the part of the archive that holds it."""
    targets = {}
    for link in _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship"):
        part = posixpath.normpath(posixpath.join("/xl", link["Target"]))
        targets[link["Id"]] = part.lstrip("/")
    return {
        sheet["name"]: targets[link_id]
        for sheet in _elements(archive, "xl/workbook.xml", "sheet")
        for key, link_id in sheet.items()
        if key.endswith(":id") and link_id
    }


def _shared_string_lengths(archive: ZipFile) -> list[int]:
    """Calamine copies a shared string into each cell that uses it."""
    lengths: list[int] = []

    def start(tag: str, _: _Attributes) -> None:
        if tag == "si":
            lengths.append(0)

    def text(text: str) -> None:
        if lengths:
            lengths[-1] += len(text)

    for part in archive.namelist():
        if part.lower() == "xl/sharedstrings.xml":
            _parse(archive, part, start, text=text)
    return lengths


def _elements(archive: ZipFile, part: str, wanted: str) -> list[_Attributes]:
    found: list[_Attributes] = []
    _parse(archive, part, lambda tag, values: found.append(values) if tag == wanted else None)
    return found


def _parse(
    archive: ZipFile,
    part: str,
    start: Callable[[str, _Attributes], None],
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
