"""Which games a run is made of, and playing some of them. This is what a worker runs."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import combinations
from math import comb
from random import Random
from typing import NamedTuple

from cardc.compiler.tools.playtest.bots import make_shopper, play_out
from cardc.compiler.tools.playtest.bots.situation import plays_together
from cardc.compiler.tools.playtest.seating import Seating, shares_a_deck
from cardc.compiler.tools.playtest.sim.tally import Played, Tally
from cardc.compiler.tools.playtest.sim.tracking import Luck, Tracker
from cardc.runtime.game import Game
from cardc.runtime.pool import CardPool

_MOST_LINEUPS = 5_000
_SHARE_LEFT_OUT = 0.2


class Plan(NamedTuple):
    """A run. Each game depends on this and on its own number, and on nothing else."""

    #: The text of effects.py, since pools do not pickle.
    source: str
    #: One for each format, with the decks that meet in it. All have the same number of players.
    seatings: tuple[Seating, ...]
    bot: str
    seed: int
    games: int

    @property
    def pool(self) -> CardPool:
        return pool_of(self.source)

    @property
    def seating(self) -> Seating:
        """That of the first format, in whose words the report is."""
        return self.seatings[0]

    @property
    def batch_size(self) -> int:
        """About a quarter of a second's work, so that no core is left idle for long at the end."""
        return {"random": 60, "greedy": 6}.get(self.bot, 2)

    def batches(self) -> Iterator[range]:
        size, games = self.batch_size, self.games
        return (range(start, min(start + size, games)) for start in range(0, games, size))

    def game(self, number: int) -> tuple[Seating, int]:
        """The seating and the seed of one game. Each lineup plays once from every seat."""
        lineups, first_seed = _schedule(self)
        group, shift = divmod(number, self.seating.players)
        seating = lineups[group % len(lineups)]
        lineup = seating.decks
        # So that with three or more, no deck always follows the same one.
        lineup = lineup[::-1] if group // len(lineups) % 2 else lineup
        shift %= len(lineup)
        return seating._replace(decks=lineup[shift:] + lineup[:shift]), first_seed + number


class BrokenGameError(Exception):
    """A fault in cardc itself. Its arguments are the game's number and what went wrong."""


@lru_cache(maxsize=2)
def pool_of(source: str) -> CardPool:
    from cardc.compiler.emit.python import run_source

    return run_source(source)


@lru_cache(maxsize=2)
def _schedule(plan: Plan) -> tuple[list[Seating], int]:
    rng = Random(f"run {plan.seed}")
    first_seed = rng.randrange(10**9)
    lineups = [
        seating._replace(decks=decks)
        for seating in plan.seatings
        for decks in _lineups(seating, plan.pool, rng)
    ]
    rng.shuffle(lineups)
    return lineups, first_seed


def _lineups(seating: Seating, pool: CardPool, rng: Random) -> list[tuple[str, ...]]:
    players, decks = seating.players, seating.decks
    if len(decks) == 1 or shares_a_deck(pool.formats[seating.format]):
        return [(deck,) for deck in decks]
    if len(decks) < players:
        round_and_round = decks * players
        return [round_and_round[start : start + players] for start in range(len(decks))]
    if comb(len(decks), players) <= _MOST_LINEUPS:
        return list(combinations(decks, players))
    return [tuple(rng.sample(decks, players)) for _ in range(_MOST_LINEUPS)]


def play_batch(plan: Plan, numbers: range, each_game: Callable[[], None] | None = None) -> Tally:
    tally = Tally()
    for number in numbers:
        try:
            tally.add(_play(plan, number))
        except Exception as error:
            raise BrokenGameError(number, f"{type(error).__name__}: {error}") from error
        if each_game:
            each_game()
    return tally


def _play(plan: Plan, number: int) -> Played:
    pool = plan.pool
    seating, seed = plan.game(number)
    rules = pool.formats[seating.format]
    game = seating.deal(pool, seed)
    decks = seating.decks * (seating.players // len(seating.decks))
    together = plays_together(game)
    tracker = Tracker(game, together)
    bots = [make_shopper(plan.bot, seed, seat) for seat in range(seating.players)]
    result, decisions = play_out(game, bots)
    tracker.finish(bots)
    trial = _without_some(plan, seating, seed) if together else None
    turns = game.turn - rules.turn.first + 1
    return Played(
        number, decks, together, game.first_player or 0, result, turns, decisions, tracker, trial
    )


def _without_some(plan: Plan, seating: Seating, seed: int) -> tuple[Luck, bool]:
    """The game once more, with some cards left out of the decks by lot, and whether it was won.

    A table that shares its cards draws them all sooner or later, so luck in drawing shows little.
    """
    rng, luck = Random(f"left out {seed}"), Luck(1)
    decks = [seating.cards(plan.pool, deck) for deck in seating.decks]
    kept = set()
    for name in sorted({name for deck in decks for name in deck}):
        if rng.random() >= _SHARE_LEFT_OUT:
            kept.add(name)
        luck.by_seat[0][name] = (name in kept) - (1 - _SHARE_LEFT_OUT)
        luck.chances[name] = _SHARE_LEFT_OUT * (1 - _SHARE_LEFT_OUT)
    decks = [[name for name in deck if name in kept] for deck in decks]
    game = Game(plan.pool, decks, seed=seed, players=seating.players, format=seating.format)
    result, _ = play_out(game, [make_shopper(plan.bot, seed, seat) for seat in game.state.seats])
    return luck, bool(result.winners)
