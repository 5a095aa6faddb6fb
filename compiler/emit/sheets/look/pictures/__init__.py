"""Pictures for cards that have no art. The same name always gets the same picture."""

from cardc.compiler.emit.sheets.look.pictures.beasts import beasts
from cardc.compiler.emit.sheets.look.pictures.cheeses import cheeses
from cardc.compiler.emit.sheets.look.pictures.doodles import doodles, scribbles
from cardc.compiler.emit.sheets.look.pictures.emblems import emblems
from cardc.compiler.emit.sheets.look.pictures.pen import HEIGHT, WIDTH, Pen
from cardc.compiler.emit.sheets.look.pictures.robots import robots
from cardc.compiler.emit.sheets.look.pictures.scenery import boats, landscapes, ruins, signposts

__all__ = ["HEIGHT", "PICTURES", "WIDTH", "draw_picture"]

_SCENES = (landscapes, boats, ruins, signposts)
PICTURES = {
    draw.__name__: draw for draw in (*_SCENES, emblems, cheeses, robots, beasts, doodles, scribbles)
}


def draw_picture(style: str, name: str, color: str, low_ink: bool, matches: bool = False) -> str:
    """SVG elements that fill `WIDTH` by `HEIGHT`. One that `matches` is in the card's colour."""
    pen = Pen(name, color, low_ink)
    if matches:
        pen.named_color = color
    PICTURES[style](pen)
    return pen.svg()
