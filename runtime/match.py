"""A game that waits for each answer, for screens, undo and saving."""

from collections.abc import Callable, Sequence
from functools import partial

from cardc.runtime.game import Game
from cardc.runtime.kernel.choices import Answer, Choice, Chooser, IllegalAnswerError
from cardc.runtime.kernel.records import Event, Result
from cardc.runtime.rules import Seat
from cardc.runtime.view import View

Step = Callable[[Game, Chooser], None]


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
        #: The game before each step, how many answers there were then, and what makes the step.
        self._starts: list[tuple[Game, int, Step]] = [(game.copy(), 0, Game.step)]
        self._now = game
        self._run()

    @property
    def result(self) -> Result | None:
        return self._now.result

    @property
    def is_between_moves(self) -> bool:
        return self.choice is not None and self.choice.kind == "move"

    @property
    def is_intervening(self) -> bool:
        """Whether the pending choice comes from an intervention, and not from a move."""
        return self._starts[-1][2] is not Game.step

    @property
    def log(self) -> Sequence[Event]:
        """With nothing hidden."""
        return self._now.log

    def view(self, seat: Seat) -> View:
        return self._now.view(seat)

    def move_so_far(self) -> tuple[Game, list[Answer]]:
        """The game when the present move began, and the answers since."""
        start, count, _ = self._starts[-1]
        return start.copy(), self.answers[count:]

    def answer(self, answer: Sequence[int]) -> None:
        if self.choice is None or not self.choice.allows(answer):
            raise IllegalAnswerError(f"{tuple(answer)} does not answer the pending choice.")
        self.answers.append(tuple(map(int, answer)))
        self._run()

    def intervene(self, change: Step) -> None:
        """Change the game between two moves. If `change` raises, the match stays as it was."""
        if not self.is_between_moves:
            raise ValueError("A move is under way, or the game is over.")
        self._starts.append((*self._starts[-1][:2], change))
        try:
            self._run()
        except Exception:
            self._starts.pop()
            self._run()
            raise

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
                self._starts[-1][2](self._now, partial(_next, given))
            except _Unanswered as pending:
                self.choice = pending.choice.masked()
                return
            self._starts.append((self._now, len(self.answers) - len(given), Game.step))


def _next(given: list[Answer], choice: Choice) -> Answer:
    if not given:
        raise _Unanswered(choice)
    return given.pop(0)
