"""Text that could be taken in two ways is read as players read it, or gets a message."""

from functools import cache
from pathlib import Path

import pytest

from cardc.compiler.emit.wording import plain_text
from cardc.compiler.project.sets import Rechecker, load_sets

STATS = {"spell": "cost: 1", "creature": "cost: 1\n  attack: 1\n  health: 1"}
FIGHTER = 'fighting thing "New"; energy: 1; attack: 1; defense: 1'


@cache
def tavern():
    card_set = load_sets(Path(__file__).parents[1] / "data/misread/tavern")[0]
    return card_set, Rechecker(card_set)


def checked(kind, text):
    (card,), found = tavern()[1].cards(f'{kind} "New"\n  {STATS[kind]}\n  {text}\n', Path("new"))
    return card, [each.severity for each in found]


def meaning(kind, text):
    card, found = checked(kind, text.replace("\n", "\n  "))
    assert found == [], text
    return [ability for line in card.lines for ability in line.abilities]


def cases():
    kind = ""
    for line in Path(__file__).with_name("second_readings.txt").read_text("utf-8").splitlines():
        if line.startswith("== "):
            kind = line[3:]
        elif line and not line.startswith("#"):
            yield pytest.param(kind, line.split(" | "), id=line.partition(" | ")[0])


@pytest.mark.parametrize(("kind", "case"), list(cases()))
def test_it_is_read_rightly_or_gets_a_message(kind, case):
    card, found = checked(kind, case[0])
    if case[1] == "refused":
        assert found == ["error"]
    elif case[1] == "warned":
        assert found == ["warning"]
        assert meaning(kind, case[2])
    else:
        printed = plain_text(card, tavern()[0])
        assert meaning(kind, case[0]) == meaning(kind, case[1]) == meaning(kind, printed)


@pytest.mark.parametrize(
    ("discount", "codes"),
    [("this costs 2 less", ["two-readings"]), ("this can be played 2 turns sooner", [])],
)
def test_a_discount_beside_a_payment_that_it_leaves_alone(discount, codes):
    gone = load_sets(Path(__file__).parents[2] / "cards/gone")[0]
    text = f'action "New"\n  level: 3\n  pay 9 life. draw 1\n  {discount}\n'
    assert [each.code for each in Rechecker(gone).cards(text, Path("new"))[1]] == codes


@pytest.mark.parametrize(
    ("game", "card", "codes"),
    [
        ("fight", 'action "New"; energy: 1; pay 50 energy; this costs 5 less', ["two-readings"]),
        ("fight", 'action "New"; energy: 1; cost: 50; this costs 5 less', []),
        ("dvorak", 'action "New"; destroy all of an opponent\'s things', ["two-readings"]),
        ("fight", f"{FIGHTER}; when this attacks, destroy the defender", ["never"]),
        ("fight", f"{FIGHTER}; after this attacks, destroy the defender", []),
        ("fight", f"{FIGHTER}; while you have 1 shield, this has +2 attack", ["two-readings"]),
        ("fight", f"{FIGHTER}; while you have exactly 1 shield, this has +2 attack", []),
        ("fight", f"{FIGHTER}; when this breaks a shield, put it into your hand", ["two-readings"]),
        ("fight", f"{FIGHTER}; your opponents pay 5 more energy", ["two-readings"]),
        ("fight", 'action "New"; energy: 1; when you are attacked, destroy the defender', []),
        ("dvorak", 'action "New"; destroy all enemy things', []),
        ("duel", 'well "New"; damaged creatures are destroyed', ["two-readings"]),
        ("duel", 'well "New"; enemy creatures are tapped', ["two-readings"]),
        ("duel", 'well "New"; when this is played, damaged creatures are destroyed', []),
    ],
)
def test_readings_that_depend_on_the_game(game, card, codes):
    card_set = load_sets(Path(__file__).parents[2] / "cards" / game)[0]
    found = Rechecker(card_set).cards(card.replace("; ", "\n  "), Path("new"))[1]
    assert [each.code for each in found] == codes
