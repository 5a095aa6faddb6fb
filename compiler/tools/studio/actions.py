"""What the page can ask for and get at once. Each answer is worked out in a thread."""

import os
from collections.abc import Callable
from hashlib import sha256

from cardc.compiler.sources.writer import card_text
from cardc.compiler.tools.studio.completion import complete
from cardc.compiler.tools.studio.editing import Deletion, Editor
from cardc.compiler.tools.studio.messages import Fields
from cardc.compiler.tools.studio.passages import Passage
from cardc.compiler.tools.studio.previews import Draft
from cardc.compiler.tools.studio.problems import Json
from cardc.compiler.tools.studio.snapshot import Snapshot
from cardc.compiler.tools.studio.workspace import Workspace

_USUAL_DPI, _LEAST_DPI, _MOST_DPI = 150, 40, 300


class Actions:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._editor = Editor(workspace)

    def by_name(self) -> dict[str, Callable[[Fields], Json]]:
        return {
            "set": self._set,
            "open-card": self._open_card,
            "open-file": self._open_file,
            "preview": self._preview,
            "complete": self._complete,
            "test": self._test,
            "save-card": self._save_card,
            "add-card": self._add_card,
            "save-file": self._save_file,
            "delete-card": self._delete_card,
            "restore-card": self._restore_card,
        }

    def _set(self, _: Fields) -> Json:
        workspace = self._workspace
        return workspace.refresh().listing() | {
            # The browser keeps unsaved text under this, apart from that of other sets.
            "id": sha256(os.fsencode(workspace.folder.resolve())).hexdigest()[:16],
            "files": list(workspace.editable()),
            "fileForNewCards": workspace.file_for_new_cards(),
        }

    def _open_card(self, fields: Fields) -> Json:
        address = fields.address
        if address.file.lower().endswith(".cards"):
            passage = self._editor.read_card(address, fields.optional("base", str))
            return _passage_json(passage) if passage else {"text": None}
        snapshot = self._workspace.refresh()
        card = snapshot.cards.get(address)
        if card is None:
            return {"text": None}
        abilities = [each.value for each in card.record.abilities]
        text = card_text(card.record, abilities, snapshot.card_set.game).rstrip()
        row = card.place.cell.partition(", column ")[0] or f"line {card.place.line}"
        return {"text": text, "row": row, "twin": address.twin}

    def _open_file(self, fields: Fields) -> Json:
        return {"text": self._editor.read_file(fields.get("file", str))}

    def _preview(self, fields: Fields) -> Json:
        dpi = min(max(fields.optional("dpi", int) or _USUAL_DPI, _LEAST_DPI), _MOST_DPI)
        # Typing never waits for the set to be read again.
        return self._draft(self._workspace.snapshot, fields).preview(dpi)

    def _test(self, fields: Fields) -> Json:
        return {"tests": self._draft(self._workspace.refresh(), fields).test_results()}

    def _draft(self, snapshot: Snapshot, fields: Fields) -> Draft:
        self._workspace.inside(fields.address.file)
        return Draft(snapshot, fields.address, fields.optional("text", str))

    def _complete(self, fields: Fields) -> Json:
        is_deck = fields.get("file", str).lower().endswith(".deck")
        before, after = fields.get("before", str), fields.optional("after", str) or ""
        offers = complete(before, after, self._workspace.snapshot, is_deck)
        return {"offers": [offer._asdict() for offer in offers]}

    def _save_card(self, fields: Fields) -> Json:
        base, text = fields.get("base", str), fields.get("text", str)
        return _passage_json(self._editor.save_card(fields.address, base, text))

    def _add_card(self, fields: Fields) -> Json:
        file, text = fields.get("file", str), fields.get("text", str)
        return _passage_json(self._editor.add_card(file, text, fields.optional("after", str) or ""))

    def _save_file(self, fields: Fields) -> Json:
        file, base, text = (fields.get(name, str) for name in ("file", "base", "text"))
        return {"text": self._editor.save_file(file, base, text)}

    def _delete_card(self, fields: Fields) -> Json:
        return self._editor.delete_card(fields.address, fields.get("base", str))._asdict()

    def _restore_card(self, fields: Fields) -> Json:
        file, cut, fingerprint, after = (
            fields.get(name, str) for name in ("file", "cut", "fingerprint", "after")
        )
        deletion = Deletion(file, cut, fields.get("at", int), fingerprint, after)
        return _passage_json(self._editor.restore(deletion))


def _passage_json(passage: Passage) -> Json:
    return {"text": passage.text, "name": passage.name, "twin": passage.twin}
