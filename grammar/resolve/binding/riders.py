"""Durations, delays and conditions that are attached to effects after they have been read."""

from typing import Any, TypeVar, cast

from cardc.grammar.errors import MisreadingError, ReadingError
from cardc.grammar.lower.links import Rider
from cardc.grammar.tree import Node, Span, contains, rewrite, walk
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import (
    ENEMY,
    OPPONENT,
    THEY,
    YOU,
    actor_of,
    affected_by,
    is_yours,
)

_PER_TURN = ("attackers", "attacks", "draws", "plays", "uses")
#: The turns that name one moment to come, not one that comes round again.
ONCE_ONLY = ("this", "next", "your next", "opponent's next")
_NAMED_CARDS = (n.This, n.It, n.That, n.Fighter, n.Culprit)
ON_FIELD = n.Is(n.This(), n.Filter(zones=("field",)))


def with_duration(effects: list[n.Effect], rider: Rider) -> list[n.Effect]:
    if rider.value == "its next attack":
        chosen, effects, card = hoisted(effects, n.It(), rider.span)
        brief = with_duration(effects, rider._replace(value="this battle"))
        return [*chosen, n.Later(n.Event(card, "attack"), tuple(brief)).but(span=rider.span)]
    timed = [_timed(effect, rider) for effect in effects]
    if all(new is old for new, old in zip(timed, effects, strict=True)):
        if rider.value == "each turn":
            raise ReadingError(
                "ambiguous",
                "this does not say when in the turn it happens, or in whose",
                rider.span,
                'open with "at the start of your turn," or "at the end of each turn,"',
            )
        raise ReadingError(
            "no-duration",
            "this happens once, so it cannot last",
            rider.span,
            'to put it off, open with "at the end of this turn," or the like',
        )
    return timed


def _timed(effect: n.Effect, rider: Rider) -> n.Effect:
    duration = rider.value
    match effect:
        case n.ForEach(inner):
            timed = _timed(inner, rider)
            return effect if timed is inner else effect.but(effect=timed)
        case n.If(then=block) | n.May(block=block) | n.Cost(block=block):
            new = tuple(_timed(each, rider) for each in block)
            same = all(a is b for a, b in zip(new, block, strict=True))
            return (
                effect
                if same
                else effect.but(**{"then" if isinstance(effect, n.If) else "block": new})
            )
        case n.Later(duration=None, repeats=False) if duration == "this turn":
            return effect.but(duration=duration)
        case n.Draw(who, amount) if (
            effect.note in (Note.MORE, Note.LESS) and duration != "this turn"
        ):
            rule = n.Adjust(who, "draws", cast(Any, effect.note.value), amount)
            return _timed(rule.but(span=effect.span, note=Note.STATE), rider)
    if not isinstance(effect, n.Lasting) or getattr(effect, "limit", None):
        return effect
    if duration == "each turn":
        if not (isinstance(effect, n.Adjust) and effect.number in _PER_TURN):
            return effect
        again = effect.number == "attacks" and effect.change == "more"
        return effect.but(duration=None if again else effect.duration, note=Note.STATE)
    if duration == "next attack" and getattr(effect, "number", "") not in (
        "attack cost",
        "attack toll",
    ):
        raise MisreadingError("I can't tell whose attack", rider.span, 'say "for its next attack"')
    if duration.startswith(("turns*", "next turns*")):
        duration = _counted(effect, rider)
    if duration == "next turn" or " their " in duration or " its " in duration:
        edge = "during" if duration == "next turn" else duration.split()[0]
        count = duration.partition("next turn")[2]
        duration = f"{edge} {_whose_turn(effect, rider)} next turn{count}"
    if effect.duration not in (None, duration):
        raise ReadingError("ambiguous", "this has two different durations", rider.span)
    is_every = getattr(affected_by(effect), "how", "") == "all" and effect.note == Note.STATE
    if duration == "forever" and is_every and isinstance(effect, n.ChangeStat | n.Grant):
        message = "this would not cover the cards that come later"
        hint = 'say "gain" for those that are there, or "…, whenever you summon a …, it gains …"'
        raise ReadingError("ambiguous", message, rider.span, hint)
    return effect.but(note=Note.NONE) if duration == "forever" else effect.but(duration=duration)


