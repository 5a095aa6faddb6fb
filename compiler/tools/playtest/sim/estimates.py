"""Rates with confidence intervals. Only games are independent, so sums are kept game by game."""

from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from statistics import NormalDist
from typing import TypedDict

#: Intervals hold the true value 95 times in 100.
Z = NormalDist().inv_cdf(0.975)


class Estimate(TypedDict):
    value: float
    low: float
    high: float


@dataclass(slots=True)
class Ratio:
    """A sum divided by a sum, each game adding a part to both.

    The parts are exact, so the sums do not depend on how the games were shared out.
    """

    games: int = 0
    top: int | Fraction = 0
    bottom: int = 0
    top_squared: int | Fraction = 0
    product: int | Fraction = 0
    bottom_squared: int = 0

    def add(self, top: int | Fraction, bottom: int) -> None:
        if bottom:
            self.games += 1
            self.top += top
            self.bottom += bottom
            self.top_squared += top * top
            self.product += top * bottom
            self.bottom_squared += bottom * bottom

    def merge(self, other: "Ratio") -> None:
        for name in self.__dataclass_fields__:
            setattr(self, name, getattr(self, name) + getattr(other, name))

    def times(self, top: int, bottom: int) -> "Ratio":
        """With every game's part multiplied by a fraction."""
        return Ratio(
            self.games,
            self.top * top,
            self.bottom * bottom,
            self.top_squared * top * top,
            self.product * top * bottom,
            self.bottom_squared * bottom * bottom,
        )

    @property
    def value(self) -> float:
        return float(self.top / self.bottom)

    @property
    def error(self) -> float:
        """The standard error, which allows for the parts of one game going together."""
        top, bottom = self.top, self.bottom
        scatter = (
            self.top_squared * bottom**2
            - 2 * self.product * top * bottom
            + self.bottom_squared * top**2
        )
        return sqrt(scatter * self.games / max(1, self.games - 1) / bottom**4)

    def as_mean(self) -> Estimate | None:
        if self.games < 2:
            return None
        return estimate(self.value, self.value - Z * self.error, self.value + Z * self.error)

    def as_rate(self) -> Estimate | None:
        """Wilson's interval, which stays honest near 0 and 1 and with few games."""
        if not self.games:
            return None
        rate, error = self.value, self.error
        trials = min(rate * (1 - rate) / error**2, self.bottom) if error else self.games
        shrink = 1 + Z**2 / trials
        middle = (rate + Z**2 / (2 * trials)) / shrink
        reach = Z * sqrt(rate * (1 - rate) / trials + (Z / (2 * trials)) ** 2) / shrink
        return estimate(rate, max(0, middle - reach), min(1, middle + reach))


def estimate(value: float, low: float, high: float) -> Estimate:
    return {"value": round(value, 4), "low": round(low, 4), "high": round(high, 4)}


def error_of(known: Estimate) -> float:
    return (known["high"] - known["low"]) / (2 * Z)


def errors_needed(comparisons: int, risk: float) -> float:
    """How many standard errors luck exceeds, in any of these comparisons, with this chance."""
    return NormalDist().inv_cdf(1 - risk / (2 * max(1, comparisons)))
