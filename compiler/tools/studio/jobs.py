"""Long work in a thread, with progress for whoever waits. It stops when they stop waiting."""

import asyncio
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from cardc.compiler.emit.sheets.proofs import Progress

T = TypeVar("T")

_SECONDS_BETWEEN_REPORTS = 0.15


class _AbandonedError(BaseException):
    """Not an Exception, which the work might take for a fault of its own."""


class Job(Generic[T]):
    def __init__(self, work: Callable[[Progress], T]) -> None:
        self._abandoned = threading.Event()
        self.done = self.total = 0
        self._future = asyncio.get_running_loop().run_in_executor(None, self._run, work)

    async def wait(self) -> bool:
        """Waits a moment, and says whether the work has ended."""
        await asyncio.wait([self._future], timeout=_SECONDS_BETWEEN_REPORTS)
        return self._future.done()

    def abandon(self) -> None:
        self._abandoned.set()
        # So that a failure that nobody waits for is not logged as a lost one.
        self._future.cancel()

    def result(self) -> T | None:
        """None if it has not ended. Raises what the work raised."""
        return self._future.result() if self._future.done() else None

    def _run(self, work: Callable[[Progress], T]) -> T | None:
        try:
            return work(self._advance)
        except _AbandonedError:
            return None

    def _advance(self, done: int, total: int) -> None:
        if self._abandoned.is_set():
            raise _AbandonedError
        self.done, self.total = done, total
