"""Words after an effect that change its number: "where X is", "or 10 if", "to a maximum of"."""

from typing import Any, cast

from cardc.grammar.dialect import Speaker
from cardc.grammar.errors import MisreadingError, ReadingError
from cardc.grammar.lower.changes import Change
from cardc.grammar.lower.links import Rider
from cardc.grammar.tree import Span, rewrite, walk
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.shapes import ONE, YOU, ZERO, chosen_in, has_choice

_MOST_TIMES = 10


def with_x(effects: list[n.Effect], rider: Rider, speaker: Speaker) -> list[n.Effect]:
    uses = walk(*effects).count(n.Parameter())
    if speaker.parameter or not uses or (uses > 1 and has_choice(rider.value)):
        raise MisreadingError("I can't tell what X stands for here", rider.span)
    return [
        rewrite(
            # What X is comes last, so its "it" is the card that is hurt.
            each.but(amount_last=True) if isinstance(each, n.Damage) and not each.divided else each,
            lambda node: rider.value if node == n.Parameter() else None,
        )
        for each in effects
    ]


def with_other_amount(effects: list[n.Effect], change: Change, span: Span) -> n.Effect:
    match effects, change.unit:
        case [n.Draw() | n.Damage() | n.Heal() | n.ChangeBalance() | n.ChangeStat() as only], None:
            return only.but(amount=change.amount)
        case ([n.Damage() as only], "damage") | ([n.Draw() as only], "cards"):
            return only.but(amount=change.amount)
        case [n.ChangeBalance(pool=pool) as only], unit if unit == pool:
            return only.but(amount=change.amount)
        case [n.ChangeStat(stat=stat) as only], unit if unit == f"stat {stat}":
            return only.but(amount=change.amount)
    raise MisreadingError("I can't tell which number this stands in for", span)


def with_more(effects: list[n.Effect], rider: Rider) -> n.Effect:
    """ "Gain 5, plus 1 for each wolf" is one gain."""
    step, count = rider.value
    changed: Any = with_other_amount(effects, step, rider.span)
    base = getattr(effects[0], "amount", None)
    if not (isinstance(base, n.Number) and isinstance(step.amount, n.Number)):
        raise MisreadingError("plain numbers are needed here", rider.span)
    more = count if step.amount == ONE else n.Times(step.amount.value, count)
    return cast(n.Effect, changed.but(amount=n.Sum(base, "plus", more)))


def with_all_ties(effects: list[n.Effect], rider: Rider) -> list[n.Effect]:
    match effects:
        case [n.Act(_, "destroy", n.Pick("highest" | "lowest", target=False) as cards) as only]:
            return [only.but(cards=cards.but(count=None))]
    raise MisreadingError("there is no tie here between cards that are destroyed", rider.span)


def repeated(effects: list[n.Effect], rider: Rider) -> list[n.Effect]:
    """Each time is an instruction of its own, with its own chance and its own triggers."""
    plain = n.Damage | n.Heal | n.ChangeStat | n.Act | n.Perform
    is_plain = all(isinstance(each, plain) for each in effects)
    if not is_plain or any(getattr(each, "how", "") != "random" for each in chosen_in(*effects)):
        message = "this could be the same choice each time, or a new one"
        raise MisreadingError(message, rider.span, "choose in a sentence before")
    if not 1 < rider.value <= _MOST_TIMES:
        message = f"something can be done from 2 to {_MOST_TIMES} times"
        raise ReadingError("too-large", message, rider.span)
    return effects * int(rider.value)


def with_limit(effects: list[n.Effect], rider: Rider) -> list[n.Effect]:
    match effects:
        case [n.ChangeStat(change=change, duration=None, limit=None) as only] if (
            change == rider.word and isinstance(rider.value, n.Number | n.Parameter)
        ):
            return [only.but(limit=rider.value)]
        case [n.ChangeBalance(who, "gain", amount, pool, None) as only] if (
            (who == YOU and rider.word == "gain" and isinstance(amount, n.Number))
            and isinstance(rider.value, n.Number)
            and rider.value.value > amount.value
        ):
            room = n.Sum(rider.value, "minus", n.Balance(YOU, pool))
            return [only.but(amount=n.Capped(room, amount))]
        case [n.Adjust(change="less", number="price" | "attack cost" | "defend cost")] if (
            rider.word,
            rider.value,
        ) == ("lose", ZERO):
            return effects
        case [n.ForEach(inner, count) as each] if getattr(inner, "amount", None) == ONE and (
            rider.word == "gain" and not isinstance(inner, n.ChangeStat)
        ):
            return [each.but(count=n.Capped(count, rider.value))]
        case [n.ForEach()]:
            message = "this could limit the count, or the result"
            raise ReadingError("ambiguous", message, rider.span, "leave it out")
    raise MisreadingError("only a stat that is gained or lost for good can stop there", rider.span)
