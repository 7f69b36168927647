"""spaCy's results for a corpus, kept on disk."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from idgen.system.cache import cached

if TYPE_CHECKING:
    from spacy.language import Language

Columns = dict[str, Any]


def cached_columns(
    nlp: "Language", given: object, reader: Callable[..., Any], run: Callable[[], Columns]
) -> Columns:
    """Keyed on the model, on the very tokens that it was `given`, and on the code that reads its results.

    So a change to how texts are tokenised or recased renews just the entries that it alters.
    """
    return cached(
        "parses",
        (nlp.meta["name"], nlp.meta["version"], nlp.meta.get("performance"), _source(reader), given),
        run,
    )


_source = cache(inspect.getsource)
