"""Players that know no card and no game by name."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Protocol

from cardc.compiler.tools.playtest.bots.greedy import GreedyBot
from cardc.compiler.tools.playtest.bots.situation import Situation
from cardc.runtime.game import Game
from cardc.runtime.kernel.choices import Answer, Choice
from cardc.runtime.kernel.records import Result
from cardc.runtime.rules import Seat

__all__ = ["BOTS", "Bot", "Situation", "make_bot", "play_out"]


class Bot(Protocol):
    #: Whether it imagines games, for which a copy must be kept before every move.
    looks_ahead: bool

    def answer(self, situation: Situation) -> Answer: ...


class RandomBot:
    looks_ahead = False

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def answer(self, situation: Situation) -> Answer:
        return situation.choice.random_answer(self._rng)


BOTS: dict[str, Callable[[Random], Bot]] = {"greedy": GreedyBot, "random": RandomBot}


def make_bot(name: str, seed: int, seat: Seat) -> Bot:
    """The bot for one seat of the game with this seed: the same in `sim` as in `play`."""
    return BOTS[name](Random(f"{seed} {seat}"))


def play_out(game: Game, bots: Sequence[Bot]) -> tuple[Result, int]:
    """Let bots finish a game. Returns how it ended, and how many decisions they made."""
    keeps_start = any(bot.looks_ahead for bot in bots)
    start, decisions = game, 0
    answers: list[Answer] = []

    def ask(choice: Choice) -> Answer:
        answer = bots[choice.seat].answer(Situation(choice, start, answers))
        answers.append(answer)
        return answer

    while game.result is None:
        if keeps_start:
            start = game.copy()
        game.step(ask)
        decisions += len(answers)
        answers.clear()
    return game.result, decisions
