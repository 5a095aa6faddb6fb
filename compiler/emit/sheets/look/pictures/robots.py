"""Armoured heads and shoulders."""

from cardc.compiler.emit.sheets.look.colors import darker, lighter, mix
from cardc.compiler.emit.sheets.look.pictures.pen import (
    SKY,
    Pen,
    box,
    mirrored,
    oval,
    pair,
    polygon,
    rays,
)

_INK = "#10131a"
_PAINTS = ("#d9483b", "#e8a12c", "#3f8fd2", "#4aa872", "#8e63c9", "#c9ced6")
_GLOWS = ("#6ff3ff", "#ffe45e", "#a4ff7a", "#ff8fd8")
_STEEL = "#76818f"


def robots(pen: Pen) -> None:
    paint, glow = pen.named_color or pen.pick(_PAINTS), pen.pick(_GLOWS)
    ground = darker(mix(pen.color, glow, 0.25), 0.55)
    pen.backdrop(SKY, ground)
    pen.backdrop(rays(500, 300, pen.between(14, 22)), lighter(ground, 0.1))
    pen.backdrop(oval(500, 310, 275), mix(ground, glow, 0.4))
    pen.move(500, 300, pen.between(-5, 5))
    wide, brow, jaw = pen.between(125, 175), pen.between(60, 115), pen.between(50, 115)
    span, spike = pen.between(320, 400), pen.between(90, 190)
    pen.fill(mirrored([(70, 100), (70, 175), (240, 200), (260, 420)]), darker(_STEEL, 0.4), _INK)
    pads = [(165, 215), (span - 70, spike), (span, 250), (span + 10, 420), (215, 420)]
    pen.fill(pair(pads), darker(paint, 0.15), _INK)
    horn = pen.pick(
        (
            [(wide - 30, -70), (wide + 85, -235), (wide + 45, -20), (wide - 10, 30)],
            [(wide - 10, -60), (wide + 48, -42), (wide + 48, 52), (wide - 10, 70)],
            [(40, -130), (125, -255), (100, -130)],
            [(wide - 5, 50), (wide + 36, 30), (wide + 36, -215), (wide + 20, -215), (wide, -40)],
        )
    )
    pen.fill(pair(horn), lighter(_STEEL, 0.4), _INK)
    half = [(brow, -165), (wide, -95), (wide, 55), (jaw, 160)]
    pen.fill(mirrored(half), paint, _INK, 11)
    pen.backdrop(
        polygon([(0, -160), *((x - 5, y * 97 // 100) for x, y in half), (0, 155)]),
        darker(paint, 0.2),
    )
    pen.fill(mirrored([(pen.between(16, 40), -192), (16, -92)]), lighter(paint, 0.5), _INK, 8)
    pen.fill(mirrored([(0, -48), (wide - 22, -74), (wide - 28, 14), (0, 32)]), _INK)
    eyes = (
        pair([(22, -18), (wide - 44, -46), (wide - 54, -4), (30, 6)]),
        box(46 - wide, -28, 2 * wide - 92, 22),
        oval(0, -10, 31),
        oval(-58, -18, 23) + oval(58, -18, 23),
    )
    pen.fill(pen.pick(eyes) + oval(0, 262, 32), glow)
    pen.fill(mirrored([(jaw - 4, 62), (jaw - 18, 140)]), lighter(_STEEL, 0.45), _INK, 8)
    pen.line(pen.pick(("M-22 82v40M0 82v40M22 82v40", "M-28 88h56M-24 114h48")), _INK, 8)
    pen.back()
