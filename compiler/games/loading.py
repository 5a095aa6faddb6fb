"""Finds a game, follows its `extends`, and puts its definition together."""

import os
from collections import ChainMap
from collections.abc import Container, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cardc.cards
from cardc.compiler.diagnostics import Diagnostic, InputError, Place
from cardc.compiler.diagnostics.hints import listing, unknown
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import Block, Text
from cardc.compiler.files.text import read_text
from cardc.compiler.games import readings, tracks, words
from cardc.compiler.games.collisions import check_words
from cardc.compiler.games.document import Node, read_document
from cardc.compiler.games.formats import read_formats
from cardc.compiler.games.merging import extend
from cardc.compiler.games.mistakes import Mistakes
from cardc.compiler.games.model import GameDefinition, Setting
from cardc.compiler.games.references import References
from cardc.compiler.games.schema import GAME, LOOK_KEYS
from cardc.runtime.rules import DECK, DISCARD, FIELD, HAND

GAME_FILE = "game.toml"

#: What every game extends in the end.
_ROOT = """
[zones.deck]
seen_by = "nobody"
[zones.hand]
seen_by = "owner"
[zones.field]
[zones.discard]
name = "discard pile"
"""


@cache
def shipped_games() -> dict[str, Path]:
    """The folder of each game that comes with cardc, by name."""
    folders = sorted(Path(cardc.cards.__file__).parent.iterdir())
    return {folder.name: folder for folder in folders if has_game(folder)}


def has_game(folder: Path) -> bool:
    # Unlike pathlib, os.path answers no for a name that is too long or a folder that is locked.
    return os.path.isfile(folder / GAME_FILE)  # noqa: PTH113


def find_game(name: str, start: Path = Path(), place: Place | None = None) -> Path:
    """The folder of a shipped game, or else of the game at that path from `start`."""
    shipped = shipped_games()
    if fold(name) in shipped:
        return shipped[fold(name)]
    folder = start / name.replace("\\", "/")
    if folder.name == GAME_FILE:
        folder = folder.parent
    if has_game(folder):
        tidy = Path(os.path.normpath(folder))
        return tidy if tidy.resolve() == folder.resolve() else folder.resolve()
    hint = f"name {listing(shipped, 'or')}, or a folder that has a {GAME_FILE}"
    message = f'I don\'t know a game called "{name}"'
    raise InputError(unknown("unknown-game", message, name, place or Place(""), shipped, hint))


class Layer(NamedTuple):
    """A game's table laid over those of its bases, and the folder of the nearest of them."""

    table: Node
    base: Path | None


def load_game(name_or_folder: str | Path, known: dict[Path, Layer] | None = None) -> GameDefinition:
    """A shipped game by its name, or the game in a folder. Raises InputError with every mistake.

    Calls that share `known` read each base once.
    """
    folder = find_game(name_or_folder) if isinstance(name_or_folder, str) else name_or_folder
    return parse_game(read_text(folder / GAME_FILE), folder, known)


def parse_game(text: str, folder: Path, known: dict[Path, Layer] | None = None) -> GameDefinition:
    """The game that this text would define as the folder's `game.toml`."""
    known = {} if known is None else known
    mistakes = Mistakes(str(folder / GAME_FILE))
    try:
        unread = list(_chain(text, folder, mistakes, known))
    except InputError as error:
        for diagnostic in error.diagnostics:
            mistakes.keep(diagnostic)
        mistakes.raise_if_any()
        raise
    layers = ChainMap({}, known)
    for own, base in reversed(unread):
        beneath = layers[base].table if base else read_document(_ROOT, Path())
        layers[own.folder] = Layer(extend(beneath, own, mistakes), base)
    folders = [folder]
    while base := layers[folders[-1]].base:
        folders.append(base)
    table = _with_zones(layers[folder].table, mistakes)
    game = _definition(table, folders, mistakes)
    check_words(game, table, [str(each / GAME_FILE) for each in reversed(folders)], mistakes)
    mistakes.raise_if_any()
    known |= layers.maps[0]
    return game


def blank_game(title: str) -> GameDefinition:
    """A game with nothing in it, to stand in for one that cannot be loaded."""
    return replace(_definition(read_document(_ROOT, Path()), [Path()], Mistakes("")), title=title)


