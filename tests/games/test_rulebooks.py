"""What a rulebook may say, and what happens when it is wrong."""

import json
from pathlib import Path
from textwrap import dedent

import pytest

from cardc.compiler.emit.sheets.output.selection import select
from cardc.compiler.project.sets import load_sets

MAIN = 'phase "Main"\n  gain 1 coin\n  move "Play": play a card from your hand\n'
ENDING = "ending\n  if you have 3 or more coins, you win\n"
SOUND = MAIN + ENDING
DEEP = "".join("  " * depth + "if you have no coins:\n" for depth in range(1, 40))


@pytest.mark.parametrize(
    ("rules", "code"),
    [
        (MAIN, "no-ending"),
        (MAIN + "ending\n  if the deck is empty, the game ends\n", "no-winner"),
        ('phase "Main"\n  gain 1 coin\n' + ENDING, "no-moves"),
        ('phase "Main"\n  moves: all\n  move "Work": gain 1 coin\n' + ENDING, "no-way-out"),
        (SOUND + 'phase "Back"\n  go to the Back phase\n', "no-way-out"),
        (SOUND + 'verb "ship CARD"\n  load it\nverb "load CARD"\n  ship it\n', "verb-cycle"),
        (SOUND + 'verb "ship CARD"\n  from: the moon\n  discard it\n', "unknown-name"),
        (SOUND + 'verb "trash CARD"\n  discard it\nsetup\n  trash a card\n', "unsaid"),
        (SOUND + "setup\n  otherwise:\n    gain 1 coin\n", "misplaced"),
        (SOUND + "setup\n  only if you have no coins\n", "misplaced"),
        (
            SOUND + 'move "Go":\n  phase: Main\n  gain 1 coin\n  only if you have no coins\n',
            "misplaced",
        ),
        (SOUND + 'move "Go": gain 1 coin\n', "misplaced"),
        (SOUND + 'remove phase "Mian"\n', "unknown-name"),
        (SOUND + MAIN, "duplicate-name"),
        (SOUND + "setup\n  if you have no coins:\n", "empty-block"),
        (SOUND + "setup\n" + DEEP, "too-deep"),
        (SOUND + "setup\n  gain 1 conn\n", "unknown-word"),
        (SOUND + 'term "a"\n  b\n', "word-collision"),
        (SOUND + 'rule "Limit"\n  your hand limit is 3\n', "no-such-rule"),
    ],
)
def test_a_mistake_in_a_rulebook_is_one_message_at_its_line(game_with, diagnostics, rules, code):
    game_with(rules)
    assert [(each["code"], Path(each["file"]).name) for each in diagnostics()] == [
        (code, "rules.cards")
    ]


@pytest.mark.parametrize(
    ("game", "code"),
    [
        ("[tracks.gems]", "never-changed"),
        ("[states.wet]", "never-changed"),
        ("[tracks.gems]\nstart = 5\nmax = 2", "bad-value"),
        ('[tracks.gems]\nper = "lane"', "unknown-name"),
        ('[tracks.gems]\nholds = "cost"', "bad-value"),
        ('[tracks.gems]\nper = "colour"\nstart = [1, 2, 3]', "bad-value"),
        ("[tracks.gems]\nwraps = true", "missing-key"),
        ("[states.coins]", "word-collision"),
        ('[zones.row]\ncards = ["Aple"]', "unknown-name"),
    ],
)
def test_a_mistake_in_a_track_state_or_pile(game_with, diagnostics, game, code):
    game_with(SOUND, game)
    assert [(each["code"], Path(each["file"]).name) for each in diagnostics()] == [
        (code, "game.toml")
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("bribe an opponent with", '"bribe PLAYER with N"'),
        ("bribe a good", '"bribe PLAYER with N"'),
        ("your opponent cannot be bribed", '"bribe PLAYER with N"'),
        ("once per turn, draw a card", '[labels."once per turn"]'),
        ("draw a card for each exiled card", '"in your exile"'),
    ],
)
def test_an_error_points_to_the_games_own_words(game_with, diagnostics, text, said):
    verb = 'verb "bribe PLAYER with N"\n  PLAYER gains N coins\n'
    game_with(f'{SOUND}{verb}good "Fig"\n  cost: 1\n  colour: Red\n  {text}\n', "[zones.exile]")
    (found,) = diagnostics()
    assert said in found["message"] + found["hint"]


