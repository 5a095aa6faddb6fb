"""Noticing what other programs do to the set's files, and telling the open pages."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from watchfiles import Change, awatch

from cardc.compiler.games.loading import has_game
from cardc.compiler.sources import SOURCE_SUFFIXES, is_ignored
from cardc.compiler.tools.studio.table.keeping import SAVED_GAMES
from cardc.compiler.tools.studio.workspace import Workspace

_QUIET_MILLISECONDS = 500


class Watcher:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._changed = asyncio.Event()
        self.closing = asyncio.Event()

    async def versions(self) -> AsyncIterator[int]:
        """The version of the set now, and after each change, until the studio closes."""
        while not self.closing.is_set():
            changed = self._changed
            yield self._workspace.snapshot.version
            await changed.wait()

    def close(self) -> None:
        self.closing.set()
        self._changed.set()

    async def run(self) -> None:
        polling = None
        while not self.closing.is_set():
            try:
                await self._watch(polling)
            except FileNotFoundError:
                await self._refresh(False)
                await asyncio.sleep(_QUIET_MILLISECONDS / 1000)
            except (OSError, RuntimeError):
                # The system has run out of watches, or may not watch one of the folders.
                polling = True
                await asyncio.sleep(_QUIET_MILLISECONDS / 1000)

    async def _watch(self, polling: bool | None) -> None:
        """Returns when other folders need watching."""
        folders, is_deep = watched = self._folders()
        has_begun = False
        async for changes in awatch(
            *folders,
            watch_filter=lambda change, path: _matters(change, Path(path), folders),
            stop_event=self.closing,
            recursive=is_deep,
            rust_timeout=_QUIET_MILLISECONDS,
            yield_on_timeout=True,
            force_polling=polling,
            # This hides every failure to watch a folder, so it is a last resort.
            ignore_permission_denied=bool(polling),
        ):
            # The first round catches what changed before the watch began.
            if changes or not has_begun:
                suffixes = {Path(path).suffix.lower() for _, path in changes}
                await self._refresh(bool(suffixes - {*SOURCE_SUFFIXES, ".deck"}))
                if self._folders() != watched or any(Path(p) in folders for _, p in changes):
                    return
            has_begun = True

    async def _refresh(self, new_looks: bool) -> None:
        try:
            await asyncio.to_thread(self._workspace.refresh, new_looks)
        except Exception:
            # One reading that fails must not end the watch.
            logging.getLogger(__name__).exception("The set could not be read again.")
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    def _folders(self) -> tuple[list[Path], bool]:
        """The folders to watch, and whether to watch all that is below them too."""
        card_set, home = self._workspace.snapshot.card_set, self._workspace.folder
        others = {file.parent for file in card_set.files}
        # A file that is a set by itself may lie in a folder that holds a whole disk.
        is_deep = self._workspace.path.is_dir() or has_game(home)
        if not is_deep:
            arts = {card.field("art") or "" for card in card_set.cards}
            others |= {home / "art", home / "fonts", *((home / art).parent for art in arts if art)}
        folders = {home.resolve()}
        for folder in others:
            with suppress(OSError, RuntimeError, ValueError):
                is_read = any(file.parent == folder for file in card_set.files)
                is_inside = folder.resolve().is_relative_to(home.resolve())
                if (not is_deep if is_inside else is_read) and folder.is_dir():
                    folders.add(folder.resolve())
        return sorted(folders), is_deep


def _matters(change: Change, path: Path, folders: list[Path]) -> bool:
    is_a_game = SAVED_GAMES in (path.name, path.parent.name)
    if is_a_game or path.name.endswith("~") or (change == Change.modified and path.is_dir()):
        return False
    inner = (path.relative_to(folder).parts for folder in folders if path.is_relative_to(folder))
    return any(not any(is_ignored(Path(part)) for part in parts) for parts in inner)
