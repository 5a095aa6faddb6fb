"""Which cards are meant, and whose: one or all, yours or theirs, one opponent's or each one's."""

from typing import Any

from cardc.grammar.errors import MisreadingError, ReadingError, typed
from cardc.grammar.lexicon.words import is_mass_noun
from cardc.grammar.lower.cards import is_unique
from cardc.grammar.resolve.settling.site import AFTER, BEFORE, Site, rule
from cardc.grammar.tree import Node, walk
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import ENEMY, ONE, OPPONENT, THEY, YOU, is_done_by_you

_EACH_OPPONENT = n.Who("each opponent")
_ARRIVING = (Note.PLAYED, Note.SUMMONED)


@rule(BEFORE, n.Both)
def other_of_a_pair(both: n.Both, at: Site) -> Node | None:
    """In "this and it", "it" is the card that was named before."""
    match both.members:
        case n.This() as first, n.It() as second:
            return both.but(members=(first, n.That().but(span=second.span)))
    return None


@rule(BEFORE, n.Who)
def owner_left_out(who: n.Who, at: Site) -> Node | None:
    """In another player's instruction, a pile with no owner is theirs."""
    effect = at.nearest(n.Effect) if who.note == Note.UNSAID and who == YOU else None
    if not effect or is_done_by_you(effect):
        return None
    if isinstance(at.path[-2], n.Count):
        hint = 'put "your" or "their" before the pile'
        raise ReadingError("ambiguous", "this does not say whose pile", who.span, hint)
    return THEY


@rule(AFTER, n.Who)
def opponents(who: n.Who, at: Site) -> Node | None:
    if not at.dialect.two_players:
        return _EACH_OPPONENT if at.is_standing and who.kind == "opponent" else None
    is_the_other = who.kind in ("an opponent", "each opponent", "a random opponent")
    return who.but(kind="opponent") if is_the_other and not who.having else None


@rule(AFTER, n.Pick)
def one_players(pick: n.Pick, at: Site) -> Node | None:
    if pick.note != Note.ONE_PLAYERS or at.is_standing:
        return None
    return pick.but(filter=pick.filter.but(whose=n.Who("a player")), note=Note.NONE)


@rule(BEFORE, n.Holding)
def any_opponent(holding: n.Holding, at: Site) -> Node | None:
    is_any = at.is_standing and holding.player == OPPONENT
    return holding.but(player=n.Who("an opponent")) if is_any else None


@rule(BEFORE, n.If)
def the_only_one(branch: n.If, at: Site) -> Node | None:
    """In "if you have a weapon, destroy it", where nobody has two and no other card is named."""
    match branch:
        case n.If(n.Holding(player, ">=", n.Number(1), n.Filter() as held), (first, *rest)):
            it, wanted = getattr(first, "cards", None), held.but(whose=player)
        case _:
            return None
    is_known = player == YOU or (player == OPPONENT and at.dialect.two_players)
    if not (isinstance(it, n.It) and is_known and is_unique(at.dialect, wanted)):
        return None
    event = getattr(at.ability, "event", None)
    is_label = any(event == n.Event(n.This(), verb, True) for verb in ("play", "destroy"))
    named = walk(*getattr(at.ability, "block", ())) if is_label else walk(at.ability)
    rivals = (each for each in named if isinstance(each, n.Pick | n.This | n.Draw | n.Create))
    is_object = it.span[0] > first.span[0] > branch.condition.span[0]
    if not is_object or any(each.span[0] < it.span[0] for each in rivals):
        return None
    sole = n.Pick("bare", None, wanted).but(span=it.span)
    return branch.but(then=(first.but(cards=sole), *rest))


@rule(BEFORE, n.Trait, n.Adjust)
def cards_of_a_rule(effect: n.Trait | n.Adjust, at: Site) -> Node | None:
    """It is about cards as they arrive anyway, and a price is for all of a kind."""
    if not isinstance(cards := effect.subject, n.Pick):
        return None
    if cards.filter.note in _ARRIVING:
        cards = cards.but(filter=cards.filter.but(note=Note.NONE))
    is_price = getattr(effect, "number", "") in ("price", "play toll")
    if is_price and cards.how == "bare" and cards.filter != n.Filter(name=at.speaker.name):
        cards = cards.but(how="all")
    return effect.but(subject=cards)


