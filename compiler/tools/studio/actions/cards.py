"""Requests about one card."""

from collections.abc import Iterable

from cardc.compiler.diagnostics import refusal
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.sources.writer import card_text
from cardc.compiler.tools.studio.drafts.examples import phrases_for
from cardc.compiler.tools.studio.drafts.previews import Draft
from cardc.compiler.tools.studio.editing import Editor, fit_to_save
from cardc.compiler.tools.studio.messages import Action, Fields
from cardc.compiler.tools.studio.problems import Json, file_key
from cardc.compiler.tools.studio.snapshot import Snapshot
from cardc.compiler.tools.studio.text.deletions import Deletion
from cardc.compiler.tools.studio.text.mentions import Mention, following_its_name, with_name
from cardc.compiler.tools.studio.text.passages import Passage
from cardc.compiler.tools.studio.workspace import Workspace

_USUAL_DPI, _LEAST_DPI, _MOST_DPI = 150, 40, 300


class CardActions:
    def __init__(self, workspace: Workspace, editor: Editor) -> None:
        self._workspace, self._editor = workspace, editor

    def by_name(self) -> dict[str, Action]:
        return {
            "open-card": self._open,
            "preview": self._preview,
            "phrases": self._phrases,
            "test": self._test,
            "copy-card": self._copy,
            "save-card": self._save,
            "add-card": self._add,
            "delete-card": self._delete,
            "restore-card": self._restore,
        }

    def _open(self, fields: Fields) -> Json:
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

    def _preview(self, fields: Fields) -> Json:
        dpi = min(max(fields.optional("dpi", int) or _USUAL_DPI, _LEAST_DPI), _MOST_DPI)
        # Typing never waits for the set to be read again.
        return self._draft(self._workspace.snapshot, fields).preview(dpi)

    def _phrases(self, fields: Fields) -> Json:
        text, line = fields.get("text", str), fields.get("line", str)
        return phrases_for(self._workspace.snapshot, text, line)

    def _test(self, fields: Fields) -> Json:
        return {"tests": self._draft(self._workspace.refresh(), fields).test_results()}

    def _draft(self, snapshot: Snapshot, fields: Fields) -> Draft:
        self._workspace.inside(fields.address.file)
        text, former = fields.optional("text", str), fields.optional("former", str)
        return Draft(snapshot, fields.address, text, former or "")

    def _copy(self, fields: Fields) -> Json:
        """The text under another name, by which it also calls itself."""
        card_set, text = self._workspace.snapshot.card_set, fit_to_save(fields.get("text", str))
        name, former = self._editor.name_in(text), fields.optional("former", str) or ""
        text = following_its_name(text, former, card_set, card_set.folder)
        text = with_name(text, fields.get("name", str), card_set)
        return {"text": following_its_name(text, name, card_set, card_set.folder)}

    def _save(self, fields: Fields) -> Json:
        address, base, text = fields.address, fields.get("base", str), fields.get("text", str)
        self._check_name(fields, address.name)
        passage, followed, left = self._editor.save_card(address, base, text)
        return _passage_json(passage) | {
            "followed": self._mentions_json(followed),
            "left": self._mentions_json(left),
        }

    def _add(self, fields: Fields) -> Json:
        file, text = fields.get("file", str), fields.get("text", str)
        after, former = (fields.optional(name, str) or "" for name in ("after", "former"))
        self._check_name(fields, "")
        return _passage_json(self._editor.add_card(file, text, after, former))

    def _check_name(self, fields: Fields, own: str) -> None:
        name = self._editor.name_in(fields.get("text", str))
        if not fields.flag("unique") or fold(name) == fold(own):
            return
        for address in self._workspace.glance().cards:
            if fold(address.name) == fold(name):
                message = f'there is already a card called "{address.name}", in {address.file}'
                hint = "give this one another name; your text is still in the editor"
                raise refusal("duplicate-name", message, hint)

    def _delete(self, fields: Fields) -> Json:
        address, base = fields.address, fields.get("base", str)
        breaks = self._mentions_json(self._editor.mentions_of(address))
        return self._editor.delete_card(address, base)._asdict() | {"breaks": breaks}

    def _restore(self, fields: Fields) -> Json:
        file, cut, fingerprint, after = (
            fields.get(name, str) for name in ("file", "cut", "fingerprint", "after")
        )
        above, below = (fields.optional(name, str) or "" for name in ("above", "below"))
        deletion = Deletion(file, cut, fields.get("at", int), fingerprint, after, above, below)
        return _passage_json(self._editor.restore(deletion))

    def _mentions_json(self, mentions: Iterable[Mention]) -> list[Json]:
        return [
            {"source": source, "file": file_key(place.file, self._workspace.folder)}
            | {"line": place.excerpt, "start": place.start, "length": place.length, "to": renamed}
            for place, source, renamed in mentions
        ]


def _passage_json(passage: Passage) -> Json:
    return {"text": passage.text, "name": passage.name, "twin": passage.twin}
