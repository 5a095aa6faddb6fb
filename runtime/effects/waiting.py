"""Cards that lie face down or in a hand, to be played out of turn."""

from cardc.runtime.effects.legality import awaiting, can_afford, can_take_effect
from cardc.runtime.kernel.abilities import Reaction
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.choices import Choice
from cardc.runtime.kernel.records import Event
from cardc.runtime.kernel.secrets import witnesses
from cardc.runtime.kernel.state import State
from cardc.runtime.kernel.terms import FIELD, HAND, Seat


def can_answer(state: State) -> bool:
    """A quick way to know that nobody has a card to play out of turn."""
    if state.engine.waits_in_hand:
        return True
    for stay in state.stays.values():  # noqa: SIM110 (a generator takes twice as long)
        if stay.face_down:
            return True
    return False


def lying_in_wait(state: State, seat: Seat) -> list[Card]:
    """A player's cards that are played in answer to an event."""
    cards = state.piles[FIELD][seat]
    if state.engine.waits_in_hand:
        cards = cards + [card for card in state.piles[HAND][seat] if not card.type.face_down]
    return [card for card in cards if card.definition.waits]


def waiting_for(state: State, seat: Seat, event: Event) -> dict[Card, Reaction | None]:
    """Those of them that open with a trigger for this event."""
    found: dict[Card, Reaction | None] = {}
    for card in (
        state.piles[FIELD][seat] if not state.engine.waits_in_hand else lying_in_wait(state, seat)
    ):
        if card.definition.waits and event.name in card.kit.triggers:
            trigger = awaiting(state, card, seat, event)
            if trigger is not None:
                found[card] = trigger
    return found


def cause_of(state: State, event: Event) -> Card | None:
    """The card behind an event, if everyone may know it."""
    if event.card is not None:
        return event.card if witnesses(state, event.card, True) is None else None
    is_known = event.seen_by is None and witnesses(state, event.target) is None
    return event.target if is_known else None


def was_cancelled(state: State, event: Event) -> bool:
    return any(each is event for each in state.cancelled)


def ask_for_answer(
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
    for card in cards:
        if card.type.trap and card in state.stays and fitting[card] is not None:
            return card
    answer = state.ask(Choice(seat, "answer", cards, 0, 1, event.name, cause_of(state, event)))
    return cards[answer[0]] if answer else None
