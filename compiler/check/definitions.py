"""Checks what a game or a set defines for its cards: keywords, house rules and synonyms."""

import re
from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from cardc.compiler.check.lines import LineReader
from cardc.compiler.check.meaning import Owner
from cardc.compiler.diagnostics import Diagnostic
from cardc.compiler.diagnostics.hints import unknown
from cardc.compiler.diagnostics.limits import MAX_NESTING
from cardc.compiler.diagnostics.report import location
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import Block
from cardc.compiler.model import CardSet, Keyword, Line
from cardc.compiler.sources.rules_text import plain_rules
from cardc.compiler.sources.spans import setting
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Speaker
from cardc.grammar.errors import ParseError, ReadingError
from cardc.grammar.lexicon.words import collides, phrase
from cardc.grammar.reader import read, read_part
from cardc.grammar.tree import contains
from cardc.grammar.tree.shapes import with_quoted

_OPENED = (n.Triggered, n.Standing, n.Replacement, n.KeywordUse, n.Manual)


def title(block: Block) -> tuple[str, str | None]:
    """A keyword's name, and the letter that stands for its number: "Ripen N"."""
    match = re.fullmatch(r"(.+) ([NXnx])", block.name.value)
    return (match[1], match[2].casefold()) if match else (block.name.value, None)


def is_taken(name: str) -> bool:
    return collides(name.replace(".", ""))


def check_keywords(
    card_set: CardSet, blocks: Sequence[Block], reader: LineReader
) -> list[Diagnostic]:
    found: list[Diagnostic] = []
    latest: dict[str, Block] = {}
    for block in blocks:
        key = fold(title(block)[0])
        # An expansion may define a base game's keyword anew.
        if key in latest and _is_own(latest[key], card_set):
            hint = f"the first is at {location(latest[key].name.place)}"
            message = f'the keyword "{title(block)[0]}" is defined twice'
            found.append(Diagnostic("duplicate-name", message, block.name.place, hint=hint))
        latest[key] = block
    named = {title(block)[0]: block for block in latest.values()}
    keywords = card_set.keywords
    for name, block in named.items():
        notes = {line: note for line in block.lines if (note := setting(line, "note"))}
        named[name] = Block(block.name, [line for line in block.lines if line not in notes])
        said = " ".join(note.value for note in notes.values())
        keywords[name] = Keyword(name, title(block)[1], (), block.name.place, note=said)
    uses = {name: _uses(block, card_set) for name, block in named.items()}
    sizes: dict[str, int] = {}
    for name in _in_order(uses, card_set, found):
        block, keyword = named[name], keywords[name]
        mistakes = [] if keyword.broken else list(_header_mistakes(block, keyword, card_set))
        speaker = Speaker("", None, keyword.parameter)
        owner = Owner("", None, frozenset(), card_set.lexicon)
        read_lines = [reader.line(text, speaker, owner) for text in block.lines]
        lines = tuple(line for line, _ in read_lines)
        sizes[name] = len(lines) + sum(sizes.get(used, 0) for used in uses[name])
        mistakes += _body_mistakes(keyword, lines, sizes[name])
        found += mistakes + [each for _, diagnostics in read_lines for each in diagnostics]
        broken = keyword.broken or bool(mistakes) or not all(line.abilities for line in lines)
        keywords[name] = keyword._replace(lines=lines, broken=broken)
    return found


def _is_own(block: Block, card_set: CardSet) -> bool:
    return not any(
        block.name.place.file.startswith(str(base)) for base in card_set.game.bases
    ) and all(block.name != each.name for each in card_set.game.keywords)


def _uses(block: Block, card_set: CardSet) -> list[str]:
    """The keywords in a definition. Its mistakes are reported when it is read in earnest."""
    found = []
    for text in block.lines:
        try:
            abilities = read(
                text.value[:2_000], card_set.lexicon, Speaker("", None, title(block)[1])
            ).abilities
        except (ParseError, ReadingError):
            continue
        nodes = with_quoted(*abilities)
        lost = {id(node.keyword) for node in nodes if isinstance(node, n.Grant) and node.loses}
        uses = [node for node in nodes if isinstance(node, n.KeywordUse) and id(node) not in lost]
        found += [use.name for use in uses]
    return found


