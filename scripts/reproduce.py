"""Run the paper's Tables 1 and 2 and test its claims: on ACE2005, or else on LitBank and OntoGUM."""

import os
from importlib.util import find_spec
from pathlib import Path

import click

from idgen.cli.console import announce, plain_messages, use_utf8_streams, wants_progress
from idgen.cli.options import PATH
from idgen.errors import SetupError


@click.command(help=__doc__)
@click.option("--corpora", type=PATH, default="corpora", metavar="DIR", help="Where `make data` put them.")
@click.option("--ace", type=PATH, metavar="DIR", help="The root of the ACE2005 release.")
@click.option("--table", type=click.IntRange(1, 2), help="Run only this table.")
@click.option("-o", "--output", type=PATH, default="results", metavar="DIR", help="Default: results.")
@click.option("-j", "--jobs", type=click.IntRange(min=1), metavar="N", help="Use N processes.")
def main(corpora: Path, ace: Path | None, table: int | None, output: Path, jobs: int | None) -> None:
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # more threads change the last digits
    use_utf8_streams()
    with plain_messages():
        if not (find_spec("sklearn") and find_spec("matplotlib")):
            raise SetupError('scikit-learn and matplotlib are needed; run `pip install -e ".[research]"`')
        from idgen.evaluation.paper.tables import run_table, table_corpus, write_table

        # Whatever can be wrong with the paths shows before the long work starts.
        chosen = {number: table_corpus(number, corpora, ace) for number in ([table] if table else [1, 2])}
        output.mkdir(parents=True, exist_ok=True)
        if not ace:
            announce("No ACE2005 given: using open corpora. The corpus differs from the paper's.")
        for number, (title, corpus) in chosen.items():
            announce(f"Table {number}: five folds of {title}, {len(corpus.documents)} documents.")
            findings = run_table(number, title, corpus, jobs=jobs, progress=wants_progress())
            click.echo(write_table(findings, output))
        announce(f"Markdown, JSON and plots are in {output}.")


if __name__ == "__main__":
    main()
