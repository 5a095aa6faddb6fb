"""Reads and checks whole sets: the one way in for every command."""

import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from cardc.compiler import check
from cardc.compiler.check.decks import check_decks
from cardc.compiler.diagnostics import Diagnostic, InputError, has_errors, refusal
from cardc.compiler.diagnostics.hints import listing
from cardc.compiler.diagnostics.limits import MAX_CARDS
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.emit.sheets.look.checks import check_assets
from cardc.compiler.emit.sheets.look.columns import unprinted_columns
from cardc.compiler.files.records import UNTYPED, WORKBOOK_SUFFIXES, CardRecord, SourceFile
from cardc.compiler.files.text import encoding_note, normalize
from cardc.compiler.games.lent_pile import is_about_exile, with_lent_pile
from cardc.compiler.games.lent_types import with_lent_types
from cardc.compiler.games.loading import (
    GAME_FILE,
    Layer,
    blank_game,
    find_game,
    load_game,
    parse_game,
)
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.model import Card, CardSet
from cardc.compiler.project.discovery import SetFiles, files_of, find_sets
from cardc.compiler.sources import TABLE_SUFFIXES, read_source
from cardc.compiler.sources.cardfile import parse_cards
from cardc.compiler.sources.collector import type_names
from cardc.compiler.sources.spans import shown
from cardc.compiler.sources.spreadsheets.prototype import name_apart

__all__ = ["Rechecker", "load_sets"]


def load_sets(
    path: str | Path,
    game: str | None = None,
    manual: bool = False,
    *,
    sheets: Sequence[str] = (),
    earlier: Sequence[CardSet] = (),
    worded: bool = False,
) -> list[CardSet]:
    """Every set that a path means, each with its own diagnostics.

    Raises InputError only if there is no set, or `game` names no game. A set whose `game.toml`
    is broken comes back with its errors, a blank game and no cards. `sheets` picks among those of
    the workbook that `path` names. With the sets of an `earlier` call, it is quicker. For a
    caller that will print the cards, `worded` has each worded as it is read, which is quicker too.
    """
    if game is not None:
        find_game(game)
    found = find_sets(Path(path), game)
    if sheets and Path(path).suffix.lower() not in TABLE_SUFFIXES:
        message = f"--sheet picks the sheets of a workbook, and {path} is not one"
        hint = f'in a set, leave a sheet out in {GAME_FILE}: [sheets."Its Name"] read = false'
        raise refusal("unknown-sheet", message, hint)
    before = {(each.folder, each.name): each for each in earlier}
    bases = _Bases()
    sets: list[CardSet] = []
    for files in found:
        # The set before it may have the same bases.
        like = before.get((files.folder, files.name), sets[-1] if sets else None)
        sets.append(_load(replace(files, sheets=sheets), manual, worded, like, bases))
    return sets


class _Bases:
    """The games and cards that several expansions rest on, each read once."""

    def __init__(self) -> None:
        self.layers: dict[Path, Layer] = {}
        self.encoding_note = cache(encoding_note)
        self._game: GameDefinition | None = None
        self._sources: dict[Path, list[SourceFile]] = {}

    def sources(self, game: GameDefinition) -> list[list[SourceFile]]:
        """Those of each base, from the furthest."""
        if not (self._game and self._game.reads_like(game)):
            self._game, self._sources = game, {}
        for folder in game.bases:
            if folder not in self._sources:
                self._sources[folder] = _read(files_of(folder).sources, game, [], {})
        return [self._sources[folder] for folder in reversed(game.bases)]


class Rechecker:
    """Checks edited text against a loaded set, which it neither reads again nor changes."""

    def __init__(self, card_set: CardSet) -> None:
        self._game = card_set.game
        self._checker = check.Checker(card_set)

    def cards(
        self, text: str, path: Path, first_line: int = 1
    ) -> tuple[list[Card], list[Diagnostic]]:
        """The cards in a piece of a `.cards` file that starts on the given line."""
        source = parse_cards("\n" * (first_line - 1) + normalize(text), path, self._game)
        checked = [self._checker.card(record) for record in source.cards]
        found = [diagnostic for _, diagnostics in checked for diagnostic in diagnostics]
        return [card for card, _ in checked], in_reading_order(source.diagnostics + found)


