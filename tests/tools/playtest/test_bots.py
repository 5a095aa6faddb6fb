from collections import Counter
from itertools import combinations
from random import Random
from typing import get_args

import pytest

from cardc.compiler.emit.python import build_pool
from cardc.compiler.project.sets import load_sets
from cardc.compiler.tools.playtest.bots import Situation, make_bot, play_out
from cardc.compiler.tools.playtest.bots.instinct import cheapest_payment, instinct
from cardc.compiler.tools.playtest.bots.worth import NUMBERS, TRAITS, scale_of
from cardc.compiler.tools.playtest.seating import arrange
from cardc.runtime import Choice, Game, Match
from cardc.runtime.effects.words import Number, Trait
from cardc.runtime.kernel.secrets import sees
from cardc.runtime.staging import Stage


def position(pool, *, mine, theirs, players=2):
    """Seat 0 is to move, late in a game, with these cards by zone and inert decks."""
    game = Stage.empty(pool, "standard", players, 0, 11).game
    state = game.state
    state.log = []
    filler = next(iter(pool.cards))
    for seat, zones in enumerate([mine, theirs]):
        usual = {key: [filler] * 5 for key in ("deck", "shields") if key in state.zones}
        for zone, names in (usual | zones).items():
            for name in names:
                card = state.add(pool.cards[name], zone, seat)
                if zone == "field":
                    state.stays[card].arrived = 0
                    state.stays[card].face_down = card.definition.type.face_down
    return game


def one_turn(game):
    """Greedy answers for everyone until the turn ends. Returns the events."""
    match, bots = Match(game), [make_bot("greedy", 0, seat) for seat in range(2)]
    while match.choice and match.view(0).turn == 11:
        situation = Situation(match.choice, *match.move_so_far())
        match.answer(bots[match.choice.seat].answer(situation))
    return match.view(0).log


def targets(log, name):
    return [event.target.name for event in log if event.name == name and event.target]


@pytest.mark.parametrize(
    ("name", "deck", "at_least"),
    [
        ("cheese.cards", [], 0.8),
        ("gone.cards", [], 0.7),
        ("fight.cards", [], 0.7),
        ("dvorak.cards", [], 0.7),
        ("duel", ["giants"], 0.8),
    ],
)
def test_greedy_beats_random(sample, name, deck, at_least):
    pool = build_pool(sample(name))
    wins = Counter()
    for seed in range(30):
        kinds = ["greedy", "random"][:: 1 if seed % 2 else -1]
        bots = [make_bot(kind, seed, seat) for seat, kind in enumerate(kinds)]
        result, _ = play_out(arrange(pool, deck).deal(pool, seed), bots)
        if result.winner is not None:
            wins[kinds[result.winner]] += 1
    assert wins.total() >= 25
    assert wins["greedy"] >= at_least * wins.total()


def rearranged(game, seat, rng):
    """The same game to one player, with other dice to come and their unseen cards elsewhere."""
    twin = game.copy()
    state = twin.state
    cards = [card for card in state.where if not sees(state, seat, card)]
    moved = 0
    for first, second in (rng.sample(cards, 2) for _ in range(3 * len(cards) * (len(cards) > 1))):
        is_placed = first in state.stays or second in state.stays
        can_swap = not is_placed or first.definition.type == second.definition.type
        if first.owner == second.owner and can_swap:
            swap = {first: second, second: first}
            for pile in {id(p): p for piles in state.piles.values() for p in piles}.values():
                pile[:] = [swap.get(card, card) for card in pile]
            state.where[first], state.where[second] = state.where[second], state.where[first]
            state.stays = {swap.get(card, card): stay for card, stay in state.stays.items()}
            moved += first.name != second.name
    state.reseed(rng.getrandbits(32))
    state.ledger = None
    return twin, moved


