"""Warnings for text that the rules read one way, and many a player another."""

from collections.abc import Iterator
from itertools import pairwise

from cardc.grammar import nodes as n
from cardc.grammar.dialect import Dialect
from cardc.grammar.errors import ReadingError
from cardc.grammar.resolve.pronouns import References, references_of
from cardc.grammar.resolve.pronouns.scope import EventPart
from cardc.grammar.tree import NOWHERE, Node, contains, walk
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import (
    ENEMY,
    ONE,
    THEY,
    YOU,
    could_stand,
    is_single,
    leaves,
    says_whose,
    subject_of,
)

#: The words in doubt, how they are read, and what to type for the other reading.
Doubt = tuple[Node, str, str]
_ANY_PLAYERS = ("a player", "target player", "a random player")
_ANY_OPPONENTS = ("an opponent", "target opponent", "a random opponent")
_HALF_COVERED = 'the words that end this sentence cover only what follows "and"'
_COVER_BOTH = "to cover both, put those words first; otherwise, make two sentences"
_SINGLED_OUT = ("choose", "discard", "reveal", "sacrifice")


def second_readings(ability: n.Ability, dialect: Dialect) -> Iterator[ReadingError]:
    references = references_of(ability, dialect.kinds)
    block: n.Block = getattr(ability, "block", ())
    doubts = [*_when(ability, block), *_where(block, dialect), *_which(ability, references)]
    doubts += [*_whose(ability, block, references), *_who(ability), *_how_far(block)]
    doubts += [*_players(ability, references, dialect), *_others(ability, block, references)]
    doubts += _after_a_condition(block, references)
    for node, message, hint in doubts:
        span = ability.span if node.span == NOWHERE else node.span
        yield ReadingError("two-readings", message, span, hint)


def _when(ability: n.Ability, block: n.Block) -> Iterator[Doubt]:
    """A rule that always holds, a trigger, or an effect that happens once."""
    effects = leaves(block)
    if isinstance(ability, n.Triggered):
        if ability.event.note == Note.PAST and ability.event.subject != n.This():  # type: ignore[union-attr]
            yield ability.event, "this waits for it to happen", 'add "this turn", or say "when"'
        if all(
            isinstance(e, n.ChangeStat) and e.note == Note.STATE and not e.duration for e in effects
        ):
            hint = 'say "while …" for a bonus that comes and goes, or "gains" to keep it'
            yield ability, "this is gained anew each time, and kept", hint
    for effect in effects if isinstance(ability, n.Standing) else ():
        cards = getattr(getattr(effect, "cards", None), "filter", None)
        if cards and cards.note in (Note.PLAYED, Note.SUMMONED):
            hint = 'say "… you control" for that, or "whenever you play a …, it gains …"'
            yield cards, "this holds for all that are there, whenever and however they came", hint
    if ability.note != Note.UNLABELLED:
        is_rule = could_stand(block) and all(each.note == Note.STATE for each in effects)
        if isinstance(ability, n.Activated) and is_rule:
            hint = 'for a rule that always holds, leave the label out; or add "this turn"'
            yield ability, "this begins only when the ability is used, and then never ends", hint
        return
    used, opening = "this happens only once, as the card is played", "when this is played,"
    if isinstance(ability, n.Activated):
        used, opening = "this happens only when its player chooses to use it", f"{ability.label}:"
    label = f'if that is meant, open with "{opening}"; otherwise'
    match block:
        case (n.Cost((n.Act(_, "discard", n.This()),)), *_) if isinstance(ability, n.Activated):
            hint = 'say "sacrifice this" for that; a label with from_hand works from the hand'
            yield ability, "this is used from the field, and not from the hand", hint
        case (n.Draw() as draw,) if draw.note == Note.MORE:
            yield ability, used, f'{label} add "each turn"'
        case (n.If(_, (n.Fate(verb="win" | "lose") | n.Act(cards=n.This()) as end,), ()),) if (
            end.verb in ("win", "lose", "destroy", "sacrifice", "discard")
        ):
            yield ability, used, f'{label} open with "at the end of each turn,"'
        case (n.ForEach(n.ChangeStat(n.This(), "gain")),) | (
            n.ChangeStat(n.Pick("all"), "gain"),
        ) if (
            not effects[0].duration and isinstance(ability, n.Activated)  # type: ignore[union-attr]
        ):
            yield ability, used, f'{label} say "has" or "have"'
        case _ if all(each.note == Note.PASSIVE and _is_about_all(each) for each in effects):
            yield ability, used, f'{label} say what they "have", or open with "whenever …,"'
        case _ if all(map(_could_always_hold, effects)) or _describes_this(effects):
            yield ability, used, f'{label} say what they "have" or "cannot" do, with no duration'
        case _ if all(
            each.note in (Note.STATE, Note.GET) and not getattr(each, "duration", None)
            for each in effects
        ) and any(getattr(node, "how", "") in ("highest", "lowest") for node in walk(*block)):
            yield ability, used, f'{label} say "all … with the highest …", which needs no choice'


