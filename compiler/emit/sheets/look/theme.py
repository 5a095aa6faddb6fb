"""A game's look: the `[theme]` table of its `game.toml`, checked and with its gaps filled."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardc.compiler.diagnostics import Diagnostic, InputError, Place
from cardc.compiler.diagnostics.spelling import closest, fold
from cardc.compiler.emit.sheets.look.assets import Asset, find_asset, find_picture, icon_files
from cardc.compiler.emit.sheets.look.colors import NAMED, parse_color
from cardc.compiler.emit.sheets.look.faces import Back
from cardc.compiler.emit.sheets.look.icons import ICONS
from cardc.compiler.emit.sheets.look.pictures import PICTURES
from cardc.compiler.games.looks import POKER, Size, card_size, icon_words, is_picture
from cardc.compiler.games.model import Setting
from cardc.compiler.model import CardSet

FRAMES = ("plain", "round", "cut", "torn", "sketch")
TEXT_FONT, TITLE_FONT = "Source Sans Pro", "Source Serif Pro"

LAYOUTS = ("standard", "auto", "full art", "text only", "landscape", "playing card")
CORNERS = ("top_left", "top_right", "bottom_left", "bottom_right")
BADGE_PLACES = (*CORNERS, "strip", "badges")
PLACES = ("title", "type", "art", "text", "footer", *BADGE_PLACES)

_KEYS = ("frame", "paper", "ink", "border", "accent", "template", "markup")
#: What a type of card can set for itself.
_LOOK_KEYS = ("size", "back", "layout", *(f"places.{place}" for place in PLACES))


@dataclass
class Look:
    size: Size | None = None
    back: Back | None = None
    layout: str = ""
    #: The headings of the columns in each place.
    places: dict[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass
class Theme:
    frame: str = "plain"
    paper: str = "#fbf6ea"
    ink: str = "#25222a"
    border: str = "#23262f"
    accent: str = "#e3b84f"
    template: Asset | None = None
    markup: bool = True
    #: By type. The game's own is under "".
    looks: dict[str, Look] = field(default_factory=lambda: {"": Look()})
    fonts: dict[str, str] = field(default_factory=lambda: {"title": TITLE_FONT, "text": TEXT_FONT})
    #: Where each of `fonts` was chosen.
    font_places: dict[str, Place] = field(default_factory=dict)
    #: These three are keyed by the folded name of a type, tag, stat or resource.
    colors: dict[str, str] = field(default_factory=dict)
    pictures: dict[str, str] = field(default_factory=dict)
    icons: dict[str, str | Asset] = field(default_factory=dict)
    #: The further names of icons: files in `icons/`, and the other forms of the game's words.
    named_icons: dict[str, str | Asset] = field(default_factory=dict)

    @property
    def size(self) -> Size:
        return self.looks[""].size or POKER

    def look(self, kinds: Iterable[str]) -> Look:
        """For a type, given with those that it is a kind of."""
        found = replace(self.looks[""])
        for own in reversed([self.looks[kind] for kind in kinds if kind in self.looks]):
            moved = {fold(name) for names in own.places.values() for name in names}
            kept = {
                place: tuple(name for name in names if fold(name) not in moved)
                for place, names in found.places.items()
            }
            layout = own.layout or found.layout
            found = Look(own.size or found.size, own.back or found.back, layout, kept | own.places)
        return found

    def icon(self, name: str) -> str | Asset | None:
        """A picture, or the name of a built-in icon."""
        name = fold(name)
        found = self.icons.get(name) or self.named_icons.get(name)
        return found or (name if name in ICONS else None)


def read_theme(card_set: CardSet) -> tuple[Theme, list[Diagnostic]]:
    """The set's theme and its mistakes. A setting with a mistake keeps its default."""
    theme, problems = Theme(), list[Diagnostic]()
    theme.named_icons |= icon_files(card_set)
    keys = _known_keys(card_set)
    for typed, setting in card_set.game.theme.items():
        try:
            if fold(typed) not in keys:
                # Another game's theme may well name a type or a tag that this set lacks.
                if setting.folder.resolve() != card_set.folder.resolve():
                    continue
                raise _unknown_key(typed, setting, keys)
            _apply(theme, typed, *keys[fold(typed)], setting)
        except InputError as error:
            problems += error.diagnostics
    for name, forms in icon_words(card_set.game).items():
        if icon := theme.icons.get(name):
            theme.named_icons |= dict.fromkeys(map(fold, forms), icon)
            if isinstance(icon, Asset):
                theme.named_icons.setdefault(fold(icon.path.stem), icon)
    return theme, problems


