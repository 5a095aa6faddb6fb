"""Warnings for text that the rules read one way, and many a player another."""

from collections.abc import Iterator

from cardc.compiler.check.second_readings.cards import (
    after_a_condition,
    heroes,
    others,
    where,
    which,
)
from cardc.compiler.check.second_readings.players import other_players, who, whose
from cardc.compiler.check.second_readings.timing import how_far, when
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Dialect
from cardc.grammar.errors import ReadingError
from cardc.grammar.resolve.pronouns import references_of
from cardc.grammar.tree import NOWHERE


def second_readings(ability: n.Ability, dialect: Dialect) -> Iterator[ReadingError]:
    references = references_of(ability, dialect.kinds)
    block: n.Block = getattr(ability, "block", ())
    doubts = [*when(ability, block), *where(block, dialect), *which(ability, references, dialect)]
    doubts += [*whose(ability, block, references), *who(ability), *how_far(block)]
    doubts += [*other_players(ability, references, dialect), *others(ability, block, references)]
    doubts += [*after_a_condition(block, references), *heroes(ability, references, dialect)]
    for node, message, hint in doubts:
        span = ability.span if node.span == NOWHERE else node.span
        yield ReadingError("two-readings", message, span, hint)
