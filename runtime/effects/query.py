"""What an ability can ask about players, tracks and the moment, and where standing rules write."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

from cardc.runtime.effects import legality
from cardc.runtime.effects.costs import Debt, Offer, can_be_paid
from cardc.runtime.effects.numbers import number, number_rule
from cardc.runtime.effects.reading import SLOT, Cards, Reading, Seats, Subjects, each_of, listed
from cardc.runtime.effects.words import EventName, Trait
from cardc.runtime.kernel.abilities import Activated, Keyword, Triggered
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.choices import Value
from cardc.runtime.kernel.events import is_spent
from cardc.runtime.kernel.records import NO_EVENT, Event, Subject
from cardc.runtime.kernel.standing import NAMED, carried_stats, has, kit
from cardc.runtime.kernel.state import EVERYTHING, MOMENT, PILES, STATS, TRACKS, Ledger, State
from cardc.runtime.kernel.terms import DEEPEST, MAX_NUMBER, POINTS, RUNAWAY, Seat
from cardc.runtime.rules import POOL_SIZE

#: Which cards a rule holds against: "cannot be attacked by …".
CardTest = Callable[[Any, Card], bool]


class Query(Reading):
    """What an ability can ask about the game, from where its card stands."""

    @property
    def active(self) -> Seat:
        self._reads |= MOMENT
        return self._state.active

    @property
    def turn(self) -> int:
        self._reads |= MOMENT
        return self._state.turn

    @property
    def round(self) -> int:
        self._reads |= MOMENT
        return self._state.round

    @property
    def phase(self) -> str:
        self._reads |= MOMENT
        return self._state.phase_name

    @property
    def first_player(self) -> Seat:
        self._reads |= MOMENT
        return self._state.first or 0

    @property
    def players(self) -> list[Seat]:
        return self._state.order[self.active].copy()

    @property
    def opponents(self) -> list[Seat]:
        return self._state.rivals[self.you].copy()

    @property
    def enemies(self) -> list[Seat]:
        """Every other seat. A fallen player can still have cards on the field."""
        seats = list(self._state.seats)
        del seats[self.you]
        return seats

    @property
    def opponent(self) -> Seat:
        if self._opponent is None:
            self._opponent = self._choose_opponent(self.opponents or [self.you])
        return self._opponent

    def _choose_opponent(self, opponents: list[Seat]) -> Seat:
        return opponents[0]

    def next_after(self, seat: Seat) -> Seat:
        return (self._state.rivals[seat] or [seat])[0]

    def previous_to(self, seat: Seat) -> Seat:
        return (self._state.rivals[seat] or [seat])[-1]

    def left_of(self, seat: Seat) -> Seat:
        """Play starts out towards the left. Neighbours stay as they are when it turns round."""
        return self.next_after(seat) if self._state.direction > 0 else self.previous_to(seat)

    def right_of(self, seat: Seat) -> Seat:
        return self.previous_to(seat) if self._state.direction > 0 else self.next_after(seat)

    def neighbours_of(self, seat: Seat) -> list[Seat]:
        return [each for each in {self.left_of(seat): 0, self.right_of(seat): 0} if each != seat]

    def seat_list(self, seat: Seat | None) -> list[Seat]:
        return [] if seat is None else [seat]

    def as_player(self, seat: Seat) -> "Query":
        self._reads = EVERYTHING
        return Query(self._state, self.card, seat, self.event)

    def best(self, seats: Seats, *measures: Callable[[Seat], Any]) -> list[Seat]:
        """Those who are highest by the first measure, with ties broken by the next."""
        ranks = {seat: [measure(seat) for measure in measures] for seat in listed(seats)}
        highest = max(ranks.values(), default=None)
        return [seat for seat, rank in ranks.items() if rank == highest]

    def capped(self, amount: int) -> int:
        return min(amount, MAX_NUMBER)

    def quotient(self, amount: int, by: int) -> int:
        return amount // by if by else 0

    def track(self, name: str, seats: Seats | None = None, place: int | None = None) -> int:
        """The total for these players, or yours; in one place, or in all."""
        self._reads |= TRACKS
        values = self._state.tracks[name]
        if seats is None or isinstance(seats, int):
            seat = self.you if seats is None else seats
            if name not in self._state.engine.placed:
                return values[seat] if len(values) > 1 else values[0]
            track = self._state.engine.tracks[name]
            if place is not None and 0 < place <= len(track.places):
                return values[track.index_of(seat, place)]
        return sum([values[at] for _, _, at in self._spots(name, seats, place)])

    def _spots(
        self, name: str, seats: Seats | None, place: int | None
    ) -> list[tuple[Seat, int, int]]:
        """Each number of a track that is meant: its seat, its place and its index."""
        track = self._state.engine.tracks[name]
        whose = [self.you] if seats is None or track.shared else listed(seats)
        if not track.places:
            return [(seat, 0, 0 if track.shared else seat) for seat in whose]
        places = [n for n in range(1, len(track.places) + 1) if place in (None, n)]
        return [(s, n, track.index_of(s, n)) for s in whose for n in places]

    def points(self, seats: Seats) -> int:
        self._reads |= TRACKS
        points = self._state.tracks[POINTS]
        return points[seats] if isinstance(seats, int) else sum([points[seat] for seat in seats])

    def funds(self, seats: Seats) -> int:
        """How much of the game's resource these players could pay."""
        self._reads |= PILES | TRACKS
        return sum([self._state.engine.bank.funds(self._state, seat) for seat in listed(seats)])

    def pool_size(self, seats: Seats) -> int:
        """What these players' pools are filled to."""
        self._reads = EVERYTHING
        sizes = self._state.tracks[POOL_SIZE]
        return sum([self.number(seat, "pool size", sizes[seat]) for seat in listed(seats)])

    def number(self, subject: Subject, name: str, usual: int) -> int:
        """A number of the rules, as `adjust` has left it for this card or player."""
        return number(self._state, subject, name, usual)

    def happened(
        self, name: EventName, last_of: Seat | None = None, ever: bool = False
    ) -> list[Event]:
        """The events of one kind in this turn, or in a player's last, or in the whole game."""
        self._reads, state = EVERYTHING, self._state
        turns = [state.recall(index) for index in range(len(state.past))] if ever else []
        if last_of is None:
            turns.append(state.history)
        else:
            for index in range(len(state.past) - 1, -1, -1):
                if state.past[index][0] == last_of:
                    turns.append(state.recall(index))
                    break
        return [event for turn in turns for event in turn if event.name == name]

    def has_trigger(self, card: Card, name: str) -> bool:
        """Whether its text says what it does when this befalls it."""
        return self._knows(card) and bool(self._own_triggers(card, name))

    def _own_triggers(self, card: Card, name: str) -> list[Triggered]:
        """Those that a keyword stands for are left out."""
        state, seat = self._state, self.controller(card)
        memory = state.memories.get(card)
        abilities = (kit(state, card) if memory is None else memory.kit).abilities
        quoted = [
            e for k in abilities if isinstance(k, Keyword) and not k.name for e in k.abilities
        ]
        ctx = Query(state, card, seat, Event(name, seat, None, card))
        return [
            each
            for each in (*abilities, *quoted)
            if isinstance(each, Triggered)
            and each.event == name
            and each.anywhere
            and each.matches(ctx)
        ]

    def attack_damage(self, victim: Seat | None = None) -> int:
        """What the attacker has dealt in the attack that is under way."""
        attack, total = self.attack, 0
        for event in reversed(self._state.history) if attack else ():
            if event.name == "attack":
                break
            if attack and event.name == "damage" and event.battle and event.card is attack.card:
                total += event.amount if victim in (None, event.victim) else 0
        return total

    @property
    def attack(self) -> Event | None:
        """The attack that is under way."""
        self._reads = EVERYTHING
        return self._state.underway.get("attack")

    @property
    def attacked_players(self) -> list[Seat]:
        attack = self.attack
        if attack is None:
            return []
        return self.seat_list(attack.victim) + self.controllers(self.card_list(attack.target))

    def fighter(self, side: Literal["attacker", "defender"]) -> list[Card]:
        attack = self.attack
        if attack is None or side == "attacker":
            return self.card_list(attack.card if attack else None)
        attack = self._state.underway.get("redirect", attack)
        return self.card_list(attack.target or self._state.underway.get("defend", NO_EVENT).card)

    @property
    def destroyer(self) -> list[Seat]:
        """Who has destroyed you, while you may still answer."""
        self._reads |= MOMENT
        doomed = self._state.doomed
        return [doomed[self.you][0]] if self.you in doomed else []

    def destroyable(self, seats: Seats) -> list[Seat]:
        """Those of these players at whom this card's destruction may be aimed."""
        doomed, destroyer = self._state.doomed, self.destroyer
        aims_back = self.card is not None and has(self._state, self.card, "aims back")
        return [s for s in listed(seats) if (aims_back if s in destroyer else s not in doomed)]

    def targetable_players(self, seats: Seats) -> list[Seat]:
        if self.card is not None and self.card.type.answers_destruction and self.destroyer:
            seats = [s for s in listed(seats) if s == self.you or self.destroyable(s)]
        return self.targetable(listed(seats))

    def playable(self, seat: Seat, cards: Cards) -> list[Card]:
        """A card that waits for an event is playable only in answer to it."""
        state, found = self._state, []
        self._reads = EVERYTHING
        for card in cards:
            trigger = legality.awaiting(state, card, seat, self.event)
            if (
                (trigger or not legality.only_waits(card))
                and not card.definition.summoned_only_by
                and (not card.type.stays or legality.room(state, seat))
                and legality.can_afford(state, card, seat)
                and legality.can_take_effect(state, card, seat, trigger, self.event)
            ):
                found.append(card)
        return found

    def usable(self, seat: Seat, cards: Cards, label: str = "") -> list[Card]:
        self._reads = EVERYTHING
        return [card for card in cards if self._usable(seat, card, label)]

    def _usable(self, seat: Seat, card: Card, label: str) -> list[Activated]:
        state = self._state
        return [
            ability
            for ability in kit(state, card).activated
            if label in ("", ability.label)
            and (card in state.stays or state.engine.labels[ability.label].from_hand)
            and not is_spent(state, card, ability, seat)
            and legality.can_use(state, card, ability, seat)
        ]

    def with_players(self, cards: Cards, seats: Seats, damaged: bool = False) -> list[Any]:
        """Cards and players as one group. A player is damaged who has less than at the start."""
        players = [seat for seat in listed(seats) if seat in self._state.alive]
        return [*cards, *[seat for seat in players if not damaged or self._points_lost(seat) > 0]]

    def without_players(self, group: Sequence[Subject]) -> list[Card]:
        return [each for each in group if isinstance(each, Card)]

    def _points_lost(self, seat: Seat) -> int:
        track = self._state.engine.tracks.get(POINTS)
        return track.start - self.points(seat) if track and isinstance(track.start, int) else 0

    def with_ability(self, seat: Seat, label: str, cards: Cards) -> list[Card]:
        return self.usable(seat, cards, label)

    def starting_with(self, first: Sequence[Seat], seats: Sequence[Seat]) -> list[Seat]:
        return [
            seat for seat in self._state.order[first[0] if first else self.active] if seat in seats
        ]

    def numbers(self, low: int, high: int) -> range:
        """Those among which a player can be asked to choose."""
        return range(low, min(high + 1, low + RUNAWAY))

    def worded(self, numbers: Iterable[int], stat: str = "") -> list[Value]:
        words = self._state.engine.words.get(stat)
        return [Value(each, words[each - 1] if words else str(each)) for each in numbers]

    def can_perform(self, verb: Any, *arguments: Any, in_full: bool = False) -> bool:
        state = self._state
        state.depth += 1
        # Verbs that each need the other to be possible never are.
        is_possible = state.depth <= DEEPEST and bool(verb.ready(self, *arguments))
        is_possible = is_possible and (not in_full or bool(verb.in_full(self, *arguments)))
        state.depth -= 1
        return is_possible

    def performable(self, verb: Any, seat: Seat, cards: Cards) -> list[Card]:
        """Those to which a player could do one of the game's own verbs."""
        ctx = self if seat == self.you else self.as_player(seat)
        return [card for card in cards if ctx.can_perform(verb, [card])]

    def can_pay_cost(self, seat: Seat, cards: Cards, stat: str, tracks: tuple[str, ...]) -> bool:
        ctx = self if seat == self.you else self.as_player(seat)
        debt = ctx._debt(cards, stat, tracks).less({each: ctx.track(each) for each in tracks})
        return debt.is_paid or can_be_paid(debt, ctx._offers(cards))

    def _debt(self, cards: Cards, stat: str, tracks: tuple[str, ...]) -> Debt:
        """A part is a letter in the cost, or else a stat that is named like its track."""
        parts = [self.printed(cards, f"{stat} in {t}") or self.printed(cards, t) for t in tracks]
        whole = [self.value(card, stat) for card in cards]
        return Debt(tracks, tuple(parts), max(0, sum(whole) - sum(parts)))

    def _offers(self, besides: Cards) -> list[Offer]:
        self._reads = EVERYTHING
        return [
            Offer(at, card, gain)
            for at, way in enumerate(self._state.engine.ways_to_pay)
            for (card,) in way.options(self)
            if card not in besides
            for gain in way.gives(self, card)
        ]

    def gains_of(self, cards: Cards, label: str, times: int) -> list[dict[str, int]]:
        """What the abilities of cards could each give toward a cost."""
        state = self._state
        return [
            {track: amount * times for track, amount in gain.items()}
            for card in cards
            for ability in self._usable(self.you, card, label)
            for gain in ability.gives(Query(state, card, self.you))
        ]

    def summed(self, *parts: list[dict[str, int]]) -> list[dict[str, int]]:
        """Every way to take one gain from each of these lists."""
        sums = parts[0] if parts else []
        for part in parts[1:]:
            sums = [dict(Counter(one) + Counter(other)) for one in sums for other in part]
        return sums

    def _trait_rule(self, trait: str, by: CardTest | None) -> tuple[str, object]:
        return (f"{trait} by", (self.card, self.you, by)) if by else (trait, True)


