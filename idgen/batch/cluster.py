"""Running a job on a Dask cluster, whose workers need not see our files."""

import asyncio
import logging
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast
from uuid import uuid4

from idgen.batch.jobs import Resolution
from idgen.batch.workers import IN_FLIGHT_PER_WORKER
from idgen.config import load_config
from idgen.errors import IdgenError, IdgenWarning, SetupError, WorkerError
from idgen.system.extras import install_remedy
from idgen.version import __version__

try:
    from distributed import Client, Future, KilledWorker, Security, WorkerPlugin, get_worker, rpc
    from distributed.versions import VersionMismatchWarning, get_versions
except ImportError as error:
    raise SetupError(f"--scheduler needs Dask; {install_remedy('dask')}") from error

_CONNECT_SECONDS = 10
_CLUSTER_FAULTS = (OSError, CancelledError, RuntimeError, ValueError, ImportError)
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


class _Client(Client):
    def __del__(self) -> None:
        """`join_cluster` closes it. Dask would wait, and print a traceback, for one that never connected."""


class _Cluster:
    def __init__(
        self, client: Client, parcel: str, reaching: Callable[[], AbstractContextManager[None]]
    ) -> None:
        self._client, self._parcel, self._reaching = client, parcel, reaching

    @property
    def window(self) -> int:
        with self._reaching():
            return IN_FLIGHT_PER_WORKER * max(len(self._client.nthreads()), 1)

    def submit(self, method: Callable[..., Any], *args: object) -> Callable[[], Any]:
        with self._reaching():
            # Bound in a partial, so that Dask does not search the arguments for tasks of its own.
            task = partial(_run, self._parcel, method, *args)
            return partial(self._result, self._client.submit(task, key=f"idgen-{uuid4().hex}"))

    def _result(self, future: Future) -> Any:
        with self._reaching():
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
        mismatch = version_mismatch(asyncio.run(_versions_at(address)))
    ignoring = warnings.catch_warnings(action="ignore", category=VersionMismatchWarning)
    with _reaching(address, mismatch), ignoring:
        client = _Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    try:
        with _reaching(address, mismatch):
            mismatch = mismatch or version_mismatch(client.get_versions())
        if mismatch:
            warnings.warn(f"{address}: {mismatch}", IdgenWarning, stacklevel=1)
        with _reaching(address, mismatch):
            client.register_plugin(parcel)
            if not client.nthreads():
                warnings.warn(f"{address} has no workers; waiting for one", IdgenWarning, stacklevel=1)
        yield _Cluster(client, parcel.name, partial(_reaching, address, mismatch))
    finally:
        with suppress(Exception):  # the scheduler may be gone, and then so is the parcel
            client.unregister_worker_plugin(parcel.name)
        client.close()


async def _versions_at(address: str) -> dict[str, Any]:
    """Asked without a client, since one cannot even connect to a scheduler of a distant version."""
    secured = Security().get_connection_args("client")
    async with rpc(address, timeout=_CONNECT_SECONDS, connection_args=secured) as scheduler:
        return {"client": get_versions(), "scheduler": await scheduler.versions(), "workers": {}}


def version_mismatch(versions: Any) -> str | None:
    """From what `Client.get_versions` gives. Dask supports no mixture of its own releases or of Python's."""

    def releases(machine: dict[str, Any]) -> str:
        packages = machine["packages"]
        return (
            f"distributed {packages['distributed']} on Python {'.'.join(packages['python'].split('.')[:2])}"
        )

    here = releases(versions["client"])
    others = [
        ("the scheduler", versions["scheduler"]),
        *(("a worker", w) for w in versions["workers"].values()),
    ]
    for role, machine in others:
        if "packages" in machine and releases(machine) != here:
            cause = f"Dask version mismatch: {role} has {releases(machine)}, but this machine has {here}"
            return f"{cause}; install the same versions on every machine"
    return None


@contextmanager
def _reaching(address: str, mismatch: str | None = None) -> Iterator[None]:
    try:
        yield
    except IdgenError:
        raise
    except Exception as error:
        # Between unlike versions, anything may be raised.
        if not (mismatch or isinstance(error, _CLUSTER_FAULTS)):
            raise
        remedy = (
            "check the address, and that the scheduler and its workers have idgen and this version of Dask"
        )
        cause = f"the Dask cluster failed ({str(error).partition(chr(10))[0]:.200})"
        raise SetupError(f"{address}: {cause}; {mismatch or remedy}") from error


def _run(parcel: str, method: Callable[..., Any], *args: object) -> Any:
    with _ONE_AT_A_TIME:
        return method(cast(_Parcel, get_worker().plugins[parcel]).job, *args)
