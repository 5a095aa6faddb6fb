"""Warnings for text that runs, but most likely not as its writer meant."""

from collections.abc import Iterator

from cardc.compiler.check.second_readings import second_readings
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Dialect
from cardc.grammar.errors import ReadingError
from cardc.grammar.tree import NOWHERE, contains, walk
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import ANY_CARD, PRICES, THEY, endless_battle_rule, is_player

_PER_TURN = ("attackers", "draws", "plays", "uses")
_TAKING = ("acquire", "buy", "draft", "gain", "recruit", "scrap", "trash")


def doubts_about(ability: n.Ability, kind: str | None, dialect: Dialect) -> Iterator[ReadingError]:
    """`kind` is the type of the card that has the ability."""
    # A rule whose duration was typed out has no note.
    if isinstance(ability, n.Triggered) and (rule := endless_battle_rule(ability)) and rule.note:
        message = "this lasts for the rest of the game, and not only for the attack"
        hint = 'add "for this attack", "this turn" or "for the rest of the game"'
        yield ReadingError("endless", message, rule.span, hint)
    if isinstance(ability, n.Triggered):
        yield from _without_end(ability)
    leaves = kind is not None and kind not in dialect.staying_types
    yield from second_readings(ability, dialect)
    fought_with = (dialect.attack, dialect.health, dialect.defense)
    for node in walk(ability):
        match node:
            case n.Adjust(subject, number, duration=None) if (
                leaves and node.note and is_player(subject) and number in _PER_TURN
            ):
                message = (
                    "this holds on every turn for the rest of the game, once the card has gone"
                )
                hint = 'add "this turn", "until your next turn" or "for the rest of the game"'
                yield ReadingError("endless", message, node.span, hint)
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
            case n.ChangeStat(n.This() as card, "gain" | "lose", _, stat) if (
                card.span == NOWHERE and stat not in fought_with and not node.anywhere
            ):
                word = dialect.stats[stat].plural
                message = f"this changes the card's own {word}, as players have no {word}"
                hint = f'open with "this", or give players a score: [tracks.{stat}] in game.toml'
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


def _without_end(ability: n.Triggered) -> Iterator[ReadingError]:
    for effect in ability.block:
        is_rule = isinstance(effect, n.Ban) or (
            isinstance(effect, n.Trait | n.Adjust)
            and (is_player(effect.subject) or getattr(effect, "number", "") in PRICES)
            and not contains(effect, (n.It, n.That, n.This))
        )
        if is_rule and effect.note and not (effect.duration or getattr(effect, "once", 0)):  # type: ignore[union-attr]
            message = "this lasts for the rest of the game, even once this card has gone"
            hint = 'add "this turn", "until this leaves play" or "for the rest of the game"'
            yield ReadingError("endless", message, effect.span, hint)
        if not (ability.label or ability.once_per) and _sets_off(effect, ability.event):
            message = "this sets its own trigger off again, without end"
            hint = 'open with "the first time each turn", or say "if you would …, … instead"'
            yield ReadingError("endless", message, effect.span, hint)


def _sets_off(effect: n.Effect, event: n.Event | n.Moment) -> bool:
    match effect, event:
        case n.Draw(who), n.Event(doer, "draw", False, drawn) if drawn == ANY_CARD:
            pass
        case n.ChangeBalance(who, "gain" | "lose" as change, _, "points"), n.Event(doer, verb) if (
            verb == f"{change} points" and not event.cause  # type: ignore[union-attr]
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
