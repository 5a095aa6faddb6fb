"""Rounds, turns, phases and moves. Between two moves, where the game stands is all in the state."""

from functools import partial
from typing import Any, Final

from cardc.runtime.kernel.abilities import Effect
from cardc.runtime.kernel.cards import names
from cardc.runtime.kernel.choices import Choice, Chooser, Move
from cardc.runtime.kernel.engine import Period
from cardc.runtime.kernel.events import emit, run, signal, tell
from cardc.runtime.kernel.records import Event, Result, Until, record
from cardc.runtime.kernel.secrets import note
from cardc.runtime.kernel.settling import resolve_triggers
from cardc.runtime.kernel.state import MOMENT, GameOver, State
from cardc.runtime.kernel.terms import DISCARD, MOST_WORK, PHASE_IS_OVER, RESOLVING, RUNAWAY, Seat

_NONE: Final[frozenset[Any]] = frozenset()


def step(state: State, chooser: Chooser, move: Move | None, budget: int | None) -> None:
    """Begin the game or make one move, and run on until there is another to make."""
    state.chooser, state.most_work = chooser, state.work + MOST_WORK
    if budget is not None and budget < MOST_WORK:
        state.most_work, state.has_budget = state.work + budget, True
    try:
        if state.first is None:
            _begin(state)
        else:
            phase, seat, used = state.engine.phases[state.phase], state.movers[0], state.used
            move = move or _ask_for_move(state, phase, seat)
            made = used["moves"] = used.get("moves", 0) + 1
            if made > RUNAWAY:
                stall = Result("unfinished", None, "stall", names([move.card]))
                state.end(stall._replace(text="" if move.card else move.kind))
            phase.take(state, seat, move)
        if not state.movers:
            advance(state)
    except GameOver:
        clear_table(state)
    finally:
        state.end_move()


def intervene(state: State, chooser: Chooser, seat: Seat, effect: Effect) -> None:
    state.chooser, state.most_work = chooser, state.work + MOST_WORK
    try:
        run(state, effect, None, seat)
        come_to_rest(state)
        state.engine.phases[state.phase].drop_movers(state)
        advance(state)
    except GameOver:
        clear_table(state)
    finally:
        state.end_move()


def clear_table(state: State) -> None:
    """Put away what was going on when the game ended."""
    state.movers, state.stack, state.underway, state.doomed = [], [], {}, {}
    for pile in state.piles[RESOLVING]:
        for card in pile[:]:
            state.move(card, DISCARD, state.owner(card))
    state.ledger = None


def _ask_for_move(state: State, phase: Period, seat: Seat) -> Move:
    moves = phase.moves(state, seat)
    choice: Choice = record(Choice, (seat, "move", moves, 1, 1, "", None, 0, (), _NONE))
    if state.engine.has_rulebook:
        choice.hidden = phase.hidden_in(state, seat, moves)
    answer = state.chooser(choice)
    index = answer[0] if len(answer) == 1 else None
    if type(index) is int and 0 <= index < len(moves):
        return moves[index]
    return moves[choice.checked(answer)[0]]


def _begin(state: State) -> None:
    state.first = 0
    signal(state, "choose first")
    state.active = state.first
    signal(state, "set up")
    if state.next_seat is not None:
        state.first, state.next_seat = state.next_seat, None
    _start_turn(state, state.first)


def come_to_rest(state: State) -> None:
    """Finish a move, or a step of the turn."""
    resolve_triggers(state)
    if "rest" in state.engine.listeners:
        signal(state, "rest")


def advance(state: State) -> None:
    """Go through phases, and turns, until someone has a move to make."""
    phases, entered = state.engine.phases, 0
    while not state.movers:
        if state.in_phase:
            state.in_phase = False
            phases[state.phase].leave(state)
        if state.next_phase >= len(phases) or state.active not in state.alive:
            _end_turn(state)
            entered = 0
            continue
        entered += 1
        if entered > RUNAWAY:
            state.run_away(())
        enter(state, state.next_phase)
        state.movers = phases[state.phase].enter(state)


