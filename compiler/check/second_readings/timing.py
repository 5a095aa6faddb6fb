"""When something happens, and how much of a sentence its condition or duration covers."""

from collections.abc import Iterator
from itertools import pairwise

from cardc.compiler.check.second_readings.doubt import Doubt
from cardc.grammar import nodes as n
from cardc.grammar.tree import walk
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import (
    THEY,
    could_stand,
    is_payable,
    leaves,
    subject_of,
)

_HALF_COVERED = 'the words that end this sentence cover only what follows "and"'
_COVER_BOTH = "to cover both, put those words first; otherwise, make two sentences"


def when(ability: n.Ability, block: n.Block) -> Iterator[Doubt]:
    """A rule that always holds, a trigger, or an effect that happens once."""
    effects = leaves(block)
    if isinstance(ability, n.Triggered):
        if ability.event.note == Note.PAST and ability.event.subject != n.This():  # type: ignore[union-attr]
            yield ability.event, "this waits for it to happen", 'add "this turn", or say "when"'
        if all(
            isinstance(e, n.ChangeStat) and e.note == Note.STATE and not e.duration for e in effects
        ):
            hint = 'say "while …" for a bonus that comes and goes, or "gains" to keep it'
            yield ability, "this is gained anew each time, and kept", hint
    for effect in effects if isinstance(ability, n.Standing) else ():
        cards = getattr(getattr(effect, "cards", None), "filter", None)
        if cards and cards.note in (Note.PLAYED, Note.SUMMONED):
            hint = 'say "… you control" for that, or "whenever you play a …, it gains …"'
            yield cards, "this holds for all that are there, whenever and however they came", hint
    if ability.note != Note.UNLABELLED:
        is_rule = could_stand(block) and all(each.note == Note.STATE for each in effects)
        if isinstance(ability, n.Activated) and is_rule:
            hint = 'for a rule that always holds, leave the label out; or add "this turn"'
            yield ability, "this begins only when the ability is used, and then never ends", hint
        return
    used, opening = "this happens only once, as the card is played", "when this is played,"
    if isinstance(ability, n.Activated):
        used, opening = "this happens only when its player chooses to use it", f"{ability.label}:"
    label = f'if that is meant, open with "{opening}"; otherwise'
    match block:
        case (n.Cost((n.Act(_, "discard", n.This()),)), *_) if isinstance(ability, n.Activated):
            hint = 'say "sacrifice this" for that; a label with from_hand works from the hand'
            yield ability, "this is used from the field, and not from the hand", hint
        case (n.ChangeBalance() as change,) if change.note == Note.MORE:
            yield ability, used, f'{label} say when: "attacking costs …", "if you would gain …"'
        case (n.Draw() as draw,) if draw.note == Note.MORE:
            yield ability, used, f'{label} add "each turn"'
        case (n.If(_, (n.Fate(verb="win" | "lose") | n.Act(cards=n.This()) as end,), ()),) if (
            end.verb in ("win", "lose", "destroy", "sacrifice", "discard")
        ):
            yield ability, used, f'{label} open with "at the end of each turn,"'
        case (n.ForEach(n.ChangeStat(n.This(), "gain")),) | (
            n.ChangeStat(n.Pick("all"), "gain"),
        ) if (
            not effects[0].duration and isinstance(ability, n.Activated)  # type: ignore[union-attr]
        ):
            yield ability, used, f'{label} say "has" or "have"'
        case _ if all(each.note == Note.PASSIVE and _is_about_all(each) for each in effects):
            yield ability, used, f'{label} say what they "have", or open with "whenever …,"'
        case _ if all(map(_could_always_hold, effects)) or _describes_this(effects):
            yield ability, used, f'{label} say what they "have" or "cannot" do, with no duration'
        case _ if all(
            each.note in (Note.STATE, Note.GET) and not getattr(each, "duration", None)
            for each in effects
        ) and any(getattr(node, "how", "") in ("highest", "lowest") for node in walk(*block)):
            yield ability, used, f'{label} say "all … with the highest …", which needs no choice'


