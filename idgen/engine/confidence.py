"""From the positive share of a reference set to a confidence."""

import numpy as np
from numpy.typing import ArrayLike

from idgen.errors import ConfigError


def confidence_of(share: ArrayLike, r: float) -> np.ndarray:
    """The paper's formula 5: two straight lines that take the shares 0, `r` and 1 to 0, 0.5 and 1."""
    if not 0 < r < 1:
        raise ConfigError(f"r is {r}; choose a value between 0 and 1")
    p = np.asarray(share, dtype=np.float64)
    return np.where(p <= r, p / (2 * r), 0.5 + (p - r) / (2 * (1 - r)))
