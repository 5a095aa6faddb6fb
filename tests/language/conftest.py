import pytest

from cardc.compiler.project.sets import load_sets

STATS = {
    ("cheese", "cheese"): "level: 3",
    ("gone", "thing"): "level: 3",
    ("gone", "action"): "level: 1",
    ("fight", "fighting thing"): "energy: 1\n  attack: 3\n  defense: 1",
}
OTHERS = {
    "cheese": """
keyword "Ripen N"
  at the start of your turn, this gains N levels
keyword "Wall"
  this cannot attack
  this must be attacked first
keyword "Fort N"
  Wall
  Ripen N
keyword "Snack"
  draw a card
cheese "Curd"
  level: 1
cheese "Feta"
  level: 2
  tags: smelly
cheese "Gouda"
  level: 4
cheese "Cheddar"
  level: 6
cheese "Brie"
  level: 3
  forsight: draw 2
cheese "Medic"
  level: 1
  repetitive: gain 1 cheesy point
power up "Cracker"
  draw a card
power up "Knife"
  destroy target cheese
power up "Hail"
  deal 2 damage to each cheese
""",
    "gone": """
thing "Kid"
  level: 2
thing "Giant"
  level: 6
thing "Sparks"
  level: 1
  ability: deal 2 damage to target thing
action "Brick"
  level: 1
  deal 3 damage to target thing
""",
    "fight": """
thing "Cell"
  energy: 5
thing "Core"
  energy: 10
fighting thing "Tank"
  energy: 1
  attack: 4
  defense: 2
action "Salvo"
  energy: 1
  cost: 10
  deal 2 damage to target opponent
total destruction "Lance"
  energy: 1
  destroy target opponent
""",
    "dvorak": 'thing "Teapot"\n',
}


@pytest.fixture
def one_card(write_files):
    """Loads a set with a card called X among a few plain ones. `kind` is "game: type"."""

    def load(kind, text, script=""):
        game, _, card_type = kind.partition(": ")
        stats = STATS.get((game, card_type), "energy: 1" if game == "fight" else "")
        lines = "".join(f"  {line}\n" for line in text.split("\n"))
        test = 'test "it"\n' + "".join(f"  {line.strip()}\n" for line in script.split(";"))
        source = f'game: {game}\n{card_type} "X"\n{lines}  {stats}\n{OTHERS[game]}'
        write_files({"x.cards": source + test * bool(script)})
        return load_sets("x.cards")[0]

    return load
