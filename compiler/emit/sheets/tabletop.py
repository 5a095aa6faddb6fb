"""A deck for Tabletop Simulator: sheets of faces, a back, and the saved object that names them."""

import io
import json
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from PIL import Image

from cardc.compiler.emit.sheets.canvas import Styled
from cardc.compiler.emit.sheets.faces import Face
from cardc.compiler.emit.sheets.images import PRINT_DPI, images
from cardc.compiler.emit.sheets.painter import Painter
from cardc.compiler.emit.sheets.pdf import batched
from cardc.compiler.emit.sheets.typesetter import Drawing
from cardc.compiler.games.looks import MM_PER_INCH

MOST_COLUMNS, MOST_ROWS, MOST_PIXELS = 10, 7, 4096
#: The game shows a sheet's last cell in place of a card that is hidden in a hand.
FACES_ON_A_SHEET = MOST_COLUMNS * MOST_ROWS - 1

_FACE_DOWN = {"posX": 0, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180}
_TRANSFORM = _FACE_DOWN | {"scaleX": 1, "scaleY": 1, "scaleZ": 1}


class _Layout(NamedTuple):
    columns: int
    rows: int
    cell: tuple[int, int]
    dpi: float


def tabletop_files(
    painter: Painter,
    cards: Sequence[tuple[Face, int]],
    fronts: Iterable[Drawing],
    stem: str,
    address: str,
) -> Iterator[tuple[str, bytes]]:
    """Each file by name. `address` is where the game will find the pictures, with a final slash."""
    back, remaining = painter.back(), iter(fronts)
    back_name = f"{stem}-back.png"
    yield back_name, next(images(painter, [back], "png", PRINT_DPI))
    contents: list[dict[str, Any]] = []
    for number, batch in enumerate(batched(cards, FACES_ON_A_SHEET), 1):
        layout, name = _layout(len(batch), painter), f"{stem}-{number}.png"
        yield name, _sheet(painter, [*islice(remaining, len(batch)), back], layout)
        sheet = {
            "FaceURL": address + name,
            "BackURL": address + back_name,
            "NumWidth": layout.columns,
            "NumHeight": layout.rows,
            "BackIsHidden": True,
            "UniqueBack": False,
        }
        for index, (face, copies) in enumerate(batch):
            card = _object("Card", face.name, str(Styled(face.text)))
            # An ID's hundreds are the key of its sheet, and the rest is its cell.
            card |= {"CardID": 100 * number + index, "CustomDeck": {str(number): sheet}}
            contents += [card] * copies
    title = painter.card_set.title
    saved = {"SaveName": title, "ObjectStates": [_deck(title, contents)]}
    yield f"{stem}.json", json.dumps(saved, indent=2).encode() + b"\n"


def _deck(title: str, cards: list[dict[str, Any]]) -> dict[str, Any]:
    if len(cards) == 1:
        return cards[0]
    return _object("DeckCustom", title, "") | {
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": {key: sheet for card in cards for key, sheet in card["CustomDeck"].items()},
        "ContainedObjects": cards,
    }


def _object(kind: str, name: str, description: str) -> dict[str, Any]:
    return {"Name": kind, "Transform": _TRANSFORM, "Nickname": name, "Description": description}


def _layout(faces: int, painter: Painter) -> _Layout:
    """The grid that gives each face the most pixels, and then the fewest empty cells."""
    width, height = (side / MM_PER_INCH for side in painter.size)
    layouts = []
    for columns in range(2, MOST_COLUMNS + 1):
        rows = max(2, math.ceil((faces + 1) / columns))
        dpi = min(PRINT_DPI, MOST_PIXELS // columns / width, MOST_PIXELS // rows / height)
        if rows <= MOST_ROWS:
            layouts.append(_Layout(columns, rows, (round(width * dpi), round(height * dpi)), dpi))
    return max(layouts, key=lambda layout: (layout.dpi, -layout.columns * layout.rows))


def _sheet(painter: Painter, drawings: list[Drawing], layout: _Layout) -> bytes:
    """The last drawing goes in the last cell."""
    columns, rows, (width, height), dpi = layout
    sheet = Image.new("RGB", (columns * width, rows * height), painter.theme.border)
    cells = [*range(len(drawings) - 1), columns * rows - 1]
    for cell, png in zip(cells, images(painter, drawings, "png", dpi), strict=True):
        face = Image.open(io.BytesIO(png)).resize((width, height))
        sheet.paste(face, (cell % columns * width, cell // columns * height))
    saved = io.BytesIO()
    sheet.save(saved, "png", compress_level=3)
    return saved.getvalue()