def _counted(effect: n.Lasting | n.Event | n.Moment, rider: Rider) -> str:
    """Turns are counted as "in 2 turns" counts them. Ask if this one may not be among them."""
    said, _, count = rider.value.partition("*")
    rule = getattr(effect, "trait", "")
    if isinstance(effect, n.Event | n.Moment):
        is_clear = said == "turns" and isinstance(effect, n.Event)
    elif isinstance(effect, n.Ban) or rule.startswith("cannot"):
        is_clear = " be " in rule or not is_yours(affected_by(effect))
    else:
        is_clear = said == "turns" and getattr(effect, "number", "") != "draws"
    if not is_clear:
        fixes = [f"for {count} complete turns", f"during your next {count} turns"]
        message = "this does not say which turns"
        raise ReadingError("ambiguous", message, rider.span, fixes=fixes)
    return f"complete turn*{count}"


def _whose_turn(effect: n.Lasting, rider: Rider) -> str:
    """Said of your own side, "their" turn is the other side's, and "next turn" may be either's."""
    affected = affected_by(effect)
    rule = getattr(effect, "trait", None) or getattr(effect, "number", "")
    suffers = isinstance(effect, n.Prevent) or " be " in rule or "taken" in rule
    if rule == "cannot be attacked" and is_yours(affected) and rider.value == "next turn":
        return "opponent's"
    is_either = suffers and isinstance(affected, n.It | n.That)
    if rider.value == "next turn" and (
        is_either or (is_yours(affected) and (suffers or not (rule or isinstance(effect, n.Ban))))
    ):
        fixes = ["during your next turn", "during your opponent's next turn"]
        raise ReadingError("ambiguous", "this does not say whose turn", rider.span, fixes=fixes)
    if not is_yours(affected):
        return "their"
    return "opponent's" if "their" in rider.value else "your"


def delayed(rider: Rider, effects: list[n.Effect]) -> n.Later:
    """A trigger within an effect."""
    event, duration = rider.value, rider.duration
    if getattr(event, "together", False):
        raise MisreadingError(
            "only a trigger that opens its line can wait for several cards", rider.span
        )
    if rider.word == "relative next" and any(getattr(e, "number", "") == "price" for e in effects):
        message = "only what a card does once it has been played can be changed in this way"
        raise ReadingError("unclear", message, rider.span)
    if rider.also or rider.word == "relative" or (rider.word == "if" and duration is None):
        raise MisreadingError(
            "this waits for something, and does not say for how long",
            rider.span,
            'add "this turn", or give it a line of its own that opens with "when"',
        )
    if (
        duration in ("each turn", "next attack", "its next attack")
        or rider.word == "first each turn"
    ):
        raise MisreadingError("I can't tell how long this lasts", rider.span)
    if duration and duration.startswith(("turns*", "next turns*")):
        duration = _counted(event, rider._replace(value=duration))
    if isinstance(event, n.Moment):
        if (event.edge, event.turn) == ("start", "this"):
            raise ReadingError(
                "unclear", "this turn has already started", rider.span, 'say "your next turn"'
            )
        repeats = (duration is not None or event.note == Note.EVERY) and event.turn not in ONCE_ONLY
        if not repeats and event.turn == "each":
            raise _endless(rider)
        if not repeats and event.turn in ("your", "opponent's") and event.edge == "start":
            event = event.but(turn=f"{event.turn} next")
    else:
        repeats = rider.word not in ("next", "relative next", "first")
        if repeats and duration is None:
            raise _endless(rider)
    if duration and (duration == "next turn" or " its " in duration):
        duration = (
            duration.replace("its", "their") if " its " in duration else "during their next turn"
        )
    lasts = None if duration == "forever" else duration
    return n.Later(event, tuple(effects), lasts, repeats).but(span=rider.span)


def _endless(rider: Rider) -> ReadingError:
    return ReadingError(
        "ambiguous",
        "this does not say how long it keeps going off",
        rider.span,
        'open with "this turn," or "for the rest of the game,", or give it a line of its own',
    )


