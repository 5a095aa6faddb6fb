"""Saving, adding and deleting change the card's lines and no other byte."""

import codecs
import os
from pathlib import Path

import pytest
from tools.studio.serving import (
    BRIE,
    BRIE_TEST,
    CARDS,
    DAIRY,
    FILE,
    FONDUE,
    GAME,
    GOUDA,
    edit_elsewhere,
    files_under,
)

from cardc.compiler.diagnostics import InputError
from cardc.compiler.tools.studio.actions import actions_of
from cardc.compiler.tools.studio.editing import ClashError, Editor
from cardc.compiler.tools.studio.messages import Fields
from cardc.compiler.tools.studio.text.passages import Address
from cardc.compiler.tools.studio.text.rewriting import rewrite

OF_GOUDA = Address("cards.cards", "Gouda")
OLD_GOUDA = GOUDA.replace("5", "7")
EDAM = 'cheese "Edam"\n  level: 1'


@pytest.fixture
def editor_of(open_set):
    def open_it(content=CARDS):
        data = content.encode() if isinstance(content, str) else content
        return Editor(open_set({"set/game.toml": GAME, "set/cards.cards": data}))

    return open_it


def test_a_card_comes_with_its_own_tests_and_no_others(editor_of):
    other = 'test "Gouda alone"\n  your hand: Gouda\n  cannot: use Gouda'
    editor = editor_of(
        f"# Above\n{BRIE}\n  # Within\n\n{BRIE_TEST}\n\n{other}\n\n{GOUDA}\n  # Last\n"
    )
    brie = editor.read_card(Address("cards.cards", "Brie"))
    assert brie.text == f"{BRIE}\n  # Within\n\n{BRIE_TEST}"
    assert editor.read_card(OF_GOUDA).text == f"{GOUDA}\n  # Last"


@pytest.mark.parametrize(
    "encode",
    [
        str.encode,
        lambda text: text.rstrip().encode(),
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("dairy", "crémerie").encode("cp1252"),
        lambda text: text.replace("control\n", "control \t\r\n").encode(),
        lambda text: text.replace("dairy", "cre\u0301me\u200brie").encode(),
        lambda text: text.replace("Round", "Arrondi\u0301").encode(),
    ],
    ids=[
        "plain",
        "unended",
        "windows",
        "mac",
        "utf-16",
        "cp1252",
        "mixed-ends",
        "decomposed",
        "decomposed-within",
    ],
)
def test_a_save_changes_no_other_byte(editor_of, encode):
    editor = editor_of(encode(CARDS))
    base = editor.read_card(OF_GOUDA).text
    editor.save_card(OF_GOUDA, base, base.replace("5", "7"))
    assert FILE.read_bytes() == encode(CARDS.replace("5", "7"))


def test_a_failed_write_leaves_the_file_whole(editor_of, monkeypatch):
    editor = editor_of()
    before = files_under()

    def fill_the_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        editor.save_card(OF_GOUDA, GOUDA, OLD_GOUDA)
    assert files_under() == before


def test_a_read_only_file_is_not_replaced(editor_of, monkeypatch):
    editor = editor_of()
    # Whoever runs the tests may be allowed to write anything.
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(InputError, match="read-only"):
        editor.save_card(OF_GOUDA, GOUDA, OLD_GOUDA)
    assert FILE.read_text() == CARDS


def test_a_change_to_other_cards_is_kept_and_is_no_clash(editor_of):
    editor = editor_of()
    edit_elsewhere(BRIE, f"{EDAM}\n\n{BRIE}")
    editor.save_card(OF_GOUDA, GOUDA, OLD_GOUDA)
    assert FILE.read_text() == CARDS.replace(BRIE, f"{EDAM}\n\n{BRIE}").replace(GOUDA, OLD_GOUDA)


@pytest.mark.parametrize(
    ("old", "new", "theirs"),
    [("Round", "Flat", GOUDA.replace("Round", "Flat")), ("Gouda", "G", None)],
)
def test_a_change_to_the_same_card_is_a_clash(editor_of, old, new, theirs):
    editor = editor_of()
    edit_elsewhere(old, new)
    for change in (
        lambda: editor.save_card(OF_GOUDA, GOUDA, OLD_GOUDA),
        lambda: editor.delete_card(OF_GOUDA, GOUDA),
    ):
        with pytest.raises(ClashError) as clash:
            change()
        assert clash.value.theirs == theirs
    assert FILE.read_text() == CARDS.replace(old, new)


