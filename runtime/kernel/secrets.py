"""The one boundary that keeps secrets: what a player may know of a game."""

from collections.abc import Collection

from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.records import Event
from cardc.runtime.kernel.standing import table
from cardc.runtime.kernel.state import State
from cardc.runtime.kernel.terms import DECK, FIELD, HAND, Seat


def sees(state: State, seat: Seat, card: Card) -> bool:
    zone, holder, _ = state.where[card]
    if zone == FIELD:
        return holder == seat or not state.stays[card].face_down
    seen_by = state.zones[zone].seen_by if zone in state.zones else "all"
    if seen_by == "all" or (seen_by == "owner" and holder == seat):
        return True
    return zone == HAND and ("shows hand", holder) in table(state)


def onlookers(state: State, card: Card) -> tuple[Seat, ...]:
    return tuple(seat for seat in state.seats if sees(state, seat, card))


def note(state: State, event: Event) -> None:
    """Write in the log, if the game keeps one."""
    if state.log is not None:
        state.log.append(event)


def log_for(state: State, seat: Seat) -> tuple[Event, ...]:
    return tuple(
        event if event.seen_by is None or seat in event.seen_by else event._replace(target=None)
        for event in state.log or ()
    )


def deal_anew(state: State, seat: Seat, seed: int, known: Collection[Card] = ()) -> None:
    """Shuffle the cards that a player cannot see among the places that they hold.

    The outcome depends on which cards are hidden and on the seed, not on where each one was.
    Moves that others have picked in secret are to be picked again.
    """
    state.reseed(seed)
    state.log = None
    state.movers += [other for other, _ in state.committed if other != seat]
    state.committed = [each for each in state.committed if each[0] == seat]
    swapped: dict[Card, Card] = {}
    for places in _hidden_places(state, seat, known):
        cards = sorted([pile[index] for pile, index in places], key=lambda c: (c.name, c.id))
        state.rng.shuffle(cards)
        for pile, index in places:
            old = pile[index]
            if old in state.stays:
                new = next((card for card in cards if card.type.face_down), cards[0])
                cards.remove(new)
            else:
                new = cards.pop()
            pile[index] = swapped[old] = new
    state.where.update({new: state.where[old] for old, new in swapped.items()})
    state.stays = {swapped.get(card, card): stay for card, stay in state.stays.items()}
    state.slots = {swapped.get(card, card): slot for card, slot in state.slots.items()}
    for new in swapped.values():
        state.memories.pop(new, None)
        if new in state.stays:
            state.stays[new].stats, state.stays[new].changes = new.definition.stats, ()
    state.marks = [
        mark._replace(subject=swapped.get(mark.subject, mark.subject))
        if isinstance(mark.subject, Card)
        else mark
        for mark in state.marks
    ]
    state.history = [
        e._replace(target=swapped[e.target]) if e.target in swapped else e for e in state.history
    ]
    state.ledger = None


def _hidden_places(
    state: State, seat: Seat, known: Collection[Card]
) -> list[list[tuple[list[Card], int]]]:
    """In groups whose cards could be one another: those of one owner, or of one shared pile."""
    groups: dict[tuple[Seat, str], list[tuple[list[Card], int]]] = {}
    # The field first, while every card that can lie face down is still to be had.
    for key in sorted(state.zones, key=lambda key: key != FIELD):
        zone = state.zones[key]
        if key != FIELD and zone.seen_by == "all":
            continue
        for holder, pile in enumerate(state.piles[key][: 1 if zone.shared else None]):
            is_dark = key != FIELD and zone.seen_by == "nobody" and key != HAND
            for index, card in enumerate(pile):
                if card not in known and (is_dark or not sees(state, seat, card)):
                    owner = state.owners.get(card, card.owner)
                    if owner is not None:
                        group = (owner, "")
                    elif not state.zones[DECK].shared:
                        group = (-1, key) if zone.shared else (holder, "")
                    else:
                        group = (-1, key if zone.shared and key in state.engine.stocked else "")
                    groups.setdefault(group, []).append((pile, index))
    return [groups[group] for group in sorted(groups)]
