"""Cutting a card out of its file's text, and finding its place again."""

import re
from hashlib import sha256
from itertools import takewhile, zip_longest
from typing import NamedTuple

from cardc.compiler.tools.studio.text.passages import Passage

#: Headers and comments: unlike `level: 3`, such a line is seldom in a file twice.
_LANDMARK = re.compile(r"^\S.*", re.MULTILINE)
_MOST_LANDMARKS = 60


class Deletion(NamedTuple):
    """All that it takes to put a card back."""

    file: str
    #: What was cut, with the blank line that set it apart, and from which character on.
    cut: str
    at: int
    #: Of the text that was left. If the file has changed since, `at` means nothing.
    fingerprint: str
    #: The name of the card above it, or "".
    after: str
    #: The landmarks on each side of it, one a line, the nearest first.
    above: str = ""
    below: str = ""

    @property
    def had_a_heading(self) -> bool:
        """Whether a comment stood right above it."""
        is_apart = self.cut.startswith("\n") or self.cut.endswith("\n\n")
        return self.above.startswith("#") and not is_apart


def cut_out(file: str, old: str, every: list[Passage], passage: Passage) -> tuple[str, Deletion]:
    at = sum(len(line) + 1 for line in old.split("\n")[: passage.start])
    end = at + len(passage.text) + 1
    if old[end : end + 1] == "\n" and (not at or old[:at].endswith("\n\n")):
        end += 1
    elif end >= len(old) and old[:at].endswith("\n\n"):
        at -= 1
    new = old[:at] + old[end:]
    names = [each.name for each in every if each.start < passage.start]
    sides = _LANDMARK.findall(old[:at])[::-1], _LANDMARK.findall(old[end:])
    above, below = ("\n".join(side[:_MOST_LANDMARKS]) for side in sides)
    return new, Deletion(file, old[at:end], at, fingerprint(new), "".join(names[-1:]), above, below)


def fingerprint(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def line_for(deletion: Deletion, text: str) -> int | None:
    """Where the card belongs in a text that has changed: by the nearest landmark that is left."""
    lines = text.split("\n")
    rows = [at for at, line in enumerate(lines) if _LANDMARK.match(line)]
    marks = [lines[at] for at in rows]
    above, below = deletion.above.splitlines(), deletion.below.splitlines()
    for lost, (upper, lower) in enumerate(zip_longest(above, below)):
        # The nearer ones that are lost may be there still, under other names.
        if marks.count(upper) == 1 and (upper.startswith("#") or marks.count(lower) != 1):
            at = marks.index(upper) + 1
            at += _strangers(marks[at:][:lost], below)
        elif marks.count(lower) == 1:
            at = marks.index(lower)
            at -= _strangers(marks[:at][::-1][:lost], above)
        else:
            continue
        return [*rows, len(lines)][at]
    return None


def _strangers(marks: list[str], known: list[str]) -> int:
    return len(list(takewhile(lambda mark: mark not in known, marks)))
