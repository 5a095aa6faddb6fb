"""One effect class for one ability."""

from collections.abc import Callable
from typing import NamedTuple

from cardc.compiler.emit.python.conditions import event_name
from cardc.compiler.emit.python.instructions import Constants
from cardc.compiler.emit.python.layout import INDENT, around, call, docstring, literal, wrapped
from cardc.compiler.emit.python.rulebook.instructions import GameEffects, is_gain
from cardc.compiler.emit.wording.sentences import Sentences
from cardc.grammar import nodes as n
from cardc.grammar.tree import walk
from cardc.grammar.tree.shapes import OFF_FIELD_RULES, has_choice, leaves, pile_of_this

Coded = n.Bare | n.Activated | n.Triggered | n.Standing | n.Replacement | n.PlayCost | n.Requirement

#: The runtime's class for each kind of ability, and how the names of its subclasses end.
BASES: dict[type, tuple[str, str]] = {
    n.Bare: ("OnPlay", "Effect"),
    n.Activated: ("Activated", ""),
    n.Triggered: ("Triggered", "Trigger"),
    n.Standing: ("Standing", "Rule"),
    n.Replacement: ("Replacement", "Replacement"),
    n.PlayCost: ("PlayCost", "Cost"),
    n.Requirement: ("PlayCost", "Requirement"),
}


class Origin(NamedTuple):
    """What a class says about where it comes from."""

    text: str
    source: str


def heading(ability: Coded, name: str, origin: Origin) -> list[str]:
    lines = [f"class {name}({BASES[type(ability)][0]}):"]
    lines += [INDENT + line for line in docstring(origin.text, 1)]
    return [*lines, "", f"{INDENT}source = {origin.source}"]


class ClassWriter:
    def __init__(self, ability: Coded, words: Sentences, constants: Constants) -> None:
        self._ability = ability
        self._words = words
        self._constants = constants
        #: Is shown the writer of each method before it is used.
        self.prepare: Callable[[GameEffects], None] = lambda _: None

    def body(self) -> list[str]:
        lines = [line for setting in self._settings() for line in wrapped(setting, 1)]
        for signature, method in self._methods():
            if method.is_rulebook:
                method.function.body.drop_unused()
            lines += ["", f"{INDENT}def {signature}:", *method.function.body.lines(2)]
        return lines

    def chosen_by_others(self) -> set[int]:
        """The ids of the selections for which the code asks someone other than you."""
        return {each for _, method in self._methods() for each in method.chosen_by_others}

    def _settings(self) -> list[str]:
        ability = self._ability
        settings: dict[str, object] = {}
        if isinstance(ability, n.Triggered | n.Replacement):
            settings["event"] = event_name(ability.event)
        if isinstance(ability, n.Activated | n.Triggered):
            settings["label"], settings["once_per"] = ability.label, ability.once_per
        if isinstance(ability, n.Triggered):
            settings["interrupts"] = n.Cancel("play") in walk(*ability.block)
            settings["together"] = getattr(ability.event, "together", False)
            settings["anywhere"] = _is_about_itself(ability.event)
            settings["pile"] = None if settings["anywhere"] else pile_of_this(ability)
        if isinstance(ability, n.Activated) and pile_of_this(ability) == "discard":
            settings["pile"] = "discard"
        if isinstance(ability, n.Replacement):
            settings["once"] = ability.once
        if isinstance(ability, n.Standing):
            rules = [
                (e, getattr(e, "trait", "") or getattr(e, "number", ""))
                for e in leaves(ability.block)
            ]
            settings["first"] = any(
                isinstance(e, n.Grant) or rule == "has no effects" for e, rule in rules
            )
            settings["anywhere"] = any(
                (rule in OFF_FIELD_RULES and getattr(e, "subject", None) == n.This())
                or getattr(e, "anywhere", False)
                for e, rule in rules
            )
        return [f"{name} = {literal(value)}" for name, value in settings.items() if value]

    def _method(self, can_ask: bool) -> GameEffects:
        method = GameEffects(self._ability, self._words.dialect, can_ask)
        method.words, method.constants = self._words, self._constants
        self.prepare(method)
        return method

    def _methods(self) -> list[tuple[str, GameEffects]]:
        ability = self._ability
        if isinstance(ability, n.Standing):
            method = self._method(False)
            with method.as_standing():
                method.block(ability.block)
            return [("apply(self, ctx: StandingContext) -> None", method)]
        methods = []
        if isinstance(ability, n.Triggered | n.Replacement):
            method = self._method(False)
            if tests := method.matching(ability.event):
                method.function.answer(tests)
                methods.append(("matches(self, ctx: Query) -> bool", method))
        method = self._method(False)
        condition = getattr(ability, "only_if", None) or getattr(ability, "condition", None)
        first = ability.block[0] if isinstance(ability, n.Replacement) else None
        if isinstance(first, n.If) and not first.otherwise and not has_choice(first.condition):
            condition = first.condition
        tests = [method.condition(condition)] if condition else []
        if not isinstance(ability, n.Requirement):
            tests += method.needs(ability.block, isinstance(ability, n.PlayCost))
        if tests:
            method.function.answer(tests)
            methods.append(("ready(self, ctx: Query) -> bool", method))
        if (
            isinstance(ability, n.Activated)
            and self._words.dialect.costs
            and all(map(is_gain, ability.block))
        ):
            method = self._method(False)
            summed = call("ctx.summed", *map(method.gains, ability.block))
            method.function.say(around("return ", summed))
            methods.append(("gives(self, ctx: Query) -> list[dict[str, int]]", method))
        aimed: dict[int, str] = {}
        if isinstance(ability, n.Bare) and self._words.dialect.has_answers:
            method = self._method(True)
            if aimed := method.aim(ability.block):
                methods.append(("aim(self, ctx: Context) -> list[Sequence[object]]", method))
        if not isinstance(ability, n.Requirement):
            method = self._method(True)
            method.given = aimed
            method.referred.update([id(first)] if isinstance(first, n.May) else [])
            method.block(ability.block)
            if isinstance(first, n.May):
                method.function.say(f"ctx.declined = not {method.result(first)}")
            methods.append(("resolve(self, ctx: Context) -> None", method))
        return methods


def _is_about_itself(event: n.Event | n.Moment) -> bool:
    if isinstance(event, n.Moment) and event.period == "game":
        return True
    if isinstance(event, n.Moment) or event.after:
        return False
    parties = [event.subject, event.object]
    # Only these happen to a card that is not on the field.
    if event.verb in ("discard", "draw", "pay"):
        parties += [
            member for party in parties if isinstance(party, n.Both) for member in party.members
        ]
    return n.This() in parties
