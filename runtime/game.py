"""A game from the deal to its end."""

from collections.abc import Collection, Sequence

from cardc.runtime import flow, moves, turns
from cardc.runtime.cards import Card, CardPool
from cardc.runtime.choices import Choice, Chooser
from cardc.runtime.records import Result
from cardc.runtime.rules import DECK, HAND, RESOLVING, RUNAWAY, Seat
from cardc.runtime.state import GameOver, State, names
from cardc.runtime.view import View, deal_anew, view


class Game:
    """A game is fixed by its cards, its seed and its players' answers.

    Each of `decks` is the name of one of the pool's decks, or a list of card names. There is one
    for each player, or one in all, of which each player gets a copy unless the game shares it.
    """

    def __init__(
        self,
        pool: CardPool,
        decks: Sequence[str | Sequence[str]],
        *,
        seed: int = 0,
        players: int | None = None,
        format: str = "standard",
        log: bool = False,
    ) -> None:
        if format not in pool.formats:
            raise ValueError(f"There is no format {format!r}. There is: {', '.join(pool.formats)}.")
        rules = pool.formats[format]
        players = max(len(decks), rules.min_players) if players is None else players
        if not rules.min_players <= players <= rules.max_players:
            span = f"{rules.min_players} to {rules.max_players}"
            raise ValueError(f"This game is for {span} players, not {players}.")
        state = self._state = State(pool, rules, players, seed)
        piles = 1 if state.zones[DECK].shared else players
        if len(decks) not in (1, piles):
            raise ValueError(f"This game needs {piles} deck(s), not {len(decks)}.")
        for seat in range(piles):
            cards = _card_names(pool, decks[seat % len(decks)])
            state.rng.shuffle(cards)
            state.add_deck([pool.cards[name] for name in cards], seat)
        for zone in sorted(rules.zones, key=lambda zone: zone.key != HAND):
            for seat in range(1 if zone.shared else players):
                for card in state.piles[DECK][seat][::-1][: zone.deal]:
                    state.move(card, zone.key, seat)
        state.log = [] if log else None

    @classmethod
    def _of(cls, state: State) -> "Game":
        game = cls.__new__(cls)
        game._state = state
        return game

    @property
    def result(self) -> Result | None:
        """How the game ended, or None while it goes on."""
        return self._state.result

    @property
    def turn(self) -> int:
        return self._state.turn

    @property
    def first_player(self) -> Seat | None:
        return self._state.first

    def view(self, seat: Seat) -> View:
        return view(self._state, seat)

    def copy(self) -> "Game":
        """An independent game. Make it between moves."""
        return self._of(self._state.copy())

    def imagine(self, seat: Seat, seed: int, known: Collection[Card] = ()) -> "Game":
        """A copy in which chance, and the cards hidden from a player but not `known`, are new."""
        state = self._state.copy()
        deal_anew(state, seat, seed, known)
        return self._of(state)

    def step(self, chooser: Chooser) -> None:
        """Ask for one move and make it, asking `chooser` for every choice that it brings.

        The first step starts the first turn. If the chooser raises, the game is left mid-move
        and cannot go on: step a copy, as `Match` does.
        """
        state = self._state
        if state.result:
            raise ValueError("The game is over.")
        state.chooser, state.work = chooser, 0
        try:
            if state.first is None:
                self._begin()
            else:
                self._move()
        except GameOver:
            state.work = None
            for pile in state.piles[RESOLVING]:
                for card in pile[:]:
                    flow.put_away(state, card)
            state.clear_move()
        state.work = None
        while state.fleeting:
            state.memories.pop(state.fleeting.pop(), None)
        if state.steps:
            state.steps, state.cancelled = [], []

    def play(self, chooser: Chooser) -> Result:
        """Play to the end."""
        while self._state.result is None:
            self.step(chooser)
        return self._state.result

    def _begin(self) -> None:
        state = self._state
        state.first = 0
        if state.rules.turn.coin_flip:
            winner = state.rng.choice(state.seats)
            state.first = state.ask(Choice(winner, "first player", state.seats))[0]
        turns.start_turn(state, state.first)
        if state.first not in state.alive:
            turns.end_turn(state)

    def _move(self) -> None:
        state = self._state
        options = moves.legal_moves(state)
        move = options[state.ask(Choice(state.active, "move", options))[0]]
        made = state.used["moves"] = state.used.get("moves", 0) + 1
        if made > RUNAWAY:
            state.end(Result("unfinished", None, "stall", names([move.card])))
        moves.make(state, move)


def _card_names(pool: CardPool, deck: str | Sequence[str]) -> list[str]:
    if isinstance(deck, str):
        if deck not in pool.decks:
            raise ValueError(f"There is no deck {deck!r}. There is: {', '.join(pool.decks)}.")
        deck = pool.decks[deck].cards
    for name in deck:
        if name not in pool.cards:
            raise ValueError(f"There is no card {name!r}.")
    return list(deck)
