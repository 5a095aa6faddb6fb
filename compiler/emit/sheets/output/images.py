"""One picture for each card."""

import struct
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Literal

from cardc.compiler.emit.sheets.drawing.painter import Painter
from cardc.compiler.emit.sheets.output.pdf import batched
from cardc.compiler.emit.sheets.typesetter import Page, typeset
from cardc.compiler.games.looks import MM_PER_INCH

PRINT_DPI = 300

_AT_ONCE = 12
#: Part of the spelling of Persian words, and of emoji.
_JOINERS = "\u200c\u200d"
#: The signature and the IHDR chunk, after which a PNG's resolution may stand.
_PNG_HEADER = 33


def images(
    painter: Painter, pages: Iterable[Page], kind: Literal["png", "svg"], dpi: float
) -> Iterator[bytes]:
    for batch in batched(pages, _AT_ONCE):
        for image in typeset(batch, painter.fonts.book, kind, painter.card_set.title, dpi):
            yield _tagged(image, dpi) if kind == "png" else image


def file_stems(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """A file name for each, safe on every system, and distinct even where case is ignored."""
    from pathvalidate import sanitize_filename

    used, stems = set(map(_compared, taken)), []
    numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(1))
    for name in names:
        dashed = "".join(map(_shown, "-".join(name.replace(".", " ").split())))
        safe = sanitize_filename(dashed, replacement_text="-", platform="universal", max_len=100)
        safe = safe.strip("-") or "card"
        # Trimming can uncover a name that Windows reserves: "CON?".
        safe = sanitize_filename(safe, platform="universal")
        choices = (f"{safe}-{n}" if n > 1 else safe for n in numbers[_compared(safe)])
        stems.append(next(stem for stem in choices if _compared(stem) not in used))
        used.add(_compared(stems[-1]))
    return stems


def _shown(character: str) -> str:
    """A terminal would obey an escape, and a direction mark would disguise the file's ending."""
    kind = unicodedata.category(character)
    if kind == "Cf" and character not in _JOINERS:
        return ""
    return "-" if kind in ("Cc", "Cs") else character


def _compared(stem: str) -> str:
    return unicodedata.normalize("NFKD", stem.upper().casefold())


def _tagged(png: bytes, dpi: float) -> bytes:
    """With its resolution. Pillow could add that only by compressing the picture again."""
    per_metre = round(dpi / MM_PER_INCH * 1000)
    body = b"pHYs" + struct.pack(">IIB", per_metre, per_metre, 1)
    chunk = struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    return png[:_PNG_HEADER] + chunk + png[_PNG_HEADER:]
