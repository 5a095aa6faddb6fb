"""From the parse tree to nodes: drawing, moving, making and taking cards."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, cast

from lark import Token

from cardc.grammar import nodes as n
from cardc.grammar.build_conditions import Conditions
from cardc.grammar.build_nouns import ENEMY, ONE, THEY, YOU, Pile, is_cards, is_player
from cardc.grammar.tree.shapes import is_pair, members_of
from cardc.grammar.vocabulary import PLURAL

#: The `typed_as` of a trigger that is only implied, and must open its ability.
ANSWER = "answer"
#: And of the choice of a card to which this one is attached.
ATTACHED = "attached"


class Predicate(NamedTuple):
    """A verb and what follows it, waiting for its subject."""

    #: Who can do it. With no subject, "card" is this card, and the others are you.
    subject: Literal["player", "card", "card or player", "player or card", "source"]
    make: Callable[[Any], n.Effect | list[n.Effect]]
    #: "May" and "can" before it give leave, and ask nothing.
    is_permission: bool = False
    needs_modal: bool = False
    has_verb: bool = True
    #: It deals damage, which no other player can be told to do.
    is_dealing: bool = False
    says_instead: bool = False


class Destination(NamedTuple):
    pile: Pile | None
    position: str = "top"


def own(actor: n.Player) -> n.Player:
    """How the actor is named in the rest of an instruction."""
    return actor if actor == YOU else THEY


class Moves(Conditions):
    def _by_player(self, make: Callable[[n.Player], n.Effect | list[n.Effect]]) -> Predicate:
        return Predicate("player", make)

    def draw(self, amount: n.Amount) -> Predicate:
        return self._by_player(lambda who: n.Draw(who, amount))

    def draw_one(self) -> Predicate:
        if self.line[self.span[1] :].strip(" .!") == "" and self.preceding.strip() == "":
            raise self.refuse("unclear", "this does not say how many cards", "", "draw a card")
        return self.draw(ONE)

    def draw_sum(self, amount: n.Amount, sign: str, term: n.Amount) -> Predicate:
        return self.draw(self.sum(amount, sign, term))

    def discard_until(self, amount: n.Amount) -> Predicate:
        if isinstance(amount, n.Sum):
            raise self.misread("I can't tell how many cards are kept")

        def make(who: n.Player) -> n.Effect:
            hand = self._own_pile(who, "hand")
            return n.Act(
                who, "discard", n.Pick("chosen", n.Sum(n.Count(hand), "minus", amount), hand)
            )

        return self._by_player(make)

    def mill_these(self, cards: n.Cards) -> Predicate:
        if not (
            isinstance(cards, n.Pick) and cards.how == "top" and "top" in self.typed.casefold()
        ):
            raise self.misread("only the top cards of a pile are milled")
        return self.move("put", cards, Destination(Pile("", ("discard",)), ""))

    def draw_until(self, amount: n.Amount) -> Predicate:
        return self._by_player(
            lambda who: n.Draw(who, n.Sum(amount, "minus", n.Count(self._own_pile(who, "hand"))))
        )

    def _own_pile(self, who: n.Player, zone: str) -> n.Filter:
        return n.Filter(
            whose=None if zone in self.dialect.shared_zones else own(who), zones=(zone,)
        )

    def mill(self, amount: n.Amount) -> Predicate:
        return self._from_top(amount, "deck", "discard")

    def _from_top(self, amount: n.Amount, source: str, zone: str) -> Predicate:
        def make(who: n.Player) -> n.Effect:
            top = n.Pick("top", amount, self._own_pile(who, source))
            return n.Move(who, top, zone, self._own_pile(who, zone).whose)

        return self._by_player(make)

    def act(self, verb: str, cards: n.Cards) -> Predicate:
        return self._by_player(
            lambda who: n.Act(who, cast(Any, str(verb)), self._acted(who, verb, cards))
        )

    def show(self, cards: n.Cards, to: n.Player) -> Predicate:
        everyone_else = ("each opponent", "each player", *("opponent",) * self.dialect.two_players)
        if getattr(to, "kind", None) not in everyone_else:
            raise self.refuse("unclear", "a card is revealed to all players", 'say just "reveal"')
        return self.act("reveal", cards)

    def _acted(self, who: n.Player, verb: str, cards: Any) -> Any:
        """A selection without the words that its verb implies, and with the zone that it does."""
        if isinstance(cards, n.Both):
            return cards.but(members=tuple(self._acted(who, verb, each) for each in cards.members))
        if not isinstance(cards, n.Pick) or verb not in ("discard", "sacrifice", "reveal"):
            return cards
        described = cards.filter
        is_count_only = cards.typed_as == "implied"
        if is_count_only and verb == "discard":
            described = n.Filter()
        if described.among or described == n.Filter(name=self.speaker.name):
            return cards
        mine = described.whose in (None, own(who)) or (described.zones and described.whose == who)
        if verb == "sacrifice":
            if described.zones or not mine:
                raise self.refuse("unclear", "a player can sacrifice only cards that they control")
            return cards.but(filter=described.but(whose=own(who)))
        if described.zones:
            return cards
        if verb == "reveal" and any(quality.kind == "face down" for quality in described.qualities):
            return cards
        if cards.target or not mine or "control" in self.line[cards.span[0] : cards.span[1]]:
            raise self.refuse(
                "ambiguous",
                f'"{verb}" is for cards in a hand, and this sounds like a card on the field',
                'say "destroy" for the field, or name the hand: "from your opponent\'s hand"',
            )
        typed_as = "count only" if is_count_only else "nowhere"
        return cards.but(filter=described.but(whose=own(who), zones=("hand",), typed_as=typed_as))

    def destroy(self, target: n.Subject) -> Predicate:
        if is_player(target):
            return Predicate("source", lambda _: n.Fate(cast(n.Player, target), "be destroyed"))
        cards = self._cards(target)
        if isinstance(cards, n.Pick) and cards.filter.zones == (self.dialect.shields,):
            return self.move("put", cards, Destination(Pile("", ("discard",)), ""))
        return self.act("destroy", cards)

    def _cards(self, subject: n.Subject) -> n.Cards:
        if not is_cards(subject):
            raise self.misread("this can only be done to cards")
        return cast(n.Cards, subject)

    def be_done(self, verb: str) -> Predicate:
        def make(subject: n.Subject) -> n.Effect:
            if is_player(subject) and verb == "destroy":
                return n.Fate(cast(n.Player, subject), "be destroyed")
            return n.Act(YOU, cast(Any, str(verb)), self._acted(YOU, verb, self._cards(subject)))

        return Predicate("card or player", make)

    def summon(self, cards: n.Cards, arrival: n.ChangeStat | None = None) -> Predicate:
        return self._by_player(lambda who: [n.Act(who, "summon", cards), *filter(None, [arrival])])

    def revive(self, cards: n.Cards, arrival: n.ChangeStat | None) -> Predicate:
        if isinstance(cards, n.Pick) and not (cards.filter.zones or cards.filter.among):
            pile = self._own_pile(YOU, "discard")
            cards = cards.but(
                filter=cards.filter.but(
                    whose=pile.whose and (cards.filter.whose or YOU), zones=pile.zones
                )
            )
        return self.summon(cards, arrival)

    def play_from(self, cards: n.Cards) -> Predicate:
        place = cards.filter if isinstance(cards, n.Pick) else getattr(cards, "place", None)
        if place is None or not place.zones or "hand" in place.zones:
            raise self.misread(
                "I can't tell whether this is an extra play or a free summon",
                'say "you may play 1 more … this turn", or "summon … from your hand"',
            )
        return self.summon(cards)

    def arrival(self, first: Any, second: Any) -> n.ChangeStat:
        stat, amount = (first, second) if isinstance(first, Token) else (second, first)
        if stat.type == "UNIT" and not stat.startswith("stat "):
            raise self.misread("a card arrives with a stat")
        return n.ChangeStat(n.It().but(span=self.span), "set", amount, stat.removeprefix("stat "))

    def combine(self, cards: n.Cards, others: n.Cards | None) -> Predicate:
        if others:
            cards = n.Both((*members_of(cards), *members_of(others)))
        elif isinstance(cards, n.Pick) and (cards.by, cards.count) == (">=", n.Number(2)):
            cards = cards.but(how="any number", count=None, by=None)
        return self.act("combine", cards)

    def combine_with(self, others: n.Cards) -> Predicate:
        return Predicate("card", lambda cards: self.combine(cards, others).make(YOU))

    def search(self, pile: Pile | None, cards: n.Cards) -> Predicate:
        if not isinstance(cards, n.Pick) or (pile and (cards.filter.zones or cards.filter.whose)):
            raise self.misread("I can't tell what is searched for")

        def make(who: n.Player) -> n.Effect:
            place = self._filter([self.in_pile(pile)]) if pile else cards.filter
            place = place if pile or place.zones else self._own_pile(who, "deck")
            how, count = ("chosen", ONE) if cards.how == "bare" else (cards.how, cards.count)
            found = cards.filter.but(whose=place.whose, zones=place.zones)
            return n.Act(who, "search", cards.but(how=how, count=count, filter=found))

        return self._by_player(make)

    def dig(self, pile: Pile | None, cards: n.Cards) -> Predicate:
        def make(who: n.Player) -> n.Effect:
            act: Any = self.search(pile, cards).make(who)
            found = act.cards
            if (found.how, found.count, found.filter.zones) != (
                "chosen",
                ONE,
                ("deck",),
            ) or found.target:
                raise self.misread("cards are revealed from a deck, as far as one card")
            return cast(n.Effect, act.but(verb="dig"))

        return self._by_player(make)

    def scry(self, amount: n.Amount) -> Predicate:
        some = n.Pick("any number", None, n.Filter(among=True))
        return self._by_player(
            lambda who: [
                n.Act(who, "look", n.Pick("top", amount, self._own_pile(who, "deck"))),
                n.Move(own(who), some, "deck", None, "bottom"),
                n.Move(own(who), n.Rest(), "deck", None, "top", True),
            ]
        )

    def attach(self, cards: n.Cards) -> Predicate:
        if not (self.speaker.stays and isinstance(cards, n.Pick) and cards.count == ONE):
            raise self.misread("only a card that stays on the field is attached, and to one card")
        return Predicate("source", lambda _: n.Choose(YOU, cards).but(typed_as=ATTACHED))

    def use_effect(self, label: str | None, cards: n.Cards) -> Predicate:
        return self._by_player(lambda who: n.Use(who, cards, str(label or "")))

    def use_own_effect(self, cards: n.Cards) -> Predicate:
        return self.use_effect(None, cards)

    def choose(self, chosen: n.Subject) -> Predicate:
        if not is_player(chosen):
            self._cards(chosen)
        return self._by_player(lambda who: n.Choose(who, cast(Any, chosen)))

    def target(self, cards: n.Cards) -> Predicate:
        if not (isinstance(cards, n.Pick) and cards.how in ("chosen", "up to", "any number")):
            raise self.misread("this does not say what happens to the target")
        return self.choose(cards.but(target=True))

    def destination(self, first: Any, pile: Pile | None = None) -> Destination:
        if isinstance(first, Pile):
            return Destination(first, "")
        if first == "shields":
            return Destination(Pile("you", (self.dialect.shields or "",)), "")
        if first.type == "AWAY":
            return Destination(Pile("", (self.dialect.spent or "",)), "")
        return Destination(pile, str(first))

    def move(
        self, verb: str, cards: n.Cards, to: Destination, ordered: str | None = None
    ) -> Predicate:
        pile = to.pile or Pile("", ("deck",))
        zone = pile.zones[0]
        if len(pile.zones) > 1 or zone == "field" or pile.owner.startswith(("each", "a ")):
            raise self.misread("I can't tell where the cards go")
        unplaced = to.pile is None and isinstance(cards, n.Pick) and not cards.filter.among
        if unplaced and cast(n.Pick, cards).filter.zones != ("deck",):
            raise self.misread("this does not say which pile the cards go to")
        if verb == "shuffle" and to.pile is None:
            to = to._replace(position="")
        position = "shuffled" if verb == "shuffle" else to.position or "top"
        if zone == "deck" and verb != "shuffle" and not to.position:
            raise self.refuse(
                "ambiguous",
                "this does not say where in the pile the cards go",
                'say "on top of", "on the bottom of" or "shuffle … into"',
            )
        if verb == "shuffle" and to.position:
            raise self.misread("cards are shuffled into a pile, not onto it")
        if zone in ("hand", "discard") and position == "bottom":
            raise self.refuse("unclear", "this pile is in no order")
        owners = pile.owner in ("", "the", "owner") or zone in self.dialect.shared_zones
        whose = None if owners else self.who(pile.owner)
        source = cards.filter if isinstance(cards, n.Pick) else n.Filter()
        if pile.owner == "they" and source.zones and source.whose is None:
            whose = None
        if owners and source.zones and source.whose and zone not in self.dialect.shared_zones:
            # From a player's pile, a card goes to a pile of the same player.
            whose = own(source.whose)
        is_theirs = source.whose not in (None, YOU) and source.zones in ((), ("hand",))
        if zone == "discard" and whose == YOU and is_theirs:
            raise self.refuse("unclear", "a discarded card always goes to its owner's pile")
        position = "top" if zone in ("hand", "discard") else position
        move = n.Move(YOU, cards, zone, whose, cast(Any, position), ordered is not None)
        is_back = to.pile is None and self.typed.casefold().endswith(" back")
        return self._by_player(lambda who: move.but(who=who, typed_as="back" * is_back))

    def move_it(self, verb: str, to: Destination, ordered: str | None) -> Predicate:
        return self.move(verb, n.That().but(span=self.span), to, ordered)

    def move_both(
        self, verb: str, cards: n.Cards, to: Destination, others: n.Cards, others_to: Destination
    ) -> Predicate:
        moves = self.move(verb, cards, to), self.move(verb, others, others_to)
        return self._by_player(
            lambda who: [
                cast(n.Effect, m.make(w)) for m, w in zip(moves, (who, own(who)), strict=True)
            ]
        )

    def rearrange(self) -> Predicate:
        return self.move("put", n.That(plural=True).but(span=self.span), Destination(None), "any")

    def keep(self, cards: n.Cards) -> Predicate:
        if not (isinstance(cards, n.Rest) or (isinstance(cards, n.Pick) and cards.filter.among)):
            raise self.misread(
                "I can't tell where the cards are kept", 'say "put … into your hand"'
            )
        return self._by_player(lambda who: n.Move(who, cards, "hand", own(who)))

    def gain_shields(self, way: str, amount: n.Amount) -> Predicate:
        shields = self.dialect.shields or ""
        source, zone = ("deck", shields) if way == "gain" else (shields, "discard")
        return self._from_top(amount, source, zone)

    def move_into_play(self, verb: str, cards: n.Cards, arrival: n.ChangeStat | None) -> Predicate:
        if verb == "shuffle":
            raise self.misread("cards are not shuffled into play")
        return self.summon(cards, arrival)

    def go(self, to: Destination) -> Predicate:
        return Predicate("card", lambda cards: self.move("put", cards, to).make(YOU))

    def bounce(self, cards: n.Cards) -> Predicate:
        return self.move("put", cards, Destination(Pile("", ("hand",))))

    def banish(self, cards: n.Cards) -> Predicate:
        if self.dialect.spent is None:
            raise self.refuse(
                "no-such-rule",
                "this game has no pile for cards out of play",
                'say "destroy", or name a pile',
            )
        return self.move("put", cards, Destination(Pile("", (self.dialect.spent,))))

    def shuffle(self, pile: Pile | None) -> Predicate:
        if pile is None:
            return self._by_player(
                lambda who: n.Shuffle(who, self._own_pile(who, "deck").whose, "deck")
            )
        if len(pile.zones) > 1 or pile.zones == ("field",):
            raise self.misread("only a pile can be shuffled")
        whose = self._filter([self.in_pile(pile)]).whose
        return self._by_player(lambda who: n.Shuffle(who, whose, pile.zones[0]))

    def create(self, amount: n.Amount | None, name: str) -> Predicate:
        return self._by_player(lambda who: n.Create(who, amount or ONE, str(name)))

    def body(self, first: Token, number: Token) -> tuple[tuple[str, int], ...]:
        value = self.number(number).value
        if first.type == "BODY_STAT":
            return ((str(first), value),)
        attack, other = self.dialect.attack, self.dialect.defense or self.dialect.health
        if not (attack and other) or attack == other:
            raise self.refuse("no-such-rule", "cards in this game do not fight with two stats")
        return (attack, self.number(first).value), (other, value)

    def create_new(
        self,
        amount: n.Amount | None,
        stats: tuple[tuple[str, int], ...],
        name: str,
        kind: str | None,
    ) -> Predicate:
        kinds = (
            [kind.removesuffix(PLURAL)]
            if kind and kind.strip(PLURAL)
            else sorted(self.dialect.fighting_types)
        )
        if len(kinds) != 1 or kinds[0] not in self.dialect.staying_types:
            raise self.refuse("unclear", "this does not say what type of card the token is")
        # In "two level 1 Stray Dogs", the name is in the plural.
        is_plural = amount not in (None, ONE) and self.typed.endswith(name)
        name = name.removesuffix("s") if is_plural else str(name)
        return self._by_player(lambda who: n.Create(who, amount or ONE, name, stats, kinds[0]))

    def create_equal(self, name: str, amount: n.Amount) -> Predicate:
        return self.create(amount, name)

    def copy(self, amount: n.Amount | None, cards: n.Cards) -> Predicate:
        name = cards.filter.name if isinstance(cards, n.Pick) else None
        if name and cards == n.Pick("bare", None, n.Filter(name=name)):
            return self.create(amount, name)
        return self._by_player(lambda who: n.Create(who, amount or ONE, cards))

    def take_control(self, verb: str, cards: n.Cards) -> Predicate:
        if isinstance(cards, n.Pick) and (cards.filter.zones or cards.filter.among):
            if cards.filter.zones == (self.dialect.shields,) and cards.filter.whose != YOU:
                hint = 'say "put … into your hand", or "put … into your shields"'
                raise self.refuse("ambiguous", "this does not say where the card goes", hint)
            if verb == "control":
                raise self.refuse("unclear", "only a card on the field can be controlled")
            return self._by_player(
                lambda who: n.Move(who, cards, "hand", own(who)).but(typed_as="take")
            )
        if verb == "steal" and not self.typed.casefold().startswith("steal"):
            raise self.misread("I can't tell where the card is taken", 'say "take control of"')
        if verb == "steal" and isinstance(cards, n.Pick) and cards.filter.whose is None:
            if not cards.filter.types:
                raise self.refuse(
                    "ambiguous", "this could be a card in a hand, or one on the field"
                )
            cards = cards.but(filter=cards.filter.but(whose=ENEMY))
        return self._by_player(lambda who: n.TakeControl(who, cards))

    def give_control(self, cards: n.Cards, player: n.Player) -> Predicate:
        if isinstance(cards, n.Pick) and (cards.filter.zones or cards.filter.among):
            return self._by_player(lambda who: n.Move(who, cards, "hand", player))
        says_control = "control of" in self.typed.casefold()
        if not (
            says_control or cards == n.This() or (isinstance(cards, n.Pick) and cards.filter.types)
        ):
            raise self.misread(
                "this could be a card in a hand, or one on the field", 'say "give control of"'
            )
        return Predicate("source", lambda _: n.TakeControl(player, cards, given=True))

    def exchange(self, cards: n.Cards, other: n.Cards | None) -> Predicate:
        pair = n.Both((cards, other)) if other else cards
        in_piles = any(isinstance(each, n.Pick) and each.filter.zones for each in members_of(pair))
        if not is_pair(pair) or in_piles:
            raise self.misread("only the control of two cards on the field can be exchanged")
        return self.act("exchange", pair)

    def swap_hands(self, other: n.Player) -> Predicate:
        return self._by_player(lambda who: n.Swap(who, other, "hands"))
