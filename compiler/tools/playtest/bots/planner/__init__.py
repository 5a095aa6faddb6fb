"""A bot for any game: it practises first, then plays each likely answer on to the turn's end."""

from collections import Counter
from collections.abc import Hashable, Sequence
from heapq import nlargest
from itertools import islice
from math import inf, log
from random import Random

from cardc.compiler.tools.playtest.bots.budget import Budget
from cardc.compiler.tools.playtest.bots.instinct import (
    MOST_MOVES_IN_A_TURN,
    MOST_REPEATS,
    ORDERING,
    likeness,
)
from cardc.compiler.tools.playtest.bots.planner.habits import WAY_TO_PAY, signs_of, strongest
from cardc.compiler.tools.playtest.bots.planner.practice import (
    LONG_TURN,
    Experience,
    experience_of,
)
from cardc.compiler.tools.playtest.bots.situation import Outline, Rehearsal, Situation
from cardc.runtime import Choice, Game, Move
from cardc.runtime.kernel.choices import Answer
from cardc.runtime.kernel.state import TooMuchWork

#: The budget for one decision. The answer in hand is still played to its end.
_STEPS = 24
_MOST_DEALS = 4
#: An answer whose habit is weaker than this share of the strongest is not tried.
_UNLIKELY = 0.02
#: How much a habit counts beside what the look-ahead shows, in the judge's usual swings.
_TRUST = 0.04
#: A game that is over is surer than any opinion.
_CERTAINTY = 3.0
#: In a turn with more moves than this, an answer that would come later anyway is not tried first.
_SHORT_TURN = 4


class PlannerBot:
    looks_ahead = True

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._budget = Budget()
        self._is_free = False
        self._turn = -1
        self._made: Counter[object] = Counter()

    def answer(self, situation: Situation) -> Answer:
        choice = situation.choice
        if len(choice.options) == choice.fewest == choice.most:
            return tuple(range(choice.most))
        if choice.price or choice.kind == WAY_TO_PAY:
            return strongest(choice, ())
        if not self._budget.allow(choice):
            return choice.random_answer(self._rng)
        known = experience_of(situation.pool, situation.format, situation.players)
        signs = signs_of(choice, situation.outline, known.judge.length)
        strengths = known.habits.strengths(signs)
        if choice.kind == "move":
            self._tire(choice, situation.outline.turns_taken, strengths)
        answer = strongest(choice, strengths)
        if choice.kind in ("move", "answer"):
            self._is_free = choice.kind == "move" and signs[answer[0]][0] in known.habits.free
        # A move that rules out no other needs no thought, and leaves too much to look ahead to.
        rivals = nlargest(2, strengths)
        # Putting cards in order takes many choices, and seldom matters.
        is_routine = choice.purpose == ORDERING or (
            self._is_free and choice.seat == situation.outline.mover
        )
        if not is_routine and rivals[-1] >= _UNLIKELY * rivals[0]:
            answer = self._best(situation, strengths, known)
        if choice.kind == "move":
            self._made[choice.options[answer[0]]] += 1
        return answer

    def _tire(self, choice: Choice, turn: int, strengths: list[float]) -> None:
        """A free move that seems good would otherwise be made for ever."""
        if turn != self._turn:
            self._turn, self._made = turn, Counter()
        is_late = self._made.total() >= MOST_MOVES_IN_A_TURN
        for at, move in enumerate(choice.options):
            is_stale = is_late or self._made[move] >= MOST_REPEATS
            if is_stale and isinstance(move, Move) and not move.passes:
                strengths[at] *= 1e-12

    def _best(
        self,
        situation: Situation,
        strengths: Sequence[float],
        known: Experience,
    ) -> Answer:
        first = strongest(situation.choice, strengths)
        rehearsal = situation.rehearse(self._rng.getrandbits(32))
        if rehearsal is None:
            return first
        answers = _likely(situation.choice, rehearsal.start, strengths)
        if len(answers) == 1:
            return first
        search = _Search(situation.choice, known, self._budget)
        scores = search.first_scores(rehearsal, list(answers))
        deals = 1
        # What others reply depends on cards that cannot be seen, so one deal proves little.
        while known.horizon > 1 and deals < _MOST_DEALS and search.steps < _STEPS and scores:
            again = situation.rehearse(self._rng.getrandbits(32))
            if again is None or not all(map(again.offers, scores)):
                break
            scores = {each: score + search.score(again, each) for each, score in scores.items()}
            deals += 1

        def worth(answer: Answer) -> float:
            return scores[answer] / deals + _TRUST * known.swing * log(answers[answer])

        return max(scores, key=worth) if scores else first


