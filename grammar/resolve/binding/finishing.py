"""What can be settled only once all of an ability's sentences are in."""

from collections.abc import Iterator
from typing import Any

from cardc.grammar.dialect import Dialect
from cardc.grammar.errors import MisreadingError, ReadingError
from cardc.grammar.lower.conditions import exists
from cardc.grammar.lower.links import Rider
from cardc.grammar.resolve.binding.reordering import (
    SPARING,
    as_attachment,
    watching_first,
    with_sparing_first,
)
from cardc.grammar.resolve.binding.riders import ON_FIELD, with_duration
from cardc.grammar.tree import contains, rewrite, walk
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import (
    ONE,
    THEY,
    YOU,
    ZERO,
    could_stand,
    holds_off_field,
    is_payable,
    pile_of_this,
    trigger_verb,
)

_OF_BATTLE = (
    *("attacks directly", "cannot be damaged", "cannot be destroyed"),
    *("deals double damage", "ignores defense", "takes no recoil"),
)


class Draft:
    """An ability, with what must wait until all of its sentences are in."""

    def __init__(
        self, ability: n.Ability, also: n.Event | None = None, guard: Rider | None = None
    ) -> None:
        #: With a second event that sets it off, and a condition that is part of its trigger.
        self.ability, self.also, self.guard = ability, also, guard
        #: The words "once per game".
        self.once: Rider | None = None


def finished(drafts: list[Draft], dialect: Dialect, stays: bool | None) -> Iterator[n.Ability]:
    for at, draft in enumerate(drafts):
        ability, also = draft.ability, draft.also
        if draft.guard and isinstance(ability, n.Triggered):
            guarded = n.If(draft.guard.value, ability.block).but(span=draft.guard.span)
            ability = ability.but(block=(guarded,))
        if at:
            ability = _after([each.ability for each in drafts[:at]], ability, dialect)
        # Whatever cancels a play cancels a card that is turned face up, too.
        if also and also.verb == "activate" and (draft.once or contains(ability, n.Cancel)):
            also = None
        if also and (draft.once or getattr(ability, "once_per", None)):
            raise ReadingError("unclear", "only one event can be limited", ability.span)
        for each in (ability, ability.but(event=also)) if also else (ability,):
            notes = {node.note for node in walk(each)}
            whole = _whole(each, notes, dialect, stays)
            whole = _limited(whole, draft.once, dialect, stays) if draft.once else whole
            yield from with_sparing_first(whole) if notes & SPARING else (whole,)


def _after(earlier: list[n.Ability], ability: n.Ability, dialect: Dialect) -> n.Ability:
    """Its "they" is not just the other side, if another ability has named someone else."""
    if n.Who("an opponent") in walk(*earlier) and not dialect.two_players:
        ability = _as_required(earlier[0], ability)
    elif not names_a_group(getattr(earlier[-1], "block", ())):
        return ability
    return rewrite(ability, lambda node: node.but(note=Note.NAMED_BEFORE) if node == THEY else None)


def _as_required(first: n.Ability, ability: n.Ability) -> n.Ability:
    """After "play only if an opponent has 1 shield", "that opponent" is one who has."""
    players = [node for node in walk(ability) if isinstance(node, n.Who) and node != YOU]
    match first:
        case n.Requirement(n.Holding(n.Who("an opponent") as who, op, than, what)) if (
            isinstance(ability, n.Bare)
            and players[:1] == [THEY]
            and (isinstance(than, n.Number) or (than == YOU and op in ("<", ">")))
        ):
            who = who.but(having=n.Having(op, None if than == YOU else than, what))  # type: ignore[arg-type]
            return rewrite(ability, lambda node: who if node is players[0] else None)
    return ability


def names_a_group(block: n.Block) -> bool:
    return any(
        isinstance(node, n.Pick) and node.how == "all" and not node.filter.zones
        for node in walk(*block)
    )


def _limited(ability: n.Ability, once: Rider, dialect: Dialect, stays: bool | None) -> n.Ability:
    match ability:
        case n.Activated(label) | n.Triggered(n.Event(), _, label) if (
            stays and label not in dialect.hand_labels
        ):
            return ability.but(once_per="game")
        case n.Replacement() if stays:
            message = "this cannot be limited to once a game"
            hint = 'say "the first time …", which is once each time that it is on the field'
            raise ReadingError("misplaced", message, once.span, hint)
    message = "only an ability that is used on the field, or set off by an event, can be limited"
    raise ReadingError("misplaced", message, once.span)


