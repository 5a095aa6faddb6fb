import pytest

from cardc.compiler.diagnostics.report import render
from cardc.compiler.project.sets import load_sets

FILES = {
    "s/game.toml": """
        [stats.level]
        [types.cheese]
        stats = ["level"]
        stays = true
        [deck]
        min = 4
        max = 6
        copies = 3
        limits.powerful = {most = 2, stat = "level", at_least = 7, cards = ["Blue", "Absent"]}
        limits.Black = {most = 1, cards = ["black"]}
        [formats."speed clash"]
        deck = {min = 2, max = 2, limits.banned = {most = 0, cards = ["Feta"]}}
    """,
    "s/cards.csv": """
        name,type,level
        Brie,cheese,3
        Feta,cheese,6
        Blue,cheese,1
        Black,cheese,2
        Wheel,cheese,7
    """,
}


@pytest.fixture
def deck(write_files):
    def check(text, name="a.deck", **more):
        write_files(FILES | {f"s/{name}": text} | {f"s/{k}.cards": v for k, v in more.items()})
        (card_set,) = load_sets("s")
        return card_set.decks[0], card_set.diagnostics

    return check


@pytest.mark.parametrize(
    "text", ["3 Brie\n1 Feta", "3 brie\nWheel x2\nBlack", "1 Blue\n1 Wheel\n3 Feta"]
)
def test_decks_at_the_edge_of_each_rule_are_legal(deck, text):
    found, diagnostics = deck(text)
    assert (found.legal, diagnostics) == (True, [])


def test_a_deck_lists_each_copy_by_the_cards_own_name(deck):
    found, _ = deck("2 BRIE\nfeta\n1 brie", "decks/mild.deck")
    assert (found.name, found.cards) == ("mild", ("Brie", "Brie", "Feta", "Brie"))


ILLEGAL = {
    "too small": "3 Brie",
    "too large": "3 Brie\n3 Feta\n1 Blue",
    "not the exact size": "format: speed clash\n3 Brie",
    "copies over two lines": "2 Brie\n1 Feta\n2 Brie",
    "named and by stat together": "1 Brie\n2 Wheel\n1 Blue",
    "limit on one card": "4 Black",
    "banned in a format": "format: speed clash\nBrie\nFeta",
    "unknown card": "3 Brie\n1 Fetta",
    "unknown format": "format: sped clash\n2 Brie",
}


@pytest.mark.parametrize("name", ILLEGAL)
def test_one_broken_rule_gives_one_error(deck, name, snapshot):
    found, (error,) = deck(ILLEGAL[name])
    assert not found.legal
    assert render(error) == snapshot


@pytest.mark.parametrize(
    ("name", "first_line", "expected"),
    [
        ("a.deck", "", "standard"),
        ("a.deck", "Format: Speed-Clash", "speed clash"),
        ("speed_clash-blue.deck", "", "speed clash"),
        ("decks/Speed Clash/a.deck", "", "speed clash"),
        ("speed clash/standard.deck", "", "standard"),
        ("speed clash/a.deck", "format: standard", "standard"),
        ("speed clashes.deck", "", "standard"),
    ],
)
def test_which_format_a_deck_is_in(deck, name, first_line, expected):
    assert deck(f"{first_line}\n2 Brie", name)[0].format == expected


def test_an_unreadable_source_does_not_fault_each_of_its_cards(deck):
    found, (error,) = deck("3 Brie\n1 Hidden", damaged=b"%PDF-1.4")
    assert (found.legal, error.place.file) == (False, "s/damaged.cards")
