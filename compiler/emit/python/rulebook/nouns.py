"""Python for a game's own nouns: tracks, states, words, seats, and what has been given a name."""

from cardc.compiler.emit.python.effects import Effects
from cardc.compiler.emit.python.layout import around, call, literal
from cardc.compiler.emit.python.selections import PLAIN, NotYetKnown, Picking, Seats, negation
from cardc.compiler.emit.python.suites import Variable, comprehension
from cardc.compiler.model.rulebook import ANSWERED
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Dialect
from cardc.grammar.tree import Node
from cardc.grammar.tree.shapes import OUTERMOST, THEY, is_outermost

_BESIDE = {
    "next player": "next_after",
    "previous player": "previous_to",
    "left neighbour": "left_of",
    "right neighbour": "right_of",
}
_SURE = ("named", "first player", "neighbours", *_BESIDE)


def track_key(pool: str) -> str:
    return literal(pool.removeprefix("track "))


class Nouns(Effects):
    def __init__(self, ability: n.Ability, dialect: Dialect, can_ask: bool) -> None:
        super().__init__(ability, dialect, can_ask)
        #: What a rulebook has given a name, in this line or above it.
        self.named: dict[str, Variable] = {}
        #: Choices that were made beforehand, in picking a move or in aiming a card.
        self.given: dict[int, str] = {}
        #: Who makes the present instruction's choices.
        self.chooser = "ctx.you"

    def _called(self, name: str) -> Variable:
        if name not in self.named:
            raise NotYetKnown
        self.function.use(self.named[name])
        return self.named[name]

    def _named_cards(self, name: str) -> str:
        if name == ANSWERED and name not in self.named:
            return "ctx.card_list(ctx.event.target)"
        variable = self._called(name)
        return f"[{variable.name}]" if variable.kind == "card" else variable.name

    # Players

    def players(self, player: n.Player, picking: Picking = PLAIN) -> Seats:
        if not isinstance(player, n.Who):
            return super().players(player, picking)
        if id(player) in self.given:
            return Seats(self.bind(player, "players", "players", "seats", self.given[id(player)]))
        if player.kind == "named" and player.name in self.dialect.states:
            has_it = [f"ctx.is_state(seat, {literal(player.name)})"]
            return Seats(comprehension("[", "seat", "seat in ctx.players", has_it, "]"))
        if player.kind == "neighbours":
            return Seats("ctx.neighbours_of(ctx.you)")
        if player.kind == "named":
            variable = self._called(player.name)
            return Seats(variable.name, variable.kind == "seat")
        if player.kind == "first player":
            return Seats("ctx.first_player", True)
        if player.kind in _BESIDE:
            of = self.players(player.of or n.Who("you"))
            beside = f"ctx.{_BESIDE[player.kind]}"
            if of.is_one:
                return Seats(f"{beside}({of.code})", True)
            return Seats(comprehension("[", f"{beside}(seat)", f"seat in {of.code}", [], "]"))
        return super().players(player, picking)

    def _players_meant(self, node: Node) -> Seats:
        is_kept = (id(node), "players") in self.known
        if isinstance(node, n.Who) and node.kind in _SURE and not is_kept:
            return self.players(node)
        return super()._players_meant(node)

    # Cards

    def subjects(self, subject: n.Subject, picking: Picking) -> str:
        if isinstance(subject, n.AnyTarget) and id(subject) in self.given:
            return self.given[id(subject)]
        return super().subjects(subject, picking)

    def cards(self, cards: n.Cards, picking: Picking = PLAIN, acts: bool = False) -> str:
        if isinstance(cards, n.NamedCards):
            return self._named_cards(cards.name)
        if isinstance(cards, n.Host):
            code = call("ctx.linked", self.cards(cards.cards), '"attached"')
        elif id(cards) in self.given:
            code = self.given[id(cards)]
        else:
            return super().cards(cards, picking, acts)
        if id(cards) in self.referred:
            return self.bind(cards, "cards", "chosen", "cards", code)
        return code

    def _cards_meant(self, node: Node, acts: bool) -> str:
        if isinstance(node, n.NamedCards) and (id(node), "cards") not in self.known:
            return self._named_cards(node.name)
        return super()._cards_meant(node, acts)

    def candidates(self, pick: n.Pick, picking: Picking, besides: list[str] | None = None) -> str:
        code = super().candidates(pick, picking, besides)
        for quality in pick.filter.qualities:
            if quality.kind in OUTERMOST:
                order = "[::-1]" if quality.kind in ("newest", "rightmost") else ""
                first = "leftmost" if quality.kind.endswith("most") else "oldest"
                count = self.amount(pick.count or n.Number(1))
                code = around("", call(f"ctx.{first}_first", code), f"{order}[:{count}]")
        return code

    def fitting(
        self,
        described: n.Filter,
        picking: Picking = PLAIN,
        more: list[str] | None = None,
        searches: bool = False,
        seats: str | None = None,
    ) -> str:
        if not described.owner:
            return super().fitting(described, picking, more, searches, seats)
        # In "each player with 3 cards they own", it is the one who is being asked about.
        is_asked = seats and described.owner == THEY
        owner = Seats(seats or "", True) if is_asked else self.watched(described.owner)
        plain, more = described.but(owner=None), more or []
        if described.anywhere:
            return self._narrowed(f"ctx.owned({owner.code})", self.tests(plain) + more)
        return super().fitting(plain, picking, [self._owned_by(owner), *more], searches, seats)

    def _owned_by(self, seats: Seats) -> str:
        if self.dialect.phases:
            # This leaves out the cards of a market, which are nobody's.
            return f"card in ctx.owned({seats.code})"
        return f"ctx.owners([card])[0] {'==' if seats.is_one else 'in'} {seats.code}"

    def tests(self, described: n.Filter, remembered: bool = False) -> list[str]:
        own = [each for each in described.qualities if each.kind in ("state", *OUTERMOST)]
        others = tuple(each for each in described.qualities if each not in own)
        printed = [each for each in described.tests if getattr(each, "printed", False)]
        rest = tuple(each for each in described.tests if each not in printed)
        found = super().tests(described.but(qualities=others, tests=rest), remembered)
        for test in printed:
            assert isinstance(test, n.StatTest)
            value, limit = (
                f"ctx.printed([card], {literal(test.stat)})",
                self.amount(test.bound.amount),
            )
            found += [
                f"ctx.has_stat(card, {literal(test.stat)})",
                f"{value} {test.bound.op} {limit}",
            ]
        for each in rest:
            if isinstance(each, n.StatTest) and (like := self._same_as(each.stat, each.bound)):
                model = self.cards(like)
                if "for card in" not in model:
                    found.append(f"ctx.is_same([card], {model}, {literal(each.stat)})")
        for quality in own:
            is_so = f"ctx.is_state(card, {literal(quality.name)})"
            found += [negation(is_so) if quality.negated else is_so] * (quality.kind == "state")
        if described.owner:
            found.append(self._owned_by(self.watched(described.owner)))
        if described.attached:
            hosts = self.cards(described.attached)
            attached = call("ctx.linking", hosts, '"attached"')
            found.append(f"card in {self.function.assign('attached', 'cards', attached).name}")
        return found

    # Amounts

    def amount(self, amount: n.Amount) -> str:
        match amount:
            case n.Parameter(name) if name:
                return self._called(name).name
            case n.Balance(player, pool, place) if pool in self.dialect.tracks:
                whose = None if self.dialect.tracks[pool].shared else self.players(player).code
                if isinstance(place, n.Value) and place.how == "each":
                    return self._track(pool, whose, None)
                return self._track(pool, whose, self.amount(place) if place else None)
            case n.StatOf(n.Pick(filter=n.Filter(anywhere=True)) as cards, stat, False):
                return call("ctx.stat", self.cards(cards), literal(stat), remembered="False")
            case n.Product(left, right, True):
                return call("ctx.quotient", self.amount(left), self.amount(right))
            case n.Product(left, right):
                return self.product(self.amount(left), self.amount(right))
            case n.Capped(inner, most, is_higher):
                return call("max" if is_higher else "min", self.amount(inner), self.amount(most))
            case n.Word(stat, word):
                return str(self.dialect.scales[stat].words.index(word) + 1)
            case n.Value():
                return self._value(amount)
            case n.Following(track):
                now, wraps = self.amount(track), self.dialect.tracks[track.pool].wraps
                return (
                    f"({now} + 1 if {now} < {wraps[1]} else {wraps[0]})" if wraps else f"{now} + 1"
                )
            case n.Distinct(stat, described):
                item = f"ctx.value(card, {literal(stat)})" if stat else "card.name"
                has = [f"ctx.has_stat(card, {literal(stat)})"] if stat else []
                return comprehension("len({", item, f"card in {self.fitting(described)}", has, "})")
            case n.Extreme(how, pool):
                best = "max(" if how == "highest" else "min("
                return comprehension(
                    best, self.balance("seat", pool), "seat in ctx.players", [], ")"
                )
            case n.Lookup(numbers, index):
                return (
                    f"{literal((0, *numbers))}[max(0, min({self.amount(index)}, {len(numbers)}))]"
                )
            case n.Tally("attack damage", who):
                return call("ctx.attack_damage", *[self.players(who).code] if who else [])
            case n.Tally(_, who) if who:
                return call("len", self.players(who).listed)
            case n.Tally(of):
                return "len(ctx.players)" if of == "players" else "ctx.round"
        return super().amount(amount)

    def _same_as(self, stat: str, bound: n.Bound) -> n.Cards | None:
        """The card whose stat this must equal, where a card that lacks the stat equals none."""
        match bound:
            case n.Bound("==", n.StatOf(cards, other) as amount) if other == stat:
                is_asked = isinstance(cards, n.Pick) and cards.how in ("chosen", "random")
                return cards if self.dialect.phases and not (amount.printed or is_asked) else None
        return None

    def condition(self, condition: n.Condition, negated: bool = False) -> str:
        match condition:
            case n.Compare(n.StatOf(cards, stat), bound) if others := self._same_as(stat, bound):
                test = call("ctx.is_same", self.cards(cards), self.cards(others), literal(stat))
                return negation(test) if negated else test
            case n.Compare(n.Balance(place=n.Value("chosen") as place)):
                self.given[id(place)] = "place"
                test = super().condition(condition)
                found = comprehension("any(", test, f"place in {self.values(place)}", [], ")")
                return negation(found) if negated else found
            case n.Is(cards, described) if is_outermost(described):
                subject, pick = self.cards(cards), n.Pick("chosen", n.Number(1), described)
                found = comprehension(
                    "any(", f"card in {subject}", f"card in {self.candidates(pick, PLAIN)}", [], ")"
                )
                return negation(found) if negated else found
        return super().condition(condition, negated)

    def balance(self, seats: str, pool: n.Pool) -> str:
        kind, _, name = pool.partition(" ")
        if kind == "state":
            return f"ctx.is_state({seats}, {literal(name)})"
        if kind == "stat":
            return call("ctx.stat", f"ctx.owned({seats})", literal(name), remembered="False")
        if pool not in self.dialect.tracks:
            return super().balance(seats, pool)
        return self._track(pool, None if self.dialect.tracks[pool].shared else seats, None)

    def _track(self, pool: str, seats: str | None, place: str | None) -> str:
        """With no place, a track that has several is their total."""
        whose = [seats] if seats and seats != "ctx.you" else []
        return call("ctx.track", track_key(pool), *whose, place=place)

    def values(self, value: n.Value) -> str:
        """Those among which it is chosen."""
        if value.stat:
            code = f"range(1, {self.dialect.scales[value.stat].size + 1})"
        else:
            assert value.low and value.high
            code = call("ctx.numbers", self.amount(value.low), self.amount(value.high))
        if value.beside:
            now = self.amount(value.beside)
            near = [f"value != {now}" if value.apart else f"abs(value - ({now})) == 1"]
            code = comprehension("[", "value", f"value in {code}", near, "]")
        if isinstance(value.by, str):
            whose = None if self.dialect.tracks[value.by].shared else "ctx.you"
            measure = self._track(value.by, whose, "value")
        elif value.by:
            there = [f"ctx.value(card, {literal(value.stat)}) == value"]
            measure = call("len", self.fitting(value.by, more=there))
        else:
            return code
        return call(
            "ctx.best", f"list({code})", f"lambda value: {'-' * (value.how == 'lowest')}{measure}"
        )

    def _value(self, value: n.Value) -> str:
        if id(value) in self.given:
            return self.given[id(value)]
        options = self.values(value)
        if value.first or not self.can_ask:
            code = call("min", options, default="0")
        elif value.how == "random":
            code = f"sum({call('ctx.at_random', f'list({options})')})"
        else:
            word = self.dialect.stats[value.stat].singular if value.stat else "number"
            offered = call("dict", self.worded(value, options))
            code = call("ctx.choose_value", self.chooser, offered, literal(word))
        self.given[id(value)] = name = self.function.assign(
            value.stat or "number", "number", code
        ).name
        return name

    def worded(self, value: n.Value, options: str) -> str:
        return call("ctx.worded", options, *[literal(value.stat)] * bool(value.stat))
