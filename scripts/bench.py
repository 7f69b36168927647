"""Measure speed and memory side by side, each in a fresh process with one thread. Needs Linux."""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

import psutil
from filelock import FileLock

ROOT = Path(__file__).resolve().parent.parent
IDGEN = (sys.executable, "-m", "idgen")
PROBE = (sys.executable, "-m", "scripts.bench_probes")
NOVEL, LONG_NOVEL = "novels/1342_pride_and_prejudice.txt", "novels/1023_bleak_house.txt"
WORDS = {"default": 50_000, "accurate": 10_000, "paper": 50_000}
SENTENCES = 2_000
TURN = 0.1  # seconds
PARAGRAPH = json.dumps({"text": (ROOT / "data/demo.txt").read_text(encoding="utf-8")}).encode() + b"\n"

# As `idgen resolve - FILE` does, it answers standard input, and then goes on to the file.
PROGRAM = """
import json, sys
{start}
def answer(lines):
    texts = [json.loads(line)["text"] for line in lines]
    print(len(list({work})), flush=True)
answer([sys.stdin.readline()])
sys.stdin.read()
answer(open(sys.argv[1]))
"""
SPACY = "import spacy; nlp = spacy.load('en_core_web_md')"
PIPE_PARAGRAPHS = PROGRAM.format(start=SPACY, work="nlp.pipe(texts[0].split('\\n\\n'), batch_size=32)")
PIPE = PROGRAM.format(start=SPACY, work="nlp.pipe(texts)")
COMPONENT = PROGRAM.format(start=f"{SPACY}; nlp.add_pipe('idgen')", work="nlp.pipe(texts)")
RESOLVE_MANY = PROGRAM.format(start="import idgen; own = idgen.Resolver()", work="own.resolve_many(texts)")

Row = dict[str, Any]
Command = Sequence[object]


