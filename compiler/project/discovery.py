"""Finds the sets that a path means, and the files of each."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cardc.compiler.diagnostics import Diagnostic, InputError, Place
from cardc.compiler.diagnostics.hints import cause_of, listing
from cardc.compiler.diagnostics.spelling import closest
from cardc.compiler.files.records import Text
from cardc.compiler.games.loading import GAME_FILE, has_game, shipped_games
from cardc.compiler.sources import SOURCE_SUFFIXES, TABLE_SUFFIXES, declared_game, is_ignored

_DECK_SUFFIX = ".deck"


@dataclass
class SetFiles:
    name: str
    folder: Path
    #: What `game:` or `--game` names. Without it, the folder's `game.toml` is the game.
    game: Text | None = None
    sources: list[Path] = field(default_factory=list)
    decks: list[Path] = field(default_factory=list)
    #: The sources that were asked for, if they are only a part of the set.
    only: list[Path] | None = None
    #: A spreadsheet in no set, whose game is worked out from it.
    is_lone_sheet: bool = False
    #: The sheets that were asked for, if the path was a workbook's.
    sheets: Sequence[str] = ()
    #: If not, the diagnostics say why, and nothing can be read.
    has_game: bool = True
    diagnostics: list[Diagnostic] = field(default_factory=list)


def find_sets(path: Path, game: str | None = None) -> list[SetFiles]:
    """Every set that a file or folder means, in a stable order. Raises InputError for none."""
    given = None if game is None else Text(game, Place(""))
    if not os.path.exists(path):  # noqa: PTH110 (pathlib raises for an overlong name)
        raise InputError(_missing(path))
    if path.is_dir():
        return _in_folder(path, given)
    if path.name == GAME_FILE:
        return [_walk(path.parent)[0]]
    return [_of_file(path, given)]


def files_of(folder: Path) -> SetFiles:
    """The files of the set in this folder, without those of any set inside it."""
    return _walk(folder)[0]


def _of_file(path: Path, given: Text | None) -> SetFiles:
    suffix, home = path.suffix.lower(), _set_above(path.parent)
    if suffix == _DECK_SUFFIX:
        if home is None and given is None:
            hint = f"put it in a set: a folder with a {GAME_FILE} and cards"
            raise InputError(_problem("no-game", f"{path.name} is not in a set", path, hint))
        found = files_of(home or path.parent)
        found.game = None if home else given
        found.decks = [deck for deck in found.decks if deck.samefile(path)] or [path]
        return found
    if suffix not in SOURCE_SUFFIXES:
        hint = f"cards are read from {listing(SOURCE_SUFFIXES)} files"
        raise InputError(_problem("unknown-format", f"I can't read {path.name}", path, hint))
    if game := given or declared_game(path):
        return SetFiles(path.stem, path.parent, game, [path])
    if home is None and suffix in TABLE_SUFFIXES:
        return SetFiles(path.stem, path.parent, sources=[path], is_lone_sheet=True)
    if home is None:
        raise InputError(_no_game(path))
    return _part_of(home, [path], path.stem)


def _in_folder(folder: Path, given: Text | None) -> list[SetFiles]:
    top, *inner = _walk(folder)
    if has_game(folder):
        found = [top, *inner]
    elif top.sources and given:
        top.game = given
        return [top, *inner]
    elif top.sources and (home := _set_above(folder)):
        found = [_part_of(home, top.sources, top.name), *inner]
    elif inner:
        found = inner
        found[0].diagnostics += top.diagnostics
        for stray in top.sources:
            # Beside other sets, a spreadsheet may well be something other than cards.
            if stray.suffix.lower() == ".cards":
                lost = SetFiles(stray.stem, stray.parent, sources=[stray], has_game=False)
                lost.diagnostics.append(_no_game(stray))
                found.append(lost)
            else:
                message = f"{stray.name} is in no set, so it was not read"
                found[0].diagnostics.append(_warning("no-game", message, stray))
    elif top.sources:
        hint = f"add a {GAME_FILE} to it, or name its game: --game {listing(shipped_games(), 'or')}"
        if tables := [path for path in top.sources if path.suffix.lower() in TABLE_SUFFIXES]:
            hint += f"\na spreadsheet by itself needs neither: name {tables[0]}"
        message = f"I don't know which game the cards in {folder} are for"
        raise InputError(_problem("no-game", message, folder, hint), *top.diagnostics)
    elif top.decks and (home := _set_above(folder)):
        found = [files_of(home)]
    else:
        hint = "to start one: cardc new FOLDER"
        message = f"there is no set of cards in {folder}"
        raise InputError(_problem("no-set", message, folder, hint), *top.diagnostics)
    if given:
        message = "--game was not used, since these cards name their own game"
        found[0].diagnostics.append(_warning("unused-option", message, folder))
    return found


def _part_of(home: Path, sources: list[Path], name: str) -> SetFiles:
    """Some of a set's sources. The rest are read too, for the cards and keywords that they name."""
    found = files_of(home)
    spelled = {source.resolve(): source for source in sources}
    found.sources = [spelled.pop(source.resolve(), source) for source in found.sources]
    found.sources += spelled.values()
    found.name, found.only = name, sources
    if found.has_game:
        found.diagnostics = []
    return found


