"""Whole games of generated cards, in every game and at every size of table.

`CARDC_SOAK=100000,2000` plays so many random and greedy games, and `-s` shows the totals.
"""

import os
from collections import Counter
from functools import cache
from itertools import count, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from language.writer import write_set

from cardc.compiler import build_pool, load_sets
from cardc.compiler.check.lines import examples
from cardc.compiler.games import load_game
from cardc.compiler.tools.playtest.bots import Situation, make_bot
from cardc.runtime import Game
from cardc.runtime.rules import FIELD, VANISHED

RANDOM, GREEDY = map(int, os.environ.get("CARDC_SOAK", "60,8").split(","))
GAMES = ["cheese", "gone", "fight", "dvorak"]
CARDS_IN_A_SET = 60
#: Random play seldom wins, and the later turns of a long game are more of the same.
TURNS = 40


def loaded(text):
    with TemporaryDirectory() as folder:
        (Path(folder) / "soak.cards").write_text(text, "utf-8")
        return load_sets(Path(folder) / "soak.cards", manual=True)[0]


@cache
def phrases(game):
    """The phrasebook's examples, which have every phrase of the language between them."""
    return [each.text for each in examples(loaded(write_set(Random(0), load_game(game), game, 0)))]


def generated(game, number):
    """Random cards, and the next stretch of the phrasebook."""
    rng, definition = Random(number), load_game(game)
    text = write_set(rng, definition, game, CARDS_IN_A_SET // 2)
    for at in range(number * CARDS_IN_A_SET // 2, (number + 1) * CARDS_IN_A_SET // 2):
        kind = rng.choice(list(definition.types))
        lines = [f"{stat}: {rng.randint(1, 6)}" for stat in definition.types[kind].stats]
        lines += phrases(game)[at % len(phrases(game))].splitlines()
        text += f'\n{kind} "Phrase {at}"\n' + "".join(f"  {line}\n" for line in lines)
    return build_pool(loaded(text))


def deals(games_of_a_set):
    for number in count():
        game = GAMES[number % len(GAMES)]
        pool = generated(game, number // len(GAMES))
        for seed in range(number * games_of_a_set, (number + 1) * games_of_a_set):
            rng = Random(seed)
            format = rng.choice(list(pool.formats))
            rules = pool.formats[format]
            players = rng.randint(rules.min_players, rules.max_players)
            deck = rng.sample(list(pool.cards), 14) * 4
            table = Game(pool, [deck], seed=seed, players=players, format=format)
            yield table, seed, (game, players)


def assert_each_card_is_in_one_place(state, dealt):
    piles = {id(pile): pile for zone in state.piles.values() for pile in zone}
    lying = [card for pile in piles.values() for card in pile]
    cards = set(lying)
    assert len(cards) == len(lying)
    assert dealt <= cards
    assert cards == {card for card, at in state.where.items() if at[0] != VANISHED}
    assert set(state.stays) == {card for pile in state.piles[FIELD] for card in pile}


def play(table, bots):
    dealt, turn = set(table.state.where), 0
    kept, looks = table.copy(), table.view(0)

    def ask(choice):
        answers.append(bots[choice.seat].answer(Situation(choice, start, answers)))
        return answers[-1]

    while table.result is None and table.turn < TURNS:
        start, answers = table.copy() if bots[0].looks_ahead else table, []
        table.step(ask)
        if table.turn != turn or table.result:
            turn = table.turn
            assert_each_card_is_in_one_place(table.state, dealt)
            assert kept.view(0) == looks, "a copy has changed with its game"
            kept, looks = table.copy(), table.view(0)
    return table.result.reason if table.result else "broken off"


@pytest.mark.parametrize(("bot", "games"), [("random", RANDOM), ("greedy", GREEDY)])
def test_no_game_crashes_or_loses_or_doubles_a_card(bot, games):
    endings, tables = Counter(), Counter()
    for table, seed, where in islice(deals(max(2, games // 200, min(games // 4, 15))), games):
        try:
            endings[play(table, [make_bot(bot, seed, seat) for seat in range(where[1])])] += 1
        except Exception as error:
            error.add_note(f"{where}, seed {seed}, turn {table.turn}")
            raise
        tables[where] += 1
    print(bot, endings.total(), dict(endings), sorted(tables.items()))
    assert {game for game, _ in tables} == set(GAMES)
    assert endings["runaway"] + endings["stall"] < games / 2
