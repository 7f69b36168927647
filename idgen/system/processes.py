"""A pool of processes that outlives any one of them.

The standard library's pool breaks as a whole when a worker is killed, leaves its workers behind when
their parent is killed, and runs the caller's script again in each of them.
"""

import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, Self, TypeVar

from idgen.errors import WorkerError
from idgen.system.imports import claim_process

Result = TypeVar("Result")
_ATTEMPTS = 2


class ProcessPool:
    """Each process receives `state` once. `submit(function, *args)` runs `function(state, *args)` in one."""

    def __init__(self, state: object, size: int) -> None:
        self.size = size
        self._state = pickle.dumps(state)
        self._threads = ThreadPoolExecutor(size)
        self._processes: dict[int, subprocess.Popen[bytes]] = {}  # by the thread that waits on each
        self._lock = threading.Lock()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed = True
            for process in self._processes.values():
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes.values():
            _reap(process)

    def submit(self, function: Callable[..., Result], *args: object) -> Future[Result]:
        return self._threads.submit(self._call, pickle.dumps((function, args)))

    def _call(self, request: bytes) -> Any:
        for _ in range(_ATTEMPTS):
            process, greeting = self._own_process()
            assert process.stdin and process.stdout
            try:
                _send(greeting + request, process.stdin)
                failed, value = pickle.load(process.stdout)
            except (EOFError, OSError, pickle.UnpicklingError):
                _reap(process)
                continue
            if failed:
                raise value
            return value
        raise WorkerError("a worker died twice, perhaps for lack of memory; try fewer processes (-j)")

    def _own_process(self) -> tuple[subprocess.Popen[bytes], bytes]:
        """This thread's process, and what it has yet to be told."""
        with self._lock:
            if self._closed:
                raise WorkerError("the pool is closed")
            process = self._processes.get(threading.get_ident())
            if process and process.returncode is None:
                return process, b""
            process = self._processes[threading.get_ident()] = subprocess.Popen(
                [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={"OMP_NUM_THREADS": "1", **os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
                start_new_session=True,  # Ctrl-C reaches only the parent, which ends its workers
            )
            return process, self._state


def _reap(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()
    process.wait()


def _send(data: bytes, pipe: IO[bytes]) -> None:
    pipe.write(data)
    pipe.flush()


def _serve() -> None:
    """Answer requests until the parent is gone."""
    claim_process()
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a stray print must not land among the replies
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError), replies:
        state = pickle.load(sys.stdin.buffer)
        while True:
            function, args = pickle.load(sys.stdin.buffer)
            try:
                reply = (False, function(state, *args))
            except Exception as error:
                error.add_note(traceback.format_exc())
                reply = (True, error)
            _send(pickle.dumps(reply), replies)
