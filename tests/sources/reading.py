"""Short ways to read a source and to state what came out of it."""

from functools import cache
from pathlib import Path

from cardc.compiler.files.records import DeckFile, SourceFile, Text
from cardc.compiler.games import load_game
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.sources import read_source

DATA = Path(__file__).parents[1] / "data"
TYPED_GAMES = ("cheese", "fight", "gone")


@cache
def game(name: str = "cheese") -> GameDefinition:
    return load_game(name)


def read(path: Path, content: str | bytes, name: str = "cheese") -> SourceFile:
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_source(path, game(name))


def cards(source: SourceFile) -> list[tuple[str, str, dict[str, int], list[str]]]:
    return [
        (card.name.value, card.type.value.lower(), card.stats, [a.value for a in card.abilities])
        for card in source.cards
    ]


def problems(source: SourceFile | DeckFile) -> list[tuple[str, int, int]]:
    return [(found.code, found.place.line, found.place.column) for found in source.diagnostics]


def marked(text: Text, words: str) -> tuple[int, str]:
    """The line and the typed characters that a message about `words` would mark."""
    start = text.value.index(words)
    place = text.locate(start, start + len(words))
    return place.line, place.excerpt[place.start : place.start + place.length]
