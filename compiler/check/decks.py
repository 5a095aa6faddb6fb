"""Checks each deck against the deck rules of its format."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cardc.compiler.diagnostics import Diagnostic, Place, has_errors
from cardc.compiler.diagnostics.hints import counted, listing, unknown
from cardc.compiler.diagnostics.spelling import Speller, fold
from cardc.compiler.files.records import DeckFile
from cardc.compiler.games.model import STANDARD, DeckLimit, DeckRules
from cardc.compiler.model import Card, CardSet, Deck
from cardc.compiler.sources import read_deck


class _Entry(NamedTuple):
    copies: int
    card: Card
    place: Place


def check_decks(card_set: CardSet, paths: list[Path], all_read: bool = True) -> None:
    """Fills the set's decks. Unless `all_read`, a missing card may be in an unreadable file."""
    cards = {fold(card.name): card for card in [*card_set.base_cards, *reversed(card_set.cards)]}
    names_known = Speller(card.name for card in cards.values() if paths)
    for deck in [*(read_deck(path, cards) for path in paths), *_in_columns(card_set)]:
        path = deck.path
        found = list(deck.diagnostics)
        format_name = _format(deck, card_set, found)
        entries = [
            _Entry(copies, cards[fold(name.value)], name.place)
            for copies, name in deck.entries
            if fold(name.value) in cards
        ]
        if all_read:
            found += _unknown_cards(deck, cards, names_known, card_set)
        found += _broken_base_cards(entries, card_set)
        found += _tokens(entries, card_set)
        size = sum(copies for copies, _ in deck.entries)
        if format_name:
            rules = card_set.game.formats[format_name].deck
            found += _size(deck, size, rules, format_name)
            found += _copies(entries, rules, format_name)
            for limit in rules.limits:
                found += _limit(entries, limit, format_name)
        legal = not has_errors(found) and len(entries) == len(deck.entries)
        names = tuple(entry.card.name for entry in entries for _ in range(entry.copies))
        card_set.decks.append(Deck(path.stem, path, format_name or STANDARD, names, legal))
        card_set.diagnostics += found


def _in_columns(card_set: CardSet) -> list[DeckFile]:
    """The decks that a spreadsheet lists as columns of counts, as if each were a file."""
    decks: dict[str, DeckFile] = {}
    for card in card_set.cards:
        for name, (copies, cell) in card.record.decks.items():
            if copies:
                path = card_set.folder / f"{_spaced(name) or 'deck'}.deck"
                decks.setdefault(name, DeckFile(path)).entries.append(
                    (copies, cell._replace(value=card.name))
                )
    return list(decks.values())


def _spaced(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(name)))


def _format(deck: DeckFile, card_set: CardSet, found: list[Diagnostic]) -> str | None:
    formats = {_spaced(name): name for name in card_set.game.formats}
    if typed := deck.format:
        if _spaced(typed.value) not in formats:
            names = list(formats.values())
            message = f'{card_set.game.title} has no format called "{typed.value}"'
            hint = f"it has {listing(names)}"
            found.append(unknown("unknown-format", message, typed.value, typed.place, names, hint))
        return formats.get(_spaced(typed.value))
    folders = deck.path.parent.parts[len(card_set.folder.parts) :]
    for part in (deck.path.stem, *reversed(folders)):
        if named := [name for name in formats if f" {name} " in f" {_spaced(part)} "]:
            return formats[max(named, key=len)]
    return STANDARD


def _unknown_cards(
    deck: DeckFile, cards: dict[str, Card], known: Speller, card_set: CardSet
) -> Iterator[Diagnostic]:
    for _, name in deck.entries:
        if fold(name.value) not in cards:
            message = f'{card_set.title} has no card called "{name.value}"'
            yield unknown("unknown-card", message, name.value, name.place, known)