def _chain(
    text: str, folder: Path, mistakes: Mistakes, known: Container[Path]
) -> Iterator[tuple[Node, Path | None]]:
    """A game's own table and its base, then the same for each base down to a `known` one."""
    seen = {folder.resolve(): 0}
    while True:
        table = GAME(read_document(text, folder / GAME_FILE), mistakes)
        base = table.node("extends")
        if base.value is None:
            raise InputError()
        if base.value is False:
            yield table, None
            return
        folder = find_game(base.value, folder, base.place)
        if (real := folder.resolve()) in seen:
            circle = [*list(seen)[seen[real] :], real]
            message = f"a game cannot extend itself: {' extends '.join(f.name for f in circle)}"
            hint = "remove this line, or name another game"
            raise InputError(Diagnostic("extends-cycle", message, base.place, hint=hint))
        seen[real] = len(seen)
        yield table, folder
        if folder in known:
            return
        text = read_text(folder / GAME_FILE)


def _definition(table: Node, folders: list[Path], mistakes: Mistakes) -> GameDefinition:
    """`folders` has the game's own, and then each base's."""
    references = References(table, mistakes)
    if not table.entries("types") and table.node("types").value is not None:
        hint = 'add a table such as [types.creature], or start from a game: extends = "dvorak"'
        mistakes.add(
            "missing-key", "this game has no types of card", table.node("types").place, hint
        )
    return GameDefinition(
        title=table.get("name", folders[0].resolve().name),
        set_title=table.get("set"),
        types=words.types(table, references),
        stats=(stats := tracks.with_values(words.stats(table), table, references, mistakes)),
        zones=words.zones(table),
        labels=words.labels(table),
        tracks=tracks.tracks(table, stats, references, mistakes),
        states=tracks.states(table),
        default_label=_default_label(table, references, mistakes),
        points=words.points(table),
        damage_names_points=table.node("points").get("named_in_damage", False),
        resource=words.resource(table),
        tags=tuple(dict.fromkeys(tag.value for tag in table.items("tags"))),
        synonyms={
            key: node.lines[0] for key, node in table.entries("synonyms").items() if node.lines
        },
        keywords=tuple(
            Block(Text(node.name, node.key_place), _lines(table.node("keywords"), key))
            for key, node in table.entries("keywords").items()
        ),
        readings=readings.readings(table, references),
        usual_targets=readings.targets(table),
        house_rules=tuple(_lines(table, "house_rules")),
        as_written=table.get("wording") == "as-written",
        prototype=table.get("prototype", False),
        formats=read_formats(table, mistakes),
        columns=words.columns(table, table, mistakes),
        sheets=words.sheets(table, references, mistakes),
        theme=_theme(table, mistakes),
        bases=tuple(folders[1:]),
    )


def _with_zones(table: Node, mistakes: Mistakes) -> Node:
    zones = dict(table.node("zones").table)
    for key in (DECK, HAND, FIELD, DISCARD):
        if zones[key].value is False:
            message = f'every game has a "{key}" zone, so it cannot be removed'
            mistakes.add("bad-value", message, zones[key].key_place)
        if not isinstance(zones[key].value, dict):
            zones[key] = read_document(_ROOT, Path()).node("zones").node(key)
    return table._replace(value=table.table | {"zones": table.node("zones")._replace(value=zones)})


def _default_label(table: Node, references: References, mistakes: Mistakes) -> str | None:
    node = table.node("default_label")
    label = references.resolve("label", node)
    if label and table.node("labels").node(label).get("is_cost"):
        mistakes.add("bad-value", f'"{label}" is a cost, so it cannot be the default', node.place)
    return label


def _lines(table: Node, key: str) -> list[Text]:
    return [line for item in table.items(key) for line in item.lines]


def _theme(game: Node, mistakes: Mistakes) -> dict[str, Setting]:
    def settings(table: Node, prefix: str) -> Iterator[tuple[str, Setting]]:
        for key, entry in table.table.items():
            if isinstance(entry.value, dict):
                yield from settings(entry, f"{prefix}{key}.")
            else:
                yield prefix + key, Setting(entry.plain(), entry.place, entry.folder)

    node = game.node("theme")
    if node.value is not False and not isinstance(node.value, dict):
        mistakes.add(
            "bad-value", '"theme" must be a table of settings', node.place, "write [theme]"
        )
    found = dict(settings(node, ""))
    for name, kind in game.entries("types").items():
        look = {key: entry for key, entry in kind.table.items() if key in LOOK_KEYS}
        found |= settings(kind._replace(value=look), f"types.{name}.")
    return found
