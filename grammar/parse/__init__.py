"""Tokens to a forest: every way in which a line's words fit the rows and the shapes.

A row's slot asks for the phrases of one sort that begin at one word, and so does each terminal
that Lark's parser would accept next. The answer depends only on the words that were looked at, and
says nothing of where they stand, so it serves wherever those words come again.
"""

from typing import Any, NamedTuple

from cardc.grammar.errors import ParseError, tangle, too_deep
from cardc.grammar.lexicon import Tokens
from cardc.grammar.lexicon.patterns import Phrases
from cardc.grammar.lexicon.rows import Row
from cardc.grammar.lexicon.vocabulary import Vocabulary
from cardc.grammar.parse.memory import memory_of
from cardc.grammar.parse.table import SHAPES, Stack, table

_MOST_DEPTH = 130
#: Far more than any line needs that a person could follow.
_MOST_STEPS = 60_000
#: A longer line is read afresh, so that whether it passes those limits owes nothing to other lines.
_MOST_SHARED = 60


class Phrase:
    """So many words as one sort, with each way of cutting them."""

    __slots__ = ("cuts", "likeliest", "size", "sort")

    def __init__(self, sort: str, size: int) -> None:
        self.sort, self.size = sort, size
        #: A number is that of a token, among those that begin at the first word.
        self.cuts: list[int | Frame | Step] = []
        #: For lower/ to keep its choice among them.
        self.likeliest: Any = None


#: A role or a terminal, how many words into the whole it starts, and what fills it.
Part = tuple[str, int, Phrase]
#: A row, and its slots. The words between them are the row's own.
Frame = tuple[Row, tuple[Part, ...]]
#: A state of Lark's parser at one word, as the steps and terminals that lead to it.
Step = list[tuple["Step", Part]]
#: How many words were looked at, and the phrases that were found, by their sizes.
_Found = tuple[int, dict[int, Phrase]]


class Waiting(NamedTuple):
    """A row or a shape that has got as far as the furthest word."""

    start: int
    at: Phrases[Row] | Stack
    #: A row that opens with a slot is only a possibility until one of its own words has come.
    is_sure: bool = True
    slots: int = 0