def _is_about_all(effect: n.Effect) -> bool:
    how = getattr(getattr(effect, "cards", None) or subject_of(effect), "how", "")
    return how == "all" and not getattr(effect, "duration", None)


def _describes_this(effects: list[n.Effect]) -> bool:
    """Whether it opens with "this has", and only a later "gains" kept it from always holding."""
    first = effects[0]
    is_lasting = all(isinstance(each, n.Lasting) and not each.duration for each in effects)
    return is_lasting and first.note == Note.STATE and subject_of(first) == n.This()


def _after_a_condition(block: n.Block, references: References) -> Iterator[Doubt]:
    """A condition singles no card out: "if you control a wolf, give it +1"."""
    for node in walk(*block):
        match node:
            case n.Is(cards, wanted) if not (wanted.zones or references.is_single(cards)) and (
                node.note != Note.FATE and isinstance(cards, n.Pick | n.It | n.That)
            ):
                hint = 'count them, "if there are 2 or more … among them", or narrow them: "all …"'
                yield node, "this is asked once, and holds if any one of the cards fits", hint
            case n.If(n.Holding(_, ">=", n.Number(1), n.Filter()), (first, *_)):
                it = getattr(first, "to", None) or getattr(first, "cards", None)
                is_object = isinstance(it, n.It) and it.span[0] > first.span[0] > node.span[0]
                if it and is_object and references.to(it) == (n.This(),):
                    hint = 'say "this", or choose the other: "give a … you control …"'
                    yield it, '"it" is read as this card, and not as the one asked about', hint


def _how_far(block: n.Block) -> Iterator[Doubt]:
    """What a duration or a condition covers."""
    for node in walk(*block):
        if node.note == Note.UNCOVERED:
            yield node, _HALF_COVERED, _COVER_BOTH
    for first, second in pairwise(block):
        match first, second:
            case _, n.If(_, (inner,), ()) if isinstance(first, n.Lasting) and _is_elided(
                subject_of(inner), second
            ):
                yield first, _HALF_COVERED, _COVER_BOTH
            case n.Act(_, "look", n.Pick("top", n.Number(seen))), n.Draw(_, n.Number(drawn)) if (
                drawn < seen
            ):
                hint = 'to choose, say "put one of them into your hand"; or add "put them back"'
                yield second, "this draws from the top, with no choice among the cards seen", hint
            case n.ChangeBalance(_, "lose", _, pool), n.ChangeBalance(who, "gain", _, same) if (
                pool == same and who == THEY and first.span == second.span
            ):
                yield second, "the same player both loses and gains here", 'put "you" before yours'
            case n.If(_, (*_, n.May()), ()), n.If(n.Not(n.Did())):
                hint = 'to put it under that "if", join them: "… you may …, and if you don\'t, …"'
                yield second, 'this also happens when the "if" before it is not met', hint


def _is_elided(subject: Node | None, guarded: n.If) -> bool:
    """Whether the subject stands in the clause before, and the condition comes last."""
    is_trailing = guarded.span[0] == guarded.then[0].span[0] > 0
    return is_trailing and isinstance(subject, n.Cards) and subject.span[1] <= guarded.span[0]


