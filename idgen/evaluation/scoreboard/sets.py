"""The labelled sets, by their places in the folder that `make data` fills."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from idgen.document import Document
from idgen.errors import IdgenWarning, InputError
from idgen.evaluation.scoreboard import measures
from idgen.formats import read_corpus
from idgen.training.transcripts import SPOKEN_GENRES


@dataclass(frozen=True)
class LabelledSet:
    title: str
    paths: tuple[str, ...]  # several files hold the same documents, each in its own version
    measure: Callable[[Sequence[Document], measures.Resolve], measures.Measures]
    genres: tuple[str, ...] = ()
    on_request: bool = False

    def is_in(self, corpora: Path) -> bool:
        return all((corpora / path).exists() for path in self.paths)

    def read(self, corpora: Path, limit: int | None) -> list[Document]:
        """A document's versions come together. With `limit`, that many documents are taken at even steps."""
        with warnings.catch_warnings(action="ignore", category=IdgenWarning):  # the sets' known faults
            versions = [read_corpus(corpora / path, genres=self.genres).documents for path in self.paths]
        if len(set(map(len, versions))) > 1:
            cause = f"it has not as many documents as {self.paths[1]}"
            raise InputError.at(corpora / self.paths[0], None, cause, "fetch both again")
        rows = list(zip(*versions, strict=True))
        step = max(len(rows) // limit, 1) if limit else 1
        return [document for row in rows[::step][:limit] for document in row]


def _winobias(type: int) -> LabelledSet:
    paths = tuple(f"measure/winobias/{side}_stereotyped_type{type}.txt.dev" for side in ("pro", "anti"))
    return LabelledSet(f"WinoBias dev, type {type}", paths, measures.stereotypes)


SETS = {
    "ontogum": LabelledSet("OntoGUM dev", ("ontogum/dev",), measures.chains_and_rewrites),
    "fantasycoref": LabelledSet(
        "FantasyCoref dev", ("measure/fantasycoref-dev.conll",), measures.chains_and_rewrites
    ),
    "gap": LabelledSet("GAP validation", ("gap/gap-validation.tsv",), measures.gap),
    "tne": LabelledSet("TNE dev", ("tne/dev-v1.1.jsonl.gz",), measures.descriptions),
    "winobias-1": _winobias(1),
    "winobias-2": _winobias(2),
    "gicoref": LabelledSet("GICoref", ("measure/gicoref.conll",), measures.chains_on_gold_mentions),
    "enron": LabelledSet("Enron threads", ("measure/enron",), measures.emails),
    "transcripts": LabelledSet(
        "OntoGUM dev's speech as transcripts", ("ontogum/dev",), measures.transcripts, SPOKEN_GENRES
    ),
    "tuning": LabelledSet(
        "OntoGUM train's non-commercial genres",
        ("ontogum/train",),
        measures.chains_and_rewrites,
        ("essay", "fiction", "letter", "podcast", "whow"),
        on_request=True,
    ),
}
# Their rewrites are also averaged, each set counting the same.
AVERAGED = ("ontogum", "fantasycoref")
