"""Saving a text file so that the lines that did not change keep their very bytes."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path

from cardc.compiler.diagnostics import refusal
from cardc.compiler.diagnostics.limits import MAX_SOURCE_BYTES
from cardc.compiler.files import write_atomically
from cardc.compiler.files.text import UNSAVED, normalize, read_bytes, read_text, write_text

_LINE = re.compile(r"[^\r\n]*(?:\r\r\n|\r\n|\r|\n)|[^\r\n]+")
_UNICODE = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_MARK = "\ufeff"


def current_text(path: Path) -> str:
    """A file that is not there yet is an empty one."""
    return read_text(path) if os.path.lexists(path) else ""


@contextmanager
def unsaved(path: Path, text: str) -> Iterator[None]:
    """In this thread and block, whatever reads the file reads this text."""
    before = UNSAVED.set({Path(os.path.abspath(path)): text})  # noqa: PTH100
    try:
        yield
    finally:
        UNSAVED.reset(before)


def rewrite(path: Path, old: str, new: str) -> None:
    """Turns a file that `read_text` reads as `old` into one that it reads as `new`."""
    exists = path.exists()
    if exists and not os.access(path, os.W_OK):
        raise refusal("cannot-write", f"I can't save {path.name}: it is read-only")
    data = _encoded(read_bytes(path) if exists else b"", old, new)
    if len(data or new.encode()) > MAX_SOURCE_BYTES:
        message = f"{path.name} would be larger than {MAX_SOURCE_BYTES // 10**6} MB"
        raise refusal("file-too-large", message, "put this card in another file")
    # As late as can be, since no other program takes our lock.
    if current_text(path) != old:
        message = f"another program was writing {path.name} at that very moment"
        raise refusal("busy-file", message, "nothing was changed; try again")
    if data is None:
        write_text(path, new)
    else:
        write_atomically(path, data)


def _encoded(data: bytes, old: str, new: str) -> bytes | None:
    """None for a file in a code page, which has no invisible differences to keep."""
    for encoding in _UNICODE:
        with suppress(UnicodeDecodeError):
            raw = data.decode(encoding)
            if normalize(raw) == old:
                mark = _MARK if raw.startswith(_MARK) else ""
                spliced = mark + _spliced(raw.removeprefix(mark), new)
                return spliced.encode(encoding) if normalize(spliced) == new else None
    return None


def _spliced(raw: str, new: str) -> str:
    kept, wanted = _LINE.findall(raw), _LINE.findall(new)
    read = [normalize(line) for line in kept]
    head = _alike(read, wanted)
    tail = _alike(read[head:][::-1], wanted[head:][::-1])
    first_end = re.search(r"\r\n|\r|\n", raw)
    line_end = first_end[0] if first_end else "\n"
    as_saved = dict(zip(read, kept, strict=True))
    middle = [
        as_saved.get(line) or line.replace("\n", line_end)
        for line in wanted[head : len(wanted) - tail]
    ]
    return "".join(kept[:head] + middle + kept[len(kept) - tail :])


def _alike(first: list[str], second: list[str]) -> int:
    return sum(takewhile(bool, (a == b for a, b in zip(first, second, strict=False))))
