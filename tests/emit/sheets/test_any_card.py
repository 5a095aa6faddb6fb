"""Seeded jumbles of cells, places and sizes."""

import csv
import io
from random import Random

import pytest

from cardc.compiler.emit.sheets.drawing.painter import Finish, Painter
from cardc.compiler.emit.sheets.look.describing import Describer
from cardc.compiler.emit.sheets.look.theme import LAYOUTS, PLACES
from cardc.compiler.project.sets import load_sets

BITS = (
    r"* ** <b> </b> <i> </i> <br> \n %n \ {coin} [gem] :heart: {life} { } : , 2 X - gain life é 两"
)
WORDS = [*BITS.split(), " ", " ", " ", "\n", "draw 2", "manual:", "Wednesday ", "m" * 30]
COLUMNS = [f"c{letter}" for letter in "abcdefghijklmn"]
SIZES = ("poker", "mini", "tarot", "30x30", "30x200", "150x40")
GAME = 'prototype = true\npoints = {name = "life", start = 9}\n[types.card]\n[theme]\n'


@pytest.mark.parametrize("seed", [*range(11), 34])
def test_any_card_is_drawn_whole_or_with_a_warning(write_files, seed):
    chance = Random(seed)

    def cell(*lengths):
        return "".join(chance.choices(WORDS, k=chance.choice(lengths)))

    places = {}
    for column in COLUMNS:
        places.setdefault(chance.choice([p for p in PLACES if p != "art"]), []).append(column)
    theme = f'layout = "{LAYOUTS[seed % len(LAYOUTS)]}"\nsize = "{chance.choice(SIZES)}"\n'
    theme += "".join(f"places.{place} = {names}\n" for place, names in places.items())
    rows = io.StringIO()
    csv.writer(rows).writerows(
        [["name", "text", *COLUMNS]]
        + [
            [f"N{row}", cell(0, 5, 40, 300) + " END", *(cell(0, 0, 1, 2, 25) for _ in COLUMNS)]
            for row in range(8)
        ]
    )
    write_files({"set/game.toml": GAME + theme, "set/a.csv": rows.getvalue().encode()})
    (card_set,) = load_sets("set")
    assert len(card_set.cards) == 8
    painter = Painter(card_set, Finish())
    describer = Describer(card_set, painter.theme, painter.report)
    for card in card_set.cards:
        problems = []
        drawing = painter.front(describer.face(card), problems)
        words = "".join(text for passage in drawing.passages for text, _ in passage.spans)
        assert "END" in words.replace("\n", "") or "overflow" in [each.code for each in problems]
    assert not painter.failed
