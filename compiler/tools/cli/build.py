"""`cardc build`: Python, proof sheets and a list of cards for each set."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardc.compiler.cores import every_core
from cardc.compiler.diagnostics import Diagnostic, InputError, has_errors
from cardc.compiler.diagnostics.hints import counted, system_error
from cardc.compiler.diagnostics.report import harmless
from cardc.compiler.tools.cli import common

if TYPE_CHECKING:
    from cardc.compiler.model import CardSet
    from cardc.compiler.project.build import Built

#: Fewer cards than this are done before a bar could be read.
_LONG_RUN = 40

output_option = click.option(
    "-o",
    "--output",
    metavar="DIR",
    type=click.Path(readable=False, path_type=Path),
    default=Path("build"),
    show_default=True,
    help="Where to put each set's folder.",
)
strict_option = click.option("--strict", is_flag=True, help="Fail on warnings too.")


@click.command("build")
@common.path_argument
@output_option
@common.game_option
@common.sheet_option
@common.manual_option
@strict_option
@click.option("--watch", is_flag=True, help="Build again whenever a file changes.")
def command(
    path: Path,
    output: Path,
    game: str | None,
    sheets: tuple[str, ...],
    manual: bool,
    strict: bool,
    watch: bool,
) -> None:
    """Make each set's proof sheets, Python and list of cards."""
    if watch:
        _watch(path, output, game, sheets, manual, strict)
        return
    with every_core("cardc.compiler.project.build", "pypdf"):
        if not _build(common.load(path, game, manual, sheets, worded=True), output, strict, {}):
            raise click.exceptions.Exit(1)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Shown for a long run on a terminal, and gone afterwards."""
    with ExitStack() as stack:
        bar = None

        def advance(done: int, total: int) -> None:
            nonlocal bar
            if bar is None and total >= _LONG_RUN and sys.stderr.isatty():
                from rich.console import Console
                from rich.markup import escape
                from rich.progress import Progress

                bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
                bar.add_task(escape(harmless(label)), total=total)
            if bar is not None:
                bar.update(bar.task_ids[0], completed=done)

        yield advance


def report(
    card_set: "CardSet", diagnostics: list[Diagnostic], told: set[Diagnostic], done: str | None
) -> None:
    """Prints what has not been `told` yet, then what was `done`, or else why nothing was."""
    common.print_diagnostics(found for found in diagnostics if found not in told)
    told.update(diagnostics)
    common.print_notes(card_set)
    if card_set.game.prototype and (note := common.manual_note(card_set)):
        common.say(note)
    if done:
        click.echo(harmless(f"{card_set.name}: {done}"))
    else:
        because = "" if has_errors(diagnostics) else ", and --strict is on"
        common.say(f"{card_set.name}: {common.tally(diagnostics)}{because}, so nothing was written")


def _build(sets: "list[CardSet]", output: Path, strict: bool, built: "dict[str, Built]") -> bool:
    """`built` has each set's last build, to draw on and to replace."""
    from cardc.compiler.project.build import OUTPUTS, build_set, refuse_shared_names

    refuse_shared_names(sets)
    told: set[Diagnostic] = set()
    all_written = True
    for card_set in sets:
        folder = output / card_set.name
        with progress_bar(card_set.name) as progress:
            earlier = built.get(card_set.name)
            built[card_set.name] = build_set(card_set, folder, strict, progress, earlier)
        written, diagnostics, _ = built[card_set.name]
        done = f"{counted(len(card_set.cards), 'card')} in {folder} ({', '.join(OUTPUTS)})"
        report(card_set, diagnostics, told, done if written else None)
        all_written &= written
    return all_written


def _watch(
    path: Path, output: Path, game: str | None, sheets: tuple[str, ...], manual: bool, strict: bool
) -> None:
    import watchfiles

    # A file may be a part of a set above it, and a set may extend a game beside it.
    folders = {path.resolve()} if path.is_dir() else set()
    with every_core():
        sets = common.load(path, game, manual, sheets, worded=True)
    for card_set in sets:
        folders |= {card_set.folder.resolve(), *(file.parent.resolve() for file in card_set.files)}
    changes = watchfiles.watch(
        *sorted(folders),
        watch_filter=lambda _, changed: _is_input(Path(changed), folders, output.resolve()),
        # The first timeout starts the first build, so that no change during it is missed.
        yield_on_timeout=True,
        rust_timeout=200,
        ignore_permission_denied=True,
    )
    built: dict[str, Built] = {}
    for turn, changed in enumerate(changes):
        if turn and not changed:
            continue
        if any(_may_change_look(Path(change[1])) for change in changed):
            built.clear()
        try:
            with every_core():
                sets = common.load(path, game, manual, sheets, sets)
                _build(sets, output, strict, built)
        except InputError as error:
            common.print_diagnostics(error.diagnostics)
        except OSError as error:
            common.print_diagnostics([system_error(error)])
        common.say("Watching for changes. Press Ctrl-C to stop.")
        gc.collect()  # Now, while nobody waits.


def _may_change_look(path: Path) -> bool:
    """Neither a file of cards does, nor the draft that an editor saves one through."""
    from cardc.compiler.sources import SOURCE_SUFFIXES

    is_kept = (
        path.is_file() or path.name == "game.toml" or {"fonts", "icons"} & set(path.parts[-3:])
    )
    return bool(is_kept) and path.suffix.lower() not in SOURCE_SUFFIXES


def _is_input(path: Path, watched: set[Path], output: Path) -> bool:
    from cardc.compiler.project.build import OUTPUTS

    if path.name in OUTPUTS or output.is_relative_to(path) or path.name.endswith("~"):
        return False
    if path.parent == output and path.is_dir():
        return False
    inner = (path.relative_to(folder).parts for folder in watched if path.is_relative_to(folder))
    return any(not any(part.startswith((".", "~$")) for part in parts) for parts in inner)
