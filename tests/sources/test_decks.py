import pytest
from sources.reading import problems

from cardc.compiler.sources import read_deck


@pytest.fixture
def deck(tmp_path):
    def read(text, *names):
        (tmp_path / "a.deck").write_text(text, "utf-16", newline="\r\n")
        return read_deck(tmp_path / "a.deck", set(names))

    return read


def entries(deck):
    return [(count, name.value) for count, name in deck.entries]


@pytest.mark.parametrize(
    "line",
    [
        *("3 Le Brie", "3x Le Brie", "3 X Le Brie", "3× Le Brie", "x3 Le Brie", "3\tLe\xa0 Brie"),
        *("Le Brie x3", "Le Brie × 3", "Le Brie 3x", "Le Brie (3)", "3.0 Le Brie", "3, Le Brie"),
        *('3 "Le Brie"', "“Le Brie” x3"),
    ],
)
def test_ways_to_count(deck, line):
    assert entries(deck(line)) == [(3, "Le Brie")]


def test_a_whole_deck(deck):
    read = deck('# Fast\nFormat: speed clash\n\nBrie\n  2 Gouda\n"3 Cheeses"\n')
    assert (read.format.value, read.diagnostics) == ("speed clash", [])
    assert entries(read) == [(1, "Brie"), (2, "Gouda"), (1, "3 Cheeses")]
    assert read.entries[1][1].place[1:4] == (5, 5, 5)


@pytest.mark.parametrize(
    ("line", "name", "count"),
    [
        ("3 Cheeses", "3 Cheeses", 1),
        ("3 Cheeses", "Cheeses", 3),
        ("2 3 Cheeses", "3 Cheeses", 2),
        ("3 Cheeses x2", "3 Cheeses", 2),
        ("2 Mark X2", "Mark X2", 2),
        ("2 X Ray", "X Ray", 2),
        ("2001 Odyssey", "2001 Odyssey", 1),
    ],
)
def test_known_names_settle_the_reading(deck, line, name, count):
    assert entries(deck(line, name.lower())) == [(count, name)]


def test_two_readings_are_an_error(deck):
    read = deck("3 Cheeses", "cheeses", "3 cheeses")
    assert (problems(read), read.entries) == ([("ambiguous-card", 1, 1)], [])


def test_each_bad_line_is_named(deck):
    read = deck("2.5 Brie\nBrie x1001\n-1 Brie\nformat:\nformat: a\nformat: b\n1000 Gouda")
    assert problems(read) == [
        ("bad-number", 1, 1),
        ("number-too-large", 2, 7),
        ("bad-number", 3, 1),
        ("missing-format", 4, 1),
        ("duplicate-field", 6, 1),
    ]
    assert entries(read) == [(1000, "Gouda")]


def test_a_card_may_be_called_like_the_setting(deck):
    read = deck("Format: C", "format: c")
    assert (read.format, entries(read)) == (None, [(1, "Format: C")])


def test_a_deck_of_mistakes_is_given_up_on(deck):
    found = problems(deck("2.5 Brie\n" * 5000))
    assert (len(found), found[-1]) == (21, ("too-many-mistakes", 1001, 1))
