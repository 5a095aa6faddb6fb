"""Drawing the cards of one set, by its theme and its template."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from cardc.compiler.diagnostics import Diagnostic, InputError, Place, has_errors
from cardc.compiler.diagnostics.spelling import closest
from cardc.compiler.emit.sheets.assets import font_folders
from cardc.compiler.emit.sheets.canvas import Canvas, Easel, Styled, Typeface
from cardc.compiler.emit.sheets.colors import WHITE
from cardc.compiler.emit.sheets.faces import Face
from cardc.compiler.emit.sheets.fitting import fit
from cardc.compiler.emit.sheets.fonts import FontLibrary, Style, font_library
from cardc.compiler.emit.sheets.templating import OwnTemplate, built_in
from cardc.compiler.emit.sheets.theme import TEXT_FONT, TITLE_FONT, TYPE_COLORS, Theme, read_theme
from cardc.compiler.emit.sheets.typesetter import Drawing
from cardc.compiler.games.looks import Size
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
        self.card_set = card_set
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
        home = card_set.game.theme.get("template")
        self._easel = Easel(
            theme,
            self.size,
            finish.bleed,
            finish.low_ink,
            self.fonts,
            {role: self._typeface(theme, role) for role in theme.fonts},
            lru_cache(maxsize=256)(partial(fit, fonts=self.fonts)),
            home.folder if home else card_set.folder,
        )
        scale = self._easel.scale
        looks = ("paper", "ink", "border", "accent", "frame")
        self._variables = {
            "width": round(self.size.width / scale, 4),
            "height": round(self.size.height / scale, 4),
            "bleed": round(finish.bleed / scale, 4),
            "low_ink": finish.low_ink,
            "game": card_set.game.title,
            "set": SimpleNamespace(name=card_set.title, count=len(card_set.cards)),
            "theme": SimpleNamespace(**{name: getattr(theme, name) for name in looks}),
        }

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return list(self._found.values())

    @property
    def failed(self) -> bool:
        return has_errors(self._found.values())

    def report(self, *diagnostics: Diagnostic) -> None:
        # A mistake in the template or the theme is met on every card, and told once.
        for found in diagnostics:
            self._found.setdefault((found.place, found.message), found)

    def front(self, face: Face) -> Drawing:
        drawing, problems = self.draw("card", face, {}, self._template)
        self.report(*problems)
        return drawing

    def back(self) -> Drawing:
        art, theme = self.theme.back, self.theme
        color = next(iter(theme.colors.values()), TYPE_COLORS[0])
        face = replace(self.blank("the card back"), color=color, art=art)
        emblem = next((icon for icon in ("points", *theme.icons) if icon in theme.icons), "star")
        drawing, problems = self.draw("back", face, {"has_art": bool(art), "emblem": emblem})
        self.report(*problems)
        return drawing

    def blank(self, name: str) -> Face:
        """A face for a card that the designer did not write."""
        return Face(name, "", Place(str(self.card_set.folder)), self.theme.accent, "emblems")

    def draw(
        self, template: str, face: Face, more: Mapping[str, Any], own: OwnTemplate | None = None
    ) -> tuple[Drawing, list[Diagnostic]]:
        """A drawing by `own`, or else by a built-in template, and its unreported problems."""
        canvas = Canvas(self._easel, face)
        variables = {**self._variables, **canvas.functions(), "card": _seen(face), **more}
        try:
            if own:
                shapes, lettering = own.render(variables, face.name)
                canvas.find_fonts(lettering)
            else:
                shapes = built_in(template).render(variables)
        except InputError as error:
            return canvas.finish(""), list(error.diagnostics)
        return canvas.finish(shapes), canvas.warnings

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


def _seen(face: Face) -> SimpleNamespace:
    """The card as a template sees it: words and numbers, and no paths."""
    return SimpleNamespace(
        name=face.name,
        type=face.type,
        tags=face.tags,
        stats=dict(face.stats),
        badges=face.badges,
        text=Styled(face.text),
        flavor=Styled([((line, "flavor"),) for line in face.flavor.splitlines()]),
        artist=face.artist,
        rarity=face.rarity,
        extras=dict(face.extras),
        number=face.number,
        color=face.color,
    )
