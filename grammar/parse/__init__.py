"""Tokens to a forest: every way in which a line's words fit the rows and the shapes.

A row's slot asks for the phrases of one sort that begin at one word, and so does each terminal
that Lark's parser would accept next. The answer is worked out once for each sort and word.
"""

from typing import Any, NamedTuple

from cardc.grammar.errors import ParseError, tangle, too_deep
from cardc.grammar.lexicon import Token, Tokens
from cardc.grammar.lexicon.patterns import Phrases
from cardc.grammar.lexicon.rows import Row
from cardc.grammar.lexicon.vocabulary import Vocabulary
from cardc.grammar.parse.table import SHAPES, Stack, table

_MOST_DEPTH = 130
#: Far more than any line needs that a person could follow.
_MOST_STEPS = 60_000


class Phrase:
    """The words from `start` up to `end` as one sort, with each way of cutting them."""

    __slots__ = ("cuts", "end", "sort", "start")

    def __init__(self, sort: str, start: int, end: int) -> None:
        self.sort, self.start, self.end = sort, start, end
        self.cuts: list[Token | Frame | Step] = []


class Frame(NamedTuple):
    """A row, and the phrase in each of its slots. The words between them are the row's own."""

    row: Row
    slots: tuple[tuple[str, Phrase], ...]


class Step:
    """A state of Lark's parser at one word, and the steps and terminals that lead to it."""

    __slots__ = ("back",)

    def __init__(self) -> None:
        self.back: list[tuple[Step, str, Phrase]] = []


class Waiting(NamedTuple):
    """A row or a shape that has got as far as the furthest word."""

    start: int
    at: Phrases[Row] | Stack
    #: A row that opens with a slot is only a possibility until one of its own words has come.
    is_sure: bool = True
    slots: int = 0


def _openings(vocabulary: Vocabulary) -> dict[str, set[str]]:
    """The sorts that can open with each word, and with each {sort}."""
    direct: dict[str, set[str]] = {}
    for sort, phrases in vocabulary.sorts.items():
        _, words, slots = phrases.grown
        for first in (*words, *(f"{{{slot.sort}}}" for slot in slots)):
            direct.setdefault(first, set()).add(sort)
    for shape, stack in table().starts.items():
        for first in table().accepts(stack)[0]:
            direct.setdefault(f"{{{first}}}", set()).add(shape)
    return direct


