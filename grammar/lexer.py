"""The phrase lexer: finds every way to cut a line into phrases that the parser accepts.

Where two ways part, the one with the longer phrase wins. Where their phrases are equally long,
both are kept, and the reader decides whether they mean the same.
"""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import NamedTuple

from cardc.grammar.dialect import Dialect
from cardc.grammar.lexicon.patterns import Phrases
from cardc.grammar.lexicon.words import Word, collides, phrase
from cardc.grammar.table import Stack, table
from cardc.grammar.vocabulary import game_phrases, set_phrases


class Piece(NamedTuple):
    """A phrase as a terminal. `start` and `end` count words."""

    terminal: str
    value: str
    start: int
    end: int


#: As `Piece(…)`, without the Python call that a line would make hundreds of times.
_new_piece = tuple.__new__
Path = tuple[Piece, ...]
#: For each word, the parser's stacks on reaching it, and the ways to each.
Chart = list[dict[Stack, list[Path]]]

#: More ways than this, to one place or at one word, is a tangle that no person could follow.
_MOST_PATHS = 48
_MOST_STACKS = 400
#: "and" may join two nouns or two effects, so closing a phrase before it is as good as going on.
_JOINERS = frozenset(
    (
        "ALSO",
        "_OR_TYPE",
        "_ALSO_CHANGE",
        "_OR_ZONE",
        "_NOR",
        "_ALSO_MOVE",
        "_EQUAL_IN_NUMBER",
        "OR_MORE_AFTER",
        "GONE",
    )
)
_COUNTER = ("counter", "counters", "marker", "markers")


class TangleError(Exception):
    """A line can be cut in too many ways."""


