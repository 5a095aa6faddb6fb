"""Ridge regression on sparse rows, by conjugate gradients."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from operator import mul

from cardc.compiler.tools.playtest.bots.planner.position import Features

_STEPS = 12

_Sparse = tuple[list[int], list[float]]


def fit(
    rows: Sequence[Features],
    targets: Sequence[float],
    start: Features,
    doubt: Callable[[Hashable], float],
) -> Features:
    """The weights by which the rows best add up to their targets.

    A feature is believed about half when it has been seen in `doubt` rows.
    """
    numbers: dict[Hashable, int] = {}
    across = [
        ([numbers.setdefault(name, len(numbers)) for name in row], list(row.values()))
        for row in rows
    ]
    down: list[_Sparse] = [([], []) for _ in numbers]
    for at, (columns, amounts) in enumerate(across):
        for column, amount in zip(columns, amounts, strict=True):
            down[column][0].append(at)
            down[column][1].append(amount)
    squares = [_dot(amounts, amounts) for _, amounts in down]
    ridge = [
        doubt(name) * each / len(at)
        for name, each, (at, _) in zip(numbers, squares, down, strict=True)
    ]
    diagonal = [each + extra or 1.0 for each, extra in zip(squares, ridge, strict=True)]

    def normal(vector: list[float]) -> list[float]:
        return _plus(_times(down, _times(across, vector)), 1, map(mul, ridge, vector))

    weights = [start.get(name, 0.0) for name in numbers]
    left = _plus(_times(down, targets), -1, normal(weights))
    direction, size = [0.0] * len(weights), 1.0
    for _ in range(_STEPS):
        scaled = [each / by for each, by in zip(left, diagonal, strict=True)]
        before, size = size, _dot(left, scaled)
        if size < 1e-9:
            break
        direction = _plus(scaled, size / before, direction)
        pushed = normal(direction)
        step = size / _dot(direction, pushed)
        weights, left = _plus(weights, step, direction), _plus(left, -step, pushed)
    return dict(zip(numbers, weights, strict=True))


def _times(matrix: Sequence[_Sparse], vector: Sequence[float]) -> list[float]:
    return [sum(map(mul, amounts, map(vector.__getitem__, at))) for at, amounts in matrix]


def _dot(first: Iterable[float], second: Iterable[float]) -> float:
    total: float = sum(map(mul, first, second))
    return total


def _plus(first: Iterable[float], times: float, second: Iterable[float]) -> list[float]:
    return [a + times * b for a, b in zip(first, second, strict=True)]
