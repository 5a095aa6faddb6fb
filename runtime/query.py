"""Reading a game as it stands, standing rules included."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, get_args

from cardc.runtime.abilities import NO_ABILITIES, Keyword, Kit
from cardc.runtime.cards import Card
from cardc.runtime.records import Event, EventName, Number, Subject, Trait
from cardc.runtime.rules import DECK, DISCARD, FIELD, HAND, MAX_NUMBER, MOST_WORK, Seat
from cardc.runtime.state import Bonuses, State, Table

Seats = Seat | Sequence[Seat]
Cards = Sequence[Card]

NO_EVENT = Event("use")
_NO_NAMES: frozenset[str] = frozenset()


def listed(seats: Seats) -> Sequence[Seat]:
    return (seats,) if isinstance(seats, int) else seats


class Query:
    """What an ability can ask about the game, from where its card stands."""

    def __init__(self, state: State, card: Card | None, you: Seat, event: Event = NO_EVENT) -> None:
        self._state = state
        self.card = card
        self.you = you
        self.event = event
        self._opponent: Seat | None = None

    @property
    def this(self) -> list[Card]:
        return [self.card] if self.card else []

    @property
    def active(self) -> Seat:
        return self._state.active

    @property
    def turn(self) -> int:
        return self._state.turn

    @property
    def players(self) -> list[Seat]:
        return self._state.in_turn_order(self._state.active)

    @property
    def opponents(self) -> list[Seat]:
        return self._state.opponents(self.you)

    @property
    def enemies(self) -> list[Seat]:
        """Every other seat. A fallen player can still have cards on the field."""
        return [seat for seat in self._state.seats if seat != self.you]

    @property
    def opponent(self) -> Seat:
        if self._opponent is None:
            self._opponent = self._choose_opponent(self.opponents or [self.you])
        return self._opponent

    def _choose_opponent(self, opponents: list[Seat]) -> Seat:
        return opponents[0]

    @property
    def attack(self) -> Event | None:
        """The attack that is under way."""
        return self._state.attack

    @property
    def attacked_players(self) -> list[Seat]:
        attack = self._state.attack
        return (
            self.seat_list(attack.victim) + self.controllers(self.card_list(attack.target))
            if attack
            else []
        )

    @property
    def destroyer(self) -> list[Seat]:
        """Who has destroyed you, while you may still answer."""
        doomed = self._state.doomed
        return [doomed[self.you][0]] if self.you in doomed else []

    def capped(self, amount: int) -> int:
        return min(amount, MAX_NUMBER)

    def card_list(self, card: Card | None) -> list[Card]:
        return [card] if card else []

    def seat_list(self, seat: Seat | None) -> list[Seat]:
        return [] if seat is None else [seat]

    def fighter(self, side: Literal["attacker", "defender"]) -> list[Card]:
        attack = self._state.attack
        if attack is None:
            return []
        return self.card_list(attack.card if side == "attacker" else self._state.defender)

    def cards(self, zone: str, seats: Seats | None = None, kind: str = "") -> list[Card]:
        """A zone's cards, top card last. A card does not count itself in the hand."""
        state = self._state
        piles = state.piles[zone]
        if isinstance(seats, int):
            found = piles[seats][:]
        elif state.zones[zone].shared:
            found = piles[0][:]
        elif seats is None and zone == FIELD:
            found = list(state.stays)
        else:
            found = [
                card for seat in (state.alive if seats is None else seats) for card in piles[seat]
            ]
        if zone == HAND and self.card in found:
            found.remove(self.card)
        return [card for card in found if kind in card.kinds] if kind else found

    def top(self, zone: str, seats: Seats | None, count: int, bottom: bool = False) -> list[Card]:
        """The cards at one end of each of these piles, outermost first."""
        state = self._state
        state.reads_piles = True
        whose = [0] if state.zones[zone].shared else state.alive if seats is None else listed(seats)
        piles = [state.piles[zone][seat] for seat in whose]
        return [card for pile in piles for card in (pile if bottom else pile[::-1])[:count]]

    def down_to(self, seats: Seats | None, wanted: Cards) -> list[Card]:
        """A deck's cards from the top, as far as the first that is wanted."""
        cards = self.top(DECK, seats, MAX_NUMBER)
        return cards[: next((at + 1 for at, card in enumerate(cards) if card in wanted), None)]

    def is_in(self, card: Card, zone: str, seats: Seats | None = None) -> bool:
        at, holder, _ = self._state.where[card]
        self._state.reads_piles |= zone != FIELD
        shared = self._state.zones[zone].shared
        return at == zone and (seats is None or shared or holder in listed(seats))

    def is_face_down(self, card: Card) -> bool:
        return card in self._state.stays and self._state.stays[card].face_down

    def is_named(self, card: Card, name: str) -> bool:
        return card.name == name and not self.is_face_down(card)

    def has_tag(self, card: Card, tag: str) -> bool:
        return tag in card.definition.tags and not self.is_face_down(card)

    def has_keyword(self, card: Card, name: str) -> bool:
        memory = self._state.memories.get(card)
        return name in (memory.kit if memory else kit(self._state, card)).keywords

    def is_combined(self, card: Card) -> bool:
        return card in self._state.stays and bool(self._state.stays[card].parts)

    def is_damaged(self, card: Card) -> bool:
        state = self._state
        zone, seat, _ = state.where[card]
        if zone == state.rules.battle.shields:
            return state.cracks[seat] > 0 and state.piles[zone][seat][-1] is card
        stay, health = state.stays.get(card), state.rules.battle.health or ""
        return stay is not None and stay.stats.get(health, 0) < card.definition.stats.get(health, 0)

    def controller(self, card: Card) -> Seat:
        return self._state.holder(card)

    def controllers(self, cards: Cards) -> list[Seat]:
        return list(dict.fromkeys(map(self._state.holder, cards)))

    def owners(self, cards: Cards) -> list[Seat]:
        return list(dict.fromkeys(map(self._state.owner, cards)))

    def has_stat(self, card: Card, name: str) -> bool:
        return name in card.definition.stats and not self.is_face_down(card)

    def value(self, card: Card, name: str) -> int:
        """One card's stat as it is now."""
        return max(0, stat(self._state, card, name))

    def stat(self, cards: Cards, name: str, remembered: bool = True) -> int:
        """The total of a stat. If `remembered`, one that has left the field is as it was."""
        memories = self._state.memories if remembered else {}
        return sum(
            max(0, memories[card].stats.get(name, 0))
            if card in memories
            else self.value(card, name)
            for card in cards
        )

    def printed(self, cards: Cards, name: str) -> int:
        return sum(card.definition.stats[name] for card in cards if self.has_stat(card, name))

    def counters(self, cards: Cards, name: str) -> int:
        state = self._state
        known = (state.stays.get(card) or state.memories.get(card) for card in cards)
        return sum(each.counters.get(name, 0) for each in known if each)

    def extreme(self, cards: Cards, name: str, highest: bool) -> list[Card]:
        """The cards that are tied for the highest or lowest of a stat."""
        values = {card: self.value(card, name) for card in cards if self.has_stat(card, name)}
        best = (max if highest else min)(values.values(), default=0)
        return [card for card, value in values.items() if value == best]

    def points(self, seats: Seats) -> int:
        return sum(max(0, self._state.points[seat]) for seat in listed(seats))

    def funds(self, seats: Seats) -> int:
        """How much of the game's resource these players could pay."""
        self._state.reads_piles = True
        return sum(funds(self._state, seat) for seat in listed(seats))

    def has_enough(self, *needs: tuple[Cards, int]) -> bool:
        """Whether so many can be taken from each of these lists, with no card taken twice."""
        slots = [cards for cards, count in needs for _ in range(min(count, len(cards) + 1))]
        taker: dict[Card, int] = {}

        def fill(slot: int, tried: set[int]) -> bool:
            tried.add(id(slots[slot]))
            for card in sorted(slots[slot], key=taker.__contains__):
                if card not in taker or (
                    id(slots[taker[card]]) not in tried and fill(taker[card], tried)
                ):
                    taker[card] = slot
                    return True
            return False

        return all(fill(slot, set()) for slot in range(len(slots)))

    def targetable(self, cards: Cards) -> list[Card]:
        state = self._state
        if not table(state):
            return list(cards)
        return [
            card for card in cards if not is_proof(state, card, "cannot be targeted", self.card)
        ]

    def targetable_players(self, seats: Seats) -> list[Seat]:
        state = self._state
        return [s for s in listed(seats) if not is_proof(state, s, "cannot be targeted", self.card)]

    def destroyable(self, seats: Seats) -> list[Seat]:
        """Those of these players at whom this card's destruction may be aimed."""
        doomed = self._state.doomed
        destroyer = doomed[self.you][0] if self.you in doomed else None
        aims_back = self.card is not None and has(self._state, self.card, "aims back")
        return [s for s in listed(seats) if (aims_back if s == destroyer else s not in doomed)]

    def summonable(self, cards: Cards) -> list[Card]:
        summoner = self.card.name if self.card else ""
        return [
            card
            for card in cards
            if card.definition.type.stays
            and summoner in (card.definition.summoned_only_by or (summoner,))
        ]

    def combinable(self, cards: Cards) -> list[Card]:
        stays = self._state.stays
        return [
            card
            for card in cards
            if card in stays
            and not (stays[card].parts or stays[card].face_down)
            and not has(self._state, card, "cannot combine")
        ]

    def _trait_rule(self, trait: Trait, by: "CardTest | None") -> tuple[str, object]:
        return (f"{trait} by", (self.card, self.you, by)) if by else (trait, True)

    def happened(self, name: EventName) -> list[Event]:
        """This turn's events of one kind."""
        self._state.reads_piles = True
        return [event for event in self._state.history if event.name == name]


