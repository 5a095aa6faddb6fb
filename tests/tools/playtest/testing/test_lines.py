"""Every kind of line passes when it is true, and fails when it is not."""

# The tables read best with one case on each line.
# ruff: noqa: E501

import pytest

from cardc.compiler.diagnostics.report import render

KNIFE = "your hand: Knife; enemy field: Brie, Gouda; do: play Knife"
ATTACK = "your field: Tank; your discard: Cell, Spark; enemy field: Tank; enemy discard: Cell"

#: By name: the game, the lines with a gap, what fills it rightly, and what fills it wrongly.
CASES = {
    "expect names": ("cheese", "your hand: Brie, Gouda; expect your hand: {}", "Gouda, Brie", "Brie, Twin"),
    "expect all names": ("cheese", "your hand: Brie, Gouda; expect your hand: Brie{}", ", Gouda", ""),
    "expect copies": ("cheese", "your hand: 2 x Brie; expect your hand: {} x Brie", "2", "3"),
    "expect a count": ("cheese", "your hand: Brie, 1 card; expect your hand: {} cards", "2", "1"),
    "expect blanks": ("cheese", "your hand: Brie, {}; expect your hand: Brie, 1 card", "1 card", "Gouda"),
    "expect only blanks": ("cheese", "your hand: {}; expect your hand: 1 blank", "a card", "Brie"),
    "expect nothing": ("cheese", "your hand: Brie; expect {} hand: nothing", "enemy", "your"),
    "expect a stat": ("cheese", "your field: Brie; expect your field: Brie (level {})", "3", "2"),
    "expect face down": ("cheese", "your field: Trap (face down); expect your field: Trap (face {})", "down", "up"),
    "expect face up": ("cheese", "your field: Brie; expect your field: Brie (face {})", "up", "down"),
    "expect counters": ("cheese", "your field: Spore (1 mold counter); do: use Spore; expect your field: Spore ({} mold counters)", "2", "0"),
    "expect states apart": ("cheese", "your field: Brie (level 1), Brie; expect your field: Brie{}, Brie (level 1)", "", " (level 1)"),
    "expect points": ("cheese", "enemy life: 7; expect enemy cheesy points: {}", "7", "50"),
    "expect a pile's worth": ("fight", "your discard: Cell, Spark; expect your energy: {}", "10", "6"),
    "expect a pool": ("pool", "your hand: Golem; do: play Golem; expect your mana: {}", "1", "6"),
    "expect no winner": ("cheese", "enemy deck: {}; do: end turn; expect winner: none", "1 card", "nothing"),
    "expect you win": ("cheese", "enemy deck: nothing; do: end turn; expect winner: {}", "you", "enemy"),
    "expect a draw": ("cheese", "your hand: Doom; do: play Doom; expect winner: {}", "draw", "you"),
    "expect an end": ("cheese", "expect winner: {}", "none", "draw"),
    "expect a third seat": ("fight", "players: 3; player 3 hand: Cell; expect {} hand: Cell", "player 3", "enemy"),
    "cannot play": ("cheese", "{} hand: Brie; cannot: play Brie", "enemy", "your"),
    "cannot play face down": ("cheese", "your hand: Brie, Trap; cannot: play {} face down", "Brie", "Trap"),
    "cannot activate": ("cheese", "your field: Trap (face down), Cracker (face down); cannot: activate {}", "Trap", "Cracker"),
    "cannot use": ("cheese", "your hand: Twin, Brie; cannot: use {}", "Twin", "Brie"),
    "cannot use from hand": ("cheese", "your {}: Brie; cannot: use Brie from hand", "field", "hand"),
    "cannot use an ability": ("cheese", "your field: Twin; do: use Twin ability 2; cannot: use Twin ability {}", "2", "1"),
    "cannot attack a card": ("cheese", "your field: Gouda; enemy field: Brie; cannot: attack {} with Gouda", "Twin", "Brie"),
    "cannot attack a player": ("cheese", "your field: Gouda; enemy field: {}; cannot: attack enemy with Gouda", "Brie", "nothing"),
    "cannot end the turn": ("cheese", "enemy deck: {}; do: end turn; cannot: end turn", "nothing", "1 card"),
    "choose a card": ("cheese", KNIFE + "; choose: {}; expect enemy field: Brie", "Gouda", "Twin"),
    "choose too many": ("cheese", KNIFE + "; choose: Gouda{}; expect enemy field: Brie", "", ", Brie"),
    "choose at all": ("cheese", KNIFE + "{}; expect enemy field: Brie", "; choose: Gouda", ""),
    "choose once": ("cheese", KNIFE + "; choose: Gouda{}; expect enemy field: Brie", "", "; choose: Brie"),
    "choose a side": ("cheese", f"your field: Brie; {KNIFE}; choose: {{}}Brie; expect your field: Brie", "enemy ", ""),
    "choose by state": ("cheese", "your hand: Knife; enemy field: Brie, Brie (level 1); do: play Knife; choose: Brie (level {}); expect enemy field: Brie (level 3)", "1", "2"),
    "choose a blank": ("cheese", "your hand: Tidy, Brie, 1 card; do: play Tidy; choose: {}; expect your hand: Brie", "1 blank", "2 blanks"),
    "choose several": ("cheese", "your hand: Sweep; enemy field: 3 x Brie; do: play Sweep; choose: {} x Brie; expect enemy field: Brie", "2", "3"),
    "choose none": ("cheese", "your hand: Sweep, Knife; enemy field: Brie; do: play {}; choose: none; expect your hand: 1 card", "Sweep", "Knife"),
    "choose a seat": ("cheese", "your hand: Gift; do: play Gift; choose: {}; expect enemy life: 53", "enemy", "yes"),
    "choose yes": ("cheese", "your hand: Offer, Cracker; do: play {}; choose: yes; expect your hand: 2 cards", "Offer", "Cracker"),
    "choose no": ("cheese", "your hand: Offer; do: play Offer; choose: {}; expect your hand: nothing", "no", "option 2"),
    "choose an option": ("cheese", "your hand: Menu; do: play Menu; choose: option {}; expect your life: 54", "2", "3"),
    "choose a response": ("cheese", "your field: Brie; enemy field: Trap (face down); do: attack enemy with Brie; choose: {}; expect enemy life: 50", "Trap", "Knife"),
    "choose a defender": ("fight", ATTACK + "; do: attack enemy with Tank; choose: {}; expect enemy shields: 4 cards", "Tank", "Spark"),
    "choose a payment": ("fight", "your hand: Lance; your discard: Cell, Spark; do: play Lance; choose: Cell{}; expect winner: you", "", ", Spark"),
    "choose a third seat": ("fight", "players: 4; your hand: Lance; your discard: Cell; do: play Lance; choose: {}; expect winner: none", "player 3", "you"),
    "do with a card elsewhere": ("cheese", "{} hand: Brie; do: play Brie; expect winner: none", "your", "enemy"),
    "do on the enemy's turn": ("cheese", "{} hand: Brie; do: end turn; do: play Brie; expect winner: none", "enemy", "your"),
    "do past the allowance": ("cheese", "your hand: 2 x Brie; do: play Brie; {}: play Brie; expect winner: none", "cannot", "do"),
    "do without a target": ("cheese", "your hand: Knife; enemy field: {}; do: play Knife; expect winner: none", "Brie", "nothing"),
    "do a spent ability": ("cheese", "your field: Spore; do: use Spore; {}: use Spore; expect winner: none", "cannot", "do"),
    "do after an attack": ("cheese", "your field: Brie; do: attack enemy with Brie; {}: use Brie; expect winner: none", "cannot", "do"),
    "do on the first turn": ("cheese", "turn: {}; your field: Brie; do: attack enemy with Brie; expect enemy life: 47", "2", "1"),
    "do too early": ("gone", "turn: {}; your hand: Scout; do: play Scout; expect your field: Scout", "3", "2"),
    "do too dearly": ("pool", "your mana: {}; your hand: Golem; do: play Golem; expect your mana: 0", "5", "4"),
    "do after the end": ("cheese", "enemy deck: {}; do: end turn; do: end turn; expect your hand: 1 card", "1 card", "nothing"),
}  # fmt: skip


