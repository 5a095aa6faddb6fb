"""`cardc play`: a game in the terminal, against bots or people."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from cardc.compiler.diagnostics import InputError, refusal
from cardc.compiler.diagnostics.hints import counted
from cardc.compiler.files import check_writable
from cardc.compiler.tools.cli import common

if TYPE_CHECKING:
    from cardc.compiler.model import CardSet

FILE = click.Path(dir_okay=False, readable=False, path_type=Path)
bot_option = click.option(
    "--bot",
    type=click.Choice(["planner", "greedy", "random"]),
    help="Default: planner in a game with a rulebook, and otherwise greedy.",
)
players_option = click.option(
    "--players", type=click.IntRange(1), metavar="N", help="Default: the fewest that can play."
)

#: What a saved game has settled already.
_DEALING = ("decks", "format", "players", "humans", "seat", "bot", "seed")


def load_playable(path: Path, game: str | None, manual: bool) -> "CardSet":
    """One set without errors. Its warnings are left to `cardc check`."""
    card_set = common.load_one(path, game, manual)
    if errors := [found for found in card_set.diagnostics if found.severity == "error"]:
        raise InputError(*errors)
    return card_set


@click.command("play")
@common.path_argument
@click.option(
    "--deck", "decks", multiple=True, metavar="NAME", help="A deck. Give one for each player."
)
@click.option("--format", metavar="NAME", help="One of the game's formats.")
@players_option
@click.option(
    "--humans",
    type=click.IntRange(0),
    default=1,
    metavar="N",
    help="How many players are people: 2 to share the keyboard, 0 to watch. Default: 1.",
)
@click.option(
    "--seat", type=click.IntRange(1), default=1, metavar="N", help="Which player you are."
)
@bot_option
@click.option("--seed", type=int, metavar="S", help="The same seed deals the same cards.")
@click.option("--save", type=FILE, metavar="FILE", help="Keep the game saved here as it goes.")
@click.option("--resume", type=FILE, metavar="FILE", help="Go on with a saved game.")
@click.option("--replay", type=FILE, metavar="FILE", help="Show a saved game from its start.")
@common.game_option
@common.manual_option
def command(
    path: Path,
    decks: tuple[str, ...],
    format: str | None,
    players: int | None,
    humans: int,
    seat: int,
    bot: str | None,
    seed: int | None,
    save: Path | None,
    resume: Path | None,
    replay: Path | None,
    game: str | None,
    manual: bool,
) -> None:
    """Play a game in the terminal, against bots or people."""
    from cardc.compiler.emit.python import build_pool
    from cardc.compiler.tools.playtest.table.saving import check_replaceable, read_game, read_log
    from cardc.compiler.tools.playtest.table.starting import new_game, opening_line
    from cardc.compiler.tools.playtest.table.styles import make_console, plain
    from cardc.compiler.tools.playtest.table.terminal import Terminal, show_record

    with suppress(ImportError):
        import readline  # noqa: F401  Importing it gives the prompt its arrow keys.

    _refuse_conflicts()
    card_set = load_playable(path, game, manual)
    pool = build_pool(card_set)
    if save:
        check_replaceable(save)
        check_writable(save)
    console = make_console()
    if file := resume or replay:
        try:
            start = read_game(file, card_set, pool)
        except InputError as error:
            if replay and error.diagnostics[0].code == "other-cards":
                show_record(read_log(replay), console)
            raise
    else:
        start = new_game(pool, decks, format, players, humans, seat, bot, seed)
    try:
        terminal = Terminal(card_set, pool, start, console)
    except ValueError:
        if not file:
            raise
        message = f"this saved game's {counted(len(start.answers), 'answer')} do not fit the set"
        hint = "the file has been edited"
        raise refusal("not-a-saved-game", message, hint, str(file)) from None
    console.print(plain(opening_line(card_set.title, start), "bold"))
    if note := common.manual_note(card_set):
        console.print(plain(note, "yellow"))
    terminal.source = file
    if replay:
        terminal.replay()
    else:
        terminal.file, terminal.saves_itself = save or resume, bool(save)
        terminal.play()


def _refuse_conflicts() -> None:
    ctx = click.get_current_context()
    given = {
        parameter.name: parameter.opts[0]
        for parameter in ctx.command.params
        if ctx.get_parameter_source(parameter.name or "") is ParameterSource.COMMANDLINE
    }
    for flag, others in {"resume": _DEALING, "replay": (*_DEALING, "resume", "save")}.items():
        for other in others:
            if flag in given and other in given:
                raise click.UsageError(f"{given[other]} does not go with {given[flag]}.")
