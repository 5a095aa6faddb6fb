"""Where cards go on a sheet of paper, front and back, and the marks to cut by."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from cardc.compiler.diagnostics import refusal
from cardc.compiler.emit.sheets.drawing.svg import NAMESPACES
from cardc.compiler.emit.sheets.look.sizes import PAPERS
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
    #: Each back lies beside its front.
    fold: bool = False
    #: The marks run across the whole page.
    cut_lines: bool = False


class Sides(NamedTuple):
    #: Of the piece of card, without bleed.
    size: Size
    front: Drawing
    back: Drawing | None = None

    @property
    def turn(self) -> int:
        """A landscape front lies across its card."""
        width, height = self.front.size
        return 90 * (width > height and self.size.width < self.size.height)


class Grid:
    """The paper is always upright, so that its long edge is at the side. The cards may turn."""

    def __init__(self, sheet: Sheet, card: Size, bleed: float) -> None:
        self.sheet, self.bleed = sheet, bleed
        #: From the fold to the middle of the front, and of the back.
        self._half = card.width / 2 + bleed if sheet.fold else 0
        cell = Size(card.width + 2 * self._half, card.height)
        sideways = Size(cell.height, cell.width)
        self.turn = 90 if len(self._centres(sideways)) > len(self._centres(cell)) else 0
        self.cell = sideways if self.turn else cell
        self.centres = self._centres(self.cell)
        if not self.centres:
            what = "an unfolded card" if sheet.fold else "a card"
            message = f"{what} of {cell.grown(bleed)} does not fit on paper of {sheet.paper}"
            hint = "choose a smaller size or bleed, or print pictures with --format png"
            raise refusal("too-large", message, hint)
        self._full_marks = self._marks(len(self.centres))

    def pages(self, cards: Sequence[Sides]) -> list[Page]:
        """One sheet: its front, then its back if it is printed on both sides."""
        paper, centres = self.sheet.paper, self.centres[: len(cards)]
        across, down = (0, self._half) if self.turn else (self._half, 0)
        placed, backs = [], []
        for card, (x, y) in zip(cards, centres, strict=True):
            placed.append(Placed(card.front, x - across, y - down, self.turn + card.turn))
            if card.back:
                backs.append(Placed(card.back, x + across, y + down, self.turn))
        placed += backs if self.sheet.fold else []
        if self.sheet.marks:
            marks = self._full_marks if centres == self.centres else self._marks(len(cards))
            placed.append(Placed(marks, paper.width / 2, paper.height / 2))
        if not self.sheet.duplex:
            return [Page(paper, placed)]
        return [Page(paper, placed), Page(paper, [behind(back, self.sheet) for back in backs])]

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
        paper, centres = self.sheet.paper, self.centres[:count]
        edges = [[-side / 2, side / 2] for side in self.cell]
        if self.sheet.fold and self.bleed:
            edges[bool(self.turn)] += [-self.bleed, self.bleed]
        corners = {
            (round(x + across, 3), round(y + down, 3))
            for x, y in centres
            for across in edges[0]
            for down in edges[1]
        }
        xs, ys = sorted({x for x, _ in corners}), sorted({y for _, y in corners})
        gap, length = self.bleed + _MARK_GAP, _MARK_LENGTH
        ticks = [f"M{x} {ys[0] - gap}v{-length}M{x} {ys[-1] + gap}v{length}" for x in xs]
        ticks += [f"M{xs[0] - gap} {y}h{-length}M{xs[-1] + gap} {y}h{length}" for y in ys]
        grey = [
            f"M{x - _CROSS} {y}h{2 * _CROSS}M{x} {y - _CROSS}v{2 * _CROSS}"
            for x, y in sorted(corners)
        ]
        if self.sheet.cut_lines:
            grey = [f"M{x} 0V{paper.height}" for x in xs] + [f"M0 {y}H{paper.width}" for y in ys]
        grey += [self._fold_line(x, y) for x, y in centres if self.sheet.fold]
        return Drawing(paper, lines(paper, {"#000": "".join(ticks), "#999": "".join(grey)}), ())

    def _fold_line(self, x: float, y: float) -> str:
        reach = int((self.cell.width if self.turn else self.cell.height) / 2)
        steps = range(-reach, reach - 1, 4)
        return "".join(f"M{x + at} {y}h2" if self.turn else f"M{x} {y + at}v2" for at in steps)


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
