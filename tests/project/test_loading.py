from pathlib import Path

import pytest

from cardc.compiler.diagnostics import InputError
from cardc.compiler.project import sets
from cardc.compiler.project.sets import Rechecker, load_sets

BASE = {
    "base/game.toml": """
        set = "Base Set"
        [stats.size]
        [types.pet]
        stays = true
        [types.trick]
    """,
    "base/cards.cards": """
        keyword "Fetch"
          when this is played, draw a card
        pet "Cat"
        pet "Dog"
          Fetch
        trick "Sit"
          draw 2
    """,
}


def names(cards):
    return [card.name for card in cards]


def codes(card_set):
    return [(each.code, each.place.file, each.place.line) for each in card_set.diagnostics]


def test_an_expansion_can_name_its_base_and_lists_only_its_own(write_files):
    write_files(BASE)
    write_files(
        {
            "more/game.toml": 'extends = "../base"',
            "more/cards.cards": 'pet "cat"\n  Fetch\ntrick "Call"\n  summon "Dog" from your deck',
            "more/a.deck": "1 Cat\n2 Dog",
        }
    )
    (more,) = load_sets("more")
    assert codes(more) == []
    assert (names(more.cards), names(more.base_cards)) == (["cat", "Call"], ["Dog", "Sit"])
    assert (more.title, more.decks[0].cards) == ("more", ("cat", "Dog", "Dog"))
    assert {str(path) for path in more.files} == {
        *BASE,
        "more/game.toml",
        "more/cards.cards",
        "more/a.deck",
    }


def test_the_nearest_base_wins_a_name(write_files):
    write_files(
        BASE | {"mid/game.toml": 'extends = "../base"', "mid/a.cards": 'trick "Cat"\n  draw 1'}
    )
    write_files({"top/game.toml": 'extends = "../mid"'})
    (top,) = load_sets("top")
    assert [(card.name, card.type) for card in top.base_cards] == [
        ("Cat", "trick"),
        ("Dog", "pet"),
        ("Sit", "trick"),
    ]


def test_base_cards_that_no_longer_fit_are_left_behind(write_files):
    write_files(BASE | {"new/game.toml": 'extends = "../base"\ntypes.pet.stats = ["size"]'})
    (new,) = load_sets("new")
    assert (names(new.base_cards), codes(new)) == (["Sit"], [])


def test_a_broken_base_card_matters_only_where_it_is_used(write_files):
    write_files(
        BASE
        | {"base/bad.cards": 'trick "Oops"\n  frobnicate', "more/game.toml": 'extends = "../base"'}
    )
    assert codes(load_sets("more")[0]) == []
    write_files({"more/a.deck": "1 Sit\n1 Oops"})
    (more,) = load_sets("more")
    assert (codes(more), more.decks[0].legal) == ([("broken-card", "more/a.deck", 2)], False)


def test_naming_a_game_brings_rules_and_no_cards(write_files):
    write_files(BASE | {"in/a.cards": 'game: ../base\npet "Fox"', "b.csv": "name,type\nOwl,pet"})
    for (card_set,), title, card in [
        (load_sets("in/a.cards"), "a", "Fox"),
        (load_sets("b.csv", "base"), "b", "Owl"),
    ]:
        assert (card_set.title, names(card_set.cards), card_set.base_cards) == (title, [card], [])
        assert codes(card_set) == []


def test_one_source_of_a_set_is_checked_with_the_rest_in_view(write_files):
    write_files(BASE | {"base/bad.cards": 'trick "Oops"\n  frobnicate', "base/a.deck": "1 Nothing"})
    write_files({"base/new.cards": 'pet "Pup"\n  Fetch\ntest "t"\n  cannot: play Dog'})
    (part,) = load_sets("base/new.cards")
    assert (part.name, part.title, names(part.cards), codes(part)) == (
        "new",
        "Base Set",
        ["Pup"],
        [],
    )
    assert (names(part.base_cards), len(part.tests)) == (["Oops", "Cat", "Dog", "Sit"], 1)


def test_a_broken_game_does_not_hide_other_sets(write_files):
    write_files(BASE | {"a/game.toml": "name = ", "a/x.cards": "", "z.cards": "\n# z\ngame: chese"})
    assert [(each.name, len(each.cards), codes(each)) for each in load_sets(".")] == [
        ("z", 0, [("unknown-game", "z.cards", 2)]),
        ("a", 0, [("toml-syntax", "a/game.toml", 1)]),
        ("base", 3, []),
    ]


def test_an_unknown_game_option_stops_everything(write_files):
    write_files({"a.csv": ""})
    with pytest.raises(InputError, match='a game called "chese"'):
        load_sets("a.csv", "chese")


def test_manual_turns_text_that_does_not_compile_into_manual_text(write_files):
    write_files({"a.cards": 'game: dvorak\naction "Sing"\n  sing a song'})
    assert [load_sets("a.cards", manual=m)[0].cards[0].status for m in (False, True)] == [
        "error",
        "manual",
    ]


def test_the_card_limit_counts_across_files(write_files, monkeypatch):
    write_files(BASE | {"base/more.cards": 'pet "Fox"\npet "Owl"'})
    monkeypatch.setattr(sets, "MAX_CARDS", 5)
    assert codes(load_sets("base")[0]) == []
    monkeypatch.setattr(sets, "MAX_CARDS", 4)
    assert codes(load_sets("base")[0]) == [("too-many-cards", "base/more.cards", 2)]


def test_mistakes_come_in_reading_order(write_files):
    write_files({"a.cards": 'game: gone\naction "A"\n  level: 1\n  drow 2\nthing "B"\n  level: x'})
    assert [line for _, _, line in codes(load_sets("a.cards")[0])] == [4, 6]


def test_an_edited_card_is_checked_without_the_files(write_files):
    write_files(BASE)
    (base,) = load_sets("base")
    path = Path("base/cards.cards")
    path.unlink()
    rechecker = Rechecker(base)
    (good,), found = rechecker.cards('pet "Cat"\n  Fetch', path, 3)
    assert (good.status, found) == ("ok", [])
    (bad,), (error,) = rechecker.cards('pet "Cat"\n  drow 2', path, 3)
    assert (bad.status, error.place[:3]) == ("error", (str(path), 4, 3))
    assert (base.cards[0].lines, base.diagnostics) == ((), [])
