"""Runs a set's `test` blocks."""

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from cardc.compiler.diagnostics import Diagnostic, InputError, Place
from cardc.compiler.emit import python
from cardc.compiler.model import CardSet
from cardc.compiler.tools.playtest.testing.matching import outcome
from cardc.compiler.tools.playtest.testing.moving import rulebook_move, standard_move
from cardc.compiler.tools.playtest.testing.notation import read_tests
from cardc.compiler.tools.playtest.testing.scenario import Scenario
from cardc.compiler.tools.playtest.testing.script import (
    ActionLine,
    ChooseLine,
    Failure,
    MoveLine,
    PhaseLine,
    Script,
    Step,
)
from cardc.runtime.pool import CardPool

__all__ = ["Outcome", "run_tests"]


class Outcome(NamedTuple):
    name: str
    place: Place
    #: Why it failed. A test that passed has none.
    failures: tuple[Diagnostic, ...]

    @property
    def passed(self) -> bool:
        return not self.failures


def run_tests(card_set: CardSet) -> list[Outcome]:
    if not card_set.tests:
        return []
    if card_set.rulebook.broken:
        message, hint = "the rulebook has an error, so nothing can be played", "mend it first"
        return [
            Outcome(
                name.value, name.place, (Diagnostic("broken-card", message, name.place, hint=hint),)
            )
            for name in (test.name for test in card_set.tests)
        ]
    pool = python.build_pool(card_set)
    return [
        Outcome(script.name.value, script.name.place, tuple(_failures(script, pool)))
        for script in read_tests(card_set)
    ]


def _failures(script: Script, pool: CardPool) -> list[Diagnostic]:
    hint = "mend the card first"
    broken = [
        Diagnostic(
            "broken-card", f'"{name}" has an error, so it cannot be played', place, hint=hint
        )
        for name, place in script.named.items()
        if name not in pool.cards
    ]
    if script.mistakes or broken:
        return script.mistakes + broken
    try:
        scenario = Scenario(pool, script)
    except InputError as error:
        return [replace(each, place=script.name.place) for each in error.diagnostics]
    for at, step in enumerate(script.steps):
        try:
            _carry_out(script.steps, at, scenario)
        except Failure as failure:
            # An answer that went unused is the likely cause of whatever fails after it.
            unused = None if _brings_choices(step) else scenario.answers.unused()
            return [_diagnostic(each, step) for each in (unused, failure) if each]
    unused = scenario.answers.unused()
    return [_diagnostic(unused, script.steps[-1])] if unused else []


def _carry_out(steps: list[Step], at: int, scenario: Scenario) -> None:
    step, game, answers = steps[at], scenario.stage.game, scenario.answers
    if _brings_choices(step):
        answers.reach(_answers_from(steps, at + 1))
    match step:
        case MoveLine():
            standard_move(game, step, answers)
        case ActionLine():
            rulebook_move(game, step, answers)
        case PhaseLine():
            if game.result:
                raise Failure(f"this phase comes too late: {outcome(game.state)}")
            scenario.stage.run_phase(step.name, answers.answer)
        case ChooseLine():
            answers.reach([step])
        case _:
            scenario.fact(step)


def _brings_choices(step: Step) -> bool:
    return isinstance(step, PhaseLine) or (isinstance(step, MoveLine | ActionLine) and step.makes)


def _answers_from(steps: list[Step], start: int) -> list[ChooseLine]:
    run = takewhile(lambda at: isinstance(steps[at], ChooseLine), range(start, len(steps)))
    return [step for at in run if isinstance(step := steps[at], ChooseLine)]


def _diagnostic(failure: Failure, step: Step) -> Diagnostic:
    place = failure.place or step.place
    return Diagnostic("test-failed", failure.message, place, hint=failure.hint)
