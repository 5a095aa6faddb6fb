"""Turns what was asked for into a format, a number of players and decks that can be dealt."""

from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from cardc.compiler.diagnostics import InputError, Place, refusal
from cardc.compiler.diagnostics.hints import counted, listing, unknown
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.games.model import STANDARD
from cardc.runtime.game import Game
from cardc.runtime.kernel.cards import Definition
from cardc.runtime.pool import CardPool
from cardc.runtime.rules import DECK, Rules

#: The name of the deck that a set without decks is played with.
ALL_CARDS = "all cards"
_LARGEST_DECK = 10_000


class Seating(NamedTuple):
    """With the cards and a seed, all that fixes a deal."""

    format: str
    players: int
    #: The decks in use. To deal, one for each seat, or one for all.
    decks: tuple[str, ...]
    #: For an old saved game, which dealt tokens too: the deck of a set without decks.
    all_cards: tuple[str, ...] = ()

    def cards(self, pool: CardPool, deck: str) -> Sequence[str]:
        return self.all_cards or cards_of(pool, deck)

    def deal(self, pool: CardPool, seed: int, log: bool = True) -> Game:
        decks = [self.cards(pool, name) for name in self.decks]
        return Game(pool, decks, seed=seed, players=self.players, format=self.format, log=log)


def cards_of(pool: CardPool, deck: str) -> Sequence[str]:
    if deck in pool.decks:
        return pool.decks[deck].cards
    if DECK in pool.piles:
        return pool.piles[DECK]
    placed = {name for pile in pool.piles.values() for name in pile}
    return [c.name for c in _dealt(pool) if c.name not in placed for _ in range(c.copies)]


def _dealt(pool: CardPool) -> list[Definition]:
    return [card for card in pool.cards.values() if not is_token(card)]


def is_token(card: Definition) -> bool:
    return "token" in card.tags or "token" in card.type.kinds


def shares_a_deck(rules: Rules) -> bool:
    return any(zone.key == DECK and zone.shared for zone in rules.zones)


def arrange(
    pool: CardPool, decks: Sequence[str] = (), format: str | None = None, players: int | None = None
) -> Seating:
    """With no decks named, every deck of the format. Raises InputError."""
    names = [_deck_named(pool, typed) for typed in decks]
    if format is not None:
        format = _known("format", format, pool.formats)
    else:
        formats = [pool.decks[name].format for name in names or pool.decks if name in pool.decks]
        format = STANDARD if not formats or STANDARD in formats else formats[0]
    if not names:
        # A format that changes no deck rule has no decks of its own.
        for wanted in (format, STANDARD):
            names = names or [name for name, deck in pool.decks.items() if deck.format == wanted]
        names = names or list(pool.decks) or [ALL_CARDS]
    if ALL_CARDS in names and ALL_CARDS not in pool.decks:
        _check_size(sum(card.copies for card in _dealt(pool)))
    rules = pool.formats[format]
    fewest, most = rules.min_players, rules.max_players
    if players is not None and not fewest <= players <= most:
        span = counted(most, "player") if fewest == most else f"{fewest} to {most} players"
        raise refusal("player-count", f"this game is for {span}, not {players}")
    return Seating(format, players or fewest, tuple(names))


def _deck_named(pool: CardPool, typed: str) -> str:
    name = PurePath(typed).stem if typed.lower().endswith(".deck") else typed
    return _known("deck", name, pool.decks or [ALL_CARDS])


def _known(what: str, typed: str, known: Iterable[str]) -> str:
    names = list(known)
    if typed in names:
        return typed
    for name in names:
        if _plain(name) == _plain(typed):
            return name
    message = f'this set has no {what} called "{typed}"'
    hint = f"it has {listing(names)}"
    raise InputError(unknown(f"unknown-{what}", message, typed, Place(""), names, hint))


def _plain(name: str) -> str:
    return fold(name.replace("-", " ").replace("_", " "))


def _check_size(size: int) -> None:
    if not size:
        hint = "write some cards, or list the base game's in a .deck file"
        raise refusal("no-cards", "this set has no cards to play with", hint)
    if size > _LARGEST_DECK:
        message = f"this set has no decks, and its {size:,} cards are too many to shuffle into one"
        raise refusal("deck-size", message, "list the cards to play with in a .deck file")
