"""How good an imagined game is for one player, from the rules' own numbers."""

from functools import lru_cache
from math import copysign, sqrt
from operator import attrgetter

from cardc.compiler.tools.playtest.bots.worth import NUMBERS, TRAITS, UNSPENT_ABILITY, Scale
from cardc.runtime.assembly import Position
from cardc.runtime.effects.legality import price_of
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.standing import kit, ledger, stat
from cardc.runtime.kernel.state import Table
from cardc.runtime.kernel.stay import Stay
from cardc.runtime.rules import DECK, DISCARD, FIELD, FUNDS, HAND, POINTS, BattleRules, Seat

WIN = 1000.0
#: Better than losing, and worse than nearly any game that goes on.
_DRAW = -50.0
_FALLEN = -15.0
#: A player's starting points or shields.
_LIFE = 5.0
#: Points beyond this many times the start are not worth a move, which ends endless healing.
_PLENTY = 4
_TURN = 1.5
_RULE = 0.35
_STRONGEST_CARD = 0.5
#: With several opponents, harm to one of them also helps the rest.
_ONE_OF_SEVERAL = 0.75

_DEFINITION = attrgetter("definition")
_TRAITS = {str(name): sign for name, sign in TRAITS.items()} | {"prevent": 1, "granted": 1}


def appraise(state: Position, seat: Seat, scale: Scale) -> float:
    if state.result and state.result.outcome in ("draw", "unfinished"):
        return _DRAW
    if state.result or seat not in state.alive:
        return WIN if state.result and seat in state.result.winners else -WIN
    worth = [_FALLEN] * len(state.seats)
    for each in state.alive:
        worth[each] = _player(state, each, scale, each == seat)
    _add_field(state, scale, worth)
    for waiting in state.later[:5]:
        worth[waiting.seat] += _RULE
    own = worth[seat]
    return own - (sum(worth) - own) * (1 if len(worth) == 2 else _ONE_OF_SEVERAL)


def _player(state: Position, seat: Seat, scale: Scale, is_self: bool) -> float:
    rules, hand, keeps = scale.rules, state.piles[HAND][seat], scale.hand_limit
    worth = sum(map(scale.held.__getitem__, map(_DEFINITION, hand)))
    if len(hand) > keeps:
        worth *= (keeps + 0.3 * (len(hand) - keeps)) / len(hand)
    if rules.points is not None:
        share = state.tracks[POINTS][seat] / (rules.points or 10)
        worth += _life(min(share, _PLENTY) if is_self else share)
    if shields := rules.battle.shields:
        strength = rules.battle.shield_strength
        left = len(state.piles[shields][seat]) * strength - state.tracks[f"{shields} damage"][seat]
        worth += _life(left / max(1, state.zones[shields].deal * strength))
    if rules.turn.empty_deck in ("lose", "burn") and not state.zones[DECK].shared:
        cards = len(state.piles[DECK][seat])
        worth += 0.03 * cards - (12 if rules.turn.empty_deck == "lose" else 1) / (cards + 1)
    if rules.payment.block == "pile":
        worth += _savings(state, seat, scale)
    elif rules.payment.block == "pool" and seat == state.active:
        # A pool refills, so it is worth only what it can still buy this turn.
        funds = state.tracks[FUNDS][seat]
        worth += 0.4 * _best_within_reach(state, hand, funds, scale)
    if state.extra_turns or state.skips[seat]:
        worth += _TURN * (min(state.extra_turns.count(seat), 3) - min(state.skips[seat], 3))
    return worth


def _best_within_reach(state: Position, hand: list[Card], funds: int, scale: Scale) -> float:
    return max([scale.held[c.definition] for c in hand if 0 < price_of(state, c) <= funds] or [0])


@lru_cache(maxsize=1024)
def _life(share: float) -> float:
    """The last points count for more than the first."""
    share = max(0, share)
    return _LIFE * (share + 0.5 * sqrt(share))


def _spendable(state: Position, seat: Seat) -> list[int]:
    name = state.rules.payment.worth or ""
    return [card.definition.stats.get(name, 0) for card in state.piles[DISCARD][seat]]


def _savings(state: Position, seat: Seat, scale: Scale) -> float:
    """A pile to pay from, less the risk of being attacked more often than it can pay for."""
    cards, cost = _spendable(state, seat), state.rules.battle.defend_cost
    worth = 1.6 * sqrt(sum(cards) / scale.price + 1)
    if cost and state.rules.battle.block == "defend":
        defenses = sum(min(each, cost) for each in cards) // cost
        if any(_attacks_left(state, enemy) > defenses for enemy in state.rivals[seat]):
            worth -= 2 + 4 / (1 + defenses)
    return worth


