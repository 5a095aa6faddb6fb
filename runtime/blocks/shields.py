"""A pile of cards takes a player's damage in place of points. With none left, the player loses."""

from cardc.runtime.effects.context import Context
from cardc.runtime.effects.numbers import number
from cardc.runtime.effects.reading import Seats, listed
from cardc.runtime.kernel.engine import Engine
from cardc.runtime.kernel.events import emit, signal
from cardc.runtime.kernel.records import Event, Result
from cardc.runtime.kernel.secrets import note
from cardc.runtime.kernel.state import State
from cardc.runtime.kernel.terms import DISCARD, Track
from cardc.runtime.pool import CardPool
from cardc.runtime.rules import Rules


def install(engine: Engine, pool: CardPool, rules: Rules) -> None:
    shields = _Shields(rules.battle.shields or "", rules.battle.shield_strength)
    engine.add_tracks([Track(shields.damage, "shield damage")])
    engine.listen("absorb", shields.absorb)
    engine.listen("moved", shields.notice_loss)
    engine.listen("mend", shields.mend)
    engine.endings.append(shields.find_losers)
    engine.watches_piles = True


def mend_shield(ctx: Context, seats: Seats) -> int:
    """Take the damage off these players' turned shields."""
    return sum([signal(ctx._state, "mend", Event("heal", victim=seat)) for seat in listed(seats)])


class _Shields:
    def __init__(self, zone: str, strength: int) -> None:
        self.zone = zone
        self.strength = strength
        #: The track of the damage on each player's turned shield.
        self.damage = f"{zone} damage"

    def absorb(self, state: State, event: Event) -> bool:
        seat = event.victim or 0
        strength = max(1, number(state, seat, "shield strength", self.strength))
        broken, left = divmod(state.tracks[self.damage][seat] + event.amount, strength)
        state.set_track(self.damage, seat, left)
        for card in state.piles[self.zone][seat][::-1][:broken]:
            state.move(card, DISCARD, state.owner(card))
            note(state, Event("move", seat, target=card, victim=seat, detail=DISCARD))
            emit(state, [event._replace(name="lose shield", amount=1)])
        return True

    def notice_loss(self, state: State, event: Event) -> None:
        if (event.word, event.detail) == (self.zone, DISCARD):
            self.mend(state, event)
            emit(state, [Event("lose shield", event.seat, event.card, None, event.victim, 1)])

    def mend(self, state: State, event: Event) -> bool:
        seat = event.victim or 0
        was_damaged = state.tracks[self.damage][seat] > 0
        state.set_track(self.damage, seat, 0)
        return was_damaged

    def find_losers(self, state: State) -> None:
        for seat in state.alive:
            if not state.piles[self.zone][seat]:
                state.losing.setdefault(seat, Result("win", None, "shields"))
