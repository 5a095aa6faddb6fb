"""Every way of saying a thing that release 9ce9bc3 read rightly still gives its tree."""

from pathlib import Path

import pytest
from language.test_properties import misprinted

from cardc.compiler.project.sets import Rechecker

LINES = Path(__file__).parents[1] / "data/release-lines.txt"


def sections():
    """For each game and type, the lines that are indented under each tree."""
    found, tree = {}, ""
    for line in LINES.read_text("utf-8").splitlines():
        if line.startswith("== "):
            trees = found[line[3:]] = {}
        elif line.startswith("  "):
            trees[line.strip()] = tree
        elif not line.startswith("#"):
            tree = line
    return found


SECTIONS = sections()


def cards_of(card_set, texts):
    card = card_set.cards[0]
    header = "".join([f'{card.type} "X"\n', *(f"  {stat}: 3\n" for stat in card.stats)])
    checker = Rechecker(card_set)
    return {text: checker.cards(f"{header}  {text}\n", Path("x"))[0][0] for text in texts}


@pytest.mark.parametrize("kind", SECTIONS)
def test_a_line_gives_the_tree_that_it_gave_and_so_does_its_wording(one_card, kind):
    card_set = one_card(kind, "manual: none")
    cards = cards_of(card_set, SECTIONS[kind])
    trees = {text: repr([*card.lines[0].abilities]) for text, card in cards.items() if card.lines}
    assert trees == SECTIONS[kind]
    assert misprinted({trees[text]: card for text, card in cards.items()}.values(), card_set) == []
