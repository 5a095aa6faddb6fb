"""From a checked card to the face that is printed for it."""

import re
from collections.abc import Callable, Iterator, Sequence

from cardc.compiler.diagnostics import InputError
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.emit.sheets.assets import card_art
from cardc.compiler.emit.sheets.colors import parse_color
from cardc.compiler.emit.sheets.faces import Badge, Face, Paragraph, Span
from cardc.compiler.emit.sheets.theme import TYPE_COLORS, Theme, icon_words
from cardc.compiler.emit.wording import Run, printed_lines
from cardc.compiler.model import Card, CardSet

MANUAL_MARK = "[manual] "
_COLOR_COLUMNS = ("color", "colour", "bgcolor")


class Describer:
    def __init__(
        self, card_set: CardSet, theme: Theme, report: Callable[..., None], proof: bool = False
    ) -> None:
        """Errors go to `report`. On a proof, manual text is marked."""
        self._set, self._theme, self._report, self._proof = card_set, theme, report, proof
        self._numbers = {card.name: number for number, card in enumerate(card_set.cards, 1)}
        self._types = {kind.name: kind for kind in card_set.game.rules.types}
        self._icons = {
            form.lower(): name
            for name, forms in icon_words(card_set.game).items()
            for form in forms
            if name in theme.icons
        }
        forms = "|".join(map(re.escape, sorted(self._icons, key=len, reverse=True)))
        # Only after a number, where "attack" is surely the stat and not the verb.
        self._counted = re.compile(rf"(?<=\d )(?:{forms})\b", re.IGNORECASE) if forms else None

    def face(self, card: Card) -> Face:
        art = None
        try:
            art = card_art(card, self._set)
        except InputError as error:
            self._report(*error.diagnostics)
        game, theme, extras = self._set.game, self._theme, card.record.extras
        kind = self._types.get(card.type)
        keys = [fold(key) for key in (*card.tags, *(kind.kinds if kind else ()))]
        position = list(self._types).index(card.type) if kind else 0
        colors = [parse_color(extras.get(column, "")) for column in _COLOR_COLUMNS]
        colors += [theme.colors.get(key) for key in keys]
        usual_picture = "landscapes" if kind and kind.stays else "emblems"
        return Face(
            name=card.name,
            type=game.types[card.type].term.singular if kind else card.type,
            place=card.place,
            color=next(filter(None, colors), TYPE_COLORS[position % len(TYPE_COLORS)]),
            picture=next(filter(None, map(theme.pictures.get, keys)), usual_picture),
            art=art,
            stats=card.stats,
            badges=tuple(self._badges(card)),
            tags=card.tags,
            text=self.paragraphs(printed_lines(card, self._set)),
            flavor=card.field("flavor") or "",
            artist=card.field("artist") or "",
            rarity=card.field("rarity") or "",
            extras=extras,
            number=self._numbers.get(card.name, 0),
        )

    def paragraphs(self, lines: Sequence[Sequence[Run]]) -> tuple[Paragraph, ...]:
        return tuple(tuple(self._spans(line)) for line in lines)

    def _spans(self, line: Sequence[Run]) -> Iterator[Span]:
        if self._proof and any(run.style == "manual" for run in line):
            yield MANUAL_MARK, "mark"
        for run in line:
            start = 0
            for word in self._counted.finditer(run.text) if self._counted else ():
                if icon := self._icons.get(word[0].lower()):
                    yield run.text[start : word.start()], run.style
                    yield icon, "icon"
                    start = word.start()
            yield run.text[start:], run.style

    def _badges(self, card: Card) -> Iterator[Badge]:
        theme = self._theme
        # A wiki card's corner can hold anything.
        if corner := card.record.extras.get("cornervalue"):
            yield Badge("", corner, theme.accent)
        for name, stat in self._set.game.stats.items():
            if name in card.stats:
                key = fold(name)
                value, color = f"{stat.prefix}{card.stats[name]}", theme.colors.get(key)
                icon = key if key in theme.icons else ""
                yield Badge(stat.term.singular, value, color or theme.accent, icon)
