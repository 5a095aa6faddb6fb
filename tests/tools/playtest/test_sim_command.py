import json
import re
import shlex
from html.parser import HTMLParser
from pathlib import Path

import pytest

from cardc.compiler.emit.python import build_pool, generate
from cardc.compiler.tools.playtest import sim
from cardc.compiler.tools.playtest.seating import arrange
from cardc.compiler.tools.playtest.sim.batches import Plan, play_batch
from cardc.compiler.tools.playtest.sim.page import render_page
from cardc.compiler.tools.playtest.sim.summary import replay_command

LOOP = """
    game: cheese
    cheese "Echo"
      level: 1
      copies: 2
      when this is played, gain 1 cheesy point
      whenever you gain cheesy points, gain 1 cheesy point
    cheese "Plain"
      level: 5
      copies: 38
"""


def two_kinds(level, name="Odd"):
    return (
        f'game: cheese\ncheese "{name}"\n  level: {level}\n  copies: 6\n  manual: Sing.\n'
        'cheese "Plain"\n  level: 5\n  copies: 34\n'
    )


def test_json_has_the_promised_keys(cardc, sets):
    result = cardc(
        "sim",
        sets / "duel",
        "--games",
        12,
        "--jobs",
        1,
        "--json",
        "--deck",
        "imps",
        "--deck",
        "giants",
    )
    report = json.loads(result.stdout)
    assert (result.exit_code, result.stderr) == (0, "")
    assert (report["games"], report["draws"], report["unfinished"]) == (12, 0, 0)
    assert list(report["wins"]) == ["giants", "imps"]
    assert report["wins"]["giants"] > report["wins"]["imps"]
    assert " ".join(report) == (
        "version set format players bot seed games decisions wins draws unfinished decks seats "
        "pairings turns endings problems cards notes formats left_out losses table shared"
    )
    assert " ".join(report["cards"][0]) == (
        "name stats text manual drawn played stuck win_rate_drawn win_rate_not_drawn effect verdict"
        " base bought"
    )


def test_a_loop_comes_with_a_command_that_replays_it(cardc, write_files):
    write_files({"my set.cards": LOOP})
    result = cardc("sim", "my set.cards", "--games", 30, "--jobs", 1, "--bot", "random", "--json")
    report = json.loads(result.stdout)
    [problem] = report["problems"]
    assert (problem["reason"], problem["cards"]) == ("runaway", ["Echo"])
    assert problem["games"] == report["draws"] > 0
    replayed = cardc(*shlex.split(problem["replay"])[1:]).stdout
    assert replayed.splitlines()[-1] == "A draw: an endless loop of Echo."


@pytest.mark.parametrize("name", ["cheese.cards", "fight.cards", "gone.cards"])
def test_play_shows_the_very_game_that_sim_played(sample, cardc, sets, write_files, name):
    card_set = sample(name)
    plan = Plan(generate(card_set), (arrange(build_pool(card_set)),), "greedy", 0, 10)
    tally = play_batch(plan, range(7, 8))
    cardc(*shlex.split(replay_command(plan, 7, ["play", str(sets / name), "--save", "game.json"])))
    assert len(json.loads(Path("game.json").read_text())["answers"]) == tally.decisions


def test_against_shows_what_an_edit_changed(cardc, write_files):
    write_files({"a.cards": two_kinds(1)})
    run = "sim", "a.cards", "--games", 120, "--jobs", 1
    Path("old.json").write_text(cardc(*run, "--json").stdout, encoding="utf-16")
    same = json.loads(cardc(*run, "--json", "--seed", 1, "--against", "old.json").stdout)["against"]
    assert (same["edited"], [each for each in same["changes"] if each["clear"]]) == ([], [])
    write_files({"a.cards": two_kinds(15)})
    shown = cardc(*run, "--against", "old.json").stdout
    assert "Edited: Odd." in shown
    assert re.search(r"effect of Odd +-[\d.]+ +\+[\d.]+ +a clear change", shown)
    assert "Too strong: Odd." in shown
    damaged = re.sub(r'"value": [\d.]+', '"value": NaN', Path("old.json").read_text("utf-16"))
    write_files({"old.json": damaged})
    assert "this is not a report" in cardc(*run, "--against", "old.json").stderr