class Lexicon:
    """The words of one set."""

    def __init__(
        self,
        dialect: Dialect,
        names: Iterable[str] = (),
        tags: Iterable[str] = (),
        keywords: Iterable[str] = (),
        synonyms: Mapping[str, str] | None = None,
    ) -> None:
        self.dialect = dialect
        self.game = game_phrases(dialect)
        tags = list(tags)
        self.own = set_phrases(tags, keywords)
        self.tags = {tag.casefold(): tag for tag in tags}
        self.names = Phrases()
        #: Each card's name, by its words. Names that differ only in their marks share an entry.
        self.spellings: dict[tuple[str, ...], list[str]] = {}
        self._learn(names)
        self.synonyms = {phrase(word): phrase(meant) for word, meant in (synonyms or {}).items()}

    def _learn(self, names: Iterable[str]) -> None:
        for name in names:
            words = phrase(name)
            self.spellings[words] = [*self.spellings.get(words, ()), name]
            self.names.add([words] if words else [], ("NAME", "TOKEN_NAME"), name)

    def knowing(self, name: str, tags: Iterable[str]) -> "Lexicon":
        """With the name and tags of a card that has been edited since the set was read."""
        new_tags = [tag for tag in tags if tag.casefold() not in self.tags]
        if self.knows(name) and not new_tags:
            return self
        twin = copy(self)
        twin.tags = self.tags | {tag.casefold(): tag for tag in new_tags}
        twin.own = self.own.joined(set_phrases(new_tags, ()))
        twin.names, twin.spellings = self.names.joined(Phrases()), dict(self.spellings)
        twin._learn([] if self.knows(name) else [name])
        return twin

    @property
    def game_words(self) -> set[str]:
        return self.game.words

    @property
    def vocabulary(self) -> list[str]:
        """Every word that means something here, but for those of cards' names."""
        return sorted(
            word for word in self.game_words | self.own.words | {*_COUNTER} if word.isalpha()
        )

    def knows(self, name: str) -> bool:
        return name in self.spellings.get(phrase(name), ())

    def spelled(self, typed: str) -> str:
        """A card's name as the card has it, whatever letter case and marks it was typed with."""
        names = self.spellings.get(phrase(typed), ())
        return typed if typed in names or not names else names[0]

    def is_label(self, text: str) -> bool:
        entries = self.game.get((*phrase(text), ":")) or ()
        return any(terminal == "LABEL" for terminal, _ in entries)

    def pieces(
        self, line: str, words: list[Word], parameter: str | None, any_name: bool
    ) -> list[list[Piece]]:
        """For each word, the phrases that could begin there."""
        texts = tuple(word.text for word in words)
        found: list[list[Piece]] = []
        for at, text in enumerate(texts):
            here = [
                _new_piece(Piece, (terminal, value, at, at + length))
                for phrases in (self.game, self.own)
                for length, entries in phrases.starting(texts, at)
                for terminal, value in entries
            ]
            for length, entries in self.names.starting(texts, at):
                typed = line[words[at].start : words[at + length - 1].end]
                plain = self.game_words.issuperset(texts[at : at + length])
                # A name that is also a phrase of the language is one only if nothing else fits.
                if any_name or (not plain and typed == entries[0][1]):
                    here += [Piece(terminal, name, at, at + length) for terminal, name in entries]
            if text in self.dialect.labels and at and texts[at - 1].isalpha():
                here = _without_label(here)
            if not text.isalpha() or text == parameter:
                here += self._marked(line, words, at, parameter)
            if at and texts[at - 1].isdigit():
                here += self._new_names(line, words, at)
            if text in _COUNTER:
                here.append(Piece("COUNTER", "", at, at + 1))
                for start in range(at - 1, max(at - 4, -1), -1):
                    name = line[words[start].start : words[at - 1].end].casefold()
                    if " " in name or collides(texts[start]) or texts[start] in ("extra", "fewer"):
                        break
                    found[start].append(Piece("COUNTER", name, start, at + 1))
            found.append(here)
        return found

    def _new_names(self, line: str, words: list[Word], at: int) -> list[Piece]:
        """The name of a token that is described where it is made: in quotes, or in capitals."""
        if words[at].text[0] == '"':
            name = unquoted(line[words[at].start : words[at].end])
            return [Piece("NEW_NAME", self.spelled(name), at, at + 1)] if name.strip() else []
        end = at
        while (
            end < len(words) and line[words[end].start].isupper() and not self._is_noun(words[end])
        ):
            end += 1
        name = line[words[at].start : words[end - 1].end]
        return [Piece("NEW_NAME", self.spelled(name), at, end)] if end > at else []

    def _is_noun(self, word: Word) -> bool:
        entries = [
            *(self.game.get((word.text,)) or ()),
            *(self.own.get((word.text,)) or ()),
        ]
        return any(terminal in ("TYPE", "TAG_NOUN", "_TOKENS") for terminal, _ in entries)

    def _marked(self, line: str, words: list[Word], at: int, parameter: str | None) -> list[Piece]:
        """Phrases that no list could hold: numerals, quoted names and reminders."""
        text, prefix = words[at].text, self.dialect.price_prefix.casefold()
        digits = text.replace(",", "")
        if text == parameter:
            return [Piece("PARAMETER", "", at, at + 1)]
        if digits.isascii() and digits.isdigit():
            pieces = [
                Piece(terminal, digits, at, at + 1) for terminal in ("NUMBER", "FEW", "BARE_PRICE")
            ]
            if words[at + 1 : at + 2] and words[at + 1].text in ("times", "x", "×"):
                pieces.append(Piece("FACTOR", digits, at, at + 2))
            following = [word.text for word in words[at + 1 : at + 3]]
            before, ahead = words[at - 1].text, [word.text for word in words[at + 1 : at + 4]]
            if len(digits) < 3 and ahead in (
                [join, before, str(int(digits) + 1)] for join in ("and", "or")
            ):
                pieces.append(Piece("FIRST_FACE", digits, at, at + 3))
            if following[1:] and following[1].isascii() and following[1].isdigit():
                is_next = len(digits) < 3 and following[1] == str(int(digits) + 1)
                if following[0] in ("-", "to") or (following[0] in ("or", "and") and is_next):
                    pieces.append(Piece("FIRST_FACE", digits, at, at + 2))
                if following[0] == "/":
                    pieces.append(Piece("FIRST_STAT", digits, at, at + 2))
            return [*pieces, Piece("LAST_FACE", digits, at, at + 1)]
        price = text.removeprefix(prefix) if text.startswith(prefix) else text.removesuffix(prefix)
        if prefix and price.isascii() and price.isdigit():
            return [Piece("PRICE", price, at, at + 1)]
        if len(text) > 2 and text[0] == '"':
            name = self.spelled(unquoted(line[words[at].start : words[at].end]))
            return [Piece(terminal, name, at, at + 1) for terminal in ("NAME", "TOKEN_NAME")]
        depth = 0
        for end in range(at, len(words)) if text == "(" else ():
            depth += (words[end].text == "(") - (words[end].text == ")")
            if not depth:
                return [Piece("REMINDER", line[words[at].end : words[end].start], at, end + 1)]
        return []

    def translated(self, words: list[Word]) -> list[Word]:
        """The words with a game's synonyms replaced by what they stand for."""
        result: list[Word] = []
        at = 0
        while at < len(words):
            for typed in sorted(self.synonyms, key=len, reverse=True):
                ahead = words[at : at + len(typed)]
                texts = tuple(word.text for word in ahead)
                if texts in (typed, (*typed[:-1], typed[-1] + "s")):
                    result += [Word(w, ahead[0].start, ahead[-1].end) for w in self.synonyms[typed]]
                    at += len(typed)
                    break
            else:
                result.append(words[at])
                at += 1
        return result


