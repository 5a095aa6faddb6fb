"""Python for single instructions: each is one call of the runtime."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import assert_never

from cardc.compiler.emit.python.conditions import Conditions
from cardc.compiler.emit.python.layout import call, literal
from cardc.compiler.emit.python.selections import ME, YOU, Picking, Seats
from cardc.compiler.emit.python.suites import Variable, operand
from cardc.compiler.model.held import means_held
from cardc.grammar import nodes as n
from cardc.grammar.tree import Node, contains, walk
from cardc.grammar.tree.shapes import (
    PRICES,
    is_choice,
    is_single,
    playing_one,
)

_UNTIL = {
    "this battle": "end of attack",
    "this turn": "end of turn",
    "next attack": "next attack",
    "until": "start of next turn",
    "through": "end of next turn",
    "during": "during next turn",
    "while this stays": "source leaves",
    "complete turn": "all have had a turn",
}
_UNTIL_SEATS = {"your": "ctx.you", "opponent's": "ctx.opponent"}
_PURPOSES = {"look": "look at", "search": "take"}
_ELIGIBLE = {"summon": "summonable", "combine": "combinable"}
_CALLS = ("ctx.", "combine(", "mend_shield(")
_FATES = {"be destroyed": "destroy_players"}
_FACE_DOWN = n.Quality("face down")
_BOTH_WAYS = ("cannot be destroyed by effects", "cannot be destroyed in battle")


def until(duration: n.Duration | None) -> str | None:
    if duration is None:
        return None
    duration, _, count = duration.partition("*")
    first, second, *_ = duration.split()
    kind = literal(_UNTIL.get(duration) or _UNTIL[first])
    seat = _UNTIL_SEATS.get(second)
    once = call("Until", kind, *filter(None, [seat]))
    return f"{once}.times({int(count)})" if count else once


def _minus(code: str) -> str:
    return f"-{operand(code, ' + ', ' // ', ' * ')}"


def _is_random(node: Node) -> bool:
    return any(getattr(each, "how", "") == "random" for each in walk(node))


def _is_target(subject: n.Subject) -> bool:
    """Whether it is one target, described without regard to what deals the damage."""
    is_target = isinstance(subject, n.AnyTarget) or getattr(subject, "target", False)
    return is_target and is_single(subject) and not contains(subject, (n.It, n.That))


class Constants:
    """The names of what is defined beside the classes. These are placeholders."""

    def granted(self, use: n.KeywordUse | n.Quoted) -> str:
        return "KEYWORD"

    def token(self, made: n.Create) -> str:
        return literal(made.model)

    def verb(self, header: str) -> str:
        return "Verb"


class Instructions(Conditions):
    constants: Constants
    #: What the present instruction is done "for each" of.
    counts: tuple[n.Amount, ...] = ()
    #: Whether the code notes a standing rule's results, instead of changing the game.
    standing = False

    def picking_for(self, effect: n.Effect, chooser: str = "ctx.you") -> Picking:
        match effect:
            case n.Act(_, verb):
                return Picking(chooser, _PURPOSES.get(verb, verb), _ELIGIBLE.get(verb, ""))
            case n.Move(zone=zone):
                return Picking(chooser, f"put into the {self.dialect.zones[zone].singular}")
            case n.Fate(_, "be destroyed"):
                return Picking(chooser, "destroy", "destroyable")
            case n.ChangeStat(change="gain" | "lose" as change, stat=stat):
                return Picking(chooser, f"{change} {self.dialect.stats[stat].plural}")
            case n.Adjust(number="price" | "play toll"):
                return Picking(chooser, zone="hand")
            case (
                n.Adjust(number="damage dealt" | "effect damage dealt")
                | n.Trait(trait="deals double damage")
            ) if self.standing:
                return Picking(chooser, of_sources=True)
        purposes = {
            n.Damage: "damage",
            n.Heal: "heal",
            n.TakeControl: "take control of",
            n.Create: "copy",
            n.Use: "use",
            n.Transform: "transform",
        }
        mixed = isinstance(effect, n.Damage | n.Heal | n.Prevent | n.SetState | n.Choose)
        mixed &= not getattr(effect, "divided", False) or getattr(effect, "randomly", False)
        of_rule = isinstance(effect, n.Trait | n.Adjust)
        return Picking(chooser, purposes.get(type(effect), ""), mixed=mixed, of_rule=of_rule)

    def factor(self) -> str:
        counts, self.counts = self.counts, ()
        code = "1"
        for count in counts:
            code = self.product(code, self.amount(count))
        return code

    def _scaled(self, code: str) -> str:
        return self.product(code, self.factor()) if self.counts else code

    def instruction(self, effect: n.Instruction, actor: Seats) -> None:
        """Write it, keeping its result if a later word refers to that."""
        outer, start = self.function.suite, len(self.function.suite.items)
        with ExitStack() as loops:
            code = self._call(effect, actor, loops)
            gives_cards = (
                isinstance(effect, n.Draw | n.Create | n.Transform)
                or getattr(effect, "verb", "") == "combine"
            )
            if id(effect) not in self.referred or self.standing:
                if code.startswith(_CALLS) and not isinstance(effect, n.Choose):
                    self.function.say(code)
                return
            kind = "cards" if gives_cards else "side" if isinstance(effect, n.Flip) else "number"
            name = {n.Draw: "drawn", n.Create: "made", n.Flip: "coin", n.Roll: "roll"}.get(
                type(effect), "done"
            )
            if self.function.suite is outer:
                variable = self.function.assign(name, kind, code)  # type: ignore[arg-type]
            else:
                variable = Variable(self.function.names.new(name), kind, outer)  # type: ignore[arg-type]
                empty = ": list[Card] = []" if gives_cards else " = 0"
                outer.items.insert(start, variable.name + empty)
                self.function.say(f"{variable.name} += {code}")
        self.known[id(effect), "result"] = self.known[id(effect), "cards"] = variable
        if isinstance(effect, n.Create) and isinstance(self.ability, n.Bare):
            self.set_apart(n.Filter(), variable)

    def _call(self, effect: n.Instruction, actor: Seats, loops: ExitStack) -> str:
        assert not isinstance(effect, n.GameInstruction)
        picking = self.picking_for(effect, actor.code if actor.is_one else "ctx.you")
        match effect:
            case n.Draw(_, amount):
                return call("ctx.draw", actor.code, self._scaled(self.amount(amount)))
            case n.Act(_, "dig", n.Pick() as wanted):
                return self._dig(wanted)
            case n.Use(_, cards, _, trigger) if trigger:
                return call("ctx.set_off", self.subjects(cards, picking), literal(trigger))
            case n.Use(_, cards, label):
                used = self.subjects(cards, picking)
                return call("ctx.use", actor.code, used, label=label and literal(label))
            case n.Act():
                return self._act(effect, actor.code, self._multiplied(picking))
            case n.Choose(_, chosen):
                picked = self.subjects(chosen, picking)
                return (
                    "1" if picked in ("ctx.you", "ctx.opponent", "ctx.active") else f"len({picked})"
                )
            case n.Move():
                return self._move(effect, self._multiplied(picking), loops)
            case n.Shuffle(_, whose, zone):
                return call(
                    "ctx.shuffle",
                    literal(zone),
                    self.players(whose).code if whose else self._all_piles(zone),
                )
            case n.Create(_, amount, model, zone=zone, whose=whose):
                count = self.amount(amount)
                made = self._model(effect, picking)
                if whose:
                    actor = self.one_seat(whose, self.players(whose), loops)
                verb = "ctx.create" if isinstance(model, str) else "ctx.copy"
                where = None if zone == "field" else literal(zone)
                return call(verb, actor.code, made, self._scaled(count), zone=where)
            case n.Transform(cards, into):
                changed = self._each(cards, picking, into, loops)
                made = self._model(into, self.picking_for(into))
                return call("ctx.transform", changed, made, held=self._held(cards))
            case n.Damage(source, amount, to, amount_last):
                # One target serves for all who deal damage to it.
                is_shared = source and not self.references.is_single(source) and _is_target(to)
                hurt = self.subjects(to, picking) if is_shared else ""
                dealer = (
                    self._one_by_one(source, Picking(purpose="deal damage"), loops)
                    if source
                    else None
                )
                amount_last = amount_last or (isinstance(amount, n.Value) and _is_random(amount))
                dealt = "" if amount_last else self.amount(amount)
                each_own = amount if amount_last and not effect.divided else None
                hurt = hurt or self._each(to, picking, each_own, loops)
                verb = "ctx.divide_damage" if effect.divided else "ctx.damage"
                verb = "ctx.scatter_damage" if effect.randomly else verb
                return call(verb, hurt, self._scaled(dealt or self.amount(amount)), source=dealer)
            case n.ChangeBalance():
                return self._balance(effect, actor.code, loops)
            case n.Swap(_, other, what):
                return call(f"ctx.swap_{what}", actor.code, self.players(other).code)
            case n.Heal(cards, amount):
                healed = self._each(cards, picking, amount, loops)
                return call(
                    "ctx.heal", healed, *([self._scaled(self.amount(amount))] if amount else [])
                )
            case n.ChangeCounters(change, amount, name, cards, amount_last):
                count = "" if amount_last or amount is None else self.amount(amount)
                marked = self._each(cards, picking, amount if amount_last else None, loops)
                if amount is None:
                    return call("ctx.clear_counters", marked, literal(name))
                count = self._scaled(count or self.amount(amount))
                return call(
                    "ctx.add_counters",
                    marked,
                    literal(name),
                    count if change == "put" else _minus(count),
                )
            case n.Fate(_, "mend shield"):
                return call("mend_shield", "ctx", actor.code)
            case n.Fate(_, verb):
                return call(f"ctx.{_FATES.get(verb, verb.replace(' ', '_'))}", actor.code)
            case n.Cancel("damage"):
                return "1"
            case n.Cancel("turn"):
                return "ctx.end_turn()"
            case n.Cancel(what):
                return f"ctx.cancel(ctx.{'attack' if what == 'attack' else 'event'})"
            case n.Flip():
                return "ctx.flip()"
            case n.Toss(_, amount):
                coins = self._scaled(self.amount(amount))
                return f'sum(ctx.flip() == "heads" for _ in ctx.times({coins}))'
            case n.Roll(_, sides):
                return f"ctx.roll({sides})"
        if self._covers_later_cards(effect):
            return self._kept(effect, actor)
        return self._lasting(effect, actor, picking, loops)

    def _model(self, made: n.Create, picking: Picking) -> str:
        if isinstance(made.model, str):
            return self.constants.token(made)
        return self.cards(made.model, picking)

    def _multiplied(self, picking: Picking) -> Picking:
        return picking._replace(factor=self.factor) if self.counts else picking

    def _all_piles(self, zone: str) -> str:
        return "ctx.you" if zone in self.dialect.shared_zones else "ctx.players"

    def _lasting(self, effect: n.Lasting, actor: Seats, picking: Picking, loops: ExitStack) -> str:
        assert not isinstance(effect, n.SetState)
        lasts = None if self.standing else until(effect.duration)
        match effect:
            case n.ChangeStat(cards, change, amount, stat):
                changed = self._each(cards, picking, amount, loops)
                by = self._scaled(self.amount(amount))
                by = _minus(by) if change == "lose" else by
                if self.standing:
                    return call(
                        "ctx.boost",
                        changed,
                        literal(stat),
                        by,
                        sets="True" if change == "set" else None,
                    )
                return call(
                    "ctx.set_stat" if change == "set" else "ctx.change",
                    changed,
                    literal(stat),
                    by,
                    until=lasts,
                    limit=self.amount(effect.limit) if effect.limit else None,
                    held=self._held(cards),
                )
            case n.ScaleStat("swap", stat, cards, _, other) if other:
                stats = literal(stat), literal(other)
                return call("ctx.swap_stats", self.subjects(cards, picking), *stats, until=lasts)
            case n.ScaleStat("swap", stat, cards):
                return call(
                    "ctx.swap_between", self.subjects(cards, picking), literal(stat), until=lasts
                )
            case n.ScaleStat(change, stat, cards):
                return call(
                    "ctx.scale",
                    self.subjects(cards, picking),
                    literal(stat),
                    literal(change),
                    until=lasts,
                    held=self._held(cards),
                )
            case n.TakeControl(_, cards, _, given):
                taken = self.subjects(
                    cards, picking._replace(chooser="ctx.you") if given else picking
                )
                return call("ctx.take_control", actor.code, taken, until=lasts)
            case n.Trait(subject, trait, against):
                marked = self.subjects(subject, picking)
                test = self._card_test(against) if against else None
                if trait == "cannot be destroyed":
                    self.function.say(
                        call("ctx.mark", marked, literal(_BOTH_WAYS[0]), by=test, until=lasts)
                    )
                    trait = _BOTH_WAYS[1]
                return call("ctx.mark", marked, literal(trait), by=test, until=lasts)
            case n.Adjust(subject, number, change, amount, about):
                adjusted = self._each(subject, picking, amount, loops)
                by = self._scaled(self.amount(amount))
                return call(
                    "ctx.adjust",
                    adjusted,
                    literal(number),
                    _minus(by) if change == "less" else by,
                    about=about and literal(about),
                    sets="True" if change == "set" else None,
                    until=lasts,
                )
            case n.Ban(_, described, summons=True):
                test = self._card_test(described) if described != n.Filter() else None
                return call("ctx.mark", actor.listed, '"cannot summon"', by=test)
            case n.Ban(_, described) if _FACE_DOWN in described.qualities:
                plain = described.but(
                    qualities=tuple(q for q in described.qualities if q != _FACE_DOWN)
                )
                held = self.fitting(plain, Picking(zone="hand"), seats=actor.code)
                return call("ctx.mark", held, '"cannot be played face down"')
            case n.Ban(_, described):
                held = self.fitting(described, Picking(zone="hand"), seats=actor.code)
                return call("ctx.mark", held, '"cannot be played"')
            case n.Grant(cards, n.KeywordUse() as keyword, loses=True):
                losers = self.subjects(cards, picking)
                return call("ctx.revoke", losers, literal(keyword.name), until=lasts)
            case n.Grant(cards, keyword):
                return call(
                    "ctx.grant",
                    self.subjects(cards, picking),
                    self.constants.granted(keyword),
                    until=lasts,
                    held=self._held(cards),
                )
            case n.Prevent(amount, to):
                prevented = self.amount(amount)
                return call(
                    "ctx.prevent",
                    self._each(to, picking, None, loops),
                    self._scaled(prevented),
                    until=lasts,
                )
            case _:
                assert_never(effect)

    def _held(self, cards: n.Cards) -> str | None:
        is_held = not self.standing and means_held(self.ability, cards, self.references)
        return "True" if is_held else None

    def _card_test(self, described: n.Filter) -> str:
        name = self.function.names.new("is_barred")
        with self.function.closure(name, "Query, card: Card", "bool"), self.as_standing():
            tests = self.tests(described) + ([self.located(described)] if described.whose else [])
            self.function.answer(tests)
        return name

    def _covers_later_cards(self, effect: n.Lasting) -> bool:
        """A rule about a kind of card, made for a time, also holds for those that come later."""
        if self.standing or not isinstance(effect, n.Ban | n.Trait | n.Adjust):
            return False
        if isinstance(effect, n.Ban):
            return True
        subject = effect.subject
        return (
            isinstance(subject, n.Pick)
            and subject.how == "all"
            and not (subject.filter.among or subject.filter.other or self.counts)
            and getattr(effect, "trait", "") != "has no effects"
            and (effect.duration is not None or getattr(effect, "number", "") in PRICES)
            and not any(map(is_choice, walk(effect)))
        )

    def _kept(self, effect: n.Lasting, actor: Seats) -> str:
        affected = actor
        subject = getattr(effect, "subject", None)
        if isinstance(subject, n.Pick):
            whose = subject.filter.whose
            theirs = (
                whose
                and "their" in (effect.duration or "")
                and isinstance(effect, n.Trait | n.Adjust)
            )
            affected = self.players(whose) if whose and theirs else ME
        if not actor.code.startswith("ctx.") or "(" in actor.code or actor.code == "ctx.opponent":
            kind = "seat" if actor.is_one else "seats"
            banned = self.function.assign("banned", kind, actor.code)  # type: ignore[arg-type]
        else:
            banned = None
        name = self.function.names.new("rule")
        played = (
            self.how_often(n.Happened(playing_one(effect), ever=not effect.duration))
            if isinstance(effect, n.Adjust) and effect.once
            else ""
        )
        so_far = self.function.assign("played", "number", played) if played else None
        known = dict(self.known)
        with (
            self.function.closure(name, "StandingContext"),
            self.as_standing(),
            ExitStack() as loops,
        ):
            if so_far:
                is_next = f"if {played} == {self.function.use(so_far)}:"
                loops.enter_context(self.function.under(is_next))
            inner = actor._replace(code=self.function.use(banned)) if banned else actor
            self.function.say(self._lasting(effect, inner, self.picking_for(effect), loops))
        self.known = known
        if isinstance(subject, n.Pick) and id(subject) in self.referred:
            self.cards(subject)
        return call("ctx.keep_rule", name, until(effect.duration) or "None", affected.code)

    @contextmanager
    def as_standing(self) -> Iterator[None]:
        before = self.standing, self.can_ask
        self.standing, self.can_ask = True, False
        yield
        self.standing, self.can_ask = before

    def _act(self, act: n.Act, actor: str, picking: Picking) -> str:
        cards = self.subjects(act.cards, picking)
        match act.verb:
            case "search":
                return f"len({cards})"
            case "discard" if not (
                isinstance(act.cards, n.Pick) and act.cards.filter.zones == ("hand",)
            ):
                return call("ctx.move", cards, '"discard"')
            case "exchange":
                return call("ctx.exchange_control", cards)
            case "combine":
                return call("combine", "ctx", cards)
            case "destroy" | "discard" | "fight" | "reveal" | "wipe":
                return call(f"ctx.{act.verb}", cards)
        return call(f"ctx.{act.verb}", actor, cards)

    def _dig(self, wanted: n.Pick) -> str:
        whose = wanted.filter.whose
        seats = self.players(whose).code if whose else "None"
        fitting = self.fitting(wanted.filter.but(whose=None), seats=seats if whose else None)
        fitting = self.function.assign("wanted", "cards", fitting).name
        shown = self.bind(
            wanted.filter, "cards", "shown", "cards", f"ctx.down_to({seats}, {fitting})"
        )
        self.bind(
            wanted, "cards", "found", "cards", f"[card for card in {shown} if card in {fitting}]"
        )
        return f"ctx.reveal({shown})"

    def _move(self, move: n.Move, picking: Picking, loops: ExitStack) -> str:
        cards = self.subjects(move.cards, picking)
        if move.in_any_order:
            cards = call("ctx.arrange", picking.chooser, cards)
        if move.in_random_order:
            cards = self.function.assign("moved", "cards", cards).name
            cards = f"ctx.at_random({cards}, len({cards}))"
        seat = None
        # "Into their hands", of several players, is to each card's owner.
        if move.whose and not self.references.is_several(move.whose):
            seat = self.one_seat(move.whose, self.players(move.whose), loops).code
        position = None if move.position == "top" else literal(move.position)
        return call("ctx.move", cards, literal(move.zone), seat=seat, position=position)

    def _balance(self, effect: n.ChangeBalance, seats: str, loops: ExitStack) -> str:
        amount = self._scaled(self.amount(effect.amount))
        if effect.change == "pay":
            return call("ctx.pay_points" if effect.pool == "points" else "ctx.pay", seats, amount)
        if effect.pool == "points":
            return call(f"ctx.{effect.change}_points", seats, amount)
        if effect.change == "set":
            return call("ctx.change_funds", seats, f"{amount} - ctx.funds({seats})")
        return call(
            "ctx.change_funds", seats, amount if effect.change == "gain" else _minus(amount)
        )

    def meaning(self, node: Node) -> tuple[Node, ...]:
        """The nodes that name the same cards or players as this one."""
        is_pronoun = isinstance(node, n.It | n.That) or node == n.Who("they")
        return self.references.to(node) if is_pronoun else (node,)

    def is_spoken_of(self, subject: Node, *roots: Node) -> bool:
        own = set(map(id, self.meaning(subject)))
        for node in (node for node in walk(*roots) if node is not subject):
            meant = *self.meaning(node), self.references.others.get(id(node))
            if not own.isdisjoint(map(id, meant)):
                return True
        return False

    def one_seat(self, player: n.Player, seats: Seats, loops: ExitStack) -> Seats:
        """Open a loop over some players, unless there is surely one."""
        if seats.is_one:
            return seats
        name = self.function.names.new("player")
        together = self.references.is_several(player) and not self.standing
        source = f"ctx.each({seats.code})" if together else seats.code
        suite = loops.enter_context(self.function.under(f"for {name} in {source}:"))
        loops.enter_context(
            self.standing_for(self.meaning(player), "players", Variable(name, "seat", suite))
        )
        return Seats(name, True)

    def _one_by_one(self, cards: n.Cards, picking: Picking, loops: ExitStack) -> str:
        code = self.cards(cards, picking, not picking.purpose.startswith("deal"))
        name = self.function.names.new("each_card")
        together = not (self.standing or self.references.is_single(cards))
        suite = loops.enter_context(
            self.function.under(f"for {name} in {f'ctx.each({code})' if together else code}:")
        )
        if not self.references.is_single(cards):
            loops.enter_context(
                self.standing_for(self.meaning(cards), "cards", Variable(name, "card", suite))
            )
        return f"[{name}]"

    def _each(
        self, subject: n.Subject, picking: Picking, amount: Node | None, loops: ExitStack
    ) -> str:
        """The subjects, one at a time if the amount is about each: "gains its level"."""
        is_own = self.is_spoken_of(subject, *filter(None, [amount]), *self.counts)
        # Chance is asked anew for each.
        is_own |= isinstance(amount, n.Value | n.Create) and _is_random(amount)
        if is_own and isinstance(subject, n.Who | n.Holder):
            return self.one_seat(subject, self.players(subject, picking), loops).code
        if (
            is_own
            and not isinstance(subject, n.Who | n.Holder | n.AnyTarget)
            and not self.references.is_single(subject)
        ):
            return self._one_by_one(subject, picking, loops)
        return self.subjects(subject, picking)

    def actor(self, effect: n.Effect) -> Seats:
        who = getattr(effect, "who", YOU)
        picking = self.picking_for(effect)
        if (
            picking.eligible == "destroyable"
            and who == n.Who("opponent")
            and not self.dialect.two_players
        ):
            code = call(
                "ctx.choose", "ctx.you", "ctx.destroyable(ctx.opponents)", purpose='"destroy"'
            )
            return Seats(self.bind(who, "players", "players", "seats", code))
        return self.players(who, picking if isinstance(effect, n.Fate) else Picking())
