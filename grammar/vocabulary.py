"""Every phrase that the lexer knows: English, then a game's words, then a set's."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from cardc.grammar.dialect import Dialect, Spelling
from cardc.grammar.lexicon.patterns import Patterns, Phrase, Phrases, with_s
from cardc.grammar.lexicon.words import phrase

#: Ends the value of a noun in the plural.
PLURAL = "*"
#: Opens the value of a stat that is meant as it is on the card.
PRINTED = "printed "

_STAT_TERMINALS = (
    "STAT",
    "STAT_BEFORE",
    "BODY_STAT",
    "STAT_UNLINKED",
    "STAT_AFTER",
    "STAT_AFTER_EXTREME",
    "OWN_STAT",
    "OWNED_STAT",
    "PER_STAT",
)
_NEED_APOSTROPHE = ("opponents", "players", "owners", "controllers", "enemy", "opp", "hero")
_OWNER_TERMINALS = ("WHOSE_CARD", "WHOSE_PILE", "WHOSE_POOL", "RULE_OWNER")


@cache
def _english() -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "english.toml").read_text("utf-8"))


def _spelled(spelling: Spelling | None) -> list[Phrase]:
    if spelling is None:
        return []
    others = [word for synonym in spelling.synonyms for word in (synonym, with_s(synonym))]
    return [phrase(word) for word in (spelling.singular, spelling.plural, *others)]


def game_phrases(dialect: Dialect) -> Phrases:
    english, phrases = _english(), Phrases()
    types = {name: _spelled(spelling) for name, spelling in dialect.types.items()}
    stats = {name: _spelled(spelling) for name, spelling in dialect.stats.items()}
    zones = {key: _spelled(spelling) for key, spelling in dialect.zones.items()}
    points, resource = _spelled(dialect.points), _spelled(dialect.resource)
    own = {words for group in (types, stats, zones) for each in group.values() for words in each}
    own.update(points, resource)
    for key, pattern in english["synonyms"].items():
        usual = [words for words in Patterns({}, {}).expand(pattern) if words not in own]
        if key in zones or points:
            zones.get(key, points).extend(usual)
    if dialect.spent:
        zones[dialect.spent].append(phrase(dialect.spent))
    away = phrase(dialect.spent or "")
    patterns = Patterns(
        english["macros"],
        {
            "type": [words for each in types.values() for words in each],
            "fighter": [
                words
                for name in dialect.fighting_types
                for k in dialect.kinds[name]
                for words in types[k]
            ],
            "points": points,
            "resource": resource,
            "shield": _spelled(dialect.zone_cards.get(dialect.shields or "")),
            "health": stats.get(dialect.health or "", []),
            "attack": stats.get(dialect.attack or "", []),
            "away": [away] if away[:1] == ("out",) else [],
            **{key: zones[key] for key in ("deck", "field", "discard")},
        },
    )
    for terminal, spec in english["terminals"].items():
        for value, pattern in ({"": spec} if isinstance(spec, str) else spec).items():
            phrases.add(patterns.parse(pattern), terminal, value)
    _add_numbers(phrases)
    _add_owners(phrases, patterns, points)
    _add_types(phrases, dialect, types)
    for name, spellings in stats.items():
        longer = [(*spellings[0], word) for word in ("number", "score", "stat", "value")]
        phrases.add(spellings + longer, _STAT_TERMINALS, name)
        phrases.add([(patterns.parse("$printed"), spellings)], "OWNED_STAT", PRINTED + name)
        phrases.add([words for words in spellings if words not in resource], "UNIT", f"stat {name}")
    for pool, spellings in (("points", points), ("resource", resource)):
        phrases.add(spellings, ("UNIT", "POOL", "PER_POOL"), pool)
    phrases.add(patterns.expand("(max|maximum) $resource"), "UNIT", "pool size")
    for key, spellings in zones.items():
        whole = [(word, *spellings[0]) for word in ("whole", "entire")]
        phrases.add(spellings + whole, "ZONE", key)
    for key, spelling in dialect.zone_cards.items():
        phrases.add([phrase(spelling.singular)], "PILE_CARD", key)
        phrases.add([phrase(spelling.plural)], "PILE_CARD", key + PLURAL)
    _add_labels(phrases, patterns, dialect)
    return phrases


def _add_labels(phrases: Phrases, patterns: Patterns, dialect: Dialect) -> None:
    endings = patterns.parse("[effect|ability] (:|-|,)")
    limits = patterns.parse(_english()["limits"]["opening"])
    each_turn = patterns.expand(_english()["limits"]["each_turn"])
    for name, titles in dialect.labels.items():
        words = [phrase(title) for title in (name, *titles)]
        if any(title in each_turn for title in words):
            phrases.add([(each_turn, endings)], "LABEL", name)
            phrases.add([(limits, each_turn), ("(", each_turn, ")")], "LABEL_AFTER", name)
        phrases.add([(words, endings)], "LABEL", name)
        nouns = [(*title[:-1], with_s(title[-1])) for title in words]
        phrases.add(words + nouns, "LABEL_WORD", name)
        if often := [title for title in words if title[0] == "once" and title[1:]]:
            phrases.add([(limits, often), ("(", often, ")")], "LABEL_AFTER", name)


def _add_numbers(phrases: Phrases) -> None:
    listed = _english()["numbers"]
    numbers: dict[Phrase, int] = {
        (word,): value for value, word in enumerate(listed["words"].split())
    }
    for tens, word in enumerate(["twenty", *listed["tens"].split()], 2):
        numbers[word,] = tens * 10
        units = listed["words"].split()[1:10]
        numbers.update({(word, unit): tens * 10 + value for value, unit in enumerate(units, 1)})
    numbers["one", "hundred"] = numbers["a", "hundred"] = 100
    for words, value in numbers.items():
        phrases.add([words], ("NUMBER", "FEW"), str(value))
        phrases.add([("any", *words)] if 1 < value < 6 else [], "NUMBER", str(value))
        phrases.add([(*words, "times")], "FACTOR", str(value))


def _add_owners(phrases: Phrases, patterns: Patterns, points: list[Phrase]) -> None:
    english = _english()
    for kind, pattern in english["terminals"]["PLAYER"].items():
        names = patterns.expand(pattern)
        owners = patterns.expand(english["owners"][kind]) if kind in english["owners"] else []
        for name in names:
            if name[-1] in ("opponent", "player", "owner", "controller"):
                # With the apostrophe or without.
                owners += [(*name, "'s"), (*name[:-1], name[-1] + "s")]
            elif name[-1] in _NEED_APOSTROPHE:
                owners += [(*name, "'"), (*name, "'s")]
        phrases.add(owners, _OWNER_TERMINALS, kind)
        phrases.add([(owners, points)], "HURT_POINTS", kind)
        phrases.add(
            [(patterns.parse("[that]"), names, patterns.parse("control~"))], "CONTROLLED", kind
        )
        phrases.add([(patterns.parse("controlled by"), names)], "CONTROLLED", kind)
        phrases.add([("under", owners, "control")], "CONTROLLED", kind)
        phrases.add([(names, patterns.parse("have|has"))], "PLAYER_HAS", kind)


def _add_types(phrases: Phrases, dialect: Dialect, types: Mapping[str, list[Phrase]]) -> None:
    terminals = ("TYPE", "TYPE_WORD", "TYPE_AFTER_THAT", "DONE_NOUN")
    phrases.add([("card",)], terminals, "")
    phrases.add([("cards",)], terminals, PLURAL)
    phrases.add([("one",), ("token",), ("copy",), ("target",)], "TYPE_AFTER_THAT", "")
    phrases.add([("tokens",), ("copies",), ("targets",)], "TYPE_AFTER_THAT", PLURAL)
    for name in dialect.types:
        singulars, plurals = types[name][0::2], types[name][1::2]
        plurals += [(*words, "cards") for words in singulars]
        singulars += [(*words, "card") for words in singulars]
        phrases.add([words for words in singulars if words not in plurals], terminals, name)
        phrases.add(plurals, terminals, name + PLURAL)


def set_phrases(tags: Iterable[str], keywords: Iterable[str]) -> Phrases:
    phrases = Phrases()
    for tag in tags:
        phrases.add([phrase(tag)], ("TAG", "TAG_NOUN"), tag)
        plurals = {with_s(tag), tag.removesuffix("f") + "ves" if tag.endswith("f") else with_s(tag)}
        phrases.add([phrase(plural) for plural in plurals], "TAG_NOUN", tag + PLURAL)
    for name in keywords:
        words = phrase(name)
        spellings = [words, words[:-1]] if words[1:] and words[-1] in (".", "!") else [words]
        if "." in words:
            spellings.append(("".join(words).replace(".", ""),))
        phrases.add(spellings, ("KEYWORD", "KEYWORD_ALONE"), name)
    return phrases
