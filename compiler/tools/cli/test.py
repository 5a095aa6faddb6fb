"""`cardc test`: runs the `test` blocks."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardc.compiler.diagnostics import has_errors
from cardc.compiler.diagnostics.report import diagnostic_json, harmless
from cardc.compiler.tools.cli import common

if TYPE_CHECKING:
    from cardc.compiler.tools.playtest.testing.runner import Outcome


@click.command("test")
@common.path_argument
@common.game_option
@common.manual_option
@common.json_option(passed=0, failed=0, tests=[])
def command(path: Path, game: str | None, manual: bool, as_json: bool) -> None:
    """Run the test blocks that stand beside the cards."""
    from cardc.compiler.tools.playtest.testing.runner import run_tests

    sets = common.load(path, game, manual)
    diagnostics = common.diagnostics_of(sets)
    if not as_json:
        common.print_diagnostics(diagnostics)
    outcomes: list[Outcome] = []
    for card_set in sets:
        own = run_tests(card_set)
        outcomes += own
        if not as_json:
            common.print_diagnostics(
                replace(failure, card=each.name) for each in own for failure in each.failures
            )
            summary = _summary(own)
            if has_errors(card_set.diagnostics):
                summary += f", and the set has {common.tally(card_set.diagnostics)}"
            click.echo(f"{harmless(card_set.name)}: {summary}")
    passed = sum(outcome.passed for outcome in outcomes)
    if as_json:
        common.print_json(
            {
                "passed": passed,
                "failed": len(outcomes) - passed,
                "tests": list(map(_outcome_json, outcomes)),
                "diagnostics": list(map(diagnostic_json, diagnostics)),
            }
        )
    elif len(sets) > 1:
        click.echo(f"in all: {_summary(outcomes)}")
    common.exit_if_errors([*diagnostics, *(f for outcome in outcomes for f in outcome.failures)])


def _summary(outcomes: "list[Outcome]") -> str:
    failed = sum(not outcome.passed for outcome in outcomes)
    return f"{len(outcomes) - failed} passed, {failed} failed" if outcomes else "no tests"


def _outcome_json(outcome: "Outcome") -> dict[str, Any]:
    reasons = [
        f"line {failure.place.line}: {failure.message}" + (failure.hint and f" ({failure.hint})")
        for failure in outcome.failures
    ]
    return {
        "name": outcome.name,
        "file": outcome.place.file,
        "line": outcome.place.line,
        "passed": outcome.passed,
        "message": "\n".join(reasons) or None,
    }
