"""One reading of the set, and what the gallery shows of it."""

from collections import Counter
from dataclasses import replace
from functools import cache, cached_property
from hashlib import sha256

from cardc.compiler.check.lines import examples
from cardc.compiler.check.phrasebook import Example
from cardc.compiler.diagnostics import Diagnostic
from cardc.compiler.emit.listing import card_json
from cardc.compiler.model import Card, CardSet
from cardc.compiler.project.sets import Rechecker, in_reading_order
from cardc.compiler.sources.collector import field_names
from cardc.compiler.tools.playtest.seating import shares_a_deck
from cardc.compiler.tools.playtest.testing.notation import read_tests
from cardc.compiler.tools.studio.fit import Face, Fit
from cardc.compiler.tools.studio.problems import Json, file_key, problem_json
from cardc.compiler.tools.studio.text.passages import Address, Passage
from cardc.grammar.completion import Parts

_MOST_PROBLEMS = 500
_MEASURED_AT_ONCE = 150


class Snapshot:
    def __init__(self, card_set: CardSet, version: int = 1, looks: int = 1) -> None:
        self.card_set = card_set
        #: These count the readings, and those of them that may have changed every picture.
        self.version, self.looks = version, looks
        self.fit = Fit()
        #: The examples that suit a card, by its type and its fields.
        self.suiting: dict[object, list[Json]] = {}

    def followed_by(self, card_set: CardSet, new_looks: bool) -> "Snapshot":
        """With its slow parts worked out, so that no request waits for them."""
        new_looks = new_looks or card_set.game != self.card_set.game
        later = Snapshot(card_set, self.version + 1, self.looks + new_looks)
        if not new_looks:
            later.fit = self.fit.among(later._faces)
            if _words(self.card_set) == _words(card_set):
                later.examples, later.suiting = self.examples, self.suiting
        later.listing()
        return later

    def with_card(self, address: Address, saved: Passage) -> "Snapshot":
        """A sketch: the card is as it was saved, but all else is as it was read."""
        old, path = self.cards.get(address), self.card_set.folder / address.file
        new, found = Rechecker(self.card_set).cards(saved.text, path, saved.start + 1)
        cards, faces = list(self.card_set.cards), list(self._faces)
        at = next((at for at, card in enumerate(cards) if card is old), len(cards))
        cards[at : at + 1] = new
        card_set = replace(self.card_set, cards=cards)
        card_set.lexicon = self.card_set.lexicon
        for card in new:
            card_set.lexicon = card_set.lexicon.knowing(card.name, card.tags)
        faces[at : at + 1] = [face_of(card, card_set) for card in new]
        kept = [each for each in self.diagnostics if not old or each.card != old.name]
        sketch = Snapshot(card_set, self.version + 1, self.looks)
        sketch.fit, sketch._faces, sketch.examples = self.fit, faces, self.examples
        sketch.suiting = self.suiting
        sketch.diagnostics = in_reading_order(kept + found)
        return sketch

    def measure(self, most: int) -> int:
        """Lays out some more cards, and says how many are left."""
        return self.fit.measure(self._faces, self.card_set, most)

    @cached_property
    def cards(self) -> dict[Address, Card]:
        key_of = cache(lambda file: file_key(file, self.card_set.folder))
        seen: Counter[tuple[str, str]] = Counter()
        found = {}
        for card in self.card_set.cards:
            named = key_of(card.place.file), card.name
            found[Address(*named, seen[named])] = card
            seen[named] += 1
        return found

    @cached_property
    def examples(self) -> list[Example]:
        return examples(self.card_set) if self.card_set.game.types else []

    @cached_property
    def parts(self) -> Parts:
        return Parts(self.card_set.lexicon, (example.text for example in self.examples))

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """All that `cardc check` would say."""
        mistakes = [each for script in read_tests(self.card_set) for each in script.mistakes]
        return in_reading_order(self.card_set.diagnostics + mistakes)

    @cached_property
    def pictured(self) -> dict[str, Card]:
        """The cards by the names of their pictures."""
        tiles = self._tiles
        return {
            tile["picture"]: card for tile, card in zip(tiles, self.cards.values(), strict=True)
        }

    def listing(self) -> Json:
        game = self.card_set.game
        # The page asks for a large set to be laid out, a few cards at a time.
        unmeasured = self.measure(0)
        unmeasured = self.measure(unmeasured) if unmeasured <= _MEASURED_AT_ONCE else unmeasured
        said = {(each.place, each.code) for each in self.diagnostics}
        misfits = [d for d in self.fit.problems(self._faces) if (d.place, d.code) not in said]
        problems = sorted(self.diagnostics + misfits, key=lambda each: each.severity != "error")
        return {
            "version": self.version,
            "title": self.card_set.title,
            "game": game.title,
            "types": [
                {
                    "name": name,
                    "word": words.term.singular,
                    "stays": name in self.card_set.lexicon.dialect.staying_types,
                    "stats": [game.stats[stat].term.singular for stat in words.stats],
                }
                for name, words in game.types.items()
            ],
            "artWords": [word for word, name in field_names(game).items() if name == "art"],
            "cards": self._tiles,
            "counts": Counter(each.severity for each in problems),
            "unmeasured": unmeasured,
            "problems": [self.problem(each) for each in problems[:_MOST_PROBLEMS]],
            "decks": [
                {"name": deck.name, "file": file_key(deck.path, self.card_set.folder)}
                | {"format": deck.format, "size": len(deck.cards), "legal": deck.legal}
                for deck in self.card_set.decks
            ],
            "formats": {
                name: [each.rules.min_players, each.rules.max_players]
                for name, each in game.formats.items()
            },
            "sharesDeck": shares_a_deck(game.rules),
            "notes": self.card_set.notes,
            "phrases": [each._asdict() for each in self.examples],
        }

    def problem(self, diagnostic: Diagnostic) -> Json:
        """With the address of the card that it is in, if any."""
        problem = problem_json(diagnostic, self.card_set.folder)
        address, owner = Address(problem["file"], diagnostic.card), None
        while address in self.cards:
            if owner is None or self.cards[address].place.line <= diagnostic.place.line:
                owner = address
            address = address._replace(twin=address.twin + 1)
        return problem | {"address": owner._asdict() if owner else None}

    @cached_property
    def _faces(self) -> list[Face]:
        return [face_of(card, self.card_set) for card in self.card_set.cards]

    @cached_property
    def _tiles(self) -> list[Json]:
        # A picture's name changes whenever it might, so the browser can keep it.
        every = f"{len(self.cards)}-{self.looks}"
        return [
            face.tile | address._asdict() | {"picture": f"{face.digest}-{number}-{every}"}
            for number, (address, face) in enumerate(zip(self.cards, self._faces, strict=True))
        ]


def _words(card_set: CardSet) -> object:
    """What the phrasebook is filled in with. It names the first card of a type."""
    firsts = {card.type: card.name for card in reversed(card_set.cards)}
    keywords = [(each.name, each.parameter, each.broken) for each in card_set.keywords.values()]
    return firsts, keywords, card_set.lexicon.tags, card_set.rulebook.blocks


def face_of(card: Card, card_set: CardSet) -> Face:
    tile = card_json(card, card_set) | {"rarity": card.field("rarity")}
    drawn = tile, [text.value for text in card.record.fields.values()], card.record.extras
    return Face(card, tile, sha256(ascii(drawn).encode()).hexdigest()[:20])
