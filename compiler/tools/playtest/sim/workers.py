"""Shares a run's games out: here, among this machine's cores, or on a Dask cluster.

Each batch is merged exactly once, when its result arrives. If one never does, the run fails.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from itertools import count, islice

from cardc.compiler.tools.playtest.sim.batches import Plan, play_batch
from cardc.compiler.tools.playtest.sim.tally import Tally
from cardc.compiler.tools.playtest.table.seating import refusal

#: Told how many games have been played so far.
Progress = Callable[[int], None]

#: About a quarter of a second's work: little to wait for at the end, or after Ctrl-C.
_BATCH_SIZES = {"greedy": 6, "random": 60}
_PATIENCE_SECONDS = 5
NOTHING_REPORTED = "no result is reported, since it would lack those games"


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_locally(plan: Plan, jobs: int, progress: Progress) -> Tally:
    # Windows cannot wait for more than 61 processes.
    jobs = min(jobs, -(-plan.games // _BATCH_SIZES[plan.bot]), 61 if os.name == "nt" else jobs)
    if jobs <= 1:
        done = count(1)
        return play_batch(plan, range(plan.games), lambda: progress(next(done)))
    # Not forked, since the caller may have threads: the progress bar is one.
    executor = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        return gather(plan, executor, jobs, progress)
    except BrokenExecutor:
        message = "a worker process died before it had finished its games"
        hint = f"{NOTHING_REPORTED}\nif memory ran out, try fewer --jobs"
        raise refusal("worker-died", message, hint) from None
    finally:
        executor.shutdown(cancel_futures=True)


def gather(
    plan: Plan,
    executor: Executor,
    workers: int,
    progress: Progress,
    when_quiet: Callable[[], None] = lambda: None,
) -> Tally:
    """Only a few batches are out at a time, so memory does not grow with the games."""
    total, batches = Tally(), _batches(plan)
    running: set[Future[Tally]] = set()
    while True:
        for numbers in islice(batches, 3 * workers - len(running)):
            running.add(executor.submit(play_batch, plan, numbers))
        if not running:
            return total
        finished, running = wait(running, _PATIENCE_SECONDS, FIRST_COMPLETED)
        for future in finished:
            total.merge(future.result())
        progress(total.games)
        if not finished:
            when_quiet()


def _batches(plan: Plan) -> Iterator[range]:
    size = _BATCH_SIZES[plan.bot]
    return (range(start, min(start + size, plan.games)) for start in range(0, plan.games, size))


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
