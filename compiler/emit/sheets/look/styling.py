"""A designer's markup as styled spans, in typed text and over generated wording."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.emit.sheets.look.faces import Paragraph, Span
from cardc.compiler.emit.sheets.look.theme import Theme
from cardc.compiler.sources.markup import Piece, has_markup, read_markup
from cardc.compiler.sources.rules_text import Stretch
from cardc.grammar.lexicon.words import singular_of

_TOKEN = re.compile(r"\w+|\S")


def styled(text: str, theme: Theme, style: str = "plain") -> tuple[Paragraph, ...]:
    """A paragraph for each line."""
    text = "\n".join(text.splitlines())
    if not (theme.markup and has_markup(text)):
        return tuple(((line, style),) for line in text.splitlines())
    lines = groupby(read_markup([text])[0], lambda piece: piece.text == "\n")
    return tuple(
        tuple(_span(piece, style, theme) for piece in line) for breaks, line in lines if not breaks
    )


def restyled(
    printed: Sequence[Sequence[Span]], typed: Sequence[Stretch], theme: Theme
) -> tuple[Paragraph, ...]:
    """The printed words, each with the markup of the typed word that it lines up with.

    Generated wording differs a little from what was typed, and is never changed here: an icon
    replaces only words that are the same as its own.
    """
    letters = [
        (letter, style)
        for spans in printed
        for text, style in (*spans, ("\n", ""))
        for letter in text
    ]
    sources = _sources("".join(letter for letter, _ in letters), typed)
    found: list[list[Span]] = [[]]
    for (number, style), group in groupby(
        zip(letters, sources, strict=True), lambda each: (each[1], each[0][1])
    ):
        words = "".join(letter for (letter, _), _ in group)
        if not style:
            found += [[] for _ in words]
        elif number is None:
            found[-1].append((words, style))
        elif typed[number].typed[0].icon and _same(words, typed[number].words):
            found[-1] += [_span(piece, style, theme) for piece in typed[number].typed]
        else:
            found[-1].append(
                _span(typed[number].typed[0]._replace(text=words, icon=""), style, theme)
            )
    return tuple(map(tuple, found[:-1]))


def unknown_icons(text: str, theme: Theme) -> Iterator[str]:
    """The single words in braces that name no icon."""
    for piece in read_markup([text])[0] if theme.markup and "{" in text else ():
        is_name = piece.icon and piece.text[0] == "{" and " " not in piece.icon
        if is_name and theme.icon(piece.icon) is None:
            yield piece.icon


def _span(piece: Piece, style: str, theme: Theme) -> Span:
    if piece.icon and theme.icon(piece.icon):
        return fold(piece.icon), "sign"
    return piece.text, style + " bold" * piece.bold + " italic" * piece.italic


def _sources(printed: str, typed: Sequence[Stretch]) -> list[int | None]:
    """For each printed character, the number of the stretch that it comes from."""
    from rapidfuzz.distance import Levenshtein

    owners = [number for number, stretch in enumerate(typed) for _ in stretch.words]
    before = list(_TOKEN.finditer("".join(stretch.words for stretch in typed)))
    after = list(_TOKEN.finditer(printed))
    stems: dict[str, int] = {}
    keys = [[stems.setdefault(_stem(w[0]), len(stems)) for w in side] for side in (before, after)]
    sources: list[int | None] = [None] * len(printed)
    for step in Levenshtein.opcodes(*keys):
        olds, news = before[step.src_start : step.src_end], after[step.dest_start : step.dest_end]
        for old, new in zip(olds, news, strict=False):
            for at in range(len(new[0])):
                sources[new.start() + at] = owners[min(old.start() + at, old.end() - 1)]
    # What the wording adds between two words of one stretch is part of it.
    last = 0
    for at, source in enumerate(sources):
        if source is not None:
            if source == sources[last]:
                sources[last:at] = [source] * (at - last)
            last = at
    return sources


def _same(printed: str, typed: str) -> bool:
    return [*map(_stem, _TOKEN.findall(printed))] == [*map(_stem, _TOKEN.findall(typed))]


def _stem(word: str) -> str:
    return singular_of(word.casefold()) or word
