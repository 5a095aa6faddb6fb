"""Diagnostics as people and scripts read them."""

import unicodedata
from typing import Any

from cardc.compiler.diagnostics import Diagnostic, Place

#: The most of a line that is quoted, and how much of that may come before the mark.
_WINDOW, _LEAD = 100, 40
_LONGEST_MESSAGE = 1000
_TAB = 4
_COLORS = {"error": "1;31", "warning": "1;33"}
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def render(diagnostic: Diagnostic, color: bool = False) -> str:
    """The message, its place, and the line with the mistake marked. No final line break."""

    def paint(text: str, style: str = _COLORS[diagnostic.severity]) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if color else text

    place = diagnostic.place
    hints = [_shortened(hint) for hint in diagnostic.hint.splitlines()]
    number = str(place.line) if place.excerpt else ""
    margin = " " * max(2, len(number))
    title = paint(f"{diagnostic.severity}[{diagnostic.code}]")
    lines = [f"{title}: {paint(_shortened(diagnostic.message), '1')}"]
    if place.file:
        card = f', in "{_shortened(diagnostic.card, _WINDOW)}"' if diagnostic.card else ""
        lines.append(f"{margin}┌─ {location(place)}{card}")
    if place.excerpt:
        quoted, indent, width = _quote(place)
        beside = f" {hints.pop(0)}" if hints else ""
        lines.append(f"{number:>{len(margin)}}│ {quoted}")
        lines.append(f"{margin}│ {' ' * indent}{paint('^' * width + beside)}")
    return "\n".join(lines + [f"{margin}= {hint}" for hint in hints])


def location(place: Place) -> str:
    """`file:line:column`, or a spreadsheet's own name for the cell."""
    if place.cell:
        return harmless(f"{place.file}, {place.cell}")
    if place.excerpt or place.line > 1:
        return harmless(f"{place.file}:{place.line}:{place.column}")
    return harmless(place.file)


def harmless(text: str) -> str:
    """One line of text with nothing in it that a terminal would obey."""
    return text if text.isprintable() else "".join(map(_visible, text))


def diagnostic_json(diagnostic: Diagnostic) -> dict[str, Any]:
    place = diagnostic.place
    return {
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "file": place.file,
        "line": place.line,
        "column": place.column,
        "message": diagnostic.message,
        "suggestion": diagnostic.suggestion,
        "hint": diagnostic.hint or None,
        "card": diagnostic.card or None,
        "cell": place.cell or None,
    }


def _visible(character: str) -> str:
    if character in "\t\n":
        return " "
    if character < " ":
        return chr(0x2400 + ord(character))  # Unicode's pictures of the control characters
    unsafe = unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
    return "\ufffd" if unsafe or character in _DIRECTION_MARKS else character


def _shortened(text: str, most: int = _LONGEST_MESSAGE) -> str:
    return harmless(text if len(text) <= most else f"{text[: most // 2]}…{text[-most // 2 :]}")


def _quote(place: Place) -> tuple[str, int, int]:
    """The line as shown, and the columns before and under the mark."""
    line = place.excerpt
    start = min(max(place.start, 0), len(line))
    first = 0 if len(line) <= _WINDOW else max(0, min(start - _LEAD, len(line) - _WINDOW))
    last = first + _WINDOW
    opening = "…" if first else ""

    def shown(end: int) -> str:
        return harmless((opening + line[first : min(end, last)]).expandtabs(_TAB))

    indent = _width(shown(start))
    width = max(1, _width(shown(start + place.length)) - indent)
    return shown(last) + ("…" if last < len(line) else ""), indent, width


def _width(text: str) -> int:
    def columns(character: str) -> int:
        if unicodedata.category(character) in ("Mn", "Me", "Cf"):
            return 0
        return 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1

    return sum(map(columns, text))
