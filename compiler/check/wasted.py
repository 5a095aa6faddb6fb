"""Wasted instructions: their cards are never there or have gone, or nothing comes of them."""

from collections.abc import Iterator
from operator import eq, ge, gt, le, lt
from typing import NamedTuple

from cardc.compiler.games.model import GameDefinition
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Dialect
from cardc.grammar.resolve.antecedents import EventPart
from cardc.grammar.resolve.references import references_of
from cardc.grammar.tree import Node, walk
from cardc.grammar.tree.shapes import members_of

_COMPARISONS = {"==": eq, ">=": ge, ">": gt, "<=": le, "<": lt}
_LEAVING = ("destroy", "discard", "leave", "sacrifice")
_NEED_THE_FIELD = ("attack", "combine", "defend", "heal", "leave", "sacrifice", "summon")
_CHANGES = (n.ChangeStat, n.ScaleStat, n.Heal, n.Grant, n.ChangeCounters, n.TakeControl)


class Waste(NamedTuple):
    node: Node
    reason: str
    hint: str = ""


class Wasted:
    def __init__(self, ability: n.Ability, game: GameDefinition, dialect: Dialect) -> None:
        self._ability, self._rules, self._dialect = ability, game.rules, dialect
        self._references = references_of(ability, dialect.kinds)

    def all(self) -> Iterator[Waste]:
        for node in walk(self._ability):
            yield from self._never_there(node)
            yield from self._comes_to_nothing(node)
        gone = set()
        if isinstance(self._ability, n.Triggered) and isinstance(self._ability.event, n.Event):
            event = self._ability.event
            if event.verb in _LEAVING:
                gone = self._identities(event.subject if event.passive else event.object)
        yield from self._too_late(getattr(self._ability, "block", ()), gone)

    def _passing(self, described: n.Filter, face_down: bool = True) -> str | None:
        """What these cards are called, if none of them is ever on the field."""
        kinds = [each for each in self._rules.types if set(each.kinds) & set(described.types)]
        if not kinds or any(each.stays or (face_down and each.face_down) for each in kinds):
            return None
        return " and ".join(self._dialect.types[name].plural for name in described.types)

    def _never_there(self, node: Node) -> Iterator[Waste]:
        sought: list[Node | None] = []
        match node:
            case n.Count(described) | n.Holding(what=n.Filter() as described):
                sought = [described]
            case n.Act(verb="summon"):
                pass
            case n.Act(cards=cards) | n.Move(cards=cards) | n.TakeControl(cards=cards):
                sought = [getattr(each, "filter", None) for each in members_of(cards)]
            case n.Grant(cards=cards) | n.ChangeCounters(cards=cards):
                sought = [getattr(each, "filter", None) for each in members_of(cards)]
            case n.Create(model=n.Pick(filter=described), zone="field"):
                if plural := self._passing(described, face_down=False):
                    reason = f"{plural} do not stay on the field, where a copy is made"
                    yield Waste(node, reason, 'say "put a copy of … into your hand"')
            case n.Event(n.Pick(filter=described), verb) if verb in _NEED_THE_FIELD:
                if plural := self._passing(described, face_down=verb != "summon"):
                    yield Waste(node, f"{plural} do not stay on the field", 'say "is played"')
        for each in sought:
            on_field = isinstance(each, n.Filter) and not (
                each.zones or each.among or each.anywhere
            )
            if on_field and isinstance(each, n.Filter) and (plural := self._passing(each)):
                pile = self._dialect.zones["discard"].singular
                hint = f'say where they are, such as "in your {pile}"'
                yield Waste(each, f"{plural} do not stay on the field", hint)

    def _comes_to_nothing(self, node: Node) -> Iterator[Waste]:
        match node:
            case n.Act(_, "search", cards) if id(cards) not in self._references.referred_to:
                yield Waste(node, "what is found goes nowhere", 'add "and put it into your hand"')
            case n.Compare(n.ThatMuch() as result, n.Bound(op, n.Number(wanted))):
                sides = [each.sides for each in self._meant(result) if isinstance(each, n.Roll)]
                faces = range(1, min(max(sides, default=0), wanted + 1) + 1)
                if sides and not any(_COMPARISONS[op](face, wanted) for face in faces):
                    hint = "change the number, or roll another die: roll a d20"
                    yield Waste(node, f"the die shows 1 to {max(sides)}", hint)
            case n.Filter(beside=n.This()) if isinstance(self._ability, n.Bare):
                yield Waste(
                    node, "a card that is being played has no neighbours", 'say "next to it"'
                )
            case n.Filter(qualities=qualities) if any(
                each.but(negated=not each.negated) in qualities for each in qualities
            ):
                yield Waste(node, "no card fits this description", "leave out one of the opposites")
            case n.ChangeBalance(change="gain" | "lose") | n.ChangeStat(change="gain" | "lose") if (
                node.amount == n.Number(0) and len(getattr(self._ability, "block", ())) == 1
            ):
                yield Waste(node, "its amount is 0")

    def _too_late(self, block: n.Block, gone: set[object]) -> Iterator[Waste]:
        """Changes to a card that an earlier word has taken off the field."""
        for effect in block:
            cards = self._identities(getattr(effect, "cards", None) or getattr(effect, "to", None))
            if isinstance(effect, (*_CHANGES, n.Damage)) and cards and cards <= gone:
                hint = "a card that has left the field cannot be changed: say who or what is meant"
                yield Waste(effect, "the card has left the field by then", hint)
            match effect:
                # Not "destroy", which a card may survive.
                case n.Act(verb="sacrifice" | "discard") | n.Move():
                    gone = gone | cards if getattr(effect, "zone", "") != "field" else set()
                case n.Act(verb="summon"):
                    gone = set()
                case n.If(_, inner, ()) | n.May(_, inner) if not isinstance(
                    getattr(effect, "condition", None), n.Is | n.Not
                ):
                    yield from self._too_late(inner, gone)
                    gone = set()
                case _ if not isinstance(effect, n.Instruction):
                    gone = set()

    def _meant(self, node: Node) -> tuple[Node, ...]:
        return self._references.to(node) if self._references.knows(node) else (node,)

    def _identities(self, cards: Node | None) -> set[object]:
        """Something that is equal for two mentions of the same cards."""
        named = [
            each.about if isinstance(each, EventPart) else each
            for each in (self._meant(cards) if isinstance(cards, n.Cards) else ())
        ]
        return {"this" if each == n.This() else id(each) for each in named}
