"""What may, must or cannot be done, and what it costs."""

from typing import Any, NamedTuple, cast

from cardc.grammar.lower.cards import any_of, fighters
from cardc.grammar.lower.changes import hurt
from cardc.grammar.lower.context import Context, helper, only_cards, record
from cardc.grammar.tree import contains
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import (
    ENEMY,
    ONE,
    OPPONENT,
    THEY,
    YOU,
    ZERO,
    again,
    is_cards,
    is_player,
    is_yours,
    playing_one,
)

_OF_PLAYERS = ("cannot draw", "cannot gain points", "cannot lose", "cannot turn up", "shows hand")
_OF_BOTH = (
    *("cannot attack", "cannot be attacked", "cannot be targeted", "cannot defend"),
    *("cannot be damaged", "cannot be damaged by effects", "cannot be damaged in battle"),
    "cannot use effects",
)
_HELD_AGAINST = (
    *("affected", "attacked", "blocked", "damaged", "targeted"),
    *("destroyed", "destroyed in battle"),
)
_ALL_OPPONENTS = (OPPONENT, n.Who("each opponent"))
_TOLLS = {"price": "play toll", "attack cost": "attack toll"}


@record
class Bar(NamedTuple):
    """Something that cannot be done."""

    #: A trait, or "play" or "summon" for the cards in `by`, or "use" for a label.
    trait: str
    by: Any = None
    #: What it may not be done to, of which `trait` would be said.
    spared: n.Subject | None = None


@record
class Allowance(NamedTuple):
    change: Any
    amount: n.Amount
    #: "only" or "up to". Of a price, what it is paid in.
    word: str | None = None


@helper
def held_against(c: Context, trait: str, by: n.Filter, only_effects: bool = False) -> Bar:
    if only_effects and trait == "cannot be destroyed":
        trait = "cannot be destroyed by effects"
    done = trait.removeprefix("cannot be ")
    if done not in (("destroyed by effects", "targeted") if only_effects else _HELD_AGAINST):
        raise c.misread("I can't tell what this protects from")
    return Bar(trait, by)


@helper
def all_but(c: Context, wanted: n.Filter) -> n.Filter:
    """The cards of its types that fail a description's one test."""
    match wanted.but(types=()):
        case n.Filter(qualities=(quality,)) as only if only == n.Filter(qualities=(quality,)):
            if quality.kind in ("keyword", "tag") and wanted.types in ((), fighters(c).types):
                return n.Filter(qualities=(quality.but(negated=not quality.negated),))
        case n.Filter(tests=(test,)) as only if only == n.Filter(tests=(test,)):
            op = {">=": "<", "<=": ">", ">": "<=", "<": ">="}.get(test.bound.op)
            if op and wanted.types in ((), fighters(c).types):
                return wanted.but(tests=(test.but(bound=test.bound.but(op=op)),))
    raise c.misread("I can't tell which cards are kept away", 'say "cannot be attacked by …"')


@helper
def playable(c: Context, cards: n.Cards) -> n.Filter:
    if any_of(c, cards).whose:
        raise c.misread("I can't tell which cards may not be played")
    return any_of(c, cards)


@helper
def barred(c: Context, bars: list[Bar]) -> str:
    """Who is kept from such things when nobody is named."""
    return (
        "player"
        if any(bar.trait in ("play", "summon", *_OF_PLAYERS) for bar in bars)
        else "card or player"
    )


@helper
def cannot(c: Context, subject: n.Subject, bars: list[Bar]) -> list[n.Effect]:
    subjects = [subject, *[again(subject)] * (len(bars) - 1)]
    return [_kept_from(c, *pair).but(note=Note.STATE) for pair in zip(subjects, bars, strict=True)]


