"""One pass over a plan: read, hand out, and write back in input order."""

import hashlib
import sys
import warnings
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from idgen.batch.checkpoint import Checkpoint, Progress, claim
from idgen.batch.jobs import Job, Outcome
from idgen.batch.outputs import FileOutput, Output, Position, writing
from idgen.batch.plan import Plan
from idgen.batch.styles import STYLES, Placement
from idgen.batch.workers import Workers
from idgen.document import Document
from idgen.errors import IdgenWarning, InputError, OutputError, WorkerError
from idgen.formats.reading import read_input
from idgen.formats.recognition import PROSE
from idgen.formats.source import USUAL_FIELDS, Fields


@dataclass(frozen=True, slots=True)
class _Item:
    content: Document | InputError
    target: Path | None
    digest: str  # of the job and of everything up to here


@dataclass(frozen=True)
class Batch:
    """`signature` stands for all that decides the results, so that a job is resumed only by itself."""

    plan: Plan
    format: str
    signature: str = ""
    encoding: str | None = None
    genres: Collection[str] = ()
    terminal: bool = False
    colour: bool = False
    fields: Fields = USUAL_FIELDS

    def run(self, workers: Workers, resume: bool, report: Callable[[Progress, str | None], None]) -> Progress:
        """`report` is called after each document, with its error if it was skipped."""
        path = self.plan.checkpoint
        with claim(path, self.plan.output) if path else nullcontext() as checkpoint:
            progress = checkpoint.load() if checkpoint and resume else Progress()
            if checkpoint:
                checkpoint.save(progress)  # an earlier job's must not outlive the file that it describes
            progress = self._write_all(workers, progress, checkpoint, report)
            if checkpoint and not self.plan.keeps_checkpoint:
                checkpoint.remove()
        return progress

    def _write_all(
        self,
        workers: Workers,
        progress: Progress,
        checkpoint: Checkpoint | None,
        report: Callable[[Progress, str | None], None],
    ) -> Progress:
        items = self._items()
        target = self._skip(items, progress)
        output = self._open(target, progress.position) if progress.position.documents else None
        try:
            for item, outcome in self._outcomes(items, workers):
                if output and item.target != target:
                    output.finish()
                    output = None
                target = item.target
                if outcome.error is None:
                    output = output or self._open(target)
                    output.add(outcome.text)
                failed = progress.failed + (outcome.error is not None)
                progress = Progress(progress.done + 1, failed, item.digest)
                if checkpoint:
                    checkpoint.save(replace(progress, position=output.position) if output else progress)
                for message in outcome.warnings:
                    warnings.warn(message, IdgenWarning, stacklevel=1)
                report(progress, outcome.error)
            if not progress.done and not self.plan.is_folder:
                output = self._open(self.plan.output)
            if output:
                output.finish()
        finally:
            if output:
                output.close()
        return progress

    def _items(self) -> Iterator[_Item]:
        digest = hashlib.sha256(ascii((self.format, self.signature)).encode())
        for content, target in self._contents():
            name = target and self.plan.output and target.relative_to(self.plan.output).as_posix()
            digest.update(ascii((content, name)).encode())
            yield _Item(content, target, digest.hexdigest())

    def _contents(self) -> Iterator[tuple[Document | InputError, Path | None]]:
        for error in self.plan.unreadable:
            yield error, None
        for entry in self.plan.inputs:
            for content in read_input(entry.path, entry.id, self.encoding, self.genres, self.fields):
                yield content, entry.target

    def _skip(self, items: Iterator[_Item], progress: Progress) -> Path | None:
        """Pass over what is done, and return the file that was being written."""
        last = deque(islice(items, progress.done), maxlen=1)
        if progress.done and (not last or last[0].digest != progress.digest):
            raise OutputError(
                f"{self.plan.output}: the stopped job had other inputs or settings; "
                "repeat its command, or run without --resume"
            )
        return last[0].target if last else None

    def _outcomes(self, items: Iterable[_Item], workers: Workers) -> Iterator[tuple[_Item, Outcome]]:
        in_flight: deque[tuple[_Item, Callable[[], Outcome] | None]] = deque()
        one_file_each = self.plan.is_folder or len(self.plan.inputs) == 1
        for item in items:
            wait = None
            if isinstance(item.content, Document):
                placement = Placement(one_file_each and item.content.format in PROSE, self.colour)
                wait = workers.submit(Job.process, item.content, placement)
            in_flight.append((item, wait))
            window = workers.window
            while len(in_flight) >= window:
                yield _finished(*in_flight.popleft())
        while in_flight:
            yield _finished(*in_flight.popleft())

    def _open(self, target: Path | None, resume_at: Position | None = None) -> Output:
        style = STYLES[self.format]
        if target is None:
            # The text view is already printable, and its colours must reach the terminal.
            escape = self.terminal and self.format != "text"
            return Output(sys.stdout.buffer, style, "standard output", escape)
        if self.plan.checkpoint:
            return FileOutput(target, style, resume_at)
        with writing(target):
            return Output(target.open("wb"), style, target)


def _finished(item: _Item, wait: Callable[[], Outcome] | None) -> tuple[_Item, Outcome]:
    if wait is None or isinstance(item.content, InputError):
        return item, Outcome(error=str(item.content))
    try:
        return item, wait()
    except WorkerError as error:
        return item, Outcome(error=f"{item.content.id}: {error}")
