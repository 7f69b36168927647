"""What a library's weights depend on: recorded when it is built, and checked when it opens."""

import json
import warnings
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from idgen.engine import Library
from idgen.errors import IdgenWarning, LibraryError
from idgen.linking.chains import CLASHES
from idgen.pairs import FEATURES
from idgen.pairs.grammar import RULES

_FORMAT_1_VALUES = Path(__file__).with_name("format-1.json")
_FORMAT_1_BARS = (
    *(
        "a subject is not its own object",
        "a phrase is not its own possessor or part",
        "their modifiers contrast",
    ),
    *("they are items of one list", "they are different people in the conversation", *CLASHES),
    *('a speaker is not "you", "he" or "she" in their own words', 'this "it" refers to nothing'),
)


@dataclass(frozen=True)
class Provenance:
    values: Mapping[str, list[str]]  # of each feature; a mention's stands under "A name"
    hard: list[str]  # the rules and bars that outrank the descent
    spacy_version: str | None  # of the model, not the package
    encoder_revision: str | None = None
    scorers_see_states: bool = True

    def to_record(self) -> dict[str, Any]:
        return asdict(self)

    def check_spacy(self, model: str, meta: Mapping[str, Any]) -> None:
        is_that_model = Path(model).name.startswith(f"{meta['lang']}_{meta['name']}") or Path(model).is_dir()
        if is_that_model and self.spacy_version not in (None, meta["version"]):
            message = (
                f"the library was built on {model} {self.spacy_version}, but this is {meta['version']}, "
                "which can cost several points; install that version, or build the library again"
            )
            warnings.warn(message, IdgenWarning, stacklevel=3)


def current_values() -> dict[str, list[str]]:
    return {name: list(feature.values) for name, feature in FEATURES.items() if not name.startswith("B ")}


def provenance_of(library: Library) -> Provenance:
    if not library.provenance:
        return _of_format_1(library)
    try:
        return Provenance(**library.provenance)
    except TypeError as error:
        raise LibraryError("the library depends on something that this idgen lacks; upgrade idgen") from error


def _of_format_1(library: Library) -> Provenance:
    """That format recorded none of this, so it is what the release that wrote it had."""
    counts = library.parts["rules"]
    rules = [
        name for name in RULES if name in counts and (counts[name][0] + 4) / (counts[name][1] + 5) >= 0.75
    ]
    is_stock = str(library.settings.get("spacy_model")).startswith("en_core_web_")
    values = json.loads(_FORMAT_1_VALUES.read_bytes())
    return Provenance(values, [*rules, *_FORMAT_1_BARS], "3.8.0" if is_stock else None)
