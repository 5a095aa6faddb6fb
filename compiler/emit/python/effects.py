"""Python for whole effects: branches, loops, costs, and triggers left for later."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial

from cardc.compiler.emit.python.conditions import event_name
from cardc.compiler.emit.python.instructions import Instructions, until
from cardc.compiler.emit.python.layout import around, call, literal
from cardc.compiler.emit.python.selections import NotYetKnown, Seats
from cardc.compiler.emit.python.suites import all_of
from cardc.compiler.emit.wording.sentences import Sentences, capitalized
from cardc.grammar import nodes as n
from cardc.grammar.tree import Node, walk
from cardc.grammar.tree.shapes import actor_of, chosen_in, is_multiplied, is_payable

#: Instructions whose call takes several players at once.
_FOR_SEVERAL = (n.Draw, n.ChangeBalance, n.Fate, n.Ban)


def _unwrapped(effect: n.Effect) -> tuple[n.Effect, tuple[n.Amount, ...]]:
    counts: tuple[n.Amount, ...] = ()
    while isinstance(effect, n.ForEach):
        counts = (effect.count, *counts)
        effect = effect.effect
    return effect, counts


def _truthy(test: str) -> str:
    """Without the `bool()` that only a `return` needs."""
    return test[5:-1] if test.startswith("bool(") and test.count("(") == 1 else test


class Effects(Instructions):
    #: For the words in which a player is asked.
    words: Sentences

    def block(self, block: n.Block) -> None:
        at = 0
        while at < len(block):
            effect = block[at]
            following = block[at + 1 : at + 1 + self.references.loop_lengths.get(id(effect), 0)]
            with ExitStack() as loops:
                inner, _ = _unwrapped(effect)
                actor = self.actor(inner)
                who = actor_of(inner)
                if who and (following or self._needs_one_actor(effect, inner, who)):
                    actor = self.one_seat(who, actor, loops)
                self._effect(effect, actor)
                self.block(following)
            at += 1 + len(following)

    def _needs_one_actor(self, effect: n.Effect, inner: n.Effect, who: n.Player) -> bool:
        is_set = isinstance(inner, n.ChangeBalance) and inner.change == "set"
        return self.is_spoken_of(who, effect) or is_set or not isinstance(inner, _FOR_SEVERAL)

    def _effect(self, effect: n.Effect, actor: Seats) -> None:
        under = self.function.under
        match effect:
            case n.If(condition, then, otherwise):
                with under(around("if ", _truthy(self.condition(condition)), ":")):
                    self.block(then)
                if otherwise:
                    with under("else:"):
                        self.block(otherwise)
            case n.May():
                self._may(effect, actor)
            case n.Modes(_, options):
                said = literal([capitalized(self.words.phrase(option)) for option in options])
                chosen = self.function.assign(
                    "option", "number", call("ctx.choose_option", actor.code, said)
                )
                for number, option in enumerate(options, 1):
                    with under(f"{'el' * (number > 1)}if {chosen.name} == {number}:"):
                        self.block(option)
            case n.Cost(costs, block):
                with self._paying(effect, self._price(costs)):
                    self.block(costs + block)
            case n.ForEach():
                self._for_each(*_unwrapped(effect), actor)
            case n.Later():
                self._later(effect)
            case _:
                self.instruction(effect, actor)

    def _price(self, costs: n.Block) -> list[str]:
        tests = []
        for cost in costs:
            tests += self._if_known(partial(self.affordable, cost))
        if len(costs) > 1 or isinstance(
            getattr(costs[0] if costs else None, "cards", None), n.Both
        ):
            tests += self._if_known(partial(self.affordable_together, costs))
        return [test for test in tests if test != "True"]

    def _if_known(self, write: Callable[[], list[str]]) -> list[str]:
        """Tests that are written ahead of their effect, unless they depend on it."""
        items, known = self.function.suite.items, dict(self.known)
        size = len(items)
        referred, self.referred = self.referred, set()
        try:
            return write()
        except NotYetKnown:
            del items[size:]
            return []
        finally:
            self.referred = referred
            self.known = known | {k: v for k, v in self.known.items() if v.name.startswith("that_")}

    def _paying(self, effect: n.Effect, tests: list[str]) -> ExitStack:
        """Open the branch in which an offer is taken up, or a cost is paid."""
        branch = ExitStack()
        test = all_of(tests) if tests else "True"
        if id(effect) in self.referred:
            test = self.bind(effect, "result", "did", "flag", test)
        if tests:
            branch.enter_context(self.function.under(around("if ", test, ":")))
        return branch

    def _may(self, may: n.May, actor: Seats) -> None:
        first = may.block[0]
        is_asked_about = id(may) in self.referred
        costs = first.costs if isinstance(first, n.Cost) else ()
        if is_payable(first) and (is_asked_about or getattr(first, "change", "") == "pay"):
            costs = (first,)
        question = call("ctx.may", actor.code, literal(self.words.offer(may)))
        with self._paying(may, [*self._price(costs), question]):
            if isinstance(first, n.Cost) and id(first) not in self.referred:
                self.block(first.costs + first.block + may.block[1:])
                return
            counts = is_asked_about and not costs and isinstance(first, n.Instruction)
            if counts:
                self.referred = self.referred | {id(first)}
            self.block(may.block)
            if counts:
                did = self.known[id(may), "result"].name
                self.function.say(f"{did} = bool({self.result(first, False)})")

    def _for_each(self, effect: n.Effect, counts: tuple[n.Amount, ...], actor: Seats) -> None:
        self.counts = counts
        if isinstance(effect, n.Instruction) and is_multiplied(effect):
            self.instruction(effect, actor)
            return
        with self.function.under(f"for _ in ctx.times({self.factor()}):"):
            self._effect(effect, actor)

    def _later(self, later: n.Later) -> None:
        function, event = self.function, later.event
        name = function.names.new(f"at_{event.edge}" if isinstance(event, n.Moment) else "later")
        turn = None
        if isinstance(event, n.Moment) and event.turn.endswith("next") and event.edge == "end":
            turn = function.assign("turn", "number", "ctx.turn")
        with self._without_asking(), function.closure(f"is_{name}", "Query", "bool"):
            tests = self.matching(event) + ([f"ctx.turn > {function.use(turn)}"] if turn else [])
            function.answer(tests)
        known, chosen = dict(self.known), self.chosen[:]
        with function.closure(name, "Context"):
            function.suite.header = f"def {name}"
            self.triggers[id(later)] = function.suite
            self.block(later.block)
            del self.triggers[id(later)]
        self.known, self.chosen = self.known | known, chosen
        repeats = "True" if later.repeats else None
        function.say(
            call(
                "ctx.later",
                literal(event_name(event)),
                f"is_{name}",
                name,
                until=until(later.duration),
                repeats=repeats,
                skips=str(event.skips) if isinstance(event, n.Moment) and event.skips else None,
            )
        )

    def needs(self, block: n.Block, all_costs: bool = False) -> list[str]:
        """What an effect needs before it can begin: its costs, and candidates for its targets."""
        tests = []
        for at, effect in enumerate(block):
            effect, _ = _unwrapped(effect)
            if isinstance(effect, n.Cost):
                tests += self.needs(effect.costs, at == 0) + self.needs(effect.block)
            elif isinstance(effect, n.Instruction):
                is_price = at == 0 and getattr(effect, "change", "") == "pay"
                tests += self._price((effect,)) if is_price and not all_costs else []
                for target in self._targets(effect):
                    test = partial(self.has_candidates, target, self.picking_for(effect))
                    tests += self._if_known(test)
        return (self._price(block) if all_costs else []) + tests + self._distinct_targets(block)

    def _distinct_targets(self, block: n.Block) -> list[str]:
        """With "another target", one candidate cannot serve for both."""
        sure = [effect for effect in block if isinstance(effect, n.Instruction)]
        picks = [each for e in sure for each in self._targets(e) if isinstance(each, n.Pick)]
        together = [m for node in walk(*sure) if isinstance(node, n.Both) for m in node.members]
        distinct = [
            p
            for at, p in enumerate(picks)
            if not at or p.filter.other or any(p is m for m in together)
        ]
        if len(distinct) < 2:
            return []
        return self._if_known(lambda: [self.enough_for([(p, n.Number(1)) for p in distinct])])

    def _targets(self, effect: n.Instruction) -> Iterator[n.Pick | n.Who | n.AnyTarget]:
        node: Node
        for node in chosen_in(effect):
            if isinstance(node, n.Pick):
                if node.target and node.how not in ("up to", "any number"):
                    yield node
            elif isinstance(node, n.AnyTarget) or (
                isinstance(node, n.Who) and "target" in node.kind
            ):
                yield node
        match effect:
            case n.Fate(
                n.Who("opponent" | "an opponent" | "each opponent" | "destroyer") as who,
                "be destroyed",
            ):
                yield who
