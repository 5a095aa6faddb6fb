"""One record for everything that can be wrong with a designer's files."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal, NamedTuple


class Place(NamedTuple):
    """Where something was typed. Lines and columns count from 1; a sheet's are its cells'."""

    file: str
    line: int = 1
    column: int = 1
    length: int = 0
    #: The whole line, or the line of the cell, to quote under a message.
    excerpt: str = ""
    #: A spreadsheet's own name for the place, such as `sheet "Cards", row 7, column D`.
    cell: str = ""
    #: Where the marked text starts in a cell's excerpt, from 0. Elsewhere the column says so.
    offset: int = 0

    @property
    def start(self) -> int:
        """The index in the excerpt of the first marked character."""
        return self.offset if self.cell else self.column - 1

    def corrected(self, replacement: str) -> str:
        """The excerpt with the marked text replaced."""
        return self.excerpt[: self.start] + replacement + self.excerpt[self.start + self.length :]


class Offer(NamedTuple):
    """A remedy that is more than a corrected line."""

    kind: Literal["definition", "flavor"]
    #: A block to add to a `.cards` file, or the words to add to the card's flavor.
    text: str
    #: The whole line, once the flavor has been taken out of it.
    line: str | None = None


@dataclass(frozen=True)
class Diagnostic:
    code: str
    message: str
    place: Place
    severity: Literal["error", "warning"] = "error"
    #: The card that it concerns.
    card: str = ""
    #: What to do about it. The first line stands beside the marked text.
    hint: str = ""
    #: The whole corrected line. Given only if it compiles.
    suggestion: str | None = None
    offer: Offer | None = None
    #: What it has in common with others, as words to follow "31 cards": `use "freeze"`.
    cause: str = ""


class InputError(Exception):
    """Input that stops a whole command, such as a missing path."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "; ".join(diagnostic.message for diagnostic in self.diagnostics)


def refusal(
    code: str, message: str, hint: str = "", file: PurePath | str = "", line: int = 1
) -> InputError:
    """The error for something that has no line to quote."""
    return InputError(Diagnostic(code, message, Place(str(file), line), hint=hint))


def has_errors(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(diagnostic.severity == "error" for diagnostic in diagnostics)
