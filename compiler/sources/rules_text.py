"""A card's rules without their markup, for the grammar, and with it, for print."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import Step, Text
from cardc.compiler.games.looks import icon_meanings, uses_markup
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.sources.markup import Piece, has_markup, read_markup
from cardc.compiler.sources.spans import cut, joined, setting
from cardc.compiler.sources.spreadsheets.cells import as_abilities

#: After these, one icon with no number is one of the thing: "pay {coin}".
_WANTS_AMOUNT = re.compile(r"(?:[-+−]|\b(?:add|gain|get|lose|pay|spend|take)s?) *$", re.IGNORECASE)
_HAS_AMOUNT = re.compile(r"(?:\d|\bX) *$")


class Stretch(NamedTuple):
    """Words as the grammar reads them, and what was typed for them: one piece, or some icons."""

    words: str
    typed: tuple[Piece, ...]


def stretches(abilities: Sequence[Text], game: GameDefinition) -> list[list[Stretch]] | None:
    """Those of each ability, or None if there is no markup."""
    if not uses_markup(game) or not any(has_markup(text.value) for text in abilities):
        return None
    meanings = icon_meanings(game)
    read = read_markup([text.value for text in abilities])
    return [
        _with_words(pieces, {} if setting(text, "manual") else meanings)
        for text, pieces in zip(abilities, read, strict=True)
    ]


def plain_rules(abilities: Sequence[Text], game: GameDefinition) -> list[Text]:
    """A typed line break does what a line break in a cell does."""
    found = stretches(abilities, game)
    if found is None:
        return list(abilities)
    return [
        line for text, each in zip(abilities, found, strict=True) for line in _lines(text, each)
    ]


def plain_steps(steps: Sequence[Step], game: GameDefinition) -> list[Step]:
    """In a rulebook only indentation parts steps, so a typed line break is a space."""
    return [
        Step(joined(plain_rules([step.text], game) or [step.text]), plain_steps(step.steps, game))
        for step in steps
    ]


def _with_words(pieces: list[Piece], meanings: Mapping[str, str]) -> list[Stretch]:
    found: list[Stretch] = []
    before = ""
    for word, group in groupby(pieces, lambda piece: meanings.get(fold(piece.icon))):
        run = tuple(group)
        if word is None:
            for piece in run:
                gap = " " * (bool(found) and found[-1].words != found[-1].typed[0].text)
                found += [Stretch(gap, (Piece(gap),))] if gap and piece.text[0].isalnum() else []
                found.append(Stretch(piece.text, (piece,)))
        else:
            counts = len(run) > 1 or _WANTS_AMOUNT.search(before)
            if counts and not _HAS_AMOUNT.search(before):
                word = f"{len(run)} {word}"
            elif len(run) > 1:
                word = " ".join([word] * len(run))
            found += [Stretch(" ", (Piece(" "),))] if before[-1:].isalnum() else []
            found.append(Stretch(word, run))
        before = "".join(stretch.words for stretch in found[-3:])[-20:]
    return found


def _lines(text: Text, found: list[Stretch]) -> list[Text]:
    lines = list(_located(text, found))
    if len(lines) < 2:
        return lines
    # A label from the column's heading, or "manual:", holds for every line.
    from_heading = text.continued and text.continued[0][1] == text.place
    label = text.value.partition(":")[0] if from_heading or setting(text, "manual") else None
    groups: list[list[Text]] = []
    for line in as_abilities(lines):
        if groups and groups[-1][-1].value.endswith((",", ":")):
            groups[-1].append(line)
        else:
            groups.append([Text(f"{label}:", line.place), line] if groups and label else [line])
    return [joined(group) for group in groups]


def _located(text: Text, found: list[Stretch]) -> Iterator[Text]:
    """Each filled line, whose words still know their place among the markup."""
    searched = 0
    for is_break, line in groupby(found, lambda stretch: stretch.words == "\n"):
        parts = []
        for words, typed in () if is_break else line:
            start = text.value.find(typed[0].text, searched) if words.strip() else -1
            searched = max(searched, start + len(typed[0].text)) if start >= 0 else searched
            start = searched if start < 0 else start
            later = [(at - start, p) for at, p in text.continued if 0 < at - start < len(words)]
            parts.append(Text(words, text.locate(start, len(text.value)), tuple(later)))
        if parts and (whole := cut(joined(parts, ""), 0)).value:
            yield whole
