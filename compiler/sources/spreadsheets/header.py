"""A sheet's header row: which column holds what."""

from typing import NamedTuple

from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.sources.collector import Collector
from cardc.compiler.sources.headings import Headings, Meaning
from cardc.compiler.sources.spans import shown
from cardc.compiler.sources.spreadsheets.cells import Row, Sheet, column_letters
from cardc.compiler.sources.spreadsheets.layout import Table

_MAP_IT = "rename it, or say what it means under [columns] in game.toml"


class Header(NamedTuple):
    row: Row
    #: By column, for those with a heading.
    meanings: dict[int, Meaning]
    name: int | None
    type: int | None
    #: How the heading of each extra column was typed, by its key.
    headings: dict[str, str]


def as_header(row: Row, headings: Headings) -> Header | None:
    """The row's meaning, if it heads a name column and something else that a card needs."""
    meanings = {i: headings.meaning(cell) for i, cell in enumerate(row.cells) if cell.strip()}
    if len(meanings) < 2 or not any(meaning.role == "name" for meaning in meanings.values()):
        return None
    if not any(headings.is_essential(meaning) for meaning in meanings.values()):
        return None
    return _settled(row, meanings)


def loose_header(table: Table, headings: Headings) -> Header:
    """For a prototype: every column means something, and of two for one thing the first counts."""
    meanings = dict(enumerate(map(headings.meaning, table.labels)))
    firsts: dict[tuple[str, str], int] = {}
    for column, meaning in sorted(meanings.items(), key=lambda item: item[1].weak):
        is_single = meaning.role in ("name", "type", "field")
        if is_single and firsts.setdefault(meaning[:2], column) != column:
            meanings[column] = Meaning("extra", fold(table.labels[column]))
        elif headings.mapped(table.labels[column]):
            meanings[column] = meaning._replace(weak=False)
    return _settled(Row(table.header.number if table.header else 0, table.labels), meanings)


def _settled(row: Row, meanings: dict[int, Meaning]) -> Header:
    strong = {meaning[:2] for meaning in meanings.values() if not meaning.weak}
    extras: dict[str, str] = {}
    for column, meaning in meanings.items():
        if meaning.weak and meaning[:2] in strong:
            meaning = Meaning("extra", fold(row.cells[column]))
        if meaning.role == "extra":
            if meaning.name in extras:
                meaning = Meaning("extra", f"{meaning.name} {column_letters(column).lower()}")
            extras[meaning.name] = " ".join(row.cells[column].split())
        meanings[column] = meaning
    first = {meaning.role: column for column, meaning in reversed(meanings.items())}
    return Header(row, meanings, first.get("name"), first.get("type"), extras)


def check_header(header: Header, sheet: Sheet, headings: Headings, collector: Collector) -> bool:
    """Reports what is doubtful. Returns whether the rows under it can be read."""
    readable = True
    seen: dict[tuple[str, str], int] = {}
    present = set(header.meanings.values())
    unexplained = []
    for column, meaning in header.meanings.items():
        heading = sheet.text(header.row, column)
        first = seen.setdefault(meaning[:2], column)
        # A game may say that two columns give one number, each for its own types of card.
        is_meant = meaning.role == "field" and any(
            headings.mapped(sheet.text(header.row, each).value) for each in (first, column)
        )
        if meaning.role in ("name", "type", "field") and first != column and not is_meant:
            message = (
                f"column {column_letters(first)} ({shown(sheet.text(header.row, first).value)}) "
                f"and column {column_letters(column)} ({shown(heading.value)}) "
                f"both give a card's {meaning.name}"
            )
            hint = "rename the one that I should not use"
            collector.report("duplicate-column", message, heading.place, hint)
            readable = False
        elif meaning.role == "extra" and not headings.mapped(heading.value):
            if meant := headings.slip_for(heading.value, present):
                message = f"I don't know the column {shown(heading.value)}, so it is not in play"
                hint = f'did you mean "{meant}"?\n{_MAP_IT}'
                collector.report("unknown-column", message, heading.place, hint, None, "warning")
            else:
                unexplained.append(heading)
    if unexplained and not any(meaning.role in ("text", "label") for meaning in present):
        names = ", ".join(shown(heading.value) for heading in unexplained[:5])
        message = 'no column is headed "text", so these cards have no abilities'
        hint = f"are they under {names}? {_MAP_IT}"
        collector.report("no-text-column", message, unexplained[0].place, hint, None, "warning")
    return readable
