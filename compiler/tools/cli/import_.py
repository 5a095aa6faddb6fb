"""`cardc import`: a spreadsheet or a wiki page as a `.cards` file."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardc.compiler.diagnostics import Diagnostic, InputError, has_errors, refusal
from cardc.compiler.diagnostics.hints import counted, listing
from cardc.compiler.diagnostics.report import harmless
from cardc.compiler.tools.cli import common

if TYPE_CHECKING:
    from cardc.compiler.model import Card, CardSet


@click.command("import")
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@click.option(
    "-o",
    "--output",
    metavar="OUT.cards",
    required=True,
    type=click.Path(readable=False, path_type=Path),
    help="The file to write.",
)
@common.game_option
@common.sheet_option
@click.option("--force", is_flag=True, help="Replace the output file if there is one.")
def command(
    file: Path, output: Path, game: str | None, sheets: tuple[str, ...], force: bool
) -> None:
    """Turn a spreadsheet or a wiki page into a .cards file.

    Text that does not compile becomes manual: it is printed, and never runs.
    """
    from cardc.compiler.files import write_atomically
    from cardc.compiler.sources import read_source

    _check_paths(file, output, force)
    (card_set,) = common.load(file, game or _game_for(file, output), True, sheets)
    found = [each for each in card_set.diagnostics if each.code != "made-manual"]
    # What the reader could not take in would be missing from the new file.
    if not card_set.cards or has_errors(read_source(file, card_set.game, sheets).diagnostics):
        common.print_diagnostics(found)
        common.say(f"Nothing was written. Correct {file}, then import it again.")
        raise click.exceptions.Exit(1)
    text, made_manual = _cards_text(card_set, output)
    output.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(output, text.encode())

    common.print_diagnostics(found)
    common.print_notes(card_set)
    lines = sum(len(card.lines) for card in card_set.cards)
    click.echo(harmless(f"Wrote {counted(len(card_set.cards), 'card')} to {output}."))
    if made_manual:
        click.echo(
            f"{made_manual:,} of {counted(lines, 'line')} of text did not compile, "
            "and became manual: printed, never run."
        )
    if has_errors(found):
        common.say(f"The errors above are in {output} too. Correct them there.")
    if (home := _set_above(output)) and home == _set_above(file):
        common.say(f"Move {file} out of the set, or each card will be in it twice.")
    common.exit_if_errors(found)


def _check_paths(file: Path, output: Path, force: bool) -> None:
    if output.suffix.lower() != ".cards":
        raise click.BadParameter("the name must end in .cards", param_hint="-o")
    if os.path.isdir(file) or file.suffix.lower() in (".cards", ".deck", ".toml"):  # noqa: PTH112
        raise click.BadParameter("name one spreadsheet or wiki page", param_hint="FILE")
    if os.path.lexists(output) and not force:
        hint = "choose another name, or add --force to replace it"
        raise refusal("file-exists", f"{output} already exists", hint)


def _set_above(path: Path) -> Path | None:
    from cardc.compiler.games.loading import has_game

    return next(filter(has_game, (path.parent.resolve() / path.name).parents), None)


def _game_for(file: Path, output: Path) -> str | None:
    """The game of the file's own set, or of the set that it is going to, or the one that fits."""
    from cardc.compiler.games import load_game, shipped_games
    from cardc.compiler.sources.likeliest_game import best_fitting

    if not os.path.isfile(file) or _set_above(file):  # noqa: PTH113
        return None
    if home := _set_above(output):
        return str(home)
    fitting = best_fitting(file, {name: load_game(name) for name in shipped_games()})
    if len(fitting) > 1:
        message = f"I can't tell which game {file.name} is for"
        hint = f"add --game NAME, where NAME is {listing(fitting, 'or')}, or a game's folder"
        hint += "\nfor a spreadsheet with a game of its own: cardc new DIR --from FILE"
        raise refusal("no-game", message, hint, file)
    common.say(f"Reading these as {fitting[0]} cards. For another game, add --game NAME.")
    return fitting[0]


def _cards_text(card_set: "CardSet", output: Path) -> tuple[str, int]:
    """The new file's text, and how many lines became manual."""
    from cardc.compiler.sources.cardfile import parse_cards
    from cardc.compiler.sources.collector import AS_WRITTEN
    from cardc.compiler.sources.writer import card_text

    parts = list(_game_line(card_set, output))
    parts += _keywords(card_set) if parts else []
    made_manual = 0
    for card in card_set.cards:
        lines = list(_abilities(card, card_set))
        made_manual += sum(a != b.value for a, b in zip(lines, card.record.abilities, strict=True))
        if card.as_typed and any(not line.startswith("manual:") for line in lines):
            lines.append(AS_WRITTEN)
        parts.append(card_text(card.record, lines, card_set.game))
        # A type such as `test`, or one with a colon in it, cannot stand in a header.
        if card.type not in card_set.game.types:
            again = parse_cards(parts[-1], output, card_set.game)
            if [record.name.value for record in again.cards] != [card.name]:
                kind = card.record.type
                message = f'"{kind.value}" is not a type of card, so nothing was written'
                hint = f"use {listing(card_set.game.types, 'or')}"
                raise InputError(Diagnostic("unknown-type", message, kind.place, hint=hint))
    return "\n".join(parts), made_manual


def _game_line(card_set: "CardSet", output: Path) -> Iterator[str]:
    """Nothing, if the new file lies in the game's own set."""
    from cardc.compiler.games import shipped_games

    folder = card_set.files[0].parent.resolve()
    if folder != _set_above(output):
        names = {path.resolve(): name for name, path in shipped_games().items()}
        relative = Path(os.path.relpath(folder, output.parent.resolve())).as_posix()
        yield f"game: {names.get(folder) or './' + relative}\n"


def _keywords(card_set: "CardSet") -> Iterator[str]:
    """A `game:` line brings only the keywords of `game.toml`, so the set's others are copied."""
    from cardc.compiler.sources.spans import quoted
    from cardc.grammar.tree import walk
    from cardc.grammar.tree.nodes import KeywordUse

    used: set[str] = set()
    unread = [line for card in card_set.cards for line in card.lines]
    while unread:
        new = {
            use.name for use in walk(*unread.pop().abilities) if isinstance(use, KeywordUse)
        } - used
        used |= new
        unread += [line for name in new for line in card_set.keywords[name].lines]
    for keyword in card_set.keywords.values():
        if keyword.name in used and not keyword.place.file.endswith(".toml"):
            name = f"{keyword.name} {(keyword.parameter or '').upper()}".strip()
            lines = "".join(f"  {line.source.value}\n" for line in keyword.lines)
            yield f"keyword {quoted(name)}\n{lines}"


def _abilities(card: "Card", card_set: "CardSet") -> Iterator[str]:
    from cardc.compiler.sources.rules_text import plain_rules
    from cardc.compiler.sources.spans import setting
    from cardc.grammar.tree.nodes import Manual

    runs = {
        line.source.value
        for line in card.lines
        if line.abilities and not isinstance(line.abilities[0], Manual)
    }
    for line in card.record.abilities:
        parts = plain_rules([line], card_set.game)
        is_fine = all(part.value in runs or setting(part, "manual") is not None for part in parts)
        yield line.value if is_fine else f"manual: {line.value}"
