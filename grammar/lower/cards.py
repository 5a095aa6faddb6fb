"""Players, piles and selections of cards."""

from itertools import pairwise
from typing import Any, NamedTuple, cast

from cardc.grammar.dialect import Dialect
from cardc.grammar.lexicon.vocabulary import Noun
from cardc.grammar.lexicon.words import plural_of
from cardc.grammar.lower.context import Context, flat, helper, record
from cardc.grammar.tree import Node, rewrite
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import ENEMY, ONE, YOU, ZERO, is_outermost, is_player

#: "An opponent's cheese" is one cheese, and "target opponent's cheese" is one target.
_ONE_OF_THEIRS = {
    "an opponent": ("enemy", False),
    "target opponent": ("enemy", True),
    "a player": ("any", False),
    "target player": ("any", True),
}
_A = ONE.but(note=Note.ARTICLE)
_UNCOUNTED = (Note.UNCOUNTED, Note.UNCOUNTED_KINDS)
_SAID_ONCE = ("name", "beside", "besides", "attached", "owner")
_NO_FIT = "no card can fit all of this description"


@record
class Pile(NamedTuple):
    #: A player or a kind of player, "the", "any", or nothing.
    owner: Any
    zones: tuple[str, ...]


@record
class Part(NamedTuple):
    """What one word or phrase adds to a description."""

    kind: str
    value: Any = None


@record
class Quantity(NamedTuple):
    how: str
    number: n.Amount | None = None
    #: A comparison, or the stat that is highest.
    by: str | None = None
    note: str = ""


@helper
def player(c: Context, kind: Any) -> n.Player:
    if not isinstance(kind, str):
        return cast(n.Player, kind.but(span=c.span))
    if kind in ("you", "unsaid"):
        return c.you.but(span=c.span, note=Note.UNSAID if kind == "unsaid" else Note.NONE)
    pronoun, _, role = kind.rpartition(" ")
    if role in ("owner", "controller"):
        return n.Holder((n.That() if pronoun else n.It()).but(span=c.span), cast(Any, role))
    return n.Who(cast(Any, kind)).but(span=c.span)


@helper
def fighters(c: Context, whose: n.Player | None = None, other: Any = None) -> n.Filter:
    return n.Filter(tuple(sorted(c.dialect.fighting_types)), other=bool(other), whose=whose)


@helper
def having(c: Context, bound: n.Bound, what: Any, op: n.Op | None) -> n.Having:
    is_plain = bound.note == Note.PLAIN
    if not isinstance(bound.amount, n.Number) or (op and not is_plain):
        raise c.misread("a plain number is needed here")
    if is_plain and not op and bound.amount.value:
        hint = 'say "exactly", "or more" or "or fewer"'
        raise c.refuse("ambiguous", "this could mean exactly that many, or at least", hint)
    return n.Having(op or bound.op, bound.amount, what)


@helper
def anyone(c: Context, *parts: Any) -> n.Subject:
    members, joins = parts[0::2], set(parts[1::2])
    if len(members) == 1:
        return cast(n.Subject, members[0])
    if joins == {"or"} and len(members) == 2 and (either := _any_target(*members)):
        return either
    if len(joins) > 1:
        raise c.refuse("ambiguous", '"and" mixed with "or" can be read in two ways')
    members = _with_exceptions(_in_both_piles(members) if joins == {"and"} else members)
    if len(members) == 1:
        return cast(n.Subject, members[0])
    for before, each in pairwise(members):
        if _is_whole_pile(each) and _zones_of(before) and not _is_whole_pile(before):
            message = "this could be the whole of the second pile, or cards from each"
            raise c.refuse(
                "ambiguous", message, 'say it of each: "a card from … and a card from …"'
            )
    # Whether "or" makes sense depends on where it stands, so it is noted beside the value.
    return n.Both(_covered(members)).but(note=Note(joins.pop()))


def _zones_of(member: Any) -> tuple[str, ...]:
    return member.filter.zones if isinstance(member, n.Pick) else ()


def _is_whole_pile(member: Any) -> bool:
    zones = _zones_of(member)
    return bool(zones) and member == n.Pick(
        "all", None, n.Filter(whose=member.filter.whose, zones=zones)
    )


