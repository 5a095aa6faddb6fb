"""Checks of meaning: whether an ability that reads well makes sense in its game, on its card."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from cardc.compiler.check.doubts import doubts_about
from cardc.compiler.check.futility import Futility
from cardc.compiler.check.standard_turn import is_of_standard_turn
from cardc.compiler.diagnostics.hints import listing
from cardc.compiler.diagnostics.spelling import Speller, closest
from cardc.compiler.games.model import SLOT
from cardc.compiler.model import CardSet
from cardc.compiler.model.held import can_be_carried
from cardc.compiler.model.keywords import expanded, on_card
from cardc.grammar import nodes as n
from cardc.grammar.errors import ReadingError
from cardc.grammar.reader import Lexicon
from cardc.grammar.resolve.pronouns import references_of
from cardc.grammar.resolve.pronouns.scope import EventPart
from cardc.grammar.tree import NOWHERE, Node, Span, contains, walk
from cardc.grammar.tree.shapes import HELD, chosen_in, members_of

_REPLACEABLE = ("damage", "destroy", "discard", "draw", "gain points", "lose game", "lose points")
#: The zone that an event's card is sure to come from.
_ORIGINS = {"discard": ("hand",), "draw": ("deck",), "play": ("hand",)}
_NUMBERS_OF_CARDS = ("attacks", "play toll", "price")
_NUMBERS_OF_PLAYERS = ("attacked cost", "attackers", "draws", "plays", "uses", "worth")


class Owner(NamedTuple):
    """The card that a line is on. A keyword and a house rule have no name and no type."""

    name: str
    type: str | None
    #: The fields that it has, its stats among them.
    fields: frozenset[str]
    lexicon: Lexicon


class CardTypes(dict[str, str | None]):
    """The type of each of a set's cards, by name."""

    @cached_property
    def speller(self) -> Speller:
        return Speller(self)


