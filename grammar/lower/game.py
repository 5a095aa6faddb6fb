"""Tracks, states, words and seats, and the verbs that rulebooks bring."""

from functools import reduce
from typing import Any

from cardc.grammar.lower.cards import Part, Pile, stat_tests
from cardc.grammar.lower.conditions import countable
from cardc.grammar.lower.context import Context, helper, only_cards
from cardc.grammar.lower.moves import give, unless_placed
from cardc.grammar.lower.scales import place_track, scale_of
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import ONE, THEY, YOU, ZERO, again, is_player, own


@helper
def one_of(c: Context, who: n.Player, letters: list[Any]) -> n.Effect:
    gains = [
        n.ChangeBalance(own(who) if letters[1:] else who, "gain", n.Number(each.times), each.pool)
        for each in letters
    ]
    return n.Modes(who, tuple((gain,) for gain in gains)) if gains[1:] else gains[0]


@helper
def scale_in(c: Context, amount: n.Amount) -> str:
    if stat := scale_of(amount, c.dialect):
        return stat
    raise c.misread("this names no place")


@helper
def in_scale(c: Context, stat: str, amount: n.Amount) -> n.Amount:
    """ "Slot 4" and "lane North"."""
    if isinstance(amount, n.Number | n.Word):
        said = amount.word if isinstance(amount, n.Word) else str(amount.value)
        return n.Word(stat, said).but(span=c.span)
    if isinstance(amount, n.Parameter):
        return amount.but(stat=stat)
    raise c.misread("this names no place")


def _place_track(c: Context, stat: str) -> str:
    if track := place_track(stat, c.dialect):
        return track
    raise c.refuse("unclear", "this does not say what it is next to", 'say "next to …"')


@helper
def word_test(c: Context, place: n.Amount) -> list[Part]:
    stat = scale_in(c, place)
    is_any = isinstance(place, n.Value) and place.how == "each" and not place.beside
    return stat_tests(c, stat, n.Bound(">=", ONE) if is_any else n.Bound("==", place))


@helper
def move_to(c: Context, mover: Any, stat: str, place: n.Amount) -> n.Effect:
    if isinstance(place, n.Value) and place.beside == n.Word(stat, ""):
        same: Any = again(mover)
        now = n.Balance(same, _place_track(c, stat)) if is_player(mover) else None
        place = place.but(beside=now or n.StatOf(same, stat))
    if is_player(mover):
        return n.ChangeBalance(mover, "set", place, _place_track(c, stat))
    if stat == "slot" and c.dialect.slotted_zones:
        raise c.refuse(
            "no-such-rule", "a card takes the lowest empty slot, and cannot be put in another"
        )
    return n.ChangeStat(only_cards(c, mover), "set", place, stat)


@helper
def extreme_term(c: Context, how: str, terms: list[n.Amount]) -> n.Amount:
    return reduce(lambda one, other: n.Capped(one, other, how == "highest"), terms)


@helper
def holding(c: Context, kind: Any, having: n.Having) -> n.Who:
    if kind not in ("each player", "each opponent", "a player", "an opponent", "target player"):
        raise c.misread("I can't tell which players are meant")
    return n.Who(kind, having)


@helper
def held_cards(c: Context, parts: list[Part]) -> n.Filter:
    wanted = countable(c, parts)
    if wanted == n.Filter():
        hint = 'add "in hand", or name a zone'
        raise c.refuse("ambiguous", "these could be in a hand, or on the field", hint)
    if wanted.whose and wanted.whose.note != Note.UNSAID and wanted.whose != n.Who("they"):
        raise c.misread("these are another player's cards")
    return wanted.but(whose=None)


@helper
def pass_on(c: Context, who: n.Player, cards: Any, to: n.Player | None, side: Any) -> n.Effect:
    is_everyone = getattr(who, "kind", "").startswith("each")
    if to and not is_everyone:
        is_any = isinstance(cards, n.Pick) and not cards.filter.types
        return give(c, who, unless_placed(c, cards, who, "hand") if is_any else cards, to, None)
    cards = unless_placed(c, cards, who, "hand")
    zones = cards.filter.zones if isinstance(cards, n.Pick) else ()
    if len(zones) != 1 or zones[0] in c.dialect.shared_zones or cards.filter.whose != own(who):
        raise c.misread("players pass cards from a pile of their own")
    if to == n.Who("opponent") and who == n.Who("each player"):
        # "The other player" is another for each of them.
        if not c.dialect.two_players:
            raise c.refuse("ambiguous", "this does not say who gets each card", 'say "to the left"')
        to, side = None, "left neighbour"
    return n.Pass(who, cards, to or n.Who(side, of=None if who == YOU else THEY), zones[0])


@helper
def zone_of(c: Context, pile: Pile) -> str:
    is_own = pile.owner in ("", "the", "you", "they") or pile.zones[0] in c.dialect.shared_zones
    if pile.zones[1:] or not is_own:
        raise c.refuse("unclear", "this must be one pile, shared or the player's own")
    return pile.zones[0]


@helper
def slotted(c: Context, pile: Pile) -> str:
    zone = zone_of(c, pile)
    if zone not in c.dialect.slotted_zones:
        hint = f"give it some in game.toml, under [zones.{zone}]: slots = 5"
        raise c.refuse("no-such-rule", "this zone has no slots", hint)
    return zone


@helper
def one_place(c: Context, place: n.Amount) -> n.Amount:
    if isinstance(place, n.Value) and place.how == "each":
        raise c.refuse("unclear", "this asks about several places", 'say "unless any … has …"')
    return place


@helper
def anywhere(c: Context, place: n.Amount | None, bound: n.Bound) -> n.Amount | None:
    """There is none in any lane if there is none in all of them together."""
    if not (isinstance(place, n.Value) and place.how in ("chosen", "each")):
        return place
    if bound == n.Bound("==", ZERO):
        return place.but(how="each")
    return one_place(c, place)


@helper
def standing_in(c: Context, kind: str, place: n.Amount) -> n.Who:
    pool = _place_track(c, scale_in(c, place))
    return holding(c, kind, n.Having("==", one_place(c, place), pool))


@helper
def price_stat(c: Context) -> str:
    if not c.dialect.cost:
        raise c.refuse("no-such-rule", "cards have no cost in this game")
    return c.dialect.cost


@helper
def unpayable(c: Context, cards: n.Cards, stat: str) -> None:
    word = c.dialect.stats[stat].singular
    hint = f'say "pay coins equal to its {word}", or under [stats.{stat}] add paid_in = ["coins"]'
    raise c.refuse("unclear", f"this does not say what the {word} is paid in", hint)
