"""The game that a test sets up, plays and looks at."""

from cardc.compiler.diagnostics.hints import counted, listing
from cardc.compiler.tools.playtest.answers import Answers
from cardc.compiler.tools.playtest.matching import (
    assign,
    describe,
    describe_all,
    describe_move,
    fits,
    zone_name,
)
from cardc.compiler.tools.playtest.refusals import why_not
from cardc.compiler.tools.playtest.script import (
    BLANK,
    Cards,
    Failure,
    MoveLine,
    NumberLine,
    Script,
    WinnerLine,
    ZoneLine,
    seat_word,
    whose,
)
from cardc.runtime.cards import CardPool, Definition
from cardc.runtime.choices import Answer, Choice, Move
from cardc.runtime.game import Game
from cardc.runtime.moves import legal_moves
from cardc.runtime.query import funds, kit
from cardc.runtime.records import Change
from cardc.runtime.rules import DECK, FIELD, VANISHED, Seat
from cardc.runtime.state import State

_USUAL_TURN = 11
_DECK_SIZE = 20
_BLANK = Definition(BLANK)


class Scenario:
    """Each method carries out one line of a test, or raises Failure."""

    def __init__(self, pool: CardPool, script: Script) -> None:
        rules = pool.formats[script.format]
        turn = script.turn or _USUAL_TURN
        taken = max(0, turn - rules.turn.first)
        # The turns that a test skips do not bring the turn cap nearer.
        rules = rules._replace(turn=rules.turn._replace(cap=rules.turn.cap + taken))
        state = self._state = State(pool, rules, script.players, script.seed)
        state.turn, state.turns_taken, state.first = turn, taken, 0
        self.answers = Answers(state)
        for seat in state.seats:
            self._fill(DECK, seat, (Cards(BLANK, _DECK_SIZE),))
            if shields := rules.battle.shields:
                self._fill(shields, seat, (Cards(BLANK, state.zones[shields].deal),))
            if rules.payment.block == "pool":
                own_turns = len(range((taken + seat) % script.players, taken + 1, script.players))
                grown = rules.payment.start + rules.payment.growth * own_turns
                state.funds[seat] = state.pool_sizes[seat] = min(grown, rules.payment.most)

    def zone(self, line: ZoneLine) -> None:
        state = self._state
        if not line.expects:
            self._fill(line.zone, line.seat, line.cards)
            return
        pile = state.piles[line.zone][line.seat]
        count = sum(cards.copies for cards in line.cards)
        if len(pile) == count and (line.only_counts or assign(state, pile, line.cards) is not None):
            return
        asked = {(cards.name, stat) for cards in line.cards for stat, _ in cards.stats}
        holds = describe_all(
            pile if line.zone == FIELD else pile[::-1],
            lambda card: describe(state, card, [s for name, s in asked if name == card.name]),
        )
        if line.only_counts and pile:
            holds = f"{counted(len(pile), 'card')}: {holds}"
        hint = ""
        if not line.only_counts and assign(state, pile, line.cards) is not None:
            hint = "an expect line lists everything in the zone"
        raise Failure(f"{zone_name(state, line.zone, line.seat)} holds {holds}", hint)

    def number(self, line: NumberLine) -> None:
        state, seat = self._state, line.seat
        if line.expects:
            is_points = line.what == "points"
            amount = max(0, state.points[seat]) if is_points else funds(state, seat)
            name = state.rules.points_name if is_points else state.rules.payment.resource
            if amount != line.amount:
                has = "have" if seat == 0 else "has"
                raise Failure(f"{seat_word(seat)} {has} {amount} {name}, not {line.amount}")
        elif line.what == "points":
            state.points[seat] = line.amount
        else:
            state.funds[seat] = line.amount
            state.pool_sizes[seat] = min(line.amount, state.rules.payment.most)
        state.table = None

    def winner(self, line: WinnerLine) -> None:
        result = self._state.result
        found = "none" if not result else result.outcome if result.winner is None else result.winner
        if found != line.winner:
            raise Failure(self._outcome())

    def move(self, line: MoveLine) -> None:
        state = self._state
        legal = [] if state.result else legal_moves(state)
        meant = [move for move in legal if self._is_meant(move, line)]
        if not line.makes:
            if meant:
                raise Failure(f"this move is legal: {self._describe(meant[0])}")
            return
        if state.result:
            raise Failure(f"this move comes too late: {self._outcome()}")
        if not meant:
            reason = why_not(state, line)
            options = listing(dict.fromkeys(map(self._describe, legal)), "or")
            message = f"this move is not legal: {reason}" if reason else "this move is not legal"
            raise Failure(message, f"on {whose(state.active)} turn now: {options}")
        # `use X` means the X on the field before one in the hand.
        move = min(meant, key=lambda move: move.kind != line.kind)

        def choose(choice: Choice) -> Answer:
            if choice.kind == "move":
                return (choice.options.index(move),)
            return self.answers.answer(choice)

        Game._of(state).step(choose)

    def _is_meant(self, move: Move, line: MoveLine) -> bool:
        return (
            line.kind in (move.kind, move.kind.removesuffix(" from hand"))
            and line.card == (move.card.name if move.card else None)
            and line.ability in (None, move.ability)
            and (line.target is None or fits(self._state, move.target, line.target))
        )

    def _describe(self, move: Move) -> str:
        abilities = kit(self._state, move.card).activated if move.card else []
        return describe_move(move, len(abilities) > 1)

    def _outcome(self) -> str:
        result = self._state.result
        if result is None:
            return "the game is not over"
        because = f", because of {listing(result.cards)}" if result.cards else ""
        if result.winner is not None:
            has = "have" if result.winner == 0 else "has"
            return f"{seat_word(result.winner)} {has} won{because}"
        if result.outcome == "draw":
            return f"the game has ended in a draw{because}"
        return f"the game was stopped unfinished{because}"

    def _fill(self, zone: str, seat: Seat, listed: tuple[Cards, ...]) -> None:
        state = self._state
        for old in state.piles[zone][seat][::-1]:
            state.move(old, VANISHED, seat)
        # A pile is listed from its top, and the field from its oldest card.
        for cards in listed if zone == FIELD else reversed(listed):
            definition = _BLANK if cards.name == BLANK else state.pool.cards[cards.name]
            for _ in range(cards.copies):
                card = state.add(definition, zone, seat)
                if stay := state.stays.get(card):
                    stay.arrived = state.turn - 1
                    stay.face_down = bool(cards.face_down)
                    stay.counters = dict(cards.counters)
                    for stat, value in cards.stats:
                        state.change(card, Change(stat, value, "set"))
