"""The words for instructions about what a game defines for itself: tracks, states and verbs."""

from cardc.compiler.emit.wording.instructions import Instructions
from cardc.compiler.emit.wording.nouns import YOU, is_numeral, spaced
from cardc.compiler.emit.wording.rows import Clause
from cardc.grammar import nodes as n
from cardc.grammar.lexicon.words import with_ed


class OwnWords(Instructions):
    def clause(self, effect: n.Instruction) -> Clause:
        self.said_each = False
        match effect:
            case n.ChangeBalance(pool=pool) if pool in self.dialect.tracks:
                return self._track_change(effect)
            case n.Trait(subject, trait) if trait.startswith(("cannot make ", "cannot suffer ")):
                word = trait.split()[-1]
                barred = word if trait.startswith("cannot make") else f"be {with_ed(word)}"
                return Clause(subject, spaced("cannot", barred, self._duration_of(effect)), True)
            case n.SetState():
                return self._state_change(effect)
            case n.PayCost(who, cards, stat):
                return Clause(who, f"pay {self.stat_of(cards, stat, total=False)}")
            case n.Act(who, "cancel", cards):
                return Clause(who, f"cancel {self.cards(cards, 'on')}")
            case n.Flow("nothing"):
                return Clause(None, "happens", opening="nothing")
            case n.Flow("all lose"):
                return Clause(None, "lose", opening="everyone")
            case n.Flow("steps", lines):
                return Clause(None, lines)
            case n.ChangeStat(cards, _, amount, stat, anywhere=True):
                return Clause(cards, f"be worth {self.inline(amount, self.dialect.stats[stat])}")
        return super().clause(effect)

    def _track_change(self, effect: n.ChangeBalance) -> Clause:
        who, change, amount, pool, place = effect.values()
        track = self.dialect.tracks[pool]
        if change == "set":
            owned = self.amount(n.Balance(who, pool, place))
            return Clause(None, f"set {owned} to {self.amount(amount)}")
        if track.shared and who == YOU and change != "pay" and not place and is_numeral(amount):
            verb = "raise" if change == "gain" else "lower"
            return Clause(
                who, f"{verb} {self.amount(n.Balance(who, pool))} by {self.amount(amount)}"
            )
        so_much = self.measure(amount, track.spelling)
        if place:
            verb, link = {"gain": ("add", "to"), "lose": ("remove", "from")}.get(
                change, ("pay", "from")
            )
            return Clause(who, f"{verb} {so_much} {self.place(link, place)}")
        return Clause(who, f"{change} {so_much}", change == "lose" and not track.shared)

    def _state_change(self, effect: n.SetState) -> Clause:
        state = self.dialect.states[effect.state]
        lasts = self.duration(effect.duration)
        if verb := state.verb if effect.on else state.undo:
            return Clause(None, spaced(verb, self.subject(effect.subject), lasts))
        word = state.spelling.singular if effect.on else state.opposite
        return Clause(effect.subject, spaced("become", word, lasts), effect.subject == YOU)