def test_a_word_that_is_chosen_for_nothing_is_doubted(game_with, diagnostics):
    game_with(SOUND, cards="name,type,cost,colour,text\nWild,good,1,Red,Choose a colour.\n")
    assert [each["code"] for each in diagnostics()] == ["unsaid"]


@pytest.mark.parametrize("command", ["build", "play", "sim", "test"])
def test_a_broken_rulebook_is_never_played(game_with, cardc, command):
    game_with(SOUND + 'setup\n  gain 1 conn\ntest "main"\n  phase: Main\n  expect your coins: 0\n')
    result = cardc(command, "fair")
    assert result.exit_code == 1
    assert "1 passed" not in result.output


@pytest.mark.parametrize(
    ("rules", "culprit"),
    [
        ("setup\n  repeat until you have 2 or more coins:\n    nothing happens\n", "the set-up"),
        ('setup\n  spin 1\nverb "spin N"\n  if you have no coins:\n    spin N\n', "spin"),
        ('phase "Back"\n  if you have 1 or more coins, go to the Back phase\n', "Back"),
        (
            "rule\n  when you gain coins, lose 1 coin\n  when you lose coins, gain 1 coin\n",
            "Main",
        ),
        (
            'phase "Long"\n  repeat 1000000 times:\n    repeat 1000000 times:\n      draw a card\n',
            "Long",
        ),
    ],
)
def test_a_loop_that_cannot_be_foreseen_ends_the_game_and_is_named(
    game_with, cardc, rules, culprit
):
    game_with(SOUND + rules)
    result = cardc("sim", "fair", "--games", "1", "--jobs", "1", "--bot", "random")
    assert f"an endless loop of {culprit}" in result.stdout


@pytest.fixture
def passes(cardc):
    def run(folder="fair"):
        report = json.loads(cardc("test", folder, "--json").stdout)
        assert report["diagnostics"] == []
        assert [test["message"] for test in report["tests"] if not test["passed"]] == []
        return report["passed"]

    return run


def test_a_card_that_is_resolved_on_its_deck_turns_over_the_next(game_with, passes):
    rules = """
good "Omen"
  cost: 1
  colour: Red
  gain 1 coin. reveal the top card of your deck and resolve it
good "Alms"
  cost: 1
  colour: Red
  gain 1 coin
phase "Dusk"
  move "Read": reveal the top card of your deck and resolve it
test "both"
  your deck: Omen, Alms
  do: Read
  expect your coins: 2
"""
    game_with(rules + ENDING)
    assert passes() == 1


