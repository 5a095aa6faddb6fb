"""The shapes that hold a labelled value: coins for the corners, and rows of pills."""

from typing import NamedTuple

from cardc.compiler.emit.sheets.drawing.easel import Easel
from cardc.compiler.emit.sheets.look.faces import Badge

#: From one row of pills to the next, and between two in a row.
ROW, _GAP = 6.8, 1
_COIN, _WIDEST_COIN = 11.8, 26
_ICON = 4.6


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Coin(NamedTuple):
    badge: Badge
    box: Rect
    scale: float


class Pill(NamedTuple):
    badge: Badge
    box: Rect
    scale: float
    label_width: float
    value_width: float
    value_size: float


class Shelf(NamedTuple):
    """Rows of pills, from the top."""

    rows: list[list[Pill]]
    #: The badges that are too wide for a row.
    left_over: list[Badge]

    @property
    def height(self) -> float:
        return sum(ROW * row[0].scale for row in self.rows)

    def placed(self, right: float, bottom: float) -> list[Pill]:
        pills, y = [], bottom - self.height
        for row in self.rows:
            x = right + _GAP * row[0].scale - sum(p.box.width + _GAP * p.scale for p in row)
            for pill in row:
                pills.append(pill._replace(box=pill.box._replace(x=x, y=y)))
                x += pill.box.width + _GAP * pill.scale
            y += ROW * row[0].scale
        return pills


def coin(badge: Badge, easel: Easel, widens: bool, scale: float = 1) -> Coin | None:
    """None if the badge is too wide to be one."""
    width = _COIN * scale
    if widens:
        value = easel.width(badge.value, 9 * scale, "title")
        width = max(width, value + 2.8, easel.width(badge.name.upper(), 4, bold=True) + 4)
    return Coin(badge, Rect(0, 0, width, _COIN * scale), scale) if width <= _WIDEST_COIN else None


def fixed_shelf(badges: list[Badge]) -> Shelf | None:
    """Three of one width in each row, filled from the foot. None if they would not fit."""
    rows = []
    for start in range(0, len(badges), 3):
        row = badges[start : start + 3]
        box = Rect(0, 0, 12.6 if all(badge.icon for badge in row) else 16.4, 6)
        rows.append([Pill(badge, box, 1, 9, 5.8, 12) for badge in row])
    return Shelf(rows[::-1], []) if len(rows) <= 4 else None


def shelf(badges: list[Badge], width: float, scale: float, easel: Easel) -> Shelf:
    """Each as wide as its words."""
    made, used = Shelf([], []), width
    for badge in badges:
        label = easel.width(badge.name.upper(), 5.5 * scale, bold=True, least=4)
        label = _ICON * scale if badge.icon else label
        size = (12 if len(badge.value) <= 5 or badge.value[0] in "{[:" else 8.5) * scale
        value = max(3 * scale, easel.width(badge.value, size, "title", least=4))
        box = Rect(0, 0, label + value + (3 if label else 2) * scale, 6 * scale)
        if box.width > width:
            made.left_over.append(badge)
            continue
        used += box.width + _GAP * scale
        if used > width:
            made.rows.append([])
            used = box.width
        made.rows[-1].append(Pill(badge, box, scale, label, value, size))
    return made
