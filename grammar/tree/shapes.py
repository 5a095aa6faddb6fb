"""Questions about the shape of effects, which reading, checking and printing all ask."""

from collections.abc import Iterator
from typing import TypeGuard, TypeVar

from cardc.grammar.tree import Node, walk
from cardc.grammar.tree import nodes as n

_Named = TypeVar("_Named", bound=Node)

YOU, THEY, OPPONENT, ENEMY = n.Who("you"), n.Who("they"), n.Who("opponent"), n.Who("enemy")
ZERO, ONE = n.Number(0), n.Number(1)
MAX_NUMBER = 1_000_000
PERCENT = n.Value("random", "", ONE, n.Number(100))
ANY_CARD = n.Pick("chosen", ONE, n.Filter())
#: Whatever the sentence before dealt its damage to.
AS_BEFORE = n.Both(())
#: Cards in these zones can be changed, and bring their changes into play.
HELD = frozenset(("deck", "hand"))
#: Qualities that pick from one end of the cards that fit.
OUTERMOST = ("oldest", "newest", "leftmost", "rightmost")
PRICES = ("price", "play toll")
#: Rules that matter while their card is in the hand.
OFF_FIELD_RULES = (*PRICES, "aims back", "is a free play", "saves its player")
RANDOM_PLAYERS = ("a random opponent", "a random player")
_CHOSEN_PLAYERS = ("target opponent", "target player", "a player", *RANDOM_PLAYERS)


def is_player(subject: object) -> TypeGuard[n.Player]:
    return isinstance(subject, n.Who | n.Holder)


def is_cards(subject: object) -> bool:
    if isinstance(subject, n.Both):
        return all(map(is_cards, subject.members))
    return isinstance(subject, n.Cards)


def is_mixed(subject: object) -> bool:
    """Whether it is a list that has players in it: "this and your opponent"."""
    return isinstance(subject, n.Both) and not is_cards(subject)


def own(actor: n.Player) -> n.Player:
    """How the actor is named in the rest of an instruction."""
    return actor if actor == YOU else THEY


def again(subject: n.Subject) -> n.Subject:
    """How a subject is named the second time."""
    return subject if subject in (YOU, n.This()) else THEY if is_player(subject) else n.It()


def negated(condition: n.Condition) -> n.Condition:
    match condition:
        case n.Not(inner):
            return inner
        case n.Holding(n.Who("you" | "opponent"), ">=" | "==", n.Number(value), n.Filter()) if (
            value == (condition.op == ">=")
        ):
            return condition.but(op="==" if value else ">=", than=n.Number(1 - value))
        case n.Coin(side):
            return condition.but(side="tails" if side == "heads" else "heads")
        case n.Parity(_, even):
            return condition.but(even=not even)
    return n.Not(condition)


def subject_of(effect: n.Effect) -> n.Subject | None:
    """What an effect's sentence is about, where that is not whoever is told to act."""
    match effect:
        case n.ChangeStat(cards=subject) | n.Grant(cards=subject):
            return subject
        case n.Trait(subject=subject) | n.Adjust(subject=subject):
            return subject
        case n.SetState(subject=subject):
            return subject
        case n.Act(verb="fight", cards=subject):
            return subject
        case n.Damage(source=source):
            return source
        case n.ForEach(effect=inner):
            return subject_of(inner)
    return actor_of(effect)


def affected_by(effect: n.Lasting) -> n.Subject | None:
    """Whose turn "their next turn" is."""
    if isinstance(effect, n.Prevent):
        return effect.to
    return effect.cards if isinstance(effect, n.ScaleStat | n.TakeControl) else subject_of(effect)


def members_of(subject: _Named) -> tuple[_Named | n.Subject, ...]:
    """The two of "this and target cheese", or else the one."""
    return subject.members if isinstance(subject, n.Both) else (subject,)


def is_pair(cards: n.Cards) -> bool:
    counts = [getattr(each, "count", n.Number(1)) for each in members_of(cards)]
    return counts in ([n.Number(1)] * 2, [n.Number(2)])


def says_whose(described: n.Filter) -> bool:
    return bool(described.whose or described.owner)


def is_yours(subject: n.Subject | None) -> bool:
    if isinstance(subject, n.Pick):
        return subject.filter.whose == n.Who("you")
    return subject in (n.This(), n.Who("you"))


def actor_of(effect: n.Effect) -> n.Player | None:
    if isinstance(effect, n.ForEach):
        return actor_of(effect.effect)
    who: n.Player | None = getattr(effect, "who", None)
    return who


def is_outermost(described: n.Filter) -> bool:
    return any(quality.kind in OUTERMOST for quality in described.qualities)


def trigger_verb(ability: object) -> str:
    """Of the event that it waits for. Nothing, if it waits for a moment or not at all."""
    return getattr(getattr(ability, "event", None), "verb", "")


def is_done_by_you(effect: n.Effect) -> bool:
    """Whether it is you who make its choices."""
    return actor_of(effect) in (None, YOU) or getattr(effect, "given", False)


def is_choice(node: Node) -> bool:
    if isinstance(node, n.Pick):
        fixed = node.how in ("top", "bottom")
        return (node.count is not None and not fixed) or node.how == "any number"
    if isinstance(node, n.Value):
        return node.how != "each" and not node.first
    return isinstance(node, n.AnyTarget) or (
        isinstance(node, n.Who) and node.kind in _CHOSEN_PLAYERS
    )


def chosen_in(*roots: Node) -> Iterator[Node]:
    """What must be chosen, or left to chance. What an event is about never is."""
    for node in roots:
        if not isinstance(node, n.Event):
            yield from chosen_in(*node.children())
            if is_choice(node):
                yield node


