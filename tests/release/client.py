"""A user's program, with every name of the release's docs/python.md. It prints what it sees.

python client.py BUILT_FOLDER SOURCE_FOLDER
"""

import hashlib
import random
import sys
from importlib import import_module

from cardc.compiler import Diagnostic, InputError, build_pool, load_sets
from cardc.runtime import (
    Card,
    CardPool,
    Choice,
    DeckList,
    Definition,
    FormatError,
    Game,
    IllegalAnswerError,
    Match,
    Move,
    Result,
    View,
    require_format,
)

GAMES = 12


def option(each):
    if isinstance(each, Move):
        return each.kind, option(each.card), option(each.target), each.ability is None
    return each.name if isinstance(each, Card) else each if isinstance(each, int) else None


def decks_of(pool):
    assert isinstance(pool, CardPool)
    assert all(isinstance(each, Definition) for each in pool.cards.values())
    assert all(isinstance(each, DeckList) for each in pool.decks.values())
    named = [name for name, deck in pool.decks.items() if deck.format == "standard"]
    return [*named, [name for name in pool.cards for _ in range(2)]]


def seeded_game(pool, seed):
    """The result, and a hash of every choice with its options in order."""
    rng, seen, decks = random.Random(seed), hashlib.sha256(), decks_of(pool)

    def choose(choice):
        assert isinstance(choice, Choice)
        options = [option(each) for each in choice.options]
        seen.update(repr((choice.seat, choice.kind, choice.fewest, choice.most, options)).encode())
        answer = choice.random_answer(rng)
        assert choice.allows(answer) and len(choice.masked().options) == len(options)
        return answer

    game = Game(pool, [decks[seed % len(decks)]], seed=seed, players=2, format="standard")
    result = game.play(choose)
    assert isinstance(result, Result) and game.result == result
    ending = result.outcome, result.winner, result.reason, len(result.cards)
    return seed, game.first_player, game.turn, *ending, seen.hexdigest()[:16]


def copies_and_views(pool):
    rng = random.Random(0)
    game = Game(pool, decks_of(pool)[:1], seed=3, log=True)
    for _ in range(6):
        game.step(lambda choice: choice.random_answer(rng))
    view = game.view(0)
    assert isinstance(view, View) and view.log
    yield view.turn, view.active, len(view.players)
    for other in (game.copy(), game.imagine(0, 5)):
        result = other.play(lambda choice: choice.random_answer(rng))
        yield result.outcome, result.winner, other.turn, game.result


def match(pool):
    rng, played = random.Random(0), Match(Game(pool, decks_of(pool)[:1], seed=4))
    for _ in range(10):
        played.answer(played.choice.random_answer(rng))
    played.undo()
    try:
        played.answer([len(played.choice.options)])
    except IllegalAnswerError:
        yield "refused"
    yield [list(each) for each in played.answers], played.choice.kind


def failures():
    try:
        require_format(10_000)
    except FormatError:
        yield "too new"
    try:
        load_sets("no such folder")
    except InputError as error:
        (found,) = error.diagnostics
        assert isinstance(found, Diagnostic) and found.message and isinstance(found.hint, str)
        place = found.place
        yield found.severity, found.code, found.suggestion, place.file, place.line, place.column


def main(built, source):
    sys.path.insert(0, built)
    pool = import_module("effects").POOL
    (card_set,) = load_sets(source, game=None, manual=False)
    errors = [each for each in card_set.diagnostics if each.severity == "error"]
    print(card_set.name, card_set.title, errors)
    for each in (pool, build_pool(card_set)):
        print(*(seeded_game(each, seed) for seed in range(GAMES)), sep="\n")
    print(*copies_and_views(pool), *match(pool), *failures(), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
