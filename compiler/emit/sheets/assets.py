"""Finding the pictures, templates and fonts that a set names, inside its folder only."""

from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from cardc.compiler.diagnostics import Diagnostic, InputError, Place
from cardc.compiler.diagnostics.spelling import closest
from cardc.compiler.games.looks import PICTURE_SUFFIXES
from cardc.compiler.model import Card, CardSet


class Asset(NamedTuple):
    """A file that exists, and the place that names it."""

    path: Path
    place: Place
    #: Its name as typed.
    name: str


def find_asset(
    name: str, folders: tuple[Path, ...], root: Path, place: Place, card: str = ""
) -> Asset:
    """The file `name` in the first of `folders` that has it, which must lie under `root`."""

    def refuse(code: str, message: str, hint: str) -> InputError:
        return InputError(Diagnostic(code, message, place, card=card, hint=hint))

    outside = refuse(
        "outside-folder",
        f'"{name}" is outside the set\'s folder',
        "copy the file into the set's folder, and name it from there",
    )
    # Backslashes are accepted everywhere, so that a set made on Windows prints anywhere.
    typed = PureWindowsPath(name)
    if typed.anchor or "://" in name:
        raise outside
    root = root.resolve()
    neighbours: list[str] = []
    escapes = []
    for folder in folders:
        try:
            path = folder.joinpath(*typed.parts).resolve()
            escapes.append(not path.is_relative_to(root))
            if escapes[-1]:
                continue
            if path.is_file():
                return Asset(path, place, name)
            if path != root:
                neighbours += sorted(other.name for other in path.parent.iterdir())
        except (OSError, RuntimeError, ValueError):
            continue
    if any(escapes):
        raise outside
    meant = closest(typed.name, neighbours) or next(
        (other for other in neighbours if Path(other).stem.lower() == typed.stem.lower()), None
    )
    hint = "name it from the set's folder, as in art/brie.png"
    if meant and meant != typed.name:
        hint = f'did you mean "{(typed.parent / meant).as_posix()}"?'
    raise refuse("missing-file", f'I can\'t find the file "{name}"', hint)


def find_picture(
    name: str, folders: tuple[Path, ...], root: Path, place: Place, card: str = ""
) -> Asset:
    asset = find_asset(name, folders, root, place, card)
    if asset.path.suffix.lower() not in PICTURE_SUFFIXES:
        message = f'"{name}" is not a kind of picture that I can print'
        hint = "save it as PNG, JPEG or SVG"
        raise InputError(Diagnostic("bad-art", message, place, card=card, hint=hint))
    return asset


def card_art(card: Card, card_set: CardSet) -> Asset | None:
    """A card's `art:`, looked for in the set's folder and then beside the card's own file."""
    text = card.record.fields.get("art")
    if text is None or not text.value:
        return None
    beside = Path(text.place.file).parent
    # A card of a game that the set extends has its art in that game's folder.
    for root in (card_set.folder, *card_set.game.bases):
        if beside.resolve().is_relative_to(root.resolve()):
            return find_picture(text.value, (root, beside), root, text.place, card.name)
    return find_picture(text.value, (card_set.folder,), card_set.folder, text.place, card.name)


def font_folders(card_set: CardSet) -> tuple[Path, ...]:
    """The `fonts` folders of the set and of the games that it extends."""
    found = []
    themes = (setting.folder for setting in card_set.game.theme.values())
    for root in dict.fromkeys((card_set.folder, *card_set.game.bases, *themes)):
        folder = root / "fonts"
        if not folder.is_dir():
            continue
        for path in (folder, *sorted(folder.rglob("*"))):
            # A linked folder could hold further links, which would not be seen here.
            if path.is_symlink() and not (
                path.is_file() and path.resolve().is_relative_to(root.resolve())
            ):
                message = f'"{path.name}" is a link, and fonts are read only from the set\'s folder'
                hint = "put a copy of the font there instead"
                raise InputError(Diagnostic("outside-folder", message, Place(str(path)), hint=hint))
        found.append(folder)
    return tuple(found)
