"""The few facts about a card's look that reading a sheet needs too: sizes, backs and markup."""

import re
from collections.abc import Iterable
from pathlib import PurePath
from typing import NamedTuple

from cardc.compiler.diagnostics.spelling import closest, fold
from cardc.compiler.games.model import GameDefinition

MM_PER_INCH = 25.4
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".svg")


class Size(NamedTuple):
    width: float
    height: float

    def grown(self, margin: float) -> "Size":
        return Size(self.width + 2 * margin, self.height + 2 * margin)

    def __str__(self) -> str:
        return f"{self.width:g} x {self.height:g} mm"


POKER = Size(63, 88)
CARD_SIZES = {"poker": POKER, "bridge": Size(57, 89), "mini": Size(44, 63), "tarot": Size(70, 120)}
SHORTEST_SIDE, LONGEST_SIDE = 30, 300

_NUMBER = r"(\d+(?:[.,]\d+)?)"
_MEASURED = re.compile(rf"{_NUMBER} ?(mm|cm|in)? ?[x×] ?{_NUMBER} ?(mm|cm|in)?")
_BACK = re.compile(r"#[0-9a-fA-F]{3,6}|[^\W\d_][\w'’&-]{0,23}(?: [\w'’&-]{1,24}){0,2}")
_UNITS = {"mm": 1.0, "cm": 10.0, "in": MM_PER_INCH}


def card_size(text: str) -> Size:
    """A size by name, or as `63x88` or `2.5x3.5in`. A ValueError says what is wrong with it."""
    if fold(text) in CARD_SIZES:
        return CARD_SIZES[fold(text)]
    measured = _MEASURED.fullmatch(fold(text))
    if not measured:
        if meant := closest(text, CARD_SIZES):
            raise ValueError(f'"{text}" is not a card size; did you mean "{meant}"?')
        raise ValueError(
            f'"{text}" is not a card size; use {", ".join(CARD_SIZES)}, '
            "or a width and height such as 63x88 (millimetres) or 2.5x3.5in"
        )
    width, width_unit, height, height_unit = measured.groups()
    size = Size(
        round(float(width.replace(",", ".")) * _UNITS[width_unit or height_unit or "mm"], 3),
        round(float(height.replace(",", ".")) * _UNITS[height_unit or width_unit or "mm"], 3),
    )
    if min(size) < SHORTEST_SIDE or max(size) > LONGEST_SIDE:
        raise ValueError(
            f"a card cannot be {size}: each side must be from {SHORTEST_SIDE} to {LONGEST_SIDE} mm "
            "(for inches, write 2.5x3.5in)"
        )
    return size


def is_size_column(values: Iterable[str]) -> bool:
    """Whether the filled cells are card sizes, or slips for them, and not a creature's."""
    typed = {value for value in values if value.strip()}
    odd = {value for value in typed if not _is_size(value)}
    return odd < typed and all(closest(value, CARD_SIZES) for value in odd)


def is_back_column(values: Iterable[str]) -> bool:
    """Whether the filled cells are pictures, colours or words, and not numbers or sentences."""
    typed = {value.strip() for value in values} - {""}
    if {fold(value) for value in typed} <= {"yes", "no", "y", "n", "x", "true", "false"}:
        return False
    return all(is_picture(value) or _BACK.fullmatch(value) for value in typed)


def is_picture(name: str) -> bool:
    return PurePath(name).suffix.lower() in PICTURE_SUFFIXES


def uses_markup(game: GameDefinition) -> bool:
    setting = game.theme.get("markup")
    return setting is None or setting.value is not False


def _is_size(text: str) -> bool:
    try:
        return bool(card_size(text))
    except ValueError:
        return False


def icon_words(game: GameDefinition) -> dict[str, tuple[str, ...]]:
    """What can have an icon, each with its printed forms."""
    terms = {name: stat.term for name, stat in game.stats.items()}
    terms |= {name: track.term for name, track in game.tracks.items() if name not in terms}
    for term in (game.resource, game.points):
        if term and term.singular not in terms and term.plural not in terms:
            terms["points" if term is game.points else term.singular] = term
    return {fold(name): (term.singular, term.plural) for name, term in terms.items()}


def icon_meanings(game: GameDefinition) -> dict[str, str]:
    """The game's word for each icon that has one: its own name, or what the theme gives it to."""
    words = {
        fold(name): forms[0] for key, forms in icon_words(game).items() for name in (key, *forms)
    }
    words |= {fold(word): word for word in game.synonyms}
    given = {
        fold(PurePath(setting.value).stem): words[name]
        for key, setting in game.theme.items()
        if isinstance(setting.value, str) and fold(key).startswith("icons.")
        if (name := fold(key).removeprefix("icons.")) in words
    }
    return given | words
