"""Leaves some of a bot's purchases to chance, so that what buying a card is worth can be measured.

A bot buys dear cards when it is rich, and it is rich when it is winning. Only a purchase that
was drawn by lot says what the card itself does.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import cast

from cardc.compiler.tools.playtest.bots.situation import Bot, Situation
from cardc.runtime import Definition, Move
from cardc.runtime.kernel.choices import Answer

_SHARE_BY_LOT = 0.5
_CARDS_IN_A_LOT = 3


class Shopper:
    def __init__(self, bot: Bot, rng: Random) -> None:
        self._bot = bot
        self._rng = rng
        self.looks_ahead = bot.looks_ahead
        self.bought: Counter[str] = Counter()
        #: The names in each lot, the one that was drawn first.
        self.lots: list[list[str]] = []

    def answer(self, situation: Situation) -> Answer:
        answer, choice = self._bot.answer(situation), situation.choice
        wanted = choice.options[answer[0]] if choice.kind == "move" else None
        if not (isinstance(wanted, Move) and wanted.card and situation.is_on_offer(wanted.card)):
            return answer
        offers = {wanted.card.definition: answer[0]}
        for at, move in enumerate(cast(Sequence[Move], choice.options)):
            if move.kind == wanted.kind and move.card and situation.is_on_offer(move.card):
                offers.setdefault(move.card.definition, at)
        lot = list(offers)
        if len(lot) > 1 and self._rng.random() < _SHARE_BY_LOT:
            paid, others = price(lot[0]), self._rng.sample(lot[1:], len(lot) - 1)
            others.sort(key=lambda card: abs(price(card) - paid))
            lot = [lot[0], *others[: _CARDS_IN_A_LOT - 1]]
            self._rng.shuffle(lot)
            self.lots.append([card.name for card in lot])
        self.bought[lot[0].name] += 1
        return (offers[lot[0]],)


def price(card: Definition) -> int:
    return card.stats.get("cost", card.stats.get("price", 0))
