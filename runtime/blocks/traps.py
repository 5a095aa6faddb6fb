"""Cards that wait face down or in a hand are offered to their players when their moment comes."""

from collections.abc import Sequence
from functools import partial

from cardc.runtime.effects.playing import play
from cardc.runtime.effects.waiting import (
    ask_for_answer,
    can_answer,
    lying_in_wait,
    waiting_for,
    was_cancelled,
)
from cardc.runtime.kernel.abilities import Reaction, Triggered
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.engine import Engine
from cardc.runtime.kernel.events import can_replace
from cardc.runtime.kernel.records import Event
from cardc.runtime.kernel.settling import settle
from cardc.runtime.kernel.state import State, Waiting
from cardc.runtime.kernel.terms import DEEPEST, FIELD, Seat
from cardc.runtime.pool import CardPool
from cardc.runtime.rules import Rules


def install(engine: Engine, pool: CardPool, rules: Rules) -> None:
    engine.listen("answer", _take_answers)
    engine.listen("replace", _offer_replacements)
    # These are answered while they happen, and the rest once the running effect is over.
    for name in sorted(engine.awaited - {"attack", "destroy player", "play"}):
        engine.listen(name, _queue_offers)


def _take_answers(state: State, event: Event) -> None:
    """Let each player answer an attack or a play, for as long as they wish to."""
    holders = _holders(state, event)
    if holders:
        actor = state.active if event.seat is None else event.seat
        for seat in [*state.rivals[actor], actor]:
            while seat in holders and _offer(state, seat, event):
                holders = _holders(state, event)


def _holders(state: State, event: Event) -> Sequence[Seat]:
    """Those who may have a card to play in answer."""
    if state.engine.waits_in_hand:
        return state.seats
    seats: list[Seat] = []
    for card in state.stays:
        if not card.definition.stays:
            holder = state.stays[card].seat
            if event.name in card.kit.triggers or (holder != event.seat and card.kit.on_play):
                seats += state.seats if state.zones[FIELD].shared else [holder]
    return seats


def _offer(state: State, seat: Seat, event: Event) -> bool:
    fitting: dict[Card, Reaction | None] = {}
    if seat != event.seat:
        for card in state.piles[FIELD][seat]:
            if card.kit.on_play and state.stays[card].face_down:
                fitting[card] = None
    if event.name in state.engine.awaited:
        fitting.update(waiting_for(state, seat, event))
    if not fitting or seat not in state.alive or not _is_open(state, event):
        return False
    answer = ask_for_answer(state, seat, event, fitting)
    if answer is None:
        return False
    state.depth += 1
    # A further answer from the same player is the last, and so resolves first.
    play(state, answer, seat, fitting[answer], event, then=partial(_offer, state, seat, event))
    state.depth -= 1
    settle(state)
    return True


def _is_open(state: State, event: Event) -> bool:
    if state.depth >= DEEPEST or (state.cancelled and was_cancelled(state, event)):
        return False
    card, target, stays = event.card, event.target, state.stays
    return not event.battle or ((not card or card in stays) and (not target or target in stays))


def _queue_offers(state: State, event: Event) -> None:
    for seat in state.order[state.active] if can_answer(state) else []:
        for card, ability in waiting_for(state, seat, event).items():
            if isinstance(ability, Triggered):
                offer = Waiting(ability, card, seat, event, state.clock, handler=_make_offer)
                state.queue.append(offer)


def _make_offer(state: State, offer: Waiting) -> None:
    if offer.card and state.where[offer.card][2] <= offer.since and offer.seat in state.alive:
        _offer_one(state, offer.card, offer.seat, offer.ability, offer.event, offer.since)


def _offer_one(
    state: State, card: Card, seat: Seat, ability: Reaction, event: Event, since: int | None = None
) -> bool:
    """True if the card is played and takes effect."""
    if not ask_for_answer(state, seat, event, {card: ability}):
        return False
    return play(state, card, seat, ability, event, since)


def _offer_replacements(state: State, event: Event) -> bool:
    seats = state.order[state.active] if can_answer(state) else []
    for seat, card in [(s, c) for s in seats for c in lying_in_wait(state, s)]:
        for ability in card.kit.replacements:
            if card in lying_in_wait(state, seat) and can_replace(
                state, ability, card, seat, event
            ):
                state.nest(ability, card)
                state.held += 1
                happened = _offer_one(state, card, seat, ability, event)
                state.held -= 1
                state.nested.pop()
                if happened:
                    return True
    return False
