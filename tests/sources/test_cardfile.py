from pathlib import Path

import pytest
from sources.reading import cards, game, marked, problems

from cardc.compiler.sources import declared_game
from cardc.compiler.sources.cardfile import parse_cards


def parse(text, name="cheese"):
    return parse_cards(text, Path("a.cards"), game(name))


@pytest.mark.parametrize(
    "text",
    [
        'cheese "Le Brie"\n  level: 3\n  forsight: draw 2\n',
        '# Mine\ngame: cheese\n\ncheese "Le Brie"\n# soft\n level: 3\n\n forsight: draw 2',
        "CHEESE  “Le  Brie”:\r\n\tLvl : 3.0\r\n\tforsight:\tdraw 2  \r\n",
        'cheese\xa0"Le\xa0Brie"\n\xa0\xa0level:\xa0three\n\xa0\xa0forsight: draw\xa02\n',
        '  cheese "Le Brie"\n    level: 3\n    forsight:\n      draw\n\t  2\n',
        'cheese: "Le Brie"\n    level: 3\n\tforsight: draw 2\n',
    ],
)
def test_layouts_of_one_card(text):
    source = parse(text)
    assert cards(source) == [("Le Brie", "cheese", {"level": 3}, ["forsight: draw 2"])]
    assert not source.diagnostics


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ('"The ""Big"" One"', 'The "Big" One'),
        ("“The “Big” One”", "The “Big” One"),
        ('"A: #1"', "A: #1"),
    ],
)
def test_names(typed, name):
    assert parse(f"cheese {typed}").cards[0].name.value == name


def test_fields_go_by_their_own_names_and_other_lines_stay_abilities():
    (card,) = parse(
        'fighter "Tank"\n  Energy: E6\n  atk: +5\n  defence: 1\n  Flavour: Slow: very.\n'
        '  qty: 3x\n  column "Notes": too good\n  levle: 3\n  manual: level: 3\n',
        "fight",
    ).cards
    assert (card.type.value, card.copies, card.last_line) == ("fighter", 3, 9)
    assert card.stats == {"energy": 6, "attack": 5, "defense": 1}
    assert card.fields["flavor"].value == "Slow: very."
    assert card.extras == {"notes": "too good"}
    assert [line.value for line in card.abilities] == ["levle: 3", "manual: level: 3"]


def test_a_continued_line_knows_each_of_its_lines():
    (card,) = parse(
        'cheese "A"\n  draw 2,\n  # why\n    then discard\n  flavor: Soft\n     and mild'
    ).cards
    assert card.abilities[0].value == "draw 2, then discard"
    assert marked(card.abilities[0], "discard") == (4, "discard")
    assert marked(card.fields["flavor"], "mild") == (6, "mild")


def test_keywords_and_tests_keep_every_line():
    source = parse('keyword "Ripen N"\n  level: N\n\nTest "it works"\n  do: end turn\n  turn: 1')
    blocks = [*source.keywords, *source.tests]
    assert [(b.name.value, [line.value for line in b.lines]) for b in blocks] == [
        ("Ripen N", ["level: N"]),
        ("it works", ["do: end turn", "turn: 1"]),
    ]


def test_a_header_indented_by_accident_still_starts_a_card():
    source = parse('cheese "A"\n  summon "B"\n\n  cheese "B"\n  level: 1')
    assert cards(source) == [("A", "cheese", {}, ['summon "B"']), ("B", "cheese", {"level": 1}, [])]


@pytest.mark.parametrize(
    ("typed", "code", "says"),
    [
        ("2.5", "bad-number", 'level must be a whole number, not "2.5"'),
        ("high", "bad-number", 'not "high"'),
        ("", "bad-number", "needs a number"),
        ("-1", "bad-number", "below 0"),
        ("3 # strong", "bad-number", "whole number"),
        ("1,000", "ambiguous-number", "could be 1000"),
        ("01/02/2024", "date-cell", "a date"),
        ("2-Jan", "date-cell", "a date"),
    ],
)
def test_a_bad_number_breaks_only_its_card(typed, code, says):
    source = parse(f'cheese "A"\n  level: {typed}\ncheese "B"\n  level: 1')
    (found,) = source.diagnostics
    assert (found.code, found.place.line, found.card) == (code, 2, "A")
    assert says in found.message
    assert [(card.broken, card.stats) for card in source.cards] == [
        (True, {}),
        (False, {"level": 1}),
    ]


@pytest.mark.parametrize(
    "typed", ["1000", "1000.00", "1 000", "1,000.0", "1.000,0", "01000", "1E+03", "Lv. 1000"]
)
def test_ways_to_write_a_number(typed):
    assert parse(f'cheese "A"\n  level: {typed}').cards[0].stats == {"level": 1000}


@pytest.mark.parametrize(
    ("text", "problem", "names"),
    [
        ('cheese "A"\n  level: 1\n  lvl: 2', ("duplicate-field", 3, 8), ["A"]),
        ('cheese "A"\nlevel: 1\ndraw 2', ("not-indented", 2, 1), ["A"]),
        ("power up Fondue\n  draw 2", ("bad-header", 1, 10), ["Fondue"]),
        ('cheese "Brie\n  level: 1', ("bad-header", 1, 8), ["Brie"]),
        ('cheese "Brie" # soft', ("bad-header", 1, 15), ["Brie"]),
        ('cheese ""\n  level: 1', ("missing-name", 1, 1), []),
        ('Brie\n  level: 1\n  draw 2\ncheese "B"', ("bad-header", 1, 1), ["B"]),
        ('  level: 1\n  draw 2\ncheese "B"', ("bad-header", 1, 3), ["B"]),
        ('cheese "A"\n\ngame: cheese', ("misplaced-game", 3, 1), ["A"]),
        ("game:", ("missing-game", 1, 1), []),
    ],
)
def test_one_error_for_each_mistake(text, problem, names):
    source = parse(text)
    assert problems(source) == [problem]
    assert [card.name.value for card in source.cards] == names


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("\ufeff# mine\n\nGame :  Gone \n", "Gone"),
        ('cheese "A"\ngame: gone', None),
        ("", None),
        ("game: gone\n\0", "gone"),
    ],
)
def test_declared_game(tmp_path, text, name):
    (tmp_path / "a.cards").write_bytes(text.encode())
    declared = declared_game(tmp_path / "a.cards")
    assert (declared and declared.value) == name
