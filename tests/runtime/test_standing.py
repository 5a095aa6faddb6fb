"""Standing rules are worked out only after a change that they could see. None may be missed."""

from random import Random

import pytest
from hand_built import RULES, action, at_random, phase, staged, standing, unit

from cardc.runtime import Query, Rulebook, Track, Until, Zone


def field(ctx):
    return ctx.cards("field")


READERS = {
    "cards": lambda ctx: len(ctx.cards("hand", ctx.you)),
    "in_play": lambda ctx: len(ctx.in_play(ctx.you)),
    "top": lambda ctx: sum(card.id for card in ctx.top("deck", ctx.you, 1)),
    "gaps": lambda ctx: ctx.gaps("row"),
    "in_slot": lambda ctx: len(ctx.in_slot("row", 1)),
    "owned": lambda ctx: len(ctx.owned(ctx.you)),
    "owners": lambda ctx: ctx.owners(ctx.this)[0],
    "controller": lambda ctx: ctx.controller(ctx.card),
    "neighbours": lambda ctx: len(ctx.neighbours(ctx.this)),
    "is_state": lambda ctx: ctx.is_state(ctx.card, "wet"),
    "linking": lambda ctx: len(ctx.linking(ctx.this, "guards")),
    "arrived_this_turn": lambda ctx: ctx.arrived_this_turn(ctx.card),
    "is_combined": lambda ctx: ctx.is_combined(ctx.card),
    "is_damaged": lambda ctx: ctx.is_damaged(ctx.card),
    "damage_on": lambda ctx: ctx.damage_on(ctx.this),
    "has_stat": lambda ctx: ctx.has_stat(ctx.card, "lane"),
    "value": lambda ctx: ctx.value(ctx.card, "health"),
    "counters": lambda ctx: ctx.counters(ctx.this, "dust"),
    "active": lambda ctx: ctx.active,
    "players": lambda ctx: ctx.players[-1],
    "opponent": lambda ctx: ctx.opponent,
    "next_after": lambda ctx: ctx.next_after(ctx.you),
    "turn": lambda ctx: ctx.turn,
    "round": lambda ctx: ctx.round,
    "phase": lambda ctx: len(ctx.phase),
    "track": lambda ctx: ctx.track("coins"),
    "points": lambda ctx: ctx.points(ctx.you),
    "happened": lambda ctx: len(ctx.happened("draw")),
    "as_player": lambda ctx: ctx.as_player(1).points(1),
}
CHANGES = [
    lambda ctx: ctx.draw(ctx.players, 1),
    lambda ctx: ctx.shuffle("deck", ctx.players),
    lambda ctx: ctx.summon(ctx.you, ctx.cards("hand", ctx.you)[:1]),
    lambda ctx: ctx.move(ctx.at_random(field(ctx)[1:]), "hand"),
    lambda ctx: ctx.fill("row", "deck"),
    lambda ctx: ctx.move(ctx.in_slot("row", 1), "discard"),
    lambda ctx: ctx.slide("row"),
    lambda ctx: ctx.set_owner(field(ctx), ctx.you),
    lambda ctx: ctx.take_control(ctx.you, field(ctx)[:1]),
    lambda ctx: ctx.set_state(field(ctx), "wet", Until("end of turn")),
    lambda ctx: ctx.link(field(ctx)[1:], "guards", field(ctx)[:1]),
    lambda ctx: ctx.combine(field(ctx)[:2]),
    lambda ctx: ctx.damage(field(ctx)[:1], 1),
    lambda ctx: ctx.heal(field(ctx)),
    lambda ctx: ctx.set_stat(field(ctx), "lane", 1, Until("end of phase")),
    lambda ctx: ctx.add_counters(field(ctx), "dust", 1),
    lambda ctx: ctx.reverse(),
    lambda ctx: ctx.add_track("coins", 1, ctx.players),
    lambda ctx: ctx.gain_points(ctx.players, 1),
]


@pytest.mark.parametrize("name", READERS)
def test_a_standing_rule_is_never_out_of_date(name):
    rule = standing(lambda ctx: ctx.boost(ctx.this, "power", READERS[name](ctx)))
    rules = RULES._replace(
        zones=(*RULES.zones, Zone("row", "row", True, slots=2)), tracks=(Track("coins", "coins"),)
    )
    phases = [phase(title, action("Wait"), limit=lambda ctx: 1) for title in ("A", "Second")]
    deck = [(unit(), "deck", seat) for seat in range(3) for _ in range(30)]
    source = unit("Source", rule, power=9, health=99)
    game, card, *_ = staged(
        (source, "field", 0), *deck, players=3, rules=rules, rulebook=Rulebook(phases=phases)
    )
    rng, seen = Random(0), set()
    for change in rng.choices([*CHANGES, None, None, None], k=150):
        game.intervene(game.mover, change, at_random(0)) if change else game.step(at_random(0))
        fresh = game.copy(log=False).state
        fresh.ledger = None
        seen.add(power := game.query(0).value(card, "power"))
        assert power == Query(fresh, None, 0).value(card, "power")
    assert len(seen) > 1


def test_a_card_falls_when_a_bonus_that_kept_it_up_ends_or_a_penalty_begins():
    def apply(ctx):
        ctx.boost(ctx.cards("field", 1), "health", ctx.points(0) - 20)

    game, _, first, _ = staged(
        (unit("Source", standing(apply)), "field", 0), *[(unit(), "field", 1)] * 2
    )
    left = []
    for change in (
        lambda ctx: (ctx.gain_points(0, 2), ctx.damage([first], 4)),
        lambda ctx: ctx.lose_points(0, 2),
        lambda ctx: ctx.lose_points(0, 2),
        lambda ctx: ctx.damage(ctx.cards("field", 1), 1),
    ):
        game.intervene(0, change, at_random(0))
        left.append(len(game.query(0).cards("field", 1)))
    assert left == [2, 1, 1, 0]
