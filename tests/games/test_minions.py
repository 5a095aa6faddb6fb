"""The game in minions/, which takes a sheet of published cards, tried with cards of our own."""

import random
import shutil
from pathlib import Path

import pytest
from language.test_properties import misprinted

from cardc.compiler.diagnostics.report import render
from cardc.compiler.emit import python
from cardc.compiler.project.sets import Rechecker, load_sets
from cardc.compiler.tools.playtest.testing.runner import run_tests
from cardc.runtime import Game

HERE = Path(__file__).parent
SHEET = """name,type,cost,attack,health,durability,tags,text
Toasting Fork,weapon,2,2,,3,,Battlecry: Deal 1 damage.
Yard Hen,minion,1,1,2,,Beast,"Taunt
Deathrattle: Draw a card."
"""


@pytest.fixture(scope="module")
def minions(tmp_path_factory):
    folder = tmp_path_factory.mktemp("minions")
    for name in ("game.toml", "rules.cards", "words.cards"):
        shutil.copy(HERE / "minions" / name, folder)
    shutil.copy(HERE / "minion-cards.txt", folder / "cards.cards")
    (folder / "sheet.csv").write_text(SHEET, "utf-8")
    return load_sets(folder)[0]


def test_the_rules(minions):
    assert [render(each) for each in minions.diagnostics] == []
    outcomes = run_tests(minions)
    assert len(outcomes) > 20
    assert [render(failure) for each in outcomes for failure in each.failures] == []


def test_a_sheet_gives_health_or_durability(minions):
    assert [card.stats["health"] for card in minions.cards[-2:]] == [3, 2]


def test_its_wording_reads_back(minions):
    assert misprinted(minions.cards, minions) == []


def checked(minions, text):
    typed = f'minion "New"\n  cost: 1\n  attack: 1\n  health: 1\n  {text}\n'
    (card,), found = Rechecker(minions).cards(typed, Path("new"))
    return [line.abilities for line in card.lines], [each.code for each in found]


@pytest.mark.parametrize(
    ("text", "typed", "meant"),
    [
        ("Battlecry: If you have a weapon, give {} +1/+2.", "it", "your weapon"),
        ("Deathrattle: If your opponent has a weapon, destroy {}.", "it", "the enemy weapon"),
        ("Whenever you play a minion, if you have a weapon, Freeze {}.", "it", "that minion"),
        ("Battlecry: Choose a minion. Gain its Attack and destroy {}.", "it", "that minion"),
        ("Battlecry: Summon a 1/1 Pup and gain Taunt. Give {} Rush.", "it", "that minion"),
        ("Battlecry: Destroy a minion. Gain Taunt. {} owner draws 1.", "Its", "That minion's"),
        ("Battlecry: Deal 3 damage to {}.", "each player's hero", "each hero"),
        ("Battlecry: Both players draw {}.", "a Mech", "a random Mech"),
    ],
)
def test_two_ways_to_say_it(minions, text, typed, meant):
    abilities, codes = checked(minions, text.format(meant))
    assert codes == []
    assert checked(minions, text.format(typed)) == (abilities, [])


@pytest.mark.parametrize(
    ("text", "unsure", "sure"),
    [
        ("After your hero attacks a minion, Freeze {}.", "it", "that minion"),
        ("After your hero kills a minion, summon a copy of {}.", "it", "that minion"),
        ("Whenever a friendly Beast attacks a minion, destroy {}.", "it", "the defender"),
        ("Inspire: Draw a card. Heal your hero by {} Cost.", "its", "the drawn card's"),
    ],
)
def test_a_pronoun_that_is_taken_for_your_own_card(minions, text, unsure, sure):
    assert checked(minions, text.format(unsure))[1] == ["two-readings"]
    assert checked(minions, text.format(sure))[1] == []


def test_games_end_with_a_fallen_hero(minions):
    pool = python.build_pool(minions)
    deck = [card.name for card in minions.cards] * 3
    for seed in range(5):
        rng, game = random.Random(seed), Game(pool, [deck], seed=seed)
        while game.result is None:
            game.step(lambda choice, rng=rng: choice.random_answer(rng))
        assert game.result.reason == "ending"


def test_neighbours_are_found_once_and_not_for_each_card(minions):
    lines = [line.strip() for line in python.generate(minions).splitlines()]
    calls = [line for line in lines if "ctx.neighbours(" in line]
    assert calls
    assert [line for line in calls if not line.startswith("neighbours")] == []
