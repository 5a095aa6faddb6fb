"""Pools built by hand, so that the runtime is tested without the compiler."""

from random import Random

from cardc.runtime import (
    Action,
    BattleRules,
    CardPool,
    CardType,
    Definition,
    Game,
    Label,
    OnPlay,
    Phase,
    Rulebook,
    Rules,
    Standing,
    Triggered,
    Zone,
)
from cardc.runtime.staging import Stage

UNIT = CardType("unit", ("unit",), stays=True, fights=True)
SPELL = CardType("spell", ("spell",))
TRAP = CardType("trap", ("trap",), face_down=True)
ZONES = (
    Zone("deck", "deck", seen_by="nobody"),
    Zone("hand", "hand", seen_by="owner"),
    Zone("field", "field"),
    Zone("discard", "discard"),
)
RULES = Rules(
    ZONES,
    (UNIT, SPELL, TRAP),
    (Label("use"),),
    min_players=1,
    max_players=12,
    points=20,
    battle=BattleRules("strike", "power", "health", direct="always"),
)


def make(base, **members):
    """An ability, as built code would subclass it. Its functions take no `self`."""
    methods = {k: staticmethod(v) if callable(v) else v for k, v in members.items()}
    return type(base.__name__, (base,), methods)()


def unit(name="Unit", *abilities, power=1, health=3, **more):
    stats = {"power": power, "health": health}
    return Definition(name, UNIT, stats=stats, abilities=abilities, **more)


def spell(resolve=lambda ctx: None, name="Spell", type=SPELL, **members):
    return Definition(name, type, abilities=[make(OnPlay, resolve=resolve, **members)])


def when(event, resolve, **members):
    return make(Triggered, event=event, resolve=resolve, **members)


def standing(apply, **members):
    return make(Standing, apply=apply, **members)


def phase(name, *moves, **members):
    return make(Phase, name=name, moves=moves, **members)


def action(name, resolve=lambda ctx, *picks: None, **members):
    return make(Action, name=name, resolve=resolve, **members)


def from_hand(ctx):
    return [(card,) for card in ctx.cards("hand", ctx.you)]


def pool_of(*cards, rules=RULES, **more):
    return CardPool("Test", formats={"standard": rules}, cards=cards, **more)


def begin(*phases, players=2, rules=RULES, cards=(), deck=(), pool=None, **book):
    """A game with this rulebook, at its first move."""
    rulebook = Rulebook(phases=phases, **book)
    built = pool_of(*cards, rules=rules, rulebook=rulebook, **(pool or {}))
    game = Game(built, [list(deck)], players=players, log=True)
    game.step(answering())
    return game


def staged(*placed, players=2, rules=RULES, **more):
    """A game in mid-turn, and its cards, each given as (definition, zone, seat)."""
    pool = pool_of(*(each[0] for each in placed), rules=rules, **more)
    stage = Stage.empty(pool, "standard", players, 0, 11)
    stage.game.state.log = []
    cards = [
        stage.place(card, zone, seat, face_down=zone == "field" and card.type.face_down)
        for card, zone, seat in placed
    ]
    return stage.game, *cards


def answering(*answers):
    """A chooser that gives these answers, and then takes the first options."""
    left = list(answers)
    return lambda choice: left.pop(0) if left else tuple(range(choice.fewest))


def at_random(seed):
    rng = Random(seed)
    return lambda choice: choice.random_answer(rng)


def do(game, kind, card=None, *answers):
    move = next(m for m in game.moves() if m.kind == kind and card in (None, m.card))
    game.make(move, answering(*answers))


def cast(game, resolve, *answers):
    game.intervene(game.mover, resolve, answering(*answers))


def names(game, zone, seat=0):
    return [card.name for card in game.state.piles[zone][seat]]


def told(game, name):
    return [event for event in game.log if event.name == name]
