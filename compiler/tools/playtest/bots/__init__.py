"""Players that know no card and no game by name."""

from collections.abc import Callable, Sequence
from random import Random

from cardc.compiler.tools.playtest.bots.greedy import GreedyBot
from cardc.compiler.tools.playtest.bots.planner import PlannerBot
from cardc.compiler.tools.playtest.bots.shopper import Shopper
from cardc.compiler.tools.playtest.bots.situation import Bot, Situation
from cardc.runtime import CardPool, Choice, Game, Result
from cardc.runtime.kernel.choices import Answer
from cardc.runtime.rules import Seat

__all__ = ["BOTS", "Bot", "Situation", "default_bot", "make_bot", "make_shopper", "play_out"]


class RandomBot:
    looks_ahead = False

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def answer(self, situation: Situation) -> Answer:
        return situation.choice.random_answer(self._rng)


BOTS: dict[str, Callable[[Random], Bot]] = {
    "planner": PlannerBot,
    "greedy": GreedyBot,
    "random": RandomBot,
}


def default_bot(pool: CardPool) -> str:
    """`greedy` knows the standard turn and its ways to win, and no others."""
    book = pool.rulebook
    return "planner" if book and (book.phases or book.aims) else "greedy"


def make_bot(name: str, seed: int, seat: Seat) -> Bot:
    return BOTS[name](Random(f"{seed} {seat}"))


def make_shopper(name: str, seed: int, seat: Seat) -> Shopper:
    """The bot for one seat of a game between bots: the same in `sim` as in `play`."""
    return Shopper(make_bot(name, seed, seat), Random(f"lots {seed} {seat}"))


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
            start = game.copy(log=False)
        game.step(ask)
        decisions += len(answers)
        answers.clear()
    return game.result, decisions
