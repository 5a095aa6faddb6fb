"""Which of several ways to read the same words is the one that a person would take."""

from collections.abc import Iterator
from typing import Any, NamedTuple


class Leaf(NamedTuple):
    """A run of one row's own words, or a token."""

    end: int
    source: object
    #: "And" may join two nouns or two effects, so ending a phrase before it is as good as going on.
    is_loose: bool = False


class Trail(NamedTuple):
    """How a phrase was cut."""

    start: int
    parts: "tuple[Leaf | Trail, ...]"


class Way(NamedTuple):
    #: What the words mean, or the error that says why they are refused.
    value: Any
    rank: int
    trail: Trail


def _leaves(trail: Trail, anchor: int) -> Iterator[tuple[int, Leaf]]:
    """Each with the start of the phrase that it goes on with."""
    for part in trail.parts:
        if isinstance(part, Leaf):
            yield anchor, part
        else:
            yield from _leaves(part, anchor)
        anchor = trail.start


def _beats(way: Way, other: Way) -> bool:
    """Where two ways part, words go with the nearest phrase, and then the longer run wins."""
    pairs = zip(_leaves(way.trail, -1), _leaves(other.trail, -1), strict=False)
    for (anchor, mine), (their_anchor, theirs) in pairs:
        if anchor != their_anchor:
            return anchor > their_anchor and not mine.is_loose
        if mine != theirs:
            return mine.end > theirs.end
    return False


def unbeaten(ways: list[Way]) -> list[Way]:
    if len(ways) < 2:
        return ways
    return [
        way
        for way in ways
        if not any(o is not way and o.rank == way.rank and _beats(o, way) for o in ways)
    ]


def best(ways: list[Way]) -> list[Way]:
    """What is left is a tie: if they mean different things, the line is ambiguous."""
    if len(ways) < 2:
        return ways
    highest = max(way.rank for way in ways)
    return unbeaten([way for way in ways if way.rank == highest])
