"""Reads a finished game's log for what became of each card, and for each player's luck."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from cardc.compiler.tools.playtest.bots.greedy import MOST_REPEATS
from cardc.runtime.game import Game
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.records import Event
from cardc.runtime.rules import DECK, HAND, Seat

#: A card that is never played is stuck once its holder has ended this many turns with it.
STUCK_AFTER = 2


class Tracker:
    """Make it after the deal, and call `finish` when the game is over.

    Long games draw more of every card, so the winner having drawn a card proves nothing. But
    each draw is a fair lottery among the cards not yet seen. A player's `luck` with a card is
    how often they drew it, less how often those lotteries said that they would.
    """

    def __init__(self, game: Game, decks: Sequence[Sequence[str]]) -> None:
        """`decks` has one list for each seat, or just one if the deck is shared."""
        self._game = game
        self._unseen = [dict(Counter(deck)) for deck in decks]
        self._seen: set[Card] = set()
        self._held: dict[Card, tuple[Seat, int]] = {}
        state = game.state
        seats = state.seats
        self._turns_ended = [0 for _ in seats]
        self.luck: list[dict[str, float]] = [defaultdict(float) for _ in seats]
        #: The variance of all players' luck with each card.
        self.chances: dict[str, float] = defaultdict(float)
        #: Copies by name, and the names that reached each player's hand.
        self.drawn: Counter[str] = Counter()
        self.played: Counter[str] = Counter()
        self.stuck: Counter[str] = Counter()
        self.had: list[set[str]] = [set() for _ in seats]
        #: The cards that were used suspiciously often in one turn.
        self.repeated: set[str] = set()
        for seat in seats:
            for card in state.piles[HAND][seat]:
                self._draw(seat, card)
        for card, (zone, _, _) in state.where.items():
            if zone != DECK and state.zones[zone].seen_by != "nobody":
                self._see(card)

    def finish(self) -> None:
        uses: dict[Card, int] = {}
        for event in self._game.state.log or ():
            name, seat, card = event.name, event.seat or 0, event.target
            if name == "turn end":
                self._turns_ended[seat] += 1
                uses = {}
            elif name == "draw" and card:
                self._draw(seat, card)
            elif used := _used(event):
                if self._held.pop(used, None):
                    self.played[used.name] += 1
                self._see(used)
                if name in ("play", "use"):
                    uses[used] = uses.get(used, 0) + 1
                    if uses[used] == MOST_REPEATS:
                        self.repeated.add(used.name)
            elif card:
                self._see(card)
                if name in ("discard", "move", "destroy"):
                    self._let_go(card)
                    if event.detail == HAND and not card.token:
                        self._take(event.victim or 0, card)
        for card in list(self._held):
            self._let_go(card)

    def _draw(self, seat: Seat, card: Card) -> None:
        # A card that has been seen may have been put there, so its draw is no lottery.
        if card not in self._seen:
            unseen = self._unseen[card.owner or 0]
            total = sum(unseen.values())
            luck, chances = self.luck[seat], self.chances
            for name, copies in unseen.items():
                chance = copies / total
                luck[name] -= chance
                chances[name] += chance - chance * chance
            luck[card.name] += 1
            self._see(card)
        self._take(seat, card)

    def _see(self, card: Card) -> None:
        if card not in self._seen and not card.token:
            self._seen.add(card)
            unseen = self._unseen[card.owner or 0]
            unseen[card.name] -= 1
            if not unseen[card.name]:
                del unseen[card.name]

    def _take(self, seat: Seat, card: Card) -> None:
        self.drawn[card.name] += 1
        self.had[seat].add(card.name)
        self._held[card] = seat, self._turns_ended[seat]

    def _let_go(self, card: Card) -> None:
        if card in self._held:
            seat, since = self._held.pop(card)
            if self._turns_ended[seat] - since >= STUCK_AFTER:
                self.stuck[card.name] += 1


def _used(event: Event) -> Card | None:
    """The card that an event puts to use. One that is only laid face down is still waiting."""
    if event.name == "use":
        return event.card
    if event.name in ("play", "activate", "summon") and event.detail != "face down":
        return event.target
    return None
