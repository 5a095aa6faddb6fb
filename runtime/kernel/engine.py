"""A game's rules as the kernel sees them, and the protocol by which blocks add to them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from cardc.runtime.kernel.cards import Card, Definition, Kit
from cardc.runtime.kernel.choices import Move
from cardc.runtime.kernel.records import Event
from cardc.runtime.kernel.terms import (
    PHASE_IS_OVER,
    TURN_IS_OVER,
    CardType,
    Label,
    Seat,
    Track,
    Zone,
)

if TYPE_CHECKING:
    from cardc.runtime.kernel.state import Ledger, State
    from cardc.runtime.kernel.viewpoint import Viewpoint

#: Is told of an event. True means that it has dealt with it, and nothing else should.
Listener = Callable[["State", Event], bool | None]


class Provider:
    """A source of moves."""

    def __init__(self, kinds: Sequence[str]) -> None:
        self.kinds = kinds

    def offer(self, state: "State", seat: Seat, moves: list[Move]) -> bool:
        """Add the legal moves. True if the player may not pass while they are there."""
        raise NotImplementedError

    def make(self, state: "State", seat: Seat, move: Move) -> None:
        raise NotImplementedError


class Period:
    """A phase of the turn: something happens, and then players may have moves to make."""

    def __init__(self, name: str, providers: Sequence[Provider], way_out: Move) -> None:
        self.name = name
        self.providers = list(providers)
        self.makers = {kind: each for each in providers for kind in each.kinds}
        self.way_out = way_out
        #: Whether a move must be made if there is one.
        self.must = False

    def enter(self, state: "State") -> list[Seat]:
        """Do what happens at its start, and say who moves."""
        raise NotImplementedError

    def movers(self, state: "State") -> list[Seat]:
        return [state.active]

    def moves(self, state: "State", seat: Seat) -> list[Move]:
        """The legal ones."""
        moves: list[Move] = []
        must = False
        if TURN_IS_OVER not in state.used:
            for provider in self.providers:
                if provider.offer(state, seat, moves):
                    must = True
        if not (must or (self.must and moves)):
            moves.append(self.way_out)
        return moves

    def hidden_in(self, state: "State", seat: Seat, moves: list[Move]) -> frozenset[Card]:
        """The cards in these moves that their player cannot see."""
        return frozenset()

    def take(self, state: "State", seat: Seat, move: Move) -> None:
        """Make a legal move, and leave in `state.movers` those who are still to move."""
        raise NotImplementedError

    def drop_movers(self, state: "State") -> None:
        used = state.used
        if TURN_IS_OVER in used or PHASE_IS_OVER in used or state.active not in state.alive:
            state.movers = []
        elif len(state.alive) < len(state.seats):
            state.movers = [each for each in state.movers if each in state.alive]
        if state.movers and self.is_over(state):
            state.movers = []

    def is_over(self, state: "State") -> bool:
        return False

    def leave(self, state: "State") -> None:
        """Do what happens at its end."""


class Bank:
    """How prices are paid. In this one, cards are free and nobody has anything to pay with."""

    def __init__(self, charges: bool = False, stat: str = "") -> None:
        self.charges = charges
        #: The stat that is a card's price.
        self.stat = stat

    def funds(self, state: "State", seat: Seat) -> int:
        return 0

    def can_pay(self, state: "State", seat: Seat, price: int) -> bool:
        return price <= 0 or price <= self.funds(state, seat)

    def pay(self, state: "State", seat: Seat, price: int, source: Card | None, why: str) -> None:
        """Take a price above 0 that `can_pay` allows."""

    def give(self, state: "State", seat: Seat, amount: int) -> None:
        """Add to a player's funds, where that can be done."""


