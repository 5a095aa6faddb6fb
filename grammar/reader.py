"""A line of text to its tree, through each stage in turn."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

from cardc.grammar.dialect import Speaker
from cardc.grammar.errors import MAX_NESTING, MisreadingError, ParseError, ReadingError, too_deep
from cardc.grammar.lexicon import Lexicon, named
from cardc.grammar.lower import Lowering
from cardc.grammar.lower.context import Context
from cardc.grammar.resolve import abilities_in, canonical, steps_in
from cardc.grammar.tree import Sealed, Span, rewrite, walk
from cardc.grammar.tree import nodes as n

__all__ = ["Lexicon", "Reading", "read", "read_part"]

_NESTING = (n.If, n.May, n.Cost, n.Later, n.ForEach, n.Times, n.Half, n.Sum, n.Count, n.Holder)
#: The errors after which a line is read again. A `ParseError` has no code.
_MAY_BE_HURRIED = ("", "unclear", "nothing-to-refer-to", "no-duration", "not-a-cost")
_Tree = TypeVar("_Tree")


class Reading(NamedTuple):
    abilities: tuple[n.Ability, ...]
    #: Each keyword that was typed with a reminder, the reminder's text, and its place.
    reminders: tuple[tuple[n.KeywordUse, str, Span], ...] = ()


def read(line: str, lexicon: Lexicon, speaker: Speaker) -> Reading:
    """Raises `ParseError` or `ReadingError` unless the line has exactly one meaning."""

    def resolved(links: Any, c: Context) -> tuple[n.Ability, ...]:
        abilities = _shallow(abilities_in(links, c))
        abilities = _unquoted(abilities, line, lexicon, speaker)
        return tuple(canonical(ability, lexicon.dialect, speaker) for ability in abilities)

    if speaker.part not in (None, "rule"):
        return Reading((_step(line, lexicon, speaker),))
    abilities = _only_meaning("line", line, lexicon, speaker, resolved)
    uses = [use for use in walk(*abilities) if isinstance(use, n.KeywordUse)]
    typed = [(use, getattr(use, "reminder", None)) for use in uses]
    return Reading(abilities, tuple((use, said[0], said[1]) for use, said in typed if said))


def _step(line: str, lexicon: Lexicon, speaker: Speaker) -> n.Ability:
    """A line of a rulebook, as an ability that opens by naming what "it" and "they" were before.

    A condition becomes an "if" with nothing under it, and any other part is kept under no name.
    """
    seeds = [n.Keep(w, named(w, role)[1]) for w, role in speaker.names if w in ("it", "they")]

    def resolved(meaning: Any, c: Context) -> n.Ability:
        if speaker.part == "step":
            block = _unquoted(
                steps_in(meaning, c), line, lexicon, speaker._replace(part=None, names=())
            )
        else:
            block = (n.If(meaning, ()) if speaker.part == "condition" else n.Keep("", meaning),)
        whole = n.Bare((*seeds, *_shallow(block))).but(span=c.span)
        return canonical(whole, lexicon.dialect, speaker)

    sort = "line" if speaker.part == "step" else speaker.part or ""
    return _only_meaning("nameable" if sort == "value" else sort, line, lexicon, speaker, resolved)


def read_part(sort: str, text: str, lexicon: Lexicon, speaker: Speaker) -> Any:
    """One sort of phrase, such as "cards", whose pronouns have not been looked up."""
    return _only_meaning(sort, text, lexicon, speaker, lambda part, _: part)


def _only_meaning(
    sort: str,
    line: str,
    lexicon: Lexicon,
    speaker: Speaker,
    resolved: Callable[[Any, Context], _Tree],
) -> _Tree:
    """As it stands if it can be, then with its shorthand spelled out, then by the loose rows."""
    c = Context(lexicon.dialect, speaker, (0, len(line)))
    tokens = lexicon.tokens(line, speaker)
    try:
        return _meaning_of(sort, line, Lowering(tokens, lexicon.game, c), c, resolved)
    except (ParseError, ReadingError) as first:
        error = first
    longer = lexicon.tokens(line, speaker, shorthand=True)
    is_same = longer[:2] == tokens[:2] and not any(longer.others)
    for rows in [lexicon.game] * (not is_same) + [lexicon.game.loosened] * (not speaker.part):
        if not longer.words or getattr(error, "code", "") not in _MAY_BE_HURRIED:
            break
        try:
            return _meaning_of(sort, line, Lowering(longer, rows, c), c, resolved)
        except ParseError as other:
            # Some loose row fits nearly any one word.
            gained = sum(error.span[0] <= word.start < other.span[0] for word in longer.words)
            if isinstance(error, ParseError) and gained > (rows is not lexicon.game):
                error = other
        except ReadingError as other:
            # A loose row fits much that it was not meant for, so its complaint says little.
            if rows is lexicon.game or not isinstance(other, MisreadingError):
                error = other
    raise error


def _meaning_of(
    sort: str, line: str, lowering: Lowering, c: Context, resolved: Callable[[Any, Context], _Tree]
) -> _Tree:
    readings: list[Any] = []
    errors: list[ReadingError] = []
    try:
        for meaning in lowering.meanings(sort):
            try:
                if isinstance(meaning, ReadingError):
                    raise meaning
                if (tree := resolved(meaning, c)) not in readings:
                    readings.append(tree)
            except ReadingError as error:
                errors.append(error)
    except ReadingError as error:
        errors = [error]
    except RecursionError:
        raise too_deep(c.span) from None
    if len(readings) > 1:
        shown = [each for each in readings if _are_abilities(each)]
        raise ReadingError("ambiguous", "this can be read in two ways", c.span, readings=shown)
    if not readings:
        # Of wrong ways to cut the line, the one that got furthest is the likeliest to be meant.
        sound = [error for error in errors if not isinstance(error, MisreadingError)]
        raise _quoting(sound[0] if sound else max(errors, key=lambda error: error.span[1]), line)
    tree_of_line: _Tree = readings[0]
    return tree_of_line


def _unquoted(tree: _Tree, line: str, lexicon: Lexicon, speaker: Speaker) -> _Tree:
    """With each ability in quotation marks read as a line of its own."""

    def inside(node: Any) -> n.Quoted | None:
        if not isinstance(node, n.Quoted):
            return None
        reading = read(cast(str, node.inside), lexicon, Speaker(counter=speaker.counter))
        return node.but(inside=Sealed(*reading.abilities))

    return rewrite(tree, inside) if n.Quoted in map(type, walk(*cast(Any, tree))) else tree


def _are_abilities(tree: object) -> bool:
    return isinstance(tree, tuple) and all(isinstance(each, n.Ability) for each in tree)


def _quoting(error: ReadingError, line: str) -> ReadingError:
    def filled(text: str) -> str:
        return re.sub(r"\0(\d+):(\d+)\0", lambda span: line[int(span[1]) : int(span[2])], text)

    error.message, error.hint = filled(error.message), filled(error.hint)
    error.fixes = list(map(filled, error.fixes))
    return error


def _shallow(roots: tuple[_Tree, ...]) -> tuple[_Tree, ...]:
    if len(walk(*cast(Any, roots))) <= MAX_NESTING:
        return roots
    work: list[tuple[Any, int]] = [(root, 0) for root in roots]
    for node, depth in work:
        if depth > MAX_NESTING:
            raise too_deep(node.span)
        work += [(child, depth + isinstance(child, _NESTING)) for child in node.children()]
    return roots
