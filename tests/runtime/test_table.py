"""Zones, tracks, states, owners, and playing cards by a rulebook."""

import pytest
from hand_built import (
    RULES,
    ZONES,
    action,
    answering,
    begin,
    cast,
    do,
    from_hand,
    make,
    names,
    phase,
    pool_of,
    spell,
    staged,
    standing,
    told,
    unit,
    when,
)

from cardc.runtime import Answers, Game, Replacement, Rulebook, Track, Until, Value, Zone
from cardc.runtime.kernel.state import TooMuchWork
from cardc.runtime.view import GAP

PLAY = action("Play", lambda ctx, card: ctx.play(ctx.you, [card]), options=from_hand)
MAIN = phase("Main", PLAY)
LANES = ("North", "South")


@pytest.fixture
def market():
    zones = (Zone("supply", "supply", True, "nobody"), Zone("row", "row", True, slots=3))
    cards = [unit(name) for name in "ABCDEFGH"]
    piles = {"supply": list("ABCDE"), "deck": list("FGH")}
    rules = RULES._replace(zones=ZONES + zones)
    game = Game(
        pool_of(*cards, rules=rules, piles=piles, rulebook=Rulebook(phases=[MAIN])), [], players=2
    )
    game.step(answering())
    cast(game, lambda ctx: ctx.fill("row", "supply"))
    return game


def row(game):
    return game.view(0).players[0].piles["row"]


def test_slots_keep_their_gaps_until_they_slide(market):
    first, second, third = row(market)
    cast(market, lambda ctx: ctx.move([second], "discard", 1))
    assert (row(market), market.query(0).value(third, "slot")) == ((first, GAP, third), 3)
    cast(market, lambda ctx: ctx.slide("row"))
    assert row(market) == (first, third, GAP)
    cast(market, lambda ctx: ctx.move(ctx.cards("supply"), "row"))
    assert GAP not in row(market)
    assert len(names(market, "supply")) == 1


def test_a_card_from_a_shared_pile_is_its_holders_until_it_is_given_an_owner(market):
    card = row(market)[0]
    assert [len(market.query(0).owned(seat)) for seat in (0, 1)] == [3, 3]
    cast(market, lambda ctx: ctx.move([card], "discard", 1))
    assert card in market.query(0).owned(1)
    cast(market, lambda ctx: (ctx.set_owner([card], 0), ctx.move([card], "hand")))
    assert names(market, "hand", 0) == [card.name]


def test_imagining_never_mixes_a_supply_with_a_deck(market):
    decks = {tuple(names(market.imagine(0, seed), "deck")) for seed in range(20)}
    assert len(decks) > 1
    assert {frozenset(deck) for deck in decks} == {frozenset("FGH")}


@pytest.mark.parametrize(
    ("track", "amount", "expected"),
    [
        (Track("t", "t", start=1, most=4), 9, 4),
        (Track("t", "t", start=1), -9, 0),
        (Track("t", "t", start=1, least=None), -9, -8),
        (Track("t", "t", start=5, least=1, most=5, wraps=True), 1, 1),
        (Track("t", "t", start=2, words=LANES, wraps=True), 1, 1),
    ],
)
def test_a_track_keeps_its_bounds(track, amount, expected):
    game = begin(MAIN, rules=RULES._replace(tracks=(track,)))
    cast(game, lambda ctx: ctx.add_track("t", amount))
    assert [player.tracks["t"] for player in game.view(0).players] == [expected, track.start]
    assert told(game, "track")[0].total == expected


def test_shared_secret_and_placed_tracks():
    bags = Track("bags", "bags", True, (1, 2), places=LANES)
    game = begin(MAIN, rules=RULES._replace(tracks=(bags, Track("bid", "bid", secret=True))))
    cast(game, lambda ctx: (ctx.add_track("bags", 1), ctx.set_track("bags", 7, place=2)))
    assert (game.view(1).tracks, game.query(1).track("bags")) == ({"bags": (2, 7)}, 9)
    assert [player.tracks["bid"] for player in game.view(1).players] == [None, 0]


def test_states_and_links_last_until_cleared_or_moved():
    bonus = standing(lambda ctx: ctx.boost(ctx.this * ctx.is_state(ctx.card, "tapped"), "power", 2))
    game, mine, theirs = staged((unit("A", bonus), "field", 0), (unit("B"), "field", 1))
    cast(game, lambda ctx: (ctx.set_state([mine], "tapped"), ctx.link([theirs], "blocks", [mine])))
    shown = [player.field[0] for player in game.view(0).players]
    assert [each.marks for each in shown] == [{"tapped": True}, {"blocks": mine}]
    assert (shown[0].stats["power"], game.query(0).linking([mine], "blocks")) == (3, [theirs])
    cast(game, lambda ctx: (ctx.move([mine], "hand"), ctx.summon(0, [mine])))
    assert [player.field[0].marks for player in game.view(0).players] == [{}, {}]


