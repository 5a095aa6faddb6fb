"""What a game defines for itself: its verbs, its costs, and the loops of its rulebook."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from cardc.runtime.effects.costs import Debt, Offer, next_steps
from cardc.runtime.effects.playing import Playing
from cardc.runtime.effects.reading import Cards, Seats
from cardc.runtime.effects.rulebook import Verb
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.choices import Choice, Move, Value
from cardc.runtime.kernel.records import Event
from cardc.runtime.kernel.secrets import note
from cardc.runtime.kernel.terms import Seat

_Item = TypeVar("_Item")


class Defined(Playing):
    def perform(self, verb: Verb, seat: Seat, *arguments: Any) -> int:
        """Do one of the game's own verbs, wherever its conditions allow.

        Counts the times that its first step was carried out in full.
        """
        done, at = 0, verb.one_by_one
        for _ in self.acting(seat):
            for card in [None] if at is None else self.through(arguments[at]):
                given = [[card] if i == at else each for i, each in enumerate(arguments)]
                if verb.ready(self, *given):
                    counts = verb.in_full(self, *given)
                    with self.calling(verb.name):
                        verb.resolve(self, *given)
                    done += self._tell_of(verb, given) * counts
        return done

    def _tell_of(self, verb: Verb, arguments: list[Any]) -> int:
        listed = [item for each in arguments if not isinstance(each, int) for item in each]
        cards = [each for each in listed if isinstance(each, Card)]
        amount = next((each for each in arguments if isinstance(each, int)), 0)
        if not listed and not all(isinstance(each, int) for each in arguments):
            return 0
        seats = [each for each in listed if isinstance(each, int)]
        victims: list[Seat | None] = [*(seats[:1] if cards else seats)] or [None]
        return sum([self.announce(verb.name, self.you, cards, amount, each) for each in victims])

    def through(self, items: Iterable[_Item]) -> Iterator[_Item]:
        """Each in turn, but for a card that has moved before its turn came."""
        state = self._state
        places = [(each, state.where[each] if isinstance(each, Card) else None) for each in items]
        for each, place in places:
            state.work += 1
            if state.work > state.most_work:
                state.run_away(self.this)
            if not isinstance(each, Card) or state.where[each] == place:
                yield each

    def pass_cards(self, passed: Sequence[tuple[Cards, Seat]], zone: str) -> int:
        return sum([self.move(cards, zone, seat) for cards, seat in self.each(passed)])

    def share_win(self, seats: Sequence[Seat], text: str = "") -> int:
        winners = self._living(seats)
        return self.finish(winners, text) if winners else 0

    def pay_track(
        self, name: str, amount: int, seats: Seats | None = None, place: int | None = None
    ) -> int:
        """Whoever cannot pay in full pays nothing."""
        is_short = self.track(name, seats, place) < amount
        return 0 if is_short or amount <= 0 else self.add_track(name, -amount, seats, place)

    def pay_cost(self, seat: Seat, cards: Cards, stat: str, tracks: tuple[str, ...]) -> int:
        """From the tracks, and then in the rulebook's ways. What these give too much is lost."""
        if not self.can_pay_cost(seat, cards, stat, tracks):
            return 0
        for _ in self.acting(seat):
            debt = self._spend(self._debt(cards, stat, tracks))
            is_asked = True
            for _ in self.forever():
                steps = next_steps(debt, self._offers(cards))
                if not steps:
                    break
                chosen = self._ask_how(steps, cards) if is_asked and steps[1:] else None
                is_asked &= chosen is not None or not steps[1:]
                debt = debt.less(self._take(chosen or steps[0]).gain)
        return self._done(1)

    def _spend(self, debt: Debt) -> Debt:
        for track, part in zip(debt.tracks, debt.parts, strict=True):
            debt = debt.less({track: self.pay_track(track, min(part, self.track(track)))})
        for _ in self.forever() if debt.plain else ():
            held = [track for track in debt.tracks if self.track(track) > 0]
            if not (held and debt.plain):
                break
            has_choice = held[1:] and sum(map(self.track, held)) > debt.plain
            names = {at: self._state.engine.tracks[track].name for at, track in enumerate(held)}
            track = held[self.choose_value(self.you, names, "pay 1") if has_choice else 0]
            amount = 1 if has_choice else min(debt.plain, self.track(track))
            debt = debt.less({track: self.pay_track(track, amount)})
        return debt

    def _ask_how(self, steps: list[Offer], cards: Cards) -> Offer | None:
        """None leaves the rest of the payment to be made in the usual way."""
        moves = [self._as_move(offer, steps) for offer in steps]
        choice = Choice(self.you, "way to pay", moves, 0, 1, "pay", cards[0] if cards else None)
        answer = self._state.ask(choice)
        return steps[answer[0]] if answer else None

    def _as_move(self, offer: Offer, steps: list[Offer]) -> Move:
        engine = self._state.engine
        picks: tuple[Any, ...] = (offer.card,)
        if sum([each[:2] == offer[:2] for each in steps]) > 1:
            picks += (Value(0, " and ".join([engine.tracks[key].name for key in offer.gain])),)
        return Move(engine.ways_to_pay[offer.way].name, offer.card)._replace(picks=picks)

    def _take(self, offer: Offer) -> Offer:
        way = self._state.engine.ways_to_pay[offer.way]
        note(self._state, Event("make", self.you, None, offer.card, detail=way.name))
        way.resolve(self, offer.card)
        return offer
