"""Running totals of games. They merge in any order, and do not grow with the number of games."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain
from typing import Any, NamedTuple

from cardc.compiler.tools.playtest.sim.estimates import Ratio
from cardc.compiler.tools.playtest.sim.tracking import Luck, Tracker
from cardc.runtime.kernel.records import Result

#: Luck is kept in whole millionths.
LUCK_UNIT = 1_000_000

Pairing = tuple[str, ...]
#: Who wins, where the players win together.
TABLE = "table"


class Played(NamedTuple):
    """One finished game."""

    number: int
    #: By seat.
    decks: Sequence[str]
    #: The players win or lose as one.
    together: bool
    first: int
    result: Result
    turns: int
    decisions: int
    tracker: Tracker
    #: For a table: which cards its decks kept in a second game, and whether it won that.
    trial: tuple[Luck, bool] | None


def seat_name(place: int) -> str:
    """Seats are numbered in the order of their first turns."""
    return f"seat {place + 1}"


def _ratios() -> defaultdict[Any, Ratio]:
    return defaultdict(Ratio)


@dataclass
class Tally:
    games: int = 0
    decisions: int = 0
    #: The games whose win rivals shared.
    shared: int = 0
    turns: Counter[int] = field(default_factory=Counter)
    #: Results without their winners, and the cards used over and over within a turn.
    endings: Counter[Result] = field(default_factory=Counter)
    repeats: Counter[str] = field(default_factory=Counter)
    #: The number of the first game with each of those.
    examples: dict[Result | str, int] = field(default_factory=dict)
    outcomes: Counter[tuple[Pairing, str]] = field(default_factory=Counter)
    #: Wins in decided games. A pairing's are by deck, or by seat if it has only one.
    decks: dict[str, Ratio] = field(default_factory=_ratios)
    seats: dict[str, Ratio] = field(default_factory=_ratios)
    pairings: dict[tuple[Pairing, str], Ratio] = field(default_factory=_ratios)
    #: These are all by card.
    present: Counter[str] = field(default_factory=Counter)
    bought: Counter[str] = field(default_factory=Counter)
    drawn: Counter[str] = field(default_factory=Counter)
    played: Counter[str] = field(default_factory=Counter)
    stuck: Counter[str] = field(default_factory=Counter)
    when_drawn: dict[str, Ratio] = field(default_factory=_ratios)
    when_not_drawn: dict[str, Ratio] = field(default_factory=_ratios)
    #: By "drawn", "bought" or "kept", by card, and by whether the table won: None among rivals.
    effects: dict[tuple[str, str, bool | None], Ratio] = field(default_factory=_ratios)

    def add(self, game: Played) -> None:
        tracker, result = game.tracker, game.result
        pairing = tuple(sorted(set(game.decks)))
        self.games += 1
        self.decisions += game.decisions
        self.turns[game.turns] += 1
        ending = result._replace(winner=None, sharers=())
        self.outcomes[pairing, ending.outcome] += 1
        self.endings[ending] += 1
        self.repeats.update(tracker.repeated)
        self._note_example(ending, game.number)
        for name in tracker.repeated:
            self._note_example(name, game.number)
        self.present.update(set[str]().union(*tracker.could_have))
        self.bought.update(tracker.bought)
        self.drawn.update(tracker.drawn)
        self.played.update(tracker.played)
        self.stuck.update(tracker.stuck)
        self._add_effects(game, "drawn", tracker.draws)
        self._add_effects(game, "bought", tracker.purchases)
        if game.trial:
            luck, won = game.trial
            for name, chances in luck.chances.items():
                lucky = round(luck.by_seat[0][name] * LUCK_UNIT)
                self.effects["kept", name, won].add(lucky, round(chances * LUCK_UNIT))
        if game.together and result.outcome in ("win", "loss"):
            self._add_joint_result(tracker, pairing, result.outcome == "win")
        elif result.winners:
            self._add_win(game, pairing, result.winners)

    def _add_effects(self, game: Played, how: str, luck: Luck) -> None:
        """Luck times success, over the variance of luck, is what getting a card once is worth."""
        winners = game.result.winners
        for name, chances in luck.chances.items():
            lucky, each = 0.0, [player.get(name, 0) for player in luck.by_seat]
            if game.together:
                lucky = sum(each)
            elif winners:
                lucky = sum(each[seat] for seat in winners) / len(winners) - sum(each) / len(each)
            ratio = self.effects[how, name, bool(winners) if game.together else None]
            ratio.add(round(lucky * LUCK_UNIT), round(chances * LUCK_UNIT))

    def effect(self, name: str) -> Ratio:
        """By the most telling lottery that the card was in."""
        was_kept = any(self.effects["kept", name, won].games for won in (True, False))
        how = "bought" if self.bought[name] else "kept" if was_kept else "drawn"
        won, lost = self.effects[how, name, True], self.effects[how, name, False]
        total, games = Ratio(), won.games + lost.games
        total.merge(self.effects[how, name, None])
        # A table's success is measured from how often it usually wins.
        total.merge(won.times(lost.games, games))
        total.merge(lost.times(-won.games, games))
        return total

    def _add_joint_result(self, tracker: Tracker, pairing: Pairing, won: bool) -> None:
        for ratio in (self.seats[TABLE], self.pairings[pairing, TABLE]):
            ratio.add(won, 1)
        had = set[str]().union(*tracker.had)
        for name in set[str]().union(*tracker.could_have):
            (self.when_drawn if name in had else self.when_not_drawn)[name].add(won, 1)

    def _add_win(self, game: Played, pairing: Pairing, winners: Sequence[int]) -> None:
        """Those who share a win each have their part of it."""
        players = len(game.decks)
        part = Fraction(1, len(winners)) if winners[1:] else 1
        self.shared += len(winners) > 1
        for place in range(players):
            won = part * ((game.first + place) % players in winners)
            self.seats[seat_name(place)].add(won, 1)
            if len(pairing) == 1:
                self.pairings[pairing, seat_name(place)].add(won, 1)
        for deck in pairing if len(pairing) > 1 else ():
            won = part * sum(game.decks[seat] == deck for seat in winners)
            for ratio in (self.decks[deck], self.pairings[pairing, deck]):
                ratio.add(won, game.decks.count(deck))
        hands = list(zip(game.tracker.could_have, game.tracker.had, strict=True))
        for ratios, by_seat in (
            (self.when_drawn, [cards & had for cards, had in hands]),
            (self.when_not_drawn, [cards - had for cards, had in hands]),
        ):
            wins = Counter(chain(*[by_seat[seat] for seat in winners]))
            for name, count in Counter(chain(*by_seat)).items():
                ratios[name].add(part * wins.get(name, 0), count)

    def _note_example(self, sight: Result | str, number: int) -> None:
        self.examples[sight] = min(number, self.examples.get(sight, number))

    def merge(self, other: "Tally") -> None:
        self.games += other.games
        self.decisions += other.decisions
        self.shared += other.shared
        for sight, number in other.examples.items():
            self._note_example(sight, number)
        for name, theirs in vars(other).items():
            if isinstance(theirs, Counter):
                getattr(self, name).update(theirs)
            elif isinstance(theirs, defaultdict):
                for key, ratio in theirs.items():
                    getattr(self, name)[key].merge(ratio)
