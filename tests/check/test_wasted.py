from pathlib import Path

import pytest

from cardc.compiler.project.sets import load_sets

TAVERN = str(Path(__file__).parents[1] / "data/misread/tavern")
STATS = {"spell": "cost: 1", "creature": "cost: 1\n  attack: 1\n  health: 1"}


@pytest.mark.parametrize(
    ("kind", "wasted", "sound"),
    [
        ("spell", "destroy target spell", "destroy target relic"),
        ("spell", "if you control a spell, draw 1", "if you control a relic, draw 1"),
        ("spell", "draw 1 for each spell", "draw 1 for each spell in your discard pile"),
        ("spell", "search your deck for a spell", "search your deck for a spell and discard it"),
        ("spell", "roll a die. on a 7 or more, draw 1", "roll a die. on a 6 or more, draw 1"),
        ("spell", "draw 3 cards and keep 1", "draw 3 cards, keep 1 and discard the rest"),
        ("spell", "your spells deal 1 damage to you", "your creatures deal 1 damage to you"),
        ("spell", "gain 0 life", "gain 1 life"),
        ("spell", "sacrifice a creature. heal it by 1", "choose a creature. heal it by 1"),
        ("creature", "whenever a spell is summoned, draw 1", "whenever a spell is played, draw 1"),
        ("creature", "when this dies, it gains 1 attack", "when this dies, gain 1 life"),
        (
            "creature",
            "when another creature dies, deal 1 damage to it",
            "when another creature dies, deal 1 damage to this",
        ),
        (
            "creature",
            "when this dies, it gains 1 attack. summon it",
            "when this dies, summon it. it gains 1 attack",
        ),
        ("creature", "this can attack the turn it is played", "this can attack directly"),
    ],
)
def test_wasted_text_gets_a_warning_and_its_neighbour_none(write_files, kind, wasted, sound):
    cards = {"Wasted": wasted, "Sound": sound}.items()
    write_files({"x.cards": "".join(f'{kind} "{k}"\n  {STATS[kind]}\n  {v}\n' for k, v in cards)})
    found = load_sets("x.cards", TAVERN)[0].diagnostics
    assert [(each.card, each.severity, each.code) for each in found] == [
        ("Wasted", "warning", "never")
    ]
