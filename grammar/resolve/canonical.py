"""Settles what depends on where a phrase stands, so that equal meanings are equal trees."""

from typing import Any, get_args

from cardc.grammar import nodes as n
from cardc.grammar.build_nouns import ENEMY, ONE, OPPONENT, THEY, UNSAID, YOU
from cardc.grammar.dialect import Dialect, Speaker
from cardc.grammar.errors import MisreadingError, ReadingError
from cardc.grammar.resolve.references import references_of
from cardc.grammar.tree import Node, rewrite_within
from cardc.grammar.tree.shapes import actor_of

_EFFECTS = frozenset(get_args(n.Effect))
_AN_OPPONENT, _EACH_OPPONENT = n.Who("an opponent"), n.Who("each opponent")


def canonical(ability: n.Ability, line: str, dialect: Dialect, speaker: Speaker) -> n.Ability:
    settled: n.Ability = _Settler(line, dialect, speaker, isinstance(ability, n.Standing)).settle(
        ability
    )
    # One change can bring another about: "of them" alters what a later "the rest" is.
    while better := references_of(settled, dialect.kinds).better:
        settled = _improved(settled, better)
    return settled


def _improved(node: Any, better: dict[int, Node]) -> Any:
    return rewrite_within(better.get(id(node), node), lambda child: _improved(child, better))


class _Settler:
    def __init__(self, line: str, dialect: Dialect, speaker: Speaker, standing: bool) -> None:
        self._line = line
        self._dialect = dialect
        self._own_name = n.Filter(name=speaker.name)
        self._parameter = speaker.parameter
        self._standing = standing
        self._watching = False
        #: Whether the present instruction is another player's to carry out.
        self._is_theirs = False

    def settle(self, node: Any) -> Any:
        """A fresh copy, so that no node stands in two places and each can be told by identity."""
        outer = self._watching, self._is_theirs
        self._watching |= isinstance(node, n.Event)
        if type(node) in _EFFECTS:
            self._is_theirs = actor_of(node) not in (None, YOU) and not getattr(
                node, "given", False
            )
        new = self._settled(rewrite_within(self._prepared(node), self.settle))
        self._watching, self._is_theirs = outer
        return new.but(span=node.span) if new is node or new.span != node.span else new

    def _prepared(self, node: Any) -> Any:
        match node:
            case n.Who("you") if self._is_theirs and node.typed_as == UNSAID:
                return THEY
            case n.Count(n.Filter(whose=n.Who() as whose)) if (
                self._is_theirs and whose.typed_as == UNSAID
            ):
                hint = 'put "your" or "their" before the pile'
                raise ReadingError("ambiguous", "this does not say whose pile", whose.span, hint)
            case n.Adjust(n.Pick("bare") as cards, "price" | "play toll") if (
                cards.filter != self._own_name
            ):
                return node.but(subject=cards.but(how="all"))
            case n.Holding(player) if self._standing and player == OPPONENT:
                return node.but(player=_AN_OPPONENT)
        return node

    def _settled(self, node: Any) -> Any:
        two = self._dialect.two_players
        match node:
            case n.Pick("bare", _, described):
                return self._bare(node, described)
            case n.Pick("bounded"):
                raise MisreadingError(
                    "this does not say how many",
                    node.span,
                    'give a number, or say "up to" or "any number of"',
                )
            case n.Pick("top" | "bottom", _, described) if described != n.Filter(
                whose=described.whose, zones=described.zones
            ):
                raise ReadingError(
                    "unclear",
                    "the cards at one end of a pile cannot be narrowed down",
                    node.span,
                    'say "the top 3 cards of …"',
                )
            case n.Pick("top" | "bottom", _, described) if len(described.zones) != 1:
                raise ReadingError(
                    "unclear", "this does not say of which pile", node.span, 'add "of your deck"'
                )
            case n.Pick(count=count, filter=described) if (
                count == ONE and described.whose == OPPONENT and not described.zones
            ):
                return node.but(filter=described.but(whose=ENEMY.but()))
            case n.Filter(whose=whose, zones=()) if (two or self._standing) and whose in (
                OPPONENT,
                _EACH_OPPONENT,
            ):
                return node.but(whose=ENEMY.but())
            case n.Who("an opponent" | "each opponent" | "a random opponent", None) if two:
                return OPPONENT
            case n.Who("opponent") if self._standing and not two:
                return _EACH_OPPONENT
            case n.Damage(to=n.Both(())):
                raise MisreadingError("this does not say what is damaged", node.span, 'add "to …"')
            case n.Parameter() if self._parameter is None:
                hint = 'end the effect with ", where X is …"'
                raise MisreadingError("this does not say what X is", node.span, hint)
            case n.Both() if node.typed_as == "or" and not self._watching:
                raise MisreadingError(
                    '"or" cannot join these',
                    node.span,
                    'say "target A or B", or "choose one: …; or …"',
                )
            case n.Act(verb="summon", cards=n.Within(place=place)) if not place.zones:
                hint = 'summon it, then say "give control of it to your opponent"'
                raise MisreadingError("a card is summoned to its summoner's side", node.span, hint)
            case n.Adjust(number="damage"):
                raise MisreadingError("I can't tell which damage this is", node.span)
            case n.Draw() if node.typed_as == "less":
                raise MisreadingError(
                    "this does not say when fewer cards are drawn", node.span, 'add "each turn"'
                )
            case n.Act(verb="summon", cards=n.Pick(filter=described)) if not (
                described.zones or described.among
            ):
                typed = self._line[node.cards.span[0] : node.cards.span[1]]
                raise ReadingError(
                    "ambiguous",
                    "this does not say where the card comes from",
                    node.cards.span,
                    fixes=[f"{typed} from your hand", f"{typed} from your deck"],
                )
        return node

    def _bare(self, pick: n.Pick, described: n.Filter) -> n.Cards:
        if described == self._own_name:
            return n.This()
        if described.name and not self._standing:
            return self._settled(pick.but(how="chosen", count=ONE))  # type: ignore[no-any-return]
        if self._standing:
            return pick.but(how="all")
        typed = self._line[pick.span[0] : pick.span[1]]
        raise ReadingError(
            "ambiguous",
            "this could mean one card, or all of them",
            pick.span,
            fixes=[f"target {typed}", f"each {typed}"],
        )
