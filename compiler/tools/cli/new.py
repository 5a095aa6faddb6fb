"""`cardc new`: a small working set to start from."""

import os
import shlex
from pathlib import Path

import click

from cardc.compiler.diagnostics import InputError, refusal
from cardc.compiler.diagnostics.hints import listing
from cardc.compiler.diagnostics.report import harmless
from cardc.compiler.tools.cli import common


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(readable=False, path_type=Path))
@click.option("--game", metavar="NAME", help="A game that comes with cardc, or a game's folder.")
@click.option(
    "--from",
    "source",
    metavar="FILE",
    type=click.Path(readable=False, path_type=Path),
    help="A spreadsheet to make the set of.",
)
@common.sheet_option
def command(folder: Path, game: str | None, source: Path | None, sheets: tuple[str, ...]) -> None:
    """Start a set: a few cards, their tests and a deck, or else your own spreadsheet."""
    from cardc.compiler.games import find_game, shipped_games
    from cardc.compiler.project.adopting import sheet_files
    from cardc.compiler.project.starter import starter_files

    if source and game:
        raise click.UsageError("--from works out a game of its own, so it cannot go with --game")
    if sheets and not source:
        raise click.UsageError("--sheet needs --from FILE")
    game_folder = next(iter(shipped_games().values())) if game is None else find_game(game)
    if os.path.lexists(folder) and not folder.is_dir():
        raise _in_the_way(f"{folder} is already there, and is not a folder")
    steps = {"build": "cards to print", "test": "their tests", "play": "a game"}
    if source:
        files, notes = sheet_files(source, folder, sheets)
        steps = {"build": "cards to print", "studio": "the cards in your browser"}
    else:
        files = {name: text.encode() for name, text in starter_files(folder, game_folder).items()}
        notes = []
    if taken := [name for name in files if os.path.lexists(folder / name)]:
        raise _in_the_way(f"{folder} already has {listing(taken)}, which I will not overwrite")
    _write(folder, files)
    click.echo(harmless(f"Made {folder}, with {listing(files)}."))
    for note in notes:
        common.say(note)
    for step, gives in steps.items():
        common.say(f"  cardc {step:<5} {shlex.quote(str(folder))}    # {gives}")


def _in_the_way(message: str) -> InputError:
    return refusal("already-exists", message, "choose another name")


def _write(folder: Path, files: dict[str, bytes]) -> None:
    """All of the files or none, so that a second try does not find half a set in its way."""
    folder.mkdir(parents=True, exist_ok=True)
    made: list[Path] = []
    try:
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:
                made.append(folder / name)
                file.write(data)
    except BaseException:
        for path in made:
            path.unlink()
        raise
