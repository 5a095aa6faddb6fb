"""What all the cards of one size are drawn with, and how much room text takes on them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from markupsafe import Markup

from cardc.compiler.emit.sheets.drawing.fitting import Box, Fitted
from cardc.compiler.emit.sheets.drawing.fonts import FontLibrary, Style
from cardc.compiler.emit.sheets.drawing.standins import with_stand_ins
from cardc.compiler.emit.sheets.look.faces import Paragraph
from cardc.compiler.emit.sheets.look.styling import styled
from cardc.compiler.emit.sheets.look.theme import Theme
from cardc.compiler.games.looks import Size

#: In points, on paper. Small cards shrink their text no further than these.
READABLE, SMALL_PRINT = 6, 4
_ENDLESS, _SLACK = 1e6, 0.05


class Styled(str):
    """Plain text to a template, which keeps its bold and italic when given to `text`."""

    _paragraphs: Sequence[Paragraph]

    def __new__(cls, paragraphs: Sequence[Paragraph]) -> Self:
        lines = ("".join(t for t, style in spans if style != "icon") for spans in paragraphs)
        styled = super().__new__(cls, "\n".join(lines))
        styled._paragraphs = paragraphs
        return styled


class Typeface(NamedTuple):
    family: str
    #: These make it look as large as the usual font, and sit as low in its line (in ems).
    scale: float
    sink: float


@dataclass(frozen=True)
class Easel:
    theme: Theme
    size: Size
    #: Templates are written for a poker card, and scaled to others by this.
    scale: float
    bleed: float
    low_ink: bool
    fonts: FontLibrary
    #: For "title" and "text".
    typefaces: Mapping[str, Typeface]
    fit: Callable[[tuple[Paragraph, ...], Box], Fitted]
    #: Where a template's own pictures are.
    folder: Path
    #: Something stands in for art that cannot be read, and for an emoji that no font has.
    forgives: bool

    @property
    def extent(self) -> Size:
        """The card in a template's units."""
        return Size(*(round(side / self.scale, 4) for side in self.size))

    def paragraphs(self, content: object) -> tuple[Paragraph, ...]:
        if isinstance(content, list | tuple):
            return tuple(paragraph for part in content for paragraph in self.paragraphs(part))
        if isinstance(content, Styled):
            found = tuple(content._paragraphs)
        else:
            text = content.unescape() if isinstance(content, Markup) else str(content)
            found = styled(text, self.theme)
        return tuple(with_stand_ins(each, self.fonts) for each in found) if self.forgives else found

    def points(self, size: float, least: float, font: str) -> tuple[float, float]:
        """A template's size of type and its least, as they are on paper."""
        least = min(least, size)
        floor = max(least * min(1, self.scale), READABLE if least >= READABLE else SMALL_PRINT)
        return max(floor, size * self.scale * self.typefaces[font].scale), floor

    def depth(
        self, content: object, width: float, size: float, font: str = "text", bold: bool = False
    ) -> float:
        return self._set(content, width, size, size, font, bold).height / self.scale + _SLACK

    def width(
        self, content: str, size: float, font: str = "text", bold: bool = False, least: float = 4
    ) -> float:
        """On one line."""
        width = self._set(content, _ENDLESS, size, least, font, bold).width
        return width / self.scale + _SLACK if width else 0

    def _set(
        self, content: object, width: float, size: float, least: float, font: str, bold: bool
    ) -> Fitted:
        points, _ = self.points(size, least, font)
        style = Style(self.typefaces[font].family, bold or font == "title")
        box = Box(width * self.scale, _ENDLESS, points, points, style)
        return self.fit(self.paragraphs(content), box)
