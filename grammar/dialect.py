"""What the grammar must be told of a game and of a card to read the card's text."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Spelling(NamedTuple):
    singular: str
    plural: str
    synonyms: tuple[str, ...] = ()


class Track(NamedTuple):
    spelling: Spelling
    shared: bool = False
    #: The stat for each of whose values there is one, and the stat whose words it holds.
    per: str | None = None
    holds: str | None = None
    letter: str = ""
    #: The least and the most, if it goes round from one to the other.
    wraps: tuple[int, int] | None = None
    resets: str = "never"


class State(NamedTuple):
    spelling: Spelling
    opposite: str
    verb: str = ""
    undo: str = ""
    one_player: bool = False


class Scale(NamedTuple):
    """The words that a stat can hold."""

    words: tuple[str, ...]
    #: How many of them, from the first, can be chosen or gone through.
    size: int


class Readings(NamedTuple):
    """A game's choices, where players of different games read a line differently."""

    #: Whom "damage" and "healing" are for when a card does not say, in the card language.
    targets: Mapping[str, str] = {}
    #: Text with no label, on a card that stays, happens when the card is played.
    plain_text_on_play: bool = False
    #: A random or named card that is summoned or added, with no pile named, is a new one.
    new_cards: bool = False
    #: A card is taken from a deck or another's hand at random, unless it says otherwise.
    hidden_at_random: bool = False
    #: Words in brackets at the end of a sentence are only reminders.
    reminders: bool = False
    #: The type that "an enemy" is of, if that is not a player.
    enemy: str | None = None
    #: The types of which a player has one card at most: "your hero".
    unique: frozenset[str] = frozenset()
    #: A card that you choose on the field is a target, with or without that word.
    choices_are_targets: bool = False
    #: A card that arrives can set off its own "whenever a … arrives", and choose itself.
    counts_itself: bool = True
    #: The types whose word also means players.
    with_players: frozenset[str] = frozenset()
    #: For a type, the verb that puts a new card of it on the field: "equip".
    verbs: Mapping[str, str] = {}


class Dialect(NamedTuple):
    """A game's words, by the names that its rules use, and the facts that decide their meaning."""

    types: Mapping[str, Spelling]
    stats: Mapping[str, Spelling]
    zones: Mapping[str, Spelling]
    #: What one card of a zone is called, where that is not "card".
    zone_cards: Mapping[str, Spelling]
    labels: Mapping[str, tuple[str, ...]]
    points: Spelling | None
    resource: Spelling | None
    #: The letter before a price: the E of E6.
    price_prefix: str
    #: Each type with all the types that it is a kind of, its own name first.
    kinds: Mapping[str, tuple[str, ...]]
    staying_types: frozenset[str]
    fighting_types: frozenset[str]
    #: The types whose cards destroy players.
    destroying_types: frozenset[str]
    shared_zones: frozenset[str]
    default_label: str | None
    cost_labels: frozenset[str]
    hand_labels: frozenset[str]
    two_players: bool
    attack: str | None
    health: str | None
    defense: str | None
    cost: str | None
    shields: str | None
    spent: str | None
    #: The usual value of the rules' numbers, by the number and what it is about.
    usual: Mapping[tuple[str, str], int | None]
    #: By their names as pools: "track coins".
    tracks: Mapping[str, Track] = {}
    states: Mapping[str, State] = {}
    scales: Mapping[str, Scale] = {}
    #: Each stat that is a cost, with the tracks from which it is paid.
    costs: Mapping[str, tuple[str, ...]] = {}
    #: With how many slots each has.
    slotted_zones: Mapping[str, int] = {}
    #: The names of a rulebook's phases. With any, it is the rulebook that says when text runs.
    phases: tuple[str, ...] = ()
    moves: tuple[str, ...] = ()
    #: By a verb's header, the zone of the cards for which its user names none.
    sources: Mapping[str, str] = {}
    #: Whether a rulebook has an ending, so that several players can win together.
    shared_wins: bool = False
    #: Whether it has answers, so that a card's targets are named as it is played.
    has_answers: bool = False
    readings: Readings = Readings()
    #: Whether any card can be played face down.
    face_down: bool = False
    #: The types that are on the field only while they lie face down.
    traps: frozenset[str] = frozenset()
    #: The block that settles a battle.
    battle: str = "none"
    #: Further word lists for rows to use: by sort, and then by the value that each word gives.
    words: Mapping[str, Mapping[Any, Spelling]] = {}

    @property
    def staying_kinds(self) -> set[str]:
        """The types that stay on the field, and those that they are kinds of."""
        return {kind for name in self.staying_types for kind in self.kinds[name]}


class Speaker(NamedTuple):
    """The card, keyword or house rule whose text is being read."""

    name: str = ""
    #: Whether it stays on the field. None for a keyword, which any card may have.
    stays: bool | None = True
    #: The letter that stands for a keyword's number.
    parameter: str | None = None
    #: The kind of counter that a plain "counter" means.
    counter: str = ""
    #: Words that stand here for a "card", "cards", a "player", an "amount" or a "word STAT": a
    #: verb's parameters, and what the lines above have named. So may "it" and "they".
    names: tuple[tuple[str, str], ...] = ()
    #: In a rulebook, what the line is: a "rule", a "step", a "condition", a "player", an "amount",
    #: or any "value".
    part: str | None = None
    #: Whether it is of a type that fights, if that is known.
    fights: bool | None = None
