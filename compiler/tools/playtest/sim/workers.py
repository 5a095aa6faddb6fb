"""Shares a run's games out among this machine's cores.

Each batch is merged exactly once, when its result arrives. If one never does, the run fails.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import cast

from cardc.compiler.diagnostics import refusal
from cardc.compiler.tools.playtest.sim.batches import BrokenGameError, Plan, play_batch
from cardc.compiler.tools.playtest.sim.tally import Tally

#: Told how many games have been played so far.
Progress = Callable[[int], None]

NOTHING_REPORTED = "no result is reported, since it would lack those games"


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_locally(plan: Plan, jobs: int, progress: Progress) -> Tally:
    # Windows cannot wait for more than 61 processes.
    jobs = min(jobs, -(-plan.games // plan.batch_size), 61 if os.name == "nt" else jobs)
    if jobs <= 1:
        done = count(1)
        return play_batch(plan, range(plan.games), lambda: progress(next(done)))
    total, batches = Tally(), plan.batches()
    with _workers(jobs) as busy:
        for worker in busy:
            with _or_death():
                worker.send(plan)
                worker.send(next(batches))
        while busy:
            for worker in cast(list[Connection], wait(busy)):
                with _or_death():
                    played = worker.recv()
                    if numbers := next(batches, None):
                        worker.send(numbers)
                    else:
                        busy.remove(worker)
                if isinstance(played, BrokenGameError):
                    raise played
                total.merge(played)
            progress(total.games)
    return total


@contextmanager
def _or_death() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        message = "a worker process died before it had finished its games"
        hint = f"{NOTHING_REPORTED}\nif memory ran out, try fewer --jobs"
        raise refusal("worker-died", message, hint) from None


@contextmanager
def _workers(jobs: int) -> Iterator[list[Connection]]:
    """They are killed at the end, since an executor would wait for the games under way."""
    # Not forked, since the caller may have threads: the progress bar is one.
    context = multiprocessing.get_context("spawn")
    processes, lines = [], []
    try:
        for _ in range(jobs):
            ours, theirs = context.Pipe()
            lines.append(ours)
            process = context.Process(target=_serve, args=(theirs,), daemon=True)
            with theirs, _ctrl_c_put_off():
                process.start()
                processes.append(process)
        yield lines[:]
    finally:
        for process in processes:
            process.kill()
        for process, line in zip(processes, lines, strict=False):
            process.join()
            line.close()


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """A process started meanwhile never hears it, not even while Python itself starts up."""
    if os.name == "nt" or threading.current_thread() is not threading.main_thread():
        yield
        return
    # Starting this helper lets the signal through again.
    resource_tracker.ensure_running()
    pressed = []
    handler = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        signal.signal(signal.SIGINT, handler)
    if pressed:
        signal.raise_signal(signal.SIGINT)


def _serve(parent: Connection) -> None:
    """Plays the batches that it is sent, for as long as there is a parent to send them."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        plan = parent.recv()
        while True:
            try:
                parent.send(play_batch(plan, parent.recv()))
            except BrokenGameError as error:
                parent.send(error)


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
