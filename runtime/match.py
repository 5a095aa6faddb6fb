"""A game that waits for each answer, for screens, undo and saving."""

from collections.abc import Sequence
from functools import partial

from cardc.runtime.game import Game
from cardc.runtime.kernel.choices import Answer, Choice, IllegalAnswerError
from cardc.runtime.kernel.records import Result
from cardc.runtime.rules import Seat
from cardc.runtime.view import View


class _Unanswered(Exception):
    def __init__(self, choice: Choice) -> None:
        self.choice = choice


class Match:
    """Effects cannot pause, so a pending choice is the move's start and its answers, replayed."""

    def __init__(self, game: Game) -> None:
        #: Every answer so far. With the game that it began from, they are the whole match.
        self.answers: list[Answer] = []
        #: What must be answered next, as its player may know it. None once the game is over.
        self.choice: Choice | None = None
        self._starts = [(game.copy(), 0)]
        self._now = game
        self._run()

    @property
    def result(self) -> Result | None:
        return self._now.result

    def view(self, seat: Seat) -> View:
        return self._now.view(seat)

    def move_so_far(self) -> tuple[Game, list[Answer]]:
        """The game when the present move began, and the answers since."""
        start, count = self._starts[-1]
        return start.copy(), self.answers[count:]

    def answer(self, answer: Sequence[int]) -> None:
        if self.choice is None or not self.choice.allows(answer):
            raise IllegalAnswerError(f"{tuple(answer)} does not answer the pending choice.")
        self.answers.append(tuple(answer))
        self._run()

    def undo(self, count: int = 1) -> None:
        """Take back the last `count` answers."""
        del self.answers[max(0, len(self.answers) - count) :]
        while self._starts[-1][1] > len(self.answers):
            self._starts.pop()
        self._run()

    def _run(self) -> None:
        self.choice = None
        while True:
            self._now, given = self.move_so_far()
            if self._now.result:
                return
            try:
                self._now.step(partial(_next, given))
            except _Unanswered as pending:
                self.choice = pending.choice.masked()
                return
            self._starts.append((self._now, len(self.answers) - len(given)))


def _next(given: list[Answer], choice: Choice) -> Answer:
    if not given:
        raise _Unanswered(choice)
    return given.pop(0)
