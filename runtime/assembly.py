"""Builds the engine for one format of a pool, out of the blocks that its rules call for."""

from importlib import import_module

from cardc.runtime import format1
from cardc.runtime.effects.context import Context
from cardc.runtime.effects.query import Query, StandingContext
from cardc.runtime.kernel.engine import Engine
from cardc.runtime.kernel.state import State
from cardc.runtime.kernel.terms import DECK, POINTS, Track
from cardc.runtime.pool import CardPool
from cardc.runtime.rules import Rules


class _Assembled(Engine):
    def __init__(self, pool: CardPool, rules: Rules) -> None:
        kits = pool.player_rules, pool.table_rules, pool.granted
        context = format1.Context if pool.built_for == 1 else Context
        super().__init__(pool.cards, kits[0], kits[1], kits[2], Query, context, StandingContext)
        self.pool = pool
        self.rules = rules
        self.zones = {zone.key: zone for zone in rules.zones}
        self.slotted = {zone.key for zone in rules.zones if zone.slots}
        self.stocked = set(pool.piles) - {DECK}
        self.types = {kind.name: kind for kind in rules.types}
        self.labels = {label.name: label for label in rules.labels}
        self.add_tracks([Track(POINTS, rules.points_name, start=rules.points or 0), *rules.tracks])
        self.words = dict(rules.words)
        battle, turn = rules.battle, rules.turn
        self.strength, self.health = battle.attack or "", battle.health or ""
        self.armor, self.damage_apart = battle.defense or "", battle.damage_apart
        self.field_limit, self.looking_shuffles = turn.field_limit, turn.looking_shuffles
        self.reshuffles = turn.empty_deck == "reshuffle"
        for name in self._blocks():
            import_module(f"cardc.runtime.blocks.{name}").install(self, pool, rules)

    def _blocks(self) -> list[str]:
        """In the order in which they are heard."""
        rules = self.rules
        has_traps = any(kind.face_down for kind in rules.types)
        has_chain = any(kind.answers_destruction for kind in rules.types)
        needs = {
            "payments": rules.payment.block != "none",
            "battles": rules.battle.block != "none",
            "shields": rules.battle.shields is not None,
            "points": rules.points is not None and rules.lose_at_zero,
            "toll": rules.battle.fatal_damage_costs_points,
            "chain": has_chain or "destroy player" in self.awaited,
            "standard": True,
            "rulebook": self.pool.rulebook is not None,
            "traps": has_traps or any(card.waits for card in self.definitions.values()),
        }
        return [name for name, is_needed in needs.items() if is_needed]


class Position(State):
    """A state that also knows the pool and the rules that it is played by."""

    __slots__ = ()

    @property
    def pool(self) -> CardPool:
        assert isinstance(self.engine, _Assembled)
        return self.engine.pool

    @property
    def rules(self) -> Rules:
        assert isinstance(self.engine, _Assembled)
        return self.engine.rules


def empty_table(pool: CardPool, rules: Rules, players: int, seed: int) -> Position:
    engine = pool.engines.get(id(rules))
    if not (isinstance(engine, _Assembled) and engine.rules is rules):
        engine = pool.engines[id(rules)] = _Assembled(pool, rules)
    state = Position(engine)
    state.lay_table(players, seed)
    state.turn, state.cap = rules.turn.first, rules.turn.cap
    return state