def _whole(
    ability: n.Ability, phrasings: set[Note], dialect: Dialect, stays: bool | None
) -> n.Ability:
    if isinstance(ability, n.Activated) and not ability.block:
        raise ReadingError("unclear", "this ability does nothing", ability.span)
    if isinstance(ability, n.PlayCost) and not all(map(is_payable, ability.block)):
        raise ReadingError(
            "not-a-cost",
            "this gives nothing up, so it cannot be a cost",
            ability.span,
            'a cost pays, discards or sacrifices; for a condition, say "play only if …"',
        )
    if Note.EITHER_WAY in phrasings:
        hint = 'say "attacks" or "is attacked"'
        raise MisreadingError("this is two events, and only one fits here", ability.span, hint)
    if not isinstance(ability, n.Standing) and phrasings & {Note.WHILE, Note.BRIEF, Note.STATE}:
        ability = _with_brief_changes(rewrite(ability, _without_while))
    if isinstance(ability, n.Triggered) and ability.event.note == Note.ALL:
        # All have gone when the last has.
        none = exists(ability.event.subject.filter, n.Bound("==", ZERO))  # type: ignore[union-attr]
        ability = ability.but(block=(n.If(none, ability.block),))
    if stays is False and Note.UNSAID in phrasings and isinstance(ability, n.Bare):
        ability = ability.but(block=_of_the_card_before(ability.block))
    ability = watching_first(ability)
    if Note.ATTACHED in phrasings:
        ability = as_attachment(ability)
    return _in_its_place(_with_implied_trigger(ability, stays, phrasings), dialect, stays)


def _with_implied_trigger(
    ability: n.Ability, stays: bool | None, phrasings: set[Note]
) -> n.Ability:
    match ability:
        case n.Bare((n.Later(event, cancel) as first, *rest)) if first.note == Note.ANSWER:
            ability = n.Triggered(event, (*cancel, *rest)).but(span=ability.span)
        case n.Bare((n.Cost(costs, (n.Later(event, cancel) as first, *rest)),)) if (
            first.note == Note.ANSWER
        ):
            ability = n.Triggered(event, (n.Cost(costs, (*cancel, *rest)),)).but(span=ability.span)
        case n.Triggered() if Note.ANSWER in phrasings:
            # Under a trigger, "cancel an attack" need not say when.
            ability = rewrite(ability, _cancelled_now)
        case n.Bare((n.ForEach(effect, n.Count(played)),)) if (
            played.note in (Note.PLAYED, Note.SUMMONED) and stays
        ):
            who = YOU if played.whose == YOU else n.Who("an opponent")
            card = n.Pick("chosen", ONE, played.but(whose=None, note=Note.NONE))
            event = n.Event(who, "play" if played.note == Note.PLAYED else "summon", False, card)
            ability = n.Triggered(event, (effect,)).but(span=ability.span)
    if Note.ANSWER in phrasings and any(node.note == Note.ANSWER for node in walk(ability)):
        raise ReadingError("misplaced", "this must come first on its line", ability.span)
    return ability


def _in_its_place(ability: n.Ability, dialect: Dialect, stays: bool | None) -> n.Ability:
    """Plain text, and the usual label, mean what the kind of card makes of them."""
    default = dialect.default_label
    match ability:
        case n.Bare(block) if stays and (rules := _while_it_stays(block)):
            return n.Standing(rules).but(span=ability.span)
        case n.Bare(block) if stays and dialect.readings.plain_text_on_play:
            played = n.Event(n.This(), "play", True)
            return n.Triggered(played, block).but(span=ability.span, note=Note.UNLABELLED)
        case n.Bare((n.Later(n.Moment(skips=skips), _, lasts),) as block) if stays and (
            skips or "*" in (lasts or "")
        ):
            # A countdown starts as the card arrives, and is not its controller's to put off.
            return n.Triggered(n.Event(n.This(), "summon", True), block).but(span=ability.span)
        case n.Bare(block) if stays and (default or not dialect.phases):
            if default is None:
                raise ReadingError(
                    "unclear",
                    "this does not say when it happens",
                    ability.span,
                    "give it a trigger, or a label from [labels.NAME] in game.toml",
                )
            return n.Activated(default, block).but(span=ability.span, note=Note.UNLABELLED)
        case n.Bare() if stays:
            return ability.but(note=Note.UNLABELLED)
        case n.Bare((n.Cost(), *_) as block) if (
            default and not dialect.phases and pile_of_this(ability) == "discard"
        ):
            return n.Activated(default, block).but(span=ability.span)
        case n.Bare(block) if stays is False and not dialect.face_down and _needs_an_attack(block):
            return n.Triggered(n.Event(n.Who("a player"), "attack"), block).but(span=ability.span)
        case n.Activated(label, block, None) if label in dialect.hand_labels and (
            rest := _after_discarding_this(block)
        ):
            # That is how such an ability is used from the hand.
            return ability.but(
                block=rest, only_if=n.Is(n.This(), n.Filter(whose=YOU, zones=("hand",)))
            )
        case n.Activated(label, block, None) if stays is False and label not in dialect.hand_labels:
            is_for_later = pile_of_this(ability) == "discard" and not dialect.phases
            if (label == default or label in dialect.types) and not is_for_later:
                return n.Bare(block).but(span=ability.span)
        case n.Triggered(n.Event(n.This(), "play", True, None), block, None) if stays is False:
            return n.Bare(block).but(span=ability.span)
    return ability


