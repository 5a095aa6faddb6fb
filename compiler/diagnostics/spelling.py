"""Matching what was typed against what is known."""

import unicodedata
from collections.abc import Iterable

_PLAIN_MARKS = str.maketrans("‘’ʼ“”„‐‑‒–—−", "'''\"\"\"------")
_MOST_COMPARISONS = 10_000_000
_MOST_NEAR = 30


def fold(text: str) -> str:
    """The form in which names are compared: case, spacing and styles of quote do not count."""
    plain = text if text.isascii() else unicodedata.normalize("NFC", text).translate(_PLAIN_MARKS)
    return " ".join(plain.casefold().split())


class Speller:
    """Known phrases to hold many mistakes against. Make one for the whole job, not for each.

    It stops suggesting after a fixed amount of work, so that a mistake on every card does not
    cost the square of the cards.
    """

    def __init__(self, known: Iterable[str]) -> None:
        self._known = list(known)
        self._folded = [fold(phrase) for phrase in self._known]
        self._comparisons_left = _MOST_COMPARISONS

    def near(self, typed: str) -> list[str]:
        """The phrases that `typed` could be a slip for, likeliest first."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        if self._comparisons_left <= 0 or not (wanted := fold(typed)):
            return []
        self._comparisons_left -= len(self._known)
        allowed = min(len(wanted) - 1, 1 if len(wanted) <= 4 else 2 if len(wanted) <= 11 else 3)
        found = process.extract(
            wanted, self._folded, scorer=OSA.distance, score_cutoff=allowed, limit=_MOST_NEAR
        )
        letters = set(wanted)
        ranked = sorted((slips, -len(letters & set(each)), at) for each, slips, at in found)
        return [self._known[at] for *_, at in ranked]


def near(typed: str, known: Iterable[str] | Speller) -> list[str]:
    return (known if isinstance(known, Speller) else Speller(known)).near(typed)


def closest(typed: str, known: Iterable[str] | Speller) -> str | None:
    """The known phrase that `typed` is most likely a slip for."""
    return next(iter(near(typed, known)), None)


def distance(first: str, second: str) -> int:
    """How many letters must be added, dropped, changed or swapped to make one into the other."""
    from rapidfuzz.distance import OSA

    return OSA.distance(first, second)
