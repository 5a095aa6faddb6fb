"""The kinds of value that a key can take. Each checks a node and gives it back tidied."""

import re
from collections.abc import Callable, Mapping

from cardc.compiler.diagnostics.hints import listing, unknown
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.games.document import Node
from cardc.compiler.games.mistakes import Mistakes
from cardc.runtime.rules import MAX_NUMBER

Shape = Callable[[Node, Mistakes], Node]

_LONGEST_WORD = 60
#: Or a symbol, as card makers write them: {T}.
_WORD = re.compile(r"\{[A-Za-z]+\}|[^\W\d_][^\"“”:;,.#()\[\]{}\x00-\x1f]*")


def _wrong(node: Node, mistakes: Mistakes, wanted: str, hint: str = "") -> Node:
    mistakes.add("bad-value", f'"{node.name}" must be {wanted}', node.place, hint)
    return node._replace(value=None, lines=())


def anything(node: Node, mistakes: Mistakes) -> Node:
    return node


def flag(node: Node, mistakes: Mistakes) -> Node:
    if isinstance(node.value, bool):
        return node
    quoted = isinstance(node.value, str) and fold(node.value) in ("true", "false")
    return _wrong(node, mistakes, "true or false", "leave out the quotes" if quoted else "")


def text(node: Node, mistakes: Mistakes) -> Node:
    if not isinstance(node.value, str):
        return _wrong(node, mistakes, "a text in quotes")
    if not node.lines:
        return _wrong(node, mistakes, "more than empty quotes")
    return node._replace(value=" ".join(node.value.split()))


def is_word(typed: str) -> bool:
    return len(typed) <= _LONGEST_WORD and _WORD.fullmatch(typed) is not None


WORD_HINT = f"a word starts with a letter, has no punctuation, and is {_LONGEST_WORD} long at most"


def word(node: Node, mistakes: Mistakes) -> Node:
    node = text(node, mistakes)
    if node.value is None or is_word(node.value):
        return node
    return _wrong(node, mistakes, "a word or a few words", WORD_HINT)


def number(least: int = 0, most: int = MAX_NUMBER) -> Shape:
    def check(node: Node, mistakes: Mistakes) -> Node:
        value = node.value
        if type(value) in (int, float) and least <= value <= most and value == int(value):
            return node._replace(value=int(value))
        quoted = isinstance(value, str) and value.strip().isdecimal()
        hint = "leave out the quotes" if quoted else ""
        return _wrong(node, mistakes, f"a whole number from {least} to {most:,}", hint)

    return check


def word_or(shape: Shape) -> Shape:
    """Any text, such as a colour or a rank, or else a value of another shape."""
    return lambda node, mistakes: (text if isinstance(node.value, str) else shape)(node, mistakes)


def number_or_range(least: int, most: int) -> Shape:
    """`2` or `[2, 6]`, tidied to a pair."""

    def check(node: Node, mistakes: Mistakes) -> Node:
        ends = node.value if isinstance(node.value, list) else [node]
        wanted = "a number, or the fewest and the most, such as [2, 6]"
        if len(ends) not in (1, 2) or isinstance(node.value, str):
            return _wrong(node, mistakes, wanted)
        values = [number(least, most)(end, mistakes).value for end in ends]
        if None in values:
            return node._replace(value=None)
        if values[0] > values[-1]:
            return _wrong(node, mistakes, wanted)
        return node._replace(value=(values[0], values[-1]))

    return check


def choice(*options: str) -> Shape:
    def check(node: Node, mistakes: Mistakes) -> Node:
        wanted = listing([f'"{option}"' for option in options], "or")
        if not isinstance(node.value, str):
            return _wrong(node, mistakes, wanted)
        for option in options:
            if _key(option) == _key(node.value):
                return node._replace(value=option)
        message = f'"{node.name}" must be {wanted}'
        mistakes.keep(unknown("bad-value", message, node.value, node.place, options))
        return node._replace(value=None)

    return check


def optional(shape: Shape) -> Shape:
    """`false` switches it off, which is how a game undoes what it inherits."""
    return lambda node, mistakes: node if node.value is False else shape(node, mistakes)


def list_of(shape: Shape) -> Shape:
    """A list, or its only item."""

    def check(node: Node, mistakes: Mistakes) -> Node:
        items = node.value if isinstance(node.value, list) else [node]
        return node._replace(value=[shape(item, mistakes) for item in items])

    return optional(check)


def table(keys: Mapping[str, Shape], elsewhere: Mapping[str, str] | None = None) -> Shape:
    """A table of known keys. `elsewhere` has a hint for each key that belongs in another."""

    def check(node: Node, mistakes: Mistakes) -> Node:
        if not isinstance(node.value, dict):
            return _wrong(node, mistakes, f"a table of settings, such as {listing(keys, 'or', 3)}")
        tidied: dict[str, Node] = {}
        for entry in node.table.values():
            key = _key(entry.name)
            if key in tidied:
                mistakes.add("duplicate-key", f'"{entry.name}" is set twice', entry.key_place)
            elif key in keys:
                tidied[key] = keys[key](entry, mistakes)
            elif elsewhere and key in elsewhere:
                message = f'"{entry.name}" cannot be set here'
                mistakes.add("misplaced-key", message, entry.key_place, elsewhere[key])
            else:
                message = f'I don\'t know the setting "{entry.name}"'
                meant = mistakes.unknown_key(entry, message, keys)
                # Carrying on with the key that was meant saves errors about its absence.
                if meant and meant not in map(_key, node.table):
                    tidied[meant] = keys[meant](entry, mistakes)
        return node._replace(value=tidied)

    return check


def named(shape: Shape, words: bool = False) -> Shape:
    """A table whose keys the designer chooses. `= false` removes an inherited entry."""

    def check(node: Node, mistakes: Mistakes) -> Node:
        if not isinstance(node.value, dict):
            return _wrong(node, mistakes, "a table with an entry for each name")
        tidied: dict[str, Node] = {}
        for entry in node.table.values():
            key = fold(entry.name)
            if key in tidied:
                mistakes.add("duplicate-key", f'"{entry.name}" is set twice', entry.key_place)
            elif not key or (words and not is_word(key)):
                message = f'"{entry.name}" cannot be a name'
                mistakes.add("bad-value", message, entry.key_place, WORD_HINT)
            else:
                entry = entry._replace(name=" ".join(entry.name.split()))
                tidied[key] = optional(shape)(entry, mistakes)
        return node._replace(value=tidied)

    return check


def name_or(shape: Shape) -> Shape:
    """`"coin"` is short for `{name = "coin"}`."""

    def check(node: Node, mistakes: Mistakes) -> Node:
        if not isinstance(node.value, dict):
            return node._replace(value={"name": word(node, mistakes)})
        return shape(node, mistakes)

    return optional(check)


def _key(typed: str) -> str:
    return fold(typed).replace(" ", "_").replace("-", "_")