def _broken_base_cards(entries: list[_Entry], card_set: CardSet) -> Iterator[Diagnostic]:
    broken = {card.name for card in card_set.base_cards if card.status == "error"}
    for _, card, place in entries:
        if card.name in broken:
            message = f'"{card.name}" comes from the base game, and does not work in this one'
            hint = f"it is on line {card.place.line} of {card.place.file}"
            yield Diagnostic("broken-card", message, place, hint=hint)


def _tokens(entries: list[_Entry], card_set: CardSet) -> Iterator[Diagnostic]:
    kinds = {kind.name: kind.kinds for kind in card_set.game.rules.types}
    for _, card, place in entries:
        # A token that is described where it is made has stats that no field gave it.
        is_described = not card.record.fields and card.record.stats
        if is_described or "token" in map(fold, (*card.tags, *kinds.get(card.type, ()))):
            message = f'"{card.name}" is a token, which other cards create'
            hint = "take it out of the deck, or it will be dealt like any card"
            yield Diagnostic("token-in-deck", message, place, "warning", hint=hint)


def _size(deck: DeckFile, size: int, rules: DeckRules, format_name: str) -> Iterator[Diagnostic]:
    if size < rules.min and not has_errors(deck.diagnostics):
        hint = f"add {counted(rules.min - size, 'card')}"
    elif rules.max is not None and size > rules.max:
        hint = f"take out {counted(size - rules.max, 'card')}"
    else:
        return
    if rules.max is None:
        allowed = f"at least {rules.min}"
    else:
        allowed = (
            f"exactly {rules.min}" if rules.min == rules.max else f"{rules.min} to {rules.max}"
        )
    message = f"this deck has {counted(size, 'card')}, and the {format_name} format needs {allowed}"
    place = deck.format.place if deck.format else Place(str(deck.path))
    yield Diagnostic("deck-size", message, place, hint=hint)


def _copies(entries: list[_Entry], rules: DeckRules, format_name: str) -> Iterator[Diagnostic]:
    totals: Counter[str] = Counter()
    first_too_many: dict[str, Place] = {}
    for copies, card, place in entries:
        totals[card.name] += copies
        if rules.copies is not None and totals[card.name] > rules.copies:
            first_too_many.setdefault(card.name, place)
    for name, place in first_too_many.items():
        # A tighter limit on this card alone says it better.
        if any(_is_only_for(limit, name) and totals[name] > limit.most for limit in rules.limits):
            continue
        message = (
            f'this deck has {totals[name]:,} copies of "{name}", '
            f"and the {format_name} format allows {rules.copies}"
        )
        hint = f"take out {totals[name] - (rules.copies or 0):,}"
        yield Diagnostic("too-many-copies", message, place, hint=hint)


def _is_only_for(limit: DeckLimit, name: str) -> bool:
    return limit.stat is None and [fold(card) for card in limit.cards] == [fold(name)]


def _limit(entries: list[_Entry], limit: DeckLimit, format_name: str) -> Iterator[Diagnostic]:
    named = {fold(name) for name in limit.cards}
    totals: Counter[str] = Counter()
    total, first_too_many = 0, None
    for copies, card, place in entries:
        stat = card.stats.get(limit.stat or "")
        if fold(card.name) in named or (stat is not None and stat >= limit.at_least):
            totals[card.name] += copies
            total += copies
            if total > limit.most and first_too_many is None:
                first_too_many = place
    if first_too_many is None:
        return
    allows = f"and the {format_name} format allows {limit.most or 'none'}"
    hint = f"take out {total - limit.most:,}"
    if _is_only_for(limit, name := next(iter(totals))):
        message = f'this deck has {counted(total, "copy", "copies")} of "{name}", {allows}'
    else:
        message = f'this deck has {counted(total, "card")} under the limit "{limit.name}", {allows}'
        hint += " of these: " + listing(f"{copies} {name}" for name, copies in totals.items())
    yield Diagnostic("deck-limit", message, first_too_many, hint=hint)
