import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[4]
CARDS = """
    game: dvorak
    thing "Pot"
    action "Oops"
      drow 2
    test "passes"
      your hand: Pot
      do: play Pot
      expect your field: Pot
    test "fails"
      expect your hand: Pot
    test "names a broken card"
      cannot: play Oops
"""


def test_json(cardc, write_files):
    write_files({"a.cards": CARDS})
    result = cardc("test", "a.cards", "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["passed"], report["failed"]) == (1, 1, 2)
    assert report["tests"][0] == {
        "name": "passes",
        "file": "a.cards",
        "line": 5,
        "passed": True,
        "message": None,
    }
    assert report["tests"][1]["message"] == "line 10: your hand holds nothing"
    assert report["tests"][2]["message"].startswith('line 12: "Oops" has an error')
    assert [each["line"] for each in report["diagnostics"]] == [4]


def test_failures_name_their_test_and_line(cardc, write_files):
    write_files({"a.cards": CARDS, "b.cards": "game: gone"})
    result = cardc("test", ".")
    assert 'a.cards:10:3, in "fails"' in result.stderr
    assert result.stdout.splitlines() == [
        "a: 1 passed, 2 failed, and the set has 1 error",
        "b: no tests",
        "in all: 1 passed, 2 failed",
    ]


def test_an_error_in_a_card_fails_the_run_though_no_test_names_it(cardc, write_files):
    write_files({"a.cards": CARDS.partition('test "fails"')[0]})
    result = cardc("test", "a.cards")
    assert (result.exit_code, result.stdout[:21]) == (1, "a: 1 passed, 0 failed")


@pytest.mark.parametrize(
    "path", sorted((ROOT / "tests/data/cases").iterdir()), ids=lambda p: p.stem
)
def test_the_rules_hold(cardc, path):
    result = cardc("test", path)
    count = path.read_text(encoding="utf-8").count('\ntest "')
    assert (result.stderr, result.stdout) == ("", f"{path.stem}: {count} passed, 0 failed\n")


def test_the_manuals_example(cardc, write_files):
    manual = (ROOT / "docs/testing.md").read_text(encoding="utf-8")
    write_files({"a.cards": re.findall(r"```\n(.*?)```", manual, re.DOTALL)[0]})
    assert cardc("test", "a.cards").stdout == "a: 1 passed, 0 failed\n"
