"""Cards that were changed in the middle of a game. Its record keeps how they were before."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardc.compiler.check.cards import tags_of
from cardc.compiler.check.tokens import define_tokens
from cardc.compiler.emit.python import build_pool
from cardc.compiler.model import CardSet, Line
from cardc.compiler.project.sets import Rechecker
from cardc.compiler.sources.cardfile import parse_cards
from cardc.compiler.sources.writer import card_text
from cardc.compiler.tools.playtest.seating import Seating
from cardc.grammar.tree.nodes import Manual
from cardc.runtime.pool import CardPool, DeckList

Lists = Mapping[str, Sequence[str]]


class Before(NamedTuple):
    """How a set differed from the next version of it."""

    #: The text of each card that has changed or gone, and "" for each that is new.
    cards: Mapping[str, str]
    #: What its decks and its zones started with.
    decks: Lists
    piles: Lists


class Revision(NamedTuple):
    #: It takes effect at the first move that begins after so many answers.
    at: int
    before: Before
    #: What the game is played with until then.
    pool: CardPool


def difference(old: CardSet, pool: CardPool, new: CardSet, seating: Seating) -> Before:
    """`pool` is the old set's."""
    then, now = _texts(old), _texts(new)
    cards = {name: then.get(name, "") for name in then | now if then.get(name) != now.get(name)}
    return Before(cards, {deck: seating.cards(pool, deck) for deck in seating.decks}, pool.piles)


def revisions(card_set: CardSet, records: Sequence[tuple[int, Before]]) -> list[Revision]:
    """Works back from the set as it is now. Raises ValueError if a version cannot be played."""
    found: list[Revision] = []
    for at, before in reversed(records):
        card_set = _as_it_was(card_set, before)
        pool = build_pool(card_set)
        pool.decks = {name: DeckList("", cards) for name, cards in before.decks.items()}
        pool.piles = dict(before.piles)
        found.insert(0, Revision(at, before, pool))
    return found


def _texts(card_set: CardSet) -> dict[str, str]:
    """Without the tokens that a line describes, which have no text of their own."""
    return {
        card.name: card_text(
            replace(card.record, name=card.record.name._replace(value=card.name), extras={}),
            map(_typed, card.lines),
            card_set.game,
        )
        for card in card_set.base_cards + card_set.cards
        if card.record.fields or not card.record.stats
    }


def _typed(line: Line) -> str:
    """One that was taken as manual, since it did not compile, says so."""
    first = next(iter(line.abilities), None)
    return f"manual: {first.text}" if isinstance(first, Manual) else line.source.value


def _as_it_was(card_set: CardSet, before: Before) -> CardSet:
    text, path, kept = "".join(before.cards.values()), card_set.folder, _texts(card_set)
    kept_cards = [
        card
        for card in card_set.base_cards + card_set.cards
        if card.name in kept and card.name not in before.cards
    ]
    older = replace(card_set, cards=kept_cards, base_cards=[], decks=[], wordings={})
    older.lexicon = card_set.lexicon
    for record in parse_cards(text, path, card_set.game).cards:
        older.lexicon = older.lexicon.knowing(record.name.value, tags_of(record))
    cards, _ = Rechecker(older).cards(text, path)
    older.cards += cards
    if list(define_tokens(older)) or any(card.status == "error" for card in cards):
        raise ValueError("A card no longer compiles as it was.")
    return older
