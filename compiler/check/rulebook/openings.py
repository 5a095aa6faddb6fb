"""How much of a move can be settled before it is made: its first choices, and its tests."""

from collections.abc import Sequence

from cardc.compiler.model.rulebook import Opening, Steps, is_payment, is_preparation
from cardc.grammar import nodes as n
from cardc.grammar.tree import Node, contains
from cardc.grammar.tree.shapes import actor_of, chosen_in
from cardc.runtime.rules import Zone

#: A move is listed once for each way to make this many of its choices.
MOST_PICKS = 2
_YOU = n.Who("you")


def _can_be_listed(node: Node, zones: Sequence[Zone]) -> bool:
    """Whether a player picks exactly one of something here, out of what they can see."""
    if contains(node, (n.ThatMuch, n.Rest)):
        return False
    match node:
        case n.Pick("chosen", n.Number(1), described):
            seen = ("all", "owner") if described.whose == _YOU else ("all",)
            is_hidden = any(z.key in described.zones and z.seen_by not in seen for z in zones)
            return not (described.among or described.owner or is_hidden)
        case n.Who("a player" | "an opponent" | "target player" | "target opponent", None):
            return True
    return isinstance(node, n.AnyTarget) or (isinstance(node, n.Value) and node.how == "chosen")


def opening_of(steps: Steps, zones: Sequence[Zone], most_picks: int = MOST_PICKS) -> Opening:
    picks: list[Node] = []
    for at, step in enumerate(steps):
        for effect in step.effects if step.kind == "do" else ():
            is_yours = actor_of(effect) in (None, _YOU)
            if not isinstance(effect, n.Instruction) or not is_yours:
                return Opening(at, tuple(picks))
            for choice in chosen_in(effect):
                if len(picks) == most_picks or not _can_be_listed(choice, zones):
                    return Opening(at, tuple(picks))
                picks.append(choice)
            if not (isinstance(effect, n.Keep | n.Choose) or is_payment(effect)):
                break
        if not is_preparation(step):
            return Opening(at, tuple(picks))
    return Opening(len(steps), tuple(picks))
