"""Fetch the open corpora, each at a fixed commit, into one folder. Needs only Python and git."""

import argparse
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory


@dataclass(frozen=True)
class Repository:
    """`layout` maps a pattern there to a place here, in which `{split}` is a GUM document's split."""

    name: str
    commit: str
    layout: Mapping[str, str]


CRAFT_PAPERS = """
14737183 15314659 15328533 15492776 15588329 15619330 15676071 15819996 15882093 15938754 16098226 16109169
16121255 16216087 16362077 16433929 16504174 16539743 16611361 16670015 16787536 16968134 17020410 17029558
"""
ENRON_THREADS = """
allen_p_67 davis_d_30 dorland_c_65 lokay_m_17 lokay_m_19 lokay_m_44 lokey_t_188 lokey_t_58 lokey_t_786
quigley_d_26 ring_a_109 shankman_j_20 skilling_j_119 skilling_j_1399 staab_t_16 swerzbin_m_8 townsend_j_39
ybarbo_p_125 ybarbo_p_265 ybarbo_p_525 ybarbo_p_545 ybarbo_p_582 zufferli_j_31
"""
REPOSITORIES = (
    Repository(
        "amir-zeldes/gum",
        "72ce5ac14978a324c2fd18d49484e65292cbe316",
        {
            "coref/ontogum/conllu/*.conllu": "ontogum/{split}/",
            "dep/*.conllu": "gum/{split}/",
            **{
                f"coref/{scheme}/conll/GUM_{document}.conll": f"short-conll/{scheme}/"
                for scheme in ("gum", "ontogum")
                for document in ("bio_byron", "news_iodine")
            },
            "LICENSE*": "GUM-LICENSE.txt",
        },
    ),
    Repository(
        "dbamman/litbank",
        "3e50db0ffc033d7ccbb94f4d88f6b99210328ed8",
        {
            "coref/conll/*": "litbank/conll/",
            "coref/tsv/*": "litbank/tsv/",
            "quotations/tsv/*": "litbank/quotations/",
            "original/1023_bleak_house.txt": "novels/",
            "original/1342_pride_and_prejudice.txt": "novels/",
        },
    ),
    Repository(
        "dbamman/lrec2020-coref",
        "e30de53743d36d1ea2c9e7292c69477fa332713c",
        {f"data/litbank_tenfold_splits/{fold}/*": f"litbank/splits/{fold}/" for fold in range(10)},
    ),
    Repository(
        "google-research-datasets/gap-coreference",
        "83135f26025cdd705c04f77e940d0c9201116b80",
        {"gap-development.tsv": "gap/", "gap-validation.tsv": "gap/", "LICENSE": "gap/"},
    ),
    Repository(
        "yanaiela/TNE",
        "cf4a605366c29c39270b972c90421e3aeecf425e",
        {
            "data/train-v1.1.jsonl.gz": "tne/train.jsonl.gz",
            "data/dev-v1.1.jsonl.gz": "tne/",
            "LICENSE": "tne/",
        },
    ),
    Repository(
        "UCDenver-ccp/CRAFT",
        "2abe82b8bb8089448b84937d5f61d8c218011322",
        {
            **{f"coreference-annotation/knowtator-2/**/{id}.xml": "craft/" for id in CRAFT_PAPERS.split()},
            **{f"articles/txt/{id}.txt": "craft/" for id in CRAFT_PAPERS.split()},
            "LICENSE.txt": "craft/",
        },
    ),
    # Nothing is trained on the rest.
    Repository(
        "emorynlp/FantasyCoref",
        "241a1dc99c28975c0df424ea1c6d2d2040a97d09",
        {"data/GFT_split1/*dev*conll": "measure/fantasycoref-dev.conll"},
    ),
    Repository(
        "TristaCao/into_inclusivecoref",
        "1121bef66c84f28caca0e171caa47873c92a7005",
        {"GICoref/coref.combo.conll": "measure/gicoref.conll"},
    ),
    Repository(
        "paragdakle/emailcoref",
        "d86bdcdf963b4181aa7d6a3e3ca761c971ab27d9",
        {f"data/LREC/**/{thread}.conll": "measure/enron/" for thread in ENRON_THREADS.split()},
    ),
    Repository(
        "Priya22/project-dialogism-novel-corpus",
        "6fda0a78bda5e9da0854f7befb5dab268abefb7e",
        {
            f"data/{novel}/{file}": f"measure/pdnc/{novel}/"
            for novel in ("PrideAndPrejudice", "TheMysteriousAffairAtStyles")
            for file in ("character_info.csv", "novel_text.txt", "quotation_info.csv")
        },
    ),
    Repository(
        "uclanlp/corefBias",
        "0bce984dd081bbc10b0622f326727a024c607895",
        {"WinoBias/wino/data/*_stereotyped_type?.txt.dev": "measure/winobias/"},
    ),
    Repository(
        "aagohary/canard",
        "da8639cee97a50b3c62dc4d7e800c93675731186",
        {"data/release/dev.json": "measure/canard-dev.json"},
    ),
)
SPLITS_FILE = "splits.md"


