"""Two games that differ only in the cards that seat 0 cannot see must look alike to seat 0."""

from random import Random

import pytest
from hand_built import (
    RULES,
    TRAP,
    action,
    at_random,
    cast,
    make,
    phase,
    pool_of,
    spell,
    staged,
    unit,
    when,
)

from cardc.runtime import (
    Answers,
    Definition,
    Game,
    Match,
    PaymentRules,
    Rulebook,
    Step,
    Track,
    TurnRules,
    Zone,
)


def hidden(ctx):
    """Some of the other players' cards, none of which seat 0 sees."""
    cards = [c for zone in ("field", "hand", "deck") for c in ctx.cards(zone, [1, 2])]
    return ctx.at_random([card for card in cards if card.type is TRAP], 2)


VERBS = {
    "counters": lambda ctx: ctx.add_counters(hidden(ctx), "dust", 1),
    "control": lambda ctx: ctx.take_control(ctx.at_random([1, 2])[0], hidden(ctx)),
    "exchange": lambda ctx: ctx.exchange_control(hidden(ctx)),
    "lay": lambda ctx: ctx.lay(1, hidden(ctx)),
    "to hand": lambda ctx: ctx.move(hidden(ctx), "hand"),
    "to deck": lambda ctx: ctx.move(hidden(ctx), "deck", position="shuffled"),
    "to vault": lambda ctx: ctx.move(hidden(ctx), "vault"),
    "state": lambda ctx: (ctx.set_state(hidden(ctx), "wet"), ctx.clear_state(hidden(ctx), "wet")),
    "link to": lambda ctx: ctx.link(ctx.cards("field", 0), "guards", hidden(ctx)),
    "link from": lambda ctx: ctx.link(hidden(ctx), "guards", ctx.cards("field", 0)),
    "owner": lambda ctx: ctx.set_owner(hidden(ctx), 2),
    "damage": lambda ctx: ctx.damage(0, 1, hidden(ctx)),
    "stat": lambda ctx: ctx.set_stat(hidden(ctx), "power", 7),
    "look": lambda ctx: ctx.look(1, hidden(ctx)),
    "verb": lambda ctx: ctx.announce("ship", 1, hidden(ctx)),
    "copy": lambda ctx: ctx.copy(1, hidden(ctx), zone="hand"),
    "pick": lambda ctx: ctx.choose(0, hidden(ctx)),
    "draw": lambda ctx: ctx.draw([1, 2], 1),
}


def match_with(secret, verbs, seed):
    never = when("heal", lambda ctx: None)
    trap = Definition(secret, TRAP, stats={"cost": 1}, tags=[secret], abilities=[never])
    point = action("Point", options=lambda ctx: [(card,) for card in ctx.cards("hand", 1)[:2]])
    moves = ["play", point, *(action(verb, VERBS[verb]) for verb in verbs)]
    rules = RULES._replace(
        zones=(*RULES.zones, Zone("vault", "vault", seen_by="nobody")),
        payment=PaymentRules("pool", "mana", "cost"),
        turn=TurnRules(cap=9),
    )
    book = Rulebook(
        setup=[make(Step, resolve=lambda ctx: ctx.draw(ctx.players, 4))],
        phases=[phase("Main", *moves, must=True, limit=lambda ctx: 4)],
        answers=[make(Answers, moves=[point])],
    )
    pool = pool_of(unit(), trap, rules=rules, rulebook=book)
    return Match(Game(pool, [["Unit"] * 9, [secret] * 9, [secret] * 9], seed=seed, log=True))


