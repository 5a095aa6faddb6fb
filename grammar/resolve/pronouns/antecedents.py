"""Which of the things named so far a pronoun means."""

from typing import Any

from cardc.grammar.errors import MisreadingError, ReadingError
from cardc.grammar.resolve.pronouns.scope import EventPart, Named, Scope
from cardc.grammar.tree import NOWHERE, Node
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import THEY, YOU, amount_of, is_cards, is_mixed, is_single

_LEAVING = ("bury", "destroy", "discard", "leave", "sacrifice")
_TWO_CARDS = "the trigger names two cards"


def nothing(node: Node, word: str, hint: str) -> ReadingError:
    return ReadingError("nothing-to-refer-to", f'"{word}" has nothing to refer to', node.span, hint)


class Mention:
    """Where a pronoun stands. Each look-up gives what it means, and its canonical form."""

    def __init__(self, kinds: Any) -> None:
        self.scope, self.kinds = Scope(), kinds
        #: The present instruction's verb, and how many cards had been named when it began.
        self.verb, self.mark = "", 0
        self.in_amount = False
        #: Whether a condition or an amount has been about this card, which "it" can then mean.
        self.spoke_of_this = False

    @property
    def _is_not_its_own(self) -> bool:
        """In "this gains levels equal to its level", "its" is the card named before."""
        history = self.scope.cards
        is_just_named = len(history) > self.mark > 0 and history[-1].is_this
        return is_just_named and self.in_amount and not history[self.mark - 1].is_this

    def card(self, node: n.It | n.That) -> tuple[Named, Node]:
        plain, others = self._last_named(node), self.scope.others
        found = self._that(node) if isinstance(node, n.That) else self._it(node, plain)
        if isinstance(node, n.It) and self._is_this_by_rule(node, found):
            has_rival = any(isinstance(each.first, EventPart) for each in others)
            note = Note.RIVALLED if has_rival else Note.NONE
            return found or Named((n.This(),)), n.This().but(span=node.span, note=note)
        if found is None and isinstance(node, n.That) and node.plural:
            raise MisreadingError('"them" has nothing to refer to', node.span, "name the cards")
        if found is None:
            raise nothing(
                node,
                "it" if isinstance(node, n.It) else "that card",
                'name the card: "this", or "target …"\n'
                "each line is an ability of its own; to go on from the line above, join the two",
            )
        better: Node = n.That() if others and found.is_same(others[-1]) else node.but(plural=False)
        better = n.It() if found.is_same(plain) and not self._is_not_its_own else better
        return found, better.but(span=node.span, note=node.note)

    def _last_named(self, node: n.It | n.That) -> Named | None:
        """Cards that are drawn count only where nothing else is meant."""
        history = self.scope.cards
        named = [each for each in history if not isinstance(each.first, n.Draw)]
        if not named or named[-1] is history[-1]:
            return history[-1] if history else None
        about_hand = self.verb in ("", "reveal", "discard", "summon", "look")
        if named[-1].is_this:
            return history[-1] if about_hand or self.in_amount else named[-1]
        if about_hand and isinstance(node, n.It):
            message = '"it" could be the card that was drawn, or the one named before'
            raise ReadingError(
                "ambiguous", message, node.span, 'say "the drawn card", or draw last'
            )
        return None if about_hand else named[-1]

    def _it(self, node: n.It, found: Named | None) -> Named | None:
        history, others = self.scope.cards, self.scope.others
        if others and history[-1].is_this and (self._is_not_its_own or node.note == Note.EARLIER):
            found = others[-1]
        is_new = node.span != NOWHERE and len(history) <= self.mark
        if found and found.first.note == Note.UNSAID and is_new:
            # In "gain its attack and destroy it", no word has named this card.
            said = [each for each in history if each.first.note != Note.UNSAID]
            if said and said[-1].is_single and isinstance(said[-1].described, n.Pick | n.Create):
                found = said[-1]
        is_paid = (
            history and history[-1].verb in ("discard", "sacrifice") and not history[-1].is_this
        )
        if node.note == Note.BEFORE_PAYMENT and is_paid:
            found = history[-2] if history[1:] else None
            if found and not found.is_this:
                hint = 'put the payment first: "you may …. If you do not, …"'
                raise ReadingError("ambiguous", 'I can\'t tell which card "it" is', node.span, hint)
        if found and node.note == Note.SINGULAR and is_mixed(found.first):
            cards = [each for each in found.first.children() if is_cards(each)]
            if len(cards) == 1 and history[1:] and history[-2].is_single:
                return history[-2]
        opens = len(history) <= self.mark and node.note == Note.SINGULAR
        if found and opens and not found.is_single and len(others) < len(history):
            message = '"it" could be this card, or the several that were named last'
            raise ReadingError("ambiguous", message, node.span, 'say "this", or "they" or "them"')
        return found

    def _is_this_by_rule(self, node: n.It, found: Named | None) -> bool:
        """Where "it" is this card, but could be taken for another, it is spelled out."""
        if found is None or not found.is_this:
            return found is None and self.spoke_of_this
        if not any(isinstance(each.first, EventPart) for each in self.scope.others):
            return node.note == Note.BEFORE_PAYMENT
        takes_it = self.verb in ("destroy", "move", "takecontrol") and not self.in_amount
        if takes_it and len(self.scope.cards) == len(self.scope.others) + 1:
            raise ReadingError("ambiguous", _TWO_CARDS, node.span, fixes=["this", "that card"])
        return True

    def _that(self, node: n.That) -> Named | None:
        fitting = [each for each in self.scope.others if self._fits(node, each)]
        parts = {
            r.part for each in fitting[-2:] for r in each.referents if isinstance(r, EventPart)
        }
        if len(parts) == 2 and not node.verb:
            hint = 'say "it" for the first, or "the attacker" or "the defender"'
            raise ReadingError("ambiguous", _TWO_CARDS, node.span, hint)
        if fitting and node.plural and fitting[-1].is_single:
            message = '"they" and "them" mean several cards, and only one was named'
            raise MisreadingError(message, node.span)
        return fitting[-1] if fitting else None

    def _fits(self, node: n.That, named: Named) -> bool:
        first = named.first
        is_chosen = node.verb == "choose" and isinstance(first, n.Pick)
        if node.verb not in (None, named.verb) and not is_chosen:
            return False
        if node.plural and isinstance(first, n.Draw) and is_single(first):
            return False
        types = named.described.filter.types if isinstance(named.described, n.Pick) else ()
        return not (node.noun and types) or any(
            node.noun in self.kinds[kind] or kind in self.kinds[node.noun] for kind in types
        )

    def other(self, wanted: n.Filter) -> Node | None:
        """In "each wolf gains 1 for each other wolf", those that "other" sets them apart from."""
        if not self.scope.cards or self.scope.cards[-1].verb in _LEAVING:
            return None
        named = self.scope.cards[-1].first
        is_subject = len(self.scope.cards) > self.mark and isinstance(named, n.Pick)
        pick = named.about if isinstance(named, EventPart) else named if is_subject else None
        if not isinstance(pick, n.Pick) or not (
            self.in_amount or pick.how == "all" or not is_subject
        ):
            return None
        own = pick.filter
        is_apart = own.whose and wanted.whose and own.whose != wanted.whose
        is_alike = own.but(whose=wanted.whose, other=True) == wanted
        return named if is_alike and not is_apart and (self.in_amount or not own.other) else None

    def number(self, node: n.ThatMuch) -> tuple[Named, Node]:
        history, shown = self.scope.numbers, self.scope.shown
        strong = [each for each in history if not each.is_weak] or history
        verbs = (node.verb, "sacrifice") if node.verb == "destroy" else (node.verb,)
        fitting = [e for e in history if e.verb in verbs] if node.verb else strong
        hit = getattr(history[-1].first, "to", None) if history else None
        if not fitting and node.verb == "destroy" and shown and shown.first is hit:
            fallen = n.Filter(
                (node.noun,) if node.noun else (), qualities=(n.Quality("gone"),), among=True
            )
            return history[-1], n.Count(fallen).but(span=node.span)
        if not fitting:
            word = {"roll": "the result", None: "that much"}.get(node.verb, "this way")
            hint = "it must follow something that gives a number, such as a roll of a die"
            raise nothing(node, word, hint)
        found, source = fitting[-1], fitting[-1].first
        if isinstance(source, n.Toss) and not node.verb:
            message = "this could be the number of coins, or of heads"
            raise ReadingError("ambiguous", message, node.span, 'say "for each heads"')
        if isinstance(source, n.Perform) and amount_of(source) and not node.verb:
            message = "this could be the number that was given, or what came of it"
            raise ReadingError("ambiguous", message, node.span, "say the number again")
        cards = next((each for each in source.children() if isinstance(each, n.Cards)), None)
        cards = cards if isinstance(source, n.Perform) else getattr(source, "cards", None)
        types = cards.filter.types if isinstance(cards, n.Pick) else ()
        if isinstance(source, n.ChangeCounters):
            is_all = node.noun == source.counter
        else:
            is_all = bool(types) and all(node.noun in self.kinds[kind] for kind in types)
        if node.noun is None or is_all:
            is_usual = found is strong[-1] and not isinstance(source, n.Toss)
            return found, n.ThatMuch(None if is_usual else node.verb).but(span=node.span)
        if isinstance(source, n.Move) and shown and shown.first is cards:
            # They are where they were put, and so can still be counted.
            return found, n.Count(n.Filter((node.noun,), among=True)).but(span=node.span)
        message = "I can count only all that the last instruction did"
        raise ReadingError("unclear", message, node.span, 'say "for each card …"')

    def check_beside(self, beside: Node) -> None:
        others = self.scope.others
        if beside.note == Note.BESIDE and others and others[-1].is_single:
            message = "these could be next to this card, or to the one named before"
            hint = 'say "next to this card" or "next to that card"'
            raise ReadingError("ambiguous", message, beside.span, hint)

    def check_personal(self, node: Node) -> None:
        """A card calls itself "she", unless another on the field is the only one named yet."""
        named = (each.described for each in self.scope.cards)
        has_rival = any(isinstance(each, n.Pick) and not each.filter.zones for each in named)
        if has_rival and not self.spoke_of_this:
            message = "this could be this card, or the one named before"
            raise ReadingError("ambiguous", message, node.span, 'say "this card" or "that card"')

    def is_you(self, holder: n.Holder) -> bool:
        """Where no other card has been named, "the controller" is this card's."""
        scope, named = self.scope, (each.first for each in self.scope.others)
        if holder.note != Note.UNNAMED:
            is_alone = not (scope.cards or scope.event or scope.done or self.spoke_of_this)
            return holder.cards == n.It() and is_alone
        if not all(isinstance(each, n.Pick) and each.filter.zones for each in named):
            message = "this could be you, or whoever controls the card named before"
            raise ReadingError("ambiguous", message, holder.span, fixes=["you", "its controller"])
        return True

    def holder(self, holder: n.Holder, meant: Node) -> Node | None:
        """Nobody calls themselves "its owner", so people take this for the other card's."""
        about = meant.about if isinstance(meant, EventPart) else None
        if meant == n.This() or (isinstance(about, n.Pick) and about.filter.whose == YOU):
            named = [each.first for each in self.scope.cards if each.first not in (meant, n.This())]
            if named and isinstance(named[-1], EventPart):
                hint = f'say "you", or "that card\'s {holder.role}"'
                raise ReadingError("ambiguous", _TWO_CARDS, holder.span, hint)
        # A shield was named last, and the event knows it only by its player.
        is_shield = getattr(self.scope.event, "verb", "") == "lose shield" and self.scope.player
        return THEY.but(span=holder.span) if is_shield and meant == n.This() else None
