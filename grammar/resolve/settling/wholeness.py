"""Refuses a phrase that has left out something which nothing around it has supplied."""

from cardc.grammar.errors import MisreadingError, ReadingError, typed
from cardc.grammar.resolve.settling.site import AFTER, Site, rule
from cardc.grammar.tree import Node
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import AS_BEFORE, ONE, OUTERMOST, members_of


@rule(AFTER, n.Pick)
def selection(pick: n.Pick, at: Site) -> None:
    wanted, is_end = pick.filter, pick.how in ("top", "bottom")
    if pick.how == "bounded":
        hint = 'give a number, or say "up to" or "any number of"'
        raise MisreadingError("this does not say how many", pick.span, hint)
    if is_end and wanted != n.Filter(whose=wanted.whose, zones=wanted.zones):
        message = "the cards at one end of a pile cannot be narrowed down"
        raise ReadingError("unclear", message, pick.span, 'say "the top 3 cards of …"')
    if is_end and len(wanted.zones) != 1:
        message = "this does not say of which pile"
        raise ReadingError("unclear", message, pick.span, 'add "of your deck"')


@rule(AFTER, n.Filter)
def age(wanted: n.Filter, at: Site) -> None:
    for end in (each.kind for each in wanted.qualities if each.kind in OUTERMOST):
        is_in_row, outer = end.endswith("most"), at.path[-1]
        if at.nearest(n.Event) or not isinstance(outer, n.Pick if is_in_row else n.Pick | n.Is):
            message = f'"{end}" picks a card, and cannot be counted or waited for'
            raise ReadingError("unclear", message, wanted.span)
        if is_in_row and not (wanted.whose and wanted.zones in ((), ("hand",))):
            hint = f'say "your {end} …", or "the {end} card in your hand"'
            raise ReadingError("unclear", "this does not say in whose row", wanted.span, hint)


@rule(AFTER, n.Both)
def alternatives(both: n.Both, at: Site) -> None:
    if both.note == Note.OR and not at.nearest(n.Event):
        hint = 'say "target A or B", or "choose one: …; or …"'
        raise MisreadingError('"or" cannot join these', both.span, hint)


@rule(AFTER, n.Keep)
def name_given(keep: n.Keep, at: Site) -> None:
    at.names.add(keep.name)


@rule(AFTER, n.Parameter)
def name_used(number: n.Parameter, at: Site) -> None:
    if number.name and number.name not in at.names:
        message = f'"{typed(number.span)}" has nothing to refer to'
        raise ReadingError("nothing-to-refer-to", message, number.span, "choose one first")
    if not number.name and at.speaker.parameter is None:
        hint = 'end the effect with ", where X is …"'
        raise MisreadingError("this does not say what X is", number.span, hint)


@rule(AFTER, n.Damage, n.Adjust, n.ChangeBalance, n.ChangeStat, n.Draw, n.ForEach)
def effect(node: Node, at: Site) -> None:
    match node:
        case n.Damage(to=to) if to == AS_BEFORE:
            raise MisreadingError("this does not say what is damaged", node.span, 'add "to …"')
        case n.Adjust(number="damage"):
            raise MisreadingError("I can't tell which damage this is", node.span)
        case n.ChangeBalance() | n.ChangeStat():
            if node.note == (Note.MORE if isinstance(at.ability, n.Replacement) else Note.CHANGED):
                message = "I can't tell what this is in place of"
                raise MisreadingError(message, node.span, 'open with "if … would …,"')
        case n.Draw() if node.note == Note.LESS:
            message = "this does not say when fewer cards are drawn"
            raise MisreadingError(message, node.span, 'add "each turn"')
        case n.ForEach(inner, n.Capped()) if getattr(inner, "amount", ONE) != ONE:
            message = '"up to" could limit what is counted, or what comes of it'
            raise ReadingError("ambiguous", message, node.span, 'say "equal to the number of …"')


@rule(AFTER, n.Act)
def summoning(act: n.Act, at: Site) -> None:
    for cards in members_of(act.cards) if act.verb == "summon" else ():
        if isinstance(cards, n.Within) and not cards.place.zones:
            hint = 'summon it, then say "give control of it to your opponent"'
            raise MisreadingError("a card is summoned to its summoner's side", act.span, hint)
        if isinstance(cards, n.Pick) and not (cards.filter.zones or cards.filter.among):
            fixes = [f"{typed(cards.span)} from your {pile}" for pile in ("hand", "deck")]
            message = "this does not say where the card comes from"
            raise ReadingError("ambiguous", message, cards.span, fixes=fixes)
