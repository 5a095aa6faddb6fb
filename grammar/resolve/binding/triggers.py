"""Whether a trigger begins an ability or is left for later, and the ability that it begins."""

from typing import Any, cast

from cardc.grammar.errors import ReadingError
from cardc.grammar.lower.context import Context
from cardc.grammar.lower.links import Clause, Link, Rider
from cardc.grammar.resolve.binding.chain import take, take_either
from cardc.grammar.resolve.binding.finishing import Draft, names_a_group
from cardc.grammar.resolve.binding.riders import ONCE_ONLY
from cardc.grammar.resolve.binding.sentences import block_of
from cardc.grammar.resolve.binding.trailing import unclear_subject
from cardc.grammar.tree import contains, walk
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import THEY

_FIRST_TIMES: dict[str, Any] = {
    "first": "game",
    "first each turn": "turn",
    "relative first": "turn",
}


def opening_trigger(c: Context, links: list[Link], has_label: bool, goes_on: bool) -> Rider | None:
    """Takes it from the sentence. With `goes_on`, the sentence could belong to the one before."""
    openers = [rider for rider in links[0].openers if rider.kind != "guard"]
    closers = [rider for rider in links[-1].closers if rider.kind == "trigger"]
    leads = bool(openers) and openers[0].kind == "trigger"
    rider = openers[0] if leads else closers[0] if closers else None
    if rider is None or rider.duration or rider.word in ("next", "relative next"):
        return None
    event, is_spell = rider.value, c.speaker.stays is False
    if isinstance(event, n.Moment) and event.turn in ONCE_ONLY:
        if (
            event.turn == "this"
            and (leads or not links[1:])
            and not (is_spell or has_label or goes_on)
        ):
            message = "this could be your turn, or every player's"
            fixes = [
                f"at the {event.edge} of {each} turn{',' * leads}" for each in ("your", "each")
            ]
            raise ReadingError("ambiguous", message, rider.span, fixes=fixes)
        return None
    if (rider.word in _FIRST_TIMES and is_spell) or (rider.word == "if" and (has_label or goes_on)):
        return None
    if goes_on and (is_spell or _points_back(c, links, event)):
        return None
    if links[1:] and not leads:
        hint = "put it at the start of the sentence"
        raise ReadingError("ambiguous", "this could cover one effect, or all", rider.span, hint)
    take(links, "trigger", not leads)
    # Before a trigger, "while" says when it can go off, and not how long its effect lasts.
    openers = [
        each._replace(word="if") if each.word == "while" and each.span < rider.span else each
        for each in links[0].openers
    ]
    links[0] = links[0]._replace(openers=tuple(openers))
    return rider


def _points_back(c: Context, links: list[Link], event: n.Event | n.Moment) -> bool:
    """Whether a sentence after a moment speaks of what came before it."""
    if not isinstance(event, n.Moment) or event.whose:
        return isinstance(event, n.Moment) or contains(event, (n.It, n.That))
    take_either(inner := list(links), "trigger")
    named = [x for x in walk(*block_of(c, inner)) if isinstance(x, n.It | n.That | n.Pick | n.This)]
    return bool(named) and isinstance(named[0], n.It | n.That)


def triggered(c: Context, links: list[Link], trigger: Rider, label: Rider | None) -> Draft:
    event, also, once_per = trigger.value, trigger.also, _FIRST_TIMES.get(trigger.word)
    has_guard = [each.span for each in links[0].openers[:1]] == [trigger.span]
    guard = take(links, "guard") if has_guard else None
    if getattr(event, "verb", "") in ("attack", "defend") and not also:
        if not links[1:] and take(links, "afterwards", True):
            event = event.but(after=True)
        elif not event.after:
            take(links, "beforehand", True)  # That is when it goes off anyway.
    block, clause = block_of(c, links), cast(Clause, links[0].clause)
    trails = trigger.span[0] > clause.span[0] and not clause.subject
    if trails and getattr(event, "subject", None) in (n.It(), THEY) and names_a_group(block):
        raise unclear_subject(trigger.span)
    if c.speaker.stays is not False and not contains(event, n.This):
        # Where a trigger opens, no other card has been named yet.
        its = [role for role in ("subject", "object") if getattr(event, role, None) == n.It()]
        event = event.but(**dict.fromkeys(its, n.This().but(note=Note.ASSUMED)))
    if event.note == Note.PAST and trigger.word != "if":
        event = event.but(note=Note.NONE)
    elif event.note == Note.EITHER_WAY and not also:
        event, also = event.but(note=Note.NONE), event.but(note=Note.NONE, passive=True)
    elif event.note == Note.ACTIVATE and not (also or label or once_per):
        also = event.but(verb="activate")
    if also and label:
        raise ReadingError("unclear", "a label can limit only one event", label.span)
    if label and label.word == "limit" and c.dialect.usual.get(("uses", label.value)):
        # This label limits a player's moves, and a trigger is none.
        label, once_per = None, once_per or "turn"
    ability = n.Triggered(event, block, label and label.value, once_per)
    return Draft(ability.but(span=c.span), also, guard)
