"""What each column of a table holds, from its heading and from the cells under it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby

from cardc.compiler.diagnostics.limits import MAX_COPIES
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.games.looks import is_back_column, is_size_column
from cardc.compiler.games.words import CARD_PARTS, COLUMN_USES
from cardc.compiler.sources.markup import plain
from cardc.compiler.sources.numbers import NumberError, whole_number
from cardc.compiler.sources.spreadsheets.cells import Cell, cell_at, damage, is_dash
from cardc.compiler.sources.spreadsheets.layout import Table, is_number, is_sentence
from cardc.compiler.sources.spreadsheets.vocabulary import MAYBE_COPIES, plain_words, usual_meaning

#: Beside the parts of a card, a column is one of these. A `LOOK` gives a size, back or colour.
STAT, BADGE, SECTION, FOOTER, LOOK, NOTES = "stat", "badge", "section", "footer", "look", "notes"
_LONGEST_BADGE = 20
_MOST_TYPES = 300
_PICTURE = re.compile(r"[^\n]+\.(png|jpe?g|svg|gif|webp|bmp|tiff?|psd)", re.IGNORECASE)
_LINK = re.compile(r"(https?|file|res)://\S+")
_COLOR = re.compile(r"#([0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8})", re.IGNORECASE)
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-")
_PROGRAM = re.compile(r"[{(].*[})][,;]", re.DOTALL)
_CODE = re.compile(r"[A-Za-z]{0,5}[-_#]?\d+[a-z]?")
_WORD = re.compile(r"[^\W\d_][a-zà-ÿ]{2}|[^\x00-\u2bff\uff00-\uff65]")
_UNROUNDED = re.compile(r"-?\d+[.,]\d{6,}")


@dataclass(eq=False)
class Column:
    label: str
    is_headed: bool
    #: Its filled cells, from rows that differ.
    values: list[str]
    #: The share of rows that fill it.
    fullness: float
    is_computed: bool
    holds: str = ""

    @property
    def usual(self) -> str | None:
        return usual_meaning(self.label) if self.is_headed else None

    @property
    def variety(self) -> float:
        return len(set(map(fold, self.values))) / max(1, len(self.values))

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(value)) for value in self.values) / max(1, len(self.values))

    @property
    def is_numeric(self) -> bool:
        return self.share(is_number) > 0.5

    @property
    def is_short(self) -> bool:
        return (
            all(len(plain(value)) <= _LONGEST_BADGE and "\n" not in value for value in self.values)
            and self.share(is_sentence) < 0.2
        )


def guess_columns(table: Table) -> list[Column]:
    """The columns that have a heading or a value, each with what it holds."""
    rows = list({tuple(row.cells): row for row in table.rows}.values())
    every = []
    for at, label in enumerate(table.labels):
        cells = [row.cells[at] for row in rows if cell_at(row, at) and not is_dash(row.cells[at])]
        computed = sum(isinstance(cell, Cell) and cell.is_computed for cell in cells)
        is_headed = table.header is not None and bool(cell_at(table.header, at))
        values = [cell.strip() for cell in cells]
        every.append(
            Column(label, is_headed, values, len(values) / len(rows), computed * 2 > len(cells))
        )
    if table.header:
        _leave_side_tables(every)
    columns = [column for column in every if column.values or column.is_headed]
    _by_heading(columns)
    _by_content(columns)
    for column in _free(columns):
        column.holds = _shown_as(column)
    return columns


def _free(columns: Iterable[Column], usual: str | None = None) -> list[Column]:
    return [each for each in columns if not each.holds and usual in (None, each.usual)]


def _give(part: str, candidates: Iterable[Column], columns: list[Column]) -> None:
    """To the first candidate, unless a column has it already."""
    if not any(column.holds == part for column in columns) and (
        first := next(iter(candidates), None)
    ):
        first.holds = part


def _leave_side_tables(columns: list[Column]) -> None:
    """Sums are often kept to the right of the cards, beyond an empty column."""
    runs = groupby(columns, lambda column: bool(column.values or column.is_headed))
    groups = [list(group) for is_used, group in runs if is_used]
    main = next((at for at, group in enumerate(groups) if any(c.usual for c in group)), 0)
    for group in groups[main + 1 :]:
        is_sparse = max(column.fullness for column in group) < 0.5
        has_sums = any(c.is_numeric + c.is_computed + (not c.is_headed) > 1 for c in group)
        if has_sums and (is_sparse or not any(column.usual for column in group)):
            for column in group:
                column.holds = NOTES


def _is_count(value: str) -> bool:
    try:
        return whole_number(value, "", MAX_COPIES, "x×") >= 0
    except NumberError:
        return False


def _is_type(column: Column) -> bool:
    return len(set(column.values)) <= _MOST_TYPES and column.share(is_sentence) < 0.5


def _is_class(column: Column) -> bool:
    return len(set(column.values)) <= 16 and column.share(lambda value: len(value) > 30) == 0


def _by_heading(columns: list[Column]) -> None:
    def headed(part: str) -> list[Column]:
        """Those with the very word come first, and empty ones last."""
        return sorted(_free(columns, part), key=lambda c: (not c.values, fold(c.label) != part))

    for column in _free(columns):
        if _is_look(column):
            column.holds = LOOK
        elif _is_for_machines(column):
            column.holds = NOTES
    pictures = [c for c in _free(columns) if c.share(_PICTURE.fullmatch) > 0.7]
    _give("art", sorted(pictures, key=lambda column: column.usual != "art"), columns)
    for column in _free(pictures) + _free(columns, "art"):
        # "Martial Art" is no picture.
        if column in pictures or not plain_words(column.label).endswith((" art", " arts")):
            column.holds = NOTES
    _give("name", (c for c in headed("name") if plain_words(c.label) not in ("", "s")), columns)
    _give(
        "name",
        (c for c in headed("name") if not c.is_numeric and c.share(is_sentence) < 0.5),
        columns,
    )
    _give("type", filter(_is_type, headed("type")), columns)
    _give("copies", (c for c in headed("copies") if c.share(_is_count) >= 0.6), columns)
    maybe = (
        c for c in _free(columns) if c.is_headed and MAYBE_COPIES.fullmatch(plain_words(c.label))
    )
    _give("copies", filter(_looks_like_copies, maybe), columns)
    for part in ("flavor", "artist", "rarity", "tags"):
        fitting = (c for c in headed(part) if part == "flavor" or c.share(is_sentence) < 0.2)
        _give(part, fitting, columns)
    for usual in ("text", "description"):
        worded = [c for c in headed(usual) if not c.is_numeric or fold(c.label) == "text"]
        _give("text", (column for column in worded if column.values), columns)
    # "Effect 1" and "Effect 2" are one text.
    stems = {plain_words(c.label).rstrip(" 0123456789") for c in columns if c.holds == "text"}
    for column in _free(columns):
        stem = plain_words(column.label)
        if stem[-1:].isdigit() and stem.rstrip(" 0123456789") in stems:
            column.holds = "text"


def _is_for_machines(column: Column) -> bool:
    """Links, colour codes, formulas that have all failed, and program text that formulas make."""
    tests = (_LINK.fullmatch, _COLOR.fullmatch, _UUID.search)
    is_broken = column.share(lambda v: v.startswith("#") and damage(v)) > 0.7 and column.usual in (
        None,
        "id",
        "sum",
    )
    is_program = column.is_computed and column.share(_PROGRAM.fullmatch) > 0.7
    return is_broken or is_program or any(column.share(test) > 0.7 for test in tests)


def _is_look(column: Column) -> bool:
    heading = fold(column.label)
    if heading in ("color", "colour", "bgcolor"):
        return column.share(_COLOR.fullmatch) > 0.7
    if heading == "back":
        # Where each card has a word of its own there, it is the answer to its front.
        is_shared = column.variety <= 0.7 or column.share(_PICTURE.fullmatch) > 0
        return is_shared and is_back_column(column.values)
    return heading == "size" and is_size_column(column.values)


def _looks_like_copies(column: Column) -> bool:
    """Small numbers that recur, and are no run such as a suit's 1 to 13."""
    counts = [int(value) for value in column.values if value.isdecimal() and len(value) < 3]
    if len(counts) < len(column.values) or column.fullness < 0.9 or column.variety > 0.6:
        return False
    steps = sum(after == before + 1 for before, after in zip(counts, counts[1:], strict=False))  # noqa: RUF007
    return steps * 2 < len(counts)


