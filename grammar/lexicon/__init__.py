"""Words to tokens. This is the only stage that sees the typed text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from cardc.grammar.dialect import Dialect, Speaker
from cardc.grammar.lexicon.patterns import Phrases
from cardc.grammar.lexicon.shorthand import Shorthand
from cardc.grammar.lexicon.vocabulary import is_english, set_phrases, vocabulary_of
from cardc.grammar.lexicon.words import (
    Word,
    collides,
    phrase,
    plural_of,
    split_words,
    typed_plurals,
)
from cardc.grammar.tree import nodes as n

_COUNTER = ("counter", "counters", "marker", "markers")
#: The sort of token that a word is when it stands for cards, a player or an amount.
STANDS_FOR = {"cards": "pronoun", "player": "player_kind", "amount": "atom"}


def named(name: str, role: str) -> tuple[str, Any]:
    """The sort of one of a speaker's names, and its node."""
    if role == "player":
        return role, n.Who("named", name=name)
    if role in ("card", "cards"):
        return "cards", n.NamedCards(name, role == "cards")
    return "amount", n.Parameter(name, role.partition(" ")[2])


class Token(NamedTuple):
    """A phrase that no row could list: a numeral, a name, a tag. It ends before word `end`."""

    sort: str
    value: Any
    end: int
    rank: int = 0


class Tokens(NamedTuple):
    words: Sequence[Word]
    #: For each word, those that begin there.
    found: Sequence[Sequence[Token]]
    #: For each word, any others that it may be short for.
    others: Sequence[Sequence[str]] = ()


