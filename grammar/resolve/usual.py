"""Cards with no place named, where what is done with them says whose they must be."""

from cardc.grammar.errors import ReadingError, typed
from cardc.grammar.resolve.antecedents import Scope
from cardc.grammar.tree import Node
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import YOU, own, says_whose


def usual_place(node: Node, scope: Scope, is_cost: bool) -> tuple[n.Filter, n.Filter] | None:
    """A description, and what it is taken for unless it says that it is on the field."""
    pick: Node | None
    in_hand = False
    match (*scope.done, node)[-2:]:
        # In "choose a card and discard it", the second verb says where the card is.
        case n.Choose(by, pick), n.Act(who, "discard" | "sacrifice" as verb, n.It() | n.That()) if (
            who == own(by)
        ):
            in_hand = verb == "discard"
        case n.Choose(by, n.Pick() as pick), n.Move(who, n.It() | n.That(), zone, whose) if (
            who == own(by) == whose
        ):
            in_hand = zone != "hand" and pick.filter == n.Filter()
        case *_, n.Move(who, n.Pick() as pick, zone, whose) as move if whose == own(who):
            in_hand = zone != "hand" and any(isinstance(each, n.Draw) for each in scope.done)
            is_any_card = pick.filter.but(other=False) == n.Filter()
            is_unsure = zone == "hand" or (is_any_card and not in_hand)
            if is_unsure and move.note == Note.UNSOURCED and _is_loose(pick):
                raise _from_where(move)
        case *_, n.Move(who, pick, "discard", None) if who != YOU:
            pass
        case *_, cost if is_cost and getattr(cost, "change", "") != "put":
            pick, who = getattr(cost, "cards", None), getattr(cost, "who", YOU)
        case _:
            return None
    if not (isinstance(pick, n.Pick) and _is_loose(pick)):
        return None
    return pick.filter, pick.filter.but(whose=own(who).but(), zones=("hand",) * in_hand)


def _is_loose(pick: n.Pick) -> bool:
    wanted = pick.filter
    return not (
        pick.target or pick.how == "all" or says_whose(wanted) or wanted.zones or wanted.among
    )


def _from_where(move: n.Move) -> ReadingError:
    """Nobody who "adds a wolf to your hand" means any that is on the field."""
    piles = ("deck", "discard pile", *["hand"] * (move.zone != "hand"))
    fixes = [f"{typed(move.cards.span)} from your {pile}" for pile in piles]
    message = "this does not say where the card comes from"
    return ReadingError("ambiguous", message, move.cards.span, fixes=fixes)
