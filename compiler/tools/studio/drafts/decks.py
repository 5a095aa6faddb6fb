"""A deck as it is being built: what it holds, and its text with a card more or less."""

import re
from collections import Counter
from pathlib import Path

from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.model import CardSet, Deck
from cardc.compiler.sources import read_deck
from cardc.compiler.sources.spans import quoted
from cardc.compiler.tools.studio.problems import Json
from cardc.compiler.tools.studio.text.rewriting import unsaved


def deck_json(deck: Deck, card_set: CardSet) -> Json:
    rules, copies = card_set.game.formats[deck.format].deck, Counter(deck.cards)
    words = {name: each.term.plural for name, each in card_set.game.types.items()}
    kinds = {c.name: words.get(c.type, c.type) for c in card_set.base_cards + card_set.cards}
    return {
        "format": deck.format,
        "legal": deck.legal,
        "size": len(deck.cards),
        "fewest": rules.min,
        "most": rules.max,
        "cards": [{"name": name, "copies": n, "type": kinds[name]} for name, n in copies.items()],
    }


def with_copies(text: str, path: Path, name: str, more: int, card_set: CardSet) -> str:
    """Only the card's last line changes, so comments and order stay."""
    names = {fold(card.name) for card in card_set.cards + card_set.base_cards}
    with unsaved(path, text):
        entries = read_deck(path, names).entries
    lines = text.split("\n")
    own = [(copies, typed) for copies, typed in entries if fold(typed.value) == fold(name)]
    if own:
        copies, row = own[-1][0] + more, own[-1][1].place.line - 1
    else:
        lines += [""] * bool(lines[-1])
        copies, row = more, len(lines) - 1
        lines.append("")
    # Digits and quotes could make the line read as another card, or another count.
    written = quoted(name) if re.search(r'[\d"“”„]', name) else name
    lines[row : row + 1] = [f"{copies} {written}"] * (copies > 0)
    return "\n".join(lines)
