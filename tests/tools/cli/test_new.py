from pathlib import Path
from random import Random

import pytest

from cardc.compiler.emit import python
from cardc.compiler.games import shipped_games
from cardc.compiler.project.sets import load_sets
from cardc.compiler.tools.playtest.testing.runner import run_tests
from cardc.runtime import Game

OWN_GAMES = {
    "pool": """
        points.start = 10
        stats = {cost = {}, power = {}, health = {}}
        types.ally = {stats = ["cost", "power", "health"], stays = true, fights = true}
        types.spell.stats = ["cost"]
        zones.hand.deal = 3
        battle = {block = "strike", attack = "power", health = "health"}
        payment = {block = "pool", resource = "mana", cost = "cost"}
        deck = {min = 45, copies = 2, limits.big = {most = 1, stat = "cost", at_least = 5}}
    """,
    "bare": "[types.trick]",
    "ruled": 'extends = "gone"\nhouse_rules = ["whenever you play a thing, draw a card"]',
    "piled": 'extends = "fight"\ntypes.thing.stats = ["energy", "cost"]',
}


@pytest.mark.parametrize("game", [*shipped_games(), *OWN_GAMES])
def test_a_new_set_is_clean_passes_its_tests_and_can_be_won(cardc, write_files, game):
    write_files({f"{name}/game.toml": text for name, text in OWN_GAMES.items()})
    assert cardc("new", "sets/demo", "--game", game).exit_code == 0
    (demo,) = load_sets("sets/demo")
    assert demo.diagnostics == []
    assert {outcome.failures for outcome in run_tests(demo)} == {()}
    pool, rng = python.build_pool(demo), Random(1)
    every_card = [card.name for card in demo.cards for _ in range(card.copies)]
    decks = list(pool.decks)[:1] or ([] if pool.piles else [every_card])
    games = (Game(pool, decks, seed=seed) for seed in range(5))
    # Random play is not expected to win against the game itself.
    decided = {"win", "loss"} if game == "co-op" else {"win"}
    assert any(each.play(lambda c: c.random_answer(rng)).outcome in decided for each in games)


def test_the_first_steps_work_as_they_are_given(cardc, write_files):
    assert cardc("new", "my “first” set").exit_code == 0
    assert cardc("build", "my “first” set").exit_code == 0
    assert Path("build/my “first” set/proof.pdf").read_bytes().startswith(b"%PDF")
    (made,) = load_sets("my “first” set")
    assert (made.title, made.game.title) == ("My First Set", "Legends of Cheese")


def test_a_folder_with_other_things_in_it_is_used(cardc, write_files):
    write_files({"demo/notes.txt": "mine"})
    assert cardc("new", "demo").exit_code == 0
    assert Path("demo/notes.txt").read_text() == "mine"


@pytest.mark.parametrize("existing", ["demo", "demo/first.deck", "demo/game.toml"])
def test_nothing_is_overwritten(cardc, write_files, existing):
    write_files({existing: "mine"})
    result = cardc("new", "demo")
    assert (result.exit_code, result.stderr[:21]) == (1, "error[already-exists]")
    assert {str(p): p.read_text() for p in Path().rglob("*") if p.is_file()} == {existing: "mine"}


def test_an_unknown_game_makes_nothing(cardc, write_files):
    result = cardc("new", "demo", "--game", "fihgt")
    assert (result.exit_code, Path("demo").exists()) == (1, False)
    assert 'did you mean "fight"?' in result.stderr


def test_a_game_in_an_oddly_named_folder(cardc, write_files):
    write_files({f"{name}/game.toml": "[types.trick]" for name in ("a\x1bb", "caf\udce9")})
    assert cardc("new", "demo", "--game", "a\x1bb").exit_code == 0
    assert cardc("check", "demo").exit_code == 0
    result = cardc("new", "other", "--game", "caf\udce9")
    assert ("is not UTF-8" in result.stderr, Path("other").exists()) == (True, False)
