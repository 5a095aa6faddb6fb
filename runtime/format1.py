"""Format 1 of `effects.py` calls the verbs of two blocks as methods of its context.

Later formats import them as functions.
"""

from cardc.runtime.effects.context import Context as Verbs
from cardc.runtime.effects.reading import Cards, Seats
from cardc.runtime.kernel.cards import Card


class Context(Verbs):
    def combine(self, cards: Cards) -> list[Card]:
        from cardc.runtime.blocks import combining

        return combining.combine(self, cards)

    def mend_shield(self, seats: Seats) -> int:
        from cardc.runtime.blocks import shields

        return shields.mend_shield(self, seats)
