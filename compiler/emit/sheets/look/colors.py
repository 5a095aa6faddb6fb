"""Colours, always held as `#rrggbb`."""

import colorsys
import re
from functools import lru_cache

WHITE = "#ffffff"

#: Softer than the screen colours of the same names, which print badly.
NAMED = {
    "red": "#c8402f",
    "orange": "#e5832b",
    "yellow": "#f3c73f",
    "gold": "#d9a62e",
    "green": "#4d9150",
    "teal": "#27878a",
    "blue": "#3f78b8",
    "navy": "#22345c",
    "purple": "#7851a3",
    "pink": "#e787ab",
    "brown": "#82573a",
    "grey": "#858a90",
    "gray": "#858a90",
    "silver": "#c3c8ce",
    "cream": "#fbf3dc",
    "black": "#26232b",
    "white": WHITE,
}

#: For the card types that the theme gives no colour, in the game's order.
TYPE_COLORS = ("#2f6f8f", "#b0472f", "#4f7d3f", "#74509b", "#c8922a", "#27807c", "#a84673")
_GOLDEN_TURN = 0.381966


def type_color(position: int, distinct: bool = True) -> str:
    """Past the chosen few they repeat, unless each must be `distinct`."""
    if position < len(TYPE_COLORS) or not distinct:
        return TYPE_COLORS[position % len(TYPE_COLORS)]
    shade = colorsys.hls_to_rgb(position * _GOLDEN_TURN % 1, (0.66, 0.27, 0.5)[position % 3], 0.45)
    return "#" + bytes(round(255 * channel) for channel in shade).hex()


@lru_cache(maxsize=256)
def parse_color(text: str) -> str | None:
    """The colour meant by a name, `#rgb` or `#rrggbb`, with or without its `#`."""
    text = text.strip().lower()
    if digits := re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", text):
        return "#" + (digits[1] if len(digits[1]) == 6 else "".join(2 * d for d in digits[1]))
    return NAMED.get(text)


@lru_cache(maxsize=4096)
def mix(color: str, other: str, share: float) -> str:
    """`color` moved towards `other` by a share from 0 to 1."""
    share = min(1, max(0, share))
    pairs = zip(_channels(color), _channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def lighter(color: str, share: float) -> str:
    return mix(color, WHITE, share)


@lru_cache(maxsize=4096)
def darker(color: str, share: float) -> str:
    """Richer as well as darker: mixed with plain black, yellow would turn olive, not brown."""
    share, channels = min(1, max(0, share)), _channels(color)
    top = max(1, *channels)
    return (
        "#"
        + bytes(round(top * (1 - share) * (c / top) ** (1 + 1.5 * share)) for c in channels).hex()
    )


@lru_cache(maxsize=256)
def readable_on(color: str) -> str:
    """White or a near black, whichever reads better on `color`."""
    red, green, blue = _channels(color)
    return darker(color, 0.85) if 0.299 * red + 0.587 * green + 0.114 * blue > 145 else WHITE


def _channels(color: str) -> bytes:
    parsed = parse_color(color) if color else WHITE  # A template's blank cell.
    if parsed is None:
        raise ValueError(f'"{color}" is not a colour')
    return bytes.fromhex(parsed[1:])