class StandingContext(Query):
    """Where a standing rule notes its results. It reads stats without standing bonuses."""

    def __init__(self, state: State, card: Card | None, you: Seat, ledger: Ledger) -> None:
        super().__init__(state, card, you)
        self._ledger = ledger

    def value(self, card: Card, name: str) -> int:
        if name == SLOT and card in self._state.slots:
            self._reads |= PILES
            return self._state.slots[card]
        self._reads |= STATS
        stay = self._state.stays.get(card)
        stats = carried_stats(self._state, card) if stay is None else stay.stats
        return max(card.least(name), stats.get(name, 0))

    def boost(self, cards: Cards, name: str, amount: int, sets: bool = False) -> None:
        bonuses = self._ledger.bonuses
        for card in cards:
            base, bonus = bonuses.get((card, name), (None, 0))
            bonuses[card, name] = (amount, bonus) if sets else (base, bonus + amount)

    def mark(self, subjects: Subjects, trait: Trait | str, by: CardTest | None = None) -> None:
        rule, value = self._trait_rule(trait, by)
        self._note(subjects, trait, rule, value)

    def adjust(
        self, subjects: Subjects, name: str, amount: int, about: str = "", sets: bool = False
    ) -> None:
        self._note(subjects, name, number_rule(name, about, sets), amount)

    def grant(self, cards: Cards, keyword: Keyword) -> None:
        self._note(cards, "granted", "granted", keyword)

    def revoke(self, cards: Cards, keyword: str | None) -> None:
        """Take away a keyword, or with None every ability."""
        self._note(cards, "granted", "granted", keyword)

    def set_state(self, subjects: Subjects, name: str) -> None:
        self._note(subjects, NAMED + name, NAMED + name, True)

    def _note(self, subjects: Subjects, topic: str, rule: str, value: object) -> None:
        for subject in each_of(subjects):
            self._ledger.notes.setdefault((rule, subject), []).append(value)
            self._ledger.topics.add(topic)
