"""A pile for cards that leave the game, in a game that declares none."""

import re
from collections.abc import Iterable
from dataclasses import replace

from cardc.compiler.files.records import Rule
from cardc.compiler.games.model import GameDefinition, Term, ZoneWords
from cardc.runtime.rules import Zone

_EXILE = "exile"
_LEAVING = re.compile(r"\b(exil(e|ing)|banish|remov.{0,200} from (the game|play)\b)", re.IGNORECASE)


def is_about_exile(rule: Rule) -> bool:
    """Whether a block of a rulebook may be the game's own way to take cards out of it."""
    return rule.kind == "phase" or bool(_LEAVING.search(rule.name.value))


def with_lent_pile(game: GameDefinition, texts: Iterable[str]) -> GameDefinition:
    """Only if some text may need it, so that other sets have no empty pile on their table."""
    terms = [zone.term for zone in game.zones.values()] + [t.term for t in game.types.values()]
    is_taken = _EXILE in game.zones or any(_EXILE in term.spellings for term in terms)
    if is_taken or game.rules.payment.spent or not any(map(_LEAVING.search, texts)):
        return game
    zone = Zone(_EXILE, _EXILE)
    formats = {
        name: each._replace(rules=each.rules._replace(zones=(*each.rules.zones, zone)))
        for name, each in game.formats.items()
    }
    words = ZoneWords(Term(_EXILE, _EXILE))
    return replace(game, zones={**game.zones, _EXILE: words}, formats=formats)
