"""Words that are typed after the step that they must be in place for."""

from cardc.grammar.errors import MisreadingError, ReadingError
from cardc.grammar.lower.links import Rider
from cardc.grammar.resolve.binding.riders import hoisted, with_duration
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree import walk
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import YOU, could_stand, is_yours

SPARING = {Note.SPARES_YOU, Note.SPARES_OWNER}
_DESTROYED = n.Event(n.This(), "destroy", True)


def with_sparing_first(ability: n.Ability) -> list[n.Ability]:
    """ "Its owner loses no life" spares the loss that the step before would bring."""
    said = [node for node in walk(ability) if node.note in SPARING]
    block: n.Block = getattr(ability, "block", ())
    at = next((at for at, effect in enumerate(block) if effect is said[0]), None)
    is_beaten = ability == n.Triggered(_DESTROYED.but(cause="battle"), block)
    if at == 0 and not said[1:] and (is_beaten or ability == n.Triggered(_DESTROYED, block)):
        # An attacker that falls costs nothing anyway.
        by = n.Filter(qualities=(n.Quality("attacking"),)) if is_beaten else None
        rule = n.Standing((n.Trait(n.This(), "costs no points", by),)).but(span=ability.span)
        return [rule, ability.but(block=block[1:])] if block[1:] else [rule]
    if at and not said[1:]:
        is_anyones = said[0].note == Note.SPARES_OWNER
        match block[at - 1]:
            case n.Act(n.Who("you"), "destroy" | "sacrifice", n.Pick() as cards) as destroy if (
                is_anyones or is_yours(cards)
            ):
                steps = (
                    n.Choose(YOU, cards).but(span=destroy.span),
                    block[at].but(duration="this turn", note=Note.NONE),
                    destroy.but(cards=n.It()),
                )
                return [_reordered(ability, (*block[: at - 1], *steps, *block[at + 1 :]))]
    hint = 'say it straight after "when this is destroyed," or "destroy …"'
    raise MisreadingError("I can't tell which loss this prevents", said[0].span, hint)


def _reordered(ability: n.Ability, block: n.Block) -> n.Ability:
    return ability.but(block=block, note=Note.REORDERED)


def watching_first(ability: n.Ability) -> n.Ability:
    """In "damage a card. If it dies this turn, …", that very damage may be what kills it."""
    block: n.Block = getattr(ability, "block", ())
    for at, later in enumerate(block[1:], 1):
        match block[at - 1], later:
            case (
                n.Damage(to=n.Pick()) | n.ChangeStat(n.Pick(), "lose") as blow,
                n.Later(n.Event(n.It() | n.That(), "destroy" | "leave", True)),
            ):
                chosen, blows, _ = hoisted([blow], n.It(), later.span)
                return _reordered(
                    ability, (*block[: at - 1], *chosen, later, *blows, *block[at + 1 :])
                )
    return ability


def as_attachment(ability: n.Ability) -> n.Ability:
    """What is said of the host lasts while this card stays, which is until the host goes."""
    match ability:
        case n.Bare((host, *rest)) | n.Triggered(
            n.Event(n.This(), "play" | "summon"), (host, *rest)
        ) if host.note == Note.ATTACHED and rest:
            rules: list[n.Effect] = [effect for effect in rest if not isinstance(effect, n.Later)]
            watching = rest[len(rules) :]
            if could_stand(tuple(rules)) and all(map(_is_of_the_host, watching)):
                stays = Rider("duration", "while this stays", host.span)
                lasting = with_duration(rules, stays) if rules else []
                leaves = n.Event(n.That("choose"), "leave", True)
                goes = n.Later(leaves, (n.Act(YOU, "destroy", n.This()),))
                arrives = getattr(ability, "event", n.Event(n.This(), "summon", True))
                steps = (host, *lasting, *watching, goes)
                return n.Triggered(arrives, steps).but(span=ability.span, note=Note.ATTACHED)
    hint = 'write it on one line: "Attach to a …. It gets +2 …"'
    raise ReadingError("unclear", "I can't tell what being attached does", ability.span, hint)


def _is_of_the_host(effect: n.Effect) -> bool:
    return isinstance(effect, n.Later) and effect.duration == "while this stays"
