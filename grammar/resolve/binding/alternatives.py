"""Sentences that give another outcome: "otherwise", "instead", and what replaces an event."""

from collections.abc import Sequence

from cardc.grammar.errors import ReadingError
from cardc.grammar.lower.context import Context
from cardc.grammar.lower.links import Rider
from cardc.grammar.lower.rules import damage_rule
from cardc.grammar.resolve.binding.riders import hoisted
from cardc.grammar.tree import Span, rewrite, walk
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import AS_BEFORE, THEY, YOU, again

_SURVIVES = n.Trait(n.It(), "cannot be destroyed in battle", None, "this battle")


def with_otherwise(before: n.Block, otherwise: n.Block, span: Span) -> n.Block:
    match before:
        case *kept, n.Later() as last:
            return *kept, last.but(block=with_otherwise(last.block, otherwise, span))
        case *kept, n.If() as last if last.otherwise:
            return *kept, last.but(otherwise=with_otherwise(last.otherwise, otherwise, span))
        case *_, n.If(_, (*_, n.If())):
            message = 'this "otherwise" could answer either "if" before it'
            raise ReadingError("ambiguous", message, span, 'join the conditions with "and"')
        case *kept, n.If() as last:
            return *kept, last.but(otherwise=otherwise)
    raise ReadingError("misplaced", '"otherwise" must follow a sentence with "if" or "may"', span)


def with_instead(before: n.Block, last_size: int, instead: n.Block, span: Span) -> n.Block:
    """ "A. If so, B instead" is "if so, B. Otherwise, A"."""
    guard = instead[-1]
    if instead[1:] or not (before and isinstance(guard, n.If)) or isinstance(guard.then[-1], n.If):
        hint = 'write "if … would be destroyed, … instead", or "A. If …, B instead"'
        raise ReadingError("unclear", "I can't tell what this is instead of", span, hint)
    start, end = _replaced(before, last_size, guard.then)
    chosen, usual, guard = hoisted(list(before[start:end]), guard, span)
    guard = guard.but(then=_as_long(given_again(guard.then, usual), usual[-1]))
    if isinstance(usual[-1], n.Damage):
        hurt = usual[-1].to
        guard = rewrite(guard, lambda node: hurt if node == AS_BEFORE else None)
    return *before[:start], *chosen, guard.but(otherwise=tuple(usual)), *before[end:]


def _as_long(block: n.Block, usual: n.Effect) -> n.Block:
    """A change that takes another's place lasts as long, unless it says otherwise."""
    duration = getattr(usual, "duration", None)
    return tuple(
        each.but(duration=duration)
        if type(each) is type(usual) and duration and each.note and not each.duration  # type: ignore[union-attr]
        else each
        for each in block
    )


def _replaced(block: n.Block, last_size: int, instead: n.Block) -> tuple[int, int]:
    """In "deal 1 and draw a card. If so, deal 3 instead", the card is drawn either way."""

    def kind(effect: n.Effect) -> object:
        return type(effect), *(getattr(effect, name, None) for name in ("verb", "who", "stat"))

    alike = [at for at, each in enumerate(block) if [kind(each)] == list(map(kind, instead))]
    return (alike[0], alike[0] + 1) if len(alike) == 1 else (len(block) - last_size, len(block))


def given_again(block: Sequence[n.Effect], before: Sequence[n.Effect]) -> n.Block:
    """In "give a wolf +1 attack; or +1 health", both are for the wolf."""
    gifts = [each.cards for each in before if isinstance(each, n.ChangeStat | n.Grant)]
    unsaid = [each for each in block if each.note == Note.VERBLESS]
    if not (gifts and unsaid):
        return tuple(block)
    return tuple(
        each.but(cards=gifts[0] if each is unsaid[0] else again(gifts[0]), note=Note.GET)
        if each.note == Note.VERBLESS
        else each
        for each in block
    )


def replacing(c: Context, rider: Rider, block: n.Block, says_instead: bool) -> n.Ability:
    """What follows "if … would …"."""
    if rule := _as_damage_rule(c, rider, block):
        return n.Standing((rule,))
    if rider.value.verb == "destroy" and block[0] == _SURVIVES:
        says_instead, block = True, block[1:] or (n.Flow("nothing"),)
    is_plain = block[0] == n.Cancel("damage") or any(each.note == Note.CHANGED for each in block)
    if not (says_instead or is_plain or rider.word == "answer"):
        raise c.refuse("unclear", 'what replaces an event needs the word "instead"')
    return n.Replacement(rider.value, block, rider.word == "first")


def _as_damage_rule(c: Context, replacement: Rider, block: n.Block) -> n.Adjust | None:
    """ "If this would take damage, it takes 1 less" is the rule that it takes 1 less."""
    changes = [
        e
        for e in walk(*block)
        if isinstance(e, n.Adjust) and "damage" in e.number and not e.duration
    ]
    if not changes:
        return None
    event, change = replacement.value, changes[0]
    subject = event.subject
    side = "damage taken" if event.passive else "damage dealt"
    if (
        block != (change,)
        or (event.verb, event.object, replacement.word == "first") != ("damage", None, False)
        or change.number not in (side, "damage")
        or change.subject not in (subject, n.It(), n.That(), THEY)
        or isinstance(subject, n.Both)
    ):
        hint = 'write a standing rule: "this takes 1 less damage"'
        raise ReadingError("unclear", "I can't tell which damage this changes", change.span, hint)
    if isinstance(subject, n.Pick):
        subject = subject.but(how="all", count=None)
    elif isinstance(subject, n.Who) and subject != YOU:
        subject = n.Who("each player" if subject.kind == "a player" else "each opponent")
    return change.but(subject=subject, number=damage_rule(c, event.cause, side))