class StandingContext(Query):
    """Where a standing rule notes its results. It reads stats without standing bonuses."""

    _notes: Table
    _bonuses: Bonuses

    def value(self, card: Card, name: str) -> int:
        stay = self._state.stays.get(card)
        return max(0, (stay.stats if stay else card.definition.stats).get(name, 0))

    def cards(self, zone: str, seats: Seats | None = None, kind: str = "") -> list[Card]:
        self._state.reads_piles |= zone != FIELD
        return super().cards(zone, seats, kind)

    def boost(self, cards: Cards, name: str, amount: int, sets: bool = False) -> None:
        for card in cards:
            base, bonus = self._bonuses.get((card, name), (None, 0))
            self._bonuses[card, name] = (amount, bonus) if sets else (base, bonus + amount)

    def mark(
        self, subjects: Seat | Sequence[Subject], trait: Trait, by: "CardTest | None" = None
    ) -> None:
        self._note(subjects, *self._trait_rule(trait, by))

    def adjust(
        self,
        subjects: Seat | Sequence[Subject],
        name: Number,
        amount: int,
        about: str = "",
        sets: bool = False,
    ) -> None:
        self._note(subjects, number_rule(name, about, sets), amount)

    def grant(self, cards: Cards, keyword: Keyword) -> None:
        self._note(cards, "granted", keyword)

    def _note(self, subjects: Seat | Sequence[Subject], rule: str, value: object) -> None:
        for subject in (subjects,) if isinstance(subjects, int) else subjects:
            self._notes.setdefault((rule, subject), []).append(value)