@pytest.mark.parametrize("name", ["cheese.cards", "gone.cards", "fight.cards"])
def test_what_a_bot_may_not_see_never_changes_its_answer(sample, name):
    pool, rng = build_pool(sample(name)), Random(1)
    compared = Counter()
    for seed in range(5):
        match = Match(arrange(pool).deal(pool, seed))
        while (choice := match.choice) and len(match.answers) < 90:
            start, answers = match.move_so_far()
            answer = make_bot("greedy", seed, 0).answer(Situation(choice, start, answers))
            twin, moved = rearranged(start, choice.seat, rng)
            other = Match(twin)
            for given in answers:
                if other.choice and other.choice.allows(given):
                    other.answer(given)
            looks_alike = other.view(choice.seat) == match.view(choice.seat)
            if moved and looks_alike and other.choice == choice:
                # The twin's own answers: with another card face down, its player may not be asked.
                again = make_bot("greedy", seed, 0).answer(Situation(choice, *other.move_so_far()))
                assert again == answer
                compared[choice.kind == "move"] += 1
            match.answer(answer)
    assert compared[True] > 100
    assert compared[False] > 5


@pytest.mark.parametrize("bot", ["greedy", "planner"])
def test_in_the_middle_of_a_move_it_does_not_know_how_a_die_will_fall(set_of, bot):
    cards = """
        game: cheese
        power up "Dare"
          copies: 20
          you may pay 4 cheesy points to roll a die and gain that many cheesy points
    """
    game = position(build_pool(set_of(cards)), mine={"hand": ["Dare"]}, theirs={})
    answers = set()
    for fate in range(12):
        game.state.reseed(fate)
        match = Match(game.copy())
        match.answer((0,))
        assert match.choice.kind == "may"
        answers.add(make_bot(bot, 0, 0).answer(Situation(match.choice, *match.move_so_far())))
    assert len(answers) == 1


def test_it_weighs_a_card_by_its_best_target_and_not_its_biggest(sample):
    game = position(
        build_pool(sample("cheese.cards")),
        mine={"hand": ["Knife"], "field": ["Tower"]},
        theirs={"field": ["Block"]},
    )
    match = Match(game)
    first = make_bot("greedy", 0, 0).answer(Situation(match.choice, *match.move_so_far()))
    assert match.choice.options[first[0]].card.name == "Knife"


def test_at_a_glance_it_takes_its_best_card_and_gives_up_its_worst(sample):
    pool = build_pool(sample("cheese.cards"))
    game = position(pool, mine={"hand": ["Block", "Tower", "Crumb"]}, theirs={})
    choice = Choice(0, "pick", game.state.piles["hand"][0])
    scale = scale_of(pool, game.state.rules)
    assert instinct(choice, scale) == (1,)
    assert instinct(choice._replace(purpose="discard"), scale) == (2,)


def test_cards_put_back_in_any_order_do_not_upset_its_plan(set_of):
    cards = """
        game: dvorak
        action "Peek"
          copies: 10
          look at the top 3 cards and put them back in any order
        action "Bell"
          copies: 10
          when another player plays a card, cancel it
        thing "Gavel"
          copies: 10
          at the start of your turn, if you control 4 or more things, you win the game
    """
    pool = build_pool(set_of(cards))
    looks = 0
    for seed in range(12):
        game = arrange(pool).deal(pool, seed)
        play_out(game, [make_bot("greedy", seed, seat) for seat in range(2)])
        looks += sum(event.name == "look" for event in game.log)
    assert looks > 12


def test_a_crowded_table_does_not_make_it_think_longer(set_of, monkeypatch):
    cards = """
        game: cheese
        cheese "Mould"
          level: 1
          copies: 20
          repetitive: create a copy of each cheese
        cheese "Rind"
          level: 6
          copies: 20
          attach to a cheese. it gets +1 level
    """
    pool = build_pool(set_of(cards))
    game = position(pool, mine={"field": ["Mould", "Rind"] * 100}, theirs={"field": ["Rind"] * 10})
    for level, stay in enumerate(game.state.stays.values(), 1):
        stay.stats = {"level": level}
    situation = Situation(Choice(0, "move", game.moves()), game, [])
    tried, make = [], Game.make
    monkeypatch.setattr(Game, "make", lambda *given: tried.append(1) or make(*given))
    assert situation.choice.allows(make_bot("greedy", 0, 0).answer(situation))
    assert 0 < len(tried) < 15