def in_reading_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Without repeats, by file and then by line. A workbook's sheets stay apart."""
    sheets: dict[str, int] = {}

    def order(diagnostic: Diagnostic) -> tuple[str, int, int, int]:
        place = diagnostic.place
        sheet = place.cell.rpartition(", row ")[0]
        rank = sheets.setdefault(sheet, len(sheets)) if sheet else -1
        return place.file, rank, place.line, place.column

    return sorted(dict.fromkeys(diagnostics), key=order)


def _load(
    files: SetFiles, manual: bool, worded: bool, earlier: CardSet | None, bases: _Bases
) -> CardSet:
    card_set = CardSet(files.name, files.folder, blank_game(files.name))
    card_set.diagnostics += files.diagnostics
    card_set.files += [*files.sources, *files.decks]
    try:
        if files.has_game:
            card_set.game = (
                _guessed(files, card_set.notes)
                if files.is_lone_sheet
                else _game(files, card_set.files, bases)
            )
            _fill(card_set, files, manual, worded, earlier, bases)
    except InputError as error:
        card_set.diagnostics += error.diagnostics
    texts = (path for path in card_set.files if path.suffix.lower() not in WORKBOOK_SUFFIXES)
    card_set.notes += filter(None, map(bases.encoding_note, texts))
    if files.is_lone_sheet and card_set.cards:
        command = f"cardc new DIR --from {shlex.quote(str(files.sources[0]))}"
        card_set.notes.append(f"To change any of this: {command}, then edit DIR/{GAME_FILE}.")
    card_set.diagnostics = in_reading_order(card_set.diagnostics)
    return card_set


def _guessed(files: SetFiles, notes: list[str]) -> GameDefinition:
    from cardc.compiler.sources.spreadsheets.guessing import guess_game

    (path,) = files.sources
    guess = guess_game(path, files.sheets)
    notes.append(f"{path.name} has no game, so I worked one out from it:")
    notes += guess.notes
    return parse_game(guess.game_text, files.folder)


def _game(files: SetFiles, read: list[Path], bases: _Bases) -> GameDefinition:
    folder = files.folder
    if files.game:
        # A `game:` line starts from its own file's folder, and `--game` from the working one.
        start = files.folder if files.game.place.file else Path()
        folder = find_game(files.game.value, start, files.game.place)
    read.insert(0, folder / GAME_FILE)
    game = load_game(folder, bases.layers)
    read += [base / GAME_FILE for base in game.bases]
    return replace(game, set_title=None) if files.game else game


