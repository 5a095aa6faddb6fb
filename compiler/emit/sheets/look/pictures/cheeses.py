"""Wedges, wheels and blocks of cheese with faces and hats."""

from typing import NamedTuple

from cardc.compiler.emit.sheets.look.colors import WHITE, darker, lighter, mix, readable_on
from cardc.compiler.emit.sheets.look.pictures.pen import SKY, Pen, box, oval, rays, sparkles

_INK = "#3a2413"
_PASTES = ("#ffd34e", "#ffc233", "#ffe28a", "#fff1c2", "#ffa93a", "#f9d976")
_WALLS = ("#7cc6d6", "#f29a8e", "#9bcf8f", "#b9a2dd", "#f4a9c4", "#7fa8e0", "#67c2ae")
_HATS = ("#d8453a", "#3d6fc0", "#7a4aa8", "#2f8f6a")


class _Body(NamedTuple):
    front: str
    top: str
    #: Half its width, the height of its eyes, and where a hat sits.
    reach: int
    eyes: int
    crown: tuple[int, int]


_BODIES = (
    _Body("M-235-50 235-110V170H-235Z", "M-235-50 90-215Q200-190 235-110Z", 235, 20, (70, -160)),
    _Body("M-235-110 235-50V170H-235Z", "M235-50-90-215Q-200-190-235-110Z", 235, 20, (-70, -160)),
    _Body("M-235-110V115A235 62 0 0 0 235 115V-110Z", oval(0, -110, 235, 62), 235, 25, (0, -120)),
    _Body("M-195-110H195V170H-195Z", "M-195-110-140-185H140L195-110Z", 195, 0, (0, -145)),
    _Body(
        oval(0, 0, 215, 178), "M-180-97C-100-205 100-205 180-97Q0-135-180-97Z", 205, -5, (0, -160)
    ),
)


def cheeses(pen: Pen) -> None:
    wall = pen.pick(_WALLS)
    pen.backdrop(SKY, wall)
    glow = rays(500, 380, pen.between(9, 14)) if pen.chance(0.6) else oval(500, 340, 330)
    pen.backdrop(glow, lighter(wall, 0.28))
    pen.backdrop(sparkles(pen, 4, 480), lighter(wall, 0.8))
    pen.backdrop(box(0, 530, 1000, 150), darker(wall, 0.2))
    pen.backdrop(oval(500, 590, 290, 30), darker(wall, 0.36))
    paste, body = pen.named_color or pen.pick(_PASTES), pen.pick(_BODIES)
    pen.move(500, 365, pen.between(-5, 5))
    _limbs(pen, body.reach)
    pen.fill(body.front, paste, _INK)
    waxed = pen.chance(0.25) and not pen.named_color
    pen.fill(body.top, _HATS[0] if waxed else lighter(paste, 0.4), _INK)
    holes = [
        oval(side * (body.reach - pen.between(48, 66)), body.eyes + drop, pen.between(13, 28))
        for side in (-1, 1)
        for drop in (pen.between(-25, 0), pen.between(62, 80))
        if pen.chance(0.8)
    ]
    if holes:
        pen.fill("".join(holes), darker(mix(paste, "#c2610c", 0.3), 0.1))
    _face(pen, body.eyes, WHITE if readable_on(paste) == WHITE else _INK)
    _hat(pen, *body.crown)
    pen.back()


def _limbs(pen: Pen, reach: int) -> None:
    path = "M-80 150v68h-38M80 150v68h38"
    for side in (-1, 1):
        lift = pen.pick((-105, -70, 70))
        path += f"M{side * (reach - 10)} 50q{side * 75} 0 {side * 88} {lift}"
        path += oval(side * (reach + 78), 50 + lift, 8)
    pen.line(path, _INK, 17)


def _face(pen: Pen, y: int, ink: str) -> None:
    mood = pen.between(0, 6)
    if mood == 0:
        pen.line(f"M-100 {y + 8}q32-46 64 0M36 {y + 8}q32-46 64 0", ink, 12)
    elif mood == 1:
        lens = "h104v24q0 44-52 44t-52-44Z"
        pen.fill(f"M-116 {y - 30}{lens}M12 {y - 30}{lens}{box(-14, y - 26, 28, 8)}", _INK, ink, 5)
    else:
        pen.fill(oval(-62, y, 38, 43) + oval(62, y, 38, 43), WHITE, _INK, 7)
        look = pen.between(-13, 13)
        pen.fill(oval(look - 62, y + 5, 17) + oval(look + 62, y + 5, 17), _INK)
        if mood < 4:
            pen.line(f"M-102 {y - 58}l72 24M102 {y - 58}l-72 24", ink, 13)
    mouth = pen.between(0, 4)
    if mouth == 0:
        curl = "q{0}40-30 {0}70 0q{0}22 16 {0}40-6q{1}14 62 {1}110 20Z"
        pen.fill(f"M0 {y + 68}{curl.format('', '-')}M0 {y + 68}{curl.format('-', '')}", ink)
    elif mouth < 3:
        pen.fill(f"M-52 {y + 62}h104q-6 62-52 62t-52-62Z", "#a82f2f", ink, 8)
    else:
        pen.line(f"M-46 {y + 72}q48 {pen.between(20, 52)} 94 {pen.between(-14, 4)}", ink, 11)


def _hat(pen: Pen, x: int, y: int) -> None:
    color = pen.pick(_HATS)
    pen.move(x, y, pen.between(-12, 12))
    match pen.between(0, 6):
        case 0:
            pen.fill("M-72 0-92-105-40-62 0-125 40-62 92-105 72 0Q0 18-72 0Z", "#ffe066", _INK)
            pen.fill(oval(0, -34, 14), color)
        case 1:
            pen.fill("M-112 0q0-20 46-20l-8-112h148l-8 112q46 0 46 20Q0 26-112 0Z", "#3c3a48", _INK)
            pen.fill(box(-63, -52, 126, 28), color)
        case 2:
            pen.fill("M-110 0q10-20 46-22L14-158 66-22q36 2 44 22Q0 26-110 0Z", color, _INK)
            pen.fill(oval(-8, -48, 11) + oval(18, -84, 8), "#ffe066")
        case 3:
            puffs = "M-62 0v-52a44 44 0 1 1 18-76a52 52 0 0 1 88 0a44 44 0 1 1 18 76V0Q0 16-62 0Z"
            pen.fill(puffs, WHITE, _INK)
        case 4:
            horns = "M-70-20q-80-20-66-108q22 52 84 58ZM70-20q80-20 66-108q-22 52-84 58Z"
            pen.fill(horns, "#fff6e0", _INK)
            pen.fill("M-84 0a84 92 0 0 1 168 0Q0 22-84 0Z", "#a9b4bf", _INK)
        case 5:
            pen.line("M0 0 12-150", _INK, 10)
            pen.fill("M12-150 122-112 7-84Z", color, _INK, 8)
    pen.back()
