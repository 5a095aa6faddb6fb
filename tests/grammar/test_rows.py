"""The rows hold together, and a game's words and verbs enter by them."""

import ast
import re
from pathlib import Path

import pytest

from cardc.compiler.project.sets import load_sets
from cardc.grammar import nodes as n
from cardc.grammar.completion import ways_on
from cardc.grammar.dialect import Speaker
from cardc.grammar.errors import ParseError, ReadingError
from cardc.grammar.lexicon import Lexicon
from cardc.grammar.lexicon.patterns import Patterns, Slot, parts_of
from cardc.grammar.lexicon.rows import english
from cardc.grammar.lower.terms import holds, term
from cardc.grammar.parse.table import SHAPES, grammar
from cardc.grammar.reader import read, read_part

CARDS = Path(__file__).parents[2] / "cards"
SPELL = Speaker(stays=False)


@pytest.fixture(scope="module")
def dialect():
    return load_sets(CARDS / "cheese")[0].lexicon.dialect


def own_set(write_files, game, *lines):
    base = '[stats.size]\n[types.beast]\nstats = ["size"]\nstays = true\n[types.spell]\n'
    cards = "".join(f'spell "S{at}"\n  {line}\n' for at, line in enumerate(lines))
    write_files({"set/game.toml": f'name = "Own"\n{base}{game}', "set/x.cards": cards})
    (card_set,) = load_sets("set")
    assert [each.message for each in card_set.diagnostics] == []
    return [card.lines[0].abilities for card in card_set.cards]


def test_the_shapes_name_no_word():
    assert '"' not in re.sub("//.*", "", grammar())


def test_no_row_adds_to_a_sort_that_is_for_a_games_own_words(dialect):
    sorts = Lexicon(dialect).game.sorts
    own = ("cost", "letter", "phase", "scale", "state", "title", "track", "unstate", "word")
    assert [sort for sort in own if sorts[sort].runs] == []


def test_every_role_that_a_row_uses_is_in_its_frames():
    patterns = Patterns(english().macros, {})
    for row in (row for row in english().rows + english().loose if row.makes):
        assert term(row.makes) and all(map(holds, row.needs))
        slots = {p for p in parts_of([patterns.parse(row.say)]) if isinstance(p, Slot)}
        trees = [ast.parse(source.strip()) for source in (row.makes, *row.needs)]
        parts = [part for tree in trees for part in ast.walk(tree)]
        called = [part.func for part in parts if isinstance(part, ast.Call)]
        names = {part.id for part in parts if isinstance(part, ast.Name) and part not in called}
        used = {name for name in names if name.islower()} - {"who", "game", "speaker"}
        assert used <= {slot.role for slot in slots}, row.say
        assert {s.role for s in slots if s.sort in (*SHAPES, "player")} <= used, (
            f"{row.say} drops a complement"
        )


@pytest.mark.parametrize(
    ("idiom", "plain"),
    [
        ("mill 2", "put the top 2 cards of your inventory into your graveyard"),
        (
            "they mill cards equal to your life",
            "they put the top your life cards of their deck into their graveyard",
        ),
        ("bounce target cheese", "return target cheese to its owner's hand"),
        ("deathrattle: draw 1", "when this is destroyed, draw 1"),
    ],
)
def test_an_idiom_is_the_words_that_it_stands_for(dialect, idiom, plain):
    lexicon = Lexicon(dialect)
    assert read(idiom, lexicon, Speaker()).abilities == read(plain, lexicon, Speaker()).abilities


def test_a_designers_verb_takes_cards_players_and_amounts(dialect):
    lexicon = Lexicon(dialect, verbs=["post CARD to PLAYER for N"])
    (posted,) = read("each player posts this to you for twice 3", lexicon, SPELL).abilities[0].block
    arguments = n.This(), n.Who("you"), n.Times(2, n.Number(3))
    assert posted == n.Perform(n.Who("each player"), "post CARD to PLAYER for N", arguments)
    assert read_part("event", "this is posted", lexicon, SPELL).verb == "verb post"


@pytest.mark.parametrize(
    ("line", "missing"),
    [
        ("deal 2 damage to.", "anyone"),
        ("return target cheese.", "destination"),
        ("when this dies,", "verb"),
        ("destroy target.", "noun"),
    ],
)
def test_an_unfinished_line_names_what_it_lacks(dialect, line, missing):
    with pytest.raises(ParseError) as raised:
        read(line, Lexicon(dialect), Speaker())
    assert ("", missing) in ways_on(raised.value, Lexicon(dialect))


@pytest.mark.parametrize(
    "line",
    [
        "draw cards equal to " + "the number of cheeses with level " * 55 + "1",
        "destroy " + "a cheese and " * 150 + "a cheese",
        "they draw 1 and " * 120 + "draw 1",
        "destroy a cheese" + " with level 3 or less" * 90,
    ],
    ids=["nested", "listed", "joined", "narrowed"],
)
def test_a_line_of_any_shape_is_read_or_refused(dialect, line):
    try:
        assert read(line, Lexicon(dialect), SPELL).abilities
    except ReadingError as error:
        assert error.code in ("too-deep", "ambiguous")


def test_exile_goes_to_the_zone_of_that_name(write_files):
    ((ability,),) = own_set(write_files, "[zones.exile]\n", "exile target beast")
    assert ability.block[0].zone == "exile"


def test_synonyms_mean_what_their_words_would(write_files):
    synonyms = """[synonyms]
character = "beast"
characters = "all beasts"
stun = "target beast cannot be targeted this turn"
"""
    said = own_set(write_files, synonyms, "destroy characters", "destroy all beasts", "stun")
    assert said[0] == said[1]
    assert said[2][0].block[0].duration == "this turn"


def test_spacing_is_nothing_to_where_x(dialect):
    spaced, plain = (f"draw X cards, where{gap}X is 2" for gap in ("  ", " "))
    assert read(spaced, Lexicon(dialect), SPELL) == read(plain, Lexicon(dialect), SPELL)
