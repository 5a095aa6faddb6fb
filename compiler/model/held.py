"""Which changes are meant for cards in a hand or a deck."""

from cardc.grammar import nodes as n
from cardc.grammar.resolve.pronouns.references import References
from cardc.grammar.resolve.pronouns.scope import EventPart
from cardc.grammar.tree import Node, walk
from cardc.grammar.tree.shapes import HELD, members_of, pile_of_this, trigger_verb


def can_be_carried(effect: Node) -> bool:
    """Whether a card can be given this before it is played, and bring it into play."""
    is_change = isinstance(effect, n.ChangeStat | n.ScaleStat | n.Grant | n.Transform)
    return is_change and getattr(effect, "change", "") != "swap" and not getattr(effect, "loses", 0)


def means_held(ability: n.Ability, cards: n.Cards, references: References) -> bool:
    """By its words, and not because something else has put the cards there meanwhile."""

    def meant(cards: Node) -> list[Node]:
        members = members_of(cards)
        return [
            each
            for member in members
            for each in (references.to(member) if isinstance(member, n.It | n.That) else (member,))
        ]

    moved: list[Node] = []
    spent: list[Node] = []
    for each in walk(ability):
        if isinstance(each, n.Move | n.Act) and getattr(each, "verb", "discard") == "discard":
            (moved if getattr(each, "zone", "") in HELD else spent).extend(meant(each.cards))
    is_drawn = trigger_verb(ability) == "draw"

    def is_held(named: Node) -> bool:
        match named:
            case n.This():
                is_itself = is_drawn and named in walk(ability.event)  # type: ignore[union-attr]
                return is_itself or named in moved or pile_of_this(ability) in HELD
            case _ if any(named is each for each in moved):
                return True
            case _ if any(named is each for each in spent):
                return False
            case n.Pick(filter=wanted) if wanted.among:
                return any(map(is_held, references.to(wanted)))
            case n.Pick(filter=place) | n.Within(place=place) | (n.Filter() as place):
                return not HELD.isdisjoint(place.zones)
            case n.Create(zone=zone):
                return zone in HELD
        return isinstance(named, n.Draw | n.Rest) or (isinstance(named, EventPart) and is_drawn)

    return not isinstance(ability, n.Standing) and any(map(is_held, meant(cards)))
