"""The typed tree. Every way of saying one thing gives the same tree."""

from typing import Literal

from cardc.grammar.tree import Node, Sealed

# Players

PlayerKind = Literal[
    "you",
    "opponent",
    "an opponent",
    "target opponent",
    "each opponent",
    "a player",
    "target player",
    "a random opponent",
    "a random player",
    "each player",
    "they",
    "active",
    "attacking",
    "defending",
    "destroyer",
    "first player",
    "next player",
    "previous player",
    "left neighbour",
    "right neighbour",
    "neighbours",
    # A verb's parameter, one whom a rulebook has given a name, or the one who has a state.
    "named",
    # In a filter only: any player who is not you.
    "enemy",
]


class Having(Node):
    """What a player must have: so many, more or fewer than you, or the most or the least."""

    op: "Op | Literal['highest', 'lowest']"
    #: None compares with you, or with everyone.
    than: "Amount | None"
    what: "Filter | Pool"
    #: Of the most or the least: a tie will not do.
    alone: bool = False


class Who(Node):
    kind: PlayerKind
    having: Having | None = None
    name: str = ""
    #: Whose neighbour, if not yours.
    of: "Player | None" = None


class Holder(Node):
    cards: "Cards"
    role: Literal["owner", "controller"]


Player = Who | Holder

# Cards

Op = Literal["==", ">=", "<=", ">", "<"]


class Bound(Node):
    op: Op
    amount: "Amount"


class Quality(Node):
    kind: Literal[
        "attacking",
        "combined",
        "damaged",
        "defending",
        "face down",
        # From the field, by the instruction before.
        "gone",
        "keyword",
        "leftmost",
        "newest",
        "oldest",
        "rightmost",
        "state",
        "tag",
        "token",
        # It does something when this befalls it.
        "trigger",
        "type",
        # In its name.
        "word",
    ]
    name: str = ""
    negated: bool = False


class StatTest(Node):
    stat: str
    bound: Bound
    printed: bool = False


class CounterTest(Node):
    counter: str
    bound: Bound


#: In place of a zone: one of each card that the set has, to make a new card like it.
THE_SET = "(the set)"


class Filter(Node):
    """Which cards are meant. With no zones they are on the field."""

    #: Any of these; with none, any card.
    types: tuple[str, ...] = ()
    name: str | None = None
    other: bool = False
    qualities: tuple[Quality, ...] = ()
    whose: Player | None = None
    zones: tuple[str, ...] = ()
    #: Among the cards last shown, in place of a zone.
    among: bool = False
    tests: tuple[StatTest | CounterTest, ...] = ()
    #: Any of these: "wolf or fox".
    either: tuple[Quality, ...] = ()
    attached: "Cards | None" = None
    #: It is none of these.
    besides: "Cards | None" = None
    #: Who owns them, whoever controls them.
    owner: Player | None = None
    #: In any zone. So it is with what a player owns, where a game with phases counts that.
    anywhere: bool = False
    #: Only the cards of its own type that lie next to one of these on the field.
    beside: "Cards | None" = None
    #: What they have done or undergone this turn. Any card is the subject of each event.
    history: "tuple[Happened | Not, ...]" = ()


class This(Node):
    pass


class It(Node):
    """The card or cards last named."""


class That(Node):
    """The last named that is not this card, or the last to which `verb` was done."""

    verb: str | None = None
    #: The type by which it was called, until that has been checked.
    noun: str | None = None
    plural: bool = False


class Rest(Node):
    """The cards last shown, but for those since picked from them."""


class Fighter(Node):
    side: Literal["attacker", "defender"]


class Culprit(Node):
    """The card that did what a trigger is about."""


class NamedCards(Node):
    """A verb's parameter, or cards that a rulebook has given a name."""

    name: str
    several: bool = False


class Host(Node):
    """What some cards are attached to."""

    cards: "Cards"


