"""The one boundary that keeps secrets: what a player may know of a game."""

from collections.abc import Collection, Mapping
from random import Random
from typing import NamedTuple

from cardc.runtime.cards import Card
from cardc.runtime.query import funds, kit, sees, stat
from cardc.runtime.records import Event, Result
from cardc.runtime.rules import FIELD, Seat
from cardc.runtime.state import State


class FieldCard(NamedTuple):
    #: None for another player's face-down card.
    card: Card | None
    face_down: bool
    stats: Mapping[str, int]
    counters: Mapping[str, int]
    keywords: frozenset[str]
    #: The cards combined under it.
    parts: tuple[Card, ...]


class PlayerView(NamedTuple):
    alive: bool
    points: int
    #: How much of the game's resource they could pay.
    funds: int
    #: The damage on their turned shield.
    shield_damage: int
    field: tuple[FieldCard, ...]
    #: Every other zone, top card first, with None for each card that is hidden.
    piles: Mapping[str, tuple[Card | None, ...]]


class View(NamedTuple):
    seat: Seat
    turn: int
    active: Seat
    players: tuple[PlayerView, ...]
    #: Empty unless the game keeps a log.
    log: tuple[Event, ...]
    result: Result | None


def view(state: State, seat: Seat) -> View:
    players = tuple(
        PlayerView(
            other in state.alive,
            state.points[other],
            funds(state, other),
            state.cracks[other],
            tuple(_field_card(state, seat, card) for card in state.piles[FIELD][other]),
            {
                zone: tuple(
                    c if sees(state, seat, c) else None for c in state.piles[zone][other][::-1]
                )
                for zone in state.zones
                if zone != FIELD
            },
        )
        for other in state.seats
    )
    log = tuple(
        event if event.seen_by is None or seat in event.seen_by else event._replace(target=None)
        for event in state.log or ()
    )
    return View(seat, state.turn, state.active, players, log, state.result)


def _field_card(state: State, seat: Seat, card: Card) -> FieldCard:
    stay = state.stays[card]
    stats = {} if stay.face_down else {name: stat(state, card, name) for name in stay.stats}
    shown = card if sees(state, seat, card) else None
    keywords = frozenset(kit(state, card).keywords)
    return FieldCard(shown, stay.face_down, stats, stay.counters, keywords, stay.parts)


def deal_anew(state: State, seat: Seat, seed: int, known: Collection[Card] = ()) -> None:
    """Shuffle the cards that a player cannot see among the places that they hold.

    The outcome depends on which cards are hidden and on the seed, not on where each one was.
    """
    rng = state.rng = Random(seed)
    state.log = None
    slots: dict[Seat | None, list[tuple[list[Card], int]]] = {}
    # The field first, while every card that can lie face down is still to be had.
    for zone in sorted(state.zones, key=lambda key: key != FIELD):
        if zone == FIELD or state.zones[zone].seen_by != "all":
            for pile in state.piles[zone][: 1 if state.zones[zone].shared else None]:
                for index, card in enumerate(pile):
                    if card not in known and not sees(state, seat, card):
                        slots.setdefault(card.owner, []).append((pile, index))
    swapped: dict[Card, Card] = {}
    for _, places in sorted(slots.items(), key=lambda item: item[0] or 0):
        cards = sorted((pile[index] for pile, index in places), key=lambda c: (c.name, c.id))
        rng.shuffle(cards)
        for pile, index in places:
            old = pile[index]
            if old in state.stays:
                new = next(card for card in cards if card.definition.type.face_down)
                cards.remove(new)
            else:
                new = cards.pop()
            pile[index] = swapped[old] = new
    state.where.update({new: state.where[old] for old, new in swapped.items()})
    state.stays = {swapped.get(card, card): stay for card, stay in state.stays.items()}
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
    state.table = None