@pytest.mark.parametrize("name", CASES)
def test_a_line_can_pass_and_can_fail(name, failures, snapshot):
    game, lines, right, wrong = CASES[name]
    assert failures(lines.format(right), game) == ()
    found = failures(lines.format(wrong), game)
    assert {failure.code for failure in found} == {"test-failed"}
    assert "\n".join(map(render, found)) == snapshot


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("cheese", "expect your deck: 20 blanks; expect enemy inventory: 20 cards; expect your life: 50"),
        ("cheese", "format: Speed Clash; expect enemy life: 20"),
        ("cheese", "turn: 500; do: end turn; do: end turn; expect your hand: 1 card"),
        ("cheese", "your deck: Brie, Gouda; your hand: Cracker; do: play Cracker; expect your hand: Brie"),
        ("cheese", "your hand: Brie; your field: Brie; do: use Brie; expect your graveyard: nothing"),
        ("cheese", "your hand: Offer; do: play Offer; expect your hand: nothing"),
        ("cheese", "your hand: Tidy, 3 x Brie; do: play Tidy; expect your hand: 2 x Brie"),
        ("cheese", "your hand: 2 x Offer; do: play Offer; do: play Offer; choose: yes; expect your hand: 1 card; expect your life: 50"),
        ("cheese", "your hand: Offer; choose: yes; do: play Offer; expect your hand: 1 card"),
        ("cheese", 'your hand: 3 Cheeses, Ham, Egg (Fried); expect your hand: "Ham, Egg (Fried)", 1 x 3 Cheeses'),
        ("cheese", "your field: Ham, Egg (Fried) (level 5, 2 mold counters); expect your field: “Ham, Egg (Fried)” (5 levels)"),
        ("cheese", "your field: Toast with Jam; enemy field: Toast with Jam; do: attack Toast with Jam with Toast with Jam; expect your field: nothing"),
        ("cheese", "Your  Hand: BRIE x2, 2 gouda.; Do: Play brie.; Expect: enemy's field: Nothing."),
        ("fight", "expect your shields: 5 blanks; expect enemy discard: nothing; expect your out of play: nothing"),
        ("gone", "your discard: Scout; expect enemy discard pile: Scout; expect draw pile: 20 cards"),
        ("pool", "expect your mana: 6; do: end turn; expect enemy mana: 6; do: end turn; expect your mana: 7"),
        ("pool", "turn: 1; expect your mana: 1; do: end turn; expect enemy mana: 1"),
        ("pool", "turn: 40; expect your mana: 8"),
    ],
)  # fmt: skip
def test_what_a_test_can_count_on(game, lines, failures):
    assert failures(lines, game) == ()