def with_chooser(effect: n.Effect, span: Span) -> list[n.Effect]:
    """ "They discard a card of your choice" is your choice, and then their discard."""
    pick: Any = next(
        (p for p in walk(effect) if p.note in (Note.YOUR_CHOICE, Note.THEIR_CHOICE)), None
    )
    actor = actor_of(effect) or YOU
    if pick is None or (pick.note == Note.YOUR_CHOICE) == (actor == YOU):
        return [effect]
    whose = pick.filter.whose
    if getattr(actor, "kind", "").startswith("each") or (
        actor == YOU and whose not in (None, YOU, ENEMY, OPPONENT, THEY)
    ):
        raise ReadingError("ambiguous", "I can't tell who chooses", span, "name one player")
    done = rewrite(effect, lambda node: n.That().but(span=pick.span) if node is pick else None)
    if actor == YOU:
        theirs = pick.filter.but(whose=THEY if whose in (ENEMY, OPPONENT) else whose)
        return [n.Choose(THEY if whose == THEY else OPPONENT, pick.but(filter=theirs)), done]
    if whose != THEY:
        return [n.Choose(YOU, pick), done]
    return [n.Choose(YOU, pick.but(filter=pick.filter.but(whose=actor))), done.but(who=THEY)]


_Part = TypeVar("_Part", bound=Node)


def hoisted(
    effects: list[n.Effect], part: _Part, span: Span, needed: bool = True
) -> tuple[list[n.Effect], list[n.Effect], _Part]:
    """Prepare for `part`, typed after `effects`, to come before them.

    "Destroy target cheese if its level is 3" must choose the cheese before it can ask. Returns
    the choices to make first, the effects, and the part, with every pronoun meaning what it did.
    """
    before: list[n.Effect] = []
    block = tuple(effects)
    inside = list(walk(*block))
    # Within "unless they discard a card", only the payer can mean someone named before.
    if THEY in walk(part.who if isinstance(part, n.May) else part):
        players = [
            p for p in inside if isinstance(p, n.Who) and p.kind not in ("you", "they", "enemy")
        ]
        if players and players[0].kind.startswith("each") and isinstance(part, n.May):
            # Each is asked in turn, and answers for themselves.
            part = part.but(who=players[0])
            block = rewrite(block, lambda node: THEY.but() if node is players[0] else None)
        elif players and players[0].kind.startswith("each"):
            raise ReadingError(
                "unclear", "I can't apply this to each player in turn", span, "name one player"
            )
        elif players and players[0].kind == "opponent":
            named = rewrite(part, lambda node: players[0] if node == THEY else None)
            part = part.but(who=players[0]) if isinstance(part, n.May) else named
        elif players:
            before.append(n.Choose(YOU, players[0]))
            block = rewrite(block, lambda node: THEY.but() if node is players[0] else None)
    others = [
        p for p in walk(part) if isinstance(p, n.Who) and p.kind not in ("you", "they", "opponent")
    ]
    if others and next((p for p in inside if isinstance(p, n.Who) and p != YOU), None) == THEY:
        hint = "put the condition first"
        raise ReadingError("ambiguous", "I can't tell which player this is about", span, hint)
    picks = [node for node in inside if isinstance(node, n.Pick)]
    if contains(part, (n.It, n.That)):
        chosen = [pick for pick in picks if pick.target or needed]
        if len(chosen) > 1 or (chosen and chosen[0].how == "all"):
            raise ReadingError(
                "ambiguous",
                "I can't tell which card this is about",
                span,
                'narrow the cards instead: "… with level 3 or less"',
            )
        if chosen:
            before.append(n.Choose(actor_of(effects[0]) or YOU, chosen[0]))
            block = rewrite(
                block, lambda node: n.That().but(span=node.span) if node is chosen[0] else None
            )
        elif (cards := [c for c in inside if isinstance(c, _NAMED_CARDS)]) and n.It() not in cards:
            part = rewrite(part, lambda node: cards[-1].but() if node == n.It() else None)
    elif any(isinstance(node, n.It) for node in inside):
        if isinstance(part, n.May):
            block = rewrite(
                block,
                lambda node: node.but(note=Note.BEFORE_PAYMENT) if node == n.It() else None,
            )
        elif contains(part, n.Pick):
            raise ReadingError(
                "ambiguous", 'I can\'t tell which card "it" is', span, "put the condition first"
            )
        elif contains(part, n.This):
            block = rewrite(
                block, lambda node: node.but(note=Note.EARLIER) if node == n.It() else None
            )
    return before, list(block), part
