"""The start and the end of a turn."""

from cardc.runtime import piles
from cardc.runtime.blocks import payments
from cardc.runtime.choices import Choice
from cardc.runtime.events import emit
from cardc.runtime.flow import resolve_triggers
from cardc.runtime.query import has, limit, number
from cardc.runtime.records import Event, Result, Until
from cardc.runtime.rules import DECK, DISCARD, HAND, Seat
from cardc.runtime.state import State


def start_turn(state: State, seat: Seat) -> None:
    state.active = seat
    state.used, state.history, state.table = {}, [], None
    if state.timed:
        state.lapse(
            lambda until: (
                (until.kind == "start of next turn" and until.seat == seat)
                or (until.kind != "source leaves" and until.seat not in state.alive)
            )
        )
    payments.refill(state, seat)
    # Triggers wait for the draw, but the log reads better with the turn named first.
    emit(state, [Event("turn start", seat, amount=state.turn)])
    if state.turns_taken or state.rules.turn.first_draws:
        _draw_for_turn(state, seat)
    resolve_triggers(state)


def _draw_for_turn(state: State, seat: Seat) -> None:
    rules = state.rules
    count = number(state, seat, "draws", rules.turn.draw)
    if not count or has(state, seat, "cannot draw"):
        return
    if state.piles[DECK][seat] or rules.turn.empty_deck == "reshuffle":
        piles.draw(state, seat, count)
    elif rules.turn.empty_deck == "lose":
        state.losing[seat] = Result("win", None, "deck")
    elif rules.turn.empty_deck == "burn" and rules.payment.spent and state.piles[DISCARD][seat]:
        cards = state.piles[DISCARD][seat][:]
        card = cards[state.ask(Choice(seat, "pick", cards, purpose="put out of play"))[0]]
        state.move(card, rules.payment.spent, seat)
        state.note(Event("move", seat, target=card, victim=seat, detail=rules.payment.spent))


def end_turn(state: State) -> None:
    """End the active player's turn, and start the next that anyone is there to take."""
    while True:
        _finish(state, state.active)
        state.turns_taken += 1
        if state.turns_taken >= state.rules.turn.cap:
            state.end(Result("unfinished", None, "turn cap"))
        state.turn += 1
        start_turn(state, _next_player(state))
        if state.active in state.alive:
            return


def _finish(state: State, seat: Seat) -> None:
    emit(state, [Event("turn end", seat)])
    if state.queue:
        resolve_triggers(state)
    hand = state.piles[HAND][seat]
    excess = len(hand) - limit(state, seat, "hand limit", state.rules.turn.hand_limit)
    if excess > 0:
        cards = hand[:]
        answer = state.ask(Choice(seat, "pick", cards, excess, excess, "discard"))
        piles.discard(state, [cards[index] for index in answer])
        resolve_triggers(state)

    def is_over(until: Until) -> bool:
        if until.kind in ("end of next turn", "during next turn"):
            return until.seat == seat and state.turn > until.turn
        return until.kind in ("end of attack", "end of turn", "next attack")

    if state.timed:
        state.lapse(is_over)
        resolve_triggers(state)


def _next_player(state: State) -> Seat:
    seat = state.active if state.interrupted is None else state.interrupted
    while True:
        if state.extra_turns:
            upcoming, state.interrupted = state.extra_turns.pop(), seat
        else:
            upcoming = seat = state.in_turn_order(seat + 1)[0]
            state.interrupted = None
        if upcoming in state.alive:
            if not state.skips[upcoming]:
                return upcoming
            state.skips[upcoming] -= 1
            state.note(Event("skip", upcoming))
