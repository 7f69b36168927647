"""Measure speed and memory side by side, each in a fresh one-core process. Needs a quiet Linux machine."""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
IDGEN = (sys.executable, "-m", "idgen")
PROBE = (sys.executable, "-m", "scripts.bench_probes")
NOVEL, LONG_NOVEL = "novels/1342_pride_and_prejudice.txt", "novels/1023_bleak_house.txt"
WORDS = {"paper": 50_000, "default": 50_000, "accurate": 5_000}

LOAD_SPACY = "import spacy, sys; nlp = spacy.load('en_core_web_md'{})"
PARSE = "; list(nlp.pipe(open(sys.argv[1], encoding='utf-8').read().split('\\n\\n'), batch_size=32))"
ONLY_OURS = ", exclude=['attribute_ruler', 'lemmatizer', 'senter']"

Row = dict[str, Any]
Command = Sequence[object]


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_mb: float
    output: bytes

    def against(self, baseline: "Run") -> Row:
        return {"seconds": self.seconds, "ratio": self.seconds / baseline.seconds, "peak MB": self.peak_mb}


@dataclass(frozen=True)
class Bench:
    corpora: Path
    scratch: Path
    scale: float
    repeats: int
    configs: Sequence[str]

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

    def side_by_side(self, commands: Mapping[str, Command]) -> dict[str, Run]:
        """Medians of runs that take turns, so that a slow minute falls on all of them."""
        rounds = [[run(command) for command in commands.values()] for _ in range(self.repeats)]
        return {
            name: Run(median(r.seconds for r in runs), max(r.peak_mb for r in runs), runs[0].output)
            for name, runs in zip(commands, zip(*rounds, strict=True), strict=True)
        }

    @property
    def fast_configs(self) -> list[str]:
        return [config for config in self.configs if config != "accurate"]


def run(command: Command, cores: int = 1) -> Run:
    allowed = sorted(os.sched_getaffinity(0))[-cores:]
    with TemporaryFile() as output, TemporaryFile() as messages:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)),
            cwd=ROOT,
            env={**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
            stdout=output,
            stderr=messages,
            preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        )
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        output.seek(0)
        messages.seek(0)
        if process.returncode:
            raise SystemExit(f"{' '.join(map(str, command))} failed:\n{messages.read().decode()}")
        return Run(seconds, usage.ru_maxrss / 1024, output.read())


def resolve(path: Path, config: str, *options: object) -> Command:
    return (*IDGEN, "resolve", path, "-c", config, "-f", "jsonl", *options)


def probe(*arguments: object) -> Any:
    return json.loads(run((*PROBE, *arguments)).output)


def speed(bench: Bench) -> Iterator[Row]:
    """Whole processes on the opening of Pride and Prejudice. spaCy is piped its paragraphs."""
    for count in sorted({WORDS[config] for config in bench.configs}, reverse=True):
        text, words = bench.opening(count), bench.scaled(count)
        runs = bench.side_by_side(
            {
                "spaCy alone": (sys.executable, "-c", LOAD_SPACY.format("") + PARSE, text),
                "spaCy, only our components": (
                    sys.executable,
                    "-c",
                    LOAD_SPACY.format(ONLY_OURS) + PARSE,
                    text,
                ),
                **{config: resolve(text, config) for config in bench.configs if WORDS[config] == count},
            }
        )
        for name, result in runs.items():
            rate = words / result.seconds
            yield {"run": name, "words": words, "words/s": rate, **result.against(runs["spaCy alone"])}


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
    paragraph, baseline = ROOT / "data/demo.txt", "import spaCy and load its model"
    runs = bench.side_by_side(
        {
            "idgen --help": (*IDGEN, "--help"),
            baseline: (sys.executable, "-c", LOAD_SPACY.format("")),
            **{f"one paragraph, {config}": resolve(paragraph, config) for config in bench.configs},
        }
    )
    for name, result in runs.items():
        extra = result.seconds - runs[baseline].seconds
        yield {"run": name, **result.against(runs[baseline]), "seconds more": extra}


