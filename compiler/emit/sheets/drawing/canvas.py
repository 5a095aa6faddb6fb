"""The functions that a template draws with, for one side of one card."""

import math
from dataclasses import replace
from typing import Any, Literal

from markupsafe import Markup

from cardc.compiler.diagnostics import Diagnostic, InputError
from cardc.compiler.diagnostics.hints import listing
from cardc.compiler.emit.sheets.drawing.art import COARSEST_DPI, BrokenArt, as_pixels, load_art
from cardc.compiler.emit.sheets.drawing.blanks import Blank
from cardc.compiler.emit.sheets.drawing.easel import READABLE, Easel, Styled
from cardc.compiler.emit.sheets.drawing.fitting import Box, Fitted
from cardc.compiler.emit.sheets.drawing.fonts import Style
from cardc.compiler.emit.sheets.drawing.outlines import outline
from cardc.compiler.emit.sheets.drawing.svg import NAMESPACES, Lettering
from cardc.compiler.emit.sheets.look.assets import Asset, find_picture
from cardc.compiler.emit.sheets.look.colors import parse_color
from cardc.compiler.emit.sheets.look.faces import Face
from cardc.compiler.emit.sheets.look.icons import ICONS
from cardc.compiler.emit.sheets.look.pictures import HEIGHT, WIDTH, draw_picture
from cardc.compiler.emit.sheets.look.sizes import MM_PER_POINT
from cardc.compiler.emit.sheets.look.theme import TEXT_FONT
from cardc.compiler.emit.sheets.typesetter import Drawing, Passage
from cardc.compiler.games.looks import MM_PER_INCH, Size

_SHARES = {"left": 0, "center": 0.5, "right": 1, "top": 0, "middle": 0.5, "bottom": 1}


