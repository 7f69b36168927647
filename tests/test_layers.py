import ast

import pytest

from idgen.files import PACKAGE

# A layer imports only from BASE and from the layers before it.
BASE = "version errors limits document files decoding settings config processes installation"
LAYERS = "engine learning formats metrics mentions pairs resolution evaluation report batch component cli"
RANKS = dict.fromkeys(BASE.split(), 0) | {name: rank for rank, name in enumerate(LAYERS.split(), 1)}
ENTRIES = ("__init__", "__main__")
PARTS = sorted({file.relative_to(PACKAGE).with_suffix("").parts[0] for file in PACKAGE.rglob("*.py")})


def imported_parts(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, f"{file}:{node.lineno} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name.split(".")[1] for name in names if name.startswith("idgen."))


@pytest.mark.parametrize("part", [part for part in PARTS if part not in ENTRIES])
def test_imports_point_one_way(part):
    files = [*PACKAGE.glob(f"{part}.py"), *(PACKAGE / part).rglob("*.py")]
    upward = [
        (file.name, name) for file in files for name in imported_parts(file) if RANKS[name] > RANKS[part]
    ]
    assert not upward
