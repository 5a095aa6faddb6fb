"""Reading SVG that a designer wrote, before Typst sees it."""

import re
from typing import NamedTuple
from xml.parsers import expat

NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'


_FAMILY = re.compile(r"""font-family\s*:\s*['"]?([^'",;}]+)""")


class Lettering(NamedTuple):
    """The words that an SVG sets by itself, and the fonts that it asks for first."""

    words: str = ""
    families: tuple[str, ...] = ()


class OutsideLink(Exception):
    """The SVG shows another file, which will not be read."""

    def __init__(self, target: str, line: int) -> None:
        super().__init__(target)
        self.target, self.line = target, line


def read_svg(svg: bytes | str) -> Lettering:
    """Raises `OutsideLink`, or `ExpatError` if it is broken."""
    parser = expat.ParserCreate(namespace_separator=" ")
    open_tags: list[str] = []
    words: list[str] = []
    styles: list[str] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        open_tags.append(tag.rpartition(" ")[2])
        for name, target in attributes.items():
            if name in ("style", "font-family"):
                styles.append(f";{name}:{target};")
            shows = name.rpartition(" ")[2] == "href" and open_tags[-1] != "a"
            if shows and not target.startswith(("#", "data:")):
                raise OutsideLink(target, parser.CurrentLineNumber)

    def text(characters: str) -> None:
        if "text" in open_tags:
            words.append(characters)
        elif "style" in open_tags:
            styles.append(characters)

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _tag: open_tags.pop()
    parser.CharacterDataHandler = text
    parser.Parse(svg, True)
    return Lettering(" ".join("".join(words).split()), tuple(_FAMILY.findall("".join(styles))))
