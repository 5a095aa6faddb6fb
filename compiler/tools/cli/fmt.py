"""`cardc fmt`: one layout for `.cards` files."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardc.compiler.diagnostics import Diagnostic, InputError
from cardc.compiler.diagnostics.hints import counted
from cardc.compiler.diagnostics.report import harmless
from cardc.compiler.tools.cli import common

if TYPE_CHECKING:
    from cardc.compiler.games.model import GameDefinition


@click.command("fmt")
@common.path_argument
@common.game_option
@click.option("--check", is_flag=True, help="Change nothing; fail if a file is not tidy.")
def command(path: Path, game: str | None, check: bool) -> None:
    """Tidy .cards files, keeping comments and meaning."""
    errors: list[Diagnostic] = []
    changed = unchanged = left = 0
    for file, definition, found in _cards_files(path, game):
        try:
            if found:
                raise InputError(*found)
            is_changed = _format(file, definition, check)
        except InputError as error:
            errors += error.diagnostics
            left += 1
            continue
        changed += is_changed
        unchanged += not is_changed
        if is_changed:
            click.echo(harmless(f"{'Would tidy' if check else 'Tidied'} {file}"))
    common.print_diagnostics(dict.fromkeys(errors))
    outcomes = {
        "to tidy" if check else "tidied": changed,
        "already tidy": unchanged,
        "left untouched because of errors": left,
    }
    said = [f"{counted(count, 'file')} {outcome}" for outcome, count in outcomes.items() if count]
    common.say(f"{', '.join(said)}." if said else f"There are no .cards files to tidy in {path}.")
    if errors or (check and changed):
        raise click.exceptions.Exit(1)


def _cards_files(
    path: Path, game: str | None
) -> "Iterator[tuple[Path, GameDefinition, list[Diagnostic]]]":
    """Each `.cards` file at the path, with its game and the errors in either."""
    from cardc.compiler.project.discovery import find_sets

    for card_set, files in zip(common.load(path, game), find_sets(path, game), strict=True):
        errors = [found for found in card_set.diagnostics if found.severity == "error"]
        sources = files.sources if files.only is None else files.only
        if path.suffix.lower() == ".deck" and path.is_file():
            continue
        for file in (source for source in sources if source.suffix.lower() == ".cards"):
            # A game that failed to load has no types, and then nothing in the set was read.
            own = [each for each in errors if each.place.file == str(file)]
            yield file, card_set.game, own if card_set.game.types else errors


def _format(file: Path, game: "GameDefinition", check: bool) -> bool:
    """Returns whether the file was untidy."""
    from cardc.compiler.files.text import read_text, write_text
    from cardc.compiler.sources.tidy import tidy

    text = read_text(file)
    tidied = tidy(text, file, game)
    if tidied != text and not check:
        write_text(file, tidied)
    return tidied != text
