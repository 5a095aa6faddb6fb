"""Runs a plan's batches on a Dask cluster, which runs again any batch whose worker dies."""

from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, wait
from importlib.metadata import version
from itertools import islice
from typing import Any

from cardc.compiler.diagnostics import refusal
from cardc.compiler.tools.playtest.sim.batches import Plan, play_batch
from cardc.compiler.tools.playtest.sim.tally import Tally
from cardc.compiler.tools.playtest.sim.workers import NOTHING_REPORTED, Progress

CONNECT_SECONDS = 10
WAIT_FOR_WORKER_SECONDS = 30
_PATIENCE_SECONDS = 5


def run_on_cluster(plan: Plan, address: str, progress: Progress) -> Tally:
    try:
        import distributed
    except ImportError:
        hint = 'install it with: pip install "dask[distributed]"'
        raise refusal("no-dask", "--scheduler needs Dask, which is not installed", hint) from None
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        message = f'I can\'t reach a Dask scheduler at "{address}"'
        raise refusal("no-scheduler", message, str(error)) from None

    def await_a_worker() -> None:
        try:
            client.wait_for_workers(1, timeout=WAIT_FOR_WORKER_SECONDS)
        except TimeoutError:
            message = f"the Dask cluster at {address} has no workers"
            raise refusal("no-workers", message, NOTHING_REPORTED) from None

    with client:
        await_a_worker()
        try:
            _check_versions(client)
            threads = max(1, sum(client.nthreads().values()))
            executor = client.get_executor(pure=False)
            return _gather(plan, executor, threads, progress, await_a_worker)
        except (dask.KilledWorker, CancelledError, OSError, RuntimeError) as error:
            message = f"the Dask cluster at {address} lost some of the games"
            hint = f"{NOTHING_REPORTED}\n{type(error).__name__}: {error}"
            raise refusal("worker-died", message, hint) from None


def _gather(
    plan: Plan, executor: Executor, workers: int, progress: Progress, when_quiet: Callable[[], None]
) -> Tally:
    """Only a few batches are out at a time, so memory does not grow with the games."""
    total, batches = Tally(), plan.batches()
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


def _check_versions(client: Any) -> None:
    """Another version may play other games from the same seed."""
    ours = version("cardc")
    for worker, theirs in client.run(version, "cardc", on_error="return").items():
        if theirs != ours:
            has = f"cardc {theirs}" if isinstance(theirs, str) else "no cardc"
            message = f"the Dask worker at {worker} has {has}"
            raise refusal("worker-version", message, f"every worker needs cardc {ours}, as here")
