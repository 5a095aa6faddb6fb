"""A line as a flat chain of links: clauses, with what opens and closes each."""

from collections.abc import Callable
from typing import Any, NamedTuple

from cardc.grammar.lower.context import Context, flat, helper
from cardc.grammar.lower.events import Happening, about, event
from cardc.grammar.tree import NOWHERE, Span
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import OPPONENT, YOU, is_cards, is_player, is_yours, negated


class Predicate(NamedTuple):
    """A verb and its complements, waiting for its subject."""

    #: Who can do it: "player", "card", either with the likelier first, or only the "source".
    by: str
    #: From the subject, the clause's words, and any "may" or "must".
    make: Callable[[Any, Span, str | None], list[n.Effect]]
    #: The form of its verb: "plain", "s" or "modal". Nothing, if it opens with a mark.
    form: str
    marks: frozenset[str]


class Rider(NamedTuple):
    """Words before or after a clause that say when, how long or how often."""

    kind: str
    value: Any
    span: Span
    #: Which of its kind it is: "while", "next".
    word: str = ""
    duration: str | None = None
    #: A trigger's second event: "when this attacks or defends".
    also: n.Event | None = None
    #: No comma says where the trigger ends.
    runs_on: bool = False

    @property
    def note(self) -> Note:
        return Note.WHILE if self.word == "while" else Note.NONE


class Clause(NamedTuple):
    subject: n.Subject | None
    modal: str | None
    predicate: Predicate
    span: Span

    @property
    def is_offer(self) -> bool:
        """Whether its "may" asks, and does not only give leave."""
        return self.modal == "may" and "permission" not in self.predicate.marks


class Link(NamedTuple):
    openers: tuple[Rider, ...]
    clause: Clause | n.Ability
    closers: tuple[Rider, ...]
    span: Span
    #: What joins it to the link before: "and", "then", ".", and so on.
    join: str = "."


@helper
def line(c: Context, *parts: Any) -> list[Link]:
    links: list[Link] = [parts[0]]
    for join, each in zip(parts[1::2], parts[2::2], strict=True):
        before = links[-1].clause
        if isinstance(join, Rider):
            # With no comma, an outcome is where one clause ends and the next begins.
            if any(closer.kind == "guard" for closer in each.closers):
                raise c.misread("I can't tell which outcome this is for", "put commas in")
            join, each = ",", each._replace(openers=(join, *each.openers))
        if join == ":" and isinstance(before, Clause) and "leads" in before.predicate.marks:
            join = ","  # "Flip a coin:" is no cost.
        if join in ("and", ",") and c.speaker.stays and _begins_an_ability(each, links):
            join = "."
        if join == "/" and not any(r.kind == "choose one" for k in links for r in k.openers):
            raise c.misread('"/" could mean "and" or "or"')
        links.append(each._replace(join="; or" if join == "/" else join))
    for each, join in zip(links, [*parts[1::2], "."], strict=True):
        if (
            join != ":"
            and isinstance(each.clause, Clause)
            and "price" in each.clause.predicate.marks
        ):
            raise c.misread("this could be paid, or gained")
    return links


def _begins_an_ability(link: Link, before: list[Link]) -> bool:
    """As "when this dies" does in "this cannot attack, but when this dies, draw a card"."""
    if not link.openers or any(r.kind != "trigger" for each in before for r in each.openers):
        return False
    first = link.openers[0]
    is_own = first.kind == "trigger" and getattr(first.value, "subject", None) == n.This()
    return is_own and first.word in ("every", "if") and not first.duration


@helper
def link(c: Context, *parts: Any) -> Link:
    parts = tuple(part for part in flat(c, *parts) if getattr(part, "kind", "") != "filler")
    at = next(index for index, part in enumerate(parts) if not isinstance(part, Rider))
    openers, said, closers = parts[:at], parts[at], parts[at + 1 :]
    closers = tuple(each for each in closers if not _goes_without_saying(each, openers, said))
    if isinstance(said, Clause) and said.modal == ":":
        # In "opp: draw 1" it ends the subject. After "if" or "when" it could end those.
        if not said.subject or any(each.kind != "label" for each in openers):
            raise c.misread("I can't tell what comes before this colon")
        said = said._replace(modal=None)
    if closers and closers[-1].kind == "but you" and isinstance(said, Clause):
        others = {"each player": "each opponent", "a player": "an opponent"}
        if not (isinstance(said.subject, n.Who) and said.subject.kind in others):
            raise c.misread("I can't tell what you are left out of")
        said = said._replace(subject=said.subject.but(kind=others[said.subject.kind]))
        closers = closers[:-1]
    if openers and openers[-1].kind == "causing":
        # "Make your opponent discard" says no more than that they do.
        if not (
            isinstance(said, Clause) and is_player(said.subject) and said.predicate.form == "plain"
        ):
            raise c.misread("I can't tell who is made to do what")
        openers = openers[:-1]
    is_bare = getattr(getattr(said, "subject", None), "how", "") == "bare"
    if is_bare and openers and openers[-1].runs_on and openers[-1].value.object:
        # In "when this attacks an enemy wolf loses 1", no player is attacked.
        raise c.misread("I can't tell where the trigger ends", "put a comma after it")
    if openers and openers[-1].runs_on and isinstance(said, Clause) and not said.subject:
        last, said = _with_subject_back(c, openers[-1], said)
        openers = (*openers[:-1], last)
    if any(each.word.startswith("relative") for each in openers):
        # What follows "a cheese that attacks this" is said of that cheese.
        if not isinstance(said, Clause) or said.subject or "relative" not in openers[-1].word:
            raise c.misread("I can't tell when this happens", 'open with "whenever"')
        said = said._replace(subject=n.That() if openers[1:] else n.It())
    if isinstance(said, Clause) and "instead" in said.predicate.marks:
        closers = (*closers, rider(c, "instead"))
    return Link(openers, said, closers, c.span)


