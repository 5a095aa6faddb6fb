"""The sizes of paper and of print shops' cards, in millimetres."""

from cardc.compiler.games.looks import MM_PER_INCH, Size

MM_PER_POINT = MM_PER_INCH / 72
PAPERS = {"a4": Size(210, 297), "letter": Size(215.9, 279.4)}
#: Each print shop's card and bleed. At 300 dpi they make 825 x 1125 and 822 x 1122 pixels.
SHOPS = {
    "gamecrafter": (Size(63.5, 88.9), 0.125 * MM_PER_INCH),
    "makeplayingcards": (Size(63.5, 88.9), 0.12 * MM_PER_INCH),
}
#: For a shop that takes a PDF.
USUAL_BLEED = 0.125 * MM_PER_INCH
