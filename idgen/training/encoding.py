"""Which encoder a new library is built with."""

import warnings
from collections.abc import Sequence
from pathlib import Path

from idgen.config import PACKAGED_CONFIGS, load_config
from idgen.config.schema import Settings
from idgen.document import Document
from idgen.encoder.tuned import Tuned, load_tuned
from idgen.errors import ConfigError, IdgenWarning
from idgen.mentions.encoding import Encoding


def tuned_encoder(settings: Settings) -> Tuned | None:
    """The one that `encoder.tuned` names. `auto` is the packaged one, if it fits the other settings."""
    asked, name = settings.encoder.tuned, settings.encoder.name
    if asked is None or (asked == "auto" and not (name and settings.learned.enabled)):
        return None
    path = load_config("accurate").library_path if asked == "auto" else Path(asked)
    tuned = load_tuned(path)
    if tuned and (tuned.base, tuned.layers) == (name, settings.encoder.layers) and settings.learned.enabled:
        return tuned
    if asked == "auto":
        return None
    if tuned is None:
        raise ConfigError(
            f"encoder.tuned: {path} holds no encoder; name a file that `idgen train-encoder` wrote"
        )
    needs = f"encoder.name={tuned.base} and encoder.layers={tuned.layers}"
    raise ConfigError(f"encoder.tuned: {path} needs the pair scorer, {needs}; use the config that trained it")


def encoder_to_start_from(name: str, settings: Settings) -> Tuned:
    """`name` is a file, or the config whose packaged library holds one."""
    path = load_config(name).library_path if name in PACKAGED_CONFIGS else Path(name)
    asked = settings.encoder.model_copy(update={"tuned": str(path)})
    tuned = tuned_encoder(settings.model_copy(update={"encoder": asked}))
    assert tuned
    return tuned


def choose_encoding(settings: Settings, main: Sequence[Document]) -> Encoding:
    tuned = tuned_encoder(settings)
    is_new_text = not tuned or 10 * sum(tuned.has_seen(document.text) for document in main) < len(main)
    encoding = Encoding(settings.encoder, tuned, tuned.revision if tuned else None, is_new_text)
    encoder = encoding.pretrained
    return Encoding(
        settings.encoder, tuned, encoding.revision or (encoder.revision if encoder else None), is_new_text
    )


def blind_to(tested: Sequence[Document], settings: Settings) -> Settings:
    """Without the tuned encoder, if it was trained on documents that are to be tested on."""
    tuned = tuned_encoder(settings)
    if not (seen := [document.id for document in tested if tuned and tuned.has_seen(document.text)]):
        return settings
    message = (
        f"the tuned encoder was trained on {len(seen)} of the test documents, such as {seen[0]}, so it is "
        "left out; to use one, train it without them and set encoder.tuned"
    )
    warnings.warn(message, IdgenWarning, stacklevel=3)
    return settings.model_copy(update={"encoder": settings.encoder.model_copy(update={"tuned": None})})