def _players(ability: n.Ability, references: References, dialect: Dialect) -> Iterator[Doubt]:
    """Words for players that could be for other ones, or for cards."""
    is_another_named = False
    for node in walk(ability):
        match node:
            case n.Who() if node.note == Note.OTHER and is_another_named:
                hint = 'say "you", "your opponent" or "each opponent"'
                yield node, "this means other than you, and not than the player named before", hint
            case n.Who("they") if node.note == Note.CARRIED:
                hint = 'put "you" or "they" before it'
                yield node, "this is read as done by the player named before, and not by you", hint
            case n.Who(kind, having):
                is_another_named |= bool(having) or kind in _ANY_PLAYERS
                is_another_named |= kind in _ANY_OPPONENTS and not dialect.two_players
            case n.May(n.Who("a player") as who):
                hint = 'say "each player may" or "target player may"'
                yield who, "this is offered to one player, whom you choose", hint
            case n.Pick("all", _, n.Filter(whose=n.Who() as who)) if (
                who.note == Note.SINGULAR and not dialect.two_players
            ) and not isinstance(ability, n.Standing):
                hint = 'say "all enemy …" for that, or "all … target opponent controls"'
                yield node, "this takes in the cards of every opponent", hint
            case (
                n.Draw(n.Holder() as who, amount)
                | n.ChangeBalance(n.Holder() as who, _, amount)
                | n.ForEach(n.Draw(n.Holder() as who) | n.ChangeBalance(n.Holder() as who), amount)
            ) if references.is_several(who) and contains(amount, (n.It, n.That, n.ThatMuch)):
                hint = 'do it for each side in turn: "… you control. …", then "… enemy …"'
                yield node, "each of these players gets the total for all of the cards", hint
        harmed = node.to if isinstance(node, n.Damage | n.Prevent) else None
        harmed = node.subject if isinstance(node, n.Trait | n.SetState) else harmed
        if isinstance(node, n.Fate) and node.verb in ("lose", "be destroyed"):
            harmed = node.who
        if isinstance(node, n.Event) and node.verb == "lose game":
            harmed = node.subject
        if harmed and dialect.fighting_types and _could_be_a_card(harmed, node, references):
            hint = 'say "your opponent" or "that player", or name the card'
            yield harmed, "this is read as a player, and not as a card", hint


def _could_be_a_card(player: Node, within: Node, references: References) -> bool:
    meant = references.to(player)[0] if player == THEY and player.span != NOWHERE else None
    is_of_a_card = isinstance(getattr(meant, "about", meant), n.Pick)
    is_unsure = player.note == Note.THEM or isinstance(within, n.Fate)
    return player.note == Note.VAGUE or (is_of_a_card and is_unsure)


def _others(ability: n.Ability, block: n.Block, references: References) -> Iterator[Doubt]:
    is_battle = getattr(getattr(ability, "event", None), "verb", "") in ("attack", "defend")
    picks = [node for node in walk(*block) if isinstance(node, n.Pick)]
    for pick in picks:
        named, wanted = references.others.get(id(pick.filter)), pick.filter
        if isinstance(named, EventPart) and pick.how == "all":
            hint = 'say "other than it", or open with "whenever another …"'
            yield pick, '"other" leaves out this card, as well as the one in the trigger', hint
        is_theirs = wanted.whose in (ENEMY, THEY, n.Who("defending"))
        if wanted.other and is_theirs and pick is picks[0] and not named and is_battle:
            hint = 'say "other than the defender" or "other than the attacker"'
            yield pick, '"other" leaves out only this card, which is none of these', hint


def _could_always_hold(effect: n.Effect) -> bool:
    if not isinstance(effect, n.Trait | n.Grant | n.ChangeStat):
        return False
    lasts = effect.duration == "while this stays" or (
        isinstance(effect, n.Trait) and not effect.duration
    )
    return lasts and getattr(subject_of(effect), "how", "") == "all"


def _whose(ability: n.Ability, block: n.Block, references: References) -> Iterator[Doubt]:
    for node in walk(*block):
        match node:
            case n.Act(who, _, n.Pick(filter=cards)) | n.Move(who, n.Pick(filter=cards)) if (
                who == n.Who("each player") and cards.whose == ENEMY
            ):
                hint = 'for each one\'s own enemies, say what "you" and "your opponent" do'
                yield cards, '"enemy" is your enemy here, whoever is choosing', hint
            case n.Move(_, n.It() as it, "hand" | "deck", n.Who("you")):
                about = getattr(references.to(it)[0], "about", None)
                is_subject = about is getattr(getattr(ability, "event", None), "subject", None)
                if is_subject and isinstance(about, n.Pick) and not says_whose(about.filter):
                    hint = 'say "its owner\'s …", or name whose card it is: "… you control"'
                    yield node, "this takes any player's card for you", hint
            case n.It() if node.note == Note.SINGULAR and id(node) not in references.distributed:
                several = references.to(node)[0]
                count = getattr(several, "count", getattr(several, "amount", ONE))
                if isinstance(several, n.Both) or (isinstance(count, n.Number) and count != ONE):
                    yield node, '"it" is read as all of them', 'say "they", or name the one card'