def test_removal_goes_to_the_best_enemy_and_a_gift_to_its_own_side(sample):
    game = position(
        build_pool(sample("cheese.cards")),
        mine={"hand": ["Knife", "Chutney"], "field": ["Block"]},
        theirs={"field": ["Crumb", "Tower", "Salted"]},
    )
    log = one_turn(game)
    assert targets(log, "destroy")[0] == "Tower"
    assert targets(log, "change") == ["Block"]


def test_it_keeps_removal_that_could_only_hit_its_own_card(sample):
    pool = build_pool(sample("cheese.cards"))
    log = one_turn(position(pool, mine={"hand": ["Knife"], "field": ["Block"]}, theirs={}))
    assert targets(log, "destroy") == []


def test_it_plays_before_an_attack_ends_its_plays(sample):
    pool = build_pool(sample("cheese.cards"))
    log = one_turn(position(pool, mine={"hand": ["Block"], "field": ["Tower"]}, theirs={}))
    assert [event.amount for event in log if event.name == "damage"] == [8, 5]


def test_it_plays_a_small_card_for_what_its_ability_will_do(set_of):
    cards = """
        game: cheese
        cheese "Plain"
          level: 4
        cheese "Giant"
          level: 9
        cheese "Sling"
          level: 1
          once: destroy target enemy cheese
    """
    pool = build_pool(set_of(cards))
    log = one_turn(position(pool, mine={"hand": ["Plain", "Sling"]}, theirs={"field": ["Giant"]}))
    assert targets(log, "destroy") == ["Giant"]


def test_it_takes_the_best_of_the_cards_that_it_is_shown(sample):
    deck = ["Crumb"] * 20 + ["Crumb", "Tower", "Crumb"]
    pool = build_pool(sample("cheese.cards"))
    log = one_turn(position(pool, mine={"field": ["Scout"], "deck": deck}, theirs={}))
    assert targets(log, "move")[0] == "Tower"


def test_it_springs_a_trap_on_the_other_players_turn(sample):
    pool = build_pool(sample("cheese.cards"))
    log = one_turn(position(pool, mine={"field": ["Tower"]}, theirs={"field": ["Trap"]}))
    assert targets(log, "destroy") == ["Tower"]


def test_it_defends_with_its_best_defender(sample):
    game = position(
        build_pool(sample("fight.cards")),
        mine={"field": ["Ram"], "discard": ["Lance"] * 4},
        theirs={"field": ["Skiff", "Hulk", "Ram"], "discard": ["Skiff"] * 4},
    )
    assert [event.card.name for event in one_turn(game) if event.name == "defend"] == ["Hulk"]


def test_a_free_move_that_always_gains_is_not_made_for_ever(write_files, tmp_path):
    write_files(
        {
            "game.toml": 'extends = "gone"\n[labels.free]\nlimit = "none"\n',
            "a.cards": 'thing "Fountain"\n  level: 1\n  free: gain 1 life\n',
        }
    )
    pool = build_pool(load_sets(tmp_path)[0])
    log = one_turn(position(pool, mine={"field": ["Fountain"]}, theirs={}))
    assert [event.name for event in log].count("use") == 25


def test_a_payment_wastes_as_little_as_any_could():
    rng = Random(0)
    for _ in range(200):
        worth = [rng.randint(1, 12) for _ in range(rng.randint(1, 7))]
        price = rng.randint(1, sum(worth))
        choice = Choice(0, "pay", [None] * len(worth), 1, len(worth), price=price, worth=worth)
        sums = [sum(cards) for size in range(8) for cards in combinations(worth, size)]
        answer = cheapest_payment(choice)
        assert choice.allows(answer)
        assert sum(worth[index] for index in answer) == min(s for s in sums if s >= price)


def test_every_rule_of_the_runtime_has_a_worth():
    assert set(TRAITS) == set(get_args(Trait))
    assert set(NUMBERS) == set(get_args(Number))


