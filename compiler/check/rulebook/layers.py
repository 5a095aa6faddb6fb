"""Lays a game's rulebook over those that it inherits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardc.compiler.diagnostics import Diagnostic
from cardc.compiler.diagnostics.hints import listing, unknown
from cardc.compiler.diagnostics.report import location
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import Rule, Step, Text
from cardc.compiler.sources.rulebook import NAMED_KINDS, rule_header
from cardc.compiler.sources.spans import quoted, setting, unquoted


def overlaid(layers: Sequence[Sequence[Rule]], found: list[Diagnostic]) -> list[Rule]:
    """`layers` runs from the furthest base to the game itself. Each move ends up in its phase."""
    book: list[Rule] = []
    for layer in layers:
        own = _merged(layer, found)
        # A move may be for a phase that is defined after it.
        for rule in sorted(own, key=lambda rule: rule.kind == "move"):
            mistake = _lay_move(rule, book) if rule.kind == "move" else _lay(rule, book)
            found += [mistake] if mistake else []
    return book


def as_move(step: Step) -> Rule | None:
    """The move that a line of a phase opens, if it opens one."""
    header = rule_header(step.text)
    if header is None or header.kind != "move" or not header.name.value:
        return None
    return Rule("move", header.name, [*map(Step, header.inline), *step.steps])


def _key(rule: Rule) -> tuple[str, str]:
    return rule.kind, fold(rule.name.value)


def _merged(layer: Sequence[Rule], found: list[Diagnostic]) -> list[Rule]:
    """Blocks with no name add up, so that a game may have several endings."""
    by_key: dict[tuple[str, str, bool], Rule] = {}
    for rule in layer:
        key, place = (*_key(rule), rule.removes), rule.name.place
        if not rule.name.value and rule.kind in NAMED_KINDS and rule.kind != "rule":
            hint = f'write {rule.kind} "Its Name"'
            found.append(
                Diagnostic("missing-name", f"a {rule.kind} needs a name", place, hint=hint)
            )
        elif key not in by_key:
            by_key[key] = rule
        elif rule.name.value:
            message = f'the {rule.kind} "{rule.name.value}" is defined twice'
            hint = f"the first is at {location(by_key[key].name.place)}"
            found.append(Diagnostic("duplicate-name", message, place, hint=hint))
        else:
            by_key[key] = replace(rule, steps=by_key[key].steps + rule.steps)
    return list(by_key.values())


def _taken(rule: Rule, name: str) -> tuple[Text | None, Rule]:
    """The value of one of a block's settings, and the block without it."""
    for step in rule.steps:
        if (value := setting(step.text, name)) is not None:
            rest = replace(rule, steps=[each for each in rule.steps if each is not step])
            return value._replace(value=unquoted(value.value) or value.value), rest
    return None, rule


def _missing(kind: str, name: Text, known: list[str]) -> Diagnostic:
    message = (
        f'this game has no {kind} called "{name.value}"' if name.value else f"no {kind} is here"
    )
    hint = f"it has {listing(map(quoted, known))}" if any(known) else ""
    return unknown("unknown-name", message, name.value, name.place, known, hint)


def _names(book: list[Rule], *kinds: str) -> list[str]:
    return [rule.name.value for rule in book if rule.kind in kinds]


def _lay(rule: Rule, book: list[Rule]) -> Diagnostic | None:
    keys = list(map(_key, book))
    at = keys.index(_key(rule)) if _key(rule) in keys else len(book)
    if rule.removes and at == len(book):
        return _missing(rule.kind, rule.name, _names(book, rule.kind))
    del book[at : at + 1], keys[at : at + 1]
    mistake = None
    for side, offset in (("before", 0), ("after", 1)) if rule.kind == "phase" else ():
        neighbour, rule = _taken(rule, side)
        if neighbour and ("phase", fold(neighbour.value)) in keys:
            at = keys.index(("phase", fold(neighbour.value))) + offset
        elif neighbour:
            mistake = _missing("phase", neighbour, _names(book, "phase"))
    book[at:at] = [] if rule.removes else [rule]
    return mistake


def moves_in(book: list[Rule]) -> Iterator[tuple[int, Step, Rule]]:
    for at, rule in enumerate(book):
        for step in rule.steps if rule.kind in ("phase", "answers", "paying") else ():
            if move := as_move(step):
                yield at, step, move


def _lay_move(rule: Rule, book: list[Rule]) -> Diagnostic | None:
    phase, rule = _taken(rule, "phase")
    homes = [
        at for at, each in enumerate(book) if phase and _key(each) == ("phase", fold(phase.value))
    ]
    if phase and not homes:
        return _missing("phase", phase, _names(book, "phase"))
    new = Step(Text(f"move {quoted(rule.name.value)}:", rule.name.place), rule.steps)
    olds = [(at, step) for at, step, move in moves_in(book) if _key(move) == _key(rule)]
    olds = [(at, step) for at, step in olds if not homes or at in homes]
    for at, old in olds:
        steps = [new if s is old else s for s in book[at].steps if s is not old or not rule.removes]
        book[at] = replace(book[at], steps=steps)
    if olds:
        return None
    if rule.removes:
        return _missing("move", rule.name, [move.name.value for _, _, move in moves_in(book)])
    if not homes:
        message = f'the move "{rule.name.value}" belongs to no phase'
        hint = "indent it under its phase, or add a line that names one: phase: Main"
        return Diagnostic("misplaced", message, rule.name.place, hint=hint)
    steps = book[homes[0]].steps
    after = max((at + 1 for at, step in enumerate(steps) if as_move(step)), default=len(steps))
    book[homes[0]] = replace(book[homes[0]], steps=[*steps[:after], new, *steps[after:]])
    return None
