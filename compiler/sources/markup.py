"""The markup in a cell: line breaks, bold, italics and the names of icons.

markdown-it pairs the stars. Of all that Markdown knows, only they are switched on, so that blanks
(`____`), sums and comparisons stay text. What comes out is text with flags, never code.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

_ANY = re.compile(r"[*<{\[\\\n]|%n|:\S+:")
# Not the \n of C:\new, nor the %n of "50%nitro".
_BREAK = re.compile(r"(?<!\\)(?:(?<!\b[A-Z]:)\\n|(?<!\d)%n|[%\\]n(?![a-z])|(?i:</?br ?/?>))")
_OURS = re.compile(
    r"""\\(?P<text>[*<{\[%:]|\\(?=n))
    | (?P<sum>_+ | (?<=[A-Za-z0-9)])\*++(?=[A-Za-z0-9(]) | (?<!\*)\*(?=/) | (?<=/)\*(?![^\W\d]|\*))
    | (?P<tag>(?i:</?(?:b|i|strong|em)>))
    | (?P<icon>(?<!\{)\{\w[^{}\n*<]{0,39}\} | \[\w[^\[\]\n*<]{0,39}\]
        | (?<![^\W\d]):[^\W\d][\w-]{0,39}:)""",
    re.VERBOSE,
)
_STYLES = {"b": "strong", "i": "em"}


class Piece(NamedTuple):
    #: "\n" by itself for a line break.
    text: str
    bold: bool = False
    italic: bool = False
    #: If it is written like an icon, the name within the brackets.
    icon: str = ""


def has_markup(text: str) -> bool:
    """False only for text that surely has none."""
    return _ANY.search(text) is not None


def read_markup(texts: Sequence[str]) -> list[list[Piece]]:
    """The pieces of each text. A tag may open in one and close in a later one."""
    tokens = [list(_tokens(text)) for text in texts]
    paired, waiting = set(), {"strong": list[object](), "em": list[object]()}
    for row, line in enumerate(tokens):
        for column, (kind, _, step) in enumerate(line):
            if step > 0:
                waiting[kind].append((row, column))
            elif step < 0 and waiting[kind]:
                paired |= {waiting[kind].pop(), (row, column)}
    depth = {"strong": 0, "em": 0}
    found: list[list[Piece]] = [[] for _ in texts]
    for row, line in enumerate(tokens):
        for column, (kind, text, step) in enumerate(line):
            if (row, column) in paired:
                depth[kind] += step
            elif text:
                icon = text[1:-1].strip() if kind == "icon" else ""
                found[row].append(Piece(text, depth["strong"] > 0, depth["em"] > 0, icon))
    return found


def plain(text: str) -> str:
    """Without bold and italics, and with real line breaks. Icons stay as they were typed."""
    return "".join(piece.text for piece in read_markup([text])[0]) if has_markup(text) else text


def _tokens(text: str) -> Iterator[tuple[str, str, int]]:
    """Each with its kind, and 1 or -1 if it opens or closes a style."""
    if not has_markup(text):
        yield "text", text, 0
        return
    (inline,) = _parser().parseInline(_BREAK.sub("\n", text))
    for token in inline.children or ():
        if token.type == "tag":
            name = token.content.strip("</>").lower()
            yield _STYLES.get(name, name), token.content, -1 if "/" in token.content else 1
        elif token.nesting:
            yield token.tag, token.markup, token.nesting
        else:
            yield from ((token.type, part, 0) for part in re.split("(\n)", token.content))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("zero").enable("emphasis")
    parser.inline.ruler.before("emphasis", "ours", _read_ours)
    return parser


def _read_ours(state: "StateInline", silent: bool) -> bool:
    match = _OURS.match(state.src, state.pos)
    if not match or not match.lastgroup:
        return False
    if not silent:
        kind = match.lastgroup
        state.push("text" if kind == "sum" else kind, "", 0).content = match[kind]
    state.pos = match.end()
    return True
