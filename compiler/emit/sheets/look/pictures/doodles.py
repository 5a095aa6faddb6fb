"""Felt-tip creatures and signs on ruled paper."""

from cardc.compiler.emit.sheets.look.colors import WHITE, lighter
from cardc.compiler.emit.sheets.look.pictures.emblems import sign
from cardc.compiler.emit.sheets.look.pictures.pen import SKY, Pen, around, box, oval, sparkles

_INK = "#2b2d42"
_CRAYONS = ("#ff9f80", "#ffd45e", "#8fd694", "#86c5f4", "#c6a5f0", "#ff9ec4")


def scribbles(pen: Pen) -> None:
    crayon = _page(pen)
    pen.move(500, 325, pen.between(-14, 14))
    count = pen.between(9, 14)
    ends = [
        (around(0, 0, 245, i / count), around(0, 0, pen.between(275, 305), i / count))
        for i in range(count)
    ]
    pen.line("".join(f"M{x} {y} {far_x} {far_y}" for (x, y), (far_x, far_y) in ends), _INK)
    sign(pen, 0, 0, 370, crayon, _INK)
    pen.back()


def _page(pen: Pen) -> str:
    """Returns the crayon for its subject."""
    pen.backdrop(SKY, "#fffdf6")
    pen.backdrop("".join(box(0, y, 1000, 3) for y in range(70, 680, 68)), "#c3d9ee")
    pen.backdrop(box(118, 0, 4, 680), "#f2b0b0")
    crayon = lighter(pen.named_color, 0.2) if pen.named_color else pen.pick(_CRAYONS)
    pen.fill(sparkles(pen, 4, 560), pen.pick(_CRAYONS), _INK, 5)
    return crayon


def doodles(pen: Pen) -> None:
    crayon = _page(pen)
    pen.move(500, 335, pen.between(-9, 9))
    legs = pen.pick(((-65, 65), (-65, 65), (-105, 0, 105), (-120, -42, 42, 120)))
    limbs = "".join(
        f"M{x} 100q{pen.between(-30, 30)} 80 0 150h{30 if x > 0 else -30}" for x in legs
    )
    for side in (-1, 1):
        lift = pen.between(-130, 70)
        limbs += f"M{side * 140} 30q{side * 110} 30 {side * 150} {lift}"
        limbs += f"l{side * 30}-8m{-side * 30} 8l{side * 6}-30m{-side * 6} 30l{side * 22} 22"
    pen.line(limbs, _INK)
    tops = (
        "M-140-90-135-255-40-140ZM140-90 135-255 40-140Z",
        oval(-80, -195, 34, 85) + oval(80, -195, 34, 85),
        "M-50-130-95-235M50-130 95-235" + oval(-100, -250, 22) + oval(100, -250, 22),
        "M-85-120-80-230-35-185 0-255 35-185 80-230 85-120Z",
    )
    pen.fill(pen.pick(tops), pen.pick(_CRAYONS), _INK, 8)
    pen.fill(_blob(pen), crayon, _INK, 10)
    eyes = pen.pick(((0,), (-55, 55), (-55, 55), (-82, 0, 82)))
    sizes = [pen.between(28, 42) + 24 * (len(eyes) == 1) for _ in eyes]
    pen.fill("".join(oval(x, -45, r) for x, r in zip(eyes, sizes, strict=True)), WHITE, _INK, 7)
    pen.fill("".join(oval(x + pen.between(-10, 10), -42, 13) for x in eyes), _INK)
    mouths = (
        "M-70 45q70 80 140 0",
        "M-75 70l25-22 25 26 25-26 25 26 25-26 25 22",
        oval(0, 72, 26, 32),
        "M-75 50q75 40 150-4M-34 64l12 36 14-30M14 68l14 32 12-38",
    )
    pen.line(pen.pick(mouths), _INK)
    pen.back()
    pen.line(f"M{pen.between(230, 300)} 602q200-18 440 0m-380 24q150-12 290 0", _INK, 5)


def _blob(pen: Pen) -> str:
    count = pen.between(7, 10)
    knots = [around(0, 0, pen.between(165, 230), index / count) for index in range(count)]
    knots = [(x * 11 // 10, y * 9 // 10) for x, y in knots]
    path = f"M{(knots[-1][0] + knots[0][0]) // 2} {(knots[-1][1] + knots[0][1]) // 2}"
    for (x, y), (next_x, next_y) in zip(knots, [*knots[1:], knots[0]], strict=True):
        path += f"Q{x} {y} {(x + next_x) // 2} {(y + next_y) // 2}"
    return path + "Z"
