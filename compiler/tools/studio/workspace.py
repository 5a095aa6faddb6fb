"""The set that the studio has open: its latest reading, and which files may be touched."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path, PureWindowsPath
from threading import Lock

from cardc.compiler.diagnostics import InputError
from cardc.compiler.games.loading import GAME_FILE, blank_game
from cardc.compiler.model import CardSet
from cardc.compiler.project.discovery import find_sets
from cardc.compiler.sources import is_ignored
from cardc.compiler.tools.studio.problems import file_key, refusal
from cardc.compiler.tools.studio.snapshot import Snapshot

Loader = Callable[[Path, str | None], CardSet]
Stamp = tuple[int, int, int, int] | None


class Workspace:
    def __init__(self, path: Path, game: str | None, load: Loader) -> None:
        """Raises InputError if the path does not mean one set."""
        self.path, self._game, self._load = path, game, load
        self._reading = Lock()
        self._stamps = _stamps(self._own_files())
        self.snapshot = Snapshot(load(path, game))
        self._stamps = _stamps(self.snapshot.card_set.files) | self._stamps
        self.folder = self.snapshot.card_set.folder

    def refresh(self, new_looks: bool = False) -> Snapshot:
        """Reads the set again if its files have changed. `new_looks`: so has art, or a font."""
        with self._reading:
            last = self.snapshot
            # Taken before the reading, so that a change during it is seen the next time.
            stamps = _stamps([*self._own_files(), *last.card_set.files])
            if stamps == self._stamps and not new_looks:
                return last
            try:
                card_set = self._load(self.path, self._game)
            except InputError as error:
                name = last.card_set.name
                card_set = CardSet(name, self.folder, blank_game(name))
                card_set.diagnostics += error.diagnostics
            now = _stamps([*self._own_files(), *card_set.files])
            self._stamps = {path: stamps.get(path, stamp) for path, stamp in now.items()}
            self.snapshot = Snapshot(card_set, last.version + 1, last.looks + new_looks)
            return self.snapshot

    def editable(self) -> dict[str, Path]:
        """The set's own `.cards` and `.deck` files. No link out of the set is among them."""
        paths = [each for each in self._own_files() if each.suffix.lower() in (".cards", ".deck")]
        # Even if its `game:` line is broken, so that the line can be mended.
        paths += [self.path] * (self.path.suffix.lower() == ".cards" and self.path.is_file())
        return {file_key(path, self.folder): path for path in paths}

    def file_for_new_cards(self) -> str | None:
        """None for a set that is one spreadsheet."""
        for key, path in self.editable().items():
            if path.suffix.lower() == ".cards":
                return key
        if (home := self._home()) is None:
            return None
        paths = (home / f"cards{f'-{number}' * (number > 1)}.cards" for number in count(1))
        return file_key(next(each for each in paths if not os.path.lexists(each)), self.folder)

    def writable(self, file: str, suffixes: tuple[str, ...] = (".cards",)) -> Path:
        """One of the set's own files, or a new one that the set would read."""
        path = self.editable().get(file)
        if path is None:
            path = self.inside(file)
            if os.path.lexists(path) or not self._would_read(path):
                raise _not_ours(file)
        if path.suffix.lower() not in suffixes:
            raise _not_ours(file)
        return path

    def inside(self, file: str) -> Path:
        typed, path = PureWindowsPath(file), self.folder / file
        with suppress(OSError, RuntimeError, ValueError):
            plain = not typed.anchor and ".." not in typed.parts
            if plain and (
                path == self.path or path.resolve().is_relative_to(self.folder.resolve())
            ):
                return path
        raise _not_ours(file)

    def _would_read(self, path: Path) -> bool:
        homes = {self._home(), *(each.parent for each in self.editable().values())}
        is_open = self._home() is not None and path.parent in homes and not is_ignored(path)
        return is_open or path == self.path

    def _home(self) -> Path | None:
        """Where a new file would be part of what is open, if anywhere."""
        if self.path.is_dir():
            return self.path
        is_whole = self.path.name == GAME_FILE or self.path.suffix.lower() == ".deck"
        return self.folder if is_whole else None

    def _own_files(self) -> list[Path]:
        try:
            files = find_sets(self.path, self._game)[0]
        except (InputError, OSError):
            return []
        return [*(files.sources if files.only is None else files.only), *files.decks]


def _stamps(paths: Iterable[Path]) -> dict[Path, Stamp]:
    stamps: dict[Path, Stamp] = {}
    for path in paths:
        stamps[path] = None
        with suppress(OSError):
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
    return stamps


def _not_ours(file: str) -> InputError:
    return refusal("outside-set", f'"{file}" is not a file of this set that the studio can change')