@pytest.mark.parametrize("seed", range(3 * len(VERBS)))
def test_nothing_that_a_seat_is_shown_depends_on_a_card_that_it_cannot_see(seed):
    verbs = {list(VERBS)[seed % len(VERBS)], *Random(seed).sample(list(VERBS), 2)}
    one, other = (match_with(secret, sorted(verbs), seed) for secret in ("Ace", "Zed"))
    choose = at_random(seed)
    while one.choice:
        assert repr(one.view(0)._replace(log=())) == repr(other.view(0)._replace(log=()))
        if one.choice.seat == 0:
            assert repr(one.choice) == repr(other.choice)
        answer = choose(one.choice)
        one.answer(answer)
        other.answer(answer)
    assert repr(one.view(0)) == repr(other.view(0))
    assert repr(one.view(1)) != repr(other.view(1))


def test_a_card_is_named_as_it_leaves_the_field_or_is_revealed():
    game, fielded, held = staged((unit("Seen"), "field", 1), (spell(name="Shown"), "hand", 1))
    cast(game, lambda ctx: (ctx.move([fielded], "deck"), ctx.reveal([held])))
    told = [(event.name, event.target) for event in game.view(0).log]
    assert told == [("move", fielded), ("leave", fielded), ("reveal", held)]


def test_a_card_is_hidden_while_it_is_paid_for_to_lie_face_down():
    rules = RULES._replace(payment=PaymentRules("pile", "gold", "cost", "power", "deck"))
    trap = Definition("Trap", TRAP, stats={"cost": 1})
    game, *_ = staged((trap, "hand", 0), (unit(), "discard", 0), rules=rules)
    match = Match(game)
    match.answer([[move.kind for move in game.moves()].index("play face down")])
    assert (match.choice.kind, match.view(1).stack) == ("pay", (None,))
    match.answer([0])
    assert "Trap" not in repr(match.view(1))


def test_a_secret_track_is_not_in_the_log_of_others():
    game, *_ = staged(rules=RULES._replace(tracks=(Track("bid", "bid", secret=True),)))
    cast(game, lambda ctx: ctx.add_track("bid", 3))
    assert [len(game.view(seat).log) for seat in (0, 1)] == [1, 0]


@pytest.mark.parametrize("more", [{}, {"places": ("left", "right")}, {"words": tuple("abcdefg")}])
def test_an_imagined_game_does_not_depend_on_the_secret_tracks_of_others(more):
    def imagined(theirs):
        game, *_ = staged(rules=RULES._replace(tracks=(Track("bid", "bid", secret=True, **more),)))
        cast(game, lambda ctx: (ctx.set_track("bid", 2, 0), ctx.set_track("bid", theirs, 1)))
        ctx = game.imagine(0, 5).query(0)
        assert ctx.track("bid", 0) == game.query(0).track("bid", 0)
        assert game.query(1).track("bid", 1, 1 if "places" in more else None) == theirs
        return ctx.track("bid", 1), [event.amount for event in ctx.happened("track")]

    assert imagined(3) == imagined(6)


@pytest.mark.parametrize("time", [{"last_of": 0}, {"ever": True}])
def test_earlier_turns_give_nothing_away_in_an_imagined_game(time):
    def imagined(drawn, left, bid):
        rules = RULES._replace(tracks=(Track("bid", "bid", secret=True),))
        cards = [(unit(left), "deck", 0), (unit(drawn), "deck", 0), (unit(), "deck", 1)]
        game, *_ = staged(*cards, rules=rules)
        cast(game, lambda ctx: (ctx.draw(0, 1), ctx.set_track("bid", bid, 0)))
        game.make(game.moves()[-1], at_random(0))
        real = game.query(0)
        assert real.happened("draw", **time)[0].target.name == drawn
        assert [event.amount for event in real.happened("track", **time)] == [bid]
        twin = game.imagine(1, 5).copy().imagine(1, 6)
        ctx = twin.query(1)
        assert [ctx.happened("draw", **time)[0].target] == twin.state.piles["hand"][0]
        return ctx.happened("draw", **time)[0].target.name, ctx.happened("track", **time)

    assert imagined("Ace", "Zed", 3) == imagined("Zed", "Ace", 6)
