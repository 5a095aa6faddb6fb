"""The order of things within a move: playing a card, answers to it, and the triggers after it."""

from functools import partial

from cardc.runtime import harm, piles
from cardc.runtime.abilities import Activated, Effect, Reaction, Triggered
from cardc.runtime.blocks import payments
from cardc.runtime.cards import Card
from cardc.runtime.choices import Choice
from cardc.runtime.context import run
from cardc.runtime.events import can_answer, emit, listeners, waiting_for
from cardc.runtime.query import NO_EVENT, Query, adjustment, has, is_ready, noted
from cardc.runtime.records import Blame, Event, Result
from cardc.runtime.rules import DISCARD, FIELD, HAND, RESOLVING, Seat
from cardc.runtime.state import State, Waiting, names

#: Answers to answers nest, and Python's stack is not 1,000 of them deep.
_DEEPEST_ANSWER = 50


def can_afford(state: State, card: Card, seat: Seat) -> bool:
    """Whether a card may leave the hand at all, and its price can be paid."""
    if "cannot be played" in noted(state) and has(state, card, "cannot be played"):
        return False
    if adjustment(state, card, "play toll") > state.points[seat]:
        return False
    return state.rules.payment.block == "none" or payments.can_pay(
        state, seat, payments.price_of(state, card)
    )


def can_take_effect(
    state: State, card: Card, seat: Seat, trigger: Reaction | None = None, event: Event = NO_EVENT
) -> bool:
    """Whether what a card's text asks for, when it is played, is there."""
    abilities = card.definition.kit
    for ability in abilities.play_costs:
        if not is_ready(state, ability.ready, card, seat, event):
            return False
    for effect in (trigger,) if trigger else abilities.on_play:
        if not is_ready(state, effect.ready, card, seat, event):
            return False
    return True


def is_spent(state: State, card: Card | None, ability: Activated | Triggered, seat: Seat) -> bool:
    """Whether an ability has reached its own limit, or its label's."""
    if ability.once_per == "game":
        return (ability, card or seat) in state.used_for_good
    if ability.once_per == "turn" and _use_key(state, card, ability, seat) in state.used:
        return True
    limit = state.labels[ability.label].limit if ability.label else "none"
    if limit == "once" and card in state.stays:
        return ability in state.stays[card].spent
    return limit != "none" and _use_key(state, card, ability, seat) in state.used


def spend(state: State, card: Card | None, ability: Activated | Triggered, seat: Seat) -> None:
    if card in state.stays and ability.label and state.labels[ability.label].limit == "once":
        state.stays[card].spent += (ability,)
    if ability.once_per == "game":
        state.used_for_good |= {(ability, card or seat)}
    state.used[_use_key(state, card, ability, seat)] = 1


def _use_key(state: State, card: Card | None, ability: Effect, seat: Seat) -> tuple[Effect, int]:
    # A card that has left the field and come back is a new card.
    return ability, state.where[card][2] if card else -seat


def take_up(state: State, card: Card, seat: Seat) -> None:
    """Take a card from the hand, paying its price, or from where it lay face down."""
    from_hand = state.where[card][0] == HAND
    priced = from_hand and state.rules.payment.block != "none"
    price = payments.price_of(state, card) if priced else 0
    toll = adjustment(state, card, "play toll") if from_hand else 0
    state.move(card, RESOLVING, seat)
    payments.pay(state, seat, price, card, "play")
    if toll:
        harm.lose_points(state, seat, toll, Blame(seat, card))


def put_away(state: State, card: Card) -> bool:
    """Discard a card whose effect is over, unless the effect has moved it."""
    zone, _, since = state.where[card]
    if zone != RESOLVING:
        return False
    owner = state.owner(card)
    state.move(card, DISCARD, owner)
    # To what it has left for later, it has not gone anywhere.
    state.where[card] = (DISCARD, owner, since)
    return True


def play_face_down(state: State, card: Card, seat: Seat) -> None:
    take_up(state, card, seat)
    state.move(card, FIELD, seat)
    state.stays[card].face_down = True
    event = Event("play", seat, target=card, detail="face down", seen_by=(seat,))
    emit(state, [event])
    if _is_cancelled(state, event) and card in state.stays:
        harm.leave_field(state, [card], DISCARD)


def play(
    state: State,
    card: Card,
    seat: Seat,
    trigger: Reaction | None = None,
    answering: Event = NO_EVENT,
    since: int | None = None,
    depth: int = 0,
) -> bool:
    """Play a card face up or activate it, as a move or in answer. False if it is cancelled."""
    state.count_step(card)
    event = Event("play" if state.where[card][0] == HAND else "activate", seat, target=card)
    abilities = card.definition.kit
    take_up(state, card, seat)
    for cost in abilities.play_costs:
        run(state, cost, card, seat, answering)
    queued = len(state.queue)
    if card.definition.type.stays:
        state.move(card, FIELD, seat)
        emit(state, [event])
        piles.announce_arrival(state, [card], seat, None)
        # Being played and being summoned are one event here, so the oldest card goes first.
        if len(state.queue) > queued + 1:
            state.queue[queued:] = sorted(state.queue[queued:], key=partial(_seniority, state))
    elif event.name == "play":
        emit(state, [event])
    else:
        state.note(event)
    set_off = state.queue[queued:]
    cancelled = _is_cancelled(state, event, depth)
    if depth:
        # A further answer from the same player is the last, and so resolves first.
        _offer(state, seat, answering, depth)
    if cancelled:
        state.queue = [w for w in state.queue if not (w.card is card and w in set_off)]
        if card in state.stays:
            harm.leave_field(state, [card], DISCARD)
    else:
        for effect in (trigger,) if trigger else abilities.on_play:
            cancelled = not run(state, effect, card, seat, answering, since)
        if seat in state.doomed and has(state, card, "saves its player"):
            del state.doomed[seat]
    put_away(state, card)
    return not cancelled


