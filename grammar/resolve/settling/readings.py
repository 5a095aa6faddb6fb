"""Spells out what a game's own readings leave unsaid, so that the tree means the same anywhere."""

from typing import Any

from cardc.grammar.errors import ReadingError
from cardc.grammar.lower.making import placed_by
from cardc.grammar.resolve.settling.site import BEFORE, Site, rule
from cardc.grammar.tree import Node, rewrite_within
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import (
    ENEMY,
    ONE,
    OPPONENT,
    YOU,
    is_done_by_you,
    is_outermost,
)

#: These say who picks the card, or look at it first.
_PICKING = ("dig", "sacrifice", "search")


def _arrival(at: Site) -> Any:
    """The trigger, if it is about a card's arrival and this card does not count itself."""
    event = getattr(at.ability, "event", None)
    is_left_out = at.speaker.stays and not at.dialect.readings.counts_itself
    return event if is_left_out and getattr(event, "verb", "") in ("play", "summon") else None


def _as_another(cards: Any, at: Site) -> Any:
    """Unless this card could not be one of them anyway."""
    if not isinstance(cards, n.Pick) or cards.filter.whose in (ENEMY, OPPONENT):
        return cards
    if cards.filter.types and at.dialect.staying_kinds.isdisjoint(cards.filter.types):
        return cards
    return cards.but(filter=cards.filter.but(other=True))


@rule(BEFORE, n.Event)
def arrival_of_another(event: n.Event, at: Site) -> Node | None:
    if id(event) == id(_arrival(at)):
        return rewrite_within(event, lambda cards: _as_another(cards, at))
    return None


@rule(BEFORE, n.Pick)
def way_of_picking(pick: n.Pick, at: Site) -> Node | None:
    """For an instruction of yours that does not say how."""
    wanted, readings = pick.filter, at.dialect.readings
    if pick.how not in ("chosen", "up to", "any number") or wanted.among:
        return None
    effect = at.nearest(n.Instruction)
    if not (effect and is_done_by_you(effect)) or getattr(effect, "verb", "") in _PICKING:
        return None
    if pick.note in (Note.YOUR_CHOICE, Note.THEIR_CHOICE) or at.nearest(n.Event):
        return None
    if is_outermost(wanted):
        return None
    if wanted.zones:
        is_hidden = "deck" in wanted.zones or ("hand" in wanted.zones and wanted.whose != YOU)
        is_random = is_hidden and readings.hidden_at_random and pick.how == "chosen"
        return pick.but(how="random") if is_random and not pick.target else None
    if (arrival := _arrival(at)) and arrival.subject == n.This():
        pick = _as_another(pick, at)
    return pick.but(target=True) if readings.choices_are_targets else pick


@rule(BEFORE, n.Filter)
def only_to_make(wanted: n.Filter, at: Site) -> None:
    if n.THE_SET in wanted.zones and at.path[-1].note != Note.MODEL:
        message = "a card from the set can only be made anew, at random or by its name"
        raise ReadingError("unclear", message, wanted.span, 'say "summon a random … from the set"')


@rule(BEFORE, n.Act, n.Move)
def new_card(effect: n.Act | n.Move, at: Site) -> Node | None:
    """Summoning or adding a card that is nowhere yet."""
    pick = effect.cards
    if not isinstance(pick, n.Pick) or getattr(effect, "verb", "summon") != "summon":
        return None
    wanted = pick.filter
    is_nowhere = wanted.note == Note.UNPLACED and not (wanted.whose or wanted.other)
    if wanted.zones != (n.THE_SET,) and not (is_nowhere and at.dialect.readings.new_cards):
        return None
    is_named = wanted.name not in (None, at.speaker.name) and not pick.target
    if pick.how == "random":
        model = pick.but(filter=wanted.but(zones=(n.THE_SET,)), note=Note.MODEL)
        made = n.Create(effect.who, ONE, model)
    elif is_named and pick.how in ("bare", "chosen"):
        made = n.Create(effect.who, pick.count or ONE, wanted.name or "")
    else:
        return None
    return placed_by(made, effect) if isinstance(effect, n.Move) else made
