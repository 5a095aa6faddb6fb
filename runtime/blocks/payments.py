"""The ways to pay: a turn to wait for, a pile of cards to spend, or a pool that refills."""

from itertools import compress

from cardc.runtime.effects.numbers import number
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.choices import Choice
from cardc.runtime.kernel.engine import Bank, Engine
from cardc.runtime.kernel.events import emit
from cardc.runtime.kernel.records import Event
from cardc.runtime.kernel.secrets import note
from cardc.runtime.kernel.standing import noted
from cardc.runtime.kernel.state import State
from cardc.runtime.kernel.terms import DISCARD, Seat, Track
from cardc.runtime.pool import CardPool
from cardc.runtime.rules import FUNDS, POOL_SIZE, PaymentRules, Rules


def install(engine: Engine, pool: CardPool, rules: Rules) -> None:
    payment = rules.payment
    if payment.block == "turn":
        engine.bank = _Gate(True, payment.cost or "")
    elif payment.block == "pile":
        engine.bank = _Pile(payment)
    else:
        bank = engine.bank = _Pool(payment)
        size = Track(POOL_SIZE, "pool size", start=payment.start)
        engine.add_tracks([Track(FUNDS, payment.resource or ""), size])
        engine.listen("prepare turn", bank.refill)
        engine.listen("skip ahead", bank.skip_ahead)


class _Gate(Bank):
    def can_pay(self, state: State, seat: Seat, price: int) -> bool:
        return price <= 0 or price <= state.turn


class _Pile(Bank):
    def __init__(self, rules: PaymentRules) -> None:
        super().__init__(True, rules.cost or "")
        self.worth = rules.worth or ""
        self.spent = rules.spent or ""

    def _worth_of_discards(self, state: State, seat: Seat) -> list[int]:
        printed = [card.definition.stats.get(self.worth, 0) for card in state.piles[DISCARD][seat]]
        if "worth" not in noted(state):
            return printed
        return [number(state, seat, "worth", each) for each in printed]

    def funds(self, state: State, seat: Seat) -> int:
        return sum(self._worth_of_discards(state, seat))

    def pay(self, state: State, seat: Seat, price: int, source: Card | None, why: str) -> None:
        each = self._worth_of_discards(state, seat)
        cards, worth = list(compress(state.piles[DISCARD][seat], each)), [n for n in each if n]
        price = min(price, sum(worth))
        choice = Choice(seat, "pay", cards, 1, len(cards), why, source, price, worth)
        for index in state.ask(choice) if price else ():
            state.move(cards[index], self.spent, seat)
            emit(state, [Event("pay", seat, source, cards[index], amount=worth[index])])


class _Pool(Bank):
    def __init__(self, rules: PaymentRules) -> None:
        super().__init__(True, rules.cost or "")
        self.rules = rules

    def funds(self, state: State, seat: Seat) -> int:
        return state.tracks[FUNDS][seat]

    def pay(self, state: State, seat: Seat, price: int, source: Card | None, why: str) -> None:
        self.give(state, seat, -price)
        note(state, Event("pay", seat, source, amount=price))

    def give(self, state: State, seat: Seat, amount: int) -> None:
        state.set_track(FUNDS, seat, state.tracks[FUNDS][seat] + amount)

    def refill(self, state: State, _: Event) -> None:
        seat = state.active
        size = min(state.tracks[POOL_SIZE][seat] + self.rules.growth, self.rules.most)
        state.set_track(POOL_SIZE, seat, size)
        state.set_track(FUNDS, seat, number(state, seat, "pool size", size))

    def skip_ahead(self, state: State, _: Event) -> None:
        """Fill each pool as the turns that a staged game has left out would have."""
        players, taken = len(state.seats), state.turns_taken
        for seat in state.seats:
            own_turns = len(range((taken + seat) % players, taken + 1, players))
            size = min(self.rules.start + self.rules.growth * own_turns, self.rules.most)
            state.set_track(POOL_SIZE, seat, size)
            state.set_track(FUNDS, seat, size)
