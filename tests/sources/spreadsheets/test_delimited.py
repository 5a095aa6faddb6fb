import csv
import io
import re

import pytest
from sources.reading import DATA, TYPED_GAMES, cards, game, problems, read

from cardc.compiler.sources import read_source


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def each_cell(rows, pattern, replacement):
    return [[re.sub(pattern, replacement, cell) for cell in row] for row in rows]


FORMS = {
    "byte-order mark": lambda rows: saved(rows).encode("utf-8-sig"),
    "Excel's Unicode text": lambda rows: saved(rows, delimiter="\t").encode("utf-16"),
    "Windows-1252": lambda rows: saved(each_cell(rows, " ", "\xa0")).encode("cp1252"),
    "semicolons": lambda rows: saved(rows, delimiter=";"),
    "sep line": lambda rows: "sep=~\r\n" + saved(rows, delimiter="~"),
    "CRLF": lambda rows: saved(rows).replace("\n", "\r\n"),
    "CR": lambda rows: saved(rows).replace("\n", "\r"),
    "all quoted": lambda rows: saved(rows, quoting=csv.QUOTE_ALL),
    "titles": lambda rows: "My set, draft 3, by me\nName;Me\n\n" + saved(rows, delimiter=";"),
    "empty rows": lambda rows: saved(each for row in rows for each in ([], ["", " "], row)),
    "empty columns": lambda rows: saved(["", row[0], "", *row[1:], "", ""] for row in rows),
    "columns reversed": lambda rows: saved(row[::-1] for row in rows),
    "shouting": lambda rows: saved([[f" {cell.upper()}\xa0" for cell in rows[0]], *rows[1:]]),
    "types": lambda rows: saved(
        [a, f" {b.title()} ".replace(" ", "\xa0 "), *c] for a, b, *c in rows
    ),
    "3.0": lambda rows: saved(each_cell(rows, r"^\d+$", r"\g<0>.0")),
    "3,0": lambda rows: saved(each_cell(rows, r"^\d+$", r"\g<0>,0"), delimiter=";"),
    "dashes for nothing": lambda rows: saved(each_cell(rows, "^$", "—")),
    "short rows": lambda rows: re.sub(",+\n", "\n", saved(rows)),
    "header repeated": lambda rows: saved([*rows[:4], rows[0], *rows[4:]]),
    "header sorted down": lambda rows: saved([*rows[1:4], rows[0], *rows[4:]]),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", TYPED_GAMES)
def test_each_saved_form_gives_the_clean_cards(tmp_path, name, form):
    clean = DATA / "typed" / f"{name}.csv"
    rows = list(csv.reader(io.StringIO(clean.read_text("utf-8"))))
    source = read(tmp_path / "SET.CSV", FORMS[form](rows), name)
    assert not source.diagnostics
    assert len(source.cards) == len(rows) - 1
    assert cards(source) == cards(read_source(clean, game(name)))


def test_the_clean_cards():
    fight = cards(read_source(DATA / "typed" / "fight.csv", game("fight")))
    assert fight[0] == (
        "Alley Brawler",
        "fighting thing",
        {"energy": 5, "attack": 3, "defense": 2},
        [],
    )
    assert fight[7] == ("Big Backpack", "thing", {"energy": 2}, ["Your maximum hand size is 9."])


def test_spaces_round_quoted_cells(tmp_path):
    source = read(tmp_path / "a.csv", 'name, type, level, text\n"A, B" , cheese, ="3", "x, y" \n')
    assert (cards(source), problems(source)) == ([("A, B", "cheese", {"level": 3}, ["x, y"])], [])


def test_quotes_are_only_text_in_unquoted_tsv(tmp_path):
    source = read(
        tmp_path / "a.tsv", 'name\ttype\tflavor\nA\tcheese\t"Hi," it said\nB\tcheese\t"Oh'
    )
    assert [card.fields["flavor"].value for card in source.cards] == ['"Hi," it said', '"Oh']


def test_an_unclosed_quote_swallows_no_rows(tmp_path):
    source = read(
        tmp_path / "a.csv", 'name,type,text\nA,cheese,"draw\nB,cheese,\nC,cheese,"x, y"\n'
    )
    assert problems(source) == [("unclosed-quote", 2, 1)]
    assert [card.name.value for card in source.cards] == ["B", "C"]


def test_an_unquoted_comma_does_not_cut_an_ability_short(tmp_path):
    source = read(tmp_path / "a.csv", "name,type,text\nA,cheese,draw 2, then discard, then win\n")
    assert problems(source) == [("extra-cell", 2, 4)]
    assert source.cards[0].broken


def test_rows_are_numbered_as_the_spreadsheet_shows_them(tmp_path):
    text = 'sep=;\nname;type;level;text\nA;cheese;1;"x\ny"\n\nB;cheese;2,5;\n'
    (found,) = read(tmp_path / "a.csv", text).diagnostics
    assert (found.place.cell, found.place.excerpt, found.card) == ("row 4, column C", "2,5", "B")


@pytest.mark.parametrize(
    ("rows", "flavors"),
    [
        ('"A"\t"cheese"\t"x\ty"\t""\n', ["x y"]),
        ('A\tcheese\t"Oh\t\nB\tcheese\tIt is 12"\t\n', ['"Oh', 'It is 12"']),
    ],
    ids=["every cell quoted", "across rows"],
)
def test_quotes_round_a_tab(tmp_path, rows, flavors):
    source = read(tmp_path / "a.tsv", f"name\ttype\tflavor\tnotes\n{rows}")
    assert [card.fields["flavor"].value for card in source.cards] == flavors
