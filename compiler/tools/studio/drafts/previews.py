"""A card as it is being typed: its picture, its mistakes, its meaning and its tests."""

import base64
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from cardc.compiler.check.counters import check_counters
from cardc.compiler.diagnostics import Diagnostic, InputError, Place
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.emit.explanation import explain
from cardc.compiler.emit.python import card_source
from cardc.compiler.emit.sheets.proofs import card_picture
from cardc.compiler.files.records import Block
from cardc.compiler.model import Card, CardSet
from cardc.compiler.project.sets import Rechecker, in_reading_order
from cardc.compiler.sources.cardfile import parse_cards
from cardc.compiler.tools.playtest.testing.notation import read_tests
from cardc.compiler.tools.playtest.testing.runner import run_tests
from cardc.compiler.tools.studio.problems import Json, file_key, problem_json
from cardc.compiler.tools.studio.snapshot import Snapshot
from cardc.compiler.tools.studio.text.mentions import following_its_name
from cardc.compiler.tools.studio.text.passages import Address, find, passages
from cardc.compiler.tools.studio.text.rewriting import current_text


def png_address(png: bytes) -> str:
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"


class Draft:
    """The set as it would be if the editor's text were saved."""

    def __init__(
        self, snapshot: Snapshot, address: Address, text: str | None, former: str = ""
    ) -> None:
        """Without `text` it is the card as it was read. Its text may still call it `former`."""
        self._saved_set, self._address = snapshot.card_set, address
        self._saved, self._text = snapshot.cards.get(address), text
        # The editor's lines count from 1, so their file needs a name of its own.
        self._path = (self._saved_set.folder / address.file).parent / ".draft"
        self._tests: list[Block] = []
        if not self._saved_set.game.types:
            self._cards, self._found = list[Card](), list(self._saved_set.diagnostics)
        elif text is None:
            self._cards = [self._saved] if self._saved else []
            self._found = [
                each
                for each in self._saved_set.diagnostics
                if self._saved and each.card == address.name
                if each.place.file == self._saved.place.file
            ]
        else:
            former = former or address.name
            self._text = text = following_its_name(text, former, self._saved_set, self._path)
            # A new one each time: it costs little, and stops making suggestions as it ages.
            self._cards, self._found = Rechecker(self._saved_set).cards(text, self._path)
            self._tests = parse_cards(text, self._path, self._saved_set.game).tests
            self._found += self._mistakes_in_context(text)

    def preview(self, dpi: float) -> Json:
        found, shown = list(self._found), dict[str, object](name=None, picture=None)
        if self._cards:
            card = self._cards[0]
            shown = {"name": card.name}
            try:
                png, problems = card_picture(card, self._set, "png", dpi)
                shown["picture"] = png_address(png)
                found += problems
            except InputError as error:
                shown["picture"] = None
                found += error.diagnostics
            if card.status != "error":
                shown["notes"] = explain(card, self._set)
                shown["python"] = card_source(self._in_its_file(card), self._set)
        return shown | {"problems": [self._problem(each) for each in in_reading_order(found)]}

    def test_results(self) -> list[Json]:
        """Of the tests in the editor, and of all others that name the card."""
        if not self._cards:
            return []
        replaced = self._saved_lines()
        others = [
            block
            for block in self._saved_set.tests
            if not (
                self._saved
                and block.name.place.file == self._saved.place.file
                and block.name.place.line in replaced
            )
        ]
        name = self._cards[0].name
        scripts = read_tests(self._with(others))
        naming = [block for block, s in zip(others, scripts, strict=True) if name in s.named]
        return [
            {
                "name": outcome.name,
                "place": self._problem(Diagnostic("", "", outcome.place)),
                "failures": [self._problem(each) for each in outcome.failures],
            }
            for outcome in run_tests(self._with(self._tests + naming))
        ]

    @cached_property
    def _set(self) -> CardSet:
        saved, cards = self._saved_set, list(self._saved_set.cards)
        at = next((at for at, card in enumerate(cards) if card is self._saved), len(cards))
        cards[at : at + 1] = self._cards
        edited = replace(saved, cards=cards, decks=[], tests=self._tests)
        edited.lexicon = saved.lexicon
        for card in self._cards:
            edited.lexicon = edited.lexicon.knowing(card.name, card.tags)
        return edited

    def _with(self, tests: list[Block]) -> CardSet:
        tested = replace(self._set, tests=tests)
        tested.lexicon = self._set.lexicon
        return tested

    def _in_its_file(self, card: Card) -> Card:
        """With the file and the lines that its Python will name."""
        if self._text is None:
            return card
        path = self._saved_set.folder / self._address.file
        line = self._saved.place.line if self._saved else 1
        return Rechecker(self._saved_set).cards(self._text, path, line)[0][0]

    def _mistakes_in_context(self, text: str) -> Iterator[Diagnostic]:
        """Those that no card shows by itself."""
        taken = {fold(card.name): card for card in self._saved_set.cards if card is not self._saved}
        for card in self._cards:
            if (first := taken.setdefault(fold(card.name), card)) is not card:
                hint = "rename one; for several of a card, set its copies"
                if not self._is_typed(first.place):
                    hint = f"the other is in {self._key(first.place)}\n{hint}"
                message = f'two cards are called "{card.name}"'
                yield Diagnostic("duplicate-name", message, card.place, hint=hint)
        if any(word in text.casefold() for word in ("counter", "marker")):
            # On a copy, since this check marks the cards that it faults.
            yield from (d for d in check_counters(self._with([])) if self._is_typed(d.place))
        if self._tests:
            yield from (each for script in read_tests(self._set) for each in script.mistakes)

    def _saved_lines(self) -> range:
        """The lines of the file for which the editor's text stands."""
        path = Path(self._saved.place.file) if self._saved else None
        if path is None or path.suffix.lower() != ".cards":
            return range(0)
        passage = find(passages(current_text(path), self._saved_set.game), self._address)
        return range(passage.start + 1, passage.stop + 1) if passage else range(0)

    def _is_typed(self, place: Place) -> bool:
        return place.file == str(self._path)

    def _key(self, place: Place) -> str:
        return file_key(place.file, self._saved_set.folder)

    def _problem(self, diagnostic: Diagnostic) -> Json:
        problem = problem_json(diagnostic, self._saved_set.folder)
        return problem | {"typed": self._is_typed(diagnostic.place)}
