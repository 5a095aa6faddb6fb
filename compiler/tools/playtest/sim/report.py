"""The balance report. It is plain data, and `--json` prints it as it is."""

from typing import Literal, NotRequired, TypedDict

from cardc.compiler.tools.playtest.sim.estimates import Estimate

#: Raised when a key changes its meaning or goes.
VERSION = 1

Verdict = Literal["too strong", "too weak"]


class Pairing(TypedDict):
    decks: list[str]
    games: int
    draws: int
    unfinished: int
    #: By deck, or by seat if there is one deck.
    win_rates: dict[str, Estimate]


class Turns(TypedDict):
    mean: Estimate | None
    median: int
    #: Pairs of a length and how many games had it, shortest first.
    counts: list[list[int]]


class Ending(TypedDict):
    outcome: str
    reason: str
    cards: list[str]
    description: str
    games: int


class Problem(TypedDict):
    #: "runaway", "stall", "turn cap" or "repeat".
    reason: str
    cards: list[str]
    description: str
    games: int
    #: The seed of the first such game, and the command that shows it.
    seed: int
    replay: str


class CardReport(TypedDict):
    name: str
    stats: dict[str, int]
    text: str
    manual: bool
    drawn: int
    played: int
    stuck: int
    win_rate_drawn: Estimate | None
    win_rate_not_drawn: Estimate | None
    #: What drawing it, in place of another card of its deck, adds to the chance of winning.
    effect: Estimate | None
    verdict: Verdict | None
    #: It is from a game that the set extends.
    base: bool
    #: Copies taken from a market. If there are any, `effect` is that of buying it.
    bought: int


class LeftOut(TypedDict):
    decks: list[str]
    cards: list[str]


class Change(TypedDict):
    kind: Literal["deck", "seat", "table", "turns", "draws", "unfinished", "card"]
    name: str
    old: float
    new: float
    #: It is more than luck would explain.
    clear: bool


class Comparison(TypedDict):
    edited: list[str]
    added: list[str]
    removed: list[str]
    #: Settings that differ between the runs, and may explain changes that no edit does.
    warnings: list[str]
    changes: list[Change]


class Report(TypedDict):
    version: int
    set: str
    format: str
    players: int
    bot: str
    seed: int
    games: int
    decisions: int
    #: By deck, or by seat if decks do not meet. A win that is shared is split.
    wins: dict[str, float]
    draws: int
    unfinished: int
    #: Win rates, in the games that somebody won.
    decks: dict[str, Estimate]
    seats: dict[str, Estimate]
    pairings: list[Pairing]
    turns: Turns
    endings: list[Ending]
    problems: list[Problem]
    #: Best effect first.
    cards: list[CardReport]
    notes: list[str]
    #: Every format that was played. `format` is the first.
    formats: list[str]
    left_out: LeftOut
    #: Games that everyone lost, and how often the players win, if they do so together.
    losses: int
    table: Estimate | None
    #: Games whose win rivals shared.
    shared: int
    against: NotRequired[Comparison]