def _in_both_piles(members: tuple[Any, ...]) -> tuple[Any, ...]:
    """ "All wolves in your hand and deck" are one selection."""
    first, last = members[0], members[-1]
    is_all = _zones_of(first) and first.how == "all" and not _is_whole_pile(first)
    if members[2:] or not (is_all and _is_whole_pile(last)):
        return members
    if getattr(last.filter.whose, "note", "") != Note.UNSAID:
        return members
    zones = tuple(dict.fromkeys(first.filter.zones + last.filter.zones))
    return (first.but(filter=first.filter.but(zones=zones)),)


def _with_exceptions(members: tuple[Any, ...]) -> tuple[Any, ...]:
    """In "all cards except wolves and foxes", the foxes are spared too."""
    first, *others = members
    spared = first.filter.qualities if isinstance(first, n.Pick) else ()
    if not any(each.negated and each.span[1] == first.span[1] > 0 for each in spared):
        return members
    while others and others[0].note == Note.UNCOUNTED and isinstance(others[0], n.Pick):
        kind = others[0].filter
        named = (*kind.qualities, *(n.Quality("type", name) for name in kind.types))
        if kind.but(qualities=(), types=()) != n.Filter() or len(named) != 1:
            break
        spared, others = (*spared, named[0].but(negated=True)), others[1:]
    spared = tuple(sorted(set(spared), key=n.Quality.values))
    return first.but(filter=first.filter.but(qualities=spared)), *others


def _covered(members: tuple[Any, ...]) -> tuple[Any, ...]:
    """A word before or after a list covers all of it."""
    first, last = members[0], members[-1]
    covered: list[Any] = []
    for each in members:
        if isinstance(each, n.Pick) and each.filter.note == Note.UNPLACED and not each.filter.whose:
            own = each.filter
            if (
                each.note in _UNCOUNTED
                and isinstance(first, n.Pick)
                and (first.filter.name or not own.name)
            ):
                whose = None if first.filter.zones else first.filter.whose
                own = own.but(whose=whose, other=own.other or first.filter.other)
            is_covered = isinstance(last, n.Pick) and (last.filter.zones or not each.target)
            end = last.filter if is_covered else own
            # "A wolf and a wolf in your hand" are told apart by their places.
            is_other_kind = own != end.but(whose=None, zones=(), among=False, owner=None)
            if end.note != Note.UNPLACED and is_other_kind and not own.whose:
                own = own.but(whose=end.whose, zones=end.zones, among=end.among, note=end.note)
            each = each.but(filter=own.but(owner=own.owner or end.owner) if is_other_kind else own)
        if isinstance(each, n.Pick) and each.how in ("chosen", "bare") and not each.target:
            is_led = each.note in _UNCOUNTED and getattr(first, "how", "") == "random"
            if is_led or last.note == Note.AT_RANDOM:
                each = each.but(how="random", count=each.count or ONE)
        if _is_whole_pile(each) and _is_whole_pile(first) and each.filter.whose:
            is_unsaid = each.filter.whose.note == Note.UNSAID and each is not first
            whose = first.filter.whose
            if is_unsaid and whose != YOU and getattr(whose, "note", "") != Note.UNSAID:
                each = each.but(filter=each.filter.but(whose=whose and n.Who("they")))
        if each == n.Who("a player") and each.note == Note.UNCOUNTED and first.note == Note.EACH:
            is_enemy = isinstance(first, n.Pick) and first.filter.whose == ENEMY
            each = each.but(kind="each opponent" if is_enemy else "each player")
        covered.append(each.but(note=Note.LISTED) if covered and each.note in _UNCOUNTED else each)
    return tuple(covered)


def _any_target(cards: Any, player: Any) -> n.AnyTarget | None:
    cards, player = (player, cards) if is_player(cards) else (cards, player)
    if not (isinstance(cards, n.Pick) and isinstance(player, n.Who)) or player.having:
        return None
    is_one = cards.how == "bare" or (cards.how == "chosen" and cards.count == ONE)
    if not is_one or (cards.how == "bare" and "target" not in player.kind):
        return None
    if player.kind in ("a player", "target player") and cards.filter.whose != ENEMY:
        return n.AnyTarget(cards.filter, "each player")
    if player.kind in ("opponent", "an opponent", "target opponent", "a player"):
        return n.AnyTarget(cards.filter, "each opponent")
    return None


@helper
def that(c: Context, verb: str | None, noun: Noun | None, plural: bool = False) -> n.That:
    name, is_plural = noun or ("", False)
    return n.That(verb, name or None, plural or is_plural)


