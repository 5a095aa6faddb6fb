"""Cards that an effect makes: tokens, copies, and cards from the set."""

from typing import Any

from cardc.grammar.lexicon.vocabulary import Noun
from cardc.grammar.lexicon.words import singular_of
from cardc.grammar.lower.context import Context, helper, only_cards
from cardc.grammar.lower.moves import Destination, model, move, usually_in
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import ONE, YOU, own


@helper
def new_token(
    c: Context,
    amount: n.Amount | None,
    stats: Any,
    name: str | None,
    kind: Noun | None,
    word: Any,
    keywords: list[n.KeywordUse] | None,
) -> n.Create:
    """Its type stays empty until its verb has had a say."""
    # In "two level 1 Stray Dogs", the name is in the plural.
    is_plural = amount != ONE and not (kind or word)
    typed, name = name, singular_of(name) if name and is_plural else name or ""
    is_uncounted = amount is None and (kind.plural if kind else typed != name)
    kind_name = kind.name if kind else ""
    made = n.Create(YOU, amount or ONE, name, stats, kind_name, tuple(keywords or ()))
    return made.but(note=Note.UNCOUNTED) if is_uncounted and (typed or kind) else made


@helper
def set_to(c: Context, stats: tuple[tuple[str, int], ...]) -> list[n.Effect]:
    return [n.ChangeStat(n.It(), "set", n.Number(value), stat) for stat, value in stats]


@helper
def of_type(c: Context, made: n.Create, kind: str) -> n.Create:
    if made.stats and kind not in c.dialect.kinds[made.type or kind]:
        raise c.misread(f"only {c.dialect.types[kind].plural} are made in this way")
    return made.but(type=made.type or kind) if made.stats else made


@helper
def of_that_type(c: Context, cards: n.Cards, kind: str) -> n.Cards:
    if isinstance(cards, n.Pick) and not cards.filter.name and cards.filter.types != (kind,):
        raise c.misread(f"this is done only with {c.dialect.types[kind].plural}")
    return cards


@helper
def made_by(c: Context, made: n.Create, who: n.Player, other: n.Player | None = None) -> n.Create:
    if made.note == Note.UNCOUNTED:
        raise c.refuse("unclear", "this does not say how many are made", "put a number first")
    if made.stats and not made.type:
        fighting, readings = c.dialect.fighting_types, c.dialect.readings
        # Not one of which a player has only one, nor a word for several types.
        groups = {kind for kinds in c.dialect.kinds.values() for kind in kinds[1:]}
        kinds = sorted(fighting - readings.unique - groups or fighting)
        made = made.but(type=kinds[0] if len(kinds) == 1 else "")
    if made.stats and made.type not in c.dialect.staying_types:
        raise c.refuse("unclear", "this does not say what type of card the token is")
    return made.but(who=who, whose=None if other == own(who) else other, span=c.span)


@helper
def made_in(c: Context, made: n.Create, to: Destination, verb: str) -> n.Create:
    if (placed := placed_by(made, move(c, made.who, n.It(), to, verb))) is None:
        raise c.misread("I can't tell whose pile the new card goes to", 'say "into your hand"')
    return placed


def placed_by(made: n.Create, moved: n.Move) -> n.Create | None:
    """A card that is made where it would be moved to, if a card can be made there."""
    if moved.whose is None or (moved.zone == "deck" and moved.position != "shuffled"):
        return None
    return made.but(zone=moved.zone, whose=None if moved.whose == own(made.who) else moved.whose)


@helper
def transform(c: Context, cards: Any, made: n.Create | None, kind: n.Cards | None) -> n.Transform:
    if isinstance(kind, n.Pick) and kind.count in (None, ONE) and not kind.filter.whose:
        if kind.how == "random" and kind.filter.zones in ((), (n.THE_SET,)):
            made = n.Create(
                YOU, ONE, kind.but(filter=kind.filter.but(zones=(n.THE_SET,)), note=Note.MODEL)
            )
        elif isinstance(name := model(c, kind.but(how="bare", count=None)), str):
            made = n.Create(YOU, ONE, name)
    if made is None or (made.amount != ONE and not isinstance(made.model, str)):
        hint = 'say "a copy of …", or describe it: "a 1/1 Sheep"'
        raise c.refuse("unclear", "I can't tell what it becomes", hint)
    if made.amount != ONE:
        raise c.misread("each card becomes one other")
    if cards == n.This() and made.model == n.It():
        # No card becomes a copy of itself.
        made = made.but(model=n.That().but(span=c.span))
    return n.Transform(only_cards(c, cards), made_by(c, made.but(note=Note.NONE), YOU))


@helper
def draw_described(c: Context, who: n.Player, cards: Any) -> n.Move:
    """ "Draw a wolf" takes one from wherever it lies in the deck."""
    if isinstance(cards, n.Both):
        each = [draw_described(c, who, member) for member in cards.members]
        return each[0].but(cards=cards.but(members=tuple(move.cards for move in each)))
    if isinstance(cards, n.Pick) and cards.how == "bottom" and cards.filter.zones == ("deck",):
        return n.Move(who, cards, "hand", own(who))
    wanted = cards.filter.but(whose=None, zones=()) if isinstance(cards, n.Pick) else n.Filter()
    if wanted == n.Filter() or wanted.among:
        raise c.misread("this does not say how many cards are drawn")
    found = usually_in(c, cards, who, "deck")
    if not (isinstance(found, n.Pick) and found.filter.zones == ("deck",)):
        raise c.misread("cards are drawn from a deck", 'say "put … into your hand"')
    if found.how != "random" and not c.dialect.readings.hidden_at_random:
        hint = 'say "search your deck for … and put it into your hand", or "draw a random …"'
        raise c.refuse("ambiguous", "this could be one that you choose, or one at random", hint)
    is_picked = found.target or found.note in (Note.YOUR_CHOICE, Note.THEIR_CHOICE)
    if found.how == "chosen" and not is_picked:
        found = found.but(how="random")
    return n.Move(who, found, "hand", own(who)).but(note=Note.TAKE)
