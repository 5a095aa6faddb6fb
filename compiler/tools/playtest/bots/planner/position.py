"""A position of any game as numbers, and what practice has shown them to be worth."""

from collections.abc import Container, Hashable, Sequence
from math import sqrt
from operator import mul
from typing import NamedTuple

from cardc.compiler.tools.playtest.bots.situation import plays_together
from cardc.runtime import Game, Result
from cardc.runtime.kernel.standing import NAMED
from cardc.runtime.kernel.state import State
from cardc.runtime.rules import FIELD, HAND, POINTS

Features = dict[Hashable, float]
_FEW = 8


class Position(NamedTuple):
    #: By seat: the game's aims, each so that more is better.
    aims: list[list[float]]
    #: By seat, or just one where all play together.
    features: list[Features]


def doubt(feature: Hashable) -> float:
    """There are many cards and few games, so one card's luck must not pass for its worth."""
    is_one_card = isinstance(feature, str) or (isinstance(feature, tuple) and feature[-1] == "name")
    return 400 if is_one_card else 15


def aims_of(game: Game) -> list[list[float]]:
    state = game.state
    book, health = state.pool.rulebook, state.engine.health
    aims: list[list[float]] = [[points] for points in state.tracks[POINTS]]
    if book and book.aims:
        queries = map(game.query, state.seats)
        aims = [[aim.sign * aim.measure(query) for aim in book.aims] for query in queries]
    if health and state.zones[FIELD].shared and plays_together(game):
        # What the table fights must be worn down, which an ending that waits for its fall omits.
        left = sum([stay.stats.get(health, 0) for stay in state.stays.values()])
        aims = [[*own, -left] for own in aims]
    return aims


def position_of(game: Game, together: bool, length: float) -> Position:
    """`length` is that of a usual game, in turns."""
    state, aims = game.state, aims_of(game)
    sides: list[Features] = [{} for _ in range(1 if together else len(state.seats))]
    # What a card will yet do for its owner shrinks as the game runs out.
    to_come = max(0.1, 1 - state.turns_taken / length)
    for seat in state.seats:
        side = sides[seat % len(sides)]
        for at, value in enumerate(aims[seat]):
            _add(side, ("aim", at), value)
            # The last points count for more than the first.
            _add(side, ("root", at), sqrt(min(abs(value), _FEW)))
        _add(side, ("out",), seat not in state.alive)
        _add(side, ("turns",), state.extra_turns.count(seat) - state.skips[seat])
    for ahead, seat in enumerate(state.order[state.active][:2]):
        sides[seat % len(sides)]["to go", ahead] = 1.0
    if together:
        sides[0]["to come",] = to_come
    _add_tracks(state, sides, together)
    _add_piles(state, sides, together, to_come)
    _add_field(state, sides, dict(state.rules.words))
    return Position(aims, sides)


def _add(side: Features, name: Hashable, amount: float) -> None:
    if amount:
        side[name] = side.get(name, 0.0) + amount


def _add_tracks(state: State, sides: list[Features], together: bool) -> None:
    for key, values in state.tracks.items():
        track = state.engine.tracks[key]
        if track.words or (track.shared and not together):
            continue
        each = len(values) if track.shared else len(values) // len(state.seats)
        for at, value in enumerate(values):
            side = sides[at // each % len(sides)]
            _add(side, (key, "track"), value)
            _add(side, (key, "spent"), value <= 0)


def _add_piles(state: State, sides: list[Features], together: bool, to_come: float) -> None:
    for key, zone in state.zones.items():
        if zone.shared and together:
            _add(sides[0], (key, "cards"), len(state.piles[key][0]))
        elif not zone.shared:
            for seat, pile in enumerate(state.piles[key]):
                side = sides[seat % len(sides)]
                _add(side, (key, "cards"), len(pile))
                # Under one key, so that drawing or discarding a card does not change its worth.
                for card in pile:
                    side[card.name] = side.get(card.name, 0.0) + to_come
                for card in pile if key == HAND else ():
                    _add(side, (HAND, card.type.name, "type"), 1)


def _add_field(state: State, sides: list[Features], words: Container[str]) -> None:
    for card, stay in state.stays.items():
        side, kind = sides[stay.seat % len(sides)], card.type.name
        _add(side, (FIELD, kind, "type"), 1)
        _add(side, (FIELD, card.name, "name"), 1)
        printed = card.definition.stats
        for stat, value in stay.stats.items():
            if stat in words:
                continue
            _add(side, (kind, stat, "sum"), min(value, 50))
            if value != printed.get(stat) and abs(value) < 5:
                _add(side, (kind, stat, value), 1)
        for name, count in stay.counters.items():
            _add(side, (name, "counters"), min(count, 20))
    for mark in state.marks:
        if mark.rule.startswith(NAMED):
            subject = mark.subject
            seat = subject if isinstance(subject, int) else state.holder(subject)
            _add(sides[seat % len(sides)], (mark.rule, "state"), 1)


class Judge:
    """Says how each player stands: by the game's aims, and by what those have turned out to need.

    A win is worth about 1 more than an even game.
    """

    def __init__(self, together: bool, length: float, scales: Sequence[float]) -> None:
        #: Everyone wins or loses as one.
        self.together = together
        self.length = length
        self._scales = scales
        self.weights: Features = {}

    def look(self, game: Game) -> Position:
        return position_of(game, self.together, self.length)

    def standings(self, position: Position) -> list[float]:
        weights = self.weights
        learnt = [
            sum([amount * weights.get(name, 0.0) for name, amount in side.items()])
            for side in position.features
        ]
        pairs = zip(self.by_aims(position.aims), self._compared(learnt), strict=True)
        return [aimed + extra for aimed, extra in pairs]

    def by_aims(self, aims: list[list[float]]) -> list[float]:
        scores = [sum(map(mul, self._scales, own)) for own in aims]
        return [sum(scores) / len(scores)] if self.together else self._compared(scores)

    def at_the_end(self, game: Game, result: Result | None) -> list[float]:
        """A game that was broken off has no result."""
        winners, seats = result.winners if result else (), game.state.seats
        scores = self.by_aims(aims_of(game))
        if not self.together:
            wins = self._compared([(seat in winners) / max(1, len(winners)) for seat in seats])
            return [score + win for score, win in zip(scores, wins, strict=True)]
        # Holding out is the only progress that a table which always loses can show.
        is_lost = result is not None and result.outcome == "loss"
        lasted = 0.5 * min(game.state.turns_taken / self.length, 1.5) * is_lost
        return [scores[0] + (2 if winners else lasted)]

    def _compared(self, scores: list[float]) -> list[float]:
        mean = 0 if self.together else sum(scores) / len(scores)
        return [score - mean for score in scores]
