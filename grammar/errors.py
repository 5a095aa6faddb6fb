"""Why a line could not be read."""

from collections.abc import Sequence
from typing import Any

from cardc.grammar.tree import NOWHERE, Span
from cardc.grammar.tree.nodes import Ability

MAX_NESTING = 50


class ReadingError(Exception):
    """The words parse, but they mean nothing, or more than one thing."""

    def __init__(
        self,
        code: str,
        message: str,
        span: Span = NOWHERE,
        hint: str = "",
        *,
        fixes: Sequence[str] = (),
        readings: Sequence[Sequence[Ability]] = (),
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.span = span
        self.hint = hint
        #: What could stand in place of the marked words.
        self.fixes = fixes
        #: The whole line, in each of the ways that it could be meant.
        self.readings = readings


class MisreadingError(ReadingError):
    """This way of cutting the line into phrases is wrong. Another way's error would say more."""

    def __init__(self, message: str, span: Span = NOWHERE, hint: str = "") -> None:
        super().__init__("unclear", message, span, hint)


class ParseError(Exception):
    """No sentence of the language goes on as this line does."""

    def __init__(self, span: Span, waiting: Sequence[Any] = ()) -> None:
        super().__init__(span)
        #: The first word that does not fit, or an empty span at the end of the line.
        self.span = span
        #: The parser's rows and shapes that had got that far.
        self.waiting = waiting


def typed(span: Span) -> str:
    """Stands in an error for the designer's own words, which only the reader can fill in."""
    return f"\0{span[0]}:{span[1]}\0"


def too_deep(span: Span) -> ReadingError:
    return ReadingError("too-deep", f"this is nested more than {MAX_NESTING} deep", span)


def tangle(span: Span) -> ReadingError:
    hint = "split it into shorter abilities"
    return ReadingError("ambiguous", "this can be read in too many ways", span, hint)
