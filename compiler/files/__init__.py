"""Writing a file so that a crash or a full disk leaves the old one whole."""

import errno
import os
import stat
from pathlib import Path


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file, or the one that it links to, keeping its mode. Raises `OSError`."""
    target = Path(os.path.realpath(path))
    # Hidden, so that nothing that watches the folder takes it for a source.
    draft = target.parent / f".cardc-{os.urandom(6).hex()}.tmp"
    try:
        mode = target.stat().st_mode if target.exists() else None
        if mode is not None and not stat.S_ISREG(mode):
            # A device or a pipe must be written to, not replaced.
            target.write_bytes(data)
            return
        if mode is not None and not (mode & stat.S_IWUSR and os.access(target, os.W_OK)):
            # Renaming over it would succeed, against its owner's wish.
            raise OSError(errno.EACCES, "It is read-only")
        with draft.open("xb") as file:
            if mode is not None:
                draft.chmod(stat.S_IMODE(mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        if os.path.lexists(draft):
            draft.unlink()
