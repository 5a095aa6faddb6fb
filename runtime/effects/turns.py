"""Changing the order of play, and ending the game."""

from cardc.runtime.effects.piles import Piles
from cardc.runtime.effects.query import Query
from cardc.runtime.effects.reading import Seats, listed
from cardc.runtime.kernel.cards import names
from cardc.runtime.kernel.events import emit, resolve, signal
from cardc.runtime.kernel.records import Event, Result
from cardc.runtime.kernel.secrets import note
from cardc.runtime.kernel.state import MOMENT, Waiting
from cardc.runtime.kernel.terms import PHASE_IS_OVER, TURN_IS_OVER, Seat


class Turns(Piles):
    def skip_turn(self, seats: Seats) -> int:
        for seat in listed(seats):
            self._state.skips[seat] += 1
        return 1

    def extra_turn(self, seats: Seats) -> int:
        self._state.extra_turns += listed(seats)
        return 1

    def give_turn(self, seat: Seat) -> int:
        """Say who goes next or, during set-up, who goes first."""
        self._state.next_seat = seat
        return 1

    def reverse(self) -> int:
        state = self._state
        state.seat_players(state.alive, -state.direction)
        note(state, Event("reverse", self.you, self.card, amount=state.direction))
        return 1

    def end_phase(self) -> int:
        """The phase ends once the present move is over."""
        self._state.used[PHASE_IS_OVER] = 1
        return 1

    def go_to(self, phase: str) -> int:
        self._state.next_phase = [each.name for each in self._state.engine.phases].index(phase)
        return self.end_phase()

    def end_turn(self) -> int:
        """After the present move there are no more this turn. Its other steps still happen."""
        self._state.used[TURN_IS_OVER] = 1
        return 1

    def end_round(self) -> int:
        """This turn is the round's last."""
        self._state.yet_to_go = [self._state.active]
        return 1

    def win(self, seats: Seats) -> int:
        winners = self._living(seats)
        if len(winners) > 1:
            self._state.end(Result("draw", None, "card", names(self.this)))
        if winners:
            self._state.end(Result("win", winners[0], "card", names(self.this)))
        return 0

    def lose(self, seats: Seats) -> int:
        is_rule = self.card is None and self._state.engine.has_rulebook
        how = Result("win", None, "card", names(self.this))
        for seat in self._living(seats):
            if signal(self._state, "lose", Event("lose game", self.you, self.card, None, seat)):
                continue
            self._state.losing[seat] = self._ending([], "") if is_rule else how
        return self._done(1)

    def destroy_players(self, seats: Seats) -> int:
        """They fall once this effect is over and they have had the chance to answer."""
        victims = self.destroyable(self._living(seats))
        for seat in victims:
            self._state.doomed.setdefault(seat, (self.you, self.card))
        self._state.touch(MOMENT)
        return len(victims)

    def finish(self, winners: Seats, text: str = "") -> int:
        """End the game. Several winners share the win, and with none everyone has lost."""
        result = self._ending(sorted(set(listed(winners))), text)
        self._state.end(result if result.winners else result._replace(outcome="loss"))

    def _ending(self, winners: list[Seat], text: str) -> Result:
        text = text or " ".join((type(self._effect).__doc__ or "").split())
        result = Result("win", None, "ending", names(self.this))._replace(text=text)
        if len(winners) == 1:
            return result._replace(winner=winners[0])
        return result._replace(sharers=tuple(winners))

    def end_game(self, text: str = "") -> int:
        """Let every card hear that the game ends, wherever it is. Then the best ranked win."""
        state, event = self._state, Event("game end", self.you)
        if "game end" in state.underway:
            return 0
        state.underway["game end"], state.queue = event, []
        emit(state, [event])
        for card in self.owned(state.alive):
            if card not in state.stays:
                seat = state.owner(card)
                for ability in card.kit.triggers.get("game end", ()):
                    if not ability.pile and ability.matches(Query(state, card, seat, event)):
                        state.queue.append(Waiting(ability, card, seat, event, state.clock))
        # No other ending may cut in.
        state.held += 1
        while state.queue:
            resolve(state, state.queue.pop(0))
        ranking = state.engine.ranking
        if ranking is None:
            state.end(self._ending([], text)._replace(outcome="draw"))
        return self.finish(self.best(state.alive, lambda s: ranking(self.as_player(s))), text)
