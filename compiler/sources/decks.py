"""Reads `.deck` files: a count and a card's name on each line."""

import re
from collections.abc import Container
from pathlib import Path

from cardc.compiler.diagnostics import Diagnostic, InputError
from cardc.compiler.diagnostics.limits import MAX_CARDS, MAX_COPIES, MAX_MISTAKES
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import DeckFile, Text
from cardc.compiler.files.text import read_text
from cardc.compiler.sources.collector import too_many_mistakes
from cardc.compiler.sources.numbers import NumberError, whole_number
from cardc.compiler.sources.spans import content_lines, cut, setting, single_spaced, unquoted

_COUNT = r"(?P<count>[-+]?[0-9][0-9.,]{0,30}+)"
# In the order in which they are tried. `7 Wonders x3` is three cards, not seven.
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_COUNT}[x×] (?P<name>.+)",
        rf"(?P<name>.+) [x×] ?{_COUNT}",
        rf"{_COUNT} +[x×] (?P<name>.+)",
        rf"[x×]?{_COUNT} (?P<name>.+)",
        rf"(?P<name>.+) {_COUNT}[x×]",
        rf"(?P<name>.+) \([x×]?{_COUNT}\)",
    )
]


def parse_deck(path: Path, names: Container[str]) -> DeckFile:
    deck = DeckFile(path)
    try:
        _read(deck, names)
    except InputError as error:
        return DeckFile(path, diagnostics=list(error.diagnostics))
    return deck


def _read(deck: DeckFile, names: Container[str]) -> None:
    size = 0
    for line in content_lines(read_text(deck.path), str(deck.path)):
        chosen = setting(line, "format")
        if chosen is not None and fold(line.value) not in names:
            _set_format(deck, line, chosen)
        else:
            size += _add_entry(deck, line, names)
        if len(deck.diagnostics) > MAX_MISTAKES:
            raise InputError(*deck.diagnostics[:20], too_many_mistakes(line.place))
        if max(size, len(deck.entries)) > MAX_CARDS:
            message = f"this deck holds more than {MAX_CARDS:,} cards, the most that I read"
            raise InputError(Diagnostic("too-many-cards", message, line.place))


def _set_format(deck: DeckFile, line: Text, chosen: Text) -> None:
    if deck.format:
        hint = f"it is also set in line {deck.format.place.line}; keep one of the two"
        mistake = Diagnostic("duplicate-field", "format is set twice", line.place, hint=hint)
        deck.diagnostics.append(mistake)
    elif not chosen.value:
        hint = "put the format's name after the colon, or remove the line"
        mistake = Diagnostic("missing-format", "this line names no format", line.place, hint=hint)
        deck.diagnostics.append(mistake)
    else:
        deck.format = _name(chosen)


def _add_entry(deck: DeckFile, line: Text, names: Container[str]) -> int:
    """Returns how many cards the line adds."""
    readings: list[tuple[Text | None, Text]] = []
    if unquoted(line.value) is None:
        for match in filter(None, (form.fullmatch(line.value) for form in _FORMS)):
            readings.append(
                (cut(line, *match.span("count")), _name(cut(line, *match.span("name"))))
            )
    readings.append((None, _name(line)))
    known = [reading for reading in readings if fold(reading[1].value) in names]
    if len(known) > 1:
        (_, first), (_, second) = known[:2]
        message = f'this could mean the card "{first.value}" or the card "{second.value}"'
        hint = f'put the count first and the name in quotes: 1 "{second.value}"'
        deck.diagnostics.append(Diagnostic("ambiguous-card", message, line.place, hint=hint))
        return 0
    typed, name = (known or readings)[0]
    try:
        count = whole_number(typed.value.rstrip(","), "the count", MAX_COPIES) if typed else 1
    except NumberError as error:
        place = (typed or line).place
        deck.diagnostics.append(Diagnostic(error.code, error.message, place, hint=error.hint))
        return 0
    deck.entries.append((count, name))
    return count


def _name(text: Text) -> Text:
    inner = unquoted(text.value)
    return Text(inner, text.locate(1, len(text.value) - 1)) if inner else single_spaced(text)