class Pick(Node):
    how: Literal[
        "chosen",
        "up to",
        "any number",
        "random",
        "all",
        "highest",
        "lowest",
        "top",
        "bottom",
        # The one card of a type of which a player has one: "your hero".
        "bare",
        # This is settled by where it stands, and is in no finished tree.
        "bounded",
    ]
    count: "Amount | None"
    filter: Filter
    target: bool = False
    #: What is highest or lowest; for "bounded", the comparison.
    by: str | None = None
    #: Of a random card: so many are offered, and one of them is chosen.
    out_of: int = 0


class Within(Node):
    """A card that has been named already, if it is in a certain pile."""

    cards: "Cards"
    place: Filter


class Both(Node):
    """Several selections together; in a trigger, any of them."""

    members: "tuple[Subject, ...]"


class AnyTarget(Node):
    """One target, out of some cards and some players."""

    filter: Filter
    players: Literal["each player", "each opponent"]


Cards = This | It | That | Rest | Fighter | Culprit | NamedCards | Host | Pick | Within | Both
Subject = Cards | Player | AnyTarget

# Amounts

#: "points", "resource", or "track NAME".
Pool = str


class Number(Node):
    value: int


class Parameter(Node):
    """A keyword's own number or, with a name, a verb's or a rulebook's."""

    name: str = ""
    #: The stat whose words it stands for, if it does.
    stat: str = ""


class StatOf(Node):
    cards: Cards
    stat: str
    printed: bool = False


class Balance(Node):
    player: Player
    pool: Pool
    #: For a track with a number for each lane or slot: which.
    place: "Amount | None" = None


class Count(Node):
    filter: Filter


class HowMany(Node):
    """Of some cards that have a name."""

    cards: NamedCards


class Counters(Node):
    counter: str
    cards: Cards


class ThatMuch(Node):
    """The last number that came of an instruction, or of the last one with `verb`."""

    verb: str | None = None
    noun: str | None = None


class TurnNumber(Node):
    pass


class Times(Node):
    factor: int
    amount: "Amount"


class Half(Node):
    amount: "Amount"
    up: bool = False


class Groups(Node):
    """How many whole groups of a size there are: "for every 3 cards"."""

    size: int
    amount: "Amount"


class Sum(Node):
    left: "Amount"
    sign: Literal["plus", "minus"]
    right: "Amount"


class Product(Node):
    left: "Amount"
    right: "Amount"
    #: It is a quotient, rounded down. Anything divided by 0 is 0.
    divides: bool = False


class Capped(Node):
    """The lower of two amounts."""

    amount: "Amount"
    most: "Amount"
    is_higher: bool = False


class Word(Node):
    """One of the words that a stat can hold. In play it is its place among them."""

    stat: str
    word: str


class Value(Node):
    """Some of the words of a stat or, with no stat, of the numbers from `low` to `high`."""

    how: Literal["chosen", "random", "each", "highest", "lowest"]
    stat: str = ""
    low: "Amount | None" = None
    high: "Amount | None" = None
    #: Only those next to this one.
    beside: "Amount | None" = None
    #: What is highest or lowest in it, and whether a tie goes to the first or is chosen.
    by: "Filter | Pool | None" = None
    first: bool = False
    #: Any but `beside` will do. There, a blank word is the place of whoever moves.
    apart: bool = False


class Following(Node):
    """The value after a track's present one."""

    track: Balance


class Distinct(Node):
    """How many different values of a stat, or else names, there are among some cards."""

    stat: str
    filter: Filter


class HowOften(Node):
    happened: "Happened"


class Extreme(Node):
    """The most, or the least, that any player has."""

    how: Literal["highest", "lowest"]
    pool: Pool


class Tally(Node):
    of: Literal["players", "round", "attack damage"]
    #: Which players, if not all. Of damage, the one who took it.
    who: Who | None = None


class Lookup(Node):
    """The first of some numbers for 1, the second for 2, and so on up to the last."""

    numbers: tuple[int, ...]
    index: "Amount"


