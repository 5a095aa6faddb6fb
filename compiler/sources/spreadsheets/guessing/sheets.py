"""Which of a workbook's sheets hold cards."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.sources.spreadsheets.cells import Sheet, cell_at, is_dash
from cardc.compiler.sources.spreadsheets.guessing.columns import SECTION, Column, guess_columns
from cardc.compiler.sources.spreadsheets.layout import Table, find_tables
from cardc.compiler.sources.spreadsheets.vocabulary import ASIDE_SHEET, DISCARDED_SHEET, plain_words

_VERSION = re.compile(r"\d\.\d|\b(v|ver|version|rev|draft) ?\d", re.IGNORECASE)


@dataclass
class GuessedSheet:
    sheet: Sheet
    has_header: bool
    #: The columns of each of its tables.
    tables: list[list[Column]]
    #: Each row's type and rules text.
    typed_texts: list[tuple[str, str]]
    #: Why it is left out, if it is.
    reason: str = ""

    @cached_property
    def columns(self) -> list[Column]:
        return [column for table in self.tables for column in table]

    def values(self, holds: str) -> list[str]:
        return [value for each in self.columns if each.holds == holds for value in each.values]


def guess_sheets(sheets: Sequence[Sheet], wanted: Sequence[str]) -> list[GuessedSheet]:
    """Those that are not empty. With none `wanted` by name, any sheet in doubt is read."""
    guessed = []
    for sheet in sheets:
        if tables := find_tables(sheet)[0]:
            has_header = tables[0].header is not None
            columns = list(map(guess_columns, tables))
            texts = [
                pair for each in zip(tables, columns, strict=True) for pair in _typed_texts(*each)
            ]
            guessed.append(GuessedSheet(sheet, has_header, columns, texts))
    names: list[set[str]] = []
    for each in guessed:
        own = set(map(fold, each.values("name")))
        if wanted:
            each.reason = "" if fold(each.sheet.title) in map(fold, wanted) else "not asked for"
        elif _VERSION.search(each.sheet.title) and any(len(own & n) * 4 > len(own) for n in names):
            each.reason = "another version"
        else:
            each.reason = _reason_to_leave(each)
        if not each.reason:
            names.append(own)
    if guessed and not wanted and all(each.reason for each in guessed):
        max(
            guessed, key=lambda each: sum(bool(column.usual) for column in each.columns)
        ).reason = ""
    return guessed


def _typed_texts(table: Table, columns: list[Column]) -> Iterator[tuple[str, str]]:
    where = {column.holds: table.labels.index(column.label) for column in reversed(columns)}
    for row in table.rows:
        kind = cell_at(row, where.get("type"))
        yield "" if is_dash(kind) else kind, cell_at(row, where.get("text"))


def _reason_to_leave(guessed: GuessedSheet) -> str:
    title, columns = plain_words(guessed.sheet.title), guessed.columns
    if guessed.sheet.is_hidden:
        return "hidden"
    if DISCARDED_SHEET.fullmatch(title):
        return "set aside, by its name"
    headed = {column.holds for column in columns if column.usual}
    numeric = [column for column in columns if column.is_numeric]
    is_aside = ASIDE_SHEET.fullmatch(title)
    if "name" in headed and ("text" in headed or ("type" in headed and not is_aside)):
        return ""
    if is_aside:
        return "sums" if len(numeric) * 2 > len(columns) else "notes"
    if any(column.holds in ("text", "flavor", "art", SECTION) for column in columns):
        return ""
    has_corner = columns[0].is_headed or "name" in headed
    if numeric and (not has_corner or sum(c.is_computed for c in numeric) * 2 > len(numeric)):
        return "sums"
    return "" if guessed.has_header or len(columns[0].values) > 5 else "notes"
