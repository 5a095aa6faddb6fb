"""What is printed on a card, as plain records."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cardc.compiler.diagnostics import Place
from cardc.compiler.emit.sheets.assets import Asset

#: Text with its style: one of the wording's, or "flavor", or "icon" for the name of an icon.
Span = tuple[str, str]
Paragraph = tuple[Span, ...]


class Badge(NamedTuple):
    """One stat, as the card shows it."""

    name: str
    #: Its number, after its prefix if it has one.
    value: str
    color: str
    #: The name by which the theme knows its icon, or "".
    icon: str = ""


@dataclass(frozen=True)
class Face:
    name: str
    type: str
    place: Place
    color: str
    #: The style of the picture that is drawn if it has no art.
    picture: str
    art: Asset | None = None
    stats: Mapping[str, int] = field(default_factory=dict)
    badges: tuple[Badge, ...] = ()
    tags: tuple[str, ...] = ()
    text: tuple[Paragraph, ...] = ()
    flavor: str = ""
    artist: str = ""
    rarity: str = ""
    extras: Mapping[str, str] = field(default_factory=dict)
    #: Its position in its set, from 1, or 0 for a card of a game that the set extends.
    number: int = 0