class Meaning:
    def __init__(self, card_set: CardSet, types: CardTypes, owner: Owner, text: str) -> None:
        self._set, self._types, self._owner, self._text = card_set, types, owner, text
        self._game, self._rules = card_set.game, card_set.game.rules
        self._dialect = owner.lexicon.dialect
        self._span: Span = NOWHERE

    def check(self, ability: n.Ability) -> list[ReadingError]:
        """Raises the first error, and otherwise returns the warnings."""
        self._ability = ability
        self._visit(ability, ability.span)
        doubts = Futility(self._game, self._dialect, self._owner.type).of(ability)
        doubts = doubts or list(doubts_about(ability, self._owner.type, self._dialect))[:1]
        if isinstance(ability, n.KeywordUse) and self._owner.type:
            try:
                doubts += [doubt for each in self._defined(ability) for doubt in self.check(each)]
            except ReadingError as error:
                message = f"{ability.name} does not fit this card: {error.message}"
                raise ReadingError(error.code, message, ability.span) from None
            return [ReadingError(d.code, d.message, ability.span, d.hint) for d in doubts]
        return doubts

    def _defined(self, use: n.KeywordUse) -> Iterator[n.Ability]:
        keyword = self._set.keywords[use.name]
        stays = self._owner.type in self._dialect.staying_types
        for line in () if keyword.broken else keyword.lines:
            for ability in expanded(line.abilities, use, self._dialect):
                if isinstance(ability, n.Bare) and stays and not self._dialect.default_label:
                    raise ReadingError("unclear", "it does not say when it happens")
                yield on_card(ability, stays, self._dialect)

    def _visit(self, node: Node, outer: Span) -> None:
        span = outer if node.span == NOWHERE else node.span
        # A keyword is lost by its name alone.
        for child in node.children()[: 1 if isinstance(node, n.Grant) and node.loses else None]:
            self._visit(child, span)
        self._span = span
        self._check(node)

    def _error(self, code: str, message: str, hint: str = "") -> ReadingError:
        return ReadingError(code, message, self._span, hint)

    def _needs(self, fact: object, message: str, hint: str = "") -> None:
        if not fact:
            raise self._error("no-such-rule", message, hint)

    def _check(self, node: Node) -> None:
        battle, payment = self._rules.battle, self._rules.payment
        if self._dialect.phases and is_of_standard_turn(node):
            message = "this is a rule of the standard turn, and this game has its own phases"
            hint = 'write it as a step of a phase, or use a track or a state and an "only if"'
            raise self._error("no-such-rule", message, hint)
        match node:
            case n.Filter(name=name, tests=tests):
                self._card_named(name)
                for test in tests:
                    if isinstance(test, n.StatTest):
                        self._has_stat(self._kinds_in(node), test.stat)
            case n.Pick("highest" | "lowest", _, described, _, stat):
                self._has_stat(self._kinds_in(described), stat or "")
            case n.SummonedOnlyBy(names):
                for name in names:
                    self._card_named(name)
            case n.Create(model=str(name), stats=(), zone=zone):
                kind = self._card_named(name)
                self._needs(
                    kind is None or kind in self._dialect.staying_types or zone != "field",
                    f'"{name}" does not stay on the field, so it cannot be a token',
                )
            case (
                n.StatOf(cards, stat)
                | n.ChangeStat(cards=cards, stat=stat)
                | n.ScaleStat(cards=cards, stat=stat)
            ):
                self._cards_have(cards, stat)
                self._on_field(node, cards)
            case n.Damage(to=to) | n.Prevent(to=to):
                self._can_be_hurt(to)
            case n.Heal(cards) | n.Act(verb="fight", cards=cards):
                self._can_be_hurt(cards)
            case (
                n.Act(verb="destroy" | "combine", cards=cards)
                | n.ChangeCounters(cards=cards)
                | n.Grant(cards=cards)
                | n.Use(cards=cards, trigger="")
                | n.Transform(cards=cards)
            ):
                self._on_field(node, cards)
            case n.Balance(pool=pool) | n.Holding(what=str(pool)) | n.Having(what=str(pool)):
                self._has_pool(pool)
            case n.Who("destroyer"):
                can_answer = self._dialect.destroying_types
                self._needs(
                    can_answer and self._owner.type not in self._dialect.staying_types,
                    "only a card that answers your destruction has a destroyer to speak of",
                )
            case n.TakeControl(duration=str(duration)) if duration.startswith("during"):
                raise self._error(
                    "unclear", "control cannot be taken for a later turn only", 'say "until …"'
                )
            case n.Swap(what="points"):
                self._has_pool("points")
            case n.ChangeBalance(_, change, _, pool):
                self._has_pool(pool)
                self._needs(
                    pool != "resource" or payment.block == "pool" or change in ("pay", "lose"),
                    f"{payment.resource} is what the discards are worth, so it cannot be given",
                    f'add to the discards instead: "mill 2" takes 2 from the {self._zone("deck")}',
                )
            case n.Adjust():
                self._adjustable(node)
            case n.Trait(_, "cannot be blocked" | "cannot defend" | "ignores defense"):
                self._needs(
                    battle.block == "defend",
                    "cards do not defend in this game",
                    'a card can "attack directly", or "must be attacked first"',
                )
            case n.Act(verb="redirect"):
                self._needs(battle.block != "defend", "only players are attacked in this game")
            case n.Trait(_, "takes no recoil"):
                self._needs(
                    battle.block in ("trade", "strike"),
                    "an attacker takes no damage in this game",
                    'say "cannot be destroyed in battle"',
                )
            case n.Trait(subject, "is a free play"):
                self._needs(subject == n.This(), "a card can say this only of itself")
            case n.Trait(_, "costs no points"):
                self._needs(
                    battle.fatal_damage_costs_points or battle.block == "compare",
                    "a destroyed card costs no points in this game anyway",
                )
            case n.Trait(_, "cannot be affected", against):
                stays = not against or self._dialect.staying_types.intersection(
                    self._kinds_in(against)
                )
                self._needs(
                    not stays,
                    "a card can be unaffected only by cards that do not stay on the field",
                    'say "cannot be targeted", "cannot be damaged" or "cannot be destroyed"',
                )
            case n.Trait(_, "cannot attack" | "can only attack", n.Filter()) if (
                battle.block == "defend"
            ):
                raise self._error("no-such-rule", "only players are attacked in this game")
            case n.Trait(by=n.Filter() as against):
                self._asks_nothing(against, "such a rule")
            case n.Triggered(n.Event(verb="destroy player")) if (
                self._owner.type in self._dialect.staying_types
            ):
                raise self._error(
                    "no-such-rule",
                    "only a card in the hand can answer a player's destruction",
                    'say "when you lose the game"',
                )
            case n.KeywordUse():
                self._keyword(node)
            case n.Quoted(inside):
                self._quoted(inside.parts)
            case n.Event():
                self._event(node)
            case n.Replacement(event):
                self._needs(
                    event.verb in _REPLACEABLE,
                    "nothing can happen instead of this",
                    "damage, destruction, drawing, discarding, gaining and losing can be replaced",
                )
            case n.Requirement(condition) | n.Activated(only_if=condition) if condition:
                self._asks_nothing(condition, "a requirement")
        if isinstance(node, n.Grant) and not isinstance(
            getattr(node.keyword, "amount", None), n.Number | n.Parameter | None
        ):
            raise self._error("unclear", "a keyword that is given needs a plain number")

    def _zone(self, key: str) -> str:
        return self._dialect.zones[key].singular

    def _asks_nothing(self, node: Node, where: str) -> None:
        for chosen in chosen_in(node):
            is_tie = isinstance(chosen, n.Pick) and chosen.how in ("highest", "lowest")
            if not is_tie and chosen != n.Who("a player"):
                self._span = chosen.span
                raise self._error("unclear", f"nothing can be chosen in {where}")

    def _card_named(self, name: str | None) -> str | None:
        """The type of the card that has this name."""
        if name is None or self._owner.lexicon.knows(name):
            return self._types.get(name or "")
        start = self._text.find(name.replace('"', '""'))
        span = (start, start + len(name) + name.count('"')) if start >= 0 else self._span
        meant = closest(name, self._types.speller)
        hint = (
            f'did you mean "{meant}"?' if meant else "a card can name only the cards of its own set"
        )
        fixes = [meant.replace('"', '""')] if meant and start >= 0 else []
        raise ReadingError(
            "unknown-card", f'there is no card called "{name}"', span, hint, fixes=fixes
        )

    def _kinds_in(self, described: n.Filter) -> list[str]:
        """The types that a description lets through."""
        if kind := self._types.get(described.name or ""):
            return [kind]
        wanted = set(described.types)
        return [
            name for name, kinds in self._dialect.kinds.items() if not wanted or wanted & set(kinds)
        ]

    def _has_stat(self, kinds: list[str], stat: str) -> None:
        if stat == SLOT and self._dialect.slotted_zones:
            return
        types = self._game.types
        if not any(stat in types[kind].stats + types[kind].optional_stats for kind in kinds):
            having = [
                each.term.plural
                for each in types.values()
                if stat in each.stats + each.optional_stats
            ]
            lacking = listing(types[kind].term.plural for kind in kinds)
            word = self._dialect.stats[stat].singular
            raise self._error(
                "no-such-stat",
                f"{lacking} have no {word}",
                (having and f"only {listing(having)} do") or "",
            )

    def _meant(self, cards: Node) -> list[Node]:
        """What a selection comes down to, with its pronouns looked up."""
        if isinstance(cards, n.It | n.That):
            referents = references_of(self._ability, self._dialect.kinds).to(cards)
            return [each for node in referents for each in self._meant(node)]
        if isinstance(cards, EventPart):
            return [cards.about] if isinstance(cards.about, n.Pick) else []
        if isinstance(cards, n.Both):
            return [each for member in cards.members for each in self._meant(member)]
        return [cards]

    def _cards_have(self, cards: Node, stat: str) -> None:
        for each in self._meant(cards):
            if isinstance(each, n.Pick | n.AnyTarget):
                self._has_stat(self._kinds_in(each.filter), stat)
            elif isinstance(each, n.This) and self._owner.type and stat not in self._owner.fields:
                words = self._game.types[self._owner.type]
                if stat not in words.stats:
                    message = f"this card has no {self._dialect.stats[stat].singular}"
                    raise self._error(
                        "no-such-stat", message, "give a number, or say which card is meant"
                    )

    def _on_field(self, effect: Node, cards: Node) -> None:
        is_carried = can_be_carried(effect) and not isinstance(self._ability, n.Standing)
        allowed = HELD if is_carried else frozenset()
        if not isinstance(effect, n.StatOf) and any(
            isinstance(m, n.Pick) and not allowed.issuperset(m.filter.zones)
            for m in members_of(cards)
        ):
            message = f"this can be done only to a card on the {self._zone('field')}"
            raise self._error(
                "no-such-rule", message, 'for other cards, say "discard" or "put … into …"'
            )

    def _can_be_hurt(self, subject: n.Subject) -> None:
        battle = self._rules.battle
        for each in members_of(subject):
            if isinstance(each, n.Who | n.Holder):
                self._needs(
                    self._game.points or battle.shields,
                    "players have nothing to lose to damage in this game",
                )
            else:
                self._needs(
                    battle.health,
                    "cards take no damage in this game",
                    'say "destroy", or lower a stat',
                )
                self._cards_have(each, battle.health or "")
                self._on_field(subject, each)

    def _has_pool(self, pool: str) -> None:
        if pool == "points":
            self._needs(self._game.points, "players have no points in this game")
        elif pool == "pool size":
            self._needs(
                self._rules.payment.block == "pool", "there is no pool that refills in this game"
            )
        elif pool == "resource":
            self._needs(
                self._rules.payment.block in ("pool", "pile"),
                "there is nothing to pay with in this game",
            )

    def _adjustable(self, effect: n.Adjust) -> None:
        battle, payment, number = self._rules.battle, self._rules.payment, effect.number
        facts = {
            "price": (payment.block != "none" or self._dialect.cost, "cards cost nothing"),
            "attack cost": (payment.block in ("pool", "pile"), "attacks cost nothing"),
            "attacked cost": (payment.block in ("pool", "pile"), "attacks cost nothing"),
            "attack toll": (battle.block != "none", "there are no attacks"),
            "worth": (payment.block == "pile", "cards are not paid with"),
            "defend cost": (battle.block == "defend", "nobody pays to defend"),
            "shield strength": (battle.shields, "there are no shields"),
            "pool size": (payment.block == "pool", "there is no pool that refills"),
            "attacks": (battle.block != "none", "there are no attacks"),
            "attackers": (battle.block != "none", "there are no attacks"),
        }
        fact, lack = facts.get(number, (True, ""))
        self._needs(fact, f"{lack} in this game")
        is_player = isinstance(effect.subject, n.Who | n.Holder)
        wrong = _NUMBERS_OF_CARDS if is_player else _NUMBERS_OF_PLAYERS
        self._needs(
            number not in wrong, f"this can be said only of a {'card' if is_player else 'player'}"
        )

    def _quoted(self, abilities: tuple[n.Ability, ...]) -> None:
        anyone = self._owner._replace(name="", type=None)
        for ability in abilities:
            if isinstance(ability, n.PlayCost | n.Requirement | n.SummonedOnlyBy):
                raise self._error("misplaced", "a card on the field has been played already")
            Meaning(self._set, self._types, anyone, self._text).check(ability)

    def _keyword(self, use: n.KeywordUse) -> None:
        takes_number = self._set.keywords[use.name].parameter is not None
        if takes_number and use.amount is None:
            raise self._error(
                "keyword-number", f"{use.name} needs a number", f'say how much: "{use.name} 2"'
            )
        if use.amount is not None and not takes_number:
            raise ReadingError(
                "keyword-number", f"{use.name} takes no number", use.span, fixes=[use.name]
            )
        if use.amount is not None:
            self._asks_nothing(use.amount, "a keyword's number")
            self._needs(
                not contains(use.amount, n.Sum),
                "a keyword's number cannot be a sum",
                "put the sum in its definition",
            )

    def _event(self, event: n.Event) -> None:
        if event.verb in ("gain points", "lose points"):
            self._has_pool("points")
        for party in filter(None, (event.subject, event.object)):
            for each in members_of(party):
                place = each.place if isinstance(each, n.Within) else getattr(each, "filter", None)
                if place and (place.among or place.zones not in ((), _ORIGINS.get(event.verb))):
                    self._span = each.span
                    raise self._error(
                        "unclear",
                        "a trigger cannot tell which pile a card is in, or came from",
                        "leave the pile out",
                    )
                for test in walk(*place.tests) if place else ():
                    if isinstance(test, n.Bound):
                        self._asks_nothing(test, "a trigger")
