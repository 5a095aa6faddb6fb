"""What the helpers are told, and the records that pass between them before there are nodes."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from cardc.grammar.dialect import Dialect, Speaker
from cardc.grammar.errors import MisreadingError, ReadingError
from cardc.grammar.tree import Node, Span
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import YOU, is_cards


class Context(NamedTuple):
    dialect: Dialect
    speaker: Speaker
    #: The words being lowered.
    span: Span
    #: Within an idiom, whoever does it.
    you: n.Player = YOU
    #: The "may" or "must" before a verb.
    modal: str | None = None

    def misread(self, message: str, hint: str = "") -> MisreadingError:
        return MisreadingError(message, self.span, hint)

    def refuse(self, code: str, message: str, hint: str = "", *fixes: str) -> ReadingError:
        return ReadingError(code, message, self.span, hint, fixes=fixes)


#: What a row's `makes`, or a rule of cards.lark, can call. Each takes a `Context` first.
HELPERS: dict[str, Callable[..., Any]] = {}
#: And what it can build, beside nodes.
RECORDS: dict[str, type] = {}

_Helper = TypeVar("_Helper", bound=Callable[..., Any])
_Record = TypeVar("_Record", bound=type)


def helper(function: _Helper) -> _Helper:
    assert function.__name__ not in HELPERS, function.__name__
    HELPERS[function.__name__] = function
    return function


def record(kind: _Record) -> _Record:
    RECORDS[kind.__name__] = kind
    return kind


@helper
def but(_: Context, whole: Any, **changes: Any) -> Any:
    """A node or a record, with some fields changed."""
    return whole.but(**changes) if isinstance(whole, Node) else whole._replace(**changes)


@helper
def noted(_: Context, node: Node, note: str) -> Any:
    return node.but(note=Note(note))


@helper
def flat(_: Context, *items: Any) -> list[Any]:
    """Items and lists of items as one list, without those that were left out."""
    found: list[Any] = []
    for item in items:
        if isinstance(item, list):
            found += [each for each in item if each is not None]
        elif item is not None:
            found.append(item)
    return found


@helper
def block(_: Context, effects: list[n.Effect]) -> n.Block:
    return tuple(effects)


@helper
def only_cards(c: Context, subject: Any) -> Any:
    if not is_cards(subject):
        raise c.misread("this can only be done to cards")
    return subject
