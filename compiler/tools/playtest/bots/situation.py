"""All that a bot is given: its choice, masked, and imagined games in which to try answers.

A game can only be copied between moves. To look ahead from the middle of one, the move is acted
out again in an imagined game, from what this player saw of it.
"""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple, Protocol

from cardc.compiler.tools.playtest.bots.budget import Budget
from cardc.runtime.game import Game
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.choices import Answer, Choice, Chooser, Move, Option
from cardc.runtime.kernel.secrets import sees
from cardc.runtime.kernel.state import TooMuchWork
from cardc.runtime.pool import CardPool
from cardc.runtime.rules import DECK, DISCARD, FIELD, HAND, Rules, Seat

#: Imagined coins may fall otherwise than the real ones did, and the move then never gets here.
_ATTEMPTS = 6
#: Acting out a longer move again for each of its choices would take quadratic time.
_LONGEST_MOVE = 40
_MOST_WORK = 5_000


class _Stop(Exception):
    """Leaves a move half made."""


class _Witnessed(NamedTuple):
    """An earlier choice in this move. A picked card that the player did not see is None."""

    seat: Seat
    kind: str
    picked: tuple[Option, ...]


class Rehearsal:
    """An imagined game that leads to the real choice."""

    def __init__(
        self,
        start: Game,
        lead_in: Sequence[Answer],
        places: Sequence[int],
        moves: Sequence[Move] = (),
    ) -> None:
        """If the choice is that of a move, `moves` are the imagined game's."""
        #: The imagined game when the move began.
        self.start = start
        self._lead_in = lead_in
        #: Where each real option is among the imagined ones, or -1.
        self._places = places
        self._moves = moves

    def offers(self, answer: Answer) -> bool:
        return all(self._places[index] >= 0 for index in answer)

    def go_on(self, game: Game, answer: Answer, chooser: Chooser, budget: Budget) -> None:
        """Finish the move in a copy of `start`, with this answer and then those of `chooser`.

        Raises TooMuchWork.
        """
        if self._moves:
            budget.make(game, self._moves[self._places[answer[0]]], chooser)
        else:
            script = [tuple(self._places[index] for index in answer), *reversed(self._lead_in)]
            budget.make(game, None, lambda asked: script.pop() if script else chooser(asked))


class Bot(Protocol):
    #: Whether it imagines games, for which a copy must be kept before every move.
    looks_ahead: bool

    def answer(self, situation: "Situation") -> Answer: ...


def plays_together(game: Game) -> bool:
    """Whether the players win or lose as one."""
    return game.state.engine.cooperative or len(game.state.seats) == 1


class Outline:
    """What a player can tell of a game at a glance, with no need to imagine the rest."""

    def __init__(self, game: Game) -> None:
        self._state = game.state
        self.turns_taken, self.phase, self.mover = (
            game.state.turns_taken,
            game.state.phase,
            game.mover,
        )

    def place_of(self, card: Card, seat: Seat) -> tuple[str, bool]:
        """The zone of a card that is among a player's options, and whether it is theirs."""
        state = self._state
        zone, holder, _ = state.where.get(card) or ("", seat, 0)
        return zone, holder == seat or (zone in state.zones and state.zones[zone].shared)


class Situation:
    """A choice to make. `start` is the real game when the move began, `answers` those since."""

    __slots__ = ("_answers", "_start", "choice")

    def __init__(self, choice: Choice, start: Game, answers: Sequence[Answer]) -> None:
        self.choice = choice.masked()
        self._start = start
        self._answers = answers

    def imagine(self, seed: int) -> Game:
        """The game when the move began, with chance and the hidden cards dealt anew."""
        return self._start.imagine(self.choice.seat, seed)

    @property
    def pool(self) -> CardPool:
        return self._start.state.pool

    @property
    def rules(self) -> Rules:
        return self._start.state.rules

    @property
    def format(self) -> str:
        return next(name for name, rules in self.pool.formats.items() if rules is self.rules)

    @property
    def players(self) -> int:
        return len(self._start.state.seats)

    @property
    def outline(self) -> Outline:
        """As the move began."""
        return Outline(self._start)

    def rehearse(self, seed: int, foreseen: Game | None = None) -> Rehearsal | None:
        """An imagined way to this choice, if one can be found.

        Dealing anew is slow, so a `foreseen` game is used if the player cannot tell it from this.
        """
        choice = self.choice
        if choice.kind == "move":
            is_alike = foreseen and _look_alike(foreseen, self._start, choice.seat)
            game = foreseen if foreseen and is_alike else self.imagine(seed)
            moves = game.moves()
            return Rehearsal(game, (), _places(choice.options, moves), moves)
        if len(self._answers) > _LONGEST_MOVE:
            return None
        try:
            return self._mid_move(seed)
        except TooMuchWork:
            return None

    def is_on_offer(self, card: Card) -> bool:
        """Whether the card of a move lies where players pick theirs from: a market or a pack."""
        state = self._start.state
        zone = state.zones.get(state.where[card][0])
        is_extra = zone is not None and zone.key not in (DECK, HAND, FIELD, DISCARD)
        return zone is not None and is_extra and (zone.shared or zone.seen_by == "owner")

    def _mid_move(self, seed: int) -> Rehearsal | None:
        choice = self.choice
        trail, seen, offered = self._recall()
        rng = Random(seed)
        for attempt in range(_ATTEMPTS):
            # A searched deck shows its cards but not their order, so try first without pinning.
            known = seen | offered if attempt else seen
            game = self._start.imagine(choice.seat, rng.getrandbits(32), known)
            if rehearsal := _act_out(game, trail, choice):
                return rehearsal
        return None

    def _recall(self) -> tuple[list[_Witnessed], set[Card], set[Card]]:
        """What the player saw of this move, the cards now in sight, and those offered to them."""
        seat, game = self.choice.seat, self._start.copy(log=False)
        asked: list[Choice] = []

        def repeat(choice: Choice) -> Answer:
            if len(asked) == len(self._answers):
                raise _Stop
            asked.append(choice.masked())
            return self._answers[len(asked) - 1]

        with suppress(_Stop):
            game.make(None, repeat, _MOST_WORK)
        seen = {
            card
            for card, (zone, _, _) in game.state.where.items()
            if zone in game.state.zones and sees(game.state, seat, card)
        }
        offered = set(_cards(self.choice.options))
        trail = []
        for choice, answer in zip(asked, self._answers, strict=True):
            picked = tuple(choice.options[index] for index in answer)
            if choice.seat == seat:
                offered.update(_cards(choice.options))
            elif choice.kind == "answer" and not picked:
                continue  # That they had an answer to hold back is their secret.
            elif choice.kind == "option" and game.state.engine.secret:
                picked = (None,)  # It may be what a secret track is set to.
            elif choice.kind in ("move", "answer"):
                picked = tuple(map(_as_announced, picked))
                seen.update(_cards(picked))
            else:
                picked = tuple(None if isinstance(o, Card) and o not in seen else o for o in picked)
            trail.append(_Witnessed(choice.seat, choice.kind, picked))
        return trail, seen, offered