def _goes_without_saying(closer: Rider, openers: tuple[Rider, ...], said: Any) -> bool:
    """As "even yours" does after "all wolves", and "or else nothing happens" after an "if"."""
    if closer.kind == "or nothing":
        return any(each.kind == "guard" for each in openers)
    match closer.kind, getattr(said, "subject", None):
        case "of everyone", n.Who("each player") | n.Pick("all", _, n.Filter(whose=None)):
            return True
    return False


def _with_subject_back(c: Context, opener: Rider, said: Clause) -> tuple[Rider, Clause]:
    """In "when this attacks your opponent discards", the opponent is not what is attacked."""
    watched, taken = opener.value, opener.value.object
    needs_subject = bool(said.modal) or said.predicate.form in ("s", "modal")
    if needs_subject and watched.note == Note.PAST and isinstance(watched.subject, n.Pick):
        # "Whenever a wolf damaged by this dies" does not wait for the damage.
        raise c.misread("I can't tell where the trigger ends", "put a comma after it")
    if opener.duration:
        return opener, said
    is_impossible = watched.subject == n.This() and taken in (YOU, n.This())
    if watched.passive or taken is None or not (needs_subject or is_impossible):
        return opener, said
    subject = OPPONENT if taken == n.Who("an opponent") else taken
    if subject in (YOU, OPPONENT, n.This()):
        alone = about(c, watched.subject, watched.but(object=None))
        return opener._replace(value=alone), said._replace(subject=subject)
    if taken.span == NOWHERE:
        return opener, said
    raise c.refuse("ambiguous", "I can't tell where the trigger ends", "put a comma after it")


@helper
def clause(c: Context, subject: n.Subject | None, modal: str | None, verb: Predicate) -> Clause:
    if modal == "each" and not subject:
        raise c.misread("this does not say each of what", 'say "each of them"')
    if modal == "must" and "permission" in verb.marks:
        raise c.refuse(
            "unclear", "a player can be allowed to do this, but not made to", 'say "may"'
        )
    return Clause(subject, modal, verb, c.span)


@helper
def stated(c: Context, statement: Predicate) -> Clause:
    marks = statement.marks | {"has its subject"}
    return Clause(None, None, statement._replace(form="s", marks=marks), c.span)


@helper
def keyword_use(c: Context, name: str, amount: n.Amount | None, reminder: Any) -> n.KeywordUse:
    """A typed reminder goes along, for the checker to compare with the definition."""
    return n.KeywordUse(name, amount).but(reminder=reminder)


@helper
def names(c: Context, *each: str) -> tuple[str, ...]:
    return each


@helper
def rider(c: Context, kind: str, value: Any = None, word: str = "") -> Rider:
    return Rider(kind, value, c.span, word)


@helper
def guard(c: Context, word: str, condition: n.Condition, opens: bool = False) -> Rider:
    if word == "when" and condition.note != Note.STANCE:
        hint = 'for a state of things, say "if" or "while"'
        raise c.misread('"when" goes with something that happens', hint)
    if (
        opens
        and word == "if"
        and isinstance(condition, n.Happened)
        and condition.event.note != Note.PAST
    ):
        raise c.misread("this is still to happen")
    word = "while" if word == "when" else word
    return rider(c, "guard", negated(condition) if word == "unless" else condition, word)


@helper
def trigger(
    c: Context, word: str, watched: n.Event, duration: str | None = None, pause: str = ","
) -> Rider:
    if duration == "first each turn" or (duration, word) == ("each turn", "first"):
        word, duration = "first each turn", None
    if word == "if" and duration and watched.note == Note.PAST:
        raise c.misread("this has happened already")
    is_attacker = (watched.subject, watched.verb, watched.passive) == (n.This(), "attack", False)
    if (
        is_attacker
        and not pause
        and isinstance(watched.object, n.Pick)
        and is_yours(watched.object)
    ):
        # In "when this attacks your wolves get +1", the wolves are not attacked.
        raise c.misread("I can't tell where the trigger ends", "put a comma after it")
    if word == "after" and watched.verb in ("attack", "defend"):
        watched = watched.but(after=True)
    return Rider("trigger", watched, c.span, word, duration, runs_on=not pause)


@helper
def for_turns(c: Context, duration: str, count: int) -> str:
    if count < 2:
        raise c.misread("this does not say which turn", 'say "this turn" or "until your next turn"')
    return f"{duration}*{count}"


@helper
def either_trigger(c: Context, word: str, watched: n.Event, other: Happening) -> Rider:
    # The second verb of "is played or destroyed" shares the first one's "is".
    if word == "next" or (other.tense != "present" and not other.passive):
        raise c.misread("I can't tell what this waits for")
    could_share = watched.verb in ("attack", "damage", "defend", "destroy") and (
        other.tense == "bare" if watched.passive else not other.passive
    )
    other = other._replace(tense="present")
    also = trigger(c, word, event(c, watched.subject, other)).value
    if watched.object and watched.object.span == NOWHERE and is_cards(also.object):
        # In "you play or discard a wolf", it is a wolf that is played.
        watched = watched.but(object=also.object)
    elif other.other and not (watched.object or watched.note) and could_share:
        watched = watched.but(note=Note.UNSHARED)
    return trigger(c, word, watched)._replace(also=also)
