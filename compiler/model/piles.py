"""Which cards start in which zone."""

from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.model import Card, CardSet


def descriptions(card: Card, game: GameDefinition) -> set[str]:
    """Each word by which a zone's `cards` can ask for it."""
    kinds = next((kind.kinds for kind in game.rules.types if kind.name == card.type), ())
    types = [word for kind in kinds for word in (kind, *game.types[kind].term.spellings)]
    words = [value for key, value in card.values.items() if game.stats[key].words]
    return set(map(fold, (card.name, *types, *card.tags, *words)))


def starting_piles(card_set: CardSet) -> dict[str, list[Card]]:
    """A set that has cards for every such zone is a game of its own. Any other adds to its base."""
    game = card_set.game
    wanted = {key: {fold(text.value) for text in zone.cards} for key, zone in game.zones.items()}

    def piles(cards: list[Card]) -> dict[str, list[Card]]:
        known = [(card, descriptions(card, game)) for card in cards if card.status != "error"]
        return {k: [c for c, words in known if words & wanted[k]] for k in wanted if wanted[k]}

    if not any(wanted.values()):
        return {}
    own = piles(card_set.cards)
    return own if all(own.values()) else piles(card_set.base_cards + card_set.cards)
