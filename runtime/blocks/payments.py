"""The ways to pay: a turn to wait for, a pile of cards to spend, or a pool that refills."""

from itertools import compress

from cardc.runtime.cards import Card
from cardc.runtime.choices import Choice
from cardc.runtime.query import funds, number, worth_of_discards
from cardc.runtime.records import Event
from cardc.runtime.rules import DISCARD, MAX_NUMBER, Seat
from cardc.runtime.state import State


def price_of(state: State, card: Card) -> int:
    printed = card.definition.stats.get(state.rules.payment.cost or "", 0)
    return number(state, card, "price", printed + card.definition.price)


def can_pay(state: State, seat: Seat, price: int) -> bool:
    if price <= 0:
        return True
    return price <= (state.turn if state.rules.payment.block == "turn" else funds(state, seat))


def pay(state: State, seat: Seat, price: int, source: Card | None, purpose: str) -> None:
    """Pay a price that `can_pay` allows."""
    payment = state.rules.payment
    if price <= 0:
        return
    if payment.block == "pool":
        state.funds[seat] -= price
        state.table = None
        state.note(Event("pay", seat, source, amount=price))
    elif payment.worth and payment.spent:
        each = worth_of_discards(state, seat)
        cards, worth = list(compress(state.piles[DISCARD][seat], each)), list(filter(None, each))
        choice = Choice(seat, "pay", cards, 1, len(cards), purpose, source, price, worth)
        for index in state.ask(choice):
            state.move(cards[index], payment.spent, seat)
            state.note(Event("pay", seat, source, cards[index], amount=worth[index]))


def change_funds(state: State, seat: Seat, amount: int, source: Card | None) -> None:
    """Add to a pool, or take what there is of a pool or a pile."""
    if amount < 0:
        pay(state, seat, min(-amount, funds(state, seat)), source, "effect")
    elif state.rules.payment.block == "pool":
        state.funds[seat] = min(state.funds[seat] + amount, MAX_NUMBER)
        state.table = None


def refill(state: State, seat: Seat) -> None:
    """Grow and fill a pool, at the start of its player's turn."""
    payment = state.rules.payment
    if payment.block == "pool":
        state.pool_sizes[seat] = min(state.pool_sizes[seat] + payment.growth, payment.most)
        state.funds[seat] = number(state, seat, "pool size", state.pool_sizes[seat])
        state.table = None
