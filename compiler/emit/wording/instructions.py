"""The words for single instructions."""

from typing import NamedTuple, assert_never

from cardc.compiler.emit.wording.conditions import Conditions
from cardc.compiler.emit.wording.nouns import (
    ONE,
    THEY,
    YOU,
    counter_word,
    is_numeral,
    quoted,
    spaced,
)
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Spelling
from cardc.grammar.tree.shapes import MAX_NUMBER, affected_by, is_yours


class Clause(NamedTuple):
    #: None where the verb is an order to nobody in particular, or `opening` stands in.
    subject: n.Subject | None
    #: In its plain form, with all that follows it.
    verb: str
    #: It would read badly as an order, so "you" is said.
    names_you: bool = False
    #: Words that stand before the verb in place of a subject: "your hand limit".
    opening: str = ""


_CARDS, _DAMAGE = Spelling("card", "cards"), Spelling("damage", "damage")
_DURATIONS = {
    "this battle": "for this attack",
    "next attack": "for the next attack this turn",
    "complete turn": "for one complete turn",
    "while this stays": "until this card leaves play",
}
#: The rules whose names are not yet their verbs.
_TRAITS = {
    "aims back": "can be aimed at your destroyer",
    "attacks directly": "can attack directly",
    "attacks on arrival": "can attack on the turn it arrives",
    "cannot attack on arrival": "cannot attack on the turn it arrives",
    "is a free play": "do not count as your play for the turn",
    "deals double damage": "deal double damage",
    "is a free attacker": "do not count toward your attackers",
    "cannot draw": "cannot draw cards",
    "cannot lose": "cannot lose the game",
    "has no effects": "have no effects",
    "ignores defense": "ignore defense",
    "must attack": "must attack if able",
    "outlives its player": "stay in play after you fall",
    "saves its player": "save you from destruction",
    "takes no recoil": "take no damage when attacking",
}
_FATES = {"win": "win the game", "lose": "lose the game", "extra turn": "take an extra turn"}
_CANCELLED = {
    "attack": "cancel the attack",
    "damage": "prevent that damage",
    "play": "cancel it",
    "turn": "end the turn",
}
_PAID = (
    "attack cost",
    "attack toll",
    "attacked cost",
    "defend cost",
    "play toll",
    "price",
    "worth",
)
_RULES = {"attackers": "attacker limit", "draws": "draw per turn"}


def _own(who: n.Player) -> n.Player:
    return YOU if who == YOU else THEY


