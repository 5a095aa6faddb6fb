"""Pictures of cards and sets in memory: the way in for the studio, reports and `cardc build`.

Mistakes in art, theme or template come back as diagnostics. Fonts, templates and art are kept
between calls, and read again when their files change. Each function is safe to call from threads.
"""

from collections.abc import Callable, Iterable, Iterator
from threading import RLock
from typing import Literal, NamedTuple

from cardc.compiler.diagnostics import Diagnostic, InputError
from cardc.compiler.emit.sheets.describing import Describer
from cardc.compiler.emit.sheets.images import images
from cardc.compiler.emit.sheets.imposition import Sheet, Sides
from cardc.compiler.emit.sheets.painter import Finish, Painter
from cardc.compiler.emit.sheets.pdf import sheets_pdf
from cardc.compiler.emit.sheets.typesetter import alone
from cardc.compiler.model import Card, CardSet

__all__ = ["Progress", "Proof", "card_picture", "layout_problems", "proof_pdf"]

#: Told how many cards are done, and of how many.
Progress = Callable[[int, int], None]

#: The kept fonts change as they are used. Drawing holds this lock, and typesetting does not.
_DRAWING = RLock()


class Proof(NamedTuple):
    data: bytes
    diagnostics: list[Diagnostic]


def card_picture(
    card: Card, card_set: CardSet, kind: Literal["png", "svg"] = "png", dpi: float = 150
) -> Proof:
    """One card, which need not be in the set. There is a picture even if there are errors."""
    with _DRAWING:
        painter = Painter(card_set, Finish())
        describer = Describer(card_set, painter.theme, painter.report, proof=True)
        drawing = painter.front(describer.face(card))
    return Proof(next(images(painter, [alone(drawing)], kind, dpi)), painter.diagnostics)


def layout_problems(cards: Iterable[Card], card_set: CardSet) -> list[Diagnostic]:
    """What printing these cards would report."""
    with _DRAWING:
        painter = Painter(card_set, Finish())
    describer = Describer(card_set, painter.theme, painter.report, proof=True)
    for card in cards:
        with _DRAWING:
            painter.front(describer.face(card))
    return painter.diagnostics


def proof_pdf(card_set: CardSet, progress: Progress | None = None) -> Proof:
    """Each of the set's cards once, on A4. The data is empty if there are errors."""
    with _DRAWING:
        painter = Painter(card_set, Finish())
    describer = Describer(card_set, painter.theme, painter.report, proof=True)

    faces = [describer.face(card) for card in card_set.cards]

    def fronts() -> Iterator[Sides]:
        for done, index in enumerate(painter.by_size(faces)):
            if progress:
                progress(done, len(faces))
            with _DRAWING:
                drawing = painter.front(faces[index])
            yield Sides(painter.size_of(faces[index]), drawing)

    try:
        return Proof(sheets_pdf(painter, fronts(), Sheet()), painter.diagnostics)
    except InputError as error:
        return Proof(b"", [*painter.diagnostics, *error.diagnostics])
