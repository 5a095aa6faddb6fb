"""Sharing the work on a large set among the machine's cores."""

import errno
import gc
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

#: Each process needs memory of its own, and with more the one that collects is the slowest.
_MOST_PROCESSES = 4
_FEWEST, _FIRST, _SHARE = 150, 5, 25
_OBJECTS_BETWEEN_SWEEPS = 400_000

_scope: ContextVar[tuple[ExitStack, Sequence[str]] | None] = ContextVar("scope", default=None)
#: In a worker: what it was forked to do.
_job: Callable[[int], Any] | None = None


@contextmanager
def every_core(*needed_later: str) -> Iterator[None]:
    """Only within this does `spread` start processes, and none of them outlives it.

    The modules that are `needed_later` are imported while the first of them work.
    """
    with ExitStack() as exits:
        exits.callback(_scope.reset, _scope.set((exits, needed_later)))
        # Nearly all that reading leaves behind is kept, so a sweep for garbage is wasted.
        exits.callback(gc.set_threshold, *gc.get_threshold())
        exits.callback(gc.unfreeze)
        exits.callback(gc.freeze)
        gc.set_threshold(_OBJECTS_BETWEEN_SWEEPS)
        yield


def spread(function: Callable[[T], R], jobs: Sequence[T]) -> Iterator[R]:
    """Like `map`, but the work may start at once, in forked copies of this process.

    They need nothing sent to them. Only what `function` returns comes back, and it must pickle.
    """
    scope, count = _scope.get(), min(len(jobs), _usable_cores())
    if scope is None or count < 2:
        return map(function, jobs)
    exits, needed_later = scope
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    def stop() -> None:
        for worker in set(active_children()) - others:
            worker.kill()
        pool.shutdown()

    def collected() -> Iterator[R]:
        try:
            while futures:
                yield futures.popleft().result()
        except BrokenProcessPool:
            raise OSError(
                errno.ENOMEM, "a worker was stopped, perhaps for want of memory"
            ) from None
        pool.shutdown()
        gc.freeze()

    # A sweep for garbage would touch, and so copy, all the memory that is shared.
    gc.freeze()
    others, work = set(active_children()), lambda at: function(jobs[at])
    held = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        pool = ProcessPoolExecutor(count, get_context("fork"), _start, (work,))
        exits.callback(stop)
        futures = deque(pool.submit(_work, at) for at in range(len(jobs)))
    except OSError:  # No more processes or semaphores are to be had.
        return map(function, jobs)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, held)
    for module in needed_later:
        import_module(module)
    return collected()


def spread_small(function: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    """For many small jobs, such as cards. The first few fill the caches that the copies share."""
    if len(items) < _FEWEST:
        yield from map(function, items)
        return
    yield from map(function, items[:_FIRST])
    shares = [items[start : start + _SHARE] for start in range(_FIRST, len(items), _SHARE)]
    for results in spread(lambda share: [*map(function, share)], shares):
        yield from results


def in_worker() -> bool:
    return _job is not None


def _usable_cores() -> int:
    """Forking is safe only on Linux, and only before any thread has started, such as Typst's."""
    if sys.platform != "linux" or len(list(Path("/proc/self/task").glob("*"))) != 1:
        return 1
    return min(_MOST_PROCESSES, len(os.sched_getaffinity(0)))


def _start(job: Callable[[int], Any]) -> None:
    """Ctrl-C stays blocked here: the parent stops the workers, and they end if it is killed."""
    from multiprocessing import parent_process
    from threading import Thread

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    global _job
    _job = job
    Thread(target=end_with_parent, daemon=True).start()


def _work(at: int) -> Any:
    assert _job
    return _job(at)
