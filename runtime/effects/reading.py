"""What an ability can ask about cards.

A method that depends on a part of the game says so in `_reads`, by which a standing rule is worked
out again. What is asked of a card is covered by the method that found the card.
"""

from collections.abc import Iterable, Sequence
from typing import Final, TypeVar

from cardc.runtime.effects.numbers import is_proof, number
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.records import Memory, Subject
from cardc.runtime.kernel.standing import NAMED, has, kit, stat, table, work_out
from cardc.runtime.kernel.state import (
    BOARD,
    EVERYTHING,
    MOMENT,
    NOWHERE,
    PILES,
    STATS,
    TRACKS,
)
from cardc.runtime.kernel.terms import DECK, FIELD, HAND, MAX_NUMBER, RESOLVING, Seat
from cardc.runtime.kernel.viewpoint import Viewpoint

Seats = Seat | Sequence[Seat]
Cards = Sequence[Card]
Subjects = Seat | Sequence[Subject]

#: Reads as a stat of any card in a zone with slots.
SLOT: Final = "slot"
_LEAVING: Final = ("destroy", "sacrifice", "leave", "bury")


def listed(seats: Seats) -> Sequence[Seat]:
    return (seats,) if isinstance(seats, int) else seats


def each_of(subjects: Subjects) -> Sequence[Subject]:
    return (subjects,) if isinstance(subjects, int) else subjects


_Subject = TypeVar("_Subject", bound=Subject)


