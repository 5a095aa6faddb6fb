"""Writing a file so that a crash or a full disk leaves the old one whole."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file, or the one that it links to, keeping its mode. Raises `OSError`."""
    target = Path(os.path.realpath(path))
    # Hidden, so that nothing that watches the folder takes it for a source.
    draft = target.parent / f".cardc-{os.urandom(6).hex()}.tmp"
    with blaming(path):
        mode = _writable_mode(target)
        if mode is not None and not stat.S_ISREG(mode):
            # A device or a pipe must be written to, not replaced.
            target.write_bytes(data)
            return
        try:
            with draft.open("xb") as file:
                if mode is not None:
                    draft.chmod(stat.S_IMODE(mode))
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            if os.path.lexists(draft):
                draft.unlink()


def check_writable(path: Path) -> None:
    """Raises the `OSError` that `write_atomically` would, before long work is done for it."""
    target = Path(os.path.realpath(path))
    with blaming(path):
        if _writable_mode(target) is None or target.is_file():
            TemporaryFile(dir=target.parent).close()


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """An error names the designer's file, not a hidden one."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error


def _writable_mode(target: Path) -> int | None:
    """None if there is no such file yet."""
    mode = target.stat().st_mode if target.exists() else None
    if mode is not None and not (mode & stat.S_IWUSR and os.access(target, os.W_OK)):
        # Renaming over it would succeed, against its owner's wish.
        raise OSError(errno.EACCES, "It is read-only")
    return mode
