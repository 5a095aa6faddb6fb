"""`cardc fmt`, `cardc import`, and each kind of source through `cardc check`."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from sources.reading import DATA, TYPED_GAMES, game

from cardc.compiler.sources import read_source
from cardc.compiler.tools.cli import main

UNTIDY = 'game: cheese\ncheese "Comté"\n\tforsight:draw 2\n\tlvl: 3\n'
TIDY = 'game: cheese\n\ncheese "Comté"\n  level: 3\n  forsight: draw 2\n'
WIKI = (
    "{{card|title=The \"Big\" One|type=Action - Weapon|bgcolor=600|flavortext=''Oh.''"
    "|text=Draw two cards.<br># Everyone sings.}}"
)


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cardc(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def checked(*arguments):
    return json.loads(cardc("check", "--json", *arguments).stdout)["cards"]


def write(name, text):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode())
    return path


@pytest.mark.parametrize("name", TYPED_GAMES)
def test_workbooks_and_curly_quotes_check_as_the_clean_file(name):
    clean = DATA / "typed" / f"{name}.csv"
    expected = checked(clean, "--game", name)
    assert len(expected) >= 15
    for suffix in (".xlsx", ".ods"):
        assert checked(DATA / "workbooks" / f"{name}{suffix}", "--game", name) == expected
    curled = clean.read_text("utf-8").replace("'", "’").replace('""', "”")
    found = checked(write("curly.csv", curled), "--game", name)
    assert [card["status"] for card in found] == [card["status"] for card in expected]
    for card, clean_card in zip(found, expected, strict=True):
        assert card["text"].replace("’", "'").replace("”", '"') == clean_card["text"]


def test_fmt_keeps_the_encoding_and_line_ends():
    path = Path("a.cards")
    path.write_bytes(UNTIDY.replace("\n", "\r\n").encode("cp1252"))
    result = cardc("fmt", ".")
    assert (result.exit_code, result.stdout) == (0, "Tidied a.cards\n")
    assert path.read_bytes() == TIDY.replace("\n", "\r\n").encode("cp1252")
    assert cardc("fmt", ".", "--check").exit_code == 0


def test_fmt_check_changes_nothing():
    path = write("a.cards", UNTIDY)
    result = cardc("fmt", path, "--check")
    assert (result.exit_code, result.stdout) == (1, "Would tidy a.cards\n")
    assert path.read_text("utf-8") == UNTIDY


@pytest.mark.parametrize(
    ("old", "new"), [("3", "high"), ("draw 2", "drwa 2"), ("game: cheese", "game: chess")]
)
def test_fmt_leaves_a_file_with_errors_and_tidies_the_rest(old, new):
    bad, good = write("bad.cards", UNTIDY.replace(old, new)), write("good.cards", UNTIDY)
    result = cardc("fmt", ".")
    assert result.exit_code == 1
    assert "bad.cards:" in result.stderr
    assert bad.read_text("utf-8") == UNTIDY.replace(old, new)
    assert good.read_text("utf-8") == TIDY


def test_fmt_touches_only_the_file_that_is_named():
    write("set/game.toml", 'extends = "cheese"')
    one, other = (write(f"set/{name}.cards", f'cheese "{name}"\n lvl: 1') for name in "ab")
    assert cardc("fmt", one).exit_code == 0
    assert one.read_text() == 'cheese "a"\n  level: 1\n'
    assert other.read_text() == 'cheese "b"\n lvl: 1'


def test_import_makes_what_does_not_compile_manual():
    result = cardc("import", write("deck.wiki", WIKI), "-o", "new/deck.cards")
    assert result.exit_code == 0
    assert "1 of 2 lines" in result.stdout
    assert Path("new/deck.cards").read_text("utf-8") == (
        "game: dvorak\n\n"
        'action "The ""Big"" One"\n'
        "  tags: Weapon\n"
        "  Draw two cards.\n"
        "  manual: # Everyone sings.\n"
        "  wording: as-written\n"
        "  flavor: Oh.\n"
        '  column "bgcolor": 600\n'
    )


@pytest.mark.parametrize("name", TYPED_GAMES)
def test_an_import_finds_its_game_and_reads_back_the_same(name):
    source = DATA / "workbooks" / f"{name}.xlsx"
    assert cardc("import", source, "-o", "a.cards").exit_code == 0
    assert Path("a.cards").read_text("utf-8").startswith(f"game: {name}\n")
    assert checked("a.cards") == checked(source, "--game", name, "--manual")
    assert cardc("check", "a.cards").exit_code == cardc("fmt", "a.cards", "--check").exit_code == 0


def test_an_import_into_a_set_keeps_every_column():
    write("set/game.toml", 'extends = "cheese"')
    shutil.copy(DATA / "workbooks" / "untidy.ods", "untidy.ods")
    assert cardc("import", "untidy.ods", "-o", "set/a.cards").exit_code == 0
    assert Path("set/a.cards").read_text("utf-8").startswith('cheese "Brie"\n')
    brie = read_source(Path("set/a.cards"), game()).cards[0]
    assert (brie.copies, brie.extras) == (3, {"playtest notes": "too strong?"})
    assert brie.abilities[0].value == "forsight: draw 2"


def test_an_import_out_of_a_set_names_its_folder():
    write("set/game.toml", 'extends = "cheese"\n[columns]\nForce = "level"')
    source = write("set/a.csv", "name,type,force\nBrie,cheese,3")
    assert cardc("import", source, "-o", "a.cards").exit_code == 0
    assert Path("a.cards").read_text() == 'game: ./set\n\ncheese "Brie"\n  level: 3\n'
    assert checked("a.cards")[0]["status"] == "ok"
    assert "out of the set" in cardc("import", source, "-o", "set/a.cards").stderr


def test_import_overwrites_only_when_asked():
    source, output = write("deck.wiki", WIKI), write("deck.cards", "mine")
    result = cardc("import", source, "-o", output)
    assert (result.exit_code, output.read_text()) == (1, "mine")
    assert "--force" in result.stderr
    assert cardc("import", source, "-o", output, "--force").exit_code == 0
    assert "Big" in output.read_text()
    assert cardc("import", source, "-o", source, "--force").exit_code == 2


@pytest.mark.parametrize(
    ("rows", "says"),
    [
        ("A,cheese,1\n,cheese,2", "row 3 has no name"),
        ("A,cheese,1\nB,test,2", '"test" is not a type'),
        ("A,dragon,1", "which game"),
    ],
)
def test_import_writes_nothing_rather_than_lose_a_row(rows, says):
    result = cardc("import", write("a.csv", f"name,type,level\n{rows}"), "-o", "a.cards")
    assert (result.exit_code, Path("a.cards").exists()) == (1, False)
    assert says in result.stderr


def test_import_takes_along_the_keywords_of_the_set(cardc, write_files):
    write_files(
        {
            "set/game.toml": 'extends = "dvorak"',
            "set/words.cards": 'keyword "Lucky N"\n  draw N',
            "set/cards.csv": "name,type,text\nCoin,Action Card,Lucky 2",
        }
    )
    assert cardc("import", "set/cards.csv", "-o", "out.cards").exit_code == 0
    assert cardc("check", "out.cards").exit_code == 0
