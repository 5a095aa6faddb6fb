"""`cardc sim`: many games between bots, and a report on the set's balance."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from cardc.compiler.files import check_writable, write_atomically
from cardc.compiler.tools.cli import common
from cardc.compiler.tools.cli.play import (
    FILE,
    bot_option,
    load_playable,
    players_option,
)


@click.command("sim")
@common.path_argument
@click.option(
    "--games", type=click.IntRange(1), default=1000, metavar="N", help="How many. Default: 1000."
)
@click.option("--seed", type=int, default=0, metavar="S", help="Another seed plays other games.")
@bot_option
@click.option(
    "--deck", "decks", multiple=True, metavar="NAME", help="Only these decks. Give it for each."
)
@click.option("--format", metavar="NAME", help="One of the game's formats, or all for every deck.")
@players_option
@click.option(
    "--jobs", type=click.IntRange(1), metavar="J", help="Processes to use. Default: every core."
)
@click.option("--scheduler", metavar="ADDRESS", help="Play the games on this Dask cluster.")
@click.option("--against", type=FILE, metavar="OLD.json", help="Compare with an earlier --json.")
@click.option("--html", type=FILE, metavar="FILE", help="Also write a report with charts.")
@common.json_option(games=0, decisions=0, wins={}, draws=0, unfinished=0, cards=[])
@common.game_option
@common.manual_option
def command(
    path: Path,
    games: int,
    seed: int,
    bot: str | None,
    decks: tuple[str, ...],
    format: str | None,
    players: int | None,
    jobs: int | None,
    scheduler: str | None,
    against: Path | None,
    html: Path | None,
    as_json: bool,
    game: str | None,
    manual: bool,
) -> None:
    """Let bots play many games, and report on the balance."""
    from cardc.compiler.tools.playtest.sim import simulate
    from cardc.compiler.tools.playtest.sim.comparison import compare, read_report

    if jobs and scheduler:
        raise click.UsageError("--jobs is for this machine, so it does not go with --scheduler.")
    card_set = load_playable(path, game, manual)
    # Whatever can be refused is refused before the long wait.
    old = read_report(against) if against else None
    if html:
        html.parent.mkdir(parents=True, exist_ok=True)
        check_writable(html)
    with _progress_bar(games) as progress:
        report = simulate(
            card_set,
            games,
            progress=progress,
            bot=bot,
            seed=seed,
            decks=decks,
            format=format,
            players=players,
            jobs=jobs,
            scheduler=scheduler,
            set_arguments=[str(path), *(["--game", game] if game else []), *["--manual"] * manual],
        )
    if old:
        report["against"] = compare(old, report)
    if as_json:
        common.print_json(dict(report))
    else:
        from cardc.compiler.tools.playtest.sim.terminal import show
        from cardc.compiler.tools.playtest.table.styles import make_console

        show(report, make_console())
    if html:
        from cardc.compiler.tools.playtest.sim.page import render_page

        write_atomically(html, render_page(report, card_set).encode())
        common.say(f"Wrote {html}")


@contextmanager
def _progress_bar(games: int) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda played: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    from cardc.compiler.tools.playtest.table.styles import make_console

    columns = "Playing", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(
        *columns, console=make_console(stderr=True), transient=True, refresh_per_second=4
    ) as bar:
        task = bar.add_task("", total=games)
        yield lambda played: bar.update(task, completed=played)
