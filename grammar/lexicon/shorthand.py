"""Abbreviations and other loose words, put plainly for a line that cannot be read as it stands."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from cardc.grammar.dialect import Dialect
from cardc.grammar.lexicon.patterns import Patterns, Phrases
from cardc.grammar.lexicon.rows import english
from cardc.grammar.lexicon.words import Word, in_words, phrase, plural_of

_FIGHTERS, _SPELLS = ("creature", "minion", "monster"), ("spell",)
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
    # Other games' words for the one type that fights, and for the one that does not stay.
    for nouns, names in (
        (_FIGHTERS, dialect.fighting_types),
        (_SPELLS, {*dialect.types} - dialect.staying_types),
    ):
        for term in [dialect.types[name] for name in names] if len(names) == 1 else ():
            for noun in nouns:
                yield from ((noun, phrase(term.singular)), (plural_of(noun), phrase(term.plural)))
    for word, stat in (
        ("power", dialect.attack),
        ("toughness", dialect.defense or dialect.health),
        ("hp", dialect.health != dialect.attack and dialect.health),
    ):
        if stat:
            yield word, phrase(dialect.stats[stat].singular)
    for name in dialect.labels:
        for size in range(3, len(phrase(name)[0])):
            yield from ((name[:size] + stop, phrase(name)) for stop in ("", "."))


class Shorthand:
    def __init__(self, dialect: Dialect, patterns: Patterns) -> None:
        own = set(_of_the_game(dialect))
        uses = Counter(short for short, _ in own)
        self._phrases: Phrases[Meanings] = Phrases()
        for pattern, meant in english().shorthand.items():
            self._phrases.add(patterns.parse(pattern), tuple(map(phrase, meant.split("|"))))
        for short, words in sorted(own):
            if uses[short] == 1:
                self._phrases.add([phrase(short)], (words,))
        for number in range(100):
            self._phrases.add([(*in_words(number), "(", str(number), ")")], ((str(number),),))
        self._prefix = dialect.price_prefix.casefold()

    def spelled_out(
        self, typed: Sequence[Word], is_known: Callable[[str], bool], names: Phrases[str]
    ) -> tuple[list[Word], list[list[str]]]:
        """The words, and for each what else it may be. A card's name is left as it is."""
        words = [
            part
            for word in typed
            for part in ([word] if is_known(word.text) else self._apart(word))
        ]
        texts, at = [word.text for word in words], 0
        result, others = list[Word](), list[list[str]]()
        while at < len(words):
            opening = [] if at else [*self._phrases.starting(["^", *texts], 0)]
            found = [(end - 1, each) for end, each in opening] or self._phrases.starting(texts, at)
            end, meanings = max(found, key=lambda each: each[0], default=(at + 1, ()))
            named = max((stop for stop, _ in names.starting(texts, at)), default=0)
            if named >= end and not all(map(is_known, texts[at:named])):
                result += words[at:named]
                others += [[]] * (named - at)
                at = named
                continue
            if texts[at] == "hp" and "+" not in texts[max(at - 2, 0) : at]:
                # "+2 hp" may be a card's, but "gain 2 hp" is a player's.
                end, meanings = at + 1, ()
            # Rows know "spell" only in a few set phrases, where the game's word does as well.
            is_kept = is_known(texts[at]) and texts[at].removesuffix("s") not in _SPELLS
            if not meanings or (end == at + 1 and is_kept and not opening):
                meanings = (texts[at],), *meanings
            for text in meanings[0]:
                plain = texts[end - 1] if text == "_" else text
                result.append(Word(plain, words[at].start, words[end - 1].end))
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