KeptRule = Callable[[StandingContext], None]
#: Which cards a rule holds against: "cannot be attacked by …".
CardTest = Callable[[Query, Card], bool]


def number_rule(name: Number, about: str, sets: bool) -> str:
    return f"{name} is {about}" if sets else f"{name} {about}"


def table(state: State) -> Table:
    """What marks and standing rules add up to. Worked out again after any change."""
    if state.table is not None:
        return state.table
    notes: Table = {}
    state.table, state.bonuses, state.noted, state.unsettled = notes, {}, _NO_NAMES, True
    stays, pool = state.stays, state.pool
    # Shields decide who has lost, and that is looked into only when the table is new.
    state.reads_piles = state.rules.battle.shields is not None
    sources = [card for card in stays if card.definition.kit.standing]
    if not (sources or state.marks or pool.has_house_rules):
        return notes
    if state.work is not None:
        state.work += len(state.marks) + len(stays) * len(sources)
        if state.work > MOST_WORK:
            state.work = state.table = None
            state.run_away(sources)
    ctx = StandingContext(state, None, 0)
    ctx._notes, ctx._bonuses = notes, state.bonuses
    kept = []
    for mark in state.marks:
        if state.in_force(mark.until):
            if mark.rule == "kept":
                kept.append(mark.value)
            else:
                notes.setdefault((mark.rule, mark.subject), []).append(mark.value)
    house = house_rules(state) if pool.has_house_rules else []
    for first in (True, False) if pool.has_first_rules else (False,):
        if notes and not first:
            sources = [c for c in stays if c.definition.kit.standing or ("granted", c) in notes]
        for ctx.you, rules in house:
            ctx.card = ctx._opponent = None
            for rule in rules.standing:
                if rule.first is first:
                    rule.apply(ctx)
        for card in sources:
            ctx.card, ctx.you, ctx._opponent = card, stays[card].seat, None
            for rule in kit(state, card).standing:
                if rule.first is first:
                    rule.apply(ctx)
    for ctx.card, ctx.you, apply in kept:
        ctx._opponent = None
        apply(ctx)
    if notes:
        state.noted = frozenset([_name_of(rule) for rule, _ in notes])
    return notes


