"""What marks and standing rules add up to: a card's abilities, stats and traits."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Final

from cardc.runtime.kernel.abilities import Keyword
from cardc.runtime.kernel.cards import NO_ABILITIES, Card, Kit
from cardc.runtime.kernel.records import Subject
from cardc.runtime.kernel.state import (
    BOARD,
    CARRIED,
    EVERYTHING,
    HEALTH,
    MOMENT,
    STEP,
    Ledger,
    State,
    Table,
)
from cardc.runtime.kernel.stay import Stay
from cardc.runtime.kernel.terms import MAX_NUMBER, Seat

_EMPTY: Final = Ledger()
_BOTH_PASSES: Final = [True, False]
_LAST_PASS: Final = [False]
#: How the rules of states and links begin. The rest is the game's name for one.
NAMED: Final = "named: "


def ledger(state: State) -> Ledger:
    return state.ledger or work_out(state)


def table(state: State) -> Table:
    return (state.ledger or work_out(state)).notes


def noted(state: State) -> set[str]:
    """The traits and numbers about which anything on the field, or lasting, has a say."""
    return (state.ledger or work_out(state)).topics


def work_out(state: State) -> Ledger:
    stays, engine = state.stays, state.engine
    state.changed |= BOARD | HEALTH if state.is_precarious else BOARD
    state.reads = 0
    sources = []
    for card in stays:
        if card.kit.standing:
            sources.append(card)
    if not (sources or state.marks or engine.has_house_standing):
        state.ledger = _EMPTY
        return _EMPTY
    state.work += len(state.marks) + len(stays) * len(sources)
    if state.work > state.most_work:
        state.run_away(sources)
    # A rule that asks about another finds what has been noted so far.
    found = state.ledger = Ledger()
    notes, topics, kept = found.notes, found.topics, []
    ctx = engine.standing(state, None, 0, found)
    for mark in state.marks:
        if mark.until is not None and mark.until.kind == "during next turn":
            ctx._reads |= MOMENT
            if not state.in_force(mark.until):
                continue
        if mark.rule == "kept":
            kept.append(mark.value)
        else:
            notes.setdefault((mark.rule, mark.subject), []).append(mark.value)
            topics.add(mark.topic or mark.rule)
    for first in _BOTH_PASSES if engine.has_first_rules else _LAST_PASS:
        if not first and "granted" in topics:
            sources = _with_rules(state, notes)
        if engine.has_house_standing:
            ctx._reads |= MOMENT
            for seat, rules in house_rules(state):
                ctx.card, ctx.you, ctx._opponent = None, seat, None
                for rule in rules.standing:
                    if rule.first is first:
                        rule.apply(ctx)
        for card in sources:
            ctx.card, ctx.you, ctx._opponent = card, stays[card].seat, None
            is_printed = not (engine.has_first_rules or state.marks or stays[card].face_down)
            for rule in (card.kit if is_printed else kit(state, card)).standing:
                if rule.first is first:
                    rule.apply(ctx)
    state.work += STEP * len(kept)
    for source, seat, apply in kept:
        # It may hold on to cards, and ask anything of them.
        ctx.card, ctx.you, ctx._opponent, ctx._reads = source, seat, None, EVERYTHING
        apply(ctx)
    state.reads = ctx._reads
    for base, bonus in found.bonuses.values():
        if bonus < 0 or base is not None:
            state.changed |= HEALTH
    return found


def _with_rules(state: State, notes: Table) -> list[Card]:
    return [card for card in state.stays if card.kit.standing or ("granted", card) in notes]


def house_rules(state: State) -> list[tuple[Seat, Kit]]:
    """The game's own abilities, each with the player who is their "you"."""
    players = [(seat, state.engine.player_rules) for seat in state.order[state.active]]
    return [(state.active, state.engine.table_rules), *players]


def kit(state: State, card: Card) -> Kit:
    """The abilities that a card has now."""
    stay = state.stays.get(card)
    if stay is None:
        return card.kit
    if stay.face_down:
        return NO_ABILITIES
    found = state.ledger or work_out(state)
    if "has no effects" in found.topics and ("has no effects", card) in found.notes:
        return NO_ABILITIES
    if "granted" in found.topics and ("granted", card) in found.notes:
        return _with_granted(card.kit, tuple(found.notes["granted", card]))
    return card.kit


@lru_cache(maxsize=256)
def _with_granted(printed: Kit, granted: tuple[Keyword | str | None, ...]) -> Kit:
    """In order: a keyword is gained, a name is a keyword lost, and None loses all so far."""
    abilities = list(printed.abilities)
    for each in granted:
        if isinstance(each, Keyword):
            abilities.append(each)
        else:
            kept = [a for a in abilities if not (isinstance(a, Keyword) and a.name == each)]
            abilities = kept if each else []
    return Kit(abilities)


def carried_stats(state: State, card: Card) -> Mapping[str, int]:
    """Those of a card off the field, with the changes that it will bring into play."""
    found = state.ledger or work_out(state)
    if CARRIED not in found.topics:
        return card.definition.stats
    stay = Stay(0, card.definition.stats, 0)
    for change in found.notes.get((CARRIED, card), ()):
        stay.apply(change, state.engine.health, 0)
    return stay.stats


def stat(state: State, card: Card, name: str) -> int:
    stay = state.stays.get(card)
    stats = carried_stats(state, card) if stay is None else stay.stats
    value = stats.get(name, 0)
    bonuses = (state.ledger or work_out(state)).bonuses
    if stay is None and card.kit.own_rules:
        value += _own_ledger(state, card).bonuses.get((card, name), (None, 0))[1]
    if not bonuses or (card, name) not in bonuses or name not in stats:
        return value
    base, bonus = bonuses[card, name]
    if base is not None:
        # A standing rule sets the printed value. Damage and other changes still count.
        value += base - card.definition.stats.get(name, 0)
    return value + bonus if value + bonus < MAX_NUMBER else MAX_NUMBER


def values(state: State, subject: Subject, rule: str) -> Sequence[Any]:
    """What is noted under a rule, with what a card off the field says about itself."""
    found = table(state).get((rule, subject), ())
    if isinstance(subject, int) or not subject.kit.own_rules or subject in state.stays:
        return found
    return [*found, *_own_ledger(state, subject).notes.get((rule, subject), ())]


def _own_ledger(state: State, card: Card) -> Ledger:
    own = Ledger()
    ctx = state.engine.standing(state, card, state.holder(card), own)
    for each in card.kit.own_rules:
        each.apply(ctx)
    return own


def has(state: State, subject: Subject, trait: str) -> bool:
    is_noted = trait in (state.ledger or work_out(state)).topics
    return (is_noted or (type(subject) is Card and bool(subject.kit.own_rules))) and bool(
        values(state, subject, trait)
    )
