"""A designer's verb as rows like ours, made from its header: "give CARD to PLAYER"."""

import re
from collections.abc import Iterator
from typing import Any

from cardc.grammar.lexicon.patterns import Choice, Patterns, Run, Slot
from cardc.grammar.lexicon.rows import Row
from cardc.grammar.lexicon.words import phrase, plural_of, singular_of, with_ed, with_s

_ROLE = re.compile(r"\b(CARDS?|PLAYER|AMOUNT|N|M|X)\d?\b")
_SORTS = {"CARD": "cards", "CARDS": "cards", "PLAYER": "player"}
_ARTICLES: Choice = [("a",), ("an",), ("another",)]
_PLAIN_FORMS = {"is": "be", "are": "be", "has": "have"}
#: These can also follow the object: "burn it out".
_PARTICLES = ("away", "back", "down", "off", "out", "up")


def frame_of(header: str) -> list[str | Slot]:
    """Its words and slots."""
    frame: list[str | Slot] = []
    for at, piece in enumerate(_ROLE.split(header)):
        frame += [Slot(f"role{at}", _SORTS.get(piece, "how_many"))] if at % 2 else phrase(piece)
    return frame


def parameters_of(header: str) -> tuple[tuple[str, str], ...]:
    """Each with what it stands for."""
    found = _ROLE.finditer(header)
    return tuple((each[0], each[1].lower() if each[1] in _SORTS else "amount") for each in found)


def subject_slot(frame: list[str | Slot]) -> Slot | None:
    """The parameter of which it is said: "CARD ripens"."""
    match frame:
        case [Slot(_, "cards" | "player") as subject, str(), *_]:
            return subject
    return None


def verb_of(header: str) -> str:
    """The word by which it is known to triggers, in its plain form."""
    frame = frame_of(header)
    word = next(part for part in frame if isinstance(part, str))
    if not subject_slot(frame):
        return word
    plain = singular_of(word)
    return _PLAIN_FORMS.get(word, plain if with_s(plain) == word else word)


def particle_of(header: str) -> str:
    """The "out" of "burn out CARD"."""
    return next((str(word) for word in frame_of(header)[1:2] if word in _PARTICLES), "")


def verb_rows(header: str, source: str | None, patterns: Patterns) -> Iterator[tuple[Row, Choice]]:
    """`source` is the zone of the cards for which its user names none."""
    frame, verb = frame_of(header), verb_of(header)
    at = next(at for at, part in enumerate(frame) if isinstance(part, str))
    subject, slots = subject_slot(frame), [part for part in frame if isinstance(part, Slot)]

    def made(doer: str, subject: Slot | None) -> str:
        roles = ""
        for slot in slots:
            role = "who" if slot is subject else slot.role
            is_placed = source and slot.sort == "cards"
            roles += f"unless_placed({role}, {doer}, {source!r}), " if is_placed else f"{role}, "
        return f"Perform({doer}, {header!r}, ({roles}))"

    words = dict.fromkeys([str(frame[at]), verb, with_s(verb), singular_of(verb)])
    forms: Choice = [(word,) for word in (*words, *["are"] * (verb == "be"))]
    said: Choice = [(*frame[bool(subject) : at], forms, _complements(frame[at + 1 :], patterns))]
    past = _past(verb, patterns)
    particle: Choice = [(word,) for word in frame[1:2] if word in _PARTICLES]
    if subject:
        by = "card" if subject.sort == "cards" else "player"
        yield Row("verb", makes=made("YOU", subject), by=by, rank=1), said
        yield Row("befalls", value=f"undergo {verb}", rank=1), forms
        yield Row("befell", value=f"undergo {verb}", rank=1), past
        yield Row("participle", value=f"verb {verb}", rank=1), past
    elif at:
        yield Row("statement", makes=made("YOU", None), rank=1), said
    else:
        yield Row("verb", makes=made("who", None), by="player", marks=["cards too"], rank=1), said
    if not subject:
        yield from event_rows(verb, f"verb {verb}", 1, patterns, ([*particle, ()],))
    if [slot.sort for slot in slots] == ["cards"] and frame[1 + len(particle) :] == slots:
        passive = (patterns.parse("is|are|get~"), past, particle or [()])
        yield (
            Row("verb", makes=made("YOU", slots[0]), by="card", not_before=":", rank=-2),
            [passive],
        )
    if any(slot.sort == "cards" for slot in slots):
        yield Row("done_this_way", value=header, rank=-1), [(past, patterns.parse("$this_way"))]
        yield Row("done_to", value=header, rank=-1), [("the", past)]


def _complements(parts: list[str | Slot], patterns: Patterns) -> Choice:
    """The ways to say what follows the verb."""
    rest: list[Any] = [_ARTICLES if part in ("a", "an") else part for part in parts]
    match parts:
        case [str(particle), Slot(_, "cards" | "player"), *_] if particle in _PARTICLES:
            return [tuple(rest), (rest[1], particle, *rest[2:])]
        case [*_, Slot(_, "how_many") as amount, str(noun)]:
            rest[-1] = _counted(noun)
            return [tuple(rest), (*rest[:-2], rest[-1], patterns.parse("$equal_to"), amount)]
        case [*_, str(noun)] if any(getattr(part, "sort", "") == "how_many" for part in parts):
            rest[-1] = _counted(noun)
    return [tuple(rest)]


def _counted(noun: str) -> Choice:
    """In the singular or the plural: "gain N crystals"."""
    return [(word,) for word in dict.fromkeys([noun, singular_of(noun), plural_of(noun)])]


def _past(verb: str, patterns: Patterns) -> Choice:
    return [(with_ed(verb),), *patterns.parse(f"$past_of_{verb}")]


def event_rows(
    verb: str, event: str, rank: int, patterns: Patterns, ending: Run = ()
) -> Iterator[tuple[Row, Choice]]:
    """What a trigger or a condition calls a verb, or a move."""
    past = _past(verb, patterns)
    does: Choice = [(verb,), (with_s(verb),)]
    did: Choice = [(past,), ([("has",), ("have",)], past)]
    for sort, choice in (("does", does), ("did", did), ("participle", past)):
        yield Row(sort, value=event, rank=rank), [(choice, *ending)]
