"""Damage, destruction, leaving the field and losing: what settles after every instruction."""

from collections.abc import Iterable, Sequence

from cardc.runtime.cards import Card
from cardc.runtime.events import can_answer, emit, listeners, lying_in_wait
from cardc.runtime.query import Query, adjustment, has, is_proof, is_ready, kit, number, stat, table
from cardc.runtime.records import Blame, Change, Event, Number, Result, Subject, Trait
from cardc.runtime.rules import DISCARD, FIELD, HAND, MAX_NUMBER, Seat
from cardc.runtime.state import Memory, State

_NOBODY = Blame()


def replaced(state: State, event: Event) -> bool:
    """Run what happens instead of an event, if anything does."""
    if event.name not in state.pool.replaceable:
        return False
    # Effects call into this module, so it can only reach them when it runs.
    from cardc.runtime.context import run
    from cardc.runtime.flow import offer_to_play

    waiting = [
        (seat, card, card.definition.kit)
        for seat in (state.in_turn_order(state.active) if can_answer(state) else ())
        for card in lying_in_wait(state, seat)
    ]
    for seat, card, abilities in [*listeners(state), *waiting]:
        for ability in abilities.replacements:
            if (
                ability.event == event.name
                and (ability, card) not in state.nested
                and not (
                    ability.once and card in state.stays and ability in state.stays[card].spent
                )
                and ability.matches(Query(state, card, seat, event))
                and is_ready(state, ability.ready, card, seat, event)
            ):
                state.nest(ability, card)
                state.held += 1
                if card and card.definition.waits:
                    happened = offer_to_play(state, card, seat, ability, event)
                else:
                    state.note(Event("replace", seat, card, detail=event.name))
                    happened = run(state, ability, card, seat, event)
                if happened and ability.once and card in state.stays:
                    state.stays[card].spent += (ability,)
                state.held -= 1
                state.nested.pop()
                if happened:
                    return True
    return False


def _dealt(state: State, subject: Subject, amount: int, blame: Blame) -> int:
    """What is left of some damage after bonuses, reductions and prevention."""
    if amount <= 0 or not table(state):
        return max(0, min(amount, MAX_NUMBER))
    proof: Trait = "cannot be damaged in battle" if blame.battle else "cannot be damaged by effects"
    if has(state, subject, proof) or is_proof(state, subject, "cannot be damaged", blame.card):
        return 0
    if blame.card and has(state, blame.card, "deals double damage"):
        amount *= 2
    dealt: Number = "attack damage dealt" if blame.battle else "effect damage dealt"
    for source in (blame.card, blame.seat):
        if source is not None:
            amount += adjustment(state, source, "damage dealt") + adjustment(state, source, dealt)
    amount += adjustment(state, subject, "damage taken")
    kind: Number = "attack damage taken" if blame.battle else "effect damage taken"
    amount = number(state, subject, kind, amount)
    most: Number = "attack damage limit" if blame.battle else "effect damage limit"
    amount = min(amount, *(number(state, subject, each, amount) for each in (most, "damage limit")))
    for index, mark in enumerate(state.marks):
        if mark.rule == "prevent" and mark.subject == subject and state.in_force(mark.until):
            prevented = min(amount, mark.value)
            amount -= prevented
            state.marks[index] = mark._replace(value=mark.value - prevented)
    state.marks = [mark for mark in state.marks if mark.rule != "prevent" or mark.value]
    return amount


def hurt_card(
    state: State, card: Card, amount: int, blame: Blame, costs_points: bool = True
) -> int:
    battle = state.rules.battle
    if battle.health not in card.definition.stats or card not in state.stays:
        return 0
    if state.stays[card].face_down:
        return 0
    before = stat(state, card, battle.health)
    amount = _dealt(state, card, amount, blame)
    if blame.battle and is_proof(state, card, "cannot be destroyed in battle", blame.card):
        amount = min(amount, before - 1)
    event = Event("damage", blame.seat, blame.card, card, None, amount, blame.battle)
    if amount <= 0 or replaced(state, event):
        return 0
    state.change(card, Change(battle.health, -amount))
    costs_points &= battle.fatal_damage_costs_points and not has(state, card, "costs no points")
    toll = min(amount, before) if costs_points else 0
    if before > 0:
        state.blame[card] = blame._replace(toll=toll, health=before if blame.battle else None)
    emit(state, [event])
    return amount


def hurt_player(state: State, seat: Seat, amount: int, blame: Blame) -> int:
    if seat not in state.alive:
        return 0
    amount = _dealt(state, seat, amount, blame)
    event = Event("damage", blame.seat, blame.card, None, seat, amount, blame.battle)
    if amount <= 0 or replaced(state, event):
        return 0
    emit(state, [event])
    battle = state.rules.battle
    if battle.shields is None:
        lose_points(state, seat, amount, blame)
        return amount
    strength = max(1, number(state, seat, "shield strength", battle.shield_strength))
    broken, state.cracks[seat] = divmod(state.cracks[seat] + amount, strength)
    for card in state.piles[battle.shields][seat][::-1][:broken]:
        state.move(card, DISCARD, state.owner(card))
        state.note(Event("move", seat, target=card, victim=seat, detail=DISCARD))
        emit(state, [Event("lose shield", blame.seat, blame.card, None, seat, 1, blame.battle)])
    return amount


