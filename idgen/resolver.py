"""The public face of resolving and of building a library."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from idgen.config import load_config
from idgen.config.loading import PACKAGED_CONFIGS
from idgen.config.schema import RewritingSettings
from idgen.document import Chunk, Document, Span
from idgen.engine import save_library
from idgen.errors import ConfigError, InputError
from idgen.explaining.examples import ExampleFinder
from idgen.explaining.explained import Explained
from idgen.explaining.records import Explanation
from idgen.formats import warn_unless_english
from idgen.formats.cast import CastSource, read_cast
from idgen.formats.records import Text, as_document
from idgen.mentions.reading import Reading, read_document, read_each
from idgen.resolution.model import Model, check_names, open_model
from idgen.resolution.pipeline import Resolution, resolve, resolve_each
from idgen.resolution.pointing import Pointer
from idgen.rewriting.chunks import chunks_of, document_rewrites
from idgen.rewriting.last_turn import last_turn
from idgen.system.batching import batches
from idgen.system.files import PACKAGE, refuse_overwriting
from idgen.teaching.corrections import Correction, CorrectionStore, in_force
from idgen.teaching.teacher import Taught, Teacher
from idgen.training.adapting import adapt
from idgen.training.building import build, extend
from idgen.training.corpora import CorpusSource, corpus_files, load_corpora, read_all
from idgen.training.transcripts import as_raw

PathName = str | PathLike[str]
_HISTORY = 6000  # characters


class Resolver:
    """Loads a library once, and resolves, explains and learns from any number of texts with it.

    `corrections` is the file that `teach` writes, which need not exist yet. Without one, what is taught
    lasts as long as this object. `cast` is a YAML or CSV file of your own entities, or a list of its entries.
    """

    def __init__(
        self,
        config: PathName | None = None,
        *,
        library: PathName | None = None,
        overrides: Mapping[str, Any] | None = None,
        corrections: PathName | None = None,
        cast: CastSource | None = None,
    ) -> None:
        asked = load_config(config, overrides)
        self.library_path = Path(library) if library else asked.library_path
        model = open_model(asked, self.library_path, () if cast is None else read_cast(cast))
        self._start(model, CorrectionStore(Path(corrections) if corrections else None))

    def __getstate__(self) -> tuple[Any, ...]:
        """The library and corrections travel whole. The spaCy model and any encoder are loaded again."""
        model = self._model
        return self.library_path, model.library, model.settings, model.cast.members, self._teacher.store

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.library_path, library, settings, cast, store = state
        self._start(Model(library, settings, cast), store)

    def _start(self, model: Model, store: CorrectionStore) -> None:
        self._model, self._teacher = model, Teacher(model, store)
        self._examples: dict[tuple[Path, ...], ExampleFinder] = {}
        model.load_models()

    @property
    def description(self) -> str:
        """One line naming the library, its fingerprint and any corrections."""
        packaged = self.library_path.parent == PACKAGE / "libraries"
        name = self.library_path.stem if packaged else self.library_path
        line = f"library {name} ({self._model.library.fingerprint})"
        if count := len(in_force(self.corrections)):
            path = self._teacher.store.path
            line += f" with {count} correction{'s' * (count > 1)}" + (f" from {path}" if path else "")
        if count := len(self._model.cast.members):
            line += f", and a cast of {count}"
        return line

    @property
    def corrections(self) -> tuple[Correction, ...]:
        """All that were taught, the oldest first, including those that newer ones replace."""
        return self._teacher.store.corrections

    def resolve(self, text: Text, *, singletons: bool = False, rewrite: str | None = None) -> Document:
        """The document with predicted chains and rewrites. Any labels that it came with are not seen.

        `rewrite` is "pronouns" or "references", in place of the setting.
        """
        return next(self.resolve_many([text], singletons=singletons, rewrite=rewrite))

    def resolve_many(
        self, texts: Iterable[Text], *, singletons: bool = False, rewrite: str | None = None
    ) -> Iterator[Document]:
        """One result for each text, in order. Short texts are taken in batches, which changes no result."""
        if isinstance(texts, str | bytes | Document | Mapping):
            raise TypeError(f"expected several texts, not one {type(texts).__name__}; use resolve, or a list")
        settings = self._rewriting(rewrite) if rewrite else None

        # Only the document outlives this call, so a long text's analysis is freed before it is written.
        def result(resolution: Resolution) -> Document:
            document, _, rewriter = resolution
            return replace(document, rewrites=document_rewrites(rewriter, settings)) if settings else document

        return (document for document in map(result, self._resolutions(texts, singletons)))

    def chunks(
        self,
        text: Text,
        *,
        size: int | None = None,
        spans: Iterable[Span] | None = None,
        rewrite: str | None = None,
    ) -> list[Chunk]:
        """Passages that stand on their own: of at most `size` characters, or at your own `spans`."""
        if size is not None and spans is not None:
            raise TypeError("give size or spans, not both")
        settings = self._rewriting(rewrite, size)
        document, _, rewriter = self._alone(text)
        return list(chunks_of(document, rewriter, settings, spans))

    def standalone(self, messages: Sequence[Mapping[str, Any]]) -> str:
        """The last message of a conversation, rewritten so that it can be read without the others."""
        document, _, rewriter = self._alone(_latest(messages))
        return last_turn(document, rewriter.targets)

    def explained(
        self, text: Text, *, singletons: bool = False, corpora: Iterable[PathName] = ()
    ) -> Explained:
        """Resolve once, to ask about many mentions. `corpora` supply training instances' sentences."""
        paths = tuple(map(Path, [corpora] if isinstance(corpora, str | PathLike) else corpora))
        if paths not in self._examples:
            self._examples[paths] = ExampleFinder(self._model.library, paths, self._model.settings.corpus)
        (document, reading), guidance = self._read(text), self._teacher.guidance()
        resolution = resolve(document, self._model, guidance, reading=reading, singletons=singletons)
        return Explained(resolution, guidance.taught, self._model, self._examples[paths])

    def explain(
        self,
        text: Text,
        mention: Pointer,
        *,
        why_not: Pointer | None = None,
        instances: int = 6,
        corpora: Iterable[PathName] = (),
    ) -> Explanation:
        """A mention is its words ("she", or "she#2" for the second), an offset, a span or a Mention."""
        return self.explained(text, corpora=corpora).explain(mention, why_not=why_not, instances=instances)

    def teach(
        self,
        text: Text,
        *,
        same: Iterable[tuple[Pointer, Pointer]] = (),
        different: Iterable[tuple[Pointer, Pointer]] = (),
    ) -> Taught:
        """Record that pairs of mentions, named as in `explain`, corefer or do not."""
        pairs = [(*_pair(pair), True) for pair in same] + [(*_pair(pair), False) for pair in different]
        return self._teacher.teach_pairs(*self._read(text), pairs)

    def teach_chains(self, documents: Iterable[Document]) -> list[Taught]:
        """Record the corrections that give each document its own chains, which must be complete."""
        documents = list(documents)
        for document in documents:
            if not (document.labelled or document.chains) or document.judgements:
                raise InputError.at(
                    document.id, None, "it has no chains to learn from", "add them, or leave it out"
                )
        return self._teacher.teach_chains([self._read(document) for document in documents])

    def undo(self, *ids: int) -> tuple[Correction, ...]:
        """Remove and return these corrections, or with no ids those that were taught last."""
        return self._teacher.store.undo(ids)

    def _read(self, text: Text) -> tuple[Document, Reading]:
        document = as_document(text)
        warn_unless_english(document)
        return document, self._model.encoding(read_document(document, self._model.settings))

    def _resolved(self, document: Document, reading: Reading, singletons: bool) -> Document:
        return self._resolution(document, reading, singletons).document

    def _alone(self, text: Text, singletons: bool = False) -> Resolution:
        document = as_document(text)
        warn_unless_english(document)
        return self._resolution(document, None, singletons)

    def _resolution(self, document: Document, reading: Reading | None, singletons: bool) -> Resolution:
        guidance = self._teacher.guidance() if self.corrections else None
        return resolve(document, self._model, guidance, reading=reading, singletons=singletons)

    def _resolutions(self, texts: Iterable[Text], singletons: bool = False) -> Iterator[Resolution]:
        is_stream = not isinstance(texts, Sequence)
        for batch in batches(map(as_document, texts), lambda document: len(document.text), grows=is_stream):
            if len(batch) == 1:
                yield self._alone(batch[0], singletons)
                continue
            for resolution in self._together(batch, read_each(batch, self._model.settings), singletons):
                warn_unless_english(resolution.document)
                yield resolution

    def _together(
        self, documents: Sequence[Document], readings: Sequence[Reading], singletons: bool
    ) -> list[Resolution]:
        if not self.corrections:
            return resolve_each(documents, readings, self._model, singletons)
        encoded = map(self._model.encoding, readings)
        return [self._resolution(*each, singletons) for each in zip(documents, encoded, strict=True)]

    def _chunks_of_each(self, documents: Iterable[Document]) -> Iterator[list[Chunk]]:
        settings = self._rewriting(None)
        return (list(chunks_of(own.document, own.rewriter, settings)) for own in self._resolutions(documents))

    def _rewriting(self, rewrite: str | None, size: int | None = None) -> RewritingSettings:
        if rewrite not in (None, "pronouns", "references"):
            raise ConfigError(f'rewrite cannot be {rewrite!r}; give "pronouns" or "references"')
        if size is not None and not (isinstance(size, int) and size > 0):
            raise ConfigError(f"size cannot be {size!r}; give a number of characters, such as 600")
        settings = self._model.settings.rewriting
        changes = {"rewrite": rewrite or settings.rewrite, "chunk_size": size or settings.chunk_size}
        return settings.model_copy(update=changes)


