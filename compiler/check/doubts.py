"""Warnings for text that runs, but most likely not as its writer meant."""

from collections.abc import Iterator

from cardc.compiler.check.second_readings import second_readings
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Dialect
from cardc.grammar.errors import ReadingError
from cardc.grammar.resolve.pronouns import references_of
from cardc.grammar.tree import NOWHERE, walk
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import (
    ANY_CARD,
    PRICES,
    THEY,
    YOU,
    endless_battle_rule,
    is_player,
    trigger_verb,
)

_TAKING = ("acquire", "buy", "draft", "gain", "recruit", "scrap", "trash")


def doubts_about(ability: n.Ability, kind: str | None, dialect: Dialect) -> Iterator[ReadingError]:
    """`kind` is the type of the card that has the ability."""
    # A rule whose duration was typed out has no note.
    if isinstance(ability, n.Triggered) and (rule := endless_battle_rule(ability)) and rule.note:
        message = "this lasts for the rest of the game, and not only for the attack"
        hint = 'add "for this attack", "this turn" or "for the rest of the game"'
        yield ReadingError("endless", message, rule.span, hint)
    yield from second_readings(ability, dialect)
    fought_with = (dialect.attack, dialect.health, dialect.defense)
    for node in walk(ability):
        match node:
            case n.Adjust(n.Who(), number, duration=None) if (
                node.note == Note.BRIEF
                and "damage" in number
                and not isinstance(ability, n.Standing)
            ):
                message = (
                    "this deals no damage now, but adds to all damage for the rest of the game"
                )
                hint = 'say "deal … damage to …", or add "this turn" or "for the rest of the game"'
                yield ReadingError("endless", message, node.span, hint)
            case n.Ban() | n.Trait() | n.Adjust() if kind and _outlasts_its_card(node, ability):
                message = "this holds for the rest of the game, even once this card has gone"
                hint = 'add "this turn", "until your next turn" or "for the rest of the game"'
                yield ReadingError("endless", message, node.span, hint)
            case n.Triggered(event, block, None, None) if any(_sets_off(e, event) for e in block):
                message = "this sets its own trigger off again, without end"
                hint = 'open with "the first time each turn", or say "if you would …, … instead"'
                yield ReadingError("endless", message, node.span, hint)
            case n.If(n.Happened(event, None) | n.Not(n.Happened(event, None))) if _is_this_play(
                event, ability, dialect.kinds.get(kind or "", ())
            ):
                message = "this card has just been played, so it counts itself"
                yield ReadingError("two-readings", message, node.span, 'say "another …"')
            case n.ChangeStat(n.This() as card, "gain" | "lose", _, stat) if (
                card.span == NOWHERE and stat not in fought_with and not node.anywhere
            ):
                word = dialect.stats[stat].plural
                message = f"this changes the card's own {word}, as players have no {word}"
                hint = f'open with "this", or give players a score: [tracks.{stat}] in game.toml'
                yield ReadingError("unsaid", message, node.span, hint)
            case n.ChangeStat(n.It() as it, stat=stat) if (
                stat in fought_with
                and kind in dialect.staying_types
                and _is_any_drawn(it, ability, dialect)
            ):
                message = '"it" is the card that is drawn, and not this one'
                hint = 'say "this", or "the drawn card"'
                yield ReadingError("unsaid", message, node.span, hint)
            case n.Perform(_, verb, arguments):
                for cards in arguments:
                    if isinstance(cards, n.Pick) and _is_astray(verb, cards.filter, dialect):
                        message = "this does not say where the card is, so it means a card in play"
                        hint = f'say where, or under verb "{verb}" add, say, "from: the supply"'
                        yield ReadingError("unsaid", message, cards.span, hint)
            case n.Keep(name, n.Value("chosen", stat)) if kind and not _is_used(name, ability):
                word = dialect.stats[stat].singular if stat else "number"
                message = f"nothing is done with the {word} that is chosen"
                hint = f'go on with "that {word}", or set a track: "set the {word} to any {word}"'
                yield ReadingError("unsaid", message, node.span, hint)


def _is_any_drawn(it: n.It, ability: n.Ability, dialect: Dialect) -> bool:
    """Whether it is a drawn card of no stated type, which may well lack the stat."""
    named = references_of(ability, dialect.kinds).to(it)[0]
    is_drawn = trigger_verb(ability) == "draw"
    return isinstance(named, n.Draw) or (is_drawn and getattr(named, "about", None) == ANY_CARD)


def _outlasts_its_card(rule: n.Ban | n.Trait | n.Adjust, ability: n.Ability) -> bool:
    """Whether an effect makes a rule for a player, or for prices, and gives it no end."""
    if isinstance(ability, n.Standing) or rule.duration or not rule.note:
        return False
    if isinstance(rule, n.Ban) or is_player(rule.subject):
        return True
    is_price = isinstance(rule, n.Adjust) and rule.number in PRICES and not rule.once
    return is_price and getattr(rule.subject, "how", "") == "all"


def _is_this_play(event: n.Event, ability: n.Ability, kinds: tuple[str, ...]) -> bool:
    on_play = n.Event(n.This(), "play", True)
    cards = [ANY_CARD.but(filter=n.Filter((kind,))) for kind in kinds] + [ANY_CARD] * bool(kinds)
    is_played = isinstance(ability, n.Bare) or getattr(ability, "event", None) == on_play
    return is_played and any(event == n.Event(YOU, "play", False, each) for each in cards)


def _sets_off(effect: n.Effect, event: n.Event | n.Moment) -> bool:
    match effect, event:
        case n.Draw(who), n.Event(doer, "draw", False, drawn) if drawn == ANY_CARD:
            pass
        case n.ChangeBalance(who, "gain" | "lose" as change, _, "points"), n.Event(doer, verb) if (
            verb == f"{change} points" and not event.cause
        ):
            pass
        case _:
            return False
    return who in (doer, THEY) or doer == n.Who("a player")


def _is_astray(verb: str, wanted: n.Filter, dialect: Dialect) -> bool:
    if wanted.note != Note.UNPLACED or wanted.zones or wanted.whose or wanted.among:
        return False
    return verb.casefold().split()[0] in _TAKING or not (wanted.types or wanted.qualities)


def _is_used(name: str, ability: n.Ability) -> bool:
    return any(isinstance(node, n.Parameter) and node.name == name for node in walk(ability))