@helper
def pile(c: Context, *words: Any) -> Pile:
    if {owner for owner in words[2::2] if owner} - {words[0]}:
        raise c.refuse("unclear", "piles named together must be the same player's")
    return Pile(words[0] or "", tuple(dict.fromkeys(words[1::2])))


@helper
def place(c: Context, pile: Pile) -> n.Filter:
    return filter_of(c, [Part("pile", pile)])


def one_pile(pile: Pile) -> Pile:
    """A card "in any deck" may be in each, but "the top card of any deck" is of one."""
    return pile._replace(owner="a player") if pile.owner == "any" else pile


@helper
def whole_pile(c: Context, pile: Pile) -> n.Pick:
    if pile.zones == ("field",) and pile.owner in ("", "the"):
        raise c.misread("I can't tell which cards this means")
    note = Note.ALL if pile.owner in ("all", "each player") else Note.NONE
    return n.Pick("all", None, place(c, one_pile(pile))).but(note=note)


@helper
def how_many(c: Context, bound: n.Bound, note: str = "") -> Quantity:
    if bound.note == Note.ARTICLE:
        raise c.misread("I can't tell how many are meant")
    if bound.note == Note.PLAIN:
        return Quantity("chosen", bound.amount, None, note)
    return Quantity("bounded", bound.amount, bound.op, note)


@helper
def described(c: Context, *parts: Any) -> list[Part]:
    found = flat(c, *parts)
    for before, after in zip(found, found[2:], strict=False):
        if after.kind in ("and", "or") and getattr(before.value, "kind", "") == "tag":
            message = f'"{before.value.name}" could describe the first of these, or all'
            raise c.refuse("ambiguous", message, 'say "a … or a …", or "all … and all …"')
    if [part for part in found if part.kind != "plural"] == [Part("types", ()), *found[-2:]] and (
        found[-1] == Part("had")
    ):
        hint = 'add "in hand" or "in play"'
        raise c.refuse("ambiguous", "these could be in a hand, or on the field", hint)
    return found


@helper
def noun(c: Context, kind: str, word: Noun) -> list[Part]:
    part = {
        "type": Part("types", (word.name,) if word.name else ()),
        "tag": Part("quality", n.Quality("tag", word.name).but(note=Note.NOUN)),
        "pile": Part("pile", Pile("", (word.name,))),
    }[kind]
    return [part, *[Part("plural")] * word.plural]


@helper
def other_than(c: Context, kind: Any, word: Noun, as_noun: bool = False) -> list[Part]:
    if not word.name:
        raise c.misread("every card is a card")
    quality = Part("quality", n.Quality(kind, word.name, True).but(span=c.span))
    return [quality, *[Part("plural")] * (word.plural and as_noun)]


@helper
def adjacent(c: Context) -> Part:
    own = n.This().but(note=Note.BESIDE) if c.speaker.stays is not False else n.It()
    return Part("beside", own.but(span=c.span))


@helper
def nouns(c: Context, *parts: Any) -> list[Part]:
    """Several nouns under one description: "your other wolves and foxes"."""
    listed, joins = [flat(c, each) for each in parts[0::2]], parts[1::2]
    if not joins:
        return listed[0]
    heads, plural = [each[0] for each in listed], listed[-1][1:]
    ending = [*plural, *[Part("and")] * (joins[-1] == "and")]
    if "," in joins and any(each[1:] != plural for each in listed):
        raise c.misread("these are not one list")
    if all(head.kind == "types" for head in heads):
        _must_be_a_list(c, joins)
        names = [name for head in heads for name in head.value]
        return [Part("types", tuple(names) if len(names) == len(heads) else ()), *ending]
    if any(head.kind not in ("types", "quality") or not head.value for head in heads):
        raise c.misread("these are not one list")
    each = [n.Quality("type", h.value[0]) if h.kind == "types" else h.value for h in heads]
    return [_either(c, each, joins), *ending]


@helper
def qualities(c: Context, *parts: Any) -> list[Part]:
    either = _either(c, list(parts[0::2]), parts[1::2])
    return [either, Part("and" if "and" in parts[1::2] else "or")]


def _must_be_a_list(c: Context, joins: tuple[str, ...]) -> None:
    if joins[-1] == "," or len(set(joins) - {","}) > 1:
        raise c.misread("I can't tell how these are joined", 'say "A, B or C"')


