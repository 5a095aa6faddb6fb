"""Where to spend the next ten minutes: a set's refusals, grouped by cause and ranked."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from cardc.compiler.diagnostics import Diagnostic
from cardc.compiler.diagnostics.hints import listing

#: With fewer refused cards than this, the errors themselves are quicker to read.
_MANY = 5
#: Errors that can have the same words for quite different reasons.
_WORDED_ALIKE = ("unexpected-word", "unfinished")


class Cause(NamedTuple):
    #: What follows "31 cards".
    what: str
    cards: tuple[str, ...]
    #: The first error of this cause that can say what to do.
    example: Diagnostic


def ranked_causes(diagnostics: Iterable[Diagnostic]) -> list[Cause]:
    """Those that stop several cards, the widest first."""
    errors = [each for each in diagnostics if each.severity == "error" and each.card]
    if len({each.card for each in errors}) < _MANY:
        return []
    groups: dict[str, list[Diagnostic]] = {}
    for each in errors:
        if each.cause or each.code not in _WORDED_ALIKE:
            groups.setdefault(each.cause or f"have this error: {each.message}", []).append(each)
    causes = [
        Cause(
            what,
            tuple(dict.fromkeys(each.card for each in group)),
            max(group, key=lambda each: each.offer is not None),
        )
        for what, group in groups.items()
    ]
    lone = [each for each in causes if not each.cards[1:]]
    offered = [each for each in lone if getattr(each.example.offer, "kind", "") == "definition"]
    if offered:
        words = listing((each.what.removeprefix("use ") for each in offered), "or", most=8)
        hint = "each error above has a definition to paste"
        cards = tuple(dict.fromkeys(each.cards[0] for each in offered))
        causes.append(Cause(f"use {words}", cards, replace(offered[0].example, hint=hint)))
    return sorted((each for each in causes if each.cards[1:]), key=lambda each: -len(each.cards))
