"""What "it", "they", "that much" and their like refer to.

walk.py goes through an ability in the order of its words, and keeps a `Scope` of what they have
named. antecedents.py looks each pronoun up there, and places.py each place that was left out.
"""

from typing import Any

from cardc.grammar.resolve.pronouns.references import References
from cardc.grammar.resolve.pronouns.walk import Walk
from cardc.grammar.tree import nodes as n

__all__ = ["References", "references_of"]


def references_of(ability: n.Ability, kinds: Any) -> References:
    """Raises the error for the first pronoun that fails. Kept, since every later stage asks."""
    known = ability.derived()
    if "references" not in known:
        known["references"] = Walk(ability, kinds).found
    found: References = known["references"]
    return found