def _look_alike(game: Game, real: Game, seat: Seat) -> bool:
    # To compare secret tracks would be to learn whether they were guessed rightly.
    is_open = not real.state.engine.secret and game.turn == real.turn
    return is_open and _looks(game, seat) == _looks(real, seat)


def _looks(game: Game, seat: Seat) -> object:
    """What chance or another player could have changed about a move, as far as a player sees."""
    state = game.state
    piles = [
        pile if zone.seen_by == "all" or (zone.seen_by == "owner" and at == seat) else len(pile)
        for key, zone in state.zones.items()
        if key != FIELD
        for at, pile in enumerate(state.piles[key])
    ]
    field = [
        stay.seat
        if stay.face_down and stay.seat != seat
        else (card, stay.seat, stay.stats, stay.counters, stay.spent)
        for card, stay in state.stays.items()
    ]
    clock = state.phase, state.movers, state.skips, state.extra_turns, state.direction
    return piles, field, clock, state.tracks, len(state.marks), len(state.later), len(state.history)


def _act_out(start: Game, trail: Sequence[_Witnessed], goal: Choice) -> Rehearsal | None:
    to_come = list(reversed(trail))
    lead_in: list[Answer] = []
    reached: list[Rehearsal] = []

    def follow(choice: Choice) -> Answer:
        choice = choice.masked()
        answer = None
        if to_come and (choice.seat, choice.kind) == to_come[-1][:2]:
            answer = _same_answer(choice, to_come[-1].picked)
        if answer is not None:
            to_come.pop()
        elif choice.seat != goal.seat and choice.kind == "answer":
            answer = ()
        else:
            if not to_come and _terms(choice) == _terms(goal):
                places = _places(goal.options, choice.options)
                if -1 not in places:
                    reached.append(Rehearsal(start, lead_in, places))
            raise _Stop
        lead_in.append(answer)
        return answer

    with suppress(_Stop):
        start.copy().make(None, follow, _MOST_WORK)
    return reached[0] if reached else None


def _terms(choice: Choice) -> Hashable:
    return choice.seat, choice.kind, choice.purpose, choice.fewest, choice.most, choice.price


def _same_answer(choice: Choice, picked: Sequence[Option]) -> Answer | None:
    if choice.kind == "move" and picked[0] == Move("play face down"):
        places = _places(picked, [_as_announced(option) for option in choice.options])
    else:
        places = _places(picked, choice.options)
        # Any card will do for one that was not seen.
        spare = (index for index in range(len(choice.options)) if index not in places)
        places = [
            next(spare, -1) if option is None and place < 0 else place
            for option, place in zip(picked, places, strict=True)
        ]
    return tuple(places) if choice.allows(places) else None


def _as_announced(option: Option) -> Option:
    is_secret = isinstance(option, Move) and option.kind == "play face down"
    return Move("play face down") if is_secret else option


def _places(wanted: Sequence[Option], among: Sequence[Option]) -> Sequence[int]:
    if wanted == among:
        return range(len(wanted))
    free: dict[Hashable, list[int]] = {}
    for index in reversed(range(len(among))):
        free.setdefault(_identity(among[index]), []).append(index)
    return [(free.get(_identity(option)) or [-1]).pop() for option in wanted]


def _identity(option: Option) -> Hashable:
    # A token made during the move is a new object each time that the move is acted out.
    return (option.id, option.name) if isinstance(option, Card) else option


def _cards(options: Sequence[Option]) -> Iterator[Card]:
    for option in options:
        named = (option.card, *option.picks) if isinstance(option, Move) else (option,)
        yield from (card for card in named if isinstance(card, Card))
