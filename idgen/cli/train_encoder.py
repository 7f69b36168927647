"""`idgen train-encoder`."""

import shlex
from importlib.util import find_spec
from pathlib import Path

import click

from idgen.cli import options
from idgen.cli.console import announce, wants_progress
from idgen.errors import ConfigError, SetupError
from idgen.system.extras import install_remedy

_PASSES, _TRAINED_LAYERS = 4, 4


@click.command("train-encoder")
@click.argument("corpora", nargs=-1, required=True, type=options.PATH, metavar="CORPUS...")
@click.option(
    "-c", "--config", default="accurate", show_default=True, help="The config that names the encoder."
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
@click.option("--start", metavar="ENCODER", help="Go on from this file, or from the packaged `accurate`.")
@click.option(
    "--trained-layers",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"How many upper layers learn. Default: {_TRAINED_LAYERS}, or as many as in --start.",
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
    start: str | None,
    trained_layers: int | None,
    genres: tuple[str, ...],
    encoding: str | None,
    jobs: int,
) -> None:
    """Fine-tune a pretrained encoder on labelled corpora.

    The first CORPUS sets what counts as a mention and as a chain. A run that was stopped goes on from
    FILE.checkpoint. It needs the `train` extra, and uses a GPU if there is one.
    """
    if start and revision:
        raise click.UsageError("--start keeps that encoder's revision; leave out --revision")
    from idgen.config import load_config
    from idgen.encoder.store import require_extra
    from idgen.encoder.tuned import save_tuned
    from idgen.report.terminal import printable
    from idgen.training.corpora import load_corpora, read_all
    from idgen.training.encoding import encoder_to_start_from
    from idgen.training.examples import examples_of, marks_singletons

    if len(passes) not in (0, 1, len(corpora)):
        raise click.UsageError(f"give --passes once, or once for each of the {len(corpora)} corpora")
    settings = load_config(config, options.overrides(assignments, {"genres": list(genres) or None})).settings
    if settings.encoder.name is None:
        raise ConfigError(f"{config}: it names no encoder; use -c accurate, or set encoder.name")
    if find_spec("torch") is None:
        raise SetupError(f"training an encoder needs PyTorch; {install_remedy('train')}")
    require_extra()
    from idgen.encoder.checkpoint import read_checkpoint
    from idgen.training.finetuning.adapter import train_adapter

    before = encoder_to_start_from(start, settings) if start else None
    if before:
        revision, trained_layers = before.revision, trained_layers or before.trained_layers
    loaded = load_corpora(corpora, settings, encoding)
    base = read_checkpoint(settings.encoder.name, settings.encoder.layers, revision)
    readings = read_all([d for corpus in loaded for d in corpus.documents], settings, jobs, wants_progress())
    examples = examples_of(loaded, readings, marks_singletons(loaded[0].documents))
    by_corpus = [[example for example in examples if example.source == n] for n in range(len(loaded))]
    passes = passes if len(passes) == len(loaded) else (passes or (_PASSES,)) * len(loaded)
    checkpoint = output.with_name(f"{output.name}.checkpoint")
    layers = trained_layers or _TRAINED_LAYERS
    tuned = train_adapter(
        base, by_corpus, passes, settings.seed, checkpoint, wants_progress(), layers, before
    )
    save_tuned(tuned, output)
    checkpoint.unlink(missing_ok=True)
    announce(f"Wrote encoder {output}. Build a library on it, from the same corpora:")
    settings_given = [word for assignment in assignments for word in ("--set", assignment)]
    words = [*map(str, corpora), "-c", config, *settings_given, "--set", f"encoder.tuned={output}"]
    click.echo(printable(f"idgen build-library {shlex.join(words)}"))
