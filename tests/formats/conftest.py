import pytest

from idgen.formats import read_documents


@pytest.fixture(scope="session")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("formats")


@pytest.fixture(scope="session")
def read(scratch):
    """The documents in a file of this name and content."""

    def read(name, content, **options):
        path = scratch / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_documents([path], **options))

    return read


@pytest.fixture(scope="session")
def words():
    return lambda document: [[mention.text for mention in chain.mentions] for chain in document.chains]
