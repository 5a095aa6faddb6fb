"""A card's abilities in plain words: when each happens, and who chooses what."""

import re
from collections.abc import Iterator

from cardc.compiler.emit.python.classes import ClassWriter, Coded
from cardc.compiler.emit.python.instructions import Constants
from cardc.compiler.emit.wording import ability_text, reminder, wording
from cardc.compiler.emit.wording.english import conjugated
from cardc.compiler.emit.wording.sentences import Sentences, capitalized
from cardc.compiler.model import Card, CardSet, Line
from cardc.compiler.model.keywords import expanded, on_card
from cardc.grammar import nodes as n
from cardc.grammar.tree import Node, contains
from cardc.grammar.tree.shapes import RANDOM_PLAYERS, actor_of, chosen_in, holds_off_field
from cardc.runtime.rules import CardType

_YOU = n.Who("you")
_LIMITS = {
    "once": "once for each stay on the field",
    "each turn": "once a turn",
    "none": "as often as the rules allow",
}


def explain(card: Card, card_set: CardSet) -> list[tuple[str, list[str]]]:
    """Each ability's printed text, with notes on it."""
    kind = next(each for each in card_set.game.rules.types if each.name == card.type)
    found = []
    for line in card.lines:
        for ability in line.abilities:
            text = ability_text(ability, line, card_set)
            if isinstance(ability, n.KeywordUse):
                text += f" ({reminder(ability, card_set)})"
            notes = [*_notes(ability, line, kind, card_set), *_readings(ability, line, card_set)]
            found.append((text, notes))
    return found


def _readings(ability: n.Ability, line: Line, card_set: CardSet) -> Iterator[str]:
    """Which way a line was taken, where players of different games would differ."""
    readings = card_set.game.readings
    event = getattr(ability, "event", None)
    if line.speaker.stays and isinstance(event, n.Event) and event.verb in ("play", "summon"):
        arriving = event.subject if event.passive else event.object
        if isinstance(arriving, n.Pick) and arriving.filter.whose != n.Who("enemy"):
            counts = "does not count" if arriving.filter.other else "counts too, if it fits"
            yield f"This card's own arrival {counts}."
    typed = line.source.value.casefold()
    for key, kind in (("damage", n.Damage), ("healing", n.Heal)):
        target = readings.targets.get(key, "")
        if target and contains(ability, kind) and not re.search(r"\b(to|among|between)\b", typed):
            yield f'No target is stated, so the {key} is for "{target}", as game.toml says.'


def _notes(ability: n.Ability, line: Line, kind: CardType, card_set: CardSet) -> Iterator[str]:
    dialect = card_set.lexicon.dialect
    if isinstance(ability, n.KeywordUse):
        for defined in card_set.keywords[ability.name].lines:
            for each in expanded(defined.abilities, ability, dialect):
                yield from _notes(on_card(each, kind.stays, dialect), defined, kind, card_set)
        return
    yield f"When: {_when(ability, kind, card_set)}."
    if isinstance(ability, Coded) and not isinstance(ability, n.Requirement):
        choices = _Choices(ability, wording(ability, line.speaker, card_set))
        yield from list(choices.of(ability.block, is_sure=True)) or ["Nobody chooses anything."]


def _when(ability: n.Ability, kind: CardType, card_set: CardSet) -> str:
    match ability:
        case n.Activated(label):
            rule = next(each for each in card_set.game.rules.labels if each.name == label)
            parts = [f"you choose to use it, on your turn, {_LIMITS[rule.limit]}"]
            if rule.per_turn:
                parts.append(f"a player may use {rule.per_turn} with this label in a turn")
            if rule.uses:
                parts.append(f"it uses up the turn's {rule.uses}")
            if rule.from_hand:
                parts.append("it also works from your hand, and the card is then discarded")
            return "; ".join(parts)
        case n.Triggered() | n.Replacement() if not kind.stays:
            where = "lies face down" if kind.face_down else "is in your hand"
            return f"if this card {where} when that happens, you may play it"
        case n.Triggered(label=str(label)):
            rule = next(each for each in card_set.game.rules.labels if each.name == label)
            return f"by itself, {_LIMITS[rule.limit]}"
        case n.Triggered():
            return "by itself, once the effect that set it off has finished"
        case n.Replacement():
            return "by itself, in place of the event"
        case n.Standing(block):
            return (
                "as it is played"
                if holds_off_field(block)
                else "always, while this card is on the field"
            )
        case n.Bare():
            return "as you play it" + (", or turn it face up" if kind.face_down else "")
        case n.Manual():
            return "never by itself; this text is manual, for the players to carry out"
    return "before it is played; otherwise it cannot be"


class _Choices:
    """Who chooses what. It asks the code that is generated, so the two cannot differ."""

    def __init__(self, ability: Coded, words: Sentences) -> None:
        self._words = words
        self._by_others = ClassWriter(ability, words, Constants()).chosen_by_others()

    def of(self, block: n.Block, is_sure: bool = False) -> Iterator[str]:
        words = self._words
        for effect in block:
            actor = actor_of(effect) or _YOU
            verb = conjugated("choose", words.is_plural(actor))
            who = f"{capitalized(words.player(actor))} {verb}"
            match effect:
                case n.If(condition, then, otherwise):
                    yield from self._picks(condition, who, False)
                    yield from self.of(then + otherwise)
                case n.May(_, inner):
                    yield from self._picks(actor, who, False)
                    yield f"{who} whether to {words.offer(effect)}."
                    yield from self.of(inner)
                case n.Modes(_, options):
                    yield from self._picks(actor, who, False)
                    yield f"{who} one of the {len(options)} options."
                    yield from self.of(sum(options, ()))
                case n.Cost(costs, inner):
                    yield f"The cost must be paid in full, and first: {words.phrase(costs, 'and')}."
                    yield from self.of(costs + inner, is_sure)
                case n.ForEach(inner, count):
                    yield from self._picks(count, who, False)
                    yield from self.of((inner,), is_sure)
                case n.Later(_, inner):
                    yield from (f"Later: {each[0].lower()}{each[1:]}" for each in self.of(inner))
                case _:
                    yield from self._picks(effect, who, is_sure)
                    if isinstance(effect, n.Damage) and effect.divided and not effect.randomly:
                        yield "You choose how the damage is divided."
                    if isinstance(effect, n.Move) and effect.in_any_order:
                        yield f"{who} their order."

    def _picks(self, node: Node, who: str, is_sure: bool) -> Iterator[str]:
        for chosen in chosen_in(node):
            assert isinstance(chosen, n.Pick | n.Who | n.AnyTarget)
            how = getattr(chosen, "how", "")
            chooser = who if id(chosen) in self._by_others else "You choose"
            if how == "random" or getattr(chosen, "kind", "") in RANDOM_PLAYERS:
                chooser = "Chance picks"
            tie = ", if several are tied" * (how in ("highest", "lowest"))
            named = self._words.subject(chosen)
            needed = is_sure and "target" in named and how not in ("up to", "any number")
            yield f"{chooser} {named}{tie}." + " With no target, this cannot be done." * needed
