"""A sheet's cells as text, each with the place that the spreadsheet shows."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from cardc.compiler.diagnostics import Place
from cardc.compiler.files.records import Text
from cardc.compiler.sources.numbers import DATE_HINT
from cardc.compiler.sources.spans import cut, joined, shown, trimmed

# Spreadsheets translate these: #NAME? is #NOM? in French.
_FORMULA_ERROR = re.compile(r"#[¿¡]?[A-ZÀ-Ý/0]{3,12}[?!]|#N/?[AVD]|Err:[0-9]{3}|#{3,}")
_NOTHING = re.compile(r"[-‐‑‒–—−]{0,3}|n/a|\(?(none|no (effect|ability|text))\)?", re.IGNORECASE)
# A bullet, or the apostrophe that keeps `+1 level` from becoming a formula.
_LEADER = re.compile(r"• *|[-–—*] +(?=[^\W\d])|'(?=[-+=])")
_OPENS_OPTIONS = re.compile(
    r"\b(choose|pick)s? (one|1|two|2)( or both)?( of the following)? ?[-:–—]$", re.IGNORECASE
)


class Cell(str):
    """A workbook's cell that shows more than its value. Any other cell is a plain string."""

    #: A number or a date as its format shows it.
    shown = ""
    #: The text with its bold and italics as tags.
    marked = ""
    #: What was struck out, and so is not in the text.
    struck = ""
    #: All of it is struck out, which may mean "cut" or "done". It is kept.
    is_void = False
    is_computed = False


class DateCell(Cell):
    """A date or a time, in ISO form."""


class UnsavedFormula(str):
    """A formula whose result is not in the file."""


class Row(NamedTuple):
    number: int
    cells: list[str]


class Sheet(NamedTuple):
    file: str
    #: None for a CSV or TSV file.
    name: str | None
    rows: Iterable[Row]
    is_hidden: bool = False

    @property
    def title(self) -> str:
        return Path(self.file).stem if self.name is None else self.name

    @property
    def described(self) -> str:
        return Path(self.file).name if self.name is None else f'the sheet "{self.name}"'

    def place(self, row: int, column: int, excerpt: str = "") -> Place:
        """`column` counts from 0."""
        return Place(self.file, row, column + 1, len(excerpt), excerpt, self._cell(row, column))

    def lines(self, row: Row, column: int, marked: bool = False) -> list[Text]:
        """The cell's lines that are not blank, with their emphasis if `marked`."""
        if column >= len(row.cells) or not row.cells[column]:
            return []
        cell = self._cell(row.number, column)
        typed = row.cells[column]
        lines = ((marked and isinstance(typed, Cell) and typed.marked) or typed).splitlines()
        return [trimmed(s, self.file, row.number, column + 1, cell) for s in lines if s.strip()]

    def text(self, row: Row, column: int, separator: str = " ", marked: bool = False) -> Text:
        """The whole cell as one line."""
        lines = self.lines(row, column, marked)
        return joined(lines, separator) if lines else Text("", self.place(row.number, column))

    def _cell(self, row: int, column: int) -> str:
        sheet = "" if self.name is None else f'sheet "{self.name}", '
        return f"{sheet}row {row}, column {column_letters(column)}"


def column_letters(column: int) -> str:
    """A for 0, AA for 26."""
    earlier, last = divmod(column, 26)
    return (column_letters(earlier - 1) if earlier else "") + chr(ord("A") + last)


def cell_at(row: Row, column: int | None) -> str:
    return row.cells[column].strip() if column is not None and column < len(row.cells) else ""


def is_dash(cell: str) -> bool:
    return 0 < len(cell.strip()) <= 3 and not cell.strip().strip("-‐‑‒–—−")


def as_shown(cell: str) -> str:
    """The cell as the spreadsheet shows it: `50%` for 0.5."""
    if not (isinstance(cell, Cell) and (cell.shown or isinstance(cell, DateCell))):
        return cell
    seen = Cell(cell.shown or cell)
    seen.is_void, seen.is_computed = cell.is_void, cell.is_computed
    return seen


def means_nothing(text: Text) -> bool:
    """Whether this is what people type to leave a cell empty on purpose."""
    return _NOTHING.fullmatch(text.value) is not None


def as_abilities(lines: Iterable[Text]) -> list[Text]:
    """Without their bullets, unless those list the options of a "choose one:" above them."""
    groups: list[list[Text]] = []
    for line in lines:
        leader = _LEADER.match(line.value)
        bare = cut(line, leader.end()) if leader and leader.end() < len(line.value) else line
        if groups and bare is not line and _OPENS_OPTIONS.search(groups[-1][0].value):
            groups[-1].append(bare)
        else:
            groups.append([bare])
    return [joined(group, " • ") for group in groups]


def damage(cell: str) -> tuple[str, str, str] | None:
    """If the spreadsheet has replaced what was typed: a code, a message and a hint."""
    if isinstance(cell, DateCell):
        return "date-cell", f"the spreadsheet has made this cell a date or time, {cell}", DATE_HINT
    if isinstance(cell, UnsavedFormula):
        message = f"the result of the formula {shown(cell)} was not saved with the file"
        return "formula-error", message, "open the file in a spreadsheet program and save it"
    if _FORMULA_ERROR.fullmatch(cell.strip()):
        return (
            "formula-error",
            f"this cell holds the spreadsheet's error {cell.strip()}",
            "mend the formula; if it is text that starts with +, - or =, type an apostrophe first",
        )
    return None