@pytest.mark.parametrize("content", ["", "[]", '{"version": 1}', '{"games": 0}', "\x00\xff"])
def test_against_a_file_that_is_no_report(cardc, write_files, content):
    write_files({"a.cards": two_kinds(1), "old.json": content})
    result = cardc("sim", "a.cards", "--against", "old.json")
    assert result.exit_code == 1
    assert "this is not a report from cardc sim" in result.stderr


def test_the_page_stands_alone_and_keeps_text_as_text(cardc, write_files):
    name = "<script>[red]&'"
    write_files({"a.cards": two_kinds(3, name)})
    result = cardc("sim", "a.cards", "--games", 20, "--jobs", 1, "--html", "out/report.html")
    tags, words = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = words.append
    parser.feed(Path("out/report.html").read_text(encoding="utf-8"))
    assert not {"script", "link"} & {tag for tag, _ in tags}
    sources = [attributes["src"][:16] for _, attributes in tags if "src" in attributes]
    assert sources == ["data:image/webp;"] * 2
    for text in (" ".join("".join(words).split()), " ".join(result.stdout.split())):
        assert f"these cards were played without it: {name}." in text
        assert "Bots are not people." in text


def test_a_set_with_errors_is_not_played(cardc, write_files):
    write_files({"a.cards": 'game: cheese\ncheese "Odd"\n  level: 1\n  copies: 40\n  juggle\n'})
    result = cardc("sim", "a.cards", "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["games"], report["diagnostics"][0]["line"]) == (1, 0, 5)
    assert cardc("sim", "a.cards", "--manual", "--games", 1).exit_code == 0


def test_a_page_that_cannot_be_written_is_refused_before_any_game(cardc, write_files, monkeypatch):
    write_files({"a.cards": two_kinds(3)})
    Path("report.html").symlink_to("no/such/folder/report.html")
    monkeypatch.setattr(sim, "simulate", lambda *_, **__: pytest.fail("games were played"))
    result = cardc("sim", "a.cards", "--html", "report.html")
    assert result.exit_code == 1
    assert "report.html: no such file" in result.stderr


def test_direction_marks_and_escapes_do_not_reach_the_page(set_of):
    card_set = set_of(two_kinds(3))
    report = sim.simulate(card_set, 1) | {"set": "Tw\u202ein\u200f\x1bs", "cards": []}
    page = render_page(report | {"notes": ["a\u202eb\x1b"]}, card_set)
    assert "<title>Twins: balance report</title>" in page
    assert not {"\u202e", "\u200f", "\x1b"} & set(page)


FOUR_DECKS = {
    "game.toml": """
        extends = "cheese"
        [deck]
        min = 1
        copies = 40
        [formats.quick.points]
        start = 30
    """,
    "a.cards": """
        cheese "Plain"
          level: 3
        cheese "Spare"
          level: 3
        power up "Bomb"
          deal 99 damage to your opponent
    """,
    "a.deck": "30 Plain\n2 Brie\n",
    "b.deck": "30 Plain\n",
    "c.deck": "format: quick\n30 Plain\n",
    "d.deck": "format: quick\n28 Plain\n2 Bomb\n",
}


def test_what_was_not_played_is_named_and_base_cards_are_marked(cardc, write_files):
    write_files(FOUR_DECKS)
    shown = " ".join(cardc("sim", ".", "--games", 2, "--html", "r.html").stdout.split())
    for text in (shown, Path("r.html").read_text()):
        assert "Not played: 2 decks, c and d." in text
        assert "In no deck that was played: 2 cards, Bomb and Spare." in text
        assert text.count("base game") in (1, 2)
    assert "Brie (base game)" in shown


def test_every_format_plays_each_deck_among_its_own(cardc, write_files):
    write_files(FOUR_DECKS)
    run = cardc("sim", ".", "--games", 400, "--jobs", 1, "--format", "all", "--json")
    report = json.loads(run.stdout)
    assert [each["decks"] for each in report["pairings"]] == [["a", "b"], ["c", "d"]]
    assert report["formats"] == ["standard", "quick"]
    assert report["left_out"] == {"decks": [], "cards": ["Spare"]}
    assert (report["cards"][0]["name"], report["cards"][0]["verdict"]) == ("Bomb", "too strong")
