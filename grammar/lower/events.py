"""What a trigger watches for."""

from typing import Any, NamedTuple, cast

from cardc.grammar.lower.cards import Part, Pile, fighters, is_own_name, player
from cardc.grammar.lower.context import Context, helper, record
from cardc.grammar.tree import contains
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import (
    ANY_CARD,
    ENEMY,
    ONE,
    OPPONENT,
    YOU,
    is_cards,
    is_choice,
    is_player,
    is_single,
    is_yours,
)

_FACE_DOWN = n.Quality("face down")
_ONLY_TO_PLAYERS = ("destroy player", "gain points", "lose game", "lose points", "lose shield")
_DONE_BY_PLAYERS = ("play", "summon", "discard", "draw", "sacrifice", "combine")
_DONE_BY_CARDS = ("defend", "win battle")
_ONLY_TO_CARDS = (*_DONE_BY_PLAYERS, *_DONE_BY_CARDS, "bury", "destroy", "heal", "leave")
#: These can befall several cards at one stroke.
_TOGETHER = ("bury", "damage", "destroy", "discard", "draw", "heal", "leave", "sacrifice", "summon")


@record
class Happening(NamedTuple):
    """An event's verb and what follows it, waiting for its subject."""

    verb: Any
    passive: bool
    other: n.Subject | None = None
    cause: Any = None
    #: "present", "past", or "bare" for a participle with no "is".
    tense: str = "present"
    #: "with": the other does it, for the subject. "aim": it is only about to. "both": either way.
    #: "under": the other's card. "activate": by playing it, or by turning it face up.
    manner: str = ""
    #: The pile that the card goes to, or leaves.
    pile: Pile | None = None


@helper
def happening(
    c: Context, verb: str, passive: bool, other: Any, cause: Any, tense: str
) -> Happening:
    if getattr(other, "is_subject", False):
        raise c.misread("I can't tell where this ends", "put a comma after it")
    if verb == "damage in battle":
        verb, cause = "damage", "battle"
    if verb == "activate" and isinstance(other, n.Pick) and _FACE_DOWN in other.filter.qualities:
        # By then it is face up.
        rest = tuple(each for each in other.filter.qualities if each != _FACE_DOWN)
        return Happening(
            verb, False, other.but(filter=other.filter.but(qualities=rest)), cause, tense
        )
    if verb == "activate":
        return Happening("play", False, other, cause, tense, "activate" * c.dialect.face_down)
    if verb == "battle":
        other = other or n.Pick("chosen", ONE, fighters(c))
        return Happening("attack", False, other, None, tense, "both")
    return Happening(verb, passive, other, cause, tense)


