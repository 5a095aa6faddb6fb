"""Parsing TOML as a designer types it: forgiving word processors, explaining the rest."""

import re
import tomllib
from typing import Any

from cardc.compiler.diagnostics import Diagnostic, InputError, Place
from cardc.compiler.games.locator import STRING

_ENDS_A_STRING = r"(?=[^\S\n]*(?:[,\]}=.#]|$))"
_TYPOGRAPHY = re.compile(
    rf"#.*|(?:{STRING}){_ENDS_A_STRING}"
    rf"|[\"“”„](?P<double>.*?)[\"“”]{_ENDS_A_STRING}"
    rf"|['‘’](?P<single>.*?)['‘’]{_ENDS_A_STRING}"
    r"|(?P<space>[^\S\n\t ])",
    re.MULTILINE,
)
_POSITION = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)

#: The start of each of tomllib's complaints, with ours.
_COMPLAINTS = {
    "Cannot overwrite": "this is set twice",
    "Cannot declare": "this table is declared twice",
    "Cannot redefine": "this table is declared twice",
    "Cannot mutate": "this table is declared twice",
    "Duplicate": "this is set twice",
    "Expected '='": 'a setting looks like name = "value", and a name with spaces needs quotes',
    "Expected ']": 'a table starts like [types.spell], or with spaces like [types."power up"]',
    "Expected newline": "I expected this line to end here; several values look like [2, 4]",
    "Illegal character '\\n'": "this text has no closing quote",
    'Expected "\'"': "this text has no closing quote",
    "Found invalid character '\\n'": "this text has no closing quote",
    "Unterminated string": "a text in this file has no closing quote",
    "Unclosed array": "I expected a comma, or the ] that ends this list",
    "Unclosed inline": "I expected a comma, or the } that ends this table",
    "Unescaped": "a backslash means something special in quotes; write / or \\\\",
    "Invalid hex": "a backslash means something special in quotes; write / or \\\\",
    "Invalid value": 'a value looks like 3, true, false, "text in quotes" or ["a", "list"]',
}


def parse(text: str, file: str) -> tuple[dict[str, Any], str]:
    """The document, and the text of the same length that it was parsed from."""
    if not _failure(text):
        return tomllib.loads(text), text
    straight = _TYPOGRAPHY.sub(_straighten, text)
    if failure := _failure(straight):
        raise InputError(_mistake(failure, text, file))
    return tomllib.loads(straight), straight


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


def _mistake(failure: tuple[str, int, int], typed: str, file: str) -> Diagnostic:
    complaint, line, column = failure
    ours = (ours for start, ours in _COMPLAINTS.items() if complaint.startswith(start))
    message = next(ours, f"I can't read this line ({complaint[0].lower()}{complaint[1:]})")
    place = Place(file, line, column, 1, typed.split("\n")[line - 1])
    if message.endswith("twice"):
        indent = len(place.excerpt) - len(place.excerpt.lstrip())
        place = place._replace(column=indent + 1, length=len(place.excerpt.strip()))
    return Diagnostic("toml-syntax", message, place)