def has_choice(*roots: Node) -> bool:
    return any(chosen_in(*roots))


def speaks_of_you(node: Node) -> bool:
    """Whether a house rule says something different for each player."""
    match node:
        case n.Who(kind):
            return kind == "you" or kind == "enemy" or "opponent" in kind
        case n.Moment(_, turn):
            return turn.startswith(("your", "opponent"))
        case n.Act(n.Who("you"), "destroy") | n.Move(n.Who("you")) | n.Shuffle(n.Who("you")):
            return any(map(speaks_of_you, node.children()[1:]))
    return any(map(speaks_of_you, node.children()))


def is_single(cards: Node) -> bool:
    if isinstance(cards, n.Pick):
        return cards.count == n.Number(1) or cards.how == "bare"
    if isinstance(cards, n.Transform):
        return is_single(cards.cards)
    if isinstance(cards, n.Draw | n.Create):
        model = getattr(cards, "model", None)
        return cards.amount == n.Number(1) and (not isinstance(model, n.Pick) or is_single(model))
    return not (isinstance(cards, n.Both | n.Rest) or getattr(cards, "several", False))


def leaves(block: n.Block) -> list[n.Effect]:
    """The instructions under a block's conditions and "for each"."""
    found: list[n.Effect] = []
    for effect in block:
        if isinstance(effect, n.If):
            found += leaves(effect.then + effect.otherwise)
        else:
            found += leaves((effect.effect,)) if isinstance(effect, n.ForEach) else [effect]
    return found


def could_stand(block: n.Block) -> bool:
    """Whether effects have no choice and no duration, as a standing rule must not."""
    lasting = n.ChangeStat | n.Trait | n.Adjust | n.Ban | n.Grant
    return (
        all(isinstance(e, lasting) and e.duration is None for e in leaves(block))
        and not any(getattr(e, "limit", None) or getattr(e, "once", False) for e in leaves(block))
        and not has_choice(*block)
        and not any(isinstance(node, n.Did | n.Coin | n.ThatMuch) for node in walk(*block))
    )


def holds_off_field(block: n.Block) -> bool:
    """Whether a standing rule is only about playing its own card."""
    if all(getattr(effect, "anywhere", False) for effect in leaves(block)):
        return True
    return all(
        isinstance(effect, n.Trait | n.Adjust)
        and effect.subject == n.This()
        and (effect.trait if isinstance(effect, n.Trait) else effect.number) in OFF_FIELD_RULES
        for effect in leaves(block)
    )


def is_payable(effect: n.Effect) -> bool:
    """Whether an effect gives something up, and so can be a cost."""
    match effect:
        case n.Act(verb=verb):
            return verb in ("discard", "sacrifice", "destroy", "reveal")
        case n.ChangeBalance(change=change) | n.ChangeStat(change=change):
            return change in ("pay", "lose")
        case n.ChangeCounters() | n.Move() | n.Fate(verb="skip turn"):
            return True
        case n.SetState() | n.PayCost() | n.Perform():
            return True
        case n.Damage(to=to):
            return to in (n.This(), n.Who("you"))
    return False


def pile_of_this(ability: n.Ability) -> str | None:
    """The pile in which an ability begins by expecting its own card to be."""
    block: n.Block = getattr(ability, "block", ())
    for node in walk(*block[:1]):
        match node:
            case n.Is(n.This(), place) | n.Within(n.This(), place) if place.zones not in (
                (),
                ("field",),
            ):
                return place.zones[0]
            case n.This():
                break
    return None


def endless_battle_rule(ability: n.Ability) -> n.Trait | n.Adjust | None:
    """A rule for a player that an attack sets off, and that outlasts it."""
    if getattr(getattr(ability, "event", None), "verb", "") in ("attack", "defend"):
        for node in walk(ability):
            if (
                isinstance(node, n.Trait | n.Adjust)
                and isinstance(node.subject, n.Who | n.Holder)
                and not node.duration
            ):
                return node
    return None


def amount_of(effect: n.Effect) -> n.Amount | None:
    """The one number that says how much it does."""
    if isinstance(effect, n.Perform):
        amounts = [each for each in effect.arguments if isinstance(each, n.Amount)]
        return amounts[0] if len(amounts) == 1 else None
    return getattr(effect, "amount", None)


def is_multiplied(effect: n.Effect) -> bool:
    """Whether "for each" makes it bigger. Otherwise it is done again and again."""
    if isinstance(effect, n.Act | n.Move) and getattr(effect, "verb", "") not in ("dig", "fight"):
        counted = ("chosen", "up to", "random", "top", "bottom")
        return isinstance(effect.cards, n.Pick) and effect.cards.how in counted
    is_random = any(getattr(node, "how", "") == "random" for node in chosen_in(effect))
    return amount_of(effect) is not None and not is_random


def with_quoted(*roots: Node) -> list[Node]:
    """As `walk`, with the nodes of the abilities that stand in quotation marks."""
    found = walk(*roots)
    quoted = [each for node in found if isinstance(node, n.Quoted) for each in node.inside.parts]
    return found + with_quoted(*quoted) if quoted else found


def playing_one(price: n.Adjust) -> n.Event:
    """The playing of one of the cards that a price is for."""
    assert isinstance(price.subject, n.Pick)
    player = n.Who("an opponent") if price.subject.filter.whose == ENEMY else YOU
    return n.Event(
        player, "play", False, n.Pick("chosen", ONE, price.subject.filter.but(whose=None))
    )


def chosen_name(stat: str) -> str:
    """The name of the word or number that was last chosen, or that a loop has come to."""
    return f"that {stat or 'number'}"