def test_a_change_in_the_middle_of_a_save_is_not_overwritten(editor_of):
    editor_of()
    with pytest.raises(InputError, match="another program"):
        rewrite(FILE, "what was read a moment ago", "new")
    assert FILE.read_text() == CARDS


def test_a_whole_file_clashes_too(editor_of):
    editor = editor_of()
    edit_elsewhere("Round", "Flat")
    with pytest.raises(ClashError):
        editor.save_file("cards.cards", CARDS, "")
    editor.save_file("cards.cards", FILE.read_text(), EDAM)
    assert FILE.read_text() == EDAM


def test_cards_of_one_name_are_told_apart(editor_of):
    editor = editor_of(f"{GOUDA}\n\n{OLD_GOUDA}\n")
    saved = editor.save_card(OF_GOUDA._replace(twin=1), OLD_GOUDA, EDAM).passage
    assert (saved.name, saved.twin, FILE.read_text()) == ("Edam", 0, f"{GOUDA}\n\n{EDAM}\n")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no name"),
        ("  level: 4", "no name"),
        ('cheese ""', "no name"),
        (f"game: fight\n{EDAM}", "no name"),
        (f"      {EDAM}", "run into the one beside it"),
        (f"{EDAM}\x07", r"line 2 .* \(U\+0007\)"),
        (f"{EDAM}\ud83e", "not text"),
    ],
)
def test_text_that_would_harm_the_file_is_refused(editor_of, text, said):
    editor = editor_of()
    with pytest.raises(InputError, match=said):
        editor.save_card(OF_GOUDA, GOUDA, text)
    assert FILE.read_text() == CARDS


def test_a_card_with_mistakes_can_be_saved(editor_of):
    editor_of().save_card(OF_GOUDA, GOUDA, f"\n{GOUDA}\n  dance a jig\n  \n")
    assert FILE.read_text() == CARDS.replace(GOUDA, f"{GOUDA}\n  dance a jig")


@pytest.mark.parametrize(
    ("before", "below", "after"),
    [
        ("", "", f"{EDAM}\n"),
        (GOUDA, "", f"{GOUDA}\n\n{EDAM}\n"),
        (f"{GOUDA}\n\n", "Gone", f"{GOUDA}\n\n{EDAM}\n"),
        (f"{GOUDA}\n{FONDUE}\n", "Gouda", f"{GOUDA}\n\n{EDAM}\n\n{FONDUE}\n"),
        (CARDS, "Brie", CARDS.replace(BRIE_TEST, f"{BRIE_TEST}\n\n{EDAM}")),
    ],
)
def test_a_new_card_stands_apart(editor_of, before, below, after):
    assert editor_of(before).add_card("cards.cards", EDAM, below).text == EDAM
    assert FILE.read_text() == after


@pytest.mark.parametrize("content", [CARDS, CARDS.rstrip(), CARDS.replace("\n", "\r\n")])
@pytest.mark.parametrize("name", ["Brie", "Gouda", "Fondue"])
def test_undoing_a_deletion_restores_every_byte(editor_of, content, name):
    editor, address = editor_of(content), Address("cards.cards", name)
    deletion = editor.delete_card(address, editor.read_card(address).text)
    left = FILE.read_text()
    assert name not in left and left.count("#") == 2 and "\n\n\n" not in left
    assert editor.restore(deletion).name == name
    assert FILE.read_bytes() == content.encode()


def test_undoing_a_deletion_keeps_later_edits(editor_of):
    editor = editor_of(f"{BRIE}\n\n{GOUDA}\n\n{FONDUE}\n")
    deletion = editor.delete_card(OF_GOUDA, GOUDA)
    edit_elsewhere(BRIE, f"{EDAM}\n\n{BRIE}")
    editor.restore(deletion)
    assert FILE.read_text() == f"{EDAM}\n\n{BRIE}\n\n{GOUDA}\n\n{FONDUE}\n"


