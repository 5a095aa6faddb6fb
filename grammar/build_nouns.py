"""From the parse tree to nodes: players, selections of cards, and amounts."""

import re
from typing import Any, NamedTuple, cast

from lark import Token

from cardc.grammar import nodes as n
from cardc.grammar.dialect import Dialect, Speaker
from cardc.grammar.errors import MisreadingError, ReadingError
from cardc.grammar.tree import NOWHERE
from cardc.grammar.vocabulary import PLURAL, PRINTED

MAX_NUMBER = 1_000_000

YOU, THEY, OPPONENT, ENEMY = n.Who("you"), n.Who("they"), n.Who("opponent"), n.Who("enemy")
ONE = n.Number(1)
#: The `typed_as` of a subject, or a pile's owner, that was left out.
UNSAID = "unsaid"
#: And of a selection that says who makes it.
YOUR_CHOICE, THEIR_CHOICE = "your choice", "their choice"
#: A card may speak of itself as a person.
_PERSONAL = ("he", "she", "him", "his", "her")
_HAVING_CARDS = re.compile(r"^cards? (that )?(you|they) (currently )?have$", re.IGNORECASE)


def is_player(subject: object) -> bool:
    return isinstance(subject, n.Who | n.Holder)


def is_cards(subject: object) -> bool:
    if isinstance(subject, n.Both):
        return all(map(is_cards, subject.members))
    return isinstance(subject, n.Cards)


class Pile(NamedTuple):
    #: The value of the word before it: a player, "the", or nothing.
    owner: str
    zones: tuple[str, ...]


class Part(NamedTuple):
    """One word or phrase of a description."""

    kind: str
    value: Any = None


class Quantity(NamedTuple):
    how: str
    number: n.Amount | None = None
    op: str | None = None


_QUALITIES = {
    "face down": n.Quality("face down"),
    "face up": n.Quality("face down", negated=True),
    "token": n.Quality("token"),
    "non token": n.Quality("token", negated=True),
    "damaged": n.Quality("damaged"),
    "undamaged": n.Quality("damaged", negated=True),
    "combined": n.Quality("combined"),
    "attacking": n.Quality("attacking"),
    "defending": n.Quality("defending"),
}
#: "An opponent's cheese" is one cheese, and "target opponent's cheese" is one target.
_ONE_OF_THEIRS = {
    "an opponent": ("enemy", False),
    "target opponent": ("enemy", True),
    "a player": ("each player", False),
    "target player": ("each player", True),
}


