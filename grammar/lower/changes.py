"""Damage, healing, and changes to stats, points and counters."""

from typing import Any, NamedTuple, cast

from cardc.grammar.lower.context import Context, flat, helper, only_cards, record
from cardc.grammar.lower.moves import two_stats
from cardc.grammar.tree import contains, rewrite
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import ONE, THEY, YOU, ZERO, again, is_cards, is_player, is_single


@record
class Change(NamedTuple):
    """So much of something: of a pool, "stat NAME", "counter NAME", "pool size", or unsaid."""

    amount: n.Amount
    unit: str | None
    sign: str | None = None
    extra: Any = None


def _is_of_cards(unit: str | None) -> bool:
    return (unit or "").startswith(("stat ", "counter "))


@helper
def hurt(c: Context, to: Any) -> Any:
    """Damage to a player's shields is damage to that player."""
    if isinstance(to, n.Both):
        return to.but(members=tuple(hurt(c, each) for each in to.members))
    if not (isinstance(to, n.Pick) and to.how == "all" and to.filter.zones == (c.dialect.shields,)):
        return to
    if to.note == Note.EACH or to.filter != n.Filter(whose=to.filter.whose, zones=to.filter.zones):
        message = "damage goes to a player's shields as a whole, and breaks them one by one"
        raise c.refuse("unclear", message, 'say "to your opponent" or "to each opponent"')
    return to.filter.whose or n.Who("each player" if to.note == Note.ALL else "opponent")


@helper
def deal(c: Context, who: Any, amount: n.Amount, to: n.Subject, last: bool = False) -> n.Damage:
    if who != YOU and not is_cards(who):
        raise c.misread("only you, or a card, can deal damage")
    if to.note == Note.REFLEXIVE and who not in (YOU, n.This()):
        if isinstance(who, n.Pick) and who.count != ONE:
            raise c.misread("only one card can damage itself", 'say "deal … to each …"')
        to = again(who)
    if who == n.This():
        amount = rewrite(amount, lambda node: n.This() if node.note == Note.PERSONAL else None)
    if to.note == Note.ALL and contains(amount, n.It) and who == YOU:
        # "Its" is one card's, so in "to all wolves equal to its level" it is not each wolf's own.
        last = False
    if last and who != YOU and contains(amount, n.It):
        # In "it deals damage to a wolf equal to its attack", the attack is the dealer's.
        last = False
        amount = rewrite(amount, lambda node: who if node == n.It() and who == n.This() else None)
    return n.Damage(None if who in (YOU, n.This()) else who, amount, hurt(c, to), last)


@helper
def own_attack(c: Context, to: n.Subject) -> n.Amount:
    if c.dialect.attack is None or (
        isinstance(to, n.Pick) and not isinstance(to.count, n.Number | None)
    ):
        raise c.misread("this does not say how much damage")
    return n.StatOf(n.This(), c.dialect.attack)


@helper
def heal(c: Context, to: Any, amount: n.Amount, of_a_card: Any = None) -> Any:
    if isinstance(to, n.Both) and any(map(is_player, to.members)):
        return [each for member in to.members for each in flat(c, heal(c, member, amount))]
    if not is_player(to):
        return n.Heal(only_cards(c, to), amount)
    if of_a_card:
        raise c.refuse("unclear", "this does not say which card is healed", 'add "to …"')
    return n.ChangeBalance(to, "gain", amount, "points")


@helper
def changes(c: Context, *items: Any) -> list[Any]:
    listed = flat(c, *items)
    if any(isinstance(each, Change) and not (each.unit or each.sign) for each in listed[:-1]):
        raise c.misread("this does not say what each number is of")
    return listed


@helper
def signed_pair(c: Context, *pair: Change) -> list[Change]:
    both = [each._replace(unit=f"stat {s}") for each, s in zip(pair, two_stats(c), strict=True)]
    return [change for change in both if change.amount != ZERO] or both


@helper
def stats_of(c: Context, cards: n.Cards, *stats: str | None) -> list[Change]:
    named = n.That(plural=cards == n.That(plural=True)).but(span=c.span)
    return [Change(n.StatOf(named, stat), f"stat {stat}") for stat in stats if stat]


@helper
def gainer(c: Context, changes: list[Any]) -> str:
    """Who gains such things when nobody is named."""
    if any(not isinstance(each, Change) or _is_of_cards(each.unit) for each in changes):
        return "card"
    is_signed = all(each.sign and not each.unit for each in changes)
    return "card or player" if is_signed else "player or card"


