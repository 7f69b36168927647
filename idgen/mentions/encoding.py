"""Giving a reading the states of the encoder that a library was built with."""

from dataclasses import dataclass, replace

import numpy as np

from idgen.config.schema import EncoderSettings
from idgen.encoder import Encoder, load_encoder
from idgen.encoder.tuned import Tuned
from idgen.mentions.reading import Reading
from idgen.system.cache import cached


@dataclass(frozen=True, eq=False)
class Encoding:
    """A pretrained encoder, frozen or with an adapter, or none."""

    settings: EncoderSettings
    tuned: Tuned | None = None
    revision: str | None = None
    # Not for documents that the encoder trained on: scorers would learn to trust it too much.
    shows_states: bool = True

    @property
    def pretrained(self) -> Encoder | None:
        if self.settings.name is None:
            return None
        return load_encoder(self.settings.name, self.settings.layers, self.revision, self.tuned)

    def __call__(self, reading: Reading) -> Reading:
        if reading.is_encoded or not len(reading.heads.tokens):
            return reading
        heads = self.tuned.heads if self.tuned else None
        if (encoder := self.pretrained) is None:
            return reading
        found = self._run(encoder, reading)
        reading = replace(reading, tuned_states=found["states"] if heads else None, tuned_heads=heads)
        if not self.shows_states:
            return reading
        return replace(reading, states=found["states"], attention=found["attention"])

    def _run(self, encoder: Encoder, reading: Reading) -> dict[str, np.ndarray]:
        parse, focus = reading.parse, np.unique(reading.heads.tokens)
        channels = list(self.settings.channels or range(encoder.channel_count)) if self.shows_states else []
        leads = leads_of(reading) if self.tuned else None

        def encode() -> dict[str, np.ndarray]:
            encoded = encoder.encode(parse.words, parse.spaces, focus, np.array(channels), leads)
            return {"states": encoded.states, "attention": encoded.attention}

        if not reading.is_cached:
            return encode()
        weights = (encoder.fingerprint, self.tuned and self.tuned.body_fingerprint)
        given = (parse.words, parse.spaces, leads, channels and focus.tolist())
        return cached("encodings", (weights, channels, given), encode)


def leads_of(reading: Reading) -> list[str]:
    """What a tuned encoder reads before each word: a line break at a new block, and a new speaker's name."""
    parse, leads = reading.parse, [""] * len(reading.parse)
    for token, speaker in enumerate(parse.speakers):
        if token and parse.paragraphs[token] != parse.paragraphs[token - 1]:
            leads[token] = "\n"
        if speaker is not None and (not token or speaker != parse.speakers[token - 1]):
            is_written = speaker in parse.text[max(parse.starts[token] - 80, 0) : parse.starts[token] + 80]
            leads[token] = "\n" if is_written else f"\n{speaker}:"
    return leads
