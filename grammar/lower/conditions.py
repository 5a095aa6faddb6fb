"""What can be asked about."""

from typing import Any, cast

from cardc.grammar.errors import ReadingError, typed
from cardc.grammar.lower.amounts import at_least
from cardc.grammar.lower.cards import Part, Pile, filter_of, is_own_name, is_unique, merged, place
from cardc.grammar.lower.context import Context, flat, helper
from cardc.grammar.lower.scales import scale_of
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import ENEMY, ONE, THEY, YOU, ZERO, negated

_UNCOUNTABLE = "I can't tell what is being counted"


@helper
def condition(c: Context, *parts: Any) -> n.Condition:
    tests, joins = parts[0::2], parts[1::2]
    if len(set(joins)) < 2:
        return n.Joined(joins[0], tests) if joins else cast(n.Condition, tests[0])

    def grouped(tighter: str) -> str:
        groups = [[tests[0]]]
        for join, test in zip(joins, tests[1:], strict=True):
            groups += [[]] * (join != tighter)
            groups[-1] = [*groups[-1], test]
        texts = [typed((group[0].span[0], group[-1].span[1])) for group in groups]
        said = [f"({text})" if g[1:] else text for text, g in zip(texts, groups, strict=True)]
        return "  " + (" or " if tighter == "and" else " and ").join(said)

    hint = [
        "it could mean either of these:",
        grouped("and"),
        grouped("or"),
        'for (A and B) or C, write "if A and B, …. otherwise, if C, …"',
        'for A and (B or C), write "if A, if B or C, …"',
    ]
    raise c.refuse("ambiguous", '"and" mixed with "or" can be read in two ways', "\n".join(hint))


@helper
def so(c: Context, condition: n.Condition, word: str) -> n.Condition:
    """The condition or, after a word for no, its opposite."""
    return negated(condition) if word.startswith("no") else condition


@helper
def has_pool(c: Context, who: n.Player, bound: n.Bound, pool: Any, op: n.Op | None) -> n.Condition:
    if op and bound.note != Note.PLAIN:
        raise c.misread("this says twice which way the number goes")
    bound = n.Bound(op, bound.amount) if op else bound
    _must_be_definite(bound)
    return n.Holding(who, bound.op, bound.amount, pool)


@helper
def of_another(c: Context, owned: n.Amount, other: Any) -> n.Amount:
    """What is left out of "lower than your opponent's"."""
    match owned, other:
        case _, _ if isinstance(other, n.Amount):
            return other
        case n.Balance(), n.Who() | n.Holder():
            return owned.but(player=other)
        case n.StatOf(), _ if isinstance(other, n.Cards):
            return owned.but(cards=other)
    raise c.misread("I can't tell what this is compared with")


def _must_be_definite(bound: n.Bound) -> None:
    if bound.note == Note.PLAIN and bound.amount != ZERO:
        span, said = bound.amount.span, typed(bound.amount.span)
        message = f'"{said}" could mean exactly that many, or that many or more'
        raise ReadingError("ambiguous", message, span, fixes=[f"exactly {said}", f"{said} or more"])


@helper
def has_cards(c: Context, who: n.Player, have: str, cards: n.Cards) -> n.Condition:
    if isinstance(cards, n.Both):
        members: tuple[Any, ...] = cards.members
        each = tuple(has_cards(c, who, have.removeprefix("not "), one) for one in members)
        return so(c, n.Joined(cast(Any, cards.note.value), each), have)
    if not isinstance(cards, n.Pick):
        if "control" not in have:
            raise c.misread(_UNCOUNTABLE)
        return so(c, n.Is(cards, n.Filter(whose=who)), have)
    if not have.startswith("no") and (kinds := _each_kind(c, cards)):
        return n.Joined("and", tuple(has_cards(c, who, have, each) for each in kinds))
    bound, wanted = _counted(c, cards), held(c, cards.filter, who, have)
    is_any_card = wanted.zones == ("hand",) and not (wanted.types or wanted.name)
    if (
        is_any_card
        and bound.amount.note != Note.ARTICLE
        and not (bound.amount == ONE and wanted.qualities)
    ):
        _must_be_definite(bound)
    is_plain = bound.note == Note.PLAIN and bound.amount.note != Note.ARTICLE
    note = Note.PLAIN if is_plain and wanted.zones == (c.dialect.shields,) else Note.NONE
    bound = at_least(c, bound)
    if have.startswith("not") and bound == n.Bound(">=", ONE):
        return n.Holding(who, "==", ZERO, wanted)
    return so(c, n.Holding(who, bound.op, bound.amount, wanted).but(note=note), have)


