"""A line of text to its abilities."""

from typing import NamedTuple

from lark import Token

from cardc.grammar import nodes as n
from cardc.grammar.build_links import Links
from cardc.grammar.dialect import Speaker
from cardc.grammar.errors import MisreadingError, ParseError, ReadingError
from cardc.grammar.lexer import Chart, Lexicon, Path, TangleError, finished, make_chart
from cardc.grammar.lexicon.words import Word, split_words
from cardc.grammar.resolve.abilities import Line
from cardc.grammar.resolve.canonical import canonical
from cardc.grammar.table import table
from cardc.grammar.tree import Span

__all__ = ["Lexicon", "Reading", "read"]

MAX_NESTING = 50
_NESTING = (
    "IF",
    "WHEN",
    "FACTOR",
    "_HALF",
    "PLUS",
    "MODAL",
    "_MAY_HAVE",
    "_NUMBER_OF",
    "WITH",
    "_FOR_EACH",
    "EDGE",
    "ON_COIN",
    "_OTHERWISE",
    "HOLDER",
    "THE_HOLDER_OF",
    "_THE_TOTAL",
    "DURATION",
    "_ON_ROLL",
    "_UNLESS_PAID",
)


class Reading(NamedTuple):
    abilities: tuple[n.Ability, ...]
    #: Each keyword that was typed with a reminder, the reminder's text, and its place.
    reminders: tuple[tuple[n.KeywordUse, str, Span], ...] = ()


def read(line: str, lexicon: Lexicon, speaker: Speaker) -> Reading:
    """Raises `ParseError` or `ReadingError` unless the line has exactly one meaning."""
    words = words_of(line, lexicon)
    chart, paths = cut(line, words, lexicon, speaker)
    if not paths:
        at = max(index for index, cell in enumerate(chart) if cell)
        span = (words[at].start, words[at].end) if at < len(words) else (len(line), len(line))
        raise ParseError(span, {name for stack in chart[at] for name in table().accepts(stack)})
    readings: dict[tuple[n.Ability, ...], Reading] = {}
    errors: list[ReadingError] = []
    for path in paths:
        try:
            reading = _build(line, words, path, lexicon, speaker)
            readings.setdefault(reading.abilities, reading)
        except ReadingError as error:
            errors.append(error)
    if not readings:
        # Of wrong ways to cut the line, the one that got furthest is the likeliest to be meant.
        sound = [error for error in errors if not isinstance(error, MisreadingError)]
        raise sound[0] if sound else max(errors, key=lambda error: error.span[1])
    if len(readings) > 1:
        raise ReadingError(
            "ambiguous", "this can be read in two ways", (0, len(line)), readings=list(readings)
        )
    return next(iter(readings.values()))


def words_of(line: str, lexicon: Lexicon) -> list[Word]:
    words = split_words(line)
    return lexicon.translated(words) if lexicon.synonyms else words


def cut(
    line: str, words: list[Word], lexicon: Lexicon, speaker: Speaker
) -> tuple[Chart, list[Path]]:
    """Cut a line into phrases. Names that look like the language are tried only if need be."""
    letter = speaker.parameter or ("x" if "where x" in line.casefold() else None)
    try:
        pieces = lexicon.pieces(line, words, letter, False)
        chart = make_chart(pieces)
        paths = finished(chart)
        if not paths and pieces != (more := lexicon.pieces(line, words, letter, True)):
            chart = make_chart(more)
            paths = finished(chart)
    except TangleError:
        raise ReadingError(
            "ambiguous",
            "this can be read in too many ways",
            (0, len(line)),
            "split it into shorter abilities",
        ) from None
    return chart, paths


def _build(line: str, words: list[Word], path: Path, lexicon: Lexicon, speaker: Speaker) -> Reading:
    tokens = []
    depth = 0
    for terminal, value, start, end in path:
        last = words[end - 1].end if end else 0
        first = words[start].start if end > start else last
        depth = (
            0
            if terminal == "JOIN" and value == "."
            else depth + (terminal in _NESTING or value in ("to", ":"))
        )
        if depth > MAX_NESTING:
            raise ReadingError(
                "too-deep", f"this is nested more than {MAX_NESTING} deep", (first, last)
            )
        tokens.append(Token(terminal, value, first, end_pos=last))
    builder = Links(line, lexicon.dialect, speaker)
    links = table().build(tokens, builder)
    abilities = Line(builder).read(links)
    settled = tuple(canonical(ability, line, lexicon.dialect, speaker) for ability in abilities)
    return Reading(settled, tuple(builder.reminders))
