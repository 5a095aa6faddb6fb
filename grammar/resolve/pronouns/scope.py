"""What the words so far have named, for a pronoun to mean."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from cardc.grammar.tree import Node
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import ENEMY, YOU, is_player, is_single


class EventPart(Node):
    """One of the things that a trigger's event is about."""

    part: Literal["card", "target", "seat", "victim", "amount"]
    #: The words that described it.
    about: Node | None = None
    #: The trigger or delayed effect whose event it is.
    owner: int = 0


#: Several, where it depends on which branch ran: the first that has anything.
Referents = tuple[Node, ...]


class Named(NamedTuple):
    referents: Referents
    verb: str = ""
    #: Of a number: it is what "that much" means only if nothing else could be.
    is_weak: bool = False

    @property
    def first(self) -> Node:
        return self.referents[0]

    @property
    def described(self) -> Node | None:
        return self.first.about if isinstance(self.first, EventPart) else self.first

    @property
    def is_this(self) -> bool:
        return len(self.referents) == 1 and isinstance(self.first, n.This)

    @property
    def is_single(self) -> bool:
        return all(map(is_single, self.referents))

    def is_same(self, other: "Named | None") -> bool:
        return other is not None and [*map(id, self.referents)] == [*map(id, other.referents)]


class Scope(NamedTuple):
    """In each list, the latest is last."""

    cards: tuple[Named, ...] = ()
    numbers: tuple[Named, ...] = ()
    player: Referents = ()
    done: Referents = ()
    coin: Referents = ()
    #: The cards that "of them" picks from, and those picked from them so far.
    shown: Named | None = None
    taken: Referents = ()
    event: n.Event | n.Moment | None = None

    @property
    def others(self) -> list[Named]:
        return [each for each in self.cards if not each.is_this]

    def under(self, event: n.Event | n.Moment, owner: Node) -> "Scope":
        """With all that a trigger is about."""

        def part(role: Any, about: Node | None = None) -> Referents:
            return (EventPart(role, about, id(owner)),)

        if isinstance(event, n.Moment):
            is_yours = event.turn in ("your", "your next", "this")
            return self._replace(event=event, player=self.player if is_yours else part("seat"))
        cards, numbers, player = self.cards, self.numbers, self.player
        for party, suffers in ((event.object, not event.passive), (event.subject, event.passive)):
            if is_player(party) and party != YOU:
                player = part("victim" if suffers else "seat", party)
            elif isinstance(party, n.This):
                cards += (Named((party,), event.verb),)
            # One that goes off for the first of several lets nothing single that out.
            elif party and party != YOU and not event.together:
                cards += (Named(part("target" if suffers else "card", party), event.verb),)
                if isinstance(party, n.Pick) and party.filter.whose == ENEMY:
                    player = cards[-1].referents
        if event.verb in ("damage", "gain points", "lose points", "heal") and not event.together:
            numbers += (Named(part("amount"), event.verb),)
        player = player or _implied_by(event)
        return self._replace(cards=cards, numbers=numbers, player=player, event=event)

    def after(self, ends: Sequence["Scope"]) -> "Scope":
        """Once branches from here have met. What each named last stands for the same in any."""
        latest = ends[::-1]
        done = tuple(each for end in latest if end.done is not self.done for each in end.done)
        return self._replace(
            cards=_met(self.cards, [end.cards for end in latest]),
            numbers=_met(self.numbers, [end.numbers for end in latest]),
            player=next((e.player for e in latest if e.player is not self.player), self.player),
            done=done or self.done,
            shown=ends[0].shown if len(ends) == 1 else self.shown,
            taken=_distinct([end.taken for end in ends]),
        )


def _implied_by(event: n.Event) -> Referents:
    is_against_you = (event.subject if event.passive else event.object) == YOU
    if is_against_you and event.verb in ("attack", "destroy player"):
        return (
            n.Who("attacking" if event.verb == "attack" else "destroyer").but(note=Note.IMPLIED),
        )
    if event.verb == "attack" and not (event.passive or event.object):
        return (n.Who("defending").but(note=Note.IMPLIED),)
    return ()


def _met(start: tuple[Named, ...], ends: list[tuple[Named, ...]]) -> tuple[Named, ...]:
    if not (longer := [end for end in ends if len(end) > len(start)]):
        return start
    *before, last = longer[0]
    return *before, last._replace(referents=_distinct([end[-1].referents for end in longer]))


def _distinct(groups: list[Referents]) -> Referents:
    return tuple({id(each): each for group in groups for each in group}.values())
