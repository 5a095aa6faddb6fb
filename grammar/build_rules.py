"""From the parse tree to nodes: what may, must or cannot be done, and the numbers of the rules."""

from typing import Any, NamedTuple, cast

from lark import Token

from cardc.grammar import nodes as n
from cardc.grammar.build_changes import BRIEF, STATE, Change, Changes, as_state
from cardc.grammar.build_conditions import negated
from cardc.grammar.build_moves import ANSWER, Predicate
from cardc.grammar.build_nouns import (
    ENEMY,
    MAX_NUMBER,
    ONE,
    OPPONENT,
    YOU,
    Part,
    is_cards,
    is_player,
)
from cardc.grammar.tree.shapes import is_yours
from cardc.grammar.vocabulary import PLURAL

_CARD_TRAITS_OF_PLAYERS = frozenset(
    (
        "cannot attack",
        "cannot be attacked",
        "cannot be damaged",
        "cannot be damaged by effects",
        "cannot be damaged in battle",
        "cannot be targeted",
        "cannot defend",
        "cannot use effects",
    )
)
_PLAYER_TRAITS = frozenset(("cannot draw", "cannot gain points", "cannot lose", "shows hand"))
_HELD_AGAINST = frozenset(
    f"cannot be {done}"
    for done in (
        "affected",
        "attacked",
        "blocked",
        "damaged",
        "destroyed",
        "destroyed in battle",
        "targeted",
    )
)
BY_CAUSE = {None: "", "battle": "attack ", "effect": "effect "}


class Barred(NamedTuple):
    #: With no `by`, a label that cannot be used.
    trait: str
    by: n.Filter | None


class Sparing(NamedTuple):
    """What may not be done to something, by the trait that would say so of it."""

    trait: str
    spared: n.Subject


Bar = str | n.Filter | Barred | Sparing


class Allowance(NamedTuple):
    change: str
    amount: n.Amount
    only: bool = False
    #: Of a price: it is in points.
    is_toll: bool = False


