"""A card as scripts read it."""

from typing import Any

from cardc.compiler.emit.wording import plain_text
from cardc.compiler.games.looks import uses_markup
from cardc.compiler.model import Card, CardSet
from cardc.compiler.sources.markup import plain


def card_json(card: Card, card_set: CardSet) -> dict[str, Any]:
    flavor = card.field("flavor")
    listed: dict[str, Any] = {
        "name": card.title or card.name,
        "type": card.type,
        "stats": dict(card.stats),
        "tags": list(card.tags),
        "copies": card.copies,
        "flavor": plain(flavor) if flavor and uses_markup(card_set.game) else flavor,
        "text": plain_text(card, card_set),
        "status": card.status,
    }
    if card.title != card.name:
        listed["id"] = card.name
    if as_typed := {key: value for key, value in card.values.items() if key not in card.stats}:
        listed["values"] = as_typed
    if card_set.game.prototype:
        record = card.record
        listed["columns"] = {record.headings.get(k, k): v for k, v in record.extras.items()}
    return listed