class Canvas:
    def __init__(self, easel: Easel, face: Face) -> None:
        self._easel, self._face, self._scale = easel, face, easel.scale
        self._passages: list[Passage] = []
        self.warnings: list[Diagnostic] = []

    def functions(self) -> dict[str, Any]:
        drawing = (self.text, self.art, self.image, self.icon, self.outline)
        return {function.__name__: function for function in drawing}

    def finish(self, shapes: str) -> Drawing:
        size = self._easel.size.grown(self._easel.bleed)
        corner = -self._easel.bleed / self._scale
        view = f"{corner} {corner} {size.width / self._scale} {size.height / self._scale}"
        return Drawing(size, f'<svg {NAMESPACES} viewBox="{view}">{shapes}</svg>', self._passages)

    def text(
        self,
        content: object,
        x: float,
        y: float,
        width: float,
        height: float,
        *,
        size: float = 9,
        least: float = READABLE,
        font: Literal["text", "title"] = "text",
        color: str | None = None,
        bold_color: str | None = None,
        bold: bool = False,
        italic: bool = False,
        align: Literal["left", "center", "right"] = "left",
        valign: Literal["top", "middle", "bottom"] = "top",
        upside_down: bool = False,
    ) -> str:
        easel, scale = self._easel, self._scale
        _check_box(x, y, width, height)
        if not (0 < size <= 500 and least > 0):
            raise ValueError("size and least must be from 1 to 500 points")
        _check_choice("font", font, ("text", "title"))
        _check_choice("align", align, ("left", "center", "right"))
        _check_choice("valign", valign, ("top", "middle", "bottom"))
        ink = _color(color or easel.theme.ink)
        bold_ink = _color(bold_color) if bold_color else ink
        family, _, sink = easel.typefaces[font]
        style = Style(family, bool(bold), bool(italic))
        box = Box(width * scale, height * scale, *easel.points(size, least, font), style)
        fitted = easel.fit(easel.paragraphs(content), box)
        if fitted.cut or fitted.broken_word or fitted.missing:
            self._warn_of(fitted, content)
        left = easel.bleed + (x + width * _SHARES[align]) * scale
        top = easel.bleed + y * scale + (height * scale - fitted.height) * _SHARES[valign]
        top += sink * fitted.size * MM_PER_POINT
        if (
            fitted.paragraphs
            and not 0 <= top + fitted.height / 2 - easel.bleed <= easel.size.height
        ):
            self._warn("overflow", f'"{_shortened(str(content))}" falls off the card', "")
        for drop, spans in fitted.paragraphs:
            spans = tuple(
                (self._inline_icon(words, bold_ink, fitted.size) if look == "icon" else words, look)
                for words, look in spans
            )
            lettering = (align, fitted.size, fitted.families, ink, bold_ink)
            self._passages.append(Passage(left, top + drop, *lettering, spans, bool(upside_down)))
        return ""

    def art(self, x: float, y: float, width: float, height: float) -> Markup:
        _check_box(x, y, width, height)
        face, low_ink = self._face, self._easel.low_ink
        try:
            if face.art:
                return self._picture(face.art, x, y, width, height, faint=low_ink)
        except InputError as error:
            if not self._easel.forgives:
                raise
            self.warnings += [replace(found, severity="warning") for found in error.diagnostics]
        matches = face.contents.layout == "auto"
        return Markup(
            f'<svg x="{x}" y="{y}" width="{width}" height="{height}" '
            f'viewBox="0 0 {WIDTH} {HEIGHT}" preserveAspectRatio="xMidYMid slice">'
            f"{draw_picture(face.picture, face.name, face.color, low_ink, matches)}</svg>"
        )

    def image(self, name: str, x: float, y: float, width: float, height: float) -> Markup:
        _check_box(x, y, width, height)
        if isinstance(name, Blank):
            return Markup()
        folder, template = self._easel.folder, self._easel.theme.template
        place = template.place if template else self._face.place
        try:
            asset = find_picture(str(name), (folder,), folder, place)
            return self._picture(asset, x, y, width, height)
        except InputError as error:
            # As a ValueError it is reported at the template's line.
            raise ValueError(str(error)) from None

    def icon(self, name: str, x: float, y: float, size: float, color: str | None = None) -> Markup:
        _check_box(x, y, size, size)
        if isinstance(name, Blank):
            return Markup()
        icon = self._easel.theme.icon(str(name))
        if isinstance(icon, Asset):
            return self._picture(icon, x, y, size, size, crop=False)
        if icon is None:
            raise ValueError(f'there is no icon "{name}"; choose from {", ".join(ICONS)}')
        fill = _color(color or self._easel.theme.ink)
        return Markup(
            f'<path transform="translate({x} {y}) scale({size / 100})" fill="{fill}" '
            f'fill-rule="evenodd" d="{ICONS[icon]}"/>'
        )

    def outline(self, x: float, y: float, width: float, height: float) -> Markup:
        _check_box(x, y, width, height)
        return Markup(outline(self._easel.theme.frame, x, y, width, height))

    def find_fonts(self, lettering: Lettering) -> None:
        """Brings in the installed fonts if an SVG needs them."""
        fonts = self._easel.fonts
        for family in lettering.families if lettering.words else ():
            fonts.family(family)
        if missing := fonts.measure(Style(TEXT_FONT), lettering.words).missing:
            self._warn_of_missing(missing)

    def _inline_icon(self, name: str, color: str, points: float) -> str:
        side = max(3, round(0.9 * points * MM_PER_POINT / self._scale))
        icon = self.icon(name, 0, 0, side, color)
        return f'<svg {NAMESPACES} viewBox="0 0 {side} {side}">{icon}</svg>'

    def _picture(
        self,
        asset: Asset,
        x: float,
        y: float,
        width: float,
        height: float,
        crop: bool = True,
        faint: bool = False,
    ) -> Markup:
        size = Size(width * self._scale, height * self._scale)
        card = self._face.name if asset is self._face.art else ""
        try:
            art = load_art(asset.path, size, crop)
        except BrokenArt as error:
            message = f'"{asset.name}" {error}'
            raise InputError(Diagnostic("bad-art", message, asset.place, card=card)) from None
        if art.lettering.words:
            self.find_fonts(art.lettering)
            art = as_pixels(art, size, crop, self._easel.fonts.book)
        if art.dpi is not None and art.dpi < COARSEST_DPI:
            message = f'"{asset.name}" will print blurred: it has {art.dpi:.0f} pixels to the inch'
            across, down = (math.ceil(side / MM_PER_INCH * 300) for side in size)
            hint = f"for a sharp print, use a picture of {across} x {down} pixels or more"
            self.warnings.append(
                Diagnostic("coarse-art", message, asset.place, "warning", card, hint)
            )
        box = f'x="{x}" y="{y}" width="{width}" height="{height}"'
        veil = f'<rect {box} fill="#fff" fill-opacity="0.7"/>' if faint else ""
        return Markup(art.element(x, y, width, height, crop) + veil)

    def _warn_of(self, fitted: Fitted, content: object) -> None:
        if content in (self._face.name, self._face.contents.title):
            what = "the name"
        elif isinstance(content, list | tuple | Styled):
            what = "the text"
        else:
            what = f'"{_shortened(str(content))}"'
        smallest = f"even at {fitted.size:.3g} pt"
        if fitted.cut:
            message = f"{what} does not fit, {smallest}, so its end is cut off"
            self._warn("overflow", message, "shorten it, or print larger cards")
        elif fitted.broken_word:
            word = _shortened(fitted.broken_word)
            message = f'"{word}" is too long for one line, {smallest}, so it is broken'
            self._warn("overflow", message, "shorten it, or put a space in it")
        if fitted.missing:
            self._warn_of_missing(fitted.missing)

    def _warn_of_missing(self, characters: str) -> None:
        names = [f'"{c}"' if c.isprintable() else f"U+{ord(c):04X}" for c in characters]
        message = f"no font has {listing(dict.fromkeys(names), 'or')}, so a box will print instead"
        self._warn("missing-glyph", message, "put a font that has it in the set's fonts folder")

    def _warn(self, code: str, message: str, hint: str) -> None:
        face = self._face
        self.warnings.append(Diagnostic(code, message, face.place, "warning", face.name, hint))


def _check_box(x: float, y: float, width: float, height: float) -> None:
    try:
        if abs(x + 0) < 1000 and abs(y + 0) < 1000 and 0 < width < 1000 and 0 < height < 1000:
            return
    except TypeError:
        raise ValueError("positions and sizes must be numbers, without quotes or units") from None
    raise ValueError("sizes must be above 0, and sizes and positions under 1000 mm")


def _check_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise ValueError(f'{name} cannot be "{value}"; choose from {", ".join(choices)}')


def _color(typed: str) -> str:
    if color := parse_color(str(typed)):
        return color
    raise ValueError(f'"{typed}" is not a colour')


def _shortened(text: str) -> str:
    return text if len(text) <= 30 else text[:29] + "…"