def fetch(repository: Repository, host: str, folder: Path) -> None:
    """Nothing is done if the repository's files are all there, so a stopped fetch can be run again."""
    parts = {place.partition("{")[0] for place in repository.layout.values()}
    if all((folder / part).exists() for part in parts):
        return
    print(f"Fetching {repository.name}", file=sys.stderr)
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder, prefix=".fetching-") as scratch:
        clone, staged = Path(scratch, "clone"), Path(scratch, "staged")
        _check_out(repository, f"{host.rstrip('/')}/{repository.name}", clone)
        for file, place in _placed(repository, clone):
            (staged / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, staged / place)
        for part in sorted(parts):
            if not (folder / part).exists():
                (folder / part).parent.mkdir(parents=True, exist_ok=True)
                (staged / part).rename(folder / part)


def _check_out(repository: Repository, url: str, clone: Path) -> None:
    clone.mkdir()
    patterns = [f"/{pattern}" for pattern in (*repository.layout, SPLITS_FILE)]
    for arguments in (
        ["init", "--quiet"],
        ["remote", "add", "origin", url],
        ["sparse-checkout", "set", "--no-cone", *patterns],
        ["fetch", "--quiet", "--depth=1", "--filter=blob:none", "origin", repository.commit],
        ["-c", "core.autocrlf=false", "checkout", "--quiet", "--detach", repository.commit],
    ):
        done = subprocess.run(["git", *arguments], cwd=clone, capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(f"{url}: git failed ({' '.join(done.stderr.split())}); check the network")


def _placed(repository: Repository, clone: Path) -> Iterator[tuple[Path, str]]:
    for pattern, place in repository.layout.items():
        files = sorted(clone.glob(pattern))
        splits = _splits(clone / SPLITS_FILE) if "{split}" in place else None
        files = [file for file in files if splits is None or file.stem in splits]
        if not files:
            raise SystemExit(f"{repository.name}: nothing matches {pattern} at {repository.commit}")
        if len(files) > 1 and not place.endswith("/"):
            raise SystemExit(
                f"{repository.name}: {len(files)} files match {pattern}, and only one can be {place}"
            )
        for file in files:
            here = place.format(split=splits[file.stem]) if splits else place
            yield file, here + file.name if here.endswith("/") else here


def _splits(path: Path) -> dict[str, str]:
    """The train and dev documents. The test splits stay unseen, and Reddit's words are masked."""
    splits, heading = {}, ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if match := re.match(r"#+\s*(\w+)", line):
            heading = match[1].lower()
        elif heading in ("train", "dev"):
            splits.update(dict.fromkeys(re.findall(r"\bGUM_(?!reddit_)\w+", line), heading))
    return splits


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--host", default="https://github.com", help="a mirror with the same repositories")
    options = parser.parse_args()
    if not shutil.which("git"):
        raise SystemExit("git is not installed; install it, and run this again")
    for wanted in REPOSITORIES:
        fetch(wanted, options.host, options.folder)
