import ast
from graphlib import TopologicalSorter

import pytest

from idgen.system.files import PACKAGE
from tests.conftest import ROOT

# A layer imports only from the layers before it.
LAYERS = """version errors limits document system config engine learning formats metrics layout parsing
encoder english mentions pairs linking entities rewriting resolution training teaching explaining resolver
evaluation report batch component integrations cli"""
RANKS = {name: rank for rank, name in enumerate(LAYERS.split())}
FILES = {
    ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): file
    for file in sorted(PACKAGE.rglob("*.py"))
}
PARTS = sorted({name.split(".")[1] for name in FILES if name not in ("idgen", "idgen.__main__")})


def imports_of(file):
    """Those inside functions too."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, f"{file}:{node.lineno} has a relative import"
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in FILES else node.module for name in names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


IMPORTS = {name: set(imports_of(file)) for name, file in FILES.items()}


@pytest.mark.parametrize("part", PARTS)
def test_imports_point_one_way(part):
    upward = [
        (name, other)
        for name, imported in IMPORTS.items()
        if name.split(".")[1:2] == [part]
        for other in imported & FILES.keys()
        if other == "idgen" or RANKS[other.split(".")[1]] > RANKS[part]
    ]
    assert not upward


def test_no_modules_import_each_other_in_a_circle():
    order = TopologicalSorter({name: imported & FILES.keys() for name, imported in IMPORTS.items()})
    assert len(list(order.static_order())) == len(FILES)


def test_only_fine_tuning_imports_pytorch():
    users = {name for name, imported in IMPORTS.items() if any(i.split(".")[0] == "torch" for i in imported)}
    assert all(name.startswith("idgen.training.finetuning.") for name in users)


@pytest.mark.parametrize("part", PARTS)
def test_the_architecture_page_lists_every_part(part):
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    assert f"`{part}/`" in page or f"`{part}.py`" in page
