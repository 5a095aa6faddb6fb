"""Which moves the active player may make, and making one."""

from cardc.runtime import flow, piles, turns
from cardc.runtime.abilities import Activated
from cardc.runtime.blocks import battles
from cardc.runtime.cards import Card
from cardc.runtime.choices import Move
from cardc.runtime.context import run
from cardc.runtime.events import emit
from cardc.runtime.query import has, is_ready, kit, limit, noted, table
from cardc.runtime.records import Event
from cardc.runtime.rules import FIELD, HAND, RESOLVING, CardType, Seat
from cardc.runtime.state import State

END_TURN = Move("end turn")


def legal_moves(state: State) -> list[Move]:
    seat = state.active
    moves: list[Move] = []
    if "is over" in state.used:
        return [END_TURN]
    if not (state.rules.battle.ends_plays and "attackers" in state.used):
        _add_from_hand(state, seat, moves)
        _add_from_field(state, seat, moves)
    moves += battles.attacks(state)
    if not ("must attack" in noted(state) and any(is_forced(state, move) for move in moves)):
        moves.append(END_TURN)
    return moves


def is_forced(state: State, move: Move) -> bool:
    """Whether it is an attack by a card that must attack, and has not yet."""
    return (
        move.kind == "attack"
        and move.card is not None
        and has(state, move.card, "must attack")
        and ("attacks", state.where[move.card][2]) not in state.used
    )


def _add_from_hand(state: State, seat: Seat, moves: list[Move]) -> None:
    rules = state.rules
    names = noted(state)
    plain = "field limit" not in names and rules.turn.field_limit is None
    is_free = rules.payment.block == "none" and names.isdisjoint(("cannot be played", "play toll"))
    has_room = plain or piles.room(state, seat) > 0
    allowed: dict[str, bool] = {"": False}
    for card in state.piles[HAND][seat]:
        definition = card.definition
        kind, abilities = definition.type, definition.kit
        if kind.name not in allowed:
            allowed[kind.name] = _has_allowance(state, seat, kind)
        if (
            (allowed[kind.name] or (abilities.own_rules and _is_free(state, card)))
            and not definition.summoned_only_by
            and ((is_free and not abilities.own_rules) or flow.can_afford(state, card, seat))
        ):
            if kind.stays:
                if has_room and (
                    not abilities.play_costs or flow.can_take_effect(state, card, seat)
                ):
                    moves.append(Move("play", card))
            else:
                if _can_resolve_now(state, card, seat):
                    moves.append(Move("play", card))
                if kind.face_down and has_room:
                    moves.append(Move("play face down", card))
        for index, ability in enumerate(abilities.activated) if abilities.activated else ():
            if state.labels[ability.label].from_hand and _can_use(state, card, ability, seat):
                moves.append(Move("use from hand", card, None, index))


def _add_from_field(state: State, seat: Seat, moves: list[Move]) -> None:
    for card in state.piles[FIELD][seat]:
        if state.stays[card].face_down:
            if _can_resolve_now(state, card, seat):
                moves.append(Move("activate", card))
            continue
        for index, ability in enumerate(kit(state, card).activated):
            if not flow.is_spent(state, card, ability, seat) and _can_use(
                state, card, ability, seat
            ):
                moves.append(Move("use", card, None, index))


def _is_free(state: State, card: Card) -> bool:
    return bool(card.definition.kit.own_rules) and has(state, card, "is a free play")


def _can_resolve_now(state: State, card: Card, seat: Seat) -> bool:
    only_waits = card.definition.waits and not card.definition.kit.on_play
    return not only_waits and flow.can_take_effect(state, card, seat)


def _has_allowance(state: State, seat: Seat, kind: CardType) -> bool:
    """Whether a player may play another card of a type. "1 more" of a subtype is for it alone."""
    used, allowance = state.used, kind.kinds[-1]
    if "plays" not in noted(state):
        return kind.per_turn is None or used.get(("plays", allowance), 0) < kind.per_turn
    if limit(state, seat, "plays", None) <= used.get("plays", 0):
        return False
    spare = limit(state, seat, "plays", kind.per_turn, allowance) - used.get(
        ("plays", allowance), 0
    )
    for other in state.rules.types:
        if other.name != allowance and allowance in other.kinds:
            extra = limit(state, seat, "plays", 0, other.name)
            played = used.get(("plays", other.name), 0)
            spare += extra if other.name in kind.kinds else min(extra, played)
    return spare > 0


def _can_use(state: State, card: Card, ability: Activated, seat: Seat) -> bool:
    label, rules = state.labels[ability.label], table(state)
    if rules and (("cannot use effects", seat) in rules or ("cannot use effects", card) in rules):
        return False
    if label.per_turn is not None or "uses" in state.noted:
        most = limit(state, seat, "uses", label.per_turn, label.name)
        if state.used.get(("uses", label.name), 0) >= most:
            return False
    if label.uses and not _has_allowance(state, seat, _type_named(state, label.uses)):
        return False
    return is_ready(state, ability.ready, card, seat)


def _type_named(state: State, name: str) -> CardType:
    return next(kind for kind in state.rules.types if kind.name == name)


def _count(state: State, what: str, kinds: tuple[str, ...]) -> None:
    for kind in kinds:
        state.used[what, kind] = state.used.get((what, kind), 0) + 1


def make(state: State, move: Move) -> None:
    """Make a legal move, and run the game on to the next one."""
    seat, card = state.active, move.card
    if card is None:
        turns.end_turn(state)
        return
    if move.kind == "attack" and move.target is not None:
        battles.attack(state, card, move.target)
    elif move.kind == "activate":
        flow.play(state, card, seat)
    elif move.kind in ("play", "play face down"):
        if not _is_free(state, card):
            _count(state, "plays", card.kinds)
            state.used["plays"] = state.used.get("plays", 0) + 1
        (flow.play if move.kind == "play" else flow.play_face_down)(state, card, seat)
    else:
        _use(state, card, kit(state, card).activated[move.ability], seat)
    flow.resolve_triggers(state)
    if seat not in state.alive or "is over" in state.used:
        turns.end_turn(state)


def _use(state: State, card: Card, ability: Activated, seat: Seat) -> None:
    label = state.labels[ability.label]
    _count(state, "uses", (label.name,))
    if label.uses:
        _count(state, "plays", _type_named(state, label.uses).kinds)
    from_hand = card not in state.stays
    if from_hand:
        state.move(card, RESOLVING, seat)
    else:
        flow.spend(state, card, ability, seat)
    state.note(Event("use", seat, card, amount=from_hand, detail=label.name))
    run(state, ability, card, seat)
    if from_hand and flow.put_away(state, card):
        emit(state, [Event("discard", seat, target=card, amount=1)])
