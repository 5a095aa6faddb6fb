"""Rows to cards for a prototype, in which nothing about a row is a mistake."""

import re
from collections import Counter
from collections.abc import Iterable

from cardc.compiler.diagnostics.limits import MAX_COPIES
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import CardRecord, Text
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.sources.collector import Collector
from cardc.compiler.sources.headings import Headings
from cardc.compiler.sources.spreadsheets.cells import Cell, Row, Sheet, cell_at, is_dash
from cardc.compiler.sources.spreadsheets.filling import Filler
from cardc.compiler.sources.spreadsheets.header import Header, loose_header
from cardc.compiler.sources.spreadsheets.layout import find_tables, is_number

#: Placed like a column, it prints the name of the card's sheet.
SHEET_NAME = "Sheet name"
_TOTAL = re.compile(r"((grand|sub) ?)?(totals?|sum|average)( cards)?:?")
_RULE = re.compile(r"[-=`]{3,}")
_SUBTITLE = re.compile(r"(#|//|--|==|\*\*|—).*|.*:")


def read_prototype_sheet(sheet: Sheet, collector: Collector) -> list[int]:
    """Returns the numbers of the rows that are not cards."""
    headings = Headings(collector.game, sheet.title)
    placed = _placed(collector.game)

    tables, titles = find_tables(sheet, headings.layout.header)
    skipped = [row.number for row in titles]
    filler = Filler(sheet, collector)
    for table in tables:
        header = loose_header(table, headings)
        meanings = header.meanings.items()
        printed = [at for at, means in meanings if means.role != "extra" or means.name in placed]
        shouted = sum(cell_at(row, header.name).isupper() for row in table.rows)
        firsts: dict[tuple[str, ...], CardRecord] = {}
        for row in table.rows:
            if _is_aside(row, header, printed, shouted * 2 < len(table.rows)):
                skipped.append(row.number)
                continue
            card = _new_card(row, header, sheet, collector, headings.layout.type)
            filler.fill(card, row, header)
            if fold(SHEET_NAME) in placed:
                card.extras.setdefault(fold(SHEET_NAME), sheet.title)
                header.headings.setdefault(fold(SHEET_NAME), SHEET_NAME)
            key = tuple(cell_at(row, at) for at, means in meanings if means.name != "copies")
            first = firsts.setdefault(key, card)
            if first is not card and first.copies + card.copies <= MAX_COPIES and not card.decks:
                first.copies += collector.source.cards.pop().copies
            else:
                firsts[key] = card
    filler.finish()
    return sorted(skipped)


def name_apart(cards: Iterable[CardRecord]) -> None:
    """Gives each card a name of its own to be played by. It is still printed as it was typed."""
    every = list(cards)
    typed = {fold(card.name.value) for card in every}
    seen = Counter[str]()
    for card in every:
        name = title = card.name.value
        seen[fold(title)] += 1
        if not title or seen[fold(title)] > 1:
            while fold(name) in typed:
                name = f"{title} ({seen[fold(title)]})" if title else f"Card {seen['']}"
                seen[fold(title)] += fold(name) in typed
            typed.add(fold(name))
            card.name, card.title = card.name._replace(value=name), title


def _placed(game: GameDefinition) -> set[str]:
    """The folded headings to which the theme gives a place on the card."""
    lists = (each.value for key, each in game.theme.items() if key.startswith("places."))
    names = (name for value in lists for name in (value if isinstance(value, list) else [value]))
    return {fold(str(name)) for name in names}


def _is_aside(row: Row, header: Header, printed: list[int], capitals_stand_out: bool) -> bool:
    """Whether the row is a subtitle, a total or a spare row. In doubt, it is a card."""
    cells = {at: cell for at in printed if (cell := cell_at(row, at)) and not is_dash(cell)}
    cells = {at: cell for at, cell in cells.items() if header.meanings[at].name != "copies"}
    words = [cell for cell in cells.values() if not is_number(cell)]
    if all(_RULE.fullmatch(cell) for cell in cells.values()) or (
        len(words) == 1 and _TOTAL.fullmatch(fold(words[0]))
    ):
        return True
    name = cells.get(header.name) if header.name is not None else None
    if name == "0" and isinstance(cell := row.cells[header.name or 0], Cell) and cell.is_computed:
        return True  # A formula that was filled down past the last card.
    if name and len(cells) == 1 and len(printed) > 1:
        return bool(_SUBTITLE.fullmatch(name)) or (
            capitals_stand_out and name.isupper() and len(name) > 3
        )
    if name or header.name is None:
        return False
    has_text = any(header.meanings[at].role in ("text", "label") for at in cells)
    return not (has_text or any(" " in word for word in words) or (words and len(cells) > 1))


def _new_card(
    row: Row, header: Header, sheet: Sheet, collector: Collector, usual_type: str | None
) -> CardRecord:
    def text(column: int | None) -> Text:
        if column is None or is_dash(cell_at(row, column)):
            return Text("", sheet.place(row.number, column or 0))
        return sheet.text(row, column)

    kind = text(header.type)
    return collector.add_card(
        text(header.name), kind._replace(value=kind.value or usual_type or "")
    )