def novel(bench: Bench) -> Iterator[Row]:
    """Bleak House as one document, against its first tenth."""
    words = bench.words(LONG_NOVEL)
    sizes = [bench.scaled(len(words) // 10), bench.scaled(len(words))]
    for config in bench.fast_configs:
        runs = [run(resolve(bench.save("novel.txt", words[:size]), config)) for size in sizes]
        for size, result in zip(sizes, runs, strict=True):
            yield {"config": config, "words": size, **result.against(runs[0])}


def jobs(bench: Bench) -> Iterator[Row]:
    """Bleak House as a folder of 1,000-word files, on two cores. Memory is the largest process's."""
    words = bench.words(LONG_NOVEL)
    starts = range(0, bench.scaled(len(words)), 1000)
    for start in starts:
        bench.save(f"folder/{start:06}.txt", words[start : start + 1000])
    runs = {count: run(resolve(bench.scratch / "folder", "default", "-j", count), 2) for count in (1, 2)}
    for count, result in runs.items():
        yield {
            "-j": count,
            "files": len(starts),
            "seconds": result.seconds,
            "speed-up": runs[1].seconds / result.seconds,
            "peak MB": result.peak_mb,
            "same output": result.output == runs[1].output,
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


PARTS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    part.__name__: part for part in (speed, stages, descent, startup, novel, jobs, library)
}


def markdown(name: str, rows: Sequence[Row], conditions: Row) -> str:
    def cell(value: Any) -> str:
        if isinstance(value, float):
            return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.2f}"
        return f"{value:,}" if type(value) is int else str(value)

    columns = list(dict.fromkeys(key for row in rows for key in row))
    table = [columns, ["---"] * len(columns), *([cell(row.get(key, "")) for key in columns] for row in rows)]
    note = ", ".join(f"{key}: {cell(value)}" for key, value in conditions.items())
    lines = [f"## {name}", "", str(PARTS[name].__doc__), "", *(f"| {' | '.join(row)} |" for row in table)]
    return "\n".join([*lines, "", note, ""])


def machine() -> Row:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return {
        "processor": processor[1] if processor else platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "python": platform.python_version(),
        **{package: metadata.version(package) for package in ("idgen", "spacy", "numpy")},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, default=Path("corpora"))
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    parser.add_argument("--configs", nargs="+", choices=WORDS, default=list(WORDS))
    parser.add_argument("--repeats", type=int, default=3, help="runs behind each time in speed and startup")
    parser.add_argument("--scale", type=float, default=1.0, help="shrink every input, to try the script")
    parser.add_argument("--results", type=Path, default=Path("results"), help="where bench.{json,md} go")
    options = parser.parse_args()
    if not (options.corpora / LONG_NOVEL).is_file():
        raise SystemExit(f"{options.corpora / LONG_NOVEL} is missing; run `make data`, or name the corpora")

    options.results.mkdir(parents=True, exist_ok=True)
    saved = options.results / "bench.json"
    results = json.loads(saved.read_bytes()) if saved.exists() else {}  # parts not run now are kept
    with TemporaryDirectory() as scratch:
        bench = Bench(
            options.corpora.resolve(), Path(scratch), options.scale, options.repeats, options.configs
        )
        for name in options.only:
            conditions = {**machine(), "scale": options.scale, "load at the start": os.getloadavg()[0]}
            results[name] = {"rows": list(PARTS[name](bench)), "conditions": conditions}
            print(markdown(name, **results[name]), flush=True)
            saved.write_text(json.dumps(results, indent=2) + "\n")
            pages = [markdown(part, **results[part]) for part in PARTS if part in results]
            saved.with_suffix(".md").write_text("\n".join(pages), encoding="utf-8")


if __name__ == "__main__":
    main()
