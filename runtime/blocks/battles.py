"""The ways to battle. They share who may attack what, and differ in what an attack does."""

from collections.abc import Callable

from cardc.runtime import flow
from cardc.runtime.blocks import payments
from cardc.runtime.cards import Card
from cardc.runtime.choices import Choice, Move
from cardc.runtime.events import can_answer, emit
from cardc.runtime.harm import hurt_card, hurt_player, lose_points, settle
from cardc.runtime.query import adjustment, has, is_proof, limit, noted, number, stat, table
from cardc.runtime.records import Blame, Event, Result, Subject, Trait
from cardc.runtime.rules import FIELD, Seat
from cardc.runtime.state import State

#: The traits that change what a card can attack.
_AIMING = (
    "attacks directly",
    "can only attack",
    "cannot attack",
    "cannot attack directly",
    "cannot be attacked",
    "must be attacked first",
)
_COSTS = ("attack cost", "attack toll", "attacked cost")


def attacks(state: State) -> list[Move]:
    """The attacks that the active player may make."""
    battle, seat, used = state.rules.battle, state.active, state.used
    if battle.block == "none" or not (state.turns_taken or state.rules.turn.first_attacks):
        return []
    fighters = _fighters(state, seat)
    if not fighters:
        return []
    rules, names = table(state), noted(state)
    if ("cannot attack", seat) in rules:
        return []
    full = used.get("attackers", 0) >= limit(state, seat, "attackers", battle.attackers)
    sides = [(enemy, _usual(state, enemy)) for enemy in state.opponents(seat)]
    is_usual = names.isdisjoint(_AIMING)
    costs = battle.attack_cost or not names.isdisjoint(_COSTS)
    moves = []
    for card in fighters:
        made = used.get(("attacks", state.where[card][2]), 0)
        if made >= (number(state, card, "attacks", 1) if "attacks" in names else 1) or (
            full and not made and ("is a free attacker", card) not in rules
        ):
            continue
        if state.stays[card].arrived == state.turn and (
            ("cannot attack on arrival", card) in rules
            or not (battle.on_arrival or ("attacks on arrival", card) in rules)
        ):
            continue
        if ("cannot attack", card) in rules or (costs and _toll(state, card) > state.points[seat]):
            continue
        for enemy, usual in sides:
            if costs and not payments.can_pay(state, seat, _cost(state, card, enemy)):
                continue
            for target in usual if is_usual else _targets(state, card, enemy, usual):
                moves.append(Move("attack", card, target))
    return moves


def _fighters(state: State, seat: Seat) -> list[Card]:
    return [card for card in state.piles[FIELD][seat] if card.definition.type.fights]


def _usual(state: State, enemy: Seat) -> list[Subject]:
    """What can be attacked on one side, where no card says otherwise."""
    battle = state.rules.battle
    if battle.block == "defend":
        return [enemy]
    cards = _fighters(state, enemy)
    is_open = battle.direct == "always" or (battle.direct == "unguarded" and not cards)
    return [*cards, enemy] if is_open else [*cards]


def _targets(state: State, attacker: Card, enemy: Seat, targets: list[Subject]) -> list[Subject]:
    rules = table(state)
    if ("cannot attack directly", attacker) in rules:
        targets = [target for target in targets if target != enemy]
    elif ("attacks directly", attacker) in rules and enemy not in targets:
        targets = [*targets, enemy]
    if "cannot be attacked" in state.noted:
        targets = [t for t in targets if not is_proof(state, t, "cannot be attacked", attacker)]
    if ("cannot attack by", attacker) in rules:
        targets = [t for t in targets if not _is_named_by(state, attacker, "cannot attack", t)]
    if ("can only attack by", attacker) in rules:
        targets = [t for t in targets if _is_named_by(state, attacker, "can only attack", t)]
    return [target for target in targets if ("must be attacked first", target) in rules] or targets


def _is_named_by(state: State, attacker: Card, trait: Trait, target: Subject) -> bool:
    return isinstance(target, Card) and is_proof(state, attacker, trait, target)


def _toll(state: State, card: Card) -> int:
    return sum(adjustment(state, each, "attack toll") for each in (card, state.stays[card].seat))


def _cost(state: State, card: Card, enemy: Seat) -> int:
    seat = state.stays[card].seat
    usual = number(state, seat, "attack cost", state.rules.battle.attack_cost)
    return number(state, enemy, "attacked cost", number(state, card, "attack cost", usual))