#: Those that came with rulebooks. Their Python is in emit/python/rulebook/.
GameAmount = Product | Capped | Word | Value | Following | Distinct | Extreme | Lookup | Tally
Amount = (
    Number
    | GameAmount
    | HowOften
    | Parameter
    | StatOf
    | Balance
    | Count
    | HowMany
    | Counters
    | ThatMuch
    | TurnNumber
    | Times
    | Half
    | Groups
    | Sum
)

# Events and conditions

Verb = Literal[
    "activate",
    "attack",
    "bury",
    "combine",
    "damage",
    "defend",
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
    "pay",
    "play",
    "run out",
    "sacrifice",
    "summon",
    "use",
    "win battle",
]


class Event(Node):
    """`subject` does `verb` to `object` or, if passive, has it done by `object`."""

    subject: Subject
    #: Or one of the game's own, as "verb ship"; or "state tapped", or "track coins".
    verb: Verb | str
    passive: bool = False
    object: Subject | None = None
    cause: Literal["battle", "effect"] | None = None
    #: Of an attack: once it is over, and not as it is declared.
    after: bool = False
    #: Once for all the cards that it befalls at one stroke: "one or more".
    together: bool = False


class Moment(Node):
    edge: Literal["start", "end"]
    turn: Literal[
        "your", "opponent's", "each", "this", "your next", "opponent's next", "next", "their"
    ]
    #: Whose "their" turn is.
    whose: Player | None = None
    #: Of what it is the start or the end: "turn", "round", "game", or "phase NAME".
    period: str = "turn"
    #: How many such moments pass first.
    skips: int = 0


class Compare(Node):
    amount: Amount
    bound: Bound


class Holding(Node):
    """A player has so many points or cards. The filter's `whose` is left empty."""

    player: Player
    op: Op
    #: A number, or a player to compare with.
    than: Amount | Player
    what: Filter | Pool


class Is(Node):
    cards: Cards
    filter: Filter


class Parity(Node):
    amount: Amount
    even: bool


class Coin(Node):
    side: Literal["heads", "tails"]


class Did(Node):
    """The last instruction was carried out."""


class TurnOf(Node):
    player: Player


class Happened(Node):
    event: Event
    #: In whose last turn, if not in this turn.
    last_of: Player | None = None
    #: At any time in this game.
    ever: bool = False


class Not(Node):
    condition: "Condition"


class Joined(Node):
    logic: Literal["and", "or"]
    conditions: "tuple[Condition, ...]"


Condition = Compare | Holding | Is | Parity | Coin | Did | TurnOf | Happened | Not | Joined

# Instructions

#: "Their" turn is that of whoever is affected.
_Once = Literal[
    "this battle",
    "this turn",
    "next attack",
    "until your next turn",
    "until their next turn",
    "until opponent's next turn",
    "during your next turn",
    "during their next turn",
    "during opponent's next turn",
    "through your next turn",
    "through their next turn",
    "through opponent's next turn",
    "complete turn",
    "while this stays",
]
#: "Complete turn" and those that open with "during" can end in a count: "complete turn*3".
Duration = _Once | str


class Draw(Node):
    who: Player
    amount: Amount


class Act(Node):
    """A verb that needs only someone to choose, and cards."""

    who: Player
    verb: Literal[
        "cancel",
        "combine",
        "destroy",
        "dig",
        "discard",
        "exchange",
        "fight",
        "lay",
        "look",
        "play",
        "redirect",
        "resolve",
        "resolve in any order",
        "reveal",
        "sacrifice",
        "search",
        "summon",
        "wipe",
    ]
    cards: Cards


class Use(Node):
    """Using a card's ability, or one with a certain label, beyond its limit."""

    who: Player
    cards: Cards
    label: str = ""
    #: In place of a label: what it does when this befalls it, "play" or "destroy".
    trigger: str = ""