def _kept_from(c: Context, subject: Any, bar: Bar) -> n.Effect:
    trait, by, spared = bar
    if spared:
        return _sparing(c, subject, trait, spared)
    if trait.startswith(("cannot make ", "cannot suffer ")):
        return n.Trait(subject, trait)
    if trait in ("play", "summon", "use", *_OF_PLAYERS) and not is_player(subject):
        raise c.misread("this can only be said of a player")
    if trait in ("play", "summon"):
        return n.Ban(subject, by, summons=trait == "summon")
    if trait == "use":
        return n.Adjust(subject, "uses", "set", ZERO, by)
    if trait.startswith("cannot be damaged"):
        subject = hurt(c, subject)
    if trait == "cannot attack directly":
        subject = attackers(c, subject)
    if not is_cards(subject) and trait not in _OF_PLAYERS + _OF_BOTH:
        raise c.misread("this can only be said of a card")
    return n.Trait(subject, "attacks directly" if bar == Bar("cannot be blocked") else trait, by)


def _sparing(c: Context, subject: n.Subject, trait: str, spared: n.Subject) -> n.Effect:
    """ "They cannot attack this" is said of this: it cannot be attacked."""
    if spared == n.It() and isinstance(subject, n.Pick) and contains(subject, n.This):
        spared = n.This()
    if isinstance(spared, n.Pick) and spared.count and spared.count.note == Note.ARTICLE:
        # Whoever cannot attack "any other wolf" can attack none.
        spared = spared.but(how="all", count=None)
    if subject == n.Who("each player") and trait != "cannot be damaged":
        return _kept_from(c, spared, Bar(trait))
    if subject in _ALL_OPPONENTS and is_yours(spared):
        is_only_theirs = trait in (
            "cannot be attacked",
            "cannot be blocked",
            "cannot change control",
        )
        return _kept_from(c, spared, Bar(trait, None if is_only_theirs else n.Filter(whose=ENEMY)))
    if isinstance(subject, n.Pick) and subject.how in ("all", "bare") and is_yours(spared):
        return _kept_from(c, spared, Bar(trait, any_of(c, subject)))
    if trait == "cannot be attacked" and is_cards(subject):
        return n.Trait(subject, "cannot attack", any_of(c, spared))
    raise c.misread("I can't tell who is kept from what", 'say "… cannot be attacked by …"')


@helper
def attackers(c: Context, subject: n.Subject) -> n.Cards:
    """Said of a player, a rule about attacking is about their cards."""
    if isinstance(subject, n.Who):
        return n.Pick("all", None, fighters(c, subject))
    return cast(n.Cards, only_cards(c, subject))


@helper
def before_others(c: Context, cards: n.Cards, who: n.Subject) -> n.Cards:
    if isinstance(who, n.Pick) and who.how in ("all", "bare"):
        is_plain = who.filter.but(whose=None, types=()) == n.Filter()
        who = who.filter.whose or YOU if is_plain else YOU
    if who not in (ENEMY, *_ALL_OPPONENTS):
        raise c.refuse("unclear", "only all of your opponents can be made to attack a card first")
    return cards


@helper
def permitted(c: Context, effect: n.Effect) -> n.Effect:
    if c.modal != "may":
        raise c.misread("I can't tell if this is a permission", 'put "may" before it')
    return effect


@helper
def allowed(c: Context, who: n.Subject, number: str, allowance: Allowance, about: str = "") -> Any:
    way, amount, word = allowance
    if way == "set" and amount.note == Note.ARTICLE and word != "only":
        raise c.misread("I can't tell whether this is one more", 'say "1 more"')
    if number == "plays" and not about and way in ("more", "extra"):
        hint = 'name a type in place of "card"'
        raise c.refuse("unclear", "this does not say which type of card", hint)
    is_brief = (way == "extra" and number != "hand limit") or (way, number) == ("more", "attacks")
    note = Note.BRIEF if is_brief else Note.STATE
    rule = n.Adjust(who, number, "more" if way == "extra" else way, amount, about).but(note=note)
    return (
        permitted(c, rule) if (way == "set" and word != "only") or number == "hand limit" else rule
    )


@helper
def damage_rule(c: Context, cause: str | None, number: str) -> str:
    return {None: "", "battle": "attack ", "effect": "effect "}[cause] + number


