"""Works out a game from a spreadsheet that has none.

The result is the text of a `game.toml`, and the sheet is then read by that like any other. So a
lone sheet and the set that `cardc new --from` makes of it have the same cards.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cardc.compiler.diagnostics import refusal
from cardc.compiler.diagnostics.report import harmless
from cardc.compiler.games.loading import blank_game
from cardc.compiler.sources.collector import Collector
from cardc.compiler.sources.spreadsheets.guessing.plan import Plan
from cardc.compiler.sources.spreadsheets.guessing.sheets import guess_sheets
from cardc.compiler.sources.spreadsheets.guessing.writing import assumptions, game_text
from cardc.compiler.sources.spreadsheets.table import open_sheets


class Guess(NamedTuple):
    game_text: str
    #: What was assumed, as lines to show.
    notes: list[str]


def guess_game(path: Path, wanted: Sequence[str] = ()) -> Guess:
    """`wanted` names the sheets to read. Raises `InputError` if there is nothing to read."""
    collector = Collector(path, replace(blank_game(""), prototype=True))
    plan = Plan(guess_sheets(open_sheets(path, collector, wanted), wanted))
    if not plan.read:
        hint = "put a header row first, then one card in each row"
        raise refusal("no-cards", f"there are no cards in {path.name}", hint, path)
    title = " ".join(harmless(path.stem).split()) or "Cards"
    return Guess(game_text(plan, title), list(assumptions(plan)))
