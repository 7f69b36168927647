"""Encoders on the CPU. The extra's packages are imported only when one is used."""

from idgen.encoder.runtime import REACH, Encoded, Encoder
from idgen.encoder.store import install_encoder, load_encoder

__all__ = ["REACH", "Encoded", "Encoder", "install_encoder", "load_encoder"]
