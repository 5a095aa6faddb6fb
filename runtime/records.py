"""The small immutable records that a game is made of."""

from typing import Any, Literal, NamedTuple

from cardc.runtime.cards import Card
from cardc.runtime.rules import Seat

Subject = Card | Seat

#: What abilities can wait for.
EventName = Literal[
    "attack",
    "attack over",
    "combine",
    "damage",
    "defend",
    "defend over",
    "destroy",
    "destroy player",
    "discard",
    "draw",
    "gain points",
    "heal",
    "leave",
    "lose game",
    "lose points",
    "lose shield",
    "play",
    "sacrifice",
    "summon",
    "turn end",
    "turn start",
]

#: What only the log tells of.
NoteName = Literal[
    "activate",
    "cancel",
    "change",
    "control",
    "counters",
    "fall",
    "flip",
    "look",
    "move",
    "pay",
    "replace",
    "reveal",
    "roll",
    "shuffle",
    "skip",
    "trigger",
    "use",
]

#: A yes-or-no rule about a card or a player.
Trait = Literal[
    "aims back",
    "attacks directly",
    "attacks on arrival",
    "can only attack",
    "cannot attack",
    "cannot attack directly",
    "cannot attack on arrival",
    "cannot be affected",
    "cannot be attacked",
    "cannot be blocked",
    "cannot be damaged",
    "cannot be damaged by effects",
    "cannot be damaged in battle",
    "cannot be destroyed by effects",
    "cannot be destroyed in battle",
    "cannot be healed",
    "cannot be played",
    "cannot be targeted",
    "cannot combine",
    "cannot defend",
    "cannot draw",
    "cannot gain points",
    "cannot lose",
    "cannot use effects",
    "costs no points",
    "deals double damage",
    "has no effects",
    "ignores defense",
    "is a free attacker",
    "is a free play",
    "must attack",
    "must be attacked first",
    "outlives its player",
    "saves its player",
    "shows hand",
    "takes no recoil",
]

#: A number of the rules that cards can change, for a card or a player. A toll is paid in points.
Number = Literal[
    "attack cost",
    "attack damage dealt",
    "attack damage limit",
    "attack damage taken",
    "attack toll",
    "attacked cost",
    "attackers",
    "attacks",
    "damage dealt",
    "damage limit",
    "damage taken",
    "defend cost",
    "draws",
    "effect damage dealt",
    "effect damage limit",
    "effect damage taken",
    "field limit",
    "hand limit",
    "play toll",
    "plays",
    "pool size",
    "price",
    "shield strength",
    "uses",
    "worth",
]


class Event(NamedTuple):
    """Something that happened: `seat` or `card` did it, to `target` or `victim`."""

    name: EventName | NoteName
    seat: Seat | None = None
    card: Card | None = None
    target: Card | None = None
    victim: Seat | None = None
    amount: int = 0
    battle: bool = False
    #: A stat, a counter, a zone or a rule, as the name requires.
    detail: str = ""
    #: The only players who may know which card `target` is. None is everyone.
    seen_by: tuple[Seat, ...] | None = None


class Until(NamedTuple):
    """How long something lasts. With no seat, the turn meant is that of whoever it affects."""

    kind: Literal[
        "end of attack",
        "end of turn",
        "next attack",
        "start of next turn",
        "end of next turn",
        "during next turn",
        "source leaves",
    ]
    seat: Seat | None = None
    #: The turn in which it was made, and the card that made it. The runtime fills these in.
    turn: int = 0
    source: Card | None = None


class Mark(NamedTuple):
    """A lasting effect on a card or a player."""

    rule: str
    subject: Subject
    value: Any
    until: Until | None


How = Literal["add", "set", "heal", "double", "halve", "halve up"]


class Change(NamedTuple):
    """One step in the history of a card's stat."""

    stat: str
    amount: int
    how: How = "add"
    until: Until | None = None


class Blame(NamedTuple):
    """Who is responsible if a card falls."""

    seat: Seat | None = None
    card: Card | None = None
    battle: bool = False
    #: The points that its controller then loses.
    toll: int = 0
    #: The health that it fought with, by which it is remembered.
    health: int | None = None


class Result(NamedTuple):
    """How a game ended."""

    outcome: Literal["win", "draw", "unfinished"]
    winner: Seat | None
    reason: Literal["points", "deck", "shields", "defense", "card", "runaway", "stall", "turn cap"]
    #: The cards responsible, where a card ended it.
    cards: tuple[str, ...] = ()