class Parser:
    def __init__(self, tokens: Tokens, vocabulary: Vocabulary, watches: bool = False) -> None:
        """With `watches`, it notes how far the line gets, which takes longer."""
        self.tokens, self._vocabulary = tokens, vocabulary
        self._texts = [*(word.text for word in tokens.words), ""]
        vocabulary.openings = vocabulary.openings or _openings(vocabulary)
        self._live = [self._opened_by(at, text) for at, text in enumerate(self._texts[:-1])]
        self._live.append(frozenset())
        self._others = {at: texts for at, texts in enumerate(tokens.others) if texts}
        for at, texts in self._others.items():
            self._live[at] = self._live[at].union(*(self._opened_by(at, text) for text in texts))
        self._found: dict[tuple[str, int], dict[int, Phrase]] = {}
        self._depth = self._steps = 0
        #: The furthest word that any phrase got to, and the phrases that were waiting there.
        self.reach = 0 if watches else len(self._texts)
        self.waiting: list[Waiting] = []

    def _opened_by(self, at: int, text: str) -> frozenset[str]:
        vocabulary, sorts = self._vocabulary, [token.sort for token in self.tokens.found[at]]
        word = text if text in vocabulary.openings else ""
        if (key := (word, *sorts)) not in vocabulary.opened:
            work, live = [*vocabulary.openings.get(word, ()), *sorts], set[str]()
            while work:
                if (sort := work.pop()) not in live:
                    live.add(sort)
                    work += vocabulary.openings.get(f"{{{sort}}}", ())
            vocabulary.opened[key] = frozenset(live)
        return vocabulary.opened[key]

    def fits(self, sort: str) -> bool:
        return len(self.tokens.words) in self._phrases(sort, 0)

    def whole(self, sort: str) -> Phrase:
        """Raises `ParseError` unless all the words are one phrase."""
        words = self.tokens.words
        if phrase := self._phrases(sort, 0).get(len(words)):
            return phrase
        if self.reach > len(words):
            return Parser(self.tokens, self._vocabulary, True).whole(sort)
        end = words[-1].end if words else 0
        span = words[self.reach][1:] if self.reach < len(words) else (end, end)
        raise ParseError(span, self.waiting)

    def _phrases(self, sort: str, at: int) -> dict[int, Phrase]:
        """By where they end."""
        found = self._found.get((sort, at))
        if found is None:
            found = self._found[sort, at] = {}
            self._depth += 1
            if self._depth > _MOST_DEPTH:
                raise too_deep(self.tokens.words[at][1:])
            if sort in SHAPES:
                self._follow_shape(sort, at, found)
            else:
                self._follow_rows(sort, at, found)
            self._depth -= 1
        return found

    def _wait(self, at: int, waiting: Waiting) -> None:
        if at > self.reach:
            self.reach, self.waiting = at, []
        self.waiting.append(waiting)

    def _count(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise tangle((0, self.tokens.words[-1].end))

    def _follow_rows(self, sort: str, start: int, found: dict[int, Phrase]) -> None:
        texts, lives, others, known = self._texts, self._live, self._others, self._found
        cuts: list[tuple[int, Token | Frame]] = []
        for token in self.tokens.found[start]:
            if token.sort == sort:
                cuts.append((token.end, token))
        work: list[Any] = [(self._vocabulary.sorts[sort], start, ())]
        for branch, at, filled in work:
            rows, words, slots = branch.grown
            if at > start:
                if at >= self.reach:
                    has_words = sum(each.end - each.start for _, each in filled) < at - start
                    is_listed = sort == "verb" and bool(filled) and filled[0][1].sort not in SHAPES
                    self._wait(at, Waiting(start, branch, has_words or is_listed, len(filled)))
                for row in rows:
                    if not (row.not_before and self._is_next(row.not_before, at)):
                        cuts.append((at, Frame(row, filled)))
            if texts[at] in words:
                work.append((words[texts[at]], at + 1, filled))
            if at in others:
                work += [(words[text], at + 1, filled) for text in others[at] if text in words]
            for slot in slots:
                if slot[1] in lives[at]:
                    phrases = known.get((slot[1], at))
                    for end, phrase in (
                        self._phrases(slot[1], at) if phrases is None else phrases
                    ).items():
                        work.append((slots[slot], end, (*filled, (slot[0], phrase))))
                    if len(work) > _MOST_STEPS:
                        self._count(len(work))
        self._steps += len(work)
        for end, cut in cuts:
            (found.get(end) or found.setdefault(end, Phrase(sort, start, end))).cuts.append(cut)

    def _is_next(self, pattern: str, at: int) -> bool:
        return any(self._vocabulary.listed(pattern).starting(self._texts, at))

    def _follow_shape(self, shape: str, start: int, found: dict[int, Phrase]) -> None:
        accepts = table().accepts
        ahead = {start: {table().starts[shape]: Step()}}
        while ahead:
            at = min(ahead)
            live = self._live[at]
            for stack, step in ahead.pop(at).items():
                moves, can_end = accepts(stack)
                if at >= self.reach and (at > start or not at):
                    self._wait(at, Waiting(start, stack))
                if can_end:
                    found.setdefault(at, Phrase(shape, start, at)).cuts.append(step)
                for sort, (terminal, after) in moves.items():
                    if sort in live:
                        for end, phrase in self._phrases(sort, at).items():
                            cell = ahead.setdefault(end, {})
                            cell.setdefault(after, Step()).back.append((step, terminal, phrase))
                            self._steps += 1
            self._count(1)