def attack(state: State, card: Card, target: Subject) -> None:
    seat, used = state.active, state.used
    key = ("attacks", state.where[card][2])
    used["attackers"] = used.get("attackers", 0) + (
        key not in used and not has(state, card, "is a free attacker")
    )
    used[key] = used.get(key, 0) + 1
    enemy, toll = target if isinstance(target, int) else state.holder(target), _toll(state, card)
    payments.pay(state, seat, _cost(state, card, enemy), card, "attack")
    if toll:
        lose_points(state, seat, toll, Blame(seat, card))
    if state.timed:
        state.lapse(lambda until: until.kind == "next attack" and until.seat == seat)
    if isinstance(target, int):
        event = Event("attack", seat, card, None, target, battle=True)
    else:
        event = Event("attack", seat, card, target, battle=True)
    began = state.clock

    def goes_on() -> bool:
        flow.resolve_triggers(state)
        if isinstance(target, int):
            facing = target in state.alive
        else:
            facing = _stands(state, target, began) and state.stays[target].seat != seat
        attacking = _stands(state, card, began) and state.stays[card].seat == seat
        return facing and attacking and not flow.was_cancelled(state, event)

    state.attack, state.defender, state.table = event, event.target, None
    emit(state, [event])
    if state.rules.battle.block == "defend" and isinstance(target, int) and goes_on():
        _defend(state, card, target)
    if (state.queue or can_answer(state)) and goes_on():
        flow.take_answers(state, event)
    if goes_on():
        if isinstance(target, int):
            defender = state.defender
            standing = defender if defender and _stands(state, defender, began) else None
            _hit_player(state, card, target, standing)
        else:
            _FIGHTS[state.rules.battle.block](state, card, target)
    flow.resolve_triggers(state)
    _finish(state, event)


def _finish(state: State, event: Event) -> None:
    if "attack over" in state.pool.heard or state.later:
        emit(state, [event._replace(name="attack over")])
    if state.defender and event.target is None:
        emit(state, [Event("defend over", event.victim, state.defender, event.card, battle=True)])
    if state.timed:
        state.lapse(lambda until: until.kind == "end of attack")
    if state.queue:
        flow.resolve_triggers(state)
    state.attack = state.defender = state.table = None


def _stands(state: State, card: Card, since: int) -> bool:
    return card in state.stays and state.where[card][2] <= since


def _strength(state: State, card: Card) -> int:
    return max(0, stat(state, card, state.rules.battle.attack or ""))


def _by(state: State, card: Card) -> Blame:
    return Blame(state.holder(card), card, battle=True)


def _defend(state: State, attacker: Card, seat: Seat) -> None:
    """The defender pays or falls, and may name a card to defend."""
    usual = number(state, seat, "defend cost", state.rules.battle.defend_cost)
    is_barred = has(state, seat, "cannot defend") or has(state, attacker, "attacks directly")
    prices = {
        card: number(state, card, "defend cost", usual)
        for card in _fighters(state, seat)
        if not (
            is_barred
            or has(state, card, "cannot defend")
            or is_proof(state, attacker, "cannot be blocked", card)
        )
    }
    cards = [card for card in prices if payments.can_pay(state, seat, prices[card])]
    can_go_without = payments.can_pay(state, seat, usual)
    if not (cards or can_go_without):
        state.losing[seat] = Result("win", None, "defense")
        return
    # Where the price depends on the defender, it is paid once that is known.
    pays_first = all(prices[card] == usual for card in cards)
    if pays_first:
        payments.pay(state, seat, usual, attacker, "defend")
    choice = Choice(seat, "defend", cards, 0 if can_go_without else 1, 1, "defend", attacker)
    answer = state.ask(choice) if cards else ()
    if not pays_first:
        payments.pay(state, seat, prices[cards[answer[0]]] if answer else usual, attacker, "defend")
    if answer:
        state.defender, state.table = cards[answer[0]], None
        emit(state, [Event("defend", seat, state.defender, attacker, battle=True)])


def _hit_player(state: State, card: Card, seat: Seat, defender: Card | None) -> None:
    damage = _strength(state, card)
    if defender and not has(state, card, "ignores defense"):
        damage -= max(0, stat(state, defender, state.rules.battle.defense or ""))
    hurt_player(state, seat, damage, _by(state, card))


def _compare(state: State, attacker: Card, defender: Card) -> None:
    """The lower card falls. A winning attacker's lead hits points; a losing one leaves a dent."""
    strength = _strength(state, attacker)
    lead = strength - _strength(state, defender)
    by_attacker, by_defender = _by(state, attacker), _by(state, defender)
    beaten = {}
    if lead >= 0:
        beaten[defender] = by_attacker
        hurt_player(state, state.holder(defender), lead, by_attacker)
    else:
        hurt_card(state, defender, strength, by_attacker)
    if lead <= 0:
        beaten[attacker] = by_defender
    state.blame.update(beaten)
    settle(
        state,
        [
            card
            for card, by in beaten.items()
            if not is_proof(state, card, "cannot be destroyed in battle", by.card)
        ],
    )


def _exchange(state: State, attacker: Card, defender: Card, dealt: int, recoil: int) -> None:
    by_defender = _by(state, defender)
    hurt_card(state, defender, dealt, _by(state, attacker))
    if not has(state, attacker, "takes no recoil"):
        hurt_card(state, attacker, recoil, by_defender, costs_points=False)


def _trade(state: State, attacker: Card, defender: Card) -> None:
    """Both lose the lower of their strengths."""
    lower = min(_strength(state, attacker), _strength(state, defender))
    _exchange(state, attacker, defender, lower, lower)


def _strike(state: State, attacker: Card, defender: Card) -> None:
    """Each deals its strength to the other."""
    _exchange(state, attacker, defender, _strength(state, attacker), _strength(state, defender))


_FIGHTS: dict[str, Callable[[State, Card, Card], None]] = {
    "compare": _compare,
    "trade": _trade,
    "strike": _strike,
}
