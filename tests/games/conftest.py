import json

import pytest

GAME = """
[types.good]
stats = ["cost", "colour"]
stays = true

[stats.cost]

[stats.colour]
words = ["Red", "Blue"]

[tracks.coins]
"""
CARDS = "name,type,cost,colour,copies\nApple,good,1,Red,6\nPlum,good,2,Blue,6\n"


@pytest.fixture
def game_with(write_files):
    """Writes the folder `fair`: a small game with this rulebook."""

    def write(rules, game="", cards=CARDS):
        write_files(
            {"fair/game.toml": GAME + game, "fair/cards.csv": cards, "fair/rules.cards": rules}
        )

    return write


@pytest.fixture
def diagnostics(cardc):
    return lambda folder="fair": json.loads(cardc("check", folder, "--json").stdout)["diagnostics"]