def _fill(
    card_set: CardSet,
    files: SetFiles,
    manual: bool,
    worded: bool,
    earlier: CardSet | None,
    shared: _Bases,
) -> None:
    game = card_set.game
    picked = dict.fromkeys(files.only or files.sources, files.sheets)
    sources = _read(files.sources, game, card_set.diagnostics, picked)
    card_set.notes += [note for each in sources if each.path in picked for note in each.notes]
    # `game:` and `--game` bring rules and no cards.
    bases = [] if files.game else shared.sources(game)
    base_sources = [source for base in bases for source in base]
    records = [record for source in sources for record in source.cards]
    declared, typed = type_names(game), (fold(each.type.value) or UNTYPED for each in records)
    game = card_set.game = with_lent_types(
        game, (t for t in dict.fromkeys(typed) if t not in declared)
    )
    if game.prototype:
        name_apart(records)
    if files.game:
        bases = [_rulebook_in(f, game) for f in (*reversed(game.bases), card_set.files[0].parent)]
        base_sources = [source for base in bases for source in base]
    card_set.files += [source.path for source in base_sources]
    card_set.tests = [test for source in sources for test in source.tests]
    keywords = [keyword for source in base_sources + sources for keyword in source.keywords]
    rules = [[rule for source in layer for rule in source.rules] for layer in (*bases, sources)]
    inherited = _inherited(base_sources, records, game)
    has_its_own = any(is_about_exile(rule) for layer in rules for rule in layer)
    if not (game.prototype or has_its_own):
        lines = [line for record in (*records, *inherited) for line in record.abilities]
        lines += [line for keyword in (*game.keywords, *keywords) for line in keyword.lines]
        card_set.game = with_lent_pile(game, (line.value for line in lines))
    check.check_set(card_set, records, keywords, inherited, manual, rules, earlier, worded)
    # A base's mistakes are reported when it is checked itself.
    _hide(card_set, [source.path for source in base_sources])
    all_read = all(source.cards or not has_errors(source.diagnostics) for source in sources)
    check_decks(card_set, files.decks, all_read)
    if files.only is not None:
        _narrow(card_set, files.only)
        _hide(card_set, [path for path in files.sources + files.decks if path not in files.only])
    card_set.diagnostics += check_assets(card_set)
    if unprinted := unprinted_columns(card_set):
        note = f"Columns that are not printed: {listing(map(shown, unprinted), most=100)}."
        if not files.is_lone_sheet:
            note += f" To print one, name it in {GAME_FILE} under [theme], "
            note += 'in places.text = ["…"] or places.badges = ["…"].'
        card_set.notes.append(note)


def _read(
    paths: list[Path],
    game: GameDefinition,
    found: list[Diagnostic],
    sheets: Mapping[Path, Sequence[str]],
) -> list[SourceFile]:
    sources = []
    room = MAX_CARDS
    for path in paths:
        source = read_source(path, game, sheets.get(path, ()))
        found += source.diagnostics
        if len(source.cards) > room:
            message = f"a set can have {MAX_CARDS:,} cards at most, and this is one more"
            hint = "split it into several sets"
            place = source.cards[room].name.place
            raise InputError(Diagnostic("too-many-cards", message, place, hint=hint))
        room -= len(source.cards)
        sources.append(source)
    return sources


def _rulebook_in(folder: Path, game: GameDefinition) -> list[SourceFile]:
    """The files that hold a game's rulebook, without their cards."""
    paths = [path for path in files_of(folder).sources if path.suffix.lower() == ".cards"]
    return [replace(source, cards=[]) for source in _read(paths, game, [], {}) if source.rules]


def _inherited(
    bases: list[SourceFile], own: list[CardRecord], game: GameDefinition
) -> list[CardRecord]:
    """The bases' cards that this game has a type and stats for. The nearest of a name wins."""
    needs = {
        fold(spelling): set(words.stats)
        for words in game.types.values()
        for spelling in words.term.spellings
    }
    by_name = {}
    for record in (record for source in bases for record in source.cards):
        stats = needs.get(fold(record.type.value))
        if not record.broken and stats is not None and stats <= record.stats.keys():
            by_name[fold(record.name.value)] = record
    for record in own:
        by_name.pop(fold(record.name.value), None)
    return list(by_name.values())


def _narrow(card_set: CardSet, only: list[Path]) -> None:
    """Keeps the cards and tests of some files. The other cards can still be named."""
    wanted = {str(path) for path in only}
    card_set.base_cards += [card for card in card_set.cards if card.place.file not in wanted]
    card_set.cards = [card for card in card_set.cards if card.place.file in wanted]
    card_set.tests = [test for test in card_set.tests if test.name.place.file in wanted]


def _hide(card_set: CardSet, paths: list[Path]) -> None:
    """A file with a broken keyword or rulebook stays in view, since that breaks what uses it."""
    hidden = {str(path) for path in paths}
    hidden -= {keyword.place.file for keyword in card_set.keywords.values() if keyword.broken}
    hidden -= {
        rule.name.place.file for rule in card_set.rulebook.blocks if card_set.rulebook.broken
    }
    card_set.diagnostics = [each for each in card_set.diagnostics if each.place.file not in hidden]
