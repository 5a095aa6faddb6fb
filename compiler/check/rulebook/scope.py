"""What a line of a rulebook knows from the lines above it: names, "it" and "they"."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cardc.compiler.model import Line
from cardc.compiler.model.rulebook import IT, THEY
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Dialect, Speaker
from cardc.grammar.errors import ReadingError
from cardc.grammar.lower.scales import scale_of
from cardc.grammar.resolve.pronouns import References, references_of
from cardc.grammar.tree import Node, Span, rewrite_within, walk


class Scope(NamedTuple):
    #: Each name and what it stands for: "card", "cards", "player", "amount", or "word STAT".
    names: tuple[tuple[str, str], ...] = ()
    #: Whether "it" is the card that the whole block is about, and not just the last one named.
    is_fixed: bool = False
    #: Whether a line has since named another card, for which "it" could be taken.
    has_rival: bool = False

    def speaker(self, part: str) -> Speaker:
        return Speaker(stays=None if part == "rule" else False, names=self.names, part=part)

    def knowing(self, name: str, role: str) -> "Scope":
        return self._replace(names=tuple((dict(self.names) | {name: role}).items()))

    def about(self, role: str, is_fixed: bool = True) -> "Scope":
        return self.knowing(IT, role)._replace(is_fixed=is_fixed, has_rival=False)

    def after_mistake(self) -> "Scope":
        """A line that cannot be read may have named a card."""
        return self if IT in dict(self.names) else self.about("card", False)

    def doubt(self, line: Line, dialect: Dialect) -> Span | None:
        """Where a line says "it" of the block's card, though another has been named since."""
        for ability in line.abilities if self.has_rival else ():
            references = references_of(ability, dialect.kinds)
            for node in walk(ability):
                if isinstance(node, n.It) and getattr(references.to(node)[0], "name", "") == IT:
                    return node.span
        return None


def role_of(line: Line, dialect: Dialect) -> str:
    """What sort of thing a line that was read as a value is."""
    ability: Any = line.abilities[0]
    value = ability.block[-1].value
    if isinstance(value, n.Who | n.Holder):
        return "player"
    if isinstance(value, n.Amount):
        stat = scale_of(value, dialect)
        return f"word {stat}" if stat else "amount"
    return "card" if references_of(ability, dialect.kinds).is_single(value) else "cards"


def _is_hole(node: Node) -> bool:
    return isinstance(node, n.Flow) and node.what == "steps"


def _meant(ability: Any, keep: n.Keep, dialect: Dialect) -> tuple[References, Node] | None:
    """The one thing that a pronoun added to an ability would stand for."""
    try:
        references = references_of(ability, dialect.kinds)
    except ReadingError:
        return None
    referents = references.to(keep.value) if references.knows(keep.value) else ()
    if len(referents) != 1 or id(keep.value) in references.better:
        return None
    tested = [node.condition for node in walk(ability) if isinstance(node, n.If)]
    is_known = isinstance(referents[0], n.NamedCards) or getattr(referents[0], "name", "") == THEY
    if is_known or any(referents[0] is node for node in walk(*tested)):
        return None
    return references, referents[0]


def _pronouns() -> tuple[n.Keep, n.Keep]:
    return n.Keep(IT, n.It()), n.Keep(THEY, n.Who("they"))


def handed_on(
    line: Line, scope: Scope, holes: Sequence[str], dialect: Dialect
) -> tuple[Line, list[Scope], Scope]:
    """A line that keeps what it names, with the scope in each of its holes and the one after it."""
    if len(line.abilities) != 1 or not hasattr(line.abilities[0], "block"):
        return line, [], scope
    ability: Any = line.abilities[0]
    order = [node for node in walk(ability) if _is_hole(node)]
    said = {id(hole): text for hole, text in zip(order, holes, strict=False)}
    ability = _named_holes(ability, said)
    within = []
    for at in range(len(order)):
        inside = scope
        for kept in walk(ability):
            if isinstance(kept, n.Keep) and isinstance(kept.value, n.Value):
                inside = inside.knowing(kept.name, f"word {kept.value.stat}")
        for keep in _pronouns():
            trial = _before_hole(ability, at, keep)
            if meant := _meant(trial, keep, dialect):
                ability, inside = trial, _learnt(inside, keep, meant[0], True)
        within.append(inside)
    for kept in getattr(ability, "block", ()):
        if isinstance(kept, n.Keep) and isinstance(kept.value, n.Value):
            scope = scope.knowing(kept.name, f"word {kept.value.stat}")
    for keep in _pronouns() if isinstance(ability, n.Bare) else ():
        trial = ability.but(block=(*ability.block, keep))
        meant = _meant(trial, keep, dialect)
        sure = [effect for effect in ability.block if isinstance(effect, n.Instruction)]
        if not meant or not any(meant[1] is node for node in walk(*sure)):
            continue
        is_chosen = isinstance(sure[-1], n.Choose)
        if keep.name == THEY and (meant[0].is_several(keep.value) or not is_chosen):
            continue
        if keep.name == IT and scope.is_fixed and not is_chosen:
            scope = scope._replace(has_rival=scope.has_rival or meant[0].is_single(keep.value))
        else:
            ability, scope = trial, _learnt(scope, keep, meant[0], is_chosen)
    return line._replace(abilities=(ability,)), within, scope


def _learnt(scope: Scope, keep: n.Keep, references: References, is_fixed: bool) -> Scope:
    if keep.name == THEY:
        return scope.knowing(THEY, "player")
    return scope.about("card" if references.is_single(keep.value) else "cards", is_fixed)


def _named_holes(node: Any, said: dict[int, str]) -> Any:
    """Each hole with the words that it stands for, in which a player can be asked about it."""
    if id(node) in said:
        return node.but(name=said[id(node)])
    return rewrite_within(node, lambda child: _named_holes(child, said))


def _before_hole(ability: Any, at: int, keep: n.Keep) -> Any:
    hole = [node for node in walk(ability) if _is_hole(node)][at]

    def changed(value: Any) -> Any:
        if isinstance(value, Node):
            fields = {name: changed(getattr(value, name)) for name in value.fields}
            same = all(new is getattr(value, name) for name, new in fields.items())
            return value if same else value.but(**fields)
        if not isinstance(value, tuple):
            return value
        items = [x for item in value for x in ((keep, item) if item is hole else (changed(item),))]
        return value if list(map(id, items)) == list(map(id, value)) else tuple(items)

    return changed(ability)
