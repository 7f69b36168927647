"""Which documents are trained on and which are tested, with no text on both sides."""

import re
import warnings
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import numpy as np

from idgen.config.schema import Settings
from idgen.document import Corpus, Document
from idgen.errors import IdgenWarning, InputError
from idgen.evaluation.signature import digest
from idgen.pairs.scorer import MAIN_SCHEME
from idgen.system.decoding import decode
from idgen.training.examples import marks_singletons, scheme_of

_PART = re.compile(r"; part \d+$")
_E2E_PART = re.compile(r"(?<=_\d{4})_\d+$")  # as in bc/cctv/00/cctv_0000_3


@dataclass(frozen=True)
class Split:
    name: str
    train: tuple[Corpus, ...]
    test: tuple[Document, ...]

    @property
    def training_documents(self) -> list[Document]:
        return documents_of(self.train)


def documents_of(corpora: Iterable[Corpus]) -> list[Document]:
    return [document for corpus in corpora for document in corpus.documents]


def source_id(id: str) -> str:
    """The id without its part number, or the suffix of its text file."""
    return _E2E_PART.sub("", _PART.sub("", id.removesuffix(".txt")))


def foldable(corpora: Sequence[Corpus]) -> list[Corpus]:
    """The corpora in the first one's scheme. Only those can be scored together."""
    if any(document.judgements for document in corpora[0].documents):
        cause = "it judges single pairs and has no chains to learn from"
        raise InputError.at(corpora[0].name, None, cause, "give it as --test, or after a corpus with chains")
    singletons = marks_singletons(corpora[0].documents)
    return [corpus for corpus in corpora if scheme_of(corpus.documents, singletons) == MAIN_SCHEME]


def plan_folds(
    corpora: Sequence[Corpus],
    settings: Settings,
    splits: str | PathLike[str] | None = None,
    only: Collection[int | str] = (),
) -> tuple[list[Split], str]:
    """The folds to run, and their description for the signature."""
    if splits:
        every = _published_folds(corpora, Path(splits))
        lists = (d.id for split in every for d in (*split.training_documents, *split.test))
        name = f"{len(every)}-published@{digest(lists)}"
    else:
        every = _seeded_folds(corpora, settings.evaluation.folds, settings.seed)
        name = f"{len(every)}-fold,seed={settings.seed}"
    chosen = _chosen_folds(every, only)
    return chosen, name if chosen == every else f"{name},only={'+'.join(split.name for split in chosen)}"


def _seeded_folds(corpora: Sequence[Corpus], count: int, seed: int) -> list[Split]:
    """Parts and copies of one document share a fold."""
    documents = documents_of(foldable(corpora))
    groups = _related(documents)
    if count > len(groups):
        cause = f"{count} folds need at least {count} separate documents, and there are {len(groups)}"
        remedy = f"ask for at most {len(groups)} folds" if len(groups) > 1 else "add documents, or use --test"
        raise InputError.at(corpora[0].name, None, cause, remedy)
    order = np.random.default_rng(seed).permutation(len(groups))
    tests = [sorted(n for group in order[fold::count] for n in groups[group]) for fold in range(count)]
    return [_split(str(fold), corpora, [documents[n] for n in test]) for fold, test in enumerate(tests)]


def _published_folds(corpora: Sequence[Corpus], folder: Path) -> list[Split]:
    """One split for each `train.ids` and `test.ids`, in `folder` or in its subfolders."""
    places = [path.parent for pattern in ("test.ids", "*/test.ids") for path in folder.glob(pattern)]
    if not places:
        remedy = "give a folder with a subfolder for each fold, holding train.ids and test.ids"
        raise InputError.at(folder, None, "no test.ids found", remedy)
    folded = foldable(corpora)
    others = [corpus for corpus in corpora if corpus not in folded]
    splits = []
    for place in sorted(places, key=lambda path: (len(path.name), path.name)):
        train, test = (_listed(folded, place / f"{side}.ids") for side in ("train", "test"))
        splits.append(_split(place.name, [*train, *others], documents_of(test)))
    return splits


def fixed_split(corpora: Sequence[Corpus], test: Corpus) -> Split:
    split = _split("test", corpora, test.documents)
    if dropped := len(documents_of(corpora)) - len(split.training_documents):
        message = f"left out of training {dropped} document(s) with the id or text of one in {test.name}"
        warnings.warn(message, IdgenWarning, stacklevel=2)
    return split


def _chosen_folds(splits: Sequence[Split], names: Collection[int | str]) -> list[Split]:
    """The named folds, or all if none is named."""
    known, wanted = [split.name for split in splits], set(map(str, names))
    if unknown := sorted(wanted.difference(known)):
        raise InputError(f"there is no fold {unknown[0]}; choose from {', '.join(known)}")
    return [split for split in splits if not wanted or split.name in wanted]


def _split(name: str, corpora: Sequence[Corpus], test: Sequence[Document]) -> Split:
    """Train on all that is unrelated to `test`. The first corpus's scheme stays first."""
    tested = {mark for document in test for mark in _marks(document)}

    def untested(some: Iterable[Corpus]) -> list[Corpus]:
        kept = (Corpus(c.name, tuple(d for d in c.documents if tested.isdisjoint(_marks(d)))) for c in some)
        return [corpus for corpus in kept if corpus.documents]

    folded = foldable(corpora)
    if not (main := untested(folded)):
        cause = "every training document has the id or text of a test document"
        raise InputError.at(corpora[0].name, None, cause, "test on other documents, or use --folds")
    return Split(name, (*main, *untested(c for c in corpora if c not in folded)), tuple(test))


def _marks(document: Document) -> list[tuple[str, str]]:
    """Documents that share a mark are parts or copies of one. Corpora space one text differently."""
    text = "".join(document.text.split())
    return [("id", source_id(document.id)), *([("text", text)] if text else [])]


def _related(documents: Sequence[Document]) -> list[list[int]]:
    """Groups of document numbers, ordered by id so that the order of the files does not matter."""
    groups = [[number] for number in range(len(documents))]
    first_with: dict[tuple[str, str], int] = {}
    for number, document in enumerate(documents):
        for mark in _marks(document):
            earlier, own = groups[first_with.setdefault(mark, number)], groups[number]
            if earlier is not own:
                earlier += own
                for member in own:
                    groups[member] = earlier
    distinct = [group for number, group in enumerate(groups) if group[0] == number]
    return sorted(distinct, key=lambda group: min(documents[number].id for number in group))


def _listed(corpora: Sequence[Corpus], path: Path) -> list[Corpus]:
    """The documents that a file names, one a line, by id or by file name."""
    try:
        lines = decode(path.read_bytes(), str(path)).splitlines()
    except OSError as error:
        raise InputError.at(path, None, str(error.strerror), "list one document a line there") from error
    known, wanted = {source_id(document.id) for document in documents_of(corpora)}, set()
    for number, name in enumerate(map(str.strip, lines), 1):
        if found := known & {name, name.rpartition(".")[0]}:
            wanted |= found
        elif name:
            cause = f'{corpora[0].name} has no document "{name}"'
            raise InputError.at(path, number, cause, "give the whole corpus that these splits were made for")
    if not wanted:
        raise InputError.at(path, None, "it names no document", "list one document a line")
    listed = (Corpus(c.name, tuple(d for d in c.documents if source_id(d.id) in wanted)) for c in corpora)
    return [corpus for corpus in listed if corpus.documents]