class Instructions(Conditions):
    #: Whether damage is said to be dealt to a player's points.
    names_points = False
    standing = False
    #: A rule that would seem to end with its attack, unless it says otherwise.
    endless: n.Effect | None = None

    def clause(self, effect: n.Instruction) -> Clause:
        self.said_each = False
        match effect:
            case n.Draw(who, amount):
                return Clause(who, self._draw(who, amount))
            case n.Act(_, "fight", cards):
                stat = self.dialect.stats[self.dialect.attack or ""].plural
                return Clause(cards, f"deal damage equal to their {stat} to each other")
            case n.Act(who):
                return Clause(who, self._act(effect))
            case n.Use(who, cards, label):
                title = self.dialect.labels[label][0].lower() if label else "effect"
                title = f"{label} effect" if label and title == "effect" else title
                return Clause(who, f"use the {title} of {self.cards(cards)} again")
            case n.Choose(who, chosen):
                return Clause(who, f"choose {self.subject(chosen)}")
            case n.Move(who):
                return Clause(who, self._move(effect))
            case n.Shuffle(who, whose, zone):
                return Clause(who, f"shuffle {self.pile(whose, (zone,))}")
            case n.Create(who, amount, str(name)):
                token = Spelling(
                    f"{self._token(effect, name)} token", f"{self._token(effect, name)} tokens"
                )
                if effect.stats and amount != ONE:
                    return Clause(who, f"create {self.spelled(amount)} {token.plural}")
                return Clause(who, f"create {self.measure(amount, token, True)}")
            case n.Create(who, amount, model):
                copies = "a copy" if amount == ONE else f"{self.amount(amount, 'many')} copies"
                return Clause(who, f"create {copies} of {self.subject(model)}")  # type: ignore[arg-type]
            case n.Damage(source, amount, to, amount_last):
                if effect.divided:
                    damage = self.measure(amount, _DAMAGE)
                    among = self.subject(to)
                    return Clause(source, f"deal {damage} divided as you choose among {among}")
                hurt = self._hurt(to)
                if amount_last:
                    return Clause(source, f"deal damage to {hurt} equal to {self.amount(amount)}")
                return Clause(source, f"deal {self.measure(amount, _DAMAGE)} to {hurt}")
            case n.ChangeBalance(who, "set", amount, pool):
                balance = self.amount(n.Balance(who, pool))
                return Clause(None, f"set {balance} to {self.amount(amount)}")
            case n.ChangeBalance(who, change, amount, pool):
                words = f"{change} {self.measure(amount, self.pool_word(pool))}"
                return Clause(who, words, change == "lose")
            case n.Swap(who, other, what):
                swapped = self.pool_word("points").plural if what == "points" else what
                return Clause(who, f"swap {swapped} with {self.player(other)}")
            case n.Heal(cards, None):
                return Clause(None, f"fully heal {self.cards(cards)}")
            case n.Heal(cards, amount):
                return Clause(None, f"heal {self.each(cards)} by {self.amount(amount or ONE)}")
            case n.ChangeCounters():
                return Clause(None, self._counters(effect))
            case n.Fate(who, "be destroyed"):
                return Clause(None, f"destroy {self.player(who)}")
            case n.Fate(who, "skip turn"):
                return Clause(who, f"skip {self.possessive(_own(who))} next turn")
            case n.Fate(who, "mend shield"):
                shield = self.shield_word().singular
                return Clause(who, f"repair {self.possessive(_own(who))} damaged {shield}")
            case n.Fate(who, verb):
                return Clause(who, _FATES[verb], verb != "extra turn")
            case n.Cancel(what):
                return Clause(None, _CANCELLED[what])
            case n.Flip(who):
                return Clause(who, "flip a coin")
            case n.Roll(who, sides):
                return Clause(who, "roll a die" if sides == 6 else f"roll a d{sides}")
        clause = self._lasting(effect)
        return clause._replace(verb=spaced(clause.verb, self._duration_of(effect)))

    def _lasting(self, effect: n.Lasting) -> Clause:
        match effect:
            case n.ChangeStat(cards, "set", amount, stat):
                owned = self.stat_of(cards, stat, total=False)
                if self.standing:
                    return Clause(None, f"is {self.amount(amount)}", opening=owned)
                return Clause(None, f"set {owned} to {self.amount(amount)}")
            case n.ChangeStat(cards, change, limit=limit) if limit:
                stop = (
                    f"to a {'maximum' if change == 'gain' else 'minimum'} of {self.amount(limit)}"
                )
                return Clause(cards, f"{' '.join(self.gain(effect))} ({stop})")
            case n.ChangeStat(cards) | n.Grant(cards):
                return Clause(cards, " ".join(self.gain(effect)))
            case n.ScaleStat("swap", stat, cards, _, other) if other:
                both = " and ".join(self.dialect.stats[each].singular for each in (stat, other))
                return Clause(None, f"swap the {both} of {self.each(cards)}")
            case n.ScaleStat("swap", stat, cards):
                plural = self.dialect.stats[stat].plural
                named = "those cards" if cards == n.It() else self.cards(cards)
                return Clause(None, f"swap the {plural} of {named}")
            case n.ScaleStat("halve up", stat, cards):
                return Clause(None, f"halve {self.stat_of(cards, stat, total=False)} (rounded up)")
            case n.ScaleStat(change, stat, cards):
                return Clause(None, f"{change} {self.stat_of(cards, stat, total=False)}")
            case n.TakeControl(who, cards, _, given):
                if given:
                    return Clause(
                        None, f"give control of {self.cards(cards)} to {self.player(who)}"
                    )
                return Clause(who, f"take control of {self.cards(cards)}")
            case n.Trait(subject, "has no effects") if not self.standing:
                return Clause(
                    subject, f"lose {'their' if self.is_plural(subject) else 'its'} effects"
                )
            case n.Trait(subject, "cannot gain points"):
                return Clause(subject, f"cannot gain {self.pool_word('points').plural}", True)
            case n.Trait(subject, "costs no points"):
                points = self.pool_word("points").plural
                owner = "their owners" if self.is_plural(subject) else "its owner"
                whom = "you" if is_yours(subject) else owner
                return Clause(subject, f"cost {whom} no {points} when destroyed")
            case n.Trait(subject, "cannot be destroyed by effects", by) if by:
                return Clause(subject, "cannot be destroyed by enemy effects")
            case n.Trait(subject, "cannot attack" | "can only attack" as trait, by) if by:
                return Clause(subject, f"{trait} {self.described(by, True)}")
            case n.Trait(subject, "shows hand"):
                own = "your" if subject == YOU else "their"
                return Clause(subject, f"play with {own} hand revealed", True)
            case n.Trait(subject, trait, by):
                against = f"by {self.described(by, True)}" if by else ""
                verb = _TRAITS.get(trait, trait)
                if self.is_plural(subject):
                    verb = verb.replace("it arrives", "they arrive")
                return Clause(subject, spaced(verb, against), True)
            case n.Adjust():
                return self._adjust(effect)
            case n.Ban(who, described):
                return Clause(who, f"cannot play {self.described(described, True)}", True)
            case n.Prevent(amount, to):
                damage = self.inline(amount, _DAMAGE)
                next_ = "the next " * is_numeral(amount)
                return Clause(None, f"prevent {next_}{damage} to {self.subject(to)}")
            case _:
                assert_never(effect)

    def gain(self, effect: n.ChangeStat | n.Grant) -> tuple[str, str]:
        """The verb, and what is gained or lost."""
        if isinstance(effect, n.Grant):
            return "have" if self.standing else "gain", self.keyword(effect.keyword)
        word = self.dialect.stats[effect.stat]
        if not self.standing:
            return effect.change, self.measure(effect.amount, word)
        if effect.change == "gain" and not is_numeral(effect.amount):
            return "get", self.measure(effect.amount, word)
        return "have", ("+" if effect.change == "gain" else "-") + self.inline(effect.amount, word)

    def keyword(self, use: n.KeywordUse) -> str:
        return spaced(use.name, self.amount(use.amount) if use.amount else "")

    def duration(self, duration: n.Duration | None) -> str:
        words = _DURATIONS.get(duration or "", duration or "")
        return words.replace("opponent's", "your opponent's").replace("through", "until the end of")

    def _duration_of(self, effect: n.Lasting) -> str:
        if isinstance(effect, n.Adjust) and self._is_skipped_draw(effect):
            return ""
        if effect is self.endless:
            return "for the rest of the game"
        is_change = isinstance(effect, n.ChangeStat | n.ScaleStat | n.Grant | n.TakeControl)
        if effect.duration == "this turn" and is_change:
            return "until end of turn"
        words = self.duration(effect.duration)
        affected = affected_by(effect)
        if isinstance(affected, n.Cards) and self.references.is_single(affected):
            return words.replace("their", "its controller's")
        return words

    def _token(self, create: n.Create, name: str) -> str:
        body = "/".join(str(value) for _, value in create.stats)
        stat = self.dialect.stats[create.stats[0][0]].singular if len(create.stats) == 1 else ""
        kind = self.dialect.types[create.type].singular if create.type else ""
        return spaced(stat, body, quoted(name), kind)

    def _draw(self, who: n.Player, amount: n.Amount) -> str:
        hand = n.Count(n.Filter(whose=_own(who), zones=("hand",)))
        if isinstance(amount, n.Sum) and (amount.sign, amount.right) == ("minus", hand):
            has = "you have" if who == YOU else "they have"
            return f"draw until {has} {self.inline(amount.left, _CARDS)} in hand"
        return f"draw {self.measure(amount, _CARDS, True)}"

    def _act(self, act: n.Act) -> str:
        verb, cards = act.verb, act.cards
        if verb == "combine" and isinstance(cards, n.Both):
            others = " and ".join(map(self.subject, cards.members[1:]))
            return f"combine {self.subject(cards.members[0])} with {others}"
        if verb == "exchange":
            return f"exchange control of {self.cards(cards)}"
        if verb == "look":
            return f"look at {self.cards(cards)}"
        if isinstance(cards, n.Pick):
            described = cards.filter
            unplaced = described.but(whose=None, zones=())
            if verb == "dig":
                pile, you = (
                    self.pile(described.whose, described.zones),
                    "you" if act.who == YOU else "they",
                )
                return f"reveal cards from {pile} until {you} reveal {self.pick(cards, unplaced)}"
            if verb == "search":
                pile = self.pile(described.whose, described.zones)
                return f"search {pile} for {self.pick(cards, unplaced)}"
            match cards.count:
                case n.Sum(n.Count(hand), "minus", kept) if verb == "discard" and hand == described:
                    return f"discard down to {self.inline(kept, _CARDS)}"
            implied = {"discard": ("hand",), "sacrifice": ()}.get(verb)
            own = (described.whose, described.zones) == (_own(act.who), implied)
            is_plain = id(described) not in self.references.beside_shown
            if own and is_plain and cards.how in ("chosen", "up to", "random", "any number"):
                return f"{verb} {self.pick(cards, unplaced)}"
        return f"{verb} {self.cards(cards, 'in' if verb == 'destroy' else 'from')}"

    def _move(self, move: n.Move) -> str:
        cards = self.cards(move.cards, "from")
        match move:
            case n.Move(who, n.Pick("top", count, source), "discard") if count and is_numeral(
                count
            ):
                if source == n.Filter(whose=_own(who), zones=(self.dialect.shields or "",)):
                    return f"lose {self.measure(count, self.shield_word(), True)}"
            case n.Move(_, n.Pick(filter=source), "discard") if source.zones == (
                self.dialect.shields,
            ):
                return f"destroy {cards}"
        source_is_theirs = (
            isinstance(move.cards, n.Pick) and move.cards.filter.zones and move.cards.filter.whose
        )
        to_own = move.whose is None or (source_is_theirs and move.whose == _own(source_is_theirs))
        if (
            move.zone == self.dialect.spent
            and move.zone.startswith("out ")
            and to_own
            and move.position == "top"
        ):
            return f"put {cards} {move.zone}"
        if (
            move.zone == "deck"
            and not move.whose
            and move.position != "shuffled"
            and self._is_from_deck(move.cards)
        ):
            return spaced(
                "put",
                cards,
                "back" if move.position == "top" else "on the bottom",
                "in any order" * move.in_any_order,
            )
        if move.whose or move.zone in self.dialect.shared_zones:
            pile = self.pile(move.whose, (move.zone,))
        elif self.references.is_single(move.cards):
            pile = f"its owner's {self.dialect.zones[move.zone].singular}"
        else:
            pile = f"their owners' {self.dialect.zones[move.zone].plural}"
        order = " in any order" * move.in_any_order
        if move.position == "shuffled":
            return f"shuffle {cards} into {pile}{order}"
        if move.zone == "deck" or move.position == "bottom":
            end = "top" if move.position == "top" else "the bottom"
            return f"put {cards} on {end} of {pile}{order}"
        if move.zone == "hand" and self._has_been_played(move.cards):
            return f"return {cards} to {pile}{order}"
        return f"put {cards} into {pile}{order}"

    def _is_from_deck(self, cards: object) -> bool:
        """Whether these are some of the cards just seen in a deck."""
        pointer = cards.filter if isinstance(cards, n.Pick) else cards
        if not (isinstance(pointer, n.It | n.Rest | n.Filter) and self.references.knows(pointer)):
            return False
        seen = self.references.to(pointer)[0]
        return isinstance(seen, n.Pick) and seen.how == "top" and seen.filter.zones == ("deck",)

    def _has_been_played(self, cards: object) -> bool:
        if isinstance(cards, n.It | n.That):
            return self._has_been_played(self.references.to(cards)[0])
        if isinstance(cards, n.Pick):
            return not (cards.filter.among or {"deck", "hand"} & set(cards.filter.zones))
        return not isinstance(cards, n.Rest)

    def _hurt(self, to: n.Subject) -> str:
        has_possessive = (isinstance(to, n.Who) and not to.having) or (
            isinstance(to, n.Holder) and to.cards == n.It()
        )
        if self.names_points and has_possessive and isinstance(to, n.Who | n.Holder):
            owner = "that player's" if to == THEY else self.possessive(to)
            return f"{owner} {self.pool_word('points').plural}"
        return self.each(to)

    def _counters(self, effect: n.ChangeCounters) -> str:
        word, cards, amount = counter_word(effect.counter), self.each(effect.cards), effect.amount
        if amount is None:
            return f"remove all {word.plural} from {cards}"
        if effect.change == "remove":
            many = self.measure(amount, word, True) if amount == ONE else self.inline(amount, word)
            return f"remove {many} from {cards}"
        if effect.amount_last:
            return f"put {word.plural} on {cards} equal to {self.amount(amount)}"
        return f"put {self.measure(amount, word, True)} on {cards}"

    def _is_skipped_draw(self, effect: n.Adjust) -> bool:
        zero = n.Number(0)
        return effect == n.Adjust(
            effect.subject, "draws", "set", zero, "", "during their next turn"
        )

    def _adjust(self, effect: n.Adjust) -> Clause:
        subject, number, amount = effect.subject, effect.number, effect.amount
        more = "" if effect.change == "set" else effect.change
        each_turn = "" if effect.duration or effect is self.endless else "each turn"
        if "damage" in number:
            cause, _, side = number.rpartition("damage ")
            verb = "deal" if side == "dealt" else "take"
            by = {
                "attack ": "in battle",
                "effect ": f"{'from' if verb == 'take' else 'with'} effects",
            }
            words = spaced(verb, self.inline(amount, _DAMAGE, more), by.get(cause, ""))
            if side == "limit":
                most = self.inline(amount, _DAMAGE)
                words = spaced(f"cannot take more than {most} at a time", by.get(cause, ""))
            return Clause(subject, words, True)
        if number in _PAID:
            unit = self.dialect.points if "toll" in number else self.dialect.resource
            more = "" if "toll" in number and more == "more" else more
            price = self.inline(amount, unit or Spelling("", ""), more)
            if number == "worth" and isinstance(subject, n.Who | n.Holder):
                pile = self.pile(subject, ("discard",))
                return Clause(None, f"is worth {price}", opening=f"each card in {pile}")
            if number == "attacked cost":
                return Clause(None, f"costs {price}", opening=f"attacking {self.subject(subject)}")
            if number == "play toll":
                return Clause(subject, f"cost {price} to play")
            if number == "price" and more and not self.dialect.resource:
                turns = self.inline(amount, Spelling("turn", "turns"))
                return Clause(
                    subject, f"can be played {turns} {'sooner' if more == 'less' else 'later'}"
                )
            if number == "price":
                return Clause(subject, f"cost {price}")
            doing = "defending" if number == "defend cost" else "attacking"
            if isinstance(subject, n.Who | n.Holder):
                return Clause(None, f"costs {self.player(subject)} {price}", opening=doing)
            return Clause(None, f"costs {price} for {self.subject(subject)}", opening=doing)
        if number == "attacks":
            twice = amount == n.Number(2) and not more
            often = "twice" if twice else self.inline(amount, Spelling("time", "times"), more)
            return Clause(subject, spaced("may attack", often, each_turn))
        if (number, effect.change, amount) == ("uses", "set", n.Number(0)):
            return Clause(subject, f"cannot use {effect.about} effects", True)
        if number in ("attackers", "plays", "uses"):
            return Clause(subject, spaced(self._allowance(effect), each_turn), True)
        if (number, effect.change, amount) == ("hand limit", "set", n.Number(MAX_NUMBER)):
            return Clause(subject, "have no hand limit", True)
        if self._is_skipped_draw(effect):
            return Clause(subject, f"skip {'your' if subject == YOU else 'their'} next draw")
        if number == "draws" and more and effect.duration != "this turn":
            cards = self.inline(amount, _CARDS, "more" if more == "more" else "fewer")
            return Clause(subject, spaced("draw", cards, each_turn), True)
        rule = _RULES.get(number, number).replace("field", self.dialect.zones["field"].singular)
        if number == "pool size":
            rule = f"maximum {self.pool_word('resource').plural}"
        way = {"more": "is increased by", "less": "is reduced by", "set": "is"}[effect.change]
        owner = self.possessive(subject) if isinstance(subject, n.Who | n.Holder) else ""
        return Clause(None, f"{way} {self.amount(amount)}", opening=f"{owner} {rule}")

    def _allowance(self, effect: n.Adjust) -> str:
        if effect.number == "uses":
            title = self.dialect.labels[effect.about][0].lower()
            verb, word = (
                "use",
                Spelling(title, title.removesuffix("y") + ("ies" if title[-1] == "y" else "s")),
            )
        elif effect.number == "plays":
            verb, word = "play", self.type_word(effect.about)
        else:
            verb, word = "attack with", self.type_word(min(self.dialect.fighting_types, default=""))
        if effect.change != "set":
            more = "more" if effect.change == "more" else "fewer"
            return f"may {verb} {self.inline(effect.amount, word, more)}"
        usual = self.dialect.usual.get((effect.number, effect.about))
        lower = usual is None or (
            isinstance(effect.amount, n.Number) and effect.amount.value < usual
        )
        return f"may {verb} {'only' if lower else 'up to'} {self.inline(effect.amount, word)}"
