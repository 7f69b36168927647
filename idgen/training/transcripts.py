"""Corpus documents as a user would bring them: raw text, and `Name: words` transcripts."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import replace
from typing import NamedTuple

from idgen.document import Chain, Corpus, Document, Mention, Span, ordered_chains
from idgen.encoder.tuned import text_key

SPOKEN_GENRES = ("conversation", "court", "interview", "podcast", "speech", "vlog")

_FIRST_PERSON = {"i", "me", "my", "mine", "myself"}
_NAME_BREAK = re.compile(r"_|(?<=[a-z])(?<!Mc)(?<!Mac)(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z])")


class _Script(NamedTuple):
    text: str
    labels: list[tuple[str, Mention]]  # each turn's speaker, and the name without its colon
    shifts: list[int]  # how far each sentence moved


def as_raw(corpus: Corpus) -> Corpus:
    """Without the corpus's tokens, and with half of the documents that have speakers as transcripts.

    Those have the highest keys, since a tuned encoder's held-out documents have the lowest.
    """
    keys = sorted(text_key(document.text) for document in corpus.documents if _speakers(document))
    rendered = set(keys[(len(keys) + 1) // 2 :])

    def brought(document: Document) -> Document:
        if _speakers(document) and text_key(document.text) in rendered:
            return replace(as_transcript(document, link_labels=True), format="transcript")
        # A dialogue without its speakers would teach that one voice's "I" may be anybody.
        return replace(document, tokens=None) if len(_speakers(document)) > 1 else document.raw()

    return replace(corpus, documents=tuple(map(brought, corpus.documents)))


def _speakers(document: Document) -> set[str]:
    return set(filter(None, document.speakers or ()))


def as_transcript(document: Document, *, link_labels: bool = False) -> Document:
    """Raw text, one line a turn, with the gold chains moved along. Without speakers, it is only made raw.

    With `link_labels`, each label becomes a mention in the chain that its speaker calls "I".
    """
    if not document.sentences or not document.speakers:
        return document.raw()
    script, starts = _script(document), [start for start, _ in document.sentences]

    def moved(span: Span) -> Span:
        first, last = (max(bisect_right(starts, offset) - 1, 0) for offset in (span[0], span[1] - 1))
        return (span[0] + script.shifts[first], span[1] + script.shifts[last])

    def moved_mention(mention: Mention) -> Mention:
        (start, end), head = moved(mention.span), moved(mention.head) if mention.head else None
        return Mention(start, end, script.text[start:end], head, mention.kind)

    chains = [replace(chain, mentions=tuple(map(moved_mention, chain.mentions))) for chain in document.chains]
    if link_labels:
        chains = _with_labels(chains, script.labels)
    return Document(
        document.id, script.text, ordered_chains(chains), genre=document.genre, labelled=document.labelled
    )


def label_spans(document: Document) -> list[Span]:
    """Where the speakers' names stand in `as_transcript(document)`."""
    return [label.span for _, label in _script(document).labels]


def readable_name(speaker: str) -> str:
    """GUM writes "MarioJLucero", "Speaker1" and "Miyuki,Sachi"; OntoNotes writes "Ben_Orr"."""
    names = [_NAME_BREAK.sub(" ", name.strip()) for name in speaker.split(",")]
    return " and ".join(name[:1].upper() + name[1:] for name in names)


def _script(document: Document) -> _Script:
    """Words that nobody speaks, such as a headline, get a paragraph of their own and no label."""
    text, labels, shifts = "", [], []
    before = None
    for (start, end), speaker in zip(document.sentences or (), document.speakers or (), strict=False):
        if text:
            text += " " if speaker and speaker == before else "\n" if speaker and before else "\n\n"
        if speaker and speaker != before:
            name = readable_name(speaker)
            stop = len(text) + len(name)
            labels.append(
                (speaker, Mention(len(text), stop, name, (stop - len(name.split()[-1]), stop), "name"))
            )
            text += f"{name}: "
        shifts.append(len(text) - start)
        text += re.sub(r"\s", " ", document.text[start:end])
        before = speaker
    return _Script(text + "\n", labels, shifts)


def _with_labels(chains: list[Chain], labels: list[tuple[str, Mention]]) -> list[Chain]:
    """A speaker who never says "I" joins a chain that has their name, or else starts one."""
    turns = [label.start for _, label in labels]
    names = {label.text: speaker for speaker, label in labels}
    said: Counter[tuple[str, int]] = Counter()
    named: Counter[tuple[str, int]] = Counter()
    for number, chain in enumerate(chains):
        for mention in chain.mentions:
            if mention.text.lower() in _FIRST_PERSON and (turn := bisect_right(turns, mention.start)):
                said[labels[turn - 1][0], number] += 1
            else:
                named.update(
                    (names[name], number) for name in names if f" {mention.text}".endswith(f" {name}")
                )
    # A speaker may quote another's "I", so the surest claims are settled first.
    owners: dict[int, str] = {}
    for (speaker, number), _ in [*said.most_common(), *named.most_common()]:
        if speaker not in owners.values():
            owners.setdefault(number, speaker)
    own = defaultdict(list)
    for speaker, label in labels:
        own[speaker].append(label)
    joined = [
        replace(chain, mentions=(*chain.mentions, *own.pop(owners[number]))) if number in owners else chain
        for number, chain in enumerate(chains)
    ]
    return joined + [Chain(tuple(mentions)) for mentions in own.values() if len(mentions) > 1]
