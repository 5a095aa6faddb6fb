"""Rules of the card language that are easy to get wrong."""

import pytest
from hand_built import (
    RULES,
    SPELL,
    TRAP,
    answering,
    cast,
    do,
    make,
    names,
    pool_of,
    spell,
    staged,
    standing,
    told,
    unit,
    when,
)

from cardc.runtime import (
    CardType,
    Definition,
    Game,
    IllegalAnswerError,
    Keyword,
    Match,
    PaymentRules,
    Replacement,
    TurnRules,
    Until,
)


def test_a_choice_is_never_changed_after_it_is_asked():
    game, *cards = staged(*[(unit(), "deck", 0)] * 3)
    asked = []
    game.intervene(
        0, lambda ctx: ctx.arrange(0, cards), lambda choice: asked.append(choice) or (0,)
    )
    assert [choice.options for choice in asked] == [cards, cards[1:]]


def test_a_draw_does_nothing_if_its_replacement_empties_the_pile():
    def take_it_and_decline(ctx):
        ctx.move(ctx.cards("deck", 0), "discard")
        ctx.declined = True

    rule = make(Replacement, event="draw", resolve=take_it_and_decline)
    game, *_ = staged((unit("A", rule), "field", 0), (unit(), "deck", 0))
    cast(game, lambda ctx: ctx.draw(0, 1))
    assert (names(game, "hand"), names(game, "discard")) == ([], ["Unit"])


def test_a_standing_rule_sees_what_happened_earlier_in_the_same_effect():
    rule = standing(lambda ctx: ctx.boost(ctx.this, "power", len(ctx.happened("verb"))))
    game, card = staged((unit("A", rule), "field", 0))
    cast(game, lambda ctx: (ctx.value(card, "power"), ctx.announce("shout", 0)))
    assert game.query(0).value(card, "power") == 2


def test_only_its_own_player_finds_a_face_down_card_by_tag_or_name():
    game, card = staged((Definition("Wire", TRAP, tags=["snare"]), "field", 0))
    found = [(q.has_tag(card, "snare"), q.is_named(card, "Wire")) for q in map(game.query, (0, 1))]
    assert found == [(True, True), (False, False)]


@pytest.mark.parametrize(
    ("prepare", "test"),
    [
        (lambda ctx, cards: ctx.damage(cards[:1], 1), "is_damaged"),
        (lambda ctx, cards: ctx.combine(cards[:2]), "is_combined"),
        (lambda ctx, cards: ctx.set_state(cards[:1], "wet"), "is_state"),
    ],
)
def test_a_trigger_sees_a_destroyed_card_as_it_was(prepare, test):
    more = ["wet"] * (test == "is_state")
    rule = when(
        "destroy",
        lambda ctx: ctx.gain_points(0, 1),
        matches=lambda ctx: getattr(ctx, test)(ctx.event.target, *more),
    )
    game, *cards = staged(*[(unit(), "field", 0)] * 3, table_rules=[rule])
    cast(game, lambda ctx: (prepare(ctx, cards), ctx.destroy(cards)))
    assert game.query(0).points(0) == 21


def test_one_or_more_goes_off_once_for_each_instruction():
    rule = when("draw", lambda ctx: ctx.gain_points(0, 1), together=True)
    game, *_ = staged(*[(unit(), "deck", 0)] * 5, table_rules=[rule])
    cast(game, lambda ctx: (ctx.draw(0, 3), ctx.draw(0, 2)))
    assert game.query(0).points(0) == 22


@pytest.mark.parametrize("wanted", [(2, 997, 0), (1, 1999, 0), (333_333, 333_334, 333_333)])
def test_a_large_amount_can_be_divided_in_any_way(wanted):
    game, *cards = staged(*[(unit(health=10**6), "field", 1)] * 3)
    owed, asked = list(wanted), []

    def choose(choice):
        index = owed.index(max(owed))
        owed[index] -= int(choice.purpose.split()[1].replace(",", ""))
        asked.append(choice)
        return (index,)

    game.intervene(0, lambda ctx: ctx.divide_damage(cards, sum(wanted)), choose)
    assert tuple(game.query(0).damage_on([card]) for card in cards) == wanted
    assert game.result is None
    assert len(asked) < 1000


def test_a_spent_shield_can_be_granted_again():
    shield = Keyword("Shield", (make(Replacement, event="damage", once=True),))
    game, card = staged((unit("A", shield), "field", 0), granted=[shield])
    cast(game, lambda ctx: (ctx.damage([card], 1), ctx.grant([card], shield)))
    cast(game, lambda ctx: (ctx.damage([card], 1), ctx.damage([card], 1)))
    assert game.query(0).value(card, "health") == 2


