"""What a worker does to each batch of documents."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import starmap
from pathlib import Path
from typing import TYPE_CHECKING, Any

from idgen.batch.styles import STYLES, Placement
from idgen.document import Document
from idgen.errors import IdgenError, IdgenWarning, InputError
from idgen.formats.cast import CastMember
from idgen.formats.jsonl import write_chunk
from idgen.report.page import render_labelled, render_section
from idgen.system.collector import collector_paused

if TYPE_CHECKING:
    from idgen.resolver import Resolver


Task = tuple[Document, Placement]


@dataclass(frozen=True, slots=True)
class Outcome:
    """A document's output, or why it has none."""

    text: str = ""
    error: str | None = None
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Job(ABC):
    format: str

    @collector_paused()
    def process(self, tasks: Sequence[Task]) -> list[Outcome]:
        """A fault of one document is returned. One that every document would meet is raised."""
        texts, outcomes = self.render(tasks), list[Outcome]()
        for done, (document, _) in enumerate(tasks):
            outcome = _outcome(document, partial(next, texts))
            if outcome.error and len(tasks) > 1:  # the fault may be a later document's
                return outcomes + [self.process([task])[0] for task in tasks[done:]]
            outcomes.append(outcome)
        return outcomes

    @abstractmethod
    def render(self, tasks: Sequence[Task]) -> Iterator[str]:
        """Each document's output. Its warnings and errors come when that is asked for."""


def _outcome(document: Document, render: Callable[[], str]) -> Outcome:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", IdgenWarning)
        text, problem = "", None
        try:
            text = render()
        except InputError as error:
            problem = str(error)
        except IdgenError:
            raise
        except MemoryError:
            problem = f"{document.id}: out of memory; split it into several documents"
        except Exception as error:  # one odd text must not end a job of millions
            problem = f"{document.id}: idgen failed on it ({error!r:.200}); please report this"
    return Outcome(text, problem, tuple(str(warning.message) for warning in caught))


@dataclass(frozen=True)
class Conversion(Job):
    def render(self, tasks: Sequence[Task]) -> Iterator[str]:
        if self.format == "html":
            return (render_labelled(document) for document, _ in tasks)
        render = STYLES[self.format].render
        assert render
        return starmap(render, tasks)


@dataclass(frozen=True)
class Resolution(Job):
    """Travels as a few names. Each process that uses it loads the library, once."""

    config: str | None = None
    library: Path | None = None
    overrides: Mapping[str, Any] = field(default_factory=dict)
    corrections: Path | None = None
    singletons: bool = False
    cast: tuple[CastMember, ...] = ()

    @cached_property
    def resolver(self) -> "Resolver":
        from idgen.resolver import Resolver

        return Resolver(
            self.config,
            library=self.library,
            overrides=self.overrides,
            corrections=self.corrections,
            cast=self.cast,
        )

    def describe(self) -> str:
        return self.resolver.description

    def render(self, tasks: Sequence[Task]) -> Iterator[str]:
        documents, placements = zip(*tasks, strict=True)
        if render := STYLES[self.format].render:
            yield from map(
                render, self.resolver.resolve_many(documents, singletons=self.singletons), placements
            )
        elif self.format == "chunks":
            for chunks in self.resolver._chunks_of_each(documents):
                yield "".join(map(write_chunk, chunks))
        else:
            for document in documents:
                yield render_section(self.resolver.explained(document, singletons=self.singletons))
