"""How a line of rules can go on: of the parts of the examples, those that the compiler takes."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from cardc.compiler.check.lines import LineReader
from cardc.compiler.check.meaning import Owner
from cardc.compiler.check.phrasebook import fillings
from cardc.compiler.diagnostics.limits import MAX_ABILITY_LENGTH
from cardc.compiler.files.records import CardRecord
from cardc.compiler.sources.spans import quoted
from cardc.compiler.tools.studio.snapshot import Snapshot
from cardc.grammar.dialect import Speaker
from cardc.grammar.errors import ParseError, ReadingError
from cardc.grammar.lexicon import Lexicon
from cardc.grammar.lexicon.words import singular_of

#: How many of the last words may be the beginning of one phrase.
_LONGEST_TAIL = 9
#: Each trial parses the whole line again, so a long line gets fewer.
_MOST_CHARACTERS_TRIED = 25_000
_SAME_MARKS = str.maketrans("‘’“”", "''\"\"")

#: What the sorts of phrase are called, beside an offer.
_SHOWN_AS = {
    "verb": "effect",
    "opener": "opening",
    "closer": "going on",
    "declaration": "rule",
    "statement": "rule",
    "destination": "where to",
    **dict.fromkeys(
        ("anyone", "cards", "one_kind", "noun", "adjective", "narrowing"), "which cards"
    ),
    **dict.fromkeys(("amount", "atom", "changes", "counted", "unit"), "how much"),
    **{sort: sort for sort in ("card", "condition", "keyword", "pile", "player", "tag")},
}

#: The character of the line at which a phrase would start, the phrase, and its sort.
Candidate = tuple[int, str, str]


class Offer(NamedTuple):
    #: It ends in a space if more must follow.
    text: str
    #: How many characters before the cursor it takes the place of.
    replaces: int
    #: What sort of thing it is, to show beside it.
    sort: str


def offers_for(typed: str, texts: Iterable[str], sort: str) -> Iterator[Offer]:
    return (Offer(text, len(typed), sort) for text in texts if _goes_on_from(text, typed))


class Continuations:
    def __init__(
        self, snapshot: Snapshot, lexicon: Lexicon, card: CardRecord, kind: str | None
    ) -> None:
        """A keyword's definition is a `card` of no `kind`."""
        self._set, self._lexicon = snapshot.card_set, lexicon
        stays = kind in lexicon.dialect.staying_types if kind else None
        self._speaker = Speaker(card.name.value if kind else "", stays)
        stats = self._set.game.types[kind].stats if kind else ()
        self._owner = Owner(self._speaker.name, kind, frozenset((*card.fields, *stats)), lexicon)
        types = {each.name: each.type for each in self._set.cards + self._set.base_cards}
        self._reader = LineReader(self._set, types)
        self._parts = snapshot.parts
        self._patience = _MOST_CHARACTERS_TRIED

    def after(self, line: str) -> Iterator[Offer]:
        """The best first, each worked out only when it is asked for."""
        if len(line) > MAX_ABILITY_LENGTH:
            return
        starts = [word.start() for word in re.finditer(r"\S+", line)][-_LONGEST_TAIL:]
        starts += [len(line)] * (not line[-1:].strip())
        expected = (
            (start, text, sort)
            for start in starts
            if self._may_try(line[:start])
            for text, sort in self._parts.after(line[:start], self._speaker)
        )
        others = (
            (start, text, sort)
            for start in starts
            if start < len(line) and line[-1:].strip()
            for text, sort in chain(self._own_words(), self._parts.every())
        )
        # Each is a worse guess than the one before it, and is made only if that one finds nothing.
        for candidates in (expected, others, self._other_spellings(line)):
            self._patience = max(self._patience, _MOST_CHARACTERS_TRIED // 4)
            offers = self._fitting(line, candidates)
            if first := next(offers, None):
                yield first
                yield from offers
                return

    def _fitting(self, line: str, candidates: Iterable[Candidate]) -> Iterator[Offer]:
        """Those that compile, then those that need more words."""
        seen: set[str] = set()
        unfinished: list[Offer] = []
        for start, text, sort in candidates:
            whole = line[:start] + text
            if whole.lower() in seen or not _goes_on_from(text, line[start:]):
                continue
            seen.add(whole.lower())
            if sort == "line":
                # A whole example says too much while there are shorter ways on.
                yield from unfinished
                unfinished = []
            if not self._may_try(whole):
                break
            try:
                if not self._reader.checked(whole, self._speaker, self._owner)[1]:
                    yield _offer(line[start:], text, sort)
            except (ParseError, ReadingError) as error:
                may_go_on = isinstance(error, ParseError) or error.code == "ambiguous"
                if may_go_on and self._parts.is_begun(whole, self._speaker):
                    unfinished.append(_offer(line[start:], f"{text} ", sort))
        yield from unfinished

    def _own_words(self) -> Iterator[tuple[str, str]]:
        unit = fillings(self._set.game)["unit"]
        yield from ((f"{tag} {unit}", "tag") for tag in self._lexicon.tags.values())
        yield from ((quoted(card.name), "card") for card in self._set.cards + self._set.base_cards)

    def _other_spellings(self, line: str) -> Iterator[Candidate]:
        """For a word that no example has."""
        begun, known = re.search(r"\b[^\W\d]{2,}$", line), self._lexicon.game_words
        if begun and (typed := begun[0].casefold()) not in known:
            words = {word for word in known if word.startswith(typed)}
            for word in sorted(words, key=lambda word: (len(word), word)):
                if singular_of(word) not in words - {word}:
                    yield begun.start(), word, ""

    def _may_try(self, line: str) -> bool:
        self._patience -= len(line)
        return self._patience >= 0


def _offer(typed: str, text: str, sort: str) -> Offer:
    """Without the whole words that are there already, unless they are part of a name."""
    done = 0 if text.startswith('"') else typed.rfind(" ") + 1
    return Offer(text[done:], len(typed) - done, _SHOWN_AS.get(sort, ""))


def _goes_on_from(text: str, typed: str) -> bool:
    """A name is found without its opening quote, too."""
    if not (text.isascii() and typed.isascii()):
        text, typed = text.translate(_SAME_MARKS), typed.translate(_SAME_MARKS)
    text, typed = text.lower(), typed.lower()
    return text.startswith((typed, f'"{typed}')) and text.rstrip() != typed.rstrip()
