"""What only the standard turn heeds, and so would do nothing in a game that has its own phases."""

from cardc.grammar import nodes as n
from cardc.grammar.tree import Node

_NUMBERS = ("attack", "defend", "draws", "hand limit", "plays", "pool size", "worth")
_TRAITS = ("attack", "block", "defen", "free play", "in battle", "recoil", "face down")


def is_of_standard_turn(node: Node) -> bool:
    match node:
        case n.Trait(_, trait):
            is_of_a_move = trait.startswith(("cannot make ", "cannot suffer "))
            return not is_of_a_move and any(word in trait for word in _TRAITS)
        case n.Adjust(_, number):
            return number.startswith(_NUMBERS)
        case n.Event(_, verb, cause=cause):
            return verb in ("attack", "defend", "win battle") or cause == "battle"
        case n.Quality(kind):
            return kind in ("attacking", "defending")
        case n.Who(kind):
            return kind in ("attacking", "defending")
    return isinstance(node, n.Fighter) or node == n.Cancel("attack")
