"""Destroyed players may answer before they fall, and so may their victims in turn."""

from cardc.runtime.effects.context import Context
from cardc.runtime.effects.playing import play
from cardc.runtime.effects.waiting import ask_for_answer, waiting_for
from cardc.runtime.kernel.abilities import Reaction
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.engine import Engine
from cardc.runtime.kernel.records import Event
from cardc.runtime.kernel.standing import has
from cardc.runtime.kernel.state import MOMENT, State
from cardc.runtime.kernel.terms import HAND, Seat
from cardc.runtime.pool import CardPool
from cardc.runtime.rules import Rules


def install(engine: Engine, pool: CardPool, rules: Rules) -> None:
    engine.listen("doom", _take_answers)
    engine.listen("played", _save)
    engine.listen("lose", _destroy_instead)


def _destroy_instead(state: State, event: Event) -> bool:
    """A card of the answering type can be answered, however it says that another player loses."""
    card, seat, victim = event.card, event.seat or 0, event.victim or 0
    if card is None or not card.type.answers_destruction or victim == seat:
        return False
    Context(state, card, seat).destroy_players(victim)
    return True


def _take_answers(state: State, _: Event) -> None:
    finished: set[Seat] = set()
    while victims := [seat for seat in state.doomed if seat not in finished]:
        seat = victims[0]
        fitting: dict[Card, Reaction | None] = {
            card: None
            for card in state.piles[HAND][seat]
            if card.type.answers_destruction and not card.definition.waits
        }
        destroyer, cause = state.doomed[seat]
        event = Event("destroy player", destroyer, cause, victim=seat)
        fitting.update(waiting_for(state, seat, event))
        answer = ask_for_answer(state, seat, event, fitting)
        if answer:
            play(state, answer, seat, fitting[answer], event)
        else:
            finished.add(seat)


def _save(state: State, event: Event) -> None:
    if event.seat in state.doomed and event.target and has(state, event.target, "saves its player"):
        del state.doomed[event.seat]
        state.touch(MOMENT)
