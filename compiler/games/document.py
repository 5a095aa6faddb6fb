"""A `game.toml` as a tree in which every key and value knows where it was typed."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from cardc.compiler.diagnostics import Diagnostic, InputError, Place
from cardc.compiler.files.records import Text
from cardc.compiler.games.locator import KeyPath, Locator, Span
from cardc.compiler.games.syntax import parse

_DEEPEST = 50


class Node(NamedTuple):
    #: A scalar, a list of nodes, or a dict of them. None stands for a value already reported.
    value: Any
    #: Its key as typed. The items of a list have the list's.
    name: str
    key_place: Place
    #: Of a text, without its quotes.
    place: Place
    folder: Path
    #: For a text: each of its lines that is not blank.
    lines: tuple[Text, ...] = ()

    @property
    def table(self) -> "dict[str, Node]":
        return self.value if isinstance(self.value, dict) else {}

    def node(self, key: str) -> "Node":
        """The entry for a key. One that is absent reads as switched off, at the table's place."""
        return self.table.get(key) or Node(False, key, self.key_place, self.key_place, self.folder)

    def get(self, key: str, default: Any = None) -> Any:
        """The value of a key that is neither absent, switched off nor wrong."""
        value = self.node(key).value
        return default if value is None or value is False else value

    def lacks(self, key: str) -> bool:
        """Whether a key is absent or switched off, as opposed to set or already reported."""
        return self.value is not None and self.node(key).value is False

    def entries(self, key: str) -> "dict[str, Node]":
        """The entries of an inner table, but for those that `= false` has removed."""
        inner = self.node(key).table
        return {name: node for name, node in inner.items() if node.value is not False}

    def items(self, key: str) -> "list[Node]":
        return [item for item in self.get(key, []) if item.value is not None]

    def plain(self) -> Any:
        """The value as tomllib gave it."""
        if isinstance(self.value, list):
            return [item.plain() for item in self.value]
        if isinstance(self.value, dict):
            return {node.name: node.plain() for node in self.value.values()}
        return self.value


def read_document(text: str, path: Path) -> Node:
    values, parsed = parse(text, str(path))
    return _Document(text, parsed, path).node(values, (), "", Span(0, 0))


class _Document:
    def __init__(self, typed: str, parsed: str, path: Path) -> None:
        self._text = parsed
        self._path = path
        self._lines = typed.split("\n")
        self._starts = [0, *(match.end() for match in re.finditer("\n", typed))]
        self._locator = Locator(parsed)

    def node(self, value: Any, path: KeyPath, name: str, outer: Span) -> Node:
        key = self._locator.keys.get(path, outer)
        span = self._locator.values.get(path, key)
        lines: tuple[Text, ...] = ()
        if len(path) > _DEEPEST:
            message = f"tables and lists can be nested {_DEEPEST} deep at most"
            raise InputError(Diagnostic("toml-syntax", message, self._place(key)))
        if isinstance(value, dict):
            value = {each: self.node(value[each], (*path, each), each, key) for each in value}
        elif isinstance(value, list):
            value = [self.node(item, (*path, at), name, key) for at, item in enumerate(value)]
        elif isinstance(value, str):
            if path in self._locator.values:
                quotes = 3 if self._text.startswith(('"""', "'''"), span.start) else 1
                span = Span(span.start + quotes, span.end - quotes)
            lines = tuple(self._text_lines(value, span))
        return Node(value, name, self._place(key), self._place(span), self._path.parent, lines)

    def _text_lines(self, value: str, span: Span) -> Iterator[Text]:
        at = span.start
        for line in filter(None, map(str.strip, value.split("\n"))):
            escaped = line.replace('"', '\\"')
            if (start := self._text.find(line, at, span.end)) >= 0:
                at = start + len(line)
                yield Text(line, self._place(Span(start, at)))
            elif (start := self._text.find(escaped, at, span.end)) >= 0:
                at = start + len(escaped)
                # Each backslash moves the rest of the text one column on.
                quotes = [index for index, mark in enumerate(line) if mark == '"']
                shifts = tuple(
                    (index, self._place(Span(start + index + before + 1, at)))
                    for before, index in enumerate(quotes)
                )
                yield Text(line, self._place(Span(start, at)), shifts)
            else:
                yield Text(line, self._place(span))

    def _place(self, span: Span) -> Place:
        line = bisect_right(self._starts, span.start)
        excerpt = self._lines[line - 1]
        start = span.start - self._starts[line - 1]
        length = min(span.end - span.start, len(excerpt) - start)
        return Place(str(self._path), line, start + 1, length, excerpt)
