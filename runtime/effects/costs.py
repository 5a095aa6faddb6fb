"""Costs in several tracks, and the ways in which what is lacking can be made up while paying."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardc.runtime.kernel.cards import Card

#: What is added to each track.
Gain = Mapping[str, int]


class Debt(NamedTuple):
    """What is still to be paid: so much from each track, and so much from any of them."""

    tracks: tuple[str, ...]
    parts: tuple[int, ...]
    plain: int

    @property
    def is_paid(self) -> bool:
        return not (self.plain or any(self.parts))

    def less(self, gain: Gain) -> "Debt":
        given = [gain.get(track, 0) for track in self.tracks]
        parts = tuple([max(0, part - much) for part, much in zip(self.parts, given, strict=True)])
        spare = sum(given) - sum(self.parts) + sum(parts)
        return Debt(self.tracks, parts, max(0, self.plain - spare))


class Offer(NamedTuple):
    """One of the things that a card can give toward a cost."""

    #: Which of the rulebook's ways to pay it is.
    way: int
    card: Card
    gain: Gain


def can_be_paid(debt: Debt, offers: Sequence[Offer]) -> bool:
    """Whether it can, with one offer at most from each card."""
    by_card: dict[Card, list[Gain]] = {}
    for offer in offers:
        by_card.setdefault(offer.card, []).append(offer.gain)
    reached = {debt}
    for gains in by_card.values():
        if any(each.is_paid for each in reached):
            break
        reached |= {each.less(gain) for each in reached for gain in gains}
    return any(each.is_paid for each in reached)


def next_steps(debt: Debt, offers: Sequence[Offer]) -> list[Offer]:
    """The offers that help and leave the rest payable, copies as one. The most usual is first."""
    cards = [offer.card for offer in offers]
    steps: dict[tuple[int, str, Debt], Offer] = {}
    for offer in offers:
        key = offer.way, offer.card.name, debt.less(offer.gain)
        others = [each for each in offers if each.card is not offer.card]
        if key not in steps and key[2] != debt and can_be_paid(key[2], others):
            steps[key] = offer
    # Cards that can give several things are kept back.
    order = sorted(steps, key=lambda key: (key[0], cards.count(steps[key].card), sum(key[2].parts)))
    return [steps[key] for key in order]
