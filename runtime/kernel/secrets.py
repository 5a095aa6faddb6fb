"""The one boundary that keeps secrets: what a player may know of a game."""

from collections.abc import Collection

from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.choices import Choice, Move
from cardc.runtime.kernel.records import Event
from cardc.runtime.kernel.standing import table
from cardc.runtime.kernel.state import NOWHERE, State
from cardc.runtime.kernel.terms import DECK, FIELD, HAND, Seat


def sees(state: State, seat: Seat, card: Card) -> bool:
    """Whether a player sees a card where it lies."""
    zone, holder, _ = state.where.get(card, NOWHERE)
    if zone == FIELD:
        return holder == seat or not state.stays[card].face_down
    if zone not in state.zones:
        return holder == seat or card is not state.concealed
    seen_by = state.zones[zone].seen_by
    if seen_by == "all" or (seen_by == "owner" and holder == seat):
        return True
    return zone == HAND and ("shows hand", holder) in table(state)


def onlookers(state: State, card: Card) -> tuple[Seat, ...]:
    return tuple([seat for seat in state.seats if sees(state, seat, card)])


def witnesses(state: State, card: Card | None, acts: bool = False) -> tuple[Seat, ...] | None:
    """Who may be told that something concerns this card. None is everyone.

    Besides those who see it, they have seen it leave the field, or seen it act in this move.
    """
    if card is None:
        return None
    zone = state.zones.get(state.where.get(card, NOWHERE)[0])
    if zone is not None and zone.seen_by == "all":
        stay = state.stays.get(card)
        if stay is None or not stay.face_down:
            return None
    memory = state.memories.get(card)
    if memory is not None and not memory.face_down:
        return None
    if acts and card not in state.stays and card in state.steps:
        return None
    seats = [
        seat
        for seat in state.seats
        if sees(state, seat, card) or (memory is not None and memory.seat == seat)
    ]
    return None if len(seats) == len(state.seats) else tuple(seats)


def cause_of(state: State, event: Event) -> Card | None:
    """The card behind an event, if everyone may know it."""
    if event.card is not None:
        return event.card if witnesses(state, event.card, True) is None else None
    is_known = event.seen_by is None and witnesses(state, event.target) is None
    return event.target if is_known else None


def note(state: State, event: Event) -> None:
    """Write in the log, if the game keeps one. This is the only way in.

    Nobody is told of a card that they do not know, unless the event says that it is shown to them.
    """
    if state.log is None:
        return
    seen_by = witnesses(state, event.target) if event.seen_by is None else event.seen_by
    source_seen_by = witnesses(state, event.card, True)
    if seen_by is not None or source_seen_by is not None:
        event = event._replace(seen_by=seen_by, source_seen_by=source_seen_by)
    state.log.append(event)


def log_for(state: State, seat: Seat) -> tuple[Event, ...]:
    secret = {key for key, track in state.engine.tracks.items() if track.secret}
    told = []
    for event in state.log or ():
        if event.seen_by is not None and seat not in event.seen_by:
            event = event._replace(target=None)
        if event.source_seen_by is not None and seat not in event.source_seen_by:
            event = event._replace(card=None)
        if not (event.name == "track" and event.detail in secret and event.victim != seat):
            told.append(event)
    return tuple(told)


def among_moves(state: State, choice: Choice) -> Choice:
    """A choice among moves, marked with the cards in them that its player cannot see."""
    hidden, seat = [], choice.seat
    for move in choice.options:
        for pick in move.picks if isinstance(move, Move) else ():
            if isinstance(pick, Card) and not sees(state, seat, pick):
                hidden.append(pick)
    return choice._replace(hidden=frozenset(hidden)) if hidden else choice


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
    state.ledger = state.ears = None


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
