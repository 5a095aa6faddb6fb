"""A two-sided page that measures how far a printer's backs drift from its fronts."""

from cardc.compiler.emit.sheets.drawing.fonts import font_library
from cardc.compiler.emit.sheets.look.theme import TEXT_FONT
from cardc.compiler.emit.sheets.output.imposition import Sheet, lines
from cardc.compiler.emit.sheets.typesetter import Drawing, Page, Passage, Placed, alone, typeset

#: How many millimetres the scales run each way.
_REACH = 10

_FRONT = """Print both pages on one sheet, at 100% (Actual size), with the same two-sided setting \
as your cards.
The ruler below must be 100 mm long. If it is not, the printer is scaling the page."""
_BACK = """Hold this side towards you, against a light. The front's two long lines show through.
Read where the upright line crosses X, and where the level line crosses Y.
Add the two readings to the offset of this page, {right:g},{down:g}, and print with --offset X,Y."""


def calibration_pdf(sheet: Sheet) -> bytes:
    paper = sheet.paper
    x, y = paper.width / 2, paper.height / 2
    ruler = "".join(f"M{x - 50 + mm} 70v{-4 if mm % 10 == 0 else -1.5}" for mm in range(101))
    cross = f"M{x} {y - 50}v100M{x - 50} {y}h100M{x - 50} 70h100"
    words = [_words("Calibration: front", x, 28, 16), _words(_FRONT, x, 40)]
    front = Drawing(paper, lines(paper, {"#000": cross + ruler}), words)

    right, down = sheet.offset
    words = [_words("Calibration: back", x, 28, 16)]
    words += [_words(_BACK.format(right=right, down=down), x, 40)]
    words += [_words("X", x, y - 45, 12), _words("Y", x - 44, y - 2.5, 12)]
    scales = ""
    for mm in range(-_REACH, _REACH + 1):
        length = 2.5 if mm % 5 else 5
        scales += f"M{x + mm} {y - 30}v{-length}M{x - 30} {y + mm}h{-length}"
        if mm % 5 == 0:
            words += [
                _words(f"{mm}", x + mm, y - 38.5, 7),
                _words(f"{mm}", x - 38, y + mm - 1.5, 7),
            ]
    back = Drawing(paper, lines(paper, {"#000": scales}), words)
    # Not turned for short-edge printing: the offset is in the directions of this page.
    pages = [alone(front), Page(paper, [Placed(back, x + right, y + down)])]
    return typeset(pages, font_library(()).book, "pdf", "Calibration")[0]


def _words(text: str, x: float, y: float, size: float = 10) -> Passage:
    return Passage(x, y, "center", size, (TEXT_FONT,), "#000000", "#000000", ((text, ""),))