TEMPTATIONS = """
    game: cheese
    cheese "Plain"
      level: 4
    cheese "Giant"
      level: 9
    cheese "Hothead"
      level: 1
      must attack each turn if able
    cheese "Wisp"
      level: 1
    cheese "Wall"
      level: 9
      this cannot be damaged
    cheese "Slicer"
      level: 2
      once: destroy target cheese
    power up "Victory"
      you win the game
    power up "Surrender"
      draw 3 cards, then you lose the game
    power up "Truce"
      each player wins the game
    power up "Encore"
      take an extra turn
    power up "Swap"
      draw a card
    power up "Snack"
      gain 8 cheesy points
    power up "Shackle"
      target enemy cheese cannot attack
    power up "Trap"
      when an enemy cheese attacks, destroy it
"""


@pytest.mark.parametrize(
    ("card", "is_played"),
    [
        ("Victory", True),
        ("Surrender", False),
        ("Truce", False),
        ("Encore", True),
        ("Swap", True),
        ("Snack", True),
        ("Shackle", True),
    ],
)
def test_it_plays_a_card_only_if_that_does_it_good(set_of, card, is_played):
    mine = {"hand": [card], "deck": ["Truce"] * 20}
    game = position(build_pool(set_of(TEMPTATIONS)), mine=mine, theirs={"field": ["Giant"]})
    plays = [event for event in one_turn(game) if event.name == "play" and not event.detail]
    assert (card in [event.target.name for event in plays]) == is_played


def test_it_plays_its_best_card_and_lays_a_trap(set_of):
    mine = {"hand": ["Plain", "Giant", "Hothead", "Trap"]}
    log = one_turn(position(build_pool(set_of(TEMPTATIONS)), mine=mine, theirs={}))
    assert targets(log, "play") == ["Giant", "Trap"]


def test_it_looks_past_the_biggest_target(set_of):
    mine, theirs = {"field": ["Slicer", "Giant"]}, {"field": ["Plain"]}
    log = one_turn(position(build_pool(set_of(TEMPTATIONS)), mine=mine, theirs=theirs))
    assert [(e.card.name, e.target.name) for e in log if e.name == "destroy"] == [
        ("Slicer", "Plain")
    ]


def test_an_attack_that_it_must_make_is_all_that_it_throws_away(set_of):
    mine, theirs = {"field": ["Hothead", "Wisp"]}, {"field": ["Wall"]}
    game = position(build_pool(set_of(TEMPTATIONS)), mine=mine, theirs=theirs)
    assert [event.card.name for event in one_turn(game) if event.name == "attack"] == ["Hothead"]


def test_it_thinks_again_when_things_did_not_go_as_it_foresaw(set_of):
    pool = build_pool(set_of(TEMPTATIONS))
    mine = {"hand": ["Swap"], "deck": ["Giant"] * 40 + ["Shackle"]}
    log = one_turn(position(pool, mine=mine, theirs={"field": ["Plain"]}))
    plays = [(event.target.name, event.detail) for event in log if event.name == "play"]
    assert plays == [("Swap", ""), ("Shackle", "")]


def test_a_plain_card_that_was_passed_over_is_tried_again_only_when_it_could_be_best(
    set_of, monkeypatch
):
    mine, theirs = {"hand": ["Wisp", "Giant", "Giant"]}, {"field": ["Wall"]}
    game = position(build_pool(set_of(TEMPTATIONS)), mine=mine, theirs=theirs)
    tried, make = set(), Game.make

    def watched(self, move, *rest):
        if move and move.card and move.card.name == "Wisp" and move.kind == "play":
            tried.add(self.turn)
        make(self, move, *rest)

    monkeypatch.setattr(Game, "make", watched)
    game.state.piles["deck"][0].clear()
    for _ in range(9):
        game.state.add(game.state.pool.cards["Surrender"], "deck", 0)
    match, bot = Match(game), make_bot("greedy", 0, 0)
    while match.view(0).turn < 16:
        situation = Situation(match.choice, *match.move_so_far())
        is_mine = match.choice.seat == 0
        match.answer(bot.answer(situation) if is_mine else [len(match.choice.options) - 1])
    assert targets(match.view(0).log, "summon") == ["Giant", "Giant", "Wisp"]
    assert tried == {11, 15}
