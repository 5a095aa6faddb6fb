"""Python for players, selections of cards, and amounts."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple, assert_never

from cardc.compiler.emit.python.layout import around, bracketed, call, literal
from cardc.compiler.emit.python.suites import (
    Function,
    Kind,
    Suite,
    Variable,
    any_of,
    comprehension,
    infix,
    operand,
)
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Dialect
from cardc.grammar.resolve.pronouns import references_of
from cardc.grammar.resolve.pronouns.scope import EventPart, Referents
from cardc.grammar.tree import Node, walk
from cardc.grammar.tree.shapes import ENEMY, RANDOM_PLAYERS, is_mixed, members_of

YOU, ONE = n.Who("you"), n.Number(1)
Role = Literal["cards", "players", "result"]


class Seats(NamedTuple):
    code: str
    #: One seat, and not a list of them.
    is_one: bool = False

    @property
    def listed(self) -> str:
        return f"[{self.code}]" if self.is_one else self.code


class NotYetKnown(Exception):
    """A pronoun is about something that is chosen or done only once the effect runs."""


class Picking(NamedTuple):
    """What the instruction being written asks of a selection."""

    chooser: str = "ctx.you"
    purpose: str = ""
    #: The runtime's method that keeps only the cards to which it can be done.
    eligible: str = ""
    #: Where cards are when their description names no zone.
    zone: str = "field"
    #: What multiplies the number to pick.
    factor: Callable[[], str] | None = None
    #: It can be done to players too, so a word for cards and players means both.
    mixed: bool = False
    #: A rule can be about players too, but only those who are named outright.
    of_rule: bool = False
    #: What `eligible` is given before the cards.
    arguments: tuple[str, ...] = ()
    #: It is about what cards deal, so a card that is being played counts as on the field.
    of_sources: bool = False


PLAIN, COUNTED = Picking(), Picking(purpose="count", mixed=True)
ME = Seats("ctx.you", True)
_PLAYERS = {
    "you": ME,
    "opponent": Seats("ctx.opponent", True),
    "active": Seats("ctx.active", True),
    "attacking": Seats("ctx.active", True),
    "defending": Seats("ctx.attacked_players"),
    "destroyer": Seats("ctx.destroyer"),
    "each opponent": Seats("ctx.opponents"),
    "enemy": Seats("ctx.enemies"),
    "each player": Seats("ctx.players"),
}
_QUALITIES = {
    "attacking": 'card in ctx.fighter("attacker")',
    "combined": "ctx.is_combined(card)",
    "damaged": "ctx.is_damaged(card)",
    "defending": 'card in ctx.fighter("defender")',
    "face down": "ctx.is_face_down(card)",
    "gone": 'not ctx.is_in(card, "field")',
    "token": "card.token",
}
_ARITHMETIC = (" + ", " - ", " * ", " // ", " or ")


def negation(test: str) -> str:
    return around("not ", operand(test, " and ", " or ", " == ", " in ", " is ", " != "))


class Selections:
    """Writes one method of one ability. Choices become statements; the rest, expressions."""

    def __init__(self, ability: n.Ability, dialect: Dialect, can_ask: bool) -> None:
        self.ability = ability
        self.dialect = dialect
        self.references = references_of(ability, dialect.kinds)
        self.referred = self.references.referred_to
        self.function = Function()
        #: Whether the code runs with a `Context`, which can ask players, or only with a `Query`.
        self.can_ask = can_ask
        #: How to get at what each node has named, chosen or come to.
        self.known: dict[tuple[int, Role], Variable] = {}
        #: For each trigger, the body in which `ctx.event` is its event. Innermost last.
        self.triggers: dict[int, Suite] = {id(ability): self.function.body}
        #: The cards chosen or made so far, which "other" leaves out.
        self.chosen: list[tuple[n.Filter, Variable]] = []
        nodes = walk(ability)
        self._says_other = any(isinstance(each, n.Filter) and each.other for each in nodes)
        if self._says_other and isinstance(ability, n.Bare):
            self.referred |= {id(each) for each in nodes if isinstance(each, n.Create)}
        #: The selections that whoever is told to act makes, where that is not you.
        self.chosen_by_others: set[int] = set()

    def _chooser(self, node: Node, picking: Picking) -> str:
        if picking.chooser != ME.code:
            self.chosen_by_others.add(id(node))
        return picking.chooser

    def bind(self, node: Node, role: Role, name: str, kind: Kind, code: str) -> str:
        self.known[id(node), role] = variable = self.function.assign(name, kind, code)
        return variable.name

    @contextmanager
    def standing_for(self, nodes: Referents, role: Role, variable: Variable) -> Iterator[None]:
        """Within a loop, what named several cards or players means the present one."""
        keys = [(id(node), role) for node in nodes]
        before = {key: self.known[key] for key in keys if key in self.known}
        self.known.update(dict.fromkeys(keys, variable))
        yield
        for key in keys:
            del self.known[key]
        self.known.update(before)

    def recalled(self, node: Node, role: Role) -> Variable:
        if (id(node), role) not in self.known:
            raise NotYetKnown
        return self.known[id(node), role]

    def of_event(self, part: EventPart, role: Role, kind: Kind, code: str) -> str:
        """Something about a trigger's event. An effect left for later has to keep it."""
        if part.owner == next(reversed(self.triggers)) and not self._in_kept_rule():
            return code
        if (id(part), role) not in self.known:
            suite = self.triggers[part.owner]
            self.known[id(part), role] = self.function.assign(f"that_{role}", kind, code, suite)
        return self.function.use(self.known[id(part), role])

    def _in_kept_rule(self) -> bool:
        closures = self.function.closures
        return bool(closures) and closures[-1][0] not in self.triggers.values()

    # Players

    def players(self, player: n.Player, picking: Picking = PLAIN) -> Seats:
        if isinstance(player, n.Holder):
            found = Seats(f"ctx.{player.role}s({self.cards(player.cards)})")
        elif player.kind == "they":
            each = [self._players_meant(node) for node in self.references.to(player)]
            return each[0] if len(each) == 1 else Seats(f"({' or '.join(s.listed for s in each)})")
        elif player.having and player.kind.startswith("each"):
            found = Seats(self.possible_players(player))
        elif player.kind in _PLAYERS:
            found = _PLAYERS[player.kind]
            if player.kind != "opponent" or self.dialect.two_players:
                return found
        else:
            found = Seats(self.possible_players(player, picking))
            if self.can_ask:
                chooser = self._chooser(player, picking)
                code = call("ctx.choose", chooser, found.code, purpose=self._purpose(picking))
                code = f"ctx.at_random({found.code})" if player.kind in RANDOM_PLAYERS else code
                return Seats(self.bind(player, "players", "players", "seats", code))
        if id(player) in self.referred and self.can_ask:
            name, kind = ("opponent", "seat") if found.is_one else ("players", "seats")
            return found._replace(code=self.bind(player, "players", name, kind, found.code))  # type: ignore[arg-type]
        return found

    def possible_players(self, player: n.Who, picking: Picking = PLAIN) -> str:
        code = "ctx.opponents" if "opponent" in player.kind else "ctx.players"
        code = "ctx.destroyer" if player.kind == "destroyer" else code
        if player.having:
            code = f"[seat for seat in {code} if {self._has(player.having, code)}]"
        code = f"ctx.targetable_players({code})" if "target" in player.kind else code
        return f"ctx.destroyable({code})" if picking.eligible == "destroyable" else code

    def held(self, seat: str, what: n.Filter | n.Pool) -> str:
        """How many points or cards a player has."""
        if isinstance(what, str):
            return self.balance(seat, what)
        return call("len", self.fitting(what, seats=seat))

    def _has(self, having: n.Having, among: str) -> str:
        own = self.held("seat", having.what)
        if having.op in ("highest", "lowest"):
            if having.alone:
                op = ">" if having.op == "highest" else "<"
                test = f"{own} {op} {self.held('rival', having.what)}"
                return f"all({test} for rival in {among} if rival != seat)"
            best = "max" if having.op == "highest" else "min"
            return f"{own} == {best}({self.held('rival', having.what)} for rival in {among})"
        limit = self.amount(having.than) if having.than else self.held("ctx.you", having.what)
        return f"{own} {having.op} {limit}"

    def _players_meant(self, node: Node) -> Seats:
        if (id(node), "players") in self.known and not isinstance(node, EventPart):
            variable = self.known[id(node), "players"]
            return Seats(self.function.use(variable), variable.kind == "seat")
        if isinstance(node, EventPart) and node.part in ("seat", "victim"):
            return Seats(
                self.of_event(node, "players", "seats", f"ctx.seat_list(ctx.event.{node.part})")
            )
        if isinstance(node, EventPart | n.Pick):
            return Seats(f"ctx.controllers({self._cards_meant(node, False)})")
        if isinstance(node, n.Holder) or (isinstance(node, n.Who) and node.kind in _PLAYERS):
            return self.players(node.but()) if isinstance(node, n.Who) else self._holders(node)
        if isinstance(node, n.Who) and (
            not self.can_ask or node.kind in ("an opponent", "a player")
        ):
            return Seats(self.possible_players(node))
        raise NotYetKnown

    def _holders(self, holder: n.Holder) -> Seats:
        return Seats(f"ctx.{holder.role}s({self.cards(holder.cards)})")

    # Cards

    def subjects(self, subject: n.Subject, picking: Picking) -> str:
        """Cards or players, or both, for an instruction to be carried out on."""
        match subject:
            case n.Who() | n.Holder():
                return self.players(subject, picking._replace(eligible="")).code
            case n.AnyTarget(described):
                cards, seats = self.any_target(subject, described)
                chooser = self._chooser(subject, picking)
                code = call("ctx.choose_any", chooser, cards, seats, self._purpose(picking) or '""')
                return self.function.assign("target", "cards", code).name
        return self.cards(subject, picking, True)

    def any_target(self, target: n.AnyTarget, described: n.Filter) -> tuple[str, str]:
        seats = f"ctx.targetable_players({_PLAYERS[target.players].code})"
        return f"ctx.targetable({self.fitting(described)})", seats

    def cards(self, cards: n.Cards, picking: Picking = PLAIN, acts: bool = False) -> str:
        """`acts` is for cards that something is done to, which must not have gone meanwhile."""
        assert not isinstance(cards, n.NamedCards | n.Host)
        match cards:
            case n.This():
                return self._cards_meant(cards, acts)
            case n.It() | n.That():
                meant = self.references.to(cards)
                keeps_players = picking.mixed or (picking.of_rule and is_mixed(meant[0]))
                if keeps_players and self._is_mixed(meant[0]) and not meant[1:]:
                    return self._all_meant(meant[0], False)
                return self.referents(meant, acts)
            case n.Within(inner, place):
                inside = self.located(place.but(zones=place.zones or ("field",)))
                return f"[card for card in {self.cards(inner, picking, acts)} if {inside}]"
            case n.Pick():
                return self._pick(cards, picking)
            case n.Both(members):
                code = self._together(members, picking, acts)
            case n.Rest():
                code = self._among(cards)
            case n.Fighter() | n.Culprit():
                code = self._of_trigger(cards, acts)
            case _:
                assert_never(cards)
        if id(cards) in self.referred:
            code = call("list[Card | int]", code) if is_mixed(cards) else code
            return self.bind(cards, "cards", type(cards).__name__.lower(), "cards", code)
        return code

    def _of_trigger(self, cards: n.Fighter | n.Culprit, acts: bool) -> str:
        is_fighter = isinstance(cards, n.Fighter)
        code = (
            f'ctx.fighter("{cards.side}")'
            if isinstance(cards, n.Fighter)
            else "ctx.card_list(ctx.event.card)"
        )
        if self.function.closures and self.waits_for_a_moment():
            name = "fighter" if is_fighter else "culprit"
            code = self.function.use(self.function.assign(name, "cards", code, self.function.body))
        return (
            f"ctx.unmoved({code})" if acts and (self.function.closures or not is_fighter) else code
        )

    def waits_for_a_moment(self) -> bool:
        """Whether the inner function being written has no event to speak of."""
        return self._in_kept_rule() or self.function.closures[-1][0].header.startswith("def at")

    def _together(self, members: tuple[n.Subject, ...], picking: Picking, acts: bool) -> str:
        parts: list[str] = []
        for member in members:
            if isinstance(member, n.Who | n.Holder):
                parts.append(self.players(member).listed)
            elif isinstance(member, n.Pick) and member.count and parts:
                parts.append(self._pick(member, picking, parts[:]))
            elif isinstance(member, n.AnyTarget):
                parts.append(self.subjects(member, picking))
            else:
                parts.append(self.cards(member, picking, acts))
        return bracketed("[", [around("*", part) for part in parts], "]")

    def referents(self, referents: Referents, acts: bool = False) -> str:
        each = [self._cards_meant(node, acts) for node in referents]
        return each[0] if len(each) == 1 else f"({' or '.join(each)})"

    def _is_mixed(self, node: Node) -> bool:
        picks = (each for each in members_of(node) if isinstance(each, n.Pick))
        return is_mixed(node) or any(self.has_players(each.filter) for each in picks)

    def _cards_meant(self, node: Node, acts: bool) -> str:
        if not self._is_mixed(node):
            return self._all_meant(node, acts)
        cards = f"ctx.without_players({self._all_meant(node, False)})"
        return f"ctx.unmoved({cards})" if acts and self.function.closures else cards

    def _all_meant(self, node: Node, acts: bool) -> str:
        acts = acts and self.can_ask
        if isinstance(node, n.This):
            may_have_gone = self.function.closures or isinstance(self.ability, n.Triggered)
            return "ctx.unmoved(ctx.this)" if acts and may_have_gone else "ctx.this"
        if isinstance(node, EventPart):
            code = self.of_event(node, "cards", "cards", f"ctx.card_list(ctx.event.{node.part})")
            # What a later event is about has moved since the effect was left, and rightly so.
            is_later = node.owner != id(self.ability) and code.startswith("ctx.")
            return f"ctx.unmoved({code})" if acts and not is_later else code
        variable = self.recalled(node, "cards")
        name = self.function.use(variable)
        if variable.kind != "cards":
            return f"[{name}]"
        return f"ctx.unmoved({name})" if acts and self.function.is_captured(variable) else name

    def _among(self, node: n.Rest | n.Filter, tests: tuple[str, ...] = ()) -> str:
        shown = self.referents(self.references.to(node))
        taken = [self._cards_meant(each, False) for each in self.references.taken[id(node)]]
        return self._narrowed(shown, [*(f"card not in {each}" for each in taken), *tests])

    def _narrowed(self, cards: str, tests: list[str]) -> str:
        return comprehension("[", "card", f"card in {cards}", tests, "]") if tests else cards

    def _purpose(self, picking: Picking) -> str | None:
        return literal(picking.purpose) if picking.purpose else None

    def _pick(self, pick: n.Pick, picking: Picking, besides: list[str] | None = None) -> str:
        count = self.amount(pick.count) if pick.count else None
        if count and picking.factor:
            count = self.product(count, picking.factor())
        if pick.how in ("top", "bottom"):
            seats = self.players(pick.filter.whose).code if pick.filter.whose else "None"
            bottom = "True" if pick.how == "bottom" else None
            code = call(
                "ctx.top", literal(pick.filter.zones[0]), seats, count or "1", bottom=bottom
            )
        else:
            code = self.candidates(pick, picking, besides)
        asks = pick.how not in ("top", "bottom", "all") and (count or pick.how == "any number")
        if asks and self.can_ask:
            code = self._chosen(pick, picking, code, count)
        elif asks:
            code = f"{code}[:{count or ''}]"
        if not (id(pick) in self.referred or (asks and self.can_ask)):
            return code
        name = self.bind(
            pick, "cards", "target" if pick.target else "chosen" if asks else "cards", "cards", code
        )
        # On a card that stays, "other" after a summons is only other than itself.
        is_named = picking.purpose != "summon" or isinstance(self.ability, n.Bare)
        if asks and is_named and not pick.filter.among:
            self.set_apart(pick.filter, self.known[id(pick), "cards"])
        return name

    def set_apart(self, described: n.Filter, cards: Variable) -> None:
        """From the "other" cards of what follows. In a loop, those of every round are kept."""
        loops = [each for each in self.function.suite.ancestry() if each.header.startswith("for ")]
        if loops and self._says_other and self.can_ask and not self.function.closures:
            so_far = self.function.assign("so_far", "cards", "[]", self.function.body)
            self.function.say(f"{so_far.name} += {self.function.use(cards)}")
            cards = so_far
        self.chosen.append((described, cards))

    def _chosen(self, pick: n.Pick, picking: Picking, cards: str, count: str | None) -> str:
        if " " in cards and not cards.startswith("ctx.cards("):
            cards = self.function.assign("options", "cards", cards).name
        counts = [] if count == "1" else [count or f"len({cards})"]
        if pick.out_of:
            offered = call("ctx.at_random", cards, str(pick.out_of))
            return call("ctx.one_of", self._chooser(pick, picking), offered)
        if pick.how == "random":
            return call("ctx.at_random", cards, *counts)
        up_to = "True" if pick.how in ("up to", "any number") else None
        return call(
            "ctx.choose",
            self._chooser(pick, picking),
            cards,
            *counts,
            up_to=up_to,
            purpose=self._purpose(picking),
        )

    def candidates(self, pick: n.Pick, picking: Picking, besides: list[str] | None = None) -> str:
        described = pick.filter
        tests = [f"card not in {cards}" for cards in besides or ()]
        if described.other:
            # Where a card never counts itself, the first "other" may not have been typed.
            is_parallel = pick.how == "all" and self.dialect.readings.counts_itself
            tests += [
                f"card not in {self.function.use(variable)}"
                for earlier, variable in self.chosen
                if not (besides or (is_parallel and earlier.other))
                and not ({earlier.whose, described.whose} == {YOU, ENEMY} and not earlier.zones)
            ]
        sees = pick.how in ("chosen", "up to", "any number", "highest", "lowest")
        searches = self.can_ask and (sees or picking.purpose == "take")
        code = self.fitting(described, picking, tests, searches)
        if pick.how in ("highest", "lowest"):
            code = call("ctx.extreme", code, literal(pick.by), highest=str(pick.how == "highest"))
        if picking.eligible:
            code = call(f"ctx.{picking.eligible}", *picking.arguments, code)
        return call("ctx.targetable", code) if pick.target else code

    def fitting(
        self,
        described: n.Filter,
        picking: Picking = PLAIN,
        more: list[str] | None = None,
        searches: bool = False,
        seats: str | None = None,
    ) -> str:
        """The cards that fit a description. `seats` stands in for its `whose`."""
        if named := self.references.others.get(id(described)):
            more = [*(more or ()), f"card not in {self._cards_meant(named, False)}"]
            # Under a trigger, it could also be this card that is meant.
            described = described.but(other=isinstance(named, EventPart) and picking != COUNTED)
        if described.among:
            whose = [self.located(described)] if described.whose else []
            return self._among(described, (*whose, *self.tests(described), *(more or ())))
        if described.whose:
            seats = self.players(described.whose, Picking(picking.chooser)).code
        kind = literal(described.types[0]) if len(described.types) == 1 else None
        tests = self.tests(described.but(types=()) if kind else described) + (more or [])
        piles = []
        if described.zones == (n.THE_SET,):
            return self._narrowed(call("ctx.the_set", kind=kind), tests)
        for zone in described.zones or (picking.zone,):
            whose = [seats] if seats else []
            # To pick by description from a hidden pile, a player has to look through it.
            looks = (
                zone == "deck"
                or picking.purpose == "take"
                or ((tests or kind) and zone not in ("field", "discard"))
            )
            if searches and looks and not (zone == "hand" and seats == picking.chooser):
                piles.append(call("ctx.search", picking.chooser, literal(zone), *whose, kind=kind))
            elif picking.of_sources and zone == "field":
                piles.append(call("ctx.in_play", *whose, kind=kind))
            else:
                piles.append(call("ctx.cards", literal(zone), *whose, kind=kind))
        cards = self._narrowed(" + ".join(piles), tests)
        if picking.mixed and self.has_players(described):
            damaged = "True" if described.qualities else None
            return call("ctx.with_players", cards, seats or "ctx.players", damaged=damaged)
        return cards

    def has_players(self, described: n.Filter) -> bool:
        """Whether its word takes in players, and it asks nothing that only a card can be."""
        asked = described.but(types=(), whose=None, other=False)
        is_plain = asked in (n.Filter(), n.Filter(qualities=(n.Quality("damaged"),)))
        return is_plain and not self.dialect.readings.with_players.isdisjoint(described.types)

    def tests(self, described: n.Filter, remembered: bool = False) -> list[str]:
        """What `card` must be, wherever it is. `remembered` takes it as it left the field."""
        found = []
        if described.types:
            found.append(any_of([f"{literal(name)} in card.kinds" for name in described.types]))
        if described.name:
            found.append(f"ctx.is_named(card, {literal(described.name)})")
        if described.other:
            found.append("card is not ctx.card")
        if described.besides:
            found.append(f"card not in {self.cards(described.besides)}")
        if described.beside:
            beside = call("ctx.neighbours", self.cards(described.beside))
            # A description can depend on the loop that it stands in, and so stays in place.
            if not isinstance(described.beside, n.Pick):
                beside = self.function.assign("neighbours", "cards", beside).name
            found.append(f"card in {beside}")
        found += map(self._quality, described.qualities)
        found += map(self.has_done, described.history)
        if described.either:
            found.append(any_of(list(map(self._quality, described.either))))
        for each in described.tests:
            limit = self.amount(each.bound.amount)
            if "for card in" in limit:
                limit = self.function.assign("limit", "number", limit).name
            if isinstance(each, n.StatTest):
                stat = literal(each.stat)
                found.append(f"ctx.has_stat(card, {stat})")
                value = f"ctx.stat([card], {stat})" if remembered else f"ctx.value(card, {stat})"
            else:
                value = f"ctx.counters([card], {literal(each.counter)})"
            found.append(infix(value, each.bound.op, limit))
        return found

    def _quality(self, quality: n.Quality) -> str:
        if quality.kind == "type":
            return f"{literal(quality.name)} {'not in' if quality.negated else 'in'} card.kinds"
        test = (
            _QUALITIES.get(quality.kind) or f"ctx.has_{quality.kind}(card, {literal(quality.name)})"
        )
        return negation(test) if quality.negated else test

    def located(self, described: n.Filter) -> str:
        """Whether `card` is where a description says, or with no zone, whose it says."""
        seats = [self.watched(described.whose)] if described.whose else []
        if described.zones:
            whose = [each.code for each in seats]
            return any_of([call("ctx.is_in", "card", literal(z), *whose) for z in described.zones])
        if described.whose == n.Who("enemy"):
            return "ctx.controller(card) != ctx.you"
        return f"ctx.controller(card) {'==' if seats[0].is_one else 'in'} {seats[0].code}"

    def watched(self, player: n.Player) -> Seats:
        """Players of whom any will do, so that nobody is asked to choose."""
        if isinstance(player, n.Who) and player.kind in ("an opponent", "a player"):
            return Seats(self.possible_players(player))
        return self.players(player)

    # Amounts

    def amount(self, amount: n.Amount) -> str:
        assert not isinstance(amount, n.GameAmount)
        match amount:
            case n.Number(value):
                return str(value)
            case n.StatOf(cards, stat, printed=True):
                return call("ctx.printed", self.cards(cards), literal(stat))
            case n.StatOf(cards, stat):
                is_pronoun = isinstance(cards, n.It | n.That)
                meant = self.references.to(cards) if is_pronoun else (cards,)
                # What is found in a pile has its printed values, whatever it was before.
                found = all(
                    isinstance(m, n.Draw)
                    or (isinstance(m, n.Pick) and (m.filter.zones or m.filter.among))
                    for m in meant
                )
                return call(
                    "ctx.stat",
                    self.cards(cards),
                    literal(stat),
                    remembered="False" if found else None,
                )
            case n.Balance(player, pool):
                return self.balance(self.players(player).code, pool)
            case n.Count(described):
                return call("len", self.fitting(described, COUNTED))
            case n.HowMany(cards):
                return call("len", self.cards(cards))
            case n.Counters(name, cards):
                return f"ctx.counters({self.cards(cards)}, {literal(name)})"
            case n.ThatMuch():
                each = [self.result(node) for node in self.references.to(amount)]
                return each[0] if len(each) == 1 else f"({' or '.join(each)})"
            case n.HowOften(happened):
                return self.how_often(happened)
            case n.TurnNumber():
                return "ctx.turn"
            case n.Times(factor, inner):
                return self.product(str(factor), self.amount(inner))
            case n.Half(inner, up):
                whole = self.amount(inner)
                return f"({whole} + 1) // 2" if up else f"{operand(whole, *_ARITHMETIC)} // 2"
            case n.Groups(size, inner):
                return f"{operand(self.amount(inner), *_ARITHMETIC)} // {size}"
            case n.Sum(left, "plus", right):
                return call("ctx.capped", infix(self.amount(left), "+", self.amount(right)))
            case n.Sum(left, _, right):
                whole, part = self.amount(left), operand(self.amount(right), " + ")
                return call("max", "0", infix(whole, "-", part))
            case n.Parameter():
                raise AssertionError("A keyword's number is filled in before its code is written.")
            case _:
                assert_never(amount)

    def has_done(self, history: n.Condition) -> str:
        raise NotImplementedError

    def how_often(self, happened: n.Happened) -> str:
        raise NotImplementedError

    def product(self, first: str, second: str) -> str:
        if first == "1":
            return second
        first, second = operand(first, *_ARITHMETIC), operand(second, *_ARITHMETIC)
        return call("ctx.capped", infix(first, "*", second))

    def balance(self, seats: str, pool: n.Pool) -> str:
        method = "funds" if pool == "resource" else pool.replace(" ", "_")
        return f"ctx.{method}({seats})"

    def result(self, node: Node, as_number: bool = True) -> str:
        """What came of an instruction: how much it did, or only whether it did anything."""
        if isinstance(node, EventPart):
            return self.of_event(node, "result", "number", "ctx.event.amount")
        variable = self.recalled(node, "result")
        name = self.function.use(variable)
        return f"len({name})" if as_number and variable.kind in ("cards", "seats") else name
