"""A spreadsheet with no game: what it is taken to be, and that nothing of it is lost."""

import json
from pathlib import Path

import pytest
from sources.books import formula, styled, xlsx

from cardc.compiler import build_pool, load_sets


@pytest.fixture
def sheet(write_files):
    def load(content, name="mine.csv", **options):
        write_files({name: xlsx(content, **options) if isinstance(content, dict) else content})
        (card_set,) = load_sets(name)
        assert [each for each in card_set.diagnostics if each.severity == "error"] == []
        assert len(build_pool(card_set).cards) == len(card_set.cards)
        return card_set

    return load


def titles(card_set):
    return [card.title for card in card_set.cards]


def texts(card_set):
    return [[line.source.value for line in card.lines] for card in card_set.cards]


def assumed(card_set):
    return dict(note.strip().split(": ") for note in card_set.notes if note.startswith("  "))


def test_each_column_is_given_a_use(sheet):
    card_set = sheet("""
        card_id,cardName,Kind,Qty,Cost,Crew,Rules,Night Side,Flavour,Img,Notes,Est. Value,Link
        b1,Tug,Boat,2,2GG,Heron,Draw 2 cards.,Sleeps until the morning bell.,Toot.,tug.png,hm,1.5,http://a.b
        b2,Raft,Boat,,0,,Discard a card.,Drifts one space down the river.,,,,2,http://a.c
    """)
    assert assumed(card_set) == {
        "name": '"cardName"',
        "type": '"Kind"',
        "text": '"Rules"',
        "flavor": '"Flavour"',
        "art": '"Img"',
        "copies": '"Qty"',
        "stats": '"Cost"',
        "badges": '"Crew"',
        "more text": '"Night Side"',
        "small print": '"card_id"',
    }
    tug, raft = card_set.cards
    assert (tug.values, tug.copies, tug.status) == ({"cost": "2GG"}, 2, "manual")
    assert (raft.stats, raft.copies, raft.status) == ({"cost": 0}, 1, "ok")


def test_identical_rows_are_copies_and_names_may_repeat(sheet):
    card_set = sheet("""
        Move,Hint
        dodge,Step one space.
        shoot,Hit them for 1.
        dodge,Step one space.
        shoot,Hit them for 2.
        ,Take another turn now.
        shoot (2),Hit them for 3.
    """)
    assert [(card.name, card.title, card.copies) for card in card_set.cards] == [
        ("dodge", "dodge", 2),
        ("shoot", "shoot", 1),
        ("shoot (3)", "shoot", 1),
        ("Card 1", "", 1),
        ("shoot (2)", "shoot (2)", 1),
    ]


def test_types_and_headings_may_clash_with_the_language_and_each_other(sheet):
    kinds = ["draw", "card", "1 opener", "Spell", "Spells", "test", "Hand", 'a "b"', ""]
    rows = "".join(f"N{n}\t{kind}\t1\t2\t3\t4\t5\tDraw a card.\n" for n, kind in enumerate(kinds))
    card_set = sheet("Title\tType\tDamage\tHand\tSpell\t$\tDamage\tText\n" + rows, "a.tsv")
    assert [card.type for card in card_set.cards] == [kind.lower() or "card" for kind in kinds]
    assert card_set.cards[0].stats == {"damage": 1, "hand": 2, "spell": 3, "$": 4, "damage 2": 5}
    assert {card.status for card in card_set.cards} == {"ok"}


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("1,Tinker,Patch,Mend one tool now.\n2,Tinker,Pry,Open a door now.\n", ["Patch", "Pry"]),
        ("Attack;3;Hit one, or two, now.\nPower;4;Wait, then hit again.\n", ["Attack", "Power"]),
        ("My game\nby me,2024\n\nBeast,Bite,Size,Legs\nWolf,3,2,4\nAnt,1,1,6\n", ["Wolf", "Ant"]),
        (
            "Ant,1,Walks a long way.\nName,Cost,Text\nWolf,3,Bites very hard indeed.\n",
            ["Ant", "Wolf"],
        ),
        (
            "Name,Cost\nAnt,1\nName,Cost\nBee,2\nTitle,Type,Power\nCat,Pet,3\n",
            ["Ant", "Bee", "Cat"],
        ),
        ("Name,Cost,Text\n# Insects\nAnt,1,\nBee\nTotal,1\n,0\n", ["Ant", "Bee"]),
        ('Name,Text\nAnt,"Hi," it said\nBee,"Buzz\nCat,Purr\n', ["Ant", "Bee", "Cat"]),
        ("Navn;Styrke\nUlv;3\nMaur;1\n", ["Ulv", "Maur"]),
    ],
    ids=[
        "no header",
        "words of headings",
        "titles",
        "sorted",
        "stacked",
        "asides",
        "quotes",
        "Norsk",
    ],
)
def test_every_card_is_found(sheet, content, names):
    assert titles(sheet(content)) == names