def _either(c: Context, listed: list[n.Quality], joins: tuple[str, ...]) -> Part:
    _must_be_a_list(c, joins)
    if any(each.negated for each in listed):
        raise c.misread('"non" could cover one of these, or all')
    return Part("either", tuple(sorted(set(listed), key=n.Quality.values)))


@helper
def pick(c: Context, quantity: Quantity | str | None, parts: list[Part]) -> n.Cards:
    found = {part.kind: part.value for part in parts}
    if quantity == "any":
        # "Any wolves" are all of them in a rule, and in an effect do not say how many.
        return (
            pick(c, "a", parts)
            if "plural" not in found
            else pick(c, "all", parts).but(how="bare", note=Note.NONE)
        )
    target, owner = "target" in found, found.get("whose")
    note = quantity.note if isinstance(quantity, Quantity) else ""
    note = {"all": Note.ALL, "each": Note.EACH, None: Note.UNCOUNTED}.get(quantity, note)  # type: ignore[arg-type]
    quantity = "all" if quantity == "each" else quantity
    if quantity == "another":
        parts = [*parts, Part("other")]
    if getattr(quantity, "how", "") in ("top", "bottom") and not {"pile", "among"} & set(found):
        parts = [*parts, Part("pile", Pile("", ("deck",)))]
    elif getattr(quantity, "how", "") in ("top", "bottom"):
        parts = [Part("pile", one_pile(p.value)) if p.kind == "pile" else p for p in parts]
    if "or more" in found:
        if not (isinstance(quantity, Quantity) and quantity.how == "chosen") or "test" in found:
            raise c.misread("I can't tell what this is more or less of")
        quantity = Quantity("bounded", quantity.number, found["or more"])
    if quantity is None and not {"plural", "extreme"} & set(found) and owner in _ONE_OF_THEIRS:
        whose, targeted = _ONE_OF_THEIRS[owner]
        quantity = "a"
        # For a pile, the player is chosen first, and then the card.
        if "pile" not in found:
            parts = [*(part for part in parts if part.kind != "whose"), Part("whose", whose)]
            target = target or targeted
    if owner == "enemy" and "pile" in found and (quantity == "a" or getattr(quantity, "number", 0)):
        parts = [Part("whose", "an opponent") if p.kind == "whose" else p for p in parts]
    wanted = filter_of(c, parts)
    if "anyone" in found and wanted.whose:
        raise c.refuse("unclear", "this names two different players for the same cards")
    how, count, by, _ = _quantity(c, quantity, found, wanted)
    if "both sides" in found and (how not in ("all", "bare") or wanted.whose):
        hint = 'say "all …", "… you control and … your opponent controls", or leave the sides out'
        raise c.refuse("ambiguous", "this could be on each side, or on either", hint)
    if how == "all" and owner == "a player" and not wanted.zones:
        note = Note.ONE_PLAYERS
    elif owner == "an opponent" and wanted.whose == ENEMY:
        wanted = wanted.but(whose=ENEMY.but(span=c.span, note=Note.SINGULAR))
    if "random" in found:
        if how not in ("chosen", "bare") or target:
            raise c.refuse("unclear", "these cards cannot also be picked at random")
        how, count = "random", count or ONE
        note = Note.AT_RANDOM if parts[-1].kind == "random" else note
        # "A random wolf with the same cost" is like the card last named.
        wanted = rewrite(wanted, lambda node: _last_named(c, node))
    if target and how == "bare":
        how, count = "chosen", ONE
    if target and how not in ("chosen", "up to", "any number", "highest", "lowest"):
        raise c.refuse("unclear", 'only cards that are chosen can be a "target"')
    if "and" in found and (count == ONE or how == "bare"):
        raise c.misread("this could be one of each, or one of either", 'say "a … and a …", or "or"')
    note = found.get("chooser") or (Note.NONE if count and note == Note.UNCOUNTED else note)
    note = Note.UNCOUNTED_KINDS if note == Note.UNCOUNTED and "and" in found else note
    picked = n.Pick(cast(Any, how), count, wanted, target, by).but(note=Note(note), span=c.span)
    owners = {owner, getattr(found.get("pile"), "owner", None)}
    each = next((kind for kind in ("each player", "each opponent") if kind in owners), None)
    is_unsure = how == "bare" and not (c.dialect.two_players or is_unique(c.dialect, wanted))
    if each == "each opponent" and is_unsure and not wanted.name:
        hint = 'say "each opponent …s a …", or "all enemy …"'
        raise c.refuse("ambiguous", "this could be one card of each opponent, or all", hint)
    if each == "each player" and how == "bare" and c.dialect.readings.unique & {*wanted.types}:
        return picked.but(how="all")
    is_some = how not in ("all", "bare", "any number", "top", "bottom", "bounded")
    is_some |= each == "each player" and how == "bare" and c.dialect.two_players
    if each and is_some and not c.dialect.shared_zones.issuperset(wanted.zones or ("",)):
        return picked.but(filter=wanted.but(whose=player(c, each).but(note=Note.EACH)))
    return picked


