"""The standard turn: draw, then play cards, use abilities and attack, then discard down."""

from typing import Final

from cardc.runtime.effects import playing
from cardc.runtime.effects.legality import (
    can_afford,
    can_take_effect,
    can_use,
    has_allowance,
    only_waits,
    room,
    tally,
)
from cardc.runtime.effects.piles import discard, draw
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.choices import END_TURN, Choice, Move
from cardc.runtime.kernel.engine import Engine, Period, Provider
from cardc.runtime.kernel.events import is_spent
from cardc.runtime.kernel.loop import come_to_rest
from cardc.runtime.kernel.records import Event, Result
from cardc.runtime.kernel.secrets import note
from cardc.runtime.kernel.settling import resolve_triggers
from cardc.runtime.kernel.standing import has, kit, limit, noted, number
from cardc.runtime.kernel.state import State
from cardc.runtime.kernel.terms import DECK, DISCARD, FIELD, HAND, Seat
from cardc.runtime.pool import CardPool
from cardc.runtime.rules import PLAYS_ARE_OVER, Rules

_HINDRANCES: Final = {"cannot be played", "cannot summon", "play toll"}


def install(engine: Engine, pool: CardPool, rules: Rules) -> None:
    engine.providers.update(play=_Cards(True, False), use=_Cards(False, True))
    attacks = [engine.providers["attack"]] if "attack" in engine.providers else []
    turn = _Turn(rules, [_Cards(True, True), *attacks])
    engine.phases = [turn]
    engine.listen("choose first", turn.choose_first)
    engine.listen("clean up", turn.discard_down)


class _Turn(Period):
    def __init__(self, rules: Rules, providers: list[Provider]) -> None:
        super().__init__("", providers, way_out=END_TURN)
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

    def _draw(self, state: State, seat: Seat) -> None:
        count = number(state, seat, "draws", self.rules.draw)
        if not count or has(state, seat, "cannot draw"):
            return
        if state.piles[DECK][seat] or self.rules.empty_deck in ("reshuffle", "nothing"):
            draw(state, seat, count)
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

    def __init__(self, plays: bool, uses: bool) -> None:
        kinds = ["play", "play face down", "activate"] * plays + ["use", "use from hand"] * uses
        super().__init__(kinds)
        self.plays = plays
        self.uses = uses

    def offer(self, state: State, seat: Seat, moves: list[Move]) -> bool:
        if PLAYS_ARE_OVER not in state.used:
            self._offer_hand(state, seat, moves)
            self._offer_field(state, seat, moves)
        return False

    def _offer_hand(self, state: State, seat: Seat, moves: list[Move]) -> None:
        engine, topics = state.engine, noted(state)
        is_free = not engine.bank.charges and _HINDRANCES.isdisjoint(topics)
        has_room = room(state, seat) > 0
        allowed: dict[str, bool] = {"": False}
        for card in state.piles[HAND][seat]:
            kind, abilities = card.type, card.kit
            if kind.name not in allowed:
                allowed[kind.name] = has_allowance(state, seat, kind.name)
            if (
                (allowed[kind.name] or (abilities.own_rules and _is_free(state, card)))
                and self.plays
                and not card.definition.summoned_only_by
                and ((is_free and not abilities.own_rules) or can_afford(state, card, seat))
            ):
                if (has_room or not kind.stays) and _can_resolve_now(state, card, seat):
                    moves.append(Move("play", card))
                if kind.face_down and has_room and _may_lie(state, card):
                    moves.append(Move("play face down", card))
            if abilities.activated and self.uses:
                for index, ability in enumerate(abilities.activated):
                    if engine.labels[ability.label].from_hand and can_use(
                        state, card, ability, seat
                    ):
                        moves.append(Move("use from hand", card, None, index))

    def _offer_field(self, state: State, seat: Seat, moves: list[Move]) -> None:
        for card in state.piles[FIELD][seat]:
            if state.stays[card].face_down:
                if self.plays and _can_resolve_now(state, card, seat):
                    moves.append(Move("activate", card))
            elif self.uses:
                for index, ability in enumerate(kit(state, card).activated):
                    if not is_spent(state, card, ability, seat) and can_use(
                        state, card, ability, seat
                    ):
                        moves.append(Move("use", card, None, index))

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


def _may_lie(state: State, card: Card) -> bool:
    return not (card.type.stays or has(state, card, "cannot be played face down"))


def _is_free(state: State, card: Card) -> bool:
    return bool(card.kit.own_rules) and has(state, card, "is a free play")


def _can_resolve_now(state: State, card: Card, seat: Seat) -> bool:
    return not only_waits(card) and can_take_effect(state, card, seat)
