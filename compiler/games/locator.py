"""Finds where each key and value stands in valid TOML, which `tomllib` does not tell."""

import re
import tomllib
from typing import NamedTuple

KeyPath = tuple[str | int, ...]

STRING = (
    r'"""(?:\\[\s\S]|[^\\])*?"{3,5}'
    r"|'''[\s\S]*?'{3,5}"
    r'|"(?:\\.|[^"\\\n])*"'
    r"|'[^'\n]*'"
)
_BLANK = re.compile(r"(?:\s+|#.*)*")
_KEY = re.compile(rf"{STRING}|[\w-]+")
_SCALAR = re.compile(rf"{STRING}|[^,\]}}#\n]*[^,\]}}#\s]")


class Span(NamedTuple):
    start: int
    end: int


class Locator:
    """The spans of a document's keys and values. A table's value is its key."""

    def __init__(self, text: str) -> None:
        self.keys: dict[KeyPath, Span] = {}
        self.values: dict[KeyPath, Span] = {}
        self._text = text
        self._at = 0
        table: KeyPath = ()
        while self._next():
            if self._take("["):
                self._take("[")
                table = self._key(())
                self._take("]")
                self._take("]")
            else:
                self._pair(table)

    def _next(self) -> str:
        """The next character that is not in a blank or a comment, or nothing at the end."""
        self._match(_BLANK)
        return self._text[self._at : self._at + 1]

    def _take(self, mark: str) -> bool:
        found = self._next() == mark
        self._at += found
        return found

    def _match(self, pattern: re.Pattern[str]) -> Span:
        match = pattern.match(self._text, self._at)
        assert match, "tomllib has accepted this text"
        self._at = match.end()
        return Span(*match.span())

    def _key(self, path: KeyPath) -> KeyPath:
        while True:
            self._next()
            span = self._match(_KEY)
            key = self._text[span.start : span.end]
            if key[0] in "\"'":
                key = tomllib.loads(f"key = {key}")["key"]
                span = Span(span.start + 1, span.end - 1)
            path = (*path, key)
            self.keys.setdefault(path, span)
            if not self._take("."):
                self.keys[path] = span
                return path

    def _pair(self, table: KeyPath) -> None:
        path = self._key(table)
        self._take("=")
        self._value(path)

    def _value(self, path: KeyPath) -> None:
        self._next()
        start = self._at
        if self._take("["):
            index = 0
            while not self._take("]"):
                self._value((*path, index))
                self._take(",")
                index += 1
        elif self._take("{"):
            while not self._take("}"):
                self._pair(path)
                self._take(",")
        else:
            self._match(_SCALAR)
        self.values[path] = Span(start, self._at)
