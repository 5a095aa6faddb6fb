"""The files of a set that is made of a lone spreadsheet."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path, PureWindowsPath

from cardc.compiler.diagnostics import refusal
from cardc.compiler.files.text import read_bytes
from cardc.compiler.games.loading import GAME_FILE, parse_game
from cardc.compiler.games.looks import is_picture
from cardc.compiler.sources import TABLE_SUFFIXES, read_source
from cardc.compiler.sources.spreadsheets.guessing import guess_game


def sheet_files(
    source: Path, folder: Path, sheets: Sequence[str]
) -> tuple[dict[str, bytes], list[str]]:
    """Each file by its name in the new folder, and what was assumed. Raises `InputError`."""
    data = read_bytes(source)
    if source.suffix.lower() not in TABLE_SUFFIXES:
        hint = f"name a file that ends in {', '.join(TABLE_SUFFIXES)}"
        raise refusal("unknown-format", f"{source.name} is not a spreadsheet", hint, source)
    guess = guess_game(source, sheets)
    files = {GAME_FILE: guess.game_text.encode()}
    if folder.resolve() != source.parent.resolve():
        files[source.name] = data
        files |= {
            name: (source.parent / name).read_bytes() for name in _assets(source, guess.game_text)
        }
    return files, [f"{GAME_FILE} says what I took each column to be:", *guess.notes]


def _assets(source: Path, game_text: str) -> Iterator[str]:
    """The pictures and fonts beside the sheet that its cards are printed with."""
    home = source.parent
    cards = read_source(source, parse_game(game_text, home)).cards
    named = [card.fields["art"].value for card in cards if "art" in card.fields]
    named += [card.extras.get("back", "") for card in cards]
    paths = [home.joinpath(*PureWindowsPath(name).parts) for name in named if is_picture(name)]
    paths += [*home.glob("icons/*"), *home.glob("fonts/**/*")]
    for path in dict.fromkeys(paths):
        is_inside = path.is_relative_to(home) and ".." not in path.relative_to(home).parts
        if is_inside and os.path.isfile(path) and path.resolve().is_relative_to(home.resolve()):  # noqa: PTH113
            yield path.relative_to(home).as_posix()
