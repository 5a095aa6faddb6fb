"""Putting cards on the field, and changing whose they are."""

from collections.abc import Sequence

from cardc.runtime.effects.asking import onlookers
from cardc.runtime.effects.harm import Harm
from cardc.runtime.effects.legality import may_summon, room
from cardc.runtime.effects.reading import Cards
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.events import emit, tell
from cardc.runtime.kernel.records import Event, Until
from cardc.runtime.kernel.secrets import note
from cardc.runtime.kernel.standing import has
from cardc.runtime.kernel.state import MOMENT, State
from cardc.runtime.kernel.terms import FIELD, RUNAWAY, UNDER, VANISHED, Seat


def announce_arrival(state: State, cards: Sequence[Card], seat: Seat, by: Card | None) -> None:
    if len(state.stays) > RUNAWAY:
        state.run_away([by, *cards])
    if len(cards) == 1:
        tell(state, "summon", seat, by, cards[0])
    else:
        emit(state, [Event("summon", seat, by, card) for card in cards])


class Field(Harm):
    def summon(self, seat: Seat, cards: Cards) -> int:
        state = self._state
        away = [
            card
            for card in dict.fromkeys(self.summonable(cards))
            if state.where[card][0] not in (FIELD, VANISHED, UNDER)
            and may_summon(state, seat, card)
        ]
        arriving = away[: room(state, seat)] if seat in state.alive else []
        for card in arriving:
            state.move(card, FIELD, seat)
        announce_arrival(state, arriving, seat, self.card)
        traps = [card for card in cards if card.type.trap and not card.type.stays]
        return self._done(len(arriving) + (self.lay(seat, traps) if traps else 0))

    def lay(self, seat: Seat, cards: Cards) -> int:
        """Put cards on the field face down, if they are of a type that can lie so."""
        state = self._state
        away = [c for c in cards if state.where[c][0] not in (FIELD, VANISHED, UNDER)]
        laid = [card for card in away if card.type.face_down][: room(state, seat)]
        for card in laid:
            seen = tuple({seat, *onlookers(state, card)})
            state.concealed = card
            state.move(card, FIELD, seat)
            state.edit(card).face_down, state.concealed = True, None
            note(state, Event("move", self.you, self.card, card, seat, detail=FIELD, seen_by=seen))
        return self._done(len(laid))

    def redirect(self, seat: Seat, cards: Cards) -> int:
        """Turn the present attack on one of the attacker's enemies."""
        state, attack = self._state, self.attack
        for card in self._on_field(cards) if attack else ():
            if attack and card.type.fights and state.stays[card].seat != attack.seat:
                state.underway["redirect"] = Event("attack", attack.seat, attack.card, card)
                state.touch(MOMENT)
                return self._done(1)
        return 0

    def _transferable(self, cards: Cards) -> list[Card]:
        fielded = self._on_field(cards)
        return [card for card in fielded if not has(self._state, card, "cannot change control")]

    def take_control(self, seat: Seat, cards: Cards, until: Until | None = None) -> int:
        state, taken = self._state, 0
        is_void = seat not in state.alive or self._is_over(until)
        for card in [] if is_void else self._transferable(cards):
            lender = state.stays[card].seat
            if lender != seat and not room(state, seat):
                continue
            loans = [m for m in state.marks if m.rule == "borrowed from" and m.subject is card]
            state.unmark(loans)
            if until:
                self._mark([card], "borrowed from", loans[0].value if loans else lender, until)
            if lender != seat:
                state.hand_over(card, seat)
                note(state, Event("control", seat, self.card, card))
                taken += 1
        return self._done(taken)

    def exchange_control(self, cards: Cards) -> int:
        """Exchange the control of two cards."""
        state, pair = self._state, self._transferable(cards)
        seats = self.controllers(pair)
        if len(pair) != 2 or len(seats) != 2:
            return 0
        self._unmark(pair, "borrowed from")
        for card, seat in zip(pair, reversed(seats), strict=True):
            state.hand_over(card, seat)
            note(state, Event("control", seat, self.card, card))
        return self._done(2)

    def set_owner(self, cards: Cards, seat: Seat | None) -> int:
        """With None a card has no owner, and belongs to whoever holds it."""
        state = self._state
        for card in cards:
            state.owners[card] = seat
            note(state, Event("owner", seat, self.card, card))
        state.ledger = None
        return self._done(len(cards))
