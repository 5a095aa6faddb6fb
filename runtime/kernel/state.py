"""Where every card is and what has been done to it. No rule of play is decided here."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from random import Random
from typing import Any, Final, NamedTuple, NoReturn, Self

from cardc.runtime.kernel.abilities import Effect, Triggered
from cardc.runtime.kernel.cards import Card, Definition, names
from cardc.runtime.kernel.choices import Choice, Chooser, Move
from cardc.runtime.kernel.engine import Engine
from cardc.runtime.kernel.records import (
    Blame,
    Change,
    Event,
    Mark,
    Memory,
    Result,
    Subject,
    Until,
)
from cardc.runtime.kernel.stay import Stay
from cardc.runtime.kernel.terms import (
    DECK,
    DEEPEST,
    DISCARD,
    FIELD,
    HAND,
    MAX_NUMBER,
    RESOLVING,
    RUNAWAY,
    UNDER,
    VANISHED,
    Seat,
)

#: The parts of a game that can change. Standing rules are worked out again only when a part that
#: they read has changed.
BOARD: Final = 1
STATS: Final = 2
PILES: Final = 4
TRACKS: Final = 8
MOMENT: Final = 16
EVERYTHING: Final = 31
#: Beside those: a card may have no health left, or there is something else to clear up.
HEALTH: Final = 32

#: What standing rules and marks add up to: values by rule and by whom they concern.
Table = dict[tuple[str, Subject], list[Any]]

#: The place of a card that is only a model for others.
NOWHERE: Final = (VANISHED, 0, 0)
_NO_PLAIN_PILES: Final = (FIELD, VANISHED)
#: The rule of a mark that holds a change to a card in a hand or a deck.
CARRIED: Final = "carried"
_WAY_IN: Final = {
    DECK: (HAND, RESOLVING, FIELD),
    HAND: (HAND, RESOLVING, FIELD),
    RESOLVING: (FIELD,),
}
_FIELD: Final = BOARD | STATS
_NO_LIMIT: Final = 1 << 60
#: In the units of `work`, which are about one card met by one rule.
STEP: Final = 10


class GameOver(Exception):
    """Raised through whatever effect is running when the game ends."""


class TooMuchWork(Exception):
    """A move has used up the work that it was allowed, and is left half made."""


class Ledger:
    """Where standing rules write. After that it never changes, so copies share it."""

    def __init__(self) -> None:
        self.notes: Table = {}
        #: By card and stat: the printed value that a rule sets, if any, and the bonus.
        self.bonuses: dict[tuple[Card, str], tuple[int | None, int]] = {}
        #: The traits and numbers about which anything has a say.
        self.topics: set[str] = set()


class Waiting(NamedTuple):
    """A trigger that has been set off, or one that an effect has left for later."""

    ability: Triggered
    card: Card | None
    seat: Seat
    event: Event
    #: The clock when it was set off or left.
    since: int
    #: For a trigger left for later: whether it goes off more than once, and when it lapses.
    repeats: bool = False
    until: Until | None = None
    #: A block's own way to resolve it.
    handler: Callable[[Any, Any], None] | None = None
    skips: int = 0


def _nobody(choice: Choice) -> Sequence[int]:
    raise RuntimeError("A choice was asked outside a move.")


class State:
    """Made with only what lives within one move. `lay_table` or `copy` gives it the rest."""

    # With this many attributes, Python reads them faster from slots.
    __slots__ = (
        "_rng", "_shares_rng", "active", "alive", "blame", "buried", "cancelled", "cap", "changed",
        "chooser", "clock", "committed", "concealed", "depth", "direction", "doomed", "ears",
        "engine", "extra_turns", "first", "fleeting", "gone_off", "has_budget", "held", "history",
        "in_phase", "interrupted", "is_precarious", "last_turns", "later", "ledger", "log",
        "losing", "marks", "memories", "most_work", "moved", "movers", "nested", "next_phase",
        "next_seat", "order", "owners", "passes", "past", "phase", "piles", "queue", "reads",
        "result", "retellings", "rivals", "round", "seats", "skips", "slots", "stack", "stays",
        "steps", "timed", "tracks", "turn", "turns_begun", "turns_taken", "underway", "used",
        "used_for_good", "watches", "ways", "where", "work", "yet_to_go", "zones",
    )  # fmt: skip

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.zones = engine.zones
        self.chooser: Chooser = _nobody
        self.most_work = _NO_LIMIT
        self.has_budget = False
        self.queue: list[Waiting] = []
        #: Cards that are remembered as they left the field only until the move is over.
        self.fleeting: list[Card] = []
        self.steps: list[Card | None] = []
        #: The triggers that go off once for an instruction, and have for this one.
        self.gone_off: list[tuple[Effect, Card | None, Seat]] = []
        #: Cards that have reached a discard pile unannounced, if anything waits for that.
        self.buried: list[Card] = []
        self.blame: dict[Card, Blame] = {}
        #: Events that have begun and are not over, by name.
        self.underway: dict[str, Event] = {}
        self.cancelled: list[Event] = []
        #: The plays that have not yet taken effect, and how deeply answers are nested.
        self.stack: list[Event] = []
        self.depth = 0
        #: A card that is on its way to lie face down.
        self.concealed: Card | None = None
        #: Replacements and borrowed abilities that are running, and so cannot begin again.
        self.nested: list[tuple[Effect, Card | None]] = []
        #: Players who have lost and not yet left, with how.
        self.losing: dict[Seat, Result] = {}
        #: Players who will lose once the running effect is over, with who and what caused it.
        self.doomed: dict[Seat, tuple[Seat, Card | None]] = {}
        #: While above 0, one instruction is still being carried out, and nothing settles.
        self.held = 0

    def lay_table(self, players: int, seed: int) -> None:
        #: A generator is slow to copy, so copies of a game share it until they draw on it.
        self._rng, self._shares_rng = Random(seed), False

        self.seats: Sequence[Seat] = range(players)
        self.alive: list[Seat] = []
        self.direction = 1
        #: For each seat, the players still in the game in turn order: from it on, and without it.
        self.order: list[list[Seat]] = []
        self.rivals: list[list[Seat]] = []
        #: By key, then by `Track.index_of`.
        self.tracks: dict[str, list[int]] = {}

        #: By zone, then by seat; the top card last. The seats of a shared zone have one list.
        self.piles: dict[str, list[list[Card]]] = {}
        #: Each card's zone, its seat, and the clock when it got there.
        self.where: dict[Card, tuple[str, Seat, int]] = {}
        self.clock = 0
        self.slots: dict[Card, int] = {}
        #: The moves that play a card, once they have been made. Copies share them. On the card
        #: they would be a cycle, and every game would wait for the garbage collector.
        self.ways: dict[Card, list[Move]] = {}
        #: The cards whose owner has changed.
        self.owners: dict[Card, Seat | None] = {}
        #: Oldest first.
        self.stays: dict[Card, Stay] = {}
        self.memories: dict[Card, Memory] = {}
        self.marks: list[Mark] = []
        self.later: list[Waiting] = []
        #: Whether anything may have a duration still to run out.
        self.timed = False

        #: None whenever it must be worked out again, and with it the parts that it depends on.
        self.ledger: Ledger | None = None
        self.reads = 0
        #: The parts that have changed since the last look for fallen cards and endings.
        self.changed = EVERYTHING | HEALTH
        #: Those whose change calls for a look.
        self.watches = EVERYTHING | HEALTH
        #: Whether standing bonuses take from any card's health, or are all that keep one up.
        self.is_precarious = False
        #: The events that cards on the field overhear, unless that is to be found again.
        self.ears: set[str] | None = None

        self.turn = self.round = 1
        self.turns_taken = self.cap = 0
        self.active: Seat = 0
        #: Who took the first turn, once the game has begun.
        self.first: Seat | None = None
        self.skips = [0] * players
        #: The number of each player's last finished turn.
        self.last_turns = [0] * players
        self.turns_begun = [0] * players
        self.extra_turns: list[Seat] = []
        #: Whose turn came before the extra turns, while those are being taken.
        self.interrupted: Seat | None = None
        #: Who has been given the next turn, and who is still to have one in this round.
        self.next_seat: Seat | None = None
        self.yet_to_go: list[Seat] = []
        #: Positions among the engine's phases. There is none during set-up.
        self.phase = -1
        self.next_phase = 0
        #: Whether that phase has been entered and not yet left.
        self.in_phase = False
        #: Who is still to move in this phase, the next one first, and who has moved, in order.
        self.movers: list[Seat] = []
        self.moved: list[Seat] = []
        self.passes = 0
        #: Moves that have been picked in secret, to be made at once.
        self.committed: list[tuple[Seat, Move]] = []
        #: How often each limited thing has been done this turn, and all that has happened in it.
        self.used: dict[Hashable, int] = {}
        self.history: list[Event] = []
        #: Every finished turn's player and history. Read it through `recall`.
        self.past: tuple[tuple[Seat, list[Event]], ...] = ()
        #: In an imagined game: how many of those turns came before each new deal, and how
        #: they are to be told so that they give nothing away.
        self.retellings: tuple[tuple[int, Callable[[list[Event]], list[Event]]], ...] = ()
        #: The abilities that work once in a game and have, each with its card or player.
        self.used_for_good: set[tuple[Effect, Subject]] = set()
        self.result: Result | None = None
        self.log: list[Event] | None = None
        #: A measure of all that has been done, which is the same on every machine.
        self.work = 0

        self.seat_players(list(self.seats), 1)
        for key, track in self.engine.tracks.items():
            self.tracks[key] = track.starts() * (1 if track.shared else players)
        for key in (*self.zones, RESOLVING, UNDER):
            is_shared = key in self.zones and self.zones[key].shared
            self.piles[key] = [[]] * players if is_shared else [[] for _ in self.seats]

    def copy(self, log: bool = True) -> Self:
        """An independent state. Only whole between moves."""
        twin = type(self)(self.engine)
        twin._rng, twin._shares_rng, self._shares_rng = self._rng, True, True
        twin.seats, twin.alive, twin.direction = self.seats, self.alive, self.direction
        twin.order, twin.rivals = self.order, self.rivals
        twin.tracks, twin.piles = {}, {}
        for key, values in self.tracks.items():
            twin.tracks[key] = values.copy()
        for key, piles in self.piles.items():
            if piles[0] is piles[-1]:
                twin.piles[key] = [piles[0].copy()] * len(piles)
            else:
                twin.piles[key] = list(map(list.copy, piles))
        twin.where, twin.clock = self.where.copy(), self.clock
        twin.slots, twin.owners = self.slots.copy(), self.owners.copy()
        twin.stays, twin.ways = self.stays.copy(), self.ways
        twin.memories = self.memories.copy()
        twin.marks, twin.later, twin.timed = self.marks.copy(), self.later.copy(), self.timed
        twin.ledger, twin.reads, twin.changed = self.ledger, self.reads, self.changed
        twin.watches, twin.ears = self.watches, self.ears
        twin.is_precarious = self.is_precarious
        twin.turn, twin.round, twin.turns_taken = self.turn, self.round, self.turns_taken
        twin.cap, twin.active, twin.first = self.cap, self.active, self.first
        twin.skips, twin.extra_turns = self.skips.copy(), self.extra_turns.copy()
        twin.interrupted, twin.next_seat = self.interrupted, self.next_seat
        twin.yet_to_go, twin.last_turns = self.yet_to_go.copy(), self.last_turns.copy()
        twin.turns_begun = self.turns_begun.copy()
        twin.phase, twin.next_phase, twin.passes = self.phase, self.next_phase, self.passes
        twin.movers, twin.moved = self.movers.copy(), self.moved.copy()
        twin.committed, twin.in_phase = self.committed.copy(), self.in_phase
        twin.used, twin.history = self.used.copy(), self.history.copy()
        twin.used_for_good, twin.retellings = self.used_for_good.copy(), self.retellings
        twin.result, twin.past = self.result, self.past
        twin.log = self.log.copy() if log and self.log is not None else None
        twin.work = self.work + len(self.stays) + STEP
        return twin

    @property
    def rng(self) -> Random:
        if self._shares_rng:
            own = Random.__new__(Random)
            own.setstate(self._rng.getstate())
            self._rng, self._shares_rng = own, False
        return self._rng

    def reseed(self, seed: int) -> None:
        self._rng, self._shares_rng = Random(seed), False

    def shuffle(self, items: list[Any]) -> None:
        """As `rng.shuffle`, to the bit, in half the time."""
        bits = self.rng.getrandbits
        for count in range(len(items), 1, -1):
            other = count
            while other >= count:
                other = bits(count.bit_length())
            items[count - 1], items[other] = items[other], items[count - 1]

    @property
    def phase_name(self) -> str:
        return self.engine.phases[self.phase].name if self.phase >= 0 else ""

    def recall(self, index: int) -> list[Event]:
        """The history of one of the `past` turns."""
        events = self.past[index][1]
        for turns, retell in self.retellings:
            if index < turns:
                events = retell(events)
        return events

    def touch(self, parts: int) -> None:
        """Say which parts of the game have changed."""
        self.changed |= parts
        if self.reads & parts:
            self.ledger = None

    def seat_players(self, alive: list[Seat], direction: int) -> None:
        """Say who is still in the game, and which way play goes."""
        count = len(self.seats)
        self.alive, self.direction, self.ledger = alive, direction, None
        circles = [[(seat + n * direction) % count for n in range(count)] for seat in self.seats]
        self.order = [[seat for seat in circle if seat in alive] for circle in circles]
        self.rivals = [[seat for seat in circle[1:] if seat in alive] for circle in circles]

    def add(self, definition: Definition, zone: str, seat: Seat, token: bool = False) -> Card:
        """Bring a new card into the game, on top of a pile. Sets off nothing."""
        is_shared = self.zones[DECK].shared or self.zones[zone].shared
        card = Card(len(self.where), definition, None if is_shared else seat, token)
        self._put(card, zone, seat, False)
        return card

    def add_deck(self, definitions: Iterable[Definition], seat: Seat) -> None:
        owner = None if self.zones[DECK].shared else seat
        where, deck, place = self.where, self.piles[DECK][seat], (DECK, seat, self.clock)
        for definition in definitions:
            card = Card(len(where), definition, owner, False)
            deck.append(card)
            where[card] = place

    def move(self, card: Card, zone: str, seat: Seat, bottom: bool = False) -> None:
        """Take a card from where it is to a pile, forgetting all about it. Sets off nothing."""
        old_zone, old_seat, _ = self.where[card]
        pile = self.piles[old_zone][old_seat]
        if pile[-1] is card:
            pile.pop()
        else:
            pile.remove(card)
        if old_zone == FIELD:
            del self.stays[card]
            self._touch_field(card)
            if zone != DISCARD:
                self.fleeting.append(card)
        elif card in self.memories:
            if zone in (FIELD, RESOLVING):
                del self.memories[card]
            else:
                self.fleeting.append(card)
        carried = self._unmark_card(card, old_zone, zone) if self.marks else None
        if zone == DISCARD and ("bury" in self.engine.heard or self.later) and old_zone != zone:
            self.buried.append(card)
            self.changed |= HEALTH
        if zone in _NO_PLAIN_PILES or bottom or card.token or self.engine.slotted:
            self._put(card, VANISHED if card.token and zone != UNDER else zone, seat, bottom)
            for change in carried if carried and card in self.stays else ():
                self.change(card, change)
            return
        self.clock += 1
        self.where[card] = (zone, seat, self.clock)
        self.piles[zone][seat].append(card)
        self.changed |= PILES
        if self.reads & PILES:
            self.ledger = None

    def _unmark_card(self, card: Card, old_zone: str, zone: str) -> list[Change]:
        """On its way into play, it keeps what it was given. Returns the changes that now apply."""
        gone = [mark for mark in self.marks if mark.subject is card or mark.value is card]
        if not gone or old_zone not in _WAY_IN or zone not in _WAY_IN[old_zone]:
            self.unmark(gone)
            return []
        changes = [mark.value for mark in gone if mark.rule == CARRIED and zone == FIELD]
        kept = ("granted",) if zone == FIELD else ("granted", CARRIED, "price")
        self.unmark([mark for mark in gone if (mark.topic or mark.rule) not in kept])
        return changes

    def _put(self, card: Card, zone: str, seat: Seat, bottom: bool) -> None:
        clock = self.clock = self.clock + 1
        self.where[card] = (zone, seat, clock)
        self.changed |= PILES
        if self.reads & PILES:
            self.ledger = None
        if zone == FIELD:
            stats = card.definition.stats
            self.stays[card] = Stay(seat, stats, self.turn)
            self._touch_field(card)
            if stats.get(self.engine.health, 1) <= 0:
                self.changed |= HEALTH
        if self.engine.slotted and self._take_slot(card, zone, seat):
            return
        if zone != VANISHED:
            pile = self.piles[zone][seat]
            if bottom:
                pile.insert(0, card)
            else:
                pile.append(card)

    def _take_slot(self, card: Card, zone: str, seat: Seat) -> bool:
        self.slots.pop(card, None)
        if zone not in self.engine.slotted:
            return False
        pile = self.piles[zone][seat]
        gap = next((n for n, other in enumerate(pile) if self.slots[other] > n + 1), len(pile))
        self.slots[card] = gap + 1
        pile.insert(gap, card)
        return True

    def _touch_field(self, card: Card) -> None:
        self.changed |= BOARD
        if self.reads & _FIELD or card.kit.standing:
            self.ledger = None
        if card.kit.overhears:
            self.ears = None

    def edit(self, card: Card) -> Stay:
        """A card's stay, to be changed in this game alone."""
        stay = self.stays[card] = self.stays[card].copy()
        return stay

    def hand_over(self, card: Card, seat: Seat) -> None:
        """Change who controls a card on the field."""
        stay = self.edit(card)
        self.piles[FIELD][stay.seat].remove(card)
        self.piles[FIELD][seat].append(card)
        self.where[card] = (FIELD, seat, self.where[card][2])
        stay.seat, stay.arrived = seat, self.turn
        self.ledger = None

    def change(self, card: Card, change: Change) -> None:
        """Add a step to the history of a stat of a card on the field."""
        stay = self.edit(card)
        stay.changes += (change,)
        self._apply(card, stay, change)
        may_fall = self.is_precarious or stay.stats.get(self.engine.health, 1) <= 0
        self.touch(STATS | HEALTH if may_fall else STATS)

    def rewrite(self, card: Card, changes: Iterable[Change]) -> None:
        """Give a card on the field another history."""
        stay = self.edit(card)
        stay.changes, stay.stats, stay.damage = tuple(changes), card.definition.stats, 0
        stay.whole = None
        for change in stay.changes:
            self._apply(card, stay, change)
        self.touch(STATS | HEALTH)

    def set_track(self, key: str, at: int, value: int) -> int:
        """Set a track, within its bounds, and say what it has come to."""
        track = self.engine.tracks[key]
        least = -MAX_NUMBER if track.least is None else track.least
        most = len(track.words) or (MAX_NUMBER if track.most is None else track.most)
        if track.wraps:
            least = 1 if track.words else least
            value = least + (value - least) % (most - least + 1)
        value = least if value < least else most if value > most else value
        self.tracks[key][at] = value
        self.touch(TRACKS)
        return value

    def reset_tracks(self, when: str) -> None:
        for key in self.engine.resets.get(when, ()):
            track, values = self.engine.tracks[key], self.tracks[key]
            starts = track.starts()
            if when == "own turn" and not track.shared:
                first = track.index_of(self.active)
                values[first : first + len(starts)] = starts
            else:
                values[:] = starts * (len(values) // len(starts))
            self.touch(TRACKS)

    def unmark(self, gone: list[Mark]) -> None:
        if gone:
            identities = {id(mark) for mark in gone}
            self.marks = [mark for mark in self.marks if id(mark) not in identities]
            self.ledger = None

    def lapse(self, is_over: Callable[[Until], bool]) -> None:
        """End what has run its time, and begin what was waiting for this turn."""
        ended, self.timed = [], False
        for mark in self.marks:
            if mark.until and is_over(mark.until):
                ended.append(mark)
            elif mark.until:
                self.timed = True
        self.unmark(ended)
        if self.later:
            self.later = [each for each in self.later if not (each.until and is_over(each.until))]
            self.timed |= any(each.until for each in self.later)
        for mark in ended[::-1]:
            borrowed = mark.rule == "borrowed from" and mark.value in self.alive
            if borrowed and isinstance(mark.subject, Card):
                self.hand_over(mark.subject, mark.value)
        for card, stay in self.stays.items():
            if stay.changes and any(change.until for change in stay.changes):
                self.rewrite(card, [c for c in stay.changes if not (c.until and is_over(c.until))])
                self.timed = True

    def _apply(self, card: Card, stay: Stay, change: Change) -> None:
        if self.in_force(change.until):
            stay.apply(change, self.engine.health, self.wounds(card) if change.how == "heal" else 0)

    def wounds(self, card: Card) -> int:
        """By how much a card on the field can be healed."""
        stay, health = self.stays[card], self.engine.health
        if self.engine.damage_apart:
            return stay.damage
        whole = card.definition.stats.get(health, 0) if stay.whole is None else stay.whole
        left = stay.stats.get(health, 0)
        return whole - left if whole > left else 0

    def in_force(self, until: Until | None) -> bool:
        """Whether something that has not lapsed has also begun."""
        if until is None or until.kind != "during next turn":
            return True
        return self.active == until.seat and self.turn > until.turn

    def holder(self, card: Card) -> Seat:
        """Who controls or holds a card, or controlled it when it left the field."""
        if card in self.memories:
            return self.memories[card].seat
        return self.where.get(card, NOWHERE)[1]

    def owner(self, card: Card) -> Seat:
        owner = self.owners.get(card, card.owner)
        return self.holder(card) if owner is None else owner

    def ask(self, choice: Choice) -> Sequence[int]:
        return choice.checked(self.chooser(choice))

    def count_step(self, card: Card | None) -> None:
        """Count a trigger or a repetition, and end a move that has run away."""
        self.steps.append(card)
        self.work += STEP
        if len(self.steps) > RUNAWAY or self.work > self.most_work:
            self.run_away(self.steps[-RUNAWAY // 2 :])

    def nest(self, ability: Effect, card: Card | None) -> None:
        self.count_step(card)
        if len(self.nested) > DEEPEST:
            self.run_away([source for _, source in self.nested])
        self.nested.append((ability, card))

    def run_away(self, cards: Iterable[Card | None], rule: str = "") -> NoReturn:
        if self.has_budget and self.work > self.most_work:
            raise TooMuchWork
        culprits = names(cards)
        rule = "" if culprits else rule or self.phase_name or "the set-up"
        self.end(Result("draw", None, "runaway", culprits)._replace(text=rule))

    def end(self, result: Result) -> NoReturn:
        self.result = result
        raise GameOver

    def end_move(self) -> None:
        # A bot's chooser would keep all the games that it has imagined alive.
        self.chooser, self.most_work, self.has_budget = _nobody, _NO_LIMIT, False
        while self.fleeting:
            self.memories.pop(self.fleeting.pop(), None)
        if self.steps or self.cancelled:
            self.steps, self.cancelled = [], []
