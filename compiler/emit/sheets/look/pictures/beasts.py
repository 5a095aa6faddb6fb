"""Wild heads, looking out of the dark."""

from cardc.compiler.emit.sheets.look.colors import darker, lighter, mix
from cardc.compiler.emit.sheets.look.pictures.pen import SKY, Pen, mirrored, oval, pair, sparkles

_INK = "#15110f"
_HIDES = ("#b5562f", "#5d8a4a", "#4f7f9c", "#8a7358", "#7a5a96", "#8d949b")
_EYES = ("#ffd84a", "#b8f06a", "#ff9a4a", "#bff2ff")
_BONE = "#f2ead3"


def beasts(pen: Pen) -> None:
    hide, eye = pen.named_color or pen.pick(_HIDES), pen.pick(_EYES)
    ground = darker(mix(pen.color, hide, 0.3), 0.62)
    pen.backdrop(SKY, ground)
    pen.backdrop(oval(500, 330, 300), mix(ground, eye, 0.22))
    pen.backdrop(sparkles(pen, 6), mix(ground, eye, 0.6))
    pen.move(500, 330, pen.between(-7, 7))
    wide, snout, chin = pen.between(140, 195), pen.between(48, 84), pen.between(170, 225)
    mane = [(wide - 20, -40), (wide + 70, 90), (wide + 25, 110), (wide + 130, 400)]
    pen.fill(mirrored(mane), darker(hide, 0.4), _INK)
    crest, color = pen.pick(
        (
            ([(50, -125), (wide + 15, -275), (wide, -50)], hide),
            ([(60, -120), (190, -180), (170, -300), (255, -165), (wide - 15, -60)], _BONE),
            (
                [(wide - 30, -90), (wide + 130, -150), (wide + 70, -65), (wide + 140, 0), (90, 40)],
                eye,
            ),
        )
    )
    pen.fill(pair(crest), color, _INK)
    half = [(70, -150), (wide, -70), (wide + 22, 35), (snout + 30, 110), (snout, chin)]
    pen.fill(mirrored(half), hide, _INK, 11)
    pen.backdrop(
        mirrored([(12, -140), (30, 10), (snout, 100), (snout - 8, chin - 8)]), lighter(hide, 0.3)
    )
    slant = pen.between(45, 80)
    pen.fill(pair([(42, 2), (wide - 32, -slant), (wide - 52, 8)]), eye, _INK, 8)
    pupils = "".join(oval(side * (wide // 2 + 12), -14, 8, 19) for side in (-1, 1))
    pen.fill(pupils + mirrored([(34, chin - 105), (8, chin - 68)]), _INK)
    fang = [
        (snout - 36, chin - 36),
        (snout - 18, chin + pen.between(10, 50)),
        (snout - 4, chin - 42),
    ]
    pen.fill(pair(fang), _BONE, _INK, 6)
    pen.line(f"M{-snout} {chin - 44}Q0 {chin - 22} {snout} {chin - 44}", _INK, 8)
    pen.back()
