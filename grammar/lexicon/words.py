"""Cutting a line into words and marks, and the forms of a word."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import inflection

_SAME_MARKS = str.maketrans("‘’ʼ“”„‐‑‒–—−·", "'''\"\"\"------•")
_PIECE = re.compile(
    r"""(?P<name>"(?:[^"]|"")*")
      | \d{1,3}(?:,\d{3})+(?!\d) | \d+\.\d+
      | (?<=[^\W\d])-(?=[^\W\d])(?P<hyphen>) | (?<=\d)-(?=[^\W\d])(?P<tie>)
      | (?P<doubled>,(?=\s?,))
      | '(?:s|t|re|ve)(?!\w) | \w+ | \S""",
    re.VERBOSE | re.IGNORECASE,
)


#: Common on cards, and taken by the library for something else: it has "kine" and "stadia".
_REGULAR = ("cow", "hero", "safe", "shaman", "talisman", "um", "us")
_IRREGULAR = {"die": "dice", "leaf": "leaves", "thief": "thieves", "virus": "viruses"}
_UNCHANGED = {*inflection.UNCOUNTABLES, "chaos", "deer", "moose", "undead"}
_MASS = (
    *("armor", "armour", "artillery", "cargo", "cavalry", "cheese", "food", "fruit", "gear"),
    *("infantry", "land", "loot", "magic", "support", "tech", "terrain", "treasure", "weather"),
)
#: What comes before the word that takes the plural, that word, and the rest: "man-at-arms".
_COMPOUND = re.compile(r"(.*?)(\w*)((?:[ -](?:of|at|in)[ -].+)?)", re.IGNORECASE | re.DOTALL)
_VOWEL_SOUND = re.compile(
    r"(?!uni[^dmn]|u[^aeiounp][aeiou]|eu|ewe|onc?e\b)[aeiou]|h(eir|our|onou?r|onest)|8|1[18]\b|x\b"
)


class Word(NamedTuple):
    #: In lower case, with plain marks. A quoted name is one word, quotes and all.
    text: str
    start: int
    end: int


def split_words(line: str) -> list[Word]:
    return [
        Word(match[0].casefold(), *match.span())
        for match in _PIECE.finditer(line.translate(_SAME_MARKS))
        # A hyphen is as good as a space, but a long dash is never a hyphen.
        if match.lastgroup not in ("hyphen", "tie", "doubled") or line[match.start()] in "–—"
    ]


@lru_cache(maxsize=4096)
def phrase(text: str) -> tuple[str, ...]:
    if text.isalpha():
        return (text.casefold(),)
    return tuple(word.text for word in split_words(text))


def _inflected(noun: str, form: Callable[[str], str]) -> str:
    """With its chief word in another form, and its capitals kept."""
    before, word, after = _COMPOUND.fullmatch(noun).groups()  # type: ignore[union-attr]
    plain = word.lower()
    formed = plain if plain in _UNCHANGED else form(plain)
    kept = next(size for size in range(len(formed), -1, -1) if plain.startswith(formed[:size]))
    return before + word[:kept] + formed[kept:] + after


def _plural(word: str) -> str:
    plural = _IRREGULAR.get(word) or inflection.pluralize(word)
    # The library takes "lens" and "manta" for plurals already.
    return with_s(word) if plural == word or word.endswith(_REGULAR) else plural


def _singular(word: str) -> str:
    known = (singular for singular, plural in _IRREGULAR.items() if plural == word)
    return next(known, None) or inflection.singularize(word)


@lru_cache(maxsize=4096)
def plural_of(noun: str) -> str:
    return _inflected(noun, _plural)


@lru_cache(maxsize=4096)
def singular_of(noun: str) -> str:
    return _inflected(noun, _singular)


def typed_plurals(noun: str) -> list[str]:
    """The right one, and those that people type for it: "wolfs", "heros"."""
    return list(dict.fromkeys([plural_of(noun), with_s(noun), noun + "s"]))


def cards_of(kind: str) -> str:
    """A plural that cannot be taken for one card: "wolves", but "fish cards"."""
    return f"{kind} cards" if plural_of(kind) == kind else plural_of(kind)


def is_mass_noun(noun: str) -> bool:
    """Whether its singular can mean any amount of it: "destroy enemy cheese"."""
    return noun in (plural_of(noun), inflection.pluralize(noun)) or noun.lower().endswith(_MASS)


def indefinite(words: str) -> str:
    """With "a" or "an"."""
    return ("an " if _VOWEL_SOUND.match(words.lstrip('"').lower()) else "a ") + words


def with_articles(text: str) -> str:
    """With "an" for each "a" that needs it."""
    return re.sub(r"(?<!\S)a (\S+)", lambda found: indefinite(found[1]), text)


def with_s(verb: str) -> str:
    """A regular verb after "it"."""
    if verb.lower().endswith(("s", "x", "z", "ch", "sh", "hero")) or verb in ("do", "go", "undo"):
        return verb + "es"
    return verb[:-1] + "ies" if re.search("[^aeiou]y$", verb) else verb + "s"


def form_of(verb: str) -> str:
    """Of the first word of a predicate: "modal", "s" or "plain". Nothing, for a sign."""
    if verb in ("can", "cannot", "cant", "may", "must", "doesn", "doesnt", "don"):
        return "modal"
    if verb in ("plus", "minus") or not verb[0].isalnum():
        return ""
    is_inflected = verb == "are" or (verb.endswith("s") and not verb.endswith(("ss", "us")))
    return "s" if is_inflected else "plain"


def with_ed(verb: str) -> str:
    """A regular verb in the past."""
    if re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]|equip", verb):
        return f"{verb}{verb[-1]}ed"
    return verb[:-1] + "ied" if re.search("[^aeiou]y$", verb) else verb.removesuffix("e") + "ed"


NUMBER_WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen twenty"""
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


def in_words(number: int) -> tuple[str, ...]:
    """A number below a hundred."""
    small, (tens, units) = NUMBER_WORDS.split(), divmod(number, 10)
    return (small[number],) if number <= 20 else (_TENS[tens - 2], *[small[units]] * (units > 0))


_RESERVED = """a|an|the|this|that|it|its|them|they|their|you|your|target|each|every|all|any|other
    |another|and|or|if|unless|then|when|whenever|to|of|from|with|for|no|may|can|cannot|card|cards
    |player|players|opponent|opponents|draw|destroy|deal|gain|lose|play|summon|sacrifice
    |put|return|counter|counters|token|tokens|turn|random|twice|half|plus|minus|more|less"""


def collides(word: str) -> bool:
    """Whether a game's word is one that sentences are built from, and so cannot name a thing."""
    words = phrase(word)
    if len(words) == 3 and (words[0], words[2]) == ("{", "}"):
        return False
    if not words or not words[0][0].isalpha() or any(each[0] in '.,;:"()' for each in words):
        return True
    reserved = [*_RESERVED.replace("|", " ").split(), *NUMBER_WORDS.split()]
    return all(each in reserved for each in words)
