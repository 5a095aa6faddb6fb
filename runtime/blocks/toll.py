"""Damage that destroys a card also costs its controller the health that it took."""

from cardc.runtime.effects.numbers import is_proof
from cardc.runtime.effects.tracks import lose_points
from cardc.runtime.kernel.engine import Engine
from cardc.runtime.kernel.records import Blame, Event
from cardc.runtime.kernel.state import State
from cardc.runtime.pool import CardPool
from cardc.runtime.rules import Rules


def install(engine: Engine, pool: CardPool, rules: Rules) -> None:
    engine.listen("wound", _excuse)
    engine.listen("fatal blow", _charge)


def _excuse(state: State, event: Event) -> None:
    card = event.target
    if card and is_proof(state, card, "costs no points", event.card):
        state.blame[card] = state.blame[card]._replace(taken=0)


def _charge(state: State, event: Event) -> None:
    if event.victim is not None:
        lose_points(state, event.victim, event.amount, Blame(event.seat, event.card, event.battle))
