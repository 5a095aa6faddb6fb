"""Writing Python text: literals, names, and lines of a readable length."""

import re
import textwrap
import unicodedata
from collections.abc import Sequence

WIDTH = 100
INDENT = "    "
_NEVER_BROKEN = 40
#: A long string is written in pieces, which end at spaces where they can.
_LONGEST_PIECE = 70
_PIECE = re.compile(rf".{{1,{_LONGEST_PIECE - 1}}}(?:\s|\Z)|.{{{_LONGEST_PIECE}}}", re.DOTALL)


class Parted(str):
    """Code that remembers its parts, so that each can have a line if it is too long for one."""

    opening: str
    parts: Sequence[str]
    closing: str
    #: What ends each part's line.
    ending: str


def parted(whole: str, opening: str, parts: Sequence[str], closing: str, ending: str = "") -> str:
    if len(whole) < _NEVER_BROKEN:
        return whole
    code = Parted(whole)
    code.opening, code.parts, code.closing, code.ending = opening, parts, closing, ending
    return code


def bracketed(opening: str, items: Sequence[str], closing: str) -> str:
    return parted(f"{opening}{', '.join(items)}{closing}", opening, items, closing, ",")


def around(before: str, code: str, after: str = "") -> str:
    """With its parts still known."""
    whole = before + code + after
    if not isinstance(code, Parted):
        return whole
    return parted(whole, before + code.opening, code.parts, code.closing + after, code.ending)


def without(before: str, code: str, after: str = "") -> str:
    """Undoes `around`."""
    whole = code.removeprefix(before).removesuffix(after)
    if not isinstance(code, Parted):
        return whole
    opening, closing = code.opening.removeprefix(before), code.closing.removesuffix(after)
    return parted(whole, opening, code.parts, closing, code.ending)


def wrapped(code: str, depth: int, ending: str = "") -> list[str]:
    """One statement, as lines."""
    margin = INDENT * depth
    if len(margin) + len(code) + len(ending) <= WIDTH or not isinstance(code, Parted):
        return [margin + code + ending]
    inner = [line for part in code.parts for line in wrapped(part, depth + 1, code.ending)]
    return [margin + code.opening, *inner, margin + code.closing + ending]


def _escaped(text: str) -> str:
    if text.isprintable():
        return text.replace("\\", "\\\\").replace('"', '\\"')
    return "".join(
        "\\" + c if c in '"\\' else c if c.isprintable() else ascii(c)[1:-1] for c in text
    )


def literal(value: object) -> str:
    """The only way in which a designer's text reaches the code, docstrings aside."""
    if isinstance(value, str):
        whole = f'"{_escaped(value)}"'
        pieces = _PIECE.findall(value) if len(value) > _LONGEST_PIECE else ()
        return parted(whole, "(", list(map(literal, pieces)), ")") if pieces else whole
    if isinstance(value, dict):
        return bracketed("{", [f"{literal(k)}: {literal(v)}" for k, v in value.items()], "}")
    if isinstance(value, list):
        return bracketed("[", list(map(literal, value)), "]")
    if isinstance(value, tuple):
        return tupled(list(map(literal, value)))
    return repr(value)


def tupled(items: Sequence[str]) -> str:
    whole = f"({', '.join(items)}{',' * (len(items) == 1)})"
    return parted(whole, "(", items, ")", ",")


def docstring(text: str, depth: int) -> list[str]:
    # A lone quote cannot end a docstring, and reads better bare.
    safe = '"'.join(map(_escaped, text.split('"')))
    safe = re.sub(r'"(?="|$)|^"', r'\\"', safe)
    room = WIDTH - len(INDENT) * depth
    if len(safe) + 6 <= room:
        return [f'"""{safe}"""']
    first, *others = textwrap.wrap(safe, room - 3, break_long_words=False, break_on_hyphens=False)
    return [f'"""{first}', *others, '"""']


def call(function: str, *arguments: str, **named: str | None) -> str:
    given = [*arguments, *(around(f"{name}=", value) for name, value in named.items() if value)]
    return bracketed(f"{function}(", given, ")")


def identifier_words(text: str) -> list[str]:
    """The plain letters and digits of a name: `Époisses` has `Epoisses`."""
    plain = unicodedata.normalize("NFKD", text.replace("'", "").replace("’", ""))
    return re.findall(r"[A-Za-z0-9]+", plain.encode("ascii", "ignore").decode()[:40])


class Names:
    """Hands out each name once."""

    def __init__(self, *taken: str) -> None:
        self._taken = set(taken)
        self._counts: dict[str, int] = {}

    def new(self, wanted: str, joiner: str = "") -> str:
        name = wanted
        while name in self._taken:
            self._counts[wanted] = self._counts.get(wanted, 1) + 1
            name = f"{wanted}{joiner}{self._counts[wanted]}"
        self._taken.add(name)
        return name
