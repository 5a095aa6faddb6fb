"""Settles what depends on where a phrase stands, so that equal meanings are equal trees.

It is one walk. The other modules have its rules, which apply in the order of their imports here.
"""

from functools import partial
from typing import Any

from cardc.grammar.dialect import Dialect, Speaker
from cardc.grammar.resolve.settling import readings, sides, wholeness, words  # noqa: F401
from cardc.grammar.resolve.settling.site import AFTER, BEFORE, Rules, Site
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree import rewrite_within


def settled(ability: n.Ability, dialect: Dialect, speaker: Speaker) -> n.Ability:
    whole: n.Ability = _settle(Site(ability, dialect, speaker), ability)
    return whole


def _settle(at: Site, node: Any) -> Any:
    """A fresh copy, so that no node stands in two places and each can be told by identity."""
    at.path.append(new := _ruled(node, BEFORE, at))
    new = rewrite_within(new, partial(_settle, at))
    at.path.pop()
    return _ruled(new, AFTER, at).but(span=node.span)


def _ruled(node: Any, rules: Rules, at: Site) -> Any:
    kind = type(node)
    for rule in rules.get(kind, ()):
        node = rule(node, at) or node
        if type(node) is not kind:
            break
    return node
