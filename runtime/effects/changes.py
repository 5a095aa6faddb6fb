"""Changing the stats and counters of cards on the field."""

from typing import Literal

from cardc.runtime.effects.legality import price_of
from cardc.runtime.effects.numbers import number, number_rule
from cardc.runtime.effects.reading import Cards
from cardc.runtime.effects.tracks import Tracks
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.records import Blame, Change, Event, How, Until
from cardc.runtime.kernel.secrets import note
from cardc.runtime.kernel.state import CARRIED, STATS
from cardc.runtime.kernel.terms import HAND, MAX_NUMBER


class Changes(Tracks):
    def change(
        self,
        cards: Cards,
        stat: str,
        amount: int,
        until: Until | None = None,
        limit: int | None = None,
        held: bool = False,
    ) -> int:
        """A card that is at or past `limit` already stays as it is.

        With `held`, here and below, cards in a hand or a deck are changed too.
        """
        most = 0
        for card in self._held(cards, stat):
            if held or (stat == self._state.engine.bank.stat and self.is_in(card, HAND)):
                by = (
                    amount
                    if limit is None
                    else sorted((0, amount, limit - self._so_far(card, stat)))[1]
                )
                most = max(most, self._carry([card], Change(stat, by, "add"), until))
        steps = [
            (c, amount if limit is None else sorted((0, amount, limit - self._bare(c, stat)))[1])
            for c in self._on_field(cards, stat)
        ]
        if amount < 0 and stat == self._state.engine.health:
            steps = [(c, by and -number(self._state, c, "health lost", -by)) for c, by in steps]
        return max(most, self._change(steps, stat, "add", until))

    def set_stat(
        self, cards: Cards, stat: str, value: int, until: Until | None = None, held: bool = False
    ) -> int:
        most = (
            self._carry(self._held(cards, stat), Change(stat, value, "set"), until) if held else 0
        )
        return max(most, self._change([(card, value) for card in cards], stat, "set", until))

    def _so_far(self, card: Card, stat: str) -> int:
        is_price = stat == self._state.engine.bank.stat
        return price_of(self._state, card) if is_price else self.value(card, stat)

    def _carry(self, cards: list[Card], change: Change, until: Until | None) -> int:
        """Change cards that are still to be played."""
        for card in cards:
            if change.stat != self._state.engine.bank.stat:
                self._mark([card], CARRIED, change._replace(until=self._stamp(until, card)), until)
                continue
            if change.how == "set" and until is None:
                self._unmark([card], number_rule("price", "", False))
            rule = number_rule("price", "", change.how == "set")
            self._mark([card], rule, change.amount, until, "price")
        return abs(change.amount) if cards else 0

    def scale(
        self,
        cards: Cards,
        stat: str,
        how: Literal["double", "halve", "halve up"],
        until: Until | None = None,
        held: bool = False,
    ) -> int:
        for card in self._held(cards, stat) if held else ():
            was = self._so_far(card, stat)
            now = was * 2 if how == "double" else (was + (how == "halve up")) // 2
            self._carry([card], Change(stat, now - was), until)
        steps = [(card, self._bare(card, stat)) for card in self._on_field(cards, stat)]
        return self._change(steps, stat, how, until)

    def swap_between(self, cards: Cards, stat: str, until: Until | None = None) -> int:
        pair = self._on_field(cards, stat)
        if len(pair) != 2:
            return 0
        values = [self._bare(card, stat) for card in reversed(pair)]
        return self._change(list(zip(pair, values, strict=True)), stat, "set", until)

    def swap_stats(self, cards: Cards, first: str, second: str, until: Until | None = None) -> int:
        both = self._on_field(self._on_field(cards, first), second)
        for card in self.each(both):
            was_first, was_second = self._bare(card, first), self._bare(card, second)
            self.set_stat([card], first, was_second, until)
            self.set_stat([card], second, was_first, until)
        return len(both)

    def _bare(self, card: Card, stat: str) -> int:
        """A stat without standing bonuses."""
        return max(card.least(stat), self._state.stays[card].stats.get(stat, 0))

    def _change(
        self, steps: list[tuple[Card, int]], stat: str, how: How, until: Until | None
    ) -> int:
        state, most = self._state, 0
        if self._is_over(until):
            return 0
        # A rulebook can give a card a stat that it lacks, such as its lane.
        needed = None if how == "set" and state.engine.has_rulebook else stat
        changeable = set(self._on_field([card for card, _ in steps], needed))
        for card, amount in steps:
            if card in changeable:
                before = state.stays[card].stats.get(stat, 0)
                state.change(card, Change(stat, amount, how, self._stamp(until, card)))
                state.blame[card] = Blame(self.you, self.card)
                if state.log is not None:
                    after = state.stays[card].stats.get(stat, 0)
                    event = Event("change", self.you, self.card, card, None, after - before)
                    note(state, event._replace(detail=stat, total=after))
                most = max(most, abs(amount))
        return self._done(most)

    def add_counters(self, cards: Cards, name: str, amount: int) -> int:
        """Put counters on cards or, with an amount below 0, remove those that are there."""
        state, total = self._state, 0
        for card in self._on_field(cards):
            stay = state.edit(card)
            before = stay.counters.get(name, 0)
            after = max(0, min(before + amount, MAX_NUMBER))
            stay.counters = {**stay.counters, name: after}
            state.touch(STATS)
            change = after - before
            note(state, Event("counters", self.you, self.card, card, None, change, False, name))
            total += abs(change)
        return self._done(total)

    def clear_counters(self, cards: Cards, name: str) -> int:
        return self.add_counters(cards, name, -MAX_NUMBER)
