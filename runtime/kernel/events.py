"""Telling abilities and blocks what has happened, or is about to."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Final

from cardc.runtime.kernel.abilities import Activated, Effect, Replacement, Triggered
from cardc.runtime.kernel.cards import Card, Kit
from cardc.runtime.kernel.records import NO_EVENT, Event, Memory, record
from cardc.runtime.kernel.secrets import note
from cardc.runtime.kernel.standing import house_rules, kit, table
from cardc.runtime.kernel.state import HEALTH, MOMENT, State, Waiting
from cardc.runtime.kernel.terms import Seat

_NONE_LEAVING: Final[Mapping[Card, Memory]] = {}


def run(
    state: State,
    effect: Effect,
    card: Card | None,
    seat: Seat,
    event: Event = NO_EVENT,
    since: int | None = None,
) -> bool:
    """False if it was a replacement, and its player turned it down."""
    return state.engine.context(state, card, seat, event, since)._carry_out(effect)


def is_ready(
    state: State,
    ready: Callable[[Any], bool],
    card: Card | None,
    seat: Seat,
    event: Event = NO_EVENT,
) -> bool:
    return state.engine.query(state, card, seat, event)._can(ready)


def signal(state: State, name: str, event: Event = NO_EVENT) -> bool:
    """Tell the blocks alone. True if one has dealt with it."""
    for listener in state.engine.listeners.get(name, ()):  # noqa: SIM110 (any() is slower)
        if listener(state, event):
            return True
    return False


def listeners(state: State, name: str | None = None) -> list[tuple[Seat, Card | None, Kit]]:
    """House rules, then the cards on the field that may hear of an event, or else replace one."""
    found: list[tuple[Seat, Card | None, Kit]] = []
    if state.engine.has_house_rules:
        found += [(seat, None, rules) for seat, rules in house_rules(state)]
    might_be_granted = not name or name in state.engine.heard_if_granted
    granted = table(state) if might_be_granted else None
    for card in state.stays:
        if (name in card.kit.triggers if name else card.kit.replacements) or (
            granted and ("granted", card) in granted
        ):
            found.append((state.stays[card].seat, card, kit(state, card)))
    return found


def emit(
    state: State, events: Sequence[Event], leaving: Mapping[Card, Memory] = _NONE_LEAVING
) -> None:
    """Announce events of one kind that happened together. `leaving` cards still see them."""
    if not events:
        return
    name = events[0].name
    state.history += events
    if state.reads & MOMENT:
        state.ledger = None
    if state.log is not None:
        for event in events:
            note(state, event)
    ears = state.ears if state.ears is not None else _find_ears(state)
    for event in events:
        target, source = event.target, event.card
        if (
            name in ears
            or state.later
            or (target and name in target.kit.triggers)
            or (source and name in source.kit.triggers)
        ):
            _deliver(state, name, events, leaving)
            return


def tell(
    state: State,
    name: str,
    seat: Seat | None,
    card: Card | None = None,
    target: Card | None = None,
    victim: Seat | None = None,
    amount: int = 0,
    battle: bool = False,
    seen_by: tuple[Seat, ...] | None = None,
) -> Event:
    """As `emit`, for one new event, and quick about it when nothing can hear."""
    fields = (name, seat, card, target, victim, amount, battle, "", seen_by)
    event: Event = record(Event, fields)
    if (
        name in (state.ears if state.ears is not None else _find_ears(state))
        or state.later
        or state.log is not None
        or state.reads & MOMENT
        or (card is not None and name in card.kit.triggers)
        or (target is not None and name in target.kit.triggers)
    ):
        emit(state, [event])
    else:
        state.history.append(event)
    return event


def _find_ears(state: State) -> set[str]:
    ears = state.ears = state.engine.heard_always.copy()
    for card in state.stays:
        if card.kit.overhears:
            ears |= card.kit.overhears
    return ears


def _deliver(
    state: State, name: str, events: Sequence[Event], leaving: Mapping[Card, Memory]
) -> None:
    engine = state.engine
    if state.ears is None or name in state.ears or len(events) > 1:
        hearing = listeners(state, name)
    else:
        hearing = []
        for card in {events[0].target, events[0].card}:
            if card is not None and name in card.kit.triggers and card in state.stays:
                hearing.append((state.stays[card].seat, card, kit(state, card)))
    for card in leaving:
        if name in leaving[card].kit.triggers:
            hearing.append((leaving[card].seat, card, leaving[card].kit))
    if len(hearing) > 1:
        hearing.sort(key=partial(seniority, state, leaving))
    for seat, card, abilities in hearing:
        for ability in abilities.triggers.get(name, ()):
            if not ability.pile:
                for event in events:
                    _queue(state, ability, card, seat, event)
    for event in events:
        for heard, zone in engine.heard_in_piles:
            if heard == name:
                _queue_from_pile(state, zone, event)
        for card in (event.target, None if event.card is event.target else event.card):
            if card and name in card.kit.triggers and not (card in state.stays or card in leaving):
                _queue_own(state, card, event)
        if state.later:
            _queue_later(state, event)
        if name in engine.listeners:
            signal(state, name, event)


def seniority(
    state: State, leaving: Mapping[Card, Memory], hearer: tuple[Seat, Card | None, object]
) -> tuple[int, int]:
    """For one event, the turn's player's triggers go first, and the oldest card's of those."""
    seat, card, _ = hearer
    age = 0 if card is None else leaving[card].age if card in leaving else state.where[card][2]
    return (seat - state.active) * state.direction % len(state.seats), age