class Engine:
    """All that stays the same through a game. A block is a function that adds to it."""

    def __init__(
        self,
        definitions: Mapping[str, Definition],
        player_rules: Kit,
        table_rules: Kit,
        granted: Kit,
        query: Callable[["State", Card | None, Seat, Event], "Viewpoint"],
        context: Callable[["State", Card | None, Seat, Event, int | None], "Viewpoint"],
        standing: Callable[["State", Card | None, Seat, "Ledger"], "Viewpoint"],
    ) -> None:
        self.definitions = definitions
        #: House rules that each player has, and those that hold once for the whole table.
        self.player_rules = player_rules
        self.table_rules = table_rules
        #: What abilities are handed.
        self.query = query
        self.context = context
        self.standing = standing

        self.zones: dict[str, Zone] = {}
        #: The zones that have slots, and those besides the deck that start with their own cards.
        self.slotted: set[str] = set()
        self.stocked: set[str] = set()
        self.tracks: dict[str, Track] = {}
        #: The keys of the tracks that have places, and of those that reset at each moment.
        self.placed: set[str] = set()
        self.resets: dict[str, list[str]] = {}
        #: The keys of the tracks that only their players see.
        self.secret: list[str] = []
        self.types: dict[str, CardType] = {}
        self.labels: dict[str, Label] = {}
        #: The stats that deal damage, that soak it up, and that it takes away.
        self.strength = ""
        self.armor = ""
        self.health = ""
        #: Whether healing undoes damage alone. Otherwise it goes up to the printed health.
        self.damage_apart = False
        self.reshuffles = False
        self.field_limit: int | None = None
        self.looking_shuffles = False
        #: Whether a played card waits, its targets named, until nobody answers it.
        self.stacks = False
        self.has_rulebook = False
        #: Whether the players are on one side, so that the last of them has not won.
        self.cooperative = False
        #: What ranks a player, given a query of theirs, when the game is ended.
        self.ranking: Callable[[Any], tuple[int, ...]] | None = None
        self.bank = Bank()
        #: The rulebook's moves by which what is lacking for a cost can be made up.
        self.ways_to_pay: Sequence[Any] = ()
        #: Where the rulebook has cards paid for: the stat that changes of price are changes of.
        self.priced = ""
        #: For each stat that holds words, its words.
        self.words: Mapping[str, Sequence[str]] = {}

        self.phases: list[Period] = []
        #: Moves that a phase can take by name.
        self.providers: dict[str, Provider] = {}
        #: By the name of an event, or of a signal, which only blocks hear.
        self.listeners: dict[str, list[Listener]] = {}
        #: Asked after any change, they put players in `state.losing` or end the game.
        self.endings: list[Callable[[State], None]] = []
        #: Whether any of them looks at piles, which change far more often than the rest.
        self.watches_piles = False

        cards = list(definitions.values())
        kits = [player_rules, table_rules, granted, *[card.kit for card in cards]]
        triggers = [each for kit in kits for same in kit.triggers.values() for each in same]
        self.has_house_rules = bool(player_rules.abilities or table_rules.abilities)
        self.has_house_standing = bool(player_rules.standing or table_rules.standing)
        #: Whether any standing rule gives or takes abilities.
        self.has_first_rules = any(rule.first for kit in kits for rule in kit.standing)
        #: The events that something hears of, be it a keyword that is only granted.
        self.heard = {each.event for each in triggers}
        self.heard_if_granted = set(granted.triggers)
        self.heard_in_piles = sorted({(each.event, each.pile) for each in triggers if each.pile})
        self.is_discard_usable = any(each.pile for kit in kits for each in kit.activated)
        #: Those that are heard whichever cards are on the field.
        self.heard_always = {*player_rules.triggers, *table_rules.triggers, *granted.triggers}
        self.heard_always.update([name for name, _ in self.heard_in_piles])
        self.replaceable = {each.event for kit in kits for each in kit.replacements}
        #: The events that some card waits for, in a hand or face down.
        self.awaited = {event for card in cards if card.waits for event in card.kit.triggers}
        self.waits_in_hand = any(card.waits and not card.type.face_down for card in cards)

    def listen(self, name: str, listener: Listener) -> None:
        self.listeners.setdefault(name, []).append(listener)
        self.heard.add(name)
        self.heard_always.add(name)

    def add_tracks(self, tracks: Iterable[Track]) -> None:
        for track in tracks:
            self.tracks[track.key] = track
            if track.secret and not track.shared:
                self.secret.append(track.key)
            if track.places:
                self.placed.add(track.key)
            if track.resets != "never":
                self.resets.setdefault(track.resets, []).append(track.key)
