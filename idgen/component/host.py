"""The spaCy pipeline that the component runs in, and whether it gives what a library needs."""

import warnings
from collections.abc import Iterable, Iterator
from itertools import dropwhile
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from idgen.errors import IdgenWarning, SetupError
from idgen.mentions.reading import Reading
from idgen.resolution.model import Model

_ANNOTATORS = {"TAG": "tagger", "DEP": "parser", "ENT_IOB": "ner"}
_PARSING_FACTORIES = ("tok2vec", "transformer", "curated_transformer", *_ANNOTATORS.values())
_WITH_VECTORS = ("_md", "_lg")  # a library built on any other model may never have seen word vectors


class Host:
    """Stands in for the model that idgen would load, so that it also parses the corrections' sentences."""

    def __init__(self, nlp: Language) -> None:
        self.nlp, self.vocab, self.tokenizer = nlp, nlp.vocab, nlp.tokenizer
        self.meta = nlp.meta

    def __call__(self, doc: Doc) -> Doc:
        for name, component in self.nlp.components:
            if self.nlp.get_pipe_meta(name).factory in _PARSING_FACTORIES:
                doc = component(doc)
        return doc

    def pipe(self, docs: Iterable[Doc], **_batching: object) -> Iterator[Doc]:
        return map(self, docs)


def check_model(nlp: Language, model: str) -> None:
    """Another released model is refused. Any other name may be the right model, renamed or reassembled."""
    own = f"{nlp.lang}_{nlp.meta['name']}"
    if nlp.lang != "en" or (own != model and all(name.startswith("en_core_web_") for name in (own, model))):
        raise _unfit(f"the pipeline is {own}", model)
    if own != Path(model).name and not Path(model).is_dir():
        message = f"the pipeline is {own}; its chains are unreliable unless it has the weights of {model}"
        warnings.warn(message, IdgenWarning, stacklevel=2)


def check_order(nlp: Language, component: object) -> None:
    """spaCy does not move a Doc's span groups when its tokens change."""
    later = dropwhile(lambda entry: entry[1] is not component, nlp.pipeline)
    if name := next((name for name, _ in later if nlp.get_pipe_meta(name).retokenizes), None):
        cause = (
            f'"{name}" changes the tokens after idgen, so the groups in doc.spans will cover the wrong words'
        )
        warnings.warn(f'{cause}; add idgen with after="{name}"', IdgenWarning, stacklevel=2)


def check_annotations(doc: Doc, model: str) -> None:
    missing = [name for attribute, name in _ANNOTATORS.items() if not doc.has_annotation(attribute)]
    if missing:
        names = " and ".join(f'"{name}"' for name in missing)
        raise SetupError(f"idgen needs {names} to have run; enable them in {model} and add idgen after them")


def check_widths(reading: Reading, model: Model) -> None:
    """The scorers were trained on `doc.tensor` of one size, and a feature compares word vectors."""
    heads = reading.heads.tokens[:1]
    trained_width = len(model.detector.scorers[0].weights["mean"])
    if not len(heads):
        return
    encoder = model.encoding.pretrained if model.encoding.shows_states else None
    fits = reading.head_dense(heads).shape[1] + (encoder.width if encoder else 0) == trained_width
    if not fits and not reading.parse.context.size:
        cause = 'the Doc has no tensor, which "tok2vec" sets and a DocBin does not keep'
    elif not fits:
        cause = "the pipeline's doc.tensor has another size"
    elif not reading.vectors.size and model.settings.spacy_model.endswith(_WITH_VECTORS):
        cause = "the pipeline has no word vectors"
    else:
        return
    raise _unfit(cause, model.settings.spacy_model)


def _unfit(cause: str, model: str) -> SetupError:
    return SetupError(
        f"{cause}, but idgen's library was built on the word vectors and tensor of {model}; "
        f"run the text through {model}, or build a library on your model with --set spacy_model=NAME"
    )
