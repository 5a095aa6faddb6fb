"""What every running effect can do besides change the game: ask, repeat, and leave it to chance."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypeVar

from cardc.runtime import piles
from cardc.runtime.cards import Card
from cardc.runtime.choices import Choice
from cardc.runtime.harm import settle
from cardc.runtime.query import NO_EVENT, Cards, Query, Seats, listed, sees
from cardc.runtime.records import Event, Subject
from cardc.runtime.rules import DECK, Seat
from cardc.runtime.state import State

_Item = TypeVar("_Item")
_Subject = TypeVar("_Subject", bound=Subject)


class Instructions(Query):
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

    def _choose_opponent(self, opponents: list[Seat]) -> Seat:
        if len(opponents) == 1:
            return opponents[0]
        return self.choose(self.you, opponents, purpose="be your opponent")[0]

    def unmoved(self, cards: Cards) -> list[Card]:
        """Those of the cards that have not moved while this effect waited to run."""
        where = self._state.where
        return [card for card in cards if not self._since < where[card][2] <= self._began]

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
        unseen = frozenset(
            index
            for index, option in enumerate(options)
            if isinstance(option, Card)
            and not sees(state, seat, option)
            and (seat, option) not in self._shown
        )
        fewest = 0 if up_to else most
        choice = Choice(seat, "pick", options, fewest, most, purpose, self.card, unseen=unseen)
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

    def at_random(self, options: Sequence[_Subject], count: int = 1) -> list[_Subject]:
        return self._state.rng.sample(options, min(count, len(options)))

    def may(self, seat: Seat, wording: str) -> bool:
        choice = Choice(seat, "may", ("yes", "no"), purpose=wording, source=self.card)
        return self._state.ask(choice)[0] == 0

    def choose_option(self, seat: Seat, wordings: Sequence[str]) -> int:
        """The number of the chosen option, from 1."""
        return self._state.ask(Choice(seat, "option", wordings, source=self.card))[0] + 1

    def flip(self) -> Literal["heads", "tails"]:
        side: Literal["heads", "tails"] = "heads" if self._state.rng.random() < 0.5 else "tails"
        self._state.note(Event("flip", self.you, self.card, detail=side))
        return side

    def roll(self, sides: int = 6) -> int:
        result = self._state.rng.randint(1, sides)
        self._state.note(Event("roll", self.you, self.card, amount=result))
        return result

    def look(self, seats: Seats, cards: Cards) -> int:
        self._show(listed(seats), cards)
        for seat in listed(seats):
            for card in cards:
                self._state.note(Event("look", seat, self.card, card, seen_by=(seat,)))
        return len(cards)

    def reveal(self, cards: Cards) -> int:
        self._show(self._state.seats, cards)
        for card in cards:
            self._state.note(Event("reveal", self._state.holder(card), self.card, card))
        return len(cards)

    def _show(self, seats: Sequence[Seat], cards: Cards) -> None:
        self._shown.update((seat, card) for seat in seats for card in cards)
        if self._state.rules.turn.looking_shuffles:
            places = (self._state.where[card] for card in cards)
            self._decks_to_shuffle += [seat for zone, seat, _ in places if zone == DECK]

    def search(
        self, seat: Seat, zone: str, whose: Seats | None = None, kind: str = ""
    ) -> list[Card]:
        """Show a player a whole pile, in an order that tells nothing. A deck is shuffled after."""
        cards = sorted(self.cards(zone, whose), key=lambda card: (card.name, card.id))
        self._shown.update((seat, card) for card in cards)
        if zone == DECK:
            self._decks_to_shuffle += self._state.alive if whose is None else listed(whose)
        return [card for card in cards if not kind or kind in card.kinds]

    def _shuffle_decks_seen(self) -> None:
        for seat in dict.fromkeys(self._decks_to_shuffle):
            piles.shuffle(self._state, DECK, seat)
        self._decks_to_shuffle = []
