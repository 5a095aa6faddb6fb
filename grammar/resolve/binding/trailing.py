"""Words after a clause that are about its subject: "your cheeses gain 1 level when they attack"."""

from typing import Any

from cardc.grammar.errors import MisreadingError, ReadingError
from cardc.grammar.lower.cards import is_own_name, merged
from cardc.grammar.lower.context import Context
from cardc.grammar.lower.events import about, needs_a_player
from cardc.grammar.lower.links import Clause, Link
from cardc.grammar.tree import Span, rewrite
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import (
    THEY,
    YOU,
    is_cards,
)

#: What a card with no subject is usually saying of itself: "when played".
_SAID_OF_ITSELF = ("play", "summon", "destroy")


def _is_group(subject: n.Subject) -> bool:
    return isinstance(subject, n.Pick) and subject.how in ("all", "bare") and not subject.target


def _is_pronoun(cards: object) -> bool:
    return isinstance(cards, n.It | n.That)


def unclear_subject(span: Span) -> ReadingError:
    hint = 'put it first, and name the card: "when this …," or "whenever a … ,"'
    return ReadingError("ambiguous", "this could be about this card, or another", span, hint)


def about_its_subject(link: Link, c: Context) -> Link:
    """The link as it would be if what trails it had come first."""
    clause = link.clause
    if not (link.closers and isinstance(clause, Clause) and clause.subject):
        return link
    subject, kept, c = clause.subject, [], c._replace(span=link.span)
    if subject == n.This() or is_own_name(c, subject):
        return link
    for rider in link.closers:
        value = rider.value
        if rider.kind == "trigger" and isinstance(value, n.Event):
            subject, value = _with_trigger(subject, value, rider.span, c)
        elif rider.kind == "trigger":
            subject, value = _with_moment(subject, value)
        elif rider.kind == "guard":
            subject, value = _with_condition(subject, value, c)
            if value is None:
                subject = subject.but(note=rider.note)
                continue
        kept.append(rider._replace(value=value))
    return link._replace(clause=clause._replace(subject=subject), closers=tuple(kept))


def _with_trigger(
    subject: n.Subject, event: n.Event, span: Span, c: Context
) -> tuple[n.Subject, n.Event]:
    """The subject and the event as they would be if the trigger came first."""
    watched = event.subject
    is_unsaid = watched.note == Note.UNSAID
    if isinstance(subject, n.Who) and subject not in (YOU, THEY) and watched == THEY:
        return THEY.but(span=subject.span), about(c, subject, event)
    if not is_cards(subject) or not (is_unsaid or _is_pronoun(watched) or watched == THEY):
        return subject, event
    if watched == THEY:
        if _is_group(subject) and not needs_a_player(event):
            raise MisreadingError('"they" are the cards', span)
        return subject, event
    if _is_pronoun(subject):
        return subject, event.but(subject=n.It()) if is_unsaid else event
    if not _is_group(subject) or (is_unsaid and event.passive and event.verb in _SAID_OF_ITSELF):
        raise unclear_subject(span)
    return n.It().but(span=subject.span), about(c, subject, event)


def _with_moment(subject: n.Subject, moment: n.Moment) -> tuple[n.Subject, n.Moment]:
    """In "each player draws at the start of their turn", it is whoever's turn it is."""
    turns = {"each player": "each", "each opponent": "opponent's", "opponent": "opponent's"}
    if (
        moment.whose == THEY
        and isinstance(subject, n.Who)
        and subject.kind in turns
        and not subject.having
    ):
        return THEY.but(span=subject.span), moment.but(turn=turns[subject.kind], whose=None)
    return subject, moment


def _with_condition(
    subject: n.Subject, condition: n.Condition, c: Context
) -> tuple[n.Subject, n.Condition | None]:
    """A condition about each of a group narrows the group, and is then used up."""
    if condition.note == Note.STANCE and is_cards(subject):
        condition = rewrite(condition, lambda node: n.It() if node == n.This() else None)
    wanted = _asked_of_pronoun(condition)
    if not (wanted and isinstance(subject, n.Pick) and _is_group(subject)):
        return subject, condition
    return subject.but(filter=merged(c, subject.filter, wanted)), None


def _asked_of_pronoun(condition: n.Condition) -> n.Filter | None:
    test: Any
    match condition:
        case n.Is(cards, wanted) if _is_pronoun(cards) and not wanted.zones:
            return wanted
        case n.Compare(n.StatOf(cards, stat), bound) if _is_pronoun(cards):
            test = n.StatTest(stat, bound)
        case n.Compare(n.Counters(name, cards), bound) if _is_pronoun(cards):
            test = n.CounterTest(name, bound)
        case _:
            return None
    return n.Filter(tests=(test,)) if isinstance(bound.amount, n.Number | n.Parameter) else None
