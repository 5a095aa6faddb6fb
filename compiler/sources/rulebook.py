"""The layout of a rulebook's blocks: their headers, and lines nested by their indent."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import Step, Text
from cardc.compiler.sources.collector import Collector
from cardc.compiler.sources.spans import QUOTES, cut, joined

#: Python cannot nest more than twenty loops, and a line may need several of its own.
MOST_DEPTH = 8
NAMED_KINDS = ("phase", "move", "rule", "verb", "term")
_KINDS = {
    **{kind: kind for kind in (*NAMED_KINDS, "setup", "answers", "paying", "ending")},
    **{"set-up": "setup", "set up": "setup", "endings": "ending", "answer": "answers"},
}
_HEADER = re.compile(
    rf"(?P<removes>remove +)?(?P<kind>{'|'.join(_KINDS)})"
    rf"(?: *[{QUOTES}](?P<name>[^{QUOTES}]*)[{QUOTES}])? *(?::(?P<inline>.*))?",
    re.IGNORECASE,
)
_BULLET = re.compile(r"(?:[-*•]|\d{1,2}[.)]) +")
_OPENS_WITH_COMMA = re.compile(r"(if|unless|otherwise|for each|when|whenever|at)\b.*,", re.I)


class RuleHeader(NamedTuple):
    kind: str
    name: Text
    removes: bool
    #: What follows its colon, as the first of its lines.
    inline: tuple[Text, ...]


def rule_header(line: Text, card_types: Container[str] = ()) -> RuleHeader | None:
    """A game that has a type of card called "move" or "rule" keeps that word for its cards."""
    match = _HEADER.fullmatch(line.value)
    if not match or fold(match["kind"]) in card_types:
        return None
    kind = _KINDS[fold(match["kind"])]
    name = cut(line, *match.span("name")) if match["name"] else Text("", line.place)
    inline = cut(line, match.start("inline")) if match["inline"] else None
    rest = (inline,) if inline and inline.value else ()
    return RuleHeader(kind, name._replace(value=" ".join(name.value.split())), bool(match[1]), rest)


def indent_of(line: Text) -> int:
    """Of the whole line, so that what follows a header's colon stands at the header's indent."""
    excerpt = line.place.excerpt
    return len(excerpt[: len(excerpt) - len(excerpt.lstrip())].expandtabs(4))


def _opens(line: Text) -> bool:
    text = _unbulleted(line)
    is_move = (header := rule_header(text)) and header.kind == "move"
    return bool(text.value.endswith(":") or is_move or _OPENS_WITH_COMMA.fullmatch(text.value))


def _unbulleted(line: Text) -> Text:
    bullet = _BULLET.match(line.value)
    return cut(line, bullet.end()) if bullet else line


def depths(lines: Sequence[Text]) -> Iterator[tuple[int, Text, bool]]:
    """Each line with its depth, and whether it only goes on with the sentence above it."""
    #: The first line of each open step, and its last.
    open_steps: list[tuple[int, Text]] = []
    for line in lines:
        indent = indent_of(line)
        if open_steps and not _opens(open_steps[-1][1]):
            if 0 < open_steps[-1][0] <= indent - 2:
                open_steps[-1] = open_steps[-1][0], joined([open_steps[-1][1], line])
                yield len(open_steps), line, True
                continue
            open_steps.pop()
        while open_steps and open_steps[-1][0] >= indent:
            open_steps.pop()
        yield len(open_steps), line, False
        open_steps.append((indent, line))


def nest(lines: Sequence[Text], collector: Collector) -> list[Step]:
    levels: list[list[Step]] = [[]]
    for depth, line, continues in depths(lines):
        if depth > MOST_DEPTH:
            message = f"lines can be nested {MOST_DEPTH} deep at most"
            collector.report("too-deep", message, line.place, "make a verb of the inner ones")
            levels[-1].append(Step(line._replace(value="nothing happens")))
            break
        if continues:
            last = levels[depth - 1][-1]
            last.text = joined([last.text, line])
            continue
        step = Step(_unbulleted(line))
        levels[depth].append(step)
        levels[depth + 1 :] = [step.steps]
    return levels[0]
