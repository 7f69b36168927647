"""Results kept on disk under a hash of all that made them."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from idgen.errors import IdgenError
from idgen.system.files import cache_folder
from idgen.system.storage import load_plain, save_plain


def cached(kind: str, key: object, compute: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """What `compute` gives, stored under the key's hash. A damaged or unwritable entry only costs time."""
    digest = hashlib.sha256(ascii(key).encode()).hexdigest()[:32]
    path = cache_folder() / kind / f"{digest}.pkl"
    with suppress(IdgenError):
        return load_plain(path)
    data = compute()
    with suppress(IdgenError):
        save_plain(data, path, compress=False)
    return data
