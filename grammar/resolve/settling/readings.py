"""Spells out what a game's own readings leave unsaid, so that the tree means the same anywhere."""

from typing import Any

from cardc.grammar.dialect import Dialect, Speaker
from cardc.grammar.errors import ReadingError
from cardc.grammar.lower.making import placed_by
from cardc.grammar.tree import Node, rewrite_within
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import ENEMY, ONE, OPPONENT, YOU, actor_of

_ARRIVALS = ("play", "summon")
#: These say who picks the card, or look at it first.
_PICKING = ("dig", "look", "reveal", "sacrifice", "search")


class Spelling:
    def __init__(self, ability: n.Ability, dialect: Dialect, speaker: Speaker) -> None:
        self._readings, self._speaker = dialect.readings, speaker
        self._staying = {kind for name in dialect.staying_types for kind in dialect.kinds[name]}
        self._trigger = event = getattr(ability, "event", None)
        self._leaves_itself_out = bool(speaker.stays) and not self._readings.counts_itself
        self._is_arriving = isinstance(event, n.Event) and (event.subject, event.verb) in [
            (n.This(), verb) for verb in _ARRIVALS
        ]

    def out(self, node: Any, picks_plainly: bool = False) -> Any:
        """`picks_plainly` is for within an instruction of yours that does not say how to pick."""
        match node:
            case n.Event(verb=verb) if (
                id(node) == id(self._trigger) and verb in _ARRIVALS and self._leaves_itself_out
            ):
                return rewrite_within(node, self._as_another)
            case n.Event():
                return node
            case n.Pick("chosen" | "up to" | "any number") if picks_plainly:
                node = self._picked(node)
            case n.Act() | n.Move():
                node = self._as_new(node)
        if isinstance(node, n.Instruction):
            is_yours = actor_of(node) in (None, YOU) or getattr(node, "given", False)
            picks_plainly = is_yours and getattr(node, "verb", "") not in _PICKING
        if isinstance(node, n.Pick) and n.THE_SET in node.filter.zones and node.note != Note.MODEL:
            message = "a card from the set can only be made anew, at random or by its name"
            raise ReadingError(
                "unclear", message, node.span, 'say "summon a random … from the set"'
            )
        return rewrite_within(node, lambda child: self.out(child, picks_plainly))

    def _picked(self, pick: n.Pick) -> n.Pick:
        wanted = pick.filter
        if pick.note in (Note.YOUR_CHOICE, Note.THEIR_CHOICE) or wanted.among:
            return pick
        if wanted.zones:
            is_hidden = "deck" in wanted.zones or ("hand" in wanted.zones and wanted.whose != YOU)
            is_random = is_hidden and self._readings.hidden_at_random and pick.how == "chosen"
            return pick.but(how="random") if is_random and not pick.target else pick
        if self._is_arriving and self._leaves_itself_out:
            pick = self._as_another(pick)
        return pick.but(target=True) if self._readings.choices_are_targets else pick

    def _as_new(self, effect: n.Act | n.Move) -> Node:
        """Summoning or adding a card that is nowhere yet."""
        pick = effect.cards
        if not isinstance(pick, n.Pick) or getattr(effect, "verb", "summon") != "summon":
            return effect
        wanted = pick.filter
        is_nowhere = wanted.note == Note.UNPLACED and not (wanted.whose or wanted.other)
        if wanted.zones != (n.THE_SET,) and not (is_nowhere and self._readings.new_cards):
            return effect
        is_named = wanted.name not in (None, self._speaker.name) and not pick.target
        if pick.how == "random":
            model = pick.but(filter=wanted.but(zones=(n.THE_SET,)), note=Note.MODEL)
            made = n.Create(effect.who, ONE, model)
        elif is_named and pick.how in ("bare", "chosen"):
            made = n.Create(effect.who, pick.count or ONE, wanted.name or "")
        else:
            return effect
        made = made.but(span=effect.span)
        return (placed_by(made, effect) or effect) if isinstance(effect, n.Move) else made

    def _as_another(self, cards: Any) -> Any:
        """Unless this card could not be one of them anyway."""
        if not isinstance(cards, n.Pick) or cards.filter.whose in (ENEMY, OPPONENT):
            return cards
        if cards.filter.types and self._staying.isdisjoint(cards.filter.types):
            return cards
        return cards.but(filter=cards.filter.but(other=True))
