"""A frozen pretrained encoder on the CPU. The extra's packages are imported only when one is used."""

from idgen.encoder.runtime import REACH, Encoder, Encoding
from idgen.encoder.store import install_encoder, load_encoder

__all__ = ["REACH", "Encoder", "Encoding", "install_encoder", "load_encoder"]
