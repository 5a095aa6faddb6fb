from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cardc.compiler.diagnostics import InputError
from cardc.compiler.diagnostics.report import render
from cardc.compiler.games import load_game, shipped_games

CHEESE = 'extends = "cheese"\n'
CREATURES = """
[points]
start = 20
[stats.power]
[stats.health]
[types.creature]
stays = true
fights = true
"""
STRIKE = '[battle]\nblock = "strike"\nattack = "power"\nhealth = "health"\n'

ONE_MISTAKE = {
    "text without quotes": "name = My Game",
    "colon for equals": 'extends: "cheese"',
    "capital true": CHEESE + "[turn]\ncoin_flip = True",
    "table name with a space": CHEESE + "[types.power up]",
    "list without quotes": CHEESE + "tags = [elf, orc]",
    "open list": CHEESE + 'tags = ["elf"\n[turn]',
    "open quote": 'extends = "cheese',
    "set twice": CHEESE + "players = 2\nplayers = 3",
    "set twice in other case": CHEESE + "players = 2\nPlayers = 3",
    "table twice": CHEESE + "[turn]\n[turn]",
    "backslash": 'extends = "..\\games\\base"',
    "unknown key": CHEESE + "[turn]\nhand_limt = 3",
    "unknown key far from any": CHEESE + "[deck]\nsideboard = 3",
    "misspelt extends": 'extend = "cheese"',
    "top key under a table": CHEESE + '[turn]\nhouse_rules = ["draw 1"]',
    "table key on top": CHEESE + "hand_limit = 3",
    "number in quotes": CHEESE + 'turn.draw = "2"',
    "word for a number": CHEESE + 'turn.draw = "two"',
    "negative": CHEESE + "deck.min = -1",
    "fraction": CHEESE + "points.start = 2.5",
    "not a flag": CHEESE + "turn.coin_flip = 1",
    "not a table": CHEESE + "turn = 3",
    "list of tables": '[[types]]\nname = "thing"',
    "bad choice": CHEESE + 'turn.empty_deck = "loose"',
    "no players": CHEESE + "players = 0",
    "players backwards": CHEESE + "players = [4, 2]",
    "punctuation in a word": CHEESE + 'zones.deck.name = "deck: main"',
    "unknown game": 'extends = "chese"',
    "unknown folder": 'extends = "../nowhere"',
    "extends itself": 'extends = "."',
    "empty": "",
    "unknown stat": CHEESE + 'battle.attack = "levle"',
    "unknown stat of a fighter": CHEESE + 'types.cheese.stats = ["levle"]',
    "unknown zone": CHEESE + 'battle.shields = "walls"',
    "unknown label": CHEESE + 'default_label = "onse"',
    "unknown type": CHEESE + 'types.wedge.kind_of = "chese"',
    "unknown column": CHEESE + 'columns.Strength = "levl"',
    "kind of itself": CHEESE + 'types.elf.kind_of = "orc"\ntypes.orc.kind_of = "elf"',
    "removing nothing": CHEESE + "labels.forsigt = false",
    "removing what is used": CHEESE + "labels.once = false",
    "removing the hand": CHEESE + "zones.hand = false",
    "shared hand": CHEESE + "zones.hand.shared = true",
    "dealing to the deck": CHEESE + "zones.deck.deal = 4",
    "cost as default": CHEESE + 'default_label = "extra summon"',
    "points without start": 'extends = "dvorak"\n[points]\nname = "gold"',
    "lost at the start": CHEESE + "points.start = 0",
    "block without stat": CREATURES + 'stats = ["power"]\n' + STRIKE.rpartition("health =")[0],
    "fighter without stat": CREATURES + 'stats = ["power"]\n' + STRIKE,
    "battle without block": CREATURES + '[battle]\nattack = "power"',
    "battle without fighters": CHEESE + "types.cheese.fights = false",
    "fighter that leaves": CHEESE + "types.cheese.stays = false",
    "nothing to lose": CHEESE + "points = false",
    "cost without payment": CHEESE + "battle.attack_cost = 2",
    "pool without resource": CHEESE + '[payment]\nblock = "pool"\ncost = "level"',
    "spent to the discards": 'extends = "fight"\npayment.spent = "discard"',
    "no shields dealt": 'extends = "fight"\nzones.shields.deal = 0',
    "nowhere to burn": CHEESE + 'turn.empty_deck = "burn"',
    "deck too small": CHEESE + "deck.max = 30",
    "limit on nothing": CHEESE + "deck.limits.rare.most = 1",
    "words in a format": CHEESE + 'formats.quick.points.name = "gold"',
    "unknown type in a format": CHEESE + "formats.quick.types.chese.per_turn = 2",
    "standard format": CHEESE + "formats.standard.deck.min = 2",
    "word of the grammar": CHEESE + "[zones.target]",
    "two types with one word": CHEESE + '[types.wheel]\nsynonyms = ["cheeses"]',
    "stat named as a field": CHEESE + "[stats.rarity]",
    "label named as a stat": CHEESE + "[labels.level]",
    "type named as a block": CHEESE + "[types.test]",
    "a range of players": "players = 2-4\n" + CHEESE,
    "synonym of a game word": CHEESE + 'synonyms.graveyard = "your hand"',
}


