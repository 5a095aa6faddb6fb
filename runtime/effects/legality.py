"""Whether a card can be paid for, played or used."""

from typing import Final

from cardc.runtime.effects.numbers import adjustment, is_proof, limit, number
from cardc.runtime.kernel.abilities import Activated, Reaction, Triggered
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.events import is_ready
from cardc.runtime.kernel.records import NO_EVENT, Event
from cardc.runtime.kernel.standing import has, noted, table, work_out
from cardc.runtime.kernel.state import State
from cardc.runtime.kernel.terms import FIELD, POINTS, Seat

#: Among a turn's `used`, once any allowance of plays has been drawn on.
PLAYED: Final = "played"


def price_of(state: State, card: Card) -> int:
    printed = card.definition.stats.get(state.engine.bank.stat, 0)
    return number(state, card, "price", printed + card.definition.price)


def can_afford(state: State, card: Card, seat: Seat) -> bool:
    """Whether a card may leave the hand at all, and its price can be paid."""
    if "cannot be played" in noted(state) and has(state, card, "cannot be played"):
        return False
    if card.type.stays and not may_summon(state, seat, card):
        return False
    if adjustment(state, card, "play toll") > state.tracks[POINTS][seat]:
        return False
    bank = state.engine.bank
    return not bank.charges or bank.can_pay(state, seat, price_of(state, card))


def can_take_effect(
    state: State, card: Card, seat: Seat, trigger: Reaction | None = None, event: Event = NO_EVENT
) -> bool:
    """Whether what a card's text asks for, when it is played, is there."""
    if card in state.stays and ("cannot turn up", seat) in table(state):
        return False
    for cost in card.kit.play_costs:
        if not is_ready(state, cost.ready, card, seat, event):
            return False
    if trigger is not None:
        return is_ready(state, trigger.ready, card, seat, event)
    if card.type.resolves_on_play:
        for effect in card.kit.on_play:
            if effect.is_conditional and not is_ready(state, effect.ready, card, seat, event):
                return False
    return True


def only_waits(card: Card) -> bool:
    return card.definition.waits and not card.kit.on_play


def awaiting(state: State, card: Card, seat: Seat, event: Event) -> Triggered | None:
    """The trigger with which a card waits for this event, if it does."""
    for ability in card.kit.triggers.get(event.name, ()) if card.definition.waits else ():
        if not (ability.anywhere or ability.pile) and ability.matches(
            state.engine.query(state, card, seat, event)
        ):
            return ability
    return None


def can_use(state: State, card: Card, ability: Activated, seat: Seat) -> bool:
    """Whether nothing but its own limit stands in the way of an ability."""
    topics = (state.ledger or work_out(state)).topics
    if "cannot use effects" in topics and (
        has(state, seat, "cannot use effects") or has(state, card, "cannot use effects")
    ):
        return False
    label = state.engine.labels[ability.label]
    if label.per_turn is not None or "uses" in topics:
        most = limit(state, seat, "uses", label.per_turn, label.name)
        if state.used.get(("uses", label.name), 0) >= most:
            return False
    if label.uses and not has_allowance(state, seat, label.uses):
        return False
    return not ability.is_conditional or is_ready(state, ability.ready, card, seat)


def has_allowance(state: State, seat: Seat, type_name: str) -> bool:
    """Whether a player may play another card of a type. "1 more" of a subtype is for it alone."""
    kind = state.engine.types[type_name]
    used, allowance = state.used, kind.kinds[-1]
    played = used.get(("plays", allowance), 0)
    if "plays" not in (state.ledger or work_out(state)).topics:
        return kind.per_turn is None or played < kind.per_turn
    if limit(state, seat, "plays", None) <= used.get("plays", 0):
        return False
    spare = limit(state, seat, "plays", kind.per_turn, allowance) - played
    for other in state.engine.types.values():
        if other.name != allowance and allowance in other.kinds:
            extra = limit(state, seat, "plays", 0, other.name)
            played = used.get(("plays", other.name), 0)
            spare += extra if other.name in kind.kinds else min(extra, played)
    return spare > 0


def tally(state: State, what: str, kinds: tuple[str, ...]) -> None:
    if what == "plays":
        state.used[PLAYED] = 1
    for kind in kinds:
        state.used[what, kind] = state.used.get((what, kind), 0) + 1


def may_summon(state: State, seat: Seat, card: Card) -> bool:
    """A ban on summoning covers playing, effects and tokens alike."""
    return not is_proof(state, seat, "cannot summon", card)


def room(state: State, seat: Seat) -> int:
    """How many more cards a player's field can hold."""
    most = limit(state, seat, "field limit", state.engine.field_limit)
    if FIELD in state.engine.slotted:
        most = min(most, state.zones[FIELD].slots)
    count = len(state.piles[FIELD][seat])
    return most - count if most > count else 0
