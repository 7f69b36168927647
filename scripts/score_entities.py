"""Score joining across documents against the Wikipedia titles that GUM gives its named entities."""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from idgen import Document, Mention, Resolver, join_entities, read_documents

Name = tuple[str, Mention]  # after its document's id


def titles_of_names(paths: Iterable[Path]) -> dict[Name, str]:
    """The reader keeps one label for each chain, its type, so a copy's header calls the title that."""
    with TemporaryDirectory() as scratch:
        for path in paths:
            text = path.read_text(encoding="utf-8")
            text = re.sub(r"(?m)^(# global\.Entity = .*)etype(.*)identity$", r"\1class\2etype", text)
            Path(scratch, path.name).write_text(text, encoding="utf-8")
        return {
            (document.id, mention): chain.type
            for document in read_documents(scratch)
            for chain in document.chains
            for mention in chain.mentions
            if chain.type and mention.kind == "name"
        }


def entities_of_names(names: Iterable[Name], documents: Iterable[Document]) -> dict[Name, Hashable]:
    """By the listed mention that has the name's head and is most like it. An unlisted name is alone."""
    listed = defaultdict(list)
    for number, entity in enumerate(join_entities(documents)):
        for own in entity.mentions:
            listed[own.document].append((own.start, own.end, number))

    def entity_of(id: str, name: Mention) -> Hashable:
        head = (name.head or name.span)[0]
        around = [own for own in listed[id] if own[0] <= head < own[1]]
        around = [own for own in around if own[0] >= name.start or own[1] <= name.end]  # not "the Ohio poet"
        best = min(around, key=lambda own: abs(own[0] - name.start) + abs(own[1] - name.end), default=None)
        return best[2] if best else (id, name)

    return {name: entity_of(*name) for name in names}


def shares_confirmed(grouping: Mapping[Name, Hashable], judge: Mapping[Name, Hashable]) -> Iterator[float]:
    """For each name, the share of its group's names in other documents that `judge` also puts with it."""
    groups, both = Counter(grouping.values()), Counter((grouping[name], judge[name]) for name in grouping)
    here = Counter((name[0], grouping[name]) for name in grouping)
    both_here = Counter((name[0], grouping[name], judge[name]) for name in grouping)
    for name, group in grouping.items():
        if elsewhere := groups[group] - here[name[0], group]:
            yield (both[group, judge[name]] - both_here[name[0], group, judge[name]]) / elsewhere


def row(label: str, found: Mapping[Name, Hashable], titles: Mapping[Name, str]) -> str:
    right, recalled = list(shares_confirmed(found, titles)), list(shares_confirmed(titles, found))
    return f"{label:<24} precision {_mean(right)}, recall {_mean(recalled)}"


def _mean(shares: Sequence[float]) -> str:
    return f"{100 * sum(shares) / max(len(shares), 1):.1f} over {len(shares):,} names"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="of GUM's own CoNLL-U files")
    parser.add_argument("-c", "--config")
    options = parser.parse_args()
    paths = sorted(path for folder in options.folders for path in folder.glob("*.conllu"))
    titles = titles_of_names(paths)
    if not titles:
        raise SystemExit("no name has a Wikipedia title; give GUM's folders, such as corpora/gum/dev")
    documents = [document for path in paths for document in read_documents(path)]
    spellings = {name: name[1].text.lower().removeprefix("the ").removesuffix("'s") for name in titles}
    print(row("equal spelling", spellings, titles))
    print(row("from GUM's chains", entities_of_names(titles, documents), titles))
    texts = (Document(document.id, document.text) for document in documents)
    resolved = Resolver(options.config).resolve_many(texts, singletons=True)
    print(row("from raw text", entities_of_names(titles, resolved), titles))


if __name__ == "__main__":
    main()
