import os
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from scripts.fetch_corpora import ENRON_THREADS, REPOSITORIES, fetch

SPLITS = "# Splits\n## dev\n * GUM_bio_a\n## test\n * GUM_bio_b\n## train\n * GUM_news_c\n * GUM_reddit_d\n"


def commit(root):
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Files"], ["rev-parse", "HEAD"]):
        command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.com", *arguments]
        done = subprocess.run(command, cwd=root, check=True, capture_output=True, text=True)
    return done.stdout.strip()


@pytest.fixture
def gum(write):
    """A local stand-in for GUM's repository, whose newest commit is not the one asked for."""
    root = Path("host", REPOSITORIES[0].name)
    for name in ("bio_a", "bio_b", "news_c", "reddit_d"):
        write(root / f"dep/GUM_{name}.conllu", "gum")
        write(root / f"coref/ontogum/conllu/GUM_{name}.conllu", "ontogum")
    for scheme in ("gum", "ontogum"):
        for name in ("bio_byron", "news_iodine", "news_other"):
            write(root / f"coref/{scheme}/conll/GUM_{name}.conll", scheme)
    write(root / "splits.md", SPLITS)
    write(root / "LICENSE.txt", "old")
    pinned = commit(root)
    write(root / "LICENSE.txt", "new")
    commit(root)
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


def test_repositories_share_a_folder_and_files_are_renamed(write):
    upstream = {
        "yanaiela/TNE": [
            "data/train-v1.1.jsonl.gz",
            "data/dev-v1.1.jsonl.gz",
            "data/test.jsonl.gz",
            "LICENSE",
        ],
        "emorynlp/FantasyCoref": ["data/GFT_split1/dev.v4_gold_conll", "data/GFT_split1/test.v4_gold_conll"],
        "paragdakle/emailcoref": [f"data/LREC/{name}.conll" for name in [*ENRON_THREADS.split(), "other"]],
    }
    for repository in REPOSITORIES:
        if files := upstream.get(repository.name):
            root = Path("host", repository.name)
            for file in files:
                write(root / file, file)
            fetch(replace(repository, commit=commit(root)), Path("host").resolve().as_uri(), Path("corpora"))
    assert Path("corpora/tne/train.jsonl.gz").read_text() == "data/train-v1.1.jsonl.gz"
    assert sorted(os.listdir("corpora/tne")) == ["LICENSE", "dev-v1.1.jsonl.gz", "train.jsonl.gz"]
    assert sorted(os.listdir("corpora/measure")) == ["enron", "fantasycoref-dev.conll"]
    assert len(os.listdir("corpora/measure/enron")) == 23