def test_only_the_sets_own_files_are_read_or_written(open_set, tmp_path):
    others = {
        "next door/cards.cards": GOUDA,
        "set/inner/game.toml": GAME,
        "set/inner/cards.cards": GOUDA,
        "set/notes.txt": GOUDA,
        "set/sheet.csv": "name,type,level\nGouda,cheese,1",
    }
    editor = Editor(open_set(DAIRY | others))
    Path("set/link.cards").symlink_to(tmp_path / "next door/cards.cards")
    Path("set/dangling.cards").symlink_to(tmp_path / "next door/new.cards")
    Path("set/linked").symlink_to(tmp_path / "next door")
    before = files_under()
    for file in [
        *("../next door/cards.cards", "../new.cards", "..\\new.cards", str(tmp_path / "new.cards")),
        *("link.cards", "dangling.cards", "linked/cards.cards", "linked/new.cards"),
        *("inner/cards.cards", "inner/new.cards", ".hidden.cards", "nul\0.cards", ""),
        *("inner/game.toml", "notes.txt", "sheet.csv", "new.py"),
    ]:
        assert editor.read_file(file) is None
        assert editor.read_card(Address(file, "Gouda")) is None
        with pytest.raises(InputError, match="not a file of this set"):
            editor.add_card(file, EDAM)
        with pytest.raises(InputError, match="not a file of this set"):
            editor.save_file(file, GOUDA, EDAM)
    assert files_under() == before


@pytest.mark.parametrize(
    ("files", "path", "game", "home"),
    [
        ({"set/game.toml": GAME}, "set", None, "cards.cards"),
        ({"set/game.toml": GAME}, "set/game.toml", None, "cards.cards"),
        ({"set/game.toml": GAME, "set/cards.cards": "game: gone"}, "set", None, "cards-2.cards"),
        (DAIRY | {"set/hard/a.csv": "name,type\nA,power up"}, "set/hard", None, "hard/cards.cards"),
        ({"solo.cards": "game: cheese\n"}, "solo.cards", None, "solo.cards"),
        ({"solo.csv": "name,type\nA,power up"}, "solo.csv", "cheese", None),
    ],
)
def test_a_new_card_goes_where_the_set_will_read_it(open_set, files, path, game, home):
    workspace = open_set(files, path, game)
    assert workspace.file_for_new_cards() == home
    if home:
        Editor(workspace).add_card(home, EDAM)
        assert Address(home, "Edam") in workspace.refresh().cards


@pytest.mark.parametrize("name", ["Brie", "Gouda", "Fondue"])
@pytest.mark.parametrize(
    ("old", "new"), [("Brie", "Feta"), ("Gouda", "Feta"), ("Fondue", "Dip"), ("dairy", "farm")]
)
def test_a_card_returns_to_its_place_whatever_became_of_its_neighbours(editor_of, name, old, new):
    editor, address = editor_of(), Address("cards.cards", name)
    deletion = editor.delete_card(address, editor.read_card(address).text)
    FILE.write_text("# New\n" + FILE.read_text().replace(old, new))
    editor.restore(deletion)
    assert FILE.read_text() == "# New\n" + (CARDS if old == name else CARDS.replace(old, new))


def test_a_large_set_shows_a_save_before_it_is_read_again(open_set):
    cards = "".join(f'cheese "No. {number}"\n  level: 1\n' for number in range(200))
    workspace = open_set({"set/game.toml": GAME, str(FILE): f"{GOUDA}\n{cards}"})
    editor = Editor(workspace)
    editor.save_card(OF_GOUDA, GOUDA, f"{OLD_GOUDA}\n  dance")
    editor.add_card("cards.cards", EDAM)
    sketch = workspace.glance()
    assert sketch.card_set.cards[1].place.line == 5
    read = workspace.refresh()
    assert read.card_set.cards[1].place.line == 6 and workspace.glance() is read
    for part in ("cards", "problems"):
        assert sketch.listing()[part] == read.listing()[part]


@pytest.mark.parametrize("action", ["preview-file", "change-deck", "save-file"])
def test_no_whole_file_outside_the_set_is_touched(open_set, tmp_path, action):
    act = actions_of(open_set(DAIRY | {"next/game.toml": GAME, "next/a.deck": ""}))[action]
    Path("set/link.deck").symlink_to(tmp_path / "next/a.deck")
    before = files_under()
    for file in ("../next/game.toml", "../next/a.deck", "link.deck", "new/game.toml"):
        with pytest.raises(InputError, match="not a file of this set"):
            act(Fields({"file": file, "base": "", "text": "1 Brie", "name": "Brie", "by": 1}))
    assert files_under() == before
