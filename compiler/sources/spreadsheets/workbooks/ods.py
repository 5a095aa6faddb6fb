"""Surveys an ODS workbook."""

from zipfile import ZipFile

from cardc.compiler.sources.spreadsheets.cells import UnsavedFormula, damage
from cardc.compiler.sources.spreadsheets.workbooks.fonts import PLAIN, Font, Run
from cardc.compiler.sources.spreadsheets.workbooks.survey import (
    Attributes,
    Budget,
    Findings,
    Look,
    Merge,
    parse,
)

_CELLS = ("table-cell", "covered-table-cell")


def survey_ods(archive: ZipFile, budget: Budget) -> dict[str, Findings]:
    scan = _Scan(budget)
    parse(archive, "content.xml", scan.start, scan.end, scan.text)
    return scan.sheets


def _styled(font: Font, style: Attributes) -> Font:
    if weight := style.get("fo:font-weight"):
        font = font._replace(bold=weight in ("bold", "600", "700", "800", "900"))
    if slant := style.get("fo:font-style"):
        font = font._replace(italic=slant != "normal")
    if line := style.get("style:text-line-through-style"):
        font = font._replace(struck=line != "none")
    if position := style.get("style:text-position"):
        is_level = position.startswith("0")
        font = font._replace(
            shift=0 if is_level else -1 if position.startswith(("sub", "-")) else 1
        )
    return font


class _Scan:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.sheets: dict[str, Findings] = {}
        self.findings = Findings()
        self.styles: dict[str, Attributes] = {}
        self.style: Attributes = {}
        self.row = self.column = 0
        self.row_repeats = 1
        self.cell: Attributes = {}
        self.runs: list[Run] = []
        #: The cell's font, then that of each paragraph and span that is open.
        self.fonts = [PLAIN]
        self.paragraphs = 0
        self.in_comment = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag in _CELLS:
            self.cell, self.runs, self.paragraphs = attributes, [], 0
            self.fonts = [self._font(PLAIN, attributes.get("table:style-name"))]
        elif tag in ("p", "span"):
            self.fonts.append(self._font(self.fonts[-1], attributes.get("text:style-name")))
            if tag == "p" and not self.in_comment:
                self.text("\n" if self.paragraphs else "")
                self.paragraphs += 1
        elif tag == "s":
            spaces = int(attributes.get("text:c", 1))
            self.budget.spend(spaces)
            self.text(" " * spaces)
        elif tag in ("tab", "line-break"):
            self.text("\t" if tag == "tab" else "\n")
        elif tag == "annotation":
            self.in_comment = True
        elif tag == "table-row":
            self.column = 0
            self.row_repeats = max(1, int(attributes.get("table:number-rows-repeated", 1)))
        elif tag == "table":
            name = attributes.get("table:name", "")
            self.budget.start_sheet(name)
            self.row, self.findings = 0, self.sheets.setdefault(name, Findings())
        elif tag == "style":
            self.style = self.styles.setdefault(attributes.get("style:name", ""), {})
        elif tag == "text-properties":
            self.style |= attributes

    def text(self, text: str) -> None:
        if text and len(self.fonts) > 1 and not self.in_comment:
            self.runs.append(Run(text, self.fonts[-1]))

    def end(self, tag: str) -> None:
        if tag in ("p", "span") and len(self.fonts) > 1:
            self.fonts.pop()
        elif tag == "annotation":
            self.in_comment = False
        elif tag == "style":
            self.style = {}
        elif tag == "table-row":
            self.row += self.row_repeats
        elif tag in _CELLS:
            repeats = max(1, int(self.cell.get("table:number-columns-repeated", 1)))
            if any(key.startswith("office:") or key == "table:formula" for key in self.cell):
                self._note_filled(repeats)
            rows = int(self.cell.get("table:number-rows-spanned", 1))
            columns = int(self.cell.get("table:number-columns-spanned", 1))
            if rows > 1 or columns > 1:
                corner = self.row + rows - 1, self.column + columns - 1
                self.findings.merges.append(Merge(self.row, self.column, *corner))
            self.column += repeats

    def _font(self, outer: Font, style: str | None) -> Font:
        return _styled(outer, self.styles[style]) if style in self.styles else outer

    def _note_filled(self, repeats: int) -> None:
        shown, formula = "".join(run.text for run in self.runs), self.cell.get("table:formula")
        size = len(shown) + len(self.cell.get("office:string-value", ""))
        self.budget.reach(self.row + self.row_repeats - 1, self.column + repeats - 1)
        self.budget.spend(size * repeats * self.row_repeats)
        kind, error = self.cell.get("office:value-type"), None
        # Only LibreOffice marks an error as one. Other programs just show it.
        if self.cell.get("calcext:value-type") == "error" or (formula and damage(shown)):
            error = shown or "#VALUE!"
        elif formula and kind is None and not self.paragraphs:
            error = UnsavedFormula(formula.removeprefix("of:"))
        runs = tuple(self.runs) if any(run.font != PLAIN for run in self.runs) else ()
        look = Look(PLAIN, runs, "", "" if kind == "string" else shown, formula is not None)
        is_usual = not (runs or formula) and look.shown in ("", self.cell.get("office:value"))
        for row in range(self.row, self.row + self.row_repeats) if error or not is_usual else ():
            for column in range(self.column, self.column + repeats):
                if error:
                    self.findings.errors[row, column] = error
                else:
                    self.findings.looks[row, column] = look
