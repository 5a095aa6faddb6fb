"""What follows every instruction: cards fall, players leave, endings are met, triggers resolve."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from cardc.runtime.kernel.cards import Card, names
from cardc.runtime.kernel.events import emit, replaced, resolve, signal
from cardc.runtime.kernel.records import Blame, Event, Memory, Result, Until, happening, record
from cardc.runtime.kernel.secrets import note
from cardc.runtime.kernel.standing import has, kit, stat, work_out
from cardc.runtime.kernel.state import EVERYTHING, HEALTH, MOMENT, TRACKS, State
from cardc.runtime.kernel.terms import DISCARD, FIELD, HAND, Seat

_NOBODY: Final = Blame()


def leave_field(
    state: State, cards: Sequence[Card], zone: str, seat: Seat | None = None, bottom: bool = False
) -> dict[Card, Memory]:
    """Take cards off the field together, to their owners' piles or `seat`'s, remembering them."""
    leaving: dict[Card, Memory] = {}
    for card in cards:
        stay = state.stays[card]
        found = state.ledger or work_out(state)
        stats = {**stay.stats}
        if found.bonuses:
            for name in stats:
                stats[name] = stat(state, card, name)
        fought_with = state.blame.get(card, _NOBODY).health
        if fought_with is not None:
            stats[state.engine.health] = fought_with
        rules = []
        for rule, subject in found.notes:
            if subject is card:
                rules.append(rule)
        fields = (
            stay.seat,
            stats,
            stay.counters,
            kit(state, card),
            state.where[card][2],
            tuple(state.piles[FIELD][stay.seat]),
            stay.face_down,
            state.wounds(card) > 0,
            bool(stay.parts),
            tuple(rules),
        )
        leaving[card] = record(Memory, fields)
    for card in cards:
        for part in (*state.stays[card].parts, card):
            owner = state.owners.get(part, part.owner) if seat is None else seat
            state.move(part, zone, leaving[card].seat if owner is None else owner, bottom)
    state.memories.update(leaving)
    if state.timed:
        state.lapse(partial(_has_left, leaving))
    return leaving


def _has_left(leaving: dict[Card, Memory], until: Until) -> bool:
    return until.kind == "source leaves" and until.source in leaving


def announce_leaving(state: State, leaving: dict[Card, Memory]) -> None:
    if leaving:
        emit(state, [happening("leave", m.seat, None, c) for c, m in leaving.items()], leaving)


def destroy(
    state: State, cards: Sequence[Card], sacrifice: bool = False, spared: set[Card] | None = None
) -> int:
    """Destroy cards together. Those in `spared` have had their replacement; it gains any others."""
    events: dict[Card, Event] = {}
    # Cards that can replace a destruction go last, so that they are there for all the others.
    for card in sorted(cards, key=_can_replace) if len(cards) > 1 else cards:
        blame = state.blame.get(card, _NOBODY)
        event = happening("destroy", blame.seat, blame.card, card, None, 0, blame.battle)
        if card not in state.stays:
            continue
        if (spared is not None and card in spared) or not replaced(state, event):
            events[card] = event
        elif spared is not None:
            spared.add(card)
    falling, fallen = [], []
    for card in cards:
        if card in events and card in state.stays:
            falling.append(card)
            fallen.append(events[card])
    leaving = leave_field(state, falling, DISCARD)
    emit(state, fallen, leaving)
    if sacrifice:
        emit(state, [Event("sacrifice", m.seat, None, c) for c, m in leaving.items()], leaving)
    announce_leaving(state, leaving)
    for card, memory in leaving.items():
        blame = state.blame.pop(card, _NOBODY)
        if blame.taken:
            by, source, battle, taken, _ = blame
            signal(state, "fatal blow", happening("", by, source, card, memory.seat, taken, battle))
    return len(leaving)


def _can_replace(card: Card) -> bool:
    return bool(card.kit.replacements)


def settle(state: State, beaten: Sequence[Card] = ()) -> None:
    """Destroy `beaten` and cards with no health left; then let losers leave."""
    if state.held:
        return
    if state.ledger is None:
        work_out(state)
    if beaten or state.changed & HEALTH:
        _destroy_fallen(state, beaten)
    elif not (state.changed & state.watches or state.losing or state.blame):
        return
    if state.buried:
        _announce_burials(state)
    if state.blame:
        state.blame = {}
    if state.gone_off:
        state.gone_off = []
    may_end = state.changed & state.watches & EVERYTHING
    state.changed = 0
    if may_end and state.phase >= 0:
        for ending in state.engine.endings:
            ending(state)
        # A player who has lost and is let off may lose after any change.
        is_wary = state.losing or state.engine.watches_piles
        state.watches = HEALTH | (EVERYTHING if is_wary else TRACKS)
    # While doomed players may still answer, nobody has won.
    if state.losing and not state.doomed:
        _remove_losers(state)


def _announce_burials(state: State) -> None:
    buried, state.buried = state.buried, []
    if "bury" in state.engine.heard or any(each.ability.event == "bury" for each in state.later):
        emit(state, [Event("bury", state.where[card][1], None, card) for card in buried])


def _destroy_fallen(state: State, beaten: Sequence[Card]) -> None:
    health = state.engine.health
    spared: set[Card] = set()
    while health:
        bonuses = (state.ledger or work_out(state)).bonuses
        state.work += len(state.stays)
        falling, state.is_precarious = [], False
        for card, stay in state.stays.items():
            if bonuses and (card, health) in bonuses and health in stay.stats:
                left, own = stat(state, card, health), stay.stats[health]
                state.is_precarious |= (
                    own <= 0 or left < own or bonuses[card, health][0] is not None
                )
            else:
                left = stay.stats.get(health, 1)
            if (left <= 0 and not stay.face_down) or (beaten and card in beaten):
                falling.append(card)
        if not falling:
            return
        beaten = ()
        state.changed &= ~HEALTH
        if destroy(state, falling, spared=spared) == len(falling) and not _may_fall(state):
            return


def _may_fall(state: State) -> bool:
    return state.ledger is None or state.changed & HEALTH != 0


def _remove_losers(state: State) -> None:
    losing, state.losing = state.losing, {}
    losers = [
        seat
        for seat in state.alive
        if seat in losing
        and not has(state, seat, "cannot lose")
        and not replaced(state, Event("lose game", victim=seat))
    ]
    if not losers:
        return
    state.seat_players([seat for seat in state.alive if seat not in losers], state.direction)
    for seat in losers:
        note(state, Event("fall", seat, detail=losing[seat].reason))
    how = losing[losers[0]]
    if not state.alive:
        is_alone = len(state.seats) == 1 or state.engine.cooperative
        state.end(how._replace(outcome="loss" if is_alone else "draw"))
    if len(state.alive) == 1 and not state.engine.cooperative:
        state.end(how._replace(winner=state.alive[0]))
    emit(state, [Event("lose game", victim=seat) for seat in losers])
    for seat in losers:
        if not state.zones[FIELD].shared:
            field = state.piles[FIELD][seat]
            gone = [card for card in field if not has(state, card, "outlives its player")]
            leave_field(state, gone, DISCARD)
        for card in state.piles[HAND][seat][:]:
            state.move(card, DISCARD, state.owner(card))
    settle(state)


def resolve_triggers(state: State) -> None:
    """Finish a move or a step of one: doomed players fall, and then every trigger resolves."""
    while (
        state.queue
        or state.changed & state.watches
        or state.blame
        or state.doomed
        or state.losing
        or state.ledger is None
    ):
        if state.doomed:
            signal(state, "doom")
            for seat, (_, cause) in state.doomed.items():
                state.losing[seat] = Result("win", None, "card", names([cause]))
            state.doomed = {}
            state.touch(MOMENT)
        settle(state)
        if not state.queue:
            return
        resolve(state, state.queue.pop(0))
