"""What a game asks of its players."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from random import Random
from typing import Any, Final, NamedTuple

from cardc.runtime.extras import WithExtras
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.terms import Seat


class Value(NamedTuple):
    """A number to choose, and the word for it."""

    number: int
    text: str


class _Move(NamedTuple):
    #: The name that its provider gives it.
    kind: str
    card: Card | None = None
    #: What else it names, such as what is attacked.
    target: Card | Seat | None = None
    #: Which of the card's usable abilities, from 0.
    ability: int = 0


class Move(WithExtras, _Move):
    #: For a move of the rulebook, all that it was chosen with, in order.
    picks: tuple[Card | Seat | Value | None, ...] = ()

    def __hash__(self) -> int:
        return hash(self[:] + self.picks)

    @property
    def passes(self) -> bool:
        return self.kind in (END_TURN.kind, PASS.kind) and not self.picks


END_TURN: Final = Move("end turn")
PASS: Final = Move("pass")

#: None stands for a card that the chooser may not see.
Option = Move | Card | Seat | str | None
#: The positions of the chosen options.
Answer = tuple[int, ...]


class _Choice(NamedTuple):
    seat: Seat
    #: "move", "pick", "may", "option", "answer", "pay", or a block's own.
    kind: str
    options: Sequence[Option]
    fewest: int = 1
    most: int = 1
    #: What the choice is for, such as "destroy", and the card that asks.
    purpose: str = ""
    source: Card | None = None
    #: For "pay": the price, and what each option is worth.
    price: int = 0
    worth: Sequence[int] = ()
    #: The positions of the cards that the chooser may not see.
    unseen: frozenset[int] = frozenset()


class Choice(WithExtras, _Choice):
    #: The cards in its moves that the chooser may not see.
    hidden: frozenset[Card] = frozenset()

    def masked(self) -> "Choice":
        """The choice as its player may know it."""
        if self.hidden:
            moves = [_without(o, self.hidden) if isinstance(o, Move) else o for o in self.options]
            return self._replace(options=moves, hidden=frozenset())
        if not self.unseen:
            return self
        shown = [None if i in self.unseen else option for i, option in enumerate(self.options)]
        return self._replace(options=shown)

    @property
    def declined(self) -> Answer | None:
        """The answer that turns it down, if it can be turned down."""
        if self.kind == "may":
            return (1,)
        return () if self.fewest == 0 else None

    def allows(self, answer: Sequence[Any]) -> bool:
        count, size = len(self.options), len(answer)
        for index in answer:
            if not (hasattr(index, "__index__") and 0 <= index < count):
                return False
        if not self.fewest <= size <= self.most or (size > 1 and len(set(answer)) < size):
            return False
        if self.price:
            worth = [self.worth[index] for index in answer]
            return sum(worth) >= self.price > sum(worth) - min(worth)
        return True

    def checked(self, answer: Sequence[Any]) -> list[int]:
        if not self.allows(answer):
            raise IllegalAnswerError(f"{tuple(answer)} does not answer this {self.kind} choice.")
        return list(map(int, answer))

    def random_answer(self, rng: Random) -> Answer:
        count = len(self.options)
        if self.kind == "move":
            return (int(rng.random() * count),)
        if self.price:
            paid = rng.sample(range(count), count)
            spare = sum(self.worth) - self.price
            for index in tuple(paid):
                if self.worth[index] <= spare:
                    spare -= self.worth[index]
                    paid.remove(index)
            return tuple(paid)
        if self.fewest == self.most == 1:
            return (int(rng.random() * count),)
        return tuple(rng.sample(range(count), rng.randint(self.fewest, self.most)))

    def answers(self, key: Callable[[Option], Hashable]) -> Iterator[Answer]:
        """Every legal answer, lazily. Options with the same `key` count as one."""
        alike: dict[Hashable, list[int]] = {}
        for index, option in enumerate(self.options):
            alike.setdefault((key(option), self.worth and self.worth[index]), []).append(index)
        worth = self.worth or [1] * len(self.options)
        # Dearest first: a payment that stops as soon as it is enough then has no card to spare.
        groups = sorted(alike.values(), key=lambda group: -worth[group[0]])
        left = [0] * (len(groups) + 1)
        for at in reversed(range(len(groups))):
            left[at] = left[at + 1] + worth[groups[at][0]] * len(groups[at])
        for needed in [self.price] if self.price else range(self.fewest, self.most + 1):
            stack: list[tuple[int, Answer, int]] = [(0, (), needed)]
            while stack:
                at, taken, short = stack.pop()
                if short <= 0:
                    yield taken
                elif left[at] >= short:
                    group, each = groups[at], worth[groups[at][0]]
                    for count in range(min(len(group), -(-short // each)) + 1):
                        stack.append((at + 1, (*taken, *group[:count]), short - each * count))


def _without(move: Move, hidden: frozenset[Card]) -> Move:
    card, target = (
        None if move.card in hidden else move.card,
        None if move.target in hidden else move.target,
    )
    picks = tuple([None if pick in hidden else pick for pick in move.picks])
    return move._replace(card=card, target=target, picks=picks)


Chooser = Callable[[Choice], Sequence[Any]]


class IllegalAnswerError(ValueError):
    """An answer that the choice does not allow."""
