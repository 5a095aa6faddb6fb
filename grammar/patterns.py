"""Spelling out the patterns of english.toml."""

import re
from collections.abc import Iterator, Mapping

from cardc.grammar.words import phrase

Phrase = tuple[str, ...]

_PIECE = re.compile(r"\\.|[()\[\]|]|[^\s()\[\]|\\]+")


class Patterns:
    def __init__(self, macros: Mapping[str, str], words: Mapping[str, list[Phrase]]) -> None:
        self._macros = macros
        self._known = dict(words)

    def expand(self, pattern: str) -> list[Phrase]:
        return self._choice(iter(_PIECE.findall(pattern)))

    def _choice(self, pieces: Iterator[str]) -> list[Phrase]:
        """Read alternatives up to the bracket that closes them."""
        done: list[Phrase] = []
        heads: list[Phrase] = [()]
        for piece in pieces:
            if piece in (")", "]"):
                break
            if piece == "|":
                done, heads = done + heads, [()]
            else:
                tails = self._part(piece, pieces)
                heads = [head + tail for head in heads for tail in tails]
        return done + heads

    def _part(self, piece: str, pieces: Iterator[str]) -> list[Phrase]:
        if piece == "(":
            return self._choice(pieces)
        if piece == "[":
            return [*self._choice(pieces), ()]
        if piece[0] == "$":
            name = piece[1:]
            if name not in self._known:
                self._known[name] = self.expand(self._macros[name])
            return self._known[name]
        if len(piece) > 1 and piece[-1] == "~":
            return [(piece[:-1],), (with_s(piece[:-1]),)]
        return [phrase(piece.removeprefix("\\"))]


def with_s(word: str) -> str:
    """A regular noun's plural, or a regular verb after "it"."""
    if word.endswith(("s", "x", "z", "ch", "sh")) or word in ("do", "go"):
        return word + "es"
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    return word + "s"
