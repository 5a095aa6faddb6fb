"""A card as scripts read it."""

from typing import Any

from cardc.compiler.emit.wording import plain_text
from cardc.compiler.model import Card, CardSet


def card_json(card: Card, card_set: CardSet) -> dict[str, Any]:
    return {
        "name": card.name,
        "type": card.type,
        "stats": dict(card.stats),
        "tags": list(card.tags),
        "copies": card.copies,
        "flavor": card.field("flavor"),
        "text": plain_text(card, card_set),
        "status": card.status,
    }
