"""Finding the pictures, templates and fonts that a set names, inside its folder only."""

from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from cardc.compiler.diagnostics import Diagnostic, InputError, Place, refusal
from cardc.compiler.diagnostics.spelling import Speller, closest, fold
from cardc.compiler.files.records import Text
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
    neighbours: list[tuple[Speller, dict[str, str]]] = []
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
                neighbours.append(_names_in(path.parent, path.parent.stat().st_mtime_ns))
        except (OSError, RuntimeError, ValueError):
            continue
    if any(escapes):
        raise outside
    guesses = (
        by_stem.get(typed.stem.lower()) or closest(typed.name, names)
        for names, by_stem in neighbours
    )
    meant = next(filter(None, guesses), None)
    hint = "name it from the set's folder, as in art/brie.png"
    if meant and meant != typed.name:
        hint = f'did you mean "{(typed.parent / meant).as_posix()}"?'
    raise refuse("missing-file", f'I can\'t find the file "{name}"', hint)


@lru_cache(maxsize=64)
def _names_in(folder: Path, _version: int) -> tuple[Speller, dict[str, str]]:
    """Kept, since every card of a set may make the same mistake."""
    names = sorted(path.name for path in folder.iterdir())
    return Speller(names), {Path(name).stem.lower(): name for name in reversed(names)}


def find_picture(
    name: str, folders: tuple[Path, ...], root: Path, place: Place, card: str = ""
) -> Asset:
    asset = find_asset(name, folders, root, place, card)
    if asset.path.suffix.lower() not in PICTURE_SUFFIXES:
        message = f'"{name}" is not a kind of picture that I can print'
        hint = "save it as PNG, JPEG or SVG"
        raise InputError(Diagnostic("bad-art", message, place, card=card, hint=hint))
    return asset


def card_picture_file(text: Text, card: Card, card_set: CardSet) -> Asset:
    """A picture that a card names, looked for in the set's folder and then beside its own file."""
    beside = Path(text.place.file).parent
    # A card of a game that the set extends has its art in that game's folder.
    for root in (card_set.folder, *card_set.game.bases):
        if beside.resolve().is_relative_to(root.resolve()):
            return find_picture(text.value, (root, beside), root, text.place, card.name)
    return find_picture(text.value, (card_set.folder,), card_set.folder, text.place, card.name)


def icon_files(card_set: CardSet) -> dict[str, Asset]:
    """The pictures in the `icons` folders, by name. The nearest game's come first."""
    found = {}
    for root in reversed(_roots(card_set)):
        for path in sorted((root / "icons").glob("*")):
            is_own = path.is_file() and path.resolve().is_relative_to(root.resolve())
            if is_own and path.suffix.lower() in PICTURE_SUFFIXES:
                found[fold(path.stem)] = Asset(path, Place(str(path)), f"icons/{path.name}")
    return found


def _roots(card_set: CardSet) -> list[Path]:
    themes = (setting.folder for setting in card_set.game.theme.values())
    return list(dict.fromkeys((card_set.folder, *card_set.game.bases, *themes)))


def font_folders(card_set: CardSet) -> tuple[Path, ...]:
    """The `fonts` folders of the set and of the games that it extends."""
    found = []
    for root in _roots(card_set):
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
                raise refusal("outside-folder", message, hint, path)
        found.append(folder)
    return tuple(found)
