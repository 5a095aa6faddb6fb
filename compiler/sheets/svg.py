"""Reading SVG that a designer wrote, before Typst sees it."""

from xml.parsers import expat

NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'


class OutsideLink(Exception):
    """The SVG shows another file, which will not be read."""

    def __init__(self, target: str, line: int) -> None:
        super().__init__(target)
        self.target, self.line = target, line


def read_svg(svg: bytes | str) -> str:
    """The words of its `<text>` elements. Raises `OutsideLink`, or `ExpatError` if it is broken."""
    parser = expat.ParserCreate(namespace_separator=" ")
    open_tags: list[str] = []
    words: list[str] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        open_tags.append(tag.rpartition(" ")[2])
        for name, target in attributes.items():
            shows = name.rpartition(" ")[2] == "href" and open_tags[-1] != "a"
            if shows and not target.startswith(("#", "data:")):
                raise OutsideLink(target, parser.CurrentLineNumber)

    def text(characters: str) -> None:
        if "text" in open_tags:
            words.append(characters)

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _tag: open_tags.pop()
    parser.CharacterDataHandler = text
    parser.Parse(svg, True)
    return "".join(words)
