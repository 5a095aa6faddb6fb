"""Laying one table over another: a game over its base, a format over its game."""

from cardc.compiler.diagnostics.hints import unknown
from cardc.compiler.games.document import Node
from cardc.compiler.games.mistakes import Mistakes

#: The tables whose entries `= false` removes.
_REMOVABLE = (
    *("stats", "types", "zones", "labels", "tracks", "states"),
    *("formats", "keywords", "synonyms", "columns"),
)


def merge(base: Node, over: Node) -> Node:
    """Tables are merged key by key. Any other value replaces the one beneath it."""
    if not (isinstance(base.value, dict) and isinstance(over.value, dict)):
        return base if over.value is None and base.table else over
    merged = dict(base.table)
    if "name" in over.table and isinstance(over.get("name"), str):
        # These were forms of the old name.
        merged.pop("singular", None)
        merged.pop("plural", None)
    for key, node in over.table.items():
        merged[key] = merge(merged[key], node) if key in merged else node
    return over._replace(value=merged)


def extend(base: Node, game: Node, mistakes: Mistakes) -> Node:
    for key in _REMOVABLE:
        check_removals(base.node(key), game.node(key), mistakes)
    check_removals(base.node("deck").node("limits"), game.node("deck").node("limits"), mistakes)
    inherited = {key: node for key, node in base.table.items() if key not in ("set", "extends")}
    merged = merge(base._replace(value=inherited), game)
    if isinstance(game.node("tags").value, list):
        # The base's cards still need the base's tags.
        merged.table["tags"] = game.node("tags")._replace(
            value=base.items("tags") + game.items("tags")
        )
    return merged


def check_removals(base: Node, over: Node, mistakes: Mistakes) -> None:
    for key, node in over.table.items():
        if node.value is False and key not in base.table:
            message = f'there is no "{node.name}" among the inherited {over.name} to remove'
            names = [entry.name for entry in base.table.values()]
            mistakes.keep(unknown("unknown-name", message, key, node.key_place, names))
