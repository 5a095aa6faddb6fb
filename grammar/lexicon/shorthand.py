"""Abbreviations, spelled out for a line that cannot be read as it stands."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from cardc.grammar.dialect import Dialect
from cardc.grammar.lexicon.patterns import Phrases
from cardc.grammar.lexicon.rows import english
from cardc.grammar.lexicon.words import Word, phrase

Meanings = tuple[tuple[str, ...], ...]


def _of_the_game(dialect: Dialect) -> Iterator[tuple[str, tuple[str, ...]]]:
    pools = (dialect.points, dialect.resource, *(each.spelling for each in dialect.tracks.values()))
    for term in (*dialect.types.values(), *dialect.stats.values(), *dialect.zones.values(), *pools):
        for name in (term.singular, *term.synonyms) if term else ():
            words = phrase(name.removesuffix(" pile") if name.count(" ") > 1 else name)
            if term and len(words) > 1:
                initials = "".join(word[0] for word in words)
                yield from (
                    (initials, phrase(term.singular)),
                    (initials + "s", phrase(term.plural)),
                )
    for name in dialect.labels:
        for size in range(3, len(phrase(name)[0])):
            yield from ((name[:size] + stop, phrase(name)) for stop in ("", "."))


class Shorthand:
    def __init__(self, dialect: Dialect) -> None:
        own = set(_of_the_game(dialect))
        uses = Counter(short for short, _ in own)
        meanings: dict[str, Meanings] = {s: (meant,) for s, meant in own if uses[s] == 1}
        meanings |= {s: tuple(map(phrase, meant)) for s, meant in english().shorthand.items()}
        self._phrases = Phrases([(phrase(short), meant) for short, meant in meanings.items()])
        self._prefix = dialect.price_prefix.casefold()

    def spelled_out(
        self, typed: Sequence[Word], is_known: Callable[[str], bool]
    ) -> tuple[list[Word], list[list[str]]]:
        """The words, and for each what else it may be."""
        words = [
            part
            for word in typed
            for part in ([word] if is_known(word.text) else self._apart(word))
        ]
        texts, at = [word.text for word in words], 0
        result, others = list[Word](), list[list[str]]()
        while at < len(words):
            end, meanings = max(self._phrases.starting(texts, at), default=(at + 1, ()))
            if not meanings or all(map(is_known, texts[at:end])):
                end, meanings = at + 1, ((texts[at],), *meanings * (end == at + 1))
            for text in meanings[0]:
                result.append(Word(text, words[at].start, words[end - 1].end))
                others.append([each[0] for each in meanings[1:] if len(each) == 1])
            at = end
        return result, others

    def _apart(self, word: Word) -> list[Word]:
        """ "2dmg" is two words, but a price is one."""
        parts = list(re.finditer(r"[0-9]+|[a-z]+", word.text))
        is_plain = (
            "".join(part[0] for part in parts) == word.text
            and len(word.text) == word.end - word.start
        )
        if len(parts) != 2 or not is_plain or self._prefix in (part[0] for part in parts):
            return [word]
        return [Word(part[0], word.start + part.start(), word.start + part.end()) for part in parts]
