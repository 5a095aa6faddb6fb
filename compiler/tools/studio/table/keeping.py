"""The set's saved games, which are the files that `cardc play` reads and writes."""

from pathlib import Path
from tempfile import TemporaryDirectory

from cardc.compiler.diagnostics import refusal
from cardc.compiler.emit.sheets.output.images import file_stems
from cardc.compiler.model import CardSet
from cardc.compiler.tools.playtest.table.saving import SavedGame, read_game, write_game
from cardc.compiler.tools.studio.problems import file_key
from cardc.compiler.tools.studio.table.sitting import Sitting
from cardc.compiler.tools.studio.workspace import Workspace
from cardc.runtime.pool import CardPool

SAVED_GAMES = "saved-games"


def saved_games(workspace: Workspace) -> list[str]:
    """The newest first."""
    home = workspace.folder / SAVED_GAMES
    paths = [] if home.is_symlink() else [p for p in home.glob("*.json") if not p.is_symlink()]
    paths.sort(key=lambda path: -path.stat().st_mtime)
    return [file_key(path, workspace.folder) for path in paths]


def save(workspace: Workspace, sitting: Sitting, name: str, own_file: str | None) -> str:
    """Replaces no file but this game's own."""
    file = f"{SAVED_GAMES}/{file_stems([name.removesuffix('.json')])[0]}.json"
    path = workspace.inside(file)
    if path.is_symlink() or (path.exists() and file != own_file):
        raise refusal("duplicate-name", f"there is already a {file}", "choose another name")
    path.parent.mkdir(exist_ok=True)
    write_game(path, sitting.host.saved, sitting.card_set, sitting.pool)
    return file


def resume(workspace: Workspace, file: str, card_set: CardSet, pool: CardPool) -> SavedGame:
    if file not in saved_games(workspace):
        raise refusal("outside-set", f'"{file}" is not one of this set\'s saved games')
    return read_game(workspace.inside(file), card_set, pool)


def resume_text(workspace: Workspace, text: str, card_set: CardSet, pool: CardPool) -> SavedGame:
    with TemporaryDirectory(prefix=".cardc-", dir=workspace.folder) as scratch:
        path = Path(scratch, "game.json")
        path.write_text(text, "utf-8", "replace")
        return read_game(path, card_set, pool)
