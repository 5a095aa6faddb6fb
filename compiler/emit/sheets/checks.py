"""What can be found wrong with a set's look without laying out a card."""

from cardc.compiler.diagnostics import Diagnostic, InputError
from cardc.compiler.emit.sheets.assets import card_art, font_folders
from cardc.compiler.emit.sheets.theme import read_theme
from cardc.compiler.model import CardSet


def check_assets(card_set: CardSet) -> list[Diagnostic]:
    """Mistakes in `[theme]`, and files that are missing or outside the set's folder."""
    _, problems = read_theme(card_set)
    try:
        font_folders(card_set)
    except InputError as error:
        problems += error.diagnostics
    for card in card_set.cards:
        try:
            card_art(card, card_set)
        except InputError as error:
            problems += error.diagnostics
    return problems
