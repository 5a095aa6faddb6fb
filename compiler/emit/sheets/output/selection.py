"""Which of a set's cards to print, and how many of each."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from cardc.compiler.diagnostics import Diagnostic, InputError, Place, refusal
from cardc.compiler.diagnostics.hints import listing, unknown
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.model import Card, CardSet, Deck
from cardc.compiler.model.piles import copies_to_start


def find_deck(card_set: CardSet, typed: str) -> Deck:
    """By its file's name, with or without `.deck`, or by its path."""
    decks = [deck for deck in card_set.decks if deck.path.resolve() == Path(typed).resolve()] or [
        deck for deck in card_set.decks if fold(typed) in (fold(deck.name), fold(deck.path.name))
    ]
    if len(decks) == 1:
        return decks[0]
    if decks:
        hint = f"give its path: {listing((str(deck.path) for deck in decks), 'or')}"
        message = f'several decks are called "{typed}"'
        raise refusal("unknown-deck", message, hint)
    names = [deck.name for deck in card_set.decks]
    hint = f"its decks are {listing(names)}" if names else "a deck is a .deck file in its folder"
    message = f'{card_set.name} has no deck "{typed}"'
    raise InputError(unknown("unknown-deck", message, typed, Place(""), names, hint))


def select(card_set: CardSet, deck: Deck | None, names: Sequence[str]) -> list[tuple[Card, int]]:
    """The deck or else the set, narrowed to `names` if there are any."""
    known = {fold(card.name): card for card in (*card_set.base_cards, *card_set.cards)}
    if deck:
        chosen = [(known[fold(name)], copies) for name, copies in Counter(deck.cards).items()]
    else:
        needed = copies_to_start(card_set)
        cards = known.values() if names else card_set.cards
        chosen = [(card, max(card.copies, needed[card.name])) for card in cards]
    if not names:
        return [(card, copies) for card, copies in chosen if copies]
    offered = {fold(card.name): (card, max(1, copies)) for card, copies in chosen}
    holder = f'the deck "{deck.name}"' if deck else card_set.name
    if missing := [name for name in names if fold(name) not in offered]:
        spelled = [card.name for card, _ in chosen]
        raise InputError(*(_no_card(name, holder, spelled) for name in missing))
    return [offered[name] for name in dict.fromkeys(map(fold, names))]


def _no_card(name: str, holder: str, known: Iterable[str]) -> Diagnostic:
    return unknown("unknown-card", f'{holder} has no card "{name}"', name, Place(""), known)
