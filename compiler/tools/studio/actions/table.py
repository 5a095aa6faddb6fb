"""Requests about the game at the table. Each is answered with all that the page draws of it."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath
from threading import Lock

from cardc.compiler.diagnostics import InputError, refusal
from cardc.compiler.emit.python import build_pool
from cardc.compiler.model import CardSet
from cardc.compiler.tools.playtest.bots import default_bot
from cardc.compiler.tools.playtest.table.by_hand import read_adjustment
from cardc.compiler.tools.playtest.table.saving import HUMAN
from cardc.compiler.tools.playtest.table.starting import new_game
from cardc.compiler.tools.playtest.testing.moment import as_test
from cardc.compiler.tools.studio.editing import Editor
from cardc.compiler.tools.studio.messages import Action, Fields
from cardc.compiler.tools.studio.problems import Json
from cardc.compiler.tools.studio.snapshot import Snapshot
from cardc.compiler.tools.studio.table import keeping
from cardc.compiler.tools.studio.table.scene import Scene
from cardc.compiler.tools.studio.table.sitting import Sitting
from cardc.compiler.tools.studio.workspace import Workspace


class TableActions:
    def __init__(self, workspace: Workspace, editor: Editor) -> None:
        self._workspace, self._editor, self._lock = workspace, editor, Lock()
        self._sitting: Sitting | None = None
        #: The reading of the set that was last looked at, and why the game could not follow it.
        self._seen, self._notice = workspace.snapshot, ""
        self._is_outdated = False
        self._file: str | None = None
        #: Counts the positions, so that a click that was meant for an earlier one does nothing.
        self._step = 0

    def by_name(self) -> dict[str, Action]:
        during: dict[str, Callable[[Sitting, Fields], Json | None]] = {
            "table-pick": lambda sitting, fields: {"said": sitting.pick(fields.get("item", int))},
            "table-advance": lambda sitting, _: sitting.let_bots_play(),
            "table-look": lambda sitting, _: sitting.look(),
            "table-undo": lambda sitting, _: sitting.undo(),
            "table-adjust": self._adjust,
            "table-replay": self._replay,
            "table-save": self._save,
            "table-test": self._test,
        }
        any_time = {"table": self._follow, "table-start": self._start, "table-resume": self._resume}
        actions = any_time | {name: partial(self._during, act) for name, act in during.items()}
        return {name: partial(self._answer, act) for name, act in actions.items()} | {
            "saved-games": lambda _: {"files": keeping.saved_games(self._workspace)}
        }

    def _answer(self, act: Action, fields: Fields) -> Json:
        with self._lock:
            answer, sitting = act(fields), self._sitting
            if sitting is None:
                return {"table": None}
            notice = self._notice
            if sitting.host.is_behind:
                notice = notice or "The changed cards take effect when this move is over."
            scene = Scene(sitting, self._workspace.portraits.of(sitting.card_set)).json()
            scene |= {"step": self._step, "notice": notice, "isOutdated": self._is_outdated}
            return answer | {
                "table": scene | {"file": self._file and PurePosixPath(self._file).stem}
            }

    def _during(self, act: Callable[[Sitting, Fields], Json | None], fields: Fields) -> Json:
        if self._sitting is None or fields.get("step", int) != self._step:
            return {}
        answer = act(self._sitting, fields) or {}
        self._step += 1
        return answer

    def _start(self, fields: Fields) -> Json:
        snapshot, players = self._workspace.refresh(), fields.several("players", str)
        card_set = self._playable(snapshot)
        pool, decks = build_pool(card_set), fields.several("decks", str)
        format, seed = fields.optional("format", str), fields.optional("seed", int)
        game = new_game(pool, decks, format, len(players), 1, 1, None, seed)
        kinds = tuple(HUMAN if each == HUMAN else default_bot(pool) for each in players)
        return self._sit(Sitting(card_set, pool, game._replace(players=kinds)), snapshot, None)

    def _resume(self, fields: Fields) -> Json:
        workspace, file = self._workspace, fields.optional("file", str)
        snapshot = workspace.refresh()
        card_set = self._playable(snapshot)
        pool = build_pool(card_set)
        if file:
            game = keeping.resume(workspace, file, card_set, pool)
        else:
            game = keeping.resume_text(workspace, fields.get("text", str), card_set, pool)
        try:
            return self._sit(Sitting(card_set, pool, game), snapshot, file)
        except ValueError as error:
            message = "this saved game does not fit the set"
            raise refusal("not-a-saved-game", message, str(error)) from None

    def _sit(self, sitting: Sitting, snapshot: Snapshot, file: str | None) -> Json:
        self._sitting, self._seen, self._notice, self._is_outdated = sitting, snapshot, "", False
        # The file of a game that has stopped holds more than the table does.
        self._file = None if sitting.host.stopped else file
        self._step += 1
        return {"said": sitting.host.stopped}

    def _follow(self, _: Fields) -> Json:
        """Brings the game up to date with the set's files, as far as that can be done."""
        snapshot, sitting = self._workspace.refresh(), self._sitting
        if sitting is None or snapshot is self._seen:
            return {}
        self._seen, self._notice, self._is_outdated = snapshot, "", False
        self._step += 1
        try:
            card_set = self._playable(snapshot)
            if sitting.has_rules_of(card_set, pool := build_pool(card_set)):
                sitting.revise(card_set, pool)
            elif (again := sitting.replayed(card_set)).host.stopped:
                self._is_outdated = True
                self._notice = "This game keeps the old rules: not all of its moves fit the new."
            else:
                self._sit(again, snapshot, self._file)
                return {"said": "The game has been played again under the new rules, up to here."}
        except InputError as error:
            self._notice = f"This game goes on as it was: {error.diagnostics[0].message}."
        return {}

    def _replay(self, sitting: Sitting, _: Fields) -> Json:
        snapshot = self._workspace.refresh()
        return self._sit(sitting.replayed(self._playable(snapshot)), snapshot, None)

    def _playable(self, snapshot: Snapshot) -> CardSet:
        """Text that does not compile is manual. A deck that is not legal stops no other."""
        card_set = snapshot.card_set
        if any(card.status == "error" for card in card_set.cards):
            card_set = self._workspace.read(manual=True)
        errors = [each for each in card_set.diagnostics if each.severity == "error"]
        if errors := [each for each in errors if not each.place.file.lower().endswith(".deck")]:
            raise InputError(*errors)
        if card_set.rulebook.broken:
            message = "the rulebook of the game that this set extends has errors"
            raise refusal("broken-rulebook", message, "open that game's folder to see them")
        return card_set

    def _adjust(self, sitting: Sitting, fields: Fields) -> None:
        try:
            changes = [read_adjustment(each) for each in fields.several("changes", dict)]
        except ValueError as error:
            raise refusal("bad-request", str(error)) from None
        sitting.adjust(changes)

    def _save(self, sitting: Sitting, fields: Fields) -> Json:
        self._file = keeping.save(self._workspace, sitting, fields.get("name", str), self._file)
        return {"said": f"Saved as {self._file}, which cardc play --resume can open too."}

    def _test(self, sitting: Sitting, _: Fields) -> Json:
        if not sitting.can_adjust or sitting.viewer is None:
            raise refusal("bad-request", "a test can begin only between your moves")
        view, file = sitting.host.match.view(sitting.viewer), self._workspace.file_for("tests")
        taken = {test.name.value for test in self._workspace.refresh().card_set.tests}
        names = (f"moment {number}, in turn {view.turn}" for number in range(1, len(taken) + 2))
        name = next(each for each in names if each not in taken)
        block = as_test(view, sitting.card_set, sitting.seating.format, name)
        return {"file": file, "line": self._editor.append(file, block)}