def _while_it_stays(block: n.Block) -> n.Block:
    """ "For as long as this remains in play, …" is what every standing rule says."""
    if any(getattr(each, "duration", None) != "while this stays" for each in block):
        return ()
    rules = tuple(each.but(duration=None) for each in block)
    return rules if could_stand(rules) else ()


def _needs_an_attack(block: n.Block) -> bool:
    """A card that is about the attacker from the first is played in answer to the attack."""
    fighting = {n.Quality("attacking"), n.Quality("defending")}
    picks = (node for node in walk(*block[:1]) if isinstance(node, n.Pick) and node.count)
    return any(fighting.intersection(pick.filter.qualities) for pick in picks)


def _after_discarding_this(block: n.Block) -> n.Block:
    match block:
        case (n.May(n.Who("you"), (n.Cost(),) as inner), *others):
            return _after_discarding_this((*inner, *others))
        case (n.Cost((cost,), rest), *others) | (
            n.May(_, (cost,)),
            n.If(n.Did(), rest, ()),
            *others,
        ):
            match cost:
                case n.Act(n.Who("you"), "discard", n.This() | n.Within(n.This())):
                    has_other = contains(rest[0], n.Pick)
                    first = rewrite(rest[0], lambda node: n.This() if node == n.It() else None)
                    return () if has_other and first != rest[0] else (first, *rest[1:], *others)
    return ()


def _of_the_card_before(block: n.Block) -> n.Block:
    """In "summon a wolf. Can't attack", a spell does not speak of itself."""
    first = next((at for at, each in enumerate(block) if contains(each, (n.Pick, n.Create))), None)

    def pronoun(node: Any) -> n.Cards | None:
        is_left_out = node == n.This() and node.note == Note.UNSAID
        return n.It().but(span=node.span) if is_left_out else None

    def without_a_card(node: Any) -> n.Effect | None:
        if not (isinstance(node, n.Trait | n.Adjust) and pronoun(node.subject)):
            return None
        if getattr(node, "trait", "") == "cannot attack":
            return node.but(subject=YOU)
        if node.duration:
            hint = 'say "target …" or "your …"'
            raise ReadingError("ambiguous", "this does not say which card", node.span, hint)
        return None

    if first is None:
        return rewrite(block, without_a_card)
    rest = [
        each if holds_off_field((each,)) else rewrite(each, pronoun) for each in block[first + 1 :]
    ]
    return (*block[: first + 1], *rest)


def _cancelled_now(node: Any) -> n.Effect | None:
    is_answer = node.note == Note.ANSWER and node.block == (n.Cancel("attack"),)
    return node.block[0].but(span=node.span) if is_answer else None


def _with_brief_changes(ability: n.Ability) -> n.Ability:
    """Nobody means "you may play another cheese", or an attack's "2 extra damage", for good."""
    in_battle = trigger_verb(ability) in ("attack", "defend")
    defender = YOU if getattr(ability, "event", None) == n.Event(YOU, "attack", True) else None
    # "Has +1 when it attacks", as against "gains".
    is_bonus = (
        in_battle
        and isinstance(ability, n.Triggered)
        and not getattr(ability.event, "after", False)
        and all(isinstance(e, n.ChangeStat) and e.note == Note.STATE for e in ability.block)
    )

    def timed(node: Any) -> n.Effect | None:
        if (
            in_battle
            and isinstance(node, n.Trait)
            and node.note == Note.STATE
            and not node.duration
        ):
            is_of_battle = node.trait.startswith(_OF_BATTLE)
            is_of_battle |= node.trait == "cannot defend" and node.subject == n.Who("defending")
            return node.but(duration="this battle") if is_of_battle else None
        if is_bonus and isinstance(node, n.ChangeStat) and not node.duration:
            return node.but(duration="this battle")
        if in_battle and getattr(node, "number", "") == "defend cost" and node.note:
            is_for_now = node.subject in (n.Who("defending"), THEY, defender) and not node.duration
            return node.but(duration="this battle") if is_for_now else None
        if not (isinstance(node, n.Adjust) and node.note == Note.BRIEF and node.duration is None):
            return None
        if "damage" in node.number:
            return node.but(duration="this battle") if in_battle else None
        return node.but(duration="this turn")

    return rewrite(ability, timed)


def _without_while(node: Any) -> n.Effect | None:
    """In an effect, "while" can only be a duration."""
    if node.note != Note.WHILE:
        return None
    if isinstance(node, n.If) and node.condition == ON_FIELD:
        lasting = with_duration(list(node.then), Rider("duration", "while this stays", node.span))
        if len(lasting) == 1:
            return lasting[0]
    raise ReadingError(
        "unclear",
        '"while" belongs to a rule that always holds, and this is an effect that happens once',
        node.span,
        'say "if", or write a standing rule with "has", "gets" or "cannot" and no label',
    )
