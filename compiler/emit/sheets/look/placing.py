"""Sorting a card's cells into places. What is given no place takes its usual one."""

import re
from collections.abc import Iterator

from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.emit.sheets.look.colors import NAMED
from cardc.compiler.emit.sheets.look.columns import CORNER_COLUMN, Columns
from cardc.compiler.emit.sheets.look.faces import BREAK, Badge, Contents, Paragraph
from cardc.compiler.emit.sheets.look.styling import styled
from cardc.compiler.emit.sheets.look.theme import BADGE_PLACES, Look, Theme
from cardc.compiler.files.records import UNTYPED
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.model import Card

#: Longer than this, a column's text starts on the line below its heading.
_RUN_IN = 24
_NO_HEADING = re.compile(r"column [a-z]{1,3}")


class Placer:
    def __init__(self, game: GameDefinition, theme: Theme, columns: Columns) -> None:
        self._game, self._theme, self._columns = game, theme, columns

    def stat_badges(self, card: Card) -> dict[str, Badge]:
        theme, found = self._theme, {}
        if corner := card.record.extras.get(CORNER_COLUMN):
            found[CORNER_COLUMN] = Badge("", corner, theme.accent)
        for name, value in card.values.items():
            found[name] = self._badge(self._game.stats[name].term.singular, fold(name), value)
        return found

    def contents(self, card: Card, look: Look, kind: str, rules: tuple[Paragraph, ...]) -> Contents:
        """`kind` is the printed name of its type."""
        places, columns = look.places, self._columns
        placed = {columns.field(name) or fold(name) for names in places.values() for name in names}
        stats = self.stat_badges(card)
        flexible = (
            bool(places)
            or look.layout not in ("", "standard")
            or stats.keys() - {CORNER_COLUMN} != card.stats.keys()
        )
        flexible |= card.title != card.name

        is_only_type = len(self._game.types) == 1
        is_untyped = card.type == UNTYPED and (is_only_type or not card.record.type.value)

        def value(name: str) -> str:
            match columns.field(name):
                case "type":
                    return "" if flexible and is_untyped else kind
                case "text":
                    return " ".join(line.source.value for line in card.lines)
                case _:
                    return columns.value(card, name)

        def line(place: str) -> list[str]:
            return [" ".join(value(name).split()) for name in places.get(place, ()) if value(name)]

        def badges(place: str) -> Iterator[Badge]:
            for name in places.get(place, ()):
                if (field := columns.field(name)) in stats:
                    yield stats[field or ""]
                elif value(name):
                    label = "" if field in ("name", "type") else _label(name)
                    yield self._badge(label, fold(name), " ".join(value(name).split()))

        def text(name: str) -> Iterator[Paragraph]:
            field = columns.field(name)
            if field == "text":
                yield from rules
            elif field == "flavor":
                yield from styled(value(name), self._theme, "flavor")
            else:
                yield from _headed(_label(name), styled(value(name), self._theme))

        by_place = {place: tuple(badges(place)) for place in BADGE_PLACES if place in places}
        unplaced = tuple(badge for key, badge in stats.items() if key not in placed)
        by_place["badges"] = unplaced + by_place.get("badges", ())
        texts = ["text"] * ("text" not in placed) + [*places.get("text", ())]
        texts += ["flavor"] * ("flavor" not in placed)
        usual = [value("type").upper()] * ("type" not in placed)
        usual += [_titled(tag) for tag in card.tags] * ("tags" not in placed)
        title = line("title") if "title" in places else [card.title] * ("name" not in placed)
        return Contents(
            layout=look.layout or "standard",
            title=" ".join(title),
            type_line=" · ".join(filter(None, line("type") if "type" in places else usual)),
            badges=by_place,
            text=tuple(paragraph for name in texts for paragraph in text(name)),
            footer=" · ".join(line("footer")),
            flexible=flexible,
        )

    def _badge(self, label: str, key: str, value: str) -> Badge:
        theme = self._theme
        color = theme.colors.get(fold(value)) or NAMED.get(fold(value)) or theme.colors.get(key)
        return Badge(label, value, color or theme.accent, key if key in theme.icons else "")


def _label(heading: str) -> str:
    return "" if _NO_HEADING.fullmatch(fold(heading)) else " ".join(heading.split())


def _headed(heading: str, text: tuple[Paragraph, ...]) -> Iterator[Paragraph]:
    """One paragraph, so that it is clear how far the heading reaches."""
    if not (heading and text):
        yield from text
    elif len(text) == 1 and sum(len(words) for words, _ in text[0]) <= _RUN_IN:
        yield ((f"{heading.rstrip(':')}: ", "label"), *text[0])
    else:
        yield ((heading, "label"), *(span for line in text for span in (BREAK, *line)))


def _titled(tag: str) -> str:
    return re.sub(r"[^-\s({\[<]+", lambda word: word[0].capitalize(), tag)
