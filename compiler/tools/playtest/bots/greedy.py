"""A bot that tries each answer in an imagined game, and gives the one that leaves it best off."""

from collections import Counter
from collections.abc import Hashable, Sequence
from random import Random
from typing import NamedTuple, cast

from cardc.compiler.tools.playtest.bots.appraisal import WIN, appraise
from cardc.compiler.tools.playtest.bots.budget import Budget
from cardc.compiler.tools.playtest.bots.instinct import (
    MOST_MOVES_IN_A_TURN,
    MOST_REPEATS,
    ROUTINE,
    candidates,
    instinct,
    likeness,
)
from cardc.compiler.tools.playtest.bots.situation import Rehearsal, Situation
from cardc.compiler.tools.playtest.bots.worth import Scale, scale_of
from cardc.runtime.assembly import Position
from cardc.runtime.blocks.battles import is_forced
from cardc.runtime.game import Game
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.choices import Answer, Choice, Move
from cardc.runtime.kernel.state import TooMuchWork

_ATTACKS = ("attack",)
_PLAYS = ("play", "activate", "use", "use from hand")
_USUAL = (*_PLAYS, *_ATTACKS, "play face down")
_ARRIVALS = {"play", "summon"}
_MOST_MOVES_TRIED = 40
#: How many of the choices that follow an answer are searched. Instinct answers the rest.
_CHOICES_SEARCHED = 3
#: Tips an even trade, such as a card that only replaces itself, towards playing it.
_EAGERNESS = 0.1
#: By how much a card with an effect may be expected to beat its best gain of earlier turns.
_HOPE = 0.6
_NOTHING = 1e-6


class _Line(NamedTuple):
    """An answer, the bot's own choices that follow it with their answers, and the outcome."""

    score: float
    answer: Answer
    plan: list[tuple[Choice, Answer]]
    game: Game | None = None
    #: The moves that have been tried from there.
    sequels: "dict[Move, _Line] | None" = None


class _Gains:
    """What each kind of move can be expected to gain at most, from when it was tried before."""

    def __init__(self) -> None:
        #: For cards that stay, which wait in a hand and would be tried anew in every turn.
        self._records: dict[Hashable, float] = {}
        self.at_most: dict[Hashable, float] = {}

    def begin_turn(self) -> None:
        self.at_most = self._records.copy()

    def note(self, like: Hashable, move: Move, gain: float) -> None:
        self.at_most[like] = gain
        if move.kind == "play" and move.card and move.card.definition.stays:
            hope = 0 if _only_arrives(move.card) else _HOPE
            self._records[like] = max(gain + hope, self._records.get(like, -WIN))


def _only_arrives(card: Card) -> bool:
    """Whether it does nothing at once, and so is worth much the same in every turn."""
    kit = card.kit
    is_busy = kit.on_play or kit.play_costs or kit.activated or kit.standing
    return not is_busy and _ARRIVALS.isdisjoint(kit.triggers)


class GreedyBot:
    looks_ahead = True

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._scale: Scale | None = None
        self._plan: list[tuple[Choice, Answer]] = []
        self._budget = Budget()
        self._turn = -1
        self._made: Counter[Move] = Counter()
        self._gains = _Gains()
        #: The kind of its last move in this turn.
        self._last = ""
        #: What it expected of its last answer, which serves again if things went that way.
        self._foreseen: _Line | None = None

    def answer(self, situation: Situation) -> Answer:
        choice = situation.choice
        if self._plan and self._plan[0][0] == choice:
            return self._plan.pop(0)[1]
        foreseen, self._plan, self._foreseen = self._foreseen, [], None
        if len(choice.options) == choice.fewest == choice.most:
            return tuple(range(choice.most))
        if not self._budget.allow(choice):
            return choice.random_answer(self._rng)
        seed = self._rng.getrandbits(32)
        if self._scale is None:
            self._scale = scale_of(situation.pool, situation.rules)
        is_hand_limit = choice.purpose == "discard" and choice.source is None
        if is_hand_limit or choice.kind in ROUTINE:
            self._foreseen = foreseen
            return instinct(choice, self._scale)
        rehearsal = situation.rehearse(seed, foreseen and foreseen.game)
        if rehearsal is None:
            return instinct(choice, self._scale)
        search = _Search(rehearsal, choice.seat, self._scale, self._budget, foreseen)
        if choice.kind == "move":
            line = self._move(search, cast(Sequence[Move], choice.options))
        else:
            answers = candidates(choice, search.state, self._scale)
            line = max(map(search.best_line, answers), key=lambda line: line.score)
        self._plan, self._foreseen = line.plan, line
        return line.answer

    def _move(self, search: "_Search", moves: Sequence[Move]) -> _Line:
        if search.state.turn != self._turn:
            self._turn, self._made, self._last = search.state.turn, Counter(), ""
            self._gains.begin_turn()
        line, gains, made = None, self._gains, self._made
        if made.total() < MOST_MOVES_IN_A_TURN:
            fresh = dict(enumerate(moves))
            if made.total() >= MOST_REPEATS:
                fresh = {i: move for i, move in fresh.items() if made[move] < MOST_REPEATS}
            is_attacking, has_played = self._last == "attack", self._last == "play face down"
            # Plays come before attacks, which they strengthen, and which may rule them out.
            line = (
                (search.best_move(fresh, _ATTACKS, gains) if is_attacking else None)
                or (None if has_played else search.best_move(fresh, _PLAYS, gains))
                or _set_face_down(fresh, search.state)
                or (None if is_attacking else search.best_move(fresh, _ATTACKS, gains))
                or search.best_move(fresh, _own_kinds(moves), gains)
            )
        if line is None:
            # The last move ends the turn, unless a card must attack first.
            forced = [i for i, move in enumerate(moves) if is_forced(search.state, move)]
            line = _Line(0, (forced[0] if forced else len(moves) - 1,), [])
        made[moves[line.answer[0]]] += 1
        self._last = moves[line.answer[0]].kind
        return line


