"""Damage, healing and destruction."""

from collections.abc import Sequence
from typing import Final

from cardc.runtime.effects.changes import Changes
from cardc.runtime.effects.numbers import adjustment, is_proof, number
from cardc.runtime.effects.reading import Cards, Seats, Subjects, each_of, listed
from cardc.runtime.effects.tracks import lose_points
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.events import emit, replaced, signal, tell
from cardc.runtime.kernel.records import Blame, Change, Event, Subject, happening
from cardc.runtime.kernel.settling import destroy
from cardc.runtime.kernel.standing import has, noted, stat
from cardc.runtime.kernel.state import State
from cardc.runtime.kernel.terms import MAX_NUMBER, RUNAWAY, Seat

_ABOUT_DAMAGE: Final = {
    "attack damage dealt",
    "attack damage limit",
    "attack damage taken",
    "cannot be damaged",
    "cannot be damaged by effects",
    "cannot be damaged in battle",
    "damage dealt",
    "damage limit",
    "damage taken",
    "deals double damage",
    "effect damage dealt",
    "effect damage limit",
    "effect damage taken",
    "prevent",
}


def _bonus(state: State, blame: Blame) -> int:
    kind = "attack damage dealt" if blame.battle else "effect damage dealt"
    sources = [source for source in (blame.card, blame.seat) if source is not None]
    return sum([adjustment(state, s, name) for s in sources for name in ("damage dealt", kind)])


def _dealt(state: State, subject: Subject, amount: int, blame: Blame, has_bonus: bool) -> int:
    """What is left of some damage after bonuses, reductions and prevention."""
    if amount <= 0:
        return 0
    if _ABOUT_DAMAGE.isdisjoint(noted(state)):
        return amount if amount < MAX_NUMBER else MAX_NUMBER
    proof = "cannot be damaged in battle" if blame.battle else "cannot be damaged by effects"
    if any(is_proof(state, subject, each, blame.card) for each in (proof, "cannot be damaged")):
        return 0
    if blame.card and has(state, blame.card, "deals double damage"):
        amount *= 2
    kind = "attack damage" if blame.battle else "effect damage"
    amount += 0 if has_bonus else _bonus(state, blame)
    sorts = ("", *blame.card.kinds) if blame.card else ("",)
    amount += sum([adjustment(state, subject, "damage taken", kind) for kind in sorts])
    amount = number(state, subject, f"{kind} taken", amount)
    most = number(state, subject, f"{kind} limit", amount)
    most = min(most, number(state, subject, "damage limit", amount))
    return _unprevented(state, subject, max(0, min(amount, most)))


def _unprevented(state: State, subject: Subject, amount: int) -> int:
    for index, mark in enumerate(state.marks):
        if mark.rule == "prevent" and mark.subject == subject and state.in_force(mark.until):
            prevented = min(amount, mark.value)
            amount -= prevented
            state.marks[index] = mark._replace(value=mark.value - prevented)
            state.ledger = None
    state.unmark([mark for mark in state.marks if mark.rule == "prevent" and not mark.value])
    return amount


def hurt_card(
    state: State,
    card: Card,
    amount: int,
    blame: Blame,
    is_recoil: bool = False,
    has_bonus: bool = False,
) -> int:
    health, stay = state.engine.health, state.stays.get(card)
    if stay is None or health not in stay.stats or stay.face_down:
        return 0
    before = stat(state, card, health)
    amount = _dealt(state, card, amount, blame, has_bonus)
    amount = amount and number(state, card, "health lost", amount)
    if blame.battle and is_proof(state, card, "cannot be destroyed in battle", blame.card):
        amount = min(amount, before - 1)
    event = happening("damage", blame.seat, blame.card, card, None, amount, blame.battle)
    if amount <= 0 or replaced(state, event) or card not in state.stays:
        return 0
    state.change(card, Change(health, amount, "damage"))
    if before > 0:
        taken, fought_with = (
            0 if is_recoil else min(amount, before),
            before if blame.battle else None,
        )
        state.blame[card] = Blame(blame.seat, blame.card, blame.battle, taken, fought_with)
        if "wound" in state.engine.listeners:
            signal(state, "wound", event)
    emit(state, [event])
    return amount


def hurt_player(
    state: State, seat: Seat, amount: int, blame: Blame, has_bonus: bool = False
) -> int:
    if seat not in state.alive:
        return 0
    amount = _dealt(state, seat, amount, blame, has_bonus)
    by, card, battle, _, _ = blame
    if amount <= 0 or (
        "damage" in state.engine.replaceable
        and replaced(state, Event("damage", by, card, None, seat, amount, battle))
    ):
        return 0
    event = tell(state, "damage", by, card, None, seat, amount, battle)
    if not ("absorb" in state.engine.listeners and signal(state, "absorb", event)):
        lose_points(state, seat, amount, blame)
    return amount


