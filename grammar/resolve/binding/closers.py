"""Words after a clause. Each covers the effects before it."""

from collections.abc import Sequence

from cardc.grammar.errors import MisreadingError, ReadingError
from cardc.grammar.lower.context import Context
from cardc.grammar.lower.links import Link, Rider
from cardc.grammar.resolve.binding.amounts import (
    repeated,
    with_all_ties,
    with_limit,
    with_more,
    with_other_amount,
    with_x,
)
from cardc.grammar.resolve.binding.riders import ON_FIELD, delayed, hoisted, with_duration
from cardc.grammar.tree import Span, walk
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import (
    THEY,
    YOU,
    actor_of,
    chosen_in,
    has_choice,
    is_payable,
    is_single,
    own,
    subject_of,
)

#: These are typed after an effect, and must be settled before it.
CONDITIONS = ("guard", "unless paid", "trigger")


def closed(c: Context, link: Link, is_last: bool, effects: list[n.Effect]) -> list[n.Effect]:
    first, kinds = effects[0], {rider.kind for rider in link.closers}
    if isinstance(first, n.Later) and first.note == Note.ANSWER and kinds == {"unless paid"}:
        return [first.but(block=tuple(closed(c, link, is_last, list(first.block))))]
    before: list[n.Effect] = []
    for rider in link.closers:
        if rider.kind not in (*CONDITIONS, "or else"):
            effects = _changed(c, rider, effects)
        elif is_last:
            chosen, effects = _guarded(rider, effects, link.span)
            before += chosen
        else:
            message = "a condition after an effect must end its sentence"
            hint = "put a full stop after it, or put the condition first"
            raise ReadingError("ambiguous", message, rider.span, hint)
    return before + effects


def _guarded(
    rider: Rider, effects: list[n.Effect], span: Span
) -> tuple[list[n.Effect], list[n.Effect]]:
    """What must be chosen first, and the effects under their condition."""
    if rider.kind == "unless paid":
        chosen, effects, offer = hoisted(effects, offer_in(rider), rider.span)
        return [*chosen, offer], [n.If(n.Not(n.Did()), tuple(effects))]
    if rider.kind == "trigger":
        chosen, effects, _ = hoisted(effects, n.It(), rider.span, needed=False)
        return chosen, [delayed(rider, effects)]
    if rider.kind == "or else":
        chosen, effects, condition = hoisted(effects, rider.value[1], rider.span)
        other = with_other_amount(effects, rider.value[0], rider.span)
        return chosen, [n.If(condition, (other,), tuple(effects)).but(span=span)]
    is_of_another = isinstance(subject_of(effects[0]), n.It | n.That)
    if is_of_another and (rider.word, rider.value) == ("while", ON_FIELD):
        return [], with_duration(effects, rider._replace(value="while this stays"))
    chosen, effects, condition = hoisted(effects, rider.value, rider.span)
    return chosen, [n.If(condition, tuple(effects)).but(span=span, note=rider.note)]


def _changed(c: Context, rider: Rider, effects: list[n.Effect]) -> list[n.Effect]:
    match rider.kind:
        case "duration":
            return with_duration(effects, rider)
        case "for each":
            return for_each(c, effects, rider)
        case "apiece" if isinstance(effects[0], n.Draw | n.ChangeBalance) and effects[0].who == YOU:
            # "Discard any number, +3 life each".
            return for_each(c, effects, rider._replace(value=n.ThatMuch().but(span=rider.span)))
        case "where":
            return with_x(effects, rider, c.speaker)
        case "times":
            return repeated(effects, rider)
        case "and more":
            return [with_more(effects, rider)]
        case "limit":
            return with_limit(effects, rider)
        case "instead of":
            _check_usual(c, effects[-1], rider)
        case "all ties":
            return with_all_ties(effects, rider)
        case "ties":
            picks = {getattr(node, "how", "") for node in chosen_in(*effects)}
            if not (picks & {"highest", "lowest"} and actor_of(effects[-1]) in (None, YOU)):
                raise MisreadingError("there is no tie here for you to break", rider.span)
        case _ if not _goes_without_saying(rider, effects):
            raise ReadingError("misplaced", "this does not belong here", rider.span)
    return effects


