"""Which cards start in which zone."""

import re
from collections import Counter

from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.model import Card, CardSet


def descriptions(card: Card, game: GameDefinition) -> set[str]:
    """Each word by which a zone's `cards` can ask for it."""
    kinds = next((kind.kinds for kind in game.rules.types if kind.name == card.type), ())
    types = [word for kind in kinds for word in (kind, *game.types[kind].term.spellings)]
    words = [value for key, value in card.values.items() if game.stats[key].words]
    return set(map(fold, (card.name, *types, *card.tags, *words)))


def asked_for(text: str) -> tuple[str, int | None]:
    """The word in one of a zone's `cards`, and the 7 of "7 Copper"."""
    counted = re.fullmatch(r"(\d{1,3}) (?:x )?(.+)", fold(text))
    return (counted[2], int(counted[1])) if counted else (fold(text), None)


def starting_piles(card_set: CardSet) -> dict[str, dict[str, int]]:
    """For each zone, how many it starts with of each card.

    A set that has cards for every such zone is a game of its own. Any other adds to its base.
    """
    game = card_set.game
    wanted = {key: zone.cards for key, zone in game.zones.items() if zone.cards}

    def piles(cards: list[Card]) -> dict[str, dict[str, int]]:
        known = [(card, descriptions(card, game)) for card in cards if card.status != "error"]
        return {
            key: {
                card.name: card.copies if count is None else count
                for text in texts
                for card, words in known
                for word, count in ((fold(text.value), None), asked_for(text.value))
                if word in words
            }
            for key, texts in wanted.items()
        }

    own = piles(card_set.cards) if wanted else {}
    return own if all(own.values()) else piles(card_set.base_cards + card_set.cards)


def copies_to_start(card_set: CardSet) -> Counter[str]:
    """How many of each card those piles take, with the most players."""
    rules, needed = card_set.game.rules, Counter[str]()
    shared = {zone.key for zone in rules.zones if zone.shared}
    for key, pile in starting_piles(card_set).items():
        for name, count in pile.items():
            needed[name] += count * (1 if key in shared else rules.max_players)
    return needed