def _queue(state: State, ability: Triggered, card: Card | None, seat: Seat, event: Event) -> None:
    if ability.matches(state.engine.query(state, card, seat, event)):
        if ability.together:
            if (ability, card, seat) in state.gone_off:
                return
            state.gone_off.append((ability, card, seat))
            state.changed |= HEALTH
        fields = (ability, card, seat, event, state.clock, False, None, None, 0)
        state.queue.append(record(Waiting, fields))


def _queue_own(state: State, card: Card, event: Event) -> None:
    """A card off the field still hears of what it does, and of what is done to it."""
    for ability in card.kit.triggers[event.name]:
        if ability.anywhere:
            _queue(state, ability, card, state.holder(card), event)


def _queue_from_pile(state: State, zone: str, event: Event) -> None:
    seats = state.order[state.active]
    for seat in seats[:1] if state.zones[zone].shared else seats:
        for card in state.piles[zone][seat]:
            for ability in card.kit.triggers.get(event.name, ()):
                if ability.pile == zone:
                    _queue(state, ability, card, seat, event)


def _queue_later(state: State, event: Event) -> None:
    for waiting in state.later[:]:
        if (
            waiting.ability.event == event.name
            and state.in_force(waiting.until)
            and waiting.ability.matches(
                state.engine.query(state, waiting.card, waiting.seat, event)
            )
        ):
            if waiting.skips:
                state.later[state.later.index(waiting)] = waiting._replace(skips=waiting.skips - 1)
                continue
            state.queue.append(waiting._replace(event=event))
            if not waiting.repeats:
                state.later.remove(waiting)


def resolve(state: State, waiting: Waiting) -> None:
    """Run a trigger, if it still can."""
    ability, card, seat, event = waiting.ability, waiting.card, waiting.seat, waiting.event
    if waiting.handler is not None:
        waiting.handler(state, waiting)
    elif not is_spent(state, card, ability, seat) and (
        not ability.is_conditional or is_ready(state, ability.ready, card, seat, event)
    ):
        state.count_step(card)
        if ability.label or ability.once_per:
            spend(state, card, ability, seat)
        if state.log is not None:
            note(state, Event("trigger", seat, card, detail=event.name))
        run(state, ability, card, seat, event, waiting.since)


def is_spent(state: State, card: Card | None, ability: Activated | Triggered, seat: Seat) -> bool:
    """Whether an ability has reached its own limit, or its label's."""
    if ability.once_per == "game":
        return (ability, card or seat) in state.used_for_good
    if ability.once_per == "turn" and _use_key(state, card, ability, seat) in state.used:
        return True
    limit = state.engine.labels[ability.label].limit if ability.label else "none"
    if limit == "once" and card in state.stays:
        return ability in state.stays[card].spent
    if limit == "once" and _use_key(state, card, ability, seat) in state.used_for_good:
        return True
    return limit != "none" and _use_key(state, card, ability, seat) in state.used


def spend(state: State, card: Card | None, ability: Activated | Triggered, seat: Seat) -> None:
    if card in state.stays and ability.label and state.engine.labels[ability.label].limit == "once":
        state.edit(card).spent += (ability,)
    if ability.once_per == "game":
        state.used_for_good.add((ability, card or seat))
    elif isinstance(ability, Activated) and ability.pile:
        state.used_for_good.add(_use_key(state, card, ability, seat))
    state.used[_use_key(state, card, ability, seat)] = 1


def _use_key(state: State, card: Card | None, ability: Effect, seat: Seat) -> tuple[Effect, int]:
    # A card that has left the field and come back is a new card.
    return ability, state.where[card][2] if card else -seat


def replaced(state: State, event: Event) -> bool:
    """Run what happens instead of an event, if anything does."""
    if event.name not in state.engine.replaceable:
        return False
    for seat, card, abilities in listeners(state):
        for ability in abilities.replacements:
            if can_replace(state, ability, card, seat, event):
                state.nest(ability, card)
                state.held += 1
                note(state, Event("replace", seat, card, detail=event.name))
                happened = run(state, ability, card, seat, event)
                if happened and ability.once and card in state.stays:
                    state.edit(card).spent += (ability,)
                state.held -= 1
                state.nested.pop()
                if happened:
                    return True
    return signal(state, "replace", event)


def can_replace(
    state: State, ability: Replacement, card: Card | None, seat: Seat, event: Event
) -> bool:
    return (
        ability.event == event.name
        and (ability, card) not in state.nested
        and not (ability.once and card in state.stays and ability in state.stays[card].spent)
        and ability.matches(state.engine.query(state, card, seat, event))
        and is_ready(state, ability.ready, card, seat, event)
    )
