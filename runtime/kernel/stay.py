"""A card's stay on the field, and the history of its stats."""

from collections.abc import Mapping
from typing import Final

from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.records import Change
from cardc.runtime.kernel.terms import MAX_NUMBER, Seat

_NO_COUNTERS: Final[Mapping[str, int]] = {}


class Stay:
    """Copies of a game share it, so change only one that is new or that `State.edit` gave."""

    def __init__(self, seat: Seat, stats: Mapping[str, int], arrived: int) -> None:
        self.seat = seat
        #: Without standing bonuses.
        self.stats = stats
        self.arrived = arrived
        self.face_down = False
        self.changes: tuple[Change, ...] = ()
        #: What has not been healed.
        self.damage = 0
        #: The health that it heals to, if that is not the printed one.
        self.whole: int | None = None
        self.counters = _NO_COUNTERS
        #: The cards under it, which leave with it.
        self.parts: tuple[Card, ...] = ()
        #: Its abilities that work once, and have.
        self.spent: tuple[object, ...] = ()

    def copy(self) -> "Stay":
        twin = Stay(self.seat, self.stats, self.arrived)
        twin.face_down, twin.changes, twin.counters = self.face_down, self.changes, self.counters
        twin.parts, twin.spent, twin.damage = self.parts, self.spent, self.damage
        twin.whole = self.whole
        return twin

    def apply(self, change: Change, health: str, wounds: int) -> None:
        """Take one step of its history. `wounds` is by how much it can be healed."""
        stat, amount, how, _ = change
        value = self.stats.get(stat, 0)
        if how == "add":
            value += amount
        elif how == "damage":
            value -= amount
            self.damage += amount
        elif how == "join":
            value += amount
            if stat == health:
                self.whole, self.damage = value, 0
        elif how == "heal":
            value += min(amount, wounds)
            self.damage = max(0, self.damage - min(amount, wounds))
        elif how == "set":
            value = amount
            self.damage *= stat != health
        elif how == "double":
            value += max(0, value)
        else:
            value = min(value, (value + (how == "halve up")) // 2)
        self.stats = {**self.stats, stat: max(-MAX_NUMBER, min(value, MAX_NUMBER))}
