"""Drawing, moving, making and taking cards. Here each verb finds its usual place."""

from typing import Any, NamedTuple, cast

from cardc.grammar.lower.cards import Pile, is_own_name, one_pile, own_pile, place, player
from cardc.grammar.lower.context import Context, helper, only_cards, record
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import (
    ENEMY,
    ONE,
    OPPONENT,
    YOU,
    is_pair,
    is_player,
    members_of,
    own,
    says_whose,
)


@record
class Destination(NamedTuple):
    pile: Pile | None
    position: str = ""


def _is_in_a_pile(cards: n.Cards) -> bool:
    return isinstance(cards, n.Pick) and bool(cards.filter.zones or cards.filter.among)


@helper
def draw(c: Context, who: n.Player, amount: n.Amount, pile: Pile | None) -> n.Effect:
    """From any pile but the drawer's own deck, its top cards are taken."""
    if pile is None:
        return n.Draw(who, amount)
    if pile.zones != ("deck",) and not (c.dialect.phases and len(pile.zones) == 1):
        raise c.misread("cards are drawn from a deck", 'say "put … into your hand"')
    source = place(c, pile)
    is_own = source.whose in (None, own(who)) or source.whose.note == Note.UNSAID
    if is_own and pile.zones == ("deck",) and pile.owner not in ("any", "all", "each player"):
        return n.Draw(who, amount)
    is_theirs = source.whose != YOU and not c.dialect.shared_zones.issuperset(pile.zones)
    if (who != YOU and is_theirs) or pile.owner == "any":
        raise c.misread("I can't tell whose cards are drawn")
    return n.Move(who, n.Pick("top", amount, source), "hand", own(who))


@helper
def acted(c: Context, cards: Any, who: n.Player, verb: str) -> Any:
    """A selection with the place that its verb implies: the doer's hand, or their own cards."""
    if isinstance(cards, n.Both):
        return cards.but(members=tuple(acted(c, each, who, verb) for each in cards.members))
    if not isinstance(only_cards(c, cards), n.Pick):
        return cards
    is_count_only = cards.note == Note.IMPLIED
    wanted = n.Filter(note=Note.UNPLACED) if is_count_only and verb == "discard" else cards.filter  # type: ignore[call-arg]
    if wanted.among or wanted == n.Filter(name=c.speaker.name):
        return cards
    mine = wanted.whose in (None, own(who)) or (wanted.zones and wanted.whose == who)
    if verb == "sacrifice":
        if wanted.zones or not mine:
            raise c.refuse("unclear", "a player can sacrifice only cards that they control")
        return cards.but(filter=wanted.but(whose=own(who)))
    if wanted.zones or (verb == "reveal" and n.Quality("face down") in wanted.qualities):
        return cards
    is_on_field = wanted.note != Note.UNPLACED
    is_everyones = cards.how == "all" and not wanted.whose and who == YOU
    if verb == "discard" and is_on_field and mine and not is_everyones:
        return cards.but(filter=wanted.but(whose=own(who)))
    if cards.target or not mine or is_on_field:
        raise c.refuse(
            "ambiguous",
            f'"{verb}" is for cards in a hand, and this sounds like a card on the field',
            'say "destroy" for the field, or name the hand: "from your opponent\'s hand"',
        )
    note = Note.COUNT_ONLY if is_count_only else Note.UNPLACED
    whose = own(who).but(note=Note.VAGUE if wanted.whose else Note.NONE)
    return cards.but(filter=wanted.but(whose=whose, zones=("hand",), note=note))


@helper
def destroy(c: Context, who: n.Player, target: Any) -> n.Effect:
    if target.note == Note.VAGUE and c.dialect.fighting_types:
        raise c.misread("this could be a card, or a player", 'say "an enemy …", or "an opponent"')
    if is_player(target):
        if who != YOU:
            raise c.misread("only you can do this")
        return n.Fate(target, "be destroyed")
    if isinstance(target, n.Pick) and (
        target.filter.zones in ((c.dialect.shields,), ("deck",))
        or (target.filter.zones, target.how) == (("hand",), "random")
    ):
        return move(c, who, target, Destination(Pile("", ("discard",))))
    return n.Act(who, "destroy", only_cards(c, target))


