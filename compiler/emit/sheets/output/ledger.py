"""What has been printed before, so that `--changed` can leave it out."""

import hashlib
import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from cardc.compiler.diagnostics import Diagnostic, Place
from cardc.compiler.emit.sheets.drawing.painter import Painter
from cardc.compiler.emit.sheets.look.assets import Asset
from cardc.compiler.emit.sheets.look.faces import Face

LEDGER_FILE = "printed.json"


class Ledger:
    """For each format and each card: a digest of its look, its copies, and its own file."""

    def __init__(self, folder: Path, kind: str, painter: Painter, finish: object) -> None:
        """A change in `finish` makes every card a changed one."""
        self._file_digest = cache(_file_digest)
        self._formats = _read(folder / LEDGER_FILE, painter)
        self._entries = self._formats.setdefault(kind, {})
        theme, self._usual_back = painter.theme, painter.blank("").back
        files = [theme.template, *theme.icons.values()]
        files += [icon for icon in theme.named_icons.values() if icon not in files]
        self._look = repr(
            (
                finish,
                painter.card_set.title,
                sorted((key, each.value) for key, each in painter.card_set.game.theme.items()),
                [self._file_digest(file.path) for file in files if isinstance(file, Asset)],
            )
        )

    def copies(self, face: Face) -> int:
        """How many have been printed of the card as it now is."""
        digest, copies, _ = self._entries.get(face.name, ("", 0, ""))
        return copies if digest == self._digest(face) else 0

    def file(self, name: str) -> str:
        return self._entries.get(name, ("", 0, ""))[2]

    def record(self, face: Face, copies: int, file: str) -> None:
        self._entries[face.name] = (self._digest(face), max(copies, self.copies(face)), file)

    def files(self) -> set[str]:
        return {file for _, _, file in self._entries.values() if file}

    def keep_only(self, names: set[str]) -> None:
        for name in self._entries.keys() - names:
            del self._entries[name]

    def data(self) -> bytes:
        return json.dumps(self._formats, sort_keys=True).encode() + b"\n"

    def _digest(self, face: Face) -> str:
        # Adding a card moves and renumbers the others, which is no reason to print them again.
        bare = replace(face, place=Place(""), number=0, art=None)
        art = self._file_digest(face.art.path) if face.art else ""
        parts: tuple[object, ...] = (self._look, bare, art)
        # Left out where they are as usual, so that a record made without them still holds.
        if face.contents.flexible:
            parts += (face.contents,)
        if face.back.art and face.back.art != self._usual_back.art:
            parts += (self._file_digest(face.back.art.path),)
        return hashlib.sha256(ascii(parts).encode()).hexdigest()[:20]


def _file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _read(path: Path, painter: Painter) -> dict[str, dict[str, tuple[str, int, str]]]:
    try:
        return {
            kind: {
                name: (str(digest), int(copies), str(file))
                for name, (digest, copies, file) in entries.items()
            }
            for kind, entries in json.loads(path.read_bytes()).items()
        }
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (AttributeError, OverflowError, RecursionError, TypeError, ValueError):
        message = "the record of earlier prints is damaged, so every card counts as changed"
        painter.report(Diagnostic("bad-record", message, Place(str(path)), "warning"))
        return {}
