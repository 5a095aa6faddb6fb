"""Checks that a game gives its way to battle and its way to pay all that they need."""

from collections.abc import Mapping

from cardc.compiler.diagnostics.hints import listing
from cardc.compiler.games.document import Node
from cardc.compiler.games.mistakes import Mistakes
from cardc.compiler.games.model import TypeWords
from cardc.runtime.rules import DECK, DISCARD, FIELD, HAND, Rules

_ATTACK = {"attack": "the stat that deals damage"}
_HEALTH = {"health": "the stat that damage takes away"}
_COST = {"cost": "the stat that is a card's price"}
_RESOURCE = {"resource": "the word for what is paid"}

#: The keys that each block needs, and what each of them names.
_NEEDS = {
    "compare": _ATTACK | _HEALTH,
    "trade": _ATTACK | _HEALTH,
    "strike": _ATTACK | _HEALTH,
    "defend": _ATTACK | {"defense": "the stat that soaks up an attack"},
    "rulebook": _HEALTH,
    "turn": _COST,
    "pile": _RESOURCE
    | {"worth": "the stat that a discard is worth", "spent": "the zone for spent cards"},
    "pool": _RESOURCE | _COST,
}


def check_blocks(
    game: Node, rules: Rules, types: Mapping[str, TypeWords], mistakes: Mistakes
) -> None:
    _check_needs(game.node("battle"), ["compare", "trade", "strike", "defend"], mistakes)
    _check_needs(game.node("payment"), ["turn", "pile", "pool"], mistakes)
    if rules.battle.block != "none":
        _check_fighters(game, rules, types, mistakes)
        _check_battle(game, rules, mistakes)
    _check_payment(game.node("payment"), rules, mistakes)
    if rules.turn.empty_deck == "burn" and game.node("payment").lacks("spent"):
        message = '"burn" needs a zone to which the discards go'
        place = mistakes.own(game.node("turn").node("empty_deck").place, game.node("payment").place)
        mistakes.add("missing-key", message, place, 'name it as spent = "…" under [payment]')


def _check_needs(node: Node, blocks: list[str], mistakes: Mistakes) -> None:
    if node.table and node.lacks("block"):
        options = listing([f'"{block}"' for block in blocks], "or")
        message = f"[{node.name}] must name its block"
        mistakes.add("missing-key", message, node.key_place, f"add block = {options}")
    block = node.get("block")
    for key, meaning in _NEEDS.get(block, {}).items():
        if node.lacks(key) or (key == "resource" and node.node(key).lacks("name")):
            message = f'the "{block}" block needs "{key}", {meaning}'
            hint = f'add {key} = "…" under [{node.name}]'
            place = mistakes.own(node.node("block").place, node.node(key).key_place)
            mistakes.add("missing-key", message, place, hint)


def _check_fighters(
    game: Node, rules: Rules, types: Mapping[str, TypeWords], mistakes: Mistakes
) -> None:
    battle, nodes = rules.battle, game.entries("types")
    fighters = [card_type for card_type in rules.types if card_type.fights]
    unclear = any(node.node("fights").value is None for node in nodes.values())
    if nodes and not fighters and not unclear:
        message = "this game has battles, but no type of card that fights"
        hint = "add fights = true to one of its types"
        place = mistakes.own(game.node("battle").node("block").place, game.node("types").place)
        mistakes.add("missing-key", message, place, hint)
    needed = dict.fromkeys(getattr(battle, key) for key in _NEEDS[battle.block])
    for fighter in fighters:
        node, has = nodes[fighter.name], types[fighter.name]
        if not fighter.stays and node.node("stays").value is not None:
            message = f'a "{fighter.name}" cannot fight, since it does not stay on the field'
            mistakes.add("missing-key", message, node.key_place, "add stays = true")
        missing = [f'"{s}"' for s in needed if s and s not in has.stats + has.optional_stats]
        # A stat that was misspelt, here or in a type that this is a kind of, is already reported.
        listed = (len(nodes[kind].get("stats", [])) for kind in fighter.kinds)
        if missing and next(filter(None, listed), 0) <= len(has.stats):
            message = f'a "{fighter.name}" fights, so it needs {listing(missing)} among its stats'
            hint = f"add {listing(missing)} to its stats = […]"
            place = mistakes.own(node.key_place, game.node("battle").key_place)
            mistakes.add("missing-key", message, place, hint)


def _check_battle(game: Node, rules: Rules, mistakes: Mistakes) -> None:
    battle, node = rules.battle, game.node("battle")
    if battle.shields in (DECK, HAND, FIELD, DISCARD):
        message = "shields need a zone of their own"
        hint = 'declare [zones.shields], and write shields = "shields"'
        mistakes.add("bad-value", message, node.node("shields").place, hint)
    elif (
        battle.shields and (zone := game.node("zones").node(battle.shields)).node("deal").value == 0
    ):
        message = "a player who is dealt no shields has already lost"
        place = mistakes.own(zone.node("deal").key_place, node.node("shields").place)
        mistakes.add("bad-value", message, place, f"give the zone {zone.name} a deal of 1 or more")
    if game.lacks("points") and node.lacks("shields") and battle.direct != "never":
        message = "players can be attacked, but they have no points or shields to lose"
        hint = 'add a [points] table, or direct = "never" under [battle]'
        causes = (node.node("block"), node.node("direct"), game.node("points"))
        mistakes.add("missing-key", message, mistakes.own(*(c.place for c in causes)), hint)
    if rules.payment.block in ("pile", "pool") or game.node("payment").node("block").value is None:
        return
    for key in ("attack_cost", "defend_cost"):
        if node.get(key):
            message = f'"{key}" needs something to pay with'
            hint = 'add a [payment] table whose block is "pile" or "pool"'
            place = mistakes.own(node.node(key).key_place, game.node("payment").key_place)
            mistakes.add("missing-key", message, place, hint)


def _check_payment(node: Node, rules: Rules, mistakes: Mistakes) -> None:
    payment = rules.payment
    if payment.block == "pile" and payment.spent in (DISCARD, FIELD):
        message = f"spent cards cannot go to the {payment.spent}"
        hint = 'declare a zone such as [zones."out of play"], and name it here'
        mistakes.add("bad-value", message, node.node("spent").place, hint)
    if payment.block == "pool" and payment.start > payment.most:
        message = f"the pool starts at {payment.start}, but holds {payment.most} at most"
        mistakes.add("bad-value", message, node.node("start").place, 'raise "most"')
