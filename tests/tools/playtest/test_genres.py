"""Bots, play and sim in games that have a rulebook.

`CARDC_GAMES` sets how many games the bots play against random, and `pytest -rP` shows the result.
"""

import json
import os
import re
import shutil
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from cardc.compiler import build_pool, load_sets
from cardc.compiler.tools.cli import main
from cardc.compiler.tools.playtest.bots import default_bot, make_bot, play_out
from cardc.compiler.tools.playtest.bots.planner.fitting import fit
from cardc.compiler.tools.playtest.seating import arrange
from cardc.compiler.tools.playtest.sim import phrasing, simulate

GENRES = ["deck-builder", "party", "duel", "co-op"]
GAMES = int(os.environ.get("CARDC_GAMES", "8"))


def winners(pool, seed, kinds):
    seating = arrange(pool, players=len(kinds))
    bots = [make_bot(kind, seed, seat) for seat, kind in enumerate(kinds)]
    return play_out(seating.deal(pool, seed, log=False), bots)[0].winners


@pytest.mark.parametrize(("name", "players"), [("deck-builder", 2), ("party", 3), ("duel", 2)])
def test_the_default_bot_beats_random(genre, name, players):
    pool, won = build_pool(genre(name)), 0
    for seed in range(GAMES):
        seat = seed // 2 % players
        kinds = [default_bot(pool) if at == seat else "random" for at in range(players)]
        won += winners(pool, seed, kinds) == (seat,)
    print(name, won, "of", GAMES)
    assert won >= (0.75 if players == 2 else 0.6) * GAMES


def test_the_default_bots_win_together_more_often_than_random_ones(genre):
    pool, won = build_pool(genre("co-op")), Counter()
    for seed in range(2 * GAMES):
        for kind in (default_bot(pool), "random"):
            won[kind] += bool(winners(pool, seed, [kind] * 2))
    print(dict(won), "of", 2 * GAMES)
    assert won["planner"] >= won["random"] + GAMES / 3


def test_the_fit_finds_weights_and_doubts_what_it_has_seldom_seen():
    rng = Random(0)
    rows = [{"a": rng.random(), "b": 50 * rng.random()} for _ in range(500)] + [{"rare": 1}]
    targets = [2 * row.get("a", 0) - 0.1 * row.get("b", 0) + row.get("rare", 0) for row in rows]
    assert fit(rows, targets, {}, lambda _: 1) == pytest.approx(
        {"a": 2, "b": -0.1, "rare": 0.5}, rel=0.05
    )


def changed(card_set, folder, old, new):
    shutil.copytree(card_set.folder, folder)
    sheet = folder / "cards.csv"
    assert old in sheet.read_text("utf-8")
    sheet.write_text(sheet.read_text("utf-8").replace(old, new), "utf-8")
    return load_sets(folder)[0]


def verdicts(report):
    return {card["name"]: card["verdict"] for card in report["cards"] if card["verdict"]}


def test_a_bargain_is_found_by_what_buying_it_adds(sample):
    report = simulate(sample("stalls"), 300, bot="random")
    assert report["cards"][0]["name"] == "Pearl"
    assert [name for name, said in verdicts(report).items() if said == "too strong"] == ["Pearl"]
    assert report["cards"][0]["bought"] > 300
    assert sum(report["wins"].values()) == 300 > report["shared"] > 0


def test_a_shared_win_is_a_win_and_is_split(sample, tmp_path):
    shutil.copytree(sample("stalls").folder, tmp_path / "a")
    for path in (tmp_path / "a").glob("*.cards"):
        path.write_text(re.sub("score: .*", "score: 1", path.read_text("utf-8")), "utf-8")
    report = simulate(load_sets(tmp_path / "a")[0], 9, bot="random", players=2)
    assert (report["shared"], report["draws"]) == (9, 0)
    assert [each["outcome"] for each in report["endings"]] == ["win"]
    assert json.dumps(report["wins"]) == '{"seat 1": 4.5, "seat 2": 4.5}'
    assert [each["value"] for each in report["seats"].values()] == [0.5, 0.5]
    rates = [card["win_rate_drawn"] for card in report["cards"]]
    assert {each["value"] for each in rates if each} == {0.5}
    assert "A shared win is split evenly, as in 9 games." in phrasing.key(report)


def test_a_table_has_one_win_rate_and_its_best_card_is_found_though_all_are_drawn(sample):
    report = simulate(sample("beacon"), 300, bot="random", players=2)
    won = report["wins"]["table"]
    assert 0 < won == 300 - report["losses"]
    assert report["table"]["value"] == pytest.approx(won / 300, abs=1e-4)
    assert (report["seats"], report["draws"], report["cards"][0]["name"]) == ({}, 0, "Tar")
    assert verdicts(report)["Tar"] == "too strong"
    assert phrasing.findings(report)[0].startswith("The table wins")


@pytest.mark.parametrize("name", GENRES)
def test_any_typing_plays_to_an_end_that_replays(genre, name, write_files):
    rng, path = Random(0), str(genre(name).folder)
    typed = "\n".join(rng.choice(["1", "1", "1", "2", "3", "pass", "pass"]) for _ in range(3000))
    options = ["--seed", "1", "--bot", "greedy", "--save", "game.json"]
    played = CliRunner().invoke(main, ["play", path, *options], typed, catch_exceptions=False)
    saved = json.loads(Path("game.json").read_text())
    assert saved["outcome"]
    assert " ".join(played.stdout.split()).endswith(saved["log"][-1])
    again = CliRunner().invoke(main, ["play", path, "--replay", "game.json"])
    assert " ".join(again.stdout.split()).endswith(saved["log"][-1])


def test_a_saved_game_knows_its_rulebook_and_its_market(genre, cardc, write_files, tmp_path):
    changed(genre("deck-builder"), tmp_path / "a", "Wool", "Wool")
    cardc("play", "a", "--bot", "random", "--save", "game.json")
    rules = Path("a/rules.cards")
    rules.write_text(rules.read_text("utf-8").replace("draw 5 cards", "draw 6 cards"), "utf-8")
    sheet = Path("a/cards.csv")
    sheet.write_text(sheet.read_text("utf-8").replace("Cargo,,8,5", "Cargo,,8,6"), "utf-8")
    said = cardc("play", "a", "--resume", "game.json").stderr
    assert 'changed since: rulebook and card "Clock Crate"' in said
