"""Reads the cards, seats and numbers in a test's lines."""

import re
from functools import cached_property
from typing import NoReturn

from cardc.compiler.diagnostics import Diagnostic, InputError, Place
from cardc.compiler.diagnostics.hints import counted, listing, unknown
from cardc.compiler.diagnostics.limits import MAX_COPIES
from cardc.compiler.diagnostics.spelling import Speller, fold
from cardc.compiler.files.records import Text
from cardc.compiler.games.model import SLOT
from cardc.compiler.model import Card, CardSet
from cardc.compiler.sources.spans import QUOTES, cut, shown, unquoted
from cardc.compiler.tools.playtest.testing.script import BLANK, Cards, Pick, Script
from cardc.runtime.rules import MAX_NUMBER, Seat

SEAT = r"(?:your?|(?:the )?enemy|(?:your )?opponent|player \d{1,4})(?:['’]s)?"
_BLANKS = r"(?:(\d+|an?|one) (?:x )?)?(?:blank cards?|blanks?|cards?)"
_COPIES = (r"(?P<count>\d+) ?[x×] (?P<name>.+)", r"(?P<name>.+) [x×] ?(?P<count>\d+)")


def match(pattern: str, text: Text) -> re.Match[str] | None:
    """Letter case and the width of spaces do not count."""
    return re.fullmatch(pattern.replace(" ?", r"\s*").replace(" ", r"\s+"), text.value, re.I)


def literally(words: str) -> str:
    """A pattern for `match`."""
    return " ".join(map(re.escape, words.split()))


def part(text: Text, found: re.Match[str], group: int | str) -> Text:
    return cut(text, *found.span(group))


def refuse(message: str, text: Text, hint: str = "") -> NoReturn:
    raise InputError(Diagnostic("bad-test", message, text.place, hint=hint))


def number(text: Text, least: int = 0, most: int = MAX_NUMBER) -> int:
    digits = text.value.replace(",", "") if match(r"\d+(,\d{3})+", text) else text.value
    digits = digits.replace("−", "-")
    if not (re.fullmatch(r"[-+]?\d{1,9}", digits) and least <= int(digits) <= most):
        refuse(f"I expected a whole number from {least} to {most:,} here", text)
    return int(digits)


class Catalog:
    """What the tests of one set can name."""

    def __init__(self, card_set: CardSet) -> None:
        self.card_set = card_set
        self.game = card_set.game
        every = [*card_set.base_cards, *reversed(card_set.cards)]
        self.cards = {fold(card.name): card for card in every}
        self.most_commas = max((name.count(",") for name in self.cards), default=0)
        self.stats = {
            fold(spelling): key
            for key, stat in self.game.stats.items()
            for spelling in (key, *stat.term.spellings)
        }
        #: By stat, and then by each of its words: the number that the word is in play.
        self.words = {
            key: {fold(word): n for n, word in enumerate((*stat.words, *stat.other_words), 1)}
            for key, stat in self.game.stats.items()
        }
        self.states = {
            fold(word): (key, has)
            for key, state in self.game.states.items()
            for name in (key, *state.term.spellings)
            for word, has in ((name, True), (f"not {name}", False), (state.opposite, False))
            if word
        }
        self.phases = list(card_set.lexicon.dialect.phases)
        self.moves = list(card_set.lexicon.dialect.moves)

    @cached_property
    def counters(self) -> str:
        """All of the set's rules text that speaks of counters."""
        texts = (fold(line.source.value) for _, line in self.card_set.all_lines())
        return "\n".join(text for text in texts if "counter" in text)

    @cached_property
    def speller(self) -> Speller:
        return Speller([card.name for card in self.cards.values()])

    def find(self, text: Text) -> Card | None:
        return self.cards.get(fold(unquoted(text.value) or text.value))


