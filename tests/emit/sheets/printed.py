"""Making small sets, and reading back what was printed. Lengths are millimetres from top left."""

import ctypes
import io
from pathlib import Path
from typing import NamedTuple

import pypdfium2
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image

MM = 25.4 / 72
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)

GAME = """
name = "Orchard"
[points]
name = "life"
start = 25
[stats.level]
[types.tree]
stats = ["level"]
stays = true
[types.spell]
[theme]
"""


def tree(name: str, *lines: str) -> str:
    quoted = name.replace('"', '""')
    return "\n  ".join([f'tree "{quoted}"', "level: 3", *lines]) + "\n"


def orchard(*cards: str, theme: str = "") -> dict[str, str | bytes]:
    return {"set/game.toml": GAME + theme, "set/a.cards": "".join(cards) or tree("Oak")}


def trees(count: int) -> list[str]:
    return [tree(f"Tree{number:02}") for number in range(count)]


class Rectangle(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Pdf:
    def __init__(self, path: str | Path | bytes = "build/set/cards.pdf") -> None:
        data = path if isinstance(path, bytes) else Path(path).read_bytes()
        self.pages = list(pypdfium2.PdfDocument(data))

    def paper(self) -> tuple[float, float]:
        width, height = self.pages[0].get_size()
        return round(width * MM, 1), round(height * MM, 1)

    def text(self, page: int | None = None) -> str:
        pages = self.pages if page is None else [self.pages[page]]
        return " ".join(word for p in pages for word in p.get_textpage().get_text_range().split())

    def cards(self, page: int = 0) -> list[Rectangle]:
        """In the order drawn. A card's ground is the only shape that is not inside the last one."""
        found: list[Rectangle] = []
        for shape in self.pages[page].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]):
            box = self._rectangle(page, shape.get_bounds())
            is_plain = pypdfium2.raw.FPDFPath_CountSegments(shape) <= 6
            inside = any(_holds(card, box) for card in found)
            if is_plain and not inside and 40 < box.width < 130 and 40 < box.height < 130:
                found.append(box)
        return found

    def where(self, words: str, page: int = 0) -> Rectangle:
        text = self.pages[page].get_textpage()
        start, count = text.search(words).get_next()
        left, bottom, right, top = zip(
            *map(text.get_charbox, range(start, start + count)), strict=True
        )
        return self._rectangle(page, (min(left), min(bottom), max(right), max(top)))

    def point_size(self, words: str) -> float:
        text = self.pages[0].get_textpage()
        return round(pypdfium2.raw.FPDFText_GetFontSize(text, text.search(words).get_next()[0]), 2)

    def font(self, words: str) -> str:
        text, name = self.pages[0].get_textpage(), ctypes.create_string_buffer(99)
        pypdfium2.raw.FPDFText_GetFontInfo(text, text.search(words).get_next()[0], name, 99, None)
        return name.value.decode()

    def images(self, page: int = 0) -> list[Rectangle]:
        found = self.pages[page].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
        return [self._rectangle(page, image.get_bounds()) for image in found]

    def picture(self, page: int = 0, per_mm: float = 2) -> Image.Image:
        return self.pages[page].render(scale=per_mm * MM).to_pil().convert("RGB")

    def _rectangle(self, page: int, bounds: tuple[float, float, float, float]) -> Rectangle:
        left, bottom, right, top = bounds
        sides = (left, self.pages[page].get_height() - top, right - left, top - bottom)
        return Rectangle(*(round(side * MM, 2) for side in sides))


def _holds(outer: Rectangle, inner: Rectangle) -> bool:
    x, y = inner.x + inner.width / 2, inner.y + inner.height / 2
    return outer.x < x < outer.x + outer.width and outer.y < y < outer.y + outer.height


def color_at(path: str, x: float, y: float) -> tuple[int, ...]:
    """In a card's PNG, rounded to the nearest pure colour."""
    pixel = Image.open(path).convert("RGB").getpixel((round(x * 300 / 25.4), round(y * 300 / 25.4)))
    assert isinstance(pixel, tuple)
    return tuple(255 * round(channel / 255) for channel in pixel)


def saved(image: Image.Image, kind: str = "png", **options: object) -> bytes:
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def font_with(character: str, family: str) -> bytes:
    """A font of one square glyph."""
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    for corner in ((100, 700), (900, 700), (900, 0)):
        pen.lineTo(corner)
    pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "square"])
    builder.setupCharacterMap({ord(character): "square"})
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "square": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (500, 0), "square": (1000, 100)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family})
    builder.setupOS2(fsType=0)
    builder.setupPost()
    data = io.BytesIO()
    builder.save(data)
    return data.getvalue()
