"""A game as one player sees it. What they may know is decided in `kernel.secrets`."""

from collections.abc import Mapping
from itertools import chain
from types import MappingProxyType
from typing import Any, NamedTuple

from cardc.runtime.assembly import Position
from cardc.runtime.extras import WithExtras
from cardc.runtime.kernel.cards import Card, Definition
from cardc.runtime.kernel.records import Event, Result, Subject
from cardc.runtime.kernel.secrets import sees
from cardc.runtime.kernel.standing import NAMED, kit, ledger, stat
from cardc.runtime.kernel.terms import FIELD, POINTS, RESOLVING, Seat, Track

#: Stands for an empty slot.
GAP = Card(-1, Definition(""), None, False)

#: True for a state, and for a link the other card, or None if that is hidden.
Marks = Mapping[str, bool | Card | None]
#: A number, one for each place, or None if it is a secret.
Tracks = Mapping[str, int | tuple[int, ...] | None]
_NOTHING: Mapping[Any, Any] = MappingProxyType({})


class _FieldCard(NamedTuple):
    #: None for another player's face-down card.
    card: Card | None
    face_down: bool
    stats: Mapping[str, int]
    counters: Mapping[str, int]
    keywords: frozenset[str]
    #: The cards combined under it.
    parts: tuple[Card, ...]


class FieldCard(WithExtras, _FieldCard):
    marks: Marks = _NOTHING
    #: Without standing bonuses.
    own_stats: Mapping[str, int] = _NOTHING
    slot: int = 0


class _PlayerView(NamedTuple):
    alive: bool
    points: int
    #: How much of the game's resource they could pay.
    funds: int
    #: The damage on their turned shield.
    shield_damage: int
    field: tuple[FieldCard, ...]
    #: Every other zone, top card or first slot first, with None for each card that is hidden.
    piles: Mapping[str, tuple[Card | None, ...]]


class PlayerView(WithExtras, _PlayerView):
    #: The game's own.
    tracks: Tracks = _NOTHING
    states: tuple[str, ...] = ()


class _View(NamedTuple):
    seat: Seat
    turn: int
    active: Seat
    players: tuple[PlayerView, ...]
    #: Empty unless the game keeps a log.
    log: tuple[Event, ...]
    result: Result | None


class View(WithExtras, _View):
    phase: str = ""
    #: Who makes the next move.
    mover: Seat = 0
    round: int = 1
    #: 1 while play goes up the seats, and -1 while it goes down.
    direction: int = 1
    #: The shared ones.
    tracks: Tracks = _NOTHING
    #: The cards that are being played, oldest first.
    stack: tuple[Card | None, ...] = ()
    #: For the cards in sight off the field that have any.
    marks: Mapping[Card, Marks] = _NOTHING


def view(state: Position, seat: Seat) -> View:
    played = sorted(chain(*state.piles[RESOLVING]), key=lambda card: state.where[card][2])
    marked = [m.subject for m in state.marks if isinstance(m.subject, Card)]
    marks = {
        c: _marks(state, seat, c) for c in marked if c not in state.stays and sees(state, seat, c)
    }
    return View(
        seat,
        state.turn,
        state.active,
        tuple(_player(state, seat, other) for other in state.seats),
        _log(state, seat),
        state.result,
    )._replace(
        phase=state.phase_name,
        mover=state.movers[0] if state.movers else state.active,
        round=state.round,
        direction=state.direction,
        tracks={track.key: _track(state, track, 0) for track in state.rules.tracks if track.shared},
        stack=tuple(card if sees(state, seat, card) else None for card in played),
        marks={card: each for card, each in marks.items() if each},
    )


def _player(state: Position, seat: Seat, other: Seat) -> PlayerView:
    shields = state.rules.battle.shields
    return PlayerView(
        other in state.alive,
        state.tracks[POINTS][other],
        state.engine.bank.funds(state, other),
        state.tracks[f"{shields} damage"][other] if shields else 0,
        tuple(_field_card(state, seat, card) for card in state.piles[FIELD][other]),
        {zone: _pile(state, seat, zone, other) for zone in state.zones if zone != FIELD},
    )._replace(
        tracks={
            track.key: None if track.secret and other != seat else _track(state, track, other)
            for track in state.rules.tracks
            if not track.shared
        },
        states=tuple(marks_on(state, other)),
    )


def _track(state: Position, track: Track, seat: Seat) -> int | tuple[int, ...]:
    values, first = state.tracks[track.key], track.index_of(seat)
    return tuple(values[first : first + len(track.places)]) if track.places else values[first]


def _pile(state: Position, seat: Seat, zone: str, other: Seat) -> tuple[Card | None, ...]:
    cards = state.piles[zone][other][::-1]
    if count := state.zones[zone].slots:
        placed = {state.slots[card]: card for card in cards}
        cards = [placed.get(slot, GAP) for slot in range(1, max([count, *placed]) + 1)]
    return tuple(card if card is GAP or sees(state, seat, card) else None for card in cards)


def _marks(state: Position, seat: Seat, card: Card) -> Marks:
    return {
        name: None if isinstance(value, Card) and not sees(state, seat, value) else value
        for name, value in marks_on(state, card).items()
    }


def _field_card(state: Position, seat: Seat, card: Card) -> FieldCard:
    stay = state.stays[card]
    own = {} if stay.face_down else dict(stay.stats)
    return FieldCard(
        card if sees(state, seat, card) else None,
        stay.face_down,
        {name: stat(state, card, name) for name in own},
        dict(stay.counters),
        frozenset(kit(state, card).keywords),
        stay.parts,
    )._replace(marks=_marks(state, seat, card), own_stats=own, slot=state.slots.get(card, 0))


def _log(state: Position, seat: Seat) -> tuple[Event, ...]:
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


def marks_on(state: Position, subject: Subject) -> dict[str, Any]:
    """Its states and links by name: True for a state, and the card or seat last linked to."""
    found = ledger(state)
    return {
        topic.removeprefix(NAMED): found.notes[topic, subject][-1]
        for topic in sorted(found.topics)
        if topic.startswith(NAMED) and (topic, subject) in found.notes
    }
