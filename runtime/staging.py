"""Arranging a game by hand, for tests. Nothing here sets off a trigger."""

from collections.abc import Iterable, Mapping

from cardc.runtime.assembly import empty_table
from cardc.runtime.game import Game
from cardc.runtime.kernel import loop
from cardc.runtime.kernel.cards import Card, Definition
from cardc.runtime.kernel.choices import Chooser
from cardc.runtime.kernel.events import signal
from cardc.runtime.kernel.records import Change, Mark, Subject
from cardc.runtime.kernel.standing import NAMED
from cardc.runtime.kernel.state import EVERYTHING, GameOver
from cardc.runtime.kernel.terms import FIELD, MOST_WORK, VANISHED, Seat
from cardc.runtime.pool import CardPool
from cardc.runtime.rules import FUNDS, POOL_SIZE


class Stage:
    def __init__(self, game: Game) -> None:
        """Over a game that has begun, between two of its moves."""
        self.game = game
        self._state = game.state

    @classmethod
    def empty(cls, pool: CardPool, format: str, players: int, seed: int, turn: int) -> "Stage":
        """A table with no cards, in the first seat's turn, at the first phase that has moves."""
        rules = pool.formats[format]
        state = empty_table(pool, rules, players, seed)
        state.turn, state.turns_taken, state.first = turn, max(0, turn - rules.turn.first), 0
        # The turns that are left out do not bring the turn cap nearer.
        state.cap += state.turns_taken
        state.round, state.yet_to_go = state.turns_taken // players + 1, list(state.seats)
        signal(state, "skip ahead")
        stage, phases = cls(Game._of(state)), state.engine.phases
        stage.set_phase(next((phase for phase in phases if phase.providers), phases[0]).name)
        return stage

    def clear(self, zone: str, seat: Seat) -> None:
        for card in self._state.piles[zone][seat][::-1]:
            for part in (*self._state.stays[card].parts, card) if zone == FIELD else (card,):
                self._state.move(part, VANISHED, seat)

    def place(
        self,
        definition: Definition,
        zone: str,
        seat: Seat,
        *,
        face_down: bool = False,
        stats: Iterable[tuple[str, int]] = (),
        counters: Mapping[str, int] | None = None,
        states: Iterable[str] = (),
        slot: int = 0,
    ) -> Card:
        """Add a card, on top of its pile. On the field it has been there since before this turn."""
        state = self._state
        card = state.add(definition, zone, seat)
        if slot:
            state.slots[card] = slot
            state.piles[zone][seat].sort(key=state.slots.__getitem__)
        if stay := state.stays.get(card):
            stay.arrived, stay.face_down, stay.counters = state.turn - 1, face_down, counters or {}
            for stat, value in stats:
                lost = definition.stats.get(stat, 0) - value
                is_damage = stat == state.engine.health and lost > 0
                state.change(
                    card, Change(stat, lost, "damage") if is_damage else Change(stat, value, "set")
                )
        for name in states:
            self.set_state(card, name)
        state.ledger = None
        return card

    def turn_over(self, card: Card, face_down: bool) -> None:
        self._state.edit(card).face_down = face_down
        self._state.ledger = None

    def recast(self, pool: CardPool, format: str) -> None:
        """Go on with new versions of the cards. Copies of the game share them, and are spoilt."""
        state = self._state
        state.engine = empty_table(pool, pool.formats[format], len(state.seats), 0).engine
        for card in state.where:
            new = pool.cards.get(card.name, card.definition)
            # One that is as it was keeps its abilities, and so which of them have been used.
            if _printed(new) != _printed(card.definition):
                card.definition, card.kit = new, new.kit
                state.ways.pop(card, None)
                card.type, card.kinds = new.type, new.type.kinds
                if card in state.stays:
                    stay = state.edit(card)
                    changes, stay.changes, stay.stats = stay.changes, (), new.stats
                    for change in changes:
                        if change.stat in new.stats or change.how == "set":
                            state.change(card, change)
        state.ledger = state.ears = None
        state.touch(EVERYTHING)

    def set_state(self, subject: Subject, name: str) -> None:
        self.link(subject, name, True)

    def link(self, subject: Subject, name: str, other: Card | bool) -> None:
        self._state.marks.append(Mark(NAMED + name, subject, other, None))
        self._state.ledger = None

    def set_track(self, key: str, seat: Seat, value: int, place: int = 0) -> None:
        state = self._state
        state.set_track(key, state.engine.tracks[key].index_of(seat, place), value)
        if key == FUNDS:
            state.set_track(POOL_SIZE, seat, min(value, state.rules.payment.most))

    def set_round(self, number: int) -> None:
        self._state.round = number
        self._state.touch(EVERYTHING)

    def set_direction(self, direction: int) -> None:
        self._state.seat_players(self._state.alive, direction)

    def set_phase(self, name: str) -> None:
        """Go to a phase's moves, leaving out its opening steps."""
        state = self._state
        loop.enter(state, [phase.name for phase in state.engine.phases].index(name))
        state.touch(EVERYTHING)
        state.movers = state.engine.phases[state.phase].movers(state) or [state.active]

    def run_phase(self, name: str, chooser: Chooser) -> None:
        """Run a phase's opening and closing steps, and come back to where the game was."""
        state, before = self._state, self._state.phase_name
        state.chooser, state.most_work = chooser, state.work + MOST_WORK
        try:
            self.set_phase(name)
            phase = state.engine.phases[state.phase]
            phase.enter(state)
            if state.in_phase:
                phase.leave(state)
            self.set_phase(before)
        except GameOver:
            loop.clear_table(state)
        finally:
            state.end_move()


def _printed(card: Definition) -> object:
    return card.type, card.stats, card.tags, card.text, card.manual
