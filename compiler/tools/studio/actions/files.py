"""Requests about the set, and about whole files: decks, game.toml and the rest."""

import os
from difflib import SequenceMatcher
from hashlib import sha256

from cardc.compiler.diagnostics import refusal
from cardc.compiler.emit.sheets.output.images import file_stems
from cardc.compiler.tools.studio.drafts.completion import complete
from cardc.compiler.tools.studio.drafts.decks import with_copies
from cardc.compiler.tools.studio.drafts.file_previews import preview_file
from cardc.compiler.tools.studio.editing import Editor, fit_to_save
from cardc.compiler.tools.studio.messages import Action, Fields
from cardc.compiler.tools.studio.problems import Json
from cardc.compiler.tools.studio.workspace import Workspace

_MEASURED_AT_A_TIME = 40
_FIRST_RULES = """\
# This game's own set-up, phases, moves and ending, in the words that its cards use. For example:
#
# setup
#   each player draws 2 cards
"""


class FileActions:
    def __init__(self, workspace: Workspace, editor: Editor) -> None:
        self._workspace, self._editor = workspace, editor

    def by_name(self) -> dict[str, Action]:
        return {
            "set": self._set,
            "measure": self._measure,
            "open-file": self._open,
            "preview-file": self._preview,
            "complete": self._complete,
            "compare": _compare,
            "save-file": self._save,
            "add-definition": self._add_definition,
            "add-rulebook": self._add_rulebook,
            "add-deck": self._add_deck,
            "change-deck": self._change_deck,
        }

    def _set(self, _: Fields) -> Json:
        workspace = self._workspace
        return workspace.glance().listing() | {
            # The browser keeps unsaved text under this, apart from that of other sets.
            "id": sha256(os.fsencode(workspace.folder.resolve())).hexdigest()[:16],
            "files": list(workspace.editable()),
            "fileForNewCards": workspace.file_for_new_cards(),
        }

    def _measure(self, _: Fields) -> Json:
        return {"unmeasured": self._workspace.snapshot.measure(_MEASURED_AT_A_TIME)}

    def _open(self, fields: Fields) -> Json:
        return {"text": self._editor.read_file(fields.get("file", str))}

    def _preview(self, fields: Fields) -> Json:
        file, text = fields.get("file", str), fit_to_save(fields.get("text", str))
        return preview_file(self._workspace.supposing(file, text), file)

    def _complete(self, fields: Fields) -> Json:
        file, before = fields.get("file", str).lower(), fields.get("before", str)
        if file.endswith(".toml"):
            return {"offers": []}
        after = fields.optional("after", str) or ""
        offers = complete(before, after, self._workspace.snapshot, file.endswith(".deck"))
        return {"offers": [offer._asdict() for offer in offers]}

    def _save(self, fields: Fields) -> Json:
        file, base, text = (fields.get(name, str) for name in ("file", "base", "text"))
        return {"text": self._editor.save_file(file, base, text)}

    def _add_definition(self, fields: Fields) -> Json:
        file = self._workspace.file_for("keywords")
        self._editor.append(file, fields.get("text", str))
        return {"file": file}

    def _add_rulebook(self, _: Fields) -> Json:
        file = self._workspace.file_for("rules")
        if file not in self._workspace.editable():
            self._editor.append(file, _FIRST_RULES)
        return {"file": file}

    def _add_deck(self, fields: Fields) -> Json:
        name, format = fields.get("name", str).strip(), fields.get("format", str)
        if not name:
            raise refusal("missing-name", "a deck needs a name")
        if format not in self._workspace.snapshot.card_set.game.formats:
            raise refusal("unknown-format", f'this game has no format called "{format}"')
        file = self._workspace.file_for_new_deck(file_stems([name])[0])
        self._editor.save_file(file, "", f"format: {format}\n")
        return {"file": file}

    def _change_deck(self, fields: Fields) -> Json:
        file, text, name = (fields.get(each, str) for each in ("file", "text", "name"))
        path, card_set = self._workspace.writable(file, True), self._workspace.snapshot.card_set
        return {"text": with_copies(fit_to_save(text), path, name, fields.get("by", int), card_set)}


def _compare(fields: Fields) -> Json:
    """Two texts as runs of lines that are alike in both, or are not."""
    mine, theirs = (fields.get(name, str).split("\n") for name in ("mine", "theirs"))
    return {
        "runs": [
            {"alike": kind == "equal", "mine": mine[a:b], "theirs": theirs[c:d]}
            for kind, a, b, c, d in SequenceMatcher(None, mine, theirs).get_opcodes()
        ]
    }
