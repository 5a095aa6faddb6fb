"""Following a name in one part of a game to the stat, type, zone or label that it means."""

from cardc.compiler.diagnostics.hints import listing, unknown
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.games.document import Node
from cardc.compiler.games.mistakes import Mistakes


class References:
    def __init__(self, game: Node, mistakes: Mistakes) -> None:
        self._game = game
        self._mistakes = mistakes

    def resolve(self, kind: str, node: Node) -> str | None:
        """The key of the `kind` that a value names, by its key or by any word for it."""
        if not isinstance(node.value, str):
            return None
        section = self._game.node(f"{kind}s")
        declared = self._game.entries(f"{kind}s")
        wanted = fold(node.value)
        if wanted in declared:
            return wanted
        for key, entry in declared.items():
            words = [entry.node("name"), entry.node("plural"), *entry.items("synonyms")]
            if any(isinstance(word.value, str) and fold(word.value) == wanted for word in words):
                return key
        if wanted in section.table:
            self._removed(kind, section.table[wanted], node)
        elif section.value is not None:
            message = f'this game has no {kind} called "{node.value}"'
            key = f'"{wanted}"' if " " in wanted else wanted
            hint = f"declare it with [{kind}s.{key}]"
            if declared:
                hint += f", or use {listing(declared, 'or')}"
            self._mistakes.keep(
                unknown("unknown-name", message, wanted, node.place, declared, hint)
            )
        return None

    def resolve_all(self, kind: str, nodes: list[Node]) -> tuple[str, ...]:
        found = (self.resolve(kind, node) for node in nodes)
        return tuple(dict.fromkeys(key for key in found if key))

    def kinds(self, key: str) -> tuple[str, ...]:
        """A type, then each type that it is a kind of."""
        types = self._game.entries("types")
        chain = [key]
        while parent := self.resolve("type", types[chain[-1]].node("kind_of")):
            if parent in chain:
                circle = chain[chain.index(parent) :]
                first = min(circle)
                message = f'"{first}" is a kind of itself'
                if len(circle) > 1:
                    message += f", by way of {listing(sorted(set(circle) - {first}))}"
                self._mistakes.add("kind-cycle", message, types[first].node("kind_of").place)
                break
            chain.append(parent)
        return tuple(chain)

    def inherited(self, key: str) -> Node:
        """A type's table, filled in from the types that it is a kind of."""
        types = self._game.entries("types")
        filled: dict[str, Node] = {}
        for kind in reversed(self.kinds(key)):
            filled |= types[kind].table
        return types[key]._replace(value=filled)

    def _removed(self, kind: str, removal: Node, use: Node) -> None:
        message = f'the {kind} "{removal.name}" is removed, but "{use.name}" still names it'
        hint = f'change "{use.name}" too, or switch it off with {use.name} = false'
        if use.place.file == removal.place.file:
            self._mistakes.add("unknown-name", message, use.place, hint)
        else:
            hint += f"\nit is inherited from line {use.place.line} of {use.place.file}"
            self._mistakes.add("unknown-name", message, removal.key_place, hint)
