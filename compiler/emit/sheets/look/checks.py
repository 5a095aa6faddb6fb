"""What can be found wrong with a set's look without laying out a card."""

from collections.abc import Iterator
from dataclasses import replace

from cardc.compiler.diagnostics import Diagnostic, InputError
from cardc.compiler.diagnostics.hints import unknown
from cardc.compiler.diagnostics.spelling import Speller, closest, fold
from cardc.compiler.emit.sheets.look.assets import font_folders
from cardc.compiler.emit.sheets.look.columns import Columns
from cardc.compiler.emit.sheets.look.icons import ICONS
from cardc.compiler.emit.sheets.look.stock import StockReader
from cardc.compiler.emit.sheets.look.styling import unknown_icons
from cardc.compiler.emit.sheets.look.theme import Theme, read_theme
from cardc.compiler.files.records import Text
from cardc.compiler.model import CardSet

#: A sheet that came without its pictures would otherwise warn of every card.
_MOST_ALIKE = 5


def check_assets(card_set: CardSet) -> list[Diagnostic]:
    """Mistakes in `[theme]`, unknown icons, and files that are missing or outside the folder."""
    theme, problems = read_theme(card_set)
    try:
        font_folders(card_set)
    except InputError as error:
        problems += error.diagnostics
    columns = Columns(card_set, theme)
    stock = StockReader(card_set, theme, columns)
    found = [p for card in card_set.cards for p in stock.read(card, stock.look(card)).problems]
    problems += [each for each in found if each.severity == "error"]
    problems += first_few([each for each in found if each.severity != "error"])
    problems += first_few(list(_unknown_icons(card_set, theme, columns)))
    return [*problems, *_unknown_columns(card_set, columns)]


def first_few(warnings: list[Diagnostic]) -> list[Diagnostic]:
    shown, rest = warnings[:_MOST_ALIKE], warnings[_MOST_ALIKE:]
    if len(rest) < 2:
        return warnings
    return [*shown, replace(rest[0], message=f"{rest[0].message} (and {len(rest) - 1} more alike)")]


def _unknown_icons(card_set: CardSet, theme: Theme, columns: Columns) -> Iterator[Diagnostic]:
    """Each name once."""
    told: set[str] = set()
    known = Speller([*theme.icons, *theme.named_icons, *ICONS])
    hidden = set(map(fold, columns.unprinted()))
    for card in card_set.cards:
        record = card.record
        cells = [
            Text(value, card.place) for key, value in record.extras.items() if key not in hidden
        ]
        for text in (record.name, *record.abilities, *record.fields.values(), *cells):
            for name in unknown_icons(text.value, theme):
                if fold(name) not in told:
                    told.add(fold(name))
                    meant = closest(name, known)
                    hint = f'did you mean "{{{meant}}}"?\n' if meant else ""
                    hint += f"put a picture in the set's folder as icons/{name}.png, or type \\{{"
                    message = f'there is no icon "{name}", so {{{name}}} is printed as typed'
                    yield Diagnostic(
                        "unknown-icon", message, text.place, "warning", card.name, hint
                    )


def _unknown_columns(card_set: CardSet, columns: Columns) -> Iterator[Diagnostic]:
    known = columns.known()
    for key, setting in card_set.game.theme.items():
        is_own = setting.folder.resolve() == card_set.folder.resolve()
        if "places" in key.split(".")[-2:-1] and is_own and card_set.cards:
            for name in setting.value if isinstance(setting.value, list) else [setting.value]:
                if isinstance(name, str) and name.strip() and fold(name) not in known:
                    message = f'no card has a column "{name}" to print here'
                    found = unknown("unknown-column", message, name, setting.place, known)
                    yield replace(found, severity="warning", suggestion=None)
