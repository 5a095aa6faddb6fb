"""A deck for Tabletop Simulator: sheets of faces, a back, and the saved object that names them."""

import hashlib
import io
import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count, groupby
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from cardc.compiler.emit.sheets.drawing.easel import Styled
from cardc.compiler.emit.sheets.drawing.painter import Painter
from cardc.compiler.emit.sheets.look.faces import Face
from cardc.compiler.emit.sheets.look.styling import styled
from cardc.compiler.emit.sheets.output.images import PRINT_DPI, images
from cardc.compiler.emit.sheets.output.imposition import Sides
from cardc.compiler.emit.sheets.output.pdf import batched
from cardc.compiler.emit.sheets.typesetter import Page, alone
from cardc.compiler.games.looks import MM_PER_INCH, Size

MOST_COLUMNS, MOST_ROWS, MOST_PIXELS = 10, 7, 4096
#: The game shows a sheet's last cell in place of a card that is hidden in a hand.
FACES_ON_A_SHEET = MOST_COLUMNS * MOST_ROWS - 1

_FACE_DOWN = {"posX": 0, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180}
_DECK_SPACING = 5


class _Layout(NamedTuple):
    columns: int
    rows: int
    cell: tuple[int, int]
    dpi: float


def tabletop_files(
    painter: Painter, cards: Iterable[tuple[Face, int, Sides]], stem: str, address: str
) -> Iterator[tuple[str, bytes]]:
    """Each file by name. Cards of one size must come together, and make one deck.

    `address` is where the game will find the pictures, with a final slash.
    """
    title, numbers = painter.card_set.title, count(1)
    decks: list[dict[str, Any]] = []
    written: set[str] = set()
    for size, alike in groupby(cards, lambda card: card[2].size):
        scale = round(max(size) / max(painter.size), 4)
        contents: list[dict[str, Any]] = []
        for batch in batched(alike, FACES_ON_A_SHEET):
            number, layout = next(numbers), _layout(len(batch), size)
            fronts = [alone(sides.front, sides.turn) for _, _, sides in batch]
            backs = [painter.back(face) for face, _, _ in batch]
            is_mixed = len(set(backs)) > 1
            hidden = alone(painter.back(replace(painter.blank(""), size=size)))
            if is_mixed:
                back = _sheet(painter, [*map(alone, backs), hidden], layout)
            else:
                hidden = alone(backs[0])
                back = next(images(painter, [hidden], "png", PRINT_DPI))
            faces = _sheet(painter, [*fronts, hidden], layout)
            face_name, back_name = _named(f"{stem}-{number}", faces), _named(f"{stem}-back", back)
            yield face_name, faces
            if back_name not in written:
                written.add(back_name)
                yield back_name, back
            sheet = {
                "FaceURL": address + face_name,
                "BackURL": address + back_name,
                "NumWidth": layout.columns,
                "NumHeight": layout.rows,
                "BackIsHidden": True,
                "UniqueBack": is_mixed,
            }
            for index, (face, copies, sides) in enumerate(batch):
                name = str(Styled(styled(face.contents.title or face.name, painter.theme)))
                card = _object("Card", name, str(Styled(face.text)), len(decks), scale)
                # An ID's hundreds are the key of its sheet, and the rest is its cell.
                card |= {"CardID": 100 * number + index, "CustomDeck": {str(number): sheet}}
                card |= {"SidewaysCard": True} if sides.turn else {}
                contents += [card] * copies
        decks.append(_deck(title, contents))
    saved = {"SaveName": title, "ObjectStates": decks}
    yield f"{stem}.json", json.dumps(saved, indent=2).encode() + b"\n"


def pictures_of(saved: Path) -> set[str]:
    """The names of the picture files that a saved object shows, if it can be read."""
    try:
        objects = json.loads(saved.read_bytes())["ObjectStates"]
        sheets = [sheet for each in objects for sheet in each["CustomDeck"].values()]
        return {sheet[key].rpartition("/")[2] for sheet in sheets for key in ("FaceURL", "BackURL")}
    except (OSError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        return set()


def _named(stem: str, png: bytes) -> str:
    """The game keeps a picture by its address, so a new picture needs a new name."""
    return f"{stem}-{hashlib.sha256(png).hexdigest()[:12]}.png"


def _deck(title: str, cards: list[dict[str, Any]]) -> dict[str, Any]:
    if len(cards) == 1:
        return cards[0]
    return {
        "Name": "DeckCustom",
        "Transform": cards[0]["Transform"],
        "Nickname": title,
        "Description": "",
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": {key: sheet for card in cards for key, sheet in card["CustomDeck"].items()},
        "ContainedObjects": cards,
    }


def _object(kind: str, name: str, description: str, deck: int, scale: float) -> dict[str, Any]:
    placed = _FACE_DOWN | {"posX": _DECK_SPACING * deck}
    transform = placed | {"scaleX": scale, "scaleY": 1, "scaleZ": scale}
    return {"Name": kind, "Transform": transform, "Nickname": name, "Description": description}


def _layout(faces: int, size: Size) -> _Layout:
    """The grid that gives each face the most pixels, and then the fewest empty cells."""
    width, height = (side / MM_PER_INCH for side in size)
    layouts = []
    for columns in range(2, MOST_COLUMNS + 1):
        rows = max(2, math.ceil((faces + 1) / columns))
        dpi = min(PRINT_DPI, MOST_PIXELS // columns / width, MOST_PIXELS // rows / height)
        if rows <= MOST_ROWS:
            layouts.append(_Layout(columns, rows, (round(width * dpi), round(height * dpi)), dpi))
    return max(layouts, key=lambda layout: (layout.dpi, -layout.columns * layout.rows))


def _sheet(painter: Painter, pages: list[Page], layout: _Layout) -> bytes:
    """The last page goes in the last cell."""
    columns, rows, (width, height), dpi = layout
    sheet = Image.new("RGB", (columns * width, rows * height), painter.theme.border)
    cells = [*range(len(pages) - 1), columns * rows - 1]
    for cell, png in zip(cells, images(painter, pages, "png", dpi), strict=True):
        face = Image.open(io.BytesIO(png)).resize((width, height))
        sheet.paste(face, (cell % columns * width, cell // columns * height))
    saved = io.BytesIO()
    sheet.save(saved, "png", compress_level=3)
    return saved.getvalue()
