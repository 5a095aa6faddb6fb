"""Counters are never declared, so one that nothing places is found by looking at the whole set."""

from collections.abc import Iterator
from dataclasses import replace

from cardc.compiler.diagnostics import Diagnostic
from cardc.compiler.diagnostics.hints import unknown
from cardc.compiler.diagnostics.spelling import Speller, closest
from cardc.compiler.model import Card, CardSet, Line
from cardc.grammar import nodes as n
from cardc.grammar.tree import Node, walk


def _mentions(line: Line) -> Iterator[tuple[str, Node]]:
    if any(word in line.source.value.casefold() for word in ("counter", "marker")):
        for node in walk(*line.abilities):
            if isinstance(node, n.ChangeCounters | n.Counters | n.CounterTest):
                yield node.counter, node


def _stat_counters(
    card_set: CardSet, found: list[tuple[Card | None, Line, str, Node]], unread: str
) -> Iterator[Diagnostic]:
    """A "level counter" sounds as if it changed a level."""
    stats = card_set.lexicon.dialect.stats.values()
    used = {name for *_, name, node in found if getattr(node, "change", "") != "put"}
    for card, line, name, _ in found:
        word = next((word for word in stats if word.singular == name), None)
        if word and name not in used and f"{name} counter" not in unread:
            message = f"a {name} counter does not change a card's {name}, and nothing counts them"
            hint = f'say "… gains 1 {name}"'
            where, owner = line.source.place, card.name if card else ""
            yield Diagnostic("never", message, where, "warning", hint=hint, card=owner)


def check_counters(card_set: CardSet) -> Iterator[Diagnostic]:
    lines = card_set.all_lines(with_rulebook=True)
    mentions = [(card, line, *each) for card, line in lines for each in _mentions(line)]
    placed = {name for *_, name, node in mentions if getattr(node, "change", "") == "put"}
    # What places a counter may be in text that has an error, or that is manual.
    unread = " ".join(
        line.source.value.casefold()
        for _, line in lines
        if not line.abilities or isinstance(line.abilities[0], n.Manual)
    )
    slips, speller = set(), Speller(sorted(placed))
    yield from _stat_counters(card_set, mentions, unread)
    for card, line in lines:
        for name in dict(_mentions(line)):
            if name in placed or f"{name} counter" in unread:
                continue
            at = line.source.value.casefold().find(f"{name} counter")
            place = (
                line.source.locate(at, at + len(name)) if name and at >= 0 else line.source.place
            )
            message = (
                f"nothing puts {f'{name} counters' if name else 'counters with no name'} on a card"
            )
            if name and at >= 0 and closest(name, speller):
                found = unknown("unknown-counter", message, name, place, speller)
                slips.add(id(card))
            else:
                hint = f"say somewhere: put a {name or 'mold'} counter on this"
                found = Diagnostic(
                    "never", f"{message}, so there are never any", place, "warning", hint=hint
                )
            yield replace(found, card=card.name if card else "")
    card_set.cards = [replace(c, status="error") if id(c) in slips else c for c in card_set.cards]
