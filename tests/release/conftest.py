import os
from pathlib import Path

import pytest
from platformdirs import user_cache_path

from tests.release.observing import invoke

# Read on import, before the tests get a cache of their own: an encoder is too large to fetch for each run.
_CACHE = Path(os.environ.get("IDGEN_CACHE") or user_cache_path("idgen"))
ENCODERS = os.environ.get("IDGEN_MODELS") or str(_CACHE / "encoders")


@pytest.fixture
def set_up(monkeypatch):
    """Runs `idgen setup` with these flags, on the user's own folder of encoders."""
    monkeypatch.setenv("IDGEN_MODELS", ENCODERS)

    def install(*flags):
        result = invoke("setup", *flags)
        if result.exit_code and "cannot download" in result.stderr:
            pytest.skip(result.stderr.splitlines()[-1])
        assert result.exit_code == 0, result.stderr

    return install
