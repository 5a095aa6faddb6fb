"""Reading and changing the set's files: each change is made to the file as it is just then."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from filelock import SoftFileLock, Timeout

from cardc.compiler.diagnostics import InputError, refusal
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.text import CONTROL_CHARACTER, normalize
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.sources.spans import content_lines
from cardc.compiler.tools.studio.problems import file_key
from cardc.compiler.tools.studio.text.deletions import Deletion, cut_out, fingerprint, line_for
from cardc.compiler.tools.studio.text.mentions import Mention, Mentions, following_its_name, renamed
from cardc.compiler.tools.studio.text.passages import Address, Passage, find, outline, passages
from cardc.compiler.tools.studio.text.rewriting import current_text, rewrite
from cardc.compiler.tools.studio.workspace import Workspace

_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_LOCK_FILE, _LOCK_SECONDS = ".cardc-lock", 20


class ClashError(Exception):
    """The file no longer says what the edit began from."""

    def __init__(self, theirs: str | None) -> None:
        super().__init__(theirs)
        #: What it says now. None if the card is gone.
        self.theirs = theirs


class Saved(NamedTuple):
    passage: Passage
    #: After a rename: the mentions that now have the new name, and those that could not get it.
    followed: tuple[Mention, ...] = ()
    left: tuple[Mention, ...] = ()


class Editor:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._threads = RLock()
        self._studios = SoftFileLock(workspace.folder / _LOCK_FILE, _LOCK_SECONDS)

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
        text = fit_to_save(text)
        with self._writing(file, any_kind=True) as (path, old):
            if old not in (base, text):
                raise ClashError(old if path.exists() else None)
            rewrite(path, old, text)
        return text

    def append(self, file: str, block: str) -> int:
        """Returns the line on which it starts."""
        with self._writing(file) as (path, old):
            gap = "\n\n"[old[-2:].count("\n") if old.endswith("\n") else 0 :] if old else ""
            rewrite(path, old, f"{old}{gap}{fit_to_save(block).rstrip()}\n")
        return (old + gap).count("\n") + 1

    def save_card(self, address: Address, base: str, text: str) -> Saved:
        """If the card has a new name, whatever names it follows."""
        text = self._card_text(text)
        with self._writing(address.file) as (path, old):
            passage = _unchanged(passages(old, self._game), address, base, text)
            text, mentions = self._renaming(path, passage, text)
            own = [each for each in mentions if each.place.file == str(path)]
            following, left = renamed(old, own, passage.name)
            lines = following.split("\n")
            new, saved = self._joined(lines[: passage.start], text, lines[passage.stop :])
            rewrite(path, old, new)
            left += self._follow([each for each in mentions if each not in own], passage.name)
            self._workspace.sketch(address, saved)
        return Saved(saved, tuple(each for each in mentions if each not in left), tuple(left))

    def add_card(self, file: str, text: str, after: str = "", former: str = "") -> Passage:
        """Below the card called `after`, or else at the end. Its text may call it `former`."""
        text = self._card_text(text)
        with self._writing(file) as (path, old):
            text = following_its_name(text, former, self._workspace.snapshot.card_set, path)
            above = find(passages(old, self._game), Address(file, after))
            saved = self._insert(path, old, text, above.stop if above else None)
            self._workspace.sketch(Address(file, ""), saved)
        return saved

    def delete_card(self, address: Address, base: str) -> Deletion:
        with self._writing(address.file) as (path, old):
            every = passages(old, self._game)
            new, deletion = cut_out(address.file, old, every, _unchanged(every, address, base))
            rewrite(path, old, new)
        return deletion

    def restore(self, deletion: Deletion) -> Passage:
        text, at = self._card_text(deletion.cut), deletion.at
        with self._writing(deletion.file) as (path, old):
            if fingerprint(old) == deletion.fingerprint:
                new = old[:at] + normalize(deletion.cut) + old[at:]
                line = old[:at].count("\n")
                if below := [each for each in passages(new, self._game) if each.start >= line]:
                    rewrite(path, old, new)
                    return below[0]
            if (place := line_for(deletion, old)) is None:
                return self.add_card(deletion.file, text, deletion.after)
            return self._insert(path, old, text, place, deletion.had_a_heading)

    def name_in(self, text: str) -> str:
        return outline(self._card_text(text), self._game)[0].name

    def mentions_of(self, address: Address, new_name: str | None = None) -> list[Mention]:
        """Those outside the card's own passage. A name that two cards share has none."""
        card_set, passage = self._workspace.refresh().card_set, self.read_card(address)
        if not passage or sum(fold(c.name) == fold(address.name) for c in card_set.cards) != 1:
            return []
        folder, own_lines = self._workspace.folder, range(passage.start + 1, passage.stop + 1)
        return [
            each
            for each in Mentions(card_set, address.name, new_name).everywhere()
            if file_key(each.place.file, folder) != address.file or each.place.line not in own_lines
        ]

    @contextmanager
    def _writing(self, file: str, any_kind: bool = False) -> Iterator[tuple[Path, str]]:
        """A file and its text, which no studio changes until the block ends."""
        path = self._workspace.writable(file, any_kind)
        if not self._workspace.folder.is_dir():
            raise refusal("cannot-write", f"I can't save {file}: the set's folder is gone")
        try:
            with self._threads, self._studios.acquire(poll_interval=0.005):
                yield path, current_text(path)
        except Timeout:
            hint = f"if no other studio is running, delete {_LOCK_FILE} from the set's folder"
            raise refusal("busy-file", "another studio is still saving this set", hint) from None

    def _renaming(self, path: Path, passage: Passage, text: str) -> tuple[str, list[Mention]]:
        """The text with the card's new name throughout, and all else that must follow."""
        names = [each.name for each in outline(text, self._game) if each.is_card]
        if passage.name in names:
            return text, []
        card_set = self._workspace.refresh().card_set
        text = following_its_name(text, passage.name, card_set, path)
        others = {fold(card.name) for card in card_set.cards} - {fold(passage.name)}
        address = Address(file_key(path, self._workspace.folder), passage.name, passage.twin)
        # Under a name that is taken, they would come to mean the other card.
        return text, [] if fold(names[0]) in others else self.mentions_of(address, names[0])

    def _follow(self, mentions: list[Mention], name: str) -> list[Mention]:
        """Returns those that it could not change, such as a spreadsheet's."""
        left = []
        for file in dict.fromkeys(each.place.file for each in mentions):
            own = [each for each in mentions if each.place.file == file]
            try:
                with self._writing(file_key(file, self._workspace.folder), True) as (path, old):
                    new, missed = renamed(old, own, name)
                    rewrite(path, old, new)
            except (InputError, OSError):
                missed = own
            left += missed
        return left

    def _insert(
        self, path: Path, old: str, text: str, line: int | None, joins: bool = False
    ) -> Passage:
        """With a blank line on each side, unless it `joins` a comment above it."""
        lines = old.split("\n")
        last = len(lines) - (not lines[-1])
        stop = last if line is None else min(line, last)
        head, tail = lines[:stop], lines[stop:] or [""]
        if joins and head[-2:-1] and head[-2].startswith("#") and not head[-1]:
            tail.insert(0, head.pop())
        elif head and head[-1].strip() and not (joins and head[-1].startswith("#")):
            head.append("")
        new, saved = self._joined(head, text, [""] * bool(tail[0].strip()) + tail)
        rewrite(path, old, new)
        return saved

    def _card_text(self, text: str) -> str:
        """Mistakes can be saved, but not text in which the card could not be found again."""
        text = re.sub(r"\A\s*\n", "", fit_to_save(text)).rstrip()
        first, found = next(content_lines(text, ""), None), outline(text, self._game)
        if first and found and found[0].is_card and found[0].start + 1 == first.place.line:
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
        return [(each.name, each.size) for each in outline(text, self._game)]


def _unchanged(every: list[Passage], address: Address, *expected: str) -> Passage:
    passage = find(every, address, expected[0])
    if passage is None or passage.text not in expected:
        raise ClashError(passage.text if passage else None)
    return passage


def fit_to_save(text: str) -> str:
    text = normalize(text)
    if odd := CONTROL_CHARACTER.search(text) or _HALF_A_CHARACTER.search(text):
        line = text[: odd.start()].count("\n") + 1
        message = f"line {line} holds a character that is not text (U+{ord(odd[0]):04X})"
        raise refusal("not-text", message, "delete it, and save again")
    return text
