"""Which game a file that names none was written for."""

from collections.abc import Mapping
from pathlib import Path

from cardc.compiler.diagnostics import InputError, has_errors
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import SourceFile
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.sources import read_source
from cardc.compiler.sources.collector import type_names


def best_fitting(path: Path, games: Mapping[str, GameDefinition]) -> list[str]:
    """The games that fit best, or all if none does. Raises `InputError` if none finds a card."""
    scores = {}
    unread: list[SourceFile] = []
    for name, game in games.items():
        source = read_source(path, game)
        scores[name] = _score(source, game)
        if not source.cards and has_errors(source.diagnostics):
            unread.append(source)
    if len(unread) == len(games):
        raise InputError(*unread[0].diagnostics)
    best = max(scores.values())
    return [name for name, score in scores.items() if score == best or not best[0]]


def _score(source: SourceFile, game: GameDefinition) -> tuple[int, int]:
    """How many cards have a known type and its stats, then how many stats are accounted for."""
    types = type_names(game)
    fitting = sum(
        kind is not None and all(stat in card.fields for stat in game.types[kind].stats)
        for card in source.cards
        for kind in [types.get(fold(card.type.value))]
    )
    if source.path.suffix.lower() == ".wiki":
        # A corner value can be anything, so it is no evidence of a stat.
        return fitting, -len(game.stats)
    return fitting, sum(len(card.stats) for card in source.cards)