class Names:
    """Reads the names in one test."""

    def __init__(self, catalog: Catalog, script: Script) -> None:
        self._catalog = catalog
        self._script = script

    def seat(self, text: Text) -> Seat:
        words = fold(text.value)
        if digits := re.search(r"\d+", words):
            seat = int(digits[0]) - 1
        else:
            seat = 1 if "enemy" in words or "opponent" in words else 0
        if not 0 <= seat < self._script.players:
            message = f"this test has {counted(self._script.players, 'player')}"
            hint = f"add the line players: {seat + 1}" if seat > 0 else "they count from 1"
            refuse(message, text, hint)
        return seat

    def card(self, text: Text) -> Card:
        if card := self._catalog.find(text):
            self._script.named.setdefault(card.name, text.place)
            return card
        if not text.value:
            refuse("a card's name is missing here", text)
        name = unquoted(text.value)
        place = text.locate(1, len(text.value) - 1) if name else text.place
        raise InputError(self._unknown_card(name or text.value, place))

    def pieces(self, text: Text) -> list[Text]:
        """A list's items. A comma in brackets, in quotes or in a card's name parts nothing."""
        spans = _spans(text.value)
        found = []
        while spans:
            longest = min(len(spans), self._catalog.most_commas + 1)
            for count in range(longest, 0, -1):
                piece = cut(text, spans[0][0], spans[count - 1][1])
                if count == 1 or self._catalog.find(self._split(piece)[2]):
                    break
            found.append(piece)
            del spans[:count]
        return found

    def some_pieces(self, text: Text) -> list[Text]:
        return self.pieces(text) or refuse("a card's name is missing here", text)

    def phase(self, text: Text) -> str:
        phases, typed = self._catalog.phases, unquoted(text.value) or text.value
        for name in phases:
            if fold(name) == fold(typed):
                return name
        message = f"{self._catalog.game.title} has no phase called {shown(typed)}"
        hint = f"it has {listing(phases) or 'no phases'}"
        raise InputError(unknown("bad-test", message, typed, text.place, phases, hint))

    def pick(self, text: Text) -> Pick:
        word = fold(text.value)
        is_word = match(r"-?\d+", text) or any(
            word in each for each in self._catalog.words.values()
        )
        return word if is_word and not self._catalog.find(text) else self.cards_or_seat(text)

    def value(self, stat: str, text: Text, least: int = 0) -> int:
        """A number, or one of the words that a stat holds."""
        words = self._catalog.words.get(stat)
        if not words:
            return number(text, least)
        if fold(text.value) not in (*words, "none"):
            known = self._catalog.game.stats[stat].words
            message = f"{shown(text.value)} is no {stat}"
            hint = f"write {listing(known, 'or')}"
            raise InputError(unknown("bad-test", message, text.value, text.place, known, hint))
        return words.get(fold(text.value), 0)

    def cards_or_seat(self, text: Text) -> Cards | Seat:
        return self.seat(text) if match(SEAT, text) else self.cards(text, with_seat=True)

    def cards(self, text: Text, with_seat: bool = False) -> Cards:
        """`2 x enemy Brie (level 2)`, or `3 cards`."""
        if not self._catalog.find(text) and (blanks := match(_BLANKS, text)):
            typed = blanks[1] and blanks[1].isdecimal()
            return Cards(BLANK, number(part(text, blanks, 1), 0, MAX_COPIES) if typed else 1)
        count, seat, name, states = self._split(text)
        if seat and not with_seat:
            refuse("this line already says whose the cards are", seat, "leave this word out")
        card = self.card(name)
        copies = number(count, 0, MAX_COPIES) if count else 1
        cards = Cards(card.name, copies, self.seat(seat) if seat else None)
        if states:
            for start, end in _spans(states.value):
                cards = self._with_state(cards, card, cut(states, start, end))
        return cards

    def _split(self, text: Text) -> tuple[Text | None, Text | None, Text, Text | None]:
        """The count, seat, name and states. What is already a card's name is not cut further."""
        count = seat = states = None
        find = self._catalog.find
        for _ in range(2):  # The count can stand on either side of the states or the seat.
            for form in _COPIES:
                if not (count or find(text)) and (found := match(form, text)):
                    count, text = part(text, found, "count"), part(text, found, "name")
            if not (states or find(text)) and (found := match(r"(.+)\(([^()]*)\)", text)):
                states, text = part(text, found, 2), part(text, found, 1)
            if not (seat or find(text)) and (found := match(f"({SEAT}) (.+)", text)):
                seat, text = part(text, found, 1), part(text, found, 2)
        found = None if count or find(text) else match(r"(\d+) (.+)", text)
        if found and find(part(text, found, 2)):
            count, text = part(text, found, 1), part(text, found, 2)
        return count, seat, text, states

    def _with_state(self, cards: Cards, card: Card, state: Text) -> Cards:
        if side := match(r"face[-\s]?(down|up)", state):
            return cards._replace(face_down=side[1].lower() == "down")
        if found := match(r"(\d+|no) (?:(.+) )?counters?", state):
            kind = fold(found[2] or "")
            if not re.search(rf"\b{re.escape(kind)} ?counter", self._catalog.counters):
                known = re.findall(r"(\S+) counter", self._catalog.counters)
                typed = part(state, found, 2) if kind else state
                message = f"no card in this set speaks of {kind or 'any'} counters"
                raise InputError(unknown("bad-test", message, kind, typed.place, known))
            amount = number(part(state, found, 1)) if found[1].isdecimal() else 0
            return cards._replace(counters=(*cards.counters, (kind, amount)))
        catalog = self._catalog
        if has := catalog.states.get(fold(state.value)):
            return cards._replace(states=(*cards.states, has))
        if found := match("(?:attached|assigned) to (.+)", state):
            return cards._replace(host=self.card(part(state, found, 1)).name)
        words = catalog.game.types.get(card.type)
        own = [*card.stats, *card.coded, *(words.optional_stats if words else ())]
        if found := match(rf"{SLOT} (\d+)", state):
            return cards._replace(stats=(*cards.stats, (SLOT, number(part(state, found, 1), 1))))
        for name in own:
            if value := catalog.words.get(name, {}).get(fold(state.value)):
                return cards._replace(stats=(*cards.stats, (name, value)))
        found = match(r"(?P<stat>\D+?):? ?(?P<value>\d+)", state)
        found = found or match(r"(?P<value>\d+) (?P<stat>.+)", state)
        for name, key in catalog.stats.items():
            if catalog.words[key]:
                found = match(f"(?P<stat>{literally(name)}):? (?P<value>.+)", state) or found
        if not found:
            examples = [f"({stat} 2)" for stat in list(card.stats)[:1]]
            examples += [f"({name})" for name in catalog.game.states]
            hint = f"write {listing([*examples, '(face down)', '(2 mold counters)'], 'or')}"
            refuse(f"I don't know the state {shown(state.value)}", state, hint)
        word = part(state, found, "stat")
        stat = self._catalog.stats.get(fold(word.value))
        if stat is None or (stat not in own and card.status != "error"):
            message = f'"{card.name}" has no stat called {shown(word.value)}'
            hint = f"it has {listing(card.stats) or 'no stats'}"
            raise InputError(unknown("bad-test", message, word.value, word.place, card.stats, hint))
        value = self.value(stat, part(state, found, "value"))
        return cards._replace(stats=(*cards.stats, (stat, value)))

    def _unknown_card(self, name: str, place: Place) -> Diagnostic:
        message = f"{self._catalog.card_set.title} has no card called {shown(name)}"
        hint = "put a comma between cards" if " and " in name else ""
        return unknown("unknown-card", message, name, place, self._catalog.speller, hint)


def _spans(text: str) -> list[tuple[int, int]]:
    """Where the items of a list are: between the commas that are not in quotes or brackets."""
    enclosed = rf"(?<![^\s,])[{QUOTES}](?:[^{QUOTES}]|\"\")*[{QUOTES}]|\([^()]*\)"
    items = re.finditer(rf"(?:{enclosed}|[^,])+", text)
    return [item.span() for item in items if item[0].strip()]
