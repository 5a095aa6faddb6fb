"""A card's printed text, made from its tree in the game's words."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from cardc.compiler.emit.wording.sentences import Sentences
from cardc.compiler.model import Card, CardSet, Line
from cardc.compiler.model.keywords import expanded, without_reminders
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Speaker
from cardc.grammar.errors import ParseError, ReadingError
from cardc.grammar.reader import Lexicon, read
from cardc.grammar.tree import walk
from cardc.grammar.tree.notes import Note

__all__ = [
    "Run",
    "ability_text",
    "plain_text",
    "printed_lines",
    "reminder",
    "rule_lines",
    "said",
    "wording",
]


class Run(NamedTuple):
    text: str
    style: Literal["plain", "label", "keyword", "reminder", "manual"]


def printed_lines(card: Card, card_set: CardSet) -> list[list[Run]]:
    """One for each ability."""
    lexicon = card_set.lexicon.knowing(card.name, card.tags)
    return [
        runs for line in card.lines for runs in _printed(line, card_set, lexicon, card.as_typed)
    ]


def plain_text(card: Card, card_set: CardSet) -> str:
    return "\n".join(_plain(runs) for runs in printed_lines(card, card_set))


def rule_lines(card_set: CardSet) -> list[list[Run]]:
    lines = card_set.house_rules
    return [runs for line in lines for runs in _printed(line, card_set, card_set.lexicon)]


def wording(ability: n.Ability, speaker: Speaker, card_set: CardSet) -> Sentences:
    """What words an ability, or any part of it."""
    sentences = Sentences(ability, card_set.lexicon.dialect, speaker)
    sentences.names_points = card_set.game.damage_names_points
    sentences.has_allies = card_set.rulebook.is_cooperative
    sentences.own_verbs = card_set.rulebook.verbs
    return sentences


def said(ability: n.Ability, speaker: Speaker, card_set: CardSet) -> list[Run]:
    """An ability's generated wording, without any reminder."""
    label, text = wording(ability, speaker, card_set).ability(ability)
    if isinstance(ability, n.KeywordUse | n.Manual):
        return [Run(text, "keyword" if isinstance(ability, n.KeywordUse) else "manual")]
    if label is None:
        return [Run(text, "plain")]
    return [Run(f"{card_set.game.labels[label].title}:", "label"), Run(f" {text}", "plain")]


def ability_text(ability: n.Ability, line: Line, card_set: CardSet) -> str:
    """One of a line's abilities as it is printed, or else the whole line as it was typed."""
    if (generated := _generated(line, card_set, card_set.lexicon)) is None:
        return line.source.value
    known = (runs for each, runs in zip(line.abilities, generated, strict=True) if each is ability)
    return _plain(next(known, []) or said(ability, line.speaker, card_set))


def reminder(use: n.KeywordUse, card_set: CardSet) -> str:
    """What a keyword stands for, with its number filled in."""
    keyword = card_set.keywords[use.name]
    parts = []
    for line in keyword.lines:
        faithful = _generated(line, card_set, card_set.lexicon) is not None
        if not faithful:
            number = wording(use, line.speaker, card_set).amount(use.amount) if use.amount else ""
            letter = re.compile(rf"\b{keyword.parameter}\b", re.IGNORECASE)
            parts.append(letter.sub(lambda _, said=number: said, line.source.value))  # type: ignore[misc]
        for ability in expanded(line.abilities, use, card_set.lexicon.dialect) if faithful else ():
            if isinstance(ability, n.KeywordUse):
                parts.append(reminder(ability, card_set))
            else:
                parts.append(_plain(said(ability, line.speaker, card_set)))
    return " ".join(parts) or keyword.note


def _plain(runs: list[Run]) -> str:
    return "".join(run.text for run in runs)


def _printed(
    line: Line, card_set: CardSet, lexicon: Lexicon, as_typed: bool = False
) -> Iterator[list[Run]]:
    needs_no_words = line.abilities and all(
        isinstance(ability, n.Manual | n.KeywordUse) for ability in line.abilities
    )
    wanted = needs_no_words or (line.abilities and not (as_typed or card_set.game.as_written))
    generated = _generated(line, card_set, lexicon) if wanted else None
    if generated is None:
        yield _as_written(line, lexicon)
        return
    for ability, runs in zip(line.abilities, generated, strict=True):
        yield _with_reminders(runs, ability, line, card_set)


def _with_reminders(
    runs: list[Run], ability: n.Ability, line: Line, card_set: CardSet
) -> list[Run]:
    """After a keyword that the card has, or gives."""
    uses = (
        [node for node in walk(ability) if isinstance(node, n.KeywordUse)]
        if card_set.keywords
        else []
    )
    for use in dict.fromkeys(uses):
        text = reminder(use, card_set)
        # A bracket that is never closed, in a name or in manual text, would end the reminder.
        if not text or text.count("(") != text.count(")"):
            continue
        *before, last = runs
        name = re.escape(wording(use, line.speaker, card_set).say(use))
        if use is ability:
            runs = [*runs, Run(f" ({text})", "reminder")]
        elif given := re.search(rf"(\b(?:gains?|has|have|and)|,) ({name})(?!\w)", last.text):
            head, tail = last.text[: given.start(2)], last.text[given.end() :]
            added = [Run(given[2], "keyword"), Run(f" ({text.removesuffix('.')})", "reminder")]
            runs = [*before, Run(head, "plain"), *added, Run(tail, "plain")]
    return runs


def _generated(line: Line, card_set: CardSet, lexicon: Lexicon) -> list[list[Run]] | None:
    """The line's wording, if it reads back as the very same tree.

    This is what keeps a card from saying one thing and doing another: where the generated words
    could be taken otherwise, the designer's own are printed.
    """
    if without_reminders(line.source.value, lexicon.dialect) != line.source.value:
        return None
    key = line.source.value, line.speaker, tuple(map(type, line.abilities))
    if card_set.rulebook.has_term(line.source.value):
        return None
    if key not in card_set.wordings:
        printed = [said(ability, line.speaker, card_set) for ability in line.abilities]
        texts = list(map(_plain, printed))
        faithful = texts == [line.source.value] or all(
            ability.note != Note.REORDERED and _reads_as(text, ability, line.speaker, lexicon)
            for text, ability in zip(texts, line.abilities, strict=True)
        )
        card_set.wordings[key] = printed if faithful else None
    found: list[list[Run]] | None = card_set.wordings[key]
    return found


def _reads_as(text: str, ability: n.Ability, speaker: Speaker, lexicon: Lexicon) -> bool:
    try:
        return isinstance(ability, n.Manual) or read(text, lexicon, speaker).abilities == (ability,)
    except (ParseError, ReadingError):
        return False


def _as_written(line: Line, lexicon: Lexicon) -> list[Run]:
    text = line.source.value
    label, colon, rest = text.partition(":")
    if colon and lexicon.is_label(label):
        return [Run(label + colon, "label"), Run(rest, "plain")]
    return [Run(text, "plain")]
