"""Warnings for text that makes sense, and can never do anything."""

from collections.abc import Iterator

from cardc.compiler.check.wasted import Wasted
from cardc.compiler.games.model import GameDefinition
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Dialect
from cardc.grammar.errors import ReadingError
from cardc.grammar.tree import NOWHERE, Node, contains, walk
from cardc.grammar.tree.shapes import holds_off_field, is_cards, pile_of_this

_ONLY_ON_FIELD = ("attack", "combine", "defend", "heal", "leave", "sacrifice", "summon")
_SUFFERED_ON_FIELD = ("damage", "destroy")
_CHANGES = (n.ChangeStat, n.ScaleStat, n.Heal, n.Grant, n.ChangeCounters)
_NOTHING = n.Number(0)


class Futility:
    def __init__(self, game: GameDefinition, dialect: Dialect, kind: str | None) -> None:
        self._game, self._rules, self._dialect = game, game.rules, dialect
        self._type = next((each for each in self._rules.types if each.name == kind), None)

    def of(self, ability: n.Ability) -> list[ReadingError]:
        """At most one, since the first is the likely cause of the others."""
        if (
            isinstance(ability, n.Triggered)
            and ability.label in self._dialect.hand_labels
            and not pile_of_this(ability)
        ):
            message = "with a trigger, this label works only on the field, and never from the hand"
            return [ReadingError("never", message, ability.span, "leave the label out")]
        if isinstance(ability, n.Bare) and pile_of_this(ability) == "discard":
            pile = self._dialect.zones["discard"].singular
            message = f"this happens as the card is played, when it is not in the {pile}"
            hint = "to use it from there, open the line with a label or a cost"
            return [ReadingError("never", message, ability.span, hint)]
        for node in walk(ability):
            for reason in self._reasons(node, ability):
                span = ability.span if node.span == NOWHERE else node.span
                return [ReadingError("never", f"this can never do anything: {reason}", span)]
        stays = bool(self._type and self._type.stays)
        for node, reason, hint in Wasted(ability, self._game, self._dialect, stays).all():
            span = ability.span if node.span == NOWHERE else node.span
            return [ReadingError("never", f"this can never do anything: {reason}", span, hint)]
        return []

    def _reasons(self, node: Node, ability: n.Ability) -> Iterator[str]:
        kind, dialect, battle = self._type, self._dialect, self._rules.battle
        leaves = kind is not None and not kind.stays
        stay = f"{dialect.types[kind.name].plural} do not stay on the field" if kind else ""
        match node:
            case n.Activated() if pile_of_this(node) == "discard" and not dialect.phases:
                pass
            case n.Activated(label) if leaves and label not in dialect.hand_labels:
                yield f"{stay}, where this label is used"
            case n.Activated() | n.Standing() | n.Replacement() if pile := pile_of_this(node):
                from_hand = getattr(node, "label", None) in dialect.hand_labels
                if not (
                    pile == "hand"
                    and (
                        from_hand or (isinstance(node, n.Standing) and holds_off_field(node.block))
                    )
                ):
                    yield f"only a trigger works from the {dialect.zones[pile].singular}"
            case n.Event(subject, verb, passive, _, cause):
                about_this = subject == n.This() and not isinstance(ability, n.Requirement)
                if (
                    about_this
                    and leaves
                    and (verb in _ONLY_ON_FIELD or (passive and verb in _SUFFERED_ON_FIELD))
                ):
                    yield stay
                if about_this and kind and verb in ("attack", "defend") and not kind.fights:
                    yield f"{dialect.types[kind.name].plural} do not fight"
                if battle.block == "none" and (verb == "attack" or cause == "battle"):
                    yield "there are no attacks in this game"
                suffers = node.subject if passive else node.object
                if isinstance(suffers, n.Cards):
                    yield from self._never_befalls(verb)
                if verb == "defend" and battle.block != "defend":
                    yield "cards do not defend in this game"
                if battle.block == "defend" and (verb, cause) == ("destroy", "battle"):
                    yield "battles destroy no cards in this game"
            case n.Trait(subject, "cannot be attacked" | "must be attacked first") if is_cards(
                subject
            ):
                yield from self._never_befalls("attack")
            case n.Trait(_, "attacks on arrival") if battle.on_arrival:
                yield "every card can attack on the turn it arrives"
            case n.Trait(subject, rule) | n.Adjust(subject, rule) if is_cards(subject) and (
                "damaged" in rule or "damage taken" in rule
            ):
                yield from self._never_befalls("damage")
            case n.Cancel("attack") if not contains(ability, n.Later) and (
                isinstance(ability, n.Activated)
                or (isinstance(ability, n.Bare) and kind and not kind.face_down)
            ):
                yield 'no attack is under way then; open with "when you are attacked,"'
            case n.Act(_, "summon", n.Pick(filter=n.Filter(types))) if types:
                if not any(
                    dialect.staying_types.intersection([name])
                    for name, kinds in dialect.kinds.items()
                    if set(kinds) & set(types)
                ):
                    yield "only cards that stay on the field can be summoned"
            case n.Grant(n.Pick(filter=n.Filter(types))) if (
                types and dialect.staying_kinds.isdisjoint(types)
            ):
                yield "only cards that stay on the field can be given abilities"
            case n.Filter(tests=tests) if _contradict(tests):
                yield "no card fits this description"
            case n.Adjust(number="plays" | "uses" | "attackers", change="more"):
                if dialect.usual.get((node.number, node.about)) is None:
                    yield "the rules set no such limit"
            case n.Draw() | n.Damage() | n.Heal() | n.Create() if node.amount == _NOTHING:
                yield "its amount is 0"
        if isinstance(node, _CHANGES) and leaves and node.cards == n.This():
            yield stay

    def _never_befalls(self, verb: str) -> Iterator[str]:
        """Why this is never done to a card, if so."""
        if verb == "attack" and self._rules.battle.block == "defend":
            yield "only players are attacked in this game"
        if verb == "damage" and not self._rules.battle.health:
            yield "cards take no damage in this game"


def _contradict(tests: tuple[n.StatTest | n.CounterTest, ...]) -> bool:
    """Whether no value passes all of the fixed tests of some stat."""
    ranges: dict[str, tuple[float, float]] = {}
    for test in tests:
        if isinstance(test, n.StatTest) and isinstance(test.bound.amount, n.Number):
            op, value = test.bound.op, test.bound.amount.value
            low, high = ranges.get(test.stat, (0, float("inf")))
            low = low if "<" in op else max(low, value + (op == ">"))
            high = high if ">" in op else min(high, value - (op == "<"))
            ranges[test.stat] = low, high
    return any(low > high for low, high in ranges.values())
