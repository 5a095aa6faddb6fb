import sys
from pathlib import Path

import pytest
from hand_built import RULES, SPELL, ZONES, at_random, pool_of, spell, unit

import cardc.runtime.blocks
from cardc.runtime import BattleRules, CardType, Game, PaymentRules, Rulebook, Zone

PLAIN = RULES._replace(types=RULES.types[:2], points=None, battle=BattleRules())
FINISHER = CardType("end", ("end",), answers_destruction=True)
WALL = Zone("wall", "wall", deal=2)
USERS = {
    "battles": {"rules": PLAIN._replace(battle=RULES.battle)},
    "chain": {"rules": PLAIN._replace(types=(*PLAIN.types, FINISHER))},
    "payments": {"rules": PLAIN._replace(payment=PaymentRules("pool", "mana", "power"))},
    "points": {"rules": PLAIN._replace(points=5)},
    "rulebook": {"rules": PLAIN, "rulebook": Rulebook()},
    "shields": {"rules": PLAIN._replace(zones=(*ZONES, WALL), battle=BattleRules(shields="wall"))},
    "toll": {"rules": PLAIN._replace(battle=BattleRules(fatal_damage_costs_points=True))},
    "traps": {"rules": PLAIN._replace(types=RULES.types)},
}
COMBINES = spell(lambda ctx: ctx.combine(ctx.cards("field")), type=SPELL)


def play(user):
    card = COMBINES if user == "combining" else spell()
    pool = pool_of(unit(), card, **USERS.get(user, {"rules": PLAIN}))
    return Game(pool, [["Unit", "Spell"] * 3], players=2).play(at_random(0))


def test_every_block_but_the_standard_turn_has_a_game_here():
    found = {path.stem for path in Path(cardc.runtime.blocks.__file__).parent.glob("[a-z]*.py")}
    assert found == {*USERS, "combining", "standard"}


@pytest.mark.parametrize("deleted", [*USERS, "combining"])
def test_deleting_a_block_breaks_only_the_games_that_use_it(deleted, monkeypatch):
    monkeypatch.setitem(sys.modules, f"cardc.runtime.blocks.{deleted}", None)
    monkeypatch.delattr(cardc.runtime.blocks, deleted, raising=False)
    for user in {*USERS, "combining"} - {deleted}:
        assert play(user).outcome in ("win", "unfinished")
    with pytest.raises(ImportError):
        play(deleted)
