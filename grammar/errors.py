"""Why a line could not be read."""

from collections.abc import Sequence

from cardc.grammar.tree import NOWHERE, Span
from cardc.grammar.tree.nodes import Ability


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

    def __init__(self, span: Span, expected: set[str]) -> None:
        super().__init__(span)
        #: The first word that does not fit, or an empty span at the end of the line.
        self.span = span
        #: The terminals that would have fitted there.
        self.expected = expected
