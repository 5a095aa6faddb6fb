"""What follows a card's new name, and what only looks like its name."""

from pathlib import Path

import pytest
from tools.studio.serving import GAME

from cardc.compiler.tools.studio.editing import Editor
from cardc.compiler.tools.studio.text.passages import Address


@pytest.fixture
def rename(open_set):
    def do_it(files, old, new):
        header = {"set/game.toml": f"{GAME}[deck]\nmin = 1\n"}
        workspace = open_set(header | files | {"set/it.cards": f'cheese "{old}"\n  level: 1\n'})
        editor, address = Editor(workspace), Address("it.cards", old)
        base = editor.read_card(address).text
        saved = editor.save_card(address, base, base.replace(old, new.replace('"', '""')))
        errors = [d.message for d in workspace.refresh().diagnostics if d.severity == "error"]
        return saved, errors

    return do_it


def others(name):
    return {
        "set/more.cards": f'cheese "Blue Brie"\n  level: 2\n'
        f'  once: summon "{name}" from your hand\n'
        f"  once: if you control {name} and you control Blue Brie, draw 1\n"
        "  flavor: Not Brie.\n\n"
        f'keyword "Soft"\n  when this attacks, if you control "{name}", draw 1\n\n'
        f'test "{name} stays"\n  your field: 2 x {name} (level 2), Blue Brie\n'
        f"  cannot: play {name}\n",
        "set/one.deck": f"# Brie\n2 {name}\n1 Blue Brie\n{name} x1\n",
        "set/game.toml": f'extends = "cheese"\nset = "Brie"\n[deck]\nmin = 1\n'
        f'[deck.limits.soft]\nmost = 9\ncards = [\n  "Blue Brie",\n  "{name}",\n]\n',
    }


def test_every_kind_of_mention_follows(rename):
    saved, errors = rename(others("Brie"), "Brie", "Edam")
    assert (errors, saved.left) == ([], ())
    assert {file: Path(file).read_text() for file in others("")} == others("Edam")


@pytest.mark.parametrize(
    "name", ['The "Big" One', "7, 8 (or 9)", "Draw", "Enemy", "Brie x2", "é🧀"]
)
def test_any_new_name_leaves_the_set_working(rename, name):
    files = others("Brie")
    del files["set/game.toml"]
    saved, errors = rename(files, "Brie", name)
    assert (errors, saved.left, len(saved.followed)) == ([], (), 8)


def test_a_word_that_only_looks_like_the_name_stays(rename):
    text = (
        'power up "Wait"\n  take an extra turn\n  summon "{0}" from your hand\n\n'
        'test "t"\n  your hand: {0}\n  do: end turn\n  expect your hand: {0}\n'
    )
    assert rename({"set/more.cards": text.format("Turn")}, "Turn", "Edam")[1] == []
    assert Path("set/more.cards").read_text() == text.format("Edam")


def test_a_spreadsheet_is_named_and_not_written(rename):
    sheet = "name,type,text\nCall,power up,summon Brie from your hand\n"
    saved, _ = rename({"set/sheet.csv": sheet}, "Brie", "Edam")
    assert [each.source for each in saved.left] == ["the card Call"]
    assert Path("set/sheet.csv").read_text() == sheet


def test_nothing_follows_to_a_name_that_is_taken(rename):
    assert rename(others("Brie"), "Brie", "Blue Brie")[0].followed == ()
    assert Path("set/one.deck").read_text() == others("Brie")["set/one.deck"]


def test_the_rulebook_follows(rename):
    text = (
        'setup\n  each player creates a "{0}" token\n\n'
        "ending\n  if you control {0} and you have 60 or more cheesy points, you win\n"
    )
    assert rename({"set/rules.cards": text.format("Brie")}, "Brie", "Edam")[1] == []
    assert Path("set/rules.cards").read_text() == text.format("Edam")