class Parser:
    def __init__(self, tokens: Tokens, vocabulary: Vocabulary, watches: bool = False) -> None:
        """With `watches`, it notes how far the line gets, which takes longer."""
        self.tokens, self._vocabulary, self._memory = tokens, vocabulary, memory_of(vocabulary)
        self._kinds = self._memory.kinds(tokens)
        self._shares = not watches and len(tokens.words) <= _MOST_SHARED
        self._known: list[dict[str, _Found]] = [{} for _ in self._kinds]
        self._depth = self._steps = 0
        #: The furthest word that any phrase got to, and the phrases that were waiting there.
        self.reach = 0 if watches else len(self._kinds)
        self.waiting: list[Waiting] = []

    def fits(self, sort: str) -> bool:
        return len(self.tokens.words) in self._phrases(sort, 0)[1]

    def whole(self, sort: str) -> Phrase:
        """Raises `ParseError` unless all the words are one phrase."""
        words = self.tokens.words
        if phrase := self._phrases(sort, 0)[1].get(len(words)):
            return phrase
        if self.reach > len(words):
            return Parser(self.tokens, self._vocabulary, True).whole(sort)
        end = words[-1].end if words else 0
        span = words[self.reach][1:] if self.reach < len(words) else (end, end)
        raise ParseError(span, self.waiting)

    def _phrases(self, sort: str, at: int) -> _Found:
        known = self._known[at]
        if self._shares and not known:
            self._memory.recall(self._kinds[at:], known)
        if sort not in known:
            self._depth += 1
            if self._depth > _MOST_DEPTH:
                raise too_deep(self.tokens.words[at][1:])
            found: dict[int, Phrase] = {}
            seen = (self._follow_shape if sort in SHAPES else self._follow_rows)(sort, at, found)
            self._depth -= 1
            known[sort] = seen - at, found
            if self._shares:
                self._memory.keep(self._kinds[at:seen], sort, known[sort])
        return known[sort]

    def _wait(self, at: int, waiting: Waiting) -> None:
        if at > self.reach:
            self.reach, self.waiting = at, []
        self.waiting.append(waiting)

    def _count(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise tangle((0, self.tokens.words[-1].end))

    def _follow_rows(self, sort: str, start: int, found: dict[int, Phrase]) -> int:
        """Fills `found`, and gives the first word that has not been looked at."""
        kinds, known, seen = self._kinds, self._known, start + 1
        cuts: list[tuple[int, int | Frame]] = []
        for index, token in enumerate(self.tokens.found[start]):
            if token.sort == sort:
                cuts.append((token.end - start, index))
        work: list[Any] = [(self._vocabulary.sorts[sort], start, ())]
        for branch, at, filled in work:
            rows, words, slots = branch.grown
            if at >= self.reach and at > start:
                has_words = sum(each.size for _, _, each in filled) < at - start
                is_listed = sort == "verb" and bool(filled) and filled[0][2].sort not in SHAPES
                self._wait(at, Waiting(start, branch, has_words or is_listed, len(filled)))
            for row in rows if at > start else ():
                if row.not_before:
                    barred, looked_to = self._is_next(row.not_before, at)
                    seen = max(seen, looked_to)
                    if barred:
                        continue
                cuts.append((at - start, (row, filled)))
            if at >= seen and (words or slots):
                seen = at + 1
            kind = kinds[at]
            for text in kind.texts:
                if text in words:
                    work.append((words[text], at + 1, filled))
            for slot in slots:
                if (inner := slot[1]) in kind.opens:
                    looked, phrases = known[at].get(inner) or self._phrases(inner, at)
                    if at + looked > seen:
                        seen = at + looked
                    for size in phrases:
                        part = slot[0], at - start, phrases[size]
                        work.append((slots[slot], at + size, (*filled, part)))
                    if len(work) > _MOST_STEPS:
                        self._count(len(work))
        self._steps += len(work)
        for size, cut in cuts:
            (found.get(size) or found.setdefault(size, Phrase(sort, size))).cuts.append(cut)
        return seen

    def _is_next(self, pattern: str, at: int) -> tuple[bool, int]:
        """And the first word that was not looked at."""
        branch: Phrases[None] | None = self._vocabulary.listed(pattern)
        while branch and not branch.grown[0]:
            branch, at = branch.grown[1].get(self._kinds[at].texts[0]), at + 1
        return bool(branch), at

    def _follow_shape(self, shape: str, start: int, found: dict[int, Phrase]) -> int:
        accepts, seen = table().accepts, start
        ahead: dict[int, dict[Stack, Step]] = {start: {table().starts[shape]: []}}
        while ahead:
            at = min(ahead)
            opens, known, offset = self._kinds[at].opens, self._known[at], at - start
            for stack, step in ahead.pop(at).items():
                moves, can_end = accepts(stack)
                if at >= self.reach and (offset or not at):
                    self._wait(at, Waiting(start, stack))
                if can_end:
                    whole = found.get(offset) or found.setdefault(offset, Phrase(shape, offset))
                    whole.cuts.append(step)
                for sort in moves:
                    if sort in opens:
                        looked, phrases = known.get(sort) or self._phrases(sort, at)
                        if at + looked > seen:
                            seen = at + looked
                        for size in phrases:
                            terminal, after = moves[sort]
                            back = step, (terminal, offset, phrases[size])
                            if (states := ahead.get(at + size)) is None:
                                ahead[at + size] = {after: [back]}
                            else:
                                states.setdefault(after, []).append(back)
                        self._steps += len(phrases)
            self._count(1)
        return max(seen, at + 1)
