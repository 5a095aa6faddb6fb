"""What the kernel knows of the contexts that it hands to abilities."""

from collections.abc import Callable
from typing import Any

from cardc.runtime.kernel.abilities import Effect
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.records import NO_EVENT, Event
from cardc.runtime.kernel.state import State
from cardc.runtime.kernel.terms import Seat


class Viewpoint:
    """Where an ability stands. What it can ask and do from there is added in `effects`."""

    def __init__(self, state: State, card: Card | None, you: Seat, event: Event = NO_EVENT) -> None:
        self._state = state
        self.card = card
        self.you = you
        self.event = event
        self._opponent: Seat | None = None
        #: The parts of the game that it has read.
        self._reads = 0

    def _carry_out(self, effect: Effect) -> bool:
        """False if it was a replacement, and its player turned it down."""
        raise NotImplementedError

    def _can(self, ready: Callable[[Any], bool]) -> bool:
        """Whether a test holds with any opponent standing for "your opponent"."""
        if ready(self):
            return True
        if self._opponent is not None:
            for other in self._state.rivals[self.you][1:]:
                self._opponent = other
                if ready(self):
                    return True
        return False
