"""What one player sees of any game, as plain data for a screen to draw."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardc.compiler.diagnostics.hints import counted, listing
from cardc.compiler.tools.playtest.table.narration import Narrator
from cardc.runtime import Card, View, Zone
from cardc.runtime.rules import DECK, DISCARD, FIELD, HAND, Seat
from cardc.runtime.view import GAP, FieldCard, Marks, Tracks

_MOST_SPREAD = 6


class Shown(NamedTuple):
    #: None for a hidden card, and for an empty slot.
    card: Card | None
    name: str
    #: As they are now.
    stats: Mapping[str, int]
    #: Its counters, states and the like.
    notes: Sequence[str] = ()
    face_down: bool = False
    #: From 1, in a zone with slots.
    slot: int = 0


@dataclass(frozen=True)
class Area:
    key: str
    name: str
    count: int
    #: Its cards lie side by side, and not in a pile.
    spread: bool
    #: A pile from its top card, the field and the hand from their oldest.
    cards: Sequence[Shown]


class Side(NamedTuple):
    #: None for what the players share.
    seat: Seat | None
    alive: bool
    #: Each with its value, as text.
    tracks: Sequence[tuple[str, str]]
    zones: Sequence[Area]


class Layout(NamedTuple):
    heading: str
    shared: Side
    seats: Sequence[Side]


def lay_out(view: View, narrator: Narrator) -> Layout:
    names, zones = field_names(view), narrator.rules.zones

    def areas(seat: Seat, shared: bool) -> list[Area]:
        return [_area(view, zone, seat, names) for zone in zones if zone.shared == shared]

    seats = [
        Side(seat, player.alive, _tracks(view, seat, narrator), areas(seat, False))
        for seat, player in enumerate(view.players)
    ]
    heading = f"Turn {view.turn}: {narrator.who(view.active)}"
    if view.phase:
        heading += f", {view.phase}"
    shared, tracks = areas(view.seat, True), _own_tracks(view.tracks, narrator)
    if view.direction < 0:
        tracks.append(("play", "reversed"))
    if view.stack and view.phase:
        played = [Shown(card, card.name, card.definition.stats) for card in view.stack if card]
        shared.append(Area("stack", "being played", len(played), True, played))
    return Layout(heading, Side(None, True, tracks, shared), seats)


def field_names(view: View) -> dict[Card, str]:
    """Cards of one name on one side of the field are numbered, to tell them apart."""
    names = {}
    for player in view.players:
        cards = [placed.card for placed in player.field if placed.card]
        totals, met = Counter(card.name for card in cards), Counter[str]()
        for card in cards:
            met[card.name] += 1
            names[card] = card.name + (f" #{met[card.name]}" if totals[card.name] > 1 else "")
    return names


def _tracks(view: View, seat: Seat, narrator: Narrator) -> list[tuple[str, str]]:
    player, rules = view.players[seat], narrator.rules
    numbers = []
    if rules.points is not None:
        numbers.append((rules.points_name, player.points))
    if rules.payment.block in ("pile", "pool"):
        numbers.append((rules.payment.resource or "", player.funds))
    if player.shield_damage:
        numbers.append(("damage", player.shield_damage))
    tracks = [(name, f"{amount:,}") for name, amount in numbers]
    tracks += _own_tracks(player.tracks, narrator, is_idle=seat not in (view.active, view.mover))
    return tracks + [("is", state) for state in player.states]


def _own_tracks(values: Tracks, narrator: Narrator, is_idle: bool = False) -> list[tuple[str, str]]:
    """An idle player's tracks that start afresh with the turn say nothing."""
    tracks = []
    for track in narrator.rules.tracks:
        value = values.get(track.key)
        is_fresh = value == track.start and track.resets != "never"
        if value is None or (is_fresh and (is_idle or track.resets == "each phase")):
            continue
        if isinstance(value, int):
            text = narrator.track_value(track, value)
        else:
            pairs = zip(track.places, value, strict=True)
            each = [f"{place}: {narrator.track_value(track, n)}" for place, n in pairs]
            text = f"({', '.join(each)})"
        tracks.append((narrator.track_name(track.key, 1 if value == 1 else 2), text))
    return tracks


def _area(view: View, zone: Zone, seat: Seat, names: Mapping[Card, str]) -> Area:
    player = view.players[seat]
    if zone.key == FIELD:
        cards = [_on_field(placed, names) for placed in player.field]
        return Area(FIELD, zone.name, len(cards), True, cards)
    pile, cards = player.piles[zone.key], []
    for at, card in enumerate(pile, 1):
        slot = at if zone.slots else 0
        if card is None or card is GAP:
            cards.append(Shown(None, "empty" if card else "a card", {}, slot=slot))
        else:
            notes = _marks(view.marks.get(card, {}), names)
            cards.append(Shown(card, card.name, card.definition.stats, notes, slot=slot))
    count = sum(card is not GAP for card in pile)
    if zone.key == HAND and (seat == view.seat or any(pile)):
        return Area(HAND, zone.name, count, True, cards[::-1])
    # A game's own zones are often a trick, a pack or a tableau, until they grow into a heap.
    is_own = bool(view.phase) and zone.key not in (DECK, DISCARD)
    is_spread = bool(zone.slots) or (is_own and 0 < count <= _MOST_SPREAD and all(pile))
    return Area(zone.key, zone.name, count, is_spread, cards)


def _marks(marks: Marks, names: Mapping[Card, str]) -> list[str]:
    return [
        name if mark is True else f"{name} to {names.get(mark, mark.name) if mark else 'a card'}"
        for name, mark in marks.items()
    ]


def _on_field(placed: FieldCard, names: Mapping[Card, str]) -> Shown:
    notes = [counted(n, f"{name} counter".strip()) for name, n in placed.counters.items() if n]
    notes += _marks(placed.marks, names)
    if placed.card is None:
        return Shown(None, "a card", {}, notes, True, placed.slot)
    notes += sorted(placed.keywords - placed.card.definition.kit.keywords)
    if placed.parts:
        notes.append(f"combined with {listing(part.name for part in placed.parts)}")
    name = names[placed.card]
    return Shown(placed.card, name, placed.stats, notes, placed.face_down, placed.slot)
