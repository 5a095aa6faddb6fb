"""Reads the files that designers keep into records that know their place.

Each reader is imported when it is first needed, so that a command starts quickly.
"""

from collections.abc import Container, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from cardc.compiler.diagnostics import InputError, refusal
from cardc.compiler.files.records import WORKBOOK_SUFFIXES, DeckFile, SourceFile, Text
from cardc.compiler.files.text import read_opening, read_text
from cardc.compiler.sources.spans import content_lines, setting, unquoted

if TYPE_CHECKING:
    from cardc.compiler.games.model import GameDefinition

#: In lower case. Compare with `path.suffix.lower()`.
TABLE_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)
SOURCE_SUFFIXES = (".cards", *TABLE_SUFFIXES, ".wiki")


def is_ignored(path: Path) -> bool:
    """Whether this file or folder is hidden, or is Office's mark on an open document."""
    return path.name.startswith((".", "~$")) or path.name == "__MACOSX"


def declared_game(path: Path) -> Text | None:
    """The name in a `.cards` file's opening `game:` line. `read_source` reports a bad file."""
    if path.suffix.lower() != ".cards":
        return None
    first = next(content_lines(read_opening(path), str(path)), None)
    name = setting(first, "game") if first else None
    if name is None or not name.value:
        return None
    return name._replace(value=unquoted(name.value) or name.value)


def read_source(path: Path, game: "GameDefinition", sheets: Sequence[str] = ()) -> SourceFile:
    """Never raises for bad input: the diagnostics are in the result.

    `sheets` names those of a workbook that are to be read.
    """
    try:
        match path.suffix.lower():
            case ".cards":
                from cardc.compiler.sources.cardfile import parse_cards

                return parse_cards(read_text(path), path, game)
            case suffix if suffix in TABLE_SUFFIXES:
                from cardc.compiler.sources.spreadsheets.table import read_table

                return read_table(path, game, sheets)
            case ".wiki" if not find_spec("mwparserfromhell"):
                hint = "install it: pip install mwparserfromhell"
                raise refusal("missing-library", "wiki pages need one more library", hint, path)
            case ".wiki":
                from cardc.compiler.sources.wiki import read_wiki

                return read_wiki(path, game)
            case _:
                hint = f"save it as one of these: {', '.join(SOURCE_SUFFIXES)}"
                raise refusal("unknown-format", f"I can't read cards from {path.name}", hint, path)
    except InputError as error:
        return SourceFile(path, diagnostics=list(error.diagnostics))


def read_deck(path: Path, names: Container[str] = ()) -> DeckFile:
    """Never raises for bad input. The folded card `names` settle lines such as `3 Cheeses`."""
    from cardc.compiler.sources.decks import parse_deck

    return parse_deck(path, names)
