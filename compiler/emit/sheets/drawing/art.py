"""A designer's picture files, made ready to embed: upright, cropped, and no finer than needed."""

import base64
import io
import warnings
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from xml.parsers import expat

import typst

from cardc.compiler.emit.sheets.drawing.svg import NAMESPACES, Lettering, OutsideLink, read_svg
from cardc.compiler.emit.sheets.typesetter import rasterised, svg_problem
from cardc.compiler.games.looks import MM_PER_INCH, Size

if TYPE_CHECKING:
    from PIL.Image import Image as Photo

FINEST_DPI, COARSEST_DPI = 450, 150
MOST_BYTES = 100_000_000
#: Above a 61-megapixel camera's.
MOST_PIXELS = 64_000_000
#: What each EXIF orientation asks for.
_UPRIGHT = {
    2: "FLIP_LEFT_RIGHT",
    3: "ROTATE_180",
    4: "FLIP_TOP_BOTTOM",
    5: "TRANSPOSE",
    6: "ROTATE_270",
    7: "TRANSVERSE",
    8: "ROTATE_90",
}
_ORIENTATION_TAG = 0x0112


class BrokenArt(Exception):
    """Its text finishes the sentence `"brie.png" ...`."""


class Art(NamedTuple):
    #: A `data:` address, so that Typst opens no file.
    address: str
    #: How fine it is at the size asked for. A drawing has no such limit.
    dpi: float | None = None
    lettering: Lettering = Lettering()

    def element(self, x: float, y: float, width: float, height: float, crop: bool) -> str:
        return (
            f'<image x="{x}" y="{y}" width="{width}" height="{height}" href="{self.address}" '
            f'preserveAspectRatio="xMidYMid {"slice" if crop else "meet"}"/>'
        )


def load_art(path: Path, size: Size, crop: bool = True) -> Art:
    """The picture to fill a box of this size, or without `crop` to lie inside it."""
    try:
        status = path.stat()
        if status.st_size > MOST_BYTES:
            raise BrokenArt(f"is larger than {MOST_BYTES // 1_000_000} MB")
        return _load(path, size, crop, (status.st_mtime_ns, status.st_size))
    except OSError as error:
        raise BrokenArt(f"cannot be read: {error.strerror}") from None


@lru_cache(maxsize=32)
def as_pixels(art: Art, size: Size, crop: bool, fonts: typst.Fonts) -> Art:
    """For a drawing with text, which Typst leaves out of a PDF when one SVG is inside another."""
    view = f"0 0 {size.width} {size.height}"
    svg = f'<svg {NAMESPACES} viewBox="{view}">{art.element(0, 0, *size, crop)}</svg>'
    return Art(_address("png", rasterised(svg, size, fonts, FINEST_DPI)))


@lru_cache(maxsize=32)
def _load(path: Path, size: Size, crop: bool, _version: object) -> Art:
    data = path.read_bytes()
    return _drawing(data) if path.suffix.lower() == ".svg" else _photo(data, size, crop)


def _drawing(data: bytes) -> Art:
    try:
        lettering = read_svg(data)
    except OutsideLink as link:
        raise BrokenArt(f'links to "{link.target}"; embed that picture in it instead') from None
    except expat.ExpatError as error:
        reason = expat.ErrorString(error.code)
        raise BrokenArt(f"is damaged, or is not SVG: {reason} on line {error.lineno}") from None
    except (LookupError, ValueError):
        raise BrokenArt("must be saved as UTF-8") from None
    # Inside a card, a drawing that Typst cannot read would be left out in silence.
    if problem := svg_problem(data):
        raise BrokenArt(f"cannot be drawn: {problem}")
    return Art(_address("svg+xml", data), lettering=lettering)


def _photo(data: bytes, size: Size, crop: bool) -> Art:
    from PIL import Image, ImageOps

    finest = [max(1, round(side / MM_PER_INCH * FINEST_DPI)) for side in size]
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
            if opened.width * opened.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            opened.draft(None, (max(finest), max(finest)))
            opened.load()
            image: Image.Image = opened
            step = min(image.size) // (2 * max(finest))
            if step > 1 and image.width * image.height > MOST_PIXELS // 4:
                # Before any copy is made of it at its full size.
                smaller = (image.width // step, image.height // step)
                image = image.resize(smaller, Image.Resampling.BOX)
            turn = _UPRIGHT.get(_orientation(opened))
    except Image.DecompressionBombError:
        limit = f"{MOST_PIXELS // 1_000_000} million"
        raise BrokenArt(f"has too many pixels, more than {limit}; save a smaller copy") from None
    except (OSError, SyntaxError, ValueError):
        raise BrokenArt("is damaged, or is not really a PNG or JPEG picture") from None
    if turn:
        image = image.transpose(Image.Transpose[turn])
    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA") else None
    if image.mode.startswith("I"):
        # Converting 16-bit greys would clip them to white.
        image = image.point(lambda level: level / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    across, down = image.width / size.width, image.height / size.height
    dpi = (min(across, down) if crop else max(across, down)) * MM_PER_INCH
    width, height = (max(1, round(side * min(1, dpi / FINEST_DPI))) for side in finest)
    resize = ImageOps.fit if crop else ImageOps.contain
    image = resize(image, (width, height), Image.Resampling.LANCZOS)
    kind = "png" if opened.format == "PNG" else "jpeg"
    saved = io.BytesIO()
    image.save(saved, kind, quality=92, compress_level=1, icc_profile=profile)
    return Art(_address(kind, saved.getvalue()), dpi)


def _orientation(photo: "Photo") -> int:
    """Pillow's `exif_transpose` writes all the tags back, and fails on any that is mistyped."""
    try:
        return int(photo.getexif().get(_ORIENTATION_TAG, 1))
    except Exception:  # Its reader raises many kinds for damaged tags, and none harms the picture.
        return 1


def _address(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
