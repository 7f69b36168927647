"""Running one of the paper's tables, and writing what was found."""

import json
from functools import partial
from pathlib import Path

from idgen.config import load_config
from idgen.document import Corpus
from idgen.errors import InputError
from idgen.evaluation.paper.findings import findings_of
from idgen.evaluation.paper.markdown import render
from idgen.evaluation.paper.plots import draw
from idgen.evaluation.paper.printed import GENRES
from idgen.evaluation.paper.trial import run_trial
from idgen.evaluation.scoring import Figures, Policy
from idgen.evaluation.signature import sign, system_fields
from idgen.evaluation.splits import plan_folds
from idgen.evaluation.workers import map_splits
from idgen.formats import read_corpus
from idgen.system.files import atomic_write
from idgen.training.tuning import scoring_policy

_OPEN_CORPORA = {1: ("LitBank", "litbank/conll"), 2: ("OntoGUM train", "ontogum/train")}


def table_corpus(table: int, corpora: Path, ace: Path | None) -> tuple[str, Corpus]:
    """A title and the documents: the table's genre of ACE, else an open corpus in its place."""
    if ace:
        return f"ACE {GENRES[table].upper()}", read_corpus(ace, genres=[GENRES[table]])
    title, folder = _OPEN_CORPORA[table]
    if not (corpora / folder).is_dir():
        remedy = "run `make data`, or name a copy of the open corpora with CORPORA= or --corpora"
        raise InputError.at(corpora / folder, None, "no such folder", remedy)
    return title, read_corpus(corpora / folder)


def run_table(
    table: int, title: str, corpus: Corpus, *, jobs: int | None = None, progress: bool = False
) -> Figures:
    """Five folds of every system under the `paper` config."""
    settings = load_config("paper").settings
    splits, name = plan_folds([corpus], settings)
    policy = Policy(*scoring_policy(corpus.documents, settings))
    trials = map_splits(partial(run_trial, settings, policy), splits, settings, jobs, progress)
    system = system_fields(settings, [trial.fingerprint for trial in trials], gold_mentions=False, raw=False)
    return {
        "table": table,
        "corpus": title,
        "ace": all(document.format == "ace" for document in corpus.documents),
        "documents": len(corpus.documents),
        "signature": sign([corpus], name, policy, **system),
        **findings_of(trials, table),
    }


def write_table(findings: Figures, folder: Path) -> str:
    """Write Markdown, JSON and plots, and return the Markdown."""
    plots, stem = draw(findings), f"table{findings['table']}"
    markdown = render(findings, list(plots))
    texts = {f"{stem}.md": markdown, f"{stem}.json": json.dumps(findings, indent=1) + "\n"}
    for name, content in (plots | {name: text.encode() for name, text in texts.items()}).items():
        with atomic_write(folder / name) as file:
            file.write(content)
    return markdown