def test_a_move_is_offered_once_for_each_of_its_picks():
    picked = []
    ways = [(Value(1, "North"), 1), (Value(2, "South"), 1)]
    game = begin(
        phase("Main", action("Send", lambda ctx, *p: picked.append(p), options=lambda ctx: ways))
    )
    game.step(answering((1,)))
    assert picked == ways[1:]
    assert [(event.victim, event.word) for event in told(game, "make")] == [(1, "South")]


def duel(*placed):
    answers = make(Answers, moves=[PLAY], players=lambda ctx: [*ctx.opponents, ctx.you])
    return staged(*placed, rulebook=Rulebook(phases=[MAIN], answers=[answers]))


@pytest.mark.parametrize(("answers", "points"), [(0, 25), (1, 20), (2, 25)])
def test_a_cancel_can_be_cancelled(answers, points):
    cancel = spell(lambda ctx: ctx.cancel_cards([ctx.event.target]), "No")
    gain = spell(lambda ctx: ctx.gain_points(ctx.you, 5))
    game, card, *_ = duel((gain, "hand", 0), (cancel, "hand", 1), (cancel, "hand", 0))
    do(game, "Play", card, *[(0,)] * answers)
    assert (game.query(0).points(0), game.view(0).stack) == (points, ())


@pytest.mark.parametrize(("answer", "points"), [((), 21), ((0,), 20)])
def test_a_card_whose_target_has_gone_does_nothing(answer, points):
    bolt = spell(
        lambda ctx: (ctx.damage(ctx.target(0), 1), ctx.gain_points(ctx.you, 1)),
        aim=lambda ctx: [ctx.choose(ctx.you, ctx.cards("field"))],
    )
    bounce = spell(lambda ctx: ctx.move(ctx.cards("field"), "hand"), "Bounce")
    game, card, *_ = duel((bolt, "hand", 0), (unit(), "field", 1), (bounce, "hand", 1))
    do(game, "Play", card, (0,), answer)
    assert game.query(0).points(0) == points


def test_a_staying_card_arrives_only_if_it_is_not_cancelled():
    cancel = spell(lambda ctx: ctx.cancel(ctx.event))
    game, card, _ = duel((unit(), "hand", 0), (cancel, "hand", 1))
    do(game, "Play", card, (0,))
    assert (told(game, "summon"), names(game, "discard")) == ([], ["Unit"])


def test_running_out_is_dealt_with_in_the_middle_of_a_draw():
    refill = when("run out", lambda ctx: ctx.move(ctx.cards("discard", ctx.event.seat), "deck"))
    game, *_ = staged((unit(), "deck", 0), (unit(), "discard", 0), table_rules=[refill])
    cast(game, lambda ctx: ctx.draw(0, 3))
    assert names(game, "hand") == ["Unit"] * 2


def test_a_games_own_verb_can_be_heard_and_replaced():
    def ship(ctx):
        if not ctx.instead("ship", ctx.you):
            ctx.announce("ship", ctx.you, amount=2)

    pay = when("verb", lambda ctx: ctx.gain_points(ctx.you, ctx.event.amount))
    game, _ = staged((unit("A", pay, make(Replacement, event="verb", once=True)), "field", 0))
    cast(game, lambda ctx: (ship(ctx), ship(ctx)))
    assert game.query(0).points(0) == 22


def test_clearing_damage_keeps_other_changes():
    game, card = staged((unit(), "field", 0))
    cast(
        game,
        lambda ctx: (ctx.change([card], "health", 3, Until("end of turn")), ctx.damage([card], 2)),
    )
    assert game.query(0).damage_on([card]) == 2
    cast(game, lambda ctx: ctx.clear_damage([card]))
    assert game.query(0).value(card, "health") == 6


def test_a_budget_stops_a_long_move_without_ending_the_game():
    game, card = staged((spell(lambda ctx: list(ctx.times(900))), "hand", 0))
    with pytest.raises(TooMuchWork):
        game.copy().make(game.moves()[0], answering(), most_work=100)
    do(game, "play", card)
    assert game.result is None
    assert game.work > 900
