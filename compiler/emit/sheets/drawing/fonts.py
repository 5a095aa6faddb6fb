"""Which font prints each character, and how wide words are in it."""

import unicodedata
from functools import lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import typst
import uharfbuzz  # type: ignore[import-untyped]

from cardc.compiler.emit.sheets.look.theme import TEXT_FONT

_PACKAGES = (
    "font_source_sans_pro",
    "font_source_serif_pro",
    "font_fredoka_one",
    "font_fjallaone",
    "font_amatic_sc",
)
#: Bundled families that are too ornate to stand in for another.
_DISPLAY = ("Amatic SC", "Fjalla One", "Fredoka One")
#: Installed families to try first for other scripts, by the start of their names.
_PREFERRED = ("Noto Sans", "Segoe UI", "PingFang", "Arial", "DejaVu Sans")


class Style(NamedTuple):
    family: str
    bold: bool = False
    italic: bool = False


class Measure(NamedTuple):
    #: In ems.
    width: float
    #: The other families that it needs, each after its rank.
    borrowed: frozenset[tuple[int, str]]
    #: The characters that no font has.
    missing: str


class FontLibrary:
    """The bundled fonts and a set's own.

    Installed fonts are looked at only when those fall short, since that is slow and makes the
    output depend on the machine.
    """

    def __init__(self, folders: tuple[Path, ...]) -> None:
        self._folders = [*map(str, folders), *_bundled_folders()]
        self._may_widen = True
        self._variants: dict[str, list[typst.FontInfo]] = {}
        self._opened: dict[Style, Any] = {}
        #: The fonts as Typst takes them.
        self.book = self._scan(installed=False)
        self.measure = lru_cache(maxsize=100_000)(self._measure)
        self._source = lru_cache(maxsize=None)(self._find_source)

    def family(self, typed: str) -> str | None:
        """The true name of a family, whatever the case in which it was typed."""
        for family in self._variants:
            if family.casefold() == typed.strip().casefold():
                return family
        return self.family(typed) if self._widen() else None

    def families(self) -> list[str]:
        return list(self._variants)

    def cap_height(self, family: str) -> float:
        """In ems, or 0 for a font with no Latin letters."""
        font = self._open(Style(family))
        glyph = font.get_nominal_glyph(ord("H"))
        extents = font.get_glyph_extents(glyph) if glyph else None
        return float(extents.y_bearing / font.scale[1]) if extents else 0

    def slants(self, style: Style, text: str) -> bool:
        """Whether `text` loses nothing in italic: many italics lack Greek, or Arabic."""
        upright = style._replace(italic=False)
        return text.isascii() or all(
            self._source(style, character) == self._source(upright, character) for character in text
        )

    def _measure(self, style: Style, text: str) -> Measure:
        width, borrowed, missing = 0.0, set(), ""
        for source, characters in groupby(text, lambda character: self._source(style, character)):
            part = "".join(characters)
            font = self._open(style._replace(family=source[1]) if source else style)
            buffer = uharfbuzz.Buffer()
            buffer.add_str(part)
            buffer.guess_segment_properties()
            uharfbuzz.shape(font, buffer)
            width += sum([glyph.x_advance for glyph in buffer.glyph_positions]) / font.scale[0]
            if source is None:
                missing += part
            elif source[1] != style.family:
                borrowed.add(source)
        return Measure(width, frozenset(borrowed), missing)

    def _find_source(self, style: Style, character: str) -> tuple[int, str] | None:
        if self._open(style).get_nominal_glyph(ord(character)) or _is_invisible(character):
            return (0, style.family)
        for rank, family in enumerate(self._variants):
            if family in _DISPLAY:
                continue
            if self._open(style._replace(family=family)).get_nominal_glyph(ord(character)):
                return (rank, family)
        return self._find_source(style, character) if self._widen() else None

    def _widen(self) -> bool:
        if not self._may_widen:
            return False
        self.book = self._scan(installed=True)
        self._may_widen = False
        return True

    def _scan(self, installed: bool) -> typst.Fonts:
        book = typst.Fonts(installed, False, self._folders)
        found: dict[str, list[typst.FontInfo]] = {}
        for font in book.fonts():
            # A "last resort" font has a box for every character.
            if font.path and "lastresort" not in font.family.replace(" ", "").lower():
                found.setdefault(font.family, []).append(font)
        ranked = sorted(found, key=lambda family: (family != TEXT_FONT, _rank(family)))
        self._variants = self._variants | {family: found[family] for family in ranked}
        return book

    def _open(self, style: Style) -> Any:
        """The variant that Typst will choose: by slant, then width, then weight."""
        if style not in self._opened:
            weight = 700 if style.bold else 400
            best = min(
                self._variants[style.family],
                key=lambda font: (
                    (font.style != "normal") != style.italic,
                    abs(font.stretch - 1),
                    abs(font.weight - weight),
                ),
            )
            blob = uharfbuzz.Blob.from_file_path(best.path)
            font = uharfbuzz.Font(uharfbuzz.Face(blob, best.index))
            font.set_variations({"wght": weight})
            self._opened[style] = font
        return self._opened[style]


def font_library(folders: tuple[Path, ...]) -> FontLibrary:
    """A library for these folders, kept until a file in them changes."""
    files = [path for folder in folders for path in sorted(folder.rglob("*")) if path.is_file()]
    return _kept_library(folders, tuple((path, path.stat().st_mtime_ns) for path in files))


@lru_cache(maxsize=4)
def _kept_library(folders: tuple[Path, ...], _versions: object) -> FontLibrary:
    return FontLibrary(folders)


def _bundled_folders() -> list[str]:
    specs = [find_spec(package) for package in _PACKAGES]
    return [str(Path(spec.origin).parent) for spec in specs if spec and spec.origin]


def _rank(family: str) -> tuple[int, str]:
    ranks = (rank for rank, start in enumerate(_PREFERRED) if family.startswith(start))
    return next(ranks, len(_PREFERRED)), family


def _is_invisible(character: str) -> bool:
    """Joiners, direction marks and variation selectors need no glyph."""
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"