@helper
def summon(c: Context, who: n.Player, cards: n.Cards, side: str | None) -> list[n.Effect]:
    """A card arrives on its summoner's side, and is handed over if another is named."""
    wanted = cards.filter if isinstance(cards, n.Pick) else n.Filter()
    is_laid = wanted.zones and wanted.types and c.dialect.traps.issuperset(wanted.types)
    summoned = n.Act(who, "lay" if is_laid else "summon", usually_chosen(c, cards))
    if side is None or player(c, side) == own(who):
        return [summoned]
    return [summoned, n.TakeControl(player(c, side), n.It().but(span=c.span))]


@helper
def unless_placed(c: Context, cards: Any, who: n.Player, zone: str) -> Any:
    """In the verb's own place, unless they are said to be in another, or to be someone's."""
    if isinstance(cards, n.Both):
        return cards.but(members=tuple(unless_placed(c, each, who, zone) for each in cards.members))
    if not isinstance(cards, n.Pick) or cards.filter.note != Note.UNPLACED or cards.filter.whose:
        return cards
    measured = [cards.by, *(getattr(test, "stat", "") for test in cards.filter.tests)]
    if is_own_name(c, cards) or (c.dialect.slotted_zones and "slot" in measured):
        return cards
    whose, zones = own_pile(c, who, zone).whose, () if zone == "field" else (zone,)
    return cards.but(filter=cards.filter.but(whose=whose, zones=zones, note=Note.NONE))


@helper
def usually_in(c: Context, cards: n.Cards, who: n.Player, zone: str) -> n.Cards:
    if not isinstance(cards, n.Pick) or _is_in_a_pile(cards):
        return cards
    whose = own_pile(c, who, zone).whose
    return cards.but(
        filter=cards.filter.but(whose=whose and (cards.filter.whose or whose), zones=(zone,))
    )


@helper
def usually_chosen(c: Context, cards: n.Cards) -> n.Cards:
    """Nobody moves all of a kind out of a pile with a noun in the singular."""
    is_one = isinstance(cards, n.Pick) and cards.how == "bare" and cards.filter.zones
    return cards.but(how="chosen", count=ONE) if is_one else cards


@helper
def taken_from(c: Context, cards: n.Cards, pile: Pile) -> n.Cards:
    if not isinstance(cards, n.Pick) or cards.filter.whose or _is_in_a_pile(cards):
        raise c.misread("this names two places")
    where = place(c, pile)
    wanted = cards.filter.but(whose=where.whose, zones=where.zones, note=Note.NONE)
    return usually_chosen(c, cards.but(filter=wanted))


@helper
def play(c: Context, who: n.Player, cards: n.Cards) -> n.Effect:
    """From a pile, at no cost. For a card that stays, that is to summon it."""
    where = cards.filter if isinstance(cards, n.Pick) else getattr(cards, "place", None)
    # No allowance is for only some cards of a type.
    is_narrowed = where and (where.tests or where.name) and getattr(cards, "count", None)
    if where is None or not where.zones or ("hand" in where.zones and not is_narrowed):
        raise c.misread(
            "I can't tell whether this is an extra play or a free summon",
            'say "you may play 1 more … this turn", or "summon … from your hand"',
        )
    stays = c.dialect.staying_types.issuperset(where.types or c.dialect.types)
    return n.Act(who, "summon" if stays or isinstance(cards, n.Within) else "play", cards)


@helper
def staying(c: Context, cards: n.Cards) -> n.Cards:
    types = cards.filter.types if isinstance(cards, n.Pick) else ()
    if not (types and c.dialect.staying_types.issuperset(types)):
        raise c.misread("only a type of card that stays on the field can be played in this way")
    return cards


@helper
def together(c: Context, cards: n.Cards, others: n.Cards | None) -> n.Cards:
    if others:
        return n.Both((*members_of(cards), *members_of(others)))
    if isinstance(cards, n.Pick) and (cards.by, cards.count) == (">=", n.Number(2)):
        return cards.but(how="any number", count=None, by=None)
    return cards


