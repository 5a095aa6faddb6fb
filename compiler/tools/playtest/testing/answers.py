"""Answers a game's choices from a test's `choose:` lines."""

from collections.abc import Hashable
from itertools import islice

from cardc.compiler.diagnostics.hints import counted, listing
from cardc.compiler.tools.playtest.bots.instinct import ORDERING
from cardc.compiler.tools.playtest.testing.matching import (
    assign,
    describe,
    describe_all,
    describe_move,
    fits,
    fits_move,
    outcome,
    side,
)
from cardc.compiler.tools.playtest.testing.script import (
    Cards,
    ChooseLine,
    Failure,
    Pick,
    seat_word,
    whose,
)
from cardc.runtime.assembly import Position
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.choices import Answer, Choice, Move, Option
from cardc.runtime.rules import Seat


class Answers:
    def __init__(self, state: Position, lenient: bool = False) -> None:
        """If `lenient`, a choice that the test does not answer takes its first answer."""
        self._state = state
        self._lenient = lenient
        #: The lines that have been reached and not yet used.
        self.waiting: list[ChooseLine] = []
        self._reached = 0
        #: The choices that the first of them did not fit.
        self._passed: list[str] = []

    def reach(self, lines: list[ChooseLine]) -> None:
        """A move reaches the answers under it early, so each line is passed here up to twice."""
        for line in lines:
            if line.place.line > self._reached:
                self._reached = line.place.line
                self.waiting.append(line)

    def answer(self, choice: Choice) -> Answer:
        if self.waiting and choice.purpose == ORDERING:
            self._part_order(choice)
        if self.waiting and (given := self._given(self.waiting[0], choice)) is not None:
            del self.waiting[0]
            self._passed = []
            return given
        only = list(islice(choice.answers(self._likeness), 2))
        if choice.declined is None and len(only) != 1:
            if self._lenient:
                return only[0]
            raise self._unanswered(choice)
        if self.waiting:
            self._passed.append(f"{self._question(choice)}: {self._options(choice)}")
        return only[0] if choice.declined is None else choice.declined

    def _part_order(self, choice: Choice) -> None:
        """An order is asked for a card at a time, and its last card is not asked for."""
        line = self.waiting[0]
        if isinstance(line.answer, tuple) and assign(self._state, choice.options, line.answer):
            singly = [
                line._replace(answer=(each._replace(copies=1),))
                for each in line.answer
                if isinstance(each, Cards)
                for _ in range(each.copies)
            ]
            self.waiting[:1] = singly[: len(choice.options) - 1] or [line]

    def unused(self) -> Failure | None:
        if not self.waiting:
            return None
        hints = [f"it does not fit this choice: {passed}" for passed in self._passed[:3]]
        hint = "\n".join(hints) or "the move before it left nothing to choose"
        if self._state.result:
            hint = f"the game was over: {outcome(self._state)}"
        return Failure("nothing asked for this answer", hint, self.waiting[0].place)

    def _unanswered(self, choice: Choice) -> Failure:
        question, options = self._question(choice), self._options(choice)
        if self.waiting:
            message = f"{question}, and this is not a legal answer"
            return Failure(message, f"choose from: {options}", self.waiting[0].place)
        message = f"{question}, and the test does not say what to choose"
        return Failure(message, f"after this line, add choose: with an answer from: {options}")

    def _given(self, line: ChooseLine, choice: Choice) -> Answer | None:
        match line.answer:
            case "yes" | "no":
                return (choice.options.index(line.answer),) if choice.kind == "may" else None
            case "none":
                return () if choice.fewest == 0 else None
            case int(option):
                fitting = choice.kind == "option" and option <= len(choice.options)
                return (option - 1,) if fitting else None
            case wanted if line.move or any(isinstance(each, Move) for each in choice.options):
                for at, move in enumerate(choice.options):
                    if (
                        isinstance(move, Move)
                        and line.move in ("", move.kind)
                        and len(wanted) <= len(move.picks)
                        and fits_move(self._state, move, wanted)
                    ):
                        return (at,)
                return None
            case wanted:
                taken = assign(self._state, choice.options, wanted)
                answer = tuple(index for indices in taken or () for index in indices)
                if taken is None or not choice.allows(answer):
                    return None
                left = [option for at, option in enumerate(choice.options) if at not in answer]
                for each, indices in zip(wanted, taken, strict=True):
                    self._check_side(line, each, [choice.options[at] for at in indices], left)
                return answer

    def _check_side(
        self, line: ChooseLine, wanted: Pick, taken: list[Option], left: list[Option]
    ) -> None:
        others = [option for option in left if fits(self._state, option, wanted)]
        cards = [card for card in taken + others if isinstance(card, Card)]
        seats = sorted({seat for card in cards if (seat := side(self._state, card)) is not None})
        if others and len(seats) > 1 and cards[0].name:
            hint = f"write {listing([f'{whose(seat)} {cards[0].name}' for seat in seats], 'or')}"
            raise Failure(f"more than one player has a {cards[0].name}", hint, line.place)

    def _likeness(self, option: Option) -> Hashable:
        if not isinstance(option, Card):
            return option
        # In a game of lanes and slots, where a card is tells it from its copies.
        stay, words = self._state.stays.get(option), self._state.rules.words
        place = [stay.stats.get(name) for name, _ in words] if stay else []
        return option.name, side(self._state, option), *place

    def _question(self, choice: Choice) -> str:
        who = seat_word(choice.seat)
        source = f" for {choice.source.name}" if choice.source else ""
        match choice.kind:
            case "pay":
                return f"{who} must pay {choice.price}{source}, with no card to spare"
            case "may":
                return f'{who} may say yes or no to "{choice.purpose}"{source}'
            case "answer":
                return f"{who} may respond with a card"
            case "defend":
                return f"{who} may name a defender"
            case "way to pay":
                return f"{who} may choose how to pay{source}"
            case "option":
                return f"{who} must choose an option{source}"
            case _:
                players = all(isinstance(option, int) for option in choice.options)
                count = counted(choice.most, "player" if players else "card")
                amount = f"must choose {count}" if choice.fewest else f"may choose up to {count}"
                return f"{who} {amount}{source}"

    def _options(self, choice: Choice) -> str:
        if choice.kind == "may":
            return "yes, no"
        if choice.kind == "option":
            return ", ".join(f"option {n} ({text})" for n, text in enumerate(choice.options, 1))
        if moves := [option for option in choice.options if isinstance(option, Move)]:
            return " or ".join(dict.fromkeys(describe_move(self._state, move) for move in moves))
        cards = [option for option in choice.options if isinstance(option, Card)]
        sides: dict[str, set[Seat | None]] = {}
        for card in cards:
            sides.setdefault(card.name, set()).add(side(self._state, card))

        def name(card: Card) -> str:
            seat = side(self._state, card) if len(sides[card.name]) > 1 else None
            worth = [self._state.rules.payment.worth or ""] if choice.price else []
            return ("" if seat is None else f"{whose(seat)} ") + describe(self._state, card, worth)

        seats = [seat_word(option) for option in choice.options if isinstance(option, int)]
        return ", ".join(([describe_all(cards, name)] if cards else []) + seats)