@helper
def holder_of_all(c: Context, cards: n.Cards, zone: str | None, message: str) -> n.Player:
    """A rule about every card of a pile is a rule of its player's."""
    match cards:
        case n.Pick("all" | "bare", _, n.Filter(whose=whose) as pile) if pile == n.Filter(
            whose=whose, zones=(zone or "",)
        ):
            return whose or n.Who("each player")
    raise c.misread(message)


@helper
def in_answer(c: Context, effect: n.Effect, message: str, hint: str = "") -> n.Effect:
    if c.speaker.stays:
        raise c.misread(message, hint)
    return effect


@helper
def cancel_play(c: Context, cards: n.Cards) -> n.Effect:
    """On a card that is played in answer, "cancel a spell" says when, too."""
    wanted = cards.filter if isinstance(cards, n.Pick) else None
    if c.speaker.stays is not False or not wanted or wanted.zones or wanted.whose == YOU:
        hint = 'say "when your opponent plays …, cancel it"'
        raise c.misread("I can't tell what is cancelled", hint)
    played = n.Pick("chosen", ONE, wanted.but(whose=None))
    later = n.Later(n.Event(n.Who("an opponent"), "play", False, played), (n.Cancel("play"),))
    return later.but(note=Note.ANSWER)


@helper
def cancel_attack(c: Context, event: n.Event) -> n.Effect:
    cancel = n.Cancel("attack")
    return n.Later(event, (cancel,)).but(note=Note.ANSWER) if c.speaker.stays is False else cancel


@helper
def priced(c: Context, subject: n.Subject, number: str, price: Allowance) -> n.Effect:
    way = price.change
    if number == "attacked cost":
        # What your opponents pay to attack you is a number of yours.
        if subject not in _ALL_OPPONENTS:
            raise c.misread("only all of your opponents can be made to pay for attacking you")
        subject = YOU
    if price.word == "points":
        if number not in _TOLLS:
            raise c.refuse("no-such-rule", "this is never paid for in points")
        number, way = _TOLLS[number], "less" if way == "less" else "more"
    return n.Adjust(subject, number, way, price.amount).but(note=Note.STATE)


@helper
def pay_to_play(c: Context, who: n.Player, price: Allowance, cards: n.Cards) -> n.Effect:
    wanted = playable(c, cards)
    if wanted.other or (who == YOU and c.modal != "must" and price.change == "set"):
        raise c.misread("this is a cost of an effect")
    every = n.Pick("all", None, wanted.but(whose=None if who == n.Who("each player") else who))
    return priced(c, every, "price", price._replace(change=price.change.replace("set", "more")))


@helper
def paid_by(c: Context, cards: n.Cards, payer: n.Player | None) -> n.Cards:
    if payer and isinstance(cards, n.Pick) and cards.filter.whose is None:
        return cards.but(filter=cards.filter.but(whose=payer))
    if payer not in (None, YOU):
        raise c.misread("I can't tell who pays")
    return cards


@helper
def payer_of(c: Context, number: str, payer: n.Player | None, cards: n.Cards | None) -> n.Subject:
    if cards and payer not in (None, YOU):
        raise c.misread("I can't tell who pays")
    if not (cards or payer or number == "attacked cost"):
        hint = 'say "costs you", "costs each player" or "for this"'
        raise c.refuse("ambiguous", "this does not say who pays", hint)
    return cards or payer or OPPONENT


@helper
def whose_turn(c: Context, who: n.Player, whose: n.Player | None) -> n.Player:
    """Who misses out, in "you skip their turn" and "they skip their turn"."""
    if whose is None or whose == (YOU if who == YOU else THEY):
        return who
    if who != YOU:
        raise c.misread("this names one player, and then speaks of another")
    return whose.but(note=Note.NAMED_BEFORE)


@helper
def first_only(c: Context, price: n.Adjust) -> n.If:
    return n.If(n.Not(n.Happened(playing_one(price))), (price,))