@helper
def pair(c: Context, cards: n.Cards, other: n.Cards | None, message: str) -> n.Cards:
    if other and other.note == Note.REFLEXIVE:
        raise c.misread(message)
    both = n.Both((cards, other)) if other else cards
    if not (is_pair(both) or isinstance(both, n.That)) or any(
        isinstance(each, n.Pick) and each.filter.zones for each in members_of(both)
    ):
        raise c.misread(message)
    return both


@helper
def sought(c: Context, cards: n.Cards, who: n.Player, pile: Pile | None) -> n.Pick:
    if not isinstance(cards, n.Pick) or (pile and (cards.filter.zones or cards.filter.whose)):
        raise c.misread("I can't tell what is searched for")
    where = (
        place(c, pile) if pile else cards.filter if cards.filter.zones else own_pile(c, who, "deck")
    )
    if cards.filter.whose not in (None, where.whose) or (pile and pile.owner == "each player"):
        raise c.misread("I can't tell which pile is searched")
    how, count = ("chosen", ONE) if cards.how == "bare" else (cards.how, cards.count)
    return cards.but(
        how=how, count=count, filter=cards.filter.but(whose=where.whose, zones=where.zones)
    )


@helper
def move(
    c: Context, who: n.Player, cards: n.Cards, to: Destination, verb: str = "put", order: Any = None
) -> n.Move:
    pile, position = to.pile or Pile("", ("deck",)), "top" if to.position == "back" else to.position
    zone, shared = pile.zones[0], pile.zones[0] in c.dialect.shared_zones
    if (
        pile.zones[1:]
        or zone == "field"
        or str(pile.owner).startswith(("each", "a ", "any", "all"))
    ):
        raise c.misread("I can't tell where the cards go")
    source = cards.filter if isinstance(cards, n.Pick) else n.Filter()
    if not to.pile and isinstance(cards, n.Pick) and not source.among and source.zones != ("deck",):
        raise c.misread("this does not say which pile the cards go to")
    if verb == "shuffle" and position and to.pile:
        raise c.misread("cards are shuffled into a pile, not onto it")
    if zone == "deck" and verb != "shuffle" and not position:
        message = "this does not say where in the pile the cards go"
        raise c.refuse(
            "ambiguous", message, 'say "on top of", "on the bottom of" or "shuffle … into"'
        )
    if zone in ("hand", "discard") and position == "bottom":
        raise c.refuse("unclear", "this pile is in no order")
    position = (
        "top" if zone in ("hand", "discard") else "shuffled" if verb == "shuffle" else position
    )
    owners = pile.owner in ("", "the", "owner") or shared
    whose = None if owners else player(c, pile.owner)
    is_several = isinstance(cards, n.Pick) and cards.count != ONE
    is_theirs = who == YOU and is_several and not source.zones and source.whose in (ENEMY, OPPONENT)
    if pile.owner == "they" and (is_theirs or (source.zones and source.whose is None)):
        whose = None
    if owners and source.zones and source.whose and not shared:
        # From a player's pile, a card goes to a pile of the same player.
        whose = own(source.whose)
    elif pile.owner in ("", "the") and not shared and source.zones and not source.whose:
        # From a shared pile, "to hand" is to the taker's.
        whose = own(who) if c.dialect.shared_zones.issuperset(source.zones) else None
    if (
        zone == "discard"
        and whose == YOU
        and source.whose not in (None, YOU)
        and source.zones in ((), ("hand",))
    ):
        raise c.refuse("unclear", "a discarded card always goes to its owner's pile")
    note = Note.BACK if to.position == "back" else Note.NONE
    if whose == own(who) and verb == "return":
        cards = _as_own(c, cards, whose)
    elif whose == OPPONENT and verb == "return" and c.dialect.two_players:
        cards = _as_own(c, cards, ENEMY)
    elif (
        whose == own(who) and isinstance(cards, n.Pick) and cards.how != "all" and not cards.target
    ):
        is_loose = (
            source.note == Note.UNPLACED and not says_whose(source) and not is_own_name(c, cards)
        )
        note = Note.UNSOURCED if is_loose else note
    moved = n.Move(who, cards, zone, whose, cast(Any, position or "top"))
    return moved.but(in_any_order=order == "any", in_random_order=order == "random", note=note)


