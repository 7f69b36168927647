"""Turn texts marked as `[Ana|1] lost [her|1] keys.`, one a line, into JSON Lines on standard output."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from idgen.document import Chain, Document, Mention, with_chains
from idgen.formats import WRITERS
from idgen.resolution.precedents import QUOTABLE


def marked_lines(path: Path) -> Iterator[tuple[Document, dict[str, list[Mention]]]]:
    """Each text, and its mentions by their label."""
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if not line or line.startswith("#"):
            continue
        text, opened, entities = "", [], defaultdict(list)
        for part in re.split(r"(\[|\|[\w+]+\])", line.replace("\\n", "\n").replace("\\t", "\t")):
            if part == "[":
                opened.append(len(text))
            elif part.startswith("|"):
                start = opened.pop()
                entities[part[1:-1]].append(Mention(start, len(text), text[start:]))
            else:
                text += part
        yield Document(f"{path.stem}-{number}", text, labelled=True, metadata={QUOTABLE: True}), entities


def read_marked(path: Path) -> Iterator[Document]:
    for document, entities in marked_lines(path):
        yield with_chains(document, (Chain(tuple(mentions)) for mentions in entities.values()))


if __name__ == "__main__":
    for name in sys.argv[1:]:
        sys.stdout.writelines(map(WRITERS["jsonl"], read_marked(Path(name))))