class Nouns:
    """Each method is a rule or an alias of cards.lark, and takes that rule's children."""

    def __init__(self, line: str, dialect: Dialect, speaker: Speaker) -> None:
        self.line = line
        self.dialect = dialect
        self.speaker = speaker
        #: The words of the rule being built.
        self.span = NOWHERE
        self._last_noun: list[Part] = []

    @property
    def typed(self) -> str:
        return self.line[self.span[0] : self.span[1]]

    @property
    def preceding(self) -> str:
        return self.line[: self.span[0]].casefold()

    @property
    def following(self) -> str:
        return self.line[self.span[1] :].lstrip().casefold()

    def _has_word(self, *words: str) -> bool:
        return any(
            word in (each, each[:-1], each[:-2])
            for each in self.typed.casefold().split()
            for word in words
        )

    def misread(self, message: str, hint: str = "") -> MisreadingError:
        return MisreadingError(message, self.span, hint)

    def refuse(self, code: str, message: str, hint: str = "", *fixes: str) -> ReadingError:
        return ReadingError(code, message, self.span, hint, fixes=fixes)

    # Players

    def who(self, word: str) -> n.Player:
        if word == UNSAID:
            return YOU.but(span=self.span, typed_as=UNSAID)
        if word in ("owner", "controller"):
            return n.Holder(n.It().but(span=self.span), cast(Any, str(word)))
        if word.startswith("that "):
            return n.Holder(n.That().but(span=self.span), cast(Any, word.removeprefix("that ")))
        return n.Who(cast(n.PlayerKind, str(word))).but(span=self.span)

    def who_has(self, kind: str, having: n.Having) -> n.Who:
        return n.Who(cast(n.PlayerKind, str(kind)), having)

    def having(self, first: n.Bound | Token, held: Token, op: str | None = None) -> n.Having:
        what: Any = str(held)
        if held == "field":
            what = n.Filter(tuple(sorted(self.dialect.fighting_types)))
        elif held.type == "HELD_CARDS":
            what = n.Filter(zones=("hand" if held == "hand" else self.dialect.shields or "",))
        if not isinstance(first, n.Bound):
            return n.Having(cast(Any, str(first)), None, what)
        if not isinstance(first.amount, n.Number) or (op and first.typed_as != "plain"):
            raise self.misread("a plain number is needed here")
        if first.typed_as == "plain" and not op and first.amount.value:
            hint = 'say "exactly", "or more" or "or fewer"'
            raise self.refuse("ambiguous", "this could mean exactly that many, or at least", hint)
        return n.Having(cast(Any, str(op or first.op)), first.amount, what)

    def holder(self, cards: n.Cards, role: str) -> n.Holder:
        return n.Holder(cards, cast(Any, str(role)))

    def holder_of(self, role: str, cards: n.Cards) -> n.Holder:
        return self.holder(cards, role)

    def any_target(self, players: str) -> n.AnyTarget:
        fighters = tuple(sorted(self.dialect.fighting_types))
        whose = ENEMY if players == "each opponent" else None
        return n.AnyTarget(n.Filter(fighters, whose=whose), cast(Any, str(players)))

    def anyone(self, *parts: Any) -> n.Subject:
        members, joins = parts[0::2], set(parts[1::2])
        if len(members) == 1:
            return cast(n.Subject, members[0])
        if joins == {"or"} and len(members) == 2 and (either := self._either(*members)):
            return either
        if len(joins) > 1:
            raise self.refuse("ambiguous", '"and" mixed with "or" can be read in two ways')
        # Whether "or" makes sense depends on where it stands, so it is noted beside the value.
        return n.Both(members).but(typed_as=joins.pop())

    cards = anyone

    def _either(self, cards: Any, player: Any) -> n.AnyTarget | None:
        cards, player = (player, cards) if is_player(cards) else (cards, player)
        if not (isinstance(cards, n.Pick) and isinstance(player, n.Who)) or player.having:
            return None
        is_one = cards.how == "bare" or (cards.how == "chosen" and cards.count == ONE)
        if not is_one or (cards.how == "bare" and "target" not in player.kind):
            return None
        if player.kind in ("a player", "target player") and cards.filter.whose != ENEMY:
            return n.AnyTarget(cards.filter, "each player")
        if player.kind in ("opponent", "an opponent", "target opponent", "a player"):
            return n.AnyTarget(cards.filter, "each opponent")
        return None

    # Cards

    def pronoun(self, word: str) -> n.Cards:
        if word in ("attacker", "defender"):
            return n.Fighter(cast(Any, str(word)))
        if word == "them":
            return n.That(plural=True)
        if word == "this" and self.typed.casefold().split()[0] in _PERSONAL:
            before = self.preceding.replace("this turn", "")
            name = self.speaker.name.casefold()
            is_named = "this" in before.split() or bool(name and name in before)
            return n.This().but(typed_as="" if is_named else "personal")
        simple: dict[str, type[n.This | n.It | n.Rest | n.Culprit]]
        simple = {"this": n.This, "it": n.It, "rest": n.Rest, "culprit": n.Culprit}
        return simple[word]().but(typed_as="singular" * (word == "it"))

    def pronoun_in(self, word: str, pile: Pile) -> n.Cards:
        place = self._filter([self.in_pile(pile)])
        return n.Within(self.pronoun(word).but(span=self.span), place)

    def that(self, word: str, noun: str | None) -> n.That:
        if noun is None and word == "" and self.typed.casefold() != "that":
            raise self.misread("I can't tell which card this means")
        plural = word == "plural" or (noun or "").endswith(PLURAL)
        verb = None if word in ("", "plural") else str(word)
        return n.That(verb, (noun or "").removesuffix(PLURAL) or None, plural)

    def few(self, count: str, at_random: str | None) -> n.Pick:
        how: Any = "chosen" if at_random is None else "random"
        return n.Pick(how, self.number(count), n.Filter(among=True)).but(typed_as="implied")

    def pile_end(self, end: str, count: n.Amount, pile: Pile | None) -> n.Pick:
        return self.pick(Quantity(str(end), count), [self.in_pile(pile)] if pile else [])

    def of_them(self, quantity: Quantity | str, *parts: Part | list[Part]) -> n.Pick:
        if quantity in ("all", "the"):
            raise self.misread("I can't tell which cards this means")
        return self.pick(quantity, self.described(Part("among"), *parts))

    def whole_pile(self, pile: Pile) -> n.Pick:
        if pile.zones == ("field",) and pile.owner in ("", "the"):
            raise self.misread("I can't tell which cards this means")
        return n.Pick("all", None, self._filter([self.in_pile(pile)]))

    def pile(self, *words: str | None) -> Pile:
        owners = {str(owner) for owner in words[2::2] if owner} - {words[0]}
        if owners:
            raise self.refuse("unclear", "piles named together must be the same player's")
        return Pile(str(words[0] or ""), tuple(dict.fromkeys(map(str, words[1::2]))))

    def how_much(self, first: Any, amount: n.Amount | None = None) -> Quantity:
        if isinstance(first, n.Bound):
            if first.typed_as == "article":
                raise self.misread("I can't tell how many are meant")
            if first.typed_as == "plain":
                return Quantity("chosen", first.amount)
            return Quantity("bounded", first.amount, first.op)
        if first.type == "UP_TO":
            return Quantity("up to", amount)
        return Quantity(str(first), amount or ONE)

    def different(self, count: n.Bound) -> Quantity:
        """Cards that are chosen together differ anyway. In a count, it might be their names."""
        before = self.preceding.split()
        if before[-1:] != ["to"] and before[-1:] not in (["choose"], ["destroy"], ["give"]):
            raise self.refuse(
                "ambiguous", '"different" could mean with different names', "leave it out"
            )
        return self.how_much(count)

    def described(self, *parts: Part | list[Part]) -> list[Part]:
        if _HAVING_CARDS.search(self.typed):
            hint = 'add "in hand" or "in play"'
            raise self.refuse("ambiguous", "these could be in a hand, or on the field", hint)
        return [part for each in parts for part in (each if isinstance(each, list) else [each])]

    def pick(self, quantity: Quantity | str | None, parts: list[Part]) -> n.Pick:
        found = {part.kind: part.value for part in parts}
        target, plural = "target" in found, "plural" in found
        if quantity == "another":
            parts = [*parts, Part("other")]
        if isinstance(quantity, Quantity) and quantity.how in ("top", "bottom"):
            parts = (
                parts
                if {"pile", "among"} & set(found)
                else [*parts, self.in_pile(Pile("", ("deck",)))]
            )
        if "or more" in found:
            if not (isinstance(quantity, Quantity) and quantity.how == "chosen"):
                raise self.misread("I can't tell what this is more or less of")
            if any(part.kind == "test" for part in parts):
                raise self.misread("I can't tell what this is more or less of")
            quantity = Quantity("bounded", quantity.number, found["or more"])
        owner = found.get("whose")
        if quantity is None and not plural and "extreme" not in found and owner in _ONE_OF_THEIRS:
            whose, targeted = _ONE_OF_THEIRS[owner]
            quantity = "a"
            # For a pile, the player is chosen first, and then the card.
            if "pile" not in found:
                parts = [*(part for part in parts if part.kind != "whose"), Part("whose", whose)]
                target = target or targeted
        described = self._filter(parts)
        if "anyone" in found and described.whose:
            raise self.refuse("unclear", "this names two different players for the same cards")
        how, count, by = self._quantity(quantity, found, described)
        if "random" in found:
            if how not in ("chosen", "bare") or target:
                raise self.refuse("unclear", "these cards cannot also be picked at random")
            how, count = "random", count or ONE
        if target and how == "bare":
            how, count = "chosen", ONE
        if target and how not in ("chosen", "up to", "any number", "highest", "lowest"):
            raise self.refuse("unclear", 'only cards that are chosen can be a "target"')
        chooser = next((each for each in (YOUR_CHOICE, THEIR_CHOICE) if each in found), "")
        return n.Pick(cast(Any, how), count, described, target, by).but(typed_as=chooser)

    def _quantity(
        self, quantity: Quantity | str | None, found: dict[str, Any], described: n.Filter
    ) -> Quantity:
        if "equal" in found:
            if quantity is not None or "plural" not in found:
                raise self.misread("this says twice how many")
            return Quantity("chosen", found["equal"])
        if "extreme" in found:
            how, stat = found["extreme"]
            if quantity == "all" or (quantity in (None, "the") and "plural" in found):
                return Quantity(how, None, stat)
            if isinstance(quantity, Quantity) and quantity != Quantity("chosen", ONE):
                raise self.refuse("unclear", f"only one card, or all, can be the {how}")
            return Quantity(how, ONE, stat)
        if isinstance(quantity, Quantity):
            return quantity
        if quantity in ("a", "another"):
            return Quantity("chosen", ONE)
        if quantity in ("all", "any number"):
            return Quantity(str(quantity))
        if quantity == "the" and not ("plural" in found and (described.whose or described.zones)):
            raise self.misread("I can't tell which card this means", 'say "a", "target" or "all"')
        if "plural" in found and "target" not in found:
            return Quantity("all")
        if "plural" in found:
            raise self.refuse("unclear", "this does not say how many targets", "put a number first")
        return Quantity("bare")

    def _filter(self, parts: list[Part]) -> n.Filter:
        values: dict[str, list[Any]] = {}
        for part in parts:
            values.setdefault(part.kind, []).append(part.value)
        piles: list[Pile] = values.get("pile", [])
        owners = set(values.get("whose", ())) | {
            p.owner for p in piles if p.owner not in ("", "the")
        }
        zones = piles[0].zones if piles else ()
        if owners == {"enemy", "opponent"}:
            owners = {"opponent"}
        if (
            len(owners) > 1
            or len(piles) + ("among" in values) > 1
            or len(values.get("name", ())) > 1
        ):
            raise self.refuse("unclear", "no card can fit all of this description")
        owner = owners.pop() if owners else None
        if zones and self.dialect.shared_zones.issuperset(zones):
            owner = None
        elif owner is None and "discard" in zones and piles[0].owner == "the":
            raise self.refuse(
                "ambiguous",
                "each player has one of these piles, and this does not say whose",
                'say "your", "your opponent\'s" or "any"',
            )
        elif owner is None and zones not in ((), ("field",), (self.dialect.shields,)):
            owner = UNSAID
        if zones == ("field",):
            zones = ()
        if not zones and owner in ("an opponent", "each opponent"):
            owner = "enemy"
        if owner == "each player" or (not zones and owner == "a player"):
            owner = None
        if zones and owner == "enemy":
            owner = "each opponent"
        return n.Filter(
            tuple(sorted({name for names in values.get("types", ()) for name in names})),
            values.get("name", [None])[0],
            "other" in values,
            tuple(sorted(set(values.get("quality", ())), key=n.Quality.values)),
            self.who(owner) if owner else None,
            zones,
            "among" in values,
            tuple(values.get("test", ())),
        ).but(span=self.span, typed_as="" if piles or "field" in values else "nowhere")

    def types(self, *words: str) -> list[Part]:
        names = [word.removesuffix(PLURAL) for word in words]
        parts = [Part("types", [] if "" in names else names)]
        self._last_noun = parts
        return parts + [Part("plural")] * words[-1].endswith(PLURAL)

    def not_type(self, _: str, word: str) -> list[Part]:
        if not (name := word.removesuffix(PLURAL)):
            raise self.misread("every card is a card")
        return [Part("quality", n.Quality("type", name, True))] + [Part("plural")] * (name != word)

    def named(self, name: str) -> Part:
        return Part("name", str(name))

    def tag_noun(self, word: str) -> list[Part]:
        return [self.tag(None, word.removesuffix(PLURAL))] + [Part("plural")] * word.endswith(
            PLURAL
        )

    def pile_card(self, word: str) -> list[Part]:
        pile = Part("pile", Pile("", (word.removesuffix(PLURAL),)))
        return [pile] + [Part("plural")] * word.endswith(PLURAL)

    def adjective(self, word: str) -> Part:
        return Part("quality", _QUALITIES[word]) if word in _QUALITIES else Part(str(word))

    def whose_card(self, word: str) -> Part:
        return Part("whose", str(word))

    def tag(self, non: str | None, tag: str) -> Part:
        return Part("quality", n.Quality("tag", str(tag), non is not None))

    def extreme(self, how: str, stat: str | None) -> Part:
        if not (stat := stat or self.dialect.attack):
            raise self.misread("this does not say which stat is meant")
        return Part("extreme", (str(how), str(stat)))

    def in_pile(self, pile: Pile) -> Part:
        return Part("pile", pile)

    def with_feature(self, word: str, part: Part | list[Part]) -> Part | list[Part]:
        if word == "with":
            return part
        part = part[0] if isinstance(part, list) else part
        if part.kind == "quality":
            return Part("quality", part.value.but(negated=True))
        if isinstance(part.value, n.CounterTest) and part.value.bound == n.Bound(">=", ONE):
            return Part("test", part.value.but(bound=n.Bound("==", n.Number(0))))
        raise self.misread('"without" goes with a keyword or a counter')

    def stat_test(self, stat: str, bound: n.Bound) -> Part:
        if bound.typed_as == "article":
            raise self.misread("a number is missing here")
        return Part("test", n.StatTest(str(stat), bound).but(span=self.span))

    def stat_test_reversed(self, bound: n.Bound, stat: str) -> Part:
        return self.stat_test(stat, bound)

    def stat_or_more(self, stat: str, amount: n.Amount, op: str) -> Part:
        return self.stat_test(stat, n.Bound(cast(n.Op, str(op)), amount))

    def or_more_after(self, op: str) -> Part:
        return Part("or more", str(op))

    def costing(self, bound: n.Bound) -> Part:
        if self.dialect.cost is None:
            raise self.refuse("no-such-rule", "cards have no cost in this game")
        return self.stat_test(self.dialect.cost, bound)

    def stat_against(self, op: str, stat: str, cards: n.Cards | None = None) -> Part:
        if cards is None and not self.speaker.stays:
            raise self.misread("this does not say what it is compared with", 'add "than …"')
        cards = cards or n.This()
        return self.stat_test(stat, n.Bound(cast(n.Op, str(op)), self.stat_of(cards, stat)))

    def stat_same_or(self, stat: str, cards: n.Cards | None, op: str) -> Part:
        return self.stat_against(op, stat, cards)

    def stat_range(self, stat: str, low: str, high: str) -> list[Part]:
        bounds = n.Bound(">=", self.number(low)), n.Bound("<=", self.number(high))
        return [self.stat_test(stat, bound) for bound in bounds]

    def that_is_not(self, word: Token) -> Part:
        kind: Any = "type" if word.type == "TYPE" else "tag"
        if not (name := word.removesuffix(PLURAL)):
            raise self.misread("every card is a card")
        return Part("quality", n.Quality(kind, name, True))

    def elided(self, word: str) -> n.Pick:
        """ "One of yours" is of the kind that was named last."""
        owner, _, how = word.partition(": ")
        if not self._last_noun:
            raise self.misread("this does not say which kind of card")
        return self.pick(how, [*self._last_noun, Part("whose", owner)])

    def stat_against_reversed(self, stat: str, op: str, cards: n.Cards) -> Part:
        return self.stat_against(op, stat, cards)

    def counter_test(self, bound: n.Bound | None, name: str) -> Part:
        return Part(
            "test", n.CounterTest(self.counter(name), at_least(bound or n.Bound(">=", ONE)))
        )

    def keyword_test(self, name: str) -> Part:
        return Part("quality", n.Quality("keyword", str(name)))

    def equal_in_number(self, amount: n.Amount) -> Part:
        return Part("equal", amount)

    def counter(self, name: str) -> str:
        return str(name) or self.speaker.counter

    # Amounts

    def number(self, digits: str) -> n.Number:
        if int(digits) > MAX_NUMBER:
            raise self.refuse("too-large", f"numbers stop at {MAX_NUMBER:,}")
        return n.Number(int(digits))

    def one(self, _: str) -> n.Number:
        return ONE

    def measure(self, amount: n.Amount) -> n.Amount:
        return amount

    def parameter(self, _: str) -> n.Parameter:
        return n.Parameter()

    def sum(self, left: n.Amount, sign: str, right: n.Amount) -> n.Sum:
        if isinstance(left, n.Number) and self.typed.split()[1:2] == [
            f"+{getattr(right, 'value', '')}"
        ]:
            raise self.misread("these are two numbers, and not a sum")
        return n.Sum(left, cast(Any, str(sign)), right)

    def times(self, factor: str, amount: n.Amount) -> n.Times:
        return n.Times(self.number(factor).value, amount)

    def half(self, amount: n.Amount, rounded: str | None) -> n.Half:
        return n.Half(amount, rounded == "up")

    def that_much(self, verb: str) -> n.ThatMuch:
        return n.ThatMuch(str(verb) or None)

    def turn_number(self) -> n.TurnNumber:
        return n.TurnNumber()

    def own_stat(self, stat: str) -> n.StatOf:
        return n.StatOf(n.This(), str(stat)).but(typed_as="implied")

    def its_stat(self, word: str, stat: str) -> n.StatOf:
        is_total = any(each in self.typed.casefold() for each in (" total ", " combined "))
        owner = self.pronoun(word)
        typed_as = owner.typed_as if word == "this" else "total" * is_total
        return self.stat_of(owner.but(span=self.span, typed_as=typed_as), stat)

    def stat_of(self, cards: n.Cards, stat: str) -> n.StatOf:
        return n.StatOf(cards, stat.removeprefix(PRINTED), stat.startswith(PRINTED))

    def extreme_stat(self, how: str, stat: str, cards: n.Cards) -> n.StatOf:
        if not (isinstance(cards, n.Pick) and cards.how == "all"):
            raise self.misread("I can't tell which cards are compared")
        return self.stat_of(cards.but(how=str(how), count=ONE, by=str(stat)), stat)

    def the_stat_of(self, stat: str, cards: n.Cards) -> n.StatOf:
        return self.stat_of(cards, stat)

    def balance(self, whose: str, pool: str) -> n.Balance:
        return n.Balance(self.who(whose), cast(n.Pool, str(pool)))

    def count_of(self, determiner: str | None, parts: list[Part]) -> n.Count:
        if any(part.kind == "or more" for part in parts):
            raise self.misread("I can't count these")
        picked = self.pick("all" if determiner in (None, "the") else determiner, parts)
        if picked.how != "all":
            raise self.misread("I can't count these")
        return n.Count(picked.filter)

    def counters_on(self, name: str, cards: n.Cards | None) -> n.Counters:
        return n.Counters(self.counter(name), cards or n.This())

    def done(self, noun: str | None, verb: str) -> n.ThatMuch:
        return n.ThatMuch(str(verb) or None, (noun or "").removesuffix(PLURAL) or None)

    def counters_removed(self, name: str) -> n.ThatMuch:
        return n.ThatMuch("remove", self.counter(name) or None)

    def per_stat(self, stat: str, cards: n.Cards | str) -> n.StatOf:
        return self.its_stat(cards, stat) if isinstance(cards, str) else self.stat_of(cards, stat)

    def per_pool(self, pool: str, whose: str) -> n.Balance:
        return self.balance(whose, pool)

    def bound(self, first: Any, second: Any = None) -> n.Bound:
        if isinstance(second, Token):
            return n.Bound(cast(n.Op, str(second)), first)
        if second is not None:
            return n.Bound(cast(n.Op, str(first)), second)
        if not isinstance(first, Token):
            return n.Bound("==", first).but(typed_as="plain")
        return (
            n.Bound("==", n.Number(0))
            if first.type == "NO"
            else n.Bound(">=", ONE).but(typed_as="article")
        )


def at_least(bound: n.Bound) -> n.Bound:
    """Whoever has three counters or cheeses also has two."""
    if bound.typed_as == "plain" and bound.amount != n.Number(0):
        return n.Bound(">=", bound.amount)
    return bound