def _last_named(c: Context, node: Node) -> n.It | None:
    return n.It().but(span=c.span) if node == n.This() and node.note == Note.IMPLIED else None


def _quantity(
    c: Context, quantity: Quantity | str | None, found: dict[str, Any], wanted: n.Filter
) -> Quantity:
    plural = "plural" in found
    if "equal" in found:
        if quantity is not None or not plural:
            raise c.misread("this says twice how many")
        return Quantity("chosen", found["equal"])
    if "extreme" in found:
        how, stat = found["extreme"]
        if quantity == "all" or (quantity in (None, "the") and plural):
            return Quantity(how, None, stat)
        if isinstance(quantity, Quantity) and quantity[:2] != ("chosen", ONE):
            raise c.refuse("unclear", f"only one card, or all, can be the {how}")
        return Quantity(how, ONE, stat)
    if isinstance(quantity, Quantity):
        return quantity
    if quantity in ("a", "another"):
        return Quantity("chosen", _A)
    if quantity in ("all", "any number"):
        return Quantity(quantity)
    is_named = wanted.name not in (None, c.speaker.name)
    is_sole = "field" in c.dialect.shared_zones and c.dialect.readings.unique & {*wanted.types}
    is_particular = wanted.zones or wanted.tests or wanted.attached or is_named or is_sole
    is_aged = is_outermost(wanted)
    if not plural and (is_aged or (quantity == "the" and c.dialect.phases and is_particular)):
        # A rulebook says this where there is only one.
        return Quantity("chosen", ONE)
    is_known = (plural or is_unique(c.dialect, wanted)) and (wanted.whose or wanted.zones)
    if quantity == "the" and not (is_known or (plural and wanted.beside)):
        raise c.misread("I can't tell which card this means", 'say "a", "target" or "all"')
    if plural and "target" in found:
        # "Target crew" is one, where the word is the same for several.
        spellings = [c.dialect.types[each] for each in wanted.types]
        if spellings and all(one in (several, plural_of(one)) for one, several, _ in spellings):
            return Quantity("bare")
        raise c.refuse("unclear", "this does not say how many targets", "put a number first")
    return Quantity("all" if plural else "bare")


@helper
def filter_of(c: Context, parts: list[Part]) -> n.Filter:
    values: dict[str, list[Any]] = {}
    for part in parts:
        values.setdefault(part.kind, []).append(part.value)
    piles: list[Pile] = values.get("pile", [])
    if not piles and any(map(_has_gone, values.get("history", ()))):
        piles = [Pile("" if "whose" in values else "any", ("discard",))]
    owners = {*values.get("whose", ()), *(p.owner for p in piles if p.owner not in ("", "the"))}
    zones = piles[0].zones if piles else ()
    owners = {"opponent"} if owners == {"enemy", "opponent"} else owners
    places = len(piles) + ("among" in values) + ("field" in values and zones != ("field",))
    if len(owners) > 1 or places > 1 or any(values.get(kind, ())[1:] for kind in _SAID_ONCE):
        raise c.refuse("unclear", _NO_FIT)
    if values.get("either", ())[1:]:
        raise c.refuse("unclear", 'only one list with "or" can describe a card')
    owner = owners.pop() if owners else None
    if zones and c.dialect.shared_zones.issuperset(zones) and zones != ("field",):
        owner = None
    elif owner is None and "discard" in zones and piles[0].owner == "the":
        message = "each player has one of these piles, and this does not say whose"
        raise c.refuse("ambiguous", message, 'say "your", "your opponent\'s" or "any"')
    elif owner is None and zones not in ((), ("field",), (c.dialect.shields,)):
        owner = "unsaid"
    zones = () if zones == ("field",) else zones
    if owner in ("each player", "any", "all") or (not zones and owner == "a player"):
        owner = None
    elif owner in ("an opponent", "each opponent", "enemy") and not (zones and owner[0] == "a"):
        owner = "each opponent" if zones else "enemy"
    is_placed = places or not values.keys().isdisjoint(("beside", "controlled"))
    is_placed = is_placed or ("owner" in values and bool(c.dialect.phases))
    return n.Filter(
        tuple(sorted({name for names in values.get("types", ()) for name in names})),
        values.get("name", [None])[0],
        "other" in values,
        tuple(sorted(set(values.get("quality", ())), key=n.Quality.values)),
        player(c, owner) if owner else None,
        zones,
        "among" in values,
        tuple(values.get("test", ())),
        values.get("either", [()])[0],
        beside=values.get("beside", [None])[0],
        besides=values.get("besides", [None])[0],
        attached=values.get("attached", [None])[0],
        owner=values.get("owner", [None])[0],
        history=tuple(values.get("history", ())),
    ).but(span=c.span, note=Note(values.get("note", ["" if is_placed else "unplaced"])[0]))


