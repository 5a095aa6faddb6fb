"""Articles, lists, and the forms of a verb."""

from functools import cache
from typing import Literal

from cardc.grammar.lexicon.rows import english
from cardc.grammar.lexicon.words import with_ed, with_s

Tense = Literal["present", "past", "perfect", "would"]

_MODALS = ("can", "cannot", "may", "must")
#: For one and for several. Each but "be" has settled its tense or its number already.
_BE = {"be": ("is", "are"), "is": ("is", "is"), "are": ("are", "are"), "was": ("was", "were")}


def spaced(*words: str) -> str:
    return " ".join(filter(None, words))


def listed(words: list[str], join: str) -> str:
    return f" {join} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


@cache
def _past_forms(verb: str) -> list[str]:
    """Its past first and its participle last, which may be one."""
    return english().macros.get(f"past_of_{verb}", with_ed(verb)).split("|")


def participle(verb: str) -> str:
    return _past_forms(verb)[-1]


def conjugated(verb: str, plural: bool, tense: Tense = "present", negated: bool = False) -> str:
    """A verb, and any words after it, to agree with its subject."""
    first, _, rest = verb.partition(" ")
    if tense == "would":
        return f"would {verb}"
    if tense == "perfect":
        done = "been" if first in _BE else participle(first)
        return spaced("have" if plural else "has", "not" * negated, done, rest)
    if first in _BE:
        return spaced(_BE["was" if tense == "past" else first][plural], "not" * negated, rest)
    if negated:
        return conjugated(f"do not {verb}", plural, tense)
    if tense == "past":
        return spaced(_past_forms(first)[0], rest)
    if plural or first in _MODALS:
        return verb
    return spaced("has" if first == "have" else with_s(first), rest)
