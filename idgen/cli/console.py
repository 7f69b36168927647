"""Everything about the terminal: streams, messages, and how a run ends."""

import io
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import click

from idgen.errors import IdgenError, IdgenWarning


def announce(message: str) -> None:
    """One line on stderr, clear of any progress bar. It may quote users' text."""
    from idgen.report.terminal import printable

    line = printable(message)
    if bars := sys.modules.get("tqdm"):
        bars.tqdm.write(line, file=sys.stderr)
    else:
        click.echo(line, err=True)


def wants_progress() -> bool:
    return sys.stderr.isatty()


def use_utf8_streams() -> None:
    """Results are UTF-8 whatever the locale, and no character can stop a message."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


@contextmanager
def plain_messages() -> Iterator[None]:
    """Show warnings and errors as single lines, and end with the right exit code."""
    with warnings.catch_warnings():
        warnings.simplefilter("always", IdgenWarning)
        warnings.showwarning = _show_warning
        try:
            yield
            sys.stdout.flush()
        except BrokenPipeError:  # the reader has all that it wanted
            _drop_pending_output()
            raise click.exceptions.Exit(1) from None
        except KeyboardInterrupt:
            raise _failure("Interrupted.") from None
        except IdgenError as error:
            raise _failure(f"Error: {error}") from None
        except MemoryError:
            raise _failure("Error: out of memory; use fewer processes (-j) or split the input") from None
        except OSError as error:
            _drop_pending_output()
            place = f"{error.filename}: " if error.filename else ""
            raise _failure(f"Error: {place}{error.strerror or error}") from None


def _failure(message: str) -> click.exceptions.Exit:
    announce(message)
    return click.exceptions.Exit(1)


def _show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
    announce(f"Warning: {message}")


def _drop_pending_output() -> None:
    """Python flushes stdout on its way out, and would report the same failure again."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