class Process:
    """A command that has one thread."""

    def __init__(self, command: Command) -> None:
        self._command = list(map(str, command))
        self._output, self._messages = TemporaryFile(), TemporaryFile()  # noqa: SIM115
        self._process = psutil.Popen(
            self._command,
            cwd=ROOT,
            env={**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
            stdin=subprocess.PIPE,
            stdout=self._output,
            stderr=self._messages,
        )
        self.start_up = self.seconds = self.peak_mb = 0.0

    def start(self) -> None:
        """Have it answer a paragraph, which is its start-up, and hold it there."""
        self._process.stdin.write(PARAGRAPH)
        self._process.stdin.flush()
        while not self._written() and not self._has_ended(os.WNOHANG):
            time.sleep(TURN)
        self._process.suspend()
        self.start_up = self._used()
        self._process.stdin.close()

    def take_turn(self) -> bool:
        """Whether it needs another. The clock stops at its last output, so exiting is not counted."""
        written = self._written()
        self._process.resume()
        time.sleep(TURN)
        self._process.suspend()
        if self._written() > written:
            self.seconds = self._used() - self.start_up
        return not self._has_ended(os.WNOHANG)

    def finish(self) -> bytes:
        self._has_ended(0)
        self._output.seek(0)
        return self._output.read()

    def kill(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self._process.kill()

    def _written(self) -> int:
        return os.fstat(self._output.fileno()).st_size

    def _used(self) -> float:
        return sum(self._process.cpu_times()[:2])

    def _has_ended(self, options: int) -> bool:
        ended, status, usage = os.wait4(self._process.pid, options)
        if status:
            self._messages.seek(0)
            raise SystemExit(f"{' '.join(self._command)} failed:\n{self._messages.read().decode()}")
        if ended:
            self.seconds = self.seconds or usage.ru_utime + usage.ru_stime
            self.peak_mb = usage.ru_maxrss / 1024
        return bool(ended)


def side_by_side(commands: Iterable[Command]) -> list[Row]:
    """In processor seconds. The commands take turns, so that a busy machine slows all alike."""
    processes = []
    with ExitStack() as stack:
        for command in commands:
            processes.append(process := Process(command))
            stack.callback(process.kill)
            process.start()
        running = processes
        while running:
            running = [process for process in running if process.take_turn()]
    return [{"start-up": own.start_up, "seconds": own.seconds, "peak MB": own.peak_mb} for own in processes]


@dataclass(frozen=True)
class Bench:
    corpora: Path
    scratch: Path
    scale: float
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

    def records(self, name: str, texts: Sequence[str]) -> Path:
        return self.save(f"{name}.jsonl", [json.dumps({"text": text}) + "\n" for text in texts])

    def beginning(self, novel: str, count: int) -> tuple[int, Path]:
        """As one record, with the number of its words."""
        words = self.words(novel)[: self.scaled(count)]
        return len(words), self.records(f"{Path(novel).stem}-{count}", ["".join(words)])

    @property
    def fast_configs(self) -> list[str]:
        return [config for config in self.configs if config != "accurate"]


def resolve(*paths: Path | str, config: str = "default", jobs: int = 1) -> Command:
    return (*IDGEN, "resolve", *paths, "-c", config, "-f", "jsonl", "-j", jobs)


def python(code: str, path: Path) -> Command:
    return (sys.executable, "-c", code, path)


def probe(*arguments: object) -> Any:
    return json.loads(Process((*PROBE, *arguments)).finish())


def speed(bench: Bench) -> Iterator[Row]:
    """The opening of Pride and Prejudice, start-up apart. spaCy is piped its paragraphs."""
    counts, paths = zip(
        *(bench.beginning(NOVEL, WORDS[name]) for name in ("default", *bench.configs)), strict=True
    )
    commands = [resolve("-", path, config=name) for name, path in zip(bench.configs, paths[1:], strict=True)]
    rows = _rates(counts, [python(PIPE_PARAGRAPHS, paths[0]), *commands])
    for name, row in zip(("spaCy alone", *bench.configs), rows, strict=True):
        yield {"run": name, **row, "ratio": rows[0]["words/s"] / row["words/s"]}


def short(bench: Bench) -> Iterator[Row]:
    """Sentences of Pride and Prejudice as documents of their own, with `default`, start-up apart."""
    sentences = re.split(r"(?<=[a-z]{3}[.?!]) (?=[A-Z])", " ".join("".join(bench.words(NOVEL)).split()))
    texts = [text for text in sentences if 5 <= len(text.split()) <= 40][: bench.scaled(SENTENCES)]
    path = bench.records("sentences", texts)
    commands = {
        "nlp.pipe": python(PIPE, path),
        "resolve_many": python(RESOLVE_MANY, path),
        "idgen resolve": resolve("-", path),
        "nlp.pipe with the component": python(COMPONENT, path),
    }
    rows = side_by_side(commands.values())
    for name, row in zip(commands, rows, strict=True):
        yield {"run": name, "documents": len(texts), **row, "ratio": row["seconds"] / rows[0]["seconds"]}


def novel(bench: Bench) -> Iterator[Row]:
    """Bleak House as one document with `default`, and its first tenth. Start-up is apart."""
    whole = len(bench.words(LONG_NOVEL))
    counts, paths = zip(*(bench.beginning(LONG_NOVEL, count) for count in (whole // 10, whole)), strict=True)
    yield from _rates(counts, [resolve("-", path) for path in paths])


def accurate_novel(bench: Bench) -> Iterator[Row]:
    """Pride and Prejudice as one document with `accurate`. Start-up is apart."""
    count, path = bench.beginning(NOVEL, len(bench.words(NOVEL)))
    yield from _rates([count], [resolve("-", path, config="accurate")])


def _rates(counts: Sequence[int], commands: Sequence[Command]) -> list[Row]:
    rows = zip(counts, side_by_side(commands), strict=True)
    return [{"words": count, **row, "words/s": count / row["seconds"]} for count, row in rows]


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
    paragraph = ROOT / "data/demo.txt"
    commands = {
        "idgen --help": (*IDGEN, "--help"),
        **{f"one paragraph, {config}": resolve(paragraph, config=config) for config in bench.configs},
    }
    for name, command in commands.items():
        (process := Process(command)).finish()
        yield {"run": name, "seconds": process.seconds, "peak MB": process.peak_mb}


def jobs(bench: Bench) -> Iterator[Row]:
    """Bleak House as a folder of 1,000-word files, on two cores. Memory is the largest process's."""
    words = bench.words(LONG_NOVEL)
    starts = range(0, bench.scaled(len(words)), 1000)
    for start in starts:
        bench.save(f"folder/{start:06}.txt", words[start : start + 1000])
    seconds, outputs = [], []
    for count in (1, 2):
        started = time.perf_counter()
        outputs.append((process := Process(resolve(bench.scratch / "folder", jobs=count))).finish())
        seconds.append(time.perf_counter() - started)
        yield {
            "-j": count,
            "files": len(starts),
            "elapsed seconds": seconds[-1],
            "speed-up": seconds[0] / seconds[-1],
            "peak MB": process.peak_mb,
            "same output": outputs[-1] == outputs[0],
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
    yield from json.loads(Process((sys.executable, script, "--scale", bench.scale)).finish())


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