def lose_points(state: State, seat: Seat, amount: int, blame: Blame) -> int:
    event = Event("lose points", blame.seat, blame.card, None, seat, amount, blame.battle)
    if amount <= 0 or seat not in state.alive or replaced(state, event):
        return 0
    state.points[seat] = max(0, state.points[seat] - amount)
    state.table = None
    emit(state, [event])
    return amount


def leave_field(
    state: State, cards: Sequence[Card], zone: str, seat: Seat | None = None, bottom: bool = False
) -> dict[Card, Memory]:
    """Take cards off the field together, to their owners' piles or `seat`'s, remembering them."""
    leaving = {}
    for card in cards:
        stay = state.stays[card]
        stats = {name: stat(state, card, name) for name in stay.stats}
        fought_with = state.blame[card].health if card in state.blame else None
        if fought_with is not None:
            stats[state.rules.battle.health or ""] = fought_with
        leaving[card] = Memory(
            stay.seat, stats, stay.counters, kit(state, card), state.where[card][2]
        )
    for card in cards:
        for part in (*state.stays[card].parts, card):
            owner = leaving[card].seat if part.owner is None else part.owner
            state.move(part, zone, owner if seat is None else seat, bottom)
    state.memories.update(leaving)
    if state.timed:
        state.lapse(lambda until: until.kind == "source leaves" and until.source in leaving)
    return leaving


def announce_leaving(state: State, leaving: dict[Card, Memory]) -> None:
    emit(state, [Event("leave", m.seat, target=card) for card, m in leaving.items()], leaving)


def destroy(
    state: State, cards: Iterable[Card], sacrifice: bool = False, spared: set[Card] | None = None
) -> int:
    """Destroy cards together. Those in `spared` have had their replacement; it gains any others."""
    events = {}
    # Cards that can replace a destruction go last, so that they are there for all the others.
    cards = list(cards)
    for card in sorted(cards, key=lambda card: bool(card.definition.kit.replacements)):
        blame = state.blame.get(card, _NOBODY)
        event = Event("destroy", blame.seat, blame.card, card, battle=blame.battle)
        if card not in state.stays:
            continue
        if (spared is not None and card in spared) or not replaced(state, event):
            events[card] = event
        elif spared is not None:
            spared.add(card)
    leaving = leave_field(
        state, [card for card in cards if card in events and card in state.stays], DISCARD
    )
    emit(state, [events[card] for card in leaving], leaving)
    if sacrifice:
        emit(state, [Event("sacrifice", m.seat, target=c) for c, m in leaving.items()], leaving)
    announce_leaving(state, leaving)
    for card, memory in leaving.items():
        blame = state.blame.pop(card, _NOBODY)
        lose_points(state, memory.seat, blame.toll, blame)
    return len(leaving)


def settle(state: State, beaten: Sequence[Card] = ()) -> None:
    """Destroy a battle's `beaten` and cards with no health left; then let losers leave."""
    if state.held:
        return
    if state.table is not None and not (state.unsettled or beaten or state.losing or state.blame):
        return
    health = state.rules.battle.health
    spared: set[Card] = set()
    while health:
        table(state)
        changed = state.bonuses
        falling = [
            card
            for card, stay in state.stays.items()
            if health in stay.stats
            and (stat(state, card, health) if changed else stay.stats[health]) <= 0
            and not stay.face_down
        ]
        if beaten:
            falling, beaten = [c for c in state.stays if c in falling or c in beaten], ()
        if not falling:
            break
        destroy(state, falling, spared=spared)
    if state.blame:
        state.blame = {}
    state.unsettled = False
    _remove_losers(state)


def _remove_losers(state: State) -> None:
    rules = state.rules
    shields = rules.battle.shields
    for seat in state.alive:
        if shields and not state.piles[shields][seat]:
            state.losing.setdefault(seat, Result("win", None, "shields"))
        elif rules.points is not None and rules.lose_at_zero and state.points[seat] <= 0:
            state.losing.setdefault(seat, Result("win", None, "points"))
    # While destroyed players may still answer, nobody has won.
    if not state.losing or state.doomed:
        return
    losing, state.losing = state.losing, {}
    losers = [
        seat
        for seat in state.alive[:]
        if seat in losing
        and not has(state, seat, "cannot lose")
        and not replaced(state, Event("lose game", victim=seat))
    ]
    if not losers:
        return
    state.alive = [seat for seat in state.alive if seat not in losers]
    state.table = None
    for seat in losers:
        state.note(Event("fall", seat, detail=losing[seat].reason))
    if not state.alive:
        state.end(losing[losers[0]]._replace(outcome="draw"))
    if len(state.alive) == 1:
        state.end(losing[losers[0]]._replace(winner=state.alive[0]))
    emit(state, [Event("lose game", victim=seat) for seat in losers])
    for seat in losers:
        field = state.piles[FIELD][seat]
        leave_field(state, [c for c in field if not has(state, c, "outlives its player")], DISCARD)
        for card in state.piles[HAND][seat][:]:
            state.move(card, DISCARD, state.owner(card))
    settle(state)
