"""A set's columns by the names that `places` may give them, and which of them are printed."""

import re
from collections.abc import Iterator
from functools import cached_property

from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.emit.sheets.look.theme import Theme, read_theme
from cardc.compiler.games.looks import is_back_column, is_size_column
from cardc.compiler.model import Card, CardSet
from cardc.compiler.sources.collector import field_names

COLOR_COLUMNS = ("color", "colour", "bgcolor")
#: A wiki card's corner, which can hold anything.
CORNER_COLUMN = "cornervalue"
_MEANINGS = {"size": is_size_column, "back": is_back_column}


class Columns:
    def __init__(self, card_set: CardSet, theme: Theme) -> None:
        self._set, self._theme = card_set, theme
        game = card_set.game
        self._fields = {name: name for name in ("name", "type", "text")} | field_names(game)
        self._fields |= {heading: self._fields.get(to, to) for heading, to in game.columns.items()}

    @cached_property
    def headings(self) -> dict[str, str]:
        """Of the columns that are no field of the game: folded, and as typed."""
        records = [card.record for card in (*self._set.base_cards, *self._set.cards)]
        found = {key: key for record in records for key in record.extras}
        for headings in {id(record.headings): record.headings for record in records}.values():
            found |= headings
        return found

    def known(self) -> list[str]:
        return [*self.headings, *self._fields]

    def field(self, typed: str) -> str | None:
        """The field that a heading stands for, if it is no other column."""
        return None if fold(typed) in self.headings else self._fields.get(fold(typed))

    def value(self, card: Card, typed: str) -> str:
        """The card's cell in any column but those of its type and its rules."""
        match field := self.field(typed):
            case None:
                return card.record.extras.get(fold(typed), "")
            case "name":
                return card.title
            case _:
                return card.values.get(field) or card.field(field) or ""

    def setting(self, card: Card, column: str) -> str:
        """The card's `size` or `back`, unless that column means something else."""
        typed = card.record.extras.get(column, "")
        return typed if typed and column in self._settings else ""

    def unprinted(self) -> list[str]:
        cards = self._set.cards
        filled = {key for card in cards for key in card.record.extras}
        shown = {*self._placed(), *self._settings, *COLOR_COLUMNS, CORNER_COLUMN}
        return [
            heading
            for key, heading in self.headings.items()
            if key in filled and key not in shown and not self._in_template(key)
        ]

    @cached_property
    def _settings(self) -> set[str]:
        cards = [*self._set.base_cards, *self._set.cards]
        return {
            column
            for column, suits in _MEANINGS.items()
            if column not in self._placed() and not self._in_template(column)
            if suits(card.record.extras.get(column, "") for card in cards)
        }

    def _placed(self) -> Iterator[str]:
        for look in self._theme.looks.values():
            yield from (fold(name) for names in look.places.values() for name in names)

    def _in_template(self, key: str) -> bool:
        source = self._template.casefold()
        if re.search(r"extras(?:\.(?:items|values|keys)\b|\s*(?:[|%}]|\[\s*\w))", source):
            return True  # It goes through all the columns, or works out their names.
        return "extras" in source and bool(re.search(rf"[.'\"]{re.escape(key)}(?![\w-])", source))

    @cached_property
    def _template(self) -> str:
        template = self._theme.template
        try:
            return template.path.read_text("utf-8", errors="replace") if template else ""
        except OSError:
            return ""


def unprinted_columns(card_set: CardSet) -> list[str]:
    """The headings of the filled columns that no card shows."""
    return Columns(card_set, read_theme(card_set)[0]).unprinted()
