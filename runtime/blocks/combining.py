"""Cards on the field become one, with their strengths added up."""

from cardc.runtime.effects.context import Context
from cardc.runtime.effects.reading import Cards
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.events import emit
from cardc.runtime.kernel.records import Change, Event
from cardc.runtime.kernel.settling import leave_field, settle
from cardc.runtime.kernel.state import STATS
from cardc.runtime.kernel.terms import UNDER


def combine(ctx: Context, cards: Cards) -> list[Card]:
    """Combine cards, and return the one that is left on top."""
    state, engine = ctx._state, ctx._state.engine
    cards = ctx.combinable(list(dict.fromkeys(cards)))
    if len(cards) < 2:
        return []
    rank = {card: ctx._bare(card, engine.strength) for card in cards}
    tied = [card for card in cards if rank[card] == max(rank.values())]
    top = ctx.choose(ctx.you, tied, purpose="put on top")[0] if tied[1:] else tied[0]
    parts = [card for card in cards if card is not top]
    for stat in state.stays[top].stats:
        if stat in (engine.strength, engine.health, engine.armor):
            state.change(top, Change(stat, sum([ctx._bare(part, stat) for part in parts]), "join"))
    leave_field(state, parts, UNDER)
    state.edit(top).parts = tuple(parts)
    state.touch(STATS)
    emit(state, [Event("combine", ctx.you, ctx.card, top, amount=len(cards))])
    settle(state)
    return [top]
