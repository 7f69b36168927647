import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from scripts.fetch_corpora import REPOSITORIES, fetch

SPLITS = "# Splits\n## dev\n * GUM_bio_a\n## test\n * GUM_bio_b\n## train\n * GUM_news_c\n * GUM_reddit_d\n"


@pytest.fixture
def gum(write):
    """A local stand-in for GUM's repository, whose newest commit is not the one asked for."""
    root = Path("host", REPOSITORIES[0].name)

    def git(*arguments):
        command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.com", *arguments]
        return subprocess.run(command, cwd=root, check=True, capture_output=True, text=True).stdout.strip()

    for name in ("bio_a", "bio_b", "news_c", "reddit_d"):
        write(root / f"dep/GUM_{name}.conllu", "gum")
        write(root / f"coref/ontogum/conllu/GUM_{name}.conllu", "ontogum")
    for scheme in ("gum", "ontogum"):
        for name in ("bio_byron", "news_iodine", "news_other"):
            write(root / f"coref/{scheme}/conll/GUM_{name}.conll", scheme)
    write(root / "splits.md", SPLITS)
    write(root / "LICENSE.txt", "old")
    git("init")
    git("add", ".")
    git("commit", "-m", "First")
    pinned = git("rev-parse", "HEAD")
    write(root / "LICENSE.txt", "new")
    git("commit", "-am", "Second")
    return replace(REPOSITORIES[0], commit=pinned)


def test_the_pinned_commit_is_laid_out_without_test_documents(gum):
    fetch(gum, Path("host").resolve().as_uri(), Path("corpora"))
    files = {path.as_posix(): path.read_text() for path in Path("corpora").rglob("*") if path.is_file()}
    assert files == {
        "corpora/GUM-LICENSE.txt": "old",
        **{
            f"corpora/{place.format(scheme)}": scheme
            for scheme in ("gum", "ontogum")
            for place in (
                "{}/dev/GUM_bio_a.conllu",
                "{}/train/GUM_news_c.conllu",
                "short-conll/{}/GUM_bio_byron.conll",
                "short-conll/{}/GUM_news_iodine.conll",
            )
        },
    }
    fetch(gum, Path("gone").resolve().as_uri(), Path("corpora"))  # nothing is left to fetch


def test_a_failed_fetch_leaves_nothing(gum):
    with pytest.raises(SystemExit, match="git failed"):
        fetch(replace(gum, commit="0" * 40), Path("host").resolve().as_uri(), Path("corpora"))
    assert not list(Path("corpora").iterdir())
