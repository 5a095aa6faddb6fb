"""The one boundary that keeps secrets: what a player may know of a game."""

from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.records import Event
from cardc.runtime.kernel.standing import table
from cardc.runtime.kernel.state import NOWHERE, State
from cardc.runtime.kernel.terms import FIELD, HAND, Seat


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
