"""Checks a game's rulebook: from its blocks as they were typed, to steps that hold trees."""

from cardc.compiler.check.rulebook.blocks import check_rulebook
from cardc.compiler.check.rulebook.layers import overlaid
from cardc.compiler.check.rulebook.soundness import check_soundness
from cardc.compiler.check.rulebook.values import coded_stats
from cardc.compiler.check.rulebook.words import declare, with_rulebook

__all__ = [
    "check_rulebook",
    "check_soundness",
    "coded_stats",
    "declare",
    "overlaid",
    "with_rulebook",
]
