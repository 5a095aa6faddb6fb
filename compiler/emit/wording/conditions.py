"""The words for events and conditions."""

from typing import Literal, assert_never

from cardc.compiler.emit.wording.nouns import ONE, THEY, YOU, Nouns, counter_word, quoted, spaced
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Spelling
from cardc.grammar.lexicon.words import with_ed, with_s
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import actor_of

Tense = Literal["present", "past", "not", "would"]

_PARTICIPLES = {
    "attack": "attacked",
    "combine": "combined",
    "damage": "dealt damage",
    "defend": "defended against",
    "destroy": "destroyed",
    "destroy player": "destroyed",
    "discard": "discarded",
    "draw": "drawn",
    "heal": "healed",
    "play": "played",
    "sacrifice": "sacrificed",
    "summon": "summoned",
}
_IRREGULAR_PAST = {"deal": "dealt", "draw": "drew", "leave": "left", "lose": "lost", "win": "won"}
_TURNS = {
    "opponent's": "your opponent's",
    "opponent's next": "your opponent's next",
    "next": "the next",
}
_NONE = n.Bound("==", n.Number(0))


def conjugated(verb: str, plural: bool) -> str:
    """A verb, and any words after it, to agree with its subject."""
    first, _, rest = verb.partition(" ")
    if first == "be":
        return spaced("are" if plural else "is", rest)
    if plural or first in ("can", "cannot", "may", "must"):
        return verb
    return spaced("has" if first == "have" else with_s(first), rest)


def _is_many(event: n.Event, party: n.Subject) -> bool:
    sufferer = event.subject if event.passive else event.object
    return event.together and party is sufferer and isinstance(party, n.Pick)


