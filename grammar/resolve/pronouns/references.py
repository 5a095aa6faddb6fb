"""What has been found out about an ability's pronouns. Nodes are known by their ids."""

from cardc.grammar.resolve.pronouns.scope import Referents
from cardc.grammar.tree import Node
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.shapes import THEY, is_single


class References:
    def __init__(self) -> None:
        self.meant: dict[int, Referents] = {}
        #: For "of them" and "the rest", the cards that were picked from them before.
        self.taken: dict[int, Referents] = {}
        #: Nodes that the canonical tree has in another form.
        self.better: dict[int, Node] = {}
        #: For an effect that each of several players carries out, how many after it go with it.
        self.loop_lengths: dict[int, int] = {}
        #: Selections that would be taken for others unless they say that they are on the field.
        self.beside_shown: set[int] = set()
        #: Pronouns that stand for each of several cards in turn.
        self.distributed: set[int] = set()
        #: By a description, the cards just named that its "other" leaves out.
        self.others: dict[int, Node] = {}

    def to(self, node: Node) -> Referents:
        return self.meant[id(node)]

    def knows(self, node: Node) -> bool:
        return id(node) in self.meant

    @property
    def referred_to(self) -> set[int]:
        groups = (*self.meant.values(), *self.taken.values(), self.others.values())
        return {id(referent) for group in groups for referent in group}

    def is_single(self, cards: Node) -> bool:
        if isinstance(cards, n.Within):
            return self.is_single(cards.cards)
        if isinstance(cards, n.It | n.That):
            return all(map(is_single, self.to(cards)))
        return is_single(cards)

    def is_several(self, player: Node) -> bool:
        if isinstance(player, n.Holder):
            return not self.is_single(player.cards)
        if player == THEY:
            return any(map(self.is_several, self.to(player)))
        return getattr(player, "kind", "") in ("each player", "each opponent", "neighbours")
