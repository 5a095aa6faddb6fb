"""From the parse tree to nodes: changes to stats and points."""

from typing import Any, NamedTuple, cast

from lark import Token

from cardc.grammar import nodes as n
from cardc.grammar.build_moves import Predicate
from cardc.grammar.build_nouns import ONE, YOU, is_player
from cardc.grammar.build_verbs import Verbs

#: What an effect's `typed_as` is when its verb is get, have, can or cannot, or like them.
STATE, GET = "state", "get"
#: And when it is a change that, in an effect, is plainly meant for the present turn or battle.
BRIEF = "brief"
#: And when it is a replaced event over again, with another number: "lose 1 fewer".
CHANGED = "changed"


class Change(NamedTuple):
    """So much of something: of "points", "resource", "stat NAME", "counter NAME", or unsaid."""

    amount: n.Amount
    unit: str | None
    sign: str | None = None
    extra: bool = False


def as_state(effect: n.Effect) -> n.Effect:
    return effect.but(typed_as=STATE)


class Changes(Verbs):
    def change(self, first: Any, extra: str | None = None, unit: Token | None = None) -> Change:
        if isinstance(first, Token) and first.type == "PRICE":
            return Change(self.number(first), "resource")
        return Change(
            ONE if isinstance(first, Token) else first, self._unit(unit), None, extra is not None
        )

    def _unit(self, unit: Token | None) -> str | None:
        if unit is not None and unit.type == "COUNTER":
            return f"counter {self.counter(unit)}"
        return unit and str(unit)

    def change_equal(self, unit: Token, amount: n.Amount) -> Change:
        return Change(amount, self._unit(unit))

    def signed(self, sign: str, amount: n.Amount, unit: Token | None) -> list[Change]:
        return [Change(amount, self._unit(unit), str(sign))]

    def signed_pair(
        self, sign: str, first: n.Amount, other_sign: str, second: n.Amount
    ) -> list[Change]:
        stats = self.dialect.attack, self.dialect.defense or self.dialect.health
        if stats[0] == stats[1]:
            raise self.refuse("no-such-rule", "cards in this game do not fight with two stats")
        pair = [
            Change(first, f"stat {stats[0]}", str(sign)),
            Change(second, f"stat {stats[1]}", str(other_sign)),
        ]
        return [change for change in pair if change.amount != n.Number(0)] or pair

    def changes(self, *items: Any) -> list[Change | n.KeywordUse]:
        return [each for item in items for each in (item if isinstance(item, list) else [item])]

    def gain(self, verb: str, changes: list[Change | n.KeywordUse]) -> Predicate:
        units = {change.unit if isinstance(change, Change) else "stat " for change in changes}
        for_card = any(unit and unit.startswith(("stat ", "counter ")) for unit in units)
        has = self.typed.casefold().startswith("ha")

        def make(subject: n.Subject) -> list[n.Effect]:
            effects = [self._changed(subject, verb, has, changes[0])]
            again = (
                subject
                if subject in (YOU, n.This())
                else n.Who("they")
                if is_player(subject)
                else n.It()
            )
            effects += [self._changed(again, verb, has, change) for change in changes[1:]]
            return [
                each.but(typed_as=STATE if has else GET)
                if verb == "get" and isinstance(each, n.ChangeStat | n.Grant | n.Adjust)
                else each
                for each in effects
            ]

        signed = all(isinstance(change, Change) and change.sign for change in changes)
        return Predicate(
            "card"
            if for_card
            else "card or player"
            if signed and units == {None}
            else "player or card",
            make,
        )

    def _changed(
        self, subject: n.Subject, verb: str, has: bool, change: Change | n.KeywordUse
    ) -> n.Effect:
        if isinstance(change, n.KeywordUse):
            if verb == "lose":
                raise self.refuse(
                    "unclear", "a card cannot lose one keyword", 'say "loses its effects"'
                )
            return n.Grant(self._cards(subject), change)
        amount, unit, sign, extra = change
        if verb == "lose" and sign:
            raise self.refuse(
                "ambiguous", "losing a signed number could go either way", "leave out the sign"
            )
        way: Any = sign or ("lose" if verb == "lose" else "gain")
        if is_player(subject):
            player = cast(n.Player, subject)
            if unit == "pool size":
                return n.Adjust(player, unit, "more" if way == "gain" else "less", amount)
            if unit is None and isinstance(amount, n.StatOf):
                hint = f'say "this gains {self.dialect.stats[amount.stat].plural} equal to …"'
                raise self.refuse("ambiguous", "this could be about you, or a card", hint)
            if has or unit not in (None, "points", "resource"):
                raise self.misread("a player cannot be given that")
            if extra and "would" in self.line.casefold():
                raise self.misread("this is more than would have been")
            return n.ChangeBalance(player, way, amount, cast(n.Pool, unit or "points"))
        cards = self._cards(subject)
        kind, _, name = (unit or self._only_stat()).partition(" ")
        if kind == "counter" and not has:
            return n.ChangeCounters("put" if way == "gain" else "remove", amount, name, cards, True)
        if (
            kind == "resource"
            and self.dialect.resource
            and self.dialect.resource.singular in self.dialect.stats
        ):
            kind, name = "stat", self.dialect.resource.singular
        if kind != "stat":
            raise self.misread("a card cannot be given that")
        return n.ChangeStat(cards, "set" if has and not (sign or extra) else way, amount, name)

    def gain_other(self, verb: str, amount: n.Amount, more: str, unit: str | None) -> Predicate:
        if unit not in (None, "points") or "would" not in self.line.casefold():
            raise self.misread("I can't tell what this is more or less than")
        other = n.Sum(n.ThatMuch(), "plus" if more == "more" else "minus", amount)
        change = n.ChangeBalance(YOU, cast(Any, str(verb)), other, "points")
        return Predicate("player", lambda who: change.but(who=who, typed_as=CHANGED))

    def _only_stat(self) -> str:
        if len(self.dialect.stats) != 1:
            raise self.refuse("unclear", "this does not say which stat changes")
        return f"stat {next(iter(self.dialect.stats))}"

    def _done_to(self, subject: n.Subject, verb: str, changes: list[Any]) -> Predicate:
        predicate = self.gain(verb, changes)
        return Predicate("source", lambda _: predicate.make(subject))

    def give(self, subject: n.Subject, changes: list[Any]) -> Predicate:
        return self._done_to(subject, "gain", changes)

    def give_to(self, changes: list[Any], subject: n.Subject) -> Predicate:
        return self._done_to(subject, "gain", changes)

    def subtract(self, changes: list[Any], subject: n.Subject) -> Predicate:
        return self._done_to(subject, "lose", changes)

    def signed_changes(self, *parts: Any) -> Predicate:
        predicate = self.gain("get", self.changes(*parts[:-1]))
        if parts[-1] is None:
            return predicate._replace(has_verb=False)
        return Predicate("source", lambda _: predicate.make(parts[-1]))

    def _property(self, owned: n.Amount, way: Any, amount: n.Amount) -> n.Effect:
        if isinstance(owned, n.Balance):
            return n.ChangeBalance(owned.player, way, amount, owned.pool)
        owned = self._changeable(owned)
        return n.ChangeStat(owned.cards, way, amount, owned.stat)

    def _changeable(self, owned: n.Amount) -> n.StatOf:
        if not isinstance(owned, n.StatOf) or owned.printed:
            raise self.misread("this number cannot be changed")
        return owned

    def raise_by(self, way: str, owned: n.Amount, change: Change) -> Predicate:
        own = owned.pool if isinstance(owned, n.Balance) else f"stat {cast(n.StatOf, owned).stat}"
        if change.unit not in (None, own):
            raise self.misread("this names two different things to change")
        return Predicate("source", lambda _: self._property(owned, str(way), change.amount))

    def set_to(self, owned: n.Amount, amount: n.Amount) -> Predicate:
        return Predicate("source", lambda _: self._property(owned, "set", amount))

    def become(self, stat: str, amount: n.Amount) -> Predicate:
        return Predicate("card", lambda cards: n.ChangeStat(cards, "set", amount, str(stat)))

    def go_back(self, stat: str) -> Predicate:
        return self.become(stat, n.StatOf(n.It().but(span=self.span), str(stat), printed=True))

    def reset(self, cards: n.Cards, stat: str) -> Predicate:
        going_back = self.go_back(stat)
        return Predicate("source", lambda _: going_back.make(cards))

    def becomes(self, owned: n.Amount, verb: str, amount: n.Amount, more: str | None) -> Predicate:
        way = {"is": "set", "more": "gain", "less": "lose"}[self._direction(verb, more)]
        effect = self._property(owned, way, amount)
        lasting = isinstance(effect, n.ChangeStat) and not self._has_word("become", "go", "drop")
        return Predicate("source", lambda _: as_state(effect) if lasting else effect)

    def _direction(self, verb: str, more: str | None) -> str:
        if more and verb != "is":
            raise self.misread("this says twice which way the number goes")
        return str(more or verb)

    def is_higher(self, amount: n.Amount, unit: Token, more: str) -> Predicate:
        sign = "gain" if more == "more" else "lose"
        verb = sign if self._has_word("become", "make") else "get"
        return self.gain(verb, [Change(amount, str(unit), sign if verb == "get" else None)])

    def make_higher(self, cards: n.Cards, amount: n.Amount, unit: Token, more: str) -> Predicate:
        higher = self.is_higher(amount, unit, more)
        return Predicate("source", lambda _: higher.make(cards))

    def survive(self, change: n.ChangeStat) -> Predicate:
        if "would" not in self.preceding:
            raise self.misread(
                "I can't tell what it survives", 'open with "if … would be destroyed,"'
            )
        return Predicate("card", lambda cards: change.but(cards=cards, typed_as=CHANGED))

    def move_stat(
        self, verb: str, change: Change, source: n.Cards, to: n.Cards | None
    ) -> Predicate:
        if (verb == "move") != bool(to) or not isinstance(change.amount, n.Number):
            raise self.misread("I can't tell what goes where")
        lost = self._changed(source, "lose", False, change)
        gained = self._changed(to or n.This(), "gain", False, change)
        return Predicate("source", lambda _: [lost, n.If(n.Did(), (gained,))])

    def put_stat_counters(
        self, count: n.Amount, changes: list[Change], cards: n.Cards
    ) -> Predicate:
        """A +1 counter that nothing else speaks of is a gain of 1."""
        each = [change.amount.value for change in changes if isinstance(change.amount, n.Number)]
        if each != [1] * len(changes):
            raise self.misread("such a counter is for 1", 'say "… gains 2 …"')
        return self.give(cards, [change._replace(amount=count) for change in changes])

    def is_scaled(self, owned: n.Amount, how: str, rounded: str | None) -> Predicate:
        """With "is", this card's doubling can be a rule that holds: it gets its own stat again."""
        if (
            how == "double"
            and isinstance(owned, n.StatOf)
            and owned.cards == n.This()
            and self._has_word("is")
        ):
            effect = as_state(self._property(owned, "gain", owned))
            return Predicate("source", lambda _: effect)
        return self.scale(how, owned, rounded)

    def pay_unsaid(self, amount: str) -> Predicate:
        """A price that opens its line needs no verb."""
        before = self.preceding.rstrip()
        if (before and before[-1] not in ":-—–") or not self.following.startswith((":", ".")):
            raise self.misread('a verb is missing here, such as "pay"')
        return self.pay(Change(self.number(amount), "resource"))

    def go_by(self, way: str, change: Change) -> Predicate:
        return self.gain(way, [change])._replace(subject="card")

    def scale(self, how: str, owned: n.Amount, rounded: str | None) -> Predicate:
        if rounded and how != "halve":
            raise self.misread("only halving is rounded")
        if isinstance(owned, n.Balance):
            again = n.Balance(YOU if owned.player == YOU else n.Who("they"), owned.pool)
            if how == "double":
                return Predicate("source", lambda _: self._property(owned, "gain", again))
            return Predicate(
                "source", lambda _: self._property(owned, "lose", n.Half(again, rounded != "up"))
            )
        stat = self._changeable(owned)
        return Predicate(
            "source",
            lambda _: n.ScaleStat(
                cast(Any, "halve up" if rounded == "up" else str(how)), stat.stat, stat.cards
            ),
        )

    def swap(self, stat: str, cards: n.Cards) -> Predicate:
        two = isinstance(cards, n.Pick) and cards.count == n.Number(2)
        if not (
            two
            or isinstance(cards, n.That)
            or (isinstance(cards, n.Both) and len(cards.members) == 2)
        ):
            raise self.refuse("unclear", "a swap needs two cards")
        return Predicate("source", lambda _: n.ScaleStat("swap", str(stat), cards))

    def swap_stats(self, first: str, second: str, cards: n.Cards) -> Predicate:
        return Predicate(
            "source", lambda _: n.ScaleStat("swap", str(first), cards, other=str(second))
        )

    def swap_own_stats(self, cards: n.Cards, first: str, second: str) -> Predicate:
        return self.swap_stats(first, second, cards)

    def swap_properties(self, first: n.Amount, second: n.Amount) -> Predicate:
        match first, second:
            case n.StatOf(one, stat, False), n.StatOf(other, other_stat, False) if (
                stat == other_stat
            ):
                return self.swap(stat, n.Both((one, other)))
            case n.Balance(mine, "points"), n.Balance(theirs, "points"):
                return Predicate("source", lambda _: n.Swap(mine, theirs))
        raise self.misread(
            "only the same stat of two cards, or two players' points, can be swapped"
        )

    def swap_with(self, unit: str, other: n.Subject) -> Predicate:
        if unit == "points" and is_player(other):
            return Predicate("player", lambda who: n.Swap(who, cast(n.Player, other)))
        if not unit.startswith("stat "):
            raise self.misread("only stats and points can be swapped")
        stat, cards = unit.removeprefix("stat "), self._cards(other)
        return Predicate("card", lambda one: n.ScaleStat("swap", stat, n.Both((one, cards))))

    def pay(self, change: Change) -> Predicate:
        unit = change.unit or ("resource" if self.dialect.resource else "points")
        if unit.startswith("stat "):
            return self._done_to(n.This(), "lose", [change])
        if unit not in ("points", "resource"):
            raise self.misread("that cannot be paid")
        return Predicate(
            "player", lambda who: n.ChangeBalance(who, "pay", change.amount, cast(n.Pool, unit))
        )

    def drain(self, change: Change, victim: n.Player | None) -> Predicate:
        if change.unit != "points":
            raise self.misread("only points and cards can be stolen")
        lost = n.ChangeBalance(victim or n.Who("opponent"), "lose", change.amount, "points")
        amount = (
            change.amount if isinstance(change.amount, n.Number) and not victim else n.ThatMuch()
        )
        return Predicate("source", lambda _: [lost, n.ChangeBalance(YOU, "gain", amount, "points")])
