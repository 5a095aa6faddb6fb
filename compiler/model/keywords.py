"""What a use of a keyword stands for."""

import re
from collections.abc import Iterable

from cardc.grammar import nodes as n
from cardc.grammar.dialect import Dialect, Speaker
from cardc.grammar.resolve import canonical
from cardc.grammar.tree import rewrite
from cardc.grammar.tree.shapes import holds_off_field

_REMINDER = re.compile(r"\((?!rounded|to a m)[^()]*[^\W\d] [^()]*\)(?= *(\.|$|[A-Z]))")


def expanded(
    definition: Iterable[n.Ability], use: n.KeywordUse, dialect: Dialect
) -> list[n.Ability]:
    """A keyword's abilities, with the number of this use in place of its letter."""
    if use.amount is None:
        return list(definition)
    filled = rewrite(tuple(definition), lambda node: use.amount if node == n.Parameter() else None)
    return [canonical(ability, dialect, Speaker(stays=None)) for ability in filled]


def on_card(ability: n.Ability, stays: bool, dialect: Dialect) -> n.Ability:
    """What a keyword's ability is on a card that stays on the field, or on one that does not."""
    match ability:
        case n.Bare(block) if stays and dialect.default_label:
            return n.Activated(dialect.default_label, block)
        case n.Standing(block) if not stays and not holds_off_field(block):
            return n.Bare(block)
        case n.Triggered(n.Event(n.This(), "play", True, None), block, None) if not stays:
            return n.Bare(block)
    return ability


def without_reminders(text: str, dialect: Dialect) -> str:
    """With spaces in their place, in a game that says what its brackets are for."""
    if not dialect.readings.reminders:
        return text
    return _REMINDER.sub(lambda found: " " * len(found[0]), text)
