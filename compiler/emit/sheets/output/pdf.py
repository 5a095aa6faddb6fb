"""Cards as one PDF: on sheets, or one to a page for a print shop."""

import io
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import TypeVar

from cardc.compiler.emit.sheets.drawing.painter import Painter
from cardc.compiler.emit.sheets.look.sizes import MM_PER_POINT
from cardc.compiler.emit.sheets.output.imposition import Grid, Sheet, Sides
from cardc.compiler.emit.sheets.typesetter import Page, alone, free_memory, typeset

T = TypeVar("T")

#: Typst's memory grows with the document, so a long one is set in parts and joined.
PAGES_AT_ONCE = 120
CHARACTERS_AT_ONCE = 40_000_000


def sheets_pdf(painter: Painter, cards: Iterable[Sides], sheet: Sheet) -> bytes:
    """Cards of one size must come together. Empty if the painter met an error."""

    def pages() -> Iterator[Page]:
        for size, alike in groupby(cards, lambda card: card.size):
            grid = Grid(sheet, size, painter.bleed)
            for batch in batched(alike, len(grid.centres)):
                yield from grid.pages(batch)

    parts = _typeset(painter, pages(), Page(sheet.paper, []))
    return joined(parts, painter.card_set.title)


def shop_pdf(painter: Painter, cards: Iterable[Sides]) -> bytes:
    """A page for each side of each card, which says where it is to be trimmed."""

    def pages() -> Iterator[Page]:
        for card in cards:
            yield alone(card.front, card.turn)
            if card.back:
                yield alone(card.back)

    parts = _typeset(painter, pages(), Page(painter.size, []))
    return joined(parts, painter.card_set.title, painter.bleed)


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def _typeset(painter: Painter, pages: Iterable[Page], blank: Page) -> list[bytes]:
    parts: list[bytes] = []
    for part in _parts(pages):
        if parts:
            free_memory()
        if not painter.failed:
            parts += typeset(part or [blank], painter.fonts.book, "pdf", painter.card_set.title)
    return [] if painter.failed else parts


def _parts(pages: Iterable[Page]) -> Iterator[list[Page]]:
    part: list[Page] = []
    characters = 0
    for page in pages:
        if len(part) >= PAGES_AT_ONCE or characters > CHARACTERS_AT_ONCE:
            yield part
            part, characters = [], 0
        part.append(page)
        characters += sum(len(drawing.svg) for drawing in {each.drawing for each in page.drawings})
    yield part


def joined(parts: list[bytes], title: str, bleed: float | None = None) -> bytes:
    """With a `bleed`, each page is one card."""
    if not parts or (len(parts) == 1 and bleed is None):
        return b"".join(parts)
    from pypdf import PdfReader, PdfWriter
    from pypdf.generic import RectangleObject

    writer = PdfWriter()
    for part in parts:
        for read in PdfReader(io.BytesIO(part)).pages:
            page = writer.add_page(read)
            if bleed is not None:
                inset, box = bleed / MM_PER_POINT, page.mediabox
                page.bleedbox = box
                page.trimbox = RectangleObject((inset, inset, box.right - inset, box.top - inset))
    writer.add_metadata({"/Title": title.encode(errors="replace").decode()})
    whole = io.BytesIO()
    writer.write(whole)
    return whole.getvalue()
