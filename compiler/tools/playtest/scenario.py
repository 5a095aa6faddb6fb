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
from cardc.runtime.kernel.cards import Definition
from cardc.runtime.kernel.choices import Answer, Choice, Move
from cardc.runtime.kernel.standing import kit
from cardc.runtime.pool import CardPool
from cardc.runtime.rules import DECK, FIELD, FUNDS, POINTS, Seat
from cardc.runtime.staging import Stage

_USUAL_TURN = 11
_DECK_SIZE = 20
_BLANK = Definition(BLANK)


class Scenario:
    """Each method carries out one line of a test, or raises Failure."""

    def __init__(self, pool: CardPool, script: Script) -> None:
        rules = pool.formats[script.format]
        turn = script.turn or _USUAL_TURN
        self._stage = Stage.empty(pool, script.format, script.players, script.seed, turn)
        state = self._state = self._stage.game.state
        self.answers = Answers(state)
        for seat in state.seats:
            self._fill(DECK, seat, (Cards(BLANK, _DECK_SIZE),))
            if shields := rules.battle.shields:
                self._fill(shields, seat, (Cards(BLANK, state.zones[shields].deal),))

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
            is_points, query = line.what == "points", self._stage.game.query(seat)
            amount = query.points(seat) if is_points else query.funds(seat)
            name = state.rules.points_name if is_points else state.rules.payment.resource
            if amount != line.amount:
                has = "have" if seat == 0 else "has"
                raise Failure(f"{seat_word(seat)} {has} {amount} {name}, not {line.amount}")
        else:
            self._stage.set_track(POINTS if line.what == "points" else FUNDS, seat, line.amount)

    def winner(self, line: WinnerLine) -> None:
        result = self._state.result
        found = "none" if not result else result.outcome if result.winner is None else result.winner
        if found != line.winner:
            raise Failure(self._outcome())

    def move(self, line: MoveLine) -> None:
        state = self._state
        legal = self._stage.game.moves()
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

        self._stage.game.step(choose)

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
        self._stage.clear(zone, seat)
        # A pile is listed from its top, and the field from its oldest card.
        for cards in listed if zone == FIELD else reversed(listed):
            definition = _BLANK if cards.name == BLANK else state.pool.cards[cards.name]
            for _ in range(cards.copies):
                self._stage.place(
                    definition,
                    zone,
                    seat,
                    face_down=bool(cards.face_down),
                    stats=cards.stats,
                    counters=dict(cards.counters),
                )
