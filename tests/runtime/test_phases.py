import pytest
from hand_built import (
    RULES,
    action,
    answering,
    begin,
    cast,
    do,
    from_hand,
    make,
    names,
    phase,
    spell,
    told,
    unit,
    when,
)

from cardc.runtime import Ending, Match, Result, Step, Track, TurnRules, Until

WAIT = action("Wait")
MAIN = phase("Main", WAIT)


def everyone(ctx):
    return ctx.players


def movers(game, *kinds):
    found = []
    for kind in kinds:
        found.append(game.mover)
        do(game, kind)
    return found


def test_steps_just_happen_and_moves_wait():
    seen = []
    steps = {
        "resolve": lambda ctx: seen.append((ctx.phase, ctx.you)),
        "finish": lambda ctx: seen.append("end"),
    }
    never = phase("Never", WAIT, ready=lambda ctx: False, **steps)
    game = begin(phase("Start", **steps), never, phase("Main", WAIT, **steps))
    assert seen == [("Start", 0), "end", ("Main", 0)]
    assert [move.kind for move in game.moves()] == ["Wait", "pass"]
    do(game, "pass")
    assert seen[3:] == ["end", ("Start", 1), "end", ("Main", 1)]


@pytest.mark.parametrize(
    ("order", "kinds", "expected"),
    [
        ("in turn", ["Wait", "Wait", "pass", "pass", "pass"], [0, 0, 0, 1, 2]),
        ("alternating", ["pass", "Wait", "pass", "pass", "pass"], [0, 1, 2, 0, 1]),
        ("dropping out", ["pass", "Wait", "Wait", "pass", "pass"], [0, 1, 2, 1, 2]),
        ("at once", ["Wait", "pass", "Wait", "pass", "pass"], [0, 1, 2, 0, 2]),
    ],
)
def test_the_order_of_moves(order, kinds, expected):
    game = begin(phase("Main", WAIT, order=order, players=everyone), players=3)
    assert movers(game, *kinds[:-1]) == expected[:-1]
    assert (game.turn, movers(game, kinds[-1]), game.turn) == (1, expected[-1:], 2)


def test_a_limit_ends_a_phase_and_must_forbids_passing():
    game = begin(phase("Main", WAIT, must=True, limit=lambda ctx: 2))
    assert [move.kind for move in game.moves()] == ["Wait"]
    assert movers(game, "Wait", "Wait", "Wait") == [0, 0, 1]


def test_a_move_can_be_limited_in_a_turn():
    game = begin(phase("Main", action("Once", per_turn=1), must=True))
    do(game, "Once")
    assert [move.kind for move in game.moves()] == ["pass"]


def test_moves_at_once_are_secret_until_all_are_picked():
    pick = action("Pick", lambda ctx, card: ctx.discard([card]), options=from_hand)
    deal = make(Step, resolve=lambda ctx: ctx.draw(ctx.players, 2))
    draft = phase("Draft", pick, order="at once", players=everyone, limit=lambda ctx: 1)
    game = begin(draft, setup=[deal], cards=[unit()], deck=["Unit"] * 5)
    before = game.view(1)
    do(game, "Pick")
    assert game.view(1) == before._replace(mover=1)
    imagined = game.imagine(1, 0)
    assert movers(imagined, "Pick", "Pick") == [1, 0]
    do(game, "Pick")
    assert (names(game, "discard", 0), names(game, "discard", 1)) == (["Unit"], ["Unit"])


def test_ending_the_turn_skips_moves_but_not_steps():
    seen = []
    stop = action("Stop", lambda ctx: ctx.end_turn())
    game = begin(phase("A", stop), MAIN, phase("Tidy", resolve=lambda ctx: seen.append(ctx.you)))
    do(game, "Stop")
    assert (seen, game.mover, game.view(0).phase) == ([0], 1, "A")


def test_going_back_to_a_phase():
    game = begin(MAIN, phase("Second", action("Again", lambda ctx: ctx.go_to("Main"))))
    movers(game, "pass", "Again")
    assert (game.turn, game.view(0).phase) == (1, "Main")


def test_direction_neighbours_and_skips():
    game = begin(MAIN, players=4)
    cast(game, lambda ctx: (ctx.reverse(), ctx.skip_turn(ctx.next_after(ctx.you))))
    query = game.query(0)
    assert (query.left_of(0), query.right_of(0), query.players) == (1, 3, [0, 3, 2, 1])
    assert movers(game, "pass", "pass", "pass", "pass") == [0, 2, 1, 0]


def test_a_round_ends_once_all_have_had_or_missed_a_turn():
    game = begin(MAIN, players=3)
    cast(game, lambda ctx: (ctx.skip_turn(2), ctx.set_state(0, "calm", Until("end of round"))))
    do(game, "pass")
    assert (game.view(0).round, game.view(0).players[0].states) == (1, ("calm",))
    do(game, "pass")
    assert (game.view(0).round, game.view(0).players[0].states) == (2, ())
    assert [event.amount for event in told(game, "round end")] == [1]


