"""How long a bot may think. It is counted in work, and not in time, so that games repeat."""

from cardc.runtime import Choice, Game
from cardc.runtime.kernel.choices import Answer, Chooser, Move
from cardc.runtime.kernel.state import TooMuchWork

#: In the runtime's units: the most for one decision, what each decision adds to the savings, and
#: the most that can be saved. A usual decision takes a few hundred.
_FOR_A_DECISION = 10_000
_INCOME = 1_500
_MOST_SAVED = 100_000
_FOR_AN_OPTION = 3


class Budget:
    def __init__(self) -> None:
        self._saved = _MOST_SAVED
        self._allowed = 0
        #: Of the present decision's share.
        self.left = 0

    def allow(self, choice: Choice) -> bool:
        """Begin a decision. False if the table is too crowded to think about for now."""
        self._saved = min(self._saved - (self._allowed - self.left) + _INCOME, _MOST_SAVED)
        self._allowed = self.left = _FOR_A_DECISION if self._saved > 0 else 0
        self.left -= len(choice.options)
        return self.left > 0

    def make(self, game: Game, move: Move | None, chooser: Chooser) -> None:
        """Make a move in an imagined game. Raises TooMuchWork."""

        def choose(choice: Choice) -> Answer:
            self.left -= _FOR_AN_OPTION * len(choice.options)
            if self.left < 0:
                raise TooMuchWork
            return tuple(chooser(choice))

        if self.left <= 0:
            raise TooMuchWork
        before = game.state.work
        try:
            game.make(move, choose, self.left)
        finally:
            self.left -= game.state.work - before + _FOR_AN_OPTION * len(game.state.stays)
