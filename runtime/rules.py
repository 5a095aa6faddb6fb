"""A game's rules as plain data. The compiler fills these in from `game.toml`."""

from typing import Literal, NamedTuple

DECK, HAND, FIELD, DISCARD = "deck", "hand", "field", "discard"
#: Where a card is while its effect runs, and where the lower cards of a combination are.
RESOLVING, COMBINED = "(resolving)", "(combined)"
#: Where a token is said to be once it has left the field. There is no such pile.
VANISHED = "(vanished)"

#: Every number in a game stops here.
MAX_NUMBER = 1_000_000
#: More triggers in a move, cards on the field or moves in a turn than this is a runaway.
RUNAWAY = 1_000
#: So are more lasting effects than this, and a move in which standing rules meet cards more often
#: than that: hundreds of cards that all change one another would take minutes.
MOST_MARKS, MOST_WORK = 10_000, 5_000_000

#: A player, counted from 0.
Seat = int


class Zone(NamedTuple):
    key: str
    #: The game's word for it.
    name: str
    #: One pile for all players.
    shared: bool = False
    seen_by: Literal["all", "owner", "nobody"] = "all"
    #: How many cards it is dealt from the deck at the start.
    deal: int = 0


class CardType(NamedTuple):
    name: str
    #: Its own name, then those of the types that it is a kind of. The last is its allowance.
    kinds: tuple[str, ...]
    #: It stays on the field. Otherwise it takes effect and is discarded.
    stays: bool = False
    #: How many of its allowance a player may play in a turn.
    per_turn: int | None = None
    #: It can attack, be attacked and defend.
    fights: bool = False
    #: It may be played face down, and used later.
    face_down: bool = False
    #: A destroyed player may play it before falling.
    answers_destruction: bool = False


class Label(NamedTuple):
    name: str
    #: How often one ability with this label can be used.
    limit: Literal["once", "each turn", "none"] = "each turn"
    #: It also works from the hand, and the card is then discarded.
    from_hand: bool = False
    #: How many abilities with this label a player may use in a turn.
    per_turn: int | None = None
    #: The card type whose allowance it uses up.
    uses: str | None = None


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
