"""A row's cells to its card's fields and abilities."""

from collections.abc import Sequence

from cardc.compiler.diagnostics.limits import MAX_COPIES
from cardc.compiler.files.records import CardRecord, Text
from cardc.compiler.games.looks import uses_markup
from cardc.compiler.sources.collector import Collector
from cardc.compiler.sources.headings import Meaning
from cardc.compiler.sources.numbers import NumberError, whole_number
from cardc.compiler.sources.spans import shown
from cardc.compiler.sources.spreadsheets.cells import (
    Cell,
    Row,
    Sheet,
    as_abilities,
    as_shown,
    column_letters,
    damage,
    is_dash,
    means_nothing,
)
from cardc.compiler.sources.spreadsheets.header import Header


def listed_rows(numbers: Sequence[int]) -> str:
    """`rows 2, 4–6`."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1][1:] = [number]
        else:
            runs.append([number])
    listed = ", ".join("–".join(map(str, run)) for run in runs[:30])
    return f"row{'s' * (len(numbers) > 1)} {listed}{' and more' * (len(runs) > 30)}"


class Filler:
    def __init__(self, sheet: Sheet, collector: Collector) -> None:
        self.sheet, self.collector = sheet, collector
        self._is_prototype = collector.game.prototype
        self._marked = uses_markup(collector.game)
        self._unheaded: set[int] = set()
        self._damaged: set[int] = set()
        self._void: dict[int, None] = {}

    def fill(self, card: CardRecord, row: Row, header: Header) -> None:
        card.headings = header.headings
        filled = [at for at, cell in enumerate(row.cells) if cell.strip()]
        rules = [column for column in filled if self._read_cell(card, row, header, column)]
        for column in rules:
            self._read_rules(card, row, column, header.meanings[column])
        if card.decks and "copies" not in card.fields:
            card.copies = min(MAX_COPIES, sum(count for count, _ in card.decks.values()))
        self.collector.split_subtypes(card)

    def finish(self) -> None:
        if self._void:
            self.collector.source.notes.append(
                f"In {self.sheet.described}, whole cells are struck out in "
                f"{listed_rows(list(self._void))}. I read them all the same: delete what is cut."
            )

    def _warn(self, code: str, message: str, text: Text, hint: str, card: CardRecord) -> None:
        self.collector.report(code, message, text.place, hint, card, "warning")

    def _read_cell(self, card: CardRecord, row: Row, header: Header, column: int) -> bool:
        """Returns whether the cell holds rules, which are read once the fields are known."""
        meaning, cell, sheet = header.meanings.get(column), row.cells[column], self.sheet
        if meaning is None:
            self._read_unheaded(card, row, header, column)
            return False
        if isinstance(cell, Cell) and (self._is_prototype or meaning.role != "extra"):
            if cell.struck:
                message = f"I left out {shown(cell.struck)}, which is struck out"
                hint = "delete it, or take the line off it"
                self._warn("struck-out", message, sheet.text(row, column), hint, card)
            elif cell.is_void:
                self._void[row.number] = None
        if meaning.role == "extra":
            # A size or a colour is a setting, whatever its font.
            marked = self._marked and self._is_prototype and " " in cell.strip()
            if not (self._is_prototype and is_dash(cell)):
                self.collector.set_extra(card, meaning.name, sheet.text(row, column, "\n", marked))
            return False
        stat = self.collector.game.stats.get(meaning.name)
        if stat and stat.holds != "numbers":
            row = Row(row.number, [*row.cells[:column], cell := as_shown(cell)])
        if harm := damage(cell):
            code, message, hint = harm
            text = sheet.text(row, column)
            if not self._is_prototype:
                self.collector.report(code, message, text.place, hint, card)
                if stat:
                    card.fields[meaning.name] = text
                return False
            if column not in self._damaged:
                self._damaged.add(column)
                self._warn(
                    code, f"{message}; any more in its column are not listed", text, hint, card
                )
        if meaning.role in ("field", "deck"):
            marked = self._marked and meaning.name == "flavor"
            text = sheet.text(row, column, ", " if meaning.name == "tags" else " ", marked)
            self._read_field(card, meaning, text)
        return meaning.role in ("text", "label")

    def _read_field(self, card: CardRecord, meaning: Meaning, text: Text) -> None:
        is_word = meaning.name in ("flavor", "tags", "rarity") and text.value.isalpha()
        if means_nothing(text) and not is_word:
            return
        if meaning.role == "deck":
            try:
                card.decks[meaning.name] = whole_number(text.value, "the count", MAX_COPIES), text
            except NumberError as error:
                self.collector.report(error.code, error.message, text.place, error.hint, card)
        elif self._is_prototype and not self.collector.suits(meaning.name, text):
            message = f"I can't use {shown(text.value)} as the {meaning.name}, so I left it out"
            self._warn("bad-number", message, text, "write a whole number, such as 3", card)
        else:
            self.collector.set_field(card, meaning.name, text)

    def _read_rules(self, card: CardRecord, row: Row, column: int, meaning: Meaning) -> None:
        def abilities(marked: bool) -> list[Text]:
            lines = self.sheet.lines(row, column, marked)
            if self._is_prototype:
                return [line for line in lines if len(lines) > 1 or not is_dash(line.value)]
            return as_abilities(line for line in lines if not means_nothing(line))

        plain = abilities(False)
        marked = abilities(True) if self._marked and isinstance(row.cells[column], Cell) else plain
        label = meaning.name if meaning.role == "label" else None
        for line, styled in zip(plain, marked if len(marked) == len(plain) else plain, strict=True):
            self.collector.add_rules(card, line, label, styled)

    def _read_unheaded(self, card: CardRecord, row: Row, header: Header, column: int) -> None:
        text, letters = self.sheet.text(row, column), column_letters(column)
        if self.sheet.name is None and column >= len(header.row.cells):
            if not any(cell.strip() for cell in row.cells[len(header.row.cells) : column]):
                message = f"row {row.number} has more cells than the header has columns"
                hint = 'a cell with a comma in it needs straight quotes round it: "this, that"'
                self.collector.report("extra-cell", message, text.place, hint, card)
            return
        self.collector.set_extra(card, f"column {letters}", text)
        if column not in self._unheaded:
            self._unheaded.add(column)
            message = f"column {letters} has no heading, so what it holds is not in play"
            hint = 'give it one, such as "text" or "notes"'
            self.collector.report("unnamed-column", message, text.place, hint, None, "warning")
