"""Stats that hold more than whole numbers, and games whose words the language has too."""

import json

import pytest

from cardc.compiler import build_pool, load_sets

GAME = """
    [stats]
    cost.holds = "anything"
    flag.holds = "words"
    [types.boat]
    optional_stats = ["cost", "flag"]
"""


def only_card(path):
    (card_set,) = load_sets(path)
    assert card_set.diagnostics == []
    assert len(build_pool(card_set).cards) == 1
    return card_set.cards[0]


@pytest.mark.parametrize("typed", ["-2", "X", "?", "2-4", "1+X", "2GG", "1.5", "1,000", "2³"])
def test_a_value_that_cannot_run_makes_its_card_manual(write_files, typed):
    write_files({"s/game.toml": GAME, "s/a.csv": f'name,cost,text\nTug,"{typed}",draw 2\n'})
    card = only_card("s")
    assert (card.values, card.stats, card.status) == ({"cost": typed}, {}, "manual")


def test_a_whole_number_runs_and_words_do_no_harm(write_files):
    write_files({"s/game.toml": GAME, "s/a.cards": 'boat "Tug"\n  cost: +1\n  flag: Heron\n'})
    card = only_card("s")
    assert card.values == {"cost": "+1", "flag": "Heron"}
    assert (card.stats, card.status) == ({"cost": 1}, "ok")


@pytest.mark.parametrize("word", ["draw", "card", "target", "1 opener", "$", "two"])
def test_a_type_or_a_stat_may_be_any_word(write_files, word):
    game = f'[stats."{word}"]\n[types."{word}"]\nstats = ["{word}"]\n[columns]\nN = "{word}"'
    write_files({"s/game.toml": game, "s/a.csv": f"name,type,n,text\nA,{word},2,Draw two cards.\n"})
    card = only_card("s")
    assert (card.type, card.stats, card.status) == (word, {word: 2}, "ok")


def test_a_card_that_is_partly_understood_keeps_all_its_words(write_files, cardc):
    write_files({"a.csv": 'name,type,text\nA,action,"draw 2\nsing a song"\nB,action,draw 2\n'})
    result = cardc("check", "a.csv", "--game", "dvorak", "--manual", "--json")
    texts = [card["text"] for card in json.loads(result.stdout)["cards"]]
    assert texts == ["draw 2\nsing a song", "Draw 2 cards."]


def test_a_column_of_counts_is_a_deck(write_files):
    game = '[types.boat]\n[columns]\n"Red Deck" = "deck"\nBlue = "deck"'
    write_files({"s/game.toml": game, "s/a.csv": "name,text,Red Deck,Blue\nA,,2,1\nB,,0,1\n"})
    (card_set,) = load_sets("s")
    assert [(deck.name, deck.cards) for deck in card_set.decks] == [
        ("red", ("A", "A")),
        ("blue", ("A", "B")),
    ]
    assert [card.copies for card in card_set.cards] == [3, 1]


def test_columns_that_are_not_printed_are_named_without_a_warning(write_files, cardc):
    write_files({"s/game.toml": GAME, "s/a.csv": "name,text,Playtest Notes,Empty\nTug,,slow,\n"})
    result = cardc("build", "s", "--strict")
    assert result.exit_code == 0
    assert 'not printed: "Playtest Notes". To print one' in result.stderr
