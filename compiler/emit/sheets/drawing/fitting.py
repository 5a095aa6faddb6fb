"""Breaking text into lines, at the largest size at which it fits a box.

Typst could do this, but measuring there takes three times as long as setting the text, and misses
a word that is too long for its line. It is given the lines ready made.
"""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardc.compiler.emit.sheets.drawing.fonts import FontLibrary, Style
from cardc.compiler.emit.sheets.look.faces import Paragraph, Span
from cardc.compiler.emit.sheets.look.sizes import MM_PER_POINT

#: In ems: from one line to the next, the further gap between paragraphs, and an icon's room.
#: `sheets.typ` agrees with these.
LINE_HEIGHT, PARAGRAPH_GAP, ICON_WIDTH = 1.16, 0.4, 1.05
SIZE_STEP = 0.25

#: Chinese and Japanese may break at any character, but not before their closing marks.
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_TOKENS = re.compile(
    rf"([^\S\xa0]+)|([{_WIDE}][、。，．！？：；」』）ー]*)|((?:[^\s{_WIDE}]|\xa0)+)"
)
_BOLD, _ITALIC = {"label", "keyword", "mark", "bold"}, {"reminder", "flavor", "italic"}
_ICONS = ("icon", "sign")


class Box(NamedTuple):
    #: In millimetres.
    width: float
    height: float
    #: In points: the size to start from, and the floor.
    size: float
    least: float
    style: Style


class Fitted(NamedTuple):
    size: float
    #: Each paragraph's distance from the top in millimetres, and its spans, with "\n" between
    #: lines. A span's style is now "icon", or "b" and "i" for bold and italic, or both or neither.
    paragraphs: tuple[tuple[float, Paragraph], ...]
    height: float
    #: Of its longest paragraph, were that one line.
    width: float
    families: tuple[str, ...]
    #: What went wrong: the end is cut off, a word is broken, characters have no glyph.
    cut: bool
    broken_word: str
    missing: str


class _Word(NamedTuple):
    spans: tuple[Span, ...]
    width: float
    #: The width of the space before it.
    space: float


_Line = list[_Word]


def fit(paragraphs: Sequence[Paragraph], box: Box, fonts: FontLibrary) -> Fitted:
    return _Fitter(box, fonts).fit(paragraphs)


