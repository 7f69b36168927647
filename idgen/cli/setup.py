"""`idgen setup`."""

from pathlib import Path

import click

from idgen.cli import options
from idgen.cli.console import announce


@click.command("setup")
@options.config
@options.library
@options.assignments
@click.option(
    "--from",
    "source",
    type=click.Choice(("spacy", "conda-forge")),
    help="Where to get the spaCy model. Default: spaCy's download, else conda-forge.",
)
def command(
    config: str | None, library: Path | None, assignments: tuple[str, ...], source: str | None
) -> None:
    """Install the models that a config or a library needs."""
    from idgen.config import load_config
    from idgen.parsing.installation import install_spacy_model

    asked = load_config(config, options.overrides(assignments))
    settings, tuned, revision = asked.settings, None, None
    if library:
        from idgen.engine import load_library
        from idgen.resolution.model import encoding_of

        stored = load_library(library)
        settings = asked.settings_over(stored.settings, str(library))
        encoding = encoding_of(stored, settings)
        tuned, revision = encoding.tuned, encoding.revision
    elif settings.encoder.name:
        from idgen.training.encoding import tuned_encoder

        tuned = tuned_encoder(settings)
        revision = tuned.revision if tuned else None
    install_spacy_model(settings.spacy_model, source, announce)
    announce(f"The spaCy model {settings.spacy_model} is ready.")
    if name := settings.encoder.name:
        from idgen.encoder import install_encoder

        announce(f"Preparing the encoder {name}; the first time, this downloads and converts it.")
        announce(
            f"The encoder is ready in {install_encoder(name, settings.encoder.layers, revision, tuned)}."
        )
