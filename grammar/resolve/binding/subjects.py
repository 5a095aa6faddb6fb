"""Who does each clause of a sentence, where it does not say."""

from cardc.grammar.errors import MisreadingError, ReadingError, typed
from cardc.grammar.lower.cards import is_own_name
from cardc.grammar.lower.context import Context
from cardc.grammar.lower.links import Clause
from cardc.grammar.resolve.binding.riders import with_chooser
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree import walk
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import THEY, YOU, again, is_cards, is_player

_DOERS = {"card": "a card", "source": "you"}
_CHOSEN = ("chosen", "up to", "any number")


class Subjects:
    def __init__(self, c: Context) -> None:
        self._c = c
        #: The last clause, and its subject, for a next clause that has none.
        self._clause: Clause | None = None
        self.last: n.Subject | None = None
        #: Whether it has named other cards since, so that "it" would not be its subject.
        self._is_lost = False
        #: Who does what has no subject: you, or another player who is choosing among options.
        self.doer: n.Player = YOU

    def effects(self, clause: Clause, join: str) -> list[n.Effect]:
        predicate, before = clause.predicate, self._clause
        is_verbless = "verbless" in predicate.marks and not clause.subject
        if "gapped" in predicate.marks and not (before and "dealing" in before.predicate.marks):
            raise MisreadingError('a verb is missing here, such as "deal"', clause.span)
        if is_verbless and join == "and":
            raise MisreadingError('a verb is missing here, such as "gets"', clause.span)
        subject = self._fitted(clause.subject or self._implied(clause), clause)
        is_terse = before and (before.predicate.form, predicate.form) in (("", ""), ("", "plain"))
        is_carried = join == "," and subject == THEY and not clause.subject
        if is_terse and is_carried and self.last != n.Who("each player"):
            subject = subject.but(note=Note.CARRIED)
        made = predicate.make(subject, clause.span, clause.modal)
        effects = [
            x.but(span=clause.span) for each in made for x in with_chooser(each, clause.span)
        ]
        if not (clause.subject or "has its subject" in predicate.marks):
            self._check_implied(subject, clause, join, effects)
        if is_verbless and subject == n.This():
            effects = [each.but(note=Note.VERBLESS) for each in effects]
        if predicate.form == "s" and not (clause.subject or before):
            effects = list(map(_as_rule, effects))
        self.last, self._clause = subject, clause
        self._is_lost = isinstance(subject, n.AnyTarget)
        if is_cards(subject) and subject != n.This():
            picks = (node for node in walk(*effects) if isinstance(node, n.Pick))
            self._is_lost = any(pick.span != subject.span for pick in picks)
        return effects

    def _check_implied(
        self, subject: n.Subject, clause: Clause, join: str, effects: list[n.Effect]
    ) -> None:
        """Refuses a clause whose words point to another subject than the one it was given."""
        by, _, form, _ = clause.predicate
        is_theirs = is_player(self.last) and self.last != YOU and join in ("and", "then", ",")
        if is_theirs and (by, form) == ("source", "s") and _is_for_you(effects):
            hint = 'say what each player does: "… you lose …, and they gain …", "… chooses a …"'
            raise ReadingError("ambiguous", "only you can do this", clause.span, hint)
        dialect = self._c.dialect
        is_order = form == "plain" and subject.note == Note.UNSAID and not clause.modal
        if (
            is_order
            and self._c.speaker.stays is False
            and dialect.points
            and dialect.health != dialect.attack
            and any(isinstance(e, n.ChangeStat) and e.stat == dialect.health for e in effects)
        ):
            hint = f'for a card, say "it gains …"; a player has {dialect.points.plural}'
            raise ReadingError("ambiguous", "this could be about you, or a card", clause.span, hint)

    def _fitted(self, subject: n.Subject, clause: Clause) -> n.Subject:
        by, _, form, marks = clause.predicate
        if is_own_name(self._c, subject):
            subject = n.This().but(span=subject.span)
        elif getattr(subject, "how", "") == "bare" and form == "plain":
            # In "your fish get +1", the verb says that they are several.
            subject = subject.but(how="all")
        if (subject, by, form) == (n.This(), "player", "s") and "cards too" in marks:
            subject = YOU
        fits = {
            "player": is_player(subject),
            "card": is_cards(subject),
            "source": subject in (YOU, n.This()),
        }.get(by, not isinstance(subject, n.AnyTarget) or "any target" in marks)
        if not fits:
            raise MisreadingError(f"only {_DOERS.get(by, 'a player')} can do this", clause.span)
        return subject

    def _implied(self, clause: Clause) -> n.Subject:
        """The last one, if the verb agrees with it."""
        by, make, form, marks = clause.predicate
        is_finite = form in ("s", "modal") or clause.modal is not None
        if self._clause and self.last and by != "source":
            agrees = is_finite or self._clause.predicate.form in ("plain", "")
            if is_player(self.last):
                if agrees and by != "card" and (self.last, form) != (YOU, "s"):
                    return again(self.last)
            elif by.startswith("card") or (form == "s" and by != "player"):
                if self._is_lost or not (agrees or self.last == n.This()):
                    message = "I can't tell who does this"
                    raise ReadingError("ambiguous", message, clause.span, "name the card")
                return again(self.last)
        if self.doer != YOU and "player" in by and "dealing" not in marks:
            return self.doer
        if by == "card" or (by == "card or player" and (is_finite or not form)):
            return n.This().but(note=Note.UNSAID)
        is_either = by == "card or player" and self._c.speaker.stays
        if is_either and not isinstance(make(YOU, clause.span, None)[0], n.Damage):
            message = "this could be about you, or this card"
            fixes = [f"{who} {typed(clause.span)}" for who in ("you", "this")]
            raise ReadingError("ambiguous", message, clause.span, fixes=fixes)
        return YOU


def _is_for_you(effects: list[n.Effect]) -> bool:
    """Whether it matters who does it: they choose cards, or get what another player loses."""
    match effects:
        case [n.ChangeBalance(change="lose"), n.ChangeBalance(change="gain")]:
            return True
    picks = (node for node in walk(*effects) if isinstance(node, n.Pick))
    return any(each.how in _CHOSEN and not (each.target or each.filter.name) for each in picks)


def _as_rule(effect: n.Effect) -> n.Effect:
    """ "Gives your wolves +1 attack" says what a card is like, and not what to do."""
    match effect:
        case n.ChangeStat(n.Pick("all"), "gain" | "lose") | n.Grant(n.Pick("all")):
            return effect.but(note=Note.GET)
    return effect