def _has_gone(history: n.Condition) -> bool:
    event = history.event if isinstance(history, n.Happened) else None
    return bool(event and event.passive and event.verb in ("destroy", "discard", "sacrifice"))


def merged(c: Context, first: n.Filter, second: n.Filter) -> n.Filter:
    changes = {}
    for name, mine, theirs in zip(first.fields, first.values(), second.values(), strict=True):
        if mine and theirs and name not in ("tests", "qualities"):
            raise c.refuse("unclear", _NO_FIT)
        changes[name] = mine + theirs if isinstance(mine, tuple) else mine or theirs
    changes["qualities"] = tuple(sorted(set(changes["qualities"]), key=n.Quality.values))
    changes["zones"] = () if changes["zones"] == ("field",) else changes["zones"]
    return first.but(**changes)


@helper
def without(c: Context, feature: Part | list[Part]) -> Part:
    part = flat(c, feature)[0]
    if part.kind == "quality":
        return Part("quality", part.value.but(negated=True))
    if isinstance(part.value, n.CounterTest) and part.value.bound == n.Bound(">=", ONE):
        return Part("test", part.value.but(bound=n.Bound("==", ZERO)))
    raise c.misread('"without" goes with a keyword or a counter')


@helper
def stat_tests(c: Context, stat: str, bounds: n.Bound | list[n.Bound]) -> list[Part]:
    if any(bound.note == Note.ARTICLE for bound in flat(c, bounds)):
        raise c.misread("a number is missing here")
    return [Part("test", n.StatTest(stat, each).but(span=c.span)) for each in flat(c, bounds)]


@helper
def compared(c: Context, stat: str, op: n.Op, cards: n.Cards | None) -> list[Part]:
    if cards is None and c.speaker.stays is None:
        raise c.misread("this does not say what it is compared with", 'add "than …"')
    if cards is None and not c.speaker.stays:
        cards = n.That().but(span=c.span)
    unsaid = n.This().but(note=Note.IMPLIED if op == "==" else Note.NONE)
    return stat_tests(c, stat, n.Bound(op, n.StatOf(cards or unsaid, stat)))


@helper
def any_of(c: Context, cards: n.Subject) -> n.Filter:
    """The description in "by cheeses" or "by a cheese"."""
    match cards:
        case n.Pick("all" | "bare" | "chosen", None | n.Number(1), n.Filter(zones=()), False):
            return cards.filter
    raise c.misread("I can't tell which cards this is about")


@helper
def own_pile(c: Context, who: n.Player, zone: str) -> n.Filter:
    whose = YOU if who == YOU else n.Who("they")
    return n.Filter(whose=None if zone in c.dialect.shared_zones else whose, zones=(zone,))


@helper
def held_by_you(c: Context, held: n.Filter | n.Pool) -> n.Amount:
    return n.Count(held.but(whose=YOU)) if isinstance(held, n.Filter) else n.Balance(YOU, held)


def is_unique(dialect: Dialect, wanted: n.Filter) -> bool:
    """Whether only one card can fit: "your hero"."""
    plain = wanted.whose and wanted == n.Filter(wanted.types[:1], whose=wanted.whose)
    return bool(plain and dialect.readings.unique.intersection(wanted.types))


def is_own_name(c: Context, cards: object) -> bool:
    return cards == n.Pick("bare", None, n.Filter(name=c.speaker.name))
