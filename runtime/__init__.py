"""Plays a game from built effects, on the standard library alone."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardc.runtime.blocks.combining import combine
    from cardc.runtime.blocks.shields import mend_shield
    from cardc.runtime.effects.query import Query, StandingContext
    from cardc.runtime.effects.rulebook import (
        Action,
        Aim,
        Answers,
        Ending,
        Phase,
        Rulebook,
        Step,
        Verb,
        WayToPay,
    )
    from cardc.runtime.format1 import Context
    from cardc.runtime.game import Game
    from cardc.runtime.kernel.abilities import (
        Activated,
        Keyword,
        OnPlay,
        PlayCost,
        Replacement,
        Source,
        Standing,
        Triggered,
    )
    from cardc.runtime.kernel.cards import Card, Definition
    from cardc.runtime.kernel.choices import Choice, IllegalAnswerError, Move, Value
    from cardc.runtime.kernel.records import Event, Result, Until
    from cardc.runtime.match import Match
    from cardc.runtime.pool import CardPool, DeckList, FormatError, require_format
    from cardc.runtime.rules import (
        BattleRules,
        CardType,
        Label,
        PaymentRules,
        Rules,
        Track,
        TurnRules,
        Zone,
    )
    from cardc.runtime.view import View

__all__ = [
    "Action",
    "Activated",
    "Aim",
    "Answers",
    "BattleRules",
    "Card",
    "CardPool",
    "CardType",
    "Choice",
    "Context",
    "DeckList",
    "Definition",
    "Ending",
    "Event",
    "FormatError",
    "Game",
    "IllegalAnswerError",
    "Keyword",
    "Label",
    "Match",
    "Move",
    "OnPlay",
    "PaymentRules",
    "Phase",
    "PlayCost",
    "Query",
    "Replacement",
    "Result",
    "Rulebook",
    "Rules",
    "Source",
    "Standing",
    "StandingContext",
    "Step",
    "Track",
    "Triggered",
    "TurnRules",
    "Until",
    "Value",
    "Verb",
    "View",
    "WayToPay",
    "Zone",
    "combine",
    "mend_shield",
    "require_format",
]

_MODULES = (
    "rules",
    "kernel.abilities",
    "kernel.cards",
    "pool",
    "kernel.records",
    "kernel.choices",
    "effects.query",
    "effects.rulebook",
    "format1",
    "view",
    "game",
    "match",
)
_IN_BLOCKS = {"combine": ["blocks.combining"], "mend_shield": ["blocks.shields"]}


def __getattr__(name: str) -> object:
    # Loaded on first use, since checking cards needs only `rules`.
    if name in __all__:
        for module in _IN_BLOCKS.get(name, _MODULES):
            found = vars(import_module(f"{__name__}.{module}"))
            if name in found:
                return globals().setdefault(name, found[name])
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
