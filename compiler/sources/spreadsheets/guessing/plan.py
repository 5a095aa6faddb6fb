"""One game for all of a file's card sheets: its types, and what becomes of each column."""

import re
from collections.abc import Sequence

from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import UNTYPED
from cardc.compiler.sources.spreadsheets.guessing.columns import BADGE, FOOTER, SECTION, STAT
from cardc.compiler.sources.spreadsheets.guessing.sheets import GuessedSheet

#: Where sheets disagree about a heading, the later of these can show what the earlier can.
_ROOMINESS = (FOOTER, STAT, BADGE, SECTION)
_UNNAMED_SHEET = re.compile(r"(sheet|tabelle|feuille?|hoja|foglio|planilha|blad|лист|cards?) ?\d*")
#: Such text needs a card that stays on the table.
_LASTING = re.compile(
    r"^(when(ever)?|while|as long as|at the (start|beginning|end))\b", re.I | re.M
)


class Plan:
    def __init__(self, sheets: Sequence[GuessedSheet]) -> None:
        self.sheets = sheets
        self.read = [each for each in sheets if not each.reason]
        columns = [column for each in self.read for column in each.columns]
        shown: dict[str, str] = {}
        for column in columns:
            if column.holds in _ROOMINESS:
                key = fold(column.label)
                shown[key] = max(column.holds, shown.get(key, FOOTER), key=_ROOMINESS.index)
        for column in columns:
            if column.holds in _ROOMINESS:
                column.holds = shown[fold(column.label)]
        self._columns = columns

    def labels(self, holds: str) -> list[str]:
        found: dict[str, str] = {}
        for column in self._columns:
            if column.holds == holds:
                found.setdefault(fold(column.label), column.label)
        return list(found.values())

    def usual_type(self, sheet: GuessedSheet) -> str | None:
        """Among several sheets, one with no type column is a type itself."""
        title = sheet.sheet.title
        is_telling = len(self.read) > 1 and not _UNNAMED_SHEET.fullmatch(fold(title))
        return title if is_telling and fold(title) and not sheet.values("type") else None

    @property
    def needs_sheet_names(self) -> bool:
        """Whether sheets part the cards in a way that their types do not show."""
        titles = [fold(each.sheet.title) for each in self.read if each.values("type")]
        is_telling = any(not _UNNAMED_SHEET.fullmatch(title) for title in titles)
        return len(self.read) > 1 and is_telling

    def types(self) -> dict[str, bool]:
        """Each as it was first typed, and whether its cards stay on the table."""
        found: dict[str, str] = {}
        lasting: dict[str, list[bool]] = {}
        for sheet in self.read:
            for kind, text in sheet.typed_texts:
                kind = " ".join((kind or self.usual_type(sheet) or UNTYPED).split())
                found.setdefault(fold(kind), kind)
                lasting.setdefault(fold(kind), []).extend(
                    [bool(_LASTING.search(text))] * bool(text)
                )
        return {kind: sum(lasting[key]) * 3 > len(lasting[key]) for key, kind in found.items()}