def _own_kinds(moves: Sequence[Move]) -> tuple[str, ...]:
    """The names of a rulebook's moves."""
    return tuple({move.kind for move in moves if move.kind not in _USUAL and not move.passes})


def _set_face_down(moves: dict[int, Move], state: Position) -> _Line | None:
    """A card with no use now may have one as an answer, if it takes no place that others need."""
    is_free = state.rules.turn.field_limit is None
    for index, move in moves.items():
        if move.kind == "play face down" and move.card and (is_free or move.card.definition.waits):
            return _Line(0, (index,), [])
    return None


class _Search:
    """Tries answers to one choice. All that it reads is imagined."""

    def __init__(
        self, rehearsal: Rehearsal, seat: int, scale: Scale, budget: Budget, before: _Line | None
    ) -> None:
        """If the line `before` has led to this very game, what it found is not sought again."""
        self.state = rehearsal.start.state
        self._rehearsal = rehearsal
        self._seat = seat
        self._scale = scale
        self._budget = budget
        self._now: float | None = None
        self._tried: dict[Move, _Line] = {}
        if before and before.game is rehearsal.start and before.sequels is not None:
            self._now, self._tried = before.score, before.sequels

    def best_move(
        self, moves: dict[int, Move], kinds: tuple[str, ...], gains: _Gains
    ) -> _Line | None:
        """The move of these kinds that gains most, if any gains.

        A move seldom gains more than it did before, so those are tried best first, until the
        rest could not catch up.
        """
        distinct: dict[Hashable, int] = {}
        for index, move in moves.items():
            if move.kind in kinds and self._rehearsal.offers((index,)):
                distinct.setdefault(likeness(move, self.state), index)
        if not distinct:
            return None
        if self._now is None:
            self._now = appraise(self.state, self._seat, self._scale)
        sample = list(distinct)[:: -(-len(distinct) // _MOST_MOVES_TRIED)]
        best, most = None, _NOTHING
        for like in sorted(sample, key=lambda like: -gains.at_most.get(like, WIN)):
            if best and gains.at_most.get(like, WIN) <= most + _NOTHING:
                break
            move, answer = moves[distinct[like]], (distinct[like],)
            if self._tried and move in self._tried:
                line = self._tried[move]._replace(answer=answer)
            else:
                line = self.best_line(answer)
            if move.kind == "use" and line.game:
                self._tried[move] = line
            score = self._with_first_use(move, line)
            score += _EAGERNESS * (move.kind in ("play", "activate") or bool(move.picks))
            gain = score - self._now
            gains.note(like, move, gain)
            if gain > most:
                best, most = line, gain
            if score >= WIN or self._budget.left <= 0:
                break
        return best

    def _with_first_use(self, move: Move, line: _Line) -> float:
        """A card that is played for its ability is judged with that ability used."""
        card, game = move.card, line.game
        if move.kind != "play" or not (card and card.definition.kit.activated and game):
            return line.score
        if game.result or game.state.active != self._seat:
            return line.score
        moves = game.moves()
        rehearsal = Rehearsal(game, (), range(len(moves)), moves)
        search = _Search(rehearsal, self._seat, self._scale, self._budget, line)
        own = {index: each for index, each in enumerate(moves) if each.card is card}
        use = search.best_move(own, ("use",), _Gains())
        return (use or line).score

    def best_line(self, answer: Answer) -> _Line:
        """Improves the choices that follow an answer one at a time, earliest first."""
        best = self._try(answer, [])
        searched = at = 0
        while at < len(best.plan) and searched < _CHOICES_SEARCHED and self._budget.left > 0:
            settled = [given for _, given in best.plan[:at]]
            choice = best.plan[at][0]
            is_open = len(choice.options) > choice.fewest
            others = candidates(choice, self.state, self._scale)[1:] if is_open else []
            for other in others:
                line = self._try(answer, [*settled, other])
                if line.score > best.score + _NOTHING:
                    best = line
            searched += bool(others)
            at += 1
        return best

    def _try(self, answer: Answer, following: list[Answer]) -> _Line:
        plan: list[tuple[Choice, Answer]] = []

        def choose(choice: Choice) -> Answer:
            choice = choice.masked()
            if choice.seat != self._seat:
                return instinct(choice, self._scale)
            is_set = len(plan) < len(following)
            plan.append((choice, following[len(plan)] if is_set else instinct(choice, self._scale)))
            return plan[-1][1]

        game = self._rehearsal.start.copy()
        try:
            self._rehearsal.go_on(game, answer, choose, self._budget)
        except TooMuchWork:
            return _Line(-WIN, answer, [])
        return _Line(appraise(game.state, self._seat, self._scale), answer, plan, game, {})