def enter(state: State, phase: int) -> None:
    state.phase, state.next_phase, state.in_phase, state.passes = phase, phase + 1, True, 0
    state.used.pop(PHASE_IS_OVER, None)
    if state.moved:
        state.moved = []


def _start_turn(state: State, seat: Seat) -> None:
    state.past += ((state.active, state.history),)
    state.active, state.used, state.history = seat, {}, []
    state.turns_begun[seat] += 1
    state.phase = state.next_phase = 0
    state.touch(MOMENT)
    if state.timed:
        state.lapse(partial(_ends_as_turn_starts, state))
    if not state.yet_to_go:
        state.yet_to_go = state.alive.copy()
        if state.turns_taken:
            state.reset_tracks("each round")
        _tell_of_round(state, "round start")
    if state.engine.resets and state.turns_taken:
        state.reset_tracks("each turn")
        state.reset_tracks("own turn")
    if "prepare turn" in state.engine.listeners:
        signal(state, "prepare turn")
    # Its triggers wait for the first phase to let them resolve.
    tell(state, "turn start", seat, None, None, None, state.turn)


def _end_turn(state: State) -> None:
    seat = state.active
    tell(state, "turn end", seat)
    if state.queue:
        resolve_triggers(state)
    signal(state, "clean up")
    if state.timed:
        state.lapse(partial(_ends_with_turn, state))
        resolve_triggers(state)
    state.last_turns[seat] = state.turn
    _cross_off(state, seat)
    state.turns_taken += 1
    if state.turns_taken >= state.cap:
        state.end(Result("unfinished", None, "turn cap"))
    upcoming = _next_player(state)
    state.turn += 1
    _start_turn(state, upcoming)


def _ends_as_turn_starts(state: State, until: Until) -> bool:
    if until.kind == "all have had a turn":
        return all(state.last_turns[each] >= until.turn for each in state.alive)
    if until.kind == "start of next turn" and until.seat == state.active:
        return state.turns_begun[state.active] >= until.turns
    return until.kind not in ("source leaves", "end of round") and until.seat not in state.alive


def _ends_with_turn(state: State, until: Until) -> bool:
    if until.kind in ("end of next turn", "during next turn"):
        is_due = state.turns_begun[state.active] >= until.turns
        return is_due and until.seat == state.active and state.turn > until.turn
    return until.kind in ("end of attack", "end of phase", "end of turn", "next attack")


def _cross_off(state: State, seat: Seat) -> None:
    """A player has had or missed a turn. Once all have, the round is over."""
    if not state.yet_to_go:
        return
    if seat in state.yet_to_go:
        state.yet_to_go.remove(seat)
    if len(state.alive) < len(state.seats):
        state.yet_to_go = sorted(set(state.yet_to_go).intersection(state.alive))
    if not state.yet_to_go:
        _tell_of_round(state, "round end")
        if state.timed:
            state.lapse(lambda until: until.kind == "end of round")
        state.round += 1


def _tell_of_round(state: State, name: str) -> None:
    if name in state.engine.heard:
        emit(state, [Event(name, state.active, amount=state.round)])
        resolve_triggers(state)


def _next_player(state: State) -> Seat:
    seat = state.active if state.interrupted is None else state.interrupted
    while True:
        if state.extra_turns:
            upcoming, state.interrupted = state.extra_turns.pop(), seat
        else:
            given, state.next_seat, state.interrupted = state.next_seat, None, None
            upcoming = seat = (state.rivals[seat] or state.alive)[0] if given is None else given
        if upcoming in state.alive:
            if not state.skips[upcoming]:
                return upcoming
            state.skips[upcoming] -= 1
            note(state, Event("skip", upcoming))
            _cross_off(state, upcoming)
