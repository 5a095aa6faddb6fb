"""Surveys an XLSX workbook."""

import posixpath
import re
from zipfile import ZipFile

from cardc.compiler.sources.spreadsheets.cells import UnsavedFormula
from cardc.compiler.sources.spreadsheets.workbooks.fonts import PLAIN, Font, Run
from cardc.compiler.sources.spreadsheets.workbooks.formats import BUILT_IN
from cardc.compiler.sources.spreadsheets.workbooks.survey import (
    Attributes,
    Budget,
    Findings,
    Look,
    Merge,
    elements,
    parse,
)

_REFERENCE = re.compile(r"\$?([A-Za-z]{1,3})\$?([0-9]{1,9})")
_ESCAPE = re.compile("_x(00[0-9A-Fa-f]{2})_")
_SWITCHES = {"b": "bold", "i": "italic", "strike": "struck"}
_USUAL = Look()


def survey_xlsx(archive: ZipFile, budget: Budget) -> dict[str, Findings]:
    parts = {part.lower(): part for part in archive.namelist()}
    strings, styles = _Strings(), _Styles()
    if part := parts.get("xl/sharedstrings.xml"):
        parse(archive, part, strings.start, strings.end, strings.text)
    if part := parts.get("xl/styles.xml"):
        parse(archive, part, styles.start, styles.end)
    # A program that cannot calculate stores 0, and asks for this when the file is next opened.
    stale = any(
        _is_on(each.get("fullCalcOnLoad", "0"))
        for each in elements(archive, "xl/workbook.xml", "calcPr")
    )
    sheets = {}
    for name, part in _worksheet_parts(archive).items():
        budget.start_sheet(name)
        scan = _SheetScan(budget, strings, styles.looks, stale)
        parse(archive, part, scan.start, scan.end, scan.text)
        sheets[name] = scan.findings
    return sheets


def _is_on(value: str) -> bool:
    return value not in ("0", "false")


def _with_setting(font: Font, tag: str, attributes: Attributes) -> Font:
    if tag == "vertAlign":
        return font._replace(shift={"superscript": 1, "subscript": -1}.get(attributes["val"], 0))
    if tag in _SWITCHES:
        return font._replace(**{_SWITCHES[tag]: _is_on(attributes.get("val", "1"))})
    return font


class _Styles:
    def __init__(self) -> None:
        #: By the number that cells give as their style.
        self.looks: dict[str, Look] = {}
        self._fonts: dict[str, Font] = {}
        self._formats = dict(BUILT_IN)
        self._inside = ""

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag in ("fonts", "numFmts", "cellXfs"):
            self._inside = tag
        elif self._inside == "fonts" and tag == "font":
            self._fonts[str(len(self._fonts))] = PLAIN
        elif self._inside == "fonts" and self._fonts:
            last = str(len(self._fonts) - 1)
            self._fonts[last] = _with_setting(self._fonts[last], tag, attributes)
        elif self._inside == "numFmts":
            self._formats[attributes.get("numFmtId", "")] = attributes.get("formatCode", "")
        elif self._inside == "cellXfs" and tag == "xf":
            font = self._fonts.get(attributes.get("fontId", ""), PLAIN)
            code = self._formats.get(attributes.get("numFmtId", ""), "")
            self.looks[str(len(self.looks))] = Look(font, (), "" if code == "General" else code)

    def end(self, tag: str) -> None:
        if tag == self._inside:
            self._inside = ""


class _Strings:
    """Gathers shared strings, or those that stand in their cells."""

    def __init__(self) -> None:
        self.lengths: list[int] = []
        #: For the strings that have runs, by their number.
        self.runs: dict[int, tuple[Run, ...]] = {}
        self._pieces: list[Run] = []
        self._font: Font | None = None
        self._in_text = self._in_reading_aid = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "t":
            self._in_text = not self._in_reading_aid
        elif tag == "rPh":
            self._in_reading_aid = True
        elif tag == "rPr":
            self._font = PLAIN
        elif self._font is not None:
            self._font = _with_setting(self._font, tag, attributes)

    def text(self, text: str) -> None:
        if self._in_text:
            self._pieces.append(Run(_ESCAPE.sub(lambda m: chr(int(m[1], 16)), text), self._font))

    def end(self, tag: str) -> None:
        self._in_text = False
        if tag == "r":
            self._font = None
        elif tag == "rPh":
            self._in_reading_aid = False
        elif tag in ("si", "is"):
            if any(piece.font is not None for piece in self._pieces):
                self.runs[len(self.lengths)] = tuple(self._pieces)
            self.lengths.append(sum(len(piece.text) for piece in self._pieces))
            self._pieces = []


class _SheetScan:
    def __init__(
        self, budget: Budget, shared: _Strings, styles: dict[str, Look], stale: bool
    ) -> None:
        self.budget, self.shared, self.styles, self.stale = budget, shared, styles, stale
        self.inline = _Strings()
        self.findings = Findings()
        self.row = self.column = -1
        self.cell: Attributes = {}
        self.inside = ""
        #: The text of the present cell's formula, `f`, and value, `v` or `is`.
        self.parts: dict[str, str] = {}

    def start(self, tag: str, attributes: Attributes) -> None:
        if self.inside == "is":
            self.inline.start(tag, attributes)
        elif tag == "c":
            self.cell, self.parts = attributes, {}
            self.column += 1
            if "r" in attributes:
                self.row, self.column = _position(attributes["r"])
        elif tag in ("v", "f", "is"):
            self.inside, self.parts[tag] = tag, ""
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 2)) - 1, -1
        elif tag == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            self.findings.merges.append(Merge(*_position(first), *_position(last or first)))

    def text(self, text: str) -> None:
        if self.inside == "is":
            self.inline.text(text)
        elif self.inside and len(self.parts.get(self.inside, "")) < 100:
            self.parts[self.inside] = self.parts.get(self.inside, "") + text

    def end(self, tag: str) -> None:
        if self.inside == "is":
            self.inline.end(tag)
        if tag == self.inside:
            self.inside = ""
        elif tag == "c" and self.parts:
            self._note_filled()

    def _note_filled(self) -> None:
        self.budget.reach(self.row, self.column)
        at, kind, value = (self.row, self.column), self.cell.get("t"), self.parts.get("v", "")
        look = self.styles.get(self.cell.get("s", "0"), _USUAL)
        runs = None
        if kind == "s" and value:
            # Calamine copies a shared string into each cell that uses it.
            self.budget.spend(self.shared.lengths[int(value)])
            runs = self.shared.runs.get(int(value))
        elif "is" in self.parts:
            runs = self.inline.runs.get(len(self.inline.lengths) - 1)
        elif kind == "e":
            self.findings.errors[at] = value or "#VALUE!"
        elif "f" in self.parts:
            look = look._replace(computed=True)
            is_missing = not value and not (kind == "str" and "v" in self.parts)
            if is_missing or (self.stale and value == "0"):
                self.findings.errors[at] = UnsavedFormula("=" + self.parts["f"])
        if runs or look != _USUAL:
            self.findings.looks[at] = look._replace(runs=runs) if runs else look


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
    for link in elements(archive, "xl/_rels/workbook.xml.rels", "Relationship"):
        part = posixpath.normpath(posixpath.join("/xl", link["Target"]))
        targets[link["Id"]] = part.lstrip("/")
    return {
        sheet["name"]: targets[link_id]
        for sheet in elements(archive, "xl/workbook.xml", "sheet")
        for key, link_id in sheet.items()
        if key.endswith(":id") and link_id
    }
