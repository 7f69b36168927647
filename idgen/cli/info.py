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
    from idgen.pairs.grammar import RULES
    from idgen.resolution.provenance import provenance_of

    instances, provenance = library.instances, provenance_of(library)
    constraints = [
        {
            "name": name,
            "kind": "rule" if name in RULES else "bar",
            "cases": int(cases),
            "precision": round(right / cases, 4) if cases else None,
            "hard": name in provenance.hard,
        }
        for name, (right, cases) in library.parts["rules"].items()
        if library.settings["linking"]["constraints"]
    ]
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
        "spacy_version": provenance.spacy_version,
        "encoder_revision": provenance.encoder_revision,
        "constraints": constraints,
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
    if facts["constraints"]:
        yield "Rules and bars: their cases and precision in training"
    for entry in sorted(facts["constraints"], key=lambda entry: (entry["kind"] == "bar", not entry["hard"])):
        precision = "" if entry["precision"] is None else f"{entry['precision']:.1%}"
        use = f"{'hard' if entry['hard'] else 'weighed':<7} {entry['kind']:<4}"
        yield f"  {entry['cases']:>9,}  {precision:>6}  {use}  {entry['name']}"
    revision = f"; encoder revision {facts['encoder_revision']}" if facts["encoder_revision"] else ""
    yield f"Built on     {facts['settings']['spacy_model']} {facts['spacy_version'] or ''}{revision}"
    yield "Settings"
    for key, section in facts["settings"].items():
        if isinstance(section, dict):
            section = ", ".join(f"{name}={_brief(value)}" for name, value in section.items())
        yield f"  {key}: {section}"


def _brief(value: Any) -> str:
    return f"({len(value)} listed)" if isinstance(value, list) and len(value) > 3 else json.dumps(value)
