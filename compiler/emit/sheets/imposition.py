"""Where cards go on a sheet of paper, front and back, and the marks to cut by."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from cardc.compiler.diagnostics import Diagnostic, InputError, Place
from cardc.compiler.emit.sheets.sizes import PAPERS
from cardc.compiler.emit.sheets.svg import NAMESPACES
from cardc.compiler.emit.sheets.typesetter import Drawing, Page, Placed
from cardc.compiler.games.looks import Size

#: Home printers cannot reach the paper's edge.
MARGIN = 5
_MARK_GAP, _MARK_LENGTH, _CROSS = 1, 5, 1


class Sheet(NamedTuple):
    paper: Size = PAPERS["a4"]
    gutter: float = 0
    marks: bool = True
    #: The edge on which the printer turns the paper over. Without one, no backs are printed.
    duplex: Literal["long", "short"] | None = None
    #: How far to move the backs, right and down.
    offset: tuple[float, float] = (0, 0)


class Grid:
    """The paper is always upright, so that its long edge is at the side. The cards may turn."""

    def __init__(self, sheet: Sheet, card: Size, bleed: float) -> None:
        self.sheet, self.bleed = sheet, bleed
        sideways = Size(card.height, card.width)
        self.turn = 90 if len(self._centres(sideways)) > len(self._centres(card)) else 0
        self.card = sideways if self.turn else card
        self.centres = self._centres(self.card)
        if not self.centres:
            message = f"a card of {card.grown(bleed)} does not fit on paper of {sheet.paper}"
            hint = "choose a smaller size or bleed, or print pictures with --format png"
            raise InputError(Diagnostic("too-large", message, Place(""), hint=hint))
        self._full_marks = self._marks(len(self.centres))

    def pages(self, fronts: Sequence[Drawing], back: Drawing | None) -> list[Page]:
        """One sheet: its front, then its back if there is one."""
        paper, centres = self.sheet.paper, self.centres[: len(fronts)]
        placed = [Placed(f, x, y, self.turn) for f, (x, y) in zip(fronts, centres, strict=True)]
        if self.sheet.marks:
            marks = self._full_marks if centres == self.centres else self._marks(len(fronts))
            placed.append(Placed(marks, paper.width / 2, paper.height / 2))
        if back is None:
            return [Page(paper, placed)]
        backs = [behind(Placed(back, x, y, self.turn), self.sheet) for x, y in centres]
        return [Page(paper, placed), Page(paper, backs)]

    def _centres(self, card: Size) -> list[tuple[float, float]]:
        def along(paper: float, side: float) -> list[float]:
            pitch = side + 2 * self.bleed + self.sheet.gutter
            count = int((paper - 2 * MARGIN + self.sheet.gutter) / pitch + 1e-9)
            return [paper / 2 + pitch * (index - (count - 1) / 2) for index in range(count)]

        paper = self.sheet.paper
        columns = along(paper.width, card.width)
        return [(x, y) for y in along(paper.height, card.height) for x in columns]

    def _marks(self, count: int) -> Drawing:
        """Ticks around the block, and a cross at each corner for when the margins are cut away."""
        half_width, half_height = self.card.width / 2, self.card.height / 2
        corners = {
            (round(x + across, 3), round(y + down, 3))
            for x, y in self.centres[:count]
            for across in (-half_width, half_width)
            for down in (-half_height, half_height)
        }
        xs, ys = sorted({x for x, _ in corners}), sorted({y for _, y in corners})
        gap, length = self.bleed + _MARK_GAP, _MARK_LENGTH
        ticks = [f"M{x} {ys[0] - gap}v{-length}M{x} {ys[-1] + gap}v{length}" for x in xs]
        ticks += [f"M{xs[0] - gap} {y}h{-length}M{xs[-1] + gap} {y}h{length}" for y in ys]
        crosses = [
            f"M{x - _CROSS} {y}h{2 * _CROSS}M{x} {y - _CROSS}v{2 * _CROSS}"
            for x, y in sorted(corners)
        ]
        paper = self.sheet.paper
        return Drawing(paper, lines(paper, {"#000": "".join(ticks), "#999": "".join(crosses)}), ())


def behind(front: Placed, sheet: Sheet) -> Placed:
    """Where, on the next page, a drawing lies behind this place and the same way up."""
    (width, height), (right, down) = sheet.paper, sheet.offset
    if sheet.duplex == "short":
        return front._replace(x=front.x + right, y=height - front.y + down, turn=180 - front.turn)
    return front._replace(x=width - front.x + right, y=front.y + down, turn=-front.turn)


def lines(size: Size, paths: dict[str, str]) -> str:
    """An SVG of hairlines, by their colour."""
    drawn = "".join(f'<path stroke="{color}" d="{path}"/>' for color, path in paths.items())
    view = f"0 0 {size.width} {size.height}"
    return f'<svg {NAMESPACES} viewBox="{view}" fill="none" stroke-width="0.15">{drawn}</svg>'
