"""What a prototype prints for an emoji that no font has: an icon like it, or else its name."""

import re
import unicodedata
from collections.abc import Iterator

from cardc.compiler.emit.sheets.drawing.fonts import FontLibrary, Style
from cardc.compiler.emit.sheets.look.faces import Paragraph, Span
from cardc.compiler.emit.sheets.look.theme import TEXT_FONT

_ICONS = {
    "⚡": "bolt",
    "🧀": "cheese",
    "🪙": "coin",
    "👑": "crown",
    "🎲": "die",
    "💧": "drop",
    "👁": "eye",
    "🔥": "flame",
    "💎": "gem",
    "❤": "heart",
    "⏳": "hourglass",
    "🍃": "leaf",
    "🌙": "moon",
    "🛡": "shield",
    "💀": "skull",
    "⭐": "star",
    "🗡": "sword",
    "🎴": "card",
}
_SYMBOL = re.compile("([\u2190-\u2bff\U0001f000-\U0001faff][\ufe0e\ufe0f\u200d]*)")


def with_stand_ins(paragraph: Paragraph, fonts: FontLibrary) -> Paragraph:
    if all(text.isascii() for text, _ in paragraph):
        return paragraph
    return tuple(part for span in paragraph for part in _parts(span, fonts))


def _parts(span: Span, fonts: FontLibrary) -> Iterator[Span]:
    text, style = span
    if style in ("icon", "sign"):
        yield span
        return
    for index, part in enumerate(_SYMBOL.split(text)):
        name = unicodedata.name(part[0], "") if index % 2 else ""
        if not (name and fonts.measure(Style(TEXT_FONT), part[0]).missing):
            yield part, style
        elif part[0] in _ICONS:
            yield _ICONS[part[0]], "sign"
        else:
            yield f"({name.lower()})", style
