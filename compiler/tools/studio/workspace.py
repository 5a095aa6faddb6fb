"""The set that the studio has open: its latest reading, and which files may be touched."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path, PureWindowsPath
from threading import Lock
from typing import Protocol

from cardc.compiler.diagnostics import InputError, refusal
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.games.loading import GAME_FILE, blank_game, has_game
from cardc.compiler.model import CardSet
from cardc.compiler.project.discovery import find_sets
from cardc.compiler.sources import is_ignored
from cardc.compiler.tools.studio.portraits import Portraits
from cardc.compiler.tools.studio.problems import file_key
from cardc.compiler.tools.studio.snapshot import Snapshot
from cardc.compiler.tools.studio.text.passages import Address, Passage
from cardc.compiler.tools.studio.text.rewriting import unsaved


class Loader(Protocol):
    def __call__(
        self, path: Path, game: str | None, manual: bool = ..., *, earlier: Sequence[CardSet] = ...
    ) -> CardSet: ...


Stamp = tuple[int, int, int, int] | None


#: A smaller set is read whole in about the time that a sketch of it takes.
_FEWEST_TO_SKETCH = 200


class Workspace:
    def __init__(self, path: Path, game: str | None, load: Loader) -> None:
        """Raises InputError if the path does not mean one set."""
        self.path, self._game, self._load = path, game, load
        self._reading, self._showing = Lock(), Lock()
        self._stamps = _stamps(self._own_files())
        self.snapshot = Snapshot(load(path, game))
        #: Never a sketch.
        self._last_read = self.snapshot.card_set
        self._stamps = _stamps(self.snapshot.card_set.files) | self._stamps
        self.folder = self.snapshot.card_set.folder
        self.portraits = Portraits(lambda: self.snapshot.looks)
        #: The files as they were when the snapshot was sketched, if it is a sketch.
        self._sketched: dict[Path, Stamp] | None = None

    def refresh(self, new_looks: bool = False) -> Snapshot:
        """Reads the set again if its files have changed. `new_looks`: so has art, or a font."""
        with self._reading:
            while True:
                last = self.snapshot
                # Taken before the reading, so that a change during it is seen the next time.
                stamps = self._present_stamps()
                if stamps == self._stamps and not new_looks and not self._sketched:
                    return last
                card_set = self._last_read = self.read()
                now = _stamps([*self._own_files(), *card_set.files])
                snapshot = last.followed_by(card_set, new_looks)
                with self._showing:
                    # A sketch that was made meanwhile is newer than this reading.
                    if self.snapshot is last:
                        self._stamps = {path: stamps.get(path, now[path]) for path in now}
                        self.snapshot, self._sketched = snapshot, None
                        return snapshot

    def sketch(self, address: Address, saved: Passage) -> None:
        """Shows a saved card at once in a large set, which the watcher then reads whole."""
        with self._showing:
            stamps = self._present_stamps()
            if len(self.snapshot.cards) >= _FEWEST_TO_SKETCH and stamps != self._stamps:
                self.snapshot, self._sketched = self.snapshot.with_card(address, saved), stamps

    def glance(self) -> Snapshot:
        """The set as it is now, for which a sketch will do."""
        return self.snapshot if self._sketched == self._present_stamps() else self.refresh()

    def supposing(self, file: str, text: str) -> CardSet:
        """The set as it would be if one of its files had this text."""
        with unsaved(self.writable(file, any_kind=True), text):
            return self.read()

    def editable(self) -> dict[str, Path]:
        """The set's own text files. No link out of the set is among them."""
        paths = [each for each in self._own_files() if _is_text(each)]
        # Even if its `game:` line is broken, so that the line can be mended.
        paths += [self.path] * (self.path.suffix.lower() == ".cards" and self.path.is_file())
        return {file_key(path, self.folder): path for path in paths}

    def file_for_new_deck(self, name: str) -> str:
        """Beside the other decks. Raises InputError if the set would not read it."""
        decks = [path for path in self.editable().values() if path.suffix.lower() == ".deck"]
        if (home := decks[0].parent if decks else self._home()) is None:
            hint = "give it a folder and a game.toml, with cardc new"
            raise refusal("outside-set", "a set that is one file can have no decks", hint)
        path = home / f"{name}.deck"
        if os.path.lexists(path) or fold(name) in (fold(deck.stem) for deck in decks):
            raise refusal("duplicate-name", f'there is already a deck called "{name}"')
        return file_key(path, self.folder)

    def file_for(self, blocks: str) -> str:
        """Where the studio puts new "keywords", "rules" or "tests"."""
        if home := self._home():
            return file_key(home / f"{blocks}.cards", self.folder)
        if self.path.suffix.lower() != ".cards":
            hint = f"make a set of it: cardc new FOLDER --from {self.path.name}"
            raise refusal("outside-set", f"a spreadsheet has no place for {blocks}", hint)
        return file_key(self.path, self.folder)

    def file_for_new_cards(self) -> str | None:
        """None for a set that is one spreadsheet."""
        for key, path in self.editable().items():
            if path.suffix.lower() == ".cards":
                return key
        if (home := self._home()) is None:
            return None
        paths = (home / f"cards{f'-{number}' * (number > 1)}.cards" for number in count(1))
        return file_key(next(each for each in paths if not os.path.lexists(each)), self.folder)

    def writable(self, file: str, any_kind: bool = False) -> Path:
        """One of the set's own `.cards` files, or a new one that the set would read."""
        path = self.editable().get(file)
        if path is None:
            path = self.inside(file)
            if os.path.lexists(path) or not self._would_read(path) or path.name == GAME_FILE:
                raise _not_ours(file)
        if not (_is_text(path) if any_kind else path.suffix.lower() == ".cards"):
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

    def read(self, manual: bool = False) -> CardSet:
        try:
            return self._load(self.path, self._game, manual, earlier=[self._last_read])
        except InputError as error:
            name = self.snapshot.card_set.name
            return CardSet(name, self.folder, blank_game(name), diagnostics=[*error.diagnostics])

    def _present_stamps(self) -> dict[Path, Stamp]:
        return _stamps([*self._own_files(), *self.snapshot.card_set.files])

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
        game = [files.folder / GAME_FILE] * (
            not files.game and files.has_game and has_game(files.folder)
        )
        return [*(files.sources if files.only is None else files.only), *files.decks, *game]


def _is_text(path: Path) -> bool:
    return path.suffix.lower() in (".cards", ".deck") or path.name == GAME_FILE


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
