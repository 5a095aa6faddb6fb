import pytest

from cardc.compiler.emit.explanation import explain
from cardc.compiler.project.sets import load_sets


@pytest.mark.parametrize(
    ("text", "choosers"),
    [
        ("your opponent sacrifices a cheese", ["Your opponent chooses"]),
        ("give a cheese you control to your opponent", ["You choose"]),
        ("target cheese's owner draws a card", ["You choose"]),
        ("your opponent draws cards equal to the level of target cheese", ["You choose"]),
        ("a random player discards a card", ["Chance picks", "A random player chooses"]),
        (
            "target player may discard a card",
            ["You choose", "Target player chooses", "That player"],
        ),
        ("deal 3 damage divided among enemy cheeses", ["You choose"]),
        ("draw a card", ["Nobody chooses"]),
    ],
)
def test_explain_names_whoever_is_asked(write_files, text, choosers):
    write_files({"x.cards": f'game: cheese\npower up "X"\n  {text}\n'})
    (card_set,) = load_sets("x.cards")
    ((_, (_, *notes)),) = explain(card_set.cards[0], card_set)
    assert [note[: len(who)] for note, who in zip(notes, choosers, strict=True)] == choosers
