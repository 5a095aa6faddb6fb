"""Files whose plain values say something other than what their author sees."""

import datetime
import json

import pytest
from sources.books import formula, ods, runs, styled, xlsx
from sources.reading import cards, problems, read

from cardc.compiler import build_pool, load_sets
from cardc.compiler.sources.spreadsheets.workbooks.formats import formatted

HEAD = ["Name", "Type", "Level", "Text"]
STRUCK, RAISED = "<strike/>", '<vertAlign val="superscript"/>'


def edam(tmp_path, level, text, **options):
    book = xlsx({"Cards": [HEAD, ["Edam", "cheese", level, text]]}, **options)
    return read(tmp_path / "a.xlsx", book)


@pytest.mark.parametrize(
    ("rows", "flavors"),
    [
        ('A\tcheese\t"Told you\nB\tcheese\tJust 6"\nC\tcheese\tx', ['"Told you', 'Just 6"', "x"]),
        ('"A"\t"cheese"\t"a\nb\tc\td"', ["a b c d"]),
        ('A\t"cheese\t6"', ['6"']),
        ('A\tcheese\t"two\nlines"\nB\tcheese\t"a\nb\tc"', ["two lines", "a b c"]),
    ],
)
def test_quotes_in_a_tsv_file_swallow_no_cells(tmp_path, rows, flavors):
    source = read(tmp_path / "a.tsv", "name\ttype\tflavor\n" + rows)
    assert [card.fields["flavor"].value for card in source.cards] == flavors


@pytest.mark.parametrize(
    "text", [runs("draw ", (STRUCK, "2"), "3"), runs("draw", (STRUCK, " 2 "), " 3")]
)
def test_struck_out_words_are_left_out_and_named(tmp_path, text):
    source = edam(tmp_path, runs((STRUCK, "1"), "4"), text)
    assert cards(source) == [("Edam", "cheese", {"level": 4}, ["draw 3"])]
    assert problems(source) == [("struck-out", 2, 3), ("struck-out", 2, 4)]


def test_a_cell_that_is_all_struck_out_is_read_and_named(tmp_path):
    source = edam(tmp_path, 2, styled("struck", "draw 2"))
    assert (cards(source)[0][3], problems(source)) == (["draw 2"], [])
    assert "struck out in row 2" in source.notes[0]


def test_fonts_and_merges_in_ods(tmp_path):
    text = '<text:span text:style-name="B">draw</text:span> <text:span text:style-name="S">2</text:span>3'  # noqa: E501
    wide = '<table:table-cell table:number-columns-spanned="2" office:value-type="float" office:value="2"/>'  # noqa: E501
    hidden = '<table:covered-table-cell office:value-type="string"><text:p>old</text:p></table:covered-table-cell>'  # noqa: E501
    book = ods(HEAD, ["Edam", "cheese", "1", text], ["Brie", "cheese", wide, hidden])
    assert [card[3] for card in cards(read(tmp_path / "a.ods", book))] == [["<b>draw</b> 3"], []]


def test_bold_and_italics_become_tags_in_text_only(tmp_path):
    text = runs(("<b/>", "once: "), "draw ", ("<i/>", "2\nrepetitive:"), " draw 1")
    (card,) = cards(edam(tmp_path, styled("bold", 2), text))
    assert card[2:] == ({"level": 2}, ["<b>once:</b> draw <i>2</i>", "<i>repetitive:</i> draw 1"])


def test_a_superscript_is_not_another_digit(tmp_path):
    source = edam(tmp_path, runs("2", (RAISED, "3")), runs("draw 2", (RAISED, "x")))
    assert (cards(source)[0][3], problems(source)) == (["draw 2^x"], [("bad-number", 2, 3)])
    page = "{{card|title=A|type=Action|text=Draw 2<sup>3</sup> H<sub>2</sub>O, 1<sup>st</sup>}}"
    assert cards(read(tmp_path / "a.wiki", page, "dvorak"))[0][3] == ["Draw 2³ H₂O, 1st"]


@pytest.mark.parametrize(
    ("merge", "second"), [("C2:C3", ({"level": 2}, ["old"])), ("C3:D3", ({"level": 9}, []))]
)
def test_a_value_under_a_merged_cell_is_not_read(tmp_path, merge, second):
    rows = [HEAD, ["A", "cheese", 2], ["B", "cheese", 9, "old"]]
    assert cards(read(tmp_path / "a.xlsx", xlsx({"Cards": rows}, [merge])))[1][2:] == second


def test_a_formula_that_was_never_calculated_is_not_0(tmp_path):
    assert problems(edam(tmp_path, formula("1+2", 0), "", calculated=False)) == [
        ("formula-error", 2, 3)
    ]
    assert cards(edam(tmp_path, formula("2-2", 0), ""))[0][2] == {"level": 0}


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.5, "0%", "50%"),
        (2.5, "0", "3"),
        (1500, '"$"#,##0.00', "$1,500.00"),
        (3, "0\\ [$€-407]", "3 €"),
        (2, "+0;-0;0", "+2"),
        (-2, "+0;-0;0", "-2"),
        (0, "+0;-0;0", "0"),
        (7, "000", "007"),
        (1.5, "# ?/?", "1 1/2"),
        (3, 'General" gold"', "3 gold"),
        (datetime.date(2024, 2, 4), "m/d", "2/4"),
        (datetime.time(3, 2), "h:mm", "3:02"),
        (5, "[>3]0;0.0", ""),
    ],
)
def test_number_formats(value, code, shown):
    assert formatted(value, code) == shown


def test_a_page_that_is_included_is_named(tmp_path):
    page = "{{/Things}}\n{{:Deck/More|x}} {{PAGENAME}}\n{{card|title=A|type=Thing|text={{mana}}}}"
    source = read(tmp_path / "a.wiki", page, "dvorak")
    assert problems(source) == [("included-page", 1, 1), ("included-page", 2, 1)]
    assert '"/Things"' in source.diagnostics[0].message


def test_a_wiki_card_of_no_known_type_does_not_stop_an_import(write_files, cardc):
    kinds = {"A": "Action", "B": "", "C": "Goal: 1"}
    page = "".join(f"{{{{card|title={n}|type={t}|text=Draw a card.}}}}" for n, t in kinds.items())
    write_files({"deck.wiki": page})
    assert cardc("import", "deck.wiki", "-o", "deck.cards").exit_code == 0
    listed = json.loads(cardc("check", "deck.cards", "--json").stdout)["cards"]
    assert [(c["type"], c["tags"], c["status"], c["text"]) for c in listed] == [
        ("action", [], "ok", "Draw a card."),
        ("untyped", [], "manual", "Draw a card."),
        ("untyped", ["Goal: 1"], "manual", "Draw a card."),
    ]
    assert len(build_pool(load_sets("deck.cards")[0]).cards) == 3


def test_rules_in_bold_still_run_and_can_be_imported(write_files, cardc):
    texts = [
        styled("bold", "once: draw 2"),
        runs(("<b/>", "manual:"), " Sing."),
        styled("bold", "Hum."),
    ]
    write_files(
        {
            "a.xlsx": xlsx(
                {"Cards": [HEAD, *([f"N{n}", "cheese", 1, t] for n, t in enumerate(texts))]}
            )
        }
    )
    assert cardc("import", "a.xlsx", "-o", "a.cards", "--game", "cheese").exit_code == 0
    listed = json.loads(cardc("check", "a.cards", "--json").stdout)["cards"]
    assert [card["status"] for card in listed] == ["ok", "manual", "manual"]
    assert [card["text"] for card in listed[1:]] == ["Sing.", "Hum."]
