"""Types that cards have, and that their game does not declare."""

from collections.abc import Iterable
from dataclasses import replace

from cardc.compiler.games.model import GameDefinition, Term, TypeWords
from cardc.runtime.rules import CardType

#: Any game lends this to a card that has none of its own: `untyped "Its Name"`.
LENT_TYPE = "untyped"


def with_lent_types(game: GameDefinition, undeclared: Iterable[str]) -> GameDefinition:
    """A prototype takes any type. Cards of `LENT_TYPE` are printed and held, but never played."""
    names = [name for name in undeclared if game.prototype or name == LENT_TYPE]
    if not names:
        return game
    words, kinds = dict(game.types), []
    for name in names:
        term = Term("card", "cards") if name == LENT_TYPE else Term(name, name)
        words[name] = TypeWords(term, optional_stats=tuple(game.stats))
        kinds.append(CardType(name, (name,), per_turn=0 if name == LENT_TYPE else None))
    formats = {
        name: each._replace(rules=each.rules._replace(types=(*each.rules.types, *kinds)))
        for name, each in game.formats.items()
    }
    return replace(game, types=words, formats=formats)
