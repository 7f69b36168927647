import json
import os
import shutil
import socket
import subprocess
from pathlib import Path

import psutil
import pytest

from idgen.config import load_config
from idgen.errors import WorkerError
from idgen.system.processes import ProcessPool

OPTIONS = ["-f", "jsonl", "-c", "my.yaml", "--singletons"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def survives(idgen, spawn, write, records):
    """Checks that a job with the user's own files gives a local run's output, though `kill` is called."""
    shutil.copy(load_config("default").library_path, "my.pkl")
    write("my.yaml", "library: my.pkl\nrewriting:\n  threshold: 0.1\n")

    def check(flags, kill):
        job = spawn("idgen", "resolve", "-", *OPTIONS, *flags)
        job.stdin.write(b"".join(records[:40]))
        job.stdin.flush()
        first = os.read(job.stdout.fileno(), 1)
        assert first, job.stderr.read()
        kill(job)
        rest, messages = job.communicate(b"".join(records[40:]), timeout=300)
        local = idgen("resolve", "-", *OPTIONS, stdin=b"".join(records))
        assert (job.returncode, messages.decode()) == (0, local.stderr)
        assert first + rest == local.stdout_bytes

    return check


def test_processes_give_a_serial_run_s_output_though_one_is_killed(survives):
    def kill_one(job):
        first, _second = psutil.Process(job.pid).children()
        first.kill()

    survives(["-j", 2], kill_one)


def test_a_cluster_gives_a_local_run_s_output_though_a_worker_is_killed(
    survives, spawn, wait_until, idgen, write, records
):
    from distributed import Client

    Path("elsewhere").mkdir()  # from here, the job's relative paths lead nowhere
    remote = {"cwd": "elsewhere", "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    card = Path("scheduler.json").resolve()
    spawn("dask", "scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", card, **remote)
    wait_until(lambda: card.exists() and card.read_text().endswith("}"))
    address = json.loads(card.read_text())["address"]
    workers = [
        spawn("dask", "worker", address, *LOOPBACK, "--nthreads", 1, "--no-nanny", **remote) for _ in "ab"
    ]
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
        survives(["--scheduler", address], lambda _: workers[0].kill())
        write("cast.yaml", "- {name: Captain Ruiz, aliases: [Ana Ruiz]}")
        listing = ["entities", write("some.jsonl", b"".join(records[:8])), "--cast", "cast.yaml", "-f", "csv"]
        listed = idgen(*listing, "--scheduler", address).stdout
        assert "Captain Ruiz" in listed and listed == idgen(*listing).stdout
        left = client.run(lambda dask_worker: [name for name in dask_worker.plugins if "idgen" in name])
        assert list(left.values()) == [[]]


def test_a_scheduler_that_does_not_answer_is_one_line(idgen, monkeypatch):
    monkeypatch.setattr("idgen.batch.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        (line,) = idgen("resolve", "-", "--scheduler", address, code=1).stderr.splitlines()
    assert line.startswith(f"Error: {address}: ")


def test_work_that_kills_its_worker_fails_alone():
    with ProcessPool(7, 1) as pool:
        fatal, faulty, fine = pool.submit(os._exit), pool.submit(divmod, 0), pool.submit(divmod, 2)
        assert isinstance(fatal.exception(), WorkerError)
        assert isinstance(faulty.exception(), ZeroDivisionError)
        assert fine.result() == (3, 1)


def test_workers_end_with_a_parent_that_is_killed(spawn, write):
    write(
        "parent.py",
        "import idgen.system.processes as p\nprint(p.ProcessPool(1, 1).submit(abs).result())\ninput()",
    )
    parent = spawn("parent")
    assert parent.stdout.readline() == b"1\n"
    assert psutil.Process(parent.pid).children()
    parent.kill()
    parent.wait()
    assert parent.stderr.read() == b""  # the worker shares this pipe, so the read ends only when it has
