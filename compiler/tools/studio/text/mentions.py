"""Where a set names a card, and its text with that name changed.

A card may be called Turn or Draw. So words count as its name only if they are in quotes, or would
mean the same in quotes.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cardc.compiler.diagnostics import Place
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import Block, Text
from cardc.compiler.games.loading import GAME_FILE
from cardc.compiler.model import CardSet, Line
from cardc.compiler.model.rulebook import every_step
from cardc.compiler.project.sets import Rechecker
from cardc.compiler.sources import read_deck
from cardc.compiler.sources.cardfile import parse_cards
from cardc.compiler.sources.spans import QUOTES, quoted
from cardc.compiler.tools.playtest.testing.notation import read_tests
from cardc.compiler.tools.studio.text.passages import is_card, layout
from cardc.compiler.tools.studio.text.rewriting import current_text
from cardc.grammar.errors import ParseError, ReadingError
from cardc.grammar.reader import read

_ALIKE = {" ": r"\s+", "'": "['‘’]", '"': f"[{QUOTES}]{{1,2}}"}
#: In a deck or a test, any other name could be taken for a count, a list or a state.
_PLAIN_NAME = re.compile(r"[^\W\d_][\w' -]*(?<!\d)")
_TOML_LIST = re.compile(r"""\bcards\s*=\s*\[(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[^\]"'])*\]""")


class Mention(NamedTuple):
    place: Place
    #: What names the card, for a message: `the deck Giants`.
    source: str
    #: What would stand at the place if the card had its new name.
    renamed: str


class Mentions:
    def __init__(self, card_set: CardSet, name: str, new_name: str | None = None) -> None:
        self._set, self._name, self._new = card_set, name, new_name or name
        self._lexicon = card_set.lexicon.knowing(name, ()).knowing(self._new, ())
        names = [self._new, *(card.name for card in card_set.cards + card_set.base_cards)]
        holding = {fold(each) for each in (name, *names) if fold(name) in fold(each)}
        # The longest first, so that Brie is not found in Blue Brie.
        forms = (
            "".join(_ALIKE.get(mark, re.escape(mark)) for mark in each)
            for each in sorted(holding, key=len, reverse=True)
        )
        self._pattern = re.compile(rf"(?<!\w)(?:{'|'.join(forms)})(?!\w)", re.I)

    def everywhere(self) -> Iterator[Mention]:
        for card, line in self._set.all_lines():
            yield from self.in_rules(line, f"the card {card.name}" if card else "the rules")
        for step in every_step(self._set.rulebook.all_steps()):
            yield from self.in_rules(step.line, "the rulebook")
        for test in self._set.tests:
            yield from self.in_test(test)
        names = {fold(card.name) for card in self._set.cards + self._set.base_cards}
        for deck in self._set.decks:
            # A deck that is a column of a sheet follows the card's row.
            if self._name not in deck.cards or deck.path.suffix.lower() != ".deck":
                continue
            for _, entry in read_deck(deck.path, names).entries:
                if fold(entry.value) == fold(self._name):
                    yield self._listed(entry.place, f"the deck {deck.name}")
        yield from self._in_deck_limits(self._set.folder / GAME_FILE)

    def in_rules(self, line: Line, source: str) -> Iterator[Mention]:
        text = line.source.value

        def meaning(found: re.Match[str], name: str, words: str) -> object:
            speaker = line.speaker
            if speaker.name == self._name:
                speaker = speaker._replace(name=name)
            try:
                said = text[: found.start()] + words + text[found.end() :]
                return read(said, self._lexicon, speaker).abilities
            except (ParseError, ReadingError):
                return None

        for found, place in self._candidates(line.source):
            if _is_quoted(place):
                yield Mention(place, source, quoted(self._new)[1:-1])
            elif (typed := meaning(found, self._name, found[0])) is None:
                # Text that is manual, or has a mistake, gives only its capitals to go by.
                if found[0] == self._name:
                    yield Mention(place, source, self._new)
            elif typed == meaning(found, self._name, quoted(self._name)):
                bare, safe = (meaning(found, self._new, w) for w in (self._new, quoted(self._new)))
                yield Mention(place, source, self._new if bare == safe else quoted(self._new))

    def in_test(self, test: Block) -> Iterator[Mention]:
        source = f"the test “{test.name.value}”"
        for found, place in self._candidates(test.name):
            if found[0] == self._name:
                yield Mention(place, source, quoted(self._new)[1:-1])
        for at, line in enumerate(test.lines):
            for found, place in self._candidates(line):
                head, tail = line.value[: found.start()], line.value[found.end() :]
                trial = list(test.lines)
                trial[at] = line._replace(value=head + quoted(self._name) + tail)
                if ":" in head and (_is_quoted(place) or self._read_alike(test, trial)):
                    yield self._listed(place, source)

    def _read_alike(self, test: Block, lines: list[Text]) -> bool:
        typed, trial = read_tests(replace(self._set, tests=[test, replace(test, lines=lines)]))
        return len(trial.mistakes) <= len(typed.mistakes)

    def _in_deck_limits(self, path: Path) -> Iterator[Mention]:
        text = current_text(path) if path in self._set.files else ""
        for names in _TOML_LIST.finditer(text):
            for found in self._pattern.finditer(text, *names.span()):
                start, end = found.span()
                if fold(found[0]) == fold(self._name) and text[start - 1] == text[end] in "\"'":
                    row, column = text.count("\n", 0, start), start - text.rfind("\n", 0, start)
                    place = Place(str(path), row + 1, column, end - start, text.split("\n")[row])
                    yield Mention(place, "a deck limit", self._new)

    def _listed(self, place: Place, source: str) -> Mention:
        is_plain = _PLAIN_NAME.fullmatch(self._new) and fold(self._new) not in ("you", "enemy")
        in_quotes = quoted(self._new)
        if _is_quoted(place):
            return Mention(place, source, in_quotes[1:-1])
        return Mention(place, source, self._new if is_plain else in_quotes)

    def _candidates(self, text: Text) -> Iterator[tuple[re.Match[str], Place]]:
        for found in self._pattern.finditer(text.value):
            if fold(found[0]).replace('""', '"') == fold(self._name):
                yield found, text.locate(*found.span())


def renamed(text: str, mentions: Iterable[Mention], name: str) -> tuple[str, list[Mention]]:
    """A file's text with the new name, on as many lines, and the mentions that had to be left."""
    before = text.split("\n")
    lines, left = list(before), []
    for mention in sorted(set(mentions), key=lambda each: -each.place.column):
        place, row = mention.place, mention.place.line - 1
        start, end = place.start, place.start + place.length
        is_there = before[row : row + 1] == [place.excerpt]
        is_name = fold(place.excerpt[start:end]).replace('""', '"') == fold(name)
        # Within a TOML string, these marks would need that string's own escapes.
        is_risky = place.file.endswith(GAME_FILE) and re.search(r"""["'\\]""", mention.renamed)
        if is_there and is_name and not is_risky:
            lines[row] = lines[row][:start] + mention.renamed + lines[row][end:]
        else:
            left.append(mention)
    return "\n".join(lines), left


def following_its_name(text: str, former: str, card_set: CardSet, path: Path) -> str:
    """A card and its tests, which were written when the card was called `former`."""
    names = [each.name for each in layout(text, card_set.game) if is_card(each)]
    if not names or not former or former in (name.value for name in names):
        return text
    cards, _ = Rechecker(card_set).cards(with_name(text, former, card_set), path)
    with_former = replace(card_set, cards=cards[:1] + card_set.cards)
    with_former.lexicon = card_set.lexicon
    mentions = Mentions(with_former, former, names[0].value)
    found = [each for card in cards for line in card.lines for each in mentions.in_rules(line, "")]
    for test in parse_cards(text, path, card_set.game).tests:
        found += mentions.in_test(test)
    return renamed(text, found, former)[0]


def with_name(text: str, name: str, card_set: CardSet) -> str:
    """With another name in the header of its first card."""
    lines = text.split("\n")
    for section in [each for each in layout(text, card_set.game) if is_card(each)][:1]:
        lines[section.name.place.line - 1] = section.name.place.corrected(quoted(name)[1:-1])
    return "\n".join(lines)


def _is_quoted(place: Place) -> bool:
    before, after = place.excerpt[: place.start][-1:], place.excerpt[place.start + place.length :]
    return bool(before and after) and before in QUOTES and after[0] in QUOTES