def _by_content(columns: list[Column]) -> None:
    def worded() -> list[Column]:
        return [c for c in _free(columns) if c.values and not c.is_numeric and c.usual != "notes"]

    def is_name(column: Column) -> bool:
        is_brief = column.share(is_sentence) < 0.2 and column.share(lambda v: "\n" in v) < 0.2
        is_worded = (
            column.share(lambda v: sum(map(str.isalpha, v)) > 1 and not _CODE.fullmatch(v)) > 0.7
        )
        return is_brief and is_worded and column.fullness >= 0.6 and column.usual != "class"

    names = [column for column in worded() if is_name(column)]
    _give("name", (c for c in names if plain_words(c.label).endswith((" name", " title"))), columns)
    # Names mostly differ, and stand near the left.
    ranked = sorted(names, key=lambda c: (c.usual == "id") + 0.08 * columns.index(c) - c.variety)
    _give("name", (c for c in ranked if c.variety >= (0.3 if c is columns[0] else 0.7)), columns)
    classes = [c for c in worded() if c.fullness >= 0.8 and _is_class(c)]
    _give(
        "type",
        (c for c in classes if c.usual == "class" or plain_words(c.label).endswith(" type")),
        columns,
    )
    _give(
        "type",
        (
            c
            for c in _free(classes)
            if not c.is_headed
            and c.variety <= 0.7
            and c.share(_WORD.search) > 0.8
            and len(set(c.values)) <= 12
        ),
        columns,
    )
    texts = [column for column in worded() if not column.is_short]
    # Phrases such as a monster's loot would mean little without their heading.
    if len(texts) == 1 and texts[0].share(is_sentence) >= 0.3:
        _give("text", texts, columns)
    for column in _free(texts):
        column.holds = "" if column.is_headed else "text"
    if not texts:
        _give(
            "text",
            (c for c in _free(columns, "notes") if c.fullness > 0.7 and not c.is_short),
            columns,
        )


def _shown_as(column: Column) -> str:
    is_workings = column.share(_UNROUNDED.fullmatch) > 0.2
    is_stray = not column.is_headed and column.fullness < 0.2 and column.is_computed
    if not column.values:
        return ""
    if column.usual == "notes" or is_stray:
        return NOTES
    # A total that was typed in may well be a card's own number.
    is_sum = column.usual == "sum" and (column.is_computed or "total" not in fold(column.label))
    if column.is_numeric and (is_workings or is_sum):
        return NOTES
    if not column.is_short:
        return FOOTER if column.usual == "id" and column.share(lambda v: " " in v) == 0 else SECTION
    is_version = plain_words(column.label) == "version"
    is_rank = column.usual == "id" and not plain_words(column.label).endswith("id")
    if is_version or (column.usual == "id" and (column.variety == 1 or not is_rank)):
        return FOOTER
    has_digit = column.share(lambda value: any(map(str.isdigit, value))) > 0
    is_stat = has_digit and column.share(_WORD.search) < 0.3 and column.is_headed
    return STAT if is_stat and fold(column.label) not in (*CARD_PARTS, *COLUMN_USES) else BADGE
