"""The phrases of `phrases.toml`, in the words of one set."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from cardc.compiler.check.phrasebook import fillings
from cardc.compiler.games.model import Term
from cardc.compiler.model import CardSet
from cardc.compiler.sources.spans import quoted
from cardc.grammar.reader import Lexicon

#: The phrasebook's stand-in for a word that a game lacks.
_LACKING = "?"
_VARYING = ("type", "types", "stat", "stats")


class Phrase(NamedTuple):
    text: str
    #: What sort of thing it is, to show beside it.
    sort: str
    #: The terminals after which it is offered before any of it is typed.
    after: frozenset[str] = frozenset()
    #: If it cannot stand alone, words that could follow it.
    sequel: str = ""
    is_last: bool = False


@cache
def listed() -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "phrases.toml").read_text("utf-8"))


def endings(card_set: CardSet) -> list[str]:
    words = fillings(card_set.game)
    return [ending.format_map(words) for ending in listed()["endings"]]


def phrases(card_set: CardSet, lexicon: Lexicon) -> Iterator[Phrase]:
    fillers = list(_fillers(card_set))
    own = {
        "{name}": [quoted(card.name) for card in card_set.cards + card_set.base_cards],
        "{keyword}": [k.name + " 1" * bool(k.parameter) for k in card_set.keywords.values()],
        "{tag} {unit}": [f"{tag} {fillers[0]['unit']}" for tag in lexicon.tags.values()],
    }
    for group in listed()["group"]:
        sort, after = group["sort"], frozenset(group["after"].split())
        for template in group["phrases"]:
            if template in own:
                yield from (Phrase(text, sort, after) for text in own[template])
                continue
            for filled in dict.fromkeys(template.format_map(filler) for filler in fillers):
                if _LACKING not in filled:
                    text, _, sequel = re.sub(r"\ba (?=[aeiou])", "an ", filled).partition(" >")
                    sequel = sequel and f" {sequel}"
                    yield Phrase(text.removesuffix("$"), sort, after, sequel, text.endswith("$"))


def _fillers(card_set: CardSet) -> Iterator[dict[str, str]]:
    """The blanks' words for each type with each stat, the most usual first."""
    game, words = card_set.game, fillings(card_set.game)
    types = sorted((each.term for each in game.types.values()), key=lambda t: t[0] != words["unit"])
    stats = sorted((each.term for each in game.stats.values()), key=lambda t: t[0] != words["stat"])
    for kind, stat in product(types, stats or [Term(_LACKING, _LACKING)]):
        yield words | dict(zip(_VARYING, (*kind[:2], *stat[:2]), strict=True))
