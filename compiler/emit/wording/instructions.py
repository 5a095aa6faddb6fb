"""The words for instructions that have too many forms for one row's `prints`."""

from cardc.compiler.emit.wording.making import Making
from cardc.compiler.emit.wording.nouns import (
    EVERY,
    THEY,
    YOU,
    is_numeral,
    spaced,
)
from cardc.compiler.emit.wording.rows import Clause
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Spelling
from cardc.grammar.lexicon.words import plural_of
from cardc.grammar.tree.shapes import OPPONENT, affected_by, own, says_whose

_CARDS, _DAMAGE = Spelling("card", "cards"), Spelling("damage", "damage")
_DURATIONS = {
    "this battle": "for this attack",
    "next attack": "for the next attack this turn",
    "complete turn": "for one complete turn",
    "while this stays": "until this card leaves play",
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


class Instructions(Making):
    is_attached = False
    #: A rule that would seem to end with its attack, unless it says otherwise.
    endless: n.Effect | None = None

    def clause(self, effect: n.Instruction) -> Clause:
        self.said_each = False
        clause = self.from_row(effect) or self._clause(effect)
        if not isinstance(effect, n.Lasting):
            return clause
        return clause._replace(verb=spaced(clause.verb, self._duration_of(effect)))

    def _clause(self, effect: n.Instruction) -> Clause:
        match effect:
            case n.Perform():
                return self.performed(effect)
            case n.Move(who):
                return Clause(who, self._move(effect))
            case n.Shuffle(who, whose, zone):
                return Clause(who, f"shuffle {self.pile(whose, (zone,), EVERY)}")
            case n.Create():
                return self.create(effect)
            case n.Transform():
                return self.transform(effect)
            case n.Damage(source, n.Value("random", "", n.Number(low), n.Number(high)), to):
                return Clause(source, f"deal {low}-{high} damage to {self._hurt(to)}")
            case n.Damage(source, amount, to, amount_last):
                if effect.divided:
                    damage = self.measure(amount, _DAMAGE)
                    how = "split at random" if effect.randomly else "divided as you choose"
                    return Clause(source, f"deal {damage} {how} among {self.subject(to)}")
                hurt = self._hurt(to)
                if amount_last:
                    return Clause(source, f"deal damage to {hurt} equal to {self.amount(amount)}")
                return Clause(source, f"deal {self.measure(amount, _DAMAGE)} to {hurt}")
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
            case n.ScaleStat("halve up", stat, cards):
                return Clause(None, f"halve {self.stat_of(cards, stat, total=False)} (rounded up)")
            case n.ScaleStat(change, stat, cards):
                return Clause(None, f"{change} {self.stat_of(cards, stat, total=False)}")
            case n.Adjust():
                return self._adjust(effect)
        raise AssertionError(f"No row prints {effect}")

    def gain(self, effect: n.ChangeStat | n.Grant) -> tuple[str, str]:
        """The verb, and what is gained or lost."""
        if isinstance(effect, n.Grant):
            verb = "lose" if effect.loses else "have" if self.standing else "gain"
            given = effect.keyword
            return verb, self.keyword(given) if isinstance(given, n.KeywordUse) else self.quote(
                given
            )
        word = self.dialect.stats[effect.stat]
        if not self.standing:
            return effect.change, self.measure(effect.amount, word)
        if effect.change == "gain" and not is_numeral(effect.amount):
            return "get", self.measure(effect.amount, word)
        return "have", ("+" if effect.change == "gain" else "-") + self.inline(effect.amount, word)

    def quote(self, given: n.Quoted) -> str:
        raise NotImplementedError

    def duration(self, duration: n.Duration | None) -> str:
        words = _DURATIONS.get(duration or "", duration or "")
        return words.replace("opponent's", "your opponent's").replace("through", "until the end of")

    def _duration_of(self, effect: n.Lasting) -> str:
        if isinstance(effect, n.Adjust) and self._is_skipped_draw(effect):
            return ""
        if self.is_attached and effect.duration == "while this stays":
            return ""
        if isinstance(effect, n.Adjust) and effect.once:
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

    def _move(self, move: n.Move) -> str:
        self.names_opponent = move.whose == THEY and move.who == YOU
        cards, self.names_opponent = self.cards(move.cards, "from"), False
        match move:
            case n.Move(who, n.Pick("top", count, source), "discard") if count and is_numeral(
                count
            ):
                if source == n.Filter(whose=own(who), zones=(self.dialect.shields or "",)):
                    return f"lose {self.measure(count, self.shield_word(), True)}"
            case n.Move(_, n.Pick(filter=source), "discard") if source.zones == (
                self.dialect.shields,
            ):
                return f"destroy {cards}"
        order = " in any order" * move.in_any_order + " in a random order" * move.in_random_order
        source_is_theirs = (
            isinstance(move.cards, n.Pick) and move.cards.filter.zones and move.cards.filter.whose
        )
        to_own = move.whose is None or (source_is_theirs and move.whose == own(source_is_theirs))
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
                order.strip(),
            )
        if move.whose or move.zone in self.dialect.shared_zones:
            pile = self.pile(move.whose, (move.zone,))
        elif self.references.is_single(move.cards):
            pile = f"its owner's {self.dialect.zones[move.zone].singular}"
        else:
            pile = f"their owners' {self.dialect.zones[move.zone].plural}"
        if move.position == "shuffled":
            return f"shuffle {cards} into {pile}{order}"
        if move.zone == "deck" or move.position == "bottom" or order:
            end = "top" if move.position == "top" else "the bottom"
            return f"put {cards} on {end} of {pile}{order}"
        # What is "returned" to the opponent's hand would be taken for one of their own.
        taken = getattr(move.cards, "filter", None)
        is_gift = move.whose == OPPONENT and taken and not (taken.zones or says_whose(taken))
        if move.zone == "hand" and self._has_been_played(move.cards) and not is_gift:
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
            if number == "price" and more and not (self.dialect.resource or effect.once):
                turns = self.inline(amount, Spelling("turn", "turns"))
                return Clause(
                    subject, f"can be played {turns} {'sooner' if more == 'less' else 'later'}"
                )
            if effect.once and isinstance(subject, n.Pick):
                one = self.described(subject.filter.but(whose=None), False)
                return Clause(None, f"costs {price}", opening=f"the next {one} you play this turn")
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
        if number in ("attackers", "plays", "uses"):
            return Clause(subject, spaced(self._allowance(effect), each_turn), True)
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
                Spelling(title, plural_of(title)),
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
