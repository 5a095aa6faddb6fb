"""Numbers, and what is counted."""

from typing import Any

from cardc.grammar.lexicon.vocabulary import Noun
from cardc.grammar.lower.cards import Part, pick
from cardc.grammar.lower.context import Context, helper
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import MAX_NUMBER, ZERO, has_choice


@helper
def limited(c: Context, number: int) -> int:
    if number > MAX_NUMBER:
        raise c.refuse("too-large", f"numbers stop at {MAX_NUMBER:,}")
    return number


@helper
def sum_of(c: Context, left: n.Amount, sign: Any, right: n.Amount) -> n.Sum:
    return n.Sum(left, sign, right)


@helper
def times(c: Context, factor: int, amount: n.Amount) -> n.Times:
    return n.Times(factor, amount)


@helper
def difference(c: Context, one: n.Amount, other: n.Amount) -> n.Sum:
    """Neither "minus" goes below 0, so only one of them counts."""
    if has_choice(one, other):
        raise c.refuse("unclear", "nothing can be chosen here", "choose it in a sentence before")
    return n.Sum(n.Sum(one, "minus", other), "plus", n.Sum(other, "minus", one))


@helper
def stat_of(
    c: Context, cards: n.Cards, stat: tuple[str, bool], total: Any = None, own: Any = None
) -> n.StatOf:
    if (total or own) and isinstance(cards, n.It | n.That):
        cards = cards.but(note=Note.TOTAL if total else Note.OWN)
    return n.StatOf(cards, *stat)


@helper
def count_of(c: Context, determiner: str | None, parts: list[Part]) -> n.Count:
    if all(part.kind != "or more" for part in parts):
        picked = pick(c, "all" if determiner in (None, "the") else determiner, parts)
        if isinstance(picked, n.Pick) and picked.how == "all":
            return n.Count(picked.filter)
    raise c.misread("I can't count these")


@helper
def how_many_were(c: Context, verb: str, noun: Noun | str | None) -> n.ThatMuch:
    return n.ThatMuch(verb or None, (noun.name if isinstance(noun, Noun) else noun) or None)


@helper
def in_groups(c: Context, size: int | None, count: n.Amount) -> n.Amount:
    if size == 0:
        raise c.refuse("unclear", "nothing can be counted in groups of 0")
    return count if size in (None, 1) else n.Groups(size or 1, count)


@helper
def between(c: Context, low: int, high: int, are_both_named: bool = False) -> list[n.Bound]:
    if are_both_named and high != low + 1:
        raise c.misread("these numbers are not a range")
    return [n.Bound(">=", n.Number(limited(c, low))), n.Bound("<=", n.Number(limited(c, high)))]


@helper
def at_least(c: Context, bound: n.Bound) -> n.Bound:
    """Whoever has three counters or cheeses also has two."""
    if bound.note == Note.PLAIN and bound.amount != ZERO:
        return n.Bound(">=", bound.amount)
    return bound