class Reading(Viewpoint):
    @property
    def this(self) -> list[Card]:
        return [self.card] if self.card else []

    def card_list(self, card: Card | None) -> list[Card]:
        return [card] if card else []

    def cards(self, zone: str, seats: Seats | None = None, kind: str = "") -> list[Card]:
        """A zone's cards, top card last. A card does not count itself in the hand."""
        state = self._state
        self._reads |= BOARD if zone == FIELD else PILES
        if zone not in state.zones:
            found = self._stack_of(seats)
        elif isinstance(seats, int):
            found = state.piles[zone][seats]
        elif state.zones[zone].shared:
            found = state.piles[zone][0]
        elif seats is None and zone == FIELD:
            found = list(state.stays)
        else:
            piles = state.piles[zone]
            found = []
            for seat in state.alive if seats is None else seats:
                found += piles[seat]
        fitting = [] if kind else found.copy()
        if kind:
            for card in found:
                if kind in card.kinds:
                    fitting.append(card)
        if zone == HAND and self.card is not None and self.card in fitting:
            fitting.remove(self.card)
        return fitting

    def _stack_of(self, seats: Seats | None) -> list[Card]:
        return [c for c in self.stack if seats is None or self.controller(c) in listed(seats)]

    def in_play(self, seats: Seats | None = None, kind: str = "") -> list[Card]:
        """The cards on the field, and those that never get there but are being played."""
        passing = [card for card in self._stack_of(seats) if not card.type.stays]
        return self.cards(FIELD, seats, kind) + [c for c in passing if not kind or kind in c.kinds]

    @property
    def stack(self) -> list[Card]:
        """The cards that are being played, oldest first. As a zone, it is "stack"."""
        self._reads |= PILES
        return self.oldest_first([c for pile in self._state.piles[RESOLVING] for c in pile])

    def top(self, zone: str, seats: Seats | None, count: int, bottom: bool = False) -> list[Card]:
        """The cards at one end of each of these piles, outermost first."""
        state = self._state
        self._reads |= PILES
        if zone not in state.zones:
            piles = [self.cards(zone, seats)]
        elif state.zones[zone].shared:
            piles = [state.piles[zone][0]]
        else:
            piles = [state.piles[zone][s] for s in listed(state.alive if seats is None else seats)]
        for effect, card in state.nested:
            # One that is resolved where it lies, on a deck, turns over the next and not itself.
            if card is not None and state.where[card][0] == zone and effect in card.kit.on_play:
                is_deck = zone in state.zones and state.zones[zone].seen_by == "nobody"
                piles = [[c for c in pile if not (is_deck and c is card)] for pile in piles]
        return [card for pile in piles for card in (pile if bottom else pile[::-1])[:count]]

    def down_to(self, seats: Seats | None, wanted: Cards) -> list[Card]:
        """A deck's cards from the top, as far as the first that is wanted."""
        cards = self.top(DECK, seats, MAX_NUMBER)
        return cards[
            : next((at + 1 for at, card in enumerate(cards) if card in wanted), len(cards))
        ]

    def in_slot(self, zone: str, slot: int, seats: Seats | None = None) -> list[Card]:
        return [card for card in self.cards(zone, seats) if self._state.slots.get(card) == slot]

    def gaps(self, zone: str, seat: Seat | None = None) -> int:
        """How many slots of a zone are empty."""
        cards = self.cards(zone, self.you if seat is None else seat)
        return max(0, self._state.zones[zone].slots - len(cards))

    def owned(self, seats: Seats) -> list[Card]:
        """These players' cards, wherever they are."""
        state, found, whose = self._state, [], listed(seats)
        self._reads |= PILES
        for key, piles in state.piles.items():
            is_shared = key in state.zones and state.zones[key].shared
            for seat, pile in enumerate(piles[:1] if is_shared else piles):
                for card in pile:
                    owner = state.owners.get(card, card.owner)
                    # A card with no owner is its holder's, and nobody's in a shared pile.
                    if owner is None and (key == FIELD or not is_shared):
                        owner = state.stays[card].seat if key == FIELD else seat
                    if owner in whose:
                        found.append(card)
        return found

    def neighbours(self, cards: Cards) -> list[Card]:
        """The next card of the same type on each side. One that has gone keeps those it had."""
        state, found = self._state, []
        self._reads |= BOARD
        for card in cards:
            memory = state.memories.get(card)
            row: Cards = () if memory is None else memory.row
            if card in state.stays:
                row = state.piles[FIELD][state.stays[card].seat]
            if row:
                at = row.index(card)
                for side in (range(at - 1, -1, -1), range(at + 1, len(row))):
                    for place in side:
                        if row[place].type.name == card.type.name:
                            found.append(row[place])
                            break
        return [card for card in dict.fromkeys(found) if card in state.stays]

    def leftmost_first(self, cards: Cards) -> list[Card]:
        piles, where = self._state.piles, self._state.where
        return sorted(cards, key=lambda card: piles[where[card][0]][where[card][1]].index(card))

    def the_set(self, kind: str = "") -> list[Card]:
        """One of each card that can be dealt, to make others like it. They are in no game."""
        return [
            Card(-1, each, None, True)
            for each in self._state.engine.definitions.values()
            if each.copies and (not kind or kind in each.type.kinds)
        ]

    def oldest_first(self, cards: Cards) -> list[Card]:
        where = self._state.where
        return sorted(cards, key=lambda card: where[card][2])

    def zone_of(self, card: Card) -> str:
        self._reads |= PILES
        zone = self._state.where[card][0]
        return "stack" if zone == RESOLVING else zone

    def is_in(self, card: Card, zone: str, seats: Seats | None = None) -> bool:
        state = self._state
        at, holder, _ = state.where.get(card, NOWHERE)
        self._reads |= BOARD if zone == FIELD else PILES
        if at != (zone if zone in state.zones else RESOLVING):
            return False
        return seats is None or holder in listed(seats) or (at == zone and state.zones[at].shared)

    def is_face_down(self, card: Card) -> bool:
        stay = self._state.stays.get(card) or self._as_it_left(card)
        return stay is not None and stay.face_down

    def _as_it_left(self, card: Subject) -> Memory | None:
        """The trigger for a card's leaving sees it as it was."""
        is_leaving = card is self.event.target and self.event.name in _LEAVING
        return self._state.memories.get(card) if is_leaving and isinstance(card, Card) else None

    def _knows(self, card: Card) -> bool:
        """A face-down card is found by its name or tag only by its own player."""
        stay = self._state.stays.get(card)
        return stay is None or not stay.face_down or stay.seat == self.you

    def is_named(self, card: Card, name: str) -> bool:
        return card.name == name and self._knows(card)

    def has_word(self, card: Card, word: str) -> bool:
        """Whether some words are in its name, in any letter case."""
        return word.casefold() in card.name.casefold() and self._knows(card)

    def has_tag(self, card: Card, tag: str) -> bool:
        return tag in card.definition.tags and self._knows(card)

    def has_keyword(self, card: Card, name: str) -> bool:
        memory = self._state.memories.get(card)
        return name in (kit(self._state, card) if memory is None else memory.kit).keywords

    def is_state(self, subject: Subject, name: str) -> bool:
        memory = self._as_it_left(subject)
        if memory is not None:
            return NAMED + name in memory.marks
        return (NAMED + name, subject) in table(self._state)

    def linked(self, cards: Cards, name: str) -> list[Card]:
        """What these cards are linked to."""
        self._reads = EVERYTHING
        notes = table(self._state)
        return list(dict.fromkeys([o for c in cards for o in notes.get((NAMED + name, c), ())]))

    def linking(self, cards: Cards, name: str) -> list[Card]:
        """The cards that are linked to any of these."""
        self._reads = EVERYTHING
        marks = [m for m in self._state.marks if m.rule == NAMED + name and m.value in cards]
        return list(dict.fromkeys([m.subject for m in marks if isinstance(m.subject, Card)]))

    def arrived_this_turn(self, card: Card) -> bool:
        self._reads |= MOMENT
        stay = self._state.stays.get(card)
        return stay is not None and stay.arrived == self._state.turn

    def is_combined(self, card: Card) -> bool:
        self._reads |= STATS
        stay = self._state.stays.get(card)
        if stay is not None:
            return bool(stay.parts)
        memory = self._state.memories.get(card)
        return memory is not None and memory.has_parts

    def is_damaged(self, card: Card) -> bool:
        """Off the field only the top card of a pile can be, where the pile has a track for it."""
        state = self._state
        self._reads |= STATS
        if card in state.stays:
            return state.wounds(card) > 0
        if card in state.memories:
            self._reads |= PILES
            return state.memories[card].damaged
        self._reads |= PILES | TRACKS
        zone, seat, _ = state.where.get(card, NOWHERE)
        damage = state.tracks.get(f"{zone} damage")
        return damage is not None and damage[seat] > 0 and state.piles[zone][seat][-1] is card

    def damage_on(self, cards: Cards) -> int:
        self._reads |= STATS
        stays = self._state.stays
        return sum([stays[card].damage for card in cards if card in stays])

    def controller(self, card: Card) -> Seat:
        return self._state.holder(card)

    def controllers(self, cards: Cards) -> list[Seat]:
        return list(dict.fromkeys([self._state.holder(card) for card in cards]))

    def owners(self, cards: Cards) -> list[Seat]:
        return list(dict.fromkeys([self._state.owner(card) for card in cards]))

    def has_stat(self, card: Card, name: str) -> bool:
        stay = self._state.stays.get(card)
        if name == SLOT and card in self._state.slots:
            return True
        if stay is None or name in card.definition.stats:
            return name in card.definition.stats and not (stay is not None and stay.face_down)
        self._reads |= STATS
        return name in stay.stats and not stay.face_down

    def value(self, card: Card, name: str) -> int:
        """One card's stat as it is now."""
        if name == SLOT and card in self._state.slots:
            return self._state.slots[card]
        value = stat(self._state, card, name)
        if value < 0:
            value = max(value, card.least(name))
        return (
            number(self._state, card, "price", value)
            if name == self._state.engine.priced
            else value
        )

    def stat(self, cards: Cards, name: str, remembered: bool = True) -> int:
        """The total of a stat. If `remembered`, one that has left the field is as it was."""
        total = 0
        for card in cards:
            memory = self._state.memories.get(card) if remembered else None
            if memory is None:
                total += self.value(card, name)
            else:
                total += max(memory.stats.get(name, 0), card.least(name))
        return total

    def is_same(self, cards: Cards, others: Cards, name: str) -> bool:
        """Whether both have a stat, and it is the same. Two blanks do not match."""
        return self.stat(cards, name) == self.stat(others, name) and all(
            any(self.has_stat(card, name) for card in side) for side in (cards, others)
        )

    def printed(self, cards: Cards, name: str) -> int:
        return sum([c.definition.stats.get(name, 0) for c in cards if self.has_stat(c, name)])

    def counters(self, cards: Cards, name: str) -> int:
        state = self._state
        self._reads |= STATS
        known = [state.stays.get(card) or state.memories.get(card) for card in cards]
        return sum([each.counters.get(name, 0) for each in known if each is not None])

    def extreme(self, cards: Cards, name: str, highest: bool) -> list[Card]:
        """The cards that are tied for the highest or lowest of a stat."""
        values = {card: self.value(card, name) for card in cards if self.has_stat(card, name)}
        best = max(values.values(), default=0) if highest else min(values.values(), default=0)
        return [card for card, value in values.items() if value == best]

    def has_enough(self, *needs: tuple[Cards, int]) -> bool:
        """Whether so many can be taken from each of these lists, with no card taken twice."""
        slots = [cards for cards, count in needs for _ in range(min(count, len(cards) + 1))]
        taker: dict[Card, int] = {}
        return all(_fill(slots, taker, slot, set()) for slot in range(len(slots)))

    def targetable(self, cards: Sequence[_Subject]) -> list[_Subject]:
        return self._not_proof(cards, "cannot be targeted")

    def _not_proof(self, subjects: Iterable[_Subject], trait: str) -> list[_Subject]:
        state = self._state
        if trait not in (state.ledger or work_out(state)).topics:
            return list(subjects)
        found = []
        for subject in subjects:
            if not is_proof(state, subject, trait, self.card):
                found.append(subject)
        return found

    def summonable(self, cards: Cards) -> list[Card]:
        summoner = self.card.name if self.card else ""
        return [
            card
            for card in cards
            if card.type.stays and summoner in (card.definition.summoned_only_by or (summoner,))
        ]

    def combinable(self, cards: Cards) -> list[Card]:
        stays = self._state.stays
        self._reads |= STATS
        return [
            card
            for card in cards
            if card in stays
            and not (stays[card].parts or stays[card].face_down)
            and not has(self._state, card, "cannot combine")
        ]


def _fill(slots: list[Cards], taker: dict[Card, int], slot: int, tried: set[int]) -> bool:
    """Find a card for a slot, moving other slots to other cards if need be."""
    tried.add(id(slots[slot]))
    for card in sorted(slots[slot], key=taker.__contains__):
        if card not in taker or (
            id(slots[taker[card]]) not in tried and _fill(slots, taker, taker[card], tried)
        ):
            taker[card] = slot
            return True
    return False
