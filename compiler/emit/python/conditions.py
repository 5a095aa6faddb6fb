"""Python for conditions, for matching events, and for whether a cost can be paid."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import assert_never

from cardc.compiler.emit.python.layout import call, literal
from cardc.compiler.emit.python.selections import ONE, PLAIN, YOU, Picking, Selections, negation
from cardc.compiler.emit.python.suites import all_of, any_of, comprehension, infix
from cardc.grammar import nodes as n
from cardc.grammar.tree import Node
from cardc.grammar.tree.shapes import members_of

_OPPOSITE = {"==": "!=", ">=": "<", "<=": ">", ">": "<=", "<": ">="}
_ANY_CARD = n.Pick("chosen", ONE, n.Filter())


def event_name(event: n.Event | n.Moment) -> str:
    if isinstance(event, n.Moment):
        period = event.period.partition(" ")[0]
        return "phase" if (period, event.edge) == ("phase", "start") else f"{period} {event.edge}"
    if event.verb.startswith("move "):
        return "deed"
    if event.verb.startswith("undergo "):
        return "verb"
    if (kind := event.verb.partition(" ")[0].removeprefix("un")) in (
        "verb",
        "state",
        "track",
        "use",
    ):
        return kind
    if event.verb == "win battle":
        return "destroy"
    return f"{event.verb} over" if event.after else event.verb


def _any(tests: list[str], loop: str) -> str:
    return comprehension("any(", all_of(tests), loop, [], ")")


class Conditions(Selections):
    def condition(self, condition: n.Condition, negated: bool = False) -> str:
        match condition:
            case n.Not(inner):
                return self.condition(inner, not negated)
            case n.Compare(n.StatOf(n.It() | n.That() as cards, stat)) | n.Parity(
                n.StatOf(n.It() | n.That() as cards, stat)
            ) if self._may_lack_stats(cards):
                has = _any([f"ctx.has_stat(card, {literal(stat)})"], f"card in {self.cards(cards)}")
                test = all_of([has, self._numbers(condition, False)])
            case n.Compare() | n.Parity():
                return self._numbers(condition, negated)
            case n.Coin(side):
                flip = self.result(self.references.to(condition)[0], False)
                return f"{flip} {'!=' if negated else '=='} {literal(side)}"
            case n.TurnOf(player):
                return f"ctx.active {'==' if (player == YOU) != negated else '!='} ctx.you"
            case n.Joined(logic, parts):
                test = (all_of if logic == "and" else any_of)(list(map(self.condition, parts)))
            case n.Holding(n.Who("you" | "opponent"), op, than) if negated and isinstance(
                than, n.Amount
            ):
                return self._compared(condition, self.players(condition.player).code, _OPPOSITE[op])
            case n.Holding():
                test = self._holding(condition)
            case n.Is(cards, described):
                subject = self.cards(cards)
                tests = [self.located(described)] if described.whose or described.zones else []
                tests += self.tests(described, remembered=not described.zones)
                test = _any(tests, f"card in {subject}") if tests else f"bool({subject})"
            case n.Did():
                test = any_of(list(map(self._did, self.references.to(condition))))
            case n.Happened(event):
                events = self._events(condition)
                tests = self.matching(event, "event")
                test = _any(tests, f"event in {events}") if tests else f"bool({events})"
            case _:
                assert_never(condition)
        return negation(test) if negated else test

    def _numbers(self, test: n.Compare | n.Parity, negated: bool) -> str:
        amount = self.amount(test.amount)
        if isinstance(test, n.Parity):
            return f"({amount}) % 2 == {int(test.even == negated)}"
        op = _OPPOSITE[test.bound.op] if negated else test.bound.op
        return infix(amount, op, self.amount(test.bound.amount))

    def _may_lack_stats(self, cards: n.It | n.That) -> bool:
        """A card of any type may have no level, and that is not a level of 0."""
        named = (getattr(each, "about", each) for each in self.references.to(cards))
        return any(
            isinstance(each, n.Draw) or (isinstance(each, n.Pick) and not each.filter.types)
            for each in named
        )

    def _did(self, effect: Node) -> str:
        """To discard one card is not to "discard 2 cards"."""
        match effect:
            case n.Act(
                _, "discard" | "sacrifice", n.Pick("chosen" | "random", n.Number(count))
            ) if count > 1:
                return f"{self.result(effect)} >= {count}"
        return self.result(effect, False)

    def _events(self, happened: n.Happened) -> str:
        """All those of its kind, in the time that it is about."""
        whose = [self.players(happened.last_of).code] if happened.last_of else []
        name = literal(event_name(happened.event))
        return call("ctx.happened", name, *whose, ever="True" if happened.ever else None)

    def how_often(self, happened: n.Happened) -> str:
        events = f"event in {self._events(happened)}"
        return comprehension("sum(", "1", events, self.matching(happened.event, "event"), ")")

    def has_done(self, history: n.Condition) -> str:
        if isinstance(history, n.Not):
            return negation(self.has_done(history.condition))
        assert isinstance(history, n.Happened)
        event = history.event
        own = f"done.{'target' if event.passive else 'card'} is card"
        tests = [own, *self.matching(event, "done")[1:]]
        return _any(tests, f"done in {self._events(history)}")

    def _holding(self, holding: n.Holding) -> str:
        seats = self.watched(holding.player)
        test = self._compared(holding, seats.code if seats.is_one else "seat")
        if seats.is_one:
            return test
        if self.references.is_several(holding.player):
            return comprehension("all(", test, f"seat in {seats.code}", [], ")")
        if (
            id(holding.player) in self.referred
            and (id(holding.player), "players") not in self.known
        ):
            those = f"[seat for seat in {seats.code} if {test}]"
            return f"bool({self.bind(holding.player, 'players', 'players', 'seats', those)})"
        return _any([test], f"seat in {seats.code}")

    def _compared(self, holding: n.Holding, seat: str, op: str = "") -> str:
        def held(by: str) -> str:
            return self.held(by, holding.what)

        if not isinstance(holding.than, n.Who | n.Holder):
            limit = self.amount(holding.than)
            return infix(held(seat), op or holding.op, limit)
        rivals = self.watched(holding.than)
        if rivals.is_one:
            return infix(held(seat), holding.op, held(rivals.code))
        quantifier = "all" if self.references.is_several(holding.than) else "any"
        test = infix(held(seat), holding.op, held("rival"))
        others = f"rival in {rivals.code}", [f"rival != {seat}"]
        return comprehension(f"{quantifier}(", test, *others, ")")

    def matching(self, event: n.Event | n.Moment, name: str = "ctx.event") -> list[str]:
        """What must be true of an event of the right kind for it to be this one."""
        if isinstance(event, n.Moment):
            if event.whose:
                return [f"{name}.seat in {self.watched(event.whose).listed}"]
            if event.turn.startswith(("your", "opponent's")):
                return [f"{name}.seat {'==' if event.turn.startswith('your') else '!='} ctx.you"]
            return []
        tests = []
        for party, suffers in ((event.subject, event.passive), (event.object, not event.passive)):
            # A draw that is being replaced has no card yet.
            if party and not (event.verb == "draw" and party == _ANY_CARD):
                tests.append(self._party(party, name, suffers))
        if event.verb == "win battle":
            tests.append(f'{name}.battle and {name}.card in ctx.cards("field")')
        if event.verb.startswith("use "):
            tests.append(f"{name}.detail == {literal(event.verb.removeprefix('use '))}")
        if event.cause:
            tests.append(f"{'' if event.cause == 'battle' else 'not '}{name}.battle")
        return tests

    def _party(self, party: n.Subject, event: str, suffers: bool) -> str:
        card, seat = (
            f"{event}.{f}" for f in (("target", "victim") if suffers else ("card", "seat"))
        )
        match party:
            case n.Both(members):
                return any_of([self._party(member, event, suffers) for member in members])
            case n.Who("a player"):
                return f"{seat} is not None"
            case n.Who("opponent" | "an opponent"):
                return f"{seat} not in (None, ctx.you)"
            case n.Who() | n.Holder():
                seats = self.players(party)
                return f"{seat} {'==' if seats.is_one else 'in'} {seats.code}"
            case n.This():
                return f"{card} is ctx.card"
            case n.Pick(filter=described) if suffers and self.has_players(described):
                cards = party.but(filter=described.but(types=self._card_types(described)))
                players = described.whose or n.Who("a player")
                players = n.Who("an opponent") if players == n.Who("enemy") else players
                return any_of([self._party(each, event, suffers) for each in (cards, players)])
            case n.Pick(filter=described):
                # The verb says where the card was, so a zone adds nothing.
                tests = [self.located(described.but(zones=()))] if described.whose else []
                if tests := self.tests(described, remembered=True) + tests:
                    return _any(tests, f"card in ctx.card_list({card})")
                return f"{card} is not None"
            case n.AnyTarget():
                raise AssertionError("A trigger chooses nothing.")
        return f"{card} in {self.cards(party)}"

    def _card_types(self, described: n.Filter) -> tuple[str, ...]:
        kinds, mixed = self.dialect.kinds.items(), self.dialect.readings.with_players
        return tuple(k for k, of in kinds if k not in mixed and set(of) & set(described.types))

    @contextmanager
    def _without_asking(self) -> Iterator[None]:
        can_ask, self.can_ask = self.can_ask, False
        try:
            yield
        finally:
            self.can_ask = can_ask

    def affordable(self, cost: n.Effect) -> list[str]:
        """What must be true for a cost to be paid in full. It asks nobody anything."""
        with self._without_asking():
            return self._affordable(cost)

    def _affordable(self, cost: n.Effect) -> list[str]:
        match cost:
            case n.ChangeBalance(who, "pay" | "lose", amount, pool):
                return [
                    infix(self.balance(self.watched(who).code, pool), ">=", self.amount(amount))
                ]
            case n.ChangeStat(cards, "lose", amount, stat):
                test = f"ctx.value(card, {literal(stat)}) >= {self.amount(amount)}"
                return [self._enough(cards, [f'ctx.is_in(card, "field") and {test}'])]
            case n.ChangeCounters("remove", amount, name, cards) if amount:
                return [
                    self._enough(
                        cards, [f"ctx.counters([card], {literal(name)}) >= {self.amount(amount)}"]
                    )
                ]
            case n.Act(_, "sacrifice" | "destroy", n.This() | n.It() | n.That() as cards):
                return [self._enough(cards, ['ctx.is_in(card, "field")'])]
            case n.Act(cards=cards) | n.Move(cards=cards) | n.ChangeCounters(cards=cards):
                return [test for each in members_of(cards) if (test := self._enough(each, []))]
        return []

    def _enough(self, cards: n.Subject, tests: list[str]) -> str:
        if isinstance(cards, n.Pick):
            if cards.how in ("all", "up to", "any number") or cards.count is None:
                return "True" if tests else ""
            found = self.fitting(cards.filter, PLAIN, tests)
            found = call("ctx.targetable", found) if cards.target else found
            return infix(call("len", found), ">=", self.amount(cards.count))
        if isinstance(cards, n.Who | n.Holder | n.AnyTarget) or (cards == n.This() and not tests):
            return ""
        return (
            _any(tests, f"card in {self.cards(cards)}") if tests else f"bool({self.cards(cards)})"
        )

    def affordable_together(self, costs: n.Block) -> list[str]:
        """What must also be true where one card, or one point, could be counted for two costs."""
        with self._without_asking():
            tests = []
            for pool in ("points", "resource"):
                paid = [
                    c.amount
                    for c in costs
                    if isinstance(c, n.ChangeBalance) and (c.who, c.pool) == (YOU, pool)
                ]
                if len(paid) > 1:
                    tests.append(
                        f"{self.balance('ctx.you', pool)} >= {' + '.join(map(self.amount, paid))}"
                    )
            given = [
                c.cards
                for c in costs
                if isinstance(c, n.Act | n.Move) and getattr(c, "verb", "") != "reveal"
            ]
            each = [m for cards in given for m in members_of(cards)]
            picks: list[tuple[n.Pick | n.This, n.Amount]] = [
                (m, ONE) for m in each if isinstance(m, n.This)
            ]
            picks += [
                (m, m.count)
                for m in each
                if isinstance(m, n.Pick) and m.count and m.how in ("chosen", "random")
            ]
            return tests + ([self.enough_for(picks)] if len(picks) > 1 else [])

    def enough_for(self, picks: Sequence[tuple[n.Pick | n.This, n.Amount]]) -> str:
        needs = []
        for pick, count in picks:
            cards = self.candidates(pick, PLAIN) if isinstance(pick, n.Pick) else "ctx.this"
            needs.append(f"({cards}, {self.amount(count)})")
        return call("ctx.has_enough", *needs)

    def has_candidates(self, target: n.Pick | n.Who | n.AnyTarget, picking: Picking) -> list[str]:
        if isinstance(target, n.Who):
            return [f"bool({self.possible_players(target, picking)})"]
        if isinstance(target, n.AnyTarget):
            return [call("bool", any_of([*self.any_target(target, target.filter)]))]
        return [call("bool", self.candidates(target, picking))]
