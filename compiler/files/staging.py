"""Replacing several files together, or not at all."""

import os
import shutil
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

from filelock import FileLock

from cardc.compiler.files import blaming

_LOCK = "lock"


class Staging:
    """Files wait in a hidden folder until `commit`. Leaving the `with` block first drops them."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._waiting = folder / f".cardc-{os.urandom(6).hex()}.tmp"
        self._made = [path for path in (folder, *folder.parents) if not path.exists()]
        self._targets: list[Path] = []
        self._held = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()
        shutil.rmtree(self._waiting, ignore_errors=True)
        for folder in self._made:
            with suppress(OSError):  # It is not empty.
                folder.rmdir()

    def add(self, name: str, data: bytes) -> Path:
        target = self._folder / name
        with blaming(target):
            if not self._targets:
                self._start()
            (self._waiting / f"{len(self._targets)}.new").write_bytes(data)
        self._targets.append(target)
        return target

    def _start(self) -> None:
        """Clears away what killed runs left. A running one holds the lock in its folder."""
        for other in self._folder.glob(".cardc-*.tmp"):
            if other.is_dir() and not other.is_symlink():
                with suppress(OSError):  # Such as filelock's `Timeout`.
                    with FileLock(other / _LOCK, timeout=0):
                        pass
                    shutil.rmtree(other)
        self._waiting.mkdir(parents=True)
        with suppress(OSError, NotImplementedError):  # Some network disks have no locks.
            self._held.enter_context(FileLock(self._waiting / _LOCK))

    def commit(self) -> None:
        for number, target in enumerate(self._targets):
            with blaming(target):
                target.parent.mkdir(parents=True, exist_ok=True)
                if target.exists():
                    _keep(target, self._waiting / f"{number}.old")
        replaced = []
        with _uninterrupted():
            try:
                for number, target in enumerate(self._targets):
                    with blaming(target):
                        (self._waiting / f"{number}.new").replace(target)
                    replaced.append((self._waiting / f"{number}.old", target))
            except BaseException:
                # On Windows, for one, a PDF that is open in a viewer cannot be replaced.
                for old, target in replaced:
                    if old.exists():
                        old.replace(target)
                    else:
                        target.unlink()
                raise


def _keep(path: Path, copy: Path) -> None:
    try:
        copy.hardlink_to(path)
    except OSError:
        shutil.copy2(path, copy)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C, or a request to stop, waits for the end of the block."""
    in_main = threading.current_thread() is threading.main_thread()
    caught: list[int] = []
    before = {
        number: signal.signal(number, lambda received, _: caught.append(received))
        for number in ((signal.SIGINT, signal.SIGTERM) if in_main else ())
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        for received in caught:
            signal.raise_signal(received)
