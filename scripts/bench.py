"""Measure speed and memory side by side, each in a fresh process with one thread. Needs Linux."""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

from filelock import FileLock

ROOT = Path(__file__).resolve().parent.parent
IDGEN = (sys.executable, "-m", "idgen")
PROBE = (sys.executable, "-m", "scripts.bench_probes")
NOVEL, LONG_NOVEL = "novels/1342_pride_and_prejudice.txt", "novels/1023_bleak_house.txt"
WORDS = {"default": 50_000, "accurate": 5_000, "paper": 50_000}
SENTENCES = 2_000

# Each reads JSON Lines.
TEXTS = "import json, sys; texts = [json.loads(line)['text'] for line in open(sys.argv[1])]; "
SPACY = TEXTS + "import spacy; nlp = spacy.load('en_core_web_md'); "
PIPE_PARAGRAPHS = SPACY + "list(nlp.pipe(texts[0].split('\\n\\n'), batch_size=32))"
PIPE = SPACY + "list(nlp.pipe(texts))"
COMPONENT = SPACY + "nlp.add_pipe('idgen'); list(nlp.pipe(texts))"
RESOLVE_MANY = TEXTS + "import idgen; list(idgen.Resolver().resolve_many(texts))"

Row = dict[str, Any]
Command = Sequence[object]


@dataclass(frozen=True)
class Run:
    seconds: float  # of the processor's time
    elapsed: float
    peak_mb: float
    output: bytes


@dataclass(frozen=True)
class Bench:
    corpora: Path
    scratch: Path
    scale: float
    configs: Sequence[str]
    _starts: dict[tuple[object, ...], Run] = field(default_factory=dict)

    def words(self, novel: str) -> list[str]:
        """Each with the space that follows it."""
        return re.findall(r"\S+\s*", (self.corpora / novel).read_text(encoding="utf-8-sig"))

    def scaled(self, count: int) -> int:
        return max(round(count * self.scale), 1)

    def save(self, name: str, words: Sequence[str]) -> Path:
        path = self.scratch / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(words), encoding="utf-8")
        return path

    def opening(self, count: int) -> Path:
        return self.save(f"opening-{count}.txt", self.words(NOVEL)[: self.scaled(count)])

    def records(self, name: str, texts: Sequence[str]) -> Path:
        return self.save(f"{name}.jsonl", [json.dumps({"text": text}) + "\n" for text in texts])

    def start_of(self, command_for: Callable[[Path], Command]) -> Run:
        """The command on one paragraph, which is run only once."""
        command = tuple(command_for(self.records("paragraph", [(ROOT / "data/demo.txt").read_text()])))
        if command not in self._starts:
            self._starts[command] = run(command)
        return self._starts[command]

    def timed(self, command_for: Callable[[Path], Command], path: Path) -> Row:
        start, whole = self.start_of(command_for), run(command_for(path))
        seconds = max(whole.seconds - start.seconds, 0.001)
        return {"start-up": start.seconds, "seconds": seconds, "peak MB": whole.peak_mb}

    @property
    def fast_configs(self) -> list[str]:
        return [config for config in self.configs if config != "accurate"]


def run(command: Command) -> Run:
    with TemporaryFile() as output, TemporaryFile() as messages:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)),
            cwd=ROOT,
            env={**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
            stdout=output,
            stderr=messages,
        )
        _, process.returncode, usage = os.wait4(process.pid, 0)
        elapsed = time.perf_counter() - started
        output.seek(0)
        messages.seek(0)
        if process.returncode:
            raise SystemExit(f"{' '.join(map(str, command))} failed:\n{messages.read().decode()}")
        return Run(usage.ru_utime + usage.ru_stime, elapsed, usage.ru_maxrss / 1024, output.read())


def resolve(path: Path, config: str, *options: object) -> Command:
    return (*IDGEN, "resolve", path, "-c", config, "-f", "jsonl", *options)


def python(code: str, path: Path) -> Command:
    return (sys.executable, "-c", code, path)


def probe(*arguments: object) -> Any:
    return json.loads(run((*PROBE, *arguments)).output)


