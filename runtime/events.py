"""Telling abilities what has happened. They are queued here, and resolved in `flow`."""

from collections.abc import Mapping, Sequence

from cardc.runtime.abilities import Kit, Triggered
from cardc.runtime.cards import Card
from cardc.runtime.query import Query, house_rules, kit, table
from cardc.runtime.records import Event
from cardc.runtime.rules import FIELD, HAND, Seat
from cardc.runtime.state import Memory, State, Waiting

#: These are answered while they happen, so cards that wait for them are not queued.
ANSWERED_AT_ONCE = ("attack", "destroy player", "play")


def listeners(state: State, name: str | None = None) -> list[tuple[Seat, Card | None, Kit]]:
    """House rules, then cards on the field: all, or those that may hear of one kind of event."""
    found: list[tuple[Seat, Card | None, Kit]] = []
    if state.pool.has_house_rules:
        found += [(seat, None, rules) for seat, rules in house_rules(state)]
    might_be_granted = not name or name in state.pool.heard_if_granted
    for card, stay in state.stays.items():
        printed = card.definition.kit
        if (name in printed.triggers if name else printed.replacements) or (
            might_be_granted and ("granted", card) in table(state)
        ):
            found.append((stay.seat, card, kit(state, card)))
    return found


def emit(
    state: State, events: Sequence[Event], leaving: Mapping[Card, Memory] | None = None
) -> None:
    """Announce events of one kind that happened together. `leaving` cards still see them."""
    if not events:
        return
    name = events[0].name
    state.history += events
    if state.log is not None:
        state.log += events
    if name not in state.pool.heard and not state.later:
        return
    hearing = listeners(state, name)
    if not (hearing or leaving or state.later or name in state.pool.awaited_anywhere):
        return
    if leaving:
        hearing += [(m.seat, card, m.kit) for card, m in leaving.items() if name in m.kit.triggers]
    if len(hearing) > 1:
        ages = {card: memory.age for card, memory in (leaving or {}).items()}
        hearing.sort(
            key=lambda each: (
                (each[0] - state.active) % len(state.seats),
                0 if each[1] is None else ages.get(each[1]) or state.where[each[1]][2],
            )
        )
    for seat, card, abilities in hearing:
        for ability in abilities.triggers.get(name, ()):
            for event in events if not ability.pile else ():
                _queue(state, ability, card, seat, event)
    for event in events:
        for heard, zone in state.pool.heard_in_piles:
            if heard == name:
                _queue_from_pile(state, zone, event)
        for card in (event.target, event.card):
            if card and name in card.definition.kit.triggers:
                _queue_own(state, card, event, leaving or {})
        if state.later:
            _queue_later(state, event)
        if name in state.pool.awaited and name not in ANSWERED_AT_ONCE and can_answer(state):
            for seat in state.in_turn_order(state.active):
                for card, ability in waiting_for(state, seat, event).items():
                    offer = Waiting(ability, card, seat, event, state.clock, offered=True)
                    state.queue.append(offer)


def _queue(state: State, ability: Triggered, card: Card | None, seat: Seat, event: Event) -> None:
    if ability.matches(Query(state, card, seat, event)):
        state.queue.append(Waiting(ability, card, seat, event, state.clock))


def _queue_own(state: State, card: Card, event: Event, leaving: Mapping[Card, Memory]) -> None:
    """A card off the field still hears of what it does, and of what is done to it."""
    if card not in state.stays and card not in leaving:
        for ability in card.definition.kit.triggers[event.name]:
            if ability.anywhere:
                _queue(state, ability, card, state.holder(card), event)


def _queue_from_pile(state: State, zone: str, event: Event) -> None:
    seats = state.in_turn_order(state.active)
    for seat in seats[:1] if state.zones[zone].shared else seats:
        for card in state.piles[zone][seat]:
            for ability in card.definition.kit.triggers.get(event.name, ()):
                if ability.pile == zone:
                    _queue(state, ability, card, seat, event)


def _queue_later(state: State, event: Event) -> None:
    for waiting in state.later[:]:
        if (
            waiting.ability.event == event.name
            and state.in_force(waiting.until)
            and waiting.ability.matches(Query(state, waiting.card, waiting.seat, event))
        ):
            state.queue.append(waiting._replace(event=event))
            if not waiting.repeats:
                state.later.remove(waiting)


def can_answer(state: State) -> bool:
    """A quick way to know that nobody has a card to play out of turn."""
    if state.pool.waits_in_hand:
        return True
    for stay in state.stays.values():  # noqa: SIM110 (a generator takes twice as long)
        if stay.face_down:
            return True
    return False


def lying_in_wait(state: State, seat: Seat) -> list[Card]:
    """A player's cards, face down or in the hand, that are played in answer to an event."""
    cards = state.piles[FIELD][seat]
    if state.pool.waits_in_hand:
        cards = cards + [c for c in state.piles[HAND][seat] if not c.definition.type.face_down]
    return [card for card in cards if card.definition.waits]


def waiting_for(state: State, seat: Seat, event: Event) -> dict[Card, Triggered]:
    """Those of them that open with a trigger for this event."""
    return {
        card: ability
        for card in lying_in_wait(state, seat)
        for ability in reversed(card.definition.kit.triggers.get(event.name, ()))
        if not (ability.anywhere or ability.pile)
        and ability.matches(Query(state, card, seat, event))
    }