def _attacks_left(state: Position, seat: Seat) -> int:
    battle = state.rules.battle
    attackers = sum(card.definition.type.fights for card in state.piles[FIELD][seat])
    if seat == state.active:
        made = state.used.get("attackers", 0)
    else:
        # They may well play one more first.
        attackers, made = attackers + 1, 0
    attacks = min(attackers, battle.attackers or attackers) - made
    if battle.attack_cost:
        return min(attacks, sum(_spendable(state, seat)) // battle.attack_cost)
    return attacks


def _add_field(state: Position, scale: Scale, worth: list[float]) -> None:
    found = ledger(state)
    boosted = dict(found.bonuses.keys())
    is_rewritten = "granted" in found.topics or "has no effects" in found.topics
    cards: dict[Card, float] = {}
    strongest, strength = [0.0] * len(worth), scale.deciding_stat
    for card, stay in state.stays.items():
        definition = card.definition
        if stay.face_down:
            value = scale.held[definition]
        else:
            is_plain = card not in boosted and not (state.timed and stay.changes)
            stats = stay.stats if is_plain else _lasting_stats(state, card, stay)
            if stats is definition.stats:
                value = scale.printed[definition]
            else:
                value = scale.body(definition, stats) + scale.lasting[definition]
            if is_rewritten:
                value += scale.abilities(kit(state, card)) - scale.lasting[definition]
            if stay.spent or stay.counters:
                value += _wear(card, stay)
            if strength in stats and definition.fights and stats[strength] > strongest[stay.seat]:
                strongest[stay.seat] = stats[strength]
        cards[card] = value
        worth[stay.seat] += value
    most = max(strongest)
    if strongest.count(most) == 1:
        worth[strongest.index(most)] += _STRONGEST_CARD
    if found.notes:
        _add_rules(state, found.notes, cards, worth)


def _wear(card: Card, stay: Stay) -> float:
    value = -UNSPENT_ABILITY * len(stay.spent)
    for name, count in stay.counters.items():
        # A card's own counters do it good. Those that other cards put on it seldom do.
        value += min(count, 12) * (0.15 if name in card.definition.text else -0.15)
    return value


def _lasting_stats(state: Position, card: Card, stay: Stay) -> dict[str, float]:
    """A change that will wear off counts for half."""
    stats: dict[str, float] = {name: stat(state, card, name) for name in stay.stats}
    for change in stay.changes:
        if change.until and change.how == "add":
            stats[change.stat] += change.amount * (-0.5 if state.in_force(change.until) else 0.5)
    return stats


def _add_rules(state: Position, notes: Table, cards: dict[Card, float], worth: list[float]) -> None:
    # What starts next turn is not among the notes yet.
    coming = {
        (mark.rule, mark.subject): [mark.value]
        for mark in state.marks
        if not state.in_force(mark.until)
    }
    for (rule, subject), values in (coming | notes).items():
        if isinstance(subject, int):
            seat, weight = subject, 1.3
        else:
            seat, weight = state.holder(subject), cards.get(subject, 0.3)
        if rule == "borrowed from":
            worth[seat] -= 0.7 * weight
            worth[values[0]] += 0.7 * weight
        elif rule == "kept":
            worth[values[0][1]] += _RULE / 2
        elif rule in _TRAITS:
            worth[seat] += _RULE * weight * _TRAITS[rule]
        else:
            worth[seat] += _RULE * weight * _number(rule, values, state.rules.battle)


def _number(rule: str, values: list[int], battle: BattleRules) -> float:
    name, sign, is_set = _number_in(rule)
    if is_set:
        # With nothing to compare it to, only "none at all" has a clear meaning.
        return -sign if values[-1] == 0 else 0
    # 5 more on a price of 10 is less than one more card or attack.
    units = {"attack cost": battle.attack_cost, "defend cost": battle.defend_cost}
    total = sum(values) / (units.get(name) or 1) if sign else 0
    return sign * copysign(sqrt(min(abs(total), 4)), total)


@lru_cache(maxsize=1024)
def _number_in(rule: str) -> tuple[str, int, bool]:
    """The number that a rule is about, which way is good, and whether the rule sets it."""
    for name, sign in NUMBERS.items():
        if rule.startswith(f"{name} "):
            return name, sign, rule.startswith(f"{name} is ")
    return "", 0, False
