"""A token that is described where it is made becomes a card, which is not listed or printed."""

from collections.abc import Iterator
from dataclasses import replace

from cardc.compiler.diagnostics import Diagnostic
from cardc.compiler.diagnostics.report import location
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.model import CardSet
from cardc.compiler.model.tokens import is_like, is_token, token_card
from cardc.grammar import nodes as n
from cardc.grammar.tree.shapes import with_quoted


def define_tokens(card_set: CardSet) -> Iterator[Diagnostic]:
    known = {fold(card.name): card for card in card_set.base_cards + card_set.cards}
    clashing = set()
    for card, line in card_set.all_lines(with_rulebook=True):
        for made in (
            with_quoted(*line.abilities) if any(c.isdigit() for c in line.source.value) else ()
        ):
            if not (isinstance(made, n.Create) and made.stats and isinstance(made.model, str)):
                continue
            place = line.source.place_of(made.span)
            token = token_card(made, card_set.game, place)
            other = known.setdefault(fold(token.name), token)
            if other is token:
                card_set.base_cards.append(token)
            elif not is_token(other) and not (other.name == token.name and is_like(other, made)):
                clashing.add(id(card))
                message = f'there is already a different card called "{other.name}"'
                hint = f"it is at {location(other.place)}\nmake the two agree, or rename one"
                yield Diagnostic(
                    "duplicate-name", message, place, card=card.name if card else "", hint=hint
                )
    card_set.cards = [
        replace(c, status="error") if id(c) in clashing else c for c in card_set.cards
    ]
