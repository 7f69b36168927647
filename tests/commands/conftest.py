import json
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from idgen.cli import main


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def idgen():
    """Runs a command in this process, and checks its exit code."""

    def run(*arguments, code=0, stdin=None):
        result = CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)
        assert result.exit_code == code, result.stderr
        return result

    return run


@pytest.fixture
def spawn():
    """Starts a Python module as a process of its own, which ends with the test."""
    started = []

    def start(*arguments, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        started.append(subprocess.Popen([sys.executable, "-m", *map(str, arguments)], **pipes | options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture
def write():
    def write_file(name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + 180
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.02)

    return wait


@pytest.fixture(scope="session")
def records():
    """Sixty different documents as JSON lines, of uneven length so that workers finish out of order."""
    story = "Ana Ruiz found {} keys. She gave them to her brother, and he thanked her. "
    texts = (story.format(number + 2) * (1 + 7 * (number % 5 == 0)) for number in range(60))
    return [json.dumps({"id": f"d{n}", "text": text}).encode() + b"\n" for n, text in enumerate(texts)]
