"""The patterns of english.toml, and finding phrases among them without spelling them all out."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from cardc.grammar.lexicon.words import phrase

Phrase = tuple[str, ...]
#: Words and choices, one after another. A phrase is one that has no choices.
Run = tuple["str | Choice", ...]
Choice = Sequence[Run]
#: A terminal and its value.
Entry = tuple[str, str]

_PIECE = re.compile(r"\\.|[()\[\]|]|[^\s()\[\]|\\]+")


class Patterns:
    def __init__(self, macros: Mapping[str, str], words: Mapping[str, Choice]) -> None:
        self._macros = macros
        self._known = dict(words)

    def parse(self, pattern: str) -> list[Run]:
        return self._choice(iter(_PIECE.findall(pattern)))

    def expand(self, pattern: str) -> list[Phrase]:
        return list(_spelled_out((self.parse(pattern),)))

    def _choice(self, pieces: Iterator[str]) -> list[Run]:
        """Read alternatives up to the bracket that closes them."""
        runs: list[Run] = [()]
        for piece in pieces:
            if piece in (")", "]"):
                break
            if piece == "|":
                runs.append(())
            else:
                runs[-1] += self._part(piece, pieces)
        return runs

    def _part(self, piece: str, pieces: Iterator[str]) -> Run:
        if piece.isalpha():
            return (piece,)
        if piece in ("(", "["):
            return (self._choice(pieces) + [()] * (piece == "["),)
        if piece[0] == "$":
            name = piece[1:]
            if name not in self._known:
                self._known[name] = self.parse(self._macros[name])
            return (self._known[name],)
        if len(piece) > 1 and piece[-1] == "~":
            return ([(piece[:-1],), (with_s(piece[:-1]),)],)
        return phrase(piece.removeprefix("\\"))


def _spelled_out(run: Run) -> Iterator[Phrase]:
    if not run:
        yield ()
        return
    first = run[0]
    heads = [(first,)] if isinstance(first, str) else [p for r in first for p in _spelled_out(r)]
    yield from (head + tail for head in heads for tail in _spelled_out(run[1:]))


class Phrases:
    """A tree of phrases by their words. A branch grows only when some text reaches it."""

    def __init__(self) -> None:
        self._runs: list[tuple[Run, Sequence[Entry]]] = []

    def add(self, choice: Choice, terminals: str | Iterable[str], value: str = "") -> None:
        """Only before the first look-up."""
        names = (terminals,) if isinstance(terminals, str) else terminals
        self._runs.append(((choice,), [(name, value) for name in names]))

    def joined(self, other: "Phrases") -> "Phrases":
        both = Phrases()
        both._runs = self._runs + other._runs
        return both

    @cached_property
    def _grown(self) -> tuple[list[Entry], dict[str, "Phrases"]]:
        """What ends here, and what goes on, by its next word."""
        ended: dict[Entry, None] = {}
        branches: dict[str, Phrases] = {}
        work = self._runs[::-1]
        while work:
            run, entries = work.pop()
            if not run:
                ended.update(dict.fromkeys(entries))
            elif isinstance(first := run[0], str):
                branch = branches.get(first) or branches.setdefault(first, Phrases())
                branch._runs.append((run[1:], entries))
            else:
                rest = run[1:]
                work += [(each + rest, entries) for each in reversed(first)]
        return list(ended), branches

    def get(self, words: Phrase) -> list[Entry] | None:
        """What these words are, or None if no phrase even begins with them."""
        branch = self
        for word in words:
            if (found := branch._grown[1].get(word)) is None:
                return None
            branch = found
        return branch._grown[0]

    def __contains__(self, words: Phrase) -> bool:
        return self.get(words) is not None

    def starting(self, words: Phrase, start: int) -> Iterator[tuple[int, list[Entry]]]:
        """The length and entries of each phrase that begins at a word."""
        branches = self._grown[1]
        for end in range(start, len(words)):
            branch = branches.get(words[end])
            if branch is None:
                return
            entries, branches = branch._grown
            if entries:
                yield end + 1 - start, entries

    @cached_property
    def words(self) -> set[str]:
        found: set[str] = set()
        seen: set[int] = set()
        work = [run for run, _ in self._runs]
        while work:
            for item in work.pop():
                if isinstance(item, str):
                    found.add(item)
                elif id(item) not in seen:
                    seen.add(id(item))
                    work += item
        return found


def with_s(word: str) -> str:
    """A regular noun's plural, or a regular verb after "it"."""
    if word.endswith(("s", "x", "z", "ch", "sh")) or word in ("do", "go"):
        return word + "es"
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    return word + "s"
