"""Writing Python text: literals, names, and lines of a readable length."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator

WIDTH = 100
INDENT = "    "

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[()\[\]{}]|, | (?:for|if|and|or) ')
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')


def _escaped(text: str) -> str:
    return "".join(
        "\\" + c if c in '"\\' else c if c.isprintable() else ascii(c)[1:-1] for c in text
    )


def literal(value: object) -> str:
    """The only way in which a designer's text reaches the code, docstrings aside."""
    if isinstance(value, str):
        return f'"{_escaped(value)}"'
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(literal, value))}{',' * (len(value) == 1)})"
    return repr(value)


def docstring(text: str, depth: int) -> list[str]:
    # A lone quote cannot end a docstring, and reads better bare.
    safe = '"'.join(map(_escaped, text.split('"')))
    safe = re.sub(r'"(?="|$)|^"', r'\\"', safe)
    room = WIDTH - len(INDENT) * depth
    if _width(safe) + 6 <= room:
        return [f'"""{safe}"""']
    room = (room - 3) * len(safe) // _width(safe)
    first, *others = textwrap.wrap(safe, room, break_long_words=False, break_on_hyphens=False)
    return [f'"""{first}', *others, '"""']


def call(function: str, *arguments: str, **named: str | None) -> str:
    given = [*arguments, *(f"{name}={value}" for name, value in named.items() if value)]
    return f"{function}({', '.join(given)})"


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


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def wrapped(code: str, depth: int, bracketed: bool = False) -> list[str]:
    """One statement, broken at its outermost brackets until it fits."""
    if len(INDENT) * depth + _width(code) <= WIDTH:
        return [INDENT * depth + code]
    groups, breaks = _structure(code)
    if bracketed and (pieces := _pieces(code, breaks)):
        return [line for piece in pieces for line in wrapped(piece, depth, True)]
    statement = re.match(r"(?:(?:el)?if|return|\w+ \+?=) ", code)
    if not bracketed and statement and any(code[at] == " " for at in breaks):
        closing = ":" * code.endswith(":")
        inner = code[statement.end() : len(code) - len(closing)]
        return _enclosed(f"{statement[0]}(", inner, f"){closing}", depth)
    start, end = max(groups, key=lambda group: group[1] - group[0], default=(0, 0))
    if end - start > 1:
        return _enclosed(code[: start + 1], code[start + 1 : end], code[end:], depth)
    if text := _STRING.search(code):
        parts = _parts(text[0], WIDTH - len(INDENT) * (depth + 1))
        inner_lines = [INDENT * (depth + 1) + part for part in parts]
        before, after = code[: text.start()], code[text.end() :]
        return [f"{INDENT * depth}{before}(", *inner_lines, f"{INDENT * depth}){after}"]
    return [INDENT * depth + code]


def _enclosed(head: str, inner: str, tail: str, depth: int) -> list[str]:
    lines = wrapped(inner, depth + 1, True)
    return [INDENT * depth + head, *lines, *_tail(tail, depth)]


def _tail(tail: str, depth: int) -> list[str]:
    """What follows a closing bracket, which may have long brackets of its own."""
    first, *others = wrapped(f"_{tail[1:]}", depth)
    return [first.replace("_", tail[0], 1), *others]


def _structure(code: str) -> tuple[list[tuple[int, int]], list[int]]:
    """The outermost pairs of brackets, and the places outside them where a line can break."""
    groups, breaks, opened = [], [], []
    for token in _TOKEN.finditer(code):
        if token[0] in "([{":
            opened.append(token.start())
        elif token[0] in ")]}":
            start = opened.pop()
            if not opened:
                groups.append((start, token.start()))
        elif not opened and token[0][0] != '"':
            breaks.append(token.start())
    return groups, breaks


def _pieces(code: str, breaks: list[int]) -> list[str]:
    """Split at the loosest kind of break that there is."""
    for kinds in ((", ",), (" for ", " if "), (" or ",), (" and ",)):
        if cuts := [at for at in breaks if code.startswith(kinds, at)]:
            ends = zip([0, *cuts], [*cuts, len(code)], strict=True)
            pieces = [code[start:end].strip(", ") for start, end in ends]
            if kinds == (", ",):
                return [f"{piece}," for piece in pieces]
            return [*pieces[:-1], pieces[-1] + "," * code.endswith(",")]
    return []


def _parts(string: str, room: int) -> Iterator[str]:
    """A string literal as several, which Python joins again."""
    part = ""
    for word in re.findall(r"(?:\\U.{8}|\\u.{4}|\\x..|\\.|[^ \\]){1,20} ?| ", string[1:-1]):
        if part and _width(part + word) + 2 > room:
            yield f'"{part}"'
            part = ""
        part += word
    yield f'"{part}"'