@lru_cache(maxsize=256)
def _name_of(rule: str) -> str:
    """A rule's trait or number, without what `number_rule` and `_trait_rule` add."""
    numbers = (name for name in get_args(Number) if rule.startswith(f"{name} "))
    return rule if rule in get_args(Trait) else next(numbers, rule.removesuffix(" by"))


def house_rules(state: State) -> list[tuple[Seat, Kit]]:
    """The game's own abilities, each with the player who is their "you"."""
    players = [(seat, state.pool.player_rules) for seat in state.in_turn_order(state.active)]
    return [(state.active, state.pool.table_rules), *players]


def kit(state: State, card: Card) -> Kit:
    """The abilities that a card has now."""
    stay = state.stays.get(card)
    if stay is None:
        return card.definition.kit
    if stay.face_down:
        return NO_ABILITIES
    rules = state.table if state.table is not None else table(state)
    if not rules:
        return card.definition.kit
    if ("has no effects", card) in rules:
        return NO_ABILITIES
    granted = rules.get(("granted", card))
    return _with_granted(card.definition.kit, tuple(granted)) if granted else card.definition.kit


@lru_cache(maxsize=256)
def _with_granted(printed: Kit, granted: tuple[Keyword, ...]) -> Kit:
    return Kit((*printed.abilities, *granted))


def _values(state: State, subject: Subject, rule: str) -> Sequence[int]:
    """What is noted under a rule, with what a card off the field says about itself."""
    found = (state.table or table(state)).get((rule, subject), [])
    if isinstance(subject, int) or subject in state.stays or not subject.definition.kit.own_rules:
        return found
    ctx = StandingContext(state, subject, state.holder(subject))
    ctx._notes, ctx._bonuses = {}, {}
    for own in subject.definition.kit.own_rules:
        own.apply(ctx)
    return found + ctx._notes.get((rule, subject), [])


