"""`cardc check`: every error and warning, and nothing written."""

from pathlib import Path

import click

from cardc.compiler.check.causes import ranked_causes
from cardc.compiler.cores import every_core
from cardc.compiler.diagnostics import Diagnostic
from cardc.compiler.diagnostics.hints import counted, listing
from cardc.compiler.diagnostics.report import diagnostic_json, harmless
from cardc.compiler.emit.listing import card_json
from cardc.compiler.tools.cli import common

_MOST_CAUSES, _MOST_HINT_LINES = 10, 5


@click.command("check")
@common.path_argument
@common.game_option
@common.sheet_option
@common.manual_option
@common.json_option(cards=[])
def command(
    path: Path, game: str | None, sheets: tuple[str, ...], manual: bool, as_json: bool
) -> None:
    """Find the mistakes in cards, games, decks and tests."""
    with every_core():
        sets = common.load(path, game, manual, sheets, worded=as_json)
    for card_set in sets:
        if card_set.tests:
            from cardc.compiler.tools.playtest.testing.notation import read_tests

            card_set.diagnostics += [m for test in read_tests(card_set) for m in test.mistakes]
    diagnostics = common.diagnostics_of(sets)
    for card_set in sets:
        common.print_notes(card_set)
    if as_json:
        cards = [card_json(card, card_set) for card_set in sets for card in card_set.cards]
        common.print_json({"cards": cards, "diagnostics": list(map(diagnostic_json, diagnostics))})
    else:
        common.print_diagnostics(diagnostics)
        for card_set in sets:
            sizes = {
                "card": len(card_set.cards),
                "deck": len(card_set.decks),
                "test": len(card_set.tests),
            }
            parts = [counted(size, noun) for noun, size in sizes.items() if size]
            summary = ", ".join([*parts, common.tally(card_set.diagnostics)])
            click.echo(f"{harmless(card_set.name)}: {summary}")
            if note := common.manual_note(card_set):
                click.echo(f"  {note}")
            _print_causes(card_set.diagnostics)
    common.exit_if_errors(diagnostics)


def _print_causes(diagnostics: list[Diagnostic]) -> None:
    causes = ranked_causes(diagnostics)
    if causes:
        common.say("\nWhat stops the most cards:")
    for what, cards, example in causes[:_MOST_CAUSES]:
        common.say(f"\n  {counted(len(cards), 'card')} {what} ({listing(cards, most=3)})")
        advice = [line for line in example.hint.splitlines() if '"manual:"' not in line]
        for line in advice[:_MOST_HINT_LINES]:
            common.say(f"    {line}")
    refused = {each.card for each in diagnostics if each.severity == "error" and each.card}
    others = refused.difference(*(each.cards for each in causes[:_MOST_CAUSES]))
    if causes and others:
        common.say(f"\n  {counted(len(others), 'other card')}, for rarer reasons")
        common.say("    with --manual, whatever cannot be read prints as typed")
