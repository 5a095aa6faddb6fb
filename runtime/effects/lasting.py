"""What an effect leaves behind: rules, states, links and delayed triggers."""

from collections.abc import Callable
from typing import Any

from cardc.runtime.effects.asking import Asking
from cardc.runtime.effects.numbers import number_rule
from cardc.runtime.effects.query import CardTest
from cardc.runtime.effects.reading import Cards, Seats, Subjects, each_of
from cardc.runtime.effects.words import EventName, Trait
from cardc.runtime.kernel.abilities import Delayed, Keyword
from cardc.runtime.kernel.cards import Card, Kit
from cardc.runtime.kernel.events import emit
from cardc.runtime.kernel.records import NO_EVENT, Event, Mark, Subject, Until
from cardc.runtime.kernel.secrets import note
from cardc.runtime.kernel.standing import NAMED
from cardc.runtime.kernel.state import Waiting
from cardc.runtime.kernel.terms import MOST_MARKS, RUNAWAY


class Lasting(Asking):
    def mark(
        self,
        subjects: Subjects,
        trait: Trait | str,
        by: CardTest | None = None,
        until: Until | None = None,
    ) -> int:
        rule, value = self._trait_rule(trait, by)
        return self._done(self._mark(subjects, rule, value, until, trait))

    def adjust(
        self,
        subjects: Subjects,
        name: str,
        amount: int,
        about: str = "",
        sets: bool = False,
        until: Until | None = None,
    ) -> int:
        return self._done(self._mark(subjects, number_rule(name, about, sets), amount, until, name))

    def grant(
        self, cards: Cards, keyword: Keyword, until: Until | None = None, held: bool = False
    ) -> int:
        """What works once in it works once more. With `held`, a card can bring it into play."""
        gaining, kit = self._on_field(cards), Kit([keyword])
        fresh: list[object] = [*kit.replacements, *kit.activated]
        fresh += [each for same in kit.triggers.values() for each in same]
        for stay in [self._state.edit(card) for card in gaining]:
            stay.spent = tuple([each for each in stay.spent if each not in fresh])
        gaining += [card for card in self._held(cards) if card.type.stays] if held else []
        return self._done(self._mark(gaining, "granted", keyword, until))

    def revoke(self, cards: Cards, keyword: str | None, until: Until | None = None) -> int:
        """Take away a keyword, or with None every ability. One that is granted later works."""
        return self._done(self._mark(self._on_field(cards), "granted", keyword, until))

    def prevent(self, subjects: Subjects, amount: int, until: Until | None = None) -> int:
        return self._mark(subjects, "prevent", amount, until)

    def keep_rule(
        self, rule: Callable[[Any], None], until: Until | None, seats: Seats | None = None
    ) -> int:
        """Leave a standing rule behind, which also covers cards that come later."""
        whose = self.you if seats is None else seats
        return self._done(self._mark(whose, "kept", (self.card, self.you, rule), until))

    def set_state(self, subjects: Subjects, name: str, until: Until | None = None) -> int:
        """Put cards or players in one of the game's states. A card loses it when it moves."""
        rule, affected = NAMED + name, self._affected(dict.fromkeys(each_of(subjects)))
        fresh = [each for each in affected if not self.is_state(each, name)]
        for_good = [m.subject for m in self._state.marks if m.rule == rule and m.until is None]
        self._mark([each for each in affected if each not in for_good], rule, True, until)
        return self._tell_of_state(fresh, name, 1)

    def clear_state(self, subjects: Subjects, name: str) -> int:
        gone = self._unmark(self._affected(each_of(subjects)), NAMED + name)
        return self._tell_of_state(
            [each for each in gone if not self.is_state(each, name)], name, -1
        )

    def _tell_of_state(self, subjects: list[Subject], name: str, amount: int) -> int:
        event = Event("state", self.you, self.card, amount=amount, detail=name)
        emit(self._state, [about(event, subject) for subject in subjects])
        return self._done(len(subjects))

    def link(self, cards: Cards, name: str, others: Cards, until: Until | None = None) -> int:
        """Tie cards to others, in place of any tie of that name, until either end moves."""
        self._unmark(list(cards), NAMED + name)
        for other in others:
            self._mark(cards, NAMED + name, other, until)
            for card in cards:
                note(self._state, Event("link", self.you, card, other, detail=name))
        return self._done(len(cards) if others else 0)

    def unlink(self, cards: Cards, name: str) -> int:
        return self._done(len(self._unmark(list(cards), NAMED + name)))

    def _unmark(self, subjects: list[Any], rule: str) -> list[Subject]:
        gone = [m for m in self._state.marks if m.rule == rule and m.subject in subjects]
        self._state.unmark(gone)
        return list(dict.fromkeys([mark.subject for mark in gone]))

    def _mark(
        self, subjects: Subjects, rule: str, value: object, until: Until | None, topic: str = ""
    ) -> int:
        state = self._state
        if self._is_over(until):
            return 0
        marked = [subjects] if isinstance(subjects, int) else self._affected(subjects)
        for subject in marked:
            state.marks.append(Mark(rule, subject, value, self._stamp(until, subject), topic))
        if len(state.marks) > MOST_MARKS:
            state.run_away(self.this)
        state.ledger = None
        return len(marked)

    def _is_over(self, until: Until | None) -> bool:
        return until is not None and until.kind == "source leaves" and not self._on_field(self.this)

    def _stamp(self, until: Until | None, subject: Subject) -> Until | None:
        if until is None:
            return None
        self._state.timed = True
        affected = subject if isinstance(subject, int) else self.controller(subject)
        seat = affected if until.seat is None else until.seat
        state, kind = self._state, until.kind
        if not until.turns:
            return Until(kind, seat, state.turn, self.card)
        if kind == "all have had a turn":
            kind, seat = "start of next turn", state.active
        last = state.turns_begun[seat] + until.turns
        return Until(kind, seat, state.turn, self.card)._replace(turns=last)

    def later(
        self,
        event: EventName,
        matches: Callable[[Any], bool],
        resolve: Callable[[Any], None],
        until: Until | None = None,
        repeats: bool = False,
        skips: int = 0,
    ) -> int:
        """Leave a trigger behind, which lets its event pass `skips` times."""
        state = self._state
        ability, stamped = Delayed(event, matches, resolve), self._stamp(until, self.you)
        if len(state.later) >= RUNAWAY:
            state.run_away(self.this)
        state.later.append(
            Waiting(
                ability, self.card, self.you, NO_EVENT, state.clock, repeats, stamped, None, skips
            )
        )
        return 1


def about(event: Event, subject: Subject) -> Event:
    if isinstance(subject, Card):
        return event._replace(target=subject)
    return event._replace(victim=subject)
