"""ACE 2005: an .sgm text with the .apf.xml beside it. Every offset is checked against its own words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from idgen.document import Chain, Document, Mention, Span
from idgen.formats.checks import checked, composed, merged, warn
from idgen.formats.corpora.apf import Charseq, EntityMention, read_apf
from idgen.formats.corpora.sgml import Sgml, read_sgml, unescaped
from idgen.formats.corpora.signs import sibling
from idgen.formats.source import Source, check_length

_GENRES = {
    "broadcast conversation": "bc",
    "broadcast news": "bn",
    "telephone": "cts",
    "newswire": "nw",
    "usenet": "un",
    "weblog": "wl",
}

_SEARCH_CHARACTERS = 70
_LOOKALIKES = str.maketrans("_‘’“”–", "-''\"\"-")


def read_ace(source: Source) -> Iterator[Document]:
    """Unlabelled if there is no .apf.xml."""
    path, markup = Path(source.name), source.text()
    check_length(len(markup), source.name)
    apf = sibling(path, ".sgm", ".apf.xml")
    entities = read_apf(apf, source.given_encoding) if apf.exists() else []
    given = [mention for entity in entities for mention in entity.mentions]
    readings = (read_sgml(form, source.name) for form in dict.fromkeys([markup, composed(markup)]))
    locators = [_Locator(sgml, counting) for sgml in readings for counting in sgml.countings]
    faults = sum(not locators[0].fits(mention) for mention in given)
    locator = max(locators, key=lambda other: sum(map(other.fits, given))) if faults else locators[0]
    chains = tuple(
        Chain(tuple(filter(None, map(locator.mention, entity.mentions))), type=entity.type)
        for entity in entities
    )
    if faults:
        dropped = len(given) - sum(len(chain.mentions) for chain in chains)
        counts = f"repaired {max(faults - dropped, 0)} and dropped {dropped} of {len(given)} mention(s)"
        warn(apf, None, f"some offsets do not match their words: {counts}")
    document = Document(
        Path(source.id).name[: -len(".sgm")],
        locator.sgml.text,
        chains=chains,
        genre=folder_genre(path) or _GENRES.get((locator.sgml.source or "").strip().lower()),
        ignored=merged(locator.sgml.metadata),
        labelled=apf.exists(),
        format="ace",
    )
    yield checked(document, source.name)


def folder_genre(path: Path) -> str | None:
    folders = [parent.name.lower() for parent in path.absolute().parents[:2]]
    return next((name for name in folders if name in _GENRES.values()), None)


@dataclass(frozen=True, slots=True)
class _Locator:
    sgml: Sgml
    counting: Sequence[int]

    def fits(self, mention: EntityMention) -> bool:
        extent, head = self._exact(mention.extent), self._exact(mention.head)
        return bool(extent and head and _contains(extent, head))

    def mention(self, given: EntityMention) -> Mention | None:
        """Where only the extent or only the head can be found, it stands for both."""
        extent = self._exact(given.extent) or self._near(given.extent)
        head = self._exact(given.head)
        if extent and not (head and _contains(extent, head)):
            expected = extent[0] + given.head.first - given.extent.first
            head = self._search(given.head, expected, extent) or head
        head = head or (None if extent else self._near(given.head))
        span = extent or head
        if span is None:
            return None
        head = head or span
        return Mention(min(span[0], head[0]), max(span[1], head[1]), "", head, given.kind)

    def _exact(self, charseq: Charseq) -> Span | None:
        if not 0 <= charseq.first <= charseq.last < len(self.counting):
            return None
        start = self.counting[charseq.first]
        found = self.sgml.text[start : self.counting[charseq.last] + 1]
        if not found.strip() or _comparable(found) != _comparable(charseq.text):
            return None
        return (start + len(found) - len(found.lstrip()), start + len(found.rstrip()))

    def _near(self, charseq: Charseq) -> Span | None:
        if not self.counting:
            return None
        expected = self.counting[min(max(charseq.first, 0), len(self.counting) - 1)]
        window = (max(expected - _SEARCH_CHARACTERS, 0), expected + len(charseq.text) + _SEARCH_CHARACTERS)
        return self._search(charseq, expected, window)

    def _search(self, charseq: Charseq, expected: int, window: Span) -> Span | None:
        """Whole words only, so that "he" is not found inside "the"."""
        if not (words := unescaped(charseq.text).translate(_LOOKALIKES).split()):
            return None
        pattern = re.compile(r"(?<![^\W_])" + r"\s+".join(map(re.escape, words)) + r"(?![^\W_])", re.I)
        margin = max(window[0] - 1, 0)
        matches = pattern.finditer(self.sgml.text[margin : window[1] + 1].translate(_LOOKALIKES))
        spans = [(margin + match.start(), margin + match.end()) for match in matches]
        inside = (span for span in spans if _contains(window, span))
        return min(inside, key=lambda span: abs(span[0] - expected), default=None)


def _contains(outer: Span, inner: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _comparable(words: str) -> str:
    plain = composed(unescaped(words)).translate(_LOOKALIKES)
    return "".join(plain.split()).casefold()
