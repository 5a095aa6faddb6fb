"""Which cards are meant, and where they are."""

from collections.abc import Iterator

from cardc.compiler.check.second_readings.doubt import Doubt
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Dialect
from cardc.grammar.resolve.pronouns import References
from cardc.grammar.resolve.pronouns.scope import EventPart
from cardc.grammar.tree import NOWHERE, walk
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import (
    ENEMY,
    THEY,
    YOU,
    chosen_in,
    is_single,
    subject_of,
    trigger_verb,
)

_SINGLED_OUT = ("choose", "discard", "reveal", "sacrifice")


def where(block: n.Block, dialect: Dialect) -> Iterator[Doubt]:
    """With no place named, cards are on the field, whoever's they are."""
    handled_by, is_milled = 0, False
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
            case n.ForEach(effect, n.Tally("players", who)) if any(
                _is_anyones(each) or (isinstance(each, n.Create) and not who)
                for each in (effect, *chosen_in(effect))
            ):
                hint = 'let them act: "each player destroys a … they control", "each player …s"'
                yield node, "this only counts the players, and is not one on each side", hint
            case n.Move(_, n.Pick("top", _, n.Filter(zones=("deck",))), "discard"):
                is_milled = True
            case n.Move(_, n.Pick(filter=n.Filter(zones=()) as wanted) as pick) if (
                is_milled and wanted.note == Note.UNPLACED and not _names_an_owner(pick)
            ):
                hint = 'add "you control", "from among them" or "from your discard pile"'
                yield pick, "this is a card on the field, and not one of those just named", hint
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


def _is_anyones(cards: object) -> bool:
    return isinstance(cards, n.Pick) and not (cards.filter.whose or cards.filter.zones)


def _names_an_owner(pick: n.Pick) -> bool:
    """In its own words, and not by its verb's default."""
    whose = pick.filter.whose
    return whose is not None and (whose != YOU or pick.span[0] <= whose.span[0] < pick.span[1])


def _is_loose(cards: n.Filter) -> bool:
    return cards.note == Note.UNPLACED and not (cards.whose or cards.zones or cards.among)


def which(ability: n.Ability, references: References, dialect: Dialect) -> Iterator[Doubt]:
    """Where "it", or a stat in brackets, could be about either of two cards."""
    event = getattr(ability, "event", None)
    subject = getattr(event, "subject", None)
    has_rival = subject == n.This()
    is_yours = isinstance(subject, n.Pick) and subject.filter.whose == YOU
    meets_another = is_yours and isinstance(getattr(event, "object", None), n.Pick)
    meets_another &= not _is_hero(subject, dialect)
    for effect in walk(*getattr(ability, "block", ())):
        if not isinstance(effect, n.Instruction):
            continue
        if isinstance(effect, n.Create | n.Transform) or getattr(effect, "verb", "") == "summon":
            for test in (each for each in walk(effect) if each.note == Note.BRACKETED):
                hint = 'say "with …" for that, or add "set its … to …"'
                yield test, "this says which card is meant, and does not change it", hint
        moved = effect.cards if isinstance(effect, n.Move) else None
        is_of_shield = getattr(event, "verb", "") == "lose shield" and moved == n.It()
        if moved and is_of_shield and references.to(moved) == (n.This(),):
            yield moved, '"it" is read as this card, and not the shield', 'say "this"'
        is_reward = isinstance(effect, n.Heal | n.Adjust) or (
            getattr(effect, "change", "") in ("gain", "double")
            or isinstance(getattr(effect, "keyword", None), n.KeywordUse)
        )
        is_reward &= "taken" not in getattr(effect, "number", "")
        receiver = getattr(effect, "to", None) or getattr(effect, "cards", subject_of(effect))
        for node in walk(effect):
            is_doer = node is getattr(effect, "source", None)
            is_plain = is_doer or (is_reward and node is receiver)
            if node.note == Note.RIVALLED and not is_plain:
                yield node, '"it" is read as this card', 'say "this", or "that card" for the other'
            is_it = meets_another and node is receiver and node == n.It() and not is_plain
            if is_it and getattr(references.to(node)[0], "about", None) is subject:
                hint = 'name the one you mean: "the attacker", "the defender" or "that …"'
                yield node, '"it" is read as your own card, the first in the trigger', hint
            if not (has_rival and isinstance(node, n.StatOf) and node.cards == n.It()):
                continue
            if node.cards.note != Note.OWN and references.to(node.cards)[0] is receiver:
                hint = 'say "its own", or name the other: "this card\'s", "the sacrificed card\'s"'
                yield node, '"its" is read as the card named last, in this same sentence', hint
        verb = "choose" if isinstance(effect, n.Choose) else getattr(effect, "verb", "")
        picked = getattr(effect, "chosen", receiver)
        has_rival |= verb in _SINGLED_OUT and isinstance(picked, n.Pick | n.This)


def _is_hero(cards: object, dialect: Dialect) -> bool:
    """Whether it stands for a player in battle."""
    heroes = dialect.readings.unique & dialect.fighting_types
    return isinstance(cards, n.Pick) and not heroes.isdisjoint(cards.filter.types)


def heroes(ability: n.Ability, references: References, dialect: Dialect) -> Iterator[Doubt]:
    """Few would call a hero "it" once another card has been named."""
    nodes = walk(ability)
    named = [each for each in nodes if isinstance(each, n.Pick | n.Draw | n.Create)]
    rivals = [each for each in named if not _is_hero(each, dialect)]
    for it in nodes:
        if not isinstance(it, n.It) or it.span == NOWHERE or it.note == Note.OWN:
            continue
        meant = references.to(it)[0]
        is_hero = _is_hero(meant.about if isinstance(meant, EventPart) else meant, dialect)
        if is_hero and any(each.span[0] < it.span[0] for each in rivals):
            hint = 'name the one you mean, such as "the defender" or "the drawn card"'
            yield it, "this is read as the hero, and not the card named before", hint


def others(ability: n.Ability, block: n.Block, references: References) -> Iterator[Doubt]:
    is_battle = trigger_verb(ability) in ("attack", "defend")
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


def after_a_condition(block: n.Block, references: References) -> Iterator[Doubt]:
    """A condition singles no card out: "if you control a wolf, give it +1"."""
    for node in walk(*block):
        match node:
            case n.Is(cards, wanted) if not (wanted.zones or references.is_single(cards)) and (
                node.note != Note.FATE and isinstance(cards, n.Pick | n.It | n.That)
            ):
                hint = 'count them, "if there are 2 or more … among them", or narrow them: "all …"'
                yield node, "this is asked once, and holds if any one of the cards fits", hint
            case n.Holding(_, ">=", than, n.Filter(qualities=())) if node.note == Note.PLAIN:
                hint = 'say "exactly", "or fewer" or "or more"'
                yield than, "this is read as that many or more", hint
            case n.If(n.Holding(_, ">=", n.Number(1), n.Filter()), (first, *_)):
                it = getattr(first, "to", None) or getattr(first, "cards", None)
                is_object = isinstance(it, n.It) and it.span[0] > first.span[0] > node.span[0]
                if it and is_object and references.to(it) == (n.This(),):
                    hint = 'say "this", or choose the other: "give a … you control …"'
                    yield it, '"it" is read as this card, and not as the one asked about', hint
