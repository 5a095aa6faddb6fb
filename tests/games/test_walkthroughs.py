"""The manual's pages that make a whole game, followed as a reader would follow them."""

import json
import re
import shlex
from pathlib import Path

import pytest
from pypdf import PdfReader

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, shell=False):
    text = (DOCS / page).read_text(encoding="utf-8")
    found = re.findall(r"^```(\w*)\n(.*?)^```", text, re.M | re.S)
    return [text for language, text in found if (language == "sh") == shell]


def add(block):
    """Appends a block to the file that its first line names."""
    first, _, rest = block.partition("\n")
    path = Path(first.removeprefix("# "))
    path.parent.mkdir(exist_ok=True)
    with path.open("a", encoding="utf-8") as file:
        file.write(rest + "\n")
    return path.parts[0]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", ["your-own-game.md", "standard-turn.md"])
def test_a_game_has_no_error_after_any_step_and_passes_its_tests(cardc, page):
    checked = {}
    for block in blocks(page):
        folder = add(block)
        checked[folder] = json.loads(cardc("check", folder, "--json").stdout)
        assert [
            each for each in checked[folder]["diagnostics"] if each["severity"] == "error"
        ] == []
    passed = 0
    for folder, report in checked.items():
        assert report["diagnostics"] == []
        assert {card["status"] for card in report["cards"]} == {"ok"}
        tested = json.loads(cardc("test", folder, "--json").stdout)
        assert [test["message"] for test in tested["tests"] if not test["passed"]] == []
        passed += tested["passed"]
    assert passed == "".join(blocks(page)).count('\ntest "')


@pytest.mark.parametrize(
    ("page", "folder", "card"),
    [("your-own-game.md", "orchard", "Damson"), ("standard-turn.md", "pond", "Bullfrog")],
)
def test_the_pages_commands_build_and_play_the_game(cardc, page, folder, card):
    for block in blocks(page):
        add(block)
    printed = {}
    for line in blocks(page, shell=True)[0].splitlines():
        _, command, *arguments = shlex.split(line)
        quick = ["--bot", "random"] if command in ("play", "sim") else []
        result = cardc(command, *arguments, *quick)
        assert result.exit_code == 0, result.output
        printed[command] = result.stdout
    assert card in PdfReader(f"build/{folder}/proof.pdf").pages[0].extract_text()
    assert re.search(r"Player \d.* wins?", printed["play"])


@pytest.mark.parametrize("name", ["tally", "hamper"])
def test_the_examples_pass_their_tests_and_are_played_to_their_end(cardc, name):
    folder = DOCS / "examples" / name
    tested = json.loads(cardc("test", folder, "--json").stdout)
    assert (tested["diagnostics"], tested["passed"], tested["failed"]) == ([], 1, 0)
    result = cardc("sim", folder, "--games", "10", "--jobs", "1", "--bot", "random", "--json")
    report = json.loads(result.stdout)
    assert (report["games"], report["unfinished"]) == (10, 0)
