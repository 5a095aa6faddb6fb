"""A game in the terminal: shows it, and reads what people type."""

import sys
from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from cardc.compiler.diagnostics import InputError
from cardc.compiler.diagnostics.spelling import closest, fold
from cardc.compiler.model import CardSet
from cardc.compiler.tools.playtest.table import board
from cardc.compiler.tools.playtest.table.endings import scores
from cardc.compiler.tools.playtest.table.host import Host
from cardc.compiler.tools.playtest.table.menus import Menu
from cardc.compiler.tools.playtest.table.narration import Narrator
from cardc.compiler.tools.playtest.table.saving import HUMAN, SavedGame, write_game
from cardc.compiler.tools.playtest.table.styles import plain
from cardc.runtime.kernel.records import Event
from cardc.runtime.pool import CardPool
from cardc.runtime.rules import Seat

_COMMANDS = {
    "undo": "take back your last decision",
    "board": "show the table again",
    "piles": "look through the piles that are face up",
    "card NAME": "read any card",
    "log": "read all that has happened",
    "save FILE": "save the game, for --resume or --replay",
    "help": "show this list",
    "quit": "leave",
}


class _Undone(Exception):
    """The pending choice is no longer the one that was being asked."""


def show_record(log: Sequence[str], console: Console) -> None:
    if log:
        console.print(plain("As it was played:", "bold"))
        for sentence in log:
            console.print(plain(f"  {sentence}"))


