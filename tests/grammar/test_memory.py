"""What the parser remembers of other lines changes no reading."""

import gc
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from cardc.compiler.project.sets import load_sets
from cardc.grammar.dialect import Speaker
from cardc.grammar.errors import ParseError, ReadingError
from cardc.grammar.lexicon import Lexicon
from cardc.grammar.parse.memory import memory_of
from cardc.grammar.reader import read
from cardc.grammar.tree import walk

CARDS = Path(__file__).parents[2] / "cards"
#: Neighbours share a run of words, and differ in its place, its numbers or what follows it.
LINES = [
    "destroy target cheese with level 3",
    "destroy target cheese with level 3 or less",
    "draw 1, then destroy target cheese with level 12 or less",
    "destroy target cheese with level 3 or target power up",
    "destroy target cheese with level 3 or",
    "destroy target Blue Moon",
    "destroy target Red Moon",
    "destroy target Green Moon",
    "destroy the cheese",
    "draw 1, then destroy the cheese",
    "this gains 2 levels",
    "this gains 2 levels this turn",
    "play only if you control 2 cheeses or more",
]


@pytest.fixture(scope="module")
def lexicon():
    return Lexicon(load_sets(CARDS / "cheese")[0].lexicon.dialect, ["Blue Moon", "Red Moon"])


def outcome(line, lexicon):
    try:
        return [(node, node.span) for node in walk(*read(line, lexicon, Speaker()).abilities)]
    except (ParseError, ReadingError) as error:
        return type(error), error.span


def test_a_line_reads_the_same_after_any_others(lexicon):
    alone = {}
    for line in LINES:
        memory_of.cache_clear()
        alone[line] = outcome(line, lexicon)
    assert len(set(map(repr, alone.values()))) == len(LINES)
    for order in (LINES, LINES[::-1]):
        memory_of.cache_clear()
        assert {line: outcome(line, lexicon) for line in order} == alone


def test_reading_leaves_nothing_that_only_a_sweep_can_free(lexicon):
    """A build seldom sweeps, so a circle of references would hold on to every line's work."""
    line = "when this attacks, destroy target cheese with level 3 or less, then draw 2"
    read(line, lexicon, Speaker())
    gc.collect()
    gc.disable()
    try:
        read(line, lexicon, Speaker())
        assert gc.collect() == 0
    finally:
        gc.enable()


def test_no_sort_opens_with_itself(lexicon):
    openings = memory_of(lexicon.game).openings
    sorts = {first[1:-1]: opened for first, opened in openings.items() if first[-1:] == "}"}
    assert "amount" in TopologicalSorter(sorts).static_order()
