"""A job that gathers each document's entities, and writes one list of them at the end."""

import json
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, nullcontext
from dataclasses import dataclass
from functools import cached_property
from tempfile import SpooledTemporaryFile
from typing import Any, cast

from idgen.batch.checkpoint import Progress, claim
from idgen.batch.jobs import Resolution, Task
from idgen.batch.running import Batch
from idgen.batch.starting import start_workers
from idgen.batch.workers import InProcess, Workers
from idgen.document import Document
from idgen.entities.collection.cast_names import CastNames
from idgen.entities.collection.local import Local, Place, local_entities
from idgen.entities.collection.register import Register
from idgen.errors import IdgenWarning
from idgen.formats.cast import CastMember
from idgen.report.entities import ENTITY_WRITERS

_IN_MEMORY_BYTES = 64 * 1024**2


def is_saved(document: Document) -> bool:
    """Whether it comes with its chains. GAP's judgements are none."""
    return document.labelled and not document.judgements


@dataclass(frozen=True)
class Gathering(Resolution):
    """Gives each document's id and entities as JSON, which is far less than its whole result."""

    @cached_property
    def _names(self) -> CastNames:
        return CastNames(self.cast)

    def render(self, tasks: Sequence[Task]) -> Iterator[str]:
        unresolved = [document for document, _ in tasks if not is_saved(document)]
        results = self.resolver.resolve_many(unresolved, singletons=True) if unresolved else iter(())
        for document, _ in tasks:
            resolved = document if is_saved(document) else next(results)
            yield json.dumps([document.id, local_entities(resolved, self._names, self.format == "csv")])


class WorkersOnDemand(ExitStack):
    """Saved results need no library, so none is loaded before the first document that does."""

    def __init__(
        self, job: Gathering, jobs: int, scheduler: str | None, announce: Callable[[str], None]
    ) -> None:
        super().__init__()
        self._job, self._jobs, self._scheduler, self._announce = job, jobs, scheduler, announce
        self._workers: Workers | None = None
        self.saved = 0

    @property
    def window(self) -> int:
        return self._workers.window if self._workers else 1

    def submit(self, method: Callable[..., Any], *args: object) -> Callable[[], Any]:
        saved = [is_saved(document) for document, _ in cast("Sequence[Task]", args[0])]
        self.saved += sum(saved)
        if all(saved) and self._workers is None:
            return InProcess(self._job).submit(method, *args)
        if self._workers is None:
            self._workers, description = self.enter_context(
                start_workers(self._job, self._jobs, self._scheduler)
            )
            self._announce(description)
        return self._workers.submit(method, *args)


@dataclass(frozen=True)
class Listing(Batch):
    """Its `format` is that of what workers send, and `view` that of the list."""

    view: str = "text"
    cast: tuple[CastMember, ...] = ()

    def run(self, workers: Workers, resume: bool, report: Callable[[Progress, str | None], None]) -> Progress:
        progress, path = Progress(), self.plan.checkpoint
        with (
            claim(path, self.plan.output) if path else nullcontext(),
            SpooledTemporaryFile(_IN_MEMORY_BYTES) as store,
        ):
            register = Register(store, self.cast)
            for _, outcome in self._outcomes(self._items(), workers):
                if outcome.error is None:
                    id, entities = json.loads(outcome.text)
                    register.add(id, ((Local(*own), [Place(*p) for p in places]) for own, places in entities))
                progress = Progress(progress.done + 1, progress.failed + (outcome.error is not None))
                for message in outcome.warnings:
                    warnings.warn(message, IdgenWarning, stacklevel=1)
                report(progress, outcome.error)
            if not progress.done or progress.failed < progress.done:  # else an earlier list is kept
                with closing(self._open(self.plan.output)) as output:
                    for piece in ENTITY_WRITERS[self.view](register.entities()):
                        output.add(piece)
                    output.finish()
        return progress
