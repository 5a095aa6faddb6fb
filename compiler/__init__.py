"""Reads sets of cards, checks them, and makes Python, wording and sheets of them."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardc.compiler.diagnostics import Diagnostic, InputError
    from cardc.compiler.emit.python import build_pool
    from cardc.compiler.project.sets import load_sets

__all__ = ["Diagnostic", "InputError", "build_pool", "load_sets"]

_HOMES = {"build_pool": "emit.python", "load_sets": "project.sets"}


def __getattr__(name: str) -> object:
    # Loaded on first use, since every command passes through here.
    if name in __all__:
        return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'diagnostics')}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
