"""A checked rulebook: its blocks, each a list of steps that hold trees."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from cardc.compiler.diagnostics import Place
from cardc.compiler.files.records import Rule
from cardc.compiler.model.line import Line
from cardc.grammar import nodes as n
from cardc.grammar.lexicon.words import phrase
from cardc.grammar.tree import Node, walk

#: The names under which a step hands on what "it" and "they" mean to the steps after it.
IT, THEY = "it", "they"
#: What a move that is made in answer calls the card that is being played.
ANSWERED = "the answered card"

Order = Literal["in turn", "alternating", "dropping out", "at once"]


class Step(NamedTuple):
    """One line, with the lines under it.

    The line of a step that is not "do" holds only the thing that the step is about: the condition
    of "only if", the cards of "for each".
    """

    kind: Literal[
        "do", "only if", "for each", "as", "times", "until", "while", "at once", "choose one"
    ]
    line: Line
    #: The steps under it. A "do" has a list for each place in its sentence that stands for some.
    inner: "tuple[Steps, ...]" = ()
    #: What a loop calls the present one.
    names: tuple[str, ...] = ()

    @property
    def block(self) -> n.Block:
        block: n.Block = getattr(self.line.abilities[0], "block", ()) if self.line.abilities else ()
        return block

    @property
    def effects(self) -> n.Block:
        """What it says, without the handing on of "it" and "they"."""
        return tuple(e for e in self.block if not (isinstance(e, n.Keep) and e.name in (IT, THEY)))

    @property
    def value(self) -> n.Cards | n.Player | n.Amount:
        kept = self.block[-1]
        assert isinstance(kept, n.Keep)
        return kept.value

    @property
    def condition(self) -> n.Condition:
        test = self.block[-1]
        assert isinstance(test, n.If)
        return test.condition


Steps = tuple[Step, ...]


def every_step(steps: Steps) -> Iterator[Step]:
    for step in steps:
        yield step
        for inner in step.inner:
            yield from every_step(inner)


def nodes_in(steps: Steps) -> list[Node]:
    return walk(*(ability for step in every_step(steps) for ability in step.line.abilities))


class Opening(NamedTuple):
    """The part of a move or a verb that decides whether it can be done at all."""

    #: How many steps are only tested. The step after them may still need cards or a payment.
    tested: int
    #: The choices that are made in picking the move, in order.
    picks: tuple[Node, ...]


class Move(NamedTuple):
    name: str
    place: Place
    steps: Steps
    opening: Opening
    per_turn: int | None = None
    #: It is offered only to a player who has no other move.
    is_last_resort: bool = False


class Phase(NamedTuple):
    """Or a chance to answer, which has only `only_if`, `who`, `first` and `moves`."""

    name: str
    place: Place
    only_if: Steps = ()
    opening: Steps = ()
    who: Step | None = None
    first: Step | None = None
    order: Order = "in turn"
    limit: Step | None = None
    #: Nobody may pass while they have a move.
    must: bool = False
    until: Step | None = None
    moves: tuple[Move, ...] = ()
    closing: Steps = ()
    #: Of answers: the first to make one does not stop the asking.
    asks_all: bool = False


class Verb(NamedTuple):
    header: str
    place: Place
    #: Each parameter's name, and what it stands for.
    parameters: tuple[tuple[str, str], ...]
    steps: Steps = ()
    opening: Opening = Opening(0, ())


class Score(NamedTuple):
    amount: Step
    #: 1 if the highest wins, and -1 if the lowest does.
    sign: int


class HouseRule(NamedTuple):
    """A trigger, a standing rule or an ending."""

    step: Step
    #: It says "you", and so holds for each player.
    each_player: bool


@dataclass
class Rulebook:
    #: As they were typed, once a game's own have been laid over those that it inherits.
    blocks: list[Rule] = field(default_factory=list)
    setup: Steps = ()
    phases: list[Phase] = field(default_factory=list)
    answers: list[Phase] = field(default_factory=list)
    ways_to_pay: list[Move] = field(default_factory=list)
    rules: list[HouseRule] = field(default_factory=list)
    endings: list[HouseRule] = field(default_factory=list)
    #: The score, and then its tie-breaks.
    scores: list[Score] = field(default_factory=list)
    verbs: dict[str, Verb] = field(default_factory=dict)
    #: Words of the game's own, each with the words that it stands for.
    terms: dict[str, str] = field(default_factory=dict)
    #: Its players win or lose together.
    is_cooperative: bool = False
    #: It has an error, so its game cannot be played.
    broken: bool = False

    def has_term(self, text: str) -> bool:
        """A line with one is printed as it was typed, since its tree has lost the word."""
        said = f" {' '.join(phrase(text))} " if self.terms else ""
        return any(f" {' '.join(phrase(term))} " in said for term in self.terms)

    def is_read(self) -> bool:
        """Whether every line has a tree. One that names a broken keyword has none, and no error."""
        heads = ("at once", "choose one")
        return all(s.line.abilities or s.kind in heads for s in every_step(self.all_steps()))

    def all_steps(self) -> Steps:
        """The outermost steps of every block."""
        turns = [*self.phases, *self.answers]
        moves = [*(move for phase in turns for move in phase.moves), *self.ways_to_pay]
        settings = [step for p in turns for step in (p.who, p.first, p.limit, p.until) if step]
        return (
            *self.setup,
            *settings,
            *(step for p in turns for step in (*p.only_if, *p.opening, *p.closing)),
            *(step for move in moves for step in move.steps),
            *(step for verb in self.verbs.values() for step in verb.steps),
            *(rule.step for rule in (*self.rules, *self.endings)),
            *(score.amount for score in self.scores),
        )


def is_payment(effect: n.Effect) -> bool:
    return isinstance(effect, n.PayCost) or getattr(effect, "change", "") == "pay"


def is_preparation(step: Step) -> bool:
    """Whether a step only tests, chooses, names or pays."""
    return step.kind == "only if" or (
        step.kind == "do"
        and all(isinstance(e, n.Keep | n.Choose) or is_payment(e) for e in step.effects)
    )
