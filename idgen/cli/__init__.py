"""The `idgen` command. Each subcommand is a module here that exposes `command`."""

import os
from importlib import import_module
from typing import Any

import click

from idgen.cli.console import plain_messages, use_utf8_streams
from idgen.version import __version__

_COMMANDS = (
    "resolve",
    "entities",
    "explain",
    "teach",
    "build-library",
    "train-encoder",
    "evaluate",
    "score",
    "compare",
    "scoreboard",
    "convert",
    "info",
    "setup",
)
# Not OMP_NUM_THREADS: the encoder reads that one, and it does gain from every core.
_BLAS_VARIABLES = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class _Commands(click.Group):
    """Imports a subcommand only when it is asked for, and turns failures into one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in _COMMANDS:
            return None
        return import_module(f"idgen.cli.{name.replace('-', '_')}").command

    def invoke(self, ctx: click.Context) -> Any:
        _limit_blas_threads()
        use_utf8_streams()
        with plain_messages():
            return super().invoke(ctx)


def _limit_blas_threads() -> None:
    """Our matrices are small: more threads are slower, crowd out `-j` and change the last digits."""
    if not any(name in os.environ for name in ("OMP_NUM_THREADS", *_BLAS_VARIABLES)):
        os.environ.update(dict.fromkeys(_BLAS_VARIABLES, "1"))


@click.group(cls=_Commands, name="idgen", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="idgen", message="%(prog)s %(version)s")
def main() -> None:
    """Find which words in an English text refer to the same thing, and show why.

    \b
    Exit codes: 0 done, 1 bad input or some documents failed, 2 bad usage.
    """
