"""What a player should want more or less of, read from the game's endings. Bots play by it."""

from collections.abc import Callable, Iterator
from functools import partial

from cardc.compiler.emit.python.layout import around
from cardc.compiler.emit.python.rulebook.instructions import GameEffects
from cardc.compiler.emit.python.rulebook.steps import Method
from cardc.compiler.model import CardSet
from cardc.compiler.model.rulebook import Step, every_step, nodes_in
from cardc.grammar import nodes as n
from cardc.grammar.tree import Node, walk

#: An amount, or what a player holds, and 1 if more of it brings the ending nearer.
Measure = tuple[n.Amount | n.Filter | n.Pool, int]


def aims_in(
    card_set: CardSet, new_method: Callable[[], Method]
) -> Iterator[tuple[str, int, Method]]:
    """Each with its words, 1 if more is better, and the function that measures it."""
    book, rules = card_set.rulebook, card_set.game.rules
    if book.phases and rules.points and rules.lose_at_zero:
        method = new_method()
        method.function.say("return ctx.points(ctx.you)")
        yield rules.points_name, 1, method
    seen: list[Measure] = []
    for step in every_step(tuple(rule.step for rule in (*book.endings, *book.rules))):
        for (measured, nearer), outcome in _stakes(step):
            method = new_method()
            writer = method.writer(step, {})
            if (measured, nearer) not in seen and writer.is_known(partial(_say, writer, measured)):
                seen.append((measured, nearer))
                yield step.line.source.value, nearer * outcome, method


def _say(writer: GameEffects, measured: n.Amount | n.Filter | n.Pool) -> None:
    is_held = isinstance(measured, n.Filter | str)
    code = writer.held("ctx.you", measured) if is_held else writer.amount(measured)  # type: ignore[arg-type]
    writer.function.say(around("return ", code))


def _outcome(nodes: list[Node]) -> int:
    """1 if these win the game for whoever they are about, and -1 if they lose it."""
    for node in nodes:
        if isinstance(node, n.Fate) and node.verb in ("win", "lose"):
            is_other = isinstance(node.who, n.Who) and "opponent" in node.who.kind
            return 0 if is_other else 1 if node.verb == "win" else -1
        if node == n.Flow("all lose"):
            return -1
    return 0


def _stakes(step: Step) -> Iterator[tuple[Measure, int]]:
    under = nodes_in(tuple(each for inner in step.inner[:1] for each in inner))
    for node in walk(*step.block):
        if isinstance(node, n.If) and (outcome := _outcome(walk(*node.then) + under)):
            yield from ((measure, outcome) for measure in _measures(node.condition))
        having = getattr(node.who, "having", None) if isinstance(node, n.Fate) else None
        if having and (outcome := _outcome([node])):
            yield (having.what, _direction(having.op, having.than)), outcome


def _direction(op: str, than: Node | None) -> int:
    return -1 if op in ("<", "<=", "lowest") or (op == "==" and than == n.Number(0)) else 1


def _measures(condition: n.Condition) -> Iterator[Measure]:
    match condition:
        case n.Joined(_, parts):
            for part in parts:
                yield from _measures(part)
        case n.Not(inner):
            yield from ((measured, -nearer) for measured, nearer in _measures(inner))
        case n.Compare(amount, bound):
            yield amount, _direction(bound.op, bound.amount)
        case n.Holding(player, op, than, what):
            is_other = isinstance(player, n.Who) and "opponent" in player.kind
            yield what, _direction(op, than) * (-1 if is_other else 1)
