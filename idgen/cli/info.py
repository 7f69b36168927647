"""`idgen info`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from idgen.cli import options

if TYPE_CHECKING:
    from idgen.engine import Library


@click.command("info")
@click.argument("library", type=options.PATH, required=False)
@options.config
@options.as_json
def command(library: Path | None, config: str | None, as_json: bool) -> None:
    """Describe a library: its size, sources and settings.

    With no LIBRARY, describe the config's.
    """
    from idgen.config import load_config
    from idgen.engine import load_library
    from idgen.report.terminal import printable

    path = library or load_config(config).library_path
    facts = _facts(load_library(path), path)
    click.echo(json.dumps(facts, indent=2, default=str) if as_json else printable("\n".join(_lines(facts))))


def _facts(library: "Library", path: Path) -> dict[str, Any]:
    instances = library.instances
    return {
        "library": str(path),
        "fingerprint": library.fingerprint,
        "built_by": library.version,
        "bytes": path.stat().st_size,
        "instances": len(instances),
        "positives": int(instances.labels.sum()),
        "documents": len(library.documents),
        "sources": list(library.sources),
        "features": dict(zip(instances.features, map(list, instances.values), strict=True)),
        "settings": library.settings,
    }


def _lines(facts: dict[str, Any]) -> Iterator[str]:
    yield f"Library      {facts['library']} ({facts['bytes'] / 1e6:.1f} MB)"
    yield f"Fingerprint  {facts['fingerprint']}, built by idgen {facts['built_by']}"
    yield f"Instances    {facts['instances']:,}, of which {facts['positives']:,} corefer"
    yield f"Documents    {facts['documents']:,}"
    for source in facts["sources"]:
        yield f"  {source.get('documents'):>9}  {source.get('name')}"
    yield f"Features     {len(facts['features'])}"
    for name, values in facts["features"].items():
        yield f"  {name}: {', '.join(values)}"
    yield "Settings"
    for key, section in facts["settings"].items():
        if isinstance(section, dict):
            section = ", ".join(f"{name}={_brief(value)}" for name, value in section.items())
        yield f"  {key}: {section}"


def _brief(value: Any) -> str:
    return f"({len(value)} listed)" if isinstance(value, list) and len(value) > 3 else json.dumps(value)
