"""Sheets of cards as one PDF."""

import io
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from cardc.compiler.emit.sheets.imposition import Grid, Sheet
from cardc.compiler.emit.sheets.painter import Painter
from cardc.compiler.emit.sheets.typesetter import Drawing, Page, free_memory, typeset

T = TypeVar("T")

#: Typst's memory grows with the document, so a long one is set in parts and joined.
PAGES_AT_ONCE = 120
CHARACTERS_AT_ONCE = 40_000_000


def sheets_pdf(painter: Painter, fronts: Iterable[Drawing], sheet: Sheet) -> bytes:
    """Empty if the painter met an error."""
    title, parts = painter.card_set.title, list[bytes]()
    for pages in _parts(painter, fronts, sheet):
        if parts:
            free_memory()
        if not painter.failed:
            parts += typeset(pages, painter.fonts.book, "pdf", title)
    if painter.failed:
        return b""
    return parts[0] if len(parts) == 1 else _joined(parts, title)


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def _parts(painter: Painter, fronts: Iterable[Drawing], sheet: Sheet) -> Iterator[list[Page]]:
    grid = Grid(sheet, painter.size, painter.bleed)
    back = painter.back() if sheet.duplex else None
    pages: list[Page] = []
    characters = 0
    for batch in batched(fronts, len(grid.centres)):
        if len(pages) >= PAGES_AT_ONCE or characters > CHARACTERS_AT_ONCE:
            yield pages
            pages, characters = [], 0
        pages += grid.pages(batch, back)
        characters += sum(len(drawing.svg) for drawing in set(batch))
    yield pages or [Page(sheet.paper, [])]


def _joined(parts: list[bytes], title: str) -> bytes:
    from pypdf import PdfReader, PdfWriter

    writer = PdfWriter()
    for part in parts:
        for page in PdfReader(io.BytesIO(part)).pages:
            writer.add_page(page)
    writer.add_metadata({"/Title": title})
    joined = io.BytesIO()
    writer.write(joined)
    return joined.getvalue()
