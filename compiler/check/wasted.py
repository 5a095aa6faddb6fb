"""Wasted instructions: their cards are never there or have gone, or nothing comes of them."""

from collections.abc import Iterator
from itertools import pairwise
from operator import eq, ge, gt, le, lt
from typing import Any, NamedTuple

from cardc.compiler.games.model import GameDefinition
from cardc.compiler.model.held import can_be_carried, means_held
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Dialect
from cardc.grammar.resolve.pronouns import references_of
from cardc.grammar.resolve.pronouns.scope import EventPart
from cardc.grammar.tree import Node, contains, walk
from cardc.grammar.tree.shapes import ENEMY, THEY, YOU, members_of, pile_of_this

_COMPARISONS = {"==": eq, ">=": ge, ">": gt, "<=": le, "<": lt}
_LEAVING = ("destroy", "discard", "leave", "sacrifice")
_NEED_THE_FIELD = ("attack", "combine", "defend", "heal", "leave", "sacrifice", "summon")
_ON_FIELD_ONLY = ("attacking", "combined", "damaged", "defending")
_ON_FIELD_RULES = ("attack", "can only attack", "cannot attack", "cannot be", "must ")
_CHANGES = (n.ChangeStat, n.ScaleStat, n.Heal, n.Grant, n.ChangeCounters, n.TakeControl)


def _are_opposed(one: n.Who, other: n.Player | None) -> bool:
    return other == (ENEMY if one == YOU else YOU) and one.kind in (
        "you",
        "an opponent",
        "opponent",
    )


class Waste(NamedTuple):
    node: Node
    reason: str
    hint: str = ""