class Terminal:
    def __init__(
        self, card_set: CardSet, pool: CardPool, game: SavedGame, console: Console
    ) -> None:
        self._card_set, self._pool, self._console = card_set, pool, console
        self._people = [seat for seat, player in enumerate(game.players) if player == HUMAN]
        you = self._people[0] if len(self._people) == 1 else None
        self._narrator = Narrator(card_set.game, pool.formats[game.seating.format], you)
        self._host = Host(pool, game, self._narrator)
        decks = game.seating.decks
        self._titles = [
            ("You" if seat == you else f"Player {seat + 1}")
            + ("" if player == HUMAN else f", {player} bot")
            + (f" ({decks[seat]})" if len(decks) > 1 else "")
            for seat, player in enumerate(game.players)
        ]
        #: Whose secrets are on the screen, and how much of the log each person has read.
        self._viewer = you
        self._read: dict[Seat, int] = {}
        self._catch_up()
        #: Where `save` writes, and whether that happens after every decision.
        self.file: Path | None = None
        self.saves_itself = False
        #: The file that the game came from.
        self.source: Path | None = None

    def play(self) -> None:
        """Until the game is over, or its players leave."""
        host = self._host
        if host.stopped:
            self._say(host.stopped, "yellow")
            if self.file and self._must_stay(self.file):
                self._say(f"{self.file} is left as it is. To save, give another name.", "yellow")
                self.file = None
        if self._people:
            self._say("Type a number to choose it, or help.", "dim")
        try:
            while host.match.choice:
                if menu := host.menu():
                    self._autosave()
                    self._ask(menu, host.match.choice.seat)
                else:
                    host.advance()
        except EOFError:
            self._say("You left the game.")
            return
        finally:
            self._autosave()
        if len(self._people) == 1:
            self._finish(host.match.view(self._people[0]).log[self._read[self._people[0]] :])
        else:
            self._finish(host.open_log()[min(self._read.values(), default=0) :])

    def replay(self) -> None:
        """The game so far, with nothing hidden unless it is still to be finished."""
        match = self._host.match
        if match.result or not self._people:
            self._finish(self._host.open_log())
        else:
            self._finish(match.view(match.choice.seat if match.choice else 0).log)
        if self._host.stopped:
            self._say(self._host.stopped, "yellow")
            show_record(self._host.saved.log, self._console)

    def _finish(self, log: Sequence[Event]) -> None:
        match = self._host.match
        self._tell(log)
        view = match.view(self._viewer or 0)
        self._console.print(board.board(view, self._narrator, self._titles, show_hand=False))
        if match.result:
            if points := scores(match.move_so_far()[0]):
                each = [f"{self._narrator.who(seat)} {n:,}" for seat, n in enumerate(points)]
                self._say(f"Scores: {', '.join(each)}.")
            self._say(self._narrator.result(match.result), "bold")
        elif not self._host.stopped:
            self._say("The game was saved here. --resume goes on with it.", "bold")

    def _catch_up(self) -> None:
        """After a resume or an undo, the log is told from the start of the present turn."""
        for seat in self._people:
            log = self._host.match.view(seat).log
            starts = [index for index, event in enumerate(log) if event.name == "turn start"]
            self._read[seat] = min(self._read.get(seat, len(log)), starts[-1] if starts else 0)

    def _ask(self, menu: Menu, seat: Seat) -> None:
        is_new_viewer = seat != self._viewer
        if is_new_viewer:
            self._console.clear()
            self._line(f"Player {seat + 1}, press Enter when only you can see the screen. ")
            self._viewer = seat
        match = self._host.match
        view = match.view(seat)
        self._console.print()
        is_own_move = view.mover == seat and view.log and menu.kind != "move"
        if is_new_viewer or not is_own_move:
            self._show_board()
        self._tell(view.log[self._read[seat] :])
        self._read[seat] = len(view.log)
        try:
            while menu.answer is None:
                self._show_menu(menu)
                self._read_pick(menu)
        except _Undone:
            self._catch_up()
        else:
            self._host.answer(menu.answer)

    def _read_pick(self, menu: Menu) -> None:
        items = menu.items
        numbered = {str(number): item for number, item in enumerate(items, 1)}
        labelled = {fold(item.label): item for item in items}
        while True:
            typed = self._line("> ").strip()
            numbers = typed.replace(",", " ").split()
            if numbers and all(number in numbered for number in numbers):
                picks = [numbered[number] for number in numbers]
            elif fold(typed) in labelled:
                picks = [labelled[fold(typed)]]
            elif self._obey(typed):
                return
            else:
                span = f"a number from 1 to {len(items)}" if len(items) > 1 else "1"
                self._say(f"Type {span}, or help.", "yellow")
                continue
            if complaint := menu.pick(picks):
                self._say(complaint, "yellow")
            return

    def _obey(self, typed: str) -> bool:
        """Carry out a command, given in full or by its first letters. False if it is none."""
        word, _, rest = typed.partition(" ")
        word, rest = "help" if word == "?" else word.casefold(), rest.strip()
        view = self._host.match.view(self._viewer or 0)
        match [usage.split()[0] for usage in _COMMANDS if word and usage.startswith(word)], rest:
            case ["undo"], "":
                if self._host.undo():
                    self._say("Taken back.", "yellow")
                    raise _Undone
                self._say("There is nothing to take back yet.", "yellow")
            case ["board"], "":
                self._show_board()
            case ["piles"], "":
                self._console.print(board.open_piles(view, self._narrator))
            case ["card"], name:
                self._show_card(name)
            case ["log"], "":
                self._tell(view.log)
            case ["save"], name:
                self._save(name)
            case ["help"], _:
                self._show_help()
            case ["quit"], "":
                raise EOFError
            case _:
                return False
        return True

    def _line(self, prompt: str) -> str:
        if sys.stdin is None:
            raise EOFError
        try:
            # Through `input`, so that line editing knows where the prompt ends.
            typed = input(prompt)
        except UnicodeDecodeError:
            return ""
        except (EOFError, OSError):
            self._console.print()
            raise EOFError from None
        if not sys.stdin.isatty():
            self._say(typed)
        return typed

    def _say(self, message: str, style: str = "") -> None:
        self._console.print(plain(message, style))

    def _tell(self, log: Sequence[Event]) -> None:
        for kind, sentence, card in self._narrator.tell(log):
            if kind == "turn":
                self._say(f"── {sentence} ──", "cyan")
                continue
            line = plain(sentence, "cyan" if kind == "phase" else "")
            if card and card.definition.text:
                line.append(plain(f" {' '.join(card.definition.text.splitlines())}", "dim"))
            if card and card.definition.manual:
                line.append(" (manual)", "yellow")
            self._console.print(Padding.indent(line, 2 if kind == "effect" else 0))

    def _show_board(self) -> None:
        view = self._host.match.view(self._viewer or 0)
        self._console.print(board.board(view, self._narrator, self._titles, show_hand=True))

    def _show_menu(self, menu: Menu) -> None:
        self._console.print()
        self._say(menu.question, "bold")
        table = Table.grid(padding=(0, 2))
        table.add_column(justify="right", style="bold cyan", min_width=3, no_wrap=True)
        table.add_column(overflow="fold")
        for number, (label, _, detail) in enumerate(menu.items, 1):
            table.add_row(str(number), plain(label) + plain(f"  {detail}".rstrip(), "dim"))
        self._console.print(table)

    def _show_help(self) -> None:
        self._say("Type the number of what you choose. To pick several, type several: 1 3")
        for usage, meaning in _COMMANDS.items():
            self._console.print(Text.assemble((f"  {usage:<11}", "bold"), meaning))
        self._say("A command's first letter is enough.")

    def _show_card(self, typed: str) -> None:
        cards = self._pool.cards
        names = [name for name in cards if fold(name) == fold(typed)]
        names = names or [name for name in cards if typed and fold(typed) in fold(name)]
        if not names and (meant := closest(typed, cards)):
            names = [meant]
        for name in names[:5]:
            self._console.print(board.card_panel(cards[name], self._narrator))
        if not names:
            self._say(f'No card is called "{typed}".' if typed else "Type card and a name.")

    def _save(self, typed: str) -> None:
        try:
            file = Path(typed.strip("\"'")).expanduser() if typed else self.file
            if file is None:
                self._say("Type save and a file's name, such as: save game.json", "yellow")
                return
            if self._must_stay(file):
                self._say(f"Not saved: {file} holds the game as it was played.", "yellow")
                return
            write_game(file, self._host.saved, self._card_set, self._pool)
        except (InputError, OSError, ValueError, RuntimeError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            self._say(f"Not saved: {cause}.", "yellow")
        else:
            self.file = file
            self._say(f"Saved. To go on from here later, add --resume {file}")

    def _must_stay(self, file: Path) -> bool:
        """Whether it holds answers that this game has lost."""
        source = self.source if self._host.stopped else None
        return bool(source and source.exists() and file.exists() and file.samefile(source))

    def _autosave(self) -> None:
        if self.file and self.saves_itself:
            write_game(self.file, self._host.saved, self._card_set, self._pool)
