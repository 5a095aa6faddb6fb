"""Where every card is and what has been done to it. No rule of play is decided here."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, NoReturn

from cardc.runtime.abilities import Effect, Kit, Triggered
from cardc.runtime.cards import Card, CardPool, Definition
from cardc.runtime.choices import Choice, Chooser, IllegalAnswerError
from cardc.runtime.records import Blame, Change, Event, Mark, Result, Subject, Until
from cardc.runtime.rules import (
    COMBINED,
    DECK,
    DISCARD,
    FIELD,
    MAX_NUMBER,
    RESOLVING,
    RUNAWAY,
    VANISHED,
    Rules,
    Seat,
)

#: Python's stack is not 1,000 effects deep.
_DEEPEST_NESTING = 50

#: What standing rules and marks add up to: values by rule and by whom they concern.
Table = dict[tuple[str, Subject], list[Any]]

#: By card and stat: the printed value that a standing rule sets, if any, and the bonus.
Bonuses = dict[tuple[Card, str], tuple[int | None, int]]


class GameOver(Exception):
    """Raised through whatever effect is running when the game ends."""


class Stay:
    """A card's stay on the field. Its containers are replaced, never changed, so copies share."""

    __slots__ = ("arrived", "changes", "counters", "face_down", "parts", "seat", "spent", "stats")

    def __init__(self, seat: Seat, stats: Mapping[str, int], arrived: int) -> None:
        self.seat = seat
        #: Without standing bonuses.
        self.stats = stats
        self.arrived = arrived
        self.face_down = False
        self.changes: tuple[Change, ...] = ()
        self.counters: Mapping[str, int] = {}
        #: The cards under it, if it has combined.
        self.parts: tuple[Card, ...] = ()
        #: Its abilities that work once, and have.
        self.spent: tuple[object, ...] = ()

    def copy(self) -> "Stay":
        twin = Stay(self.seat, self.stats, self.arrived)
        twin.face_down, twin.changes, twin.counters = self.face_down, self.changes, self.counters
        twin.parts, twin.spent = self.parts, self.spent
        return twin


class Memory(NamedTuple):
    """A card as it was when it left the field."""

    seat: Seat
    stats: Mapping[str, int]
    counters: Mapping[str, int]
    kit: Kit
    #: The clock when it came to the field.
    age: int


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
    #: Its card waits in the hand or face down, and its player decides whether to play it.
    offered: bool = False


def _nobody(choice: Choice) -> NoReturn:
    raise RuntimeError("A choice was asked outside a move.")


