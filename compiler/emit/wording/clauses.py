"""Instructions, events and conditions as clauses, whose verbs agree with their subjects."""

from typing import Any

from cardc.compiler.emit.wording.english import Tense, conjugated, spaced
from cardc.compiler.emit.wording.nouns import is_many, is_numeral
from cardc.compiler.emit.wording.rows import Clause, Rows
from cardc.grammar import nodes as n
from cardc.grammar.lexicon.own_verbs import frame_of, subject_slot, verb_of
from cardc.grammar.lexicon.patterns import Slot
from cardc.grammar.lexicon.words import collides, singular_of
from cardc.grammar.tree import Node
from cardc.grammar.tree.shapes import YOU, actor_of, affected_by, is_player, own


class Clauses(Rows):
    is_attached = False
    #: A rule that would seem to end with its attack, unless it says otherwise.
    endless: n.Effect | None = None

    def printed(self, node: Node, **given: Any) -> Clause:
        found = self.from_row(node, **given)
        assert found, f"No row prints {node}"
        return found

    def clause(self, effect: n.Instruction) -> Clause:
        self.said_each = False
        if isinstance(effect, n.Perform):
            return self._performed(effect)
        always = not (getattr(effect, "duration", None) or effect is self.endless)
        subject, verb, names_you, opening, lasts = self.printed(effect, always=always)
        if lasts and isinstance(effect, n.Lasting) and not always:
            verb = spaced(verb, self._duration_of(effect))
        return Clause(
            subject, verb, names_you or isinstance(effect, n.Trait | n.Ban | n.Adjust), opening
        )

    def _performed(self, effect: n.Perform) -> Clause:
        """A designer's verb prints as its header."""
        frame = frame_of(effect.verb)
        subject = effect.arguments[0] if subject_slot(frame) else None
        arguments = iter(effect.arguments[bool(subject) :])
        rest = [verb_of(effect.verb), *frame[2:]] if subject else frame
        words = [self._argument(next(arguments)) if isinstance(p, Slot) else p for p in rest]
        counted = words[words.index("1") + 1 :] if "1" in words and not effect.arguments[1:] else []
        if counted and not any(map(collides, counted)):
            words[-1] = singular_of(words[-1])
        match frame, effect.arguments:
            case [_, *_, Slot(_, "how_many"), str()], [*_, last] if not is_numeral(last):
                words[-2:] = [words[-1], "equal to", words[-2]]
        if subject:
            return Clause(subject, " ".join(words), True)
        if isinstance(frame[0], Slot):
            return Clause(None, " ".join(words[1:]), opening=words[0])
        return Clause(effect.who, " ".join(words))

    def _argument(self, node: Any) -> str:
        if self.references.distributed and isinstance(node, n.Pick) and not node.filter.zones:
            return self.each(node)
        return self.cards(node, "from") if isinstance(node, n.Pick) else self.plain(node)

    def _duration_of(self, effect: n.Lasting) -> str:
        duration: str = "forever" if effect is self.endless else effect.duration or ""
        if self.is_attached and duration == "while this stays":
            return ""
        affected = affected_by(effect)
        if isinstance(affected, n.Cards) and self.references.is_single(affected):
            duration = duration.replace("their", "its")
        return self.say(effect, "closer") or self.word("duration", duration)

    def event(
        self,
        event: n.Event,
        tense: Tense = "present",
        negated: bool = False,
        clause: Clause | None = None,
    ) -> str:
        """`clause` is for words that say more than the event does."""
        who, verb, _, opening, _ = clause or self.printed(event)
        verb = conjugated(verb, who == YOU or is_many(event, who), tense, negated)
        cause = "" if clause else self.word("cause", event.cause or "")
        return spaced(opening or self.party(who, event), verb, cause)

    def guard(self, condition: n.Condition, word: str = "if") -> str:
        """The condition with its "if", or its "unless"."""
        if isinstance(condition, n.Not) and isinstance(condition.condition, n.Joined | n.TurnOf):
            return f"unless {self.condition(condition.condition)}"
        return f"{word} {self.condition(condition)}"

    def condition(self, condition: n.Condition, negated: bool = False) -> str:
        match condition:
            case n.Not(inner) if negated or not self.from_row(condition):
                return self.condition(inner, not negated)
            case n.Joined(logic, parts):
                return self.say(condition) or f" {logic} ".join(map(self.condition, parts))
            case n.Happened(event, last_of) if last_of:
                whose = "your" if last_of == YOU else "your opponent's"
                return f"{self.event(event, 'past', negated)} during {whose} last turn"
            case n.Happened(event, _, ever):
                tense: Tense = "perfect" if self.standing else "past"
                return f"{self.event(event, tense, negated)} this {'game' if ever else 'turn'}"
            case n.Did():
                doer = self.references.to(condition)[0]
                doer = doer.costs[0] if isinstance(doer, n.Cost) else doer
                mine = isinstance(doer, n.Effect) and actor_of(doer) in (None, YOU)
                return spaced("you do" if mine else "they do", "not" * negated)
            case n.Holding():
                return self._holding(condition, negated)
        return self._stated(self.printed(condition), negated)

    def _stated(self, clause: Clause, negated: bool) -> str:
        who, verb, _, opening, _ = clause
        if not (who or opening):
            return verb
        if isinstance(who, n.Subject):
            opening, plural = opening or self.subject(who, True), self.is_plural(who)
        else:
            word = self.pool_word(who.pool) if isinstance(who, n.Balance) else ("", "")
            opening, plural = opening or self.amount(who), word[0] != word[1]
        return f"{opening} {conjugated(verb, plural, negated=negated)}"

    def _holding(self, holding: n.Holding, negated: bool) -> str:
        player, op, than, what = holding.values()
        if isinstance(what, str):
            track = self.dialect.tracks.get(what)
            is_amount = isinstance(than, n.Word) or not (is_numeral(than) or is_player(than))
            if is_amount or (track and (track.shared or track.holds)):
                other = n.Balance(than, what) if is_player(than) else than
                compared = n.Compare(n.Balance(player, what), n.Bound(op, other))
                return self.condition(compared, negated)
        elif what.zones != (self.dialect.shields,) and set(what.zones) - self.dialect.shared_zones:
            what = what.but(whose=own(player))
        clause = self.printed(holding, bound=n.Bound(op, than), pool=what)
        return self._stated(clause, negated)
