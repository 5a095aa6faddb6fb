"""The edge of a panel in each style of frame, as SVG path data."""

import math
from functools import lru_cache
from itertools import pairwise
from random import Random

_Point = tuple[float, float]


@lru_cache(maxsize=512)
def outline(frame: str, x: float, y: float, width: float, height: float) -> str:
    right, bottom = x + width, y + height
    corners = [(x, y), (right, y), (right, bottom), (x, bottom), (x, y)]
    chance = Random(f"{x:.1f} {y:.1f}")
    match frame:
        case "round":
            return _rounded(x, y, width, height, min(2.6, width / 2, height / 2))
        case "cut":
            cut = min(2.6, width / 3, height / 3)
            top_edge = [(x, y + cut), (x + cut, y), (right, y)]
            return _polygon([*top_edge, (right, bottom - cut), (right - cut, bottom), (x, bottom)])
        case "torn":
            return _polygon(_shaken(corners, chance, step=2.4, reach=0.32))
        case "sketch":
            return _polygon(_shaken(corners, chance, step=9, reach=0.24))
    return _rounded(x, y, width, height, min(0.7, width / 2, height / 2))


def _rounded(x: float, y: float, width: float, height: float, radius: float) -> str:
    r, across, down = (round(n, 2) for n in (radius, width - 2 * radius, height - 2 * radius))
    arc = f"a{r} {r} 0 0 1"
    return (
        f"M{x + radius:.2f} {y:.2f}h{across}{arc} {r} {r}v{down}{arc} {-r} {r}"
        f"h{-across}{arc} {-r} {-r}v{-down}{arc} {r} {-r}Z"
    )


def _shaken(corners: list[_Point], chance: Random, step: float, reach: float) -> list[_Point]:
    points = []
    for start, end in pairwise(corners):
        count = max(1, round(math.dist(start, end) / step))
        for index in range(count):
            share = (index + (chance.uniform(-0.4, 0.4) if index else 0)) / count
            x, y = (a + (b - a) * share for a, b in zip(start, end, strict=True))
            points.append((x + chance.uniform(-reach, reach), y + chance.uniform(-reach, reach)))
    return points


def _polygon(points: list[_Point]) -> str:
    return "M" + " ".join(f"{x:.2f} {y:.2f}" for x, y in points) + "Z"