class Rules(Changes):
    def rule_changes(self, whose: str | None, rule: str, sign: str, amount: n.Amount) -> Predicate:
        return self.rule_becomes(whose, rule, "more" if sign == "gain" else "less", amount, None)

    def raise_rule(self, way: str, whose: str | None, rule: str, amount: n.Amount) -> Predicate:
        return self.rule_changes(whose, rule, way, amount)

    def rule_becomes(
        self, whose: str | None, rule: str, verb: str, amount: n.Amount, more: str | None
    ) -> Predicate:
        way: Any = self._direction(verb, more).replace("is", "set")
        effect = as_state(n.Adjust(self.who(whose or "you"), str(rule), way, amount))
        return Predicate("source", lambda _: effect)

    def silence(self, cards: n.Cards | None = None) -> Predicate:
        silenced = cards or n.It().but(span=self.span)
        return Predicate("source", lambda _: n.Trait(silenced, "has no effects"))

    def only_do(self, number: str, amount: n.Amount, about: Token) -> Predicate:
        if (about.type == "LABEL_WORD") != (number == "uses"):
            raise self.misread("I can't tell what is limited")
        name = "" if number == "attackers" else about.removesuffix(PLURAL)
        return self._allowed(str(number), Allowance("set", amount, True), name)

    def set_rule(self, number: str) -> Predicate:
        amount = n.Number(MAX_NUMBER if number == "hand limit" else 0)
        kind: Any = "player" if number == "hand limit" else "card or player"
        return Predicate(
            kind, lambda who: as_state(n.Adjust(who, str(number), "set", amount)), True
        )

    def hold(self, allowance: Allowance) -> Predicate:
        return self._allowed("hand limit", allowance, "")._replace(needs_modal=True)

    def take_to_break(self, amount: n.Amount) -> Predicate:
        def make(shields: n.Cards) -> n.Effect:
            if not (
                isinstance(shields, n.Pick) and shields.filter.zones == (self.dialect.shields,)
            ):
                raise self.misread("only shields take so much damage to destroy")
            whose = shields.filter.whose or n.Who("each player")
            return as_state(n.Adjust(whose, "shield strength", "set", amount))

        return Predicate("card", make)

    def nobody_can(self, *barred: Bar) -> Predicate:
        predicate = self.cannot(*barred)
        return Predicate("source", lambda _: predicate.make(n.Who("each player")))

    def you_survive(self) -> Predicate:
        if self.speaker.stays:
            raise self.misread("only a card that answers your destruction can save you")
        return Predicate("source", lambda _: as_state(n.Trait(n.This(), "saves its player")))

    def destroyed_in_your_place(self) -> Predicate:
        saved: Any = self.you_survive().make(YOU)
        return Predicate("player", lambda who: [n.Fate(who, "be destroyed"), saved])

    def playing_is_free(self, cards: n.Cards, trait: str) -> Predicate:
        return Predicate("source", lambda _: self.trait(trait).make(cards))

    def it_takes(self, amount: n.Amount, shields: n.Cards) -> Predicate:
        predicate = self.take_to_break(amount)
        return Predicate("source", lambda _: predicate.make(shields))

    def barred_by(self, trait: str, agent: n.Cards | Token) -> Barred:
        if isinstance(agent, Token):
            trait = {"cannot be destroyed": "cannot be destroyed by effects"}.get(trait, trait)
            if trait in ("cannot be destroyed by effects", "cannot be targeted"):
                return Barred(str(trait), n.Filter(whose=ENEMY))
        elif trait in _HELD_AGAINST:
            return Barred(str(trait), self._any_of(agent))
        raise self.misread("I can't tell what this protects from")

    def unaffected(self, agent: n.Cards) -> Predicate:
        return self.cannot(self.barred_by("cannot be affected", agent))._replace(subject="card")

    def reduce_damage(self, to: n.Subject, amount: n.Amount, cause: str | None = None) -> Predicate:
        effect = as_state(
            n.Adjust(self._hurt(to), BY_CAUSE[cause] + "damage taken", "less", amount)
        )
        return Predicate("source", lambda _: effect)

    def reduce_attacks(self, to: n.Subject, amount: n.Amount) -> Predicate:
        return self.reduce_damage(to, amount, "battle")

    def prevent(self, amount: n.Amount, to: n.Subject | None) -> Predicate:
        if to is None:
            raise self.refuse(
                "unclear", "this does not say who is protected", 'add "to you" or "to this"'
            )
        return Predicate("source", lambda _: n.Prevent(amount, self._hurt(to)))

    def prevent_all(self, to: n.Subject | None) -> Predicate:
        if to is None:
            raise self.refuse(
                "unclear", "this does not say who is protected", 'add "to you" or "to this"'
            )
        return Predicate("source", lambda _: as_state(n.Trait(self._hurt(to), "cannot be damaged")))

    def prevent_all_in_battle(self, to: n.Subject) -> Predicate:
        effect = as_state(n.Trait(self._hurt(to), "cannot be damaged in battle"))
        return Predicate("source", lambda _: effect)

    def trait(self, name: str) -> Predicate:
        if name == "loses effects":
            return Predicate("card", lambda cards: n.Trait(cards, "has no effects"))
        if name == "costs no points" and self._has_word("you"):
            return Predicate("card", self._costs_you_nothing)
        return self.cannot(name)

    def _costs_you_nothing(self, cards: n.Cards) -> n.Effect:
        if isinstance(cards, n.Pick) and not is_yours(cards):
            raise self.misread("only your own cards cost you anything", 'say "its owner"')
        return as_state(n.Trait(cards, "costs no points"))

    def barred_label(self, label: str) -> Barred:
        if self.typed.casefold().split()[1:] == ["abilities"]:
            raise self.misread("this is about all abilities")
        return Barred(str(label), None)

    def barred_play(self, cards: n.Cards) -> n.Filter:
        if not isinstance(cards, n.Pick) or cards.how not in ("all", "bare", "chosen"):
            raise self.misread("I can't tell which cards may not be played")
        if (
            cards.filter.zones
            or cards.filter.whose
            or cards.target
            or cards.count not in (None, ONE)
        ):
            raise self.misread("I can't tell which cards may not be played")
        return cards.filter

    def cannot(self, *barred: Bar) -> Predicate:
        def make(subject: n.Subject) -> list[n.Effect]:
            effects: list[n.Effect] = []
            for each in barred:
                effects.append(as_state(self._barred(subject, each)))
                if subject not in (YOU, n.This()):
                    subject = n.Who("they") if is_player(subject) else n.It()
            return effects

        for_player = any(isinstance(each, n.Filter) or each in _PLAYER_TRAITS for each in barred)
        return Predicate("player" if for_player else "card or player", make)

    def _barred(self, subject: n.Subject, barred: Bar) -> n.Effect:
        if isinstance(barred, Sparing):
            return self._spared(subject, *barred)
        if isinstance(barred, n.Filter):
            return n.Ban(cast(n.Player, subject), barred)
        if isinstance(barred, Barred) and barred.by is None:
            if not is_player(subject):
                raise self.misread("this can only be said of a player")
            return n.Adjust(subject, "uses", "set", n.Number(0), barred.trait)
        trait, by = barred if isinstance(barred, Barred) else (str(barred), None)
        if trait == "cannot attack directly":
            subject = self._theirs(subject)
        if not is_cards(subject) and trait not in _PLAYER_TRAITS | _CARD_TRAITS_OF_PLAYERS:
            raise self.misread("this can only be said of a card")
        return n.Trait(subject, "attacks directly" if barred == "cannot be blocked" else trait, by)

    def attack_directly(self, even_if: n.Condition | None) -> Predicate:
        guarded = isinstance(even_if, n.Holding) and (even_if.op, even_if.than) == (">=", ONE)
        what = getattr(even_if, "what", None)
        if even_if and not (
            guarded and isinstance(what, n.Filter) and what == n.Filter(what.types)
        ):
            raise self.refuse(
                "unclear", '"even if" can only say that the opponent has cards in the way'
            )

        def make(subject: n.Subject) -> n.Effect:
            return as_state(n.Trait(self._theirs(subject), "attacks directly"))

        return Predicate("card or player", make, True, True)

    def _theirs(self, subject: n.Subject) -> n.Cards:
        if isinstance(subject, n.Who):
            return n.Pick(
                "all", None, n.Filter(tuple(sorted(self.dialect.fighting_types)), whose=subject)
            )
        return self._cards(subject)

    def must_attack(self, cards: n.Cards) -> Predicate:
        def make(subject: n.Subject) -> n.Effect:
            enemies = isinstance(subject, n.Pick) and subject.how in ("all", "bare")
            whose = cast(n.Pick, subject).filter.whose if enemies else subject
            plain = (
                not enemies or cast(n.Pick, subject).filter.but(whose=None, types=()) == n.Filter()
            )
            if not (
                plain
                and isinstance(whose, n.Who)
                and whose.kind in ("enemy", "opponent", "each opponent")
            ):
                raise self.refuse(
                    "unclear", "only all of your opponents can be made to attack a card first"
                )
            return as_state(n.Trait(cards, "must be attacked first"))

        return Predicate("card or player", make)

    def attack_times(self, times: Any, more: str | None = None) -> Predicate:
        def make(cards: n.Cards) -> n.Effect:
            if times == "again":
                return as_state(n.Adjust(cards, "attacks", "more", ONE, duration="this turn"))
            amount = self.number(times) if isinstance(times, Token) else times
            return as_state(n.Adjust(cards, "attacks", cast(Any, str(more or "set")), amount))

        return Predicate("card", make, True, True)

    def allowance(
        self, limit: str | None, amount: n.Amount | None = None, more: str | None = None
    ) -> Allowance:
        if amount is None:
            return Allowance("more", ONE)
        return Allowance(str(more or "set"), amount, limit == "only")

    def _allowed(self, number: str, allowance: Allowance, about: str) -> Predicate:
        way, amount, only, _ = allowance
        if way == "set" and amount == ONE and not only and not self._has_word("1", "one"):
            raise self.misread("I can't tell whether this is one more", 'say "1 more"')
        is_extra = way == "more" and number != "hand limit" and not self._has_word("more")
        rule = n.Adjust(YOU, number, cast(Any, way), amount, about)
        rule = rule.but(typed_as=BRIEF if is_extra else STATE)
        return Predicate(
            "player", lambda who: rule.but(subject=who), True, way == "set" and not only
        )

    def attack_with(self, allowance: Allowance, _: str) -> Predicate:
        return self._allowed("attackers", allowance, "")

    def play_more(self, allowance: Allowance, kind: str) -> Predicate:
        if not (name := kind.removesuffix(PLURAL)) and allowance.change == "more":
            raise self.refuse(
                "unclear", "this does not say which type of card", 'name a type in place of "card"'
            )
        return self._allowed("plays", allowance, name)

    def use_more(self, allowance: Allowance, label: str) -> Predicate:
        return self._allowed("uses", allowance, str(label))

    def draw_more(self, amount: n.Amount, more: str) -> Predicate:
        """Extra cards are drawn now, or with "each turn" are a rule: that is settled later."""
        return Predicate("player", lambda who: n.Draw(who, amount).but(typed_as=str(more)))

    def skip_draw(self) -> Predicate:
        return Predicate(
            "player",
            lambda who: n.Adjust(who, "draws", "set", n.Number(0), "", "during their next turn"),
        )

    def take_more(self, amount: n.Amount, more: Any, cause: str | None) -> Predicate:
        number = BY_CAUSE[cause] + "damage taken"
        return Predicate(
            "card or player",
            lambda who: n.Adjust(who, number, more.value, amount).but(typed_as=BRIEF),
        )

    def change_that(self, way: str, amount: n.Amount) -> Predicate:
        """Whose damage it is, and whether dealt or taken, is for the replacement to say."""
        if "would" not in self.preceding:
            raise self.misread(
                "I can't tell which damage this is", 'open with "if … would take damage,"'
            )
        return Predicate(
            "source", lambda _: n.Adjust(n.It(), "damage", cast(Any, str(way)), amount)
        )

    def deal_more(self, amount: n.Amount, more: Any, cause: str | None) -> Predicate:
        number = BY_CAUSE[cause] + "damage dealt"
        return Predicate(
            "card or player",
            lambda who: n.Adjust(who, number, more.value, amount).but(typed_as=BRIEF),
        )

    def damage_limit(self, amount: n.Amount, cause: str | None) -> Predicate:
        number = BY_CAUSE[cause] + "damage limit"
        return Predicate(
            "card or player", lambda who: as_state(n.Adjust(who, number, "set", amount))
        )

    def only_attack(self, cards: n.Cards) -> Predicate:
        wanted = self._any_of(cards)
        return Predicate("card", lambda card: as_state(n.Trait(card, "can only attack", wanted)))

    def prevent_next_attack(self) -> Predicate:
        later = n.Later(
            n.Event(n.Who("an opponent"), "attack"),
            (cast(n.Effect, self.prevent_attack().make(YOU)),),
        )
        return Predicate("source", lambda _: later)

    def _any_of(self, cards: n.Subject) -> n.Filter:
        """The description in "by cheeses" or "by a cheese"."""
        match cards:
            case n.Pick("all" | "bare" | "chosen", None | n.Number(1), n.Filter(zones=()), False):
                return cards.filter
        raise self.misread("I can't tell which cards this is about")

    def barred_at(self, trait: str, spared: n.Subject) -> Sparing:
        return Sparing(str(trait), spared)

    def _spared(self, subject: n.Subject, trait: str, spared: n.Subject) -> n.Effect:
        """ "They cannot attack this" is said of this: it cannot be attacked."""
        if subject in (OPPONENT, n.Who("each opponent")):
            by = (
                None
                if trait in ("cannot be attacked", "cannot be blocked")
                else n.Filter(whose=ENEMY)
            )
            if is_yours(spared) and not (
                by and trait not in ("cannot be targeted", "cannot be damaged")
            ):
                return self._barred(spared, Barred(trait, by) if by else trait)
        elif isinstance(subject, n.Pick) and subject.how in ("all", "bare") and is_yours(spared):
            return self._barred(spared, Barred(trait, self._any_of(subject)))
        elif trait == "cannot be attacked" and is_cards(subject):
            return n.Trait(subject, "cannot attack", self._any_of(spared))
        raise self.misread("I can't tell who is kept from what", 'say "… cannot be attacked by …"')

    def none_can(self, parts: list[Part], barred: Bar) -> Predicate:
        every, predicate = self.pick("all", parts), self.cannot(barred)
        if predicate.subject == "player":
            raise self.misread("this can only be said of a player")
        return Predicate("source", lambda _: predicate.make(every))

    def the_next(self, parts: list[Part], duration: str | None, predicate: Predicate) -> Predicate:
        """Words about the next card played are a trigger left for later."""
        event = self.event(YOU, n.Event(n.This(), "play", False, self.pick("a", parts)))
        made = (
            predicate.make(n.It())
            if "card" in predicate.subject and not predicate.needs_modal
            else []
        )
        block = tuple(made if isinstance(made, list) else [made])
        if (
            not block
            or duration in ("each turn", "forever", "next attack", "its next attack")
            or any(getattr(e, "number", "") == "price" for e in block)
        ):
            raise self.refuse(
                "unclear",
                "only what a card does once it has been played can be changed in this way",
            )
        return Predicate(
            "source", lambda _: n.Later(event, block, cast(Any, duration and str(duration)))
        )

    def prevent_attack(self) -> Predicate:
        return Predicate(
            "source", lambda _: n.Trait(YOU, "cannot be damaged in battle", None, "this battle")
        )

    def only_when(self, trait: str, condition: n.Condition) -> Predicate:
        barred = self.cannot(trait)
        return barred._replace(
            make=lambda who: n.If(negated(condition), tuple(cast(Any, barred.make(who))))
        )

    def arrives_with(self, changes: list[Any]) -> Predicate:
        """Words about how a card arrives are a trigger, which must open its ability."""
        if not all(
            isinstance(c, Change) and (c.extra or c.sign or "counter" in (c.unit or ""))
            for c in changes
        ):
            raise self.misread("I can't tell whether this is added", 'say "with 1 extra …"')

        def make(cards: n.Cards) -> n.Effect:
            event = self.event(cards, n.Event(n.This(), "summon", True))
            gains = cast(Any, self.gain("gain", changes).make(n.It()))
            return n.Later(event, tuple(gains)).but(typed_as=ANSWER)

        return Predicate("card", make)
