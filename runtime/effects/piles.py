"""Moving cards between piles."""

from collections.abc import Sequence
from typing import Literal

from cardc.runtime.effects.asking import onlookers, shuffle
from cardc.runtime.effects.making import Making
from cardc.runtime.effects.reading import Cards, Seats, listed
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.events import emit, replaced, resolve, signal, tell
from cardc.runtime.kernel.records import Event
from cardc.runtime.kernel.secrets import note
from cardc.runtime.kernel.settling import announce_leaving, leave_field, settle
from cardc.runtime.kernel.standing import has, table
from cardc.runtime.kernel.state import BOARD, PILES, State
from cardc.runtime.kernel.terms import DECK, DISCARD, FIELD, HAND, UNDER, VANISHED, Seat


def draw(state: State, seat: Seat, count: int, zone: str = DECK) -> list[Card]:
    """Draw what there is."""
    drawn: list[Card] = []
    if ("cannot draw", seat) in table(state):
        return drawn
    pile = state.piles[zone][seat]
    for _ in range(count):
        if not pile:
            _run_out(state, zone, seat)
        if not pile:
            break
        if "draw" in state.engine.replaceable and replaced(state, Event("draw", seat)):
            continue
        if not pile:
            # A replacement that was turned down has taken the last card.
            break
        card = pile[-1]
        state.move(card, HAND, seat)
        drawn.append(card)
        tell(state, "draw", seat, None, card, None, 1, False, (seat,))
    return drawn


def _run_out(state: State, zone: str, seat: Seat) -> None:
    """A draw has found its pile empty. Whatever hears of that acts at once, and may refill it."""
    if zone == DECK and state.engine.reshuffles:
        for card in state.piles[DISCARD][seat][::-1]:
            state.move(card, DECK, seat)
        shuffle(state, DECK, seat)
    if "run out" in state.engine.heard and not state.piles[zone][seat]:
        queued = len(state.queue)
        emit(state, [Event("run out", seat, detail=zone)])
        urgent, state.queue = state.queue[queued:], state.queue[:queued]
        for waiting in urgent:
            state.nest(waiting.ability, waiting.card)
            resolve(state, waiting)
            state.nested.pop()


def discard(state: State, cards: Sequence[Card]) -> int:
    """Discard those of the cards that are in a hand."""
    events = []
    for card in cards:
        zone, seat, _ = state.where[card]
        event = Event("discard", seat, None, card, None, 1)
        if zone == HAND and not replaced(state, event) and state.where[card][0] != VANISHED:
            state.move(card, DISCARD, state.owner(card))
            events.append(event)
    emit(state, events)
    return len(events)


class Piles(Making):
    def draw(self, seats: Seats, count: int, zone: str = DECK) -> list[Card]:
        drawn = [c for seat in self._living(seats) for c in draw(self._state, seat, count, zone)]
        settle(self._state)
        return drawn

    def discard(self, cards: Cards) -> int:
        return self._done(discard(self._state, cards))

    def shuffle(self, zone: str, seats: Seats) -> int:
        for seat in listed(seats):
            shuffle(self._state, zone, seat)
        return 1

    def swap_hands(self, seat: Seat, others: Seats) -> int:
        for other in self.each(listed(others)):
            mine, theirs = self.cards(HAND, seat), self.cards(HAND, other)
            self.move(mine, HAND, other)
            self.move(theirs, HAND, seat)
        return 1

    def move(
        self,
        cards: Cards,
        zone: str,
        seat: Seat | None = None,
        position: Literal["top", "bottom", "shuffled"] = "top",
    ) -> int:
        """Move cards to a pile: `seat`'s, or else their owners'."""
        state = self._state
        if zone == FIELD:
            return self.summon(self.you if seat is None else seat, cards)
        cards = [c for c in dict.fromkeys(cards) if state.where[c][0] not in (VANISHED, UNDER)]
        if zone == HAND:
            cards = [
                c for c in cards if not (c in state.stays and has(state, c, "cannot be returned"))
            ]
        if state.zones[zone].slots:
            cards = self._fitting(cards, zone, seat)
        fielded = self._on_field(cards)
        others = [card for card in cards if card not in state.stays]
        seen = {card: onlookers(state, card) for card in cards} if state.log is not None else {}
        moved = 0
        if zone == DECK:
            # A card put in a certain place stays there.
            self._shuffle_decks_seen()
        state.held += 1
        if zone == DISCARD:
            in_hand = [card for card in others if state.where[card][0] == HAND]
            moved = self.destroy(fielded) + self.discard(in_hand)
            fielded = []
            others = [c for c in others if c not in in_hand and state.where[c][0] != DISCARD]
        origins = [(card, state.where[card][0], state.holder(card)) for card in others]
        # The first card named ends up outermost.
        for card in others[::-1] if zone == DECK and position == "top" else others:
            state.move(
                card, zone, state.owner(card) if seat is None else seat, position == "bottom"
            )
        leaving = leave_field(state, fielded, zone, seat, position == "bottom")
        for card in [*others, *fielded] if seen else []:
            shown = [each for each in state.seats if (each, card) in self._shown]
            who = tuple({*seen[card], *onlookers(state, card), *shown})
            holder = state.where[card][1]
            note(state, Event("move", self.you, self.card, card, holder, detail=zone, seen_by=who))
        announce_leaving(state, leaving)
        if "moved" in state.engine.listeners:
            for card, origin, holder in origins:
                event = Event("move", self.you, self.card, card, holder, detail=zone)
                event.word = origin
                signal(state, "moved", event)
        if position == "shuffled":
            self.shuffle(zone, self.owners(cards) if seat is None else seat)
        state.held -= 1
        return self._done(moved + len(others) + len(fielded))

    def _fitting(self, cards: Cards, zone: str, seat: Seat | None) -> list[Card]:
        """As many of the cards as there are empty slots for."""
        state, fitting = self._state, []
        coming: list[int] = []
        for card in cards:
            pile = state.piles[zone][state.owner(card) if seat is None else seat]
            if card not in pile and len(pile) + coming.count(id(pile)) < state.zones[zone].slots:
                coming.append(id(pile))
                fitting.append(card)
        return fitting

    def fill(self, zone: str, source: str, seat: Seat | None = None) -> int:
        """Fill a zone's empty slots, lowest first, from the top of a pile."""
        seat = self.you if seat is None else seat
        return self.move(self.top(source, seat, self.gaps(zone, seat)), zone, seat)

    def slide(self, zone: str, seat: Seat | None = None) -> int:
        """Close the gaps in a zone, towards its first slot."""
        state = self._state
        for index, card in enumerate(state.piles[zone][self.you if seat is None else seat]):
            state.slots[card] = index + 1
        state.touch(BOARD | PILES)
        return self._done(1)
