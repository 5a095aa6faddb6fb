import json
import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from cardc.compiler.project import sets

GOOD = """
    game: cheese
    cheese "Brie"
      level: 3
      copies: 2
      forsight: draw 2
      flavor: Soft.
    power up "Époisses"
      manual: Hold your nose.
"""
BAD = 'game: cheese\ncheese "Comté"\n  level: 1\n  once: drow 2\ncheese "Curd"\n  level: 1'
CARDC = [sys.executable, "-m", "cardc.compiler.cli"]


@pytest.fixture(autouse=True)
def files(write_files):
    write_files({"good.cards": GOOD, "bad.cards": BAD})


def test_a_good_set_is_summed_up_with_its_manual_cards(cardc):
    result = cardc("check", "good.cards")
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.splitlines() == [
        "good: 2 cards, no errors",
        "  1 card has manual text, which is printed but never runs: Époisses",
    ]
    assert sorted(path.name for path in Path().iterdir()) == ["bad.cards", "good.cards"]


def test_errors_go_to_standard_error(cardc):
    result = cardc("check", ".")
    assert result.exit_code == 1
    assert result.stdout.splitlines()[:2] == ["bad: 2 cards, 1 error", "good: 2 cards, no errors"]
    assert 'bad.cards:4:9, in "Comté"' in result.stderr


def test_json_lists_every_card_and_diagnostic(cardc):
    result = cardc("check", ".", "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, result.stderr) == (1, "")
    assert [card["status"] for card in report["cards"]] == ["error", "ok", "ok", "manual"]
    assert report["cards"][2] == {
        "name": "Brie",
        "type": "cheese",
        "stats": {"level": 3},
        "tags": [],
        "copies": 2,
        "flavor": "Soft.",
        "text": "Forsight Effect: Draw 2 cards.",
        "status": "ok",
    }
    assert [(d["line"], d["suggestion"]) for d in report["diagnostics"]] == [(4, "  once: draw 2")]


@pytest.mark.parametrize(
    ("command", "empty"),
    [("check", {"cards": []}), ("test", {"passed": 0, "failed": 0, "tests": []})],
)
def test_json_is_one_object_even_with_no_set(cardc, command, empty):
    result = cardc(command, "nowhere", "--json")
    report = json.loads(result.stdout)
    assert [each["code"] for each in report.pop("diagnostics")] == ["no-such-path"]
    assert (result.exit_code, report) == (1, empty)


def test_manual_forgives_text_that_does_not_compile(cardc):
    result = cardc("check", "bad.cards", "--manual")
    assert (result.exit_code, result.stdout.rpartition(": ")[2]) == (0, "Comté\n")


def test_the_lines_of_tests_are_checked_and_not_run(cardc, write_files):
    tests = """
    test "malformed"
      do: play Bree
      expct winner: you
    test "would fail"
      expect winner: you
    """
    write_files({"good.cards": GOOD + tests})
    found = json.loads(cardc("check", "good.cards", "--json").stdout)["diagnostics"]
    assert [each["suggestion"] for each in found] == ["  do: play Brie", "  expect winner: you"]


def test_a_flood_of_errors_is_cut_short(cardc, write_files):
    write_files({"a.cards": "game: dvorak\n" + "".join(f'thng "T{n}"\n' for n in range(230))})
    result = cardc("check", "a.cards")
    assert result.stderr.count("error[") == 200
    assert "30 more are not shown" in result.stderr


@pytest.mark.parametrize("arguments", [["check"], ["chek", "."], ["check", ".", "--nope"]])
def test_wrong_usage(cardc, arguments):
    assert cardc(*arguments).exit_code == 2


def test_version(cardc):
    assert cardc("--version").stdout == f"cardc {version('cardc')}\n"


def test_help_lists_every_command(cardc):
    listed = [
        line.split()[0] for line in cardc("--help").stdout.split("Commands:\n")[1].splitlines()
    ]
    assert (
        " ".join(listed) == "new check build test print play sim studio import fmt phrases explain"
    )


@pytest.mark.parametrize(
    ("trouble", "status", "said"),
    [
        (KeyboardInterrupt(), 130, "Stopped."),
        (OSError(28, "No space left on device", "x"), 1, "I can't use x: no space left on device"),
    ],
)
def test_trouble_from_outside_gives_no_traceback(cardc, monkeypatch, trouble, status, said):
    def fail(*_, **__):
        raise trouble

    monkeypatch.setattr(sets, "load_sets", fail)
    result = cardc("check", ".")
    assert (result.exit_code, result.stderr.strip().endswith(said)) == (status, True)


def test_a_terminal_that_is_not_utf8():
    environment = os.environ | {"PYTHONIOENCODING": "latin-1"}
    done = subprocess.run([*CARDC, "check", "bad.cards"], env=environment, capture_output=True)
    assert done.stderr.splitlines()[1:3] == [
        b'  +- bad.cards:4:9, in "Comt\xe9"',
        b" 4|   once: drow 2",
    ]


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*CARDC, "check", "good.cards"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_check_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *CARDC[1:], "check", "good.cards", "--json"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    heavy = {"PIL", "cardc.runtime.game", "jinja2", "mwparserfromhell", "pypdf", "rich", "typst"}
    assert imported & {"lark", *heavy} == {"lark"}
