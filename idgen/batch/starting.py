"""Choosing and starting the workers for a job."""

from collections.abc import Iterator
from contextlib import contextmanager

from idgen.batch.jobs import Resolution
from idgen.batch.workers import InProcess, Processes, Workers
from idgen.system.imports import claim_process
from idgen.system.processes import ProcessPool


@contextmanager
def start_workers(job: Resolution, jobs: int, scheduler: str | None) -> Iterator[tuple[Workers, str]]:
    """Workers that are ready, and a line that names their library."""
    claim_process()
    if scheduler:
        from idgen.batch.cluster import join_cluster

        with join_cluster(job, scheduler) as cluster:
            yield cluster, job.describe()
    elif jobs > 1:
        with ProcessPool(job, jobs) as pool:
            loading = [pool.submit(Resolution.describe) for _ in range(jobs)]
            yield Processes(pool), loading[0].result()
    else:
        yield InProcess(job), job.describe()
