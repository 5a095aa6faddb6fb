"""Collects what is wrong with a game, once each however many formats repeat it."""

from collections.abc import Collection

from cardc.compiler.diagnostics import Diagnostic, InputError, Place
from cardc.compiler.diagnostics.hints import listing, unknown
from cardc.compiler.diagnostics.spelling import closest
from cardc.compiler.games.document import Node


class Mistakes:
    def __init__(self, own_file: str) -> None:
        self._own_file = own_file
        self._found: dict[tuple[Place, str], Diagnostic] = {}

    def keep(self, diagnostic: Diagnostic) -> None:
        self._found.setdefault((diagnostic.place, diagnostic.message), diagnostic)

    def add(self, code: str, message: str, place: Place, hint: str = "") -> None:
        self.keep(Diagnostic(code, message, place, hint=hint))

    def own(self, *places: Place) -> Place:
        """Of the places that make a mistake together, the first that is not inherited."""
        return next((place for place in places if place.file == self._own_file), places[0])

    def unknown_key(self, node: Node, message: str, known: Collection[str]) -> str | None:
        """Reports a key, and gives the one that it is a slip for."""
        otherwise = f"here you can set {listing(known, 'or', most=30)}" if known else ""
        self.keep(unknown("unknown-key", message, node.name, node.key_place, known, otherwise))
        return closest(node.name, known)

    def raise_if_any(self) -> None:
        found = sorted(self._found.values(), key=lambda diagnostic: diagnostic.place[:3])
        if found:
            raise InputError(*found)
