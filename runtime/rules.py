"""A game's rules as plain data. The compiler fills these in from `game.toml`."""

from typing import Final, Literal, NamedTuple

from cardc.runtime.kernel.terms import (
    DECK,
    DISCARD,
    FIELD,
    HAND,
    MAX_NUMBER,
    POINTS,
    RESOLVING,
    RUNAWAY,
    UNDER,
    VANISHED,
    CardType,
    Label,
    Seat,
    Track,
    Zone,
)

__all__ = [
    "DECK",
    "DISCARD",
    "FIELD",
    "FUNDS",
    "HAND",
    "MAX_NUMBER",
    "PLAYS_ARE_OVER",
    "POINTS",
    "POOL_SIZE",
    "RESOLVING",
    "RUNAWAY",
    "UNDER",
    "VANISHED",
    "BattleRules",
    "CardType",
    "Label",
    "PaymentRules",
    "Rules",
    "Seat",
    "Track",
    "TurnRules",
    "Zone",
]

#: The tracks of a pool that refills: what is in it, and what it refills to.
FUNDS: Final = "(funds)"
POOL_SIZE: Final = "(pool size)"
#: Among a turn's `used`, once only attacks are left in it.
PLAYS_ARE_OVER: Final = "plays are over"


class TurnRules(NamedTuple):
    #: The number of the game's first turn.
    first: int = 1
    #: Whether the winner of a coin flip chooses who starts. Otherwise the first seat does.
    coin_flip: bool = False
    draw: int = 1
    first_draws: bool = True
    first_attacks: bool = True
    empty_deck: Literal["nothing", "lose", "reshuffle", "burn"] = "nothing"
    hand_limit: int | None = None
    field_limit: int | None = None
    #: Whether looking in a deck shuffles it. Searching always does.
    looking_shuffles: bool = False
    #: After this many turns the game is left unfinished.
    cap: int = 200
    #: Without a coin flip, whether a player picked by chance starts.
    random_first: bool = False


class BattleRules(NamedTuple):
    block: Literal["none", "compare", "trade", "strike", "defend"] = "none"
    #: The stats that deal damage, that damage takes away, and that soak up an attack.
    attack: str | None = None
    health: str | None = None
    defense: str | None = None
    #: When a player can be attacked: "unguarded" is when they control no card that fights.
    direct: Literal["never", "unguarded", "always"] = "unguarded"
    on_arrival: bool = True
    #: After the first attack, only attacks are left in the turn.
    ends_plays: bool = False
    #: How many cards may attack in a turn.
    attackers: int | None = None
    attack_cost: int = 0
    defend_cost: int = 0
    #: Damage that destroys a card also costs its controller that many points.
    fatal_damage_costs_points: bool = False
    #: The zone that takes damage to a player in place of points, and what breaks one card of it.
    shields: str | None = None
    shield_strength: int = 2
    #: Healing undoes damage alone, and so can go above the printed health.
    damage_apart: bool = False


class PaymentRules(NamedTuple):
    block: Literal["none", "turn", "pile", "pool"] = "none"
    #: The game's word for what is paid.
    resource: str | None = None
    #: The stat that is a card's price.
    cost: str | None = None
    #: For "pile": the stat that a discard is worth, and the zone to which it goes when spent.
    worth: str | None = None
    spent: str | None = None
    #: For "pool": its size before the first turn, its growth each turn, and its greatest size.
    start: int = 0
    growth: int = 1
    most: int = 10


class Rules(NamedTuple):
    """The rules of one format of one game."""

    zones: tuple[Zone, ...]
    types: tuple[CardType, ...]
    labels: tuple[Label, ...] = ()
    min_players: int = 2
    max_players: int = 2
    #: Starting points, or None in a game without them, and the game's word for them.
    points: int | None = None
    points_name: str = "points"
    #: Whether a player with no points left has lost.
    lose_at_zero: bool = True
    turn: TurnRules = TurnRules()
    battle: BattleRules = BattleRules()
    payment: PaymentRules = PaymentRules()
    tracks: tuple[Track, ...] = ()
    states: tuple[str, ...] = ()
    #: The stats that hold words, each with its words. A card has the position of one, from 1.
    words: tuple[tuple[str, tuple[str, ...]], ...] = ()
