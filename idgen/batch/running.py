"""One pass over a plan: read, hand out, and write back in input order."""

import hashlib
import select
import sys
import warnings
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from idgen.batch.checkpoint import Checkpoint, Progress, claim
from idgen.batch.jobs import Job, Outcome, Task
from idgen.batch.outputs import FileOutput, Output, Position, writing
from idgen.batch.plan import Plan
from idgen.batch.styles import STYLES, Placement
from idgen.batch.workers import Workers
from idgen.document import Document
from idgen.errors import IdgenWarning, InputError, OutputError, WorkerError
from idgen.formats.reading import read_input
from idgen.formats.recognition import PROSE
from idgen.formats.source import STDIN, USUAL_FIELDS, Fields
from idgen.system.batching import batches


@dataclass(frozen=True, slots=True)
class _Item:
    content: Document | InputError
    target: Path | None
    digest: str  # of the job and of everything up to here
    has_more: bool  # whether the next will come without a wait

    def characters(self) -> int:
        return len(self.content.text) if isinstance(self.content, Document) else 0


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
        for content, target, has_more in self._contents():
            name = target and self.plan.output and target.relative_to(self.plan.output).as_posix()
            digest.update(ascii((content, name)).encode())
            yield _Item(content, target, digest.hexdigest(), has_more)

    def _contents(self) -> Iterator[tuple[Document | InputError, Path | None, bool]]:
        for error in self.plan.unreadable:
            yield error, None, True
        for entry in self.plan.inputs:
            is_file = entry.path != STDIN and entry.path.is_file()
            for content in read_input(entry.path, entry.id, self.encoding, self.genres, self.fields):
                yield content, entry.target, is_file or (entry.path == STDIN and _more_is_piped())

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
        in_flight: deque[tuple[list[_Item], Callable[[], list[Outcome]]]] = deque()
        for batch in batches(items, _Item.characters, grows=True, has_more=lambda item: item.has_more):
            in_flight.append((batch, _start(self._tasks(batch), workers)))
            window = workers.window
            # Whoever feeds a pipe may be waiting for results, so then the window counts documents.
            while sum(1 if batch[-1].has_more else len(own) for own, _ in in_flight) >= window:
                yield from _finished(*in_flight.popleft())
        while in_flight:
            yield from _finished(*in_flight.popleft())

    def _tasks(self, batch: Sequence[_Item]) -> list[Task]:
        one_file_each = self.plan.is_folder or len(self.plan.inputs) == 1
        documents = [item.content for item in batch if isinstance(item.content, Document)]
        return [(d, Placement(one_file_each and d.format in PROSE, self.colour)) for d in documents]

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


def _more_is_piped() -> bool:
    """Whether standard input has ended, or has begun another record."""
    piped: Any = sys.stdin.buffer
    try:
        return bool(select.select([piped], [], [], 0)[0]) and not piped.peek().isspace()
    except (OSError, ValueError):  # only Unix can tell
        return False


def _start(tasks: Sequence[Task], workers: Workers) -> Callable[[], list[Outcome]]:
    wait = workers.submit(Job.process, tasks) if tasks else list

    def outcomes() -> list[Outcome]:
        try:
            return wait()
        except WorkerError as error:
            if len(tasks) == 1:
                return [Outcome(error=f"{tasks[0][0].id}: {error}")]
        return [_start([task], workers)()[0] for task in tasks]  # so that only the one to blame is skipped

    return outcomes


def _finished(batch: Sequence[_Item], wait: Callable[[], list[Outcome]]) -> Iterator[tuple[_Item, Outcome]]:
    outcomes = iter(wait())
    for item in batch:
        yield item, next(outcomes) if isinstance(item.content, Document) else Outcome(error=str(item.content))
