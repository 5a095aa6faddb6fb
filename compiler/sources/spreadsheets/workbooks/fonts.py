"""What a cell's fonts mean for its text: emphasis, deletions, and raised or lowered figures."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from cardc.compiler.files.text import CONTROL_CHARACTER, normalize
from cardc.compiler.sources.numbers import shifted
from cardc.compiler.sources.spreadsheets.cells import Cell


class Font(NamedTuple):
    bold: bool = False
    italic: bool = False
    struck: bool = False
    #: 1 for a superscript, -1 for a subscript.
    shift: int = 0


PLAIN = Font()


class Run(NamedTuple):
    text: str
    #: None for the cell's own.
    font: Font | None


def plain(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    return CONTROL_CHARACTER.sub(" ", normalize(text))


def styled_cell(runs: Sequence[Run], usual: Font) -> Cell:
    """Struck-out words are left out, unless they are all that the cell has."""
    parts = [(run.text, usual if run.font is None else run.font) for run in runs]
    struck = [text.strip() for text, font in parts if font.struck and text.strip()]
    is_void = bool(struck) and all(font.struck or not text.strip() for text, font in parts)
    kept: list[tuple[str, Font]] = []
    for text, font in parts:
        if is_void or not (font.struck and text.strip()):
            if struck and kept and kept[-1][0].endswith(" "):
                text = text.lstrip(" ")
            kept.append((shifted(text, font.shift), font))
        elif "\n" in text or text != text.strip():
            # The words on either side stay apart.
            is_apart = kept and kept[-1][0].endswith(" ")
            kept.append(("\n" if "\n" in text else "" if is_apart else " ", PLAIN))
        if kept and not kept[-1][0]:
            kept.pop()
    cell = Cell(plain("".join(text for text, _ in kept)))
    cell.is_void, cell.struck = is_void, "" if is_void else plain(" ".join(struck))
    if any(font.bold or font.italic for _, font in kept):
        cell.marked = plain("".join(_tagged(kept)))
    return cell


def _tagged(parts: Iterable[tuple[str, Font]]) -> Iterable[str]:
    """Each line is marked by itself, since each becomes an ability of its own."""
    for (bold, italic), same in groupby(parts, lambda part: (part[1].bold, part[1].italic)):
        for line in "".join(text for text, _ in same).splitlines(keepends=True):
            words = line.strip()
            marked = f"<i>{words}</i>" if italic else words
            marked = f"<b>{marked}</b>" if bold else marked
            yield line.replace(words, marked, 1) if any(map(str.isalnum, words)) else line
