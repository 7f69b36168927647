import shlex

import pytest
from click.testing import CliRunner

from idgen import Resolver
from idgen.cli import main


@pytest.fixture(scope="session")
def resolvers():
    return {"default": Resolver(), "paper": Resolver("paper")}


@pytest.fixture(params=["default", "paper"])
def resolver(request, resolvers):
    """Forgets after each test what it was taught."""
    resolver = resolvers[request.param]
    yield resolver
    while resolver.corrections:
        resolver.undo()


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command line in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("IDGEN_CORRECTIONS", raising=False)

    def invoke(line, exit_code=0):
        result = CliRunner().invoke(main, shlex.split(line, comments=False), catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        return result

    return invoke
