"""From the parse tree to nodes: damage, healing, counters, cancelling and chance."""

from typing import Any, cast

from lark import Token

from cardc.grammar import nodes as n
from cardc.grammar.build_moves import ANSWER, Moves, Predicate
from cardc.grammar.build_nouns import ONE, YOU, is_player
from cardc.grammar.tree.shapes import is_pair

#: Whatever the sentence before dealt its damage to.
AS_BEFORE = n.Both(())


class Verbs(Moves):
    def _hurt(self, to: n.Subject) -> n.Subject:
        """Damage to a player's shields is damage to that player."""
        if isinstance(to, n.Both):
            return to.but(members=tuple(map(self._hurt, to.members)))
        if (
            isinstance(to, n.Pick)
            and to.how == "all"
            and to.filter.zones == (self.dialect.shields,)
        ):
            return to.filter.whose or n.Who("each player" if "all " in self.typed else "opponent")
        return to

    def deal(self, amount: n.Amount, to: n.Subject, amount_last: bool = False) -> Predicate:
        hurt = self._hurt(to)

        def make(source: n.Subject) -> n.Effect:
            if is_player(source) and source != YOU:
                raise self.misread("only you, or a card, can deal damage")
            card = None if source in (YOU, n.This()) else cast(n.Cards, source)
            return n.Damage(card, amount, hurt, amount_last)

        return Predicate("player or card", make, is_dealing=True)

    def deal_instead(self, amount: n.Amount) -> Predicate:
        return self.deal(amount, AS_BEFORE)._replace(says_instead=True)

    def divide(self, amount: n.Amount, cards: n.Cards) -> Predicate:
        whole = self.deal(amount, cards)
        return whole._replace(make=lambda source: cast(Any, whole.make(source)).but(divided=True))

    def deal_also(self, amount: n.Amount, to: n.Subject) -> Predicate:
        """The second half of "deal 4 damage to it and 2 to you"."""
        before = self.preceding.rpartition(".")[2]
        if not (
            isinstance(amount, n.Number)
            and any(word in before for word in ("deal", "damage", "dmg"))
        ):
            raise self.misread('a verb is missing here, such as "deal"')
        return self.deal(amount, to)

    def deal_them(self, to: n.Subject, amount: n.Amount) -> Predicate:
        return self.deal(amount, to, True)

    def deal_to(self, to: n.Subject, amount: n.Amount | None) -> Predicate:
        if amount is None and isinstance(to, n.Pick) and "equal to" in self.typed.casefold():
            raise self.misread("this does not say how much damage")
        if amount is None and self.dialect.attack is None:
            raise self.refuse("unclear", "this does not say how much damage")
        return self.deal(amount or n.StatOf(n.This(), self.dialect.attack or ""), to, True)

    def fight(self, other: n.Cards | None = None) -> Predicate:
        def make(cards: n.Cards) -> n.Effect:
            pair = n.Both((cards, other)) if other else cards
            if not (is_pair(pair) or isinstance(pair, n.That)):
                raise self.misread("a fight is between two cards")
            return n.Act(YOU, "fight", pair)

        return Predicate("card", make)

    def they_fight(self) -> Predicate:
        return Predicate(
            "source", lambda _: self.fight().make(n.That(plural=True).but(span=self.span))
        )

    def take_damage(self, amount: n.Amount) -> Predicate:
        return Predicate("card or player", lambda to: n.Damage(None, amount, to, True))

    def heal(self, to: n.Subject, amount: n.Amount) -> Predicate:
        return Predicate("source", lambda _: self._healed(to, amount))

    def _healed(self, to: n.Subject, amount: n.Amount) -> n.Effect:
        if is_player(to):
            return n.ChangeBalance(cast(n.Player, to), "gain", amount, "points")
        return n.Heal(self._cards(to), amount)

    def heal_amount(self, amount: n.Amount, to: n.Subject | None) -> Predicate:
        if to is not None:
            return self.heal(to, amount)
        points = self.dialect.points
        named = points and any(word in self.typed.casefold() for word in (points.singular, "life"))
        return Predicate(
            "player" if named else "card or player", lambda who: self._healed(who, amount)
        )

    def heal_fully(self, cards: n.Subject | None = None) -> Predicate:
        if cards is None:
            return Predicate("card", lambda subject: n.Heal(subject, None))
        healed = self._cards(cards)
        return Predicate("source", lambda _: n.Heal(healed, None))

    def put_counters(
        self, amount: n.Amount, name: str, cards: n.Cards, last: bool = False
    ) -> Predicate:
        return Predicate(
            "source", lambda _: n.ChangeCounters("put", amount, self.counter(name), cards, last)
        )

    def put_counters_last(self, name: str, cards: n.Cards, amount: n.Amount) -> Predicate:
        return self.put_counters(amount, name, cards, True)

    def put_counters_equal(self, name: str, amount: n.Amount, cards: n.Cards) -> Predicate:
        return self.put_counters(amount, name, cards)

    def remove_counters(
        self, amount: n.Amount | Token, name: str, cards: n.Cards | None
    ) -> Predicate:
        count = None if isinstance(amount, Token) else amount
        return Predicate(
            "source",
            lambda _: n.ChangeCounters("remove", count, self.counter(name), cards or n.This()),
        )

    def fate(self, verb: str) -> Predicate:
        return self._by_player(lambda who: n.Fate(who, cast(Any, str(verb))))

    def cancel(self, what: str) -> Predicate:
        return Predicate(
            "source", lambda _: n.Cancel(cast(Any, "play" if what == "it" else str(what)))
        )

    def negate(self, cards: n.Cards) -> Predicate:
        """On a card that is played in answer, "cancel a spell" says when, too."""
        described = cards.filter if isinstance(cards, n.Pick) else None
        if (
            self.speaker.stays is not False
            or not described
            or described.zones
            or described.whose == YOU
        ):
            raise self.misread(
                "I can't tell what is cancelled", 'say "when your opponent plays …, cancel it"'
            )
        played = n.Pick("chosen", ONE, described.but(whose=None))
        event = n.Event(n.Who("an opponent"), "play", False, played)
        return Predicate(
            "source", lambda _: n.Later(event, (n.Cancel("play"),)).but(typed_as=ANSWER)
        )

    def negate_attack(self, whom: str) -> Predicate:
        if self.speaker.stays is not False or self.preceding.count("when"):
            return self.cancel("attack")
        event = (
            n.Event(YOU, "attack", True)
            if whom == "you"
            else n.Event(n.Who("an opponent"), "attack")
        )
        return Predicate(
            "source", lambda _: n.Later(event, (n.Cancel("attack"),)).but(typed_as=ANSWER)
        )

    def skip_theirs(self, whose: str) -> Predicate:
        return Predicate("source", lambda _: n.Fate(self.who(whose), "skip turn"))

    def flip(self) -> Predicate:
        return self._by_player(n.Flip)

    def roll(self, sides: str) -> Predicate:
        return self._by_player(lambda who: n.Roll(who, int(sides)))
