from copy import copy
from random import Random

import pytest

from cardc.compiler import build_pool, load_sets
from cardc.compiler.tools.playtest.seating import arrange
from cardc.compiler.tools.playtest.testing.moment import as_test
from cardc.compiler.tools.playtest.testing.notation import read_tests
from cardc.compiler.tools.playtest.testing.runner import run_tests
from cardc.compiler.tools.playtest.testing.scenario import Scenario


def blocks_in(text, tmp_path):
    (tmp_path / "moment.cards").write_text(f"game: dvorak\n{text}", encoding="utf-8")
    return load_sets(tmp_path / "moment.cards")[0].tests


def outline(view):
    """From the seat whose turn it is."""
    players = view.players[view.active :] + view.players[: view.active]
    return (
        view.phase,
        view.tracks,
        [
            (
                player.points,
                player.tracks,
                [((each.card and each.card.name) or "", each.counters) for each in player.field],
                {zone: len(pile) for zone, pile in player.piles.items()},
            )
            for player in players
        ],
    )


@pytest.mark.parametrize(
    "name", ["cheese.cards", "gone.cards", "fight.cards", "duel", "co-op", "deck-builder", "party"]
)
def test_any_moment_becomes_a_test_that_passes_and_sets_the_same_table(
    sample, genre, name, tmp_path
):
    card_set, rng = (sample if name.endswith(".cards") else genre)(name), Random(0)
    pool, views = build_pool(card_set), []
    seating = arrange(pool)
    game = seating._replace(decks=seating.decks[:1]).deal(pool, 2)
    while game.result is None and len(views) < 60:
        game.step(lambda choice: choice.random_answer(rng))
        views += [game.view(game.mover)] * (game.result is None)
    views = views[::4]
    text = "".join(as_test(view, card_set, "standard", f'"{n}"') for n, view in enumerate(views))
    card_set = copy(card_set)
    card_set.tests = blocks_in(text, tmp_path)
    assert [each.failures for each in run_tests(card_set)] == [()] * len(views)
    for view, script in zip(views, read_tests(card_set), strict=True):
        scenario = Scenario(pool, script)
        for step in script.steps:
            scenario.fact(step)
        assert outline(scenario.stage.game.view(0)) == outline(view)
