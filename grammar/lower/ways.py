"""Which of several ways to read the same words is the one that a person would take."""

from collections.abc import Callable, Sequence
from itertools import product

from cardc.grammar.errors import tangle
from cardc.grammar.lexicon import Tokens
from cardc.grammar.lexicon.rows import Row
from cardc.grammar.parse import Frame, Phrase, Step

#: More ways than this to read some words is a tangle that no person could follow.
_MOST_WAYS = 64
#: "And" may join two nouns or two effects, so ending a phrase before it is as good as going on.
_LOOSE = frozenset(("and", "or", ",", "&", "nor", "equal"))

#: A token, or a run of one row's own words: how far back the phrase began that it goes on with,
#: its size, its sort or row, and whether it opens loosely.
_Leaf = tuple[int, int, object, bool]


class Way:
    """One way to cut a phrase, all the way down. Like the phrase, it could stand anywhere."""

    __slots__ = ("leaves", "parts", "rank", "size", "source")

    def __init__(
        self, source: int | Row | str, size: int, rank: int, parts: "Sequence[tuple[str, int, Way]]"
    ) -> None:
        """From the number of a token, a row, or the name of a shape."""
        self.source, self.size, self.rank, self.parts = source, size, rank, parts
        self.leaves: list[_Leaf] = []


_Choose = Callable[[Phrase, int], list[Way]]


class Chooser:
    """Its methods take a phrase or a way, and the word at which that begins."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens

    def likeliest(self, phrase: Phrase, at: int) -> list[Way]:
        """The best, if all of them make sense."""
        ways: list[Way] | None = phrase.likeliest
        if ways is None:
            ways = phrase.likeliest = self.best(self.every(phrase, at), at)
        return ways

    def best(self, ways: list[Way], at: int) -> list[Way]:
        """What is left is a tie: if they mean different things, the line is ambiguous."""
        if len(ways) < 2:
            return ways
        highest = max(way.rank for way in ways)
        return self._unbeaten([way for way in ways if way.rank == highest], at)

    def every(self, phrase: Phrase, at: int, choose: _Choose | None = None) -> list[Way]:
        """Each cut, with the ways that `choose` gives for its parts, or else the likeliest."""
        ways: list[Way] = []
        paths: dict[int, list[Way]] = {}
        for cut in phrase.cuts:
            if isinstance(cut, int):
                ways.append(Way(cut, phrase.size, self._tokens.found[at][cut].rank, ()))
            elif isinstance(cut, tuple):
                ways += self._filled(phrase, cut, at, choose or self.likeliest)
            else:
                ways += self._paths(phrase.sort, cut, at, choose, paths)
        return ways

    def _filled(self, phrase: Phrase, frame: Frame, at: int, choose: _Choose) -> list[Way]:
        row, slots = frame
        inner = [choose(each, at + offset) for _, offset, each in slots]
        is_plain = not (row.makes or row.means or row.rank) and row.value is None
        if is_plain and slots and slots[0][2].size == phrase.size:
            # Only another sort under a new name.
            return inner[0]
        ways = []
        for chosen in product(*inner):
            parts = [(slot[0], slot[1], way) for slot, way in zip(slots, chosen, strict=True)]
            ways.append(Way(row, phrase.size, row.rank + sum(way.rank for way in chosen), parts))
            self._few(ways)
        return ways

    def _paths(
        self, shape: str, last: Step, at: int, choose: _Choose | None, known: dict[int, list[Way]]
    ) -> list[Way]:
        """Each run of terminals that leads to a step. A long line has too many to recurse."""
        # A lower rank can win only where a higher makes no sense.
        narrow, choose = (self._unbeaten, choose) if choose else (self.best, self.likeliest)
        work = [last]
        while work:
            step = work[-1]
            if waiting := [before for before, _ in step if id(before) not in known]:
                work += waiting
            elif id(work.pop()) not in known:
                paths = [
                    Way(
                        shape,
                        offset + way.size,
                        path.rank + way.rank,
                        (*path.parts, (terminal, offset, way)),
                    )
                    for before, (terminal, offset, inner) in step
                    for path in known[id(before)]
                    for way in choose(inner, at + offset)
                ]
                known[id(step)] = narrow(paths, at) if step else [Way(shape, 0, 0, ())]
        return known[id(last)]

    def _few(self, ways: list[Way]) -> None:
        if len(ways) > _MOST_WAYS:
            raise tangle((0, self._tokens.words[-1].end))

    def _unbeaten(self, ways: list[Way], at: int) -> list[Way]:
        if len(ways) < 2:
            return ways
        self._few(ways)
        return [way for way in ways if not any(self._beats(other, way, at) for other in ways)]

    def _beats(self, way: Way, other: Way, at: int) -> bool:
        """Where two ways part, words go with the nearest phrase, and then the longer run wins."""
        if way is other or way.rank != other.rank:
            return False
        for mine, theirs in zip(self._leaves(way, at), self._leaves(other, at), strict=False):
            if mine != theirs:
                is_nearer = mine[0] < theirs[0] and not mine[3]
                return is_nearer if mine[0] != theirs[0] else mine[1] > theirs[1]
        return False

    def _leaves(self, way: Way, at: int) -> list[_Leaf]:
        if way.leaves:
            return way.leaves
        if isinstance(way.source, int):
            return [(0, way.size, self._tokens.found[at][way.source].sort, False)]
        words, leaves, done = self._tokens.words, list[_Leaf](), 0
        for _, offset, inner in (*way.parts, ("", way.size, None)):
            if offset > done:
                leaves.append((done, offset - done, way.source, words[at + done].text in _LOOSE))
            if inner:
                first, *rest = self._leaves(inner, at + offset)
                leaves += (offset, *first[1:]), *rest
                done = offset + inner.size
        way.leaves = leaves
        return leaves
