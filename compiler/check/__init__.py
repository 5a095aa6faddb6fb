"""From what the readers found to a checked set: trees for its text, and every mistake in it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from cardc.compiler.check.cards import Checker, tags_of
from cardc.compiler.check.counters import check_counters
from cardc.compiler.check.definitions import (
    check_house_rules,
    check_keywords,
    check_synonyms,
    check_usual_targets,
    is_taken,
    title,
)
from cardc.compiler.check.reminders import reminded_keywords
from cardc.compiler.check.reuse import carry_over
from cardc.compiler.check.rulebook import (
    check_rulebook,
    check_soundness,
    declare,
    overlaid,
    with_rulebook,
)
from cardc.compiler.check.tokens import define_tokens
from cardc.compiler.cores import spread_small
from cardc.compiler.diagnostics import Diagnostic, has_errors
from cardc.compiler.diagnostics.report import location
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import Block, CardRecord, Rule
from cardc.compiler.games.dialect import dialect_of
from cardc.compiler.model import Card, CardSet
from cardc.compiler.sources.rules_text import plain_rules, plain_steps
from cardc.grammar.reader import Lexicon
from cardc.grammar.tree.nodes import Manual

__all__ = ["Checker", "check_set"]


def check_set(
    card_set: CardSet,
    records: Sequence[CardRecord],
    keywords: Sequence[Block],
    inherited: Sequence[CardRecord],
    manual: bool = False,
    rules: Sequence[Sequence[Rule]] = (),
    earlier: CardSet | None = None,
    worded: bool = False,
) -> None:
    """Fills in the set's cards, keywords, house rules and rulebook.

    With `manual`, no text is an error. `rules` has the rulebook of each base, and then its own.
    An `earlier` set that is much like this one saves work, and changes no result. Nor does
    `worded`, with which each card's wording is worked out beside its reading, and kept.
    """
    game = card_set.game
    in_rulebook: list[Diagnostic] = []
    rules = [[replace(r, steps=plain_steps(r.steps, game)) for r in each] for each in rules]
    book = card_set.rulebook = declare(overlaid(rules, in_rulebook), in_rulebook)
    every = [*records, *inherited]
    blocks = [Block(b.name, plain_rules(b.lines, game)) for b in (*game.keywords, *keywords)]
    tags = [*game.tags, *(tag for record in every for tag in tags_of(record))]

    def lexicon() -> Lexicon:
        return Lexicon(
            with_rulebook(dialect_of(game), book),
            dict.fromkeys(record.name.value for record in every),
            {fold(tag): tag for tag in reversed(tags)}.values(),
            {fold(name): name for name, _ in map(title, blocks) if not is_taken(name)}.values(),
            {word: meant.value for word, meant in game.synonyms.items()} | book.terms,
            verbs=book.verbs,
        )

    card_set.lexicon = lexicon()
    if not (manual or game.prototype or game.readings.reminders):
        lines = plain_rules([t for each in every for t in each.abilities if "(" in t.value], game)
        defined = [title(block)[0] for block in blocks]
        if reminded := list(reminded_keywords(lines, card_set.lexicon, defined)):
            blocks += reminded
            card_set.lexicon = lexicon()
    checker = Checker(card_set, manual, every)
    found = card_set.diagnostics
    found += check_synonyms(card_set)
    found += check_usual_targets(card_set)
    found += check_keywords(card_set, blocks, checker.reader)
    found += check_house_rules(card_set, checker.reader)
    in_rulebook += check_rulebook(card_set, checker.reader)
    book.broken = has_errors(in_rulebook) or not book.is_read()
    kept = carry_over(earlier, card_set, every, checker.reader) if earlier else {}
    first = {fold(record.name.value): record for record in reversed(records)}

    def checked(record: CardRecord) -> tuple[Card, list[Diagnostic], dict[object, Any]]:
        twin = first[fold(record.name.value)]
        card, mistakes = checker.card(record, [] if twin is record else [_duplicate(record, twin)])
        is_worded = worded and card.status != "error"
        return card, mistakes, _new_wordings(card, card_set) if is_worded else {}

    results = spread_small(checked, records)
    for (card, diagnostics, wordings), record in zip(results, records, strict=True):
        if card.record is not record:  # It is a copy, from a worker.
            card = replace(card, record=record)
            # Only so many errors get advice, and which ones must not depend on who was quickest.
            if card.status == "error":
                card, diagnostics, wordings = checked(record)
        card_set.cards.append(card)
        card_set.wordings |= wordings
        found += diagnostics
    card_set.base_cards += [kept.get(id(each)) or checker.card(each)[0] for each in inherited]
    across_cards = [*check_counters(card_set), *define_tokens(card_set)]
    if game.prototype:
        doubted = {each.card for each in across_cards}
        card_set.cards = [_as_manual(c) if c.name in doubted else c for c in card_set.cards]
    found += [each for each in across_cards if not (game.prototype and each.card)]
    in_rulebook += check_soundness(card_set)
    book.broken |= has_errors(in_rulebook)
    found += in_rulebook


def _new_wordings(card: Card, card_set: CardSet) -> dict[object, Any]:
    from cardc.compiler.emit.wording import printed_lines

    known = len(card_set.wordings)
    printed_lines(card, card_set)
    return dict(islice(reversed(card_set.wordings.items()), len(card_set.wordings) - known))


def _as_manual(card: Card) -> Card:
    lines = tuple(line._replace(abilities=(Manual(line.source.value),)) for line in card.lines)
    return replace(card, lines=lines, status="manual", as_typed=True)


def _duplicate(record: CardRecord, first: CardRecord) -> Diagnostic:
    name = record.name
    hint = f"the first is at {location(first.name.place)}\nrename one, or set its copies"
    return Diagnostic(
        "duplicate-name", f'two cards are called "{name.value}"', name.place, hint=hint
    )
