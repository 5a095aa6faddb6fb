"""The standard turn: draw, then play cards, use abilities and attack, then discard down."""

from typing import Final

from cardc.runtime.effects import playing
from cardc.runtime.effects.legality import (
    PLAYED,
    can_afford,
    can_take_effect,
    can_use,
    has_allowance,
    only_waits,
    room,
    tally,
)
from cardc.runtime.effects.numbers import limit, number
from cardc.runtime.effects.piles import discard, draw
from cardc.runtime.effects.query import Query
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.choices import END_TURN, Choice, Move
from cardc.runtime.kernel.engine import Engine, Period, Provider
from cardc.runtime.kernel.events import is_spent
from cardc.runtime.kernel.loop import come_to_rest
from cardc.runtime.kernel.records import Event, Result, record
from cardc.runtime.kernel.secrets import note
from cardc.runtime.kernel.settling import resolve_triggers
from cardc.runtime.kernel.standing import has, kit, work_out
from cardc.runtime.kernel.state import State
from cardc.runtime.kernel.terms import DECK, DISCARD, FIELD, HAND, TURN_IS_OVER, Seat
from cardc.runtime.pool import CardPool
from cardc.runtime.rules import PLAYS_ARE_OVER, Rules

_HINDRANCES: Final = {
    "cannot be played",
    "cannot be played face down",
    "cannot summon",
    "field limit",
    "play toll",
}
_REWRITING: Final = {"granted", "has no effects"}


def install(engine: Engine, pool: CardPool, rules: Rules) -> None:
    engine.providers.update(play=_Cards(engine, True, False), use=_Cards(engine, False, True))
    attacks = [engine.providers["attack"]] if "attack" in engine.providers else []
    turn = _Turn(rules, [_Cards(engine, True, True), *attacks])
    engine.phases = [turn]
    engine.listen("choose first", turn.choose_first)
    engine.listen("clean up", turn.discard_down)


class _Turn(Period):
    def __init__(self, rules: Rules, providers: list[Provider]) -> None:
        super().__init__("", providers, END_TURN)
        self.rules = rules.turn
        #: Where a discard goes in place of a draw from an empty deck.
        self.burned = rules.payment.spent if rules.turn.empty_deck == "burn" else None

    def choose_first(self, state: State, _: Event) -> None:
        if self.rules.coin_flip:
            winner = state.rng.choice(state.seats)
            state.first = state.ask(Choice(winner, "first player", state.seats))[0]
        elif self.rules.random_first:
            state.first = state.rng.choice(state.seats)

    def enter(self, state: State) -> list[Seat]:
        if state.turns_taken or self.rules.first_draws:
            self._draw(state, state.active)
        come_to_rest(state)
        return [state.active] if state.active in state.alive else []

    def take(self, state: State, seat: Seat, move: Move) -> None:
        provider = self.makers.get(move.kind)
        if provider is not None:
            provider.make(state, seat, move)
            come_to_rest(state)
        if provider is None or TURN_IS_OVER in state.used or seat not in state.alive:
            state.movers = []

    def _draw(self, state: State, seat: Seat) -> None:
        count = number(state, seat, "draws", self.rules.draw)
        if state.piles[DECK][seat] or self.rules.empty_deck in ("reshuffle", "nothing"):
            draw(state, seat, count)
        elif not count or has(state, seat, "cannot draw"):
            return
        elif self.rules.empty_deck == "lose":
            state.losing[seat] = Result("win", None, "deck")
        elif self.burned and state.piles[DISCARD][seat]:
            cards = state.piles[DISCARD][seat][:]
            card = cards[state.ask(Choice(seat, "pick", cards, purpose="put out of play"))[0]]
            state.move(card, self.burned, seat)
            note(state, Event("move", seat, target=card, victim=seat, detail=self.burned))

    def discard_down(self, state: State, _: Event) -> None:
        seat = state.active
        hand = state.piles[HAND][seat]
        excess = len(hand) - limit(state, seat, "hand limit", self.rules.hand_limit)
        if excess > 0:
            cards = hand[:]
            answer = state.ask(Choice(seat, "pick", cards, excess, excess, "discard"))
            discard(state, [cards[index] for index in answer])
            resolve_triggers(state)