def _set_above(folder: Path) -> Path | None:
    """This folder or the nearest one above it that has a game."""
    absolute = Path(os.path.abspath(folder))  # noqa: PTH100 (resolve would follow links)
    for steps, candidate in enumerate([absolute, *absolute.parents]):
        if has_game(candidate):
            return Path(os.path.normpath(folder.joinpath(*[".."] * steps)))
    return None


def _walk(root: Path) -> list[SetFiles]:
    """The files that belong to the root, then each set below it."""
    found = [_new_set(root)]
    pending = [(root, found[0])]
    while pending:
        folder, owner = pending.pop()
        if folder != root and has_game(folder):
            owner = _new_set(folder)
            found.append(owner)
        try:
            entries = sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
            if folder == owner.folder or not _is_made_by_a_tool(folder, entries):
                below = _sort_entries(entries, owner, found)
                pending += [(inner, owner) for inner in reversed(below)]
        except OSError as error:
            message = f"I can't look in {folder}: {cause_of(error)}"
            owner.diagnostics.append(_problem("unreadable-file", message, folder))
    return found


def _new_set(folder: Path) -> SetFiles:
    found = SetFiles(Path(os.path.abspath(folder)).name or "cards", folder)  # noqa: PTH100
    if _leads_out(folder / GAME_FILE, folder):
        found.has_game = False
        message = f"{GAME_FILE} is a link to a file outside its set"
        hint = f'make it a file of its own that says extends = "the other {GAME_FILE}\'s folder"'
        found.diagnostics.append(_problem("link-out-of-set", message, folder / GAME_FILE, hint))
    return found


def _sort_entries(entries: list[Path], owner: SetFiles, found: list[SetFiles]) -> list[Path]:
    """Gives each file to its set, and returns the folders."""
    folders = []
    for path in entries:
        suffix, is_folder = path.suffix.lower(), os.path.isdir(path)  # noqa: PTH112
        if is_ignored(path):
            continue
        if path.name != GAME_FILE and path.name.lower() in (GAME_FILE, f"{GAME_FILE}.txt"):
            if not has_game(path.parent):
                message = f"{path.name} is not read: its name must be exactly {GAME_FILE}"
                owner.diagnostics.append(_warning("misnamed-file", message, path))
        elif not is_folder and suffix not in (*SOURCE_SUFFIXES, _DECK_SUFFIX):
            continue
        elif _leads_out(path, owner.folder):
            message = f"{path.name} is a link to somewhere outside {owner.name}, so it was not read"
            owner.diagnostics.append(_warning("link-out-of-set", message, path))
        elif path.is_symlink() and (is_folder or path.resolve().suffix.lower() == suffix):
            continue  # What it leads to is read under its own name.
        elif is_folder:
            folders.append(path)
        elif suffix == _DECK_SUFFIX:
            owner.decks.append(path)
        elif game := declared_game(path):
            found.append(SetFiles(path.stem, path.parent, game, [path]))
        else:
            owner.sources.append(path)
    return folders


def _leads_out(path: Path, folder: Path) -> bool:
    if not path.is_symlink():
        return False
    return not (os.path.exists(path) and path.resolve().is_relative_to(folder.resolve()))  # noqa: PTH110


def _is_made_by_a_tool(folder: Path, entries: list[Path]) -> bool:
    """Whether a folder is a build's output, or holds installed programs."""
    names = {entry.name for entry in entries}
    if "pyvenv.cfg" in names or folder.name in ("node_modules", "__pycache__", "site-packages"):
        return True
    return {"effects.py", "cards.json"} <= names and not any(n.endswith(".cards") for n in names)


def _missing(path: Path) -> Diagnostic:
    try:
        meant = closest(path.name, sorted(entry.name for entry in path.parent.iterdir()))
    except (OSError, ValueError):
        meant = None
    hint = f'did you mean "{path.with_name(meant)}"?' if meant else ""
    return Diagnostic("no-such-path", f'there is no file or folder "{path}"', Place(""), hint=hint)


def _no_game(path: Path) -> Diagnostic:
    games = listing(shipped_games(), "or")
    hint = f"put a {GAME_FILE} in its folder, or add --game NAME, where NAME is {games}"
    if path.suffix.lower() == ".cards":
        hint = f"start it with the line game: NAME, where NAME is {games}"
        hint += f"\nor put a {GAME_FILE} in its folder"
    return _problem("no-game", f"I don't know which game {path.name} is for", path, hint)


def _problem(code: str, message: str, path: Path, hint: str = "") -> Diagnostic:
    return Diagnostic(code, message, Place(str(path)), hint=hint)


def _warning(code: str, message: str, path: Path) -> Diagnostic:
    return Diagnostic(code, message, Place(str(path)), "warning")
