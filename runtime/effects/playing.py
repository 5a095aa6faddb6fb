"""Playing cards and using their abilities, with the chance to answer; and a game's own verbs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from cardc.runtime.effects.asking import Asking
from cardc.runtime.effects.field import announce_arrival
from cardc.runtime.effects.lasting import about
from cardc.runtime.effects.legality import awaiting, price_of, room, tally
from cardc.runtime.effects.numbers import adjustment
from cardc.runtime.effects.reading import Cards
from cardc.runtime.effects.tracks import lose_points
from cardc.runtime.effects.turns import Turns
from cardc.runtime.effects.waiting import was_cancelled
from cardc.runtime.kernel import events
from cardc.runtime.kernel.abilities import Activated, Effect, Reaction
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.choices import Choice
from cardc.runtime.kernel.events import emit, run, signal
from cardc.runtime.kernel.records import NO_EVENT, Blame, Event, happening, record
from cardc.runtime.kernel.secrets import note
from cardc.runtime.kernel.settling import leave_field
from cardc.runtime.kernel.standing import kit, noted
from cardc.runtime.kernel.state import BOARD, State, Waiting
from cardc.runtime.kernel.terms import (
    DEEPEST,
    DISCARD,
    FIELD,
    HAND,
    RESOLVING,
    UNDER,
    VANISHED,
    Seat,
)


def take_up(state: State, card: Card, seat: Seat) -> None:
    """Take a card from where it lies, paying its price if that is the hand."""
    bank, from_hand = state.engine.bank, state.where[card][0] == HAND
    price = price_of(state, card) if from_hand and bank.charges else 0
    toll = adjustment(state, card, "play toll") if from_hand else 0
    state.move(card, RESOLVING, seat)
    if price:
        bank.pay(state, seat, price, card, "play")
    if toll:
        lose_points(state, seat, toll, Blame(seat, card))


def put_away(state: State, card: Card, to: str = DISCARD) -> bool:
    """Discard a card whose effect is over, unless the effect has moved it."""
    zone, _, since = state.where[card]
    if zone != RESOLVING:
        return False
    owner = state.owner(card)
    state.move(card, to, owner)
    # To what it has left for later, it has not gone anywhere.
    state.where[card] = (state.where[card][0], owner, since)
    return True


def play_face_down(state: State, card: Card, seat: Seat) -> None:
    state.concealed = card
    take_up(state, card, seat)
    state.move(card, FIELD, seat)
    state.stays[card].face_down, state.concealed = True, None
    event: Event = record(Event, ("play", seat, None, card, None, 0, False, "face down", (seat,)))
    emit(state, [event])
    if _is_cancelled(state, event) and card in state.stays:
        leave_field(state, [card], DISCARD)


def play(
    state: State,
    card: Card,
    seat: Seat,
    trigger: Reaction | None = None,
    answering: Event = NO_EVENT,
    since: int | None = None,
    then: Callable[[], object] | None = None,
    to: str = DISCARD,
) -> bool:
    """Play a card face up or turn it up, as a move or in answer. False if it is cancelled.

    `then` is called after any answers to it, and before it takes effect.
    """
    state.count_step(card)
    event = happening("activate" if card in state.stays else "play", seat, None, card)
    if not _goes_straight_in(state, card):
        take_up(state, card, seat)
    for cost in card.kit.play_costs:
        run(state, cost, card, seat, answering)
    effects: Sequence[Effect] = card.kit.on_play if card.type.resolves_on_play else []
    effects = [trigger] if trigger else effects
    stacks, queued = state.engine.stacks, len(state.queue)
    targets = _aim(state, effects, card, seat, answering) if stacks else ()
    since = state.clock if stacks and since is None else since
    if card.definition.stays and not stacks:
        _arrive(state, card, seat, event)
    else:
        emit(state, [event])
    set_off = state.queue[queued:]
    cancelled = _is_cancelled(state, event) or (stacks and state.where[card][0] != RESOLVING)
    if then is not None:
        then()
    if cancelled:
        _take_back(state, card, set_off)
        return False
    if stacks and card.type.stays and room(state, seat):
        state.move(card, FIELD, seat)
        announce_arrival(state, [card], seat, None)
    for index, effect in enumerate(effects):
        ctx = state.engine.context(state, card, seat, answering, since)
        if not stacks or _has_targets_left(ctx, targets[index]):
            cancelled = not ctx._carry_out(effect)
    if "played" in state.engine.listeners:
        signal(state, "played", event)
    put_away(state, card, to)
    return not cancelled


def _take_back(state: State, card: Card, set_off: list[Waiting]) -> None:
    state.queue = [each for each in state.queue if not (each.card is card and each in set_off)]
    if card in state.stays:
        leave_field(state, [card], DISCARD)
    put_away(state, card)


def _goes_straight_in(state: State, card: Card) -> bool:
    """Whether nothing happens between its leaving the hand and its reaching the field."""
    engine, printed = state.engine, card.definition
    if not (printed.stays and printed.is_plain) or card.kit.play_costs or card in state.stays:
        return False
    return not (engine.bank.charges or engine.stacks or "play toll" in noted(state))


def _aim(
    state: State, effects: Sequence[Effect], card: Card, seat: Seat, event: Event
) -> Sequence[Sequence[Any]]:
    targets = []
    for effect in effects:
        targets.append(effect.aim(state.engine.context(state, card, seat, event, None)))
        for picked in targets[-1]:
            for subject in picked:
                note(state, about(Event("aim", seat, card), subject))
    return targets


def _has_targets_left(ctx: object, targets: Sequence[Any]) -> bool:
    assert isinstance(ctx, Asking)
    ctx._targets = targets
    return not any(targets) or any(ctx.target(index) for index in range(len(targets)))


def _arrive(state: State, card: Card, seat: Seat, event: Event) -> None:
    """Being played and being summoned are one event here, so the oldest card goes first."""
    queued = len(state.queue)
    state.move(card, FIELD, seat)
    if card.type.in_a_row:
        _take_place(state, card, seat)
    emit(state, [event])
    announce_arrival(state, [card], seat, None)
    if len(state.queue) > queued + 1:
        state.queue[queued:] = sorted(state.queue[queued:], key=partial(_seniority, state))


def _seniority(state: State, waiting: Waiting) -> tuple[int, int]:
    return events.seniority(state, {}, (waiting.seat, waiting.card, None))


def _take_place(state: State, card: Card, seat: Seat) -> None:
    row = state.piles[FIELD][seat]
    others = [each for each in row[:-1] if each.type.name == card.type.name]
    if others:
        for index in state.ask(Choice(seat, "pick", others, 0, 1, "stand to the left of", card)):
            row.insert(row.index(others[index]), row.pop())
            state.touch(BOARD)


def _is_cancelled(state: State, event: Event) -> bool:
    """Let everything that can cancel a play do so."""
    if event.name == "activate":
        # Turning a card up is not a play, but what can cancel the one can cancel the other.
        event = event._replace(name="play")
        for seat, card, abilities in events.listeners(state, "play"):
            for ability in abilities.triggers.get("play", ()):
                if ability.interrupts and ability.matches(
                    state.engine.query(state, card, seat, event)
                ):
                    state.queue.append(Waiting(ability, card, seat, event, state.clock))
    state.stack.append(event)
    if state.queue:
        for waiting in state.queue.copy():
            if waiting.event is event and waiting.ability.interrupts and waiting in state.queue:
                state.queue.remove(waiting)
                events.resolve(state, waiting)
    signal(state, "answer", event)
    state.stack.pop()
    return bool(state.cancelled) and was_cancelled(state, event)


def activate(state: State, card: Card, ability: Activated, seat: Seat) -> None:
    """Use an ability, counting it against every limit."""
    label = state.engine.labels[ability.label]
    tally(state, "uses", (label.name,))
    if label.uses:
        tally(state, "plays", state.engine.types[label.uses].kinds)
    from_hand = card not in state.stays and ability.pile != state.where[card][0]
    if from_hand:
        state.move(card, RESOLVING, seat)
    else:
        events.spend(state, card, ability, seat)
    emit(state, [Event("use", seat, card, None, None, from_hand, False, label.name)])
    run(state, ability, card, seat)
    if from_hand and put_away(state, card):
        emit(state, [Event("discard", seat, None, card, None, 1)])


class Playing(Turns):
    def play(self, seat: Seat, cards: Cards, to: str | None = None) -> int:
        """Play cards from wherever they are, using no allowance. Counts those not cancelled."""
        state, played = self._state, 0
        for card in list(cards):
            if state.where[card][0] not in (RESOLVING, VANISHED, UNDER):
                trigger = awaiting(state, card, seat, self.event)
                with self.calling(card.name):
                    played += play(state, card, seat, trigger, self.event, to=to or DISCARD)
        return self._done(played)

    def resolve(self, seat: Seat, cards: Cards) -> int:
        """Run the plain text of cards where they lie."""
        state, count = self._state, 0
        for card in list(cards):
            for effect in kit(state, card).on_play:
                if (effect, card) not in state.nested:
                    count += self._borrow(effect, card, seat, "")
        return self._done(count)

    def use(self, seat: Seat, cards: Cards, label: str = "") -> int:
        """Use an ability of each card, whatever its limit, and without counting toward that."""
        state, used = self._state, 0
        for card in self._on_field(cards):
            usable = [
                ability
                for ability in (kit(state, card).activated if card in state.stays else [])
                if label in ("", ability.label)
                and (ability, card) not in state.nested
                and events.is_ready(state, ability.ready, card, seat)
            ]
            if usable:
                ability = self._one_of(seat, usable)
                used += self._borrow(ability, card, seat, ability.label)
        return used

    def set_off(self, cards: Cards, name: str) -> int:
        """Have cards do what they would if this befell them."""
        state, count = self._state, 0
        for card in list(cards):
            seat = self.controller(card)
            event = Event(name, seat, None, card)
            for trigger in self._own_triggers(card, name):
                if (trigger, card) not in state.nested and events.is_ready(
                    state, trigger.ready, card, seat, event
                ):
                    count += self._borrow(trigger, card, seat, "", event)
        return count

    def activate(self, seat: Seat, cards: Cards, label: str = "") -> int:
        """As `use`, but within every limit."""
        used = 0
        for card in list(cards):
            usable = self._usable(seat, card, label)
            if usable:
                with self.calling(card.name):
                    activate(self._state, card, self._one_of(seat, usable), seat)
                used += 1
        return self._done(used)

    def _one_of(self, seat: Seat, abilities: list[Activated]) -> Activated:
        texts = [type(ability).__doc__ or ability.label for ability in abilities]
        return abilities[self.choose_option(seat, texts) - 1 if abilities[1:] else 0]

    def _borrow(
        self, effect: Effect, card: Card, seat: Seat, label: str, event: Event = NO_EVENT
    ) -> bool:
        state = self._state
        state.nest(effect, card)
        note(state, Event("use" if label else "trigger", seat, card, detail=label))
        happened = run(state, effect, card, seat, event)
        state.nested.pop()
        return happened

    def cancel(self, event: Event | None) -> int:
        if event is None:
            return 0
        self._state.cancelled.append(event)
        note(self._state, Event("cancel", self.you, self.card, detail=event.name))
        return 1

    def cancel_cards(self, cards: Cards) -> int:
        """Cancel those of the cards that are waiting to take effect."""
        return sum([self.cancel(event) for event in self._state.stack if event.target in cards])

    def open_answers(self, name: str, seat: Seat | None = None) -> int:
        """Let players make the answers of this name."""
        signal(self._state, "answer", Event(name, self.you if seat is None else seat, self.card))
        return self._done(1)

    @contextmanager
    def calling(self, name: str) -> Iterator[None]:
        """Around one of the game's own verbs, which may call itself, but not for ever."""
        state = self._state
        state.work += 1
        state.depth += 1
        if state.depth > DEEPEST or state.work > state.most_work:
            state.run_away(self.this, name)
        yield
        state.depth -= 1

    def announce(
        self, verb: str, seat: Seat, cards: Cards = (), amount: int = 0, victim: Seat | None = None
    ) -> int:
        """Tell of one of the game's own verbs, once for each card."""
        event = Event("verb", seat, self.card, None, victim, amount, False, verb)
        emit(self._state, [event._replace(target=card) for card in cards] or [event])
        return self._done(len(cards) or 1)

    def instead(self, verb: str, seat: Seat, card: Card | None = None) -> bool:
        """Run what happens in place of one of the game's own verbs, if anything does."""
        return events.replaced(self._state, Event("verb", seat, self.card, card, detail=verb))
