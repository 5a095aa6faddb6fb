"""When a set is read again, what was worked out about its unchanged lines still holds."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from cardc.compiler.check.lines import LineReader
from cardc.compiler.files.records import CardRecord, Step
from cardc.compiler.model import Card, CardSet
from cardc.grammar.lexicon.words import phrase


def carry_over(
    earlier: CardSet, card_set: CardSet, records: Sequence[CardRecord], reader: LineReader
) -> dict[int, Card]:
    """For a set whose keywords and rules have been read, and whose cards are about to be.

    Returns the bases' cards that stand as they were, by the `id` of their records.
    """
    shared = list(_definitions(card_set))
    if not _same_words(earlier, card_set) or list(_definitions(earlier)) != shared:
        return {}
    cards = earlier.cards + earlier.base_cards
    # A token that a line describes is no name to the lines, and has stats that no field gave it.
    known = [card.record for card in cards if card.record.fields or not card.record.stats]
    # A line can mean a card only if it has the first word of the card's name.
    changed = {" ".join(phrase(name)[:1]) for name, _ in _named(known) ^ _named(records)}

    @cache
    def is_touched(text: str) -> bool:
        said = " ".join(phrase(text)) if changed else ""
        return any(word in said for word in changed)

    if any(map(is_touched, shared)):
        return {}
    faulted, texts = {each.card for each in earlier.diagnostics}, set()
    for card in earlier.cards:
        if card.status == "ok" and card.name not in faulted:
            lines = [line for line in card.lines if not is_touched(line.source.value)]
            reader.remember(card, lines)
            texts |= {line.source.value for line in lines}
    # A copy, since another thread may be adding to it.
    card_set.wordings |= {
        key: words
        for key, words in earlier.wordings.copy().items()
        if isinstance(key, tuple) and key[0] in texts
    }
    return {
        id(card.record): card
        for card in earlier.base_cards
        if card.status == "ok" and not any(is_touched(line.source.value) for line in card.lines)
    }


def _same_words(one: CardSet, other: CardSet) -> bool:
    return one.game.reads_like(other.game) and one.lexicon.tags == other.lexicon.tags


def _named(records: Iterable[CardRecord]) -> set[tuple[str, str]]:
    return {(record.name.value, record.type.value) for record in records}


def _definitions(card_set: CardSet) -> Iterator[str]:
    yield from (meant.value for meant in card_set.game.synonyms.values())
    for keyword in card_set.keywords.values():
        yield f"{keyword.name} {keyword.parameter} {keyword.note}"
        yield from (line.source.value for line in keyword.lines)
    for block in card_set.rulebook.blocks:
        yield f"{block.kind} {block.name.value}"
        yield from _typed(block.steps)


def _typed(steps: Sequence[Step]) -> Iterator[str]:
    for step in steps:
        yield f"{step.text.value} {len(step.steps)}"
        yield from _typed(step.steps)
