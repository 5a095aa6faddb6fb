"""The sizes of cards and paper, in millimetres."""

import re
from typing import NamedTuple

from cardc.compiler.diagnostics.spelling import closest, fold

MM_PER_INCH = 25.4
MM_PER_POINT = MM_PER_INCH / 72


class Size(NamedTuple):
    width: float
    height: float

    def grown(self, margin: float) -> "Size":
        return Size(self.width + 2 * margin, self.height + 2 * margin)

    def __str__(self) -> str:
        return f"{self.width:g} x {self.height:g} mm"


POKER = Size(63, 88)
CARD_SIZES = {"poker": POKER, "bridge": Size(57, 89), "mini": Size(44, 63), "tarot": Size(70, 120)}
PAPERS = {"a4": Size(210, 297), "letter": Size(215.9, 279.4)}
#: Each print shop's card and bleed. At 300 dpi they make 825 x 1125 and 822 x 1122 pixels.
SHOPS = {
    "gamecrafter": (Size(63.5, 88.9), 0.125 * MM_PER_INCH),
    "makeplayingcards": (Size(63.5, 88.9), 0.12 * MM_PER_INCH),
}
SHORTEST_SIDE, LONGEST_SIDE = 30, 300

_NUMBER = r"(\d+(?:[.,]\d+)?)"
_MEASURED = re.compile(rf"{_NUMBER} ?(mm|cm|in)? ?[x×] ?{_NUMBER} ?(mm|cm|in)?")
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
