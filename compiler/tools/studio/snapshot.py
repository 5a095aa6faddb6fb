"""One reading of the set, and what the gallery shows of it."""

from collections import Counter
from functools import cache, cached_property
from hashlib import sha256

from cardc.compiler.check.phrasebook import Example, examples
from cardc.compiler.diagnostics import Diagnostic
from cardc.compiler.emit.listing import card_json
from cardc.compiler.model import Card, CardSet
from cardc.compiler.project.sets import in_reading_order
from cardc.compiler.sources.collector import field_names
from cardc.compiler.tools.playtest.notation import read_tests
from cardc.compiler.tools.studio.passages import Address
from cardc.compiler.tools.studio.problems import Json, file_key, problem_json

_MOST_PROBLEMS = 500


class Snapshot:
    def __init__(self, card_set: CardSet, version: int = 1, looks: int = 1) -> None:
        self.card_set = card_set
        #: These count the readings, and those of them that may have changed every picture.
        self.version, self.looks = version, looks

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
        by_severity = sorted(self.diagnostics, key=lambda each: each.severity != "error")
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
            "counts": Counter(each.severity for each in self.diagnostics),
            "problems": [self.problem(each) for each in by_severity[:_MOST_PROBLEMS]],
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
    def _tiles(self) -> list[Json]:
        tiles = []
        for number, (address, card) in enumerate(self.cards.items()):
            tile = card_json(card, self.card_set) | address._asdict()
            tile["rarity"] = card.field("rarity")
            # A picture's name changes whenever it might, so the browser can keep it.
            fields = [text.value for text in card.record.fields.values()]
            drawn = tile, fields, card.record.extras, number, len(self.cards), self.looks
            tiles.append(tile | {"picture": sha256(ascii(drawn).encode()).hexdigest()[:20]})
        return tiles
