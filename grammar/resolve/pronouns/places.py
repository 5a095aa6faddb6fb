"""Cards with no place named, where what was done before says where they are."""

from cardc.grammar.errors import MisreadingError, ReadingError, typed
from cardc.grammar.resolve.pronouns.references import References
from cardc.grammar.resolve.pronouns.scope import Named, Scope
from cardc.grammar.tree import Node
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import THEY, YOU, is_single, own, says_whose


def among_shown(node: Node, scope: Scope) -> tuple[n.Filter, bool] | None:
    """A description that would be taken for one of the cards seen, and whether it is one."""
    if not scope.shown or scope.shown.verb not in ("look", "reveal"):
        return None
    seen = scope.shown.first
    source = getattr(seen, "filter", seen)
    zones = getattr(source, "zones", ())
    match node:
        case n.Act(n.Who("you"), "discard", n.Pick(filter=hand) as pick) if hand.zones == ("hand",):
            if source is seen or (source.whose, zones) == (YOU, hand.zones):  # type: ignore[union-attr]
                return None
            if scope.taken:
                # In "look at 3, keep 1, discard 2", the numbers say which cards are meant.
                counts = [_how_many(each) for each in (pick, *scope.taken)]
                is_rest = hand.note == Note.COUNT_ONLY and sum(counts) == _how_many(seen)
                return (hand, True) if is_rest else None
            if hand.note == Note.UNPLACED:
                message = "this could be one of the cards just seen, or one from your hand"
                hint = 'add "from among them" or "from your hand"'
                raise ReadingError("ambiguous", message, pick.span, hint)
            return hand, hand.note == Note.COUNT_ONLY
        case n.Act(n.Who("you"), "reveal", n.Pick(filter=hand)) if (
            hand.zones == ("hand",) and zones == ("deck",) and source is not seen
        ):
            return hand, hand.note == Note.UNPLACED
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


def _how_many(cards: Node) -> int:
    return getattr(getattr(cards, "count", None), "value", 0)


def those_of_type(node: n.That, named: Named, scope: Scope) -> n.Pick | None:
    """ "The wolves", said of cards from a pile, are those of them that are wolves."""
    source = named.first
    pile = source.filter if isinstance(source, n.Pick) else n.Filter()
    is_whole = pile.zones and pile == n.Filter(whose=pile.whose, zones=pile.zones)
    if not (node.noun and (is_whole or isinstance(source, n.Draw))):
        return None
    if not (node.plural and named.is_same(scope.shown)):
        hint = 'say "if it is a …", or "a … from among them"'
        raise ReadingError("unclear", "what was named may be of any type", node.span, hint)
    wanted = n.Filter(types=(node.noun,), among=True).but(span=node.span)
    return n.Pick("all", None, wanted).but(span=node.span)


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
        case *_, n.Move(who, pick, zone, None) if who != YOU and zone not in ("hand", "deck"):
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


def homeward(move: n.Move, found: References) -> n.Move | None:
    """For cards that go "back", or to "their" hand."""
    cards = move.cards
    if move.note == Note.BACK:
        source = cards.filter if isinstance(cards, n.Pick) else cards
        match found.meant.get(id(source)):
            case [n.Pick("top", filter=n.Filter(whose=None, zones=[zone]))] if zone != "deck":
                return move.but(zone=zone, note=Note.NONE)
        if not _is_from_deck(cards, found):
            hint = 'say "return … to your hand", "summon …" or "put … on top of your deck"'
            raise MisreadingError("this does not say where it goes back to", move.span, hint)
    is_theirs = move.whose == THEY and found.meant.get(id(move.whose), (None,))[0] is cards
    is_on_field = isinstance(cards, n.Pick) and not cards.filter.zones
    return (
        move.but(whose=None)
        if is_theirs and is_on_field and move.zone in ("hand", "deck")
        else None
    )


def _is_from_deck(cards: Node, found: References) -> bool:
    source = cards.filter if isinstance(cards, n.Pick) else cards
    if found.knows(source):
        return all(_is_from_deck(each, found) for each in found.to(source))
    return isinstance(cards, n.Draw) or getattr(source, "zones", ()) == ("deck",)
