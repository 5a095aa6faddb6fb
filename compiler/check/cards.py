"""Checks one card: its type, its stats, and each of its lines."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from cardc.compiler.check.lines import LineReader
from cardc.compiler.check.meaning import Owner
from cardc.compiler.check.rulebook import coded_stats
from cardc.compiler.diagnostics import Diagnostic, has_errors
from cardc.compiler.diagnostics.hints import listing, unknown
from cardc.compiler.diagnostics.spelling import closest, fold
from cardc.compiler.files.records import UNTYPED, CardRecord, Text
from cardc.compiler.model import Card, CardSet, Line, Status
from cardc.compiler.sources.collector import Collector, split_field
from cardc.compiler.sources.rules_text import plain_rules
from cardc.compiler.sources.spans import cut, joined, setting, shown
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Speaker
from cardc.grammar.lexicon.words import collides, indefinite, phrase
from cardc.grammar.tree import walk
from cardc.grammar.tree.notes import Note


def _run_together(texts: list[Text], read: list[tuple[Line, list[Diagnostic]]]) -> list[Text]:
    """A line can go on about the card that the one above attaches to, or pays with."""
    whole: list[Text] = []
    is_attached = is_cost = False
    for text, (line, found) in zip(texts, read, strict=True):
        notes = {node.note for node in walk(*line.abilities)}
        is_lost = any(each.code == "nothing-to-refer-to" for each in found)
        if (is_attached and Note.ASSUMED in notes) or (is_cost and is_lost):
            whole[-1] = joined([whole[-1], text], " " if whole[-1].value.endswith(".") else ". ")
        else:
            whole.append(text)
            is_attached = Note.ATTACHED in notes
            is_cost = any(isinstance(ability, n.PlayCost) for ability in line.abilities[-1:])
    return whole


def _tokens_made(read: Sequence[tuple[Line, object]]) -> list[str]:
    nodes = walk(*(ability for line, _ in read for ability in line.abilities))
    return [
        str(each.model)
        for each in nodes
        if isinstance(each, n.Create) and each.stats and each.model
    ]


def tags_of(record: CardRecord) -> list[str]:
    typed = record.fields["tags"].value if "tags" in record.fields else ""
    return [" ".join(tag.split()) for tag in re.split("[,;]", typed) if tag.strip()]


class Checker:
    def __init__(
        self, card_set: CardSet, manual: bool = False, records: Sequence[CardRecord] = ()
    ) -> None:
        """`records` are the set's cards, where these have not been checked yet."""
        self._set, self._game, self._manual = card_set, card_set.game, manual
        self._manual |= self._game.prototype
        self._words = Collector(Path(), self._game)
        records = records or [card.record for card in card_set.cards + card_set.base_cards]
        types = {each.name.value: self._words.types.get(fold(each.type.value)) for each in records}
        self.reader = LineReader(card_set, types)

    def card(
        self, record: CardRecord, known: Sequence[Diagnostic] = ()
    ) -> tuple[Card, list[Diagnostic]]:
        name = record.name.value
        found = list(known)
        kind = self._type(record, found)
        lexicon = self._set.lexicon.knowing(name, tags_of(record))
        tags = tuple(dict.fromkeys(lexicon.tags.get(t.casefold(), t) for t in tags_of(record)))
        rules = plain_rules(record.abilities, self._game)
        kind, rules = self._as_trap(kind, rules)
        meant_fields = {line: self._misspelt_field(line, record) for line in rules}
        found += [mistake for _, mistake in filter(None, meant_fields.values())]
        named = {*record.fields, *(field for field, _ in filter(None, meant_fields.values()))}
        if kind and fold(record.type.value) in self._words.types:
            found += self._stats(record, kind, named)
        found += self._swallowed(record)
        stays = kind in lexicon.dialect.staying_types if kind else None
        named |= {key for key, stat in self._game.stats.items() if stat.start is not None}
        owner = Owner(name, kind, frozenset(named), lexicon)
        texts = [line for line, meant in meant_fields.items() if not meant]
        read = [self._line(text, owner, stays, "") for text in texts]
        if (whole := _run_together(texts, read)) != texts:
            texts, read = whole, [self._line(text, owner, stays, "") for text in whole]
        if not all(line.abilities for line, _ in read) and (made := _tokens_made(read)):
            # One line may speak of the tokens that another makes.
            owner = owner._replace(lexicon=lexicon.with_tokens(made))
            read = [self._line(text, owner, stays, "") for text in texts]
        counters = {
            getattr(node, "counter", None) for line, _ in read for node in walk(*line.abilities)
        }
        if "" in counters and len(kinds := sorted(filter(None, counters))) == 1:
            # A plain "counter" is the one kind that the card names.
            read = [self._line(text, owner, stays, kinds[0]) for text in texts]
        lines = tuple(line for line, _ in read)
        found += [diagnostic for _, diagnostics in read for diagnostic in diagnostics]
        abilities = [ability for line in lines for ability in line.abilities]
        found += self._misplaced_discounts(lines, abilities, record.stats)
        values, stuck = self._values(record)
        coded = coded_stats(record, kind, self._game, found)
        as_typed = (
            record.as_written
            or stuck
            or any(
                line.abilities == (n.Manual(line.source.value),)
                and not setting(line.source, "manual")
                for line in lines
            )
        )
        status: Status = "ok"
        if record.broken or has_errors(found) or not all(line.abilities for line in lines):
            status = "error"
        elif stuck or self.reader.has_manual_text(abilities):
            status = "manual"
        stats = {key: record.stats[key] for key in self._game.stats if key in record.stats}
        card = Card(
            name, kind or record.type.value, stats, tags, lines, status, record, values, as_typed
        )
        return replace(card, coded=coded), [replace(each, card=name) for each in found]

    def _misplaced_discounts(
        self, lines: Sequence[Line], abilities: Sequence[n.Ability], stats: Mapping[str, int]
    ) -> Iterator[Diagnostic]:
        """With no price to lower, "this costs less" seems to be about what the text pays."""
        costs = walk(*(each for each in abilities if isinstance(each, n.PlayCost)))
        payment = self._game.rules.payment
        message = f"this changes the card's {payment.cost}, and not what its text pays"
        hint = f'give the price as a field, "{payment.cost}: …", and leave out the "pay"'
        if payment.block == "turn":
            message = "this changes the turn on which the card can be played, not what is paid"
            hint = 'say "can be played … turns sooner", or "pay … equal to … minus …"'
        elif stats.get(payment.cost or ""):
            return
        for line in lines if any(isinstance(each, n.ChangeBalance) for each in costs) else ():
            if any(
                isinstance(each, n.Adjust)
                and (each.subject, each.number) == (n.This(), "price")
                and "turn" not in line.source.value[slice(*each.span)].casefold()
                for each in walk(*line.abilities)
            ):
                yield Diagnostic("two-readings", message, line.source.place, "warning", hint=hint)

    def _as_trap(self, kind: str | None, rules: Sequence[Text]) -> tuple[str | None, list[Text]]:
        """A card whose text opens with a kind of trap, as in "Secret: When …", is of that kind."""
        traps = [each.name for each in self._game.rules.types if each.trap and kind in each.kinds]
        lines = list(rules)
        for at, line in enumerate(lines if traps else ()):
            word, _, rest = line.value.partition(":")
            if (named := self._words.types.get(fold(word))) in traps and rest.strip():
                kind, lines[at] = (
                    named,
                    cut(line, len(line.value) - len(rest.lstrip()), len(line.value)),
                )
        return kind, lines

    def _values(self, record: CardRecord) -> tuple[dict[str, str], bool]:
        """Each stat as it prints, and whether any that should be a number is not."""
        values, stuck = {}, False
        for key, stat in self._game.stats.items():
            if stat.holds == "numbers" and key in record.stats:
                values[key] = f"{stat.prefix}{record.stats[key]}"
            elif stat.holds != "numbers" and key in record.fields:
                typed = record.fields[key].value
                values[key] = stat.prefix + typed if typed.isdecimal() else typed
                stuck |= stat.holds == "anything" and key not in record.stats
        return values, stuck

    def _type(self, record: CardRecord, found: list[Diagnostic]) -> str | None:
        """The card's type, or the one that it surely means, by which to check the rest."""
        typed, types = record.type, self._words.types
        if fold(typed.value) in types:
            return types[fold(typed.value)]
        if not typed.value and self._game.prototype and UNTYPED in self._game.types:
            return UNTYPED
        choices = f"use {listing((each.term.singular for each in self._game.types.values()), 'or')}"
        if typed.value:
            message = f"{shown(typed.value)} is not a type of card in {self._game.title}"
            known = [*self._game.types, *types, *(() if typed.place.cell else ("keyword", "test"))]
            found.append(unknown("unknown-type", message, typed.value, typed.place, known, choices))
        elif not record.broken:
            found.append(
                Diagnostic("missing-type", "this card has no type", typed.place, hint=choices)
            )
        return types.get(closest(typed.value, types) or "")

    def _stats(self, record: CardRecord, kind: str, named: set[str]) -> Iterator[Diagnostic]:
        words = self._game.types[kind]
        a_card = indefinite(words.term.singular)
        for stat in words.stats:
            if stat not in named:
                word = self._game.stats[stat].term.singular
                hint = (
                    f"fill in its {word}"
                    if record.name.place.cell
                    else f'add a line such as "{word}: 3"'
                )
                yield Diagnostic(
                    "missing-stat", f"{a_card} needs its {word}", record.name.place, hint=hint
                )
        for stat in record.stats:
            if stat not in words.stats + words.optional_stats:
                message = f"{a_card} has no {self._game.stats[stat].term.singular}"
                hint = "remove this, or change the card's type"
                yield Diagnostic("no-such-stat", message, record.fields[stat].place, hint=hint)

    def _swallowed(self, record: CardRecord) -> Iterator[Diagnostic]:
        """Lines that go on with a field by their indent, and look like no part of it."""
        for name, text in record.fields.items():
            for start, place in text.continued if not text.place.cell else ():
                key, colon, _ = text.value[start : start + place.length].partition(":")
                if colon and (fold(key) in self._words.labels or fold(key) in self._words.fields):
                    message = f"this is indented further, so it is read as more of the {name}"
                    hint = "line it up with the line above"
                    yield Diagnostic("continued-line", message, place, "warning", hint=hint)

    def _misspelt_field(self, line: Text, record: CardRecord) -> tuple[str, Diagnostic] | None:
        key, colon, value = line.value.partition(":")
        fields, labels = self._words.fields, self._words.labels
        if not colon or len(key) > 30 or fold(key) in labels or self._manual or collides(key):
            return None
        if self._set.lexicon.game_words.issuperset(phrase(key)):
            return None
        meant = closest(key, [*fields, *labels])
        if meant not in fields:
            return None
        typed = cut(line, 0, len(key))
        error = unknown(
            "unknown-field", f"{shown(typed.value)} is not a field", key, typed.place, [meant or ""]
        )
        field = split_field(line._replace(value=f"{meant}:{value}"), fields)
        suits = field and field[0] not in record.fields and self._words.suits(*field)
        return fields[meant or ""], error if suits else replace(error, suggestion=None)

    def _line(
        self, text: Text, owner: Owner, stays: bool | None, counter: str
    ) -> tuple[Line, list[Diagnostic]]:
        # Most lines do not name their card, and then read the same on every card.
        named = not owner.name.isascii() or any(
            word in text.value.casefold()
            for at, word in enumerate(phrase(owner.name))
            if not at or len(word) > 3
        )
        fights = owner.type in owner.lexicon.dialect.fighting_types if stays else None
        speaker = Speaker(owner.name if named else "", stays, None, counter, fights=fights)
        line, found = self.reader.line(text, speaker, owner, teach=not self._manual)
        if self._game.prototype and (found or not line.abilities):
            # A doubtful reading is no reading: the text was not written for this language.
            return Line(text, (n.Manual(text.value),), speaker), []
        if line.abilities or not self._manual or setting(text, "manual"):
            return line, found
        message = "this does not compile, so it is printed as typed and never runs"
        hint = "cardc check without --manual says why"
        warning = Diagnostic("made-manual", message, text.place, "warning", hint=hint)
        return Line(text, (n.Manual(text.value),), speaker), [warning]
