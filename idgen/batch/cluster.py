"""Running a job on a Dask cluster, whose workers need not see our files."""

import logging
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast
from uuid import uuid4

from idgen.batch.jobs import Resolution
from idgen.batch.workers import IN_FLIGHT_PER_WORKER
from idgen.config import load_config
from idgen.errors import IdgenWarning, SetupError, WorkerError
from idgen.version import __version__

try:
    from distributed import Client, Future, KilledWorker, WorkerPlugin, get_worker
except ImportError as error:
    raise SetupError('--scheduler needs Dask; run `pip install ".[dask]"`') from error

_CONNECT_SECONDS = 10
_ONE_AT_A_TIME = threading.Lock()  # a resolver is not for several threads


class _Parcel(WorkerPlugin):
    """The job with its files. Dask hands it to every worker, also to those that join later."""

    def __init__(self, job: Resolution) -> None:
        config = load_config(job.config, job.overrides)
        paths = {"library": job.resolver.library_path, "corrections": job.corrections}
        self.name = f"idgen-{uuid4().hex}"
        self._version = __version__
        self._files = {role: path.read_bytes() for role, path in paths.items() if path}
        self._job = replace(job, config=None, overrides={k: c.value for k, c in config.changes.items()})

    @cached_property
    def job(self) -> Resolution:
        if self._version != __version__:
            raise SetupError(f"a worker has idgen {__version__}; install {self._version} on every machine")
        with TemporaryDirectory() as folder:
            paths: dict[str, Any] = {role: Path(folder, role) for role in self._files}
            for role, path in paths.items():
                path.write_bytes(self._files[role])
            job = replace(self._job, **paths)
            job.describe()  # loads the files while they exist
        return job


class _Cluster:
    def __init__(self, client: Client, parcel: str, address: str) -> None:
        self._client, self._parcel, self._address = client, parcel, address

    @property
    def window(self) -> int:
        with _reaching(self._address):
            return IN_FLIGHT_PER_WORKER * max(len(self._client.nthreads()), 1)

    def submit(self, method: Callable[..., Any], *args: object) -> Callable[[], Any]:
        with _reaching(self._address):
            # Bound in a partial, so that Dask does not search the arguments for tasks of its own.
            task = partial(_run, self._parcel, method, *args)
            return partial(self._result, self._client.submit(task, key=f"idgen-{uuid4().hex}"))

    def _result(self, future: Future) -> Any:
        with _reaching(self._address):
            try:
                return future.result()
            except KilledWorker as error:
                raise WorkerError("workers kept dying on it; give them more memory, or split it") from error


@contextmanager
def join_cluster(job: Resolution, address: str) -> Iterator[_Cluster]:
    parcel = _Parcel(job)
    for logger in ("distributed", "distributed.client"):  # they log what we report or recover from
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    with _reaching(address):
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    try:
        with _reaching(address):
            client.register_plugin(parcel)
            if not client.nthreads():
                warnings.warn(f"{address} has no workers; waiting for one", IdgenWarning, stacklevel=1)
        yield _Cluster(client, parcel.name, address)
    finally:
        with suppress(Exception):  # the scheduler may be gone, and then so is the parcel
            client.unregister_worker_plugin(parcel.name)
        client.close()


@contextmanager
def _reaching(address: str) -> Iterator[None]:
    try:
        yield
    except (OSError, CancelledError, RuntimeError, ValueError, ImportError) as error:
        raise SetupError(
            f"{address}: the Dask cluster failed ({str(error).partition(chr(10))[0]:.200}); "
            "check the address, and that the scheduler and its workers run with idgen installed"
        ) from error


def _run(parcel: str, method: Callable[..., Any], *args: object) -> Any:
    with _ONE_AT_A_TIME:
        return method(cast(_Parcel, get_worker().plugins[parcel]).job, *args)
