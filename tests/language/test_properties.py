import random
from collections import Counter
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from language.writer import write_line, write_set

from cardc.compiler.diagnostics.report import render
from cardc.compiler.emit import python
from cardc.compiler.emit.wording import said
from cardc.compiler.games import load_game
from cardc.compiler.project.sets import Rechecker, load_sets
from cardc.grammar.reader import read
from cardc.grammar.tree.nodes import Manual
from cardc.grammar.tree.notes import Note
from cardc.runtime import Game
from cardc.runtime.rules import VANISHED

GAMES = ["cheese", "gone", "fight"]


def quick(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


def random_set(game, seed, size):
    with TemporaryDirectory() as folder:
        path = Path(folder) / "random.cards"
        path.write_text(write_set(random.Random(seed), load_game(game), game, size), "utf-8")
        return load_sets(path, manual=True)[0]


@cache
def plain_set(game):
    return random_set(game, 0, 0)


def checked(game, line):
    """A card with this text, and its diagnostics."""
    card_set = plain_set(game)
    plain = card_set.cards[0]
    stats = "".join(f"  {name}: 3\n" for name in plain.stats)
    cards, found = Rechecker(card_set).cards(f'{plain.type} "X"\n{stats}  {line}\n', Path("x"))
    return cards[0], found


def misprinted(cards, card_set):
    """Generated wording that does not read back, for which the typed words would be printed."""
    found = []
    for line in (line for card in cards for line in card.lines):
        for ability in line.abilities:
            if ability.note != Note.REORDERED and not isinstance(ability, Manual):
                printed = "".join(run.text for run in said(ability, line.speaker, card_set))
                if read(printed, card_set.lexicon, line.speaker).abilities != (ability,):
                    found.append(printed)
    return found


@pytest.mark.parametrize("game", GAMES)
@quick(12)
@given(seed=st.integers(0, 2**32))
def test_generated_wording_reads_back_as_the_same_tree(game, seed):
    card_set = random_set(game, seed, 30)
    compiled = [card for card in card_set.cards if card.status == "ok"]
    assert len(compiled) > 10
    assert misprinted(compiled, card_set) == []


def assert_each_card_is_in_one_place(state):
    piles = {id(pile): pile for zone in state.piles.values() for pile in zone}
    held = Counter(card for pile in piles.values() for card in pile)
    assert held == Counter(card for card, at in state.where.items() if at[0] != VANISHED)
    assert all(card.token for card in state.where if card not in held)


@pytest.mark.parametrize("game", GAMES)
@quick(12)
@given(seed=st.integers(0, 2**32))
def test_generated_python_plays_without_losing_a_card(game, seed):
    pool = python.build_pool(random_set(game, seed, 24))
    rng = random.Random(seed)
    players = rng.randint(2, pool.formats["standard"].max_players)
    match = Game(pool, [list(pool.cards) * 2], seed=seed, players=players)
    while match.result is None and match.turn < 25:
        match.step(lambda choice: choice.random_answer(rng))
        assert_each_card_is_in_one_place(match.state)


@st.composite
def damaged_lines(draw, game):
    """A good line, with some of its words dropped, moved, or swapped for others."""
    card_set, rng = plain_set(game), random.Random(draw(st.integers(0, 2**32)))
    words = write_line(rng, card_set.game).split()
    strangers = [*card_set.lexicon.vocabulary, *".,:;()\"-+/'", "0", "1000001", "²", "9" * 50]
    for _ in range(draw(st.integers(1, 3))):
        at = rng.randrange(len(words) + 1)
        words[at : at + rng.randint(0, 2)] = rng.choice([[], [rng.choice(strangers)], words[:2]])
    return " ".join(words)


@pytest.mark.parametrize("game", GAMES)
@quick(150)
@given(data=st.data())
def test_any_text_gives_a_tree_or_a_diagnostic(game, data):
    line = data.draw(st.text(max_size=60) | damaged_lines(game) | damaged_lines(game))
    card, found = checked(game, " ".join(line.split()))
    assert (card.status == "error") == any(each.severity == "error" for each in found)
    for diagnostic in found:
        assert diagnostic.message in render(diagnostic) or not diagnostic.message.isprintable()
        if diagnostic.suggestion is not None:
            assert checked(game, diagnostic.suggestion.strip())[0].status == "ok"
    if card.status == "ok":
        compile(python.card_source(card, plain_set(game)), "effects.py", "exec")