def test_headings_that_look_alike_keep_their_own_values(sheet):
    (card,) = sheet("Name,⚡,?,Cost,Cost (late),cost!\nTug,1,Yes,2,Free,Never\n").cards
    assert card.values == {"⚡": "1", "cost": "2"}
    assert card.record.extras == {"?": "Yes", "cost (late)": "Free", "cost!": "Never"}


def test_a_header_whose_words_recur_under_it(sheet):
    (card,) = sheet("id,name,type,left,right\n1,Polls,Vote,left,right\n").cards
    assert (card.type, card.record.extras["left"]) == ("vote", "left")


def test_a_set_takes_new_types_and_can_be_told_where_its_header_is(write_files):
    game = "prototype = true\n[types.boat]\n[sheets.a]\nheader = 2\n[columns]\nWho = 'name'"
    write_files({"s/game.toml": game, "s/a.csv": "Name,Type\nWho,Type\nTug,Boat\nCod,Fish\n"})
    (card_set,) = load_sets("s")
    assert [(c.name, c.type) for c in card_set.cards][-2:] == [("Tug", "boat"), ("Cod", "fish")]
    assert card_set.diagnostics == []


def test_a_list_of_sentences(sheet):
    lines = ["A very small accordion.", "Wet socks, and not your own.", "Nobody at all."]
    card_set = sheet("\n".join(lines))
    assert (titles(card_set), texts(card_set)) == (["", "", ""], [[line] for line in lines])


def test_cells_print_as_the_workbook_shows_them(sheet):
    row = ["Tug", styled("percent", 0.25), styled("month-day", 45326), styled("signed", 1)]
    (card,) = sheet({"A": [["Name", "Odds", "Players", "Bonus"], row]}, "a.xlsx").cards
    assert card.values == {"odds": "25%", "players": "2-4", "bonus": "+1"}


BOOK = {
    "Beasts": [
        ["Name", "HP", "", "Spread", ""],
        ["Mite", 4, "", "Weak", formula("1", 1)],
        ["Hound", 12],
        ["Crab", 2],
    ],
    "Gadgets": [["Gadget", "Bonus"], ["Tarp", "Ignore the first hit."]],
    "Prices": [["", "Scrap"], ["Supply", 22], ["Demand", 19]],
    "Removed Cards": [["Name", "Text"], ["Ghost", "Boo."]],
    "To do": [["Ask Ann about the hound, and soon."]],
    "Secret": [["Name", "Text"], ["Spy", "Hush."]],
}


def test_card_sheets_are_told_from_the_others_which_are_named(sheet):
    card_set = sheet(BOOK, "a.xlsx", hidden=["Secret"])
    assert [(card.title, card.type) for card in card_set.cards] == [
        *((name, "beasts") for name in ("Mite", "Hound", "Crab")),
        ("Tarp", "gadgets"),
    ]
    assert "badges" not in assumed(card_set)
    (left,) = (note for note in card_set.notes if "left out" in note)
    assert all(f'"{name}"' in left for name in list(BOOK)[2:])


def test_sheet_picks_sheets_with_a_game_or_without(write_files, cardc):
    cheeses = {name: [["Name", "Type", "Level"], [name, "cheese", 1]] for name in ("Brie", "Edam")}
    write_files({"a.xlsx": xlsx(BOOK), "b.xlsx": xlsx(cheeses)})

    def names(*arguments):
        listed = json.loads(cardc("check", *arguments, "--json").stdout)
        return [card["name"] for card in listed["cards"]] or listed["diagnostics"][0]["hint"]

    assert names("a.xlsx", "--sheet", "removed cards", "--sheet", "Gadgets") == ["Tarp", "Ghost"]
    assert names("b.xlsx", "--game", "cheese", "--sheet", "Edam") == ["Edam"]
    assert names("a.xlsx", "--sheet", "Beats") == 'did you mean "Beasts"?'


def test_a_new_set_has_the_same_cards_and_its_pictures(write_files, cardc):
    book = {**BOOK, "Maps": [["Name", "Art", "HP"], ["Bay", "art/b.svg", "Whole ship, less crew"]]}
    picture = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    write_files({"a.xlsx": xlsx(book), "art/b.svg": picture})
    assert cardc("new", "set", "--from", "a.xlsx").exit_code == 0
    assert Path("set/a.xlsx").read_bytes() == Path("a.xlsx").read_bytes()
    alone, made = (json.loads(cardc("check", path, "--json").stdout) for path in ("a.xlsx", "set"))
    assert (len(made["cards"]), made["cards"], made["diagnostics"]) == (6, alone["cards"], [])
    assert cardc("new", "set", "--from", "a.xlsx").exit_code == 1


def test_an_empty_file_is_an_error(write_files, cardc):
    write_files({"a.csv": ",,\n"})
    result = cardc("new", "set", "--from", "a.csv")
    assert (result.exit_code, Path("set").exists()) == (1, False)
    assert "no cards in a.csv" in result.stderr
