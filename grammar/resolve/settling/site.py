"""Where the walk has got to, and the rules that it applies there."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from cardc.grammar.dialect import Dialect, Speaker
from cardc.grammar.tree import Node
from cardc.grammar.tree import nodes as n


class Site:
    def __init__(self, ability: n.Ability, dialect: Dialect, speaker: Speaker) -> None:
        self.ability, self.dialect, self.speaker = ability, dialect, speaker
        self.is_standing = isinstance(ability, n.Standing)
        #: The nodes around the present one, outermost first.
        self.path: list[Node] = []
        #: The names that have been given so far, and the track that was read last.
        self.names = {name for name, _ in speaker.names}
        self.track: n.Balance | None = None

    def nearest(self, kinds: Any) -> Any:
        """The innermost node of some kinds around the present one, or None."""
        return next((node for node in reversed(self.path) if isinstance(node, kinds)), None)


#: Gives what should stand in a node's place, or None to keep it, or raises an error.
Rule = Callable[[Any, Site], Node | None]
Rules = dict[type, list[Rule]]
_Rule = TypeVar("_Rule", bound=Rule)

#: By the kind of node: those for before its parts are settled, and those for after.
BEFORE: Rules = defaultdict(list)
AFTER: Rules = defaultdict(list)


def rule(rules: Rules, *kinds: type) -> Callable[[_Rule], _Rule]:
    def added(function: _Rule) -> _Rule:
        for kind in kinds:
            rules[kind].append(function)
        return function

    return added
