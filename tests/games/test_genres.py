"""The four shipped games that are played by a rulebook, and two of other genres."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest

from cardc.compiler.emit.python import build_pool
from cardc.compiler.emit.wording import printed_lines
from cardc.compiler.games import shipped_games
from cardc.compiler.project.sets import load_sets
from cardc.compiler.tools.playtest.seating import arrange
from cardc.compiler.tools.playtest.testing.runner import run_tests

GENRES = ["co-op", "deck-builder", "duel", "party"]
OTHERS = {name: Path(__file__).parent / name for name in ("draft", "tricks")}
each_genre = pytest.mark.parametrize("genre", GENRES)
each_game = pytest.mark.parametrize("genre", [*GENRES, *OTHERS])


@cache
def shipped(genre):
    (card_set,) = load_sets(OTHERS.get(genre) or shipped_games()[genre])
    return card_set


@each_game
def test_every_card_runs_and_every_test_passes(genre):
    card_set = shipped(genre)
    assert card_set.diagnostics == []
    assert {card.status for card in card_set.cards} == {"ok"}
    assert [outcome for outcome in run_tests(card_set) if not outcome.passed] == []


@each_genre
def test_every_card_has_a_test(genre):
    card_set = shipped(genre)
    said = " ".join(line.value for test in card_set.tests for line in test.lines)
    assert [card.name for card in card_set.cards if card.name not in said] == []


@each_game
def test_random_games_end_and_keep_every_card(genre):
    pool = build_pool(shipped(genre))
    rules = pool.formats["standard"]
    for players in range(rules.min_players, rules.max_players + 1):
        for seed in range(3):
            game, rng = arrange(pool, players=players).deal(pool, seed, log=False), Random(seed)
            dealt = len(game.state.where)
            result = game.play(lambda choice, rng=rng: choice.random_answer(rng))
            assert result.outcome in ("win", "loss"), result
            piles = {id(pile): pile for zone in game.state.piles.values() for pile in zone}
            assert sum(map(len, piles.values())) == dealt


@each_genre
def test_the_wording_that_would_be_generated(genre, snapshot):
    card_set = replace(shipped(genre), game=replace(shipped(genre).game, as_written=False))
    lines = [
        f"{card.name}: {''.join(run.text for run in runs)}"
        for card in card_set.cards
        for runs in printed_lines(card, card_set)
    ]
    assert "\n".join(lines) == snapshot


@each_genre
def test_a_new_set_has_a_rulebook_of_its_own_and_plays(genre, cardc, write_files):
    write_files({})
    assert cardc("new", "my-game", "--game", genre).exit_code == 0
    assert "extends" not in Path("my-game/game.toml").read_text()
    assert 'phase "' in Path("my-game/rules.cards").read_text()
    assert json.loads(cardc("check", "my-game", "--json").stdout)["diagnostics"] == []
    tested = json.loads(cardc("test", "my-game", "--json").stdout)
    assert (tested["passed"], tested["failed"]) == (2, 0)
    played = cardc("sim", "my-game", "--games", "4", "--jobs", "1", "--bot", "random", "--json")
    assert json.loads(played.stdout)["unfinished"] == 0