class Wasted:
    def __init__(
        self, ability: n.Ability, game: GameDefinition, dialect: Dialect, stays: bool
    ) -> None:
        self._stays = stays
        self._ability, self._rules, self._dialect = ability, game.rules, dialect
        self._references = references_of(ability, dialect.kinds)

    def all(self) -> Iterator[Waste]:
        for node in walk(self._ability):
            yield from self._never_there(node)
            yield from self._comes_to_nothing(node)
            yield from self._never_happens(node)
            yield from self._changes_nothing(node)
        gone = set()
        if isinstance(self._ability, n.Triggered) and isinstance(self._ability.event, n.Event):
            event = self._ability.event
            if event.verb in _LEAVING:
                gone = self._identities(event.subject if event.passive else event.object)
        yield from self._too_late(getattr(self._ability, "block", ()), gone)
        yield from self._never_arrives()

    def _never_arrives(self) -> Iterator[Waste]:
        """Changes to how a card fights, where it is in a pile and nothing brings it out."""
        nodes, battle = walk(self._ability), self._rules.battle
        if any(getattr(each, "verb", "") in ("play", "summon") for each in nodes) or contains(
            self._ability, (n.Perform, n.Later)
        ):
            return
        event = getattr(self._ability, "event", None)
        for node in nodes:
            is_buff = isinstance(node, n.ChangeStat) and node.stat in (battle.attack, battle.health)
            cards = getattr(node, "cards", None)
            if self._is_carried(node):
                continue
            if (
                is_buff
                and cards
                and self._meant(cards) == (n.This(),)
                and pile_of_this(self._ability)
            ):
                yield Waste(node, "a card in a pile has its printed stats", "summon it first")
            if (is_buff or isinstance(node, n.Heal)) and isinstance(cards, n.It | n.That):
                named = self._meant(cards)[0]
                is_drawn = isinstance(named, EventPart) and getattr(event, "verb", "") == "draw"
                if (
                    is_drawn
                    or isinstance(named, n.Draw)
                    or (isinstance(named, n.Pick) and named.filter.zones)
                ):
                    hint = 'if this card is meant, say "this"'
                    yield Waste(
                        node, '"it" is the card named last, which is not on the field', hint
                    )

    def _is_carried(self, effect: Any) -> bool:
        return can_be_carried(effect) and means_held(self._ability, effect.cards, self._references)

    def _passing(self, described: n.Filter, face_down: bool = True) -> str | None:
        """What these cards are called, if none of them is ever on the field."""
        kinds = self._kinds(described)
        if not kinds or any(each.stays or (face_down and each.face_down) for each in kinds):
            return None
        return self._plural(described)

    def _kinds(self, described: n.Filter) -> list[Any]:
        return [each for each in self._rules.types if set(each.kinds) & set(described.types)]

    def _plural(self, described: n.Filter) -> str:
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
            case n.Grant(cards) | n.Transform(cards) | n.ChangeCounters(cards=cards):
                sought = [getattr(each, "filter", None) for each in members_of(cards)]
            case n.Damage(n.Pick(filter=described)):
                sought = [described]
            case n.Create(model=n.Pick(filter=described), zone="field"):
                if plural := self._passing(described, face_down=False):
                    reason = f"{plural} do not stay on the field, where a copy is made"
                    yield Waste(node, reason, 'say "put a copy of … into your hand"')
            case n.Event(n.Pick(filter=described), verb) if verb in _NEED_THE_FIELD:
                if plural := self._passing(described, face_down=verb != "summon"):
                    yield Waste(node, f"{plural} do not stay on the field", 'say "is played"')
        for each in sought:
            if isinstance(each, n.Filter) and self._is_dead(each):
                yield Waste(each, "a card on the field is destroyed at 0", 'say "1 or less"')
            on_field = isinstance(each, n.Filter) and not (
                each.zones or each.among or each.anywhere
            )
            if on_field and isinstance(each, n.Filter) and (plural := self._passing(each)):
                pile = self._dialect.zones["discard"].singular
                hint = f'say where they are, such as "in your {pile}"'
                yield Waste(each, f"{plural} do not stay on the field", hint)

    def _is_dead(self, cards: n.Filter) -> bool:
        """Whether only a card with no health fits, where nothing before could have left one so."""
        health = self._rules.battle.health or ""
        dead = {n.StatTest(health, n.Bound(op, n.Number(0))) for op in ("==", "<=")}
        is_on_field = not (cards.zones or cards.among or cards.anywhere)
        may_linger = contains(self._ability, (n.Damage, n.Event, *_CHANGES))
        return is_on_field and not may_linger and not dead.isdisjoint(cards.tests)

    def _comes_to_nothing(self, node: Node) -> Iterator[Waste]:
        match node:
            case n.Act(_, "search", cards) if id(cards) not in self._references.referred_to:
                yield Waste(node, "what is found goes nowhere", 'add "and put it into your hand"')
            case n.Choose(_, n.Pick() as cards) if self._is_forgotten(node, cards):
                hint = 'go on with "it": "choose a …. It gains …"'
                yield Waste(node, "nothing is done with the card that is chosen", hint)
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

    def _is_forgotten(self, choice: n.Choose, cards: n.Pick) -> bool:
        is_used = not self._references.referred_to.isdisjoint((id(choice), id(cards)))
        others = (each for each in walk(self._ability) if each is not cards.filter)
        spares = any(isinstance(each, n.Filter) and (each.other or each.among) for each in others)
        return not (is_used or spares or self._dialect.phases)

    def _never_happens(self, node: Node) -> Iterator[Waste]:
        match node:
            case n.Fighter() if isinstance(self._ability, n.Activated) and not (
                self._dialect.phases or contains(self._ability, (n.Later, n.If))
            ):
                hint = 'open with "whenever a card attacks,"'
                yield Waste(node, "no attack is under way when this is used", hint)
            case n.Event(n.Pick(filter=cards), "attack" | "defend", False) | n.Trait(
                n.Pick(filter=cards), "cannot attack"
            ) if kinds := self._kinds(cards):
                if not any(each.fights for each in kinds):
                    yield Waste(node, f"{self._plural(cards)} do not fight")
            case n.Event(n.Pick(filter=cards), "destroy" | "damage", True):
                if plural := self._passing(cards):
                    yield Waste(node, f"{plural} do not stay on the field", 'say "is played"')
            case n.Event(n.Who() as who, "play" | "sacrifice", False, n.Pick(filter=cards)) if (
                _are_opposed(who, cards.whose) and not cards.zones
            ):
                yield Waste(node, "players do this only with their own cards", "leave out whose")
            case n.Event(n.Who("opponent") as who, "attack", False, victim) if victim in (
                who,
                THEY,
            ):
                yield Waste(node, "players do not attack themselves", "say who is attacked")
            case n.Triggered(n.Event(n.Who("opponent"), "lose game")) if self._dialect.two_players:
                yield Waste(node, "the game is over by then", 'for a card, say "an enemy …"')
            case n.Trait(n.Pick(filter=cards), "has no effects") if (
                plural := self._passing(cards, face_down=False)
            ) and not cards.qualities:
                hint = 'say "whenever … is played, cancel it", or "… cannot play …"'
                yield Waste(node, f"{plural} do not stay on the field", hint)
            case n.Triggered(n.Moment("start", period="turn"), (n.If(asked), *_)) if any(
                each.event.verb in ("attack", "destroy", "play") and not each.last_of
                for each in walk(asked)
                if isinstance(each, n.Happened)
            ):
                hint = 'say "last turn", or ask "at the end of your turn"'
                yield Waste(asked, "nothing has happened yet as a turn starts", hint)
            case n.Triggered(n.Event(verb="attack", after=False), block) if (
                self._stays and self._rules.battle.block == "defend" and not contains(node, n.Later)
            ):
                for each in walk(*block):
                    if each == n.Fighter("defender"):
                        hint = 'open with "when an enemy … defends," or "after this attacks,"'
                        yield Waste(each, "no defender has been named yet", hint)
            case n.Joined("and", tests) if {n.Coin("heads"), n.Coin("tails")} <= set(tests):
                yield Waste(node, "a coin shows one side", 'say "if heads, …. otherwise, …"')
        match node:
            case n.Event(n.Pick(filter=cards), "attack", False, n.Who() as victim) if (
                cards.whose == victim == YOU
            ):
                yield Waste(node, "your cards do not attack you", 'say "an enemy …"')

    def _changes_nothing(self, node: Node) -> Iterator[Waste]:
        named = getattr(node, "cards", None)
        picks = self._meant(named) if named else ()
        cards = picks[0].filter if len(picks) == 1 and isinstance(picks[0], n.Pick) else None
        match node:
            case n.Pick("chosen" | "up to" | "random" | "top", n.Number(0)):
                yield Waste(node, "its amount is 0")
            case n.Trait(n.Pick(filter=n.Filter(zones=(_, *_))), "cannot attack"):
                yield Waste(node, "only cards on the field attack")
            case n.Swap(n.Who("you"), n.Who("you")):
                yield Waste(node, "you would swap with yourself", 'say "with your opponent"')
            case n.TakeControl(n.Who("you")) if cards and cards.whose == YOU and not cards.zones:
                if isinstance(named, n.Pick):
                    yield Waste(node, "you control these already", 'say "an enemy …"')
            case n.Act(n.Who("you"), "sacrifice") if cards and cards.whose == ENEMY:
                if not contains(self._ability, n.TakeControl):
                    yield Waste(node, "you sacrifice only your own cards", 'say "destroy"')
            case n.Move(_, n.Pick(filter=source), "hand" | "discard" as zone, whose) if (
                source.zones == (zone,) and whose in (None, YOU) and source.whose == whose
            ):
                yield Waste(node, "the cards are there already", "name another pile")
            case n.Move(who, n.Pick(filter=n.Filter(among=True)), "hand", whose) if whose == (
                YOU if who == YOU else THEY
            ) and self._keeps_all_drawn(node):
                hint = 'say where the others go: "… and discard the rest"'
                yield Waste(node, "all the cards that are drawn are kept", hint)
            case n.Act(_, "discard", n.Pick(filter=n.Filter(zones=("discard",)))):
                yield Waste(node, "the cards are there already", "name another pile")
            case n.Act(_, "destroy", n.It() | n.That()) if cards and not self._is_moved_first(node):
                if cards.zones and set(cards.zones).isdisjoint(("field", self._dialect.shields)):
                    hint = 'say "discard" or "put … into …"'
                    yield Waste(node, "only a card on the field can be destroyed", hint)
            case n.If(n.Holding(n.Who("you"), "==", n.Number(0), n.Filter() as none), (first, *_)):
                drawn = getattr(getattr(first, "cards", None), "filter", None)
                is_pile = none.zones and none == n.Filter(zones=none.zones)
                if is_pile and drawn and (drawn.whose, drawn.zones) == (YOU, none.zones):
                    yield Waste(first, "there are no cards there then", 'did you mean "unless"?')
            case n.Act(_, "summon", n.It() | n.That()) if cards and not self._is_moved_first(node):
                if plural := self._passing(cards, face_down=False):
                    yield Waste(node, f"{plural} do not stay on the field", 'say "play it"')
                elif not (cards.zones or cards.among):
                    hint = 'say where it is: "… in your hand"'
                    yield Waste(node, "the card is on the field already", hint)
            case n.Filter(zones=(_, *_) as zones, qualities=qualities) if set(zones).isdisjoint(
                ("field", self._dialect.shields)
            ):
                for each in qualities:
                    if each.kind in _ON_FIELD_ONLY and not each.negated:
                        hint = 'for a card on the field, add "you control"'
                        yield Waste(node, f"only a card on the field is {each.kind}", hint)

    def _keeps_all_drawn(self, keep: n.Move) -> bool:
        steps = [each for each in walk(self._ability) if isinstance(each, n.Instruction)]
        return not contains(self._ability, n.Rest) and any(
            second is keep and isinstance(first, n.Draw) and (first.who == YOU) == (keep.who == YOU)
            for first, second in pairwise(steps)
        )

    def _is_moved_first(self, act: Node) -> bool:
        return any(
            isinstance(each, n.Move | n.Later | n.Damage | n.Perform)
            or getattr(each, "verb", "") in (*_LEAVING, "play", "summon")
            for each in walk(self._ability)
            if each is not act and not (isinstance(each, n.Event) and each.verb not in _LEAVING)
        )

    def _too_late(self, block: n.Block, gone: set[object]) -> Iterator[Waste]:
        """Changes to a card that an earlier word has taken off the field."""
        for effect in block:
            cards = self._identities(getattr(effect, "cards", None) or getattr(effect, "to", None))
            is_barred = isinstance(effect, n.Trait) and effect.trait.startswith(_ON_FIELD_RULES)
            cards = self._identities(effect.subject) if is_barred else cards  # type: ignore[union-attr]
            is_used = getattr(effect, "verb", "") in ("combine", "fight", "sacrifice")
            is_changed = (
                is_barred or is_used or isinstance(effect, (*_CHANGES, n.Damage, n.Transform))
            )
            if is_changed and cards and cards <= gone and not self._is_carried(effect):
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
