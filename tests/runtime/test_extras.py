"""A program may unpack, compare and build the public tuples as the first release had them."""

import copy
import pickle
from pathlib import Path
from random import Random

import pytest

from cardc.compiler import build_pool, load_sets
from cardc.runtime import Choice, Event, Game, Move, Result, View

POSITIONS = {
    "Choice": "seat kind options fewest most purpose source price worth unseen",
    "Move": "kind card target ability",
    "Event": "name seat card target victim amount battle detail seen_by",
    "Result": "outcome winner reason cards",
    "View": "seat turn active players log result",
    "PlayerView": "alive points funds shield_damage field piles",
    "FieldCard": "card face_down stats counters keywords parts",
}


def test_what_a_game_hands_out_has_the_positions_that_it_had():
    (card_set,) = load_sets(Path(__file__).parents[2] / "cards" / "cheese")
    game, rng, met = Game(build_pool(card_set), ["melting-pot"], log=True), Random(1), []

    def choose(choice):
        met.extend([choice, *choice.options])
        return choice.random_answer(rng)

    met.append(game.play(choose))
    view = game.view(0)
    met += [view, *view.log, *view.players, *[c for each in view.players for c in each.field]]
    records = [each for each in met if isinstance(each, tuple)]
    assert {type(each).__name__ for each in records} == set(POSITIONS)
    for record in records:
        names = POSITIONS[type(record).__name__].split()
        values = tuple(getattr(record, name) for name in names)
        assert (*record,) == record == values
        assert record._asdict() == dict(zip(names, values, strict=True))
        assert type(record)(*values) == values


def test_one_that_is_built_by_position_is_whole():
    assert Result("win", 1, "points") in {("win", 1, "points", ())}
    assert repr(Result("win", 1, "x")) == "Result(outcome='win', winner=1, reason='x', cards=())"
    assert Result("win", 1, "points").winners == (1,)
    assert Move("end turn") in {("end turn", None, None, 0)}
    assert Choice(0, "move", [Move("end turn")]).masked().options[0].passes
    assert View(0, 1, 0, (), (), None).tracks == {}


@pytest.mark.parametrize(
    ("plain", "extra"),
    [
        (Result("win", None, "ending"), {"sharers": (0, 2)}),
        (Move("bid"), {"picks": (1, 2)}),
        (Event("track"), {"total": 7}),
    ],
)
def test_an_extra_field_counts_and_is_kept(plain, extra):
    ((name, value),) = extra.items()
    record = plain._replace(**extra)
    assert record != plain
    assert len({record, plain, plain._replace(**extra)}) == 2
    assert repr(record).endswith(f", {name}={value})")
    assert record._replace(**{name: getattr(plain, name)}) == plain
    renamed = record._replace(**{record._fields[0]: "other"})
    assert (renamed[0], getattr(renamed, name)) == ("other", value)
    assert pickle.loads(pickle.dumps(record)) == copy.deepcopy(record) == record
    with pytest.raises(ValueError, match="colour"):
        record._replace(colour=1)
