"""A player with no points left has lost."""

from cardc.runtime.kernel.engine import Engine
from cardc.runtime.kernel.records import Result
from cardc.runtime.kernel.state import State
from cardc.runtime.kernel.terms import POINTS
from cardc.runtime.pool import CardPool
from cardc.runtime.rules import Rules


def install(engine: Engine, pool: CardPool, rules: Rules) -> None:
    engine.endings.append(_find_losers)


def _find_losers(state: State) -> None:
    points = state.tracks[POINTS]
    for seat in state.alive:
        if points[seat] <= 0:
            state.losing.setdefault(seat, Result("win", None, "points"))
