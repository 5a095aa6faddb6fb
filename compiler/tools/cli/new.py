"""`cardc new`: a small working set to start from."""

import os
import shlex
from pathlib import Path

import click

from cardc.compiler.diagnostics import Diagnostic, InputError, Place
from cardc.compiler.diagnostics.hints import listing
from cardc.compiler.diagnostics.report import harmless
from cardc.compiler.tools.cli import common


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(readable=False, path_type=Path))
@click.option("--game", metavar="NAME", help="A game that comes with cardc, or a game's folder.")
def command(folder: Path, game: str | None) -> None:
    """Start a set: a few cards, their tests and a deck."""
    from cardc.compiler.games import find_game, shipped_games
    from cardc.compiler.project.starter import starter_files

    game_folder = next(iter(shipped_games().values())) if game is None else find_game(game)
    if os.path.lexists(folder) and not folder.is_dir():
        raise _in_the_way(f"{folder} is already there, and is not a folder")
    files = starter_files(folder, game_folder)
    if taken := [name for name in files if os.path.lexists(folder / name)]:
        raise _in_the_way(f"{folder} already has {listing(taken)}, which I will not overwrite")
    _write(folder, files)
    click.echo(harmless(f"Made {folder}, with {listing(files)}."))
    for step, gives in (("build", "cards to print"), ("test", "their tests"), ("play", "a game")):
        common.say(f"  cardc {step:<5} {shlex.quote(str(folder))}    # {gives}")


def _in_the_way(message: str) -> InputError:
    return InputError(Diagnostic("already-exists", message, Place(""), hint="choose another name"))


def _write(folder: Path, files: dict[str, str]) -> None:
    """All of the files or none, so that a second try does not find half a set in its way."""
    folder.mkdir(parents=True, exist_ok=True)
    made: list[Path] = []
    try:
        for name, text in files.items():
            with (folder / name).open("x", encoding="utf-8") as file:
                made.append(folder / name)
                file.write(text)
    except BaseException:
        for path in made:
            path.unlink()
        raise
