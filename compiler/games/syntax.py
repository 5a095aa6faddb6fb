"""Parsing TOML as a designer types it: forgiving word processors, explaining the rest."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from cardc.compiler.diagnostics import Diagnostic, InputError, Place
from cardc.compiler.games.locator import STRING

_MOST_MISTAKES = 20
_ENDS_A_STRING = r"(?=[^\S\n]*(?:[,\]}=.#]|$))"
_TYPOGRAPHY = re.compile(
    rf"#.*|(?:{STRING}){_ENDS_A_STRING}"
    rf"|[\"“”„](?P<double>.*?)[\"“”]{_ENDS_A_STRING}"
    rf"|['‘’](?P<single>.*?)['‘’]{_ENDS_A_STRING}"
    r"|(?P<space>[^\S\n\t ])",
    re.MULTILINE,
)
_POSITION = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_PAIR = re.compile(r"(\s*)([^=:#\[]*[^=:#\[\s])\s*[=:]\s*(.*?)(\s+#.*)?\s*")
_HEADER = re.compile(r"(\s*)\[([^\[\]#=]+)\]?(\s*#.*)?\s*")

#: The start of each of tomllib's complaints, with ours.
_COMPLAINTS = {
    "Cannot overwrite": "this is set twice",
    "Cannot declare": "this table is declared twice",
    "Cannot redefine": "this table is declared twice",
    "Cannot mutate": "this table is declared twice",
    "Duplicate": "this is set twice",
    "Expected '='": 'a setting looks like name = "value", and a name with spaces needs quotes',
    "Expected ']": "a table's name goes between [ and ], in quotes if it has spaces",
    "Expected newline": "I expected this line to end here",
    "Illegal character '\\n'": "this text has no closing quote",
    'Expected "\'"': "this text has no closing quote",
    "Found invalid character '\\n'": "this text has no closing quote",
    "Unterminated string": "a text in this file has no closing quote",
    "Unclosed array": "I expected a comma, or the ] that ends this list",
    "Unclosed inline": "I expected a comma, or the } that ends this table",
    "Unescaped": "a backslash means something special in quotes; write / or \\\\",
    "Invalid hex": "a backslash means something special in quotes; write / or \\\\",
    "Invalid value": 'I expected a number, true, false, a "text in quotes" or a [list]',
}


def parse(text: str, file: str) -> tuple[dict[str, Any], str]:
    """The document, and the text of the same length that it was parsed from."""
    if not _failure(text):
        return tomllib.loads(text), text
    straight = _TYPOGRAPHY.sub(_straighten, text)
    if not _failure(straight):
        return tomllib.loads(straight), straight
    raise InputError(*_mistakes(straight, text.split("\n"), file))


def _straighten(match: re.Match[str]) -> str:
    if match["double"] is not None:
        return f'"{match["double"]}"'
    if match["single"] is not None:
        return f"'{match['single']}'"
    return " " if match["space"] else match[0]


def _failure(text: str) -> tuple[str, int, int] | None:
    """tomllib's complaint about this text, with its line and column."""
    try:
        tomllib.loads(text)
    except RecursionError:
        return "Lists or tables are nested too deeply", 1, 1
    except ValueError as error:
        found = _POSITION.fullmatch(str(error))
        if not found:
            return "A number in this file is far too long", 1, 1
        if found[2]:
            return found[1], int(found[2]), int(found[3])
        lines = text.rstrip().split("\n")
        return found[1], len(lines), len(lines[-1]) + 1
    return None


def _mistakes(text: str, typed: list[str], file: str) -> Iterator[Diagnostic]:
    """Each mistake up to the first that cannot be mended, since what follows that is unclear."""
    lines = text.split("\n")
    for _ in range(_MOST_MISTAKES):
        failure = _failure("\n".join(lines))
        if not failure:
            return
        complaint, line, column = failure
        mended = _mend(lines, line)
        ours = (ours for start, ours in _COMPLAINTS.items() if complaint.startswith(start))
        message = next(ours, f"I can't read this line ({complaint[0].lower()}{complaint[1:]})")
        place = Place(file, line, column, 1, typed[line - 1])
        if message.endswith("twice"):
            indent = len(place.excerpt) - len(place.excerpt.lstrip())
            place = place._replace(column=indent + 1, length=len(place.excerpt.strip()))
        hint = f"did you mean {mended.strip()}?" if mended else ""
        yield Diagnostic("toml-syntax", message, place, hint=hint, suggestion=mended)
        if not mended:
            return
        lines[line - 1] = mended


def _mend(lines: list[str], number: int) -> str | None:
    for guess in _guesses(lines[number - 1]):
        if not _failure("\n".join([*lines[: number - 1], guess])):
            return guess
    return None


def _guesses(line: str) -> Iterator[str]:
    if len(line) > 500:
        return
    if header := _HEADER.fullmatch(line):
        yield f"{header[1]}[{_quoted_key(header[2])}]{header[3] or ''}"
    elif pair := _PAIR.fullmatch(line):
        indent, key, value, comment = pair.groups("")
        words = {"true": "true", "yes": "true", "false": "false", "no": "false"}
        values = [value, words.get(value.lower(), value)]
        if re.fullmatch(r"\d+,0+", value):
            values.append(value.partition(",")[0])
        elif value.startswith("[") and value.endswith("]"):
            values.append(f"[{', '.join(map(_quoted, value[1:-1].split(',')))}]")
        elif value and value[0] not in "[{":
            values.append(_quoted(value.replace("\\", "/")))
        for guess in values:
            yield f"{indent}{_quoted_key(key)} = {guess}{comment}"


def _quoted(text: str) -> str:
    return '"' + text.strip().strip("\"'") + '"'


def _quoted_key(key: str) -> str:
    parts = (part.strip() for part in key.split("."))
    return ".".join(
        part if re.fullmatch(r"[A-Za-z0-9_-]+", part) else _quoted(part) for part in parts
    )
