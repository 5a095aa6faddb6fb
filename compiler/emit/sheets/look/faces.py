"""What is printed on a card, as plain records."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cardc.compiler.diagnostics import Place
from cardc.compiler.emit.sheets.look.assets import Asset
from cardc.compiler.games.looks import Size

#: Text with its style: one of the wording's or "flavor", perhaps followed by "bold" and "italic".
#: An icon's name has the style "icon" if the theme adds it, and "sign" if the designer typed it.
Span = tuple[str, str]
Paragraph = tuple[Span, ...]
#: A new line within a paragraph.
BREAK: Span = ("\n", "break")


class Badge(NamedTuple):
    """One stat, or another short value, as the card shows it."""

    name: str
    #: As it was typed, or a number after its prefix.
    value: str
    color: str
    #: The name by which the theme knows its icon, or "".
    icon: str = ""


class Back(NamedTuple):
    """With nothing set, the game's name in its first colour."""

    art: Asset | None = None
    color: str = ""
    word: str = ""


class Contents(NamedTuple):
    """What goes in each place of a layout."""

    layout: str = "standard"
    title: str = ""
    type_line: str = ""
    #: By place: the corners, "strip", and "badges" for the rest.
    badges: Mapping[str, tuple[Badge, ...]] = {}
    text: tuple[Paragraph, ...] = ()
    footer: str = ""
    #: The picture and the badges make room for what the card holds.
    flexible: bool = False


@dataclass(frozen=True)
class Face:
    """Its repr goes into the digests of `printed.json`, so a new field must stay out of that."""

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
    #: The printed name, where that is not `name`.
    title: str | None = field(default=None, repr=False)
    #: The stats that are not numbers.
    words: Mapping[str, str] = field(default_factory=dict, repr=False)
    contents: Contents = field(default=Contents(), repr=False)
    #: Without one, the theme's.
    size: Size | None = field(default=None, repr=False)
    back: Back = field(default=Back(), repr=False)
    #: Its type has a layout of its own, which comes before the game's template.
    own_layout: bool = field(default=False, repr=False)
