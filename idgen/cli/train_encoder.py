"""`idgen train-encoder`."""

import shlex
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click

from idgen.cli import options
from idgen.cli.console import announce, wants_progress
from idgen.errors import ConfigError, SetupError
from idgen.system.extras import install_remedy

if TYPE_CHECKING:
    from idgen.config.schema import Settings
    from idgen.encoder.tuned import Tuned

_PASSES = 4


@click.command("train-encoder")
@click.argument("corpora", nargs=-1, required=True, type=options.PATH, metavar="CORPUS...")
@click.option(
    "-c",
    "--config",
    default="accurate",
    show_default=True,
    help="The config that names the encoder. One that names none, as `default`, gets a distilled student.",
)
@options.assignments
@click.option("-o", "--output", type=options.PATH, default="encoder.pkl", show_default=True, metavar="FILE")
@click.option(
    "--passes",
    type=click.FloatRange(0, 1000, min_open=True),
    multiple=True,
    metavar="NUMBER",
    help=f"How often to read each corpus: once for all, or once for each. Default: {_PASSES}.",
)
@click.option("--revision", help="Of the pretrained model on Hugging Face. Default: the latest.")
@click.option(
    "--teacher",
    type=options.PATH,
    metavar="FILE",
    help="The fine-tuned encoder that a student learns from. Default: the packaged one.",
)
@options.genres
@options.encoding
@options.jobs
def command(
    corpora: tuple[Path, ...],
    config: str,
    assignments: tuple[str, ...],
    output: Path,
    passes: tuple[float, ...],
    revision: str | None,
    teacher: Path | None,
    genres: tuple[str, ...],
    encoding: str | None,
    jobs: int,
) -> None:
    """Fine-tune a pretrained encoder on labelled corpora, or distil a small one.

    The first CORPUS sets what counts as a mention and as a chain. A run that was stopped goes on from
    FILE.checkpoint. It needs the `train` extra, and uses a GPU if there is one.
    """
    from idgen.config import load_config
    from idgen.encoder.store import require_extra
    from idgen.encoder.tuned import save_tuned
    from idgen.report.terminal import printable
    from idgen.training.corpora import load_corpora, read_all
    from idgen.training.examples import examples_of, marks_singletons

    if len(passes) not in (0, 1, len(corpora)):
        raise click.UsageError(f"give --passes once, or once for each of the {len(corpora)} corpora")
    settings = load_config(config, options.overrides(assignments, {"genres": list(genres) or None})).settings
    if not settings.learned.enabled:
        raise ConfigError(f"{config}: without the pair scorer it uses no encoder; use -c accurate or default")
    if teacher if settings.encoder.name else revision:
        raise click.UsageError("--revision goes with -c accurate, and --teacher with -c default")
    if find_spec("torch") is None:
        raise SetupError(f"training an encoder needs PyTorch; {install_remedy('train')}")
    require_extra()
    loaded, train = load_corpora(corpora, settings, encoding), _trainer(settings, revision, teacher)
    readings = read_all([d for corpus in loaded for d in corpus.documents], settings, jobs, wants_progress())
    examples = examples_of(loaded, readings, marks_singletons(loaded[0].documents))
    by_corpus = [[example for example in examples if example.source == n] for n in range(len(loaded))]
    passes = passes if len(passes) == len(loaded) else (passes or (_PASSES,)) * len(loaded)
    checkpoint = output.with_name(f"{output.name}.checkpoint")
    save_tuned(train(by_corpus, passes, settings.seed, checkpoint, wants_progress()), output)
    checkpoint.unlink(missing_ok=True)
    announce(f"Wrote encoder {output}. Build a library on it, from the same corpora:")
    settings_given = [word for assignment in assignments for word in ("--set", assignment)]
    words = [*map(str, corpora), "-c", config, *settings_given, "--set", f"encoder.tuned={output}"]
    click.echo(printable(f"idgen build-library {shlex.join(words)}"))


def _trainer(settings: "Settings", revision: str | None, teacher: Path | None) -> Callable[..., "Tuned"]:
    from idgen.encoder.checkpoint import read_checkpoint
    from idgen.training.encoding import teacher_encoding
    from idgen.training.finetuning.adapter import train_adapter
    from idgen.training.finetuning.distilling import train_student

    if settings.encoder.name is None:
        return partial(train_student, teacher_encoding(teacher), settings.spacy_model)
    return partial(train_adapter, read_checkpoint(settings.encoder.name, settings.encoder.layers, revision))