def _as_own(c: Context, cards: Any, whose: n.Player) -> Any:
    """What you return to your hand, or give away, is yours."""
    if isinstance(cards, n.Both):
        return cards.but(members=tuple(_as_own(c, each, whose) for each in cards.members))
    if not isinstance(cards, n.Pick) or _is_in_a_pile(cards) or is_own_name(c, cards):
        return cards
    return cards if says_whose(cards.filter) else cards.but(filter=cards.filter.but(whose=whose))


@helper
def out_of_play(c: Context) -> Destination:
    zone = next((key for key in ("exile", c.dialect.spent) if key in c.dialect.zones), None)
    named = (key for key, words in c.dialect.zones.items() if "exile" in (*words[:2], *words[2]))
    if (zone := next(named, zone)) is None:
        message = "this game has no pile for cards out of play"
        hint = 'say "destroy", or give the game one with this line in game.toml: [zones.exile]'
        raise c.refuse("no-such-rule", message, hint)
    return Destination(Pile("", (zone,)))


@helper
def shuffle(c: Context, who: n.Player, pile: Pile | None) -> n.Shuffle:
    if pile and (pile.zones[1:] or pile.zones == ("field",)):
        raise c.misread("only a pile can be shuffled")
    where = place(c, one_pile(pile)) if pile else own_pile(c, who, "deck")
    return n.Shuffle(who, where.whose, where.zones[0])


@helper
def two_stats(c: Context) -> tuple[str, str]:
    attack, other = c.dialect.attack, c.dialect.defense or c.dialect.health
    if not (attack and other) or attack == other:
        raise c.refuse("no-such-rule", "cards in this game do not fight with two stats")
    return attack, other


@helper
def body(c: Context, *values: int) -> tuple[tuple[str, int], ...]:
    return tuple(zip(two_stats(c), values, strict=True))


@helper
def model(c: Context, cards: n.Cards) -> n.Cards | str:
    name = cards.filter.name if isinstance(cards, n.Pick) else None
    return name if name and cards == n.Pick("bare", None, n.Filter(name=name)) else cards


@helper
def take(c: Context, who: n.Player, cards: Any, verb: str) -> n.Effect:
    """From a pile, into the hand. From the field, under the taker's control."""
    if _is_in_a_pile(cards):
        if cards.filter.zones == (c.dialect.shields,) and cards.filter.whose != YOU:
            hint = 'say "put … into your hand", or "put … into your shields"'
            raise c.refuse("ambiguous", "this does not say where the card goes", hint)
        if verb == "control":
            raise c.refuse("unclear", "only a card on the field can be controlled")
        return n.Move(who, cards, "hand", own(who)).but(note=Note.TAKE)
    if verb == "take":
        raise c.misread("I can't tell where the card is taken", 'say "take control of"')
    if verb == "steal" and isinstance(cards, n.Pick) and cards.filter.whose is None:
        if not cards.filter.types:
            raise c.refuse("ambiguous", "this could be a card in a hand, or one on the field")
        cards = cards.but(filter=cards.filter.but(whose=ENEMY))
    return n.TakeControl(who, cards)


@helper
def give(c: Context, who: n.Player, cards: n.Cards, to: n.Player, control: Any) -> n.Effect:
    if _is_in_a_pile(cards):
        kind = getattr(to, "kind", "")
        if kind == "each player" or (kind == "each opponent" and not c.dialect.two_players):
            raise c.refuse("unclear", "a card can go to only one hand", 'say "to an opponent"')
        return n.Move(who, cards, "hand", to)
    if not (control or cards == n.This() or (isinstance(cards, n.Pick) and cards.filter.types)):
        message = "this could be a card in a hand, or one on the field"
        raise c.misread(message, 'say "give control of"')
    if who != YOU:
        raise c.misread("only you can do this")
    is_any = control and isinstance(cards, n.Pick) and cards.target
    return n.TakeControl(to, cards if is_any else _as_own(c, cards, YOU), given=True)
