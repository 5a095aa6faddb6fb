"""What a card says about the piece of card itself: its art, its size and its back."""

from dataclasses import replace
from typing import NamedTuple

from cardc.compiler.diagnostics import Diagnostic, InputError
from cardc.compiler.emit.sheets.look.assets import Asset, card_picture_file
from cardc.compiler.emit.sheets.look.columns import Columns
from cardc.compiler.emit.sheets.look.faces import Back
from cardc.compiler.emit.sheets.look.theme import Look, Theme, read_back
from cardc.compiler.files.records import Text
from cardc.compiler.games.looks import Size, card_size, is_picture
from cardc.compiler.model import Card, CardSet


class Stock(NamedTuple):
    art: Asset | None
    size: Size | None
    back: Back
    problems: list[Diagnostic]


class StockReader:
    def __init__(self, card_set: CardSet, theme: Theme, columns: Columns) -> None:
        self._set, self._columns = card_set, columns
        self._looks = {kind.name: theme.look(kind.kinds) for kind in card_set.game.rules.types}
        self._usual = theme.look(())

    def look(self, card: Card) -> Look:
        return self._looks.get(card.type, self._usual)

    def read(self, card: Card, look: Look) -> Stock:
        """A cell that is wrong leaves the card what its type has."""
        columns, problems = self._columns, list[Diagnostic]()

        def picture(text: Text, is_optional: bool) -> Asset | None:
            try:
                return card_picture_file(text, card, self._set)
            except InputError as error:
                for found in error.diagnostics:
                    problems.append(replace(found, severity="warning") if is_optional else found)
                return None

        named = [Text(columns.value(card, name), card.place) for name in look.places.get("art", ())]
        text = next((t for t in (*named, card.record.fields.get("art")) if t and t.value), None)
        art = picture(text, self._set.game.prototype) if text else None
        size, back = look.size, look.back or Back()
        if typed := columns.setting(card, "size"):
            try:
                size = card_size(typed)
            except ValueError as error:
                problems.append(
                    Diagnostic("bad-size", str(error), card.place, "warning", card.name)
                )
        if is_picture(typed := columns.setting(card, "back")):
            found = picture(Text(typed, card.place), is_optional=True)
            back = Back(art=found) if found else back
        elif typed:
            back = read_back(typed, self._set.folder, card.place)
        return Stock(art, size, back, problems)
