"""Plays by a game's own rulebook: its set-up, phases, moves, answers and endings."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from cardc.runtime.effects.asking import Asking
from cardc.runtime.effects.query import Query
from cardc.runtime.effects.rulebook import Action, Answers, Ending, Phase, Rulebook
from cardc.runtime.effects.waiting import cause_of, was_cancelled
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.choices import PASS, Choice, Move, Value
from cardc.runtime.kernel.engine import Engine, Period, Provider
from cardc.runtime.kernel.events import emit, is_ready, run
from cardc.runtime.kernel.loop import come_to_rest
from cardc.runtime.kernel.records import NO_EVENT, Event, Subject, record
from cardc.runtime.kernel.secrets import note, sees
from cardc.runtime.kernel.settling import resolve_triggers, settle
from cardc.runtime.kernel.standing import has
from cardc.runtime.kernel.state import MOMENT, State
from cardc.runtime.kernel.terms import PHASE_IS_OVER, TURN_IS_OVER, Seat
from cardc.runtime.pool import CardPool
from cardc.runtime.rules import Rules


def install(engine: Engine, pool: CardPool, rules: Rules) -> None:
    book = pool.rulebook or Rulebook()
    engine.ranking, engine.cooperative = book.ranking, book.cooperative
    engine.has_rulebook, engine.ways_to_pay = True, book.ways_to_pay
    engine.priced = "" if engine.bank.charges else book.cost
    engine.listen("set up", partial(_set_up, book))
    if book.phases:
        engine.phases = [_Phase(engine, phase) for phase in book.phases]
        engine.heard |= {"round start", "round end"}
    engine.stacks = bool(book.phases or book.answers)
    if book.answers:
        engine.listen("answer", partial(_take_answers, book.answers))
    engine.watches_piles |= bool(book.endings)
    for ending in book.endings:
        if ending.at_once:
            engine.endings.append(partial(_look_at, ending))
        else:
            engine.listen("rest", partial(_look_at_rest, ending))


def _set_up(book: Rulebook, state: State, _: Event) -> None:
    for step in book.setup:
        run(state, step, None, state.active)
        resolve_triggers(state)


def _look_at(ending: Ending, state: State) -> None:
    # Those who win or lose by the same change do so together.
    state.held += 1
    for seat in state.order[state.active] if ending.each_player else [state.active]:
        if Query(state, None, seat)._can(ending.ready):
            run(state, ending, None, seat)
    state.held -= 1


def _look_at_rest(ending: Ending, state: State, _: Event) -> None:
    _look_at(ending, state)
    resolve_triggers(state)


def _call(state: State, seat: Seat, event: Event, method: Callable[..., None], *picks: Any) -> None:
    ctx = state.engine.context(state, None, seat, event, None)
    assert isinstance(ctx, Asking)
    method(ctx, *picks)
    ctx._shuffle_decks_seen()


class _Moves(Provider):
    def __init__(self, action: Action, last_resorts: Sequence[str] = ()) -> None:
        super().__init__([action.name])
        self.action, self._last_resorts = action, last_resorts

    def offer(self, state: State, seat: Seat, moves: list[Move]) -> bool:
        if not self.action.is_last_resort or all(m.kind in self._last_resorts for m in moves):
            moves += self.ways(state, seat, NO_EVENT)
        return False

    def ways(self, state: State, seat: Seat, event: Event) -> list[Move]:
        action = self.action
        most = action.per_turn
        if most is not None and state.used.get((action.name, seat), 0) >= most:
            return []
        moves = []
        for picks in action.options(Query(state, None, seat, event)):
            if action.word and _is_forbidden(state, seat, action.word, picks):
                continue
            card: Card | None = None
            target: Subject | None = None
            for each in picks:
                if card is None and isinstance(each, Card):
                    card = each
                elif target is None and not isinstance(each, Value):
                    target = each
            move: Move = record(Move, (action.name, card, target, 0))
            move.picks = picks
            moves.append(move)
        state.work += len(moves)
        return moves

    def make(self, state: State, seat: Seat, move: Move) -> None:
        self.answer(state, seat, move, NO_EVENT)

    def answer(self, state: State, seat: Seat, move: Move, event: Event) -> None:
        state.used[move.kind, seat] = state.used.get((move.kind, seat), 0) + 1
        target = move.target
        other, victim = (target, None) if isinstance(target, Card) else (None, target)
        words = ", ".join([each.text for each in move.picks if isinstance(each, Value)])
        made = Event("make", seat, other, move.card, victim, detail=move.kind)
        made.word = words
        emit(state, [made])
        if self.action.word:
            doer, others = _roles(state, seat, move.picks)
            done_to = next((each for each in others if isinstance(each, Card)), doer)
            emit(state, [Event("deed", seat, doer, done_to, victim, detail=self.action.word)])
        _call(state, seat, event, self.action.resolve, *move.picks)


def _roles(state: State, seat: Seat, picks: Sequence[Any]) -> tuple[Card | None, list[Any]]:
    """A card on the mover's own field makes the move. It is made on the other picks."""
    cards = [each for each in picks if isinstance(each, Card) and each in state.stays]
    doer = next((card for card in cards if state.holder(card) == seat), None)
    return doer, [each for each in picks if each is not doer and not isinstance(each, Value)]


def _is_forbidden(state: State, seat: Seat, word: str, picks: Sequence[Any]) -> bool:
    doer, others = _roles(state, seat, picks)
    barred = f"cannot make {word}"
    if has(state, seat, barred) or (doer is not None and has(state, doer, barred)):
        return True
    return any(has(state, each, f"cannot suffer {word}") for each in others)


