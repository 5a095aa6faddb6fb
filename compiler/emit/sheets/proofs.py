"""Pictures of cards and sets in memory: the way in for the studio, reports and `cardc build`.

Mistakes in art, theme or template come back as diagnostics. Fonts, templates and art are kept
between calls, and read again when their files change. Each function is safe to call from threads.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from threading import RLock
from typing import Literal, NamedTuple

from cardc.compiler.diagnostics import Diagnostic, InputError
from cardc.compiler.emit.sheets.drawing.painter import Finish, Painter
from cardc.compiler.emit.sheets.look.describing import Describer
from cardc.compiler.emit.sheets.look.faces import Face
from cardc.compiler.emit.sheets.output.images import images
from cardc.compiler.emit.sheets.output.imposition import Grid, Sheet, Sides
from cardc.compiler.emit.sheets.output.pdf import batched, joined, sheets_pdf
from cardc.compiler.emit.sheets.typesetter import alone, free_memory
from cardc.compiler.model import Card, CardSet

__all__ = ["Progress", "Proof", "ProofJob", "card_picture", "layout_problems", "proof_pdf"]

#: Told how many cards are done, and of how many.
Progress = Callable[[int, int], None]

#: Fewer would repeat the fonts more often; more would slow the rebuild after an edit.
_PAGES_IN_A_PART = 12
_Part = tuple[int, list[Face]]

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
    job = ProofJob(card_set)
    return job.finish(map(job.draw, job.parts), progress)


class ProofJob:
    """A proof in parts, which can be drawn side by side, or kept from an earlier job."""

    def __init__(self, card_set: CardSet, earlier: "ProofJob | None" = None) -> None:
        """Since `earlier`, no file may have changed but those that hold cards."""
        with _DRAWING:
            self._painter = painter = Painter(card_set, Finish())
        describer = Describer(card_set, painter.theme, painter.report, proof=True)
        faces = [describer.face(card) for card in card_set.cards]
        self._look: object = painter.variables, set(painter.columns.headings)
        self._kept: dict[int, tuple[list[object], Proof]] = {}
        if earlier and earlier._look == self._look:
            self._kept = earlier._kept
        self.parts: list[_Part] = []
        try:
            ordered = (faces[index] for index in painter.by_size(faces))
            for size, alike in groupby(ordered, painter.size_of):
                count = len(Grid(Sheet(), size, 0).centres) * _PAGES_IN_A_PART
                self.parts += enumerate(batched(alike, count), len(self.parts))
        except InputError as error:
            painter.report(*error.diagnostics)
        self.parts = self.parts or [(0, [])]

    def draw(self, part: _Part) -> Proof:
        (number, faces), painter = part, self._painter
        if number in self._kept and self._kept[number][0] == _unplaced(faces):
            return self._kept[number][1]
        problems: list[Diagnostic] = []

        def fronts() -> Iterator[Sides]:
            for face in faces:
                with _DRAWING:
                    drawing = painter.front(face, problems)
                yield Sides(painter.size_of(face), drawing)

        try:
            data = sheets_pdf(painter, fronts(), Sheet())
        except InputError as error:
            return Proof(b"", [*problems, *error.diagnostics])
        if len(self.parts) > 1:
            free_memory()
        return Proof(data, problems)

    def finish(self, drawn: Iterable[Proof], progress: Progress | None = None) -> Proof:
        """From what `draw` gave for each of `parts`."""
        painter, done, total = self._painter, 0, sum(len(faces) for _, faces in self.parts)
        data, kept = [], {}
        if progress:
            progress(0, total)
        for (number, faces), part in zip(self.parts, drawn, strict=True):
            painter.report(*part.diagnostics)
            data.append(part.data)
            # A warning names its line, which the next edit may move.
            if part.data and not part.diagnostics:
                kept[number] = _unplaced(faces), part
            if progress:
                progress(done := done + len(faces), total)
        self._kept = kept
        pdf = b"" if painter.failed else joined(data, painter.card_set.title)
        return Proof(pdf, painter.diagnostics)


def _unplaced(faces: list[Face]) -> list[object]:
    return [
        vars(face) | {"place": None, "art": face.art and face.art.path, "back": None}
        for face in faces
    ]
