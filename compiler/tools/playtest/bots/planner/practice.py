"""Learns a game by playing it against itself, for a fixed number of steps and from fixed seeds.

Each round fits the judge to how its games turned out, then strengthens the habits after which
the judge's opinion rose.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from random import Random
from statistics import fmean, pstdev
from typing import NamedTuple

from cardc.compiler.tools.playtest.bots.planner.fitting import fit
from cardc.compiler.tools.playtest.bots.planner.habits import (
    WAY_TO_PAY,
    Habits,
    Sign,
    by_chance,
    signs_of,
)
from cardc.compiler.tools.playtest.bots.planner.position import (
    Features,
    Judge,
    Position,
    aims_of,
    doubt,
)
from cardc.compiler.tools.playtest.bots.situation import Outline, plays_together
from cardc.compiler.tools.playtest.seating import arrange, shares_a_deck
from cardc.runtime import CardPool, Choice, Game, Move
from cardc.runtime.kernel.choices import Answer
from cardc.runtime.kernel.state import TooMuchWork
from cardc.runtime.rules import HAND

_ROUNDS = 4
_STEPS_IN_A_ROUND = 4_000
#: A step counts once more for each so much of the runtime's work that it takes.
_WORK_IN_A_STEP = 100
_MOST_WORK_IN_A_STEP = 10_000
_LONGEST_GAME = 2_000
#: A turn with more moves than this is judged in parts, and a habit then gives way to passing.
LONG_TURN = 40
_MOST_ROWS = 1_500
#: How much of a later turn's surprise is put down to this one.
_CARRIED = 0.7


class Experience(NamedTuple):
    habits: Habits
    judge: Judge
    #: How many turns ahead a move shows what it has done.
    horizon: int
    #: How much the judge's opinion usually moves in a turn.
    swing: float


class _Given(NamedTuple):
    seat: int
    kind: str
    signs: list[Sign]
    answer: Answer
    is_from_hand: bool


class _Played(NamedTuple):
    game: Game
    steps: int
    #: At the start of each turn, and the answers that followed.
    positions: list[Position]
    answers: list[list[_Given]]


@lru_cache(maxsize=4)
def experience_of(pool: CardPool, format: str, players: int) -> Experience:
    rng, habits = Random(0), Habits(pool)
    deals = _deals(pool, format, players, rng)
    first = _round(deals, habits, Judge(False, 1, ()), rng, _STEPS_IN_A_ROUND // 3)
    habits.free = _free_moves(first)
    habits.learn()
    judge = _first_judge([each.game for each in first])
    turns = sum(each.game.state.turns_taken + 1 for each in first)
    decisions = sum(len(turn) for each in first for turn in each.answers)
    rows: list[Features] = []
    targets: list[float] = []
    swing = 1.0
    for _ in range(_ROUNDS):
        games = _round(deals, habits, judge, rng, _STEPS_IN_A_ROUND)
        for played in games:
            for position, outlook, _ in _outlooks(played, judge):
                side = rng.randrange(len(outlook))
                rows.append(_against_the_rest(position.features, side))
                targets.append(outlook[side] - judge.by_aims(position.aims)[side])
        del rows[:-_MOST_ROWS], targets[:-_MOST_ROWS]
        judge.weights = fit(rows, targets, judge.weights, doubt)
        swing = _improve(habits, games, judge)
    # A turn of one decision shows little until the others have replied.
    return Experience(habits, judge, 1 if decisions >= 2 * turns else players, swing)


def _deals(pool: CardPool, format: str, players: int, rng: Random) -> Iterator[Game]:
    seating = arrange(pool, (), format, players)
    count = 1 if shares_a_deck(pool.formats[format]) else players
    while True:
        decks = tuple(rng.choices(seating.decks, k=count))
        yield seating._replace(decks=decks).deal(pool, rng.getrandbits(32), log=False)


def _free_moves(games: Sequence[_Played]) -> set[str]:
    tries: Counter[str] = Counter()
    harmless: Counter[str] = Counter()
    for played in games:
        for turn in played.answers:
            moves = [each for each in turn if each.kind == "move"]
            for made, following in pairwise([*moves, None]):
                if made and made.is_from_hand:
                    verb = made.signs[made.answer[0]][0]
                    others = Counter(sign for sign in made.signs if sign[0] == verb)
                    others[made.signs[made.answer[0]]] -= 1
                    if others.total():
                        tries[verb] += 1
                        harmless[verb] += bool(following and others <= Counter(following.signs))
    return {verb for verb, count in tries.items() if harmless[verb] > 0.8 * count > 10}


def _first_judge(games: Sequence[Game]) -> Judge:
    together = plays_together(games[0])
    ends = [own for game in games for own in aims_of(game)]
    # Each aim by how much it varies, and all of them together about as much as a win.
    scales = [0.5 / max(1.0, pstdev(values)) / len(ends[0]) for values in zip(*ends, strict=True)]
    if together:
        # A table that always loses ends with its aim at the same place every time.
        scales = [min(scale, 0.15) for scale in scales]
    return Judge(together, fmean(game.state.turns_taken + 1 for game in games), scales)


def _round(
    deals: Iterator[Game], habits: Habits, judge: Judge, rng: Random, steps: int
) -> list[_Played]:
    games = []
    while steps > 0:
        games.append(_play(next(deals), habits, judge, rng))
        steps -= games[-1].steps
    return games


def _play(game: Game, habits: Habits, judge: Judge, rng: Random) -> _Played:
    positions: list[Position] = []
    answers: list[list[_Given]] = [[]]
    state, steps = game.state, 10

    def choose(choice: Choice) -> Answer:
        if len(choice.options) == choice.fewest == 1:
            return (0,)
        signs = signs_of(choice.masked(), Outline(game), judge.length)
        answer = by_chance(choice, habits.strengths(signs), rng)
        if not (choice.price or choice.kind == WAY_TO_PAY):
            move = choice.options[answer[0]] if choice.kind == "move" else None
            is_held = isinstance(move, Move) and move.card in state.piles[HAND][choice.seat]
            answers[-1].append(_Given(choice.seat, choice.kind, signs, answer, is_held))
        return answer

    game.step(choose)
    answers, turn, moves = [], -1, 0
    with suppress(TooMuchWork):
        while game.result is None and steps < _LONGEST_GAME:
            moves = moves + 1 if turn == state.turns_taken else 0
            if not moves % LONG_TURN:
                turn = state.turns_taken
                positions.append(judge.look(game))
                answers.append([])
            legal, work = game.moves(), state.work
            if moves > LONG_TURN and legal[-1].passes and rng.random() < 0.2:
                move = legal[-1]
            else:
                move = legal[choose(Choice(state.movers[0], "move", legal))[0]]
            try:
                game.make(move, choose, _MOST_WORK_IN_A_STEP)
            finally:
                steps += 1 + (state.work - work + len(legal)) // _WORK_IN_A_STEP
    return _Played(game, steps, positions, answers)


def _outlooks(played: _Played, judge: Judge) -> list[tuple[Position, list[float], list[float]]]:
    """Each position, what came of it for each side, and what the judge thought of it."""
    outlook, found = judge.at_the_end(played.game, played.game.result), []
    for position in reversed(played.positions):
        thought = judge.standings(position)
        found.append((position, outlook, thought))
        pairs = zip(outlook, thought, strict=True)
        outlook = [_CARRIED * later + (1 - _CARRIED) * now for later, now in pairs]
    return found[::-1]


def _against_the_rest(sides: Sequence[Features], side: int) -> Features:
    if len(sides) == 1:
        return sides[0]
    row = dict(sides[side])
    for each in sides:
        for name, amount in each.items():
            row[name] = row.get(name, 0.0) - amount / len(sides)
    return {name: amount for name, amount in row.items() if abs(amount) > 1e-9}


def _improve(habits: Habits, games: Sequence[_Played], judge: Judge) -> float:
    """Returns the usual size of a turn's surprise."""
    gains = [
        (signs, answer, outlook[seat % len(outlook)] - thought[seat % len(outlook)])
        for played in games
        for (_, outlook, thought), turn in zip(
            _outlooks(played, judge), played.answers, strict=True
        )
        for seat, _, signs, answer, _ in turn
    ]
    swing = (fmean([gain * gain for _, _, gain in gains] or [0]) ** 0.5) or 1.0
    for signs, answer, gain in gains:
        habits.credit(signs, answer, gain / swing)
    habits.learn()
    return float(swing)
