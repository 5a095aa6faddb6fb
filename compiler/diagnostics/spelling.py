"""Matching what was typed against what is known."""

import unicodedata
from collections.abc import Iterable

_PLAIN_MARKS = str.maketrans("‘’ʼ“”„‐‑‒–—−", "'''\"\"\"------")


def fold(text: str) -> str:
    """The form in which names are compared: case, spacing and styles of quote do not count."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_PLAIN_MARKS).casefold().split())


def closest(typed: str, known: Iterable[str]) -> str | None:
    """The known phrase that `typed` is most likely a slip for."""
    return next(iter(near(typed, known)), None)


def near(typed: str, known: Iterable[str]) -> list[str]:
    """The phrases that `typed` could be a slip for, likeliest first. Short words must be closer."""
    wanted = fold(typed)
    allowed = 1 if len(wanted) <= 4 else 2 if len(wanted) <= 11 else 3
    letters = set(wanted)
    found: list[tuple[int, int, int, str]] = []
    for phrase in known:
        folded = fold(phrase)
        if abs(len(folded) - len(wanted)) > allowed or len(letters - set(folded)) > allowed:
            continue
        slips = distance(wanted, folded)
        if slips <= allowed and slips < len(wanted):
            found.append((slips, -len(letters & set(folded)), len(found), phrase))
    return [phrase for *_, phrase in sorted(found)]


def distance(first: str, second: str) -> int:
    """How many letters must be added, dropped, changed or swapped to make one into the other."""
    before: list[int] = []
    above = list(range(len(second) + 1))
    for i, letter in enumerate(first, 1):
        row = [i]
        for j, other in enumerate(second, 1):
            cost = min(above[j] + 1, row[-1] + 1, above[j - 1] + (letter != other))
            if i > 1 and j > 1 and letter == second[j - 2] and first[i - 2] == other:
                cost = min(cost, before[j - 2] + 1)
            row.append(cost)
        before, above = above, row
    return above[-1]
