"""Changes that a person makes between moves, to carry out what a manual card says."""

from collections.abc import Callable
from typing import NamedTuple

from cardc.runtime import Card, Context, Game
from cardc.runtime.kernel.choices import Chooser
from cardc.runtime.kernel.records import Event
from cardc.runtime.kernel.secrets import note
from cardc.runtime.rules import FIELD, FUNDS, HAND, MAX_NUMBER, POINTS, Seat
from cardc.runtime.staging import Stage

_MOST_CREATED = 100


class Adjustment(NamedTuple):
    """One change. A card is given by its place, so that a hidden one can be moved."""

    #: move, create, shuffle, track, stat, counters, state or face.
    kind: str
    zone: str = ""
    seat: Seat = 0
    #: Where the card is among its zone's, as a screen lists them; or a track's place.
    position: int = 0
    #: The track, stat, counter or state. For a move, "bottom" or nothing.
    name: str = ""
    #: The new value, or how many cards.
    amount: int = 1
    #: The name of the cards to create, or of those to look for in the zone.
    card: str = ""
    to: str = ""
    to_seat: Seat = 0


class ByHand(NamedTuple):
    #: How many answers there were before it.
    at: int
    changes: tuple[Adjustment, ...]

    def carry_out(self, game: Game, chooser: Chooser) -> None:
        """Raises ValueError, before anything is changed, if it does not fit the game."""
        steps = [_step(game, each) for each in self.changes]
        note(game.state, Event("by hand", game.mover))

        def effect(ctx: Context) -> None:
            for step in steps:
                step(ctx)

        game.intervene(game.mover, effect, chooser)


def read_adjustment(fields: object) -> Adjustment:
    """From JSON. Raises ValueError."""
    usual = Adjustment("")._asdict()
    if not isinstance(fields, dict) or any(
        key not in usual or type(value) is not type(usual[key]) for key, value in fields.items()
    ):
        raise ValueError("this is not a change that can be made by hand")
    return Adjustment(**usual | fields)


def _step(game: Game, change: Adjustment) -> Callable[[Context], object]:
    kind, zone, seat, position, name, amount, *_ = change
    state = game.state
    _need(seat in state.seats and change.to_seat in state.seats, "there is no such player")
    _need(abs(amount) <= MAX_NUMBER, f"numbers stop at {MAX_NUMBER:,}")
    if kind == "track":
        return _setting_track(game, name, seat, position, amount)
    _need(zone in state.zones, "there is no such zone")
    if kind == "shuffle":
        return lambda ctx: ctx.shuffle(zone, seat)
    if kind == "create":
        _need(change.card in state.pool.cards, f'there is no card called "{change.card}"')
        _need(0 < amount <= _MOST_CREATED, f"add from 1 to {_MOST_CREATED} cards at a time")
        return lambda ctx: _create(game, ctx, change)
    if kind == "move":
        _need(change.to in state.zones, "there is no such zone")
        cards = _cards(game, change)[: max(0, amount)]
        return lambda ctx: _move(game, ctx, cards, change)
    card = _cards(game, change)[0]
    if kind == "state":
        _need(name in state.rules.states, f'this game has no state called "{name}"')
        return lambda ctx: (ctx.set_state if amount else ctx.clear_state)([card], name)
    _need(card in state.stays, "only a card in play can be changed")
    stay = state.stays[card]
    if kind == "face":
        return lambda _: Stage(game).turn_over(card, bool(amount))
    if kind == "counters":
        _need(name.isprintable(), "a counter's name is plain text")
        return lambda ctx: ctx.add_counters([card], name, amount - stay.counters.get(name, 0))
    _need(kind == "stat" and name in stay.stats, "the card has no such number")
    return lambda ctx: ctx.change([card], name, amount - stay.stats[name])


def _cards(game: Game, change: Adjustment) -> list[Card]:
    """The card that is meant, and those after it. There may be none of a name that is sought."""
    state = game.state
    pile = state.piles[change.zone][change.seat]
    slots = state.zones[change.zone].slots
    cards = pile[:] if change.zone in (FIELD, HAND) or slots else pile[::-1]
    if change.card and change.kind == "move":
        return [card for card in cards if card.name == change.card]
    _need(0 <= change.position < len(cards), "there is no card there")
    return cards[change.position :]


def _move(game: Game, ctx: Context, cards: list[Card], change: Adjustment) -> None:
    if change.to == FIELD:
        ctx.take_control(change.to_seat, [card for card in cards if card in game.state.stays])
    ctx.move(cards, change.to, change.to_seat, "bottom" if change.name == "bottom" else "top")


def _create(game: Game, ctx: Context, change: Adjustment) -> None:
    """By way of a hand, so that the cards arrive as any others would."""
    definition = game.state.pool.cards[change.card]
    cards = [Stage(game).place(definition, HAND, change.seat) for _ in range(change.amount)]
    ctx.move(cards, change.zone, change.seat)


def _setting_track(
    game: Game, key: str, seat: Seat, place: int, value: int
) -> Callable[[Context], object]:
    if key == POINTS:
        return lambda ctx: ctx.set_points(seat, value)
    if key == FUNDS:
        return lambda ctx: ctx.change_funds(seat, value - ctx.funds(seat))
    tracks = [each for each in game.state.rules.tracks if each.key == key]
    _need(any(0 <= place <= len(each.places) for each in tracks), "there is no such track")
    return lambda ctx: ctx.set_track(key, value, seat, place)


def _need(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)