@helper
def event(c: Context, subject: n.Subject | None, happened: Happening) -> n.Event:
    verb, passive, target, cause, tense, manner, pile = happened
    if manner == "aim":
        types = subject.filter.types if isinstance(subject, n.Pick) else ()
        if not (types and c.dialect.destroying_types.issuperset(types)):
            raise c.misread("nothing goes off when a target is chosen")
    if manner == "under":
        if not isinstance(subject, n.Pick) or subject.filter.whose:
            raise c.misread("I can't tell whose card this is")
        subject, target = subject.but(filter=subject.filter.but(whose=target)), None
    if manner == "with":
        if isinstance(target, n.Pick) and isinstance(subject, n.Who):
            target = target.but(filter=target.filter.but(whose=subject))
        elif subject != YOU:
            raise c.misread("only a player attacks with a card")
        subject, target = target, YOU if verb == "destroy" else None
    if (subject is None and not passive and tense != "present") or (
        is_cards(subject) and (verb, tense, target) == ("attack", "bare", None)
    ):
        raise c.misread("I can't tell whether the card does this, or has it done to it")
    is_safe = c.speaker.fights is False or (c.speaker.fights and c.dialect.shields)
    is_spared = c.speaker.stays is False or (is_safe and verb == "attack")
    if subject is None and is_spared and passive and verb in ("attack", "damage"):
        subject = YOU.but(note=Note.UNSAID)
    if subject and subject.note == Note.HERO and verb == "attack" and not passive:
        raise c.refuse("no-such-rule", "this game has no hero that attacks", 'say "you", or a type')
    if verb == "bury" and (target or cause or _comes_from_the_field(c, subject)):
        verb = "destroy"
    if pile:
        subject = _with_pile(c, subject, verb, pile)
    several = [each for each in (subject, target) if verb in _TOGETHER and _is_several(each)]
    is_all = any(map(_is_all, (subject, target)))
    is_wipe = passive and verb in ("destroy", "leave") and several and not target
    if is_all and not is_wipe:
        message = "this could wait for all of them, or go off for each"
        hint = 'say "a …", "… or …", or "one or more …"'
        if verb == "attack" and not passive and _is_all(target):
            # Nothing attacks them all, so with no comma they are the subject of what follows.
            raise c.misread(message, hint)
        raise c.refuse("ambiguous", message, hint)
    subject = _watched(c, subject or n.This().but(note=Note.UNSAID))
    target = target and _watched(c, target)
    by_player = not is_cards(subject)
    doer, sufferer = (target, subject) if passive else (subject, target)
    if isinstance(doer, n.Pick) and doer.filter.zones == (c.dialect.shields,):
        raise c.misread("a shield does nothing")
    if isinstance(sufferer, n.Pick) and sufferer.filter.zones == (c.dialect.shields,):
        # What befalls a shield befalls its player.
        sufferer = sufferer.filter.whose or n.Who("a player")
        verb, passive = ("lose shield", True) if verb == "destroy" else (verb, passive)
    elif verb == "destroy" and is_player(sufferer):
        verb = "lose game" if c.speaker.stays and doer is None else "destroy player"
    elif verb == "heal" and passive and is_player(sufferer) and not doer and c.dialect.points:
        verb = "gain points"
    subject, target = (sufferer or subject, doer) if passive else (subject, sufferer)
    if sufferer and verb in (_ONLY_TO_CARDS if is_player(sufferer) else _ONLY_TO_PLAYERS):
        raise c.misread(f"that never happens to a {'player' if is_player(sufferer) else 'card'}")
    if doer and verb in (_DONE_BY_CARDS if is_player(doer) else _DONE_BY_PLAYERS):
        raise c.misread(f"no {'player' if is_player(doer) else 'card'} does that")
    if verb == "heal" and not (passive or by_player or target):
        raise c.misread("this is about being healed")
    if cause and verb not in ("damage", "destroy", "lose points", "lose shield"):
        raise c.misread("only damage and destruction have a cause")
    if verb in (*_DONE_BY_PLAYERS, "destroy") and not passive and target is None:
        target = ANY_CARD
    if verb == "damage" and not (passive or target or c.dialect.health):
        target = n.Who("a player")
    note = {"both": Note.EITHER_WAY, "activate": Note.ACTIVATE}.get(manner, Note.NONE)
    note = Note.ALL if is_all else note if tense == "present" else Note.PAST
    watched = n.Event(subject, verb, passive, target, cause, together=bool(several))
    return watched.but(note=note, span=c.span)


@helper
def turn_of(c: Context, attacker: n.Subject) -> n.Player:
    """In whose turn a card that battles is the attacker."""
    whose = attacker.filter.whose if isinstance(attacker, n.Pick) else None
    if is_yours(attacker) or is_own_name(c, attacker):
        return YOU
    if whose not in (ENEMY, n.Who("opponent")):
        raise c.misread("I can't tell whose attack this is")
    return n.Who("an opponent")


@helper
def in_tense(c: Context, happened: Happening, tense: str) -> Happening:
    """The words before a verb say which of its forms it is in, and that it is over."""
    if happened.tense != tense:
        raise c.misread("this verb does not agree with the words before it")
    return happened._replace(tense="past")


@helper
def lately(c: Context, past: n.Event, time: Any) -> n.Happened:
    """`time` is "turn", "game", the player in whose last turn it was, or just "last turn"."""
    if time == "last turn":
        # A player attacks and plays cards in their own turn.
        whose = OPPONENT if past.subject == n.Who("an opponent") else past.subject
        is_own = not past.passive and past.verb in ("attack", "play", "summon")
        if is_own and (is_yours(whose) or whose == n.It()):
            time = YOU
        elif is_own and whose == OPPONENT and c.dialect.two_players:
            time = OPPONENT
        else:
            raise c.misread("this does not say whose turn", 'say "during your last turn"')
    if isinstance(time, str):
        return n.Happened(past, ever=time == "game")
    return n.Happened(past.but(note=Note.PAST), time)


@helper
def has_done(c: Context, happened: Happening, time: Any, negated: bool = False) -> Part:
    done = lately(c, event(c, ANY_CARD, happened), time)
    if happened.manner or done.event.subject != ANY_CARD:
        raise c.misread("I can't tell which cards this is about")
    return Part("history", n.Not(done) if negated else done)


