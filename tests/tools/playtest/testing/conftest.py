import pytest

from cardc.compiler.project.sets import load_sets
from cardc.compiler.tools.playtest.testing.runner import run_tests

CHEESES = """
cheese "Brie"
  level: 3
  forsight: draw 2
cheese "Gouda"
  level: 4
cheese "Twin"
  level: 2
  once: gain 1 cheesy point
  once: gain 2 cheesy points
cheese "Spore"
  level: 1
  repetitive: put a mold counter on this
cheese "3 Cheeses"
  level: 1
cheese "Ham, Egg (Fried)"
  level: 1
cheese "Toast with Jam"
  level: 9
power up "Cracker"
  draw a card
power up "Knife"
  destroy target cheese
power up "Sweep"
  destroy up to two cheeses
power up "Offer"
  you may draw a card
power up "Menu"
  choose one: draw 2; or gain 4 cheesy points
power up "Gift"
  target player gains 3 cheesy points
power up "Tidy"
  discard a card
power up "Toss"
  roll a die and deal that much damage to your opponent
power up "Doom"
  each player loses 50 cheesy points
power up "Trap"
  when an enemy cheese attacks, destroy it
"""
FIGHTERS = """
thing "Cell"
  energy: 6
thing "Spark"
  energy: 4
fighting thing "Tank"
  energy: 10
  attack: 4
  defense: 2
action "Lance"
  energy: 1
  cost: 4
  destroy target opponent
"""
POOL = """
extends = "dvorak"
stats.cost = {}
types.thing.stats = ["cost"]
payment = {block = "pool", resource = "mana", cost = "cost", most = 8}
"""
SETS = {
    "cheese": CHEESES,
    "fight": FIGHTERS,
    "gone": 'thing "Scout"\n  level: 3\n  ability: draw 1\n',
    "pool": 'thing "Golem"\n  cost: 5\n',
}


@pytest.fixture
def failures(write_files):
    """Runs one test, given with `;` between its lines, and gives what failed."""

    def run(lines, game="cheese"):
        test = "\n  ".join(['test "t"', *lines.split("; ")])
        write_files({"pool/game.toml": POOL, "t.cards": f"game: {game}\n{test}\n{SETS[game]}"})
        (card_set,) = load_sets("t.cards")
        assert card_set.diagnostics == []
        (outcome,) = run_tests(card_set)
        return outcome.failures

    return run