class Conditions(Nouns):
    def moment(self, moment: n.Moment) -> str:
        if moment.skips:
            return f"at the start of your turn in {moment.skips + 1} turns"
        if moment.period != "turn":
            kind, _, name = moment.period.partition(" ")
            which = "the" if kind == "game" else moment.turn
            return spaced(f"at the {moment.edge} of", which, name, kind)
        if moment.whose:
            return f"at the {moment.edge} of {self.possessive(moment.whose)} turn"
        if moment.turn == "opponent's" and not self.dialect.two_players:
            return f"at the {moment.edge} of each opponent's turn"
        return f"at the {moment.edge} of {_TURNS.get(moment.turn, moment.turn)} turn"

    def event(self, event: n.Event, tense: Tense = "present") -> str:
        if event.verb == "lose shield" and event.object and isinstance(event.subject, n.Who):
            whose = None if event.subject.kind == "a player" else event.subject
            shield = n.Pick(
                "chosen", ONE, n.Filter(whose=whose, zones=(self.dialect.shields or "",))
            )
            event = n.Event(event.object, "destroy", False, shield, event.cause)
        if event.verb == "bury" and isinstance(cards := event.subject, n.Pick):
            holder = cards.filter.whose
            owner = n.Who("an opponent") if holder == n.Who("enemy") else holder
            event = event.but(subject=cards.but(filter=cards.filter.but(whose=None)))
            verb = f"be put into {self.pile(owner, ('discard',))}"
        else:
            verb = self._happening(event)
        plural = event.subject == YOU or _is_many(event, event.subject)
        first, _, rest = verb.partition(" ")
        if tense == "would":
            verb = f"would {verb}"
        elif tense == "not":
            verb = f"was not {rest}" if first == "be" else f"did not {verb}"
        elif tense == "past":
            usual = "were" if plural else "was"
            regular = with_ed(first)
            verb = spaced(usual if first == "be" else _IRREGULAR_PAST.get(first, regular), rest)
        else:
            verb = conjugated(verb, plural)
        cause = {"battle": "in battle", "effect": "by an effect", None: ""}[event.cause]
        return spaced(self._party(event.subject, event), verb, cause)

    def _party(self, party: n.Subject, event: n.Event | None = None) -> str:
        if event and _is_many(event, party):
            return f"one or more {self.described(party.filter, True)}"  # type: ignore[union-attr]
        if isinstance(party, n.Both):
            return " or ".join(map(self._party, party.members))
        return self.subject(party)

    def _happening(self, event: n.Event) -> str:
        other = self._party(event.object, event) if event.object else ""
        kind, _, name = event.verb.partition(" ")
        if kind in ("track", "untrack"):
            return (
                f"{'gain' if kind == 'track' else 'lose'} {self.pool_word(f'track {name}').plural}"
            )
        if kind in ("state", "unstate"):
            state, is_set = self.dialect.states[name], kind == "state"
            if event.passive and not other:
                return f"become {state.spelling.singular if is_set else state.opposite}"
            kind, name = "verb", state.verb if is_set else state.undo
        if kind == "undergo":
            return spaced(name, other and f"by {other}")
        if kind in ("verb", "move"):
            passive = spaced(f"be {with_ed(name)}", other and f"by {other}")
            return passive if event.passive else spaced(name, other)
        if event.verb == "run out":
            return f"must draw from an empty {self.dialect.zones['deck'].singular}"
        if not event.passive:
            if event.verb in ("damage", "defend"):
                verb, link = (
                    ("deal damage", "to") if event.verb == "damage" else ("defend", "against")
                )
                return spaced(verb, other and f"{link} {other}")
            if event.verb == "win battle":
                return spaced("win a battle", other and f"against {other}")
            return spaced(event.verb.removesuffix(" player"), other)
        points = self.pool_word("points").plural
        verb = {
            "leave": f"leave {self.pile(None, ('field',))}",
            "gain points": f"gain {points}",
            "lose points": f"lose {points}",
            "lose game": "lose the game",
            "lose shield": f"lose {self.measure(ONE, self.shield_word(), True)}",
        }.get(event.verb) or f"be {_PARTICIPLES[event.verb]}"
        return spaced(verb, other and f"by {other}")

    def shield_word(self) -> Spelling:
        return self.dialect.zone_cards.get(self.dialect.shields or "", Spelling("card", "cards"))

    def guard(self, condition: n.Condition, word: str = "if") -> str:
        """The condition with its "if", or its "unless"."""
        if isinstance(condition, n.Not) and isinstance(condition.condition, n.Joined | n.TurnOf):
            return f"unless {self.condition(condition.condition)}"
        return f"{word} {self.condition(condition)}"

    def condition(self, condition: n.Condition, negated: bool = False) -> str:
        no = " not" * negated
        match condition:
            case n.Not(inner):
                return self.condition(inner, not negated)
            case n.Joined(
                "and", (n.Compare(roll, n.Bound(">=", low)), n.Compare(same, n.Bound("<=", high)))
            ) if isinstance(roll, n.ThatMuch) and roll == same and self.verb_behind(roll) == "roll":
                return f"you roll {self.amount(low)}-{self.amount(high)}"
            case n.Joined(logic, parts):
                return f" {logic} ".join(map(self.condition, parts))
            case n.Compare(n.Count(described), bound):
                many = self.so_many(bound, self._kind(described))
                verb = "is" if bound.amount == ONE and " or " not in many[:12] else "are"
                return f"there {verb}{no} {many}"
            case n.Compare(n.Counters(name, cards), bound):
                return self._has(cards, "have", negated, self.so_many(bound, counter_word(name)))
            case n.Compare(amount, bound):
                return f"{self.amount(amount)} is{no} {self.bound(bound)}"
            case n.Holding():
                return self._holding(condition, negated)
            case n.Is(cards) if condition.note == Note.FATE:
                was = "were" if self.is_plural(cards) else "was"
                fate = f"{was} destroyed this way" if negated else "survived"
                return f"{self.subject(cards, True)} {fate}"
            case n.Is(cards, described):
                return self._is(cards, described, negated)
            case n.Parity(amount, even):
                return f"{self.amount(amount)} is {'even' if even != negated else 'odd'}"
            case n.Coin(side):
                return side
            case n.Did():
                doer = self.references.to(condition)[0]
                if isinstance(doer, n.Cost):
                    doer = doer.costs[0]
                mine = isinstance(doer, n.Effect) and actor_of(doer) in (None, YOU)
                return f"{'you' if mine else 'they'} do{no}"
            case n.TurnOf(player):
                return "it is your turn" if player == YOU else "it is not your turn"
            case n.Happened(event):
                return f"{self.event(event, 'not' if negated else 'past')} this turn"
            case _:
                assert_never(condition)

    def _kind(self, described: n.Filter) -> Spelling:
        return Spelling(self.described(described, False), self.described(described, True))

    def _has(self, owner: n.Subject, verb: str, negated: bool, rest: str) -> str:
        phrase = conjugated(f"do not {verb}" if negated else verb, self.is_plural(owner))
        return f"{self.subject(owner, True)} {phrase} {rest}"

    def _holding(self, holding: n.Holding, negated: bool) -> str:
        player, op, than, what = holding.player, holding.op, holding.than, holding.what
        verb = "have"
        if isinstance(what, str) and what.startswith("state "):
            is_so = conjugated("be", self.is_plural(player)) + " not" * (negated != (op == "=="))
            return f"{self.subject(player, True)} {is_so} {self.pool_word(what).singular}"
        if (
            isinstance(what, str)
            and (track := self.dialect.tracks.get(what))
            and (track.shared or track.holds)
        ):
            other = n.Balance(than, what) if isinstance(than, n.Who | n.Holder) else than
            return self.condition(n.Compare(n.Balance(player, what), n.Bound(op, other)), negated)
        if isinstance(what, str):
            word = self.pool_word(what)
        elif what.zones == (self.dialect.shields,):
            word = self._kind(what)
        elif what.zones:
            own = None if self.dialect.shared_zones.issuperset(what.zones) else player
            word = self._kind(what.but(whose=own and (YOU if own == YOU else THEY)))
        else:
            verb, word = "control", self._kind(what)
        if isinstance(than, n.Who | n.Holder):
            fewer = "less" if word.singular == word.plural else "fewer"
            more = {">": "more", "<": fewer}.get(op, "as many")
            rival = f"{'as' if op == '==' else 'than'} {self.player(than)}"
            return self._has(player, verb, negated, f"{more} {word.plural} {rival}")
        bound = n.Bound(op, than)
        if isinstance(what, str):
            if not isinstance(than, n.Number | n.Parameter):
                balance = self.amount(n.Balance(player, what))
                is_so = conjugated("be", word.singular != word.plural) + " not" * negated
                return f"{balance} {is_so} {self.bound(bound)}"
            if bound == n.Bound(">=", ONE):
                return self._has(player, verb, negated, f"1 or more {word.plural}")
        elif what.name and what == n.Filter(name=what.name) and bound == n.Bound(">=", ONE):
            return self._has(player, verb, negated, quoted(what.name))
        elif what == n.Filter(zones=("hand",)) and bound == _NONE and not negated:
            return f"{self.pile(player, what.zones)} is empty"
        return self._has(player, verb, negated, self.so_many(bound, word))

    def _is(self, cards: n.Cards, described: n.Filter, negated: bool) -> str:
        if described.whose and described == n.Filter(whose=described.whose):
            return self._has(described.whose, "control", negated, self.cards(cards))
        kinds = {quality.kind == "keyword" for quality in described.qualities}
        after_noun = any(quality.kind in ("owned", "word") for quality in described.qualities)
        only_qualities = described == n.Filter(qualities=described.qualities)
        if only_qualities and kinds == {True} and not described.qualities[0].negated:
            return self._has(cards, "have", negated, described.qualities[0].name)
        if described.zones and described == n.Filter(whose=described.whose, zones=described.zones):
            inside = "on" if described.zones == ("field",) else "in"
            rest = f"{inside} {self.pile(described.whose, described.zones)}"
        elif only_qualities and kinds == {False} and not after_noun:
            rest = " ".join(map(self.quality, described.qualities))
        else:
            rest = self.pick(n.Pick("chosen", ONE, described), described)
        verb = conjugated("be", self.is_plural(cards)) + " not" * negated
        return f"{self.subject(cards, True)} {verb} {rest}"
