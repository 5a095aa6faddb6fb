"""What can be said in a game: examples of every part of the language, in the game's words."""

from collections import Counter
from collections.abc import Callable, Iterator, Sized
from functools import cache, partial
from itertools import count
from typing import NamedTuple

from cardc.compiler.check.meaning import Owner
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.model import CardSet
from cardc.grammar.dialect import Speaker
from cardc.grammar.errors import ParseError, ReadingError
from cardc.grammar.lexicon.rows import english
from cardc.grammar.lexicon.words import phrase, singular_of, with_articles

#: Stands for a word that a game lacks. No example that has it compiles.
_LACKING = "?"
_ARGUMENTS = {"card": "a {unit}", "cards": "two {units}", "player": "an opponent"}
_LEAST_LIKENESS = 0.05
_TOO_COMMON = frozenset(phrase("a an the to of your you card cards this and or it is in on"))

#: `LineReader.checked`, of which only the warnings matter here.
Check = Callable[[str, Speaker, Owner], tuple[object, Sized]]


class Example(NamedTuple):
    topic: str
    text: str


@cache
def templates() -> dict[str, list[str]]:
    """The rows' examples, by topic."""
    topics: dict[str, list[str]] = {}
    for row in english().rows:
        topics.setdefault(row.topic, []).extend(row.examples)
    return topics


def _unit(game: GameDefinition) -> str | None:
    """The type that most text is about: of those that stay, one that fights or has health."""
    health = game.rules.battle.health
    staying = [kind for kind in game.rules.types if kind.stays]
    staying.sort(key=lambda kind: (not kind.fights, health not in game.types[kind.name].stats))
    return staying[0].name if staying else None


def fillings(game: GameDefinition) -> dict[str, str]:
    """The game's words for the blanks of the rows' examples."""
    rules = game.rules
    spell = next((kind.name for kind in rules.types if not kind.stays), None)
    stat = game.stats.get(rules.battle.attack or next(iter(game.stats), ""))
    terms = {
        "unit": game.types[unit].term if (unit := _unit(game)) else None,
        "spell": game.types[spell].term if spell else None,
        "stat": stat and stat.term,
        "point": game.points,
        "resource": game.resource,
    }
    words = {key: zone.term.singular for key, zone in game.zones.items()}
    for key, term in terms.items():
        words[key], words[f"{key}s"] = (
            (term.singular, term.plural) if term else (_LACKING, _LACKING)
        )
    shared = {zone.key for zone in rules.zones if zone.shared}
    for key in ("deck", "discard"):
        words[f"your_{key}"] = f"{'the' if key in shared else 'your'} {words[key]}"
    words["spent"] = (
        game.zones[rules.payment.spent].term.singular if rules.payment.spent else _LACKING
    )
    return words


def _own_words(card_set: CardSet, words: dict[str, str]) -> Iterator[str]:
    """A use of each verb, track and state that the game declares."""
    for header, verb in card_set.rulebook.verbs.items():
        numbers = count(2)
        said = {
            name: _ARGUMENTS[role].format_map(words) if role in _ARGUMENTS else str(next(numbers))
            for name, role in verb.parameters
        }
        yield " ".join(said.get(word, word) for word in header.split())
    for track in card_set.game.tracks.values():
        if not track.holds:
            name = track.term.plural
            yield f"raise the {name} by 2" if track.shared else f"gain 2 {name}"
    for state in card_set.game.states.values():
        name, card = state.term.singular, f"target {words['unit']}"
        if state.one_player:
            yield f"you become the {name}"
        else:
            yield f"{state.verb} {card}" if state.verb else f"{card} becomes {name}"


def _written(card_set: CardSet) -> Iterator[Example]:
    game, staying = card_set.game, card_set.lexicon.dialect.staying_types
    words = fillings(game)
    words["name"] = next(
        (c.name.replace('"', '""') for c in card_set.cards if c.type in staying), _LACKING
    )
    words["tag"] = next(iter(card_set.lexicon.tags.values()), _LACKING)
    for name, label in game.labels.items():
        yield Example("Labels", f"{name}: {'discard' if label.is_cost else 'draw'} a card")
    for text in _own_words(card_set, words):
        yield Example("This game's words", with_articles(text))
    for topic, texts in templates().items():
        for text in texts:
            filled = text.format_map(words)
            yield Example(topic, with_articles(filled))
    for keyword in card_set.keywords.values():
        if not keyword.broken:
            use = f"{keyword.name}{' 2' * bool(keyword.parameter)}"
            yield Example("Keywords", use)
            yield Example("Keywords", f"target {words['unit']} gains {use} until end of turn")


def _works(card_set: CardSet, check: Check, example: Example) -> bool:
    """Whether it compiles in this game, with no warning."""
    game, kind = card_set.game, _unit(card_set.game)
    stats = game.types[kind].stats + game.types[kind].optional_stats if kind else ()
    owner = Owner("", kind, frozenset(stats), card_set.lexicon)
    try:
        return not check(example.text, Speaker(stays=None), owner)[1]
    except (ParseError, ReadingError):
        return False


def working(card_set: CardSet, check: Check) -> list[Example]:
    return [each for each in _written(card_set) if _works(card_set, check, each)]


class Likest:
    def __init__(self, card_set: CardSet, check: Check) -> None:
        written = (each for each in _written(card_set) if each.topic != "Labels")
        self._words = {each: _stems(each.text) for each in written}
        self._uses = Counter(word for words in self._words.values() for word in words)
        self._works = cache(partial(_works, card_set, check))

    def to(self, text: str) -> str | None:
        """The example that has most in common with some text. A rare word counts for more."""
        words = _stems(text)
        scores = {
            each: sum(self._uses[word] ** -0.5 for word in words & own) / (len(own) + 6)
            for each, own in self._words.items()
            # One word in common is chance, unless it is half of what was typed.
            if len(words & own) >= min(len(words) / 2, max(2, len(own) / 2), 3) > 0
        }
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        alike = (each for each in ranked if scores[each] > _LEAST_LIKENESS)
        return next((each.text for each in filter(self._works, alike)), None)


def _stems(text: str) -> set[str]:
    return {singular_of(word) for word in set(phrase(text)) - _TOO_COMMON if word.isalpha()}
