"""`cardc phrases`: what can be said in a game."""

from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardc.compiler.diagnostics.report import harmless
from cardc.compiler.tools.cli import common

if TYPE_CHECKING:
    from cardc.compiler.model import CardSet


@click.command("phrases")
@click.argument("word", nargs=-1)
@click.option(
    "--game",
    metavar="NAME",
    help="A game's name, or a set's folder. By default the set that you are in, or else cheese.",
)
def command(word: tuple[str, ...], game: str | None) -> None:
    """List what cards can say, or only the examples with WORD in them."""
    from cardc.compiler.check.lines import examples
    from cardc.compiler.diagnostics.spelling import closest, fold

    card_set = _set_for(game)
    every = examples(card_set)
    wanted = fold(" ".join(word))
    found = [each for each in every if wanted in fold(f"{each.topic}\n{each.text}")]
    if not found:
        meant = closest(wanted, {each for example in every for each in example.text.split()})
        advice = f'Did you mean "{meant}"?' if meant else "With no word, this lists them all."
        common.say(f'No example for {card_set.game.title} has "{wanted}" in it. {advice}')
    for topic, group in groupby(found, lambda example: example.topic):
        click.secho(topic, bold=True)
        for example in group:
            click.echo(f"  {harmless(example.text)}")


def _set_for(game: str | None) -> "CardSet":
    from cardc.compiler.diagnostics import InputError
    from cardc.compiler.games.loading import find_game, has_game

    here = next(filter(has_game, (Path.cwd(), *Path.cwd().parents)), None)
    card_set = common.load_one(here if here and not game else find_game(game or "cheese"))
    if not card_set.game.types:
        raise InputError(*card_set.diagnostics)
    return card_set