def _without_label(pieces: list[Piece]) -> list[Piece]:
    """Within a sentence, a word that names both a type and a label is the type."""
    is_type = any(piece.terminal == "TYPE" for piece in pieces)
    return [piece for piece in pieces if not (is_type and piece.terminal == "LABEL")]


def unquoted(typed: str) -> str:
    return typed[1:-1].replace('""', '"')


def make_chart(pieces: list[list[Piece]]) -> Chart:
    parser = table()
    rows, feed = parser.rows, parser.feed
    chart: Chart = [{} for _ in range(len(pieces) + 1)]
    chart[0][parser.start] = [()]
    for at, cell in enumerate(chart):
        if not cell:
            continue
        empty = (Piece("_END", "", at, at), Piece("_PAUSE", "", at, at))
        work = list(cell)
        while work:
            stack = work.pop()
            for piece in empty:
                after = piece[0] in rows[stack[-1]] and feed(stack, piece[0])
                if after and _extend(cell, after, cell[stack], piece):
                    work.append(after)
            if len(cell) > _MOST_STACKS:
                raise TangleError
        for stack, paths in cell.items() if at < len(pieces) else ():
            row = rows[stack[-1]]
            for piece in pieces[at]:
                if piece[0] in row and (after := feed(stack, piece[0])):
                    _extend(chart[piece.end], after, paths, piece)
    return chart


def _extend(cell: dict[Stack, list[Path]], stack: Stack, paths: list[Path], piece: Piece) -> bool:
    """Add ways to a stack, and say whether any is new and not beaten."""
    new = [(*paths[0], piece)] if len(paths) == 1 else [(*path, piece) for path in paths]
    known = cell.setdefault(stack, new)
    if known is new:
        return True
    cell[stack] = best([*known, *new])
    return cell[stack] != known


def best(paths: list[Path]) -> list[Path]:
    paths = list(dict.fromkeys(paths))
    kept = [path for path in paths if not any(_beats(other, path) for other in paths)]
    if len(kept) > _MOST_PATHS:
        raise TangleError
    return kept


def _beats(path: Path, other: Path) -> bool:
    for mine, theirs in zip(path, other, strict=False):
        if mine is not theirs and mine != theirs:
            if theirs.end == theirs.start and theirs.terminal == "_PAUSE":
                return mine.terminal in ("_PAUSE", "THIS_TURN")
            if mine.terminal == "DID":
                return False  # "If you did not play a card" goes on.
            return mine.end > theirs.end and not (
                theirs.terminal == "_END" and mine.terminal in _JOINERS
            )
    return False


def finished(chart: Chart) -> list[Path]:
    feed = table().feed
    paths = [path for stack, ways in chart[-1].items() if feed(stack, "$END") for path in ways]
    return best(paths) if len(paths) > 1 else paths
