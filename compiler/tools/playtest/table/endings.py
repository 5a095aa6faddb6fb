"""How a game ended, in the game's own words."""

from cardc.compiler.diagnostics.hints import listing
from cardc.runtime import Game
from cardc.runtime.kernel.records import Result
from cardc.runtime.rules import DECK, RUNAWAY, Rules


def ending(result: Result, rules: Rules) -> str:
    """A phrase such as `no cheesy points left`."""
    zones = {zone.key: zone.name for zone in rules.zones}
    cards = listing(result.cards, most=5)
    match result.reason:
        case "points":
            return f"no {rules.points_name} left"
        case "deck":
            return f"an empty {zones[DECK]}"
        case "shields":
            return f"no {zones[rules.battle.shields or DECK]} left"
        case "defense":
            return f"too little {rules.payment.resource} to defend"
        case "card":
            return f"the effect of {cards or 'a card or a house rule'}"
        case "runaway":
            return f"an endless loop of {cards or result.text or 'house rules'}"
        case "stall":
            last = (
                f", the last with {cards}"
                if cards
                else f", the last {result.text}" * bool(result.text)
            )
            return f"{RUNAWAY:,} moves in one turn{last}"
        case "turn cap":
            return f"no winner after {rules.turn.cap:,} turns"
    text = result.text.rstrip(".")
    return text[:1].lower() + text[1:] or "the game's ending"


def scores(game: Game) -> list[int]:
    """By seat, if the game is one that is scored."""
    book = game.state.pool.rulebook
    if not (book and book.ranking and book.aims):
        return []
    return [book.aims[0].measure(game.query(seat)) for seat in game.state.seats]
