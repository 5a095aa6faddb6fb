"""Many games between bots, and what they say about a set's balance."""

from collections.abc import Callable, Sequence

from cardc.compiler.diagnostics import InputError, refusal
from cardc.compiler.model import CardSet
from cardc.compiler.tools.playtest.bots import default_bot
from cardc.compiler.tools.playtest.seating import Seating, arrange
from cardc.compiler.tools.playtest.sim.batches import BrokenGameError, Plan, pool_of
from cardc.compiler.tools.playtest.sim.report import Report
from cardc.compiler.tools.playtest.sim.summary import replay_command, summarize
from cardc.compiler.tools.playtest.sim.workers import cores, run_locally
from cardc.runtime import CardPool

__all__ = ["EVERY_FORMAT", "Report", "simulate"]

#: In place of a format: each deck meets the others of its own.
EVERY_FORMAT = "all"


def simulate(
    card_set: CardSet,
    games: int = 200,
    *,
    progress: Callable[[int], None] = lambda played: None,
    bot: str | None = None,
    seed: int = 0,
    decks: Sequence[str] = (),
    format: str | None = None,
    players: int | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    set_arguments: Sequence[str] = (),
) -> Report:
    """Play a set's decks against each other. By default, a quick run in this process.

    `progress` is told how many games have been played, and may raise to stop the run.
    `jobs=None` uses every core. `set_arguments` name the set in the report's replay commands.
    Raises InputError if the set has errors, or cannot be played as asked.
    """
    from cardc.compiler.emit.python import generate

    if errors := [found for found in card_set.diagnostics if found.severity == "error"]:
        raise InputError(*errors)
    source = generate(card_set)
    seatings = _seatings(pool_of(source), decks, format, players)
    plan = Plan(source, seatings, bot or default_bot(pool_of(source)), seed, games)
    play = ["cardc", "play", *(set_arguments or [str(card_set.folder)])]
    try:
        if scheduler is None:
            tally = run_locally(plan, jobs or cores(), progress)
        else:
            from cardc.compiler.tools.playtest.sim.cluster import run_on_cluster

            tally = run_on_cluster(plan, scheduler, progress)
    except BrokenGameError as error:
        number, cause = error.args
        message = f"a game broke down, which is a fault in cardc and not in your cards ({cause})"
        hint = f"to see that game: {replay_command(plan, number, play)}"
        raise refusal("broken-game", message, hint) from error
    return summarize(card_set, plan, tally, play)


def _seatings(
    pool: CardPool, decks: Sequence[str], format: str | None, players: int | None
) -> tuple[Seating, ...]:
    if format != EVERY_FORMAT or format in pool.formats:
        seating = arrange(pool, decks, format, players)
        return (seating._replace(decks=tuple(sorted(set(seating.decks)))),)
    first = arrange(pool, decks, None, players)
    by_format: dict[str, list[str]] = {first.format: []}
    for name in sorted(set(first.decks if decks else pool.decks)):
        if name in pool.decks:
            rules = pool.formats[pool.decks[name].format]
            if rules.min_players <= first.players <= rules.max_players:
                by_format.setdefault(pool.decks[name].format, []).append(name)
    return tuple(
        Seating(name, first.players, tuple(own or first.decks)) for name, own in by_format.items()
    )