def _likely(choice: Choice, start: Game, strengths: Sequence[float]) -> dict[Answer, float]:
    """Answers with the strength of their habits, strongest first and no two alike."""
    state, first = start.state, strongest(choice, strengths)
    if choice.most > 1:
        others = islice(choice.answers(lambda option: likeness(option, state)), 8)
        return {first: 1.0} | {each: 0.5 for each in others if sorted(each) != sorted(first)}
    floor, count = _UNLIKELY * max(strengths), len(choice.options)
    distinct: dict[Hashable, tuple[Answer, float]] = {}
    for at in sorted(range(len(strengths)), key=strengths.__getitem__, reverse=True):
        if strengths[at] >= floor:
            kind = likeness(choice.options[at], state) if at < count else ()
            distinct.setdefault(kind, ((at,) if at < count else (), strengths[at]))
    return dict(distinct.values())


class _Search:
    """Plays on by habit after an answer. All that it reads is imagined."""

    def __init__(self, choice: Choice, known: Experience, budget: Budget) -> None:
        self._budget = budget
        self._choice = choice
        self._known = known
        self.steps = 0
        #: The moves that followed the last answer tried.
        self._line: list[Move] = []

    def first_scores(self, rehearsal: Rehearsal, answers: Sequence[Answer]) -> dict[Answer, float]:
        scores: dict[Answer, float] = {}
        anyway: set[Hashable] = set()
        state, options = rehearsal.start.state, self._choice.options
        for answer in filter(rehearsal.offers, answers):
            if self.steps >= _STEPS and len(scores) > 1:
                break
            if anyway and answer and likeness(options[answer[0]], state) in anyway:
                continue
            scores[answer] = self.score(rehearsal, answer)
            if len(scores) == 1 and len(self._line) >= _SHORT_TURN and self._choice.kind == "move":
                anyway = {likeness(move, state) for move in self._line if not move.passes}
        return scores

    def score(self, rehearsal: Rehearsal, answer: Answer) -> float:
        habits, judge, horizon, _ = self._known
        game, seat = rehearsal.start.copy(), self._choice.seat
        state = game.state
        goal = state.turns_taken + horizon
        self._line = []

        def choose(choice: Choice) -> Answer:
            if len(choice.options) == choice.fewest == 1:
                return (0,)
            return strongest(
                choice, habits.strengths(signs_of(choice.masked(), Outline(game), judge.length))
            )

        try:
            rehearsal.go_on(game, answer, choose, self._budget)
            for moves in range(LONG_TURN):
                self.steps += 1
                if game.result or state.turns_taken >= goal:
                    break
                legal, mover = game.moves(), state.movers[0]
                is_weary = 2 * moves > LONG_TURN and legal[-1].passes
                move = legal[-1 if is_weary else choose(Choice(mover, "move", legal))[0]]
                if mover == seat:
                    self._line.append(move)
                self._budget.make(game, move, choose)
        except TooMuchWork:
            self.steps += _STEPS
            return -inf
        side = 0 if judge.together else seat
        if game.result is None:
            return judge.standings(judge.look(game))[side]
        won = (seat in game.result.winners) - (game.result.outcome != "draw") / 2
        return judge.at_the_end(game, game.result)[side] + _CERTAINTY * won
