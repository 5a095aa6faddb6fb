"""A token that is described where it is made becomes a card, which is not listed or printed."""

from collections.abc import Iterator
from dataclasses import replace

from cardc.compiler.check.lines import locate
from cardc.compiler.diagnostics import Diagnostic
from cardc.compiler.diagnostics.report import location
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import CardRecord, Text
from cardc.compiler.model import Card, CardSet
from cardc.grammar import nodes as n
from cardc.grammar.tree import walk


def define_tokens(card_set: CardSet) -> Iterator[Diagnostic]:
    known = {fold(card.name): card for card in card_set.base_cards + card_set.cards}
    clashing = set()
    for card, line in card_set.all_lines():
        for made in walk(*line.abilities) if any(c.isdigit() for c in line.source.value) else ():
            if not (isinstance(made, n.Create) and made.stats and isinstance(made.model, str)):
                continue
            name, place = made.model, locate(line.source, made.span)
            if fold(name) not in known:
                stats = dict.fromkeys(card_set.game.types[made.type].stats, 0) | dict(made.stats)
                record = CardRecord(Text(name, place), Text(made.type, place), stats, copies=0)
                known[fold(name)] = Card(name, made.type, stats, (), (), "ok", record)
                card_set.base_cards.append(known[fold(name)])
            other = known[fold(name)]
            same = (other.name, other.type) == (name, made.type)
            if not (same and dict(made.stats).items() <= other.stats.items()):
                clashing.add(id(card))
                message = f'there is already a different card called "{other.name}"'
                hint = f"it is at {location(other.place)}\nmake the two agree, or rename one"
                yield Diagnostic(
                    "duplicate-name", message, place, card=card.name if card else "", hint=hint
                )
    card_set.cards = [
        replace(c, status="error") if id(c) in clashing else c for c in card_set.cards
    ]
