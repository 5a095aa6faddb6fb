"""What every style of picture draws with.

Typst's time goes by the number of elements, so shapes of one colour share a path.
"""

import math
import re
from collections.abc import Iterable, Sequence
from functools import cache
from random import Random
from typing import TypeVar

from cardc.compiler.emit.sheets.look.colors import NAMED, WHITE

WIDTH, HEIGHT = 1000, 680
T = TypeVar("T")


class Pen:
    def __init__(self, name: str, color: str, low_ink: bool) -> None:
        #: The card's colour.
        self.color = color
        self.low_ink = low_ink
        self.words = re.findall(r"\w+", name.casefold())
        #: A colour that the name mentions, for the picture's subject.
        self.named_color = next((NAMED[word] for word in self.words if word in NAMED), None)
        # Of Random's methods, only this one is promised to stay the same in every Python.
        self._random = Random(name.encode(errors="replace")).random
        self._parts: list[str] = []

    def between(self, least: int, most: int) -> int:
        return least + int(self._random() * (most - least + 1))

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self._random() * len(choices))]

    def chance(self, share: float) -> bool:
        return self._random() < share

    def backdrop(self, path: str, color: str) -> None:
        """A fill that is left out to save ink."""
        if not self.low_ink:
            self._parts.append(f'<path d="{path}" fill="{color}"/>')

    def fill(self, path: str, color: str, edge: str = "", width: int = 9) -> None:
        if self.low_ink:
            color, edge, width = WHITE, "#777", min(3, width // 3)
        stroke = f' stroke="{edge}" stroke-width="{width}"' if edge else ""
        self._parts.append(f'<path d="{path}" fill="{color}"{stroke}/>')

    def line(self, path: str, color: str, width: int = 9) -> None:
        if self.low_ink:
            color, width = "#777", 3
        self._parts.append(
            f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}"/>'
        )

    def move(self, x: int, y: int, turn: int = 0, scale: float = 1, rule: str = "nonzero") -> None:
        """Draw about this point until `back`."""
        moved = f"translate({x} {y}) rotate({turn}) scale({scale})"
        self._parts.append(f'<g transform="{moved}" fill-rule="{rule}">')

    def back(self) -> None:
        self._parts.append("</g>")

    def svg(self) -> str:
        return f'<g stroke-linecap="round" stroke-linejoin="round">{"".join(self._parts)}</g>'


SKY = f"M0 0H{WIDTH}V{HEIGHT}H0Z"


def oval(x: int, y: int, across: int, down: int = 0) -> str:
    arc = f"a{across} {down or across} 0 1 1"
    return f"M{x - across} {y}{arc} {2 * across} 0{arc} {-2 * across} 0Z"


def box(x: int, y: int, width: int, height: int) -> str:
    return f"M{x} {y}h{width}v{height}h{-width}Z"


def polygon(points: Iterable[tuple[int, int]]) -> str:
    return "M" + " ".join([f"{x} {y}" for x, y in points]) + "Z"


def mirrored(half: list[tuple[int, int]]) -> str:
    return polygon([*half, *((-x, y) for x, y in reversed(half))])


def pair(shape: list[tuple[int, int]]) -> str:
    return polygon(shape) + polygon((-x, y) for x, y in shape)


def around(x: int, y: int, radius: float, turns: float) -> tuple[int, int]:
    """The point at this distance, a share of a full turn clockwise from straight up."""
    angle = turns * math.tau
    return x + round(radius * math.sin(angle)), y - round(radius * math.cos(angle))


@cache
def rays(x: int, y: int, count: int) -> str:
    def tip(turns: float) -> tuple[int, int]:
        # Only just past the edge: a picture's time to rasterise goes by all that is drawn.
        across, down = abs(math.sin(turns * math.tau)), abs(math.cos(turns * math.tau))
        return around(x, y, 1 / max(across / 570, down / 440), turns)

    return "".join(polygon([(x, y), tip(i / count), tip((i + 0.5) / count)]) for i in range(count))


def sparkles(pen: Pen, count: int, lowest: int = HEIGHT) -> str:
    """Small stars down both sides, clear of the subject."""
    path = ""
    for index in range(count):
        x, y = pen.between(50, 210) + 740 * (index % 2), pen.between(60, lowest - 60)
        r = pen.between(14, 34)
        path += f"M{x} {y - r}q0 {r} {r} {r}q{-r} 0 {-r} {r}q0 {-r} {-r} {-r}q{r} 0 {r} {-r}Z"
    return path