def test_a_combined_card_heals_to_the_sum_of_its_parts():
    game, *cards = staged(*[(unit(), "field", 0)] * 2)
    cast(game, lambda ctx: (ctx.damage(cards[:1], 1), ctx.combine(cards), ctx.damage(cards, 3)))
    cast(game, lambda ctx: ctx.heal(cards))
    assert game.query(0).value(cards[0], "health") == 5


@pytest.mark.parametrize(("extra", "turns"), [([], 2), ([0], 3), ([0, 0], 4)])
def test_a_complete_turn_lasts_until_each_player_has_had_one(extra, turns):
    game, *_ = staged()
    cast(
        game,
        lambda ctx: (ctx.set_state(1, "slow", Until("all have had a turn")), ctx.extra_turn(extra)),
    )
    while game.query(0).is_state(1, "slow"):
        do(game, "end turn")
    assert game.turn == 11 + turns


def test_a_ban_on_summoning_covers_plays_effects_and_tokens():
    ban = standing(lambda ctx: ctx.mark(0, "cannot summon", lambda q, card: card.name == "Unit"))
    placed = (unit("Ban", ban), "field", 1), (unit(), "hand", 0), (unit("Other"), "discard", 0)
    game, _, held, other = staged(*placed)
    assert [move.kind for move in game.moves()] == ["end turn"]
    cast(game, lambda ctx: (ctx.summon(0, [held, other]), ctx.create(0, "Unit")))
    assert names(game, "field") == ["Other"]


def test_a_ban_on_playing_face_down_leaves_the_other_way():
    ban = standing(lambda ctx: ctx.mark(ctx.cards("hand", 0), "cannot be played face down"))
    game, *_ = staged((unit("Ban", ban), "field", 1), (spell(type=TRAP), "hand", 0))
    assert [move.kind for move in game.moves()] == ["play", "end turn"]


def test_every_way_into_the_discard_pile_is_one_event():
    placed = (spell(), "hand", 0), (unit("Held"), "hand", 0), (unit("Out"), "field", 1)
    game, played, held, out = staged(*placed, table_rules=[when("bury", lambda ctx: None)])
    do(game, "play", played)
    cast(game, lambda ctx: (ctx.discard([held]), ctx.damage([out], 9)))
    assert [(e.seat, e.target) for e in told(game, "bury")] == [(0, played), (0, held), (1, out)]


def test_turning_a_card_up_can_set_off_a_trigger():
    rule = when("activate", lambda ctx: ctx.gain_points(ctx.event.seat, 1))
    game, _ = staged((spell(type=TRAP), "field", 0), table_rules=[rule])
    do(game, "activate")
    assert game.query(0).points(0) == 21


def test_a_finisher_that_makes_a_player_lose_can_be_answered_but_not_at_its_player():
    kind = CardType("end", ("end",), answers_destruction=True)
    oust = spell(
        lambda ctx: ctx.lose(ctx.choose(ctx.you, ctx.targetable_players(ctx.opponents))), type=kind
    )
    rules = RULES._replace(types=(SPELL, kind))
    game, card, _ = staged((oust, "hand", 0), (oust, "hand", 1), players=3, rules=rules)
    do(game, "play", card, (0,), (0,))
    assert (game.result.winner, [event.seat for event in told(game, "fall")]) == (0, [1, 2])


def test_lowering_the_cost_of_a_card_in_hand_makes_it_cheaper():
    rules = RULES._replace(payment=PaymentRules("pool", "mana", "power", most=2))
    game, card = staged((unit(power=4), "hand", 0), rules=rules)
    cast(game, lambda ctx: ctx.change([card], "power", -2))
    do(game, "play", card)
    assert (game.query(0).funds(0), game.query(0).value(card, "power")) == (0, 4)


@pytest.mark.parametrize("answer", [[0.0], ["0"], [None], [[0]], [-1], [0, 0], []])
def test_an_answer_is_a_list_of_positions(answer):
    match = Match(staged()[0])
    with pytest.raises(IllegalAnswerError):
        match.answer(answer)
    assert match.answers == []


@pytest.mark.parametrize(("is_random", "starters"), [(False, {0}), (True, {0, 1, 2})])
def test_who_starts(is_random, starters):
    pool = pool_of(rules=RULES._replace(turn=TurnRules(random_first=is_random)))
    games = [Game(pool, [[]], players=3, seed=seed) for seed in range(20)]
    for game in games:
        game.step(answering())
    assert {game.first_player for game in games} == starters


def test_a_bonus_to_damage_reaches_a_card_that_is_being_played():
    bonus = standing(lambda ctx: ctx.adjust(ctx.in_play(ctx.you, "spell"), "damage dealt", 1))
    game, _, card = staged(
        (unit("A", bonus), "field", 0), (spell(lambda ctx: ctx.damage(1, 2)), "hand", 0)
    )
    do(game, "play", card)
    assert game.query(0).points(1) == 17