def _is_about_all(effect: n.Effect) -> bool:
    how = getattr(getattr(effect, "cards", None) or subject_of(effect), "how", "")
    return how == "all" and not getattr(effect, "duration", None)


def _describes_this(effects: list[n.Effect]) -> bool:
    """Whether it opens with "this has", and only a later "gains" kept it from always holding."""
    first = effects[0]
    is_lasting = all(isinstance(each, n.Lasting) and not each.duration for each in effects)
    return is_lasting and first.note == Note.STATE and subject_of(first) == n.This()


def _could_always_hold(effect: n.Effect) -> bool:
    if not isinstance(effect, n.Trait | n.Grant | n.ChangeStat):
        return False
    lasts = effect.duration == "while this stays" or (
        isinstance(effect, n.Trait) and not effect.duration
    )
    return lasts and getattr(subject_of(effect), "how", "") == "all"


def how_far(block: n.Block) -> Iterator[Doubt]:
    """What a duration or a condition covers."""
    for node in walk(*block):
        if node.note == Note.UNCOVERED:
            yield node, _HALF_COVERED, _COVER_BOTH
        match node:
            case n.If(_, (*_, sure, n.If(n.Not(n.Did())) as failing)) if not (
                isinstance(sure, n.May | n.Cost) or is_payable(sure)
            ):
                hint = 'for when the first "if" is not met, start a new sentence with "otherwise"'
                yield failing, 'this happens only if the effect before "and" fails', hint
    for first, second in pairwise(block):
        match first, second:
            case _, n.Trait(duration=None) | n.Grant(duration=None) if (
                getattr(first, "duration", None) and second.note and _shares_a_subject(second)
            ):
                hint = 'put the duration first to cover both, or add "for the rest of the game"'
                yield second, 'the duration before "and" does not cover this', hint
            case _, n.If(_, (inner,), ()) if (
                isinstance(first, n.Lasting)
                and second.span[0] == inner.span[0]
                and _shares_a_subject(inner)
            ):
                yield first, _HALF_COVERED, _COVER_BOTH
            case n.Damage() | n.Draw() | n.Heal() | n.ChangeStat(), n.If(_, (change,), ()) if (
                change.note == Note.COUNT_ONLY
            ):
                hint = 'say what is gained; or, to change the amount before, "if …, … instead"'
                yield change, "this number is a gain or loss of its own, for a player", hint
            case n.ChangeStat(stat=stat), n.ChangeStat(amount=amount) if (
                first.span == second.span or _shares_a_subject(second)
            ) and any(isinstance(e, n.StatOf) and e.stat == stat for e in walk(amount)):
                hint = 'make two sentences for that; to exchange two stats, say "swap"'
                yield amount, 'this is worked out after the change before "and"', hint
            case n.Act(_, "look", n.Pick("top", n.Number(seen))), n.Draw(_, n.Number(drawn)) if (
                drawn < seen
            ):
                hint = 'to choose, say "put one of them into your hand"; or add "put them back"'
                yield second, "this draws from the top, with no choice among the cards seen", hint
            case n.ChangeBalance(_, "lose", _, pool), n.ChangeBalance(who, "gain", _, same) if (
                pool == same and who == THEY and first.span == second.span
            ):
                yield second, "the same player both loses and gains here", 'put "you" before yours'
            case n.If(_, (*_, n.May()), ()), n.If(n.Not(n.Did())):
                hint = 'to put it under that "if", join them: "… you may …, and if you don\'t, …"'
                yield second, 'this also happens when the "if" before it is not met', hint


def _shares_a_subject(effect: n.Effect) -> bool:
    """Whether its cards are named only in the clause before it."""
    subject = subject_of(effect)
    return isinstance(subject, n.Cards) and subject.span[1] <= effect.span[0] > 0
