"""Reading and changing the set's files: each change is made to the file as it is just then."""

import re
from hashlib import sha256
from threading import Lock
from typing import NamedTuple

from cardc.compiler.files.text import CONTROL_CHARACTER, normalize
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.sources.spans import content_lines
from cardc.compiler.tools.studio.passages import Address, Passage, find, is_card, layout, passages
from cardc.compiler.tools.studio.problems import refusal
from cardc.compiler.tools.studio.rewriting import current_text, rewrite
from cardc.compiler.tools.studio.workspace import Workspace

_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")


class ClashError(Exception):
    """The file no longer says what the edit began from."""

    def __init__(self, theirs: str | None) -> None:
        super().__init__(theirs)
        #: What it says now. None if the card is gone.
        self.theirs = theirs


class Deletion(NamedTuple):
    """All that it takes to put a card back."""

    file: str
    #: What was cut, with the blank line that set it apart, and from which character on.
    cut: str
    at: int
    #: Of the text that was left. If the file has changed since, `at` means nothing.
    fingerprint: str
    #: The name of the card above it, or "".
    after: str


class Editor:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._writing = Lock()

    @property
    def _game(self) -> GameDefinition:
        return self._workspace.snapshot.card_set.game

    def read_card(self, address: Address, last_seen: str | None = None) -> Passage | None:
        path = self._workspace.editable().get(address.file)
        return find(passages(current_text(path), self._game), address, last_seen) if path else None

    def read_file(self, file: str) -> str | None:
        path = self._workspace.editable().get(file)
        return current_text(path) if path else None

    def save_file(self, file: str, base: str, text: str) -> str:
        text = _fit_to_save(text)
        with self._writing:
            path = self._workspace.writable(file, (".cards", ".deck"))
            old = current_text(path)
            if old not in (base, text):
                raise ClashError(old if path.exists() else None)
            rewrite(path, old, text)
        return text

    def save_card(self, address: Address, base: str, text: str) -> Passage:
        text = self._card_text(text)
        with self._writing:
            path = self._workspace.writable(address.file)
            old = current_text(path)
            passage = _unchanged(passages(old, self._game), address, base)
            lines = old.split("\n")
            new, saved = self._joined(lines[: passage.start], text, lines[passage.stop :])
            rewrite(path, old, new)
        return saved

    def add_card(self, file: str, text: str, after: str = "") -> Passage:
        """Below the card called `after`, or else at the end."""
        text = self._card_text(text)
        with self._writing:
            path = self._workspace.writable(file)
            old = current_text(path)
            lines = old.split("\n")
            above = find(passages(old, self._game), Address(file, after))
            stop = above.stop if above else len(lines) - (not lines[-1])
            head, tail = lines[:stop], lines[stop:] or [""]
            head += [""] * bool(head and head[-1].strip())
            new, saved = self._joined(head, text, [""] * bool(tail[0].strip()) + tail)
            rewrite(path, old, new)
        return saved

    def delete_card(self, address: Address, base: str) -> Deletion:
        with self._writing:
            path = self._workspace.writable(address.file)
            old = current_text(path)
            every = passages(old, self._game)
            passage = _unchanged(every, address, base)
            at = sum(len(line) + 1 for line in old.split("\n")[: passage.start])
            end = at + len(passage.text) + 1
            if old[end : end + 1] == "\n" and (not at or old[:at].endswith("\n\n")):
                end += 1
            elif end >= len(old) and old[:at].endswith("\n\n"):
                at -= 1
            new = old[:at] + old[end:]
            rewrite(path, old, new)
        above = [each.name for each in every if each.start < passage.start]
        return Deletion(address.file, old[at:end], at, _fingerprint(new), "".join(above[-1:]))

    def restore(self, deletion: Deletion) -> Passage:
        file, cut, at, fingerprint, after = deletion
        self._card_text(cut)
        with self._writing:
            path = self._workspace.writable(file)
            old = current_text(path)
            if _fingerprint(old) == fingerprint:
                new = old[:at] + normalize(cut) + old[at:]
                line = old[:at].count("\n")
                if below := [each for each in passages(new, self._game) if each.start >= line]:
                    rewrite(path, old, new)
                    return below[0]
        return self.add_card(file, cut, after)

    def _card_text(self, text: str) -> str:
        """Mistakes can be saved, but not text in which the card could not be found again."""
        text = re.sub(r"\A\s*\n", "", _fit_to_save(text)).rstrip()
        first, found = next(content_lines(text, ""), None), layout(text, self._game)
        if first and found and is_card(found[0]) and found[0].name.place.line == first.place.line:
            return text
        example = f'{next(iter(self._game.types), "card")} "Its Name"'
        hint = f"start with its type and its name in quotes: {example}"
        raise refusal("bad-header", "I can't save a card with no name", hint)

    def _joined(self, head: list[str], text: str, tail: list[str]) -> tuple[str, Passage]:
        new = "\n".join([*head, text, *tail])
        apart = ["\n".join(head), text, "\n".join(tail)]
        if self._outline(new) != [each for part in apart for each in self._outline(part)]:
            message = "saved like this, the card would run into the one beside it in the file"
            hint = "start each name at the edge, and indent the lines under it by two spaces"
            raise refusal("bad-header", message, hint)
        return new, next(each for each in passages(new, self._game) if each.start >= len(head))

    def _outline(self, text: str) -> list[tuple[str, int]]:
        return [(each.name.value, sum(map(len, each.entries))) for each in layout(text, self._game)]


def _unchanged(every: list[Passage], address: Address, base: str) -> Passage:
    passage = find(every, address, base)
    if passage is None or passage.text != base:
        raise ClashError(passage.text if passage else None)
    return passage


def _fit_to_save(text: str) -> str:
    text = normalize(text)
    if odd := CONTROL_CHARACTER.search(text) or _HALF_A_CHARACTER.search(text):
        line = text[: odd.start()].count("\n") + 1
        message = f"line {line} holds a character that is not text (U+{ord(odd[0]):04X})"
        raise refusal("not-text", message, "delete it, and save again")
    return text


def _fingerprint(text: str) -> str:
    return sha256(text.encode()).hexdigest()
