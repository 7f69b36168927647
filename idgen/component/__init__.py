"""The spaCy factory. Every spaCy pipeline imports this module, so the resolver waits until it is used."""

from typing import Any

from spacy.language import Language

from idgen.component.annotations import register_extensions

register_extensions()


@Language.factory(
    "idgen",
    requires=["token.tag", "token.dep", "token.head", "token.ent_type", "doc.tensor"],
    assigns=["doc.spans"],
    default_config={
        "config": None,
        "library": None,
        "corrections": None,
        "overrides": {},
        "singletons": False,
        "rewrite": None,
        "cast": None,
    },
)
def make_component(
    nlp: Language,
    name: str,
    config: str | None,
    library: str | None,
    corrections: str | None,
    overrides: dict[str, Any],
    singletons: bool,
    rewrite: str | None,
    cast: str | list[Any] | None,
) -> Any:
    from idgen.component.pipe import Coreference
    from idgen.component.sources import Sources

    overrides = overrides | ({"rewriting.rewrite": rewrite} if rewrite else {})
    return Coreference(nlp, Sources.named(config, library, corrections, overrides, cast), singletons)