class _Cards(Provider):
    """Playing cards, and using their abilities."""

    def __init__(self, engine: Engine, plays: bool, uses: bool) -> None:
        kinds = ["play", "play face down", "activate"] * plays + ["use", "use from hand"] * uses
        super().__init__(kinds)
        self.plays = plays
        self.uses = uses
        self.fresh = {name: plays and kind.per_turn != 0 for name, kind in engine.types.items()}
        self.fresh[""] = False
        self.from_hand = {name for name, label in engine.labels.items() if label.from_hand and uses}
        #: Whether the rules ask neither a price nor room for a card.
        self.is_free = (
            not (engine.bank.charges or FIELD in engine.slotted) and engine.field_limit is None
        )

    def offer(self, state: State, seat: Seat, moves: list[Move]) -> bool:
        if PLAYS_ARE_OVER not in state.used:
            topics = (state.ledger or work_out(state)).topics
            if state.piles[HAND][seat]:
                self._offer_hand(state, seat, topics, moves)
            if state.piles[FIELD][seat]:
                self._offer_field(state, seat, topics, moves)
            if self.uses and state.engine.is_discard_usable:
                _offer_discards(state, seat, moves)
        return False

    def _offer_hand(self, state: State, seat: Seat, topics: set[str], moves: list[Move]) -> None:
        ctx: Query | None = None
        is_free = self.is_free and (not topics or _HINDRANCES.isdisjoint(topics))
        # Until a card has been played, every allowance is there unless an effect has changed it.
        is_fresh = "plays" not in topics and PLAYED not in state.used
        allowed = self.fresh if is_fresh else {"": False}
        known = state.ways
        for card in state.piles[HAND][seat]:
            printed = card.definition
            name = printed.type_name
            if name not in allowed:
                allowed[name] = self.plays and has_allowance(state, seat, name)
            if not (is_free and printed.is_plain):
                if allowed[name] or (self.plays and _is_free(state, card)):
                    _offer_card(state, seat, card, moves)
            elif allowed[name]:
                ways = known[card] if card in known else _ways_to_play(state, card)
                if printed.asks_nothing:
                    moves += ways
                    continue
                for ready in card.kit.conditions:
                    ctx = ctx or Query(state, card, seat)
                    ctx.card, ctx._opponent = card, None
                    if not ctx._can(ready):
                        ways = ways[1:]
                        break
                moves += ways
            if card.kit.activated:
                for index, ability in enumerate(card.kit.activated):
                    if ability.label in self.from_hand and can_use(state, card, ability, seat):
                        moves.append(record(Move, ("use from hand", card, None, index)))

    def _offer_field(self, state: State, seat: Seat, topics: set[str], moves: list[Move]) -> None:
        stays, are_printed = state.stays, _REWRITING.isdisjoint(topics)
        for card in state.piles[FIELD][seat]:
            if stays[card].face_down:
                if self.plays and not only_waits(card) and can_take_effect(state, card, seat):
                    moves.append(record(Move, ("activate", card, None, 0)))
                continue
            abilities = (card.kit if are_printed else kit(state, card)).activated
            if abilities and self.uses:
                for index, ability in enumerate(abilities):
                    if not is_spent(state, card, ability, seat) and can_use(
                        state, card, ability, seat
                    ):
                        moves.append(record(Move, ("use", card, None, index)))

    def make(self, state: State, seat: Seat, move: Move) -> None:
        card = move.card
        assert card is not None
        if move.kind in ("use", "use from hand"):
            playing.activate(state, card, kit(state, card).activated[move.ability], seat)
            return
        if move.kind != "activate" and not _is_free(state, card):
            tally(state, "plays", card.kinds)
            state.used["plays"] = state.used.get("plays", 0) + 1
        if move.kind == "play face down":
            playing.play_face_down(state, card, seat)
        else:
            playing.play(state, card, seat)


def _offer_discards(state: State, seat: Seat, moves: list[Move]) -> None:
    for card in state.piles[DISCARD][seat]:
        for index, ability in enumerate(card.kit.activated):
            is_left = ability.pile and not is_spent(state, card, ability, seat)
            if is_left and can_use(state, card, ability, seat):
                moves.append(record(Move, ("use", card, None, index)))


def _ways_to_play(state: State, card: Card) -> list[Move]:
    ways = state.ways[card] = [record(Move, ("play", card, None, 0))]
    if card.type.face_down and not card.type.stays:
        ways.append(record(Move, ("play face down", card, None, 0)))
    return ways


def _offer_card(state: State, seat: Seat, card: Card, moves: list[Move]) -> None:
    kind, has_room = card.type, room(state, seat) > 0
    if card.definition.summoned_only_by or not can_afford(state, card, seat):
        return
    if (has_room or not kind.stays) and not only_waits(card) and can_take_effect(state, card, seat):
        moves.append(record(Move, ("play", card, None, 0)))
    may_lie = kind.face_down and has_room and not kind.stays
    if may_lie and not has(state, card, "cannot be played face down"):
        moves.append(record(Move, ("play face down", card, None, 0)))


def _is_free(state: State, card: Card) -> bool:
    return bool(card.kit.own_rules) and has(state, card, "is a free play")
