"""Wiki markup to plain lines that still know where each word was typed."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from cardc.compiler.diagnostics import Place
from cardc.compiler.files.records import Text
from cardc.compiler.files.text import CONTROL_CHARACTER, normalize
from cardc.compiler.sources.numbers import shifted

_BREAKS = {"br", "p", "div", "hr", "li", "ul", "ol", "dd", "dt", "center", "blockquote"}
_STRUCK = {"s", "strike", "del"}
_SHIFTS = {"sup": 1, "sub": -1}
_ESCAPES = {"{{!}}": "|", "{{=}}": "="}
# The parser leaves quote marks, and tags that are never closed, in the text.
_TOKEN = re.compile(
    r"(?P<newline></?br\b[^<>]*>|</?p>|\n[^\S\n]*\n)|(?P<space>\s)"
    r"|(?P<style>'{5}|'{2,3}(?!')|</?(?:[biu]|big|small|font|span|center|div)\b[^<>]*>)"
    r"|[^\s'<]+(?: [^\s'<]+)*|.",
    re.IGNORECASE,
)
#: Text and its index in the page. The text None ends a line.
_Piece = tuple[str | None, int]


class Page:
    def __init__(self, file: str, text: str) -> None:
        self.file, self.text = file, text
        self._lines = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines[:-1])]

    def place(self, index: int, length: int = 0) -> Place:
        row = bisect_right(self._starts, index) - 1
        column, line = index - self._starts[row], self._lines[row]
        return Place(self.file, row + 1, column + 1, min(length, len(line) - column), line)

    def lines(self, code: Wikicode, index: int) -> list[Text]:
        """What a reader of the wiki sees, for markup that starts at `index`."""
        lines: list[Text] = []
        value, space, follows = "", "", -1
        starts: list[tuple[int, int]] = []
        for text, at in (*_pieces(code, index), (None, index)):
            if text is None:
                if value:
                    later = tuple((start, self.place(at)) for start, at in starts[1:])
                    lines.append(Text(value, self.place(starts[0][1], len(value)), later))
                value, space, follows, starts = "", "", -1, []
            elif text.isspace():
                space = " " if value else ""
            elif text:
                value += space
                if at != follows + len(space) or not starts or self.text[at - 1] == "\n":
                    starts.append((len(value), at))
                value, space, follows = value + text, "", at + len(text)
        return lines


def _pieces(code: Wikicode, index: int) -> Iterator[_Piece]:
    for node in code.nodes:
        typed = str(node)
        match node:
            case nodes.Comment():
                pass
            case nodes.HTMLEntity():
                letter = normalize(node.normalize()).encode(errors="replace").decode()
                yield CONTROL_CHARACTER.sub(" ", letter), index
            case nodes.Wikilink() if not re.match(r"\s*(file|image):", str(node.title), re.I):
                label = node.text or node.title
                yield from _pieces(label, index + typed.rindex(str(label)))
            case nodes.ExternalLink() if node.title:
                yield from _pieces(node.title, index + typed.rindex(str(node.title)))
            case nodes.Tag() if shift := _SHIFTS.get(str(node.tag).strip().lower()):
                inner = "".join(text or " " for text, _ in _pieces(node.contents, index))
                yield shifted(inner, shift), index
            case nodes.Tag() if (tag := str(node.tag).strip().lower()) not in _STRUCK:
                edge: list[_Piece] = [(None, index)] if tag in _BREAKS else []
                yield from edge
                if node.contents:
                    start = typed.rindex(str(node.contents), 0, typed.rindex("<"))
                    yield from _pieces(node.contents, index + start)
                yield from edge
            case _:
                # Markup with no plain form stays as typed, for the designer to reword.
                yield from _words(_ESCAPES.get(typed, typed), index)
        index += len(typed)


def _words(text: str, index: int) -> Iterator[_Piece]:
    for token in _TOKEN.finditer(text):
        if token.lastgroup != "style":
            yield None if token.lastgroup == "newline" else token[0], index + token.start()
