"""A game's look: the `[theme]` table of its `game.toml`, checked and with its gaps filled."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from cardc.compiler.diagnostics import Diagnostic, InputError, Place
from cardc.compiler.diagnostics.spelling import closest, fold
from cardc.compiler.emit.sheets.assets import Asset, find_asset, find_picture
from cardc.compiler.emit.sheets.colors import NAMED, parse_color
from cardc.compiler.emit.sheets.icons import ICONS
from cardc.compiler.games.looks import POKER, Size, card_size
from cardc.compiler.games.model import GameDefinition, Setting
from cardc.compiler.model import CardSet

FRAMES = ("plain", "round", "cut", "torn", "sketch")
PICTURES = (
    "landscapes",
    "emblems",
    "cheeses",
    "robots",
    "ruins",
    "signposts",
    "doodles",
    "scribbles",
)
TEXT_FONT, TITLE_FONT = "Source Sans Pro", "Source Serif Pro"

#: For the card types that the theme gives no colour, in the game's order.
TYPE_COLORS = ("#2f6f8f", "#b0472f", "#4f7d3f", "#74509b", "#c8922a", "#27807c", "#a84673")

_KEYS = ("size", "frame", "paper", "ink", "border", "accent", "back", "template")


@dataclass
class Theme:
    size: Size = POKER
    frame: str = "plain"
    paper: str = "#fbf6ea"
    ink: str = "#25222a"
    border: str = "#23262f"
    accent: str = "#e3b84f"
    back: Asset | None = None
    template: Asset | None = None
    fonts: dict[str, str] = field(default_factory=lambda: {"title": TITLE_FONT, "text": TEXT_FONT})
    #: Where each of `fonts` was chosen.
    font_places: dict[str, Place] = field(default_factory=dict)
    #: These three are keyed by the folded name of a type, tag, stat or resource.
    colors: dict[str, str] = field(default_factory=dict)
    pictures: dict[str, str] = field(default_factory=dict)
    icons: dict[str, str | Asset] = field(default_factory=dict)


def read_theme(card_set: CardSet) -> tuple[Theme, list[Diagnostic]]:
    """The set's theme and its mistakes. A setting with a mistake keeps its default."""
    theme, problems = Theme(), list[Diagnostic]()
    keys = _known_keys(card_set)
    for typed, setting in card_set.game.theme.items():
        try:
            if fold(typed) not in keys:
                # Another game's theme may well name a type or a tag that this set lacks.
                if setting.folder.resolve() != card_set.folder.resolve():
                    continue
                raise _unknown_key(typed, setting, keys)
            if not isinstance(setting.value, str):
                raise _mistake(setting, f'the theme\'s "{typed}" must be text, in quotes')
            _apply(theme, keys[fold(typed)], setting)
        except InputError as error:
            problems += error.diagnostics
    return theme, problems


def icon_words(game: GameDefinition) -> dict[str, tuple[str, ...]]:
    """What can have an icon, each with its printed forms."""
    terms = {name: stat.term for name, stat in game.stats.items()}
    for term in (game.resource, game.points):
        if term and term.singular not in terms and term.plural not in terms:
            terms["points" if term is game.points else term.singular] = term
    return {fold(name): (term.singular, term.plural) for name, term in terms.items()}


def _known_keys(card_set: CardSet) -> dict[str, str]:
    """Each key that may be typed, with the key that it stands for."""
    game = card_set.game
    tags = {tag for card in (*card_set.cards, *card_set.base_cards) for tag in card.tags}
    kinds = [*game.types, *game.tags, *sorted(tags)]
    names = [*_KEYS, "fonts.title", "fonts.text"]
    names += [f"colors.{name}" for name in (*kinds, *game.stats)]
    names += [f"pictures.{name}" for name in kinds]
    keys = {fold(name): fold(name) for name in names}
    for name, forms in icon_words(game).items():
        keys |= {f"icons.{fold(form)}": f"icons.{name}" for form in (name, *forms)}
    return keys


def _apply(theme: Theme, key: str, setting: Setting) -> None:
    table, _, name = key.partition(".")
    value: str = setting.value
    where = ((setting.folder,), setting.folder, setting.place)
    match table:
        case "size":
            try:
                theme.size = card_size(value)
            except ValueError as error:
                raise _mistake(setting, str(error)) from None
        case "frame":
            theme.frame = _one_of(setting, FRAMES, "a frame")
        case "paper" | "ink" | "border" | "accent":
            setattr(theme, table, _color(setting))
        case "back":
            theme.back = find_picture(value, *where)
        case "template":
            theme.template = find_asset(value, *where)
        case "fonts":
            theme.fonts[name], theme.font_places[name] = value, setting.place
        case "colors":
            theme.colors[name] = _color(setting)
        case "pictures":
            theme.pictures[name] = _one_of(setting, PICTURES, "a style of picture")
        case "icons" if Path(value).suffix:
            theme.icons[name] = find_picture(value, *where)
        case "icons":
            theme.icons[name] = _one_of(setting, ICONS, "a built-in icon")


def _color(setting: Setting) -> str:
    if color := parse_color(setting.value):
        return color
    hint = _did_you_mean(setting.value, NAMED) or 'write it as "#e5832b", or a name such as "red"'
    raise _mistake(setting, f'"{setting.value}" is not a colour', hint)


def _one_of(setting: Setting, choices: Collection[str], what: str) -> str:
    if fold(setting.value) in choices:
        return fold(setting.value)
    hint = _did_you_mean(setting.value, choices) or f"choose from {', '.join(choices)}"
    raise _mistake(setting, f'"{setting.value}" is not {what}', hint)


def _unknown_key(typed: str, setting: Setting, keys: Collection[str]) -> InputError:
    table = fold(typed).partition(".")[0] + "."
    siblings = [key for key in keys if key.startswith(table)]
    tables = dict.fromkeys(key.partition(".")[0] for key in keys)
    hint = _did_you_mean(typed, keys) or f"choose from {', '.join(siblings or tables)}"
    message = f'the theme has no setting "{typed}"'
    return InputError(Diagnostic("unknown-setting", message, setting.place, hint=hint))


def _did_you_mean(typed: str, known: Collection[str]) -> str:
    meant = closest(typed, known)
    return f'did you mean "{meant}"?' if meant else ""


def _mistake(setting: Setting, message: str, hint: str = "") -> InputError:
    return InputError(Diagnostic("bad-theme", message, setting.place, hint=hint))
