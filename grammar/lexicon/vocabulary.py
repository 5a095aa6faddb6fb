"""Every phrase of one game: the rows of english/, and rows for the game's own words and verbs."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from functools import cache, cached_property
from typing import Any, NamedTuple

from cardc.grammar.dialect import Dialect, Spelling
from cardc.grammar.lexicon.own_verbs import event_rows, verb_of, verb_rows
from cardc.grammar.lexicon.own_words import FIGHTING, gates, move_words, own_words
from cardc.grammar.lexicon.patterns import Choice, Patterns, Phrases, parts_of, spelled_out
from cardc.grammar.lexicon.rows import Row, english
from cardc.grammar.lexicon.words import (
    cards_of,
    collides,
    in_words,
    phrase,
    plural_of,
    singular_of,
    typed_plurals,
    with_ed,
    with_s,
)


class Noun(NamedTuple):
    name: str
    plural: bool = False


def _spelled(spelling: Spelling | None, plural: bool | None = None) -> Choice:
    """In the singular, in the plural, or in both."""
    if spelling is None:
        return []
    singulars = [spelling.singular, *spelling.synonyms]
    plurals = [spelling.plural, *(form for s in spelling.synonyms for form in typed_plurals(s))]
    if spelling.plural in (plural_of(spelling.singular), cards_of(spelling.singular)):
        plurals += typed_plurals(spelling.singular)
    forms = singulars + plurals if plural is None else plurals if plural else singulars
    return [phrase(form) for form in dict.fromkeys(forms)]


class Vocabulary:
    def __init__(self, dialect: Dialect, verbs: Iterable[str] = ()) -> None:
        self.sorts: dict[str, Phrases[Row]] = defaultdict(Phrases)
        self._listed: dict[str, Phrases[None]] = {}
        self._dialect = dialect
        #: Without the loose rows.
        self.plain = self
        self._choices: list[Choice] = []
        self._types = {name: _spelled(each) for name, each in dialect.types.items()}
        self._stats = {name: _spelled(each) for name, each in dialect.stats.items()}
        self._zones = {key: _spelled(each) for key, each in dialect.zones.items()}
        self._pools = {"points": _spelled(dialect.points), "resource": _spelled(dialect.resource)}
        self._add_usual_names()
        self.patterns = Patterns(english().macros, self._macros())
        for row in english().rows:
            self._add(row, self.patterns.parse(row.say))
        numbers: list[Any] = [("number", value, [in_words(value)]) for value in range(100)]
        for sort, value, choice in (*numbers, *self._nouns(), *self._labels()):
            self._add(Row(sort, value=value), choice)
        for sort, value, choice in self._own_words():
            # Where a game takes one of the language's words for its own, it is the game's.
            for words in choice:
                self._add(Row(sort, value=value, rank=int(is_english(words))), [words])
        for row in _usual_targets(dialect.readings.targets):
            self._add(row, self.patterns.parse(row.say))
        for header in verbs:
            for row, choice in verb_rows(header, dialect.sources.get(header), self.patterns):
                self._add(row, choice)
        for word in (word for word in move_words(dialect) if word not in map(verb_of, verbs)):
            rank = 2 if word in FIGHTING else -1
            for row, choice in event_rows(word, f"move {word}", rank, self.patterns):
                self._add(row, choice)

    @cached_property
    def loosened(self) -> "Vocabulary":
        """With the loose rows too, and with no need of "the" within a phrase."""
        twin = copy(self)
        vars(twin).pop("words", None)
        twin.sorts = defaultdict(
            Phrases, {k: Phrases(v.runs, "the") for k, v in self.sorts.items()}
        )
        twin._choices = [*self._choices]
        for row in english().loose:
            twin._add(row, self.patterns.parse(row.say))
        return twin

    def listed(self, pattern: str) -> Phrases[None]:
        if pattern not in self._listed:
            self._listed[pattern] = Phrases([((self.patterns.parse(pattern),), None)])
        return self._listed[pattern]

    def _add(self, row: Row, choice: Choice) -> None:
        self.sorts[row.sort].add(choice, row)
        self._choices.append(choice)

    @cached_property
    def words(self) -> set[str]:
        return {part for part in parts_of(self._choices) if isinstance(part, str)}

    def _add_usual_names(self) -> None:
        """Every game's zones and points answer to these too, unless it has another use for them."""
        tracks = [_spelled(each.spelling) for each in self._dialect.tracks.values()]
        groups = (self._types, self._stats, self._zones, self._pools)
        taken = [w for each in (*tracks, *(c for g in groups for c in g.values())) for w in each]
        usual = Patterns(english().macros, {})
        for key in ("deck", "hand", "field", "discard", "points"):
            if spellings := self._zones.get(key) or self._pools.get(key):
                names = spelled_out((usual.parse(f"$usual_{key}"),))
                spellings += [words for words in names if words not in taken]
        if self._dialect.spent:
            others = {phrase(self._dialect.spent), *[("exile",)] * (("exile",) not in taken)}
            self._zones[self._dialect.spent] += sorted(others)

    def _macros(self) -> dict[str, Choice]:
        dialect, types = self._dialect, self._types
        kinds = [kind for name in dialect.fighting_types for kind in dialect.kinds[name]]
        card: Choice = [(), ("card",), ("cards",)]
        away = phrase(dialect.spent or "")
        return {
            **{
                sort: [words for each in listed.values() for words in _spelled(each)]
                for sort, listed in dialect.words.items()
            },
            "type": [(*words, card) for each in types.values() for words in each],
            "stat": [words for each in self._stats.values() for words in each],
            "fighter": [(*words, card) for kind in kinds for words in types.get(kind, ())],
            "spell": [
                (*w, card) for k in types if k not in dialect.staying_types for w in types[k]
            ],
            "shield": _spelled(dialect.zone_cards.get(dialect.shields or "")),
            "health": self._stats.get(dialect.health or "", []),
            "attack": self._stats.get(dialect.attack or "", []),
            "cost_stat": self._stats.get(dialect.cost or "", []),
            "away": [away] if away[:1] == ("out",) else [],
            **self._pools,
            **gates(dialect),
            **{key: self._zones[key] for key in ("deck", "field", "discard")},
        }

    def _nouns(self) -> Iterator[tuple[str, Any, Choice]]:
        tracks = (
            words for each in self._dialect.tracks.values() for words in _spelled(each.spelling)
        )
        pools = [*self._pools["resource"], *tracks]
        longer: Choice = [("number",), ("score",), ("stat",), ("value",), ("rating",)]
        longer += [("level",)] * ("level" not in self._stats)
        for name, spellings in self._stats.items():
            yield "stat", name, [*spellings, (*spellings[0], longer)]
            yield "plural_stat", name, _spelled(self._dialect.stats[name], True)
            yield "unit", f"stat {name}", [words for words in spellings if words not in pools]
        for name, spellings in self._pools.items():
            yield "pool", name, spellings
        for key, spellings in self._zones.items():
            yield "zone", key, [*spellings, ([("whole",), ("entire",)], *spellings[0])]
        for key, spelling in self._dialect.zone_cards.items():
            yield "pile_card", Noun(key), [phrase(spelling.singular)]
            yield "pile_card", Noun(key, True), [phrase(spelling.plural)]

    def _own_words(self) -> Iterator[tuple[str, Any, Choice]]:
        for name, spelling in self._dialect.types.items():
            singulars, plurals = _spelled(spelling, False), _spelled(spelling, True)
            plurals += [(*words, "cards") for words in singulars]
            singulars += [(*words, "card") for words in singulars]
            yield "type", Noun(name), [words for words in singulars if words not in plurals]
            yield "type", Noun(name, True), list(dict.fromkeys(plurals))
        readings = self._dialect.readings
        for name, verb in readings.verbs.items():
            yield "type_verb", name, [phrase(verb), phrase(with_s(verb))]
            yield "made_type", name, [phrase(with_ed(verb)), phrase(verb + verb[-1] + "ed")]
        if readings.enemy:
            yield "enemy_noun", Noun(readings.enemy), [("enemy",)]
            yield "enemy_noun", Noun(readings.enemy, True), [("enemies",)]
        yield from own_words(self._dialect, _spelled)
        for sort, listed in self._dialect.words.items():
            yield from ((sort, value, _spelled(each)) for value, each in listed.items())

    def _labels(self) -> Iterator[tuple[str, Any, Choice]]:
        each_turn: Choice = list(spelled_out((self.patterns.parse("$once_each_turn"),)))
        for name, titles in self._dialect.labels.items():
            words: Choice = [phrase(title) for title in (name, *titles)]
            others = each_turn * any(title in each_turn for title in words)
            yield "label_title", name, words + others
            yield "label_limit", name, [w for w in words if w[0] == "once" and w[1:]] + others
            yield "label", name, words + [phrase(plural_of(title)) for title in (name, *titles)]