@helper
def held(c: Context, wanted: n.Filter, who: n.Player, have: str) -> n.Filter:
    if wanted.whose not in (None, who, THEY) and not (
        wanted.zones and wanted.whose.note == Note.UNSAID
    ):
        raise c.refuse("unclear", "this names two different players for the same cards")
    if have == "have in hand" and not wanted.zones:
        return wanted.but(whose=None, zones=("hand",))
    is_any = wanted.but(whose=None, other=False) == n.Filter() and wanted.note == Note.UNPLACED
    if "have" in have and is_any:
        message = "these could be cards in the hand, or cards on the field"
        raise c.refuse("ambiguous", message, 'say "have … in your hand" or "control …"')
    return wanted.but(whose=None)


@helper
def countable(c: Context, parts: list[Part]) -> n.Filter:
    if any(part.kind in ("or more", "equal", "extreme", "random", "target") for part in parts):
        raise c.misread(_UNCOUNTABLE)
    return filter_of(c, parts)


def _each_kind(c: Context, cards: n.Cards) -> list[n.Pick]:
    """To have "wolves and foxes" is to have some of each."""
    if not (isinstance(cards, n.Pick) and cards.note == Note.UNCOUNTED_KINDS):
        return []
    wanted = cards.filter
    if wanted.either and wanted.types[1:]:
        message = "this could ask for each of these kinds, or for any"
        raise c.refuse("ambiguous", message, 'say "a … and a …", or "a … or …"')
    kinds = [
        merged(c, wanted.but(either=()), n.Filter(qualities=(each,)))
        if each.kind != "type"
        else merged(c, wanted.but(either=()), n.Filter((each.name,)))
        for each in wanted.either
    ] or [wanted.but(types=(name,)) for name in wanted.types]
    return [cards.but(filter=each, note=Note.NONE) for each in kinds if kinds[1:]]


def _counted(c: Context, cards: n.Cards) -> n.Bound:
    if not isinstance(cards, n.Pick):
        raise c.misread(_UNCOUNTABLE)
    if cards.target or cards.how not in ("bare", "all", "chosen", "bounded", "up to"):
        raise c.misread("these cards cannot be counted")
    if cards.note == Note.DIFFERENT:
        raise c.refuse("ambiguous", '"different" could mean with different names', "leave it out")
    if cards.how == "chosen" and cards.count:
        return n.Bound("==", cards.count).but(note=Note.PLAIN)
    return n.Bound(
        cast(n.Op, "<=" if cards.how == "up to" else cards.by or ">="), cards.count or ONE
    )


def exists(wanted: n.Filter, bound: n.Bound) -> n.Condition:
    if wanted.whose is None or wanted.whose == ENEMY:
        return n.Compare(n.Count(wanted), bound)
    return n.Holding(wanted.whose, bound.op, bound.amount, wanted.but(whose=None))


@helper
def there_are(c: Context, cards: Any) -> n.Condition:
    if kinds := _each_kind(c, cards):
        return n.Joined("and", tuple(there_are(c, each) for each in kinds))
    bound = at_least(c, _counted(c, cards))
    return exists(cards.filter, bound)


@helper
def pile_has(c: Context, pile: n.Cards, cards: n.Cards) -> n.Condition:
    if not isinstance(cards, n.Pick) or cards.filter.whose or cards.filter.zones:
        raise c.misread(_UNCOUNTABLE)
    whole = _whole_pile(c, pile)
    return there_are(c, cards.but(filter=cards.filter.but(whose=whole.whose, zones=whole.zones)))


@helper
def pile_holds(c: Context, pile: n.Cards, bound: n.Bound) -> n.Condition:
    return exists(_whole_pile(c, pile), bound)