class Harm(Changes):
    def damage(
        self, subjects: Subjects, amount: int, source: Cards | None = None, battle: bool = False
    ) -> int:
        state, dealt = self._state, 0
        blame = Blame(self.you, source[0] if source else self.card, battle)
        for subject in [subjects] if isinstance(subjects, int) else self._affected(subjects):
            if isinstance(subject, int):
                dealt += hurt_player(state, subject, amount, blame)
            else:
                dealt += hurt_card(state, subject, amount, blame)
        return self._done(dealt)

    def divide_damage(self, cards: Cards, amount: int, source: Cards | None = None) -> int:
        options = self._on_field(cards)
        shares = dict.fromkeys(options, amount if len(options) == 1 else 0)
        left = min(amount, MAX_NUMBER) if len(options) > 1 else 0
        while left > 0:
            # Some card is always owed a portion this large, so every division can be made.
            portion = max(1, left // len(options)) if amount >= RUNAWAY else 1
            purpose = f"take {portion:,} of the damage"
            shares[self.choose(self.you, options, purpose=purpose)[0]] += portion
            self._state.work += len(options)
            left -= portion
        return sum([self.damage([card], shares[card], source) for card in self.each(options)])

    def scatter_damage(self, subjects: Subjects, amount: int, source: Cards | None = None) -> int:
        """Each point goes to one at random that still stands. A bonus adds to the whole."""
        state, dealt = self._state, 0
        blame = Blame(self.you, source[0] if source else self.card)
        options = self._affected(each_of(subjects))
        state.held += 1
        for _ in self.times(amount + _bonus(state, blame) if amount > 0 else 0):
            options = [each for each in options if self._stands(each)]
            for hit in self.at_random(options):
                if isinstance(hit, int):
                    dealt += hurt_player(state, hit, 1, blame, has_bonus=True)
                else:
                    dealt += hurt_card(state, hit, 1, blame, has_bonus=True)
        state.held -= 1
        return self._done(dealt)

    def _stands(self, subject: Subject) -> bool:
        if isinstance(subject, int):
            return subject in self._state.alive
        return subject in self._state.stays and self.value(subject, self._state.engine.health) > 0

    def wipe(self, cards: Cards) -> int:
        """Take away all abilities, and all that effects have done but damage and who controls."""
        state, health = self._state, self._state.engine.health
        wiped = self._on_field(cards)
        state.unmark([m for m in state.marks if m.subject in wiped and m.rule != "borrowed from"])
        for card in wiped:
            stay, printed = state.edit(card), card.definition.stats.get(health, 0)
            # Damage falls on the health that was added before it falls on the card's own.
            lost = min(state.wounds(card), max(0, printed - stay.stats.get(health, 0)))
            stay.counters = {}
            state.rewrite(card, [Change(health, lost, "damage")] if lost else [])
        return self.revoke(wiped, None)

    def fight(self, cards: Cards) -> int:
        """Two cards deal their strengths to each other at once."""
        strength = self._state.engine.strength
        pair = self._on_field(cards, strength or None)
        blows = [(card, self.value(card, strength)) for card in pair] if len(pair) == 2 else []
        return sum(
            [
                self.damage([other for other in pair if other is not card], amount, [card])
                for card, amount in self.each(blows)
            ]
        )

    def heal(self, cards: Sequence[Subject], amount: int = MAX_NUMBER) -> int:
        """A player among the cards gains points, as far as those of the start."""
        state, health, events = self._state, self._state.engine.health, []
        for seat in [each for each in cards if isinstance(each, int)]:
            self.gain_points(seat, min(amount, self._points_lost(seat)))
        for card in self._on_field(self.without_players(cards), health):
            healed = min(amount, state.wounds(card))
            if healed > 0 and not has(state, card, "cannot be healed"):
                state.change(card, Change(health, amount, "heal"))
                events.append(Event("heal", self.you, self.card, card, None, healed))
        emit(state, events)
        return self._done(sum([event.amount for event in events]))

    def clear_damage(self, cards: Cards) -> int:
        """Forget damage, as if it had never been dealt. This is not healing."""
        state = self._state
        hurt = [card for card in cards if card in state.stays and state.stays[card].damage]
        for card in hurt:
            changes = state.stays[card].changes
            state.rewrite(card, [each for each in changes if each.how not in ("damage", "heal")])
        return self._done(len(hurt))

    def destroy(self, cards: Cards) -> int:
        state = self._state
        doomed = [
            card
            for card in self._on_field(cards)
            if not is_proof(state, card, "cannot be destroyed by effects", self.card)
        ]
        for card in doomed:
            state.blame[card] = Blame(self.you, self.card)
        return self._done(destroy(state, doomed))

    def sacrifice(self, seats: Seats, cards: Cards) -> int:
        own = [card for card in self._on_field(cards) if self.controller(card) in listed(seats)]
        return self._done(destroy(self._state, own, sacrifice=True))
