"""Changing numbers that are not on cards: tracks, points and funds."""

from cardc.runtime.effects.lasting import Lasting
from cardc.runtime.effects.reading import Seats, listed
from cardc.runtime.kernel.events import emit, replaced, tell
from cardc.runtime.kernel.records import Blame, Event
from cardc.runtime.kernel.standing import has
from cardc.runtime.kernel.state import State
from cardc.runtime.kernel.terms import MAX_NUMBER, POINTS, Seat


def lose_points(state: State, seat: Seat, amount: int, blame: Blame) -> int:
    if amount <= 0 or seat not in state.alive:
        return 0
    by, card, battle, _, _ = blame
    if "lose points" in state.engine.replaceable and replaced(
        state, Event("lose points", by, card, None, seat, amount, battle)
    ):
        return 0
    state.set_track(POINTS, seat, state.tracks[POINTS][seat] - amount)
    tell(state, "lose points", by, card, None, seat, amount, battle)
    return amount


class Tracks(Lasting):
    def add_track(
        self, name: str, amount: int, seats: Seats | None = None, place: int | None = None
    ) -> int:
        """Returns how far it has moved, which its bounds may cut short."""
        return self._move_track(name, amount, seats, place, True)

    def set_track(
        self, name: str, value: int, seats: Seats | None = None, place: int | None = None
    ) -> int:
        return self._move_track(name, value, seats, place, False)

    def _move_track(
        self, name: str, amount: int, seats: Seats | None, place: int | None, adds: bool
    ) -> int:
        state, events = self._state, []
        track = state.engine.tracks[name]
        for seat, at, index in self._spots(name, seats, place):
            whose, word = None if track.shared else seat, track.places[at - 1] if at else ""
            change = amount if adds else amount - state.tracks[name][index]
            event = Event("track", self.you, self.card, None, whose, change, False, name)
            event.word = word
            if change and not replaced(state, event):
                before = state.tracks[name][index]
                after = state.set_track(name, index, before + change)
                if after != before:
                    moved = change if track.wraps else after - before
                    events.append(event._replace(amount=moved, total=after))
        emit(state, events)
        return self._done(sum([abs(event.amount) for event in events]))

    def gain_points(self, seats: Seats, amount: int) -> int:
        state, gained = self._state, 0
        for seat in self._living(seats):
            event = Event("gain points", self.you, self.card, None, seat, min(amount, MAX_NUMBER))
            barred = amount <= 0 or has(state, seat, "cannot gain points")
            if not barred and not replaced(state, event):
                state.set_track(POINTS, seat, state.tracks[POINTS][seat] + amount)
                gained += amount
                emit(state, [event])
        return self._done(gained)

    def lose_points(self, seats: Seats, amount: int) -> int:
        blame, amount = Blame(self.you, self.card), min(amount, MAX_NUMBER)
        return self._done(sum([lose_points(self._state, s, amount, blame) for s in listed(seats)]))

    def set_points(self, seats: Seats, amount: int) -> int:
        for seat in self.each(listed(seats)):
            difference = amount - self.points(seat)
            self.gain_points(seat, difference)
            self.lose_points(seat, -difference)
        return amount

    def swap_points(self, seat: Seat, others: Seats) -> int:
        for other in self.each(listed(others)):
            mine, theirs = self.points(seat), self.points(other)
            self.set_points(seat, theirs)
            self.set_points(other, mine)
        return 1

    def pay_points(self, seats: Seats, amount: int) -> int:
        """Those who cannot pay in full pay nothing."""
        return self.lose_points([s for s in listed(seats) if self.points(s) >= amount], amount)

    def pay(self, seats: Seats, amount: int) -> int:
        able = [seat for seat in listed(seats) if self.funds(seat) >= amount]
        return self.change_funds(able, -amount) if able else 0

    def change_funds(self, seats: Seats, amount: int) -> int:
        """Add to players' funds, or take what there is of them."""
        state, bank = self._state, self._state.engine.bank
        for seat in self._living(seats):
            if amount >= 0:
                bank.give(state, seat, amount)
            elif self.funds(seat):
                bank.pay(state, seat, min(-amount, self.funds(seat)), self.card, "effect")
        return self._done(abs(amount))