def _seniority(state: State, waiting: Waiting) -> tuple[int, int]:
    age = state.where[waiting.card][2] if waiting.card else 0
    return (waiting.seat - state.active) % len(state.seats), age


def offer_to_play(
    state: State, card: Card, seat: Seat, ability: Reaction, event: Event, since: int | None = None
) -> bool:
    """Let a player play a card that has been waiting for this event. True if it took effect."""
    if not _ask_for_answer(state, seat, event, {card: ability}):
        return False
    return play(state, card, seat, ability, event, since)


def _is_cancelled(state: State, event: Event, depth: int = 0) -> bool:
    """Let everything that can cancel a play do so."""
    if event.name == "activate":
        # Turning a card up is not a play, but what can cancel the one can cancel the other.
        event = event._replace(name="play")
        for seat, card, abilities in listeners(state, "play"):
            for ability in abilities.triggers.get("play", ()):
                if ability.interrupts and ability.matches(Query(state, card, seat, event)):
                    state.queue.append(Waiting(ability, card, seat, event, state.clock))
    for waiting in state.queue[:]:
        if waiting.event is event and waiting.ability.interrupts:
            state.queue.remove(waiting)
            _resolve(state, waiting)
    take_answers(state, event, depth)
    return was_cancelled(state, event)


def was_cancelled(state: State, event: Event) -> bool:
    return any(each is event for each in state.cancelled)


def take_answers(state: State, event: Event, depth: int = 0) -> None:
    """Let each player answer an attack or a play, for as long as they wish to."""
    if not can_answer(state):
        return
    actor = state.active if event.seat is None else event.seat
    for seat in (*state.opponents(actor), actor):
        while _offer(state, seat, event, depth):
            pass


def _offer(state: State, seat: Seat, event: Event, depth: int) -> bool:
    if seat not in state.alive or depth >= _DEEPEST_ANSWER or was_cancelled(state, event):
        return False
    if event.name == "attack" and any(
        c and c not in state.stays for c in (event.card, event.target)
    ):
        return False
    fitting: dict[Card, Reaction | None] = {}
    if seat != event.seat:
        field = state.piles[FIELD][seat]
        fitting = {c: None for c in field if state.stays[c].face_down and c.definition.kit.on_play}
    if event.name in state.pool.awaited:
        fitting.update(waiting_for(state, seat, event))
    card = _ask_for_answer(state, seat, event, fitting) if fitting else None
    if card:
        play(state, card, seat, fitting[card], event, depth=depth + 1)
        harm.settle(state)
    return card is not None


def _ask_for_answer(
    state: State, seat: Seat, event: Event, fitting: dict[Card, Reaction | None]
) -> Card | None:
    cards = [
        card
        for card, trigger in fitting.items()
        if (card in state.stays or can_afford(state, card, seat))
        and can_take_effect(state, card, seat, trigger, event)
    ]
    if not cards:
        return None
    cause = event.card or (event.target if event.seen_by is None else None)
    answer = state.ask(Choice(seat, "answer", cards, 0, 1, event.name, cause))
    return cards[answer[0]] if answer else None


def resolve_triggers(state: State) -> None:
    """Finish a move or a step of one: the chain of destroyed players, then every trigger."""
    while state.queue or state.doomed or state.unsettled or state.losing or state.table is None:
        if state.doomed:
            _resolve_chain(state)
        harm.settle(state)
        if not state.queue:
            return
        _resolve(state, state.queue.pop(0))


def _resolve(state: State, waiting: Waiting) -> None:
    ability, card, seat, event, since, *_ = waiting
    if card and waiting.offered:
        if state.where[card][2] <= since and seat in state.alive:
            offer_to_play(state, card, seat, ability, event, since)
        return
    if is_spent(state, card, ability, seat) or not is_ready(
        state, ability.ready, card, seat, event
    ):
        return
    state.count_step(card)
    if ability.label or ability.once_per:
        spend(state, card, ability, seat)
    state.note(Event("trigger", seat, card, detail=event.name))
    run(state, ability, card, seat, event, since)


def _resolve_chain(state: State) -> None:
    """Let destroyed players answer with cards that destroy, and their victims too; then fall."""
    finished: set[Seat] = set()
    while victims := [seat for seat in state.doomed if seat not in finished]:
        seat = victims[0]
        hand = state.piles[HAND][seat]
        fitting: dict[Card, Reaction | None] = {
            card: None
            for card in hand
            if card.definition.type.answers_destruction and not card.definition.waits
        }
        destroyer, cause = state.doomed[seat]
        event = Event("destroy player", destroyer, cause, victim=seat)
        fitting.update(waiting_for(state, seat, event))
        card = _ask_for_answer(state, seat, event, fitting)
        if card:
            play(state, card, seat, fitting[card], event)
        else:
            finished.add(seat)
    for seat, (_, cause) in state.doomed.items():
        state.losing[seat] = Result("win", None, "card", names([cause]))
    state.doomed = {}
