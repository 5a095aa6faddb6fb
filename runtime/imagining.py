"""Makes a game into another that one player could not tell from it."""

from collections.abc import Collection
from functools import partial
from itertools import compress, repeat
from operator import attrgetter, eq

from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.records import Event
from cardc.runtime.kernel.secrets import sees
from cardc.runtime.kernel.state import State
from cardc.runtime.kernel.terms import DECK, FIELD, HAND, Seat

_ID, _NAME, _OWNER = attrgetter("id"), attrgetter("name"), attrgetter("owner")


def deal_anew(state: State, seat: Seat, seed: int, known: Collection[Card] = ()) -> None:
    """Shuffle the cards that a player cannot see among the places that they hold.

    The outcome depends on which cards are hidden and on the seed, not on where each one was.
    Moves that others have picked in secret are to be picked again, and secret tracks are guessed.
    """
    state.reseed(seed)
    state.log = None
    state.movers += [other for other, _ in state.committed if other != seat]
    state.committed = [each for each in state.committed if each[0] == seat]
    swapped: dict[Card, Card] = {}
    for hidden in _hidden_cards(state, seat, known):
        cards = sorted(hidden, key=_ID)
        cards.sort(key=_NAME)
        state.shuffle(cards)
        lying = 0
        while lying < len(hidden) and hidden[lying] in state.stays:
            new = swapped[hidden[lying]] = next((c for c in cards if c.type.face_down), cards[0])
            cards.remove(new)
            lying += 1
        swapped.update(zip(hidden[lying:], reversed(cards), strict=True))
    _swap(state, swapped)
    _guess_tracks(state, seat)
    retell = partial(_retold, swapped, state.engine.secret, seat)
    state.history = retell(state.history)
    # Few games ever ask about earlier turns, so those are retold only then.
    state.retellings += ((len(state.past), retell),)
    state.ledger = state.ears = None


def _hidden_cards(state: State, seat: Seat, known: Collection[Card]) -> list[list[Card]]:
    """In groups whose cards could be one another: those of one owner, or of one shared pile."""
    groups: dict[tuple[Seat, str], list[Card]] = {}
    # The field first, while every card that can lie face down is still to be had.
    for key in sorted(state.zones, key=FIELD.__ne__):
        zone = state.zones[key]
        if key != FIELD and zone.seen_by == "all":
            continue
        for holder, pile in enumerate(state.piles[key][: 1 if zone.shared else None]):
            if key == FIELD or (zone.shared and (key == HAND or zone.seen_by == "owner")):
                pile = [card for card in pile if not sees(state, seat, card)]
            elif pile and sees(state, seat, pile[0]):
                continue
            if not pile:
                continue
            if known:
                pile = [card for card in pile if card not in known]
            if not state.zones[DECK].shared:
                ownerless = (-1, key) if zone.shared else (holder, "")
            else:
                ownerless = (-1, key if zone.shared and key in state.engine.stocked else "")
            owners = list(map(state.owners.get, pile, map(_OWNER, pile)))
            distinct = set(owners)
            for owner in distinct:
                group = groups.setdefault(ownerless if owner is None else (owner, ""), [])
                is_mixed = len(distinct) > 1
                group += compress(pile, map(eq, owners, repeat(owner))) if is_mixed else pile
    return [groups[group] for group in sorted(groups)]


def _swap(state: State, swapped: dict[Card, Card]) -> None:
    new = swapped.get
    for key, zone in state.zones.items():
        if key == FIELD or zone.seen_by != "all":
            for pile in state.piles[key][: 1 if zone.shared else None]:
                pile[:] = map(new, pile, pile)
    places = list(map(state.where.__getitem__, swapped))
    state.where.update(zip(swapped.values(), places, strict=True))
    state.stays = {new(card, card): stay for card, stay in state.stays.items()}
    state.slots = {new(card, card): slot for card, slot in state.slots.items()}
    state.memories = {card: each for card, each in state.memories.items() if card not in swapped}
    for card in swapped.keys() & state.stays:
        stay = state.edit(card)
        stay.stats, stay.changes = card.definition.stats, ()
    state.marks = [
        mark._replace(subject=swapped[mark.subject]) if mark.subject in swapped else mark
        for mark in state.marks
    ]


def _guess_tracks(state: State, seat: Seat) -> None:
    """The others have the player's own number, which is one that can be had, or any word."""
    for key in state.engine.secret:
        track, values = state.engine.tracks[key], state.tracks[key]
        own, count = track.index_of(seat), len(track.places) or 1
        for at in range(len(values)):
            if not own <= at < own + count:
                words = len(track.words)
                values[at] = state.rng.randint(1, words) if words else values[own + at % count]


def _retold(
    swapped: dict[Card, Card], secret: Collection[str], seat: Seat, events: list[Event]
) -> list[Event]:
    """A turn's history as it fits the new deal, and without the secret tracks of others."""
    return [
        event._replace(target=swapped[event.target]) if event.target in swapped else event
        for event in events
        if event.name != "track" or event.detail not in secret or event.victim == seat
    ]
