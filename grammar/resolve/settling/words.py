"""Settles what tracks, slots and a stat's words leave unsaid, and refuses what cannot compare."""

from cardc.grammar.errors import ReadingError
from cardc.grammar.lower.scales import place_track, scale_of
from cardc.grammar.resolve.settling.site import AFTER, BEFORE, Site, rule
from cardc.grammar.tree import NOWHERE, Node, Span, walk
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.shapes import ONE, YOU


@rule(AFTER, n.Word)
def known_word(word: n.Word, at: Site) -> n.Amount:
    if word.word:
        return _word(word.stat, word.word, word.span, at)
    if track := place_track(word.stat, at.dialect):
        return n.Balance(YOU.but(), track)
    raise ReadingError("unclear", "this does not say from where", word.span, 'say "next to …"')


def _word(stat: str, word: str, span: Span, at: Site) -> n.Word:
    words = at.dialect.scales[stat].words
    found = next((each for each in words if each.casefold() == word.casefold()), None)
    if found is None:
        message = f'there is no {at.dialect.stats[stat].singular} "{word}"'
        raise ReadingError("unknown-word", message, span, f"say {', '.join(words[:15])}")
    return n.Word(stat, found).but(span=span)


def _as(stat: str | None, amount: n.Amount, at: Site) -> n.Amount:
    """An amount that is compared with, or given to, something that may hold a stat's words."""
    scales, own = at.dialect.scales, scale_of(amount, at.dialect)
    if stat is None or stat not in scales:
        if isinstance(amount, n.Word) and not amount.word.isdecimal():
            raise ReadingError("unclear", f'"{amount.word}" is not a number', amount.span)
    elif isinstance(amount, n.Word):
        return _word(stat, amount.word, amount.span, at)
    elif isinstance(amount, n.Number) and amount.value:
        return _word(stat, str(amount.value), amount.span, at)
    elif own and scales[stat].words[: scales[stat].size] != scales[own].words[: scales[own].size]:
        names = [at.dialect.stats[each].singular for each in (stat, own)]
        raise ReadingError("unclear", "a {} is not a {}".format(*names), amount.span)
    return amount


@rule(AFTER, n.Compare, n.StatTest, n.ChangeStat, n.Holding, n.Having)
def like_with_like(node: Node, at: Site) -> Node | None:
    tracks = at.dialect.tracks
    match node:
        case n.Compare(amount, bound):
            stat = scale_of(amount, at.dialect)
            return node.but(bound=bound.but(amount=_as(stat, bound.amount, at)))
        case n.StatTest(stat, bound) if bound != n.Bound(">=", ONE):
            return node.but(bound=bound.but(amount=_as(stat, bound.amount, at)))
        case n.ChangeStat(_, "set", amount, stat):
            return node.but(amount=_as(stat, amount, at))
        case n.Holding(_, _, than, str(pool)) | n.Having(_, than, str(pool)) if pool in tracks:
            if isinstance(node, n.Holding):
                at.track = n.Balance(node.player, pool)
            if isinstance(than, n.Amount):
                return node.but(than=_as(tracks[pool].holds, than, at))
    return None


@rule(AFTER, n.Balance, n.ChangeBalance)
def on_a_track(node: n.Balance | n.ChangeBalance, at: Site) -> Node | None:
    if node.pool == "track ":
        if at.track is None:
            raise ReadingError("unclear", "this does not say what is added", node.span)
        node = node.but(pool=at.track.pool, place=at.track.place)
    if (track := at.dialect.tracks.get(node.pool)) is None:
        return None
    if node.place and not track.per:
        message = f"there is only one number of {track.spelling.plural}"
        raise ReadingError("unclear", message, node.span)
    node = node.but(place=node.place and _as(track.per, node.place, at))
    if isinstance(node, n.Balance):
        at.track = node
        return node
    if track.per and not node.place:
        word = at.dialect.stats[track.per].singular
        hint = f'add "in any {word}" or "in every {word}"'
        raise ReadingError("unclear", f"this does not say in which {word}", node.span, hint)
    return node.but(amount=_as(track.holds, node.amount, at)) if node.change == "set" else node


@rule(AFTER, n.Value)
def one_value(value: n.Value, at: Site) -> None:
    is_loop = at.speaker.part == "value" and isinstance(at.path[-1], n.Keep)
    if value.how == "each" and not (
        is_loop or isinstance(at.path[-1], n.Balance | n.ChangeBalance)
    ):
        message = "this needs one value, and names several"
        raise ReadingError("unclear", message, value.span, 'in a rulebook, use "for each …:"')


@rule(AFTER, n.If)
def no_choice_of_value(branch: n.If, at: Site) -> None:
    parts = walk(branch.condition)
    tried = [getattr(each.amount, "place", None) for each in parts if isinstance(each, n.Compare)]
    for node in parts:
        if isinstance(node, n.Value) and node.how == "chosen" and node not in tried:
            hint = 'name one, or in a rulebook put it under "for each …:"'
            raise ReadingError("unclear", "a condition cannot try each of these", node.span, hint)


@rule(AFTER, n.Adjust)
def priced_anywhere(price: n.Adjust, at: Site) -> Node | None:
    """Cards are paid for wherever the rulebook says, and not only in the hand."""
    match price.subject, price.number:
        case n.Pick("all", _, n.Filter(whose=None, zones=())) as cards, "price" if (
            at.dialect.phases
        ):
            wanted = cards.filter.but(zones=tuple(at.dialect.zones))
            return price.but(subject=cards.but(filter=wanted))
    return None


@rule(BEFORE, n.Filter)
def other_than_this(wanted: n.Filter, at: Site) -> Node | None:
    """It is plain "other", unless that would also leave out cards that were named before."""
    if not (wanted.other and wanted.besides == n.This()):
        return None
    named = (each for each in walk(at.ability) if isinstance(each, n.Pick | n.Create))
    is_first = not any(0 < each.span[1] <= wanted.span[0] for each in named)
    return wanted.but(besides=None) if is_first else wanted.but(other=False)


@rule(AFTER, n.Filter)
def other_than_it(wanted: n.Filter, at: Site) -> Node | None:
    """In a rulebook, "another card" is another than the one that the block is about."""
    it = dict(at.speaker.names).get("it") if wanted.other and not wanted.besides else None
    return wanted.but(besides=n.NamedCards("it", it == "cards")) if it else None


@rule(AFTER, n.Filter)
def in_slots(wanted: n.Filter, at: Site) -> Node | None:
    zones = tuple(at.dialect.slotted_zones)
    if zones in ((), ("field",)) or wanted.zones or wanted.among or wanted.owner:
        return None
    tests = wanted.tests if wanted.span != NOWHERE else ()
    if "slot" not in (getattr(at.path[-1], "by", ""), *(getattr(t, "stat", "") for t in tests)):
        return None
    if zones[1:]:
        hint = f'add "in the {at.dialect.zones[zones[0]].singular}"'
        raise ReadingError("ambiguous", "several zones have slots", wanted.span, hint)
    return wanted.but(zones=zones)
