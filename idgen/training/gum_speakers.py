"""Who speaks in GUM: the sources of the quotations in its articles, and its transcripts set as dialogue."""

import random
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import groupby
from pathlib import Path

from idgen.document import Document, Mention, Span
from idgen.formats import read_corpus
from idgen.formats.corpora.conllu import Original
from idgen.training.quotations import Attributed, Labelled

_QUOTATION = re.compile(r'(?:“|(?<![^\s(\[])")[^"“”\n]+(?:["”]|$)', re.MULTILINE)
_DISCOURSE = re.compile(r"Discourse=([\w-]+):(\d+)(?:->(\d+))?")
_WORD_ROW = re.compile(r"\d+\t")
_TAGGED_SHARE = 0.4


def read_gum(folder: Path, genres: Collection[str]) -> tuple[list[Attributed], list[Attributed]]:
    """The articles that quote somebody, and the transcripts that have several speakers."""
    documents = read_corpus(folder, genres=genres).documents
    articles = (_article(document) for document in documents)
    dialogues = [_dialogue(d) for d in documents if len(set(d.speakers or ()) - {None}) > 1]
    return [article for article in articles if article.quotations], dialogues


def _article(document: Document) -> Attributed:
    """A quotation belongs to whoever says its "I", else to the source that the discourse tree gives it."""
    owned = sorted(
        (
            (mention, str(number))
            for number, chain in enumerate(document.chains)
            for mention in chain.mentions
        ),
        key=lambda pair: pair[0].span,
    )
    voices = [Labelled(m.span, who) for m, who in owned if m.text.lower() in ("i", "me", "my")]
    sources, quotations = list(_sources(document, owned)), []
    for match in _QUOTATION.finditer(document.text):
        start, end = match.span()
        speakers = [who for (first, last), who in voices if start < first and last < end]
        speakers += [
            who
            for (first, last), who, source in sources
            if first < end and start < last and not start <= source < end
        ]
        quotations += [Labelled((start, end), who) for who in speakers[:1]]
    return Attributed(document, quotations, [Labelled(mention.span, who) for mention, who in owned])


def _sources(document: Document, owned: list[tuple[Mention, str]]) -> Iterator[tuple[Span, str, int]]:
    """Each attributed unit of discourse, the subject of the unit that attributes it, and its place."""
    assert isinstance(document.original, Original) and document.tokens
    words, tokens = document.original.words, document.tokens
    rows = (line for line in document.original.lines() if _WORD_ROW.match(line))
    units, attributed, unit = defaultdict(list), {}, ""
    for token, row in enumerate(rows):
        if match := _DISCOURSE.search(row):
            relation, unit, target = match.groups()
            if relation == "attribution-positive":
                attributed[unit] = target
        units[unit].append(token)
    headed = {mention.head: who for mention, who in owned}
    for unit, target in attributed.items():
        subjects = [tokens[token] for token in units[unit] if words[token].relation == "nsubj"]
        if subjects and subjects[0] in headed:
            span = (tokens[units[target][0]][0], tokens[units[target][-1]][1])
            yield span, headed[subjects[0]], subjects[0][0]


def _dialogue(document: Document) -> Attributed:
    """A paragraph for each turn. Everybody's first turn has a tag, and some of the later ones."""
    chance, text, quotations, people = random.Random(document.id), "", [], list[Labelled]()
    sentences = zip(document.speakers or (), document.sentences or (), strict=True)
    for speaker, own in groupby(sentences, key=lambda sentence: sentence[0]):
        if speaker is None:
            continue
        words = re.sub('["“”]', "", " ".join(document.text[slice(*span)] for _, span in own))
        start, text = len(text), f"{text}“{words}”"
        quotations.append(Labelled((start, len(text)), speaker))
        if chance.random() < _TAGGED_SHARE or all(person.who != speaker for person in people):
            name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", speaker)
            text = re.sub(r"\.”$", ",”", text) + f" said {name}."
            people.append(Labelled((len(text) - len(name) - 1, len(text) - 1), speaker))
        text += "\n\n"
    return Attributed(Document(document.id, text), quotations, people)
