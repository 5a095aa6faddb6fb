"""A game from the deal to its end."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from cardc.runtime.assembly import Position, empty_table
from cardc.runtime.effects.query import Query
from cardc.runtime.imagining import deal_anew
from cardc.runtime.kernel import loop
from cardc.runtime.kernel.abilities import Delayed
from cardc.runtime.kernel.cards import Card, Definition
from cardc.runtime.kernel.choices import Chooser, Move
from cardc.runtime.kernel.records import Event, Result
from cardc.runtime.kernel.terms import DECK, HAND, Seat
from cardc.runtime.pool import CardPool
from cardc.runtime.view import View, view


class Game:
    """A game is fixed by its cards, its seed and its players' answers.

    Each of `decks` is the name of one of the pool's decks, or a list of card names. There is one
    for each player, or one in all, of which each player gets a copy unless the game shares it.
    A game whose zones start with cards of their own needs none.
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
        #: For bots and tools to read.
        self.state = empty_table(pool, rules, players, seed)
        _deal(self.state, pool, decks or ([pool.piles.get(DECK, ())] if pool.piles else []))
        self.state.log = [] if log else None

    @classmethod
    def _of(cls, state: Position) -> "Game":
        game = cls.__new__(cls)
        game.state = state
        return game

    @property
    def result(self) -> Result | None:
        """How the game ended, or None while it goes on."""
        return self.state.result

    @property
    def turn(self) -> int:
        return self.state.turn

    @property
    def first_player(self) -> Seat | None:
        return self.state.first

    @property
    def mover(self) -> Seat:
        """Who makes the next move."""
        return self.state.movers[0] if self.state.movers else self.state.active

    @property
    def work(self) -> int:
        """A measure of all that this game, and those that it was copied from, have done."""
        return self.state.work

    @property
    def log(self) -> Sequence[Event]:
        """With nothing hidden."""
        return self.state.log or ()

    def view(self, seat: Seat) -> View:
        return view(self.state, seat)

    def query(self, seat: Seat) -> Query:
        return Query(self.state, None, seat)

    def copy(self, log: bool = True) -> "Game":
        """An independent game. Make it between moves."""
        return self._of(self.state.copy(log))

    def imagine(self, seat: Seat, seed: int, known: Collection[Card] = ()) -> "Game":
        """A copy in which chance, and what is hidden from a player but `known` cards, are new."""
        state = self.state.copy(log=False)
        deal_anew(state, seat, seed, known)
        return self._of(state)

    def moves(self) -> list[Move]:
        """The legal moves. There are none before the first step, or after the last."""
        state = self.state
        return state.engine.phases[state.phase].moves(state, self.mover) if state.movers else []

    def make(self, move: Move | None, chooser: Chooser, most_work: int | None = None) -> None:
        """As `step`, for one of `moves()`. It raises TooMuchWork once `most_work` is spent."""
        if self.state.result:
            raise ValueError("The game is over.")
        loop.step(self.state, chooser, move, most_work)

    def intervene(self, seat: Seat, effect: Callable[[Any], None], chooser: Chooser) -> None:
        """Between moves, run an effect that no card has, and all that follows from it."""
        if self.state.result:
            raise ValueError("The game is over.")
        loop.intervene(self.state, chooser, seat, Delayed("", bool, effect))

    def step(self, chooser: Chooser) -> None:
        """Ask for one move and make it, asking `chooser` for every choice that it brings.

        The first step starts the first turn. If the chooser raises, the game is left mid-move
        and cannot go on: step a copy, as `Match` does.
        """
        self.make(None, chooser)

    def play(self, chooser: Chooser) -> Result:
        """Play to the end."""
        state = self.state
        while state.result is None:
            loop.step(state, chooser, None, None)
        return state.result


def _deal(state: Position, pool: CardPool, decks: Sequence[str | Sequence[str]]) -> None:
    piles = 1 if state.zones[DECK].shared else len(state.seats)
    if len(decks) not in (1, piles):
        raise ValueError(f"This game needs {piles} deck(s), not {len(decks)}.")
    for seat in range(piles):
        cards = _definitions(pool, decks[seat % len(decks)])
        state.shuffle(cards)
        state.add_deck(cards, seat)
    for zone in sorted(state.zones.values(), key=lambda zone: zone.key != HAND):
        for seat in range(1 if zone.shared else len(state.seats)):
            if zone.key in state.engine.stocked:
                cards = _definitions(pool, pool.piles[zone.key])
                if zone.seen_by == "nobody":
                    state.shuffle(cards)
                for definition in cards:
                    state.add(definition, zone.key, seat)
            for card in state.piles[DECK][seat][::-1][: zone.deal] if zone.deal else ():
                state.move(card, zone.key, seat)


def _definitions(pool: CardPool, deck: str | Sequence[str]) -> list[Definition]:
    if isinstance(deck, str):
        if deck not in pool.decks:
            raise ValueError(f"There is no deck {deck!r}. There is: {', '.join(pool.decks)}.")
        deck = pool.decks[deck].cards
    try:
        return [pool.cards[name] for name in deck]
    except KeyError as missing:
        raise ValueError(f"There is no card {missing.args[0]!r}.") from None
