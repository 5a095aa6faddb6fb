"""New cards: tokens on the field, cards made in a pile, and cards that become others."""

from cardc.runtime.effects.field import Field, announce_arrival
from cardc.runtime.effects.legality import may_summon, room
from cardc.runtime.effects.reading import Cards
from cardc.runtime.kernel.cards import Card, Definition
from cardc.runtime.kernel.records import Event
from cardc.runtime.kernel.secrets import note
from cardc.runtime.kernel.settling import leave_field, settle
from cardc.runtime.kernel.state import BOARD
from cardc.runtime.kernel.terms import DECK, DISCARD, FIELD, RUNAWAY, VANISHED, Seat


class Making(Field):
    def create(
        self, seat: Seat, name: str | Definition, count: int = 1, zone: str = FIELD
    ) -> list[Card]:
        return self._make(seat, self._definitions(name), count, zone)

    def copy(self, seat: Seat, cards: Cards, count: int = 1, zone: str = FIELD) -> list[Card]:
        return self._make(seat, self._definitions(cards), count, zone)

    def transform(
        self, cards: Cards, model: str | Definition | Cards, held: bool = False
    ) -> list[Card]:
        """Tokens take these cards' places, and the cards are put away. No trigger sees it."""
        state, tokens = self._state, []
        definitions = self._definitions(model)
        for card in self._held(cards) if held and definitions else []:
            zone, seat, _ = state.where[card]
            pile = state.piles[zone][seat]
            at = pile.index(card)
            state.move(card, VANISHED, seat)
            tokens.append(state.add(definitions[0], zone, seat))
            pile.insert(at, pile.pop())
            note(state, Event("create", self.you, self.card, tokens[-1], seat, detail=zone))
        definitions = [each for each in definitions if each.type.stays]
        for card in self._on_field(cards) if definitions else []:
            seat = state.stays[card].seat
            row = state.piles[FIELD][seat]
            at = row.index(card)
            leave_field(state, [card], DISCARD)
            tokens.append(state.add(definitions[0], FIELD, seat, token=True))
            row.insert(at, row.pop())
            state.touch(BOARD)
            note(state, Event("transform", self.you, card, tokens[-1]))
        settle(state)
        return tokens

    def _definitions(self, model: str | Definition | Cards) -> list[Definition]:
        if isinstance(model, Definition):
            return [model]
        if isinstance(model, str):
            known = self._state.engine.definitions
            return [known[model]] if model in known else []
        return [card.definition for card in model]

    def _make(self, seat: Seat, definitions: list[Definition], count: int, zone: str) -> list[Card]:
        state = self._state
        made: list[Card] = []
        for definition in definitions if seat in state.alive else []:
            if zone != FIELD:
                made += [self._make_in_pile(seat, definition, zone) for _ in self.times(count)]
                continue
            # One past the limit is enough to end the game.
            for _ in range(min(count, room(state, seat), RUNAWAY + 1 - len(state.stays))):
                # A ban may begin with one of these very tokens.
                if self._may_create(seat, definition):
                    made.append(state.add(definition, FIELD, seat, token=True))
        if zone == FIELD:
            announce_arrival(state, made, seat, self.card)
        settle(state)
        return made

    def _may_create(self, seat: Seat, definition: Definition) -> bool:
        token = Card(-1, definition, seat, True)
        return bool(self.summonable([token])) and may_summon(self._state, seat, token)

    def _make_in_pile(self, seat: Seat, definition: Definition, zone: str) -> Card:
        """It is a card like any other from now on. In a deck, it lies at a random depth."""
        state = self._state
        card = state.add(definition, zone, seat)
        if zone == DECK:
            pile = state.piles[zone][seat]
            pile.insert(state.rng.randrange(len(pile)), pile.pop())
        note(state, Event("create", self.you, self.card, card, seat, detail=zone))
        return card