@helper
def gain(c: Context, subject: n.Subject, verb: str, changes: list[Any]) -> list[n.Effect]:
    """`verb` is gain, lose, get or have."""
    effects: list[n.Effect] = []
    for change in changes:
        effect = _changed(c, again(subject) if effects else subject, verb, change)
        if verb in ("get", "have") and isinstance(effect, n.ChangeStat | n.Grant | n.Adjust):
            effect = effect.but(note=Note.STATE if verb == "have" else Note.GET)
        effects.append(effect)
    return effects


def _changed(
    c: Context, subject: Any, verb: str, change: Change | n.KeywordUse | n.Quoted
) -> n.Effect:
    if isinstance(change, n.Quoted):
        if verb == "lose":
            raise c.refuse("unclear", "a card can lose a keyword, or all of its effects")
        return n.Grant(only_cards(c, subject), change)
    if isinstance(change, n.KeywordUse):
        if verb == "lose" and change.amount:
            raise c.refuse("unclear", "a keyword is lost as a whole", "leave out its number")
        return n.Grant(only_cards(c, subject), change, loses=verb == "lose")
    amount, unit, sign, extra = change
    if verb == "lose" and sign:
        message = "losing a signed number could go either way"
        raise c.refuse("ambiguous", message, "leave out the sign")
    way: Any = sign or ("lose" if verb == "lose" else "gain")
    if is_player(subject):
        if unit == "pool size":
            return n.Adjust(subject, unit, "more" if way == "gain" else "less", amount)
        if unit is None and isinstance(amount, n.StatOf):
            hint = f'say "this gains {c.dialect.stats[amount.stat].plural} equal to …"'
            raise c.refuse("ambiguous", "this could be about you, or a card", hint)
        if verb == "have" or _is_of_cards(unit):
            raise c.misread("a player cannot be given that")
        balance = n.ChangeBalance(subject, way, amount, cast(Any, unit or "points"))
        note = Note.COUNT_ONLY if sign and unit is None else Note.NONE
        return balance.but(note=Note.MORE if extra else note)
    cards = only_cards(c, subject)
    if unit is None and len(c.dialect.stats) != 1:
        raise c.refuse("unclear", "this does not say which stat changes")
    kind, _, name = (unit or f"stat {next(iter(c.dialect.stats))}").partition(" ")
    if kind == "counter" and verb != "have":
        return n.ChangeCounters("put" if way == "gain" else "remove", amount, name, cards, True)
    if kind == "resource" and c.dialect.resource and c.dialect.resource.singular in c.dialect.stats:
        kind, name = "stat", c.dialect.resource.singular
    if kind == "track" and name in c.dialect.stats:
        kind = "stat"
    if kind != "stat":
        raise c.misread("a card cannot be given that")
    return n.ChangeStat(
        cards, "set" if verb == "have" and not (sign or extra) else way, amount, name
    )


@helper
def change(c: Context, owned: Any, way: Any, amount: n.Amount, unit: str | None = None) -> Any:
    """A change to a number that is named with its owner: "its level", "your life"."""
    if not isinstance(owned, n.Balance | n.StatOf) or getattr(owned, "printed", False):
        raise c.misread("this number cannot be changed")
    if unit not in (None, owned.pool if isinstance(owned, n.Balance) else f"stat {owned.stat}"):
        raise c.misread("this names two different things to change")
    way = {"more": "gain", "less": "lose"}.get(way, way)
    if isinstance(owned, n.Balance):
        return n.ChangeBalance(owned.player, way, amount, owned.pool, owned.place)
    return n.ChangeStat(owned.cards, way, amount, owned.stat)


@helper
def lasting(c: Context, effect: n.Effect) -> n.Effect:
    return effect.but(note=Note.STATE) if isinstance(effect, n.ChangeStat) else effect


def _again(owned: n.Amount) -> n.Amount:
    if isinstance(owned, n.Balance):
        return owned.but(player=YOU if owned.player == YOU else THEY)
    return owned.but(cards=again(cast(n.StatOf, owned).cards))


@helper
def reduce_to(c: Context, owned: n.Amount, amount: n.Amount) -> Any:
    """It is never raised, which setting it to the least that it can be does not risk."""
    is_health = isinstance(owned, n.StatOf) and owned.stat == c.dialect.health
    if amount == ZERO or (amount == ONE and (is_health or getattr(owned, "pool", "") == "points")):
        return change(c, owned, "set", amount)
    if isinstance(amount, n.Sum):
        raise c.misread("a plain amount is needed here")
    return change(c, owned, "lose", n.Sum(_again(owned), "minus", amount))


