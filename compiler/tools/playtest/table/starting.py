"""Sets up a new game for `cardc play`, filling in whatever was not asked for."""

import secrets
from collections.abc import Sequence
from random import Random

from cardc.compiler.diagnostics import refusal
from cardc.compiler.diagnostics.hints import counted, listing
from cardc.compiler.tools.playtest.bots import default_bot
from cardc.compiler.tools.playtest.seating import arrange, shares_a_deck
from cardc.compiler.tools.playtest.table.saving import HUMAN, SavedGame
from cardc.runtime.pool import CardPool


def new_game(
    pool: CardPool,
    decks: Sequence[str],
    format: str | None,
    players: int | None,
    humans: int,
    seat: int,
    bot: str | None,
    seed: int | None,
) -> SavedGame:
    """The people sit together, from `seat` (counted from 1) on. Raises InputError."""
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    bot = bot or default_bot(pool)
    seating = arrange(pool, decks, format, players)
    is_shared = shares_a_deck(pool.formats[seating.format])
    if is_shared and len(decks) > 1:
        raise refusal("deck-count", "in this game the players share one deck, so name just one")
    if players is None:
        needed = max(seating.players, humans, seat, len(decks))
        seating = arrange(pool, decks, format, needed)
    count = seating.players
    wanted = {f"{humans} people": humans, f"a seat {seat}": seat, f"{len(decks)} decks": len(decks)}
    for what, number in wanted.items():
        if number > count:
            raise refusal("player-count", f"a game of {counted(count, 'player')} can't have {what}")
    # Seats with no deck named for them get other decks of the format, as far as those go.
    others = arrange(pool, (), seating.format).decks
    named = list(seating.decks) if decks else []
    spare = [deck for deck in others if deck not in named] or list(others)
    Random(seed).shuffle(spare)
    dealt = (named + spare * count)[: 1 if is_shared else count]
    if len(set(dealt)) == 1:
        dealt = dealt[:1]
    kinds = tuple(HUMAN if (place - seat + 1) % count < humans else bot for place in range(count))
    return SavedGame(seating._replace(decks=tuple(dealt)), seed, kinds)


def opening_line(title: str, game: SavedGame) -> str:
    decks = listing(dict.fromkeys(game.seating.decks))
    return f"{title}: {game.seating.format} format, with {decks}, seed {game.seed}"