def _whole_pile(c: Context, pile: n.Cards) -> n.Filter:
    if not (isinstance(pile, n.Pick) and pile.how == "all") or pile.filter.types:
        raise c.misread("only a pile holds cards")
    where = pile.filter
    is_each = pile.note == Note.ALL and not c.dialect.shared_zones.issuperset(where.zones)
    return where.but(whose=n.Who("each player")) if is_each and where.zones else where


@helper
def is_a(c: Context, cards: n.Cards, word: str, other: n.Cards) -> n.Condition:
    match other:
        case n.Pick("bare" | "all" | "chosen", None | n.Number(1), wanted, target=False):
            return _is(c, cards, word, wanted)
    raise c.misread("I can't tell what the card should be")


@helper
def is_so(c: Context, cards: n.Cards, word: str, said: Part | list[Part]) -> n.Condition:
    parts = flat(c, said)
    if any(part.kind not in ("quality", "either", "test", "whose") for part in parts):
        raise c.misread("I can't tell what the card should be")
    return _is(c, cards, word, filter_of(c, parts))


@helper
def is_in(c: Context, cards: n.Cards, word: str, pile: Pile) -> n.Condition:
    where = place(c, pile)
    return _is(c, cards, word, where.but(zones=where.zones or ("field",)))


@helper
def still_there(c: Context, cards: n.Cards) -> n.Condition:
    if not isinstance(cards, n.It | n.That | n.Fighter):
        raise c.misread("only a card named before can have been destroyed")
    return n.Is(cards, n.Filter(zones=("field",))).but(note=Note.FATE)


def _is(c: Context, cards: n.Cards, word: str, wanted: n.Filter) -> n.Condition:
    cards = n.This() if is_own_name(c, cards) else cards
    is_known = (
        isinstance(cards, n.Pick) and cards.how == "bare" and is_unique(c.dialect, cards.filter)
    )
    if isinstance(cards, n.Pick) and not (
        cards.target or is_known or cards.how in ("top", "bottom")
    ):
        if word == "no" or cards.how == "all":
            message = "this could be about some of these cards, or all"
            raise c.refuse("ambiguous", message, 'say "if there are no …"')
        return there_are(c, cards.but(filter=merged(c, cards.filter, wanted)))
    if len(wanted.tests) == 1 and wanted == n.Filter(tests=wanted.tests):
        test = wanted.tests[0]
        measured: n.Amount = (
            n.StatOf(cards, test.stat)
            if isinstance(test, n.StatTest)
            else n.Counters(test.counter, cards)
        )
        return so(c, n.Compare(measured.but(span=c.span), test.bound), word)
    return so(c, n.Is(cards, wanted), word)


@helper
def compare(c: Context, amount: n.Amount, bound: n.Bound) -> n.Condition:
    if bound.note == Note.ARTICLE:
        raise c.misread("a number is missing here")
    if isinstance(amount, n.Balance) and not amount.place:
        than: Any = bound.amount
        if (
            isinstance(than, n.Balance)
            and not than.place
            and than.pool == amount.pool
            and bound.op not in (">=", "<=")
        ):
            than = than.player
        return n.Holding(amount.player, bound.op, than, amount.pool)
    return exists(amount.filter, bound) if isinstance(amount, n.Count) else n.Compare(amount, bound)


@helper
def rolled(c: Context, faces: n.Bound | list[n.Bound]) -> n.Condition:
    roll = n.ThatMuch("roll").but(span=c.span)
    bounds = flat(c, faces)
    if any(scale_of(bound.amount, c.dialect) for bound in bounds):
        raise c.misread("a die shows no words")
    bounds = bounds[1:] if bounds[1:] and bounds[0].amount == ONE else bounds
    tests = tuple(compare(c, roll, bound) for bound in bounds)
    return tests[0] if len(tests) == 1 else n.Joined("and", tests)


@helper
def is_alone(c: Context, parts: list[Part], whose: str) -> n.Condition:
    others = filter_of(c, [*parts, Part("other")])
    others = others.but(whose=YOU) if whose == "you" else others
    return exists(others, n.Bound("==", ZERO)).but(note=Note.ALONE)
