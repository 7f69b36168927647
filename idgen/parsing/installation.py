"""Installing a spaCy model into the running environment."""

import importlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable, Sequence
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from idgen.errors import SetupError
from idgen.system.extras import install_command

_CONDA_PROGRAMS = ("micromamba", "mamba", "conda")
_LONGEST_SECONDS = 1200


def install_spacy_model(name: str, source: str | None, say: Callable[[str], object]) -> None:
    """From `source`, or else from the first that works. Does nothing if the model is there."""
    if _is_installed(name):
        return
    if not re.fullmatch(r"[a-z]{2,3}_\w+", name, re.ASCII):
        raise SetupError(f"{name}: neither a pipeline's folder nor a model's name; try en_core_web_md")
    failures = []
    for place in [source] if source else _SOURCES:
        say(f"Installing {name} from {place}...")
        try:
            _SOURCES[place](name)
            if _is_installed(name):
                return
            failures.append(f"{place}: it did not arrive in this environment")
        except (SetupError, OSError) as error:
            failures.append(f"{place}: {error}")
    raise SetupError(
        f"cannot install {name} ({'; '.join(failures)}); check the name and the network, "
        f"or install the model's wheel with: {install_command()} WHEEL"
    )


def _is_installed(name: str) -> bool:
    """Answered without importing spaCy, which takes seconds."""
    importlib.invalidate_caches()
    return (Path(name) / "config.cfg").is_file() or bool(name and any(metadata.distributions(name=name)))


def _from_spacy(name: str) -> None:
    _run([sys.executable, "-P", "-m", "spacy", "download", name], _aimed_here())


def _aimed_here() -> dict[str, str]:
    """Without pip, spaCy calls uv, which would install into whichever environment is active."""
    if find_spec("pip"):
        return {}
    if shutil.which("uv"):
        return {"UV_PYTHON": sys.executable}
    bundled = next(Path(sysconfig.get_path("stdlib"), "ensurepip").glob("_bundled/pip-*.whl"), None)
    if not bundled:
        raise SetupError("this environment has no pip, and uv is not on the PATH")
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(bundled), os.environ.get("PYTHONPATH")]))}


def _from_conda_forge(name: str) -> None:
    """Unpack the package in a throwaway prefix, since this environment need not be conda's."""
    program = next(filter(None, map(shutil.which, _CONDA_PROGRAMS)), None)
    if not program:
        raise SetupError(f"none of {', '.join(_CONDA_PROGRAMS)} is on the PATH")
    series = ".".join(metadata.version("spacy").split(".")[:2])
    with TemporaryDirectory() as folder:
        prefix = Path(folder, "model")
        channel = ["--override-channels", "-c", "conda-forge"]
        _run(
            [
                program,
                "create",
                "-y",
                "-p",
                str(prefix),
                *channel,
                "--no-deps",
                f"spacy-model-{name}={series}",
            ]
        )
        record = next(prefix.rglob(f"{name}-*.dist-info"), None)
        if not record:
            raise SetupError("its package holds no such model")
        # The record goes last, because it is what marks the model as installed.
        for part in (record.with_name(name), record):
            _copy_whole(part, Path(sysconfig.get_path("purelib")))


def _copy_whole(folder: Path, site: Path) -> None:
    with TemporaryDirectory(dir=site, prefix=".idgen-") as staging:
        copy = shutil.copytree(folder, Path(staging, folder.name))
        shutil.rmtree(site / folder.name, ignore_errors=True)
        copy.replace(site / folder.name)


def _run(command: Sequence[str], variables: dict[str, str] | None = None) -> None:
    try:
        done = subprocess.run(
            command,
            env=os.environ | (variables or {}),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=_LONGEST_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        raise SetupError(f"no end after {_LONGEST_SECONDS // 60} minutes") from error
    if done.returncode:
        last_line = done.stdout.decode(errors="replace").strip().rpartition("\n")[2].strip()
        raise SetupError(last_line[:160] or f"exit code {done.returncode}")


_SOURCES = {"spacy": _from_spacy, "conda-forge": _from_conda_forge}
