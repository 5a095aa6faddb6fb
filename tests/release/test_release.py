"""What a release made and offered still works. Its files are from pin.py, and are never edited."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from release import client
from release.surface import surface

HERE = Path(__file__).parent
PINNED = sorted(path.parent for path in HERE.glob("*/*/effects.py"))


@pytest.fixture(params=PINNED, ids=lambda path: f"{path.parent.name}-{path.name}")
def pinned(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / request.param.name)


def sources(pinned):
    return pinned / pinned.name


def stored(path):
    return json.loads(path.read_bytes())


@pytest.mark.parametrize("listing", sorted(HERE.glob("*/surface.txt")))
def test_no_command_flag_or_name_is_gone(listing):
    assert set(listing.read_text().splitlines()) - set(surface()) == set()


def test_a_program_sees_the_same_games_from_old_and_new_effects(pinned):
    command = [sys.executable, HERE / "client.py", pinned, sources(pinned)]
    done = subprocess.run(command, capture_output=True, text=True, cwd=pinned)
    assert (done.stderr, done.stdout) == ("", (pinned / "client.txt").read_text())


def test_two_moves_in_another_order_are_noticed(monkeypatch):
    class Swapped(client.Game):
        def play(self, chooser):
            def swapping(choice):
                if choice.kind == "move" and len(choice.options) > 1:
                    choice.options[:2] = choice.options[1::-1]
                return chooser(choice)

            return super().play(swapping)

    (card_set,) = client.load_sets(sources(PINNED[0]))
    pool, seen = client.build_pool(card_set), (PINNED[0] / "client.txt").read_text()
    assert str(client.seeded_game(pool, 0)) in seen
    monkeypatch.setattr(client, "Game", Swapped)
    assert str(client.seeded_game(pool, 0)) not in seen


def test_the_cards_read_as_they_did(pinned, cardc):
    now = json.loads(cardc("check", sources(pinned), "--json").stdout)["cards"]
    for old, new in zip(stored(pinned / "cards.json")["cards"], now, strict=True):
        # Wording may improve.
        assert old | {"text": new["text"]} == {key: new[key] for key in old}


def test_the_cards_tests_pass(pinned, cardc):
    found = json.loads(cardc("test", sources(pinned), "--json").stdout)
    assert found["failed"] == 0 < found["passed"]


@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_a_saved_game_replays_and_is_left_as_it_is(pinned, cardc, bot):
    saved = pinned / f"saved-{bot}.json"
    before = saved.read_bytes()
    done = cardc("play", sources(pinned), "--replay", saved)
    assert (done.exit_code, done.stderr, saved.read_bytes()) == (0, "", before)


def test_a_report_opens_and_keeps_its_keys(pinned, cardc):
    report = pinned / "report.json"
    options = ["--games", 2, "--jobs", 1, "--bot", "random", "--json", "--against", report]
    done = cardc("sim", sources(pinned), *options)
    assert done.exit_code == 0
    assert stored(report).keys() <= json.loads(done.stdout).keys()


def test_what_was_printed_is_not_printed_again(pinned, cardc):
    """Only a card whose wording has improved counts as changed."""
    output = pinned / "out" / pinned.name
    output.mkdir(parents=True)
    shutil.copy(pinned / "printed.json", output)
    assert cardc("print", sources(pinned), "-o", output.parent, "--changed").exit_code == 0
    now = json.loads(cardc("check", sources(pinned), "--json").stdout)["cards"]
    wording = {card["name"]: card["text"] for card in stored(pinned / "cards.json")["cards"]}
    reworded = {card["name"] for card in now if card["text"] != wording[card["name"]]}
    old, new = (stored(folder / "printed.json")["pdf"] for folder in (pinned, output))
    assert {name for name in old if old[name] != new[name]} <= reworded
