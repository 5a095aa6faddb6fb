"""What the commands share: their options, and how they report.

A command that cannot go on raises InputError. The group prints it and ends with status 1.
"""

import codecs
import io
import os
import sys
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from cardc.compiler.diagnostics import Diagnostic, has_errors, refusal
from cardc.compiler.diagnostics.hints import counted, listing
from cardc.compiler.diagnostics.report import diagnostic_json, harmless, render

if TYPE_CHECKING:
    from cardc.compiler.model import CardSet

_Command = TypeVar("_Command", bound=Callable[..., Any])

#: More than this would scroll the first ones, which matter most, out of any terminal.
_MOST_SHOWN = 200
_EMPTY_JSON = "cardc.empty_json"
_ASCII = dict(zip("┌─│‘’“”–—…·×", "+-|''\"\"--~.x", strict=True))

#: A missing path is an error in the input, not in the usage, so click does not check it.
path_argument = click.argument("path", type=click.Path(readable=False, path_type=Path))
game_option = click.option(
    "--game", metavar="NAME", help="The game, for cards that do not name one: a name or a folder."
)
sheet_option = click.option(
    "--sheet",
    "sheets",
    metavar="NAME",
    multiple=True,
    help="Read only this sheet of a workbook. Give it once for each.",
)
manual_option = click.option(
    "--manual", is_flag=True, help="Treat text that does not compile as manual: printed, never run."
)


def json_option(**empty: object) -> Callable[[_Command], _Command]:
    """`--json`, as `as_json`. If the command is stopped, it prints `empty` and the diagnostics."""

    def remember(ctx: click.Context, _: click.Parameter, wanted: bool) -> bool:
        if wanted:
            ctx.meta[_EMPTY_JSON] = empty
        return wanted

    explanation = "Print the result as one JSON object."
    return click.option("--json", "as_json", is_flag=True, callback=remember, help=explanation)


def load(
    path: Path,
    game: str | None = None,
    manual: bool = False,
    sheets: Sequence[str] = (),
    earlier: "Sequence[CardSet]" = (),
    worded: bool = False,
) -> "list[CardSet]":
    """The sets at a path. Their diagnostics are the caller's to print."""
    from cardc.compiler.project.sets import load_sets

    return load_sets(path, game, manual, sheets=sheets, earlier=earlier, worded=worded)


def load_one(
    path: Path,
    game: str | None = None,
    manual: bool = False,
    sheets: Sequence[str] = (),
    earlier: "Sequence[CardSet]" = (),
) -> "CardSet":
    """The set at a path, for a command that works on one. A set hides the sets inside it."""
    first, *others = load(path, game, manual, sheets, earlier)
    if others and not (path / "game.toml").is_file():
        places = [
            str(each.folder if each.folder / "game.toml" in each.files else each.name)
            for each in (first, *others)
        ]
        message = f"{path} holds {len(places)} sets, and this command works on one"
        hint = f"name one of them: {listing(places, 'or')}"
        raise refusal("several-sets", message, hint)
    return first


def diagnostics_of(sets: "Iterable[CardSet]") -> list[Diagnostic]:
    """Without repeats: several sets can share a broken game."""
    return list(dict.fromkeys(found for card_set in sets for found in card_set.diagnostics))


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    """To standard error. If there are too many, errors go before warnings."""
    every = list(diagnostics)
    if len(every) > _MOST_SHOWN:
        every.sort(key=lambda diagnostic: diagnostic.severity != "error")
    color = not os.environ.get("NO_COLOR")
    for diagnostic in every[:_MOST_SHOWN]:
        click.echo(render(diagnostic, color) + "\n", err=True)
    if len(every) > _MOST_SHOWN:
        say(f"{len(every) - _MOST_SHOWN:,} more are not shown. cardc check --json lists them all.")


def tally(diagnostics: Sequence[Diagnostic]) -> str:
    """`2 errors and 1 warning`, or `no errors`."""
    errors = sum(diagnostic.severity == "error" for diagnostic in diagnostics)
    warnings = len(diagnostics) - errors
    said = counted(errors, "error") if errors else "no errors"
    return f"{said} and {counted(warnings, 'warning')}" if warnings else said


def manual_note(card_set: "CardSet") -> str | None:
    """A sentence that names the cards whose text never runs, if there are any."""
    names = [card.name for card in card_set.cards if card.status == "manual"]
    if not names:
        return None
    count = counted(len(names), "card has", "cards have")
    if card_set.game.prototype:
        return f"{count} manual text or values, which are printed as typed but never run."
    return harmless(
        f"{count} manual text, which is printed but never runs: {listing(names, most=50)}"
    )


def print_notes(card_set: "CardSet") -> None:
    for note in card_set.notes:
        say(note)


def say(message: str) -> None:
    """A line of progress or advice, to standard error."""
    click.echo(harmless(message), err=True)


def print_json(result: dict[str, Any]) -> None:
    import json

    # Plain ASCII, so that it survives any terminal and any pipe.
    click.echo(json.dumps(result))


def exit_if_errors(diagnostics: Iterable[Diagnostic]) -> None:
    if has_errors(diagnostics):
        raise click.exceptions.Exit(1)


def report_failure(ctx: click.Context, diagnostics: Sequence[Diagnostic]) -> None:
    """Reports what stopped a command, as JSON if that was asked for."""
    if _EMPTY_JSON in ctx.meta:
        found = [diagnostic_json(diagnostic) for diagnostic in diagnostics]
        print_json({**ctx.meta[_EMPTY_JSON], "diagnostics": found})
    else:
        print_diagnostics(diagnostics)


def forgive_streams() -> None:
    """A closed one is empty, and a terminal that lacks a character shows a plain one as wide."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    codecs.register_error("cardc-plain", _plainer)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="cardc-plain")


def _plainer(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character = error.object[error.start]
    plain = _ASCII.get(character) or unicodedata.normalize("NFKD", character)[0]
    wide = unicodedata.east_asian_width(character) in ("W", "F")
    return plain if plain.isascii() else "??" if wide else "?", error.start + 1
