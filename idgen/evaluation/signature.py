"""What decides whether two scores can be compared."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from idgen.config.schema import Settings
from idgen.document import Corpus
from idgen.evaluation.scoring import Policy
from idgen.formats.cast import CastMember
from idgen.version import __version__


def sign(tested: Sequence[Corpus], split: str, policy: Policy, **system: str) -> str:
    fields = {"corpus": corpus_mark(tested), "split": split, **system, "match": policy.match}
    fields |= {"singletons": "yes" if policy.singletons else "no", "idgen": __version__}
    return "|".join(f"{name}:{value}" for name, value in fields.items())


def system_fields(
    settings: Settings,
    libraries: Sequence[str],
    *,
    gold_mentions: bool,
    raw: bool,
    cast: Sequence[CastMember] = (),
) -> dict[str, str]:
    behaviour = settings.model_dump_json(exclude={"corpus", "genres", "library", "evaluation"})
    return {
        "library": libraries[0] if len(libraries) == 1 else digest(libraries),
        "settings": digest([behaviour]),
        "input": "raw" if raw else "corpus",
        "mentions": "gold" if gold_mentions else "detected",
        **({"cast": digest(map(repr, cast))} if cast else {}),
    }


def corpus_mark(corpora: Sequence[Corpus]) -> str:
    """Short names, and a hash of the texts and labels, which a genre filter or an edit changes."""
    content = [
        ascii((d.text, [[mention.span for mention in chain.mentions] for chain in d.chains], d.judgements))
        for corpus in corpora
        for d in corpus.documents
    ]
    names = ("/".join(Path(corpus.name).parts[-2:]).lstrip("/") or corpus.name for corpus in corpora)
    return f"{'+'.join(names)}@{digest(sorted(content))}"


def digest(parts: Iterable[str]) -> str:
    return hashlib.sha256(ascii(list(parts)).encode()).hexdigest()[:8]
