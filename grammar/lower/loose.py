"""What a hurried line leaves out, where only one thing can be meant."""

from typing import Any

from cardc.grammar.lower.cards import Part, Pile, any_of, fighters
from cardc.grammar.lower.conditions import is_a
from cardc.grammar.lower.context import Context, flat, helper
from cardc.grammar.lower.moves import Destination, move
from cardc.grammar.lower.rules import Allowance, Bar, allowed, cannot
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import YOU, ZERO, is_yours


def _filter(cards: n.Cards) -> n.Filter:
    return cards.filter if isinstance(cards, n.Pick) else n.Filter()


@helper
def the_fighters(c: Context, plural: bool = False) -> list[Part]:
    if not c.dialect.fighting_types:
        raise c.misread("this does not say which kind of card")
    return [Part("types", fighters(c).types), *[Part("plural")] * plural]


@helper
def bracketed(c: Context, parts: Any) -> list[Part]:
    return [
        Part("test", each.value.but(note=Note.BRACKETED))
        if isinstance(each.value, n.StatTest) and each.value.bound.op == "=="
        else each
        for each in flat(c, parts)
    ]


@helper
def only_stat(c: Context) -> str:
    if len(c.dialect.stats) != 1:
        raise c.misread("this does not say which stat is meant")
    return next(iter(c.dialect.stats))


@helper
def whose_is_plain(c: Context, cards: n.Cards) -> n.Cards:
    """ "If no wolves" has lost its "you have", but "if no wolves in play" may not have."""
    wanted = _filter(cards)
    is_had = wanted.zones == (c.dialect.shields,) or (wanted.types and wanted.note == Note.UNPLACED)
    if isinstance(cards, n.Pick) and is_had and not wanted.whose:
        return cards.but(filter=wanted.but(whose=YOU))
    if not (wanted.whose or wanted.zones):
        raise c.misread(
            "this does not say whose cards", 'say "if you control …" or "if there are …"'
        )
    return cards


@helper
def brought(c: Context, cards: n.Cards, pile: Pile) -> n.Effect:
    if pile.zones == ("field",) and pile.owner in ("", "the", "you"):
        return n.Act(YOU, "summon", cards)
    return move(c, YOU, cards, Destination(pile))


@helper
def unhurt_by(c: Context, cause: str | None, cards: n.Cards | None) -> Bar:
    if cards:
        return Bar("cannot be damaged", any_of(c, cards))
    return Bar("cannot be damaged " + ("in battle" if cause == "battle" else "by effects"))


@helper
def for_a_turn(c: Context, who: n.Subject, bars: list[Bar]) -> list[n.Effect]:
    """The other side then misses just one turn, however the turn is counted."""
    if is_yours(who) or any(" be " in each.trait for each in bars):
        raise c.misread("this does not say which turn", 'say "this turn" or "until your next turn"')
    return [each.but(duration="complete turn") for each in cannot(c, who, bars)]


@helper
def allowed_to_attack(c: Context, who: Any, times: Allowance, word: str = "") -> Any:
    if word in c.dialect.stats and c.modal != "may":
        raise c.misread("this could be two attacks, or twice the stat", 'say "may attack twice"')
    return allowed(c._replace(modal="may"), who, "attacks", times)


@helper
def usual_payer(c: Context, price: Allowance) -> n.Subject:
    """A fighter speaks of its own fights. Any other card makes only yours cheaper."""
    if c.speaker.fights:
        return n.This()
    if price.change == "less" or (price.change == "set" and price.amount == ZERO):
        return YOU
    raise c.misread("this does not say who pays", 'say "costs you" or "costs your opponent"')


@helper
def in_battle_with(c: Context, cards: n.Cards) -> n.Condition:
    def meets(stance: Any, side: Any) -> n.Condition:
        is_so = n.Is(n.This(), n.Filter(qualities=(n.Quality(stance),)))
        return n.Joined("and", (is_so, is_a(c, n.Fighter(side), "yes", cards)))

    return n.Joined("or", (meets("attacking", "defender"), meets("defending", "attacker")))
