"""Whether pronouns were rewritten as the right entity."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from idgen.document import Document, Mention, Span
from idgen.metrics.alignment import align_response
from idgen.metrics.counts import Counts, total
from idgen.metrics.matching import scored_chains
from idgen.metrics.words import THIRD_PERSON, head_of, kind_of

_ROWS = ("rewrites", "judged")
_LETTERS = re.compile(r"\w+")
_POSSESSIVE = re.compile(r"['’]s\s*$", re.IGNORECASE)
_NAME_BREAK = re.compile(r"[,;:()]|['’]s?(?!\w)")


def judge_rewrites(key: Document, response: Document) -> list[bool]:
    """For each rewrite, whether the heads of its pronoun and of its source belong to one gold chain."""
    return [right for right, _ in _verdicts(key, response)]


def count_rewrites(key: Document, response: Document) -> Counts:
    """Coverage is over the gold third-person pronouns, reflexives too, whose chain has a name or nominal."""
    verdicts = list(_verdicts(key, response))
    right = sum(strictly for strictly, _ in verdicts)
    judged = [verdict for _, verdict in verdicts if verdict is not None]
    pronouns = sum(
        mention.text.lower() in THIRD_PERSON and kind_of(mention) == "pronoun"
        for mentions in scored_chains(key, singletons=False)
        if any(kind_of(other) != "pronoun" for other in mentions)
        for mention in mentions
    )
    return Counts.of(
        {
            "rewrites": (right, pronouns, right, len(verdicts)),
            "judged": (sum(judged), pronouns, sum(judged), len(judged)),
        }
    )


def summarise_rewrites(counts: Iterable[Counts]) -> dict[str, float]:
    summed = total(counts, _ROWS)
    tally = summed["rewrites"]
    scores, judged = tally.scores(), summed["judged"].scores()
    return {
        "precision": scores["precision"],
        "coverage": scores["recall"],
        "right": int(tally.right),
        "made": int(tally.made),
        "pronouns": int(tally.gold),
        "judged_precision": judged["precision"],
        "judged_coverage": judged["recall"],
    }


def _verdicts(key: Document, response: Document) -> Iterator[tuple[bool, bool | None]]:
    """Whether each rewrite is right, and whether it is judged so, which forgives a gold chain that is split.

    It is judged right also if its last word ends a mention of the pronoun's chain; None if that is unmarked.
    """
    response = align_response(key, response)
    gold, found = _Mentions(key), _Mentions(response)
    endings = [{_last_word(m.text) for m in mentions} for mentions in scored_chains(key, singletons=True)]
    for rewrite in response.rewrites:
        # A rewrite may take in a contraction: "he's".
        word = _LETTERS.search(key.text, rewrite.start, rewrite.end)
        entity = gold.chain_headed_by(word.span()) if word else None
        if entity is None:
            yield False, None
        else:
            right = entity == gold.chain_headed_by(found.head_in(rewrite.source))
            yield right, right or _last_word(key.text[slice(*rewrite.source)]) in endings[entity]


def _last_word(text: str) -> str:
    return (_LETTERS.findall(_POSSESSIVE.sub("", text)) or [text])[-1].casefold()


class _Mentions:
    """One document's mentions, shortest first, to be looked up by place."""

    def __init__(self, document: Document) -> None:
        self._text = document.text
        chains = enumerate(scored_chains(document, singletons=True))
        self._entries = [(index, mention) for index, mentions in chains for mention in mentions]
        self._entries.sort(key=lambda entry: entry[1].end - entry[1].start)
        self._starts, self._ends = np.reshape([mention.span for _, mention in self._entries], (-1, 2)).T

    def chain_headed_by(self, word: Span) -> int | None:
        """The chain of the smallest mention that has this word as its head, or in one name with its head.

        Dependency trees head "Ana Ruiz" by its first word, and spaCy by its last.
        """
        for index, mention in self._where((self._starts < word[1]) & (word[1] <= self._ends)):
            start, end = head_of(mention)
            if start < word[1] <= end or _is_one_name(self._text[min(start, word[0]) : max(end, word[1])]):
                return index
        return None

    def head_in(self, source: Span) -> Span:
        """The head of the smallest mention around these words, else of the longest that starts with them."""
        start, end = source
        around = self._where((self._starts <= start) & (end <= self._ends))
        opening = self._where((self._starts == start) & (self._ends < end))
        for _, mention in [*around, *reversed(opening)]:
            head = head_of(mention)
            if start < head[1] <= end:
                return head
        return head_of(Mention(start, end, self._text[start:end]))

    def _where(self, mask: np.ndarray) -> list[tuple[int, Mention]]:
        return [self._entries[index] for index in np.flatnonzero(mask)]


def _is_one_name(text: str) -> bool:
    words = [word for word in text.split() if word not in ("-", ".")]
    return not _NAME_BREAK.search(text) and all(word[0].isupper() for word in words)
