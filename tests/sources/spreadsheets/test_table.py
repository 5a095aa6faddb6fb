import pytest
from sources.reading import cards, marked, problems, read

from cardc.compiler.games import load_game
from cardc.compiler.sources import read_source


@pytest.fixture
def sheet(tmp_path):
    return lambda text, game="cheese": read(tmp_path / "set.csv", text, game)


@pytest.mark.parametrize(
    "header",
    [
        "Card Name,Card Type,Energy,ATK,defence,Effect,Qty,Flavour",
        "Title,Kind,energy,Attack,DEF,Rules,Count,Flavor Text",
        "card_name,TYPE:,Energy (1-10),attack*,Defense,RulesText,# of copies,flavor_text",
        "Card,Category,Card Energy,attack,defense,Description,Quantity,flavourtext",
    ],
)
def test_common_headings(sheet, header):
    source = sheet(f"{header}\nTank,fighter,E6,5,1,draw 1,2,Slow.", "fight")
    assert cards(source) == [
        ("Tank", "fighter", {"energy": 6, "attack": 5, "defense": 1}, ["draw 1"])
    ]
    (card,) = source.cards
    assert (card.copies, card.fields["flavor"].value, card.extras) == (2, "Slow.", {})
    assert not source.diagnostics


def test_game_toml_maps_other_headings(tmp_path):
    (tmp_path / "game.toml").write_text(
        'extends = "cheese"\n[columns]\nNom = "name"\nForce = "level"\nMain = "forsight"\n'
    )
    (tmp_path / "a.csv").write_text("NOM;type;Force;Main\nBrie;cheese;3;draw 2")
    source = read_source(tmp_path / "a.csv", load_game(tmp_path))
    assert cards(source) == [("Brie", "cheese", {"level": 3}, ["forsight: draw 2"])]


def test_label_columns_put_their_label_in_front(sheet):
    (card,) = sheet(
        "name,type,Effect 1,Effect 2,Foresight,manual\n"
        'A,cheese,• draw 1,\'+1 level,"draw 2\n\n  discard a card\nForsight: draw 3",Sing.'
    ).cards
    assert [line.value for line in card.abilities] == [
        *("draw 1", "+1 level", "forsight: draw 2", "forsight: discard a card"),
        *("Forsight: draw 3", "manual: Sing."),
    ]
    assert marked(card.abilities[0], "draw") == (2, "draw")
    assert marked(card.abilities[3], "a card") == (2, "a card")
    assert card.abilities[3].locate(12, 14).cell == "row 2, column E"


def test_bullets_under_choose_one_are_its_options(sheet):
    text = "Choose one —\n• Draw 1.\n- gain 2\nwhen this dies, draw 1\n• draw 3"
    (card,) = sheet(f'name,type,text\nA,cheese,"{text}"').cards
    assert [line.value for line in card.abilities] == [
        *("Choose one — • Draw 1. • gain 2", "when this dies, draw 1", "draw 3")
    ]


def test_a_column_named_as_the_default_label_may_hold_triggers(sheet):
    (card,) = sheet("name,type,ability\nA,thing,when this attacks draw 1", "gone").cards
    assert card.abilities[0].value == "when this attacks draw 1"


def test_fields_in_a_text_cell(sheet):
    text = 'name,type,text,energy\nA,action,"Cost: 5\nenergy: 1\nattack: twice",3'
    assert cards(sheet(text, "fight")) == [
        ("A", "action", {"energy": 3, "cost": 5}, ["energy: 1", "attack: twice"])
    ]


def test_other_columns_are_kept(sheet):
    source = sheet("Card #,name,type,text,Description,Notes,Notes,\n7,A,cheese,,round,#REF!,b,c")
    assert source.cards[0].extras == {
        **{"card #": "7", "description": "round"},
        **{"notes": "#REF!", "notes g": "b", "column h": "c"},
    }
    assert problems(source) == [("unnamed-column", 2, 8)]


def test_a_subtype_is_a_tag(sheet):
    (card,) = sheet('name,type,tags\nA,Power Up – Trap,"hot\nwet"').cards
    assert (card.type.value, card.fields["tags"].value) == ("Power Up", "Trap, hot, wet")


def test_a_file_named_after_a_type_needs_no_type_column(tmp_path):
    source = read(tmp_path / "power-ups.csv", "name,text\nFondue,draw 1")
    assert cards(source) == [("Fondue", "power up", {}, ["draw 1"])]


@pytest.mark.parametrize(
    ("text", "problem", "says"),
    [
        ("Name,type,Title\nA,cheese,B", ("duplicate-column", 1, 3), 'A ("Name") and column C'),
        ("name,type,level,lvl\nA,cheese,1,2", ("duplicate-column", 1, 4), "a card's level"),
        ("Brie,cheese,3", ("no-header", 1, 1), 'headings "name" and "type"'),
        ("My set\nnmae,type,level\nA,cheese,1", ("no-header", 2, 1), "set.csv"),
        ("name,level\nA,1", ("missing-column", 1, 1), 'no "type" column'),
        ("name,type,text\n,cheese,draw 1", ("missing-name", 2, 1), "row 2"),
        ("name,type,text\n,,draw 1", ("missing-name", 2, 1), "row 2"),
        ("name,type,text\nA,,draw 1", ("missing-type", 2, 2), '"A" has no type'),
        ("name,type,text\nA;cheese;draw 1", ("missing-type", 2, 2), "no type"),
        ("name,type,text\nA,cheese,#NAME?", ("formula-error", 2, 3), "#NAME?"),
        ("name,type,level\nA,cheese,#WERT!", ("formula-error", 2, 3), "#WERT!"),
        ("name,type,level\nA,cheese,3-Apr", ("date-cell", 2, 3), "a date"),
        ("name,type,copies\nA,cheese,1162167", ("number-too-large", 2, 3), "1,000"),
    ],
)
def test_errors_name_the_cell_and_the_cause(sheet, text, problem, says):
    source = sheet(text)
    assert problems(source) == [problem]
    assert source.diagnostics[0].severity == "error"
    assert says in source.diagnostics[0].message


@pytest.mark.parametrize(
    ("text", "problem", "says"),
    [
        ("name,type,Efect\nA,cheese,draw 1", ("unknown-column", 1, 3), 'did you mean "effect"'),
        ("name,type,Does\nA,cheese,draw 1", ("no-text-column", 1, 3), '"Does"'),
        ("name,type,qty\nSOFT\nA,cheese,1\n,,0\n,,0\nTotal,,1", ("skipped-row", 2, 1), "2, 4–6"),
        ("name,type", ("no-cards", 1, 1), "no cards"),
        ("", ("no-cards", 1, 1), "no cards"),
    ],
)
def test_nothing_is_left_out_in_silence(sheet, text, problem, says):
    source = sheet(text)
    assert problems(source) == [problem]
    (found,) = source.diagnostics
    assert found.severity == "warning"
    assert says in found.message + found.hint
