"""docs/your-own-game.md, followed as a reader would follow it."""

import json
import re
import shlex
from pathlib import Path

import pytest
from pypdf import PdfReader

PAGE = Path(__file__).parents[2] / "docs" / "your-own-game.md"
BLOCKS = re.findall(r"^```(\w*)\n(.*?)^```", PAGE.read_text(encoding="utf-8"), re.M | re.S)
FILES = [text for language, text in BLOCKS if language != "sh"]


def add(block):
    """Appends a block to the file that its first line names."""
    path = Path(block.partition("\n")[0].removeprefix("# "))
    path.parent.mkdir(exist_ok=True)
    with path.open("a", encoding="utf-8") as file:
        file.write(block + "\n")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_game_is_sound_after_every_step(cardc):
    passed = []
    for block in FILES:
        add(block)
        checked = json.loads(cardc("check", "pond", "--json").stdout)
        assert checked["diagnostics"] == []
        if checked["cards"]:
            report = json.loads(cardc("test", "pond", "--json").stdout)
            assert [test["message"] for test in report["tests"] if not test["passed"]] == []
            passed.append(report["passed"])
    assert passed[-1] == "".join(FILES).count('\ntest "')
    assert {card["status"] for card in checked["cards"]} == {"ok"}


def test_the_pages_commands_build_and_play_the_game(cardc):
    for block in FILES:
        add(block)
    [commands] = [text for language, text in BLOCKS if language == "sh"]
    printed = {}
    for line in commands.splitlines():
        _, command, *arguments = shlex.split(line)
        result = cardc(command, *arguments)
        assert result.exit_code == 0, result.output
        printed[command] = result.stdout
    assert {path.suffix for path in Path("pond").iterdir()} == {".toml", ".cards", ".deck"}
    assert "Bullfrog" in PdfReader("build/pond/proof.pdf").pages[0].extract_text()
    assert re.search(r"Player \d wins", printed["play"])
    assert "frogs" in printed["sim"] and "insects" in printed["sim"]
