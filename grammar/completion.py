"""How a line can go on: parts of the rows' examples, where the parser is waiting for them."""

from collections.abc import Iterable, Iterator
from typing import Any

from cardc.grammar.dialect import Speaker
from cardc.grammar.errors import ParseError, ReadingError
from cardc.grammar.lexicon import Lexicon
from cardc.grammar.lexicon.patterns import Phrases
from cardc.grammar.lexicon.rows import Row
from cardc.grammar.parse import Parser, Part, Phrase
from cardc.grammar.parse.table import table

#: A line could end where these come, so they are offered last.
_GOING_ON = ("also", "and_or", "closer", "join", "logic", "narrowing")
_NEVER = ("full_stop", "link", "plus")


def ways_on(error: ParseError, lexicon: Lexicon) -> list[tuple[str, str]]:
    """What a refused line was waiting for: a word or none, and then a sort of phrase or none."""
    ways: list[tuple[str, str]] = []
    for waiting in sorted(error.waiting, key=lambda each: -each.start):
        if not isinstance(waiting.at, Phrases):
            moves, can_end = table().accepts(waiting.at)
            ways += [("", sort) for sort in moves if not can_end]
        elif waiting.is_sure and not waiting.at.grown[0]:
            for lead, branch in {"": waiting.at, **waiting.at.grown[1]}.items():
                ways += [(lead, slot.sort) for slot in branch.grown[2]]
                ways += [(lead, "")] * bool(branch.grown[0])
    # A slot that one word can fill is as good as that word.
    for sort in [sort for lead, sort in ways if not lead and sort in lexicon.game.sorts]:
        words = lexicon.game.sorts[sort].grown[1]
        ways += [(word, "") for word in words if words[word].grown[0]][:1]
    return list(dict.fromkeys(ways))


class Parts:
    def __init__(self, lexicon: Lexicon, examples: Iterable[str]) -> None:
        self._lexicon = lexicon
        #: The phrases of each sort, and what follows so many of a row's slots, in order.
        self._texts: dict[str | tuple[Row, int], dict[str, None]] = {}
        for example in examples:
            parser = self._parsed(example, Speaker(stays=None))
            if parser and parser.fits("line"):
                self._gather(parser.whole("line"), 0, example, parser)

    def _parsed(self, line: str, speaker: Speaker) -> Parser | None:
        parser = Parser(self._lexicon.tokens(line, speaker), self._lexicon.game, True)
        try:
            parser.fits("line")
        except ReadingError:
            return None
        return parser if parser.reach == len(parser.tokens.words) else None

    def _gather(self, phrase: Phrase, at: int, line: str, parser: Parser) -> None:
        def keep(key: str | tuple[Row, int], offset: int) -> None:
            words = parser.tokens.words[at + offset : at + phrase.size]
            if words and words[0].text not in ",.:;":
                self._texts.setdefault(key, {})[line[words[0].start : words[-1].end]] = None

        keep(phrase.sort, 0)
        cut, inner = phrase.cuts[0], list[Part]()
        if isinstance(cut, tuple):
            inner += cut[1]
            for count, (_, offset, each) in enumerate(inner, 1):
                keep((cut[0], count), offset + each.size)
        while isinstance(cut, list) and cut:
            cut, part = cut[0]
            inner.insert(0, part)
        for _, offset, each in inner:
            self._gather(each, at + offset, line, parser)

    def is_begun(self, line: str, speaker: Speaker) -> bool:
        """Whether some sentence begins like this."""
        return self._parsed(line, speaker) is not None

    def after(self, line: str, speaker: Speaker) -> Iterator[tuple[str, str]]:
        """Phrases that could come next, each with its sort. What the line lacks comes first."""
        parser = self._parsed(line, speaker)
        keys: dict[str | tuple[Row, int], bool] = {}
        for waiting in sorted(parser.waiting if parser else (), key=lambda each: each.start):
            if isinstance(waiting.at, Phrases):
                rows: list[Any] = [(row, waiting.slots) for _, row in waiting.at.runs]
                inner = [slot.sort for slot in waiting.at.grown[2]]
                keys |= {key: not waiting.is_sure for key in rows + inner if key not in keys}
            else:
                sorts = sorted(table().accepts(waiting.at)[0], key=lambda sort: sort != "verb")
                sorts += ["line"] * (waiting.start == 0 and "opener" in sorts)
                keys |= {sort: sort in _GOING_ON for sort in sorts if sort not in keys}
        for key in sorted(keys, key=lambda key: (key == "line", keys[key])):
            if key not in _NEVER:
                sort = key if isinstance(key, str) else key[0].sort
                yield from ((text, sort) for text in self._texts.get(key, ()))

    def every(self) -> Iterator[tuple[str, str]]:
        for sort, texts in self._texts.items():
            if isinstance(sort, str) and sort not in _NEVER:
                yield from ((text, sort) for text in texts)
