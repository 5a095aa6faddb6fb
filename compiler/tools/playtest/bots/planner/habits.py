"""Answers without thought: each option is as likely as options of its kind have proved good."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from math import exp, log
from random import Random
from statistics import median

from cardc.compiler.tools.playtest.bots.instinct import cheapest_payment
from cardc.compiler.tools.playtest.bots.shopper import price
from cardc.compiler.tools.playtest.bots.situation import Outline
from cardc.runtime import Card, CardPool, Choice, Definition, Move
from cardc.runtime.kernel.choices import Answer, Option

#: An option in general terms: what is done, with what, to what, and at what stage of the game.
Sign = tuple[str, Hashable, Definition | None, Hashable, int]

#: Declining it pays in the rulebook's first way, which is taken to be the best.
WAY_TO_PAY = "way to pay"
_PASS = "(pass)"
_PASSING, _FREE = -2.0, 4.0
_BOUND = 8.0
#: How far a round of practice moves a habit, and how many trials it takes to be half believed.
_PACE, _DOUBT = 2.5, 25.0


def signs_of(choice: Choice, outline: Outline, length: float) -> list[Sign]:
    """One for each option, then one for picking nothing, if that is allowed.

    `length` is that of a usual game, in turns.
    """
    seat, stage = choice.seat, min(2, int(3 * outline.turns_taken / length))
    asked = choice.purpose or choice.kind
    source = choice.source.name if choice.source and choice.kind != "answer" else ""

    def side(option: object) -> Hashable:
        if isinstance(option, Card):
            return outline.place_of(option, seat)
        return option == seat if type(option) is int else option

    def sign(option: Option) -> Sign:
        if isinstance(option, Move):
            card, picks = option.card, option.picks
            other = side(picks[-1] if picks and picks[-1] is not card else option.target)
            if card is not None:
                return option.kind, "", card.definition, (side(card), other), stage
            if option.passes:
                return _PASS, outline.phase, None, None, stage
            return option.kind, "", None, other, stage
        return (
            asked,
            source,
            option.definition if isinstance(option, Card) else None,
            side(option),
            stage,
        )

    signs = [sign(option) for option in choice.options]
    if not choice.fewest:
        signs.append((_PASS, (asked, source), None, None, stage))
    return signs


class Habits:
    def __init__(self, pool: CardPool) -> None:
        self._weights: defaultdict[Hashable, float] = defaultdict(float)
        self._strengths: dict[Sign, float] = {}
        #: Since the last `learn`: how much better things went when an option was taken, and
        #: how often it was in doubt.
        self._gains: defaultdict[Sign, float] = defaultdict(float)
        self._trials: defaultdict[Sign, float] = defaultdict(float)
        #: The moves of cards from the hand that leave the others still to be made.
        self.free: set[str] = set()
        cards = pool.cards.values()
        stats = {stat for card in cards for stat in card.stats}
        self._usual = {
            stat: median(c.stats[stat] for c in cards if stat in c.stats) for stat in stats
        }
        self._usual_price = max(1, median(map(price, cards)))

    def _traits(self, sign: Sign) -> Iterator[Hashable]:
        """From the general to the particular, so that a rare option learns from its like."""
        verb, source, card, side, stage = sign
        yield verb, source, side
        if source and verb != _PASS:
            yield verb, "", side
        if card:
            yield verb, card, side
            yield verb, card.type.name, side, stage
            for stat, value in card.stats.items():
                yield verb, stat, value > self._usual[stat], side, stage

    def _first_thought(self, sign: Sign) -> float:
        """Before any practice: do something, do first what costs nothing, and prefer dear cards."""
        verb, _, card, side, _ = sign
        if verb == _PASS:
            return _PASSING
        if verb in self.free:
            return _FREE
        is_moved = card and isinstance(side, tuple) and isinstance(side[0], tuple)
        return min(2, price(card) / self._usual_price) if card and is_moved else 0

    def strengths(self, signs: Sequence[Sign]) -> list[float]:
        known = self._strengths
        return [known.get(sign) or self._strength(sign) for sign in signs]

    def _strength(self, sign: Sign) -> float:
        score = sum(self._weights.get(trait, 0.0) for trait in self._traits(sign))
        score += self._first_thought(sign)
        return self._strengths.setdefault(sign, exp(max(-_BOUND, min(score, _BOUND))))

    def credit(self, signs: Sequence[Sign], answer: Answer, gain: float) -> None:
        """Note how much better than expected the game went after an answer."""
        strengths, taken = self.strengths(signs), answer or (len(signs) - 1,)
        scale = len(taken) / sum(strengths)
        chances: defaultdict[Sign, float] = defaultdict(float)
        for sign, strength in zip(signs, strengths, strict=True):
            chances[sign] += min(1.0, strength * scale)
        for sign, chance in chances.items():
            self._gains[sign] -= gain * chance
            self._trials[sign] += chance * max(0.0, 1 - chance / len(taken))
        for index in taken:
            self._gains[signs[index]] += gain

    def learn(self) -> None:
        gains: defaultdict[Hashable, float] = defaultdict(float)
        trials: defaultdict[Hashable, float] = defaultdict(float)
        for sign, gain in self._gains.items():
            for trait in self._traits(sign):
                gains[trait] += gain
                trials[trait] += self._trials[sign]
        for trait, gain in gains.items():
            self._weights[trait] += max(-1.5, min(_PACE * gain / (trials[trait] + _DOUBT), 1.5))
        self._strengths, self._gains, self._trials = {}, defaultdict(float), defaultdict(float)


def strongest(choice: Choice, strengths: Sequence[float]) -> Answer:
    if choice.price:
        return cheapest_payment(choice)
    if choice.kind == WAY_TO_PAY:
        return ()
    count = len(choice.options)
    if choice.most == 1:
        best = strengths.index(max(strengths))
        return (best,) if best < count else ()
    ranked = sorted(range(count), key=strengths.__getitem__, reverse=True)[: choice.most]
    if len(strengths) > count:
        return tuple(index for index in ranked if strengths[index] > strengths[-1])
    return tuple(ranked)


def by_chance(choice: Choice, strengths: Sequence[float], rng: Random) -> Answer:
    """Each option with a chance in proportion to its strength."""
    return strongest(choice, [each / -log(rng.random() or 0.5) for each in strengths])
