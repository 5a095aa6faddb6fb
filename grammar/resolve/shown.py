"""Cards with no place named, straight after others have been looked at."""

from cardc.grammar.errors import ReadingError
from cardc.grammar.resolve.antecedents import Named, Scope
from cardc.grammar.tree import Node
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import YOU, is_single


def among_shown(node: Node, scope: Scope) -> tuple[n.Filter, bool] | None:
    """A description that would be taken for one of the cards seen, and whether it is one."""
    if not scope.shown or scope.shown.verb not in ("look", "reveal"):
        return None
    seen = scope.shown.referents[0]
    source = getattr(seen, "filter", seen)
    zones = getattr(source, "zones", ())
    match node:
        case n.Act(n.Who("you"), "discard", n.Pick(filter=hand) as pick) if hand.zones == ("hand",):
            if scope.taken or source is seen or (source.whose, zones) == (YOU, hand.zones):  # type: ignore[union-attr]
                return None
            if hand.note == Note.UNPLACED:
                message = "this could be one of the cards just seen, or one from your hand"
                hint = 'add "from among them" or "from your hand"'
                raise ReadingError("ambiguous", message, pick.span, hint)
            return hand, hand.note == Note.COUNT_ONLY
        case n.Choose(_, n.Pick(filter=wanted, target=False)):
            pass
        case n.Move(_, n.Pick(filter=wanted, target=False)) if source is not seen and (
            zones == ("deck",) or (zones and node.zone not in zones and not is_single(seen))
        ):
            pass
        case n.Count(wanted) if zones and not is_single(seen):
            pass
        case _:
            return None
    is_placed = wanted.whose or wanted.zones or wanted.among
    return None if is_placed else (wanted, wanted.note == Note.UNPLACED)


def those_of_type(node: n.That, named: Named, scope: Scope) -> n.Pick | None:
    """ "The wolves", said of cards from a pile, are those of them that are wolves."""
    source = named.referents[0]
    pile = source.filter if isinstance(source, n.Pick) else n.Filter()
    is_whole = pile.zones and pile == n.Filter(whose=pile.whose, zones=pile.zones)
    if not (node.noun and (is_whole or isinstance(source, n.Draw))):
        return None
    if not (node.plural and named.is_same(scope.shown)):
        hint = 'say "if it is a …", or "a … from among them"'
        raise ReadingError("unclear", "what was named may be of any type", node.span, hint)
    wanted = n.Filter(types=(node.noun,), among=True).but(span=node.span)
    return n.Pick("all", None, wanted).but(span=node.span)
