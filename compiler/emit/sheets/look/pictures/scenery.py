"""Views: open country, open water, and an empty town."""

from cardc.compiler.emit.sheets.look.colors import darker, lighter, mix, readable_on
from cardc.compiler.emit.sheets.look.pictures.emblems import sign
from cardc.compiler.emit.sheets.look.pictures.pen import HEIGHT, WIDTH, Pen, box, oval, polygon

#: The top of the sky, and the horizon.
_DAYS = (
    ("#3d6fb4", "#ffe3b3"),
    ("#52408f", "#ffb08a"),
    ("#2b8ca3", "#f3f6cf"),
    ("#1d2a5b", "#8fb6d9"),
    ("#c9566b", "#ffd98c"),
    ("#5aa5dc", "#e6f5f7"),
)
_DUSKS = (
    ("#4a1f2b", "#f2903d"),
    ("#1f2f3d", "#c9c59a"),
    ("#39254d", "#e8785f"),
    ("#23372f", "#cfd072"),
    ("#6b2a1e", "#f7c66b"),
    ("#16213d", "#7fb0b8"),
)


def landscapes(pen: Pen) -> None:
    high, low = pen.pick(_DAYS)
    _sky(pen, high, low, pen.between(55, 100))
    land = darker(mix(pen.named_color or pen.color, high, 0.35), 0.45)
    for share, level, rise in ((0.3, 390, 230), (0.55, 470, 150)):
        peaks, x = [(0, HEIGHT), (0, level)], 0
        while x < WIDTH:
            x += pen.between(70, 150)
            peaks.append((x, level - pen.between(rise // 2, rise) * (len(peaks) % 2)))
        pen.fill(polygon([*peaks, (x, HEIGHT)]), mix(low, land, share))
    left, right = pen.between(470, 540), pen.between(470, 540)
    pen.fill(f"M0 {left}C300 420 600 600 1000 {right}V{HEIGHT}H0Z", mix(low, land, 0.78))
    x = pen.between(250, 750)
    near = f"M0 {HEIGHT}V620Q{x} 520 1000 620V{HEIGHT}Z"
    if pen.chance(0.5):
        near += f"M{x - 80} 620V440h-12v-44h24v20h20v-20h24V300l44-96 44 96V470h40V620Z"
    for _ in range(pen.between(4, 7)):
        x, s = pen.between(20, 980), pen.between(22, 46)
        near += f"M{x - s} 625l{s * 2 // 3} {-2 * s}h{-s // 2}L{x} {625 - 5 * s}"
        near += f"L{x + s * 5 // 6} {625 - 2 * s}h{-s // 2}L{x + s} 625Z"
    pen.fill(near, land)


def boats(pen: Pen) -> None:
    high, low = pen.pick(_DAYS)
    _sky(pen, high, low, pen.between(55, 100))
    shore = f"M0 440V{pen.between(330, 400)}Q250 300 480 420T1000 {pen.between(330, 400)}V440Z"
    pen.fill(shore, mix(low, high, 0.65))
    water, paint = darker(mix(high, "#2a7f9e", 0.6), 0.2), pen.named_color or pen.color
    pen.backdrop(box(0, 430, WIDTH, HEIGHT - 430), lighter(water, 0.2))
    dark = darker(water, 0.65)
    pen.move(pen.between(470, 530), 470, pen.between(-4, 4), pen.between(80, 100) / 100)
    match pen.between(0, 2):
        case 0:
            pen.fill("M10-50V-370Q170-220 190-50ZM-14-50V-310L-170-50Z", "#fbf3dc", dark, 7)
        case 1:
            pen.fill(oval(-30, -290, 34, 26) + oval(-95, -335, 48, 32), lighter(low, 0.7))
            pen.fill(box(-20, -245, 56, 120), darker(paint, 0.2), dark, 7)
            pen.fill(box(-135, -135, 250, 100), "#fbf3dc", dark, 7)
            pen.fill("".join(oval(x, -90, 15) for x in (-85, -10, 65)), water)
        case _:
            crates = box(-150, -125, 95, 90) + box(-50, -125, 95, 90) + box(-105, -205, 95, 80)
            pen.fill(crates, "#d2a05a", dark, 7)
            pen.fill("M130-40V-270l85 32-85 32", paint, dark, 7)
    pen.fill("M-235-45H250L180 50H-190Z", darker(paint, 0.15), dark, 8)
    pen.back()
    for level, shade in ((505, 0.0), (585, 0.2)):
        waves = f"M{-pen.between(0, 120)} {level}" + "q62 34 125 0" * 9
        pen.fill(f"{waves}V{HEIGHT}H0Z", darker(water, shade))


def ruins(pen: Pen) -> None:
    x = pen.between(380, 620)
    _wanderer(pen, x, _town(pen, x))


def signposts(pen: Pen) -> None:
    night = _town(pen, 500)
    paint = pen.named_color or pen.pick(("#e9b13c", "#e4dcc6", "#e07b39"))
    board = pen.pick((oval(0, 0, 185), "M0-225 225 0 0 225-225 0Z", box(-175, -165, 350, 330)))
    pen.move(500, 285, pen.between(-11, 11))
    pen.fill(box(-14, 0, 28, 330), night)
    pen.fill(board, paint, night, 16)
    rust = [oval(pen.between(-70, 70), side * 132, pen.between(5, 12)) for side in (-1, 1, 1)]
    pen.fill("".join(rust), darker(paint, 0.4))
    sign(pen, 0, 0, 215, readable_on(paint))
    pen.back()


def _town(pen: Pen, hill: int) -> str:
    """Returns the colour of its foreground."""
    high, low = pen.pick(_DUSKS)
    low = mix(low, pen.named_color or pen.color, 0.2)
    _sky(pen, high, low, pen.between(100, 170))
    night = darker(high, 0.7)
    for share, tallest in ((0.35, 300), (0.62, 210)):
        roofs, windows, x = [(-30, HEIGHT)], "", -30
        while x < WIDTH:
            width, top = pen.between(70, 150), 530 - pen.between(20, tallest)
            roofs += [(x, top), (x + width // 2, top)]
            if pen.chance(0.55):
                top += pen.between(20, 60)
                roofs += [(x + width * 3 // 5, top), (x + width * 3 // 4, top - 18)]
            roofs.append((x + width, top))
            if share > 0.5 and top < 470:
                windows += box(x + pen.between(12, width - 30), top + pen.between(20, 50), 15, 22)
            x += width
        pen.fill(polygon([*roofs, (x, HEIGHT)]), mix(low, night, share))
        if windows:
            pen.fill(windows, low)
    pen.fill(
        f"M0 {HEIGHT}V610L{hill - 130} 575 {hill - 70} 552H{hill + 80}L1000 620V{HEIGHT}Z", night
    )
    pole, lean = pen.pick((110, 170, 860)), pen.between(-40, 40)
    wires = f"M{pole} 620l{lean}-380m-60 44l120-14q-10 130 60 190"
    for _ in range(pen.between(2, 4)):
        wires += f"M{pen.between(200, 760)} {pen.between(70, 210)}q14-12 24 4q10-16 24-8"
    pen.line(wires, night, 8)
    return night


def _sky(pen: Pen, high: str, low: str, sun: int) -> None:
    for band in range(6):
        pen.backdrop(box(0, 75 * band, WIDTH, HEIGHT - 75 * band), mix(high, low, band / 5))
    pen.fill(oval(pen.between(200, 760), pen.between(170, 280), sun), lighter(low, 0.55))


def _wanderer(pen: Pen, x: int, color: str) -> None:
    pen.move(x, 556, scale=pen.between(90, 125) / 100)
    pen.fill(oval(0, -222, 25, 28) + "M-34-186Q0-200 34-186L42-90H-42Z", color)
    arm = pen.pick(("l34 44 4 40", "l48 18 30-52", "l50-30 8-56", "l44 36 44-10"))
    pen.line(f"M-18-96-26-8M18-96 30-8M-30-178l-26 46 4 40M30-178{arm}", color, 21)
    prop = pen.between(0, 2)
    if prop == 0:
        pen.line("M-52 0-58-270", color, 8)
        pen.fill("M-58-270-150-252-120-236-144-214-57-208Z", color)
    elif prop == 1:
        pen.fill("M-30-190Q-90-170-140-96L-96-104-84-70-30-100Z", color)
    pen.back()
