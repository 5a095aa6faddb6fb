"""The Python back end: a checked set as effect classes for the runtime."""

from typing import Any

from cardc.compiler.emit.python.module import Module
from cardc.compiler.model import Card, CardSet
from cardc.runtime.pool import CardPool

__all__ = ["build_pool", "card_source", "generate", "run_source"]


def generate(card_set: CardSet) -> str:
    """The text of `effects.py`. Cards with errors are left out."""
    return Module(card_set).source()


def card_source(card: Card, card_set: CardSet) -> str:
    """The classes of one card that has no errors."""
    module = Module(card_set)
    module.card(card)
    return "\n\n\n".join("\n".join(lines) for lines in module.definitions)


def run_source(source: str) -> CardPool:
    names: dict[str, Any] = {"__name__": "effects"}
    exec(compile(source, "effects.py", "exec"), names)
    pool: CardPool = names["POOL"]
    return pool


def build_pool(card_set: CardSet) -> CardPool:
    return run_source(generate(card_set))