class Choose(Node):
    who: Player
    chosen: Cards | Player


class Move(Node):
    who: Player
    cards: Cards
    zone: str
    #: Whose pile it goes to, if not its owner's.
    whose: Player | None = None
    position: Literal["top", "bottom", "shuffled"] = "top"
    in_any_order: bool = False
    in_random_order: bool = False


class Shuffle(Node):
    who: Player
    whose: Player | None
    zone: str


class Create(Node):
    who: Player
    amount: Amount
    #: A card's name, or the cards to copy.
    model: str | Cards
    #: For a token that no card defines: its stats, its type and its keywords.
    stats: tuple[tuple[str, int], ...] = ()
    type: str = ""
    keywords: "tuple[KeywordUse, ...]" = ()
    #: Where it is made, and in whose pile if not that of whoever makes it.
    zone: str = "field"
    whose: Player | None = None


class Transform(Node):
    """Each of some cards gives its place to a new one. Nothing leaves the field or arrives."""

    cards: Cards
    into: Create


class TakeControl(Node):
    who: Player
    cards: Cards
    duration: Duration | None = None
    #: It is you who choose the cards, and give them.
    given: bool = False


class Damage(Node):
    source: Cards | None
    amount: Amount
    to: Subject
    #: The amount follows its recipient, and speaks of it.
    amount_last: bool = False
    #: The amount is shared out, and not dealt to each.
    divided: bool = False
    #: Chance shares it out, a point at a time.
    randomly: bool = False


class ChangeBalance(Node):
    who: Player
    change: Literal["gain", "lose", "pay", "set"]
    amount: Amount
    pool: Pool
    place: Amount | None = None


class Swap(Node):
    who: Player
    other: Player
    what: Literal["points", "hands"] = "points"


class ChangeStat(Node):
    cards: Cards
    change: Literal["gain", "lose", "set"]
    amount: Amount
    stat: str
    duration: Duration | None = None
    #: What the change does not take the stat past.
    limit: Number | Parameter | None = None
    #: In a standing rule about its own card: it holds wherever that card is.
    anywhere: bool = False


class ScaleStat(Node):
    change: Literal["double", "halve", "halve up", "swap"]
    stat: str
    cards: Cards
    duration: Duration | None = None
    #: For a swap within each card, and not between two: the other stat.
    other: str = ""


class Heal(Node):
    cards: Cards
    #: None heals fully.
    amount: Amount | None


class ChangeCounters(Node):
    change: Literal["put", "remove"]
    #: None is all of them.
    amount: Amount | None
    counter: str
    cards: Cards
    #: The amount follows the cards, and speaks of them.
    amount_last: bool = False


class Trait(Node):
    """A yes-or-no rule, by the runtime's name for it."""

    subject: Subject
    trait: str
    #: The only cards that it holds against, or that it lets be attacked.
    by: Filter | None = None
    duration: Duration | None = None


class Adjust(Node):
    """A change to one of the rules' numbers, by the runtime's name for it."""

    subject: Subject
    number: str
    change: Literal["more", "less", "set"]
    amount: Amount
    #: The card type or the label that the number is for.
    about: str = ""
    duration: Duration | None = None
    #: Of a price: only for the next of these cards that is played.
    once: bool = False


class Ban(Node):
    who: Player
    filter: Filter
    duration: Duration | None = None
    #: Effects cannot put such cards on the field either.
    summons: bool = False


class KeywordUse(Node):
    name: str
    amount: Amount | None = None


class Quoted(Node):
    """Abilities in quotation marks, for another card to have."""

    inside: "Sealed[Ability]"


class Grant(Node):
    cards: Cards
    keyword: KeywordUse | Quoted
    duration: Duration | None = None
    #: The keyword is taken away, until it is given again.
    loses: bool = False


class Prevent(Node):
    amount: Amount
    to: Subject
    duration: Duration | None = None


