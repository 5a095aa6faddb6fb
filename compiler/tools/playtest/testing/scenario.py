"""The game that a test sets up and looks at."""

from typing import assert_never

from cardc.compiler.diagnostics.hints import counted, listing
from cardc.compiler.tools.playtest.seating import arrange, shares_a_deck
from cardc.compiler.tools.playtest.testing.answers import Answers
from cardc.compiler.tools.playtest.testing.matching import (
    assign,
    describe,
    describe_all,
    fits,
    outcome,
    value_word,
    zone_name,
)
from cardc.compiler.tools.playtest.testing.script import (
    ATTACHED,
    BLANK,
    GAP,
    SCORE,
    Cards,
    ClockLine,
    Fact,
    Failure,
    NumberLine,
    Script,
    StatesLine,
    WinnerLine,
    ZoneLine,
    seat_word,
    whose,
)
from cardc.runtime import Card, CardPool, Definition, Game
from cardc.runtime.kernel.standing import NAMED
from cardc.runtime.rules import DECK, FIELD, FUNDS, Seat
from cardc.runtime.staging import Stage
from cardc.runtime.view import marks_on

_USUAL_TURN = 11
_DECK_SIZE = 20
_BLANK = Definition(BLANK)


class Scenario:
    def __init__(self, pool: CardPool, script: Script) -> None:
        if script.setup:
            self.stage = Stage(_dealt(pool, script))
        else:
            turn = script.turn or _USUAL_TURN
            self.stage = Stage.empty(pool, script.format, script.players, script.seed, turn)
        state = self._state = self.stage.game.state
        self.answers = Answers(state)
        for key, zone in state.zones.items() if not script.setup else ():
            is_deck = key == DECK or (key in pool.piles and zone.seen_by == "nobody")
            count = _DECK_SIZE if is_deck else zone.deal * (key == state.rules.battle.shields)
            for seat in state.seats if count else ():
                self._fill(key, seat, (Cards(BLANK, count),))

    def fact(self, line: Fact) -> None:
        """Sets something, or raises Failure if it is not as expected."""
        match line:
            case ZoneLine(expects=False):
                self._fill(line.zone, line.seat, line.cards)
            case ZoneLine():
                self._expect_zone(line)
            case NumberLine(expects=False):
                self.stage.set_track(line.what, line.seat, line.amount, line.spot)
            case NumberLine():
                self._expect_number(line)
            case StatesLine():
                self._states(line)
            case ClockLine():
                self._clock(line)
            case WinnerLine():
                self._winner(line)
            case _:
                assert_never(line)

    def _expect_zone(self, line: ZoneLine) -> None:
        state = self._state
        pile, asked = state.piles[line.zone][line.seat], line.cards
        count = sum(cards.copies for cards in asked if cards.name != GAP)
        has_all = assign(state, pile, [each for each in asked if each.name != GAP]) is not None
        has_slots = bool(state.zones[line.zone].slots)
        if has_slots and not line.only_counts:
            slots = [cards for cards in asked for _ in range(cards.copies)]
            in_order = (
                state.slots[c] <= len(slots) and fits(state, c, slots[state.slots[c] - 1])
                for c in pile
            )
            is_right = all(in_order)
        else:
            is_right = line.only_counts or has_all
        if is_right and len(pile) == count:
            return

        def name(card: Card) -> str:
            stats = [s for cards in asked if cards.name == card.name for s, _ in cards.stats]
            return describe(state, card, stats)

        if has_slots and pile:
            by_slot = {state.slots[card]: name(card) or "a blank" for card in pile}
            holds = ", ".join(by_slot.get(slot, "gap") for slot in range(1, max(by_slot) + 1))
        else:
            holds = describe_all(pile if line.zone == FIELD else pile[::-1], name)
        if line.only_counts and pile:
            holds = f"{counted(len(pile), 'card')}: {holds}"
        hint = ""
        if has_all and not line.only_counts:
            hint = "an expect line lists everything in the zone" + ", slot by slot" * has_slots
        raise Failure(f"{zone_name(state, line.zone, line.seat)} holds {holds}", hint)

    def _expect_number(self, line: NumberLine) -> None:
        state, seat, game = self._state, line.seat, self.stage.game
        has = f"{seat_word(seat)} {'have' if seat == 0 else 'has'}"
        if line.what == SCORE:
            book = state.pool.rulebook
            if not (book and book.aims):
                raise Failure("this game's ending gives no score")
            amount = book.aims[0].measure(game.query(seat))
            said = f"{has} a score of {amount}, not {line.amount}"
        elif line.what == FUNDS:
            amount = state.engine.bank.funds(state, seat)
            said = f"{has} {amount} {state.rules.payment.resource}, not {line.amount}"
        else:
            track = state.engine.tracks[line.what]
            amount = state.tracks[line.what][track.index_of(seat, line.spot)]
            name = track.name + (f" in {track.places[line.spot - 1]}" if line.spot else "")
            now, asked = (value_word(track.words, each) for each in (amount, line.amount))
            if track.shared or track.words:
                said = f"{'the' if track.shared else whose(seat)} {name}: {now}, not {asked}"
            else:
                said = f"{has} {now} {name}, not {asked}"
        if amount != line.amount:
            raise Failure(said)

    def _states(self, line: StatesLine) -> None:
        state = self._state
        if not line.expects:
            state.unmark(
                [m for m in state.marks if m.subject == line.seat and m.rule.startswith(NAMED)]
            )
            for name in sorted(line.states):
                self.stage.set_state(line.seat, name)
        elif (now := marks_on(state, line.seat)).keys() != line.states:
            raise Failure(f"the states of {seat_word(line.seat)} are: {listing(now) or 'none'}")

    def _clock(self, line: ClockLine) -> None:
        state, what, value = self._state, line.what, line.value
        if line.expects:
            now: dict[str, int | str] = {
                "phase": state.phase_name,
                "round": state.round,
                "direction": state.direction,
                "turn": state.turn,
                "active": state.active,
                "mover": self.stage.game.mover,
            }
            if now[what] != value:
                raise Failure(self._time())
        elif isinstance(value, str):
            self.stage.set_phase(value)
        else:
            (self.stage.set_round if what == "round" else self.stage.set_direction)(value)

    def _time(self) -> str:
        state = self._state
        phase = f", in the phase {state.phase_name}" if state.pool.rulebook else ""
        return (
            f"it is round {state.round}, turn {state.turn} ({seat_word(state.active)}){phase}, "
            f"with {seat_word(self.stage.game.mover)} to move; "
            f"play goes {'clockwise' if state.direction > 0 else 'in reverse'}"
        )

    def _winner(self, line: WinnerLine) -> None:
        result = self._state.result
        found: object = result.outcome if result else "none"
        if result and result.outcome in ("win", "loss"):
            found = frozenset(result.winners)
        if found != line.winners:
            raise Failure(outcome(self._state))

    def _fill(self, zone: str, seat: Seat, listed: tuple[Cards, ...]) -> None:
        state, stage = self._state, self.stage
        stage.clear(zone, seat)
        has_slots, slot = bool(state.zones[zone].slots), 0
        hosted = []
        # A pile is listed from its top, and the field from its oldest card.
        for cards in listed if zone == FIELD or has_slots else reversed(listed):
            for _ in range(cards.copies):
                slot += has_slots
                if cards.name != GAP:
                    card = stage.place(
                        _BLANK if cards.name == BLANK else state.pool.cards[cards.name],
                        zone,
                        seat,
                        face_down=bool(cards.face_down),
                        stats=cards.stats,
                        counters=dict(cards.counters),
                        states=[name for name, has in cards.states if has],
                        slot=slot,
                    )
                    hosted += [(card, cards.host)] if cards.host else []
        for card, name in hosted:
            hosts = [each for each in state.stays if each.name == name and each is not card]
            if not hosts:
                hint = "put it on a field first, on this line or an earlier one"
                raise Failure(f"there is no {name} in play to attach it to", hint)
            stage.link(card, ATTACHED, hosts[0])


def _dealt(pool: CardPool, script: Script) -> Game:
    """After the set-up, in which every choice takes its first answer."""
    seating = arrange(pool, (), script.format, script.players)
    count = 1 if shares_a_deck(pool.formats[script.format]) else script.players
    game = seating._replace(decks=(seating.decks * count)[:count]).deal(pool, script.seed)
    game.step(lambda choice: next(choice.answers(id)))
    return game