@pytest.fixture
def mistakes(write_files):
    def load(text, **others):
        write_files({"mine/game.toml": text} | {f"{k}/game.toml": v for k, v in others.items()})
        with pytest.raises(InputError) as caught:
            load_game("mine")
        return caught.value.diagnostics

    return load


@pytest.mark.parametrize("name", ONE_MISTAKE)
def test_one_mistake_gives_one_error(name, mistakes, snapshot):
    (found,) = mistakes(ONE_MISTAKE[name])
    assert found.place.file == "mine/game.toml"
    # Only the first line of a hint: a later one may point into the installed games.
    assert render(replace(found, hint=found.hint.split("\n")[0])) == snapshot


@pytest.mark.parametrize(
    "name",
    [
        "unknown key",
        "misspelt extends",
        "bad choice",
        "unknown game",
        "unknown stat",
        "unknown label",
    ],
)
def test_the_suggested_line_mends_the_game(name, mistakes, write_files):
    (found,) = mistakes(ONE_MISTAKE[name])
    write_files(
        {"mine/game.toml": ONE_MISTAKE[name].replace(found.place.excerpt, found.suggestion)}
    )
    assert load_game("mine").title == "Legends of Cheese"


def test_all_mistakes_come_in_one_run(mistakes):
    found = mistakes(CHEESE + 'nmae = "x"\nbattle.attack = "no"\n[turn]\ndraw = -1\n[types.test]')
    assert [(each.code, each.place.line, each.place.column) for each in found] == [
        ("unknown-key", 2, 1),
        ("unknown-name", 3, 18),
        ("bad-value", 5, 8),
        ("word-collision", 6, 8),
    ]


def test_a_chain_of_games_can_be_longer_than_the_stack_is_deep(write_files):
    write_files({f"g{n}/game.toml": f'extends = "../g{n - 1}"' for n in range(1, 1100)})
    write_files({"g0/game.toml": CHEESE})
    found = load_game("g1099")
    assert (len(found.bases), found.rules) == (1100, load_game("cheese").rules)


def test_a_cycle_names_its_games(mistakes):
    (found,) = mistakes('extends = "../other"', other='\nplayers = 2\nextends = "../mine"')
    assert found.message == "a game cannot extend itself: mine extends other extends mine"
    assert found.place[:3] == ("other/game.toml", 2, 12)


@pytest.mark.parametrize(
    "text", ["a = " + "[" * 5000, "a" + ".a" * 200 + " = 1", "players = " + "9" * 5000]
)
def test_outlandish_files_are_refused(text, mistakes):
    assert [found.code for found in mistakes(text)] == ["toml-syntax"]


VALUES = [
    "false",
    "true",
    "0",
    "-1",
    "nan",
    '""',
    '"x"',
    "[]",
    "[1]",
    '["x"]',
    "{}",
    "{a = 1}",
    "1979-05-27",
]


@settings(
    max_examples=150, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck)
)
@given(st.sampled_from(list(shipped_games())), st.data())
def test_any_edit_gives_a_game_or_mistakes_placed_in_its_file(write_files, name, data):
    lines = (shipped_games()[name] / "game.toml").read_text(encoding="utf-8").split("\n")
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(lines) - 1))
        key = lines[at].partition(" = ")[0].strip("[]")
        edits = ["", lines[at][1:], lines[at][:-1], *(f"{key} = {value}" for value in VALUES)]
        lines[at] = data.draw(st.sampled_from(edits))
    write_files({"mine/game.toml": "\n".join(lines)})
    try:
        assert load_game("mine").types
    except InputError as error:
        (file,) = {found.place.file for found in error.diagnostics}
        assert Path(file) == Path("mine/game.toml")