def speed(bench: Bench) -> Iterator[Row]:
    """The opening of Pride and Prejudice, start-up apart. spaCy is piped its paragraphs."""

    def measured(command_for: Callable[[Path], Command], count: int) -> Row:
        words = bench.words(NOVEL)[: bench.scaled(count)]
        row = bench.timed(command_for, bench.records("opening", ["".join(words)]))
        return {"words": len(words), **row, "words/s": len(words) / row["seconds"]}

    spacy = measured(partial(python, PIPE_PARAGRAPHS), max(WORDS[config] for config in bench.configs))
    yield {"run": "spaCy alone", **spacy, "ratio": 1.0}
    for config in bench.configs:
        row = measured(partial(resolve, config=config), WORDS[config])
        yield {"run": config, **row, "ratio": spacy["words/s"] / row["words/s"]}


def short(bench: Bench) -> Iterator[Row]:
    """Sentences of Pride and Prejudice as documents of their own, with `default`, start-up apart."""
    sentences = re.split(r"(?<=[a-z]{3}[.?!]) (?=[A-Z])", " ".join("".join(bench.words(NOVEL)).split()))
    texts = [text for text in sentences if 5 <= len(text.split()) <= 40][: bench.scaled(SENTENCES)]
    path, baseline = bench.records("sentences", texts), 0.0
    commands: dict[str, Callable[[Path], Command]] = {
        "nlp.pipe": partial(python, PIPE),
        "resolve_many": partial(python, RESOLVE_MANY),
        "idgen resolve": partial(resolve, config="default"),
        "nlp.pipe with the component": partial(python, COMPONENT),
    }
    for name, command_for in commands.items():
        row = bench.timed(command_for, path)
        baseline = baseline or row["seconds"]
        yield {"run": name, "documents": len(texts), **row, "ratio": row["seconds"] / baseline}


def novel(bench: Bench) -> Iterator[Row]:
    """Bleak House as one document with `default`, after its first tenth. Start-up is apart."""
    words = bench.words(LONG_NOVEL)
    for count in (len(words) // 10, len(words)):
        yield _whole(bench, "default", words[: bench.scaled(count)])


def accurate_novel(bench: Bench) -> Iterator[Row]:
    """Pride and Prejudice as one document with `accurate`. Start-up is apart."""
    words = bench.words(NOVEL)
    yield _whole(bench, "accurate", words[: bench.scaled(len(words))])


def _whole(bench: Bench, config: str, words: Sequence[str]) -> Row:
    row = bench.timed(partial(resolve, config=config), bench.records("novel", ["".join(words)]))
    return {"words": len(words), **row, "words/s": len(words) / row["seconds"]}


def stages(bench: Bench) -> Iterator[Row]:
    """Where the seconds go, on the same texts."""
    for config in bench.configs:
        words = WORDS[config]
        yield {
            "config": config,
            "words": bench.scaled(words),
            **probe("stages", config, bench.opening(words)),
        }


def descent(bench: Bench) -> Iterator[Row]:
    """Classifying the same pairs. Fitting is not timed. The literal descent is slow, so it gets a sample."""
    for config in bench.fast_configs:
        for row in probe("classifiers", config, bench.opening(10_000), bench.scaled(200)):
            yield {"config": config, **row}


def startup(bench: Bench) -> Iterator[Row]:
    """From the shell to the answer."""
    runs: dict[str, Callable[[Path], Command]] = {
        "idgen --help": lambda _: (*IDGEN, "--help"),
        "one paragraph, spaCy alone": partial(python, PIPE_PARAGRAPHS),
        **{f"one paragraph, {config}": partial(resolve, config=config) for config in bench.configs},
    }
    for name, command_for in runs.items():
        result = bench.start_of(command_for)
        yield {"run": name, "seconds": result.seconds, "peak MB": result.peak_mb}


def jobs(bench: Bench) -> Iterator[Row]:
    """Bleak House as a folder of 1,000-word files, on two cores. Memory is the largest process's."""
    words = bench.words(LONG_NOVEL)
    starts = range(0, bench.scaled(len(words)), 1000)
    for start in starts:
        bench.save(f"folder/{start:06}.txt", words[start : start + 1000])
    runs = []
    for count in (1, 2):
        runs.append(result := run(resolve(bench.scratch / "folder", "default", "-j", count)))
        yield {
            "-j": count,
            "files": len(starts),
            "elapsed seconds": result.elapsed,
            "speed-up": runs[0].elapsed / result.elapsed,
            "peak MB": result.peak_mb,
            "same output": result.output == runs[0].output,
        }


def library(bench: Bench) -> Iterator[Row]:
    """Libraries from a tenth of LitBank and from all of it, parsing aside, and queries of the same text."""
    tenth, corpus, text = bench.scaled(10), bench.corpora / "litbank/conll", bench.opening(10_000)
    for config in bench.fast_configs:
        rows = [probe("library", config, corpus, count, text) for count in (tenth, 10 * tenth)]
        for row in rows:
            compared = ("instances", "build seconds", "query seconds")
            ratios = {f"{key.split()[0]} ratio": row[key] / rows[0][key] for key in compared}
            yield {"config": config, **row, **ratios}


def entities(bench: Bench) -> Iterator[Row]:
    """Joining 10,000 saved documents, against 1,000. The ratio leaves out starting."""
    script = ROOT / "scripts/bench_entities.py"
    yield from json.loads(run((sys.executable, script, "--scale", bench.scale)).output)


PARTS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    part.__name__.replace("_", "-"): part
    for part in (speed, short, novel, accurate_novel, startup, stages, descent, jobs, library, entities)
}


def cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.2f}"
    return f"{value:,}" if type(value) is int else str(value)


def in_a_line(row: Row) -> str:
    return ", ".join(f"{key}: {cell(value)}" for key, value in row.items())


def markdown(name: str, rows: Sequence[Row], conditions: Row) -> str:
    columns = list(dict.fromkeys(key for row in rows for key in row))
    table = [columns, ["---"] * len(columns), *([cell(row.get(key, "")) for key in columns] for row in rows)]
    lines = [f"## {name}", "", str(PARTS[name].__doc__), "", *(f"| {' | '.join(row)} |" for row in table)]
    return "\n".join([*lines, "", in_a_line(conditions), ""])


def machine() -> Row:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return {
        "processor": processor[1] if processor else platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "python": platform.python_version(),
        **{package: metadata.version(package) for package in ("idgen", "spacy", "numpy")},
    }


def record(folder: Path, name: str, rows: Sequence[Row], conditions: Row) -> None:
    """Beside the other parts' results, which another run may be adding to."""
    folder.mkdir(parents=True, exist_ok=True)
    saved = folder / "bench.json"
    with FileLock(folder / ".bench.lock"):
        results = json.loads(saved.read_bytes()) if saved.exists() else {}
        results[name] = {"rows": rows, "conditions": conditions}
        saved.write_text(json.dumps(results, indent=2) + "\n")
        pages = [markdown(part, **results[part]) for part in PARTS if part in results]
        saved.with_suffix(".md").write_text("\n".join(pages), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, default=Path("corpora"))
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    parser.add_argument("--configs", nargs="+", choices=WORDS, default=list(WORDS))
    parser.add_argument("--scale", type=float, default=1.0, help="shrink every input, to try the script")
    parser.add_argument("--results", type=Path, default=Path("results"), help="where bench.{json,md} go")
    options = parser.parse_args()
    if not (options.corpora / LONG_NOVEL).is_file():
        raise SystemExit(f"{options.corpora / LONG_NOVEL} is missing; run `make data`, or name the corpora")

    with TemporaryDirectory() as scratch:
        bench = Bench(options.corpora.resolve(), Path(scratch), options.scale, options.configs)
        for name in options.only:
            conditions = {**machine(), "scale": options.scale, "load at the start": os.getloadavg()[0]}
            rows = []
            for row in PARTS[name](bench):
                print(f"{name}: {in_a_line(row)}", flush=True)
                rows.append(row)
                record(options.results, name, rows, conditions)


if __name__ == "__main__":
    main()
