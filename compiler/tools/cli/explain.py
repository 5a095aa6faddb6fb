"""`cardc explain`: what one card says, who chooses what and when, and its Python."""

from pathlib import Path

import click

from cardc.compiler.diagnostics import InputError, Place
from cardc.compiler.diagnostics.hints import unknown
from cardc.compiler.diagnostics.report import harmless
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.tools.cli import common


@click.command("explain")
@common.path_argument
@click.argument("name", nargs=-1, required=True)
@common.game_option
@common.manual_option
def command(path: Path, name: tuple[str, ...], game: str | None, manual: bool) -> None:
    """Show a card's wording, who chooses what and when, and its Python."""
    from cardc.compiler.emit.explanation import explain
    from cardc.compiler.emit.python import card_source

    wanted = " ".join(name)
    sets = common.load(path, game, manual)
    cards = [(card, each) for each in sets for card in each.cards + each.base_cards]
    found = [(card, each) for card, each in cards if fold(card.name) == fold(wanted)]
    # Part of a name will do, if it fits only one card.
    partly = [(card, each) for card, each in cards if fold(wanted) in fold(card.name)]
    found = found or (partly if len(partly) == 1 else [])
    if not found:
        broken = common.diagnostics_of(each for each in sets if not each.cards)
        message = f'there is no card called "{wanted}" in {path}'
        names = [card.name for card, _ in cards]
        raise InputError(*broken, unknown("unknown-card", message, wanted, Place(""), names))
    card, card_set = found[0]
    own = [each for each in card_set.diagnostics if each.card == card.name]
    if card.status == "error":
        raise InputError(*(own or card_set.diagnostics))
    common.print_diagnostics(own)
    stats = "".join(f", {stat} {value}" for stat, value in card.stats.items())
    click.secho(harmless(f"{card.name} ({card.type}{stats})"), bold=True)
    for text, notes in explain(card, card_set) or [("It has no text.", [])]:
        click.echo(f"\n{harmless(text)}")
        for note in notes:
            click.echo(f"  - {harmless(note)}")
    if source := card_source(card, card_set):
        click.echo("\n" + "\n".join(map(harmless, source.splitlines())))
