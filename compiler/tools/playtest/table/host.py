"""Runs a match for a screen: lets the bots answer, and knows how far an undo goes back."""

from collections.abc import Sequence
from functools import partial
from random import Random

from cardc.compiler.diagnostics.hints import counted, listing
from cardc.compiler.tools.playtest.bots import Situation, make_bot, make_shopper
from cardc.compiler.tools.playtest.table.by_hand import Adjustment, ByHand
from cardc.compiler.tools.playtest.table.menus import Menu
from cardc.compiler.tools.playtest.table.narration import Narrator
from cardc.compiler.tools.playtest.table.picks import outcome_of, picks_of, same_answer
from cardc.compiler.tools.playtest.table.revisions import Before, Revision
from cardc.compiler.tools.playtest.table.saving import HUMAN, Intervention, SavedGame
from cardc.runtime.game import Game
from cardc.runtime.kernel.choices import Answer, Chooser
from cardc.runtime.kernel.records import Event
from cardc.runtime.kernel.secrets import note
from cardc.runtime.match import Match
from cardc.runtime.pool import CardPool
from cardc.runtime.staging import Stage

_CAUSE = "The cards or the rules have been changed or corrected since it was saved."


class Host:
    def __init__(self, pool: CardPool, game: SavedGame, narrator: Narrator) -> None:
        """Gives the game's answers again, as far as they hold.

        Raises ValueError if the game cannot even be dealt, or a change by hand does not fit it.
        """
        self._pool, self._game = pool, game
        self._narrator = narrator
        self._bots = {
            seat: (make_bot if HUMAN in game.players else make_shopper)(player, game.seed, seat)
            for seat, player in enumerate(game.players)
            if player != HUMAN
        }
        #: Why the game no longer goes as it was saved, if it does not.
        self.stopped = self._play(game)
        self._due[:] = self._revisions_due()
        self._catch_up()
        self._held = self._picks[:], self._made[:]

    def _play(self, game: SavedGame) -> str | None:
        """From the deal."""
        #: How many answers and interventions there were before each decision of a person's.
        self._decided: list[tuple[int, int]] = []
        self._picks: list[list[str]] = []
        self._made: list[Intervention] = []
        self._due = list(game.interventions)
        match = self.match = Match(game.seating.deal(self._next_pool(), game.seed))
        self._catch_up()
        for at, answer in enumerate(game.answers):
            choice, picks = match.choice, game.picks[at] if game.picks else None
            again = same_answer(choice, answer, picks) if choice else None
            if again is None:
                why = "the game now ends there"
                if choice:
                    then = f" ({', '.join(picks)})" if picks else ""
                    why = f"the next answer{then} does not fit the choice that now comes"
                answers = counted(len(game.answers), "answer")
                return f"This game stops after {at:,} of its {answers}: {why}. {_CAUSE}"
            self.answer(again)
        if game.outcome and game.outcome != outcome_of(match.result):
            return f"This game no longer ends as it did ({game.outcome}). {_CAUSE}"
        return None

    @property
    def saved(self) -> SavedGame:
        """A game that has stopped keeps its whole record, until it is played on."""
        if self.stopped and (self._picks, self._made) == self._held:
            return self._game
        result = self.match.result
        log = [entry.sentence for entry in self._narrator.tell(self._known_log())]
        return self._game._replace(
            answers=self.match.answers[:],
            picks=self._picks[:],
            interventions=self._made + self._revisions_due(),
            log=log + ([self._narrator.result(result)] if result else []),
            outcome=outcome_of(result),
        )

    def _known_log(self) -> Sequence[Event]:
        """What all of the people at the table may know."""
        people = [seat for seat in range(len(self._game.players)) if seat not in self._bots]
        if self.match.result or not people:
            return self.open_log()
        secret = {track.key for track in self._narrator.rules.tracks if track.secret}

        def is_known(seen_by: Sequence[int] | None) -> bool:
            return seen_by is None or all(seat in seen_by for seat in people)

        return [
            event._replace(
                card=event.card if is_known(event.source_seen_by) else None,
                target=event.target if is_known(event.seen_by) else None,
            )
            for event in self.match.log
            if not (event.name == "track" and event.detail in secret and [event.victim] != people)
        ]

    def menu(self) -> Menu | None:
        """What a person must decide now, if anything."""
        choice = self.match.choice
        if choice is None or choice.seat in self._bots:
            return None
        menu = Menu(choice, self.match.view(choice.seat), self._narrator)
        return menu if menu.only_answer is None else None

    def advance(self) -> None:
        """Give one answer that no person is needed for."""
        if choice := self.match.choice:
            if choice.seat in self._bots and self.match.is_intervening:
                # A bot thinks by making the move again, and this is no move.
                self._give(choice.random_answer(Random(len(self._picks))))
            elif bot := self._bots.get(choice.seat):
                self._give(bot.answer(Situation(choice, *self.match.move_so_far())))
            else:
                menu = Menu(choice, self.match.view(choice.seat), self._narrator)
                self._give(menu.only_answer or ())

    def answer(self, answer: Answer) -> None:
        before = [self._position()] * (self.menu() is not None)
        self._give(answer, before)

    def adjust(self, changes: Sequence[Adjustment]) -> None:
        """Between moves. Raises ValueError if they do not fit the game."""
        by_hand, before = ByHand(len(self._picks), tuple(changes)), self._position()
        self.match.intervene(by_hand.carry_out)
        self._made.append(by_hand)
        self._decided.append(before)

    def revise(self, pool: CardPool, before: Before) -> None:
        """Goes on with changed cards: now, or when the present move is over."""
        self._due.append(Revision(len(self._picks), before, self._pool))
        self._pool = pool
        self._catch_up()

    @property
    def is_behind(self) -> bool:
        """Whether changed cards are waiting for the present move to end."""
        return bool(self._revisions_due()) and not self.match.result

    def _revisions_due(self) -> list[Revision]:
        now = len(self._picks)
        return [each._replace(at=now) for each in self._due if isinstance(each, Revision)]

    def _next_pool(self) -> CardPool:
        return next((each.pool for each in self._revisions_due()), self._pool)

    def _catch_up(self) -> None:
        while self._due and self._due[0].at <= len(self._picks) and self.match.is_between_moves:
            due = self._due.pop(0)
            if isinstance(due, ByHand):
                self.adjust(due.changes)
            else:
                self.match.intervene(partial(self._recast, self._next_pool(), due.before))
                self._made.append(due._replace(at=len(self._picks)))

    def _recast(self, pool: CardPool, before: Before, game: Game, chooser: Chooser) -> None:
        note(game.state, Event("recast", detail=listing(before.cards, most=5)))
        Stage(game).recast(pool, self._game.seating.format)
        game.intervene(game.mover, lambda _: None, chooser)

    def _position(self) -> tuple[int, int]:
        return len(self._picks), len(self._made)

    def _give(self, answer: Answer, decided: Sequence[tuple[int, int]] = ()) -> None:
        choice = self.match.choice
        self.match.answer(answer)
        if choice:
            self._picks.append(picks_of(choice, answer))
        self._decided += decided
        self._catch_up()

    @property
    def can_undo(self) -> bool:
        return bool(self._decided)

    def undo(self) -> bool:
        """Go back to the last decision that a person made, if any. Changed cards stay changed."""
        if not self._decided:
            return False
        count, made = self._decided.pop()
        if made == len(self._made):
            self.match.undo(len(self._picks) - count)
            del self._picks[count:]
            self._due[:] = self._revisions_due()
            self._catch_up()
            return True
        later = [*self._made[made:], *self._due]
        kept = [each._replace(at=count) for each in later if isinstance(each, Revision)]
        earlier = self._game._replace(answers=self.match.answers[:count], picks=self._picks[:count])
        self._play(earlier._replace(interventions=self._made[:made] + kept, outcome=""))
        return True

    def open_log(self) -> Sequence[Event]:
        """The log with nothing hidden, for an onlooker."""
        return self.match.log
