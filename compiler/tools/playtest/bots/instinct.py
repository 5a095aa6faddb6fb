"""Answers that need no look-ahead, and the few that are worth looking ahead from."""

from collections.abc import Hashable
from itertools import chain, islice

from cardc.compiler.tools.playtest.bots.worth import Scale
from cardc.runtime.assembly import Position
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.choices import Answer, Choice, Move, Option

#: A free move that always gains would otherwise be made for ever.
MOST_REPEATS = 25
MOST_MOVES_IN_A_TURN = 200
#: Choices that are not worth looking ahead from.
ROUTINE = ("pay", "way to pay", "first player")
#: The purpose of the choices by which cards are put in order.
ORDERING = "put next"
_MOST_CANDIDATES = 12
_MOST_SUMS = 2_000
#: Choices in which a player gives up what they pick.
_LOSSES = ("discard", "sacrifice", "put out of play")


def instinct(choice: Choice, scale: Scale) -> Answer:
    """A fair answer at a glance. A bot expects this of the other players, too."""
    if choice.kind == "pay":
        return cheapest_payment(choice)
    if choice.kind == "first player":
        return (choice.options.index(choice.seat),)
    if choice.kind in ("answer", "way to pay"):
        return ()
    if choice.kind in ("may", "option"):
        return (0,)
    ranked = _dearest_first(choice, scale)
    if choice.purpose in _LOSSES:
        return tuple(ranked[::-1][: choice.fewest])
    return tuple(ranked[: choice.most])


def candidates(choice: Choice, state: Position, scale: Scale) -> list[Answer]:
    """The answers to try, no two alike. Instinct's is first."""
    if choice.kind in ROUTINE:
        return [instinct(choice, scale)]
    ranked = _dearest_first(choice, scale)
    likely = [instinct(choice, scale)]
    if choice.fewest == 0:
        likely.append(())
    if choice.most == 1:
        # From both ends, since it may be a gift or a blow.
        ends = chain.from_iterable(zip(ranked, reversed(ranked), strict=True))
        likely += [(index,) for index in ends]
    else:
        own = [index for index in ranked if _is_own(choice.options[index], choice, state)]
        theirs = [index for index in ranked if index not in own]
        for order in (own + theirs, theirs + own, own[::-1] + theirs[::-1]):
            likely.append(tuple(order[: choice.most]))
        likely += [tuple(side[: choice.most]) for side in (own, theirs) if choice.fewest == 0]
        likely += islice(choice.answers(lambda each: likeness(each, state)), _MOST_CANDIDATES)
    kinds: dict[Hashable, int] = {}
    kind_of = [kinds.setdefault(likeness(each, state), len(kinds)) for each in choice.options]
    distinct: dict[tuple[int, ...], Answer] = {}
    for answer in likely:
        distinct.setdefault(tuple(sorted(kind_of[index] for index in answer)), answer)
    return list(distinct.values())[:_MOST_CANDIDATES]


def likeness(option: object, state: Position) -> Hashable:
    """The same for options between which there is nothing to choose."""
    if isinstance(option, Move):
        parts = option.picks or (option.card, option.target)
        return option.kind, option.ability, *[likeness(part, state) for part in parts]
    if not isinstance(option, Card):
        return option
    stay = state.stays.get(option)
    if stay is None:
        return option.name, option.owner, state.slots.get(option)
    marks = [m for m in state.marks if m.subject is option or m.value is option]
    if stay.counters or any(mark.value is not True for mark in marks):
        return option
    rules = [mark.rule for mark in marks]
    return option.name, stay.seat, stay.face_down, stay.spent, *stay.stats.values(), *rules


def cheapest_payment(choice: Choice) -> Answer:
    """The payment that wastes least, made of dear cards so that small change is kept."""
    worth, price = choice.worth, choice.price
    dearest_first = sorted(range(len(worth)), key=lambda index: -worth[index])
    short: dict[int, Answer] = {0: ()}
    best: tuple[int, Answer] | None = None
    for index in dearest_first:
        for total, cards in list(short.items()):
            total += worth[index]
            if total == price:
                return (*cards, index)
            if total < price:
                short.setdefault(total, (*cards, index))
            elif best is None or total < best[0]:
                best = total, (*cards, index)
        if len(short) > _MOST_SUMS:
            short = dict(sorted(short.items())[-_MOST_SUMS:])
    return best[1] if best else ()


def _is_own(option: Option, choice: Choice, state: Position) -> bool:
    if isinstance(option, Card):
        return option not in state.where or state.holder(option) == choice.seat
    return option == choice.seat


def _dearest_first(choice: Choice, scale: Scale) -> list[int]:
    def worth(index: int) -> float:
        option = choice.options[index]
        if not isinstance(option, Card):
            return -1 if option == choice.seat else 1
        definition = option.definition
        if choice.kind == "defend":
            return definition.stats.get(scale.defense, 0)
        return scale.printed[definition] if definition.type.stays else scale.held[definition]

    return sorted(range(len(choice.options)), key=worth, reverse=True)
