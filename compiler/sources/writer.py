"""Writes a card as `.cards` text."""

from collections.abc import Iterable

from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import CardRecord
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.sources.collector import type_names
from cardc.compiler.sources.spans import quoted

INDENT = "  "
#: Stand-ins, in `line_order`, for the lines that are not fields.
ABILITIES, EXTRAS = "(abilities)", "(extras)"


def line_order(game: GameDefinition) -> tuple[str, ...]:
    """A card's lines, roughly as they stand on the printed card."""
    return (*game.stats, "tags", "rarity", "copies", ABILITIES, "flavor", "art", "artist", EXTRAS)


def field_value(card: CardRecord, name: str) -> str:
    """As typed, but for numbers, which are plain."""
    if name == "copies" and not card.broken:
        return str(card.copies)
    return str(card.stats.get(name, card.fields[name].value))


def card_text(card: CardRecord, abilities: Iterable[str], game: GameDefinition) -> str:
    lines: list[str] = []
    for name in line_order(game):
        if name == ABILITIES:
            lines += abilities
        elif name == EXTRAS:
            lines += (
                f"column {quoted(key)}: {' '.join(value.splitlines())}"
                for key, value in card.extras.items()
            )
        elif name in card.fields:
            lines.append(f"{name}: {field_value(card, name)}")
    kind = type_names(game).get(fold(card.type.value), card.type.value)
    return f"{kind} {quoted(card.name.value)}\n" + "".join(f"{INDENT}{line}\n" for line in lines)
