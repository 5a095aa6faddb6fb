"""The lines that a game with a rulebook adds. Each is seen to pass, and then to fail."""

from copy import copy
from dataclasses import replace

import pytest

from cardc.compiler import load_sets
from cardc.compiler.tools.playtest.testing.runner import run_tests

ROW = "row: Toll Purse, gap, Wool Bale; your coins: 2"
BLOCK = (
    "your field: Slag Ox; enemy field: Eel Mystic; do: Attack with Slag Ox; "
    "do: Block with Eel Mystic, Slag Ox"
)
BANK = "your hand: Red Fog Bank, 1 card; enemy hand: Inspector, 1 card; player 3 hand: 1 card"

# The game, the lines before, a line that passes, one that fails, and what is then said.
CASES = [
    (
        "deck-builder",
        f"{ROW}; do: Buy Toll Purse",
        "expect your coins: 0",
        "expect your coins: 1",
        "you have 0 coins",
    ),
    (
        "deck-builder",
        ROW,
        "expect row: Toll Purse, gap, Wool Bale",
        "expect row: Toll Purse, Wool Bale",
        "holds Toll Purse, gap, Wool Bale",
    ),
    ("deck-builder", ROW, "cannot: Buy Wool Bale", "cannot: Buy Toll Purse", "is legal"),
    ("deck-builder", "", "expect toll of slot 1: -1", "expect slot 5 toll: 0", "2, not 0"),
    (
        "deck-builder",
        "your hand: Wool Bale",
        "expect your score: 2",
        "expect enemy score: 2",
        "a score of 0",
    ),
    ("deck-builder", "do: end turn", "expect turn: enemy", "expect turn: you", "(enemy)"),
    (
        "deck-builder",
        "setup: yes",
        "expect your hand: 5 cards",
        "expect row: nothing",
        "the row holds",
    ),
    ("deck-builder", "round: 3", "expect round: 3", "expect round: 4", "it is round 3"),
    (
        "duel",
        BLOCK,
        "expect your field: Slag Ox (tapped)",
        "expect your field: Slag Ox (not tapped)",
        "tapped",
    ),
    (
        "duel",
        BLOCK,
        "expect enemy field: Eel Mystic (attached to Slag Ox)",
        "expect enemy field: Eel Mystic (attached to Bog Adder)",
        "attached to Slag Ox",
    ),
    ("duel", BLOCK, "expect to move: enemy", "expect phase: Main", "in the phase Block"),
    (
        "duel",
        "your field: Slag Ox (tapped), Bog Adder",
        "cannot: Attack with Slag Ox",
        "cannot: Attack with Bog Adder",
        "is legal",
    ),
    (
        "duel",
        "your hand: Bellows Boar; your field: 2 x Ember Well; do: Cast Bellows Boar; "
        "choose: Drain Ember Well",
        "expect your discard: Ember Well",
        "do: Lay Ember Well",
        "not legal",
    ),
    (
        "party",
        f"{BANK}; do: Pull a Stunt Red Fog Bank; choose: Inspector",
        "expect turn: enemy",
        "expect turn: player 3",
        "(enemy)",
    ),
    (
        "party",
        f"{BANK}; direction: reversed; do: Wait",
        "expect turn: player 3",
        "expect direction: clockwise",
        "in reverse",
    ),
    ("party", "pier: Blue", "expect pier: blue", "expect pier: Red", "Blue, not Red"),
    (
        "party",
        "your hand: 1 card; do: Wait",
        "expect winner: enemy and player 3",
        "expect winner: enemy",
        "enemy and player 3 have won",
    ),
    (
        "co-op",
        "town: 1; north sandbags: 0; field: North Swell (space 1); do: phase Advance",
        "expect winner: nobody",
        "expect winner: everyone",
        "everyone has lost",
    ),
    ("co-op", "do: Walk North", "expect your lane: North", "cannot: Walk Middle", "is legal"),
    (
        "co-op",
        "field: Brine Hag (South)",
        "expect field: Brine Hag (lane South)",
        "expect field: Brine Hag (North)",
        "lane South",
    ),
    (
        "co-op",
        "your hand: Boathook; field: Channel Swell, Barnacle Crab, Grey Breaker",
        "cannot: Play Boathook, Grey Breaker",
        "cannot: Play Boathook, Barnacle Crab",
        "is legal",
    ),
]


@pytest.fixture
def failures(genre, tmp_path):
    def run(game, lines):
        body = "".join(f"  {line.strip()}\n" for line in lines.split(";") if line.strip())
        (tmp_path / "t.cards").write_text(f'game: dvorak\ntest "it"\n{body}')
        card_set = copy(genre(game))
        card_set.tests = load_sets(tmp_path / "t.cards")[0].tests
        (outcome,) = run_tests(card_set)
        return [f"{each.message} {each.hint}" for each in outcome.failures]

    return run


@pytest.mark.parametrize(
    ("game", "before", "right", "wrong", "said"), CASES, ids=[c[2] for c in CASES]
)
def test_a_line_can_pass_and_can_fail(failures, game, before, right, wrong, said):
    assert failures(game, f"{before}; {right}") == []
    assert said in failures(game, f"{before}; {wrong}; expect round: 99")[-1]


@pytest.mark.parametrize(
    ("game", "line", "said"),
    [
        ("deck-builder", "cannot: Bye Wool Bale", "has no move called"),
        ("deck-builder", "expect phase: Drif", 'did you mean "Drift"'),
        ("deck-builder", "row: 6 x Wool Bale", "only 5 slots"),
        ("deck-builder", "your score: 3", "worked out by the ending"),
        ("deck-builder", "coins: 3", "whose coins"),
        ("co-op", "sandbags: 1", "write sandbags in North"),
        ("co-op", "north sandbags: 5", "from 0 to 4"),
        ("party", "pier: Pink", "write Red, Blue or Green"),
        ("duel", "cannot: activate Slag Ox", "has no move called"),
    ],
)
def test_a_line_that_cannot_be_meant_is_refused(failures, game, line, said):
    assert said in failures(game, line)[0]


def test_no_test_passes_while_the_rulebook_has_an_error(genre):
    card_set = genre("party")
    broken = replace(card_set, rulebook=replace(card_set.rulebook, broken=True))
    assert {each.failures[0].code for each in run_tests(broken)} == {"broken-card"}


def test_an_answer_that_the_end_of_the_game_forestalled_says_so(failures):
    lines = "your hand: 1 card; do: Wait; choose: Inspector; expect your hand: 2 cards"
    assert "the game was over: enemy and player 3 have won" in failures("party", lines)[0]


def test_cards_can_be_put_in_order_on_one_line(failures):
    start = "your field: Corner Stall, Signal Hut, Dock Crane; do: phase Start"
    for order in ("Signal Hut, Dock Crane, Corner Stall", "Signal Hut, Dock Crane"):
        assert failures("deck-builder", f"{start}; choose: {order}; expect your coins: 1") == []
    wrong = f"{start}; choose: Signal Hut, Dock Crane, Wool Bale; expect your coins: 1"
    assert "not a legal answer" in failures("deck-builder", wrong)[0]
