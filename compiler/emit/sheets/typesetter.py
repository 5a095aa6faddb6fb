"""The one door to Typst. It runs only `sheets.typ`; all else reaches it as data."""

import json
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from threading import Thread
from typing import Literal, NamedTuple, TypeVar

import typst

from cardc.compiler.diagnostics import Diagnostic, InputError, Place
from cardc.compiler.emit.sheets.look.faces import Paragraph
from cardc.compiler.games.looks import Size

T = TypeVar("T")

TEMPLATES = Path(__file__).parent / "templates"


class Passage(NamedTuple):
    """Lines of text. Lengths are millimetres from the corner of the drawing's bleed."""

    #: Where its lines start, are centred or end, as `align` says.
    x: float
    y: float
    align: str
    #: In points.
    size: float
    families: tuple[str, ...]
    color: str
    bold_color: str
    #: As in `Fitted`, but that an icon's text is its SVG.
    spans: Paragraph
    #: Turned half round, about the middle of the drawing.
    upside_down: bool = False


@dataclass(frozen=True, eq=False)
class Drawing:
    """One side of a card: shapes, and text over them."""

    #: With its bleed.
    size: Size
    svg: str
    passages: Sequence[Passage]


class Placed(NamedTuple):
    drawing: Drawing
    #: Its centre, and how far it is turned clockwise about that, in degrees.
    x: float
    y: float
    turn: int = 0


class Page(NamedTuple):
    size: Size
    drawings: Sequence[Placed]
    #: Not white, but transparent.
    clear: bool = False


def alone(drawing: Drawing, turn: int = 0) -> Page:
    """`turn` is 0 or 90."""
    size = Size(*reversed(drawing.size)) if turn else drawing.size
    return Page(size, [Placed(drawing, size.width / 2, size.height / 2, turn)])


def typeset(
    pages: Sequence[Page],
    fonts: typst.Fonts,
    kind: Literal["pdf", "png", "svg"],
    title: str = "",
    dpi: float | None = None,
) -> list[bytes]:
    """One PDF, or one picture for each page."""
    numbers: dict[Drawing, int] = {}
    placed = [
        (
            page.size,
            [(numbers.setdefault(p.drawing, len(numbers)), *p[1:]) for p in page.drawings],
            page.clear,
        )
        for page in pages
    ]
    drawings = [(drawing.size, drawing.svg, drawing.passages) for drawing in numbers]
    job = json.dumps({"title": title, "drawings": drawings, "pages": placed}, ensure_ascii=False)
    # A file name that is not valid Unicode can reach the title.
    inputs = {"job": job.encode(errors="replace").decode()}
    compiler = typst.Compiler(TEMPLATES / "sheets.typ", TEMPLATES, fonts, sys_inputs=inputs)
    try:
        made = _interruptibly(lambda: compiler.compile(format=kind, ppi=dpi, pdf_tags=False))
    except typst.TypstError as error:
        message = f"the cards could not be drawn: {error.message}"
        hint = "look for a picture, font or template that was changed lately"
        raise InputError(Diagnostic("cannot-draw", message, Place(title), hint=hint)) from None
    assert made is not None
    return made if isinstance(made, list) else [made]


def _interruptibly(work: Callable[[], T]) -> T:
    """Only the main thread hears Ctrl-C, and not while it is inside Typst."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    # An executor's thread would be waited for at exit.
    Thread(target=run, daemon=True).start()
    return future.result()


def rasterised(svg: str, size: Size, fonts: typst.Fonts, dpi: float) -> bytes:
    """A PNG that is clear wherever the SVG is."""
    page = alone(Drawing(size, svg, ()))._replace(clear=True)
    return typeset([page], fonts, "png", dpi=dpi)[0]


def free_memory() -> None:
    """Typst keeps what it has laid out until ten later compilations have not used it."""
    compiler = typst.Compiler(root=TEMPLATES, font_paths=typst.Fonts(False, False))
    for _ in range(11):
        compiler.compile(b"", format="svg")


def svg_problem(svg: bytes) -> str | None:
    """Why Typst cannot draw this SVG, if it cannot."""
    files = {"main.typ": b'#image("art.svg", width: 1cm, height: 1cm)', "art.svg": svg}
    compiler = typst.Compiler(root=TEMPLATES, font_paths=typst.Fonts(False, False))
    try:
        compiler.compile(files, format="svg")  # type: ignore[type-var]
    except typst.TypstError as error:
        return error.message
    return None