def _who(ability: n.Ability) -> Iterator[Doubt]:
    """Words that leave a player or a card out, or take in more than one."""
    nodes = list(walk(ability))
    gains = [e.pool for e in nodes if isinstance(e, n.ChangeBalance) and e.change == "gain"]
    attacker = getattr(getattr(ability, "event", None), "subject", None)
    for node in nodes:
        match node:
            case n.ChangeBalance(who, pool=pool) if node.note == Note.TAKE:
                if who != YOU and pool not in gains:
                    hint = 'say "steal" to get it, or "… loses …" if nobody does'
                    yield node, "what is taken here is lost, and nobody gets it", hint
            case n.Balance(n.Who("each player" | "each opponent") as who) if who.span not in (
                NOWHERE,
                node.span,
            ):
                hint = 'say "their …" for each one\'s own, or add up: "your … plus …"'
                yield node, "this is the total for all of these players", hint
            case n.Who("defending") if node.note == Note.THEY:
                if isinstance(attacker, n.Pick) and not attacker.filter.whose:
                    hint = 'say "the defending player" or "its controller"'
                    yield node, "this is read as the player who is attacked", hint
            case n.Event() if node.note == Note.UNSHARED:
                hint = "say it after both verbs, or give each trigger a line of its own"
                yield node, "what follows the second verb does not go with this one", hint


def _where(block: n.Block, dialect: Dialect) -> Iterator[Doubt]:
    """With no place named, cards are on the field, whoever's they are."""
    handled_by = 0
    for node in walk(*block):
        match node:
            case (
                n.Move(_, n.Pick(target=False) as pick)
                | n.Act(_, "look", n.Pick() as pick)
                | n.Create(model=n.Pick(target=False) as pick, zone="hand" | "deck")
            ) if _is_loose(pick.filter) and pick.filter == n.Filter() and pick.how != "all":
                hint = 'say where it is: "from your hand", "you control" or "in play"'
                yield pick, "this is a card on the field, of any player", hint
            case n.Act(_, "look", n.Pick(filter=seen) as pick) if (
                seen.note == Note.UNPLACED and seen.whose and seen == n.Filter(whose=seen.whose)
            ):
                hint = 'say where it is: "in your opponent\'s hand" or "face-down"'
                yield pick, "this is a card on the field", hint
            case n.Act(_, "discard", n.Pick(filter=held) as pick) if (
                held.whose and held.whose.note == Note.VAGUE
            ) and dialect.staying_types.intersection(held.types):
                hint = 'add "from your hand", or say "sacrifice" for the field'
                yield pick, "this is read as a card in the hand", hint
            case n.Count(counted) if _is_loose(counted) and 0 < handled_by <= counted.span[0]:
                hint = 'add "in play", or say which: "from among them", "discarded this way"'
                yield counted, "this counts cards on the field, and not those just named", hint
        cards = getattr(node, "cards", node if isinstance(node, n.Draw) else None)
        is_taken = isinstance(node, n.Move | n.Draw) or getattr(node, "verb", "") in (
            "destroy",
            "discard",
            "sacrifice",
        )
        if is_taken and isinstance(cards, n.Pick | n.Draw) and not is_single(cards):
            handled_by = node.span[1]


def _is_loose(cards: n.Filter) -> bool:
    return cards.note == Note.UNPLACED and not (cards.whose or cards.zones or cards.among)


def _which(ability: n.Ability, references: References) -> Iterator[Doubt]:
    """Where "it" could be either of two cards."""
    event = getattr(ability, "event", None)
    has_rival = getattr(event, "subject", None) == n.This()
    for effect in walk(*getattr(ability, "block", ())):
        if not isinstance(effect, n.Instruction):
            continue
        is_reward = isinstance(effect, n.Heal | n.Adjust) or (
            getattr(effect, "change", "") in ("gain", "double")
            or isinstance(getattr(effect, "keyword", None), n.KeywordUse)
        )
        is_reward &= "taken" not in getattr(effect, "number", "")
        receiver = getattr(effect, "to", None) or getattr(effect, "cards", subject_of(effect))
        for node in walk(effect):
            is_doer = node is getattr(effect, "source", None)
            if node.note == Note.RIVALLED and not (is_doer or (is_reward and node is receiver)):
                yield node, '"it" is read as this card', 'say "this", or "that card" for the other'
            if not (has_rival and isinstance(node, n.StatOf) and node.cards == n.It()):
                continue
            if node.cards.note != Note.OWN and references.to(node.cards)[0] is receiver:
                hint = 'say "its own", or name the other: "this card\'s", "the sacrificed card\'s"'
                yield node, '"its" is read as the card named last, in this same sentence', hint
        verb = "choose" if isinstance(effect, n.Choose) else getattr(effect, "verb", "")
        picked = getattr(effect, "chosen", receiver)
        has_rival |= verb in _SINGLED_OUT and isinstance(picked, n.Pick | n.This)