def read_back(typed: str, folder: Path, place: Place) -> Back:
    """A picture, a colour or a word."""
    if is_picture(typed) or Path(typed).suffix[1:].isalpha():
        return Back(art=find_picture(typed, (folder,), folder, place))
    # Without its #, "Ace" would be a colour.
    if (typed.startswith("#") or fold(typed) in NAMED) and (color := parse_color(typed)):
        return Back(color=color)
    return Back(word=typed)


def _known_keys(card_set: CardSet) -> dict[str, tuple[str, str]]:
    """Each key that may be typed, with the key that it stands for and the type that it is for."""
    game, cards = card_set.game, (*card_set.cards, *card_set.base_cards)
    tags = {tag for card in cards for tag in card.tags}
    tags |= {v for card in cards for stat, v in card.values.items() if stat not in card.stats}
    kinds = [*game.types, *game.tags, *sorted(tags)]
    names = [*_KEYS, *_LOOK_KEYS, "fonts.title", "fonts.text"]
    names += [f"colors.{name}" for name in (*kinds, *game.stats)]
    names += [f"pictures.{name}" for name in kinds]
    keys = {fold(name): (fold(name), "") for name in names}
    for name, forms in icon_words(game).items():
        keys |= {f"icons.{fold(form)}": (f"icons.{name}", "") for form in (name, *forms)}
    for kind in game.types:
        keys |= {fold(f"types.{kind}.{key}"): (key, kind) for key in _LOOK_KEYS}
    return keys


def _apply(theme: Theme, typed: str, key: str, kind: str, setting: Setting) -> None:
    table, _, name = key.partition(".")
    value = setting.value
    where = ((setting.folder,), setting.folder, setting.place)
    look = theme.looks.setdefault(kind, Look())
    match table:
        case "markup":
            if not isinstance(value, bool):
                raise _mistake(setting, 'the theme\'s "markup" must be true or false')
            theme.markup = value
        case "places":
            look.places[name] = _headings(setting)
        case _ if not isinstance(value, str):
            raise _mistake(setting, f'the theme\'s "{typed}" must be text, in quotes')
        case "size":
            try:
                look.size = card_size(value)
            except ValueError as error:
                raise _mistake(setting, str(error)) from None
        case "back":
            look.back = read_back(value, setting.folder, setting.place)
        case "layout":
            spaced = value.replace("-", " ").replace("_", " ")
            look.layout = _one_of(setting._replace(value=spaced), LAYOUTS, "a layout")
        case "frame":
            theme.frame = _one_of(setting, FRAMES, "a frame")
        case "paper" | "ink" | "border" | "accent":
            setattr(theme, table, _color(setting))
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
            own = theme.named_icons.get(fold(value))
            theme.icons[name] = own or _one_of(setting, ICONS, "a built-in icon")


def _headings(setting: Setting) -> tuple[str, ...]:
    names = setting.value if isinstance(setting.value, list) else [setting.value]
    if not all(isinstance(name, str) for name in names):
        hint = 'write "Cost", or ["Wood", "Stone"]'
        raise _mistake(setting, "a place takes the headings of columns, in quotes", hint)
    return tuple(dict.fromkeys(name for name in names if name.strip()))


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
    table = fold(typed).rpartition(".")[0] + "."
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
