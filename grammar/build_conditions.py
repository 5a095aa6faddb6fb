"""From the parse tree to nodes: events and conditions."""

import re
from collections.abc import Sequence
from typing import Any, cast

from lark import Token

from cardc.grammar import nodes as n
from cardc.grammar.build_nouns import (
    ONE,
    UNSAID,
    YOU,
    Nouns,
    Part,
    Pile,
    at_least,
    is_cards,
    is_player,
)
from cardc.grammar.errors import ReadingError
from cardc.grammar.tree import contains
from cardc.grammar.tree.shapes import is_choice

ZERO = n.Number(0)
#: The `typed_as` of "battles", which is two events: attacking, and being attacked.
EITHER_WAY = "either way"

_ONLY_TO_PLAYERS = ("destroy player", "gain points", "lose game", "lose points", "lose shield")
_DONE_TO_PLAYERS = ("attack", "damage", *_ONLY_TO_PLAYERS)
_DONE_BY_PLAYERS = ("play", "summon", "discard", "draw", "sacrifice", "combine")
_DONE_BY_CARDS = ("defend", "win battle")
_AUXILIARIES = ("is", "are", "was", "were", "been", "got", "get")
_PAST = re.compile(
    r"'ve\b|\b(was|were|has|have|got|died|drew|took|lost|won|left|broke)\b"
    r"|^(?!.*(\b(is|are|gets?)|'s|'re) ).*\b(dealt|(play|summon|attack|defend|destroy|discard"
    r"|sacrific|gain|combin|heal)ed)\b",
    re.IGNORECASE,
)