def _latest(messages: Sequence[Mapping[str, Any]]) -> Document:
    """Only the end of a long conversation is read, so that the time to answer does not grow with it."""
    if not isinstance(messages, list | tuple) or not messages:
        raise TypeError('expected a list of messages, as in [{"role": "user", "content": "Is it blue?"}]')
    whole = as_document(messages)
    count = sum(message.end > whole.messages[-1].start - _HISTORY for message in whole.messages)
    return as_document(messages[-count:])


def _pair(pair: tuple[Pointer, Pointer]) -> tuple[Pointer, Pointer]:
    if isinstance(pair, str) or len(pair) != 2:
        raise TypeError(f'expected a list of pairs, as in same=[("she", "Ana")], but it holds {pair!r}')
    return pair


def build_library(
    *corpora: CorpusSource,
    config: PathName | None = None,
    output: PathName | None = None,
    extends: PathName | None = None,
    overrides: Mapping[str, Any] | None = None,
    encoding: str | None = None,
    jobs: int = 1,
    progress: bool = False,
    raw: bool = False,
    adapts: PathName | None = None,
) -> Path:
    """Build a library, or add the corpora to the library `extends`, and return where it was written.

    With `raw`, it learns from the texts as users bring them, and not from the corpora's own tokens.
    `adapts` is a library to train further on the corpora: a file, or the name of a packaged one.
    """
    if extends and adapts:
        raise TypeError("give extends or adapts, not both")
    asked = load_config(config, overrides)
    start = load_config(adapts).library_path if str(adapts) in PACKAGED_CONFIGS else extends or adapts
    base = open_model(asked, Path(start)) if start else None
    settings = base.settings if base else asked.settings
    check_names(settings)
    path = Path(output or settings.library or "library.pkl")
    named = [Path(file) for file in (config, start) if file]
    refuse_overwriting([path], [*named, *corpus_files(corpora, settings)])
    loaded = [as_raw(corpus) if raw else corpus for corpus in load_corpora(corpora, settings, encoding)]
    readings = read_all(
        [document for corpus in loaded for document in corpus.documents], settings, jobs, progress
    )
    if base is None:
        library = build(loaded, readings, settings, progress).library
    else:
        library = adapt(base, loaded, readings, progress) if adapts else extend(base, loaded, readings)
    save_library(library, path)
    return path
