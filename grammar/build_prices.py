"""From the parse tree to nodes: what it costs to play, attack and defend."""

from typing import Any

from lark import Token

from cardc.grammar import nodes as n
from cardc.grammar.build_changes import as_state
from cardc.grammar.build_moves import Predicate
from cardc.grammar.build_nouns import OPPONENT, YOU
from cardc.grammar.build_rules import Allowance, Rules

#: The `typed_as` of "you lose no life" and "its owner loses no life", which `spared.py` settles.
SPARES_YOU, SPARES_OWNER = "spares you", "spares its owner"
_TOLLS = {"price": "play toll", "attack cost": "attack toll"}


def _attacked(payer: n.Player, number: str) -> n.Player:
    """What your opponents pay to attack you is a number of yours."""
    are_all = payer in (OPPONENT, n.Who("each opponent"))
    return (YOU if are_all else n.Who("they")) if number == "attacked cost" else payer


class Prices(Rules):
    def price(self, amount: Any, *words: str) -> Allowance:
        way = (
            "less"
            if "less" in words
            else "more"
            if "more" in words or "+" in self.typed[:1]
            else "set"
        )
        number = self.number(amount) if isinstance(amount, Token) else amount
        return Allowance(way, number, is_toll="points" in words)

    def _priced(self, subject: n.Subject, number: str, price: Allowance) -> n.Effect:
        way: Any = price.change
        if number == "attacked cost" and subject != YOU:
            raise self.misread("only all of your opponents can be made to pay for attacking you")
        if price.is_toll:
            if number not in _TOLLS:
                raise self.refuse("no-such-rule", "this is never paid for in points")
            number, way = _TOLLS[number], "less" if way == "less" else "more"
        return as_state(n.Adjust(subject, str(number), way, price.amount))

    def pay_to_play(self, price: Allowance, cards: n.Cards) -> Predicate:
        described = self.barred_play(cards)
        is_rule = "must" in self.preceding or price.change != "set"

        def make(who: n.Player) -> n.Effect:
            if described.other or (who == YOU and not is_rule):
                raise self.misread("this is a cost of an effect")
            whose = None if who == n.Who("each player") else who
            extra = price._replace(change="more") if price.change == "set" else price
            return self._priced(n.Pick("all", None, described.but(whose=whose)), "price", extra)

        return Predicate("player", make)

    def is_worth(self, price: Allowance) -> Predicate:
        def make(cards: n.Cards) -> n.Effect:
            match cards:
                case n.Pick("all" | "bare", _, n.Filter(whose=whose) as pile) if pile == n.Filter(
                    whose=whose, zones=("discard",)
                ):
                    return self._priced(whose or n.Who("each player"), "worth", price)
            raise self.misread("only a whole pile of discards can be worth more or less")

        return Predicate("card", make)

    def next_attack_costs(self, price: Allowance | None = None) -> Predicate:
        effect = self._priced(YOU, "attack cost", price or Allowance("set", n.Number(0)))
        return Predicate("source", lambda _: effect.but(duration="next attack"))

    def it_costs(self, price: Allowance, number: str, cards: n.Cards) -> Predicate:
        return self.activity_with(number, cards, price)

    def is_free_with(self, number: str, cards: n.Cards) -> Predicate:
        free = self.activity_with(number, cards, Allowance("set", n.Number(0)))
        return free._replace(is_permission=True)

    def costs(self, payer: n.Player | None, price: Allowance, to_do: str | None) -> Predicate:
        def make(cards: n.Cards) -> n.Effect:
            number = str(to_do or "price")
            if payer is not None and isinstance(cards, n.Pick) and cards.filter.whose is None:
                cards = cards.but(filter=cards.filter.but(whose=payer))
            elif payer not in (None, YOU):
                raise self.misread("I can't tell who pays")
            return self._priced(cards, number, price)

        return Predicate("card", make)

    def activity_costs(
        self, number: str, payer: n.Player | None, price: Allowance, cards: n.Cards | None
    ) -> Predicate:
        if payer not in (None, YOU) and cards:
            raise self.misread("I can't tell who pays")
        if number == "attacked cost" and cards is None:
            payer = _attacked(payer or OPPONENT, number)
        if payer is None and cards is None:
            raise self.refuse(
                "ambiguous",
                "this does not say who pays",
                'say "costs you", "costs each player" or "for this"',
            )
        effect = self._priced(cards or payer or YOU, number, price)
        return Predicate("source", lambda _: effect)

    def activity_with(self, number: str, cards: n.Cards, price: Allowance) -> Predicate:
        return self.activity_costs(number, None, price, cards)

    def its_activity_costs(self, card: n.Cards, number: str, price: Allowance) -> Predicate:
        return self.activity_with(number, card, price)

    def their_activity_costs(self, whose: str, number: str, price: Allowance) -> Predicate:
        return self.activity_costs(number, self.who(whose), price, None)

    def played_sooner(self, amount: n.Amount, way: str) -> Predicate:
        if self.dialect.resource or not self.dialect.cost:
            raise self.refuse("no-such-rule", "cards do not wait for a turn in this game")
        return self.costs(None, Allowance(str(way), amount), None)._replace(
            is_permission=True, needs_modal=True
        )

    def pay_for(self, price: Allowance, to_do: str) -> Predicate:
        if to_do == "price":
            raise self.misread("I can't tell what is paid for")
        return Predicate("player", lambda who: self._priced(_attacked(who, to_do), to_do, price))

    def no_toll(self, _: str) -> Predicate:
        return Predicate("source", lambda _: as_state(n.Trait(n.This(), "costs no points")))

    def spared_toll(self, _: str) -> Predicate:
        whom = SPARES_OWNER if self._has_word("owner") else SPARES_YOU
        effect = n.Trait(n.It(), "costs no points").but(typed_as=whom)
        return Predicate("source", lambda _: effect)
