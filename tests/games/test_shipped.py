"""The sets under cards/: their own tests, their decks, and whole games of them.

`CARDC_GAMES` sets how many games each test plays, and `pytest -rP` shows how they ended.
"""

import os
from collections import Counter
from copy import copy
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest

from cardc.compiler.emit import python
from cardc.compiler.project.sets import load_sets
from cardc.compiler.tools.playtest.bots import make_bot, play_out
from cardc.compiler.tools.playtest.seating import arrange
from cardc.compiler.tools.playtest.testing.notation import read_tests
from cardc.compiler.tools.playtest.testing.runner import run_tests
from cardc.runtime.kernel.cards import Kit
from cardc.runtime.rules import FIELD, RESOLVING, UNDER, VANISHED

CARDS = Path(__file__).parents[2] / "cards"
GAMES = int(os.environ.get("CARDC_GAMES", "20"))
FEWEST_CARDS = {"cheese": 60, "gone": 40, "fight": 40, "dvorak": 24}
TABLES = [
    ("cheese", "standard", 2),
    ("cheese", "speed clash", 2),
    ("gone", "standard", 2),
    ("gone", "head start", 2),
    *(("fight", "standard", players) for players in range(2, 7)),
    *(("dvorak", "standard", players) for players in (2, 4, 6)),
]

each_game = pytest.mark.parametrize("game", FEWEST_CARDS)


@cache
def shipped(game):
    [card_set] = load_sets(CARDS / game)
    return card_set


@cache
def pool_of(game):
    return python.build_pool(shipped(game))


def deal(pool, seed, format=None, players=None):
    """A game between decks that the seed picks."""
    seating = arrange(pool, format=format, players=players)
    if len(seating.decks) > 1:
        decks = Random(seed).choices(seating.decks, k=seating.players)
        seating = seating._replace(decks=tuple(decks))
    return seating.deal(pool, seed)


def test_every_shipped_game_and_format_is_covered_here():
    games = [path.parent.name for path in CARDS.glob("*/game.toml")]
    # test_genres.py has those that are played by a rulebook.
    games = [game for game in games if not shipped(game).rulebook.phases]
    assert sorted(games) == sorted(FEWEST_CARDS)
    formats = {(game, format) for game in games for format in pool_of(game).formats}
    assert formats == {(game, format) for game, format, _ in TABLES}


@each_game
def test_a_set_is_big_enough_and_has_no_warning_or_manual_text(game):
    card_set = shipped(game)
    assert [found.message for found in card_set.diagnostics] == []
    assert len(card_set.cards) >= FEWEST_CARDS[game]
    assert [card.name for card in card_set.cards if card.status != "ok"] == []


@pytest.mark.parametrize("game", ["gone", "fight"])
def test_no_dvorak_card_turns_up_in_the_games_that_extend_it(game):
    assert set(pool_of(game).cards) == {card.name for card in shipped(game).cards}


@pytest.mark.parametrize(
    ("game", "formats"),
    [("cheese", {"standard": 2, "speed clash": 2}), ("fight", {"standard": 3})],
)
def test_the_decks_are_legal(game, formats):
    assert Counter(deck.format for deck in shipped(game).decks if deck.legal) == formats


@pytest.mark.parametrize(
    ("name", "level", "text"),
    [
        ("Brie", 3, "forsight: draw 2"),
        ("Stinking Bishop", 5, "repetitive: deal level to cheesy points"),
    ],
)
def test_the_cards_that_the_manual_shows_are_typed_as_it_shows_them(name, level, text):
    [card] = [card for card in shipped("cheese").cards if card.name == name]
    assert card.stats == {"level": level}
    lines = Path(card.place.file).read_text(encoding="utf-8").splitlines()[card.place.line :]
    assert f"  {text}" in lines[: lines.index("")]


@each_game
def test_a_sets_own_tests_pass(game):
    outcomes = run_tests(shipped(game))
    assert outcomes
    assert [(each.name, each.failures[0].message) for each in outcomes if not each.passed] == []


def weakened(card):
    """The card without each of its abilities in turn."""
    abilities = card.kit.abilities
    for at, ability in enumerate(abilities):
        twin = copy(card)
        twin.kit = Kit(abilities[:at] + abilities[at + 1 :])
        yield getattr(ability, "name", type(ability).__name__), twin
    if card.summoned_only_by:
        twin = copy(card)
        twin.summoned_only_by = frozenset()
        yield "summoned only by", twin


@each_game
def test_taking_any_ability_from_a_card_fails_a_test_that_names_the_card(game, monkeypatch):
    card_set, pool = shipped(game), pool_of(game)
    scripts = list(zip(card_set.tests, read_tests(card_set), strict=True))
    monkeypatch.setattr(python, "build_pool", lambda _: pool)
    untested = []
    for name, card in list(pool.cards.items()):
        naming = [block for block, script in scripts if name in script.named]
        for ability, twin in weakened(card):
            with monkeypatch.context() as patch:
                patch.setitem(pool.cards, name, twin)
                outcomes = (run_tests(replace(card_set, tests=[block]))[0] for block in naming)
                if all(outcome.passed for outcome in outcomes):
                    untested.append((name, ability))
    assert untested == []


@each_game
def test_greedy_beats_random(game):
    pool, wins = pool_of(game), Counter()
    for seed in range(GAMES):
        kinds = ["greedy", "random"][:: 1 if seed % 2 else -1]
        bots = [make_bot(kind, seed, seat) for seat, kind in enumerate(kinds)]
        result, _ = play_out(deal(pool, seed), bots)
        if result.winner is not None:
            wins[kinds[result.winner]] += 1
    print(game, dict(wins))
    assert wins.total() >= 0.85 * GAMES
    assert wins["greedy"] >= (0.8 if game == "cheese" else 0.7) * wins.total()


def check_places(state, dealt):
    """Every card lies in one pile, the one that the game has on record. Only tokens vanish."""
    lying = [
        (card, zone, pile)
        for zone, piles in state.piles.items()
        for pile in {id(pile): pile for pile in piles}.values()
        for card in pile
    ]
    cards = {card for card, _, _ in lying}
    assert len(cards) == len(lying)
    assert {card for card in cards if not card.token} == dealt
    assert cards == {card for card, (zone, _, _) in state.where.items() if zone != VANISHED}
    for card, zone, pile in lying:
        recorded, seat, _ = state.where[card]
        assert recorded == zone and state.piles[zone][seat] is pile, card
    assert set(state.stays) == {card for card, zone, _ in lying if zone == FIELD}
    parts = [part for stay in state.stays.values() for part in stay.parts]
    assert Counter(parts) == Counter(card for card, zone, _ in lying if zone == UNDER)
    assert not any(state.piles[RESOLVING])


@pytest.mark.parametrize(("game", "format", "players"), TABLES)
def test_random_games_end_with_every_card_in_one_place(game, format, players):
    pool, endings = pool_of(game), Counter()
    for seed in range(GAMES):
        table, rng = deal(pool, seed, format, players), Random(seed)
        dealt = set(table.state.where)
        try:
            while table.result is None:
                table.step(lambda choice, rng=rng: choice.random_answer(rng))
                check_places(table.state, dealt)
            assert table.result.reason not in ("runaway", "stall")
        except Exception as error:
            error.add_note(f"seed {seed}, turn {table.turn}")
            raise
        endings[table.result.outcome] += 1
    print(game, format, players, dict(endings))
    assert endings["win"] > GAMES / 2
