"""A designer's verb goes wherever one of ours can, in a game with the standard turn."""

import pytest

from cardc.compiler.diagnostics.report import render
from cardc.compiler.emit.wording import plain_text
from cardc.compiler.project.sets import load_sets
from cardc.compiler.tools.playtest.testing.runner import run_tests

WORDS = """game: cheese
verb "melt CARD"
  destroy it
verb "scrap CARD"
  from: your hand
  put it into your graveyard
verb "dump CARDS"
  from: your hand
  discard them
verb "toss N"
  discard N
verb "bleed N"
  pay N cheesy points
verb "tax PLAYER N"
  PLAYER loses N cheesy points
verb "feed N to CARD"
  CARD gains N levels
verb "pump CARD by N"
  CARD gains N levels
verb "burn out CARD"
  destroy it
verb "harvest N crops"
  gain N cheesy points
verb "cash CARDS"
  discard them
  gain cheesy points equal to the number of CARDS
verb "CARD ripens"
  it gains 1 level
verb "PLAYER sulks"
  PLAYER loses 1 cheesy point
cheese "Curd"
  level: 1
cheese "Feta"
  level: 2
"""
TEN_EACH = "your life: 10; enemy life: 10; your field: X, Curd; enemy field: Feta"
#: Each card's text, which is also what it prints, and its tests.
CASES = {
    "Effect: Your opponent melts a cheese they control.": [
        "do: use X; expect enemy graveyard: Feta"
    ],
    "Effect: Each player scraps a card from their hand.": [
        "your hand: Curd; enemy hand: Feta; do: use X; expect enemy graveyard: Feta;"
        "expect your graveyard: Curd"
    ],
    "Effect: Your opponent taxes you 3.": ["do: use X; expect your life: 7"],
    "Effect: Feed 2 to target enemy cheese.": ["do: use X; expect enemy field: Feta (level 4)"],
    "Effect: Pump each cheese you control by its own level.": [
        "do: use X; expect your field: X (level 6), Curd (level 2)"
    ],
    "Effect: Tax each player the number of cheeses they control.": [
        "do: use X; expect your life: 8; expect enemy life: 9"
    ],
    "Effect: Pump target cheese by 1 for each cheese you control.": [
        "do: use X; choose: Feta; expect enemy field: Feta (level 4)"
    ],
    "Effect: Harvest crops equal to this card's level.": ["do: use X; expect your life: 13"],
    "Effect: Cash all enemy cheeses.": ["do: use X; expect your life: 11"],
    "Effect: Burn out target enemy cheese.\nWhenever you burn out a cheese, draw a card.": [
        "do: use X; expect your hand: 1 card"
    ],
    "Effect: Burn out this card.\nWhen this card is burned out, draw a card.": [
        "do: use X; expect your hand: 1 card"
    ],
    "Effect: Melt this card.\nWhen this card is melted, draw a card.": [
        "do: use X; expect your hand: 1 card"
    ],
    "Effect: Scrap 2 cards from your hand to gain 1 cheesy point.": [
        "your hand: Curd; cannot: use X",
        "your hand: Curd, Feta; do: use X; expect your life: 11; expect your hand: nothing",
    ],
    "Effect: Toss 2 to gain 1 cheesy point.": [
        "your hand: Curd; cannot: use X",
        "your hand: Curd, Feta; do: use X; expect your life: 11",
    ],
    "Effect: Toss 1. If you do, gain 1 cheesy point.": [
        "do: use X; expect your life: 10",
        "your hand: Curd; do: use X; expect your life: 11",
    ],
    "Effect: Dump a card from your hand. If you do, gain 1 cheesy point.": [
        "do: use X; expect your life: 10",
        "your hand: Curd; do: use X; expect your life: 11",
    ],
    "Effect: Your opponent may bleed 5. If they do not, gain 1 cheesy point.": [
        "your life: 1; do: use X; choose: yes; expect enemy life: 5; expect your life: 1",
        "enemy life: 4; do: use X; expect your life: 11",
    ],
    "Effect: Melt all other cheeses. Gain 1 cheesy point for each card melted this way.": [
        "do: use X; expect your life: 12"
    ],
    "Effect: Melt target enemy cheese. A cheese you control gains 1 level. "
    "Gain cheesy points equal to the melted card's level.": [
        "do: use X; choose: Curd; expect your life: 12"
    ],
    "Effect: Each player sulks, then draws a card.": [
        "do: use X; expect enemy life: 9; expect your life: 9; expect enemy hand: 1 card"
    ],
    "Effect: Target cheese ripens.\nWhen this card ripens, gain 1 cheesy point.": [
        "do: use X; choose: Curd; expect your life: 10",
        "do: use X; choose: X; expect your life: 11",
    ],
    "Effect: Each player sulks.\nWhenever your opponent sulks, draw a card.": [
        "do: use X; expect your hand: 1 card"
    ],
    "Effect: Melt target enemy cheese.\nWhenever you melt a cheese, draw a card.": [
        "do: use X; expect your hand: 1 card"
    ],
}


@pytest.fixture
def card_with(write_files):
    def load(text, scripts=()):
        blocks = [['cheese "X"', "level: 3", *text.split("\n")]]
        for at, script in enumerate(scripts):
            blocks.append([f'test "{at}"', *f"{TEN_EACH};{script}".split(";")])
        source = "\n".join("\n  ".join(map(str.strip, block)) for block in blocks)
        write_files({"x.cards": WORDS + source})
        (card_set,) = load_sets("x.cards")
        assert [render(each) for each in card_set.diagnostics] == []
        return card_set

    return load


@pytest.mark.parametrize("text", CASES)
def test_it_does_what_it_says_and_prints_as_itself(card_with, text):
    card_set = card_with(text, CASES[text])
    outcomes = run_tests(card_set)
    assert len(outcomes) == len(CASES[text])
    assert [render(failure) for each in outcomes for failure in each.failures] == []
    assert plain_text(card_set.cards[-1], card_set) == text


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("scrap a card", "Scrap a card from your hand."),
        ("your opponent dumps 2 cards", "Your opponent dumps 2 cards from their hand."),
        (
            "melt all cheeses. draw a card for each cheese melted this way",
            "Melt all cheeses. Draw a card for each card melted this way.",
        ),
        ("burn target cheese out", "Burn out target cheese."),
        ("target cheese is melted", "Melt target cheese."),
        ("harvest a crop twice", "Harvest 1 crop. Harvest 1 crop."),
        ("this melts target cheese", "Melt target cheese."),
    ],
)
def test_what_goes_unsaid_is_filled_in(card_with, typed, printed):
    card_set = card_with(f"once: {typed}")
    assert plain_text(card_set.cards[-1], card_set) == f"Effect: {printed}"


def test_an_error_after_a_whole_verb_points_at_what_follows(write_files):
    write_files({"x.cards": WORDS + 'power up "X"\n  melt all cheeses during draw\n'})
    (error,) = load_sets("x.cards")[0].diagnostics
    assert "during draw" in error.message
