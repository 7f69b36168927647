"""Where a job runs: in this process, in several, or on a cluster."""

from collections.abc import Callable
from typing import Any, Protocol

from idgen.batch.jobs import Job
from idgen.system.processes import ProcessPool

# Enough that one long document at the head of the queue does not leave the other workers idle.
IN_FLIGHT_PER_WORKER = 8


class Workers(Protocol):
    @property
    def window(self) -> int:
        """How many batches of documents may be in flight."""

    def submit(self, method: Callable[..., Any], *args: object) -> Callable[[], Any]:
        """Start `method(job, *args)`, and return what waits for its result."""


class InProcess:
    window = 1

    def __init__(self, job: Job) -> None:
        self._job = job

    def submit(self, method: Callable[..., Any], *args: object) -> Callable[[], Any]:
        return lambda: method(self._job, *args)


class Processes:
    def __init__(self, pool: ProcessPool) -> None:
        self._pool = pool
        self.window = IN_FLIGHT_PER_WORKER * pool.size

    def submit(self, method: Callable[..., Any], *args: object) -> Callable[[], Any]:
        return self._pool.submit(method, *args).result
