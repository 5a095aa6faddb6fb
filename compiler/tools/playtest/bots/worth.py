"""What cards and rules are worth to a player. The unit is one typical card on the field."""

from collections.abc import Mapping
from functools import lru_cache
from math import log
from statistics import median

from cardc.runtime.effects.words import Number, Trait
from cardc.runtime.kernel.cards import Definition, Kit
from cardc.runtime.pool import CardPool
from cardc.runtime.rules import Rules

#: Low, so that a card with any use at all is used.
_HELD_ACTION = 0.2
#: The share of its worth on the field that a card has while it is still in the hand.
_HELD_SHARE = 0.45
_LASTING_ABILITY = 0.2
#: Enough that an ability which works once is not spent on nothing.
UNSPENT_ABILITY = 0.06

#: Whether a rule helps (1) or harms (-1) the card or player that it is about.
TRAITS: Mapping[Trait, int] = {
    "aims back": 0,
    "attacks directly": 1,
    "attacks on arrival": 1,
    "can only attack": 0,
    "cannot attack directly": -1,
    "cannot attack on arrival": 0,
    "cannot attack": -1,
    "cannot be affected": 1,
    "cannot be attacked": 1,
    "cannot be blocked": 1,
    "cannot be damaged by effects": 1,
    "cannot be damaged in battle": 1,
    "cannot be damaged": 1,
    "cannot be destroyed by effects": 1,
    "cannot be destroyed in battle": 1,
    "cannot be healed": -1,
    "cannot be played": -1,
    "cannot be played face down": -1,
    "cannot be returned": 1,
    "cannot be targeted": 1,
    "cannot change control": 1,
    "cannot combine": -1,
    "cannot defend": -1,
    "cannot draw": -1,
    "cannot gain points": -1,
    "cannot lose": 1,
    "cannot summon": -1,
    "cannot turn up": -1,
    "cannot use effects": -1,
    "costs no points": 1,
    "deals double damage": 1,
    "has no effects": 0,  # The abilities that it takes away are counted instead.
    "ignores defense": 1,
    "is a free attacker": 1,
    "is a free play": 0,
    "must attack": -1,
    "must be attacked first": 0,
    "outlives its player": 0,
    "saves its player": 0,
    "shows hand": 0,
    "takes no recoil": 1,
}
#: Whether more of a number helps or harms.
NUMBERS: Mapping[Number, int] = {
    "attack cost": -1,
    "attack damage dealt": 1,
    "attack damage limit": -1,
    "attack damage taken": -1,
    "attack toll": -1,
    "attacked cost": 1,
    "attackers": 1,
    "attacks": 1,
    "damage dealt": 1,
    "damage limit": -1,
    "damage taken": -1,
    "defend cost": -1,
    "draws": 1,
    "effect damage dealt": 1,
    "effect damage limit": -1,
    "effect damage taken": -1,
    "field limit": 1,
    "hand limit": 1,
    "health lost": -1,
    "play toll": -1,
    "plays": 1,
    "pool size": 1,
    "price": -1,
    "shield strength": 1,
    "uses": 1,
    "worth": 1,
}


class Scale:
    """Measures cards against the others of their set, so that any game's numbers will do."""

    def __init__(self, pool: CardPool, rules: Rules) -> None:
        self.rules, battle = rules, rules.battle
        self.hand_limit = 8 if rules.turn.hand_limit is None else rules.turn.hand_limit
        fighters = [card for card in pool.cards.values() if card.type.fights]
        self._typical = {
            name: _typical([card.stats.get(name, 0) for card in fighters])
            for name in (battle.attack, battle.health, battle.defense)
            if name
        }
        #: The stat by which the higher card wins a battle outright, if there is one.
        self.deciding_stat = (battle.block == "compare" and battle.attack) or ""
        self.defense = battle.defense or ""
        self._once = {label.name for label in rules.labels if label.limit == "once"}
        payment = rules.payment
        worths = [card.stats.get(payment.worth or "", 0) for card in pool.cards.values()]
        #: An amount of the game's resource that buys something.
        self.price = max(battle.attack_cost, 2 * _typical(worths))
        self.lasting = {card: self.abilities(card.kit) for card in pool.cards.values()}
        self.printed = {
            card: self.body(card, card.stats) + self.lasting[card] for card in pool.cards.values()
        }
        self.held = {card: self._held(card) for card in pool.cards.values()}

    def body(self, card: Definition, stats: Mapping[str, float]) -> float:
        """A card on the field, without its abilities."""
        if not card.fights or not self._typical:
            gained = sum(stats.values()) - sum(card.stats.values())
            return 0.7 + 0.2 * max(-3, min(gained, 10))
        size = 0.0
        for name, typical in self._typical.items():
            size += max(0, stats.get(name, 0)) / typical
        size /= len(self._typical)
        if size > 4:
            size = 4 + log(size - 3)
        # Where the higher card wins outright, one big card is worth more than its parts.
        return 0.1 + 0.9 * size**1.2 if self.deciding_stat else 0.3 + 0.7 * size

    def abilities(self, kit: Kit) -> float:
        once = sum(ability.label in self._once for ability in kit.activated)
        lasting = len(kit.activated) - once + len(kit.standing) + len(kit.replacements)
        lasting += sum(map(len, kit.triggers.values()))
        return _LASTING_ABILITY * min(lasting, 3) + UNSPENT_ABILITY * once

    def _held(self, card: Definition) -> float:
        if not card.type.stays or card.summoned_only_by:
            # An answer that is waiting for its moment is worth a little more.
            return _HELD_ACTION * (1.5 if card.waits or card.type.answers_destruction else 1)
        return _HELD_SHARE * min(self.printed[card], 2 + self.printed[card] / 10)


@lru_cache(maxsize=4)
def scale_of(pool: CardPool, rules: Rules) -> Scale:
    return Scale(pool, rules)


def _typical(values: list[int]) -> float:
    return median([value for value in values if value > 0] or [1])
