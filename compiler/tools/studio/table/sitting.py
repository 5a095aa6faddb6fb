"""One game at the studio's table: who is at the screen, and which cards it is played with."""

import time

from cardc.compiler.diagnostics import refusal
from cardc.compiler.emit.python import build_pool
from cardc.compiler.model import CardSet
from cardc.compiler.tools.playtest.table.by_hand import Adjustment
from cardc.compiler.tools.playtest.table.host import Host
from cardc.compiler.tools.playtest.table.menus import Menu
from cardc.compiler.tools.playtest.table.narration import Narrator
from cardc.compiler.tools.playtest.table.revisions import difference
from cardc.compiler.tools.playtest.table.saving import HUMAN, SavedGame, rules_of, under_new_rules
from cardc.runtime.pool import CardPool
from cardc.runtime.rules import Seat

_SECONDS_FOR_BOTS = 0.5


class Sitting:
    def __init__(self, card_set: CardSet, pool: CardPool, game: SavedGame) -> None:
        """Raises ValueError if the game does not fit the set."""
        self.card_set, self.pool = card_set, pool
        self.seating, self.players = game.seating, game.players
        self.people = [seat for seat, player in enumerate(game.players) if player == HUMAN]
        you = self.people[0] if len(self.people) == 1 else None
        self.narrator = Narrator(card_set.game, pool.formats[game.seating.format], you)
        self.host = Host(pool, game, self.narrator)
        #: Whose secrets are on the screen. With several people, nobody's until one says so.
        self.viewer: Seat | None = you if self.people else 0
        #: What a person is deciding, with the picks so far.
        self.menu: Menu | None = None
        self._go_on()

    @property
    def awaited(self) -> Seat | None:
        """Who must take the screen before anything more is shown."""
        choice = self.host.match.choice
        if self.menu and choice:
            return None if choice.seat == self.viewer else choice.seat
        return self.people[0] if self.viewer is None else None

    @property
    def can_adjust(self) -> bool:
        return bool(self.menu) and self.host.match.is_between_moves and self.awaited is None

    def look(self) -> None:
        if self.awaited is not None:
            self.viewer = self.awaited

    def pick(self, number: int) -> str | None:
        """Says what is wrong with the pick, if anything."""
        menu = self.menu
        if menu is None or self.awaited is not None or not 0 <= number < len(menu.items):
            raise refusal("bad-request", "that is not one of the choices now")
        objection = menu.pick([menu.items[number]])
        if menu.answer is not None:
            self.host.answer(menu.answer)
            self._go_on()
        return objection

    def let_bots_play(self) -> None:
        """One move, so that people can follow."""
        host, end = self.host, time.monotonic() + _SECONDS_FOR_BOTS
        while host.match.choice and not host.menu() and time.monotonic() < end:
            host.advance()
            if host.match.is_between_moves:
                break
        self._go_on()

    def undo(self) -> None:
        """Picks that are not yet a whole answer go first."""
        if not (self.menu and self.menu.picked):
            self.host.undo()
        self._go_on()

    def adjust(self, changes: list[Adjustment]) -> None:
        if not self.can_adjust:
            raise refusal("bad-request", "the table can be changed only between your moves")
        try:
            self.host.adjust(changes)
        except ValueError as error:
            raise refusal("bad-request", str(error)) from None
        self._go_on()

    def has_rules_of(self, card_set: CardSet, pool: CardPool) -> bool:
        own = rules_of(self.card_set, self.pool, self.seating)
        return rules_of(card_set, pool, self.seating) == own

    def revise(self, card_set: CardSet, pool: CardPool) -> None:
        """Goes on from the same position with changed cards, under the same rules."""
        before = difference(self.card_set, self.pool, card_set, self.seating)
        dealt = {deck: self.seating.cards(pool, deck) for deck in self.seating.decks}
        self.card_set, self.pool = card_set, pool
        if before.cards or (before.decks, before.piles) != (dealt, pool.piles):
            self.host.revise(pool, before)
            self._go_on()

    def replayed(self, card_set: CardSet) -> "Sitting":
        """The same moves under other rules, as far as they hold. Raises InputError."""
        try:
            pool = build_pool(card_set)
            if self.seating.format not in pool.formats:
                raise ValueError(f'There is no format "{self.seating.format}" now.')
            again = Sitting(card_set, pool, under_new_rules(self.host.saved, card_set))
        except ValueError as error:
            message = "this game cannot be played under the new rules"
            raise refusal("other-cards", message, f"{error}\nstart a new game") from None
        again.viewer = self.viewer
        return again

    def _go_on(self) -> None:
        """Past what a person is asked but need not decide."""
        match = self.host.match
        while match.choice and match.choice.seat in self.people and not self.host.menu():
            self.host.advance()
        self.menu = self.host.menu()