class _Phase(Period):
    def __init__(self, engine: Engine, phase: Phase) -> None:
        last = [m for m in phase.moves if isinstance(m, Action) and m.is_last_resort]
        moves = [m for m in phase.moves if m not in last]
        providers = [engine.providers[m] if isinstance(m, str) else _Moves(m) for m in moves]
        providers += [_Moves(action, [each.name for each in last]) for action in last]
        super().__init__(phase.name, providers, PASS)
        self.phase, self.must = phase, phase.must

    def enter(self, state: State) -> list[Seat]:
        seat, phase = state.active, self.phase
        state.touch(MOMENT)
        come_to_rest(state)
        if seat not in state.alive or not is_ready(state, phase.ready, None, seat):
            state.in_phase = False
            return []
        state.reset_tracks("each phase")
        emit(state, [Event("phase", seat, detail=self.name)])
        resolve_triggers(state)
        run(state, phase, None, seat)
        come_to_rest(state)
        is_cut_short = TURN_IS_OVER in state.used or PHASE_IS_OVER in state.used
        return [] if is_cut_short or self.is_over(state) else self.movers(state)

    def movers(self, state: State) -> list[Seat]:
        if not self.providers:
            return []
        seats = dict.fromkeys(self.phase.players(Query(state, None, state.active)))
        return [seat for seat in seats if seat in state.alive and self.limit(state, seat) != 0]

    def limit(self, state: State, seat: Seat) -> int | None:
        return self.phase.limit(Query(state, None, seat))

    def hidden_in(self, state: State, seat: Seat, moves: list[Move]) -> frozenset[Card]:
        return _hidden_in(state, seat, moves)

    def take(self, state: State, seat: Seat, move: Move) -> None:
        if self.phase.order == "at once":
            state.committed.append((state.movers.pop(0), move))
            if state.movers:
                return
            self._make_committed(state)
        elif self._make(state, seat, move):
            self._hand_on(state, seat)
        else:
            self._pass_on(state, seat)
        self.drop_movers(state)

    def _make(self, state: State, seat: Seat, move: Move) -> bool:
        """False if the move passes."""
        provider = self.makers.get(move.kind)
        if provider is None:
            note(state, Event("pass", seat, detail=self.name))
            return False
        provider.make(state, seat, move)
        come_to_rest(state)
        return True

    def _has_more(self, state: State, seat: Seat) -> bool:
        """Count a move, and say whether its player has another."""
        most = self.limit(state, seat)
        if most is None:
            return True
        state.moved.append(seat)
        return state.moved.count(seat) < most

    def _hand_on(self, state: State, seat: Seat) -> None:
        state.passes = 0
        if not self._has_more(state, seat):
            del state.movers[0]
        elif self.phase.order != "in turn":
            state.movers.append(state.movers.pop(0))

    def _pass_on(self, state: State, seat: Seat) -> None:
        del state.movers[0]
        if self.phase.order == "alternating":
            state.passes += 1
            state.movers = [*state.movers, seat] if state.passes <= len(state.movers) else []

    def _make_committed(self, state: State) -> None:
        """Make the secret moves that are still legal, in turn order. Some then pick again."""
        picked, state.committed = dict(state.committed), []
        for seat in state.order[state.active]:
            move = picked.get(seat)
            is_legal = seat in state.alive and move in self.moves(state, seat)
            if move and is_legal and self._make(state, seat, move):
                state.movers += [seat] * self._has_more(state, seat)

    def is_over(self, state: State) -> bool:
        return self.phase.is_over(Query(state, None, state.active))

    def leave(self, state: State) -> None:
        if state.active in state.alive:
            _call(state, state.active, NO_EVENT, self.phase.finish)
        emit(state, [Event("phase end", state.active, detail=self.name)])
        resolve_triggers(state)
        if state.timed:
            state.lapse(lambda until: until.kind == "end of phase")
        come_to_rest(state)


def _hidden_in(state: State, seat: Seat, moves: list[Move]) -> frozenset[Card]:
    cards = [pick for move in moves for pick in move.picks if isinstance(pick, Card)]
    return frozenset([card for card in cards if not sees(state, seat, card)])


def _take_answers(windows: Sequence[Answers], state: State, event: Event) -> bool:
    """True if the rulebook says how such an event is answered."""
    windows = [window for window in windows if window.event == event.name]
    ctx = Query(state, None, state.active if event.seat is None else event.seat, event)
    for window in windows:
        if not was_cancelled(state, event) and window.matches(ctx):
            makers = {action.name: _Moves(action) for action in window.moves}
            for seat in window.players(ctx):
                is_asked = seat in state.alive and not was_cancelled(state, event)
                if is_asked and _ask(state, seat, event, makers) and not window.asks_all:
                    return True
    return bool(windows)


def _ask(state: State, seat: Seat, event: Event, makers: dict[str, _Moves]) -> bool:
    moves = [move for maker in makers.values() for move in maker.ways(state, seat, event)]
    moves = [move for move in moves if not makers[move.kind].action.is_last_resort] or moves
    choice = Choice(seat, "answer", moves, 0, 1, event.name, cause_of(state, event))
    answer = state.ask(choice._replace(hidden=_hidden_in(state, seat, moves))) if moves else ()
    if answer:
        move = moves[answer[0]]
        state.count_step(move.card)
        makers[move.kind].answer(state, seat, move, event)
        settle(state)
    return bool(answer)