class State:
    def __init__(self, pool: CardPool, rules: Rules, players: int, seed: int) -> None:
        self.pool = pool
        self.rules = rules
        self.zones = {zone.key: zone for zone in rules.zones}
        self.labels = {label.name: label for label in rules.labels}
        self.rng = Random(seed)
        self.seats = range(players)
        self.alive = list(self.seats)
        self.points = [rules.points or 0] * players
        #: For the "pool" payment: what each player has to spend, and what it refills to.
        self.funds = [0] * players
        self.pool_sizes = [rules.payment.start] * players
        #: The damage on each player's turned shield.
        self.cracks = [0] * players
        self.skips = [0] * players
        self.extra_turns: list[Seat] = []
        #: Whose turn came before the extra turns, while those are being taken.
        self.interrupted: Seat | None = None
        #: By zone, then by seat; the top card last. The seats of a shared zone have one list.
        self.piles: dict[str, list[list[Card]]] = {
            key: [[]] * players if self._is_shared(key) else [[] for _ in self.seats]
            for key in (*self.zones, RESOLVING, COMBINED)
        }
        #: Each card's zone, its seat, and the clock when it got there.
        self.where: dict[Card, tuple[str, Seat, int]] = {}
        self.clock = 0
        #: Oldest first.
        self.stays: dict[Card, Stay] = {}
        self.memories: dict[Card, Memory] = {}
        self.marks: list[Mark] = []
        self.later: list[Waiting] = []
        #: Whether anything may have a duration still to run out.
        self.timed = False
        #: None whenever anything has changed since it was worked out.
        self.table: Table | None = None
        #: Worked out with it: the names of its rules, and what they make of each card's stats.
        self.noted: frozenset[str] = frozenset()
        self.bonuses: Bonuses = {}
        #: Whether it has been worked out anew since the last look for fallen cards and players.
        self.unsettled = True
        #: Whether it depends on any pile but the field, so that a mere draw changes it.
        self.reads_piles = True

        self.turn = rules.turn.first
        self.turns_taken = 0
        self.active: Seat = 0
        #: Who took the first turn, once someone has.
        self.first: Seat | None = None
        #: How often each limited thing has been done this turn, and all that has happened in it.
        self.used: dict[Hashable, int] = {}
        self.history: list[Event] = []
        #: The abilities that work once in a game and have, each with its card or player.
        self.used_for_good: frozenset[tuple[Effect, Subject]] = frozenset()
        self.result: Result | None = None
        self.log: list[Event] | None = None
        self.chooser: Chooser = _nobody
        self.clear_move()

    def _is_shared(self, key: str) -> bool:
        return key in self.zones and self.zones[key].shared

    def clear_move(self) -> None:
        """Set up what lives only within one move."""
        self.queue: list[Waiting] = []
        #: How much working out of standing rules the move has taken. None between moves.
        self.work: int | None = None
        #: Cards that are remembered as they left the field only until the move is over.
        self.fleeting: list[Card] = []
        self.steps: list[Card | None] = []
        self.blame: dict[Card, Blame] = {}
        self.attack: Event | None = None
        self.defender: Card | None = None
        self.cancelled: list[Event] = []
        #: Replacements and borrowed abilities that are running, and so cannot begin again.
        self.nested: list[tuple[Effect, Card | None]] = []
        #: Players who have lost and not yet left, with how.
        self.losing: dict[Seat, Result] = {}
        #: Players who have been destroyed and may yet answer, with their destroyer and the card.
        self.doomed: dict[Seat, tuple[Seat, Card | None]] = {}
        #: While above 0, one instruction is still being carried out, and nothing settles.
        self.held = 0

    def copy(self) -> "State":
        """An independent state. Only whole between moves."""
        twin = State.__new__(State)
        twin.__dict__ = {
            name: value.copy() if type(value) in (list, dict) else value
            for name, value in self.__dict__.items()
        }
        twin.piles = {
            key: [piles[0][:]] * len(piles) if self._is_shared(key) else [p[:] for p in piles]
            for key, piles in self.piles.items()
        }
        twin.stays = {card: stay.copy() for card, stay in self.stays.items()}
        twin.rng = Random.__new__(Random)
        twin.rng.setstate(self.rng.getstate())
        twin.table = None
        twin.clear_move()
        return twin

    def add(self, definition: Definition, zone: str, seat: Seat, token: bool = False) -> Card:
        """Bring a new card into the game, on top of a pile. Sets off nothing."""
        owner = None if self.zones[DECK].shared else seat
        card = Card(len(self.where), definition, owner, token)
        self._put(card, zone, seat)
        return card

    def add_deck(self, definitions: Iterable[Definition], seat: Seat) -> None:
        owner = None if self.zones[DECK].shared else seat
        where, deck = self.where, self.piles[DECK][seat]
        for definition in definitions:
            deck.append(card := Card(len(where), definition, owner, False))
            where[card] = (DECK, seat, self.clock)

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
            self.table = None
        if zone in (FIELD, RESOLVING):
            self.memories.pop(card, None)
        elif (old_zone == FIELD and zone != DISCARD) or card in self.memories:
            self.fleeting.append(card)
        if self.marks:
            self.marks = [mark for mark in self.marks if mark.subject is not card]
            self.table = None
        if card.token and zone != COMBINED:
            zone = VANISHED
        self._put(card, zone, seat, bottom)

    def _put(self, card: Card, zone: str, seat: Seat, bottom: bool = False) -> None:
        self.clock += 1
        self.where[card] = (zone, seat, self.clock)
        if zone == FIELD or self.reads_piles:
            self.table = None
        if zone == FIELD:
            self.stays[card] = Stay(seat, card.definition.stats, self.turn)
        if bottom and zone != VANISHED:
            self.piles[zone][seat].insert(0, card)
        elif zone != VANISHED:
            self.piles[zone][seat].append(card)

    def hand_over(self, card: Card, seat: Seat) -> None:
        """Change who controls a card on the field."""
        stay = self.stays[card]
        self.piles[FIELD][stay.seat].remove(card)
        self.piles[FIELD][seat].append(card)
        self.where[card] = (FIELD, seat, self.where[card][2])
        stay.seat, stay.arrived = seat, self.turn
        self.table = None

    def change(self, card: Card, change: Change) -> None:
        """Add a step to the history of a stat of a card on the field."""
        stay = self.stays[card]
        stay.changes += (change,)
        stay.stats = self._changed(card, stay.stats, [change])
        self.table = None

    def lapse(self, is_over: Callable[[Until], bool]) -> None:
        """End what has run its time, and begin what was waiting for this turn."""
        ended = [mark for mark in self.marks if mark.until and is_over(mark.until)]
        self.marks = [mark for mark in self.marks if not (mark.until and is_over(mark.until))]
        self.later = [each for each in self.later if not (each.until and is_over(each.until))]
        self.timed = any(each.until for each in self.marks) or any(e.until for e in self.later)
        for mark in reversed(ended):
            borrowed = mark.rule == "borrowed from" and mark.value in self.alive
            if borrowed and isinstance(mark.subject, Card):
                self.hand_over(mark.subject, mark.value)
        for card, stay in self.stays.items():
            if any(change.until for change in stay.changes):
                stay.changes = tuple(c for c in stay.changes if not (c.until and is_over(c.until)))
                stay.stats = self._changed(card, card.definition.stats, stay.changes)
                self.timed = True
        self.table = None

    def _changed(
        self, card: Card, stats: Mapping[str, int], changes: Iterable[Change]
    ) -> dict[str, int]:
        stats = dict(stats)
        for stat, amount, how, until in changes:
            if self.in_force(until):
                value = stats[stat]
                match how:
                    case "add":
                        value += amount
                    case "set":
                        value = amount
                    case "heal":
                        value = max(value, min(value + amount, card.definition.stats[stat]))
                    case "double":
                        value += max(0, value)
                    case _:
                        value = min(value, (value + (how == "halve up")) // 2)
                stats[stat] = max(-MAX_NUMBER, min(value, MAX_NUMBER))
        return stats

    def in_force(self, until: Until | None) -> bool:
        """Whether something that has not lapsed has also begun."""
        if until is None or until.kind != "during next turn":
            return True
        return self.active == until.seat and self.turn > until.turn

    def holder(self, card: Card) -> Seat:
        """Who controls or holds a card, or controlled it when it left the field."""
        memory = self.memories.get(card)
        return memory.seat if memory else self.where[card][1]

    def owner(self, card: Card) -> Seat:
        return self.holder(card) if card.owner is None else card.owner

    def in_turn_order(self, first: Seat) -> list[Seat]:
        """The players still in the game, from `first` on."""
        alive = self.alive
        if len(alive) == 2:
            return alive[:] if first <= alive[0] or first > alive[1] else alive[::-1]
        return [seat for seat in alive if seat >= first] + [s for s in alive if s < first]

    def opponents(self, seat: Seat) -> list[Seat]:
        order = self.in_turn_order(seat)
        return order[1:] if order and order[0] == seat else order

    def note(self, event: Event) -> None:
        if self.log is not None:
            self.log.append(event)

    def ask(self, choice: Choice) -> Sequence[int]:
        answer = self.chooser(choice)
        if not choice.allows(answer):
            raise IllegalAnswerError(f"{tuple(answer)} does not answer this {choice.kind} choice.")
        return answer

    def count_step(self, card: Card | None) -> None:
        """Count a trigger or a repetition, and end a move that has run away."""
        self.steps.append(card)
        if len(self.steps) > RUNAWAY:
            self.run_away(self.steps[-RUNAWAY // 2 :])

    def nest(self, ability: Effect, card: Card | None) -> None:
        self.count_step(card)
        if len(self.nested) > _DEEPEST_NESTING:
            self.run_away(source for _, source in self.nested)
        self.nested.append((ability, card))

    def run_away(self, cards: Iterable[Card | None]) -> NoReturn:
        self.end(Result("draw", None, "runaway", names(cards)))

    def end(self, result: Result) -> NoReturn:
        self.result = result
        raise GameOver


def names(cards: Iterable[Card | None]) -> tuple[str, ...]:
    return tuple(sorted({card.name for card in cards if card}))
