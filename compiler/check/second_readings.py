"""Warnings for text that the rules read one way, and many a player another."""

from collections.abc import Iterator

from cardc.grammar import nodes as n
from cardc.grammar.dialect import Dialect
from cardc.grammar.errors import ReadingError
from cardc.grammar.resolve.pronouns import References, references_of
from cardc.grammar.tree import NOWHERE, Node, walk
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import ENEMY, ONE, YOU, is_single, leaves, says_whose, subject_of

#: The words in doubt, how they are read, and what to type for the other reading.
Doubt = tuple[Node, str, str]
_SINGLED_OUT = ("choose", "discard", "reveal", "sacrifice")


def second_readings(ability: n.Ability, dialect: Dialect) -> Iterator[ReadingError]:
    references = references_of(ability, dialect.kinds)
    block: n.Block = getattr(ability, "block", ())
    doubts = [*_when(ability, block), *_where(block), *_which(ability, references)]
    doubts += [*_whose(ability, block, references), *_who(ability)]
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
    if not (isinstance(ability, n.Activated) and ability.note == Note.UNLABELLED):
        return
    used = "this happens only when its player chooses to use it"
    label = f'if that is meant, open with "{ability.label}:"; otherwise'
    match block:
        case (n.Draw() as draw,) if draw.note == Note.MORE:
            yield ability, used, f'{label} add "each turn"'
        case (n.If(_, (n.Fate(verb="win" | "lose") | n.Act(cards=n.This()) as end,), ()),) if (
            end.verb in ("win", "lose", "destroy", "sacrifice", "discard")
        ):
            yield ability, used, f'{label} open with "at the end of each turn,"'
        case _ if all(each.note == Note.PASSIVE and _is_about_all(each) for each in effects):
            yield ability, used, f'{label} say what they "have", or open with "whenever …,"'
        case _ if all(map(_could_always_hold, effects)):
            yield ability, used, f'{label} say what they "have" or "cannot" do, with no duration'
        case _ if all(
            each.note in (Note.STATE, Note.GET) and not getattr(each, "duration", None)
            for each in effects
        ) and any(getattr(node, "how", "") in ("highest", "lowest") for node in walk(*block)):
            yield ability, used, f'{label} say "all … with the highest …", which needs no choice'


def _is_about_all(effect: n.Effect) -> bool:
    how = getattr(getattr(effect, "cards", None), "how", "")
    return how == "all" and not getattr(effect, "duration", None)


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


def _where(block: n.Block) -> Iterator[Doubt]:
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
