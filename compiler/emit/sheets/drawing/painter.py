"""Drawing the cards of one set, by its theme and its template."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from cardc.compiler.diagnostics import Diagnostic, InputError, Place, has_errors
from cardc.compiler.diagnostics.spelling import closest, fold
from cardc.compiler.emit.sheets.drawing.blanks import Cells
from cardc.compiler.emit.sheets.drawing.canvas import Canvas
from cardc.compiler.emit.sheets.drawing.easel import Easel, Styled, Typeface
from cardc.compiler.emit.sheets.drawing.fitting import fit
from cardc.compiler.emit.sheets.drawing.fonts import FontLibrary, Style, font_library
from cardc.compiler.emit.sheets.drawing.layouts import plan
from cardc.compiler.emit.sheets.drawing.templating import OwnTemplate, built_in
from cardc.compiler.emit.sheets.look.assets import Asset, font_folders
from cardc.compiler.emit.sheets.look.checks import first_few
from cardc.compiler.emit.sheets.look.colors import TYPE_COLORS, WHITE, type_color
from cardc.compiler.emit.sheets.look.columns import Columns
from cardc.compiler.emit.sheets.look.faces import Back, Face
from cardc.compiler.emit.sheets.look.styling import styled
from cardc.compiler.emit.sheets.look.theme import TEXT_FONT, TITLE_FONT, Theme, read_theme
from cardc.compiler.emit.sheets.typesetter import Drawing
from cardc.compiler.games.looks import POKER, Size
from cardc.compiler.model import CardSet

_SAMPLE = "The quick brown fox jumps over a lazy dog"


class Finish(NamedTuple):
    """How the cards of one run are printed."""

    #: Without one, the theme's.
    size: Size | None = None
    bleed: float = 0
    low_ink: bool = False


class Painter:
    """Collects problems in `diagnostics` and draws on, so that one run finds them all."""

    def __init__(self, card_set: CardSet, finish: Finish) -> None:
        self.card_set, self._finish = card_set, finish
        self._back_art: dict[Path, Asset] = {}
        self._found: dict[object, Diagnostic] = {}
        theme, problems = read_theme(card_set)
        self.report(*problems)
        if finish.low_ink:
            theme = replace(theme, paper=WHITE, border=WHITE, ink="#222222")
        self.theme, self.size, self.bleed = theme, finish.size or theme.size, finish.bleed
        folders: tuple[Path, ...] = ()
        self._template = None
        try:
            folders = font_folders(card_set)
            self._template = OwnTemplate(theme.template) if theme.template else None
        except InputError as error:
            self.report(*error.diagnostics)
        self.fonts = font_library(folders)
        self._typefaces = {role: self._typeface(theme, role) for role in theme.fonts}
        self._fit = lru_cache(maxsize=256)(partial(fit, fonts=self.fonts))
        self.easel = cache(self._new_easel)
        self._back = lru_cache(maxsize=64)(self._draw_back)
        self.columns = Columns(card_set, theme)
        looks = ("paper", "ink", "border", "accent", "frame")
        self.variables = {
            "low_ink": finish.low_ink,
            "game": card_set.game.title,
            "set": SimpleNamespace(name=card_set.title, count=len(card_set.cards)),
            "theme": SimpleNamespace(**{name: getattr(theme, name) for name in looks}),
        }

    @property
    def diagnostics(self) -> list[Diagnostic]:
        found = list(self._found.values())
        if not self.card_set.game.prototype:
            return found
        # A sheet in a script that no font has would otherwise warn of every card.
        glyphs = [each for each in found if each.code == "missing-glyph"]
        return [each for each in found if each.code != "missing-glyph"] + first_few(glyphs)

    @property
    def failed(self) -> bool:
        return has_errors(self._found.values())

    def report(self, *diagnostics: Diagnostic) -> None:
        # A mistake in the template or the theme is met on every card, and told once.
        for found in diagnostics:
            self._found.setdefault((found.place, found.message), found)

    def size_of(self, face: Face) -> Size:
        """Of the piece of card. A landscape front is drawn across it."""
        return self._finish.size or face.size or self.size

    def by_size(self, faces: Sequence[Face]) -> list[int]:
        """An order for them in which those of one size come together."""
        sizes = [self.size_of(face) for face in faces]
        ranks = {size: rank for rank, size in enumerate(dict.fromkeys(sizes))}
        return sorted(range(len(faces)), key=lambda index: ranks[sizes[index]])

    def front(self, face: Face, noted: list[Diagnostic] | None = None) -> Drawing:
        """Its problems are reported, and added to `noted`."""
        drawing, problems = self.draw("card", face, {}, None if face.own_layout else self._template)
        self.report(*problems)
        if noted is not None:
            noted += problems
        return drawing

    def back(self, face: Face | None = None) -> Drawing:
        """A card's back, or else the game's. Cards with the same back get the same drawing."""
        face = face or self.blank("")
        art = face.back.art
        # The place that names a picture makes no other back of it.
        first = self._back_art.setdefault(art.path, art) if art else None
        return self._back(face.back._replace(art=first), self.size_of(face))

    def _draw_back(self, back: Back, size: Size) -> Drawing:
        theme, word = self.theme, fold(back.word)
        color = next(iter(theme.colors.values()), TYPE_COLORS[0])
        if word:
            color = theme.colors.get(word) or type_color(zlib.crc32(ascii(word).encode()) % 24)
        face = replace(
            self.blank("the card back"), color=back.color or color, art=back.art, size=size
        )
        emblem = next((icon for icon in ("points", *theme.icons) if icon in theme.icons), "star")
        more = {"has_art": bool(back.art), "emblem": emblem, "shade": 0.11 if back.color else 0.55}
        drawing, problems = self.draw("back", face, more | {"word": back.word})
        self.report(*problems)
        return drawing

    def blank(self, name: str) -> Face:
        """A face for a card that the designer did not write."""
        place, back = Place(str(self.card_set.folder)), self.theme.looks[""].back or Back()
        return Face(name, "", place, self.theme.accent, "emblems", back=back)

    def draw(
        self, template: str, face: Face, more: Mapping[str, Any], own: OwnTemplate | None = None
    ) -> tuple[Drawing, list[Diagnostic]]:
        """A drawing by `own`, or else by a built-in template, and its unreported problems."""
        easel = self.easel(self.size_of(face), face.contents.layout == "landscape")
        canvas = Canvas(easel, face)
        variables = {**self.variables, **canvas.functions(), "card": self._seen(face), **more}
        variables |= easel.extent._asdict() | {"bleed": round(self.bleed / easel.scale, 4)}
        if template == "card" and (own is None or "plan" in own.source):
            variables["plan"] = plan(face, easel)
        try:
            if own:
                shapes, lettering = own.render(variables, face.name)
                canvas.find_fonts(lettering)
            else:
                shapes = built_in(template).render(variables)
        except InputError as error:
            return canvas.finish(""), list(error.diagnostics)
        return canvas.finish(shapes), canvas.warnings

    def _new_easel(self, size: Size, landscape: bool) -> Easel:
        usual = POKER
        if landscape:
            size, usual = Size(max(size), min(size)), Size(POKER.height, POKER.width)
        home = self.card_set.game.theme.get("template")
        return Easel(
            self.theme,
            size,
            min(size.width / usual.width, size.height / usual.height),
            self.bleed,
            self._finish.low_ink,
            self.fonts,
            self._typefaces,
            self._fit,
            home.folder if home else self.card_set.folder,
            self.card_set.game.prototype,
        )

    def _seen(self, face: Face) -> SimpleNamespace:
        """The card as a template sees it: words and numbers, and no paths."""
        return SimpleNamespace(
            name=face.name if face.title is None else face.title,
            type=face.type,
            tags=face.tags,
            stats=Cells({**face.words, **face.stats}, self.card_set.game.stats),
            badges=face.badges,
            text=Styled(face.text),
            flavor=Styled(styled(face.flavor, self.theme, "flavor")),
            artist=face.artist,
            rarity=face.rarity,
            extras=Cells(face.extras, self.columns.headings if self._template else ()),
            number=face.number,
            color=face.color,
        )

    def _typeface(self, theme: Theme, role: str) -> Typeface:
        typed = theme.fonts[role]
        family = self.fonts.family(typed)
        if family is None:
            family = TITLE_FONT if role == "title" else TEXT_FONT
            meant = closest(typed, self.fonts.families())
            hint = f'did you mean "{meant}"?' if meant else "put its file in the set's fonts folder"
            message = f'I can\'t find the font "{typed}", so {family} is used'
            place = theme.font_places.get(role, Place(str(self.card_set.folder)))
            self.report(Diagnostic("missing-font", message, place, "warning", hint=hint))
        usual, actual = map(self.fonts.cap_height, (TEXT_FONT, family))
        sink = (actual - usual) / 2 if actual else 0
        return Typeface(family, _evening(self.fonts, family) if role == "title" else 1, sink)


def _evening(fonts: FontLibrary, family: str) -> float:
    """Display fonts differ greatly in size, so a narrow one is set larger."""
    usual, actual = (fonts.measure(Style(f, True), _SAMPLE).width for f in (TITLE_FONT, family))
    return min(1.5, max(0.8, float((usual / max(actual, 1)) ** 0.7)))
