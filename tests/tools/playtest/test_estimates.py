import pytest

from cardc.compiler.tools.playtest.sim.estimates import Ratio, errors_needed


def ratio(parts):
    total = Ratio()
    for top, bottom in parts:
        total.add(top, bottom)
    return total


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),
    [(0, 10, 0, 0.278), (10, 10, 0.722, 1), (600, 1000, 0.569, 0.63)],
)
def test_a_rate_has_wilsons_interval(wins, games, low, high):
    rate = ratio([(1, 1)] * wins + [(0, 1)] * (games - wins)).as_rate()
    assert rate == pytest.approx({"value": wins / games, "low": low, "high": high}, abs=0.001)


def test_counting_each_game_several_times_does_not_narrow_an_interval():
    games = [(1, 1)] * 30 + [(0, 1)] * 20
    assert ratio((4 * won, 4) for won, _ in games).as_rate() == ratio(games).as_rate()


def test_a_mean_has_the_usual_interval():
    mean = ratio((length, 1) for length in (2, 4, 4, 4, 5, 5, 7, 9)).as_mean()
    assert mean == pytest.approx({"value": 5, "low": 3.5184, "high": 6.4816})


def test_nothing_is_estimated_from_no_games():
    assert (Ratio().as_rate(), Ratio().as_mean()) == (None, None)


def test_more_comparisons_need_more_evidence():
    assert errors_needed(1, 0.05) == pytest.approx(1.96, abs=0.001)
    assert errors_needed(50, 0.05) == pytest.approx(3.291, abs=0.001)
