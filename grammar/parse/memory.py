"""What the parser has worked out about runs of words. A set says the same things often."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from cardc.grammar.lexicon import Tokens
from cardc.grammar.lexicon.vocabulary import Vocabulary
from cardc.grammar.parse.table import table

#: A longer run seldom comes twice.
_LONGEST_RUN = 16
#: After so many answers all are forgotten, and those that matter soon come back.
_MOST_KEPT = 40_000


class Kind:
    """All that the parser can see of a word. To it, one numeral or name is like another."""

    __slots__ = ("opens", "texts")

    def __init__(self, texts: tuple[str, ...], opens: set[str]) -> None:
        #: The word if any row has it, and those that it may be short for.
        self.texts = texts
        #: The sorts of phrase that can begin here.
        self.opens = opens


_END = Kind(("",), set())
#: A run of words: what is known of it by sort, and the runs that are one word longer.
_Run = tuple[dict[str, Any], dict[Kind, "_Run"]]


class Memory:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._words = vocabulary.words
        #: The sorts that can open with each word, and with each {sort}.
        self.openings: dict[str, set[str]] = {}
        for sort, phrases in vocabulary.sorts.items():
            _, words, slots = phrases.grown
            for first in (*words, *(f"{{{slot.sort}}}" for slot in slots)):
                self.openings.setdefault(first, set()).add(sort)
        for shape, stack in table().starts.items():
            for first in table().accepts(stack)[0]:
                self.openings.setdefault(f"{{{first}}}", set()).add(shape)
        self._kinds: dict[object, Kind] = {}
        self._runs: dict[Kind, _Run] = {}
        self._kept = 0

    def kinds(self, tokens: Tokens) -> list[Kind]:
        """Of each word, and of the end of the line."""
        kinds, (words, every_found, every_other) = [], tokens
        for at, (text, _, _) in enumerate(words):
            key: object = (text := text if text in self._words else "")
            found, others = every_found[at], every_other[at] if every_other else ()
            if found or others:
                key = text, *others, *[(each.sort, each.end - at, each.rank) for each in found]
            if key not in self._kinds:
                self._kinds[key] = self._kind((text, *others), [each.sort for each in found])
            kinds.append(self._kinds[key])
        return [*kinds, _END]

    def _kind(self, texts: tuple[str, ...], work: list[str]) -> Kind:
        work += [sort for text in texts for sort in self.openings.get(text, ())]
        opens: set[str] = set()
        for sort in work:
            if sort not in opens:
                opens.add(sort)
                work += self.openings.get(f"{{{sort}}}", ())
        return Kind(texts, opens)

    def recall(self, kinds: Sequence[Kind], known: dict[str, Any]) -> None:
        """Adds what is known of the runs with which these words begin."""
        runs = self._runs
        for kind in kinds:
            if kind not in runs:
                break
            answers, runs = runs[kind]
            if answers:
                known |= answers

    def keep(self, kinds: Sequence[Kind], sort: str, answer: object) -> None:
        if len(kinds) > _LONGEST_RUN:
            return
        self._kept += 1
        if self._kept > _MOST_KEPT:
            self._runs, self._kept = {}, 0
        runs = self._runs
        for kind in kinds:
            answers, runs = runs.get(kind) or runs.setdefault(kind, ({}, {}))
        answers[sort] = answer


memory_of = lru_cache(maxsize=4)(Memory)