def _in_order(uses: dict[str, list[str]], card_set: CardSet, found: list[Diagnostic]) -> list[str]:
    """Each keyword after those that it uses. Those that come back to themselves are broken."""
    graph = dict(uses)
    while True:
        try:
            return list(TopologicalSorter(graph).static_order())
        except CycleError as error:
            cycle = error.args[1][::-1]
            message = f'the keyword "{cycle[0]}" is defined by itself'
            hint = " uses ".join(cycle) if len(cycle) > 2 else "say what it does in other words"
            found.append(
                Diagnostic("keyword-cycle", message, card_set.keywords[cycle[0]].place, hint=hint)
            )
            for name in cycle:
                graph[name] = []
                card_set.keywords[name] = card_set.keywords[name]._replace(broken=True)


def _header_mistakes(block: Block, keyword: Keyword, card_set: CardSet) -> Iterator[Diagnostic]:
    name, place = keyword.name, keyword.place
    if is_taken(name):
        message = f'"{name}" cannot be a keyword: it already means something in the card language'
        yield Diagnostic("word-collision", message, place, hint="choose another name")
    if not (block.lines or keyword.note):
        hint = "under its name, write what it does"
        yield Diagnostic("empty-keyword", f'the keyword "{name}" says nothing', place, hint=hint)


def _body_mistakes(keyword: Keyword, lines: Sequence[Line], size: int) -> Iterator[Diagnostic]:
    if size > MAX_NESTING:
        message = (
            f'"{keyword.name}" stands for more than {MAX_NESTING} lines, with the keywords in it'
        )
        yield Diagnostic("too-deep", message, keyword.place, hint="make it simpler")
    for line in lines:
        if any(isinstance(ability, n.SummonedOnlyBy) for ability in line.abilities):
            message = "a keyword cannot say what summons a card"
            yield Diagnostic(
                "misplaced", message, line.source.place, hint="put this on the card itself"
            )


def check_house_rules(card_set: CardSet, reader: LineReader) -> Iterator[Diagnostic]:
    owner = Owner("", None, frozenset(), card_set.lexicon)
    for text in plain_rules(card_set.game.house_rules, card_set.game):
        line, found = reader.line(text, Speaker(stays=None), owner)
        yield from found
        if not all(isinstance(ability, _OPENED) for ability in line.abilities):
            hint = 'open with a trigger ("at the start of your turn,"), or say what always holds'
            yield Diagnostic(
                "misplaced", "this does not say when it happens", text.place, hint=hint
            )
        elif any(contains(ability, n.This) for ability in line.abilities):
            message = 'a house rule is on no card, so "this" means nothing'
            yield Diagnostic(
                "nothing-to-refer-to", message, text.place, hint='say "you", or which cards'
            )
        else:
            card_set.house_rules.append(line)


def check_synonyms(card_set: CardSet) -> Iterator[Diagnostic]:
    known = set(card_set.lexicon.vocabulary)
    for word, meant in card_set.game.synonyms.items():
        for each in phrase(meant.value):
            if each.isalpha() and each not in known and "counter" not in meant.value:
                message = f'"{word}" stands for "{meant.value}", and I don\'t know "{each}"'
                at = max(0, meant.value.casefold().find(each))
                place = meant.locate(at, at + len(each))
                yield unknown(
                    "unknown-word",
                    message,
                    each,
                    place,
                    known,
                    "cardc phrases lists what can be said",
                )
                break


def check_usual_targets(card_set: CardSet) -> Iterator[Diagnostic]:
    for key, text in card_set.game.usual_targets.items():
        try:
            read_part("anyone", text.value, card_set.lexicon, Speaker(stays=None))
        except (ParseError, ReadingError):
            message = f"this does not say which cards or players {key} is for"
            hint = 'such as "any target" or "your opponent"'
            yield Diagnostic("bad-value", message, text.place, hint=hint)
