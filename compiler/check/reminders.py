"""A keyword that is defined nowhere else is defined by the first reminder typed beside it."""

import re
from collections.abc import Iterable, Iterator

from cardc.compiler.check.definitions import is_taken
from cardc.compiler.diagnostics.limits import MAX_ABILITY_LENGTH
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import Block, Text
from cardc.compiler.sources.spans import cut
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Speaker
from cardc.grammar.errors import ParseError, ReadingError
from cardc.grammar.reader import Lexicon, read

_REMINDED = re.compile(
    r"(?P<use>(?P<name>[A-Z][a-z]+(?:[ -][A-Za-z][a-z]+)?)(?: (?P<number>[0-9]+))?)\.? "
    r"\((?P<rule>[^()]+)\)\.?"
)


def reminded_keywords(
    lines: Iterable[Text], lexicon: Lexicon, defined: Iterable[str]
) -> Iterator[Block]:
    known = set(map(fold, defined))
    for line in lines:
        found = len(line.value) <= MAX_ABILITY_LENGTH and _REMINDED.fullmatch(line.value)
        if found and fold(found["name"]) not in known and (block := _defined(line, found, lexicon)):
            known.add(fold(found["name"]))
            yield block


def _defined(line: Text, found: re.Match[str], lexicon: Lexicon) -> Block | None:
    name, number = found["name"], found["number"]
    other_uses = (found["use"], line.value, f"{name}: you win the game")
    if is_taken(name) or lexicon.knows(name) or any(_read(each, lexicon) for each in other_uses):
        return None
    header, rule = cut(line, *found.span("name")), cut(line, *found.span("rule"))
    if number:
        # As wide as the number, so that what follows it keeps its place.
        text, count = re.subn(rf"\b{number}\b", "N".ljust(len(number)), rule.value)
        if count != 1:
            return None
        header, rule = header._replace(value=f"{name} N"), rule._replace(value=text)
    with_it = Lexicon(lexicon.dialect, tags=lexicon.tags.values(), keywords=[name])
    abilities = _read(rule.value, with_it)
    # With a bare effect, it is the name that says when it happens.
    is_whole = abilities and not any(isinstance(each, n.Bare) for each in abilities)
    return Block(header, [rule]) if is_whole else None


def _read(text: str, lexicon: Lexicon) -> tuple[n.Ability, ...]:
    try:
        return read(text, lexicon, Speaker(stays=None, parameter="n")).abilities
    except (ParseError, ReadingError):
        return ()