class Conditions(Nouns):
    def moment(self, edge: str, turn: str) -> n.Moment:
        whose = self.who(turn) if turn in ("they", "owner", "controller") else None
        moment = n.Moment(cast(Any, str(edge)), cast(Any, "their" if whose else str(turn)), whose)
        return moment.but(typed_as="every" * self._has_word("turns"))

    def phase(self, word: str) -> n.Moment:
        return self.moment(*word.split())

    def passive(self, verb: str, agent: n.Subject | None, cause: str | None) -> n.Event:
        verb, cause = ("damage", "battle") if verb == "damage in battle" else (verb, cause)
        return n.Event(
            n.This(), cast(n.Verb, str(verb)), True, agent, cast(Any, cause and str(cause))
        )

    def active(self, verb: str, target: n.Subject | None, cause: str | None) -> n.Event:
        if verb == "aim" and target is None:
            return n.Event(n.This(), "destroy", False, YOU).but(typed_as="aim")
        if verb == "destroy you with" and target is not None:
            return n.Event(target, "destroy", False, YOU).but(typed_as="with")
        if verb in ("aim", "destroy you with"):
            raise self.misread("I can't tell what is done to you")
        if verb == "battle":
            fighters = n.Filter(tuple(sorted(self.dialect.fighting_types)))
            return n.Event(
                n.This(), "attack", False, target or n.Pick("chosen", ONE, fighters)
            ).but(typed_as=EITHER_WAY)
        if verb == "damage in battle":
            verb, cause = "damage", "battle"
        elif verb == "attack directly" and target is None:
            verb, target = "attack", n.Who("a player")
        elif verb == "attack you" and target is None:
            verb, target = "attack", YOU
        elif verb.endswith(" with") and target is not None and is_cards(target):
            return n.Event(target, cast(n.Verb, verb.removesuffix(" with"))).but(typed_as="with")
        elif verb.startswith(("attack ", "defend ")):
            raise self.misread("I can't tell what attacks what")
        return n.Event(
            n.This(), cast(n.Verb, str(verb)), False, target, cast(Any, cause and str(cause))
        )

    def event(self, subject: n.Subject | None, event: n.Event) -> n.Event:
        if event.typed_as == "aim":
            types = subject.filter.types if isinstance(subject, n.Pick) else ()
            if not (types and self.dialect.destroying_types.issuperset(types)):
                raise self.misread("nothing goes off when a target is chosen")
        if event.typed_as == "with":
            attacker = event.subject
            if isinstance(attacker, n.Pick) and isinstance(subject, n.Who):
                attacker = attacker.but(filter=attacker.filter.but(whose=subject))
            elif subject != YOU:
                raise self.misread("only a player attacks with a card")
            subject = attacker
        if (
            subject is None
            and not event.passive
            and self.typed.split()[0].casefold().endswith("ed")
        ):
            raise self.misread("this is about what is done to the card")
        if subject is None and self.speaker.stays is False and event.verb in ("attack", "damage"):
            subject = YOU.but(typed_as=UNSAID) if event.passive else None
        subject = self._watched(subject or n.This().but(typed_as=UNSAID), True)
        target = event.object and self._watched(event.object, False)
        verb, passive = event.verb, event.passive
        by_player = not is_cards(subject)
        doer, sufferer = (target, subject) if passive else (subject, target)
        if isinstance(doer, n.Pick) and doer.filter.zones == (self.dialect.shields,):
            raise self.misread("a shield does nothing")
        if isinstance(sufferer, n.Pick) and sufferer.filter.zones == (self.dialect.shields,):
            # What befalls a shield befalls its player.
            sufferer = sufferer.filter.whose or n.Who("a player")
            verb, passive = ("lose shield", True) if verb == "destroy" else (verb, passive)
        elif verb == "destroy" and is_player(sufferer):
            verb = "lose game" if self.speaker.stays and doer is None else "destroy player"
        subject, target = (sufferer or subject, doer) if passive else (subject, sufferer)
        if sufferer is not None and (
            verb not in _DONE_TO_PLAYERS if is_player(sufferer) else verb in _ONLY_TO_PLAYERS
        ):
            raise self.misread(
                "that never happens to a " + ("player" if is_player(sufferer) else "card")
            )
        if doer is not None and verb in (_DONE_BY_CARDS if is_player(doer) else _DONE_BY_PLAYERS):
            raise self.misread("no " + ("player" if is_player(doer) else "card") + " does that")
        if verb == "heal" and not (passive or by_player or target):
            raise self.misread("this is about being healed")
        if event.cause and verb not in ("damage", "destroy", "lose points", "lose shield"):
            raise self.misread("only damage and destruction have a cause")
        if verb in (*_DONE_BY_PLAYERS, "destroy") and not passive and target is None:
            target = n.Pick("chosen", ONE, n.Filter())
        if verb == "damage" and not (passive or target or self.dialect.health):
            target = n.Who("a player")
        either_way = EITHER_WAY * (event.typed_as == EITHER_WAY)
        return n.Event(subject, verb, passive, target, event.cause).but(typed_as=either_way)

    def _watched(self, subject: n.Subject, first: bool) -> n.Subject:
        """What an event is about. Any one that fits will do, so nothing is chosen or counted."""
        match subject:
            case n.Both(members):
                return n.Both(tuple(self._watched(each, first) for each in members)).but(
                    typed_as="or"
                )
            case n.Pick("bare", _, described) if described == n.Filter(name=self.speaker.name):
                return n.This()
            case n.Pick(how, count, described, target=False) if how in ("bare", "all") or (
                count == ONE and how in ("chosen", "bounded") and subject.by in (None, ">=")
            ):
                if described.whose is not None and contains(described.whose, n.Who):
                    whose = self._watched(described.whose, first)
                    enemy = whose == n.Who("an opponent") and not described.zones
                    described = described.but(whose=n.Who("enemy") if enemy else whose)
                return n.Pick("chosen", ONE, described).but(span=subject.span)
            case n.Who(having=n.Having()):
                raise self.refuse(
                    "unclear", "a trigger cannot ask what a player has", 'add "if …" after it'
                )
            case n.Who("opponent" | "each opponent"):
                return n.Who("an opponent")
            case n.Who("each player"):
                return n.Who("a player")
            case n.Who() | n.Pick() | n.AnyTarget() if is_choice(subject) or is_cards(subject):
                if subject == n.Who("a player"):
                    return subject
                raise self.refuse(
                    "unclear",
                    "a trigger watches for one card or player at a time, and chooses none",
                    'say "a" or "another": "when an enemy … attacks"',
                )
        return subject

    def condition(self, *parts: Any) -> n.Condition:
        tests, logic = parts[0::2], set(parts[1::2])
        if len(logic) > 1:
            raise self._mixed(tests, parts[1::2])
        return (
            n.Joined(cast(Any, str(logic.pop())), tests) if logic else cast(n.Condition, tests[0])
        )

    def _mixed(self, tests: Sequence[n.Condition], joins: Sequence[str]) -> ReadingError:
        def grouped(tighter: str) -> str:
            groups = [[tests[0]]]
            for join, test in zip(joins, tests[1:], strict=True):
                groups += [[]] * (join != tighter)
                groups[-1] = [*groups[-1], test]
            typed = [self.line[group[0].span[0] : group[-1].span[1]] for group in groups]
            said = [f"({text})" if g[1:] else text for text, g in zip(typed, groups, strict=True)]
            return "  " + (" or " if tighter == "and" else " and ").join(said)

        hint = [
            "it could mean either of these:",
            grouped("and"),
            grouped("or"),
            'for (A and B) or C, write "if A and B, …. otherwise, if C, …"',
            'for A and (B or C), write "if A, if B or C, …"',
        ]
        message = '"and" mixed with "or" can be read in two ways'
        return self.refuse("ambiguous", message, "\n".join(hint))

    def has_pool(
        self, player: n.Player, have: str, bound: n.Bound, pool: str, op: str | None
    ) -> n.Condition:
        if op and bound.typed_as != "plain":
            raise self.misread("this says twice which way the number goes")
        bound = n.Bound(cast(n.Op, str(op)), bound.amount) if op else bound
        if "control" in have:
            raise self.misread("players control only cards")
        self._must_be_definite(bound)
        return _unless(
            have.startswith("not"),
            n.Holding(player, bound.op, bound.amount, cast(n.Pool, str(pool))),
        )

    def _must_be_definite(self, bound: n.Bound) -> None:
        if bound.typed_as == "plain" and bound.amount != ZERO:
            typed = self.line[bound.span[0] : bound.span[1]]
            self.span = bound.span
            raise self.refuse(
                "ambiguous",
                f'"{typed}" could mean exactly that many, or that many or more',
                "",
                f"exactly {typed}",
                f"{typed} or more",
            )

    def has_cards(self, player: n.Player, have: str, cards: n.Cards) -> n.Condition:
        if isinstance(cards, n.Both):
            members: tuple[Any, ...] = cards.members
            each = tuple(self.has_cards(player, have.removeprefix("not "), c) for c in members)
            return _unless(have.startswith("not"), n.Joined(cast(Any, str(cards.typed_as)), each))
        if not isinstance(cards, n.Pick):
            if "control" not in have:
                raise self.misread("I can't tell what is being counted")
            return _unless(have.startswith("not"), n.Is(cards, n.Filter(whose=player)))
        bound = self._counted(cards)
        held = self._held(player, have, cards.filter)
        if held.zones == ("hand",) and not (held.types or held.name) and cards.count != ONE:
            self._must_be_definite(bound.but(span=cards.count.span if cards.count else self.span))
        bound = at_least(bound)
        if have.startswith("not") and bound == n.Bound(">=", ONE):
            return n.Holding(player, "==", ZERO, held)
        return _unless(have.startswith("not"), n.Holding(player, bound.op, bound.amount, held))

    def controls_so_many(self, player: n.Player, have: str, bound: n.Bound) -> n.Condition:
        """ "If you control 3 or more" counts the kind that was named last."""
        if not self._last_noun or (
            not self.following.startswith((",", ".", "then")) and self.following
        ):
            raise self.misread("this does not say which kind of card")
        return self.has_cards(player, have, self.pick(self.how_much(bound), self._last_noun))

    def _held(self, player: n.Player, have: str, held: n.Filter) -> n.Filter:
        if held.whose not in (None, player, n.Who("they")) and not (
            held.zones and held.whose == YOU
        ):
            raise self.refuse("unclear", "this names two different players for the same cards")
        if have == "have in hand" and not held.zones:
            return held.but(whose=None, zones=("hand",))
        if (
            "have" in have
            and held.but(whose=None, other=False) == n.Filter()
            and "field" not in self.typed
        ):
            raise self.refuse(
                "ambiguous",
                "these could be cards in the hand, or cards on the field",
                'say "have … in your hand" or "control …"',
            )
        return held.but(whose=None)

    def _counted(self, cards: n.Pick) -> n.Bound:
        if cards.target or cards.how not in ("bare", "all", "chosen", "bounded", "up to"):
            raise self.misread("these cards cannot be counted")
        if cards.how == "chosen" and cards.count:
            return n.Bound("==", cards.count).but(typed_as="plain")
        op = "<=" if cards.how == "up to" else cards.by or ">="
        return n.Bound(cast(n.Op, op), cards.count or ONE)

    def has_more(
        self, player: n.Player, have: str, op: str, what: Any, rival: n.Player
    ) -> n.Condition:
        if not isinstance(what, str) and any(part.kind == "or more" for part in what):
            raise self.misread("I can't tell what is being counted")
        counted = (
            str(what) if isinstance(what, str) else self._held(player, have, self._filter(what))
        )
        return _unless(
            have.startswith("not"),
            n.Holding(player, cast(n.Op, str(op)), rival, cast(Any, counted)),
        )

    def there_is(self, word: str, cards: n.Cards) -> n.Condition:
        if not isinstance(cards, n.Pick):
            raise self.misread("I can't tell what is being counted")
        return _unless(word == "no", self._exists(cards.filter, at_least(self._counted(cards))))

    def _exists(self, described: n.Filter, bound: n.Bound) -> n.Condition:
        if described.whose in (None, n.Who("enemy")):
            return n.Compare(n.Count(described), bound)
        return n.Holding(described.whose, bound.op, bound.amount, described.but(whose=None))

    def pile_has(self, pile: n.Cards, cards: n.Cards) -> n.Condition:
        if not isinstance(cards, n.Pick) or cards.filter.whose or cards.filter.zones:
            raise self.misread("I can't tell what is being counted")
        place = self._whole_pile(pile)
        described = cards.filter.but(whose=place.whose, zones=place.zones)
        return self._exists(described, at_least(self._counted(cards)))

    def is_empty(self, pile: n.Cards, word: str) -> n.Condition:
        bound = n.Bound("==", ZERO) if word == "yes" else n.Bound(">=", ONE)
        return self._exists(self._whole_pile(pile), bound)

    def _whole_pile(self, pile: n.Cards) -> n.Filter:
        if not (isinstance(pile, n.Pick) and pile.how == "all") or pile.filter.types:
            raise self.misread("only a pile holds cards")
        return pile.filter

    def card_has(self, cards: n.Cards, word: str, part: Part | list[Part]) -> n.Condition:
        return self.is_described(cards, word, part)

    def is_a(self, cards: n.Cards, word: str, other: n.Cards) -> n.Condition:
        match other:
            case n.Pick("bare" | "all" | "chosen", None | n.Number(1), described, target=False):
                return self._is(cards, word, described)
        raise self.misread("I can't tell what the card should be")

    def is_described(self, cards: n.Cards, word: str, *each: Part | list[Part]) -> n.Condition:
        parts = self.described(*each)
        if any(part.kind not in ("quality", "test", "whose") for part in parts):
            raise self.misread("I can't tell what the card should be")
        return self._is(cards, word, self._filter(parts))

    def is_in(self, cards: n.Cards, word: str, pile: Pile) -> n.Condition:
        place = self._filter([self.in_pile(pile)])
        return self._is(cards, word, place.but(zones=place.zones or ("field",)))

    def is_in_play(self, cards: n.Cards, word: str) -> n.Condition:
        return self.is_in(cards, word, Pile("", ("field",)))

    def killed(self) -> n.Condition:
        return self.gone(n.That().but(span=self.span), "yes")

    def stance(self, word: str) -> n.Condition:
        fighting = n.Filter(qualities=(n.Quality(cast(Any, str(word))),))
        return n.Is(n.This(), fighting).but(typed_as="stance")

    def stance_at(self, word: str, cards: n.Cards) -> n.Condition:
        other = n.Fighter("defender" if word == "attacking" else "attacker")
        both = self.stance(word).but(typed_as=""), self.is_a(other, "yes", cards)
        return n.Joined("and", both).but(typed_as="stance")

    def gone(self, cards: n.Cards, word: str) -> n.Condition:
        if not isinstance(cards, n.It | n.That | n.Fighter) or self.following[:9] == "this turn":
            raise self.misread("only a card named before can have been destroyed")
        return _unless(word == "yes", n.Is(cards, n.Filter(zones=("field",))))

    def _is(self, cards: n.Cards, word: str, wanted: n.Filter) -> n.Condition:
        if cards == n.Pick("bare", None, n.Filter(name=self.speaker.name)):
            cards = n.This()
        if isinstance(cards, n.Pick) and not cards.target and cards.how not in ("top", "bottom"):
            if word == "no" or cards.how == "all":
                raise self.refuse(
                    "ambiguous",
                    "this could be about some of these cards, or all",
                    'say "if there are no …"',
                )
            return self._exists(self.merged(cards.filter, wanted), at_least(self._counted(cards)))
        if len(wanted.tests) == 1 and wanted == n.Filter(tests=wanted.tests):
            test = wanted.tests[0]
            measured: n.Amount = (
                n.StatOf(cards, test.stat)
                if isinstance(test, n.StatTest)
                else n.Counters(test.counter, cards)
            )
            return _unless(word == "no", n.Compare(measured.but(span=self.span), test.bound))
        return _unless(word == "no", n.Is(cards, wanted))

    def merged(self, first: n.Filter, second: n.Filter) -> n.Filter:
        changes = {}
        for name, mine, theirs in zip(first.fields, first.values(), second.values(), strict=True):
            if mine and theirs and name not in ("tests", "qualities"):
                raise self.refuse("unclear", "no card can fit all of this description")
            changes[name] = mine + theirs if isinstance(mine, tuple) else mine or theirs
        changes["qualities"] = tuple(sorted(set(changes["qualities"]), key=n.Quality.values))
        changes["zones"] = () if changes["zones"] == ("field",) else changes["zones"]
        return first.but(**changes)

    def compare(self, amount: n.Amount, word: str, bound: n.Bound) -> n.Condition:
        if bound.typed_as == "article":
            raise self.misread("a number is missing here")
        if isinstance(amount, n.Balance):
            other = bound.amount
            than = (
                other.player
                if isinstance(other, n.Balance) and other.pool == amount.pool
                else other
            )
            if is_player(than) and bound.op in (">=", "<="):
                than = other
            return _unless(word == "no", n.Holding(amount.player, bound.op, than, amount.pool))
        if isinstance(amount, n.Count):
            return _unless(word == "no", self._exists(amount.filter, bound))
        return _unless(word == "no", n.Compare(amount, bound))

    def parity(self, amount: n.Amount, word: str, parity: str) -> n.Condition:
        return n.Parity(amount, (parity == "even") == (word == "yes"))

    def faces(self, first: n.Bound | Token, last: Token | None = None) -> list[n.Bound]:
        if isinstance(first, n.Bound):
            return [first]
        low, high = n.Bound(">=", self.number(first)), n.Bound("<=", self.number(last or first))
        return [high] if low.amount == ONE else [low, high]

    def rolled(self, faces: list[n.Bound] | Token) -> n.Condition:
        roll = n.ThatMuch("roll").but(span=self.span)
        if isinstance(faces, str):
            return self.parity(roll, "yes", faces)
        tests = tuple(self.compare(roll, "yes", bound) for bound in faces)
        return tests[0] if len(tests) == 1 else n.Joined("and", tests)

    def coin(self, side: str) -> n.Coin:
        return n.Coin(cast(Any, str(side)))

    def did(self, word: str) -> n.Condition:
        return _unless(word != "yes", n.Did().but(span=self.span, typed_as=str(word)))

    def turn_of(self, whose: str) -> n.TurnOf:
        return n.TurnOf(self.who(whose))

    def is_alone(self, parts: list[Part]) -> n.Condition:
        described = self._filter([*parts, Part("other")])
        is_yours = "your only" in self.typed.casefold() or described.whose == YOU
        others = described.but(whose=YOU) if is_yours else described
        return self._exists(others, n.Bound("==", ZERO)).but(typed_as="alone")

    def not_happened(self, subject: n.Subject, happening: n.Event, _: str = "") -> n.Condition:
        return n.Not(n.Happened(self.event(subject, happening)))

    def happened(self, event: n.Event, _: str) -> n.Happened:
        if not self.is_past(event) and self.following.startswith(","):
            raise self.misread("this is still to happen")
        if event.passive and event.verb == "attack" and not self._has_word(*_AUXILIARIES):
            raise self.misread("this is about the attacker")
        return n.Happened(event)

    def is_past(self, event: n.Event) -> bool:
        """ "If it was destroyed this turn" looks back, and "if it is" looks ahead."""
        return bool(_PAST.search(self.line[event.span[0] : event.span[1]]))


def needs_a_player(event: n.Event) -> bool:
    """Whether no card could be its subject."""
    return event.verb in (
        ("gain points", "lose points", "lose shield") if event.passive else _DONE_BY_PLAYERS
    )


def negated(condition: n.Condition) -> n.Condition:
    match condition:
        case n.Not(inner):
            return inner
        case n.Holding(n.Who("you" | "opponent"), ">=" | "==", n.Number(value), n.Filter()) if (
            value == (condition.op == ">=")
        ):
            return condition.but(op="==" if value else ">=", than=n.Number(1 - value))
        case n.Coin(side):
            return condition.but(side="tails" if side == "heads" else "heads")
        case n.Parity(_, even):
            return condition.but(even=not even)
    return n.Not(condition)


def _unless(negate: bool, condition: n.Condition) -> n.Condition:
    return negated(condition) if negate else condition
