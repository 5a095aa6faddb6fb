"""A chain of clauses to finished abilities, in three steps.

1. binding/   which clause each "if", "may" and "this turn" covers, and where each ability begins
2. settling/  what depends on where a phrase stands, so that equal meanings are equal trees
3. pronouns/  what "it", "they" and "that much" mean, each then put in its one form
"""

from typing import Any

from cardc.grammar.dialect import Dialect, Speaker
from cardc.grammar.resolve.binding import abilities_in, steps_in
from cardc.grammar.resolve.pronouns import references_of
from cardc.grammar.resolve.settling import settled
from cardc.grammar.tree import Node, rewrite_within, walk
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.shapes import OPPONENT, THEY

__all__ = ["abilities_in", "canonical", "steps_in"]


def canonical(ability: n.Ability, dialect: Dialect, speaker: Speaker) -> n.Ability:
    """The second and third steps, for what the first has made."""
    ability = settled(ability, dialect, speaker)
    # One change can bring another about: "of them" alters what a later "the rest" is.
    while better := references_of(ability, dialect.kinds).better:
        ability = _improved(ability, better)
        if OPPONENT in better.values() and THEY not in walk(ability):
            # "Their cards" have only now turned out to be the enemy's.
            ability = settled(ability, dialect, speaker)
    return ability


def _improved(node: Any, better: dict[int, Node]) -> Any:
    return rewrite_within(better.get(id(node), node), lambda child: _improved(child, better))