class Fate(Node):
    """Something that befalls a player and needs no more words."""

    who: Player
    verb: Literal[
        "win", "lose", "be destroyed", "skip turn", "extra turn", "mend shield", "go next"
    ]


class Cancel(Node):
    what: Literal["attack", "damage", "play", "turn"]


class Flip(Node):
    who: Player


class Toss(Node):
    """Several coins. Its number is how many come up heads."""

    who: Player
    amount: Amount


class Roll(Node):
    who: Player
    sides: int = 6


class SetState(Node):
    subject: Subject
    state: str
    on: bool = True
    duration: Duration | None = None


class Attach(Node):
    cards: Cards
    #: None detaches them.
    to: Cards | None


class Fill(Node):
    """Fill a zone's empty slots from a pile or, with no source, close its gaps."""

    who: Player
    zone: str
    source: str | None


class Pass(Node):
    """Everyone chooses first, and then all the cards change hands."""

    who: Player
    cards: Cards
    to: Player
    zone: str = "hand"


class PayCost(Node):
    who: Player
    cards: Cards
    stat: str


class Flow(Node):
    """A turn of events that needs nobody to bring it about."""

    what: Literal[
        "nothing",
        "reverse",
        "end phase",
        "end round",
        "end game",
        "all lose",
        "go to",
        # Stands for the lines that are indented under this one.
        "steps",
    ]
    name: str = ""


class Perform(Node):
    """One of the game's own verbs, by its header: "ship CARD"."""

    who: Player
    verb: str
    arguments: tuple[Cards | Player | Amount, ...] = ()


class Keep(Node):
    """Gives something a name, for the lines that follow."""

    name: str
    value: Cards | Player | Amount


# Effects made of effects


class If(Node):
    condition: Condition
    then: "Block"
    otherwise: "Block" = ()


class May(Node):
    who: Player
    block: "Block"


class Modes(Node):
    who: Player
    options: "tuple[Block, ...]"


class Cost(Node):
    costs: "Block"
    block: "Block"


class ForEach(Node):
    effect: "Effect"
    count: Amount


class Later(Node):
    """A trigger that an effect leaves behind."""

    event: Event | Moment
    block: "Block"
    duration: Duration | None = None
    repeats: bool = False


Lasting = ChangeStat | ScaleStat | TakeControl | Trait | Adjust | Ban | Grant | Prevent | SetState
GameInstruction = SetState | Attach | Fill | Pass | PayCost | Flow | Perform | Keep
Instruction = (
    Lasting
    | Draw
    | Act
    | Use
    | Choose
    | Move
    | Shuffle
    | Create
    | Transform
    | Damage
    | ChangeBalance
    | Swap
    | Heal
    | ChangeCounters
    | Fate
    | Cancel
    | Flip
    | Toss
    | Roll
    | GameInstruction
)
Effect = Instruction | If | May | Modes | Cost | ForEach | Later
Block = tuple[Effect, ...]

# Abilities


class Bare(Node):
    """What a card does when it is played. In a keyword, it is whatever its card makes of it."""

    block: Block


class Activated(Node):
    label: str
    block: Block
    only_if: Condition | None = None
    once_per: Literal["game"] | None = None


class Triggered(Node):
    event: Event | Moment
    block: Block
    #: A label whose limit it obeys.
    label: str | None = None
    once_per: Literal["turn", "game"] | None = None


class Standing(Node):
    block: Block


class Replacement(Node):
    event: Event
    block: Block
    #: Only the first time in each stay on the field.
    once: bool = False


class PlayCost(Node):
    block: Block
    label: str | None = None


class Requirement(Node):
    condition: Condition
    label: str | None = None


class SummonedOnlyBy(Node):
    names: tuple[str, ...]


class Manual(Node):
    text: str


Ability = (
    Bare
    | Activated
    | Triggered
    | Standing
    | Replacement
    | PlayCost
    | Requirement
    | SummonedOnlyBy
    | KeywordUse
    | Manual
)