def _comes_from_the_field(c: Context, cards: n.Subject | None) -> bool:
    """A kind of card that stays on the field "goes to the discard pile" by being destroyed."""
    if not isinstance(cards, n.Pick) or is_own_name(c, cards):
        return True
    wanted = cards.filter
    return bool(c.dialect.staying_kinds & set(wanted.types)) or not (
        wanted.types or wanted.but(whose=None, other=False) == n.Filter()
    )


def _with_pile(c: Context, cards: n.Subject | None, verb: str, pile: Pile) -> n.Subject | None:
    """A card that goes to your discard pile, or leaves your hand, is yours."""
    if pile.zones != (("hand",) if verb == "discard" else ("discard",)):
        raise c.misread("nothing goes off when a card goes there")
    if not isinstance(cards, n.Pick) or is_own_name(c, cards):
        if pile.owner not in ("", "the", "any", "all", "owner", "you"):
            raise c.misread("a card goes only to its owner's pile")
        return cards
    if pile.owner in ("", "the", "any", "all", "owner") or pile.zones[0] in c.dialect.shared_zones:
        return cards
    whose = player(c, pile.owner)
    if cards.filter.whose and (cards.filter.whose == YOU) != (whose == YOU):
        raise c.refuse("unclear", "this names two different players for the same cards")
    return cards.but(filter=cards.filter.but(whose=whose))


def _is_all(party: n.Subject | None) -> bool:
    """ "All wolves", "your hand", or "this and a wolf"."""
    if isinstance(party, n.Both):
        return party.note == Note.AND and any(map(is_single, party.members))
    if not isinstance(party, n.Pick):
        return False
    is_hand = party.how == "all" and party.filter.zones == ("hand",)
    return party.note == Note.ALL or (is_hand and party.note == Note.NONE)


def _is_several(party: n.Subject | None) -> bool:
    return isinstance(party, n.Pick) and (party.note == Note.ALL or party.how == "bounded")


def _watched(c: Context, subject: n.Subject) -> n.Subject:
    """What an event is about. Any one that fits will do, so nothing is chosen or counted."""
    match subject:
        case n.Both(members):
            return n.Both(tuple(_watched(c, each) for each in members)).but(note=Note.OR)
        case n.Pick() if is_own_name(c, subject):
            return n.This()
        case n.Pick(how, count, wanted, target=False) if how in ("bare", "all") or (
            count == ONE and how in ("chosen", "bounded") and subject.by in (None, ">=")
        ):
            if wanted.whose is not None and contains(wanted.whose, n.Who):
                whose = _watched(c, wanted.whose)
                whose = ENEMY if whose == n.Who("an opponent") and not wanted.zones else whose
                whose = cast(Any, None) if wanted.whose == n.Who("each player") else whose
                wanted = wanted.but(whose=whose, note=Note.NONE)
            return n.Pick("chosen", ONE, wanted).but(span=subject.span)
        case n.Who(having=n.Having()):
            hint = 'add "if …" after it'
            raise c.refuse("unclear", "a trigger cannot ask what a player has", hint)
        case n.Who("opponent" | "each opponent"):
            return n.Who("an opponent")
        case n.Who("each player"):
            return subject.but(kind="a player", note=Note.ALL)
        case n.Who("a player"):
            return n.Who("a player")
        case n.Who() | n.Pick() | n.AnyTarget() if is_choice(subject) or is_cards(subject):
            message = "a trigger watches for one card or player at a time, and chooses none"
            raise c.refuse("unclear", message, 'say "a" or "another": "when an enemy … attacks"')
    return subject


def about(c: Context, subject: n.Subject, old: n.Event) -> n.Event:
    """The same event, of another subject."""
    new = event(c, subject, Happening(old.verb, old.passive, old.object, old.cause))
    return new.but(after=old.after, together=new.together, note=old.note, span=old.span)


def needs_a_player(event: n.Event) -> bool:
    """Whether no card could be its subject."""
    return event.verb in (
        ("gain points", "lose points", "lose shield") if event.passive else _DONE_BY_PLAYERS
    )


@helper
def moment(c: Context, edge: Any, turn: Any) -> n.Moment:
    whose = player(c, turn) if turn in ("they", "owner", "controller") else None
    return n.Moment(edge, "their" if whose else turn, whose)