def _goes_without_saying(rider: Rider, effects: list[n.Effect]) -> bool:
    subject = subject_of(effects[0])
    match rider.kind, effects[0]:
        case "afterwards", n.Shuffle() as shuffle:
            return rider.word == "afterwards" and shuffle.span[0] > 0
        case "if able", _:
            return all(isinstance(each, n.Act | n.Move | n.Draw) for each in effects)
        case "if there is one", n.Act(cards=cards) | n.Move(cards=cards):
            return has_choice(cards)
        case "even yours", effect:
            return any(map(_is_everyones, effect.children()))
        case "apiece", _ if isinstance(subject, n.Who):
            return subject.kind.startswith("each")
        case "apiece", _:
            return isinstance(subject, n.Pick | n.Both) and not is_single(subject)
    return False


def offer_in(unless: Rider) -> n.May:
    payer, verb = unless.value
    paid = [each.but(span=unless.span) for each in verb.make(own(payer), unless.span, None)]
    if not all(map(is_payable, paid)):
        raise MisreadingError("this gives nothing up, so it cannot be a cost", unless.span)
    return n.May(payer, tuple(paid))


def for_each(c: Context, effects: list[n.Effect], rider: Rider) -> list[n.Effect]:
    if any(isinstance(e, n.If | n.Modes | n.Later | n.Ban | n.Trait | n.Grant) for e in effects):
        raise ReadingError("unclear", 'this cannot be done "for each"', rider.span)
    is_one = c.dialect.two_players and getattr(rider.value, "who", None)
    if isinstance(rider.value, n.Tally) and THEY in walk(*effects) and not is_one:
        message = '"for each" only counts the players, so "they" cannot be each in turn'
        hint = 'let them act: "each player sacrifices a …", "each opponent discards a card"'
        raise ReadingError("unclear", message, rider.span, hint)
    is_random = any(getattr(each, "how", "") == "random" for each in chosen_in(effects[0]))
    if is_random and n.It() in walk(*effects[1:]):
        message = "this could be one card at random, or another each time"
        hint = 'pick it first: "choose a random …. it gains … for each …"'
        raise ReadingError("ambiguous", message, rider.span, hint)
    return [n.ForEach(effect, rider.value).but(span=effect.span) for effect in effects]


def _check_usual(c: Context, effect: n.Effect, rider: Rider) -> None:
    if not (isinstance(effect, n.Adjust) and effect.change == "set" and effect.note == Note.STATE):
        raise MisreadingError("this replaces no number of the rules", rider.span)
    usual = c.dialect.usual.get((effect.number, effect.about))
    if usual is None or rider.value != n.Number(usual):
        known = "there is no such limit" if usual is None else f"that number is {usual}"
        raise ReadingError("wrong-number", f"in this game's rules {known}", rider.span)


def left_out_of(effect: n.Effect, closers: Sequence[Rider]) -> n.Effect:
    """In "A and B this turn", many take the last words to cover A as well."""
    # What begins only on a later turn covers nothing that plainly happens now.
    kinds = {each.kind for each in closers if not str(each.value).startswith(("next", "during"))}
    if isinstance(effect, n.Lasting) and effect.note != Note.BRIEF:
        is_left_out = "duration" in kinds and not effect.duration
    else:
        is_left_out = isinstance(effect, n.Draw | n.ChangeBalance | n.Damage) and bool(
            kinds & {"guard", "for each"}
        )
    return effect.but(note=Note.UNCOVERED) if is_left_out else effect


def _is_everyones(subject: object) -> bool:
    if isinstance(subject, n.Pick):
        return subject.how == "all" and not (subject.filter.whose or subject.filter.zones)
    return isinstance(subject, n.Who) and subject.kind == "each player"