class _Fitter:
    def __init__(self, box: Box, fonts: FontLibrary) -> None:
        self.box, self.fonts = box, fonts
        self.borrowed: set[tuple[int, str]] = set()
        self.missing = ""

    def fit(self, paragraphs: Sequence[Paragraph]) -> Fitted:
        words = [found for paragraph in paragraphs if (found := self.words(paragraph))]
        widest = max([word.width for paragraph in words for word in paragraph], default=0)
        size, wrapped = self.largest_size(words, widest)
        em = size * MM_PER_POINT
        room = self.box.width / em
        broken = ""
        if widest > room:
            word = next(word for paragraph in words for word in paragraph if word.width > room)
            broken = "".join(text for text, look in word.spans if look != "icon")
            words = [list(self.broken_up(paragraph, room)) for paragraph in words]
        wrapped = wrapped or [_wrap(paragraph, room) for paragraph in words]
        cut = _depth(wrapped) * em > self.box.height
        if cut:
            cut = self.cut_off(wrapped, self.box.height / em, room)
        placed, top = [], 0.0
        for lines in wrapped:
            placed.append((top * em, _joined(lines)))
            top += len(lines) * LINE_HEIGHT + PARAGRAPH_GAP
        families = (self.box.style.family, *(family for _, family in sorted(self.borrowed)))
        missing = "".join(dict.fromkeys(self.missing))
        width = max([sum([w.space + w.width for w in each]) for each in words], default=0) * em
        height = _depth(wrapped) * em
        return Fitted(size, tuple(placed), height, width, families, cut, broken, missing)

    def largest_size(
        self, words: list[list[_Word]], widest: float
    ) -> tuple[float, list[list[_Line]]]:
        """With the lines of each paragraph, unless it is the floor."""
        size = self.box.size
        while size > self.box.least:
            em = size * MM_PER_POINT
            room = self.box.width / em
            if widest <= room:
                wrapped = [_wrap(paragraph, room) for paragraph in words]
                if _depth(wrapped) * em <= self.box.height:
                    return size, wrapped
            size -= SIZE_STEP
        return self.box.least, []

    def words(self, paragraph: Paragraph) -> list[_Word]:
        words: list[_Word] = []
        space, glued = 0.0, False
        for text, kind in paragraph:
            if kind == "break":
                space, glued = math.inf, False
                continue
            style, is_icon = self.style(kind, text), kind in _ICONS
            look = "icon" if is_icon else "b" * style.bold + "i" * style.italic
            one_space = 0.0
            for blank, wide, part in [("", "", text)] if is_icon else _TOKENS.findall(text):
                if blank:
                    one_space = one_space or self.width(style, " ")
                    space, glued = max(space, one_space), False
                    continue
                span = (wide or part, look)
                width = ICON_WIDTH if is_icon else self.width(style, span[0])
                if words and 0 < space < 1 and _clings(span[0], kind, words[-1]):
                    spans, before, gap = words[-1]
                    between = (" ", "" if is_icon else look)
                    words[-1] = _Word((*spans, between, span), before + space + width, gap)
                elif glued and not wide:
                    last = words[-1]
                    words[-1] = _Word((*last.spans, span), last.width + width, last.space)
                else:
                    words.append(_Word((span,), width, space))
                space, glued = 0.0, not wide
        return words

    def style(self, kind: str, text: str) -> Style:
        family, bold, italic = self.box.style
        kinds = kind.split()
        bold, italic = bold or not _BOLD.isdisjoint(kinds), italic or not _ITALIC.isdisjoint(kinds)
        style = Style(family, bold, italic)
        if style.italic and not self.fonts.slants(style, text):
            return style._replace(italic=False)
        return style

    def width(self, style: Style, text: str) -> float:
        width, borrowed, missing = self.fonts.measure(style, text)
        if borrowed or missing:
            self.borrowed |= borrowed
            self.missing += missing
        return width

    def broken_up(self, words: list[_Word], room: float) -> Iterator[_Word]:
        """The same words, but that those too wide for a line come a character at a time."""
        for word in words:
            if word.width <= room:
                yield word
                continue
            space = word.space
            for text, look in word.spans:
                style = Style(self.box.style.family, "b" in look, "i" in look)
                for part in [text] if look == "icon" else text:
                    width = ICON_WIDTH if look == "icon" else self.width(style, part)
                    yield _Word(((part, look),), width, space)
                    space = 0

    def cut_off(self, wrapped: list[list[_Line]], depth: float, room: float) -> bool:
        """Drop the lines below `depth`, but never the first, and end with an ellipsis."""
        if len(wrapped) == len(wrapped[0]) == 1:
            return False
        del wrapped[int(depth) + 1 :]
        while _depth(wrapped) > depth and (len(wrapped) > 1 or len(wrapped[0]) > 1):
            wrapped[-1].pop()
            if not wrapped[-1]:
                wrapped.pop()
        last = wrapped[-1][-1]
        (ellipsis,) = self.words((("…", "plain"),))
        while len(last) > 1 and len(_wrap([*last, ellipsis], room)) > 1:
            last.pop()
        last.append(ellipsis)
        return True


def _clings(text: str, kind: str, before: _Word) -> bool:
    """An icon stays on the line of its number, and a number on that of its keyword."""
    if kind in _ICONS:
        return before.spans[-1][0][-1].isdigit()
    return kind.startswith("keyword") and (text[0].isdigit() or text == "X")


def _wrap(words: list[_Word], room: float) -> list[_Line]:
    line = [words[0]]
    lines, used = [line], words[0].width
    for word in words[1:]:
        used += word.space + word.width
        if used <= room:
            line.append(word)
        else:
            line, used = [word], word.width
            lines.append(line)
    return lines


def _depth(wrapped: list[list[_Line]]) -> float:
    return sum(map(len, wrapped)) * LINE_HEIGHT + max(0, len(wrapped) - 1) * PARAGRAPH_GAP


def _joined(lines: list[_Line]) -> Paragraph:
    """As few spans as possible, since Typst's time goes by their number."""
    spans: list[Span] = []
    text, current = "", ""
    for number, line in enumerate(lines):
        for index, word in enumerate(line):
            text += (" " if word.space else "") if index else ("\n" if number else "")
            for part, look in word.spans:
                if look != current or look == "icon":
                    spans.append((text, current))
                    text, current = "", look
                text += part
                if look == "icon":
                    spans.append((text, look))
                    text, current = "", ""
    return tuple(span for span in (*spans, (text, current)) if span[0])
