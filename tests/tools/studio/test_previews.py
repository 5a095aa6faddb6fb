"""What is said of text that has not been saved."""

import base64
from pathlib import Path

import pytest
from tools.studio.serving import (
    BRIE,
    BRIE_TEST,
    DAIRY,
    FILE,
    GOUDA,
    edit_elsewhere,
    files_under,
    png,
)

from cardc.compiler.diagnostics import InputError
from cardc.compiler.emit.python import card_source
from cardc.compiler.emit.sheets.proofs import card_picture
from cardc.compiler.tools.studio.art import keep_art
from cardc.compiler.tools.studio.drafts.previews import Draft
from cardc.compiler.tools.studio.text.passages import Address

OF_BRIE, OF_GOUDA = Address("cards.cards", "Brie"), Address("cards.cards", "Gouda")


def test_the_preview_is_what_saving_would_give(open_set):
    workspace, text = open_set(), f"{GOUDA}\n  once: draw a card"
    preview = Draft(workspace.snapshot, OF_GOUDA, text).preview(60)
    edit_elsewhere(GOUDA, text)
    saved = workspace.refresh()
    card = saved.cards[OF_GOUDA]
    picture = card_picture(card, saved.card_set, "png", 60).data
    assert base64.b64decode(preview["picture"].partition(",")[2]) == picture
    assert preview["python"] == card_source(card, saved.card_set)
    assert preview["problems"] == []


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        (f"{GOUDA}\n  gain 2 cheesy pionts", "unknown-word", 5),
        (GOUDA.replace("Gouda", "BRIE"), "duplicate-name", 1),
        (f"{GOUDA}\n  art: ../secret.png", "outside-folder", 5),
        (f"{GOUDA}\n  art: gone.png", "missing-file", 5),
        (f"{GOUDA}\n  remove a squeak counter from this", "never", 5),
        (f"{GOUDA}{' And so on.' * 200}", "overflow", 1),
        (f'{GOUDA}\n\ntest "t"\n  your hand: Guoda\n  cannot: use Gouda', "unknown-card", 7),
        ("level: 3", "bad-header", 1),
    ],
    ids=lambda value: value if isinstance(value, str) and " " not in value else "",
)
def test_mistakes_are_placed_in_the_typed_text(open_set, text, code, line):
    workspace = open_set(DAIRY | {"secret.png": png()})
    (problem,) = Draft(workspace.snapshot, OF_GOUDA, text).preview(40)["problems"]
    assert (problem["code"], problem["typed"]) == (code, True)
    assert problem["line"] == line


def test_tests_run_on_the_unsaved_card(open_set):
    far = 'test "far"\n  your hand: Brie\n  do: use Brie\n  expect your hand: 3 cards\n'
    unrelated = 'test "other"\n  your hand: Gouda\n  cannot: use Gouda\n'
    snapshot = open_set(DAIRY | {"set/tests.cards": far + unrelated}).snapshot

    def passed(text):
        results = Draft(snapshot, OF_BRIE, text).test_results()
        return [(each["name"], not each["failures"]) for each in results]

    assert passed(f"{BRIE}\n\n{BRIE_TEST}") == [("Brie draws two", True), ("far", False)]
    three = BRIE.replace("draw 2", "draw 3")
    assert passed(f"{three}\n\n{BRIE_TEST}") == [("Brie draws two", False), ("far", True)]
    assert passed(three) == [("far", True)]


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_text("extends = ")])
def test_a_broken_game_is_explained_and_can_be_mended(open_set, harm):
    workspace, game = open_set(), Path("set/game.toml")
    whole = game.read_text()
    harm(game)
    broken = workspace.refresh()
    assert broken.listing()["counts"] == {"error": 1}
    preview = Draft(broken, OF_GOUDA, GOUDA).preview(40)
    assert preview["picture"] is None and len(preview["problems"]) == 1
    game.write_text(whole)
    assert len(workspace.refresh().cards) == 3


def test_only_a_changed_card_gets_a_new_picture(open_set):
    workspace = open_set()
    before = workspace.snapshot
    assert workspace.refresh() is before
    edit_elsewhere("Round", "Flat", FILE)
    after = workspace.refresh().pictured
    assert [card.name for name, card in after.items() if name not in before.pictured] == ["Gouda"]


def test_art_never_overwrites_and_is_kept_once(open_set):
    folder = open_set().folder
    names = [keep_art(folder, "../My Brie.PNG", png(color)) for color in ("red", "blue", "red")]
    assert names == ["art/My-Brie.png", "art/My-Brie-2.png", "art/My-Brie.png"]
    assert Path("set/art/My-Brie.png").read_bytes() == png("red")


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("more.cards", b"", "not a kind of picture"),
        ("brie.png", b"text", "is damaged"),
        ("a.svg", b'<svg><image href="../secret.png"/></svg>', "links to"),
    ],
)
def test_bad_art_leaves_nothing_behind(open_set, name, data, said):
    folder = open_set().folder
    before = sorted(folder.iterdir())
    with pytest.raises(InputError, match=said):
        keep_art(folder, name, data)
    assert sorted(folder.iterdir()) == before


def test_art_does_not_follow_a_link_out_of_the_set(open_set, tmp_path):
    folder = open_set(DAIRY | {"elsewhere/keep": ""}).folder
    Path("set/art").symlink_to(tmp_path / "elsewhere")
    before = files_under()
    with pytest.raises(InputError, match="not a folder inside the set"):
        keep_art(folder, "brie.png", png())
    assert files_under() == before
