"""What cards, keywords and rulebooks are all made of."""

from typing import NamedTuple

from cardc.compiler.files.records import Text
from cardc.grammar.dialect import Speaker
from cardc.grammar.tree.nodes import Ability


class Line(NamedTuple):
    """One typed line of rules and the abilities in it. A line with an error has none."""

    source: Text
    abilities: tuple[Ability, ...]
    speaker: Speaker
