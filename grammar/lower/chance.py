"""Amounts that chance decides, and delays."""

from cardc.grammar.lower.context import Context, helper
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.shapes import MAX_NUMBER, ONE, chosen_in

PERCENT = n.Value("random", "", ONE, n.Number(100))


@helper
def at_random(c: Context, low: int, high: int) -> n.Value:
    if not low < high <= MAX_NUMBER:
        raise c.misread("a range goes from a smaller number to a larger one")
    return n.Value("random", "", n.Number(low), n.Number(high))


@helper
def by_chance(c: Context, percent: int) -> n.Condition:
    if not 0 < percent < 100:
        raise c.refuse("unclear", "a chance is between 1% and 99%")
    return n.Compare(PERCENT, n.Bound("<=", n.Number(percent)))


@helper
def scattered(c: Context, damage: n.Damage) -> n.Damage:
    if any(chosen_in(damage.to)):
        raise c.misread("damage is split at random among all of some cards", 'say "all …"')
    return damage.but(divided=True, randomly=True)


@helper
def in_turns_time(c: Context, turns: int) -> n.Moment:
    """They are your own turns that are counted."""
    if not turns:
        raise c.misread("that is now")
    return n.Moment("start", "your next", skips=turns - 1)
