import pytest
from click.testing import CliRunner

from idgen.cli import main
from idgen.formats import read_corpus
from idgen.training.corpora import SAMPLE


@pytest.fixture(scope="session")
def sample():
    return read_corpus(SAMPLE)


@pytest.fixture
def run():
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
