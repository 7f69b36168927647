"""What a worker does to each document."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from idgen.batch.styles import STYLES, Placement
from idgen.document import Document
from idgen.errors import IdgenError, IdgenWarning, InputError
from idgen.formats.cast import CastMember
from idgen.formats.jsonl import write_chunk
from idgen.report.page import render_section

if TYPE_CHECKING:
    from idgen.resolver import Resolver


@dataclass(frozen=True, slots=True)
class Outcome:
    """A document's output, or why it has none."""

    text: str = ""
    error: str | None = None
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Job(ABC):
    format: str

    def process(self, document: Document, placement: Placement) -> Outcome:
        """A fault of this document is returned. One that every document would meet is raised."""
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", IdgenWarning)
            text, problem = "", None
            try:
                text = self.render(document, placement)
            except InputError as error:
                problem = str(error)
            except IdgenError:
                raise
            except MemoryError:
                problem = f"{document.id}: out of memory; split it into several documents"
            except Exception as error:  # one odd text must not end a job of millions
                problem = f"{document.id}: idgen failed on it ({error!r:.200}); please report this"
        return Outcome(text, problem, tuple(str(warning.message) for warning in caught))

    @abstractmethod
    def render(self, document: Document, placement: Placement) -> str: ...


@dataclass(frozen=True)
class Conversion(Job):
    def render(self, document: Document, placement: Placement) -> str:
        render = STYLES[self.format].render
        assert render
        return render(document, placement)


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

    def render(self, document: Document, placement: Placement) -> str:
        if render := STYLES[self.format].render:
            return render(self.resolver.resolve(document, singletons=self.singletons), placement)
        if self.format == "chunks":
            return "".join(map(write_chunk, self.resolver.chunks(document)))
        return render_section(self.resolver.explained(document, singletons=self.singletons))
