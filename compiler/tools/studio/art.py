"""Taking a dropped picture into the set's `art` folder."""

import os
from itertools import count
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from threading import Lock

from cardc.compiler.diagnostics import refusal
from cardc.compiler.emit.sheets.drawing.art import BrokenArt, load_art
from cardc.compiler.emit.sheets.output.images import file_stems
from cardc.compiler.files import write_atomically
from cardc.compiler.games.looks import PICTURE_SUFFIXES, Size

_FOLDER = "art"
_TRIAL_SIZE = Size(10, 10)
_NAMING = Lock()


def keep_art(folder: Path, name: str, data: bytes) -> str:
    """What to write after `art:`. No file is overwritten, and no picture is kept twice."""
    given = PureWindowsPath(name)
    suffix = given.suffix.lower()
    if suffix not in PICTURE_SUFFIXES:
        message = f'"{given.name}" is not a kind of picture that I can print'
        raise refusal("bad-art", message, "save it as PNG, JPEG or SVG")
    home = folder / _FOLDER
    inside = Path(os.path.realpath(home)).is_relative_to(folder.resolve())
    if not inside or (os.path.lexists(home) and not home.is_dir()):
        message = f'"{_FOLDER}" is not a folder inside the set, so I can\'t put pictures there'
        raise refusal("outside-set", message, "rename it, and try again")
    with TemporaryDirectory(prefix=".cardc-", dir=folder) as scratch:
        trial = Path(scratch, f"trial{suffix}")
        trial.write_bytes(data)
        try:
            load_art(trial, _TRIAL_SIZE)
        except BrokenArt as error:
            raise refusal("bad-art", f'"{given.name}" {error}') from None
    stem = file_stems([given.stem])[0]
    with _NAMING:
        home.mkdir(exist_ok=True)
        paths = (home / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
        path = next(each for each in paths if not os.path.lexists(each) or _holds(each, data))
        if not path.exists():
            write_atomically(path, data)
    return f"{_FOLDER}/{path.name}"


def _holds(path: Path, data: bytes) -> bool:
    is_plain = path.is_file() and not path.is_symlink()
    return is_plain and path.stat().st_size == len(data) and path.read_bytes() == data
