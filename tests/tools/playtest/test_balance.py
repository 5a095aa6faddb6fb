"""What a run concludes about sets whose truth is known."""

import pytest

from cardc.compiler.diagnostics import InputError
from cardc.compiler.project.sets import load_sets
from cardc.compiler.tools.playtest.sim import simulate


def alike(kind, count, level=4, copies=3):
    return "".join(
        f'{kind} "Twin {number}"\n  level: {level}\n  copies: {copies}\n' for number in range(count)
    )


def verdicts(report):
    return {card["name"]: card["verdict"] for card in report["cards"] if card["verdict"]}


def test_a_planted_card_is_flagged_and_no_other(set_of):
    planted = 'cheese "Monster"\n  level: 20\n  copies: 2\n'
    report = simulate(set_of("game: cheese\n" + alike("cheese", 13) + planted), 150)
    assert verdicts(report) == {"Monster": "too strong"}
    best = report["cards"][0]
    assert best["win_rate_drawn"]["low"] > best["win_rate_not_drawn"]["high"]


def test_a_card_that_does_nothing_is_too_weak_and_stuck(set_of):
    dud = 'cheese "Dud"\n  level: 4\n  copies: 20\n  can only be summoned by "Twin 0"\n'
    report = simulate(set_of("game: cheese\n" + alike("cheese", 1, copies=20) + dud), 150)
    worst = report["cards"][-1]
    assert (worst["name"], worst["verdict"], worst["played"]) == ("Dud", "too weak", 0)
    assert worst["stuck"] > 0.7 * worst["drawn"]


@pytest.mark.parametrize(("game", "kind"), [("cheese", "cheese"), ("gone", "thing")])
def test_identical_cards_get_no_verdict(set_of, game, kind):
    report = simulate(set_of(f"game: {game}\n" + alike(kind, 20, 9, 2)), 300, bot="random")
    assert verdicts(report) == {}
    effects = [card["effect"] for card in report["cards"]]
    assert sum(each["low"] < 0 < each["high"] for each in effects) >= 17


def test_a_winner_who_draws_more_of_everything_does_not_make_cards_look_strong(set_of):
    rich = "  whenever this deals damage to your opponent, draw 2\n"
    cards = "".join(f'cheese "Twin {n}"\n  level: 9\n{rich}' for n in range(60))
    report = simulate(set_of("game: cheese\n" + cards), 300, bot="random")
    gaps = [
        c["win_rate_drawn"]["value"] - c["win_rate_not_drawn"]["value"] for c in report["cards"]
    ]
    assert sum(gaps) / 60 > 0.15
    assert sum(card["effect"]["value"] for card in report["cards"]) / 60 == pytest.approx(
        0, abs=0.01
    )
    assert verdicts(report) == {}


def test_a_strong_deck_does_not_make_its_cards_strong(write_files, tmp_path):
    big = alike("cheese", 14, level=6).replace("Twin", "Big")
    write_files(
        {
            "game.toml": 'extends = "cheese"\n',
            "a.cards": alike("cheese", 14, level=2) + big,
            "small.deck": "".join(f"3 Twin {number}\n" for number in range(14)),
            "big.deck": "".join(f"3 Big {number}\n" for number in range(14)),
        }
    )
    report = simulate(load_sets(tmp_path)[0], 100)
    assert report["wins"] == {"big": 100, "small": 0}
    assert report["seats"]["seat 1"]["value"] == pytest.approx(0.5, abs=0.12)
    assert verdicts(report) == {}


def test_every_pairing_is_played_equally_from_both_seats(sample):
    report = simulate(sample("duel"), 60, bot="random")
    assert [(each["decks"], each["games"]) for each in report["pairings"]] == [
        (["giants", "imps"], 20),
        (["giants", "swarm"], 20),
        (["imps", "swarm"], 20),
    ]
    assert sum(report["wins"].values()) + report["draws"] + report["unfinished"] == 60
    assert sum(games for _, games in report["turns"]["counts"]) == 60


@pytest.mark.parametrize(("name", "players"), [("dvorak.cards", 3), ("fight.cards", 6)])
def test_more_players_are_counted_by_seat(sample, name, players):
    report = simulate(sample(name), 4, players=players)
    assert list(report["wins"]) == [f"seat {number + 1}" for number in range(players)]
    assert sum(report["wins"].values()) + report["draws"] + report["unfinished"] == 4


def test_games_that_nobody_can_win_are_unfinished_and_judge_nothing(set_of):
    report = simulate(set_of('game: dvorak\nthing "Rock"\n  copies: 30\n'), 3)
    assert (report["wins"], report["draws"], report["unfinished"]) == (
        {"seat 1": 0, "seat 2": 0},
        0,
        3,
    )
    assert [(each["reason"], each["games"]) for each in report["problems"]] == [("turn cap", 3)]
    [card] = report["cards"]
    assert (card["drawn"], card["played"], card["effect"]) == (90, 90, None)


def test_progress_counts_games_and_can_stop_a_run(sample):
    told = []
    simulate(sample("duel"), 3, bot="random", progress=told.append)
    assert told == [1, 2, 3]

    def stop(played):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        simulate(sample("duel"), 3, progress=stop)


def test_a_set_with_no_cards_is_refused(set_of):
    with pytest.raises(InputError, match="this set has no cards to play with"):
        simulate(set_of('game: cheese\ncheese "Token"\n  level: 1\n  copies: 0\n'))
