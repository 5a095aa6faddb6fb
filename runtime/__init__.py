"""Plays a game from built effects, on the standard library alone."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardc.runtime.abilities import (
        Activated,
        Keyword,
        OnPlay,
        PlayCost,
        Replacement,
        Source,
        Standing,
        Triggered,
    )
    from cardc.runtime.cards import (
        Card,
        CardPool,
        DeckList,
        Definition,
        FormatError,
        require_format,
    )
    from cardc.runtime.choices import Choice, IllegalAnswerError, Move
    from cardc.runtime.context import Context
    from cardc.runtime.game import Game
    from cardc.runtime.match import Match
    from cardc.runtime.query import Query, StandingContext
    from cardc.runtime.records import Event, Result, Until
    from cardc.runtime.rules import (
        BattleRules,
        CardType,
        Label,
        PaymentRules,
        Rules,
        TurnRules,
        Zone,
    )
    from cardc.runtime.view import View

__all__ = [
    "Activated",
    "BattleRules",
    "Card",
    "CardPool",
    "CardType",
    "Choice",
    "Context",
    "DeckList",
    "Definition",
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
    "PlayCost",
    "Query",
    "Replacement",
    "Result",
    "Rules",
    "Source",
    "Standing",
    "StandingContext",
    "Triggered",
    "TurnRules",
    "Until",
    "View",
    "Zone",
    "require_format",
]

_MODULES = (
    "rules",
    "abilities",
    "cards",
    "records",
    "choices",
    "query",
    "context",
    "view",
    "game",
    "match",
)


def __getattr__(name: str) -> object:
    # Loaded on first use, since checking cards needs only `rules`.
    if name in __all__:
        for module in _MODULES:
            found = vars(import_module(f"{__name__}.{module}"))
            if name in found:
                return globals().setdefault(name, found[name])
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