def test_a_game_of_supply_piles(write_files, passes):
    write_files(
        {
            "fair/game.toml": """
                players = [2, 4]
                stats.cost = {}
                stats.VP = {negative = true}
                types.action = {stats = ["cost"]}
                types.land = {stats = ["cost", "VP"]}
                tracks.actions = {start = 1, resets = "each turn"}
                states.unaffected = {}
                zones.deck = {cards = ["3 Hut", "2 Hag"]}
                zones.supply = {shared = true, cards = ["Action", "Land"]}
                """,
            "fair/cards.csv": """
                name,type,cost,VP,copies,text
                Hut,Land,2,1,8,
                Debt,Land,0,-1,8,
                Hag,Action - Attack,5,,8,+1 Card +1 Action. Each other player gains a Debt.
                Wall,Action - Reaction,2,,8,Gain a card costing up to 2.
                """,
            "fair/rules.cards": """
                phase "Main"
                  move "Play":
                    pay 1 action
                    play an Action
                    each player is no longer unaffected
                answers
                  only if it is an Attack
                  everyone may answer
                  move "React":
                    reveal a Reaction from your hand
                    you become unaffected
                term "each other player"
                  each opponent who is not unaffected
                verb "gain CARD"
                  from: the supply
                  put it into your discard pile
                ending
                  if there are no Huts in the supply, the game ends
                  score: the total VP of cards you own

                test "a counted pile has that many, and takes none from the supply"
                  setup: yes
                  expect your deck: 3 Hut, 2 Hag
                  expect supply: 32 cards

                test "each player shields only themselves"
                  players: 4
                  your hand: Hag
                  enemy hand: Wall
                  player 3 hand: Wall
                  supply: 3 Debt, Hut
                  do: Play Hag
                  choose: React Wall
                  choose: React Wall
                  expect supply: 2 Debt, Hut
                  expect player 4 score: -1
                  expect enemy states: none

                test "a verb looks where it says"
                  your hand: Wall
                  supply: 2 Hut, Hag
                  do: Play Wall
                  expect your discard: Hut, Wall
                """,
        }
    )
    assert passes() == 3
    printed = {card.name: count for card, count in select(load_sets(Path("fair"))[0], None, ())}
    assert printed == {"Hut": 8 + 4 * 3, "Debt": 8, "Hag": 8 + 4 * 2, "Wall": 8}


def test_a_game_of_matching(write_files, passes):
    write_files(
        {
            "fair/game.toml": """
                stats.number = {}
                types.tile = {optional_stats = ["number"]}
                zones.discard = {shared = true}
                """,
            "fair/cards.csv": """
                name,number,text
                Nought,0,
                Nap,,The next player misses their turn.
                Swap,,Steal a card from another player. Give them a card from your hand.
                """,
            "fair/rules.cards": """
                phase "Turn"
                  moves: 1
                  move "Draw":
                    only if you have no other move
                    draw a card
                  move "Play":
                    choose a card in your hand
                    only if it has the same number as the top card of the discard pile
                    play it
                ending
                  if your deck is empty, you lose

                test "a blank matches nothing, so the last resort is left"
                  discard: Nap
                  your hand: Swap, Nought
                  cannot: Play Swap
                  cannot: Play Nought
                  do: Draw

                test "with a move to make, there is no last resort"
                  discard: Nought
                  your hand: Nought, Nap
                  cannot: Draw
                  cannot: Play Nap
                  do: Play Nought
                """,
        }
    )
    assert passes() == 2


def test_a_game_changes_the_rulebook_that_it_extends(game_with, write_files, passes):
    game_with(SOUND + 'phase "Tax"\n  lose 1 coin\nmove "Beg":\n  phase: Main\n  draw a card\n')
    write_files(
        {
            "feast/game.toml": 'extends = "../fair"',
            "feast/cards.csv": "name,type,cost,colour\nPear,good,1,Red\n",
            "feast/rules.cards": """
                remove phase "Tax"
                remove move "Beg"
                phase "Dusk"
                  after: Main
                  move "Rest": draw a card
                move "Play":
                  play a card
                  gain 1 coin
                move "Sell":
                  phase: Main
                  discard a card

                test "moves are replaced, added and removed"
                  your hand: 2 Pear
                  do: Play Pear
                  do: Sell Pear
                  do: pass
                  expect phase: Dusk
                  do: pass
                  expect your coins: 1
                """,
        }
    )
    assert passes("feast") == 1
    (phase, _) = load_sets(Path("feast"))[0].rulebook.phases
    assert [move.name for move in phase.moves] == ["Play", "Sell"]


def test_fmt_evens_the_indents_and_keeps_the_nesting(game_with, cardc):
    tidy = """\
        phase "Main"
          move "Play":
            if you have no coins:
              gain 1 coin
            play a card

        ending
          if you have 3 or more coins, you win
        """
    game_with(dedent(tidy).replace("  ", "\t").replace("\n\n", "\n"))
    for _ in range(2):
        assert cardc("fmt", "fair").exit_code == 0
        assert Path("fair/rules.cards").read_text() == dedent(tidy)