def test_chance_follows_the_seed(failures):
    def roll(seed):
        (failure,) = failures(f"seed: {seed}; your hand: Toss; do: play Toss; expect enemy life: 0")
        return failure.message

    assert roll(1) == roll(1) != roll(5)


MALFORMED = {
    "no colon": "play Brie",
    "nothing after the colon": "your hand:",
    "unknown line": "expct your hand: Brie",
    "unknown zone": "your gravyard: Brie",
    "no seat": "hand: Brie",
    "absent seat": "player 3 hand: Brie",
    "unknown card": "cannot: play Bree",
    "unknown quoted card": 'your hand: "Goudda"',
    "unknown answer": "choose: maybe",
    "and for a comma": "your hand: Brie and Gouda",
    "unknown move": "do: paly Brie",
    "attack with nothing": "do: attack enemy",
    "play nothing": "do: play",
    "unknown state": "your field: Brie (tapped)",
    "unknown stat": "your field: Brie (levle 2)",
    "unknown counter": "expect your field: Spore (0 mould counters)",
    "state off the field": "your hand: Brie (level 2)",
    "card that does not stay": "your field: Knife",
    "cheese face down": "your field: Brie (face down)",
    "too many copies": "your hand: 5000 x Brie",
    "not a number": "your life: lots",
    "unknown winner": "expect winner: enmy",
    "unknown format": "format: sped clash",
    "too many players": "players: 3",
    "late setting": "do: end turn; turn: 3",
    "setting twice": "turn: 2; turn: 3",
}


@pytest.mark.parametrize("name", MALFORMED)
def test_a_malformed_line_fails_with_one_error(name, failures, snapshot):
    (failure,) = failures(MALFORMED[name] + "; expect winner: none")
    assert render(failure) == snapshot


def test_a_test_must_check_something(failures):
    (failure,) = failures("your hand: Brie; do: play Brie")
    assert failure.message == "this test checks nothing, so it could never fail"


def test_every_malformed_line_is_reported(failures):
    found = failures("your hand: Bree, Gooda; turn: x; expect winner: none")
    assert [failure.place[1:3] for failure in found] == [(3, 14), (3, 20), (4, 9)]
