"""One bold sign on a medallion."""

from cardc.compiler.emit.sheets.look.colors import darker, lighter, mix
from cardc.compiler.emit.sheets.look.icons import EMBLEMS
from cardc.compiler.emit.sheets.look.pictures.pen import (
    SKY,
    Pen,
    around,
    oval,
    polygon,
    rays,
    sparkles,
)
from cardc.grammar.lexicon.words import singular_of

_TINTS = ("#e8493a", "#f2a52b", "#35a87c", "#2f86d6", "#8b55cf", "#e0559b")
#: Signs that suit any game. The rest appear only when a card's name asks for them.
_SIGNS = tuple(name for name in EMBLEMS if name not in ("cheese", "coin"))


def emblems(pen: Pen) -> None:
    tint = pen.named_color or pen.pick(_TINTS)
    ground = darker(mix(pen.color, tint, 0.85), 0.42)
    pen.backdrop(SKY, ground)
    pen.backdrop(rays(500, 330, pen.between(10, 20)), lighter(ground, 0.12))
    pen.backdrop(sparkles(pen, 6), lighter(tint, 0.65))
    points = 2 * pen.pick((6, 8, 12, 16))
    dip = pen.between(215, 240)
    burst = (around(500, 330, dip if i % 2 else 280, i / points) for i in range(points))
    dark = darker(ground, 0.55)
    pen.fill(polygon(burst), lighter(tint, 0.3), dark)
    pen.fill(oval(500, 330, 192), dark, lighter(tint, 0.8), 12)
    sign(pen, 500, 328, 250, lighter(tint, 0.82))


def sign(pen: Pen, x: int, y: int, size: int, color: str, edge: str = "") -> None:
    """Draws an icon that the card's name mentions, or else one by chance."""
    named = map(singular_of, pen.words)
    icon = next((word for word in named if word in EMBLEMS), None) or pen.pick(_SIGNS)
    pen.move(x - size // 2, y - size // 2, scale=size / 100, rule="evenodd")
    pen.fill(EMBLEMS[icon], color, edge, 3)
    pen.back()
