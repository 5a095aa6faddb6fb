"""A game's nouns, and the limits of every game."""

from typing import Final, Literal, NamedTuple

DECK: Final = "deck"
HAND: Final = "hand"
FIELD: Final = "field"
DISCARD: Final = "discard"
#: Where a card is while it is being played, and where the cards under another card are.
RESOLVING: Final = "(resolving)"
UNDER: Final = "(under)"
#: Where a token is said to be once it has left the field. There is no such pile.
VANISHED: Final = "(vanished)"

#: The track that the card language means by a player's points. Every game has it.
POINTS: Final = "(points)"

#: Keys of `state.used`, by which an effect cuts the turn or the phase short.
TURN_IS_OVER: Final = "is over"
PHASE_IS_OVER: Final = "phase is over"

#: Every number in a game stops here.
MAX_NUMBER: Final = 1_000_000
#: More triggers in a move, cards on the field, or moves or phases in a turn is a runaway.
RUNAWAY: Final = 1_000
#: So are more lasting effects than this, and a move that takes more work than that: hundreds of
#: cards that all change one another would take minutes.
MOST_MARKS: Final = 10_000
MOST_WORK: Final = 5_000_000
#: Effects and answers nest, and Python's stack is not 1,000 of them deep.
DEEPEST: Final = 50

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
    #: If not 0, each card has one of so many numbered places, and leaves a gap when it goes.
    slots: int = 0


class Track(NamedTuple):
    """A named number: one for each player, unless it is `shared`."""

    key: str
    name: str
    shared: bool = False
    #: With `places`, there may be one for each.
    start: int | tuple[int, ...] = 0
    least: int | None = 0
    most: int | None = None
    #: Past one end it comes round to the other.
    wraps: bool = False
    #: If there are any, the number is the position of one of these, from 1.
    words: tuple[str, ...] = ()
    #: If there are any, it has a number for each of these, which also count from 1.
    places: tuple[str, ...] = ()
    resets: Literal["never", "each phase", "each turn", "own turn", "each round"] = "never"
    #: Only its player sees it.
    secret: bool = False

    def index_of(self, seat: Seat, place: int = 0) -> int:
        """Where one of its numbers is among them all."""
        return (0 if self.shared else seat) * (len(self.places) or 1) + max(0, place - 1)

    def starts(self) -> list[int]:
        """One player's numbers at the start."""
        start = self.start
        return [start] * (len(self.places) or 1) if isinstance(start, int) else list(start)


class CardType(NamedTuple):
    name: str
    #: Its own name, then those of the types that it is a kind of. The last is its allowance.
    kinds: tuple[str, ...]
    #: It stays on the field. Otherwise it takes effect and is put away.
    stays: bool = False
    #: How many of its allowance a player may play in a turn.
    per_turn: int | None = None
    #: It can attack, be attacked and defend.
    fights: bool = False
    #: It may be played face down, and used later.
    face_down: bool = False
    #: A destroyed player may play it before falling.
    answers_destruction: bool = False
    #: Otherwise its plain text runs only when something says so.
    resolves_on_play: bool = True
    #: Lying face down, it goes off when its trigger does, and its player is not asked.
    trap: bool = False
    #: Its player chooses where it stands among their others of this type.
    in_a_row: bool = False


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
