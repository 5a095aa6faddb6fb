"""A line's chain of links: where its sentences end, and taking riders off them."""

from collections.abc import Iterator, Sequence
from typing import Any

from cardc.grammar.errors import MisreadingError, ReadingError
from cardc.grammar.lower.links import Clause, Link, Rider
from cardc.grammar.tree import Span


def span_of(links: Sequence[Link]) -> Span:
    return links[0].span[0], links[-1].span[1]


def opens_with(link: Link, kind: str) -> Rider | None:
    return link.openers[0] if link.openers and link.openers[0].kind == kind else None


def sentences_of(links: Sequence[Link]) -> Iterator[list[Link]]:
    _check_fragments(links)
    sentence = [links[0]]
    for link in links[1:]:
        if _begins_a_sentence(link, sentence):
            yield sentence
            sentence = []
        sentence.append(link)
    yield sentence


def _begins_a_sentence(link: Link, before: list[Link]) -> bool:
    if opens_with(link, "otherwise") or not isinstance(before[-1].clause, Clause):
        return True
    if link.join != ";":
        return link.join in (".", ". then")
    is_option = any(rider.kind == "choose one" for each in before for rider in each.openers)
    # In "you can discard a card; draw 2", the second part depends on the first.
    is_offer = getattr(before[0].clause, "is_offer", False)
    depends = is_offer and not link.openers and all(each.join != ";" for each in before[1:])
    return not (is_option or depends)


def _check_fragments(links: Sequence[Link]) -> None:
    """A bare verb, or a bare price, makes sense only where it usually stands."""
    clauses = [
        (at, link.clause) for at, link in enumerate(links) if isinstance(link.clause, Clause)
    ]
    for at, clause in clauses:
        is_alone = (len(links), links[0].span) == (1, clause.span) and not clause.subject
        if "not alone" in clause.predicate.marks and is_alone:
            message = "this does not say how many"
            raise ReadingError("unclear", message, clause.span, fixes=["draw a card"])
        if "opening" in clause.predicate.marks:
            opens = links[at].join == ":" or at == clauses[0][0]
            ends = all(each.join in (":", ".", ",") for each in links[at + 1 : at + 2])
            is_due = len(links) == 1 and any(each.kind == "trigger" for each in links[0].openers)
            if clause.subject or links[at].closers or is_due or not (opens and ends):
                raise MisreadingError('a verb is missing here, such as "pay"', clause.span)


def take(links: list[Link], kind: str, closing: bool = False) -> Rider | None:
    """Remove a rider from the sentence's opening, or its close."""
    at, side = (-1, "closers") if closing else (0, "openers")
    riders: tuple[Rider, ...] = getattr(links[at], side)
    for found in riders:
        if found.kind == kind:
            changes: dict[str, Any] = {side: tuple(each for each in riders if each is not found)}
            links[at] = links[at]._replace(**changes)
            return found
    return None


def take_either(links: list[Link], kind: str) -> Rider | None:
    return take(links, kind) or take(links, kind, closing=True)
