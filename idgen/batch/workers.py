"""Where a job runs: in this process, in several, or on a cluster."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol

from idgen.batch.jobs import Job, Resolution
from idgen.processes import ProcessPool

# Enough that one long document at the head of the queue does not leave the other workers idle.
IN_FLIGHT_PER_WORKER = 8


class Workers(Protocol):
    @property
    def window(self) -> int:
        """How many documents may be in flight."""

    def submit(self, method: Callable[..., Any], *args: object) -> Callable[[], Any]:
        """Start `method(job, *args)`, and return what waits for its result."""


class InProcess:
    window = 1

    def __init__(self, job: Job) -> None:
        self._job = job

    def submit(self, method: Callable[..., Any], *args: object) -> Callable[[], Any]:
        return lambda: method(self._job, *args)


class _Processes:
    def __init__(self, pool: ProcessPool) -> None:
        self._pool = pool
        self.window = IN_FLIGHT_PER_WORKER * pool.size

    def submit(self, method: Callable[..., Any], *args: object) -> Callable[[], Any]:
        return self._pool.submit(method, *args).result


@contextmanager
def start_workers(job: Resolution, jobs: int, scheduler: str | None) -> Iterator[tuple[Workers, str]]:
    """Workers that are ready, and a line that names their library."""
    if scheduler:
        from idgen.batch.cluster import join_cluster

        with join_cluster(job, scheduler) as cluster:
            yield cluster, job.describe()
    elif jobs > 1:
        with ProcessPool(job, jobs) as pool:
            loading = [pool.submit(Resolution.describe) for _ in range(jobs)]
            yield _Processes(pool), loading[0].result()
    else:
        yield InProcess(job), job.describe()
