"""A set that is read with its earlier version at hand comes out as if it had been read afresh."""

from itertools import pairwise
from pathlib import Path

import pytest

from cardc.compiler.emit.listing import card_json
from cardc.compiler.emit.python import generate
from cardc.compiler.project.sets import load_sets

GAME = 'extends = "cheese"\n[points]\nnamed_in_damage = true\n'
CARDS = """\
cheese "Edam"
  level: 2
  tags: waxed
  once: deal level to cheesy points

cheese "Caller"
  level: 1
  once: summon "Edam" from your hand
  once: destroy a waxed cheese
  Soft

power up "Gift"
  target cheese gains "when this attacks, draw 2"

power up "Doubt"
  deal 0 to cheesy points

keyword "Soft"
  when this attacks, draw a card
"""


def read(earlier=()):
    (card_set,) = load_sets("set", earlier=earlier)
    shown = [card_json(card, card_set) for card in card_set.cards]
    return card_set, (shown, card_set.cards, card_set.diagnostics, generate(card_set))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("level: 1", "level: 1\n  flavor: Longer."),
        ("  level: 2\n", ""),
        ('cheese "Edam"', 'cheese "Feta"'),
        ('cheese "Edam"', 'power up "Edam"'),
        ("  tags: waxed\n", ""),
        ("when this attacks, draw", "dance"),
        ('keyword "Soft"', 'keyword "Hard"'),
        ("= true", "= false"),
        (
            'power up "Gift"',
            'power up "GIFT!"\n  target cheese gains "once: draw 3"\n\npower up "Gift"',
        ),
    ],
)
def test_no_edit_leaves_anything_stale(write_files, old, new):
    write_files({"set/game.toml": GAME, "set/a.cards": CARDS})
    earlier, before = read()
    for path in Path("set").iterdir():
        path.write_text(path.read_text().replace(old, new))
    assert read([earlier])[1] == read()[1] != before


def test_unchanged_lines_are_not_read_again(write_files):
    write_files({"set/game.toml": GAME, "set/a.cards": CARDS})
    earlier, _ = read()
    write_files({"set/a.cards": f'power up "New"\n  draw 1\n{CARDS}'})
    later, _ = read([earlier])
    assert later.cards[1].lines[0].abilities is earlier.cards[0].lines[0].abilities


def test_cards_that_are_worded_as_they_are_read_print_the_same(write_files):
    write_files({"set/game.toml": GAME, "set/a.cards": CARDS})
    (worded,) = load_sets("set", worded=True)
    ready = dict(worded.wordings)
    assert [card_json(card, worded) for card in worded.cards] == read()[1][0]
    assert worded.wordings == ready


def expansions(write_files, settings="", cards=""):
    """A chain of four. The last has the `settings` and the `cards`."""
    write_files({"all/a/game.toml": GAME, "all/a/a.cards": CARDS})
    for base, name in pairwise("abcd"):
        write_files({f"all/{name}/game.toml": f'extends = "../{base}"\n{settings * (name == "d")}'})
    write_files({"all/d/d.cards": f'power up "Last"\n  draw 1\n{cards}'})
    return load_sets("all")


@pytest.mark.parametrize(
    ("settings", "cards"),
    [
        ("", ""),
        ("", 'power up "Edam"\n  draw 1'),
        ("", 'keyword "Soft"\n  dance'),
        ('[stats.level]\nname = "age"', ""),
        ("[zones]\nhand = false", ""),
    ],
)
def test_an_expansion_reads_the_same_beside_its_bases_as_alone(write_files, settings, cards):
    beside = expansions(write_files, settings, cards)[-1]
    (alone,) = load_sets("all/d")
    assert beside == alone


def test_the_expansions_in_a_folder_share_what_they_inherit(write_files):
    *_, third, last = expansions(write_files)
    assert last.base_cards[-1].name == "Doubt"
    assert last.base_cards[-1] is third.base_cards[-1]