_recent: deque[tuple[Dialect, tuple[str, ...], Vocabulary]] = deque(maxlen=4)


def vocabulary_of(dialect: Dialect, verbs: tuple[str, ...]) -> Vocabulary:
    """Sets of one game share it, as building it costs as much as reading dozens of lines."""
    for known, known_verbs, vocabulary in tuple(_recent):
        # Equal tables may still list their words in another order.
        if (known, known_verbs) == (dialect, verbs) and repr(known) == repr(dialect):
            return vocabulary
    vocabulary = Vocabulary(dialect, verbs)
    _recent.append((dialect, verbs, vocabulary))
    return vocabulary


def _usual_targets(targets: Mapping[str, str]) -> Iterator[Row]:
    """Damage and healing with no stated target, as idioms."""
    idioms = {
        "damage": ("$deal $so_many<damage>", "deal {amount} damage to "),
        "healing": ("(heal~|restore~) {amount} ($healed)", "restore {amount} to "),
    }
    for key, target in targets.items():
        say, means = idioms[key]
        plain = target.replace("{", "(").replace("}", ")")
        rank = int(key == "healing")
        yield Row(
            "verb", say, means=means + plain, marks=["dealing"], rank=rank, not_before="instead"
        )


@cache
def _english_words() -> frozenset[str]:
    macros, rows, *_ = english()
    patterns = " ".join([*macros.values(), *(row.say for row in rows)])
    return frozenset(re.findall(r"(?<![\w${:<])[a-z]+", patterns))


def is_english(words: Iterable[object]) -> bool:
    return _english_words().issuperset(words)


def set_phrases(tags: Iterable[str], keywords: Iterable[str]) -> list[tuple[Any, Any]]:
    """The runs of a set's tags and keywords, each with its sort and value."""
    runs: list[tuple[Any, Any]] = []
    for tag in tags:
        runs += [(phrase(tag), ("tag", tag)), (phrase(tag), ("tag_noun", Noun(tag)))]
        plurals = set(typed_plurals(tag)) - {tag}
        if (singular := singular_of(tag)) != tag and phrase(singular) and not collides(singular):
            runs += [(phrase(singular), ("tag", tag)), (phrase(singular), ("tag_noun", Noun(tag)))]
            plurals.add(tag)
        runs += [(phrase(plural), ("tag_noun", Noun(tag, True))) for plural in sorted(plurals)]
    for name in (name for name in keywords if not collides(name.replace(".", ""))):
        words = phrase(name)
        spellings = [words, words[:-1]] if words[1:] and words[-1] in (".", "!") else [words]
        if "." in words:
            spellings.append(("".join(words).replace(".", ""),))
        runs += [(each, ("keyword", name)) for each in spellings]
    return runs
