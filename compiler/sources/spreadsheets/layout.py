"""Finds the tables in a sheet whose headings may be any words, or absent."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.sources.spreadsheets.cells import Row, Sheet, as_shown, cell_at, column_letters
from cardc.compiler.sources.spreadsheets.vocabulary import usual_meaning

#: How many filled rows are searched for the header, and how many show what a column is like.
HEADER_WITHIN, _SAMPLE = 1_000, 50
_NUMBER = re.compile(r"[-+−$€£]?\d[\d.,/]*%?")
_SENTENCE = re.compile(r"\S+ \S+ .*[.!?…]['\"”’)]?|(\S+ ){6}.*", re.DOTALL)


class Table(NamedTuple):
    header: Row | None
    #: A different one for each column: its heading, or else `Column C`.
    labels: list[str]
    rows: list[Row]


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def is_sentence(cell: str) -> bool:
    return len(cell) > 60 or _SENTENCE.fullmatch(cell) is not None


def find_tables(sheet: Sheet, header: bool | int | None = None) -> tuple[list[Table], list[Row]]:
    """The sheet's tables, top first, and the titles above them.

    `header` is its row's number, or False for none. No game has a say, so that a sheet
    is read as it was seen when its game was worked out.
    """
    filled = (row for row in sheet.rows if "".join(row.cells).strip())
    rows = [Row(row.number, list(map(as_shown, row.cells))) for row in filled]
    if not rows:
        return [], []
    width = max(max(_filled(row)) for row in rows) + 1
    usual = median(len(_filled(row)) for row in rows[:HEADER_WITHIN])
    if header is None:
        at = _header_index(rows, usual)
    else:
        at = next((at for at, row in enumerate(rows) if header and row.number >= header), None)
    if at is None:
        start = next(index for index, row in enumerate(rows) if len(_filled(row)) > 1 or usual < 2)
        return [Table(None, _labels(None, None, width), rows[start:])], rows[:start]
    # Sorting a sheet can move its header down among the cards.
    above = [row for row in rows[:at] if _is_like(row, rows[at + 1 : at + _SAMPLE], usual)]
    titles = [row for row in rows[:at] if row not in above]
    tables = [Table(rows[at], _labels(rows[at], titles[-1] if titles else None, width), above)]
    headings = _filled(rows[at])
    for row in rows[at + 1 :]:
        if (cells := _filled(row)) == headings and len(cells) > 1:
            if tables[-1].header is not rows[at]:
                tables.append(tables[0]._replace(rows=[]))
        elif _starts_table(cells) or _repeats(cells, headings):
            tables.append(Table(row, _labels(row, None, width), []))
        else:
            tables[-1].rows.append(row)
    return [table for table in tables if table.rows], titles


def _filled(row: Row) -> dict[int, str]:
    return {column: text for column, cell in enumerate(row.cells) if (text := cell.strip())}


def _is_label(cell: str) -> bool:
    return not (is_number(cell) or is_sentence(cell))


def _starts_table(cells: dict[int, str]) -> bool:
    """Whether these are headings beyond doubt: words such as "Attack" alone could be a card's."""
    if len(cells) < 2 or sum(map(_is_label, cells.values())) * 4 < len(cells) * 3:
        return False
    known = [meaning for cell in cells.values() if (meaning := usual_meaning(cell))]
    parts = set(known) - {"stat", "class", "sum"}
    return len(parts) > 2 or (
        "name" in parts and len(set(known)) > 1 and len(known) * 2 >= len(cells)
    )


def _repeats(cells: dict[int, str], headings: dict[int, str]) -> bool:
    """Whether the row is the header again, with changes."""
    return sum(bool(usual_meaning(cell)) for _, cell in cells.items() & headings.items()) > 1


def _header_index(rows: list[Row], usual: float) -> int | None:
    scores: dict[int, int] = {}
    for index, row in enumerate(rows[:HEADER_WITHIN]):
        cells = list(_filled(row).values())
        known = len({fold(cell) for cell in cells if usual_meaning(cell)})
        is_wide = len(cells) * 2 > usual or known > 1
        if is_wide and (sum(map(_is_label, cells)) * 4 >= len(cells) * 3 or known > 2):
            # Further down, words such as "Attack" are more likely to be a card's.
            if len(scores) < 3 and index < 20 or _starts_table(_filled(row)):  # noqa: RUF021
                scores[index] = known
        elif is_wide and not scores:
            scores[index] = -1
    enough = max(2, 0.6 * max(scores.values(), default=0))
    for index, known in scores.items():
        below = rows[index + 1 : index + _SAMPLE]
        if known >= enough and (
            _starts_table(_filled(rows[index])) or not _is_like(rows[index], below, usual)
        ):
            return index
    for index, known in scores.items():
        below = rows[index + 1 : index + _SAMPLE]
        if known < 0 or _is_like(rows[index], below, usual):
            return None
        if known or _stands_out(rows[index], below):
            return index
    return None


def _columns_under(row: Row, below: Sequence[Row]) -> list[tuple[str, list[str]]]:
    """Each of the row's cells, with the filled ones under it, but for repeats of the row."""
    others = [other for other in below if other.cells != row.cells]
    return [
        (cell, [value for other in others if (value := cell_at(other, column))])
        for column, cell in _filled(row).items()
    ]


def _is_like(row: Row, below: Sequence[Row], usual: float) -> bool:
    """Whether the row is one more of those below, by a number, a sentence or a shared word."""
    columns = _columns_under(row, below)
    alike = sum(
        cell in values
        or any(test(cell) and any(map(test, values)) for test in (is_number, is_sentence))
        for cell, values in columns
    )
    unlike = sum(
        _is_label(cell) and len(values) > 1 and all(map(is_number, values))
        for cell, values in columns
    )
    return len(columns) > max(1, usual / 2) and alike > unlike


def _stands_out(row: Row, below: Sequence[Row]) -> bool:
    """Whether the row has a word over numbers, over sentences, or over a few recurring words."""
    for cell, values in _columns_under(row, below):
        is_over_others = sum(not _is_label(value) for value in values) * 3 > len(values) * 2
        is_over_few = len(set(values)) * 3 <= len(values) and cell not in values
        if values and _is_label(cell) and (is_over_others or is_over_few):
            return True
    return False


def _labels(header: Row | None, above: Row | None, width: int) -> list[str]:
    """Columns with one heading are told apart by a heading over their group, or by a number."""
    typed = [" ".join(cell_at(header, at).split()) if header else "" for at in range(width)]
    counts, seen, group = Counter(map(fold, typed)), Counter[str](), ""
    groups = _filled(above) if above and min(_filled(above)) > 0 else {}
    labels = []
    for column, heading in enumerate(typed):
        group = " ".join(groups.get(column, group).split())
        label = heading or f"Column {column_letters(column)}"
        if heading and group and counts[fold(heading)] > 1:
            label = f"{group} {heading}"
        while seen[key := fold(label)]:
            seen[key] += 1
            label = f"{label} {seen[key]}"
        seen[key] = 1
        labels.append(label)
    return labels
