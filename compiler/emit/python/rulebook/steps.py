"""One method from a list of steps. Each line has a writer of its own, and they share the method."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from typing import Literal

from cardc.compiler.emit.python.layout import around, call, literal, tupled
from cardc.compiler.emit.python.rulebook.instructions import GameEffects, is_gain, variable_name
from cardc.compiler.emit.python.selections import Picking
from cardc.compiler.emit.python.suites import Function, Variable, all_of
from cardc.compiler.emit.wording.rulebook import said
from cardc.compiler.model import Line
from cardc.compiler.model.rulebook import Opening, Step, Steps, is_payment, is_preparation
from cardc.grammar import nodes as n
from cardc.grammar.tree import Node
from cardc.grammar.tree.shapes import chosen_in

#: Makes the writer for a line, which may or may not ask players.
NewWriter = Callable[[Line, bool], GameEffects]
Named = Mapping[str, Variable]
#: What steps are tried as. A move must be able to take its first, and a cost to take it in full.
Purpose = Literal["move", "verb", "cost"]


class Method:
    def __init__(self, new_writer: NewWriter, can_ask: bool, function: Function | None = None):
        self._new_writer, self._can_ask = new_writer, can_ask
        self.function = function or Function()
        self.given: dict[int, str] = {}
        #: Within "at once", triggers wait.
        self.holds = 0

    def parameter(self, name: str, kind: str) -> Variable:
        return Variable(self.function.names.new(name), kind, self.function.body)  # type: ignore[arg-type]

    def writer(self, step: Step, named: Named) -> GameEffects:
        writer = self._new_writer(step.line, self._can_ask)
        writer.function, writer.named, writer.given = self.function, dict(named), dict(self.given)
        writer.triggers = {id(writer.ability): self.function.body}
        writer.holes = self.holes(step)
        # "The game ends", alone under an "if", says less than its whole block does.
        writer.line = said((step,)) if len(step.line.source.value.split()) > 3 else ""
        return writer

    def holes(self, step: Step) -> Iterator[Callable[[GameEffects], None]]:
        return (lambda writer, inner=inner: self.steps(inner, writer.named) for inner in step.inner)

    def condition(self, step: Step, named: Named, negated: bool = False) -> str:
        return self.writer(step, named).condition(step.condition, negated)

    def value(self, step: Step, named: Named) -> str:
        return self.writer(step, named).argument(step.value, Picking())[0]

    def seats(self, step: Step, named: Named) -> str:
        assert isinstance(step.value, n.Who | n.Holder)
        return self.writer(step, named).players(step.value).listed

    def steps(
        self, steps: Steps, named: Named, skip: Callable[[n.Effect], bool] | None = None
    ) -> None:
        """What a line sets off is resolved before the next line is begun."""
        has_acted = False
        for step in steps:
            if step.kind == "only if":
                continue
            if has_acted:
                self._catch_up()
            has_acted = not is_preparation(step)
            if step.kind == "do":
                writer = self.writer(step, named)
                writer.block(tuple(e for e in step.block if not (skip and skip(e))))
                # What its holes named stays within them, and so does what was kept for them.
                kept = [effect.name for effect in step.block if isinstance(effect, n.Keep)]
                named = {**named, **{name: writer.named[name] for name in kept}}
            else:
                self._headed(step, named)

    def _catch_up(self) -> None:
        if not self.holds:
            self.function.say("ctx.catch_up()")

    def _headed(self, step: Step, named: Named) -> None:
        under = self.function.under
        if step.kind == "choose one":
            code = call("ctx.choose_option", "ctx.you", literal(list(map(said, step.inner))))
            chosen = self.function.assign("option", "number", code).name
            for number, option in enumerate(step.inner, 1):
                with under(f"{'el' * (number > 1)}if {chosen} == {number}:"):
                    self.steps(option, named)
            return
        with ExitStack() as loop:
            match step.kind:
                case "for each":
                    named = {**named, **dict.fromkeys(step.names, self._each(step, named, loop))}
                case "as":
                    loop.enter_context(under(f"for _ in ctx.acting({self.seats(step, named)}):"))
                case "times":
                    loop.enter_context(under(f"for _ in ctx.times({self.value(step, named)}):"))
                case "at once":
                    loop.enter_context(under("for _ in ctx.each([0]):"))
                    self.holds += 1
                case _:
                    loop.enter_context(under("for _ in ctx.forever():"))
                    with under(
                        around("if ", self.condition(step, named, step.kind == "while"), ":")
                    ):
                        self.function.say("break")
            self.steps(step.inner[0], named)
            self._catch_up()
            self.holds -= step.kind == "at once"

    def _each(self, step: Step, named: Named, loop: ExitStack) -> Variable:
        writer, value = self.writer(step, named), step.value
        name = variable_name(step.names[0])
        if isinstance(value, n.Value):
            return writer.loop_variable(
                name, "number", f"ctx.through({writer.values(value)})", loop
            )
        code, kind = writer.argument(value, Picking())
        code = f"[{code}]" if kind == "seat" else code
        return writer.loop_variable(name, kind.rstrip("s"), call("ctx.through", code), loop)

    def trial(
        self, steps: Steps, opening: Opening, named: Named, found: str, purpose: Purpose
    ) -> None:
        """Goes through every way to begin, changing nothing. `found` is said of each legal one."""
        picks: list[str] = []
        with ExitStack() as nest:
            for at, step in enumerate(steps):
                if step.kind == "only if":
                    self._under([self.condition(step, named)], nest)
                elif step.kind == "do":
                    writer = self.writer(step, named)
                    is_opening = at <= opening.tested
                    for effect in step.block:
                        is_opening &= isinstance(effect, n.Instruction)
                        choices = [
                            c for c in chosen_in(effect) if any(c is p for p in opening.picks)
                        ]
                        picks += [
                            self._each_way(writer, effect, choice, nest) for choice in choices
                        ]
                        is_opening = self._try(writer, effect, is_opening, purpose, nest)
                    named = writer.named
            self.function.say(found.format(tupled(picks)))

    def _try(
        self,
        writer: GameEffects,
        effect: n.Effect,
        is_opening: bool,
        purpose: Purpose,
        nest: ExitStack,
    ) -> bool:
        """Tests one effect, and says whether nothing has been done yet."""
        is_settled = all(id(choice) in writer.given for choice in chosen_in(effect))
        if is_opening and is_settled and isinstance(effect, n.Keep | n.Choose):
            if not writer.is_known(partial(writer.block, (effect,))):
                writer.named.pop(getattr(effect, "name", ""), None)
            return True
        if isinstance(effect, n.Keep) and not writer.is_seed(effect):
            writer.named.pop(effect.name, None)
        costs = effect.costs if isinstance(effect, n.Cost) else (effect,)
        is_first = is_opening and (purpose != "verb" or isinstance(effect, n.Perform))
        for cost in costs:
            plays = isinstance(cost, n.Use) or getattr(cost, "verb", "") == "play"
            is_loss = getattr(cost, "change", "") == "lose" and purpose != "cost"
            if cost is not effect or is_payment(cost) or plays or (is_first and not is_loss):
                self._under(writer.needs_for(cost, cost is not effect or purpose == "cost"), nest)
        return is_opening and (is_payment(effect) or isinstance(effect, n.Keep))

    def _under(self, tests: list[str], nest: ExitStack) -> None:
        if tests:
            nest.enter_context(self.function.under(around("if ", all_of(tests), ":")))

    def _each_way(
        self, writer: GameEffects, effect: n.Effect, choice: Node, nest: ExitStack
    ) -> str:
        picking = writer.picking_for(effect)
        match choice:
            case n.Pick():
                options = writer.candidates(choice, picking)
            case n.Who():
                options = writer.possible_players(choice, picking)
            case n.AnyTarget(described):
                options = "[*{}, *{}]".format(*writer.any_target(choice, described))
            case n.Value():
                options = writer.worded(choice, writer.values(choice))
        name = writer.loop_variable("pick", "card", options, nest).name
        writer.given[id(choice)] = self.give(choice, name)
        writer.recall(choice)
        return name

    def give(self, choice: Node, name: str) -> str:
        self.given[id(choice)] = f"{name}.number" if isinstance(choice, n.Value) else f"[{name}]"
        return self.given[id(choice)]

    def gains(self, steps: Steps) -> None:
        """Returns the ways in which a way to pay adds to tracks."""
        parts, named = [], dict[str, Variable]()
        for step in steps:
            if step.kind == "do":
                writer = self.writer(step, named)
                for effect in step.block:
                    if is_gain(effect):
                        parts.append(writer.gains(effect))
                    elif use := use_in(effect):
                        times = (
                            writer.amount(effect.count) if isinstance(effect, n.ForEach) else "1"
                        )
                        parts.append(
                            call("ctx.gains_of", writer.cards(use.cards), literal(use.label), times)
                        )
                    elif isinstance(effect, n.Keep):
                        writer.block((effect,))
                    else:
                        writer.needs_for(effect)
                named = writer.named
        self.function.say(around("return ", call("ctx.summed", *parts)))


def give_steps(step: Step, new_writer: NewWriter, writer: GameEffects) -> None:
    """Lets the writer of a trigger write the lines under it. Other triggers wait for it to end."""
    method = Method(new_writer, writer.can_ask, writer.function)
    method.holds = 1
    writer.holes, writer.is_rulebook = method.holes(step), True


def use_in(effect: n.Effect) -> n.Use | None:
    inner = effect.effect if isinstance(effect, n.ForEach) else effect
    return inner if isinstance(inner, n.Use) else None