def test_giving_the_turn_in_set_up_and_later():
    game = begin(MAIN, players=12, setup=[make(Step, resolve=lambda ctx: ctx.give_turn(7))])
    cast(game, lambda ctx: ctx.give_turn(3))
    assert (game.first_player, movers(game, "pass", "pass", "pass")) == (7, [7, 3, 4])


@pytest.mark.parametrize(
    ("resets", "expected"),
    [
        ("never", [3, 3, 3]),
        ("each phase", [1, 1, 1]),
        ("each turn", [3, 1, 1]),
        ("own turn", [3, 3, 3]),
    ],
)
def test_when_tracks_reset(resets, expected):
    rules = RULES._replace(tracks=(Track("coins", "coins", start=1, resets=resets),))
    game, found = begin(MAIN, phase("Second", WAIT), rules=rules), []
    cast(game, lambda ctx: ctx.add_track("coins", 2))
    for _ in range(4):
        do(game, "pass")
        found.append(game.query(0).track("coins"))
    assert found == [*expected, 3 if resets == "never" else 1]


@pytest.mark.parametrize(
    ("winners", "outcome", "winner"), [([], "loss", None), ([1], "win", 1), ([0, 2], "win", None)]
)
def test_an_ending_names_its_winners(winners, outcome, winner):
    ending = make(
        Ending,
        ready=lambda ctx: ctx.points(0) > 20,
        resolve=lambda ctx: ctx.finish(winners, "Rich"),
    )
    game = begin(MAIN, players=3, endings=[ending])
    cast(game, lambda ctx: (ctx.gain_points(0, 1), ctx.lose_points(0, 1)))
    assert game.result[:3] == (outcome, winner, "ending")
    assert (game.result.winners, game.result.text) == (tuple(winners), "Rich")


def test_an_ending_may_wait_for_the_move_to_finish_and_never_looks_at_set_up():
    empty = make(
        Ending,
        at_once=False,
        each_player=True,
        ready=lambda ctx: not ctx.cards("hand", ctx.you),
        resolve=lambda ctx: ctx.finish(ctx.you),
    )
    deal = make(Step, resolve=lambda ctx: ctx.draw(ctx.players, 1))
    game = begin(MAIN, setup=[deal], endings=[empty], cards=[unit()], deck=["Unit"] * 5)
    cast(game, lambda ctx: (ctx.discard(ctx.cards("hand", 1)), ctx.draw(1, 1)))
    assert game.result is None
    cast(game, lambda ctx: ctx.discard(ctx.cards("hand", 1)))
    assert game.result.winner == 1


def test_cards_anywhere_hear_of_the_end_before_the_ranking():
    bonus = unit("Bonus", when("game end", lambda ctx: ctx.gain_points(ctx.you, 5)))
    ranking = lambda ctx: (ctx.points(ctx.you),)  # noqa: E731
    game = begin(MAIN, cards=[bonus], deck=["Bonus"], ranking=ranking)
    cast(game, lambda ctx: (ctx.set_owner(ctx.cards("deck", 0), 1), ctx.end_game()))
    assert (game.result.winner, game.query(1).points(1)) == (1, 30)


def test_one_player_plays_on_alone_and_can_lose():
    game = begin(MAIN, players=1)
    assert movers(game, "pass", "pass") == [0, 0]
    cast(game, lambda ctx: ctx.lose_points(0, 20))
    assert game.result[:3] == ("loss", None, "points")


def test_a_player_who_falls_in_a_phase_moves_no_more():
    oust = action("Oust", lambda ctx: ctx.lose(1))
    game = begin(phase("Main", oust, players=everyone), players=3)
    assert movers(game, "Oust", "pass", "pass", "pass") == [0, 0, 2, 2]


def recurse(ctx):
    with ctx.calling("echo"):
        recurse(ctx)


@pytest.mark.parametrize(
    ("resolve", "named"),
    [
        (lambda ctx: ctx.go_to("Loop"), "Loop"),
        (lambda ctx: list(ctx.forever()), "Loop"),
        (recurse, "echo"),
    ],
)
def test_a_loop_is_a_named_runaway(resolve, named):
    result = begin(phase("Loop", resolve=resolve)).result
    assert result == Result("draw", None, "runaway")._replace(text=named)


def test_a_game_with_no_moves_or_no_way_out_stops():
    assert begin(phase("Nothing"), rules=RULES._replace(turn=TurnRules(cap=9))).turn == 9
    result = begin(phase("Main", WAIT, must=True)).play(answering())
    assert (result.reason, result.text) == ("stall", "Wait")


def test_a_match_undoes_across_phases_and_a_copy_is_independent():
    game = begin(MAIN, phase("Theirs", WAIT, players=lambda ctx: ctx.opponents), cards=[spell()])
    match = Match(game)
    match.answer([1])
    assert (match.choice.seat, match.view(0).phase, game.view(0).phase) == (1, "Theirs", "Main")
    match.undo()
    assert (match.choice.seat, match.view(0).phase) == (0, "Main")
