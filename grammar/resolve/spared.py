"""Words that spare a destroyed card's owner the loss of points, and so must take effect first."""

from cardc.grammar.errors import MisreadingError
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree import walk
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import YOU

_DESTROYED = n.Event(n.This(), "destroy", True)


def with_sparing_first(ability: n.Ability) -> list[n.Ability]:
    said = [node for node in walk(ability) if node.note in (Note.SPARES_YOU, Note.SPARES_OWNER)]
    if not said:
        return [ability]
    block: n.Block = getattr(ability, "block", ())
    at = next((at for at, effect in enumerate(block) if effect is said[0]), None)
    if at == 0 and not said[1:] and ability == n.Triggered(_DESTROYED, block):
        rule = n.Standing((n.Trait(n.This(), "costs no points"),)).but(span=ability.span)
        return [rule, ability.but(block=block[1:])] if block[1:] else [rule]
    if at and not said[1:] and said[0].note == Note.SPARES_OWNER:
        match block[at - 1]:
            case n.Act(n.Who("you"), "destroy", n.Pick() as cards) as destroy:
                steps = (
                    n.Choose(YOU, cards).but(span=destroy.span),
                    block[at].but(duration="this turn", note=Note.NONE),
                    destroy.but(cards=n.It()),
                )
                return [ability.but(block=(*block[: at - 1], *steps, *block[at + 1 :]))]
    hint = 'say it straight after "when this is destroyed," or "destroy …"'
    raise MisreadingError("I can't tell which loss this prevents", said[0].span, hint)
