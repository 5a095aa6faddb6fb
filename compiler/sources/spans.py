"""Cutting and joining typed text without losing its place."""

import re
from collections.abc import Iterator, Sequence

from cardc.compiler.diagnostics import Place
from cardc.compiler.files.records import Text

QUOTES = '"“”„'
_ODD_SPACE = re.compile(r"[^\S ]")
_FILLED_LINE = re.compile(r"^[^\S\n]*\S.*", re.MULTILINE)


def trimmed(line: str, file: str, row: int, column: int = 0, cell: str = "") -> Text:
    """One line of a file or of a cell. Tabs and no-break spaces become spaces."""
    value = line.strip()
    start = len(line) - len(line.lstrip())
    if not value.isprintable():
        value = _ODD_SPACE.sub(" ", value)
    if cell:
        return Text(value, Place(file, row, column, len(value), line, cell, start))
    return Text(value, Place(file, row, start + 1, len(value), line))


def content_lines(text: str, file: str) -> Iterator[Text]:
    """The lines that are neither blank nor comments."""
    number, counted = 1, 0
    for match in _FILLED_LINE.finditer(text):
        number += text.count("\n", counted, match.start())
        counted = match.start()
        if not match[0].lstrip().startswith("#"):
            yield trimmed(match[0], file, number)


def cut(text: Text, start: int, end: int | None = None) -> Text:
    """`text.value[start:end]`, trimmed."""
    piece = text.value[start:end]
    start += len(piece) - len(piece.lstrip())
    piece = piece.strip()
    end = start + len(piece)
    later = tuple((index - start, place) for index, place in text.continued if start < index < end)
    return Text(piece, text.locate(start, end), later)


def joined(lines: Sequence[Text], separator: str = " ") -> Text:
    """Several lines as one text."""
    if len(lines) == 1:
        return lines[0]
    starts: list[tuple[int, Place]] = []
    index = 0
    for line in lines:
        starts.append((index, line.place))
        starts.extend((index + later, place) for later, place in line.continued)
        index += len(line.value) + len(separator)
    return Text(separator.join(line.value for line in lines), lines[0].place, tuple(starts[1:]))


def single_spaced(text: Text) -> Text:
    """For names and types, which are only ever marked whole."""
    return Text(" ".join(text.value.split()), text.place)


def setting(line: Text, name: str) -> Text | None:
    """The value, if the line is `name: value`."""
    key, colon, _ = line.value.partition(":")
    return cut(line, len(key) + 1) if colon and key.strip().casefold() == name else None


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def unquoted(text: str) -> str | None:
    """What stands between the quotes, if all of `text` is one quoted name."""
    if len(text) < 2 or text[0] not in QUOTES or text[-1] not in QUOTES:
        return None
    inner = text[1:-1]
    if '"' in inner.replace('""', ""):
        return None
    if text[0] != '"':
        inner = re.sub("[“”]{2}", '"', inner)
    return " ".join(inner.replace('""', '"').split())


def shown(value: str) -> str:
    """Typed text, quoted and short enough for a message."""
    return f'"{value}"' if len(value) <= 60 else f'"{value[:57]}…"'