def noted(state: State) -> frozenset[str]:
    """The traits and numbers about which anything on the field, or lasting, has a say."""
    if state.table is None:
        table(state)
    return state.noted


def has(state: State, subject: Subject, trait: Trait) -> bool:
    return bool(_values(state, subject, trait))


def is_proof(state: State, subject: Subject, trait: Trait, against: Card | None) -> bool:
    """Whether it has a trait, against all cards or against this one."""
    if trait not in noted(state):
        return False
    rules = table(state)
    return (trait, subject) in rules or any(
        against is not None and test(Query(state, card, seat), against)
        for card, seat, test in rules.get((f"{trait} by", subject), ())
    )


def adjustment(state: State, subject: Subject, name: Number, about: str = "") -> int:
    return (
        sum(_values(state, subject, f"{name} {about}")) if _may_differ(state, subject, name) else 0
    )


def _may_differ(state: State, subject: Subject, name: Number) -> bool:
    if state.table is None:
        table(state)
    return name in state.noted or (
        name in ("price", "play toll")
        and not isinstance(subject, int)
        and bool(subject.definition.kit.own_rules)
    )


def number(state: State, subject: Subject, name: Number, usual: int, about: str = "") -> int:
    """A number of the rules as it is for this card or player: the last one set, then adjusted."""
    if not _may_differ(state, subject, name):
        return usual
    fixed = _values(state, subject, f"{name} is {about}")
    value = (fixed[-1] if fixed else usual) + adjustment(state, subject, name, about)
    return max(0, min(value, MAX_NUMBER))


def limit(state: State, seat: Seat, name: Number, usual: int | None, about: str = "") -> int:
    """As `number`, for a limit that a game may lack."""
    return number(state, seat, name, 2 * MAX_NUMBER if usual is None else usual, about)


def stat(state: State, card: Card, name: str) -> int:
    stay = state.stays.get(card)
    if stay is None:
        return card.definition.stats.get(name, 0)
    if state.table is None:
        table(state)
    value = stay.stats.get(name, 0)
    if not state.bonuses or (card, name) not in state.bonuses or name not in stay.stats:
        return value
    base, bonus = state.bonuses[card, name]
    if base is not None:
        # A standing rule sets the printed value. Damage and other changes still count.
        value += base - card.definition.stats[name]
    return min(value + bonus, MAX_NUMBER)


def funds(state: State, seat: Seat) -> int:
    payment = state.rules.payment
    if payment.worth is None:
        return state.funds[seat]
    return sum(worth_of_discards(state, seat))


def worth_of_discards(state: State, seat: Seat) -> list[int]:
    name = state.rules.payment.worth or ""
    printed = [card.definition.stats.get(name, 0) for card in state.piles[DISCARD][seat]]
    if "worth" not in noted(state):
        return printed
    return [number(state, seat, "worth", each) for each in printed]


def sees(state: State, seat: Seat, card: Card) -> bool:
    zone, holder, _ = state.where[card]
    if zone == FIELD:
        return holder == seat or not state.stays[card].face_down
    seen_by = state.zones[zone].seen_by if zone in state.zones else "all"
    if seen_by == "all" or (seen_by == "owner" and holder == seat):
        return True
    return zone == HAND and ("shows hand", holder) in table(state)


def onlookers(state: State, card: Card) -> tuple[Seat, ...]:
    return tuple(seat for seat in state.seats if sees(state, seat, card))


def is_ready(
    state: State,
    ready: Callable[[Query], bool],
    card: Card | None,
    seat: Seat,
    event: Event = NO_EVENT,
) -> bool:
    """Whether an ability can be used, with any opponent standing for "your opponent"."""
    ctx = Query(state, card, seat, event)
    if ready(ctx):
        return True
    if ctx._opponent is None:
        return False
    for other in ctx.opponents[1:]:
        ctx._opponent = other
        if ready(ctx):
            return True
    return False
