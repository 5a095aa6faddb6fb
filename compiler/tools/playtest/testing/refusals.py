"""Says why a move that a test asks for is not legal."""

from cardc.compiler.tools.playtest.testing.matching import describe, describe_all, fits, zone_name
from cardc.compiler.tools.playtest.testing.script import Cards, MoveLine, whose
from cardc.runtime.assembly import Position
from cardc.runtime.effects.legality import can_afford, can_take_effect, price_of
from cardc.runtime.effects.numbers import adjustment
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.events import is_ready, is_spent
from cardc.runtime.kernel.standing import has, kit
from cardc.runtime.rules import DISCARD, FIELD, HAND, POINTS

_ZONES = {"activate": [FIELD], "attack": [FIELD], "use": [FIELD, HAND, DISCARD]}
_NOT_READY = "it has no target, or its cost or condition cannot be met"


def why_not(state: Position, line: MoveLine) -> str | None:
    """The likeliest reason, if one is plain."""
    seat = state.active
    if line.kind == "end turn":
        return "an effect says that a card must attack"
    zones = _ZONES.get(line.kind, [HAND])
    cards = [card for zone in zones for card in state.piles[zone][seat] if card.name == line.card]
    if not cards:
        holds = describe_all(state.piles[zones[0]][seat], lambda card: describe(state, card))
        turn = f"it is {whose(seat)} turn, and " if seat else ""
        return f"{turn}{zone_name(state, zones[0], seat)} holds {holds}"
    if line.kind == "attack":
        return _attack(state, cards[0], line)
    if state.rules.battle.ends_plays and "attackers" in state.used:
        return "after an attack, only more attacks are left in the turn"
    if line.kind.startswith("use"):
        return _use(state, cards[0], line)
    if line.kind == "activate" and not state.stays[cards[0]].face_down:
        return "only a face-down card is activated; for an ability, write use"
    return _play(state, cards[0], line)


def _play(state: Position, card: Card, line: MoveLine) -> str | None:
    seat, definition = state.active, card.definition
    kind = definition.type
    if line.kind == "play face down" and not kind.face_down:
        return f"no {kind.name} can be played face down"
    if definition.summoned_only_by:
        return f"it can only be summoned by {' or '.join(sorted(definition.summoned_only_by))}"
    if line.kind != "activate":
        if has(state, card, "cannot be played"):
            return "an effect says that it cannot be played"
        if (toll := adjustment(state, card, "play toll")) > state.tracks[POINTS][seat]:
            return f"an effect makes it cost {toll} points"
        if not can_afford(state, card, seat):
            return _too_dear(state, price_of(state, card))
        if (
            kind.per_turn is not None
            and state.used.get(("plays", kind.kinds[-1]), 0) >= kind.per_turn
        ):
            return f"no {kind.kinds[-1]} is left to play this turn"
    if line.kind == "play face down":
        return None
    if definition.waits and not definition.kit.on_play:
        return "it waits for its trigger, and is then played with a choose: line"
    return None if can_take_effect(state, card, seat) else _NOT_READY


def _too_dear(state: Position, price: int) -> str:
    if state.rules.payment.block == "turn":
        return f"it needs turn {price}, and this is turn {state.turn}"
    there = state.engine.bank.funds(state, state.active)
    return f"it costs {price} {state.rules.payment.resource}, and there is {there} to pay with"


def _use(state: Position, card: Card, line: MoveLine) -> str | None:
    seat, abilities = state.active, kit(state, card).activated
    if len(abilities) <= (line.ability or 0):
        return "it has no such ability to use" if abilities else "it has no ability to use"
    ability = abilities[line.ability or 0]
    label = state.engine.labels[ability.label]
    if state.where[card][0] == DISCARD:
        if not ability.pile:
            return f"this ability does not work from the {state.zones[DISCARD].name}"
    elif card not in state.stays and not label.from_hand:
        return "this ability works on the field, not from the hand"
    if is_spent(state, card, ability, seat):
        return f"this ability works {'once' if label.limit == 'once' else 'once a turn'}, and has"
    if not is_ready(state, ability.ready, card, seat):
        return _NOT_READY
    if label.uses and state.used.get(("plays", label.uses)):
        return f"no {label.uses} is left to play this turn"
    if label.per_turn is not None and state.used.get(("uses", label.name)):
        return f'no "{label.name}" is left to use this turn'
    return None


def _attack(state: Position, card: Card, line: MoveLine) -> str | None:
    battle = state.rules.battle
    if battle.block == "none" or not card.definition.type.fights:
        return f"no {card.definition.type.name} can attack"
    if not (state.turns_taken or state.rules.turn.first_attacks):
        return "there is no attack on the first turn"
    if has(state, card, "cannot attack") or has(state, state.active, "cannot attack"):
        return "an effect says that it cannot attack"
    if ("attacks", state.where[card][2]) in state.used:
        return "it has attacked this turn"
    if not battle.on_arrival and state.stays[card].arrived == state.turn:
        return "it cannot attack in the turn of its arrival"
    if not state.engine.bank.can_pay(state, state.active, battle.attack_cost):
        return _too_dear(state, battle.attack_cost)
    if isinstance(line.target, Cards):
        if battle.block == "defend":
            return "attacks are aimed at players, who choose their defenders"
        theirs = [c for seat in state.rivals[state.active] for c in state.piles[FIELD][seat]]
        if not any(fits(state, each, line.target) for each in theirs):
            return f"no opponent has such a {line.target.name} on the field"
    elif line.target == state.active:
        return f"it is {whose(state.active)} turn, and seats keep their names all through a test"
    return None
