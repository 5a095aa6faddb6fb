"""What one player sees of any game, as plain data for a screen to draw."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardc.compiler.diagnostics.hints import counted, listing
from cardc.compiler.tools.playtest.table.narration import Narrator
from cardc.runtime import Card, View, Zone
from cardc.runtime.rules import FIELD, HAND, Seat
from cardc.runtime.view import FieldCard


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
    return Layout(heading, Side(None, True, [], areas(view.seat, True)), seats)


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
    return [(name, f"{amount:,}") for name, amount in numbers]


def _area(view: View, zone: Zone, seat: Seat, names: Mapping[Card, str]) -> Area:
    player = view.players[seat]
    if zone.key == FIELD:
        cards = [_on_field(placed, names) for placed in player.field]
        return Area(FIELD, zone.name, len(cards), True, cards)
    cards = [
        Shown(card, card.name, card.definition.stats) if card else Shown(None, "a card", {})
        for card in player.piles[zone.key]
    ]
    is_held = zone.key == HAND and (seat == view.seat or any(each.card for each in cards))
    return Area(zone.key, zone.name, len(cards), is_held, cards[::-1] if is_held else cards)


def _on_field(placed: FieldCard, names: Mapping[Card, str]) -> Shown:
    notes = [counted(n, f"{name} counter".strip()) for name, n in placed.counters.items() if n]
    if placed.card is None:
        return Shown(None, "a card", {}, notes, True)
    notes += sorted(placed.keywords - placed.card.definition.kit.keywords)
    if placed.parts:
        notes.append(f"combined with {listing(part.name for part in placed.parts)}")
    return Shown(placed.card, names[placed.card], placed.stats, notes, placed.face_down)
