import json
import os
import signal
from contextlib import suppress
from pathlib import Path

import pytest

from idgen.batch.checkpoint import Checkpoint
from idgen.batch.jobs import Conversion
from idgen.batch.plan import make_plan
from idgen.batch.running import Batch
from idgen.batch.workers import InProcess
from idgen.errors import OutputError, WorkerError

DOCUMENTS = 7


@pytest.fixture
def inputs(write, records):
    write("in/a.jsonl", b"".join(records[:3]))
    write("in/b.jsonl", b"{oops\n" + records[3])
    write("in/c.txt", "One.")
    write("in/d.txt", "Two.")


@pytest.fixture
def run(inputs, monkeypatch):
    """Converts, dying just before the checkpoint of document `dies_at`. Gives the documents it handled."""

    def convert(output, resume=False, dies_at=None, signature=""):
        save, handled = Checkpoint.save, []

        def save_or_die(checkpoint, progress):
            if progress.done == dies_at:
                raise KeyboardInterrupt
            save(checkpoint, progress)

        batch = Batch(make_plan([Path("in")], output, "csv", ".csv"), "text", signature)
        with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
            patch.setattr(Checkpoint, "save", save_or_die)
            end = batch.run(InProcess(Conversion("text")), resume, lambda now, _: handled.append(now.done))
            assert (end.done, end.failed) == (DOCUMENTS, 1)
        return handled

    return convert


def contents(folder):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir()}


@pytest.mark.parametrize("name", ["", "all.txt"])
@pytest.mark.parametrize("dies_at", range(1, DOCUMENTS + 1))
def test_no_document_is_lost_or_repeated(run, name, dies_at):
    run(f"whole/{name}")
    handled = run(f"out/{name}", dies_at=dies_at) + run(f"out/{name}", resume=True)
    assert handled == list(range(1, DOCUMENTS + 1))
    assert contents("out") == contents("whole")


def test_only_the_same_job_resumes(run, write):
    run("out.txt", dies_at=3)
    with pytest.raises(OutputError, match="other inputs or settings"):
        run("out.txt", resume=True, signature="another library")
    write(".out.txt.partial", "damaged" * 1000)
    with pytest.raises(OutputError, match="already written has changed"):
        run("out.txt", resume=True)
    write("in/a.jsonl", '{"text": "Edited."}\n' * 3)
    with pytest.raises(OutputError, match="other inputs or settings"):
        run("out.txt", resume=True)
    assert len(run("out.txt")) == DOCUMENTS


def test_batches_in_flight_are_bounded(write, records):
    class Counting(InProcess):
        window, waiting, most = 4, 0, 0

        def submit(self, method, *args):
            self.waiting += 1
            self.most, result = max(self.most, self.waiting), super().submit(method, *args)

            def wait():
                self.waiting -= 1
                return result()

            return wait

    workers = Counting(Conversion("jsonl"))
    plan = make_plan([write("in.jsonl", b"".join(records))], "out.jsonl", "jsonl", ".jsonl")
    Batch(plan, "jsonl").run(workers, False, lambda *_: None)
    assert workers.most == 4


@pytest.mark.parametrize("kills", [False, True])
def test_one_document_s_fault_spares_the_rest_of_its_batch(write, records, kills):
    class Choosy(Conversion):
        def render(self, tasks):
            if any(document.id == "d4" for document, _ in tasks):
                raise WorkerError("it died") if kills else ValueError("odd")
            yield from super().render(tasks)

    plan, errors = make_plan([write("in.jsonl", b"".join(records[:9]))], "out.jsonl", "jsonl", ".jsonl"), []
    Batch(plan, "jsonl").run(InProcess(Choosy("jsonl")), False, lambda _, error: errors.append(error))
    assert [error[:3] for error in errors if error] == ["d4:"]
    written = [json.loads(line)["id"] for line in Path("out.jsonl").read_text().splitlines()]
    assert written == [f"d{n}" for n in range(9) if n != 4]


def test_a_killed_job_ends_as_if_it_had_not_been(idgen, spawn, wait_until, records):
    arguments, checkpoint = ["resolve", "-", "-c", "paper", "-o", "out.jsonl"], Path(".out.jsonl.progress")
    process = spawn("idgen", *arguments)
    process.stdin.write(b"".join(records))
    process.stdin.flush()
    wait_until(lambda: checkpoint.exists() and Checkpoint(checkpoint).load().done >= 5)
    process.kill()
    process.wait()
    assert not Path("out.jsonl").exists()
    idgen(*arguments, "--resume", stdin=b"".join(records))
    assert os.listdir() == ["out.jsonl"]
    whole = idgen(*arguments[:4], "-f", "jsonl", stdin=b"".join(records))
    assert Path("out.jsonl").read_bytes() == whole.stdout_bytes


def test_a_pipe_is_answered_line_by_line_and_ctrl_c_is_one_line(spawn, records):
    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    process = spawn("idgen", "convert", "-", "-f", "jsonl", preexec_fn=as_in_a_terminal)
    for number, record in enumerate(records[:5]):
        process.stdin.write(record + b"\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["id"] == f"d{number}"
    process.send_signal(signal.SIGINT)
    assert (process.wait(), process.stderr.read()) == (1, b"Interrupted.\n")