@rule(BEFORE, n.Filter)
def kind_left_out(wanted: n.Filter, at: Site) -> Node | None:
    if wanted.note != Note.ELIDED:
        return None
    filters = (node for node in walk(at.ability) if isinstance(node, n.Filter))
    named = [each for each in filters if each.types and 0 < each.span[1] <= wanted.span[0]]
    # "One of theirs" needs nothing before it, but "another" does.
    if not named and wanted.whose and not wanted.other and len(at.dialect.staying_types) == 1:
        return wanted.but(types=tuple(at.dialect.staying_types), note=Note.NONE)
    if not named:
        raise MisreadingError("this does not say which kind of card", wanted.span, "name the type")
    return wanted.but(types=max(named, key=lambda each: each.span[1]).types, note=Note.NONE)


@rule(BEFORE, n.Count, n.Pick)
def there_now(node: n.Count | n.Pick, at: Site) -> None:
    if node.filter.note in _ARRIVING and (isinstance(node, n.Count) or not at.is_standing):
        message = "this could be the cards that are there now, or each one as it arrives"
        hint = 'say "… you control", or open with "whenever you play a …,"'
        raise ReadingError("ambiguous", message, node.filter.span, hint)


def _is_one_each(cards: Any, at: Site) -> bool:
    """Whether it is "a card from each player's hand", which is one from every hand."""
    whose = cards.filter.whose if isinstance(cards, n.Pick) else None
    if whose is None or whose.note != Note.EACH:
        return False
    return whose == n.Who("each player") or not at.dialect.two_players


@rule(BEFORE, n.Act, n.Move)
def done_by_each(effect: n.Act | n.Move, at: Site) -> Node | None:
    cards: Any = effect.cards
    if effect.who != YOU or not _is_one_each(cards, at):
        return None
    if cards.how in ("random", "highest", "lowest") and not at.dialect.two_players:
        theirs = cards.but(filter=cards.filter.but(whose=THEY))
        return effect.but(who=cards.filter.whose, cards=theirs)
    return effect.but(whose=None) if getattr(effect, "whose", None) == THEY else None


@rule(BEFORE, n.Pick)
def one_from_each(pick: n.Pick, at: Site) -> Node | None:
    if not _is_one_each(pick, at):
        return None
    if not at.dialect.two_players:
        message = "you cannot be asked to choose once for each player"
        raise ReadingError("unclear", message, pick.span, 'let them choose: "each player …"')
    return n.Both(tuple(pick.but(filter=pick.filter.but(whose=each)) for each in (YOU, OPPONENT)))


@rule(AFTER, n.Pick)
def one_or_all(pick: n.Pick, at: Site) -> Node | None:
    """For a noun with no word before it."""
    wanted = pick.filter
    if pick.how != "bare" or is_unique(at.dialect, wanted):
        return None
    if wanted == n.Filter(name=at.speaker.name):
        return n.This()
    if at.is_standing:
        return pick.but(how="all")
    words = [at.dialect.types[name].singular for name in wanted.types]
    is_counted = (
        not any(map(is_mass_noun, words)) if words else wanted.zones == (at.dialect.shields,)
    )
    if wanted.name or (is_counted and pick.note != Note.LISTED):
        # "Destroy enemy thing" has only lost its article.
        return pick.but(how="chosen", count=ONE)
    message, said = "this could mean one card, or all of them", typed(pick.span)
    words = ["one of", "all of"] if wanted.whose == YOU else ["target", "each"]
    raise ReadingError("ambiguous", message, pick.span, fixes=[f"{w} {said}" for w in words])


@rule(AFTER, n.Pick)
def one_enemy(pick: n.Pick, at: Site) -> Node | None:
    is_any = pick.count == ONE and pick.filter.whose == OPPONENT and not pick.filter.zones
    return pick.but(filter=pick.filter.but(whose=ENEMY.but())) if is_any else None


@rule(AFTER, n.Filter)
def all_enemies(wanted: n.Filter, at: Site) -> Node | None:
    is_theirs = not wanted.zones and wanted.whose in (OPPONENT, _EACH_OPPONENT)
    is_any = is_theirs and (at.dialect.two_players or at.is_standing)
    return wanted.but(whose=ENEMY.but()) if is_any else None


@rule(AFTER, n.Filter)
def owned_anywhere(wanted: n.Filter, at: Site) -> Node | None:
    """A game with phases counts what a player owns in every zone."""
    if not (wanted.owner and at.dialect.phases) or wanted.zones or wanted.whose or wanted.among:
        return None
    user = at.path[-2] if isinstance(at.path[-1], n.Pick) else at.path[-1]
    is_counted = isinstance(user, n.Count | n.Distinct | n.Holding | n.Having | n.StatOf)
    return wanted.but(anywhere=True) if is_counted else None
