"""From a checked card to the face that is printed for it."""

import re
from collections.abc import Callable, Iterator, Sequence

from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.emit.sheets.look.colors import NAMED, parse_color, type_color
from cardc.compiler.emit.sheets.look.columns import COLOR_COLUMNS, Columns
from cardc.compiler.emit.sheets.look.faces import Face, Paragraph, Span
from cardc.compiler.emit.sheets.look.placing import Placer
from cardc.compiler.emit.sheets.look.stock import StockReader
from cardc.compiler.emit.sheets.look.styling import restyled
from cardc.compiler.emit.sheets.look.theme import Theme
from cardc.compiler.emit.wording import Run, printed_lines
from cardc.compiler.games.looks import icon_words
from cardc.compiler.model import Card, CardSet
from cardc.compiler.sources.markup import Piece
from cardc.compiler.sources.rules_text import Stretch, stretches

MANUAL_MARK = "[manual] "


class Describer:
    def __init__(
        self, card_set: CardSet, theme: Theme, report: Callable[..., None], proof: bool = False
    ) -> None:
        """Errors go to `report`. On a proof, manual text is marked."""
        self._set, self._theme, self._report = card_set, theme, report
        self._marks_manual = proof and not card_set.game.prototype
        self._numbers = {card.name: number for number, card in enumerate(card_set.cards, 1)}
        self._types = {kind.name: (at, kind) for at, kind in enumerate(card_set.game.rules.types)}
        self._columns = Columns(card_set, theme)
        self._placer = Placer(card_set.game, theme, self._columns)
        self._stock = StockReader(card_set, theme, self._columns)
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
        game, theme = self._set.game, self._theme
        position, kind = self._types.get(card.type, (0, None))
        look = self._stock.look(card)
        art, size, back, problems = self._stock.read(card, look)
        self._report(*(problem for problem in problems if problem.severity == "error"))
        name = game.types[card.type].term.singular if kind else card.type
        rules = self._rules(card)
        contents = self._placer.contents(card, look, name, rules)
        words = {stat: value for stat, value in card.values.items() if stat not in card.stats}
        keys = [fold(key) for key in (*card.tags, *words.values(), *(kind.kinds if kind else ()))]
        extras = {key: " ".join(value.splitlines()) for key, value in card.record.extras.items()}
        colors = [parse_color(extras.get(column, "")) for column in COLOR_COLUMNS]
        colors += map(theme.colors.get, keys)
        colors += map(NAMED.get, keys if look.layout == "auto" else ())
        usual_picture = "landscapes" if kind and kind.stays else "emblems"
        return Face(
            name=card.name,
            type=name,
            place=card.place,
            color=next(filter(None, colors), None) or type_color(position, contents.flexible),
            picture=next(filter(None, map(theme.pictures.get, keys)), usual_picture),
            art=art,
            stats=card.stats,
            badges=tuple(self._placer.stat_badges(card).values()),
            tags=card.tags,
            text=rules,
            flavor=card.field("flavor") or "",
            artist=card.field("artist") or "",
            rarity=card.field("rarity") or "",
            extras=extras,
            number=self._numbers.get(card.name, 0),
            title=card.record.title,
            words=words,
            contents=contents,
            size=size,
            back=back,
            own_layout=look.layout != theme.looks[""].layout,
        )

    def paragraphs(self, lines: Sequence[Sequence[Run]]) -> tuple[Paragraph, ...]:
        return tuple(tuple(self._spans(line)) for line in lines)

    def _rules(self, card: Card) -> tuple[Paragraph, ...]:
        printed = printed_lines(card, self._set)
        lines: Sequence[Sequence[Span]] = printed
        if typed := stretches(card.record.abilities, self._set.game):
            gap = Stretch("\n", (Piece("\n"),))
            flat = [stretch for line in typed for stretch in (*line, gap)]
            lines = restyled(printed, flat, self._theme)
        marks = [self._marks_manual and any(s == "manual" for _, s in line) for line in printed]
        return tuple(
            ((MANUAL_MARK, "mark"),) * mark + tuple(self._spans(line))
            for mark, line in zip(marks, lines, strict=True)
        )

    def _spans(self, line: Sequence[Span]) -> Iterator[Span]:
        """With the theme's icon before each word that follows its number."""
        before = ""
        for text, style in line:
            start = 0
            for word in self._counted.finditer(before + text) if self._counted else ():
                at = word.start() - len(before)
                if at >= 0 and style != "sign" and (icon := self._icons.get(word[0].lower())):
                    yield text[start:at], style
                    yield icon, "icon"
                    start = at
            yield text[start:], style
            before = (before + text)[-2:]
