"""Reads a finished game's log for what became of each card, and for each player's luck."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from cardc.compiler.tools.playtest.bots.instinct import MOST_REPEATS
from cardc.compiler.tools.playtest.bots.shopper import Shopper
from cardc.runtime import Card, Event, Game
from cardc.runtime.rules import DECK, HAND, Seat

#: A card that is never played is stuck once its holder has ended this many turns with it.
STUCK_AFTER = 2


class Luck:
    """How often each player got each card in fair lotteries, less how often they should have.

    Long games draw more of every card, so the winner having drawn a card proves nothing. Luck
    averages 0 whatever else happens.
    """

    def __init__(self, players: int) -> None:
        self.by_seat: list[dict[str, float]] = [defaultdict(float) for _ in range(players)]
        #: The variance of all players' luck with each card.
        self.chances: dict[str, float] = defaultdict(float)

    def lottery(self, seat: Seat, tickets: Mapping[str, int], won: str) -> None:
        total, luck, chances = sum(tickets.values()), self.by_seat[seat], self.chances
        for name, copies in tickets.items():
            chance = copies / total
            luck[name] -= chance
            chances[name] += chance - chance * chance
        luck[won] += 1


class Tracker:
    """Make it after the deal, and call `finish` when the game is over."""

    def __init__(self, game: Game, together: bool) -> None:
        """`together` says that the players win or lose as one."""
        self._game, self._together = game, together
        state = game.state
        seats = state.seats
        #: Each card that nobody has seen, with the names of those that it could have been.
        self._unseen: dict[Card, dict[str, int]] = {}
        self._held: dict[Card, tuple[Seat, int]] = {}
        self._turns_ended = [0 for _ in seats]
        self.draws, self.purchases = Luck(len(seats)), Luck(len(seats))
        #: Copies by name.
        self.drawn: Counter[str] = Counter()
        self.bought: Counter[str] = Counter()
        self.played: Counter[str] = Counter()
        self.stuck: Counter[str] = Counter()
        #: By seat: the names that could have reached the player, and those that did.
        self.could_have: list[set[str]] = [set() for _ in seats]
        self.had: list[set[str]] = [set() for _ in seats]
        #: The cards that were used suspiciously often in one turn.
        self.repeated: set[str] = set()
        #: The cards of shared piles that are turned up, and never drawn.
        self._of_the_table: set[Card] = set()
        piles: dict[tuple[str, Seat], dict[str, int]] = {}
        for card, (key, seat, _) in state.where.items():
            zone = state.zones[DECK if state.zones[key].deal else key]
            names = piles.setdefault((zone.key, 0 if zone.shared else seat), {})
            names[card.name] = names.get(card.name, 0) + 1
            self._unseen[card] = names
            if zone.shared and zone.key != DECK:
                self._of_the_table.add(card)
        for (key, holder), names in piles.items():
            for seat in seats if state.zones[key].shared else [holder]:
                self.could_have[seat].update(names)
        for seat in seats:
            for card in state.piles[HAND][seat]:
                self._draw(seat, card)
        for card, (key, _, _) in state.where.items():
            if key != DECK and state.zones[key].seen_by != "nobody":
                self._see(card)

    def finish(self, shoppers: Sequence[Shopper]) -> None:
        uses: Counter[tuple[str, Card]] = Counter()
        for event in self._game.state.log or ():
            name, seat, card = event.name, event.seat or 0, event.target
            if name == "turn end":
                self._turns_ended[seat] += 1
                uses.clear()
            elif name == "draw" and card:
                self._draw(seat, card)
            elif self._together and card in self._unseen and card in self._of_the_table:
                # What the game turns up against the players plays itself.
                self._draw(seat, card)
                self.played[card.name] += bool(self._held.pop(card))
            elif used := _used(event):
                if self._held.pop(used, None):
                    self.played[used.name] += 1
                self._see(used)
                uses[name, used] += name in ("play", "use", "make")
                if uses[name, used] == MOST_REPEATS:
                    self.repeated.add(used.name)
            elif card:
                self._see(card)
                if name in ("discard", "move", "destroy"):
                    self._let_go(card)
                    if event.detail == HAND and not card.token:
                        self._take(event.victim or 0, card)
        for card in list(self._held):
            self._let_go(card)
        for seat, shopper in enumerate(shoppers):
            self.bought.update(shopper.bought)
            self.had[seat].update(shopper.bought)
            for lot in shopper.lots:
                self.purchases.lottery(seat, dict.fromkeys(lot, 1), lot[0])

    def _draw(self, seat: Seat, card: Card) -> None:
        # A card that has been seen may have been put there, so its draw is no lottery.
        if card in self._unseen:
            self.draws.lottery(seat, self._unseen[card], card.name)
            self._see(card)
        self._take(seat, card)

    def _see(self, card: Card) -> None:
        if names := self._unseen.pop(card, None):
            names[card.name] -= 1
            if not names[card.name]:
                del names[card.name]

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
    if event.name in ("play", "activate", "summon", "make") and event.detail != "face down":
        return event.target
    return None
