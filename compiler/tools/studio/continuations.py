"""How a line of rules can go on: of many well-worded phrases, those that the compiler takes."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cardc.compiler.check.lines import LineReader
from cardc.compiler.check.meaning import Owner
from cardc.compiler.diagnostics.limits import MAX_ABILITY_LENGTH
from cardc.compiler.files.records import CardRecord
from cardc.compiler.tools.studio.phrases import Phrase, endings, phrases
from cardc.compiler.tools.studio.snapshot import Snapshot
from cardc.grammar.dialect import Speaker
from cardc.grammar.errors import ReadingError
from cardc.grammar.lexer import Chart, Lexicon, TangleError, make_chart
from cardc.grammar.reader import cut, words_of
from cardc.grammar.table import table

#: How many of the last words may be the beginning of one phrase.
_LONGEST_TAIL = 9
#: Each trial parses the whole line again, so a long line gets fewer.
_MOST_CHARACTERS_TRIED = 25_000
_SAME_MARKS = str.maketrans("‘’“”", "''\"\"")

#: A phrase, and the character of the line at which it would start.
Candidate = tuple[int, Phrase]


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
        self._snapshot, self._set, self._lexicon = snapshot, snapshot.card_set, lexicon
        stays = kind in lexicon.dialect.staying_types if kind else None
        self._speaker = Speaker(card.name.value if kind else "", stays)
        stats = self._set.game.types[kind].stats if kind else ()
        self._owner = Owner(self._speaker.name, kind, frozenset((*card.fields, *stats)), lexicon)
        types = {each.name: each.type for each in self._set.cards + self._set.base_cards}
        self._reader = LineReader(self._set, types)
        self._endings = endings(self._set)
        self._patience = _MOST_CHARACTERS_TRIED

    def after(self, line: str) -> Iterator[Offer]:
        """The best first, each worked out only when it is asked for."""
        if len(line) > MAX_ABILITY_LENGTH:
            return
        starts = [word.start() for word in re.finditer(r"\S+", line)][-_LONGEST_TAIL:]
        starts += [len(line)] * (not line[-1:].strip())
        is_midword = bool(line[-1:].strip()) and not self._compiles(line)
        listed = list(phrases(self._set, self._lexicon))
        expected, unexpected = list[Candidate](), list[Candidate]()
        for start in starts:
            typed = line[start:]
            begun = [phrase for phrase in listed if _goes_on_from(phrase.text, typed)]
            last = self._last_terminals(line[:start]) if begun else set()
            expected += [(start, phrase) for phrase in begun if phrase.after & last]
            if is_midword:
                unexpected += [(start, phrase) for phrase in begun if not phrase.after & last]
        # Each is a worse guess than the one before it, and is made only if that one finds nothing.
        for offers in (
            self._compiling(line, expected),
            self._compiling(line, unexpected),
            self._compiling(line, self._examples(line, starts)),
            self._parsing(line, self._other_spellings(line)),
            self._parsing(line, expected),
        ):
            if first := next(offers, None):
                yield first
                yield from offers
                return

    def _compiling(self, line: str, candidates: Iterable[Candidate]) -> Iterator[Offer]:
        for start, phrase in candidates:
            whole = line[:start] + phrase.text + phrase.sequel
            if not self._is_accepted(whole):
                continue
            ways = [""] if phrase.is_last else ["", *self._endings]
            ending = next((way for way in ways if self._compiles(whole + way)), None)
            if ending is not None:
                is_open = bool(phrase.sequel) or ending.startswith(" ")
                yield _offer(line[start:], phrase, is_open)

    def _parsing(self, line: str, candidates: Iterable[Candidate]) -> Iterator[Offer]:
        self._patience = max(self._patience, _MOST_CHARACTERS_TRIED // 4)
        for start, phrase in candidates:
            if self._is_accepted(line[:start] + phrase.text + phrase.sequel):
                yield _offer(line[start:], phrase, bool(phrase.sequel))

    def _examples(self, line: str, starts: list[int]) -> Iterator[Candidate]:
        for start in (each for each in starts if each < len(line)):
            for example in self._snapshot.examples:
                if _goes_on_from(example.text, line[start:]):
                    yield start, Phrase(example.text, "example")

    def _other_spellings(self, line: str) -> Iterator[Candidate]:
        """For a word that no listed phrase has: the shortest spelling of each meaning."""
        begun, entries = re.search(r"\b[^\W\d]{2,}$", line), self._lexicon.game
        if begun is None or (typed := begun[0].casefold()) in self._lexicon.game_words:
            return
        stacks = self._chart(line[: begun.start()])[-1]
        accepted = {terminal for stack in stacks for terminal in table().accepts(stack)}
        words = (word for word in self._lexicon.game_words if word.startswith(typed))
        offered: set[tuple[str, str]] = set()
        for word in sorted(words, key=lambda word: (len(word), word)):
            meanings = {entry for entry in entries.get((word,)) or () if entry[0] in accepted}
            if meanings - offered:
                offered |= meanings
                yield begun.start(), Phrase(word, "")

    def _is_accepted(self, line: str) -> bool:
        """Whether some sentence begins like this."""
        if not self._may_try(line):
            return False
        try:
            chart, _ = cut(line, words_of(line, self._lexicon), self._lexicon, self._speaker)
        except ReadingError:
            return False
        return bool(chart[-1])

    def _compiles(self, line: str) -> bool:
        return self._may_try(line) and self._reader.compiles(line, self._speaker, self._owner)

    def _may_try(self, line: str) -> bool:
        self._patience -= len(line)
        return self._patience >= 0

    def _chart(self, line: str) -> Chart:
        pieces = self._lexicon.pieces(line, words_of(line, self._lexicon), None, False)
        try:
            return make_chart(pieces)
        except TangleError:
            return [{}]

    def _last_terminals(self, line: str) -> set[str]:
        """What the line's last phrase may be read as, with and without its value."""
        if not line.strip():
            return {"START"}
        paths = (path for ways in self._chart(line)[-1].values() for path in ways)
        last = (next((p for p in reversed(path) if p.end > p.start), None) for path in paths)
        return {name for p in last if p for name in (p.terminal, f"{p.terminal}:{p.value}")}


def _offer(typed: str, phrase: Phrase, is_open: bool) -> Offer:
    """Without the whole words that are there already, unless they are part of a name."""
    done = 0 if phrase.text.startswith('"') else typed.rfind(" ") + 1
    return Offer(phrase.text[done:] + " " * is_open, len(typed) - done, phrase.sort)


def _goes_on_from(text: str, typed: str) -> bool:
    """A name is found without its opening quote, too."""
    if not (text.isascii() and typed.isascii()):
        text, typed = text.translate(_SAME_MARKS), typed.translate(_SAME_MARKS)
    text, typed = text.lower(), typed.lower()
    return text.startswith((typed, f'"{typed}')) and text.rstrip() != typed.rstrip()
