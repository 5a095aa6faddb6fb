"""Runs a match for a screen: lets the bots answer, and knows how far an undo goes back."""

from collections.abc import Sequence

from cardc.compiler.tools.playtest.bots import Situation, make_bot
from cardc.compiler.tools.playtest.table.menus import Menu
from cardc.compiler.tools.playtest.table.narration import Narrator
from cardc.compiler.tools.playtest.table.saving import HUMAN, SavedGame
from cardc.runtime.cards import CardPool
from cardc.runtime.choices import Answer
from cardc.runtime.match import Match
from cardc.runtime.records import Event


class Host:
    def __init__(self, pool: CardPool, game: SavedGame, narrator: Narrator) -> None:
        """Gives the game's answers again. Raises ValueError if they do not fit."""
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
        for answer in game.answers:
            self.answer(answer)

    @property
    def saved(self) -> SavedGame:
        return self._game._replace(answers=self.match.answers)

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
                self.match.answer(bot.answer(Situation(choice, *self.match.move_so_far())))
            else:
                menu = Menu(choice, self.match.view(choice.seat), self._narrator)
                self.match.answer(menu.only_answer or ())

    def answer(self, answer: Answer) -> None:
        if self.menu():
            self._decided.append(len(self.match.answers))
        self.match.answer(answer)

    def undo(self) -> bool:
        """Go back to the last decision that a person made, if there was one."""
        if not self._decided:
            return False
        self.match.undo(len(self.match.answers) - self._decided.pop())
        return True

    def open_log(self) -> Sequence[Event]:
        """The log with all that any player saw, for an onlooker."""
        logs = [self.match.view(seat).log for seat in range(len(self._game.players))]
        return [next((e for e in each if e.target), each[0]) for each in zip(*logs, strict=True)]
