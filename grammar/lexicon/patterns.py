"""The patterns of the rows, and finding phrases among them without spelling them all out.

a|b  either      [a]  optional      (a b)  a group      draw~  draw or draws
$name  a macro, or a game's words of one sort      $name<other>  with $other for its $_
{role:sort}  a slot for a phrase of that sort      {sort}  whose role has the same name
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from cardc.grammar.lexicon.words import phrase, with_s


class Slot(NamedTuple):
    role: str
    sort: str


#: Words, slots and choices, one after another.
Run = tuple["str | Slot | Choice", ...]
Choice = list[Run]

_PIECE = re.compile(r"\\.|[()\[\]|]|[^\s()\[\]|\\]+")


class Patterns:
    def __init__(self, macros: Mapping[str, str], words: Mapping[str, Choice]) -> None:
        self._macros = macros
        self._known = dict(words)

    def parse(self, pattern: str) -> Choice:
        return self._choice(iter(_PIECE.findall(pattern)))

    def _choice(self, pieces: Iterator[str]) -> Choice:
        """Read alternatives up to the bracket that closes them."""
        runs: Choice = [()]
        for piece in pieces:
            if piece in (")", "]"):
                break
            if piece == "|":
                runs.append(())
            else:
                runs[-1] += (piece,) if piece.isalpha() else self._part(piece, pieces)
        return runs

    def _part(self, piece: str, pieces: Iterator[str]) -> Run:
        if piece in ("(", "["):
            return (self._choice(pieces) + [()] * (piece == "["),)
        if piece[0] == "{":
            role, _, sort = piece[1:-1].partition(":")
            return (Slot(role, sort or role),)
        if piece[0] == "$":
            if piece[1:] not in self._known:
                name, _, argument = piece[1:].rstrip(">").partition("<")
                body = self._macros.get(name)
                # A sort of word that this game lacks matches nothing.
                choice = self.parse(body.replace("$_", f"${argument}")) if body else []
                self._known[piece[1:]] = choice
            return (self._known[piece[1:]],)
        if len(piece) > 1 and piece[-1] == "~":
            return ([(piece[:-1],), (with_s(piece[:-1]),)],)
        return phrase(piece.removeprefix("\\"))


def spelled_out(run: Run) -> Iterator[tuple[str | Slot, ...]]:
    """Every way through a pattern, the one with the first of each choice first."""
    if not run:
        yield ()
        return
    first = run[0]
    heads = (p for r in first for p in spelled_out(r)) if isinstance(first, list) else [(first,)]
    yield from (head + tail for head in heads for tail in spelled_out(run[1:]))


def parts_of(choices: Sequence[Choice]) -> set[str | Slot]:
    found: set[str | Slot] = set()
    seen: set[int] = set()
    work = [run for choice in choices for run in choice]
    while work:
        for item in work.pop():
            if not isinstance(item, list):
                found.add(item)
            elif id(item) not in seen:
                seen.add(id(item))
                work += item
    return found


_Entry = TypeVar("_Entry")


class Phrases(Generic[_Entry]):
    """A tree of phrases by their words and slots. A branch grows only when text reaches it."""

    def __init__(self, runs: Sequence[tuple[Run, _Entry]] = (), optional: str = "") -> None:
        """Once a phrase has begun, it can do without the `optional` word."""
        self.runs, self._optional, self._has_begun = list(runs), optional, False

    def _branch(self) -> "Phrases[_Entry]":
        branch: Phrases[_Entry] = Phrases((), self._optional)
        branch._has_begun = True
        return branch

    def add(self, choice: Choice, entry: _Entry) -> None:
        """Only before the first look-up."""
        self.runs.append(((choice,), entry))

    @cached_property
    def grown(
        self,
    ) -> "tuple[list[_Entry], dict[str, Phrases[_Entry]], dict[Slot, Phrases[_Entry]]]":
        """What ends here, what goes on with a word, and what goes on with a slot."""
        ended: list[_Entry] = []
        words: dict[str, Phrases[_Entry]] = {}
        slots: dict[Slot, Phrases[_Entry]] = {}
        work = self.runs[::-1]
        while work:
            run, entry = work.pop()
            if not run:
                ended += [entry] * (entry not in ended)
            elif isinstance(first := run[0], list):
                rest = run[1:]
                work += [(each + rest, entry) for each in reversed(first)]
            elif isinstance(first, str):
                (words.get(first) or words.setdefault(first, self._branch())).runs.append(
                    (run[1:], entry)
                )
                if first == self._optional and self._has_begun:
                    work.append((run[1:], entry))
            else:
                slots.setdefault(first, self._branch()).runs.append((run[1:], entry))
        return ended, words, slots

    def starting(self, words: Sequence[str], start: int) -> Iterator[tuple[int, _Entry]]:
        """Where each phrase without slots ends that begins at a word, and its entry."""
        branches = self.grown[1]
        for end in range(start, len(words)):
            if (branch := branches.get(words[end])) is None:
                return
            entries, branches, _ = branch.grown
            yield from ((end + 1, entry) for entry in entries)