@helper
def scale(c: Context, owned: n.Amount, how: Any, rounded: str | None) -> n.Effect:
    if rounded and how != "halve":
        raise c.misread("only halving is rounded")
    if isinstance(owned, n.Balance):
        way, amount = (
            ("gain", _again(owned))
            if how == "double"
            else ("lose", n.Half(_again(owned), rounded != "up"))
        )
        return cast(n.Effect, change(c, owned, way, amount))
    changed = change(c, owned, "set", owned)
    return n.ScaleStat("halve up" if rounded == "up" else how, changed.stat, changed.cards)


@helper
def is_doubled(c: Context, owned: n.Amount) -> n.Effect:
    """This card's doubling can be a rule that holds: it gets its own stat again."""
    if isinstance(owned, n.StatOf) and owned.cards == n.This():
        return lasting(c, change(c, owned, "gain", owned))
    return scale(c, owned, "double", None).but(note=Note.PASSIVE)


@helper
def transfer(c: Context, moved: Change, source: n.Cards, to: n.Cards) -> list[n.Effect]:
    if not isinstance(moved, Change) or not isinstance(moved.amount, n.Number):
        raise c.misread("I can't tell what goes where")
    gained = _changed(c, to, "gain", moved)
    if isinstance(source, n.Pick) and source.how == "all" and to == n.This():
        # They are counted first, since the loss may destroy some.
        return [n.ForEach(gained, n.Count(source.filter)), _changed(c, source, "lose", moved)]
    if not (is_single(source) and is_single(to)):
        raise c.refuse("unclear", "this is moved from one card to one other")
    return [_changed(c, source, "lose", moved), n.If(n.Did(), (gained,))]


@helper
def stat_counters(c: Context, count: n.Amount, each: Change | list[Change]) -> list[Change]:
    """A +1 counter that nothing else speaks of is a gain of 1."""
    changes = flat(c, each)
    if count != ONE and any(change.amount != ONE for change in changes):
        raise c.refuse("unclear", "such a counter is for 1", 'say "… gains 2 …"')
    return changes if count == ONE else [change._replace(amount=count) for change in changes]


@helper
def two(c: Context, cards: n.Cards) -> n.Cards:
    is_two = getattr(cards, "count", None) == n.Number(2) or len(getattr(cards, "members", ())) == 2
    if not (is_two or isinstance(cards, n.That)):
        raise c.refuse("unclear", "a swap needs two cards")
    return cards


@helper
def swap(c: Context, first: n.Amount, second: n.Amount) -> n.Effect:
    match first, second:
        case n.StatOf(one, stat, False), n.StatOf(other, same, False) if stat == same:
            return n.ScaleStat("swap", stat, n.Both((one, other)))
        case n.Balance(mine, "points"), n.Balance(theirs, "points"):
            return n.Swap(mine, theirs)
    raise c.misread("only the same stat of two cards, or two players' points, can be swapped")


@helper
def pay(c: Context, who: n.Player, price: Change) -> n.Effect:
    unit = price.unit or ("resource" if c.dialect.resource else "points")
    if unit.startswith("stat ") and who == YOU:
        return _changed(c, n.This(), "lose", price)
    if _is_of_cards(unit) or unit == "pool size":
        raise c.misread("that cannot be paid")
    paid = n.ChangeBalance(who, "pay", price.amount, cast(Any, unit))
    return paid.but(note=Note.MORE if price.extra else Note.NONE)


@helper
def drain(c: Context, stolen: Change, victim: n.Player | None) -> list[n.Effect]:
    pool, amount = stolen.unit or "", stolen.amount
    if pool != "points" and pool not in c.dialect.tracks:
        raise c.misread("only points and cards can be stolen")
    is_plain = pool == "points" and isinstance(amount, n.Number) and not victim
    lost = n.ChangeBalance(victim or n.Who("opponent"), "lose", amount, pool)
    return [lost, n.ChangeBalance(YOU, "gain", amount if is_plain else n.ThatMuch(), pool)]


@helper
def added(c: Context, changes: list[Any]) -> list[Any]:
    if not all(
        isinstance(each, Change) and (each.extra or each.sign or "counter" in (each.unit or ""))
        for each in changes
    ):
        raise c.misread("I can't tell whether this is added", 'say "with 1 extra …"')
    return changes
