"""Python for the instructions that a game's own nouns and verbs bring with them."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial, reduce

from cardc.compiler.emit.python.instructions import until
from cardc.compiler.emit.python.layout import around, call, identifier_words, literal
from cardc.compiler.emit.python.rulebook.nouns import Nouns, track_key
from cardc.compiler.emit.python.selections import NotYetKnown, Picking, Seats
from cardc.compiler.emit.python.suites import Kind, Variable, all_of, infix, operand
from cardc.grammar import nodes as n
from cardc.grammar.lexicon.own_words import FIGHTING
from cardc.grammar.tree import Node
from cardc.grammar.tree.shapes import chosen_in, members_of

_FLOW = {
    "reverse": "ctx.reverse()",
    "end phase": "ctx.end_phase()",
    "end round": "ctx.end_round()",
    "end game": "ctx.end_game()",
    "all lose": "ctx.finish([])",
    "nothing": "1",
}
_PURPOSES = {n.SetState: "make", n.Attach: "attach", n.Pass: "pass on", n.PayCost: "pay for"}


def variable_name(name: str) -> str:
    words = [word.lower() for word in identifier_words(name) if word.lower() != "the"]
    return "_".join(["the", *words])


def is_gain(effect: n.Effect) -> bool:
    """Whether it only adds to tracks, and so can go toward a cost."""
    if isinstance(effect, n.Modes):
        return all(is_gain(each) for option in effect.options for each in option)
    return (
        isinstance(effect, n.ChangeBalance)
        and (effect.who, effect.change, effect.place) == (n.Who("you"), "gain", None)
        and effect.pool.startswith("track ")
    )


class GameEffects(Nouns):
    #: A rulebook's "use" is the move that keeps to an ability's limits. A card's goes beyond them.
    is_rulebook = False
    #: In a rulebook, the words of the line, by which a game that it ends is said to have ended.
    line = ""
    #: Each writes the steps that one of the sentence's holes stands for.
    holes: Iterator[Callable[["GameEffects"], None]] = iter(())

    def picking_for(self, effect: n.Effect, chooser: str = "ctx.you") -> Picking:
        match effect:
            case n.Act(_, "play"):
                return Picking(chooser, "play", "playable", "hand", arguments=(chooser,))
            case n.Use(label=label) if self.is_rulebook:
                return Picking(chooser, "use", "with_ability", arguments=(chooser, literal(label)))
            case n.Perform(_, verb, arguments):
                sifts = "performable" if len(arguments) == 1 else ""
                given = f"{self.constants.verb(verb)}()", chooser
                return Picking(chooser, verb.split()[0].lower(), sifts, arguments=given)
            case n.SetState(state=state, on=on):
                words = self.dialect.states[state]
                adjective = words.spelling.singular if on else words.opposite
                return Picking(chooser, (words.verb if on else words.undo) or f"make {adjective}")
        if type(effect) in _PURPOSES:
            return Picking(chooser, _PURPOSES[type(effect)])
        return super().picking_for(effect, chooser)

    def _effect(self, effect: n.Effect, actor: Seats) -> None:
        match effect:
            case n.Keep(name, value):
                if not self.is_seed(effect):
                    self._keep(name, value)
            case n.Flow("steps"):
                next(self.holes)(self)
            case _:
                super()._effect(effect, actor)

    def block(self, block: n.Block) -> None:
        # Two instructions are done by several players together, and not by each in turn.
        start = 0
        for at, effect in enumerate(block):
            if isinstance(effect, n.Pass) or self._is_shared_win(effect):
                super().block(block[start:at])
                self._together_now(effect)
                start = at + 1
        super().block(block[start:])

    def _is_shared_win(self, effect: n.Effect) -> bool:
        return self.dialect.shared_wins and isinstance(effect, n.Fate) and effect.verb == "win"

    def _together_now(self, effect: n.Effect) -> None:
        if isinstance(effect, n.Fate):
            who = effect.who
            tied = isinstance(who, n.Who) and who.having
            winners = self.watched(who) if tied else self.players(who)
            self.function.say(
                call("ctx.share_win", winners.listed, *[literal(self.line)] * bool(self.line))
            )
            return
        assert isinstance(effect, n.Pass)
        passed = self.function.names.new("passed")
        self.function.say(f"{passed}: list[tuple[list[Card], int]] = []")
        with ExitStack() as loops:
            giver = self.one_seat(effect.who, self.players(effect.who), loops)
            cards = self.cards(effect.cards, self.picking_for(effect, giver.code))
            taker = self.one_seat(effect.to, self.players(effect.to, Picking(giver.code)), loops)
            self.function.say(f"{passed}.append(({cards}, {taker.code}))")
        code = call("ctx.pass_cards", passed, literal(effect.zone))
        if id(effect) in self.referred:
            self.bind(effect, "result", "done", "number", code)
        else:
            self.function.say(code)

    def is_seed(self, keep: n.Keep) -> bool:
        """Whether it only tells a line's pronouns what the lines above have named."""
        return isinstance(keep.value, n.NamedCards | n.Who) and keep.value.name == keep.name

    def is_known(self, write: Callable[[], None]) -> bool:
        """Writes something ahead of its place, unless it depends on what happens before it."""
        size = len(self.function.suite.items)
        try:
            write()
        except NotYetKnown:
            del self.function.suite.items[size:]
            return False
        return True

    def needs_for(self, effect: n.Effect, is_cost: bool = False) -> list[str]:
        """What must be there for an instruction to be carried out in full."""
        if isinstance(effect, n.Perform):
            tests = self._if_known(partial(self._performable, effect, is_cost))
        else:
            tests = self._price((effect,))
        for choice in chosen_in(effect) if isinstance(effect, n.Instruction) else ():
            if id(choice) in self.given:
                self.is_known(partial(self.recall, choice))
            elif isinstance(choice, n.Pick) and choice.how == "chosen" and choice.count:
                tests += self._if_known(partial(self._has_enough, choice, effect))
        return list(dict.fromkeys(tests))

    def recall(self, choice: Node) -> None:
        if isinstance(choice, n.Pick | n.Who):
            self.subjects(choice, Picking())

    def _has_enough(self, pick: n.Pick, effect: n.Effect, seat: str = "ctx.you") -> list[str]:
        options = self.candidates(pick, self.picking_for(effect, seat))
        return [infix(call("len", options), ">=", self.amount(pick.count or n.Number(1)))]

    def _enough(self, cards: n.Subject, tests: list[str]) -> str:
        if id(cards) not in self.given:
            return super()._enough(cards, tests)
        return f"any({all_of(tests)} for card in {self.given[id(cards)]})" if tests else ""

    def _keep(self, name: str, value: n.Cards | n.Player | n.Amount) -> None:
        code, kind = self.argument(value, Picking(purpose="choose"))
        same = (v for v in (*self.known.values(), *self.named.values()) if v.name == code)
        self.named[name] = next(same, None) or self.function.assign(variable_name(name), kind, code)

    def argument(self, value: n.Cards | n.Player | n.Amount, picking: Picking) -> tuple[str, Kind]:
        """Its code, and the kind of variable that holds it."""
        if isinstance(value, n.Who | n.Holder):
            seats = self.players(value, picking._replace(eligible=""))
            return seats.code, "seat" if seats.is_one else "seats"
        if isinstance(value, n.Amount):
            return self.amount(value), "number"
        return self.cards(value, picking), "cards"

    def arguments(self, effect: n.Perform, picking: Picking) -> list[str]:
        each = (self.argument(value, picking) for value in effect.arguments)
        return [f"[{code}]" if kind == "seat" else code for code, kind in each]

    def _passed(self, value: Node, effect: n.Perform, picking: Picking, loops: ExitStack) -> str:
        """In "pump each wolf by its level", the verb is done once for each."""
        if isinstance(value, n.Amount):
            return self._scaled(self.amount(value))
        amounts = [each for each in effect.arguments if isinstance(each, n.Amount)]
        if isinstance(value, n.Who | n.Holder):
            seats = self.players(value, picking._replace(eligible=""))
            is_own = self.is_spoken_of(value, *amounts, *self.counts)
            return (self.one_seat(value, seats, loops) if is_own else seats).listed
        assert isinstance(value, n.Cards)
        if self.is_spoken_of(value, *amounts, *self.counts):
            return self._one_by_one(value, picking, loops)
        return self.cards(value, picking)

    def _call(self, effect: n.Instruction, actor: Seats, loops: ExitStack) -> str:
        self.chooser = actor.code if actor.is_one else "ctx.you"
        picking = self.picking_for(effect, self.chooser)
        match effect:
            case n.ChangeBalance(pool=pool) if pool in self.dialect.tracks:
                return self._change_track(effect, actor, loops)
            case n.SetState(subject, state, on, duration):
                subjects = self.subjects(subject, picking)
                if on and self.dialect.states[state].one_player:
                    heir = self.function.assign("heir", "seats", subjects).name
                    self.function.say(call("ctx.clear_state", "ctx.players", literal(state)))
                    subjects = heir
                if not on:
                    return call("ctx.clear_state", subjects, literal(state))
                return call("ctx.set_state", subjects, literal(state), until=until(duration))
            case n.Attach(cards, None):
                return call("ctx.unlink", self.cards(cards, picking), '"attached"')
            case n.Attach(cards, to) if to:
                attached = self.cards(cards, picking, True)
                host = self.cards(to, picking._replace(purpose="attach it to"))
                return call("ctx.link", attached, '"attached"', host)
            case n.Fill(_, zone, None):
                return call("ctx.slide", literal(zone), actor.code)
            case n.Fill(_, zone, source):
                return call("ctx.fill", literal(zone), literal(source), actor.code)
            case n.PayCost(_, cards, stat):
                return call(
                    "ctx.pay_cost", actor.code, *self._cost(self.cards(cards, picking), stat)
                )
            case n.Flow("go to", phase):
                return call("ctx.go_to", literal(phase))
            case n.Flow("end game" | "all lose" as what) if self.line:
                winners = ["[]"] * (what == "all lose")
                return call(
                    "ctx.finish" if winners else "ctx.end_game", *winners, literal(self.line)
                )
            case n.Flow(what):
                return _FLOW[what]
            case n.Fate(_, "go next"):
                return call("ctx.give_turn", self.one_seat(effect.who, actor, loops).code)
            case n.Perform(_, verb):
                arguments = [
                    self._passed(each, effect, picking, loops) for each in effect.arguments
                ]
                return call("ctx.perform", f"{self.constants.verb(verb)}()", actor.code, *arguments)
            case n.Act(_, "cancel", cards):
                return call("ctx.cancel_cards", self.cards(cards, picking))
            case n.Act(_, "resolve in any order", cards):
                ordered = call("ctx.arrange", actor.code, self.cards(cards, picking))
                return call("ctx.resolve", actor.code, ordered)
            case n.Use(_, cards, label) if self.is_rulebook:
                return call("ctx.activate", actor.code, self.cards(cards, picking), literal(label))
        return super()._call(effect, actor, loops)

    def _cost(self, cards: str, stat: str) -> list[str]:
        return [cards, literal(stat), literal(self.dialect.costs[stat])]

    def _change_track(self, effect: n.ChangeBalance, actor: Seats, loops: ExitStack) -> str:
        track, place = self.dialect.tracks[effect.pool], effect.place
        amount = self._scaled(self.amount(effect.amount))
        if isinstance(place, n.Value) and place.how == "each":
            at: str | None = self.function.names.new(place.stat or "place")
            loops.enter_context(self.function.under(f"for {at} in {self.values(place)}:"))
        else:
            at = self.amount(place) if place else None
        if effect.change == "lose":
            amount = f"-{operand(amount, ' + ', ' - ', ' // ', ' * ')}"
        verb = {"set": "set_track", "pay": "pay_track"}.get(effect.change, "add_track")
        whose = [] if track.shared or actor.code == "ctx.you" else [actor.code]
        return call(f"ctx.{verb}", track_key(effect.pool), amount, *whose, place=at)

    def _needs_one_actor(self, effect: n.Effect, inner: n.Effect, who: n.Player) -> bool:
        # Each player who gains from a shared track, or chooses how much, does so for themselves.
        is_track = getattr(inner, "pool", "") in self.dialect.tracks
        return is_track or super()._needs_one_actor(effect, inner, who)

    def _affordable(self, cost: n.Effect) -> list[str]:
        match cost:
            case n.ChangeBalance(who, "pay" | "lose", amount, pool, place) if place:
                return [f"{self.amount(n.Balance(who, pool, place))} >= {self.amount(amount)}"]
            case n.PayCost(who, cards, stat):
                paid = self._cost(self.cards(cards), stat)
                return [call("ctx.can_pay_cost", self.watched(who).code, *paid)]
            case n.SetState(n.Pick() | n.This() | n.It() | n.NamedCards() as cards, state, on):
                test = f"{'not ' * on}ctx.is_state(card, {literal(state)})"
                return [self._enough(cards, [test])]
            case n.Perform():
                return self._performable(cost, in_full=True)
            case n.Use(_, cards, label) if self.is_rulebook and not isinstance(cards, n.Pick):
                return [f"bool({call('ctx.usable', 'ctx.you', self.cards(cards), literal(label))})"]
            case n.Act(_, "play", cards) if (
                not isinstance(cards, n.Pick) or id(cards) in self.given
            ):
                return [f"bool({call('ctx.playable', 'ctx.you', self.cards(cards))})"]
        return super()._affordable(cost)

    def _performable(self, effect: n.Perform, in_full: bool) -> list[str]:
        who = self.watched(effect.who)
        seat = who.code if who.is_one else "ctx.you"
        picks = [m for each in effect.arguments for m in members_of(each) if isinstance(m, n.Pick)]
        if not picks:
            ctx = "ctx" if seat == "ctx.you" else f"ctx.as_player({seat})"
            verb, given = self.constants.verb(effect.verb), self.arguments(effect, Picking())
            return [call(f"{ctx}.can_perform", f"{verb}()", *given, in_full="True" * in_full)]
        counted = [p for p in picks if in_full and p.count and p.how != "up to"]
        return [
            t for p in counted if id(p) not in self.given for t in self._has_enough(p, effect, seat)
        ]

    def aim(self, block: n.Block) -> dict[int, str]:
        """Names the targets that are sure to be needed. Gives the code that recalls each."""
        aimed: dict[int, str] = {}
        picked: list[str] = []

        def name(target: n.Subject, effect: n.Effect) -> None:
            picked.append(self.subjects(target, self.picking_for(effect)))
            aimed[id(target)] = f"ctx.target({len(aimed)})"

        for effect in block:
            for target in self._targets(effect) if isinstance(effect, n.Instruction) else ():
                self.is_known(partial(name, target, effect))
        self.function.say(f"return [{', '.join(picked)}]")
        return aimed

    def gains(self, effect: n.Effect) -> str:
        """Each of the ways in which it adds to tracks, as a list of dicts."""
        if isinstance(effect, n.Modes):
            ways = (call("ctx.summed", *map(self.gains, each)) for each in effect.options)
            return reduce(lambda left, right: infix(left, "+", right), ways)
        assert isinstance(effect, n.ChangeBalance)
        return f"[{{{track_key(effect.pool)}: {self.amount(effect.amount)}}}]"

    def matching(self, event: n.Event | n.Moment, name: str = "ctx.event") -> list[str]:
        tests = super().matching(event, name)
        kind, _, detail = (event.period if isinstance(event, n.Moment) else event.verb).partition(
            " "
        )
        if kind in ("phase", "verb", "undergo", "move", "state", "unstate", "track", "untrack"):
            tests.insert(0, f"{name}.detail == {literal(detail)}")
        if kind == "move" and detail in FIGHTING and getattr(event, "passive", False):
            tests.append(f"{name}.card is not {name}.target")
        if kind in ("state", "unstate", "track", "untrack"):
            tests.append(f"{name}.amount {'<' if kind.startswith('un') else '>'} 0")
        return tests

    def loop_variable(self, name: str, kind: str, source: str, loops: ExitStack) -> Variable:
        variable = self.function.names.new(name)
        suite = loops.enter_context(self.function.under(around(f"for {variable} in ", source, ":")))
        return Variable(variable, kind, suite)  # type: ignore[arg-type]
