"""What every running effect can do besides change the game: ask, repeat, and leave it to chance."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any, Literal, TypeVar

from cardc.runtime.effects.query import Query
from cardc.runtime.effects.reading import Cards, Seats, listed
from cardc.runtime.kernel.abilities import Effect
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.choices import Choice
from cardc.runtime.kernel.records import NO_EVENT, Event, Subject, record
from cardc.runtime.kernel.secrets import note, sees
from cardc.runtime.kernel.settling import resolve_triggers, settle
from cardc.runtime.kernel.state import PILES, State
from cardc.runtime.kernel.terms import DECK, HAND, MAX_NUMBER, RUNAWAY, Seat

_Item = TypeVar("_Item")
_Subject = TypeVar("_Subject", bound=Subject)


def shuffle(state: State, zone: str, seat: Seat) -> None:
    pile = state.piles[zone][seat]
    if pile:
        slots = [state.slots[card] for card in pile if card in state.slots]
        state.shuffle(pile)
        state.slots.update(zip(pile, slots, strict=False))
        state.touch(PILES)
        note(state, Event("shuffle", seat, detail=zone))


def onlookers(state: State, card: Card) -> tuple[Seat, ...]:
    return tuple([seat for seat in state.seats if sees(state, seat, card)])


class Asking(Query):
    #: A replacement sets this to let its event happen after all.
    declined = False
    #: The effect that is running, and the targets that it has named.
    _effect: Effect | None = None
    _targets: Sequence[Sequence[Any]] | None = None

    def __init__(
        self,
        state: State,
        card: Card | None,
        you: Seat,
        event: Event = NO_EVENT,
        since: int | None = None,
    ) -> None:
        super().__init__(state, card, you, event)
        self._began = state.clock
        self._since = state.clock if since is None else since
        #: The hidden cards that this effect has shown, and to whom.
        self._shown: set[tuple[Seat, Card]] = set()
        self._decks_to_shuffle: list[Seat] = []

    def _carry_out(self, effect: Effect) -> bool:
        self._effect = effect
        effect.resolve(self)
        if self._decks_to_shuffle:
            self._shuffle_decks_seen()
        return not self.declined

    def _done(self, amount: int) -> int:
        """End an instruction, which returns how much it did."""
        settle(self._state)
        return amount if amount < MAX_NUMBER else MAX_NUMBER

    def _living(self, seats: Seats) -> list[Seat]:
        return [seat for seat in listed(seats) if seat in self._state.alive]

    def _affected(self, subjects: Iterable[_Subject]) -> list[_Subject]:
        return self._not_proof(subjects, "cannot be affected")

    def _on_field(self, cards: Cards, stat: str | None = None) -> list[Card]:
        found = []
        for card in self._affected(dict.fromkeys(cards)):
            if card in self._state.stays and (stat is None or self.has_stat(card, stat)):
                found.append(card)
        return found

    def _held(self, cards: Cards, stat: str | None = None) -> list[Card]:
        """Those that are still to be played."""
        waiting = [c for c in dict.fromkeys(cards) if self.is_in(c, HAND) or self.is_in(c, DECK)]
        return [card for card in waiting if stat is None or self.has_stat(card, stat)]

    def _choose_opponent(self, opponents: list[Seat]) -> Seat:
        if len(opponents) == 1:
            return opponents[0]
        return self.choose(self.you, opponents, purpose="be your opponent")[0]

    def unmoved(self, cards: Cards) -> list[Card]:
        """Those of the cards that have not moved while this effect waited to run."""
        where = self._state.where
        return [card for card in cards if not self._since < where[card][2] <= self._began]

    def target(self, index: int) -> list[Any]:
        """What is still there of one of the targets that `aim` has named."""
        if self._targets is None:
            self._targets = self._effect.aim(self) if self._effect else ()
        return [
            each
            for each in self._targets[index]
            if (self.unmoved([each]) if isinstance(each, Card) else each in self._state.alive)
        ]

    def each(self, items: Sequence[_Item]) -> Iterator[_Item]:
        """Carry out one instruction for several players or cards. It settles once, at the end."""
        self._state.held += 1
        yield from tuple(items)
        self._state.held -= 1
        settle(self._state)

    def times(self, count: int) -> Iterator[int]:
        for index in range(count):
            self._state.count_step(self.card)
            yield index

    def forever(self) -> Iterator[int]:
        """For a loop with a way out of its own. If that is never taken, it is a runaway."""
        return self.times(RUNAWAY + 1)

    def acting(self, seats: Seats) -> Iterator[Seat]:
        """Make each of these players "you" in turn, for a loop that is not left early."""
        you, opponent = self.you, self._opponent
        for seat in tuple(listed(seats)):
            if seat in self._state.alive:
                self.you, self._opponent = seat, None
                yield seat
        self.you, self._opponent = you, opponent

    def catch_up(self) -> int:
        """Let the triggers that are waiting resolve now, unless they are waiting for a card."""
        state = self._state
        if self.card is not None or state.held:
            return 0
        state.nest(self._effect or Effect(), None)
        resolve_triggers(state)
        state.nested.pop()
        return 1

    def choose(
        self,
        seat: Seat,
        options: Sequence[_Subject],
        count: int = 1,
        *,
        up_to: bool = False,
        purpose: str = "",
    ) -> list[_Subject]:
        """Have a player pick `count` cards or players, or as many as there are."""
        state = self._state
        most = min(count, len(options))
        if most <= 0:
            return []
        unseen = []
        for index, option in enumerate(options):
            if isinstance(option, Card) and not (
                sees(state, seat, option) or (seat, option) in self._shown
            ):
                unseen.append(index)
        fewest = 0 if up_to else most
        # Whoever is asked may keep the choice, so it gets a list of its own.
        options = list(options)
        fields = seat, "pick", options, fewest, most, purpose, self.card, 0, (), frozenset(unseen)
        choice: Choice = record(Choice, fields)
        return [options[index] for index in state.ask(choice)]

    def choose_any(
        self, seat: Seat, cards: Cards, players: Sequence[Seat], purpose: str = ""
    ) -> list[Subject]:
        options: list[Subject] = [*cards, *players]
        return self.choose(seat, options, purpose=purpose)

    def arrange(self, seat: Seat, cards: Cards) -> list[Card]:
        """Have a player put cards in order, the first chosen first."""
        left = list(cards)
        ordered: list[Card] = []
        while len(left) > 1:
            ordered += self.choose(seat, left, purpose="put next")
            left.remove(ordered[-1])
        return ordered + left

    def at_random(self, options: Sequence[_Item], count: int = 1) -> list[_Item]:
        return self._state.rng.sample(options, min(count, len(options)))

    def one_of(self, seat: Seat, cards: Cards) -> list[Card]:
        """Show a player some cards, which need be in no game yet, for them to pick one."""
        texts = [": ".join(filter(None, (card.name, card.definition.text))) for card in cards]
        return [cards[self.choose_option(seat, texts) - 1]] if cards else []

    def may(self, seat: Seat, wording: str) -> bool:
        choice = Choice(seat, "may", ("yes", "no"), 1, 1, wording, self.card)
        return self._state.ask(choice)[0] == 0

    def choose_option(self, seat: Seat, wordings: Sequence[str]) -> int:
        """The number of the chosen option, from 1."""
        return self._state.ask(Choice(seat, "option", wordings, 1, 1, "", self.card))[0] + 1

    def choose_value(self, seat: Seat, values: Mapping[int, str], purpose: str = "") -> int:
        """One of some numbers, offered by their words. It is 0 if there are none."""
        if not values:
            return 0
        choice = Choice(seat, "option", list(values.values()), 1, 1, purpose, self.card)
        return list(values)[self._state.ask(choice)[0]]

    def flip(self) -> Literal["heads", "tails"]:
        side: Literal["heads", "tails"] = "heads" if self._state.rng.random() < 0.5 else "tails"
        note(self._state, Event("flip", self.you, self.card, detail=side))
        return side

    def roll(self, sides: int = 6) -> int:
        result = self._state.rng.randint(1, sides)
        note(self._state, Event("roll", self.you, self.card, amount=result))
        return result

    def look(self, seats: Seats, cards: Cards) -> int:
        self._show(listed(seats), cards)
        for seat in listed(seats):
            for card in cards:
                note(self._state, Event("look", seat, self.card, card, seen_by=(seat,)))
        return len(cards)

    def reveal(self, cards: Cards) -> int:
        self._show(self._state.seats, cards)
        state = self._state
        for card in cards:
            event = Event("reveal", state.holder(card), self.card, card)
            note(state, event._replace(seen_by=tuple(state.seats)))
        return len(cards)

    def _show(self, seats: Sequence[Seat], cards: Cards) -> None:
        self._shown.update([(seat, card) for seat in seats for card in cards])
        if self._state.engine.looking_shuffles:
            places = [self._state.where[card] for card in cards]
            self._decks_to_shuffle += [seat for zone, seat, _ in places if zone == DECK]

    def search(
        self, seat: Seat, zone: str, whose: Seats | None = None, kind: str = ""
    ) -> list[Card]:
        """Show a player a whole pile, in an order that tells nothing. A deck is shuffled after."""
        cards = sorted(self.cards(zone, whose), key=attrgetter("name", "id"))
        self._shown.update([(seat, card) for card in cards])
        if zone == DECK:
            self._decks_to_shuffle += self._state.alive if whose is None else listed(whose)
        return [card for card in cards if not kind or kind in card.kinds]

    def _shuffle_decks_seen(self) -> None:
        for seat in dict.fromkeys(self._decks_to_shuffle):
            shuffle(self._state, DECK, seat)
        self._decks_to_shuffle = []