class Lexicon:
    """The words of one set. `verbs` are the headers of its own verbs: "give CARD to PLAYER"."""

    def __init__(
        self,
        dialect: Dialect,
        names: Iterable[str] = (),
        tags: Iterable[str] = (),
        keywords: Iterable[str] = (),
        synonyms: Mapping[str, str] | None = None,
        verbs: Iterable[str] = (),
    ) -> None:
        self.dialect = dialect
        self.game = vocabulary_of(dialect, tuple(verbs))
        self.tags = {tag.casefold(): tag for tag in tags}
        # "Elves" on one card and "elf" on another are one tag.
        plurals = {plural_of(key): tag for key, tag in self.tags.items()}
        self.tags |= {key: tag for key, tag in plurals.items() if key in self.tags}
        self._own: Phrases[tuple[str, Any]] = Phrases(
            set_phrases(dict.fromkeys(self.tags.values()), keywords)
        )
        self._names: Phrases[str] = Phrases()
        #: Each card's name, by its words. Names that differ only in their marks share an entry.
        self.spellings: dict[tuple[str, ...], list[str]] = {}
        self._learn(names)
        meant = {word: phrase(words) for word, words in (synonyms or {}).items()}
        forms = {form: meant[word] for word in meant for form in typed_plurals(word)}
        self._synonyms = Phrases(
            list({phrase(word): words for word, words in (forms | meant).items()}.items())
        )

    def _learn(self, names: Iterable[str]) -> None:
        for name in names:
            words = phrase(name)
            self.spellings[words] = [*self.spellings.get(words, ()), name]
            self._names.add([words] if words else [], name)
            # A game with piles of one card counts them: "no Castles in the supply".
            if self.dialect.phases and words and (plural := plural_of(words[-1])) != words[-1]:
                self._names.add([(*words[:-1], plural)], name)

    def knowing(self, name: str, tags: Iterable[str]) -> "Lexicon":
        """With the name and tags of a card that has been edited since the set was read."""
        new_tags = [tag for tag in tags if tag.casefold() not in self.tags]
        if self.knows(name) and not new_tags:
            return self
        twin = copy(self)
        twin.tags = self.tags | {tag.casefold(): tag for tag in new_tags}
        twin._own = Phrases(self._own.runs + set_phrases(new_tags, ()))
        twin._names, twin.spellings = Phrases(self._names.runs), dict(self.spellings)
        twin._learn([] if self.knows(name) else [name])
        return twin

    def with_tokens(self, names: Iterable[str]) -> "Lexicon":
        """With the names of tokens, which are also spoken of in the plural."""
        twin = copy(self)
        for name in names:
            twin = copy(twin.knowing(name, ()))
            twin._own = Phrases([*twin._own.runs, (phrase(plural_of(name)), ("name_plural", name))])
        return twin

    @property
    def game_words(self) -> set[str]:
        return self.game.words

    @property
    def vocabulary(self) -> list[str]:
        """Every word that means something here, but for those of cards' names."""
        own = {word for run, _ in self._own.runs for word in run if isinstance(word, str)}
        return sorted(word for word in self.game_words | own | {*_COUNTER} if word.isalpha())

    def begins_a_name(self, word: str) -> bool:
        return word in self._names.grown[1]

    def knows(self, name: str) -> bool:
        return name in self.spellings.get(phrase(name), ())

    def spelled(self, typed: str) -> str:
        """A card's name as the card has it, whatever letter case and marks it was typed with."""
        names = self.spellings.get(phrase(typed), ())
        return typed if typed in names or not names else names[0]

    def begins_with(self, sort: str, words: Sequence[str]) -> int:
        """How many of these words are a listed phrase of one sort."""
        return max((end for end, _ in self.game.sorts[sort].starting(words, 0)), default=0)

    def is_label(self, text: str) -> bool:
        words = phrase(text)
        size = self.begins_with("label_title", words)
        return bool(size) and words[size:] in ((), ("effect",), ("ability",))

    def words(self, line: str) -> list[Word]:
        """With a game's synonyms replaced by what they stand for."""
        words = split_words(line)
        if not self._synonyms.runs:
            return words
        texts, result, at = [word.text for word in words], list[Word](), 0
        while at < len(words):
            end, meant = max(self._synonyms.starting(texts, at), default=(at + 1, (texts[at],)))
            result += [Word(text, words[at].start, words[end - 1].end) for text in meant]
            at = end
        return result

    @cached_property
    def _shorthand(self) -> Shorthand:
        return Shorthand(self.dialect, self.game.patterns)

    def unshortened(self, line: str) -> tuple[list[Word], list[list[str]]]:
        def is_known(word: str) -> bool:
            return word in self.game_words or word in self._own.grown[1]

        return self._shorthand.spelled_out(self.words(line), is_known, self._names)

    def tokens(self, line: str, speaker: Speaker, shorthand: bool = False) -> Tokens:
        words, others = self.unshortened(line) if shorthand else (self.words(line), [])
        texts = [word.text for word in words]
        letter = speaker.parameter or "x" * ("x" in texts and ("where", "x") in pairwise(texts))
        stand_ins = [(w, *named(w, role)) for w, role in speaker.names if w not in ("it", "they")]
        stand_ins += [(letter, "amount", n.Parameter())] * bool(letter)
        found: list[list[Token]] = [[] for _ in words]
        own, names = self._own.grown[1], self._names.grown[1]
        for at, text in enumerate(texts):
            if text in own or text in names:
                found[at] += self._listed(line, words, texts, at)
                is_own = (each for each in found[at] if each[:2] == ("name", speaker.name))
                found[at] += [each._replace(sort="own_name") for each in is_own]
            for name, sort, node in stand_ins:
                if tuple(texts[at : (end := at + len(phrase(name)))]) == phrase(name):
                    found[at].append(
                        Token(STANDS_FOR[sort], node, end, 2 * (node != n.Parameter()))
                    )
            if shorthand and not (found[at] or text in self.game.loosened.words) and text.isalpha():
                found[at].append(Token("strange", text.title(), at + 1))
            if shorthand and self._is_nickname(text, speaker):
                for start in range(at - (texts[at - 1 : at] == ["the"]), at + 1):
                    found[start].append(Token("itself", n.This(), at + 1, -3))
            if stand_ins:
                named_here = (each for each in found[at] if isinstance(each.value, n.Parameter))
                found[at] += [each._replace(sort="named_amount") for each in named_here]
            if not text.isalpha():
                found[at] += self._marked(line, words, at)
            if at and texts[at - 1].isdigit():
                found[at] += self._new_name(line, words, at)
            if text in _COUNTER:
                found[at].append(Token("counter", speaker.counter, at + 1))
                for start in range(at - 1, max(at - 4, -1), -1):
                    name = _typed(line, *words[start:at]).casefold()
                    if name.split()[1:] or collides(texts[start]) or name in ("extra", "fewer"):
                        break
                    found[start].append(Token("counter", name, at + 1))
        return Tokens(words, found, others)

    def _is_nickname(self, word: str, speaker: Speaker) -> bool:
        """Whether it is a word of this card's name, and is in no other's."""
        if word not in phrase(speaker.name) or word in self.game_words or word in self.tags:
            return False
        return sum(word in name for name in self.spellings) == 1

    def _listed(self, line: str, words: list[Word], texts: list[str], at: int) -> Iterator[Token]:
        for end, (sort, value) in self._own.starting(texts, at):
            yield Token(sort, value, end, int(sort == "tag_noun" and is_english(texts[at:end])))
        for end, name in self._names.starting(texts, at):
            typed = line[words[at].start : words[end - 1].end]
            # A name that is also a phrase of the language is one only if nothing else fits.
            is_sure = typed == name and not self.game_words.issuperset(texts[at:end])
            yield Token("name", name, end, 0 if is_sure else -3)

    def _new_name(self, line: str, words: list[Word], at: int) -> Iterator[Token]:
        """The name of a token that is described where it is made: in quotes, or in capitals."""
        if words[at].text[0] == '"':
            if (name := _unquoted(_typed(line, words[at]))).strip():
                yield Token("new_name", self.spelled(name), at + 1)
            return
        end = at
        while (
            end < len(words) and line[words[end].start].isupper() and not self._is_noun(words[end:])
        ):
            end += 1
        # A tag can also be part of a name: "a 1/1 Wolf Pup".
        last = end
        while last < len(words) and line[words[last].start].isupper():
            ahead = [word.text for word in words[last : last + 4]]
            if collides(ahead[0]) or self.begins_with("type", ahead):
                break
            last += 1
        for stop in {end, last} - {at}:
            name = self.spelled(line[words[at].start : words[stop - 1].end])
            yield Token("new_name", name, stop)

    def _is_noun(self, words: list[Word]) -> bool:
        word = words[0]
        is_tag = any(sort == "tag_noun" for _, (sort, _) in self._own.starting([word.text], 0))
        is_type = self.begins_with("type", [each.text for each in words[:4]])
        return bool(is_tag or is_type) or word.text in ("token", "tokens", "card", "cards")

    def _marked(self, line: str, words: list[Word], at: int) -> Iterator[Token]:
        """Numerals, prices, quoted names and words in brackets."""
        text, prefix = words[at].text, self.dialect.price_prefix.casefold()
        digits = text.replace(",", "")
        price = text.removeprefix(prefix) if text.startswith(prefix) else text.removesuffix(prefix)
        if digits.isascii() and digits.isdigit():
            yield Token("digits", int(digits), at + 1)
            if [word.text for word in words[at + 1 : at + 2]] == ["%"]:
                yield Token("percent", int(digits), at + 2)
        elif prefix and price.isascii() and price.isdigit():
            yield Token("priced", int(price), at + 1)
        elif text == "{" and [word.text for word in words[at + 2 : at + 3]] == ["}"]:
            if words[at + 1].text.isascii() and words[at + 1].text.isdigit():
                yield Token("priced", int(words[at + 1].text), at + 3)
        elif len(text) > 2 and text[0] == '"':
            inside = _unquoted(_typed(line, words[at]))
            if " " in inside and not self.knows(inside):
                # In its place in the line, so that an error in it is marked there.
                yield Token("quotation", " " * (words[at].start + 1) + inside, at + 1)
            yield Token("name", self.spelled(_unquoted(_typed(line, words[at]))), at + 1)
        depth = 0
        for end in range(at, len(words)) if text == "(" else ():
            depth += (words[end].text == "(") - (words[end].text == ")")
            if not depth:
                text, span = (
                    line[words[at].end : words[end].start],
                    (words[at].start, words[end].end),
                )
                yield Token("reminder", (text, span), end + 1)
                return


def _unquoted(typed: str) -> str:
    return typed[1:-1].replace('""', '"')


def _typed(line: str, *words: Word) -> str:
    """As they were typed or, where a synonym has put them in place of what was, as it has them."""
    typed = line[words[0].start : words[-1].end]
    texts = tuple(word.text for word in words)
    return typed if phrase(typed) == texts else " ".join(texts)
