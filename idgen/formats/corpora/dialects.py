"""The JSON records of other tools and corpora, told from ours by their keys."""

from collections.abc import Callable
from typing import Any

from idgen.document import Document
from idgen.formats.corpora.e2e import from_e2e
from idgen.formats.corpora.tne import from_tne
from idgen.formats.corpora.word_lists import from_preco, from_wl_coref

# From a record and a default id. A wrong value raises ValueError.
Dialect = Callable[[dict[str, Any], str], Document]

# The keys that a record has, the keys that it lacks, and its reader. The first that fits is used.
_DIALECTS: tuple[tuple[set[str], set[str], Dialect], ...] = (
    ({"text", "nps", "coref"}, {"chains"}, from_tne),
    ({"sentences", "mention_clusters"}, {"text"}, from_preco),
    ({"cased_words", "sent_id"}, {"text"}, from_wl_coref),
    ({"sentences"}, {"text"}, from_e2e),
)


def dialect_of(record: dict[str, Any]) -> Dialect | None:
    keys = record.keys()
    return next((read for has, lacks, read in _DIALECTS if has <= keys and not lacks & keys), None)
