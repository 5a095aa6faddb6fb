"""Settles what depends on where a phrase stands, so that equal meanings are equal trees."""

from typing import Any, get_args

from cardc.grammar.dialect import Dialect, Speaker
from cardc.grammar.errors import MisreadingError, ReadingError, typed
from cardc.grammar.lexicon.words import is_mass_noun
from cardc.grammar.lower.cards import is_unique
from cardc.grammar.resolve.settling.readings import Spelling
from cardc.grammar.resolve.settling.scales import with_scales
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree import rewrite_within, walk
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import (
    ENEMY,
    ONE,
    OPPONENT,
    THEY,
    YOU,
    actor_of,
    members_of,
)

_EFFECTS = frozenset(get_args(n.Effect))
_AN_OPPONENT, _EACH_OPPONENT = n.Who("an opponent"), n.Who("each opponent")
_EACH_PLAYER = n.Who("each player")
_ARRIVING = (Note.PLAYED, Note.SUMMONED)


def settled(ability: n.Ability, dialect: Dialect, speaker: Speaker) -> n.Ability:
    ability = Spelling(ability, dialect, speaker).out(ability)
    ability = _Settler(ability, dialect, speaker).settle(ability)
    has_age = any(getattr(node, "kind", "") in ("oldest", "newest") for node in walk(ability))
    if dialect.tracks or dialect.scales or dialect.phases or speaker.part or has_age:
        return with_scales(ability, dialect, speaker)
    return ability


class _Settler:
    def __init__(self, ability: n.Ability, dialect: Dialect, speaker: Speaker) -> None:
        self._ability = ability
        self._dialect = dialect
        self._own_name = n.Filter(name=speaker.name)
        self._parameter = speaker.parameter
        self._standing = isinstance(ability, n.Standing)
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
            case n.Who("you") if self._is_theirs and node.note == Note.UNSAID:
                return THEY
            case n.Count(n.Filter(whose=n.Who() as whose)) if (
                self._is_theirs and whose.note == Note.UNSAID
            ):
                hint = 'put "your" or "their" before the pile'
                raise ReadingError("ambiguous", "this does not say whose pile", whose.span, hint)
            case n.Adjust(n.Pick("bare") as cards, "price" | "play toll") if (
                cards.filter != self._own_name
            ):
                return node.but(subject=cards.but(how="all"))
            case n.Holding(player) if self._standing and player == OPPONENT:
                return node.but(player=_AN_OPPONENT)
            case n.Filter() if node.note == Note.ELIDED:
                return self._of_last_kind(node)
            case n.Trait(n.Pick() as cards) | n.Adjust(n.Pick() as cards) if (
                cards.filter.note in _ARRIVING
            ):
                plain = cards.but(filter=cards.filter.but(note=Note.NONE))
                return self._prepared(node.but(subject=plain))
            case n.Count(described) | n.Pick(filter=described) if described.note in _ARRIVING and (
                isinstance(node, n.Count) or not self._standing
            ):
                message = "this could be the cards that are there now, or each one as it arrives"
                hint = 'say "… you control", or open with "whenever you play a …,"'
                raise ReadingError("ambiguous", message, described.span, hint)
            case n.Act(who, _, n.Pick() as cards) | n.Move(who, n.Pick() as cards) if (
                who == YOU and self._is_one_each(cards)
            ):
                if cards.how in ("random", "highest", "lowest") and not self._dialect.two_players:
                    theirs = cards.but(filter=cards.filter.but(whose=THEY))
                    self._is_theirs = True
                    return node.but(who=cards.filter.whose, cards=theirs)
                if isinstance(node, n.Move) and node.whose == THEY:
                    return node.but(whose=None).but(cards=self._one_each(cards))
            case n.Pick() if self._is_one_each(node):
                return self._one_each(node)
        return node

    def _is_one_each(self, pick: n.Pick) -> bool:
        """Whether it is "a card from each player's hand", which is one from every hand."""
        whose = pick.filter.whose
        is_several = whose == _EACH_PLAYER or not self._dialect.two_players
        return whose is not None and whose.note == Note.EACH and is_several

    def _one_each(self, pick: n.Pick) -> n.Cards:
        if not self._dialect.two_players:
            message = "you cannot be asked to choose once for each player"
            raise ReadingError("unclear", message, pick.span, 'let them choose: "each player …"')
        both = (pick.but(filter=pick.filter.but(whose=whose)) for whose in (YOU, OPPONENT))
        return n.Both(tuple(both)).but(span=pick.span)

    def _of_last_kind(self, elided: n.Filter) -> n.Filter:
        named = [
            node
            for node in walk(self._ability)
            if isinstance(node, n.Filter) and node.types and 0 < node.span[1] <= elided.span[0]
        ]
        if not named:
            raise MisreadingError("this does not say which kind of card", elided.span)
        return elided.but(types=max(named, key=lambda node: node.span[1]).types, note=Note.NONE)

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
            case n.Parameter("") if self._parameter is None:
                hint = 'end the effect with ", where X is …"'
                raise MisreadingError("this does not say what X is", node.span, hint)
            case n.Both() if node.note == Note.OR and not self._watching:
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
            case n.ChangeBalance() | n.ChangeStat() if node.note == (
                Note.MORE if isinstance(self._ability, n.Replacement) else Note.CHANGED
            ):
                message = "I can't tell what this is in place of"
                raise MisreadingError(message, node.span, 'open with "if … would …,"')
            case n.Draw() if node.note == Note.LESS:
                raise MisreadingError(
                    "this does not say when fewer cards are drawn", node.span, 'add "each turn"'
                )
            case n.Act(verb="summon", cards=cards) if loose := [
                each
                for each in members_of(cards)
                if isinstance(each, n.Pick) and not (each.filter.zones or each.filter.among)
            ]:
                said = typed(loose[0].span)
                raise ReadingError(
                    "ambiguous",
                    "this does not say where the card comes from",
                    loose[0].span,
                    fixes=[f"{said} from your hand", f"{said} from your deck"],
                )
        return node

    def _bare(self, pick: n.Pick, described: n.Filter) -> n.Cards:
        if described == self._own_name:
            return n.This()
        if is_unique(self._dialect, described):
            return pick
        if described.name and not self._standing:
            return self._settled(pick.but(how="chosen", count=ONE))  # type: ignore[no-any-return]
        if self._standing:
            return pick.but(how="all")
        words = [self._dialect.types[name].singular for name in described.types]
        is_sided = described.whose in (ENEMY, YOU) and pick.note != Note.LISTED
        if is_sided and words and not any(map(is_mass_noun, words)):
            # "Destroy enemy thing" has only lost its article.
            return pick.but(how="chosen", count=ONE)
        said = typed(pick.span)
        raise ReadingError(
            "ambiguous",
            "this could mean one card, or all of them",
            pick.span,
            fixes=[f"target {said}", f"each {said}"],
        )
