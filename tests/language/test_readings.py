"""A game's own readings, in a game whose players have life. tests/games/minions has the rest."""

from pathlib import Path

import pytest

from cardc.compiler.diagnostics.report import render
from cardc.compiler.emit.explanation import explain
from cardc.compiler.emit.wording import plain_text
from cardc.compiler.project.sets import load_sets
from cardc.compiler.tools.playtest.testing.runner import run_tests

TAVERN = (Path(__file__).parents[1] / "data/misread/tavern/game.toml").read_text("utf-8")
READINGS = """
[types.character]
includes_players = true
stats = ["cost", "attack", "health"]
[readings]
damage = "any target"
brackets = "reminders"
[synonyms]
"{S}" = "sacrifice this"
"""
PUP = 'creature "Pup"\n  cost: 1\n  attack: 1\n  health: 3\n'


@pytest.fixture
def loaded(write_files):
    def load(kind, text, script="", readings=READINGS):
        game = TAVERN.replace("[types.creature]", '[types.creature]\nkind_of = "character"')
        test = "\n  ".join(['test "it"', *script.split("; ")]) if script else ""
        cards = f'{kind} "X"\n  cost: 0\n  {text}\n{PUP}{test}\n'
        write_files(
            {"set/game.toml": game + readings if readings else TAVERN, "set/a.cards": cards}
        )
        return load_sets("set")[0]

    return load


@pytest.mark.parametrize(
    ("text", "script"),
    [
        (
            "Deal 2 damage to all characters",
            "your field: Pup; do: play X; expect your life: 18; expect your field: Pup (health 1)",
        ),
        (
            "Deal 2 damage to a random enemy character",
            "your field: Pup; do: play X; expect enemy life: 18; expect your field: Pup (health 3)",
        ),
        (
            "Restore 5 health to a friendly character",
            "your life: 17; do: play X; expect your life: 20",
        ),
        (
            "Draw a card for each damaged friendly character",
            "your life: 17; your field: Pup; do: play X; expect your hand: 1 card",
        ),
        (
            "Deal 1 damage to an enemy character. Return it to its owner's hand",
            "enemy field: Pup; do: play X; choose: enemy; expect enemy field: Pup",
        ),
        ("Deal 2 damage", "enemy field: Pup; do: play X; choose: enemy; expect enemy life: 18"),
        ("Draw a card (as you would on any day)", "do: play X; expect your hand: 1 card"),
        (
            "The next creature you play this turn costs (1) less",
            "your hand: X, 2 x Pup; your mana: 0; do: play X; do: play Pup; cannot: play Pup",
        ),
        (
            "Shuffle 3 copies of target creature into your deck",
            "enemy field: Pup; do: play X; expect your deck: 23 cards",
        ),
    ],
)
def test_a_spell_does_what_it_says(loaded, text, script):
    card_set = loaded("spell", text, f"your hand: X; {script}")
    assert [render(each) for each in card_set.diagnostics] == []
    assert [list(map(render, each.failures)) for each in run_tests(card_set)] == [[]]


def test_a_trigger_on_a_group_hears_of_players(loaded):
    text = "Whenever an enemy character takes damage, draw a card"
    script = "your field: X, Pup; do: attack enemy with Pup; expect your hand: 1 card"
    assert [each.failures for each in run_tests(loaded("relic", text, script))] == [()]


def test_symbols_are_costs(loaded):
    card_set = loaded("relic", "{2}, {S}: draw a card")
    printed = "Tap: Pay 2 mana and sacrifice this card to draw a card."
    assert plain_text(card_set.cards[0], card_set) == printed


def test_a_reminder_is_printed_and_explain_names_a_reading(loaded):
    card_set = loaded("spell", "Deal 2 damage (that will teach them)")
    assert plain_text(card_set.cards[0], card_set) == "Deal 2 damage (that will teach them)"
    assert '"any target", as game.toml says' in explain(card_set.cards[0], card_set)[0][1][-1]


@pytest.mark.parametrize("text", ["Deal 2 damage", "Draw a card (as you would on any day)"])
def test_without_a_reading_nothing_is_guessed(loaded, text):
    assert loaded("spell", text, readings="").cards[0].status == "error"


def test_a_reading_that_means_nothing_is_an_error_at_its_line(loaded):
    (found,) = loaded(
        "spell", "draw 1", readings=READINGS.replace("any target", "it all")
    ).diagnostics
    assert (found.code, Path(found.place.file).name) == ("bad-value", "game.toml")
