"""Moving cards about: drawing, discarding, summoning."""

from collections.abc import Sequence

from cardc.runtime.cards import Card
from cardc.runtime.events import emit
from cardc.runtime.harm import replaced
from cardc.runtime.query import has, limit, table
from cardc.runtime.records import Event
from cardc.runtime.rules import DECK, DISCARD, FIELD, HAND, RUNAWAY, Seat
from cardc.runtime.state import State


def draw(state: State, seat: Seat, count: int) -> list[Card]:
    """Draw what there is."""
    drawn: list[Card] = []
    if table(state) and has(state, seat, "cannot draw"):
        return drawn
    deck = state.piles[DECK][seat]
    for _ in range(count):
        if not deck and state.rules.turn.empty_deck == "reshuffle":
            for card in state.piles[DISCARD][seat][::-1]:
                state.move(card, DECK, seat)
            shuffle(state, DECK, seat)
        if not deck:
            break
        if "draw" in state.pool.replaceable and replaced(state, Event("draw", seat)):
            continue
        card = deck[-1]
        state.move(card, HAND, seat)
        drawn.append(card)
        emit(state, [Event("draw", seat, None, card, None, 1, False, "", (seat,))])
    return drawn


def shuffle(state: State, zone: str, seat: Seat) -> None:
    if pile := state.piles[zone][seat]:
        state.rng.shuffle(pile)
        state.table = None
        state.note(Event("shuffle", seat, detail=zone))


def discard(state: State, cards: Sequence[Card]) -> int:
    """Discard those of the cards that are in a hand."""
    events = []
    for card in cards:
        zone, seat, _ = state.where[card]
        event = Event("discard", seat, target=card, amount=1)
        if zone == HAND and not replaced(state, event):
            state.move(card, DISCARD, state.owner(card))
            events.append(event)
    emit(state, events)
    return len(events)


def room(state: State, seat: Seat) -> int:
    """How many more cards a player's field can hold."""
    most = limit(state, seat, "field limit", state.rules.turn.field_limit)
    return max(0, most - len(state.piles[FIELD][seat]))


def announce_arrival(state: State, cards: Sequence[Card], seat: Seat, by: Card | None) -> None:
    if len(state.stays) > RUNAWAY:
        state.run_away([by, *cards])
    emit(state, [Event("summon", seat, by, card) for card in cards])
