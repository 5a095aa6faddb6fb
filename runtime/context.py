"""What an effect can do to the game: one method for each verb of the card language.

Each is one instruction, after which the game settles. Each returns how much it did.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, TypeVar

from cardc.runtime import harm, piles
from cardc.runtime.abilities import Effect, Keyword, Triggered
from cardc.runtime.blocks import payments
from cardc.runtime.cards import Card, Definition
from cardc.runtime.events import emit
from cardc.runtime.instructions import Instructions
from cardc.runtime.query import (
    NO_EVENT,
    Cards,
    CardTest,
    KeptRule,
    Query,
    Seats,
    has,
    is_proof,
    is_ready,
    kit,
    listed,
    number_rule,
    onlookers,
    table,
)
from cardc.runtime.records import (
    Blame,
    Change,
    Event,
    EventName,
    How,
    Mark,
    Number,
    Result,
    Subject,
    Trait,
    Until,
)
from cardc.runtime.rules import (
    COMBINED,
    DECK,
    DISCARD,
    FIELD,
    HAND,
    MAX_NUMBER,
    MOST_MARKS,
    RUNAWAY,
    VANISHED,
    Seat,
)
from cardc.runtime.state import State, Waiting, names

Subjects = Seat | Sequence[Subject]
_Subject = TypeVar("_Subject", bound=Subject)


class Context(Instructions):
    #: A replacement sets this to let its event happen after all.
    declined = False

    def _done(self, amount: int) -> int:
        harm.settle(self._state)
        return min(amount, MAX_NUMBER)

    def _living(self, seats: Seats) -> list[Seat]:
        return [seat for seat in listed(seats) if seat in self._state.alive]

    def _affected(self, subjects: Iterable[_Subject]) -> list[_Subject]:
        state = self._state
        if not table(state):
            return list(subjects)
        return [s for s in subjects if not is_proof(state, s, "cannot be affected", self.card)]

    def _on_field(self, cards: Cards, stat: str | None = None) -> list[Card]:
        stays = self._state.stays
        return [
            c
            for c in self._affected(dict.fromkeys(cards))
            if c in stays and (not stat or self.has_stat(c, stat))
        ]

    def draw(self, seats: Seats, count: int) -> list[Card]:
        drawn = [c for seat in self._living(seats) for c in piles.draw(self._state, seat, count)]
        harm.settle(self._state)
        return drawn

    def discard(self, cards: Cards) -> int:
        return self._done(piles.discard(self._state, cards))

    def damage(self, subjects: Subjects, amount: int, source: Cards | None = None) -> int:
        state = self._state
        blame = Blame(self.you, source[0] if source else self.card)
        dealt = [
            harm.hurt_player(state, subject, amount, blame)
            if isinstance(subject, int)
            else harm.hurt_card(state, subject, amount, blame)
            for subject in ((subjects,) if isinstance(subjects, int) else self._affected(subjects))
        ]
        return self._done(sum(dealt))

    def divide_damage(self, cards: Cards, amount: int, source: Cards | None = None) -> int:
        options = self._on_field(cards)
        shares = Counter(dict.fromkeys(options, amount if len(options) == 1 else 0))
        for _ in self.times(amount if len(options) > 1 else 0):
            shares.update(self.choose(self.you, options, purpose="take 1 of the damage"))
        return sum(self.damage([card], shares[card], source) for card in self.each(options))

    def fight(self, cards: Cards) -> int:
        """Two cards deal their strengths to each other at once."""
        stat = self._state.rules.battle.attack or ""
        pair = self._on_field(cards, stat)
        blows = [(card, self.value(card, stat)) for card in pair] if len(pair) == 2 else []
        return sum(
            self.damage([other for other in pair if other is not card], amount, [card])
            for card, amount in self.each(blows)
        )

    def use(self, seat: Seat, cards: Cards, label: str = "") -> int:
        """Use an ability of each card, whatever its limit, and without counting toward that."""
        state, used = self._state, 0
        for card in self._on_field(cards):
            usable = [
                ability
                for ability in (kit(state, card).activated if card in state.stays else ())
                if label in ("", ability.label)
                and (ability, card) not in state.nested
                and is_ready(state, ability.ready, card, seat)
            ]
            if usable:
                texts = [type(ability).__doc__ or ability.label for ability in usable]
                ability = usable[self.choose_option(seat, texts) - 1 if usable[1:] else 0]
                state.nest(ability, card)
                state.note(Event("use", seat, card, detail=ability.label))
                used += run(state, ability, card, seat)
                state.nested.pop()
        return used

    def gain_points(self, seats: Seats, amount: int) -> int:
        state, gained = self._state, 0
        for seat in self._living(seats):
            event = Event("gain points", self.you, self.card, None, seat, min(amount, MAX_NUMBER))
            barred = amount <= 0 or has(state, seat, "cannot gain points")
            if not barred and not harm.replaced(state, event):
                state.points[seat] = min(state.points[seat] + amount, MAX_NUMBER)
                state.table = None
                gained += amount
                emit(state, [event])
        return self._done(gained)

    def lose_points(self, seats: Seats, amount: int) -> int:
        blame = Blame(self.you, self.card)
        amount = min(amount, MAX_NUMBER)
        return self._done(
            sum(harm.lose_points(self._state, s, amount, blame) for s in listed(seats))
        )

    def set_points(self, seats: Seats, amount: int) -> int:
        for seat in self.each(listed(seats)):
            difference = amount - self._state.points[seat]
            self.gain_points(seat, difference)
            self.lose_points(seat, -difference)
        return amount

    def swap_points(self, seat: Seat, others: Seats) -> int:
        for other in self.each(listed(others)):
            mine, theirs = self.points(seat), self.points(other)
            self.set_points(seat, theirs)
            self.set_points(other, mine)
        return 1

    def swap_hands(self, seat: Seat, others: Seats) -> int:
        for other in self.each(listed(others)):
            mine, theirs = self.cards(HAND, seat), self.cards(HAND, other)
            self.move(mine, HAND, other)
            self.move(theirs, HAND, seat)
        return 1

    def mend_shield(self, seats: Seats) -> int:
        cracked = [seat for seat in listed(seats) if self._state.cracks[seat]]
        for seat in cracked:
            self._state.cracks[seat] = 0
        return len(cracked)

    def pay_points(self, seats: Seats, amount: int) -> int:
        """Those who cannot pay in full pay nothing."""
        return self.lose_points([s for s in listed(seats) if self.points(s) >= amount], amount)

    def pay(self, seats: Seats, amount: int) -> int:
        able = [seat for seat in listed(seats) if self.funds(seat) >= amount]
        return self.change_funds(able, -amount) if able else 0

    def change_funds(self, seats: Seats, amount: int) -> int:
        for seat in self._living(seats):
            payments.change_funds(self._state, seat, amount, self.card)
        return self._done(abs(amount))

    def change(
        self,
        cards: Cards,
        stat: str,
        amount: int,
        until: Until | None = None,
        limit: int | None = None,
    ) -> int:
        """A card that is at or past `limit` already stays as it is."""
        steps = [
            (
                card,
                amount if limit is None else sorted((0, amount, limit - self._bare(card, stat)))[1],
            )
            for card in self._on_field(cards, stat)
        ]
        return self._change(steps, stat, "add", until)

    def set_stat(self, cards: Cards, stat: str, value: int, until: Until | None = None) -> int:
        return self._change([(card, value) for card in cards], stat, "set", until)

    def scale(
        self,
        cards: Cards,
        stat: str,
        how: Literal["double", "halve", "halve up"],
        until: Until | None = None,
    ) -> int:
        steps = [(card, self._bare(card, stat)) for card in self._on_field(cards, stat)]
        return self._change(steps, stat, how, until)

    def swap_between(self, cards: Cards, stat: str, until: Until | None = None) -> int:
        pair = self._on_field(cards, stat)
        if len(pair) != 2:
            return 0
        values = [self._bare(card, stat) for card in reversed(pair)]
        return self._change(list(zip(pair, values, strict=True)), stat, "set", until)

    def swap_stats(self, cards: Cards, first: str, second: str, until: Until | None = None) -> int:
        both = self._on_field(self._on_field(cards, first), second)
        for card in self.each(both):
            values = self._bare(card, second), self._bare(card, first)
            for stat, value in zip((first, second), values, strict=True):
                self.set_stat([card], stat, value, until)
        return len(both)

    def _bare(self, card: Card, stat: str) -> int:
        """A stat without standing bonuses."""
        return max(0, self._state.stays[card].stats.get(stat, 0))

    def _change(
        self, steps: list[tuple[Card, int]], stat: str, how: How, until: Until | None
    ) -> int:
        state, most = self._state, 0
        if self._is_over(until):
            return 0
        changeable = set(self._on_field([card for card, _ in steps], stat))
        for card, amount in steps:
            if card in changeable:
                before = state.stays[card].stats[stat]
                state.change(card, Change(stat, amount, how, self._stamp(until, card)))
                state.blame[card] = Blame(self.you, self.card)
                difference = state.stays[card].stats[stat] - before
                state.note(
                    Event("change", self.you, self.card, card, None, difference, detail=stat)
                )
                most = max(most, abs(amount))
        return self._done(most)

    def heal(self, cards: Cards, amount: int = MAX_NUMBER) -> int:
        state, health = self._state, self._state.rules.battle.health or ""
        events = []
        for card in self._on_field(cards, health):
            healed = min(amount, card.definition.stats[health] - state.stays[card].stats[health])
            if healed > 0 and not has(state, card, "cannot be healed"):
                state.change(card, Change(health, amount, "heal"))
                events.append(Event("heal", self.you, self.card, card, amount=healed))
        emit(state, events)
        return self._done(sum(event.amount for event in events))

    def destroy(self, cards: Cards) -> int:
        state = self._state
        cards = [
            c
            for c in self._on_field(cards)
            if not is_proof(state, c, "cannot be destroyed by effects", self.card)
        ]
        state.blame.update(dict.fromkeys(cards, Blame(self.you, self.card)))
        return self._done(harm.destroy(state, cards))

    def sacrifice(self, seats: Seats, cards: Cards) -> int:
        own = [card for card in self._on_field(cards) if self.controller(card) in listed(seats)]
        return self._done(harm.destroy(self._state, own, sacrifice=True))

    def move(
        self,
        cards: Cards,
        zone: str,
        seat: Seat | None = None,
        position: Literal["top", "bottom", "shuffled"] = "top",
    ) -> int:
        """Move cards to a pile: `seat`'s, or else their owners'."""
        state = self._state
        cards = [c for c in dict.fromkeys(cards) if state.where[c][0] not in (VANISHED, COMBINED)]
        fielded = self._on_field(cards)
        others = [card for card in cards if card not in state.stays]
        seen = {card: onlookers(state, card) for card in cards} if state.log is not None else {}
        moved = 0
        losers: list[Seat] = []
        if zone == DECK:
            # A card put in a certain place stays there.
            self._shuffle_decks_seen()
        state.held += 1
        if zone == DISCARD:
            in_hand = [card for card in others if state.where[card][0] == HAND]
            moved = self.destroy(fielded) + self.discard(in_hand)
            fielded = []
            others = [c for c in others if c not in in_hand and state.where[c][0] != DISCARD]
            shields = [c for c in others if state.where[c][0] == state.rules.battle.shields]
            losers = [state.holder(card) for card in shields]
        # The first card named ends up outermost.
        for card in reversed(others) if zone == DECK and position == "top" else others:
            state.move(
                card, zone, state.owner(card) if seat is None else seat, position == "bottom"
            )
        leaving = harm.leave_field(state, fielded, zone, seat, position == "bottom")
        for card in (*others, *fielded) if seen else ():
            shown = [each for each in state.seats if (each, card) in self._shown]
            who = tuple({*seen[card], *onlookers(state, card), *shown})
            holder = state.where[card][1]
            state.note(Event("move", self.you, self.card, card, holder, detail=zone, seen_by=who))
        harm.announce_leaving(state, leaving)
        for loser in losers:
            state.cracks[loser] = 0
            emit(state, [Event("lose shield", self.you, self.card, None, loser, 1)])
        if position == "shuffled":
            self.shuffle(zone, self.owners(cards) if seat is None else seat)
        state.held -= 1
        return self._done(moved + len(others) + len(fielded))

    def shuffle(self, zone: str, seats: Seats) -> int:
        for seat in listed(seats):
            piles.shuffle(self._state, zone, seat)
        return 1

    def summon(self, seat: Seat, cards: Cards) -> int:
        state = self._state
        away = [
            c
            for c in self.summonable(cards)
            if state.where[c][0] not in (FIELD, VANISHED, COMBINED)
        ]
        arriving = (
            list(dict.fromkeys(away))[: piles.room(state, seat)] if self._living(seat) else []
        )
        for card in arriving:
            state.move(card, FIELD, seat)
        piles.announce_arrival(state, arriving, seat, self.card)
        return self._done(len(arriving))

    def create(self, seat: Seat, name: str, count: int = 1) -> list[Card]:
        definition = self._state.pool.cards.get(name)
        return self._create(seat, [definition] if definition else [], count)

    def copy(self, seat: Seat, cards: Cards, count: int = 1) -> list[Card]:
        return self._create(seat, [card.definition for card in cards], count)

    def _create(self, seat: Seat, definitions: list[Definition], count: int) -> list[Card]:
        state = self._state
        tokens: list[Card] = []
        for definition in definitions if self._living(seat) else ():
            if self.summonable([Card(0, definition, seat, True)]):
                # One past the limit is enough to end the game.
                most = min(count, piles.room(state, seat), RUNAWAY + 1 - len(state.stays))
                tokens += [state.add(definition, FIELD, seat, token=True) for _ in range(most)]
        piles.announce_arrival(state, tokens, seat, self.card)
        harm.settle(state)
        return tokens

    def combine(self, cards: Cards) -> list[Card]:
        """Combine cards, and return the one that is left on top."""
        state, battle = self._state, self._state.rules.battle
        cards = self.combinable(list(dict.fromkeys(cards)))
        if len(cards) < 2:
            return []
        rank = {card: self._bare(card, battle.attack or "") for card in cards}
        tied = [card for card in cards if rank[card] == max(rank.values())]
        top = self.choose(self.you, tied, purpose="put on top")[0] if tied[1:] else tied[0]
        parts = [card for card in cards if card is not top]
        for stat in state.stays[top].stats:
            if stat in (battle.attack, battle.health, battle.defense):
                state.change(top, Change(stat, sum(self._bare(part, stat) for part in parts)))
        harm.leave_field(state, parts, COMBINED)
        state.stays[top].parts = tuple(parts)
        emit(state, [Event("combine", self.you, self.card, top, amount=len(cards))])
        harm.settle(state)
        return [top]

    def take_control(self, seat: Seat, cards: Cards, until: Until | None = None) -> int:
        state, taken = self._state, 0
        for card in (
            self._on_field(cards) if self._living(seat) and not self._is_over(until) else ()
        ):
            lender = state.stays[card].seat
            if lender != seat and not piles.room(state, seat):
                continue
            loans = [m for m in state.marks if m.rule == "borrowed from" and m.subject is card]
            state.marks = [mark for mark in state.marks if mark not in loans]
            if until:
                self._mark([card], "borrowed from", loans[0].value if loans else lender, until)
            if lender != seat:
                state.hand_over(card, seat)
                state.note(Event("control", seat, self.card, card))
                taken += 1
        return self._done(taken)

    def exchange_control(self, cards: Cards) -> int:
        """Exchange the control of two cards."""
        state, pair = self._state, self._on_field(cards)
        seats = self.controllers(pair)
        if len(pair) != 2 or len(seats) != 2:
            return 0
        state.marks = [m for m in state.marks if m.rule != "borrowed from" or m.subject not in pair]
        for card, seat in zip(pair, reversed(seats), strict=True):
            state.hand_over(card, seat)
            state.note(Event("control", seat, self.card, card))
        return self._done(2)

    def add_counters(self, cards: Cards, name: str, amount: int) -> int:
        """Put counters on cards or, with an amount below 0, remove those that are there."""
        state, total = self._state, 0
        for card in self._on_field(cards):
            stay = state.stays[card]
            before = stay.counters.get(name, 0)
            after = max(0, min(before + amount, MAX_NUMBER))
            stay.counters = {**stay.counters, name: after}
            state.table = None
            state.note(
                Event("counters", self.you, self.card, card, None, after - before, detail=name)
            )
            total += abs(after - before)
        return self._done(total)

    def clear_counters(self, cards: Cards, name: str) -> int:
        return self.add_counters(cards, name, -MAX_NUMBER)

    def mark(
        self,
        subjects: Subjects,
        trait: Trait,
        by: CardTest | None = None,
        until: Until | None = None,
    ) -> int:
        return self._done(self._mark(subjects, *self._trait_rule(trait, by), until))

    def adjust(
        self,
        subjects: Subjects,
        name: Number,
        amount: int,
        about: str = "",
        sets: bool = False,
        until: Until | None = None,
    ) -> int:
        return self._done(self._mark(subjects, number_rule(name, about, sets), amount, until))

    def grant(self, cards: Cards, keyword: Keyword, until: Until | None = None) -> int:
        return self._done(self._mark(self._on_field(cards), "granted", keyword, until))

    def prevent(self, subjects: Subjects, amount: int, until: Until | None = None) -> int:
        return self._mark(subjects, "prevent", amount, until)

    def keep_rule(self, rule: KeptRule, until: Until | None, seats: Seats | None = None) -> int:
        """Leave a standing rule behind, which also covers cards that come later."""
        whose = self.you if seats is None else seats
        return self._done(self._mark(whose, "kept", (self.card, self.you, rule), until))

    def _mark(self, subjects: Subjects, rule: str, value: object, until: Until | None) -> int:
        state = self._state
        marked = (
            ()
            if self._is_over(until)
            else (subjects,)
            if isinstance(subjects, int)
            else self._affected(subjects)
        )
        for subject in marked:
            state.marks.append(Mark(rule, subject, value, self._stamp(until, subject)))
        if len(state.marks) > MOST_MARKS:
            state.run_away(self.this)
        state.table = None
        return len(marked)

    def _is_over(self, until: Until | None) -> bool:
        return until is not None and until.kind == "source leaves" and not self._on_field(self.this)

    def _stamp(self, until: Until | None, subject: Subject) -> Until | None:
        if until is None:
            return None
        self._state.timed = True
        affected = subject if isinstance(subject, int) else self.controller(subject)
        seat = affected if until.seat is None else until.seat
        return Until(until.kind, seat, self._state.turn, self.card)

    def later(
        self,
        event: EventName,
        matches: Callable[[Query], bool],
        resolve: "Callable[[Context], None]",
        until: Until | None = None,
        repeats: bool = False,
    ) -> int:
        """Leave a trigger behind."""
        state = self._state
        ability = _Later(event, matches, resolve)
        stamped = self._stamp(until, self.you)
        if len(state.later) >= RUNAWAY:
            state.run_away(self.this)
        state.later.append(
            Waiting(ability, self.card, self.you, NO_EVENT, state.clock, repeats, stamped)
        )
        return 1

    def cancel(self, event: Event | None) -> int:
        if event is None:
            return 0
        self._state.cancelled.append(event)
        self._state.note(Event("cancel", self.you, self.card, detail=event.name))
        return 1

    def skip_turn(self, seats: Seats) -> int:
        for seat in listed(seats):
            self._state.skips[seat] += 1
        return 1

    def extra_turn(self, seats: Seats) -> int:
        self._state.extra_turns += listed(seats)
        return 1

    def end_turn(self) -> int:
        """The turn ends once the present move is over."""
        self._state.used["is over"] = 1
        return 1

    def win(self, seats: Seats) -> int:
        winners = self._living(seats)
        if len(winners) > 1:
            self._state.end(Result("draw", None, "card", names(self.this)))
        if winners:
            self._state.end(Result("win", winners[0], "card", names(self.this)))
        return 0

    def lose(self, seats: Seats) -> int:
        for seat in self._living(seats):
            self._state.losing[seat] = Result("win", None, "card", names(self.this))
        return self._done(1)

    def destroy_players(self, seats: Seats) -> int:
        """They fall once this effect is over and they have had the chance to answer."""
        victims = self.destroyable(self._living(seats))
        for seat in victims:
            self._state.doomed.setdefault(seat, (self.you, self.card))
        return len(victims)


class _Later(Triggered):
    def __init__(
        self, event: EventName, matches: Callable[[Query], bool], resolve: Callable[[Context], None]
    ) -> None:
        vars(self).update(event=event, matches=matches, resolve=resolve)


def run(
    state: State,
    ability: Effect,
    card: Card | None,
    seat: Seat,
    event: Event = NO_EVENT,
    since: int | None = None,
) -> bool:
    """False if it was a replacement, and its player turned it down."""
    ctx = Context(state, card, seat, event, since)
    ability.resolve(ctx)
    if ctx._decks_to_shuffle:
        ctx._shuffle_decks_seen()
    return not ctx.declined
