"""Runs a match for a screen: lets the bots answer, and knows how far an undo goes back."""

from collections.abc import Sequence

from cardc.compiler.diagnostics.hints import counted
from cardc.compiler.tools.playtest.bots import Situation, make_bot
from cardc.compiler.tools.playtest.table.menus import Menu
from cardc.compiler.tools.playtest.table.narration import Narrator
from cardc.compiler.tools.playtest.table.picks import outcome_of, picks_of, same_answer
from cardc.compiler.tools.playtest.table.saving import HUMAN, SavedGame
from cardc.runtime.kernel.choices import Answer
from cardc.runtime.kernel.records import Event
from cardc.runtime.match import Match
from cardc.runtime.pool import CardPool

_CAUSE = "The cards or the rules have been changed or corrected since it was saved."


class Host:
    def __init__(self, pool: CardPool, game: SavedGame, narrator: Narrator) -> None:
        """Gives the game's answers again, as far as they hold.

        Raises ValueError if the game cannot even be dealt.
        """
        self._game = game
        self._narrator = narrator
        self.match = Match(game.seating.deal(pool, game.seed))
        self._bots = {
            seat: make_bot(player, game.seed, seat)
            for seat, player in enumerate(game.players)
            if player != HUMAN
        }
        #: How many answers there were before each one that a person decided.
        self._decided: list[int] = []
        self._picks: list[list[str]] = []
        #: Why the game no longer goes as it was saved, if it does not.
        self.stopped = self._give_again()
        self._held = self._picks[:]

    def _give_again(self) -> str | None:
        game, match = self._game, self.match
        for at, answer in enumerate(game.answers):
            choice, picks = match.choice, game.picks[at] if game.picks else None
            again = same_answer(choice, answer, picks) if choice else None
            if again is None:
                why = "the game now ends there"
                if choice:
                    then = f" ({', '.join(picks)})" if picks else ""
                    why = f"the next answer{then} does not fit the choice that now comes"
                answers = counted(len(game.answers), "answer")
                return f"This game stops after {at:,} of its {answers}: {why}. {_CAUSE}"
            self.answer(again)
        if game.outcome and game.outcome != outcome_of(match.result):
            return f"This game no longer ends as it did ({game.outcome}). {_CAUSE}"
        return None

    @property
    def saved(self) -> SavedGame:
        """A game that has stopped keeps its whole record, until it is played on."""
        if self.stopped and self._picks == self._held:
            return self._game
        result = self.match.result
        log = [entry.sentence for entry in self._narrator.tell(self._known_log())]
        return self._game._replace(
            answers=self.match.answers[:],
            picks=self._picks[:],
            log=log + ([self._narrator.result(result)] if result else []),
            outcome=outcome_of(result),
        )

    def _known_log(self) -> Sequence[Event]:
        """What all of the people at the table may know."""
        people = [seat for seat in range(len(self._game.players)) if seat not in self._bots]
        if self.match.result or not people:
            return self.open_log()
        logs = [self.match.view(seat).log for seat in people]
        return [
            each[0]._replace(
                card=each[0].card if all(event.card for event in each) else None,
                target=each[0].target if all(event.target for event in each) else None,
            )
            for each in zip(*logs, strict=True)
        ]

    def menu(self) -> Menu | None:
        """What a person must decide now, if anything."""
        choice = self.match.choice
        if choice is None or choice.seat in self._bots:
            return None
        menu = Menu(choice, self.match.view(choice.seat), self._narrator)
        return menu if menu.only_answer is None else None

    def advance(self) -> None:
        """Give one answer that no person is needed for."""
        if choice := self.match.choice:
            if bot := self._bots.get(choice.seat):
                self._give(bot.answer(Situation(choice, *self.match.move_so_far())))
            else:
                menu = Menu(choice, self.match.view(choice.seat), self._narrator)
                self._give(menu.only_answer or ())

    def answer(self, answer: Answer) -> None:
        is_decision = self.menu() is not None
        self._give(answer)
        if is_decision:
            self._decided.append(len(self.match.answers) - 1)

    def _give(self, answer: Answer) -> None:
        choice = self.match.choice
        self.match.answer(answer)
        if choice:
            self._picks.append(picks_of(choice, answer))

    def undo(self) -> bool:
        """Go back to the last decision that a person made, if there was one."""
        if not self._decided:
            return False
        self.match.undo(len(self.match.answers) - self._decided.pop())
        del self._picks[len(self.match.answers) :]
        return True

    def open_log(self) -> Sequence[Event]:
        """The log with all that any player saw, for an onlooker."""
        logs = [self.match.view(seat).log for seat in range(len(self._game.players))]
        return [next((e for e in each if e.target), each[0]) for each in zip(*logs, strict=True)]
